//! The map: one image by rows, and one by columns.

use super::image::Image;
use crate::grid::geometry::{Cell, Grid, Size, outside};
use crate::grid::lattice::Step;
use crate::store::{bits_of, hash_of};
use core::fmt;

/// A map on which a step goes to any of eight neighbours, costs 1 or √2, and cuts no corner: a diagonal step needs both
/// cells beside it open.
///
/// It takes six bits a cell, with each side rounded up to 64 cells. A search only reads it, so threads can share one.
///
/// ```
/// use flatsearch::Search;
/// use flatsearch::grid::{Cell, OctileMap, Size};
///
/// let mut map = OctileMap::new(Size::new(9, 9), |cell| cell.col != 4);
/// let (hero, treasure) = (Cell::new(0, 0), Cell::new(0, 8));
/// assert_eq!(Search::jump_points(map.between(hero, treasure)).cost(), None);
///
/// map.set(Cell::new(3, 4), true); // open a door
/// let path = Search::jump_points(map.between(hero, treasure)).path().unwrap();
/// assert_eq!(format!("{:.3}", path.cost()), "10.485");
/// assert!(path.turning_points().eq(&[hero, Cell::new(3, 3), Cell::new(3, 5), treasure]));
/// ```
#[derive(Clone)]
pub struct OctileMap {
    size: Size,
    /// Both have a closed margin, so a cell's row and column in them are one more than its own.
    pub(super) rows: Image,
    pub(super) cols: Image,
    fingerprint: u64,
    /// Whether this is the map of a square unit, and not of a point.
    pub(super) is_for_unit: bool,
}

/// Two maps are equal if they have the same size and the same open cells.
impl PartialEq for OctileMap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.rows == other.rows
    }
}

impl Eq for OctileMap {}

impl OctileMap {
    /// A map that is open wherever `is_open` says. It is asked once about each cell, row by row.
    ///
    /// # Panics
    ///
    /// If a side is 2^31 cells or more.
    pub fn new(size: Size, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        Self::from_runs(size, |row, cols, run| {
            run.iter_mut()
                .zip(cols)
                .for_each(|(open, col)| *open = is_open(Cell { row, col }))
        })
    }

    /// A map that is open on the tiles that `is_open` accepts. This is the quickest way to build one.
    ///
    /// # Panics
    ///
    /// If a side is 2^31 cells or more.
    pub fn from_grid<T>(grid: &Grid<T>, mut is_open: impl FnMut(&T) -> bool) -> Self {
        Self::from_runs(grid.size(), |row, cols, run| {
            run.iter_mut()
                .zip(&grid.row(row)[cols])
                .for_each(|(open, tile)| *open = is_open(tile))
        })
    }

    /// `fill(row, cols, run)` says which of up to 64 cells in a row are open.
    #[inline]
    fn from_runs(
        size: Size,
        mut fill: impl FnMut(usize, core::ops::Range<usize>, &mut [bool]),
    ) -> Self {
        let Size { rows, cols } = if size.rows == 0 || size.cols == 0 {
            Size::default()
        } else {
            size
        };
        assert!(
            rows.max(cols) < 1 << 31,
            "an octile map of {size:?} is too large"
        );
        let rows = Image::new(rows + 2, cols + 2, |line, number| {
            let mut bytes = [false; 64];
            let margin = usize::from(number == 0);
            let first = 64 * number + margin - 1;
            fill(
                line - 1,
                first..cols.min(64 * number + 63),
                &mut bytes[margin..],
            );
            bits_of(&bytes)
        });
        let cols = rows.transposed(cols + 2);
        Self::from_images(size, rows, cols)
    }

    fn from_images(size: Size, rows: Image, cols: Image) -> Self {
        let fingerprint = rows
            .open_words()
            .enumerate()
            .fold(hash_of(&size), |all, word| all ^ hash_of(&word));
        Self {
            size,
            rows,
            cols,
            fingerprint,
            is_for_unit: false,
        }
    }

    /// A hash of the size and the open cells. Each word of the map adds its own part, so a change updates it at once.
    #[inline]
    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// A bit for each open cell. Landmarks are saved with these, so their layout is a stored format.
    pub(crate) fn open_words(&self) -> impl ExactSizeIterator<Item = u64> {
        self.rows.open_words()
    }

    /// The map's size.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is open. Nothing outside the map is.
    #[inline]
    #[must_use]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.rows.is_open(cell.row + 1, cell.col + 1)
    }

    /// Opens or closes `cell`, in constant time.
    ///
    /// # Panics
    ///
    /// If `cell` is outside the map.
    #[track_caller]
    pub fn set(&mut self, cell: Cell, open: bool) {
        if !self.size.contains(cell) {
            outside(cell, self.size);
        }
        let word_before = self.rows.word_at(cell.row + 1, cell.col + 1);
        self.rows.set(cell.row + 1, cell.col + 1, open);
        let word_after = self.rows.word_at(cell.row + 1, cell.col + 1);
        self.fingerprint ^= hash_of(&word_before) ^ hash_of(&word_after);
        self.cols.set(cell.col + 1, cell.row + 1, open);
    }

    /// The map for a square unit that is `width` cells a side: open where its top left cell may stand. A width of zero
    /// counts as one. It is a copy, so make it again when a wall changes. Its [`smooth`](Self::smooth) keeps the whole
    /// unit clear of the walls.
    ///
    /// ```
    /// use flatsearch::Search;
    /// use flatsearch::grid::{Cell, OctileMap, Size};
    ///
    /// let map = OctileMap::new(Size::new(6, 9), |cell| cell.col != 4 || cell.row < 2); // a gate of two cells
    /// let passes = |width| {
    ///     Search::jump_points(map.for_unit(width).between(Cell::new(3, 0), Cell::new(3, 6))).cost().is_some()
    /// };
    /// assert!(passes(2) && !passes(3));
    /// ```
    #[must_use]
    pub fn for_unit(&self, width: usize) -> Self {
        let Size { rows, cols } = self.size;
        if rows == 0 || cols == 0 {
            return self.clone();
        }
        let cols = self
            .rows
            .clone()
            .eroded(width)
            .transposed(cols + 2)
            .eroded(width);
        let rows = cols.transposed(rows + 2);
        Self {
            is_for_unit: true,
            ..Self::from_images(self.size, rows, cols)
        }
    }

    /// Shows `visit` each step from `cell`, which must be on the map: whether it is legal, and where it leads.
    #[inline]
    pub(crate) fn for_each_step(&self, cell: Cell, mut visit: impl FnMut(bool, Step, Cell)) {
        let legal = legal_steps(self.open_around(cell));
        for (rows, cols) in [
            (-1, 0),
            (0, 1),
            (1, 0),
            (0, -1),
            (-1, 1),
            (1, 1),
            (1, -1),
            (-1, -1),
        ] {
            visit(
                legal & bit_for(rows, cols) != 0,
                Step::by(rows, cols),
                cell.offset(rows.into(), cols.into()),
            );
        }
    }

    /// The open cells among the three by three round `cell`, which must be on the map, as [`bit_for`] has them.
    #[inline]
    pub(super) fn open_around(&self, cell: Cell) -> u64 {
        let three = |line: usize| self.rows.three(line, cell.col);
        three(cell.row) | three(cell.row + 1) << 3 | three(cell.row + 2) << 6
    }
}

/// The bit for the cell at an offset from the middle of three by three. They are laid out row by row.
#[inline]
pub const fn bit_for(rows: i8, cols: i8) -> u64 {
    1 << (4 + 3 * rows + cols)
}

/// Of the cells that are `open` round one, those that a step can reach without cutting a corner.
#[inline]
pub fn legal_steps(open: u64) -> u64 {
    let up_and_down = bit_for(-1, 0) | bit_for(1, 0);
    let left_and_right = bit_for(0, -1) | bit_for(0, 1);
    let vertical = open & up_and_down;
    let horizontal = open & left_and_right;
    let beside_vertical = vertical << 1 | vertical >> 1;
    let beside_horizontal = horizontal << 3 | horizontal >> 3;
    vertical | horizontal | open & beside_vertical & beside_horizontal
}

impl fmt::Debug for OctileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OctileMap")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
