//! Cuts bytes into numbered lines of text, holding one at a time.

use super::error::Place;
use super::{BoardError, BoardFault, MAX_LINE_BYTES};
use alloc::string::String;

/// `BufRead`, without needing `std`.
pub trait Source {
    type Error: From<BoardError>;

    /// The next bytes, which are none only at the end.
    fn fill(&mut self) -> Result<&[u8], Self::Error>;

    fn consume(&mut self, bytes: usize);
}

impl Source for &[u8] {
    type Error = BoardError;

    fn fill(&mut self) -> Result<&[u8], BoardError> {
        Ok(self)
    }

    fn consume(&mut self, bytes: usize) {
        *self = &self[bytes..];
    }
}

pub struct Lines<S> {
    source: S,
    line: String,
    /// How many bytes of the line have been skipped, and where that leaves the reader.
    skipped: usize,
    place: Place,
    /// Whether the last line ended in a carriage return, so that a line feed ends nothing.
    after_return: bool,
    ended: bool,
}

impl<S: Source> Lines<S> {
    pub fn new(source: S) -> Self {
        let place = Place { line: 0, column: 1 };
        Self { source, line: String::new(), skipped: 0, place, after_return: false, ended: false }
    }

    /// What is left of the current line.
    pub fn rest(&self) -> &str {
        &self.line[self.skipped..]
    }

    /// Where [`rest`](Self::rest) begins.
    pub fn place(&self) -> Place {
        self.place
    }

    pub fn skip(&mut self, bytes: usize) {
        self.place.column += self.rest()[..bytes].chars().count();
        self.skipped += bytes;
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool, S::Error> {
        let mut bytes = core::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        (self.skipped, self.place) = (0, Place { line: self.place.line.saturating_add(1), column: 1 });
        // A terminal would wait for more if it were asked again after its end.
        while !self.ended {
            let chunk = self.source.fill()?;
            if core::mem::take(&mut self.after_return) && chunk.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let len = length_of_line(chunk);
            if bytes.len() + len > MAX_LINE_BYTES {
                return Err(self.place.error(BoardFault::LineTooLong).into());
            }
            bytes.extend_from_slice(&chunk[..len]);
            let ending = chunk.get(len).copied();
            (self.ended, self.after_return) = (chunk.is_empty(), ending == Some(b'\r'));
            self.source.consume(len + usize::from(ending.is_some()));
            if ending.is_some() {
                break;
            }
        }
        self.line = String::from_utf8(bytes).map_err(|error| {
            let valid = error.as_bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid());
            Place { column: valid.chars().count() + 1, ..self.place }.error(BoardFault::NotUtf8)
        })?;
        // A byte-order mark takes no column. Joined files have one on a later line too.
        self.skipped = self.line.len() - self.line.trim_start_matches('\u{feff}').len();
        Ok(!self.ended || !self.line.is_empty())
    }
}

/// The number of bytes before the first line ending, or all of them.
#[inline]
fn length_of_line(bytes: &[u8]) -> usize {
    let is_ending = |byte: &u8| matches!(byte, b'\n' | b'\r');
    // With no early exit inside a block, the compiler tests a whole block at once.
    let blocks = bytes.as_chunks::<16>().0.iter();
    let clear =
        16 * blocks.take_while(|block| !block.iter().fold(false, |any, byte| any | is_ending(byte))).count();
    bytes[clear..].iter().position(is_ending).map_or(bytes.len(), |more| clear + more)
}
