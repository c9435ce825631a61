//! The one reader of puzzle boards. The rules that it follows are set out on `Boards`.
//!
//! [`lines`] cuts the bytes into lines, and [`kind`] says what each line is. This module decides where a
//! board begins and ends. The board's rows, from lines or from a [`list`], go to a [`draft`], which reads
//! them in each of the puzzle's notations at once and keeps the reading that fits.

mod draft;
mod drawing;
mod error;
mod grid;
mod kind;
mod letters;
mod lines;
mod list;
mod notation;
mod sheet;
#[cfg(feature = "std")]
mod stream;

use crate::geometry::Size;
use draft::Draft;
use error::Place;
use kind::{Kind, Note};
use lines::{Lines, Source};

pub use drawing::Drawing;
pub use error::{BoardError, BoardFault, MAX_CELLS, MAX_LINE_BYTES};
pub use letters::{MoveError, MoveFault, play_letters};
pub use notation::{Marker, Notation};
pub use sheet::Layout;
#[cfg(feature = "std")]
pub use stream::{Boards, ReadError};

/// A board that can be read from text.
#[doc(hidden)]
pub trait Puzzle: Sized {
    /// The usual one first.
    const NOTATIONS: &'static [Notation];

    fn from_layout(layout: Layout) -> Result<Self, BoardError>;
}

/// Reads a text that holds exactly one board.
pub fn parse<B: Puzzle>(text: &str) -> Result<B, BoardError> {
    let mut reader = Reader::new(text.as_bytes(), B::NOTATIONS);
    let board = B::from_layout(reader.next_board()?.ok_or(Place::FIRST.error(BoardFault::NoBoard))?)?;
    match reader.next_board()? {
        None => Ok(board),
        Some(second) => Err(second.start.error(BoardFault::SecondBoard)),
    }
}

struct Reader<S: Source> {
    lines: Lines<S>,
    notations: &'static [Notation],
    /// What the current line is, if it has not been dealt with yet.
    pending: Option<Result<Kind, S::Error>>,
    /// Whether there has been neither a board nor a `0 0` so far.
    found_nothing: bool,
}

impl<S: Source> Reader<S> {
    fn new(source: S, notations: &'static [Notation]) -> Self {
        Self { lines: Lines::new(source), notations, pending: None, found_nothing: true }
    }

    fn next_kind(&mut self) -> Result<Kind, S::Error> {
        if let Some(pending) = self.pending.take() {
            return pending;
        }
        Ok(if self.lines.advance()? { Kind::of(self.lines.rest(), self.notations) } else { Kind::End })
    }

    /// Skips to the next board and reads it.
    fn next_board(&mut self) -> Result<Option<Layout>, S::Error> {
        let mut declared: Option<Size> = None;
        let mut above: Option<Note> = None;
        loop {
            let kind = self.next_kind()?;
            let at = self.lines.place();
            let mut note = None;
            match (kind, declared) {
                (Kind::End | Kind::Size(_), Some(size)) => {
                    return Err(at.error(BoardFault::RowCount { found: 0, expected: size.rows }).into());
                }
                (Kind::End, None) if self.found_nothing => {
                    return Err(Place::FIRST.error(BoardFault::NoBoard).into());
                }
                (Kind::End, None) => return Ok(None),
                (Kind::Blank, _) => {}
                (Kind::Size(Size { rows: 0, cols: 0 }), None) => self.found_nothing = false,
                (Kind::Size(size), None) => declared = at.check_size(size).map(|()| Some(size))?,
                (Kind::Note(text), _) => {
                    let text = text.on_line(at.line);
                    if declared.is_some_and(|size| text.could_be_row(size.cols)) {
                        return Err(text.error(&self.notations[0]).into());
                    }
                    if let Some(first) = above.filter(|first| first.looks_like_grid_with(&text)) {
                        return Err(first.error(&self.notations[0]).into());
                    }
                    note = Some(text);
                }
                (Kind::List { offset }, _) => {
                    self.lines.skip(offset);
                    return self.read_list(declared).map(Some);
                }
                (Kind::Row { .. }, _) => return self.read_rows(kind, declared, above).map(Some),
            }
            above = note;
        }
    }

    fn read_list(&mut self, declared: Option<Size>) -> Result<Layout, S::Error> {
        self.found_nothing = false;
        let mut draft = Draft::new(self.notations, declared, self.lines.place());
        list::read(&mut self.lines, &mut draft)?;
        // Code may follow on the same line, and so may another list.
        self.pending = list::opening(self.lines.rest()).map(|offset| Ok(Kind::List { offset }));
        Ok(draft.finish(self.lines.place())?)
    }

    /// Reads rows from the current line, which is the `first`, up to a line that is not one.
    fn read_rows(
        &mut self,
        first: Kind,
        declared: Option<Size>,
        above: Option<Note>,
    ) -> Result<Layout, S::Error> {
        self.found_nothing = false;
        let mut draft = Draft::new(self.notations, declared, self.lines.place());
        let mut next = Ok(first);
        loop {
            let (line, at) = (self.lines.rest(), self.lines.place());
            match next {
                Ok(Kind::Row { plain }) => draft.add_line(line, plain, at)?,
                Ok(Kind::Blank) if draft.lacks_rows() => {}
                // A board that has all its declared rows is whole, whatever is wrong with the next line.
                Err(error) if declared.is_none() || draft.lacks_rows() => return Err(error),
                _ => break,
            }
            next = self.next_kind();
        }
        let end = self.lines.place();
        let below = if let Ok(Kind::Note(text)) = next { Some(text.on_line(end.line)) } else { None };
        self.pending = Some(next);
        for note in [above, below].into_iter().flatten() {
            draft.check_neighbor(&note)?;
        }
        Ok(draft.finish(end)?)
    }
}
