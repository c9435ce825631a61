//! The map, and its two problems: the flow field, and a trip.

use flatsearch::grid::{Cell, Grid, Size};
use flatsearch::{Reversible, Sink, Weighted, from_fn};

/// The toll of a cell that cannot be entered.
const WALL: u8 = 0;

/// A small random number generator, so that a seed gives the same siege everywhere.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn cell(&mut self, size: Size) -> Cell {
        Cell::new(self.below(size.rows), self.below(size.cols))
    }
}

pub struct Land {
    /// What it costs to enter each cell.
    tolls: Grid<u8>,
    pub keep: Cell,
}

impl Land {
    pub fn new(side: usize, dice: &mut Dice) -> Self {
        let keep = Cell::new(side / 2, side / 2);
        let mut land = Self {
            tolls: Grid::new(Size::new(side, side), 1),
            keep,
        };
        for cell in land.size().cells() {
            land.change(cell, dice);
        }
        land
    }

    pub fn size(&self) -> Size {
        self.tolls.size()
    }

    /// Builds a wall on `cell`, or else knocks down any that is there and lays new ground. The keep stays open.
    pub fn change(&mut self, cell: Cell, dice: &mut Dice) {
        const GROUNDS: [u8; 8] = [WALL, 1, 1, 1, 2, 2, 3, 6];
        if cell != self.keep {
            self.tolls[cell] = GROUNDS[dice.below(GROUNDS.len())];
        }
    }

    /// It is `None` for a wall, and off the map.
    pub fn toll(&self, cell: Cell) -> Option<u32> {
        self.tolls
            .get(cell)
            .filter(|&&toll| toll != WALL)
            .map(|&toll| toll.into())
    }

    /// Pushes each step from `cell`, which costs the toll of where it leads.
    fn steps_from(&self, cell: Cell, out: &mut Sink<'_, u32, Cell>) {
        if self.toll(cell).is_some() {
            for (next, &toll) in self.tolls.neighbors(cell) {
                out.push_if(toll != WALL, toll.into(), next);
            }
        }
    }

    /// Pushes each step into `cell`, with where it leads from.
    fn steps_into(&self, cell: Cell, out: &mut Sink<'_, u32, Cell>) {
        if let Some(toll) = self.toll(cell) {
            for (before, &its_toll) in self.tolls.neighbors(cell) {
                out.push_if(its_toll != WALL, toll, before);
            }
        }
    }

    /// The problem whose table is the flow field. It runs outwards from the keep, against the way that units walk.
    pub fn flow(&self) -> impl Weighted<State = Cell, Cost = u32> + Reversible {
        from_fn([self.keep], |&cell, out| self.steps_into(cell, out))
            .within(self.size())
            .backwards([], |&cell, out| self.steps_from(cell, out))
            .weighted()
    }

    pub fn trip(
        &self,
        from: Cell,
        to: Cell,
    ) -> impl Weighted<State = Cell, Move = u32, Cost = u32> {
        from_fn([from], |&cell, out| self.steps_from(cell, out))
            .within(self.size())
            .goal(move |&cell| cell == to)
            .weighted()
    }

    pub fn picture(&self) -> Grid<char> {
        let mut picture = self.tolls.map(|&toll| match toll {
            WALL => '#',
            1 => ' ',
            2 | 3 => '.',
            _ => '~',
        });
        picture[self.keep] = 'K';
        picture
    }
}
