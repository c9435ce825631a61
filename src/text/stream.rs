//! Boards from a `BufRead`.

use super::lines::Source;
use super::{BoardError, Puzzle, Reader};
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::{self, BufRead};

/// An iterator of the boards in a text, made by [`rolling_block::read`](crate::rolling_block::read) or
/// [`push_box::read`](crate::push_box::read). It holds one board at a time, and ends after an error.
///
/// # How a text is read
///
/// `str::parse` follows the same rules, for a text that holds one board.
///
/// The text is UTF-8. Line endings, byte-order marks, indentation, trailing spaces, spaces between tiles
/// and the case of letters make no difference. Each line is one of these:
///
/// | Line | Meaning |
/// |---|---|
/// | two whole numbers | The rows and columns of the next board. It is optional, and `0 0` is skipped. |
/// | blank | It ends a board, unless the size line promised more rows. |
/// | one with `[` or `{` before a quote, a bracket or the line's end | A list opens there. |
/// | at least half tiles | A row. Letters within words don't count as tiles. |
/// | any other, or one that begins with `;` or `//` | A title or a comment. It ends a board. |
///
/// A *word* is capitalised, or is one of several on its line, or is in another script.
///
/// **A mistyped row is never taken for a title.** A title that touches a board is an error if it has no
/// word and is as wide as the board, or if it holds a run of tiles of that width. So are two wordless
/// titles of one width in a row, which look like a board in some other tiles.
///
/// **A list** holds rows, each a string or a list of tiles. Any kind of quotes will do, as will `vec!`, `&`,
/// trailing commas and `//` comments. The text before and after it on its lines is skipped.
///
/// **Sokoban's XSB notation** is recognised by its markers `@ + $ *`. In it a space is floor and rows may
/// differ in length: the board is the rectangle round all that is written. If no two walls touch side to
/// side, every other column is taken for spacing.
///
/// A board has at most [`MAX_CELLS`](crate::grid::MAX_CELLS) cells, and a line at most
/// [`MAX_LINE_BYTES`](crate::grid::MAX_LINE_BYTES) bytes. A text with neither a board nor `0 0` is an error.
#[must_use = "boards are read only as they are asked for"]
pub struct Boards<R: BufRead, B> {
    /// `None` after the end or an error.
    reader: Option<Reader<Stream<R>>>,
    boards: PhantomData<fn() -> B>,
}

impl<R: BufRead, B: Puzzle> Boards<R, B> {
    pub(crate) fn new(input: R) -> Self {
        Self { reader: Some(Reader::new(Stream(input), B::NOTATIONS)), boards: PhantomData }
    }
}

impl<R: BufRead, B: Puzzle> Iterator for Boards<R, B> {
    type Item = Result<B, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let layout = self.reader.as_mut()?.next_board().transpose();
        let board = layout.map(|layout| Ok(B::from_layout(layout?)?));
        if !matches!(board, Some(Ok(_))) {
            self.reader = None;
        }
        board
    }
}

impl<R: BufRead, B: Puzzle> FusedIterator for Boards<R, B> {}

impl<R: BufRead, B> fmt::Debug for Boards<R, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.reader.as_ref().map(|reader| reader.lines.place().line);
        f.debug_struct("Boards").field("line", &line).finish_non_exhaustive()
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

impl core::error::Error for ReadError {}
