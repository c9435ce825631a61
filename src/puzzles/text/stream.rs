//! Boards from a `BufRead`.

use super::BoardError;
use super::reader::{Puzzle, Reader};
use crate::grid::text::Source;
use core::fmt;
use core::iter::FusedIterator;
use std::io::{self, BufRead};

/// An iterator of the boards in a text, made by the `read` function of [`rolling_block`](crate::rolling_block),
/// [`push_box`](crate::push_box) or [`sokoban`](crate::sokoban). It holds one board at a time, or two Sokoban levels,
/// since the notes of one end only where the next begins.
///
/// A bad board is an error, and those after it can still be read. Only a failure of the input, or a line, a size line or
/// a board's text past its limit, ends the reading.
///
/// # How a text is read
///
/// `str::parse` follows the same rules, for a text that holds one board. Line endings, byte-order marks, indentation
/// and trailing spaces make no difference, and bytes that are not UTF-8 matter only within a row.
///
/// | Line | Meaning |
/// |---|---|
/// | tiles | A row. If it is mostly tiles and has no word, it is a mistyped row, and an error. |
/// | two whole numbers | The rows and columns of the next board. It is optional, and `0 0` is skipped. |
/// | blank | It ends a board, unless the size line promised more rows. |
/// | `[` or `{` before a quote, a bracket or the line's end | A list opens there, unless it quotes words. |
/// | a cell such as `2,4`, with no `;`, `::` or `//` in front | After a rolling-block board, a [rule](crate::rolling_block::game) of that board or an error. So is a line that begins with a rule's word and has two numbers. Above the first board, a line with two cells is an error. |
/// | all from `Comment:` to `Comment-End:`, if that is within 1 MiB | A note. |
/// | any other | A note: a title, a `;`, `::` or `//` comment, a `Key: value`, a saved solution, a line such as `-----` or `#####`, or words in a frame of `#`. In a `.sok` collection, so is anything with no wall, player or box. |
///
/// **A line that touches a board and might be one of its rows is never dropped:** it is an error. That is a note which
/// is as wide as the board and has no word, begins as a row does, or holds a row with a remark. A blank line between the
/// two settles it.
///
/// A rolling-block board is given only once the next has begun or the text has ended, since a rule may still follow. How
/// the bytes arrive makes no difference.
///
/// The notation is chosen for each board by its markers:
///
/// | Notation | Rules |
/// |---|---|
/// | Letters | A rectangle, in capitals or small letters, with or without spaces between the tiles. |
/// | Sokoban (`.sok`, XSB) | A space is floor, and rows may differ in length. A count repeats the tile or the `(group)` after it, and `\|` parts rows. A walled level with a space after every tile is read without those spaces. |
/// | A list | Rows in either of those, each a string or a list of tiles. Any quotes will do, as will `vec!`, `&`, trailing commas and `//` comments. |
///
/// A board has at most [`MAX_CELLS`](crate::grid::MAX_CELLS) cells once its counts are written out, and a line at most
/// [`MAX_LINE_BYTES`](crate::grid::MAX_LINE_BYTES) bytes, as do the rows of one board together. A text with neither a
/// board nor `0 0` is an error.
#[must_use = "boards are read only as they are asked for"]
pub struct Boards<R: BufRead, B> {
    /// `None` once the reading has ended.
    reader: Option<Reader<Stream<R>, B>>,
}

impl<R: BufRead, B: Puzzle> Boards<R, B> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            reader: Some(Reader::new(Stream(input))),
        }
    }
}

impl<R: BufRead, B: Puzzle> Iterator for Boards<R, B> {
    type Item = Result<B, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.reader.as_mut()?.next_board() {
            Ok(Some((board, _))) => Some(board.map_err(ReadError::Board)),
            end => {
                self.reader = None;
                end.err().map(Err)
            }
        }
    }
}

impl<R: BufRead, B: Puzzle> FusedIterator for Boards<R, B> {}

impl<R: BufRead, B> fmt::Debug for Boards<R, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards")
            .field("has_ended", &self.reader.is_none())
            .finish_non_exhaustive()
    }
}

struct Stream<R>(R);

impl<R: BufRead> Source for Stream<R> {
    type Error = ReadError;

    fn fill(&mut self) -> Result<&[u8], ReadError> {
        loop {
            match self.0.fill_buf() {
                Ok([]) => return Ok(&[]),
                // The borrow checker wants a second call, which finds the buffer full.
                Ok(_) => return self.0.fill_buf().map_err(ReadError::Io),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadError::Io(error)),
            }
        }
    }

    fn consume(&mut self, bytes: usize) {
        self.0.consume(bytes);
    }
}

/// Why [`Boards`] could not give the next board.
#[derive(Debug)]
pub enum ReadError {
    /// The input failed.
    Io(io::Error),
    /// The board is bad.
    Board(BoardError),
}

impl From<BoardError> for ReadError {
    fn from(error: BoardError) -> Self {
        Self::Board(error)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Board(error) => error.fmt(f),
        }
    }
}

/// It prints as the error that it holds, which is also its source.
impl core::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        Some(match self {
            Self::Io(error) => error,
            Self::Board(error) => error,
        })
    }
}
