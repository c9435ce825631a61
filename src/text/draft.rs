//! A board being read, before it is known which notation it is in.
//!
//! A dot is floor in one notation and a target in another, and the marker that decides may come last. So
//! each notation has a sheet of its own, and the one that knows the most markers wins.

use super::error::Place;
use super::kind::Note;
use super::notation::{Notation, is_space};
use super::sheet::{Layout, Sheet};
use super::{BoardError, BoardFault, MAX_CELLS};
use crate::geometry::Size;
use smallvec::SmallVec;

pub struct Draft {
    sheets: SmallVec<[Sheet; 2]>,
    declared: Option<Size>,
    start: Place,
    rows: usize,
    /// How many symbols have been read, spaces aside, and how many of them in earlier rows.
    symbols: usize,
    symbols_above: usize,
}

impl Draft {
    pub fn new(notations: &'static [Notation], declared: Option<Size>, start: Place) -> Self {
        let sheets = notations.iter().map(|notation| Sheet::new(notation, declared)).collect();
        Self { sheets, declared, start, rows: 0, symbols: 0, symbols_above: 0 }
    }

    pub fn lacks_rows(&self) -> bool {
        self.declared.is_some_and(|size| self.rows < size.rows)
    }

    /// Notes a string of nothing but spaces, which are cells only in an outline.
    pub fn require_outline(&mut self, at: Place) {
        let sheets = self.sheets.iter_mut().filter(|sheet| !sheet.notation.outline);
        sheets.for_each(|sheet| sheet.fail(at, BoardFault::Empty));
    }

    /// Adds a whole row. A `plain` one holds only the bare ground of the usual notation.
    pub fn add_line(&mut self, line: &str, plain: bool, at: Place) -> Result<(), BoardError> {
        let line = line.trim_end_matches(is_space);
        let (symbols, columns) = if plain {
            (line.len(), line.len())
        } else {
            (line.chars().filter(|&symbol| !is_space(symbol)).count(), line.chars().count())
        };
        self.count(symbols, at)?;
        self.sheets.iter_mut().for_each(|sheet| sheet.put_line(line, plain, at));
        self.end_row(Place { column: at.column + columns, ..at })
    }

    pub fn put(&mut self, symbol: char, at: Place) -> Result<(), BoardError> {
        self.count(usize::from(!is_space(symbol)), at)?;
        self.sheets.iter_mut().for_each(|sheet| sheet.put(symbol, at));
        Ok(())
    }

    pub fn end_row(&mut self, at: Place) -> Result<(), BoardError> {
        self.rows += 1;
        if let Some(size) = self.declared.filter(|size| self.rows > size.rows) {
            let fault = BoardFault::RowCount { found: self.rows, expected: size.rows };
            return Err(self.earliest(Place { column: 1, ..at }.error(fault)));
        }
        if core::mem::replace(&mut self.symbols_above, self.symbols) == self.symbols {
            return Err(self.earliest(at.error(BoardFault::Empty)));
        }
        self.sheets.iter_mut().for_each(|sheet| sheet.end_row(at));
        Ok(())
    }

    /// Refuses a note that touches the board and could be one of its rows.
    pub fn check_neighbor(&self, note: &Note) -> Result<(), BoardError> {
        let sheet = &self.sheets[self.best()];
        match sheet.width() {
            Some(width) if note.could_be_row(width) => Err(self.earliest(note.error(sheet.notation))),
            _ => Ok(()),
        }
    }

    pub fn finish(mut self, end: Place) -> Result<Layout, BoardError> {
        if let Some(size) = self.declared.filter(|_| self.lacks_rows()) {
            return Err(
                self.earliest(end.error(BoardFault::RowCount { found: self.rows, expected: size.rows }))
            );
        }
        self.sheets.swap_remove(self.best()).finish(self.start)
    }

    fn count(&mut self, symbols: usize, at: Place) -> Result<(), BoardError> {
        self.symbols += symbols;
        if self.symbols > MAX_CELLS { Err(self.earliest(at.error(BoardFault::TooManyCells))) } else { Ok(()) }
    }

    /// The first of the sheets that know the most markers.
    fn best(&self) -> usize {
        (0..self.sheets.len()).rev().max_by_key(|&sheet| self.sheets[sheet].markers_known()).unwrap_or(0)
    }

    /// `error`, unless the board had already gone wrong.
    fn earliest(&self, error: BoardError) -> BoardError {
        self.sheets[self.best()].error.clone().unwrap_or(error)
    }
}
