//! The rows of one board, read in one notation.

use super::error::Place;
use super::notation::{Notation, is_space};
use super::{BoardError, BoardFault, MAX_CELLS};
use crate::geometry::{Cell, Grid, Size};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// A board as it was written: rectangular, and with each of its markers.
pub struct Layout {
    /// Each cell is one of [`Notation::ground`].
    pub ground: Grid<u8>,
    marks: SmallVec<[Mark; 4]>,
    pub(super) start: Place,
}

struct Mark {
    marker: usize,
    cell: Cell,
    at: Place,
}

impl Layout {
    /// The first cell of marker number `marker`.
    pub fn cell_of(&self, marker: usize) -> Cell {
        self.cells_of(marker).next().expect("a layout has every marker")
    }

    /// The cells of a marker in reading order: one, or up to three if it spreads.
    pub fn cells_of(&self, marker: usize) -> impl Iterator<Item = Cell> {
        self.marks.iter().filter(move |mark| mark.marker == marker).map(|mark| mark.cell)
    }

    /// An error at the last cell of a marker.
    pub fn error_at(&self, marker: usize, fault: BoardFault) -> BoardError {
        self.marks.iter().rfind(|mark| mark.marker == marker).map_or(self.start, |mark| mark.at).error(fault)
    }
}

/// An outline's spaces are kept apart from other floor until its margins are known.
const SPACE: u8 = b' ';

pub struct Sheet {
    pub notation: &'static Notation,
    /// The first thing that went wrong. After it only `markers_seen` changes.
    pub error: Option<BoardError>,
    markers_seen: u8,
    tiles: Vec<u8>,
    marks: SmallVec<[Mark; 4]>,
    rows: usize,
    row_start: usize,
    declared_cols: Option<usize>,
    /// The widest row so far.
    cols: usize,
    /// For an outline: where each row ends in `tiles`.
    row_ends: Vec<u32>,
    /// For an outline: the tabs that indent this row, and the first row.
    tabs: (usize, Option<usize>),
    /// Otherwise: the gaps between the tiles of the first row, and the place of the one in hand.
    gaps: usize,
    open_gap: Option<Place>,
    first_gap: Option<Place>,
}

impl Sheet {
    pub fn new(notation: &'static Notation, declared: Option<Size>) -> Self {
        // A size line may lie, so it is trusted only with a little memory.
        let expected = declared.filter(|_| !notation.outline).map_or(0, |size| size.rows * size.cols);
        Self {
            notation,
            error: None,
            markers_seen: 0,
            tiles: Vec::with_capacity(expected.min(1 << 20)),
            marks: SmallVec::new(),
            rows: 0,
            row_start: 0,
            declared_cols: declared.map(|size| size.cols),
            cols: 0,
            row_ends: Vec::new(),
            tabs: (0, None),
            gaps: 0,
            open_gap: None,
            first_gap: None,
        }
    }

    pub fn markers_known(&self) -> u32 {
        self.markers_seen.count_ones()
    }

    /// The length that every row has, unless this is an outline.
    pub fn width(&self) -> Option<usize> {
        (!self.notation.outline).then_some(self.cols)
    }

    pub fn fail(&mut self, at: Place, fault: BoardFault) {
        self.error.get_or_insert(at.error(fault));
        self.tiles = Vec::new();
    }

    #[inline]
    pub fn put_line(&mut self, line: &str, plain: bool, at: Place) {
        if plain && self.error.is_some() {
            return;
        }
        if plain && !self.notation.outline {
            return self.tiles.extend_from_slice(line.as_bytes());
        }
        line.chars().zip(at.column..).for_each(|(symbol, column)| self.put(symbol, Place { column, ..at }));
    }

    #[inline(always)]
    pub fn put(&mut self, symbol: char, at: Place) {
        let tile = self.notation.tile(symbol);
        // A dot belongs to every notation, so it is no evidence for one.
        self.markers_seen |= tile.filter(|_| symbol != '.').map_or(0, |tile| tile.markers);
        if self.error.is_some() {
            return;
        }
        match tile {
            Some(tile) if symbol != ' ' => {
                if let Some(gap) = self.open_gap.take() {
                    (self.gaps, self.first_gap) = (self.gaps + 1, self.first_gap.or(Some(gap)));
                }
                let cell = Cell { row: self.rows, col: self.tiles.len() - self.row_start };
                self.tiles.push(tile.ground);
                if tile.markers != 0 {
                    self.mark(tile.markers, cell, at);
                }
            }
            _ if is_space(symbol) => self.put_space(symbol, at),
            _ => self.fail(at, BoardFault::UnknownTile { tile: symbol, known: self.notation.legend }),
        }
    }

    fn put_space(&mut self, symbol: char, at: Place) {
        let is_indent = self.tiles.len() == self.row_start;
        match (self.notation.outline, symbol) {
            (false, _) => self.open_gap = (self.rows == 0 && !is_indent).then_some(at),
            (true, '\t') if is_indent => self.tabs.0 += 1,
            (true, '\t') => self.fail(at, BoardFault::AmbiguousSpace),
            (true, _) if self.tiles.len() >= MAX_CELLS => self.fail(at, BoardFault::TooManyCells),
            (true, '\u{200b}') => {}
            (true, _) => self.tiles.push(SPACE),
        }
    }

    fn mark(&mut self, markers: u8, cell: Cell, at: Place) {
        for (marker, kind) in
            self.notation.markers.iter().enumerate().filter(|(bit, _)| markers >> bit & 1 == 1)
        {
            match self.marks.iter().filter(|mark| mark.marker == marker).count() {
                1.. if !kind.spreads => self.fail(at, BoardFault::Repeated(kind.name)),
                0..3 => self.marks.push(Mark { marker, cell, at }),
                _ => {}
            }
        }
    }

    #[inline]
    pub fn end_row(&mut self, at: Place) {
        if self.error.is_some() {
            return;
        }
        let found = self.tiles.len() - self.row_start;
        let expected = self.declared_cols.unwrap_or(if self.rows == 0 { found } else { self.cols });
        (self.rows, self.cols) = (self.rows + 1, self.cols.max(found));
        (self.row_start, self.open_gap) = (self.tiles.len(), None);
        if !self.notation.outline {
            if found != expected {
                self.fail(at, BoardFault::RowLength { found, expected });
            }
            return;
        }
        self.row_ends.push(self.row_start as u32);
        let tabs = core::mem::take(&mut self.tabs.0);
        if tabs != *self.tabs.1.get_or_insert(tabs) {
            self.fail(Place { column: 1, ..at }, BoardFault::AmbiguousSpace);
        } else if self.rows.saturating_mul(self.cols) > MAX_CELLS {
            self.fail(at, BoardFault::TooManyCells);
        }
    }

    pub fn finish(mut self, start: Place) -> Result<Layout, BoardError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let mut markers = self.notation.markers.iter().enumerate();
        if let Some((_, missing)) =
            markers.find(|(marker, _)| self.marks.iter().all(|mark| mark.marker != *marker))
        {
            return Err(start.error(BoardFault::Missing(missing.name)));
        }
        if self.notation.outline {
            self.square_off();
        }
        match (self.declared_cols, self.first_gap) {
            (Some(expected), _) if self.cols > expected => {
                return Err(start.error(BoardFault::RowLength { found: self.cols, expected }));
            }
            // Several rows on one line would pass for one long row.
            (None, Some(gap)) if self.rows == 1 && self.gaps + 1 < self.cols => {
                return Err(gap.error(BoardFault::AmbiguousSpace));
            }
            _ => {}
        }
        let ground =
            Grid::from_vec(Size::new(self.rows, self.cols), self.tiles).expect("the rows are equally long");
        Ok(Layout { ground, marks: self.marks, start })
    }

    /// Cuts an outline down to the rectangle round its tiles, with floor wherever nothing was written.
    fn square_off(&mut self) {
        let starts = core::iter::once(&0).chain(&self.row_ends);
        let rows = starts.zip(&self.row_ends).map(|(&start, &end)| &self.tiles[start as usize..end as usize]);
        let written = rows.clone().flat_map(|row| (0..row.len()).filter(|&col| row[col] != SPACE));
        let left = written.clone().min().unwrap_or(0);
        // Walls that never touch side to side were typed with a space between tiles.
        let is_spaced = self.tiles.contains(&b'#') && written.clone().all(|col| (col - left) % 2 == 0);
        let pitch = 1 + usize::from(is_spaced);
        self.cols = (written.max().unwrap_or(0) - left) / pitch + 1;

        let mut tiles = Vec::with_capacity(self.rows * self.cols);
        for row in rows {
            let tile = |col: usize| row.get(left + col * pitch).copied().filter(|&tile| tile != SPACE);
            tiles.extend((0..self.cols).map(|col| tile(col).unwrap_or(b'.')));
        }
        self.tiles = tiles;
        self.marks.iter_mut().for_each(|mark| mark.cell.col = (mark.cell.col - left) / pitch);
    }
}
