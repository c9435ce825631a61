//! Seeded maps. Each has a wall two cells thick all round, so that no runner needs to check its edges.

use flatsearch::grid::{Cell, Grid, Size};

pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ 0x5EED)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

const WALL: usize = 2;

pub struct Map {
    pub open: Grid<bool>,
    /// The cost of entering each cell, row by row; empty unless the map is weighted.
    pub tolls: Vec<u32>,
    pub cols: u32,
    pub start: u32,
    pub goal: u32,
}

impl Map {
    /// The way leads from the top left of the inside to its bottom right.
    fn new(rows: usize, cols: usize, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        let inside = Size::new(rows, cols);
        let size = Size::new(rows + 2 * WALL, cols + 2 * WALL);
        let open = Grid::from_fn(size, |cell| {
            let cell = cell.offset(-(WALL as isize), -(WALL as isize));
            inside.contains(cell) && is_open(cell)
        });
        let start = WALL * size.cols + WALL;
        let goal = start + (rows - 1) * size.cols + cols - 1;
        Self {
            open,
            tolls: Vec::new(),
            cols: size.cols as u32,
            start: start as u32,
            goal: goal as u32,
        }
    }

    /// `percent` of the cells are closed, but none near the two ends.
    pub fn random(rows: usize, cols: usize, percent: usize, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let clear = (rows / 8).min(12);
        let ends = [Cell::new(0, 0), Cell::new(rows - 1, cols - 1)];
        Self::new(rows, cols, |cell| {
            rng.below(100) >= percent || ends.iter().any(|end| end.manhattan(cell) <= clear)
        })
    }

    /// A maze with one way between any two cells, carved depth first. `side` is odd.
    pub fn maze(side: usize, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut carved = Grid::new(Size::new(side, side), false);
        let mut trail = vec![Cell::new(0, 0)];
        while let Some(&cell) = trail.last() {
            carved[cell] = true;
            let mut ways = vec![(0, 1), (1, 0), (0, -1), (-1, 0)];
            ways.retain(|&(rows, cols)| {
                carved.get(cell.offset(2 * rows, 2 * cols)) == Some(&false)
            });
            if ways.is_empty() {
                trail.pop();
            } else {
                let (rows, cols) = ways[rng.below(ways.len())];
                carved[cell.offset(rows, cols)] = true;
                trail.push(cell.offset(2 * rows, 2 * cols));
            }
        }
        Self::new(side, side, |cell| carved[cell])
    }

    /// One lane, `width` cells wide, that winds through the whole map.
    pub fn lane(side: usize, width: usize) -> Self {
        Self::new(side, side, |Cell { row, col }| {
            let turns_right = (row / (width + 1)).is_multiple_of(2);
            row % (width + 1) < width
                || if turns_right {
                    col >= side - width
                } else {
                    col < width
                }
        })
    }

    pub fn with_tolls(mut self, tolls: std::ops::RangeInclusive<usize>, seed: u64) -> Self {
        let mut rng = Rng::new(!seed);
        self.tolls = self
            .cells()
            .iter()
            .map(|_| (tolls.start() + rng.below(tolls.end() - tolls.start() + 1)) as u32)
            .collect();
        self
    }

    pub fn cells(&self) -> &[bool] {
        self.open.as_slice()
    }

    pub fn cell(&self, at: u32) -> Cell {
        Cell::new((at / self.cols) as usize, (at % self.cols) as usize)
    }

    pub fn beside(&self, at: u32) -> [u32; 4] {
        [at - self.cols, at + 1, at + self.cols, at - 1]
    }
}
