//! Cuts bytes into numbered lines of text, holding one at a time unless asked to look ahead.

use super::error::{BoardError, BoardFault, MAX_LINE_BYTES, Place};
use alloc::collections::VecDeque;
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
    ahead: VecDeque<String>,
    /// Whether the last line ended in a carriage return, so that a line feed ends nothing.
    after_return: bool,
    has_ended: bool,
}

impl<S: Source> Lines<S> {
    pub fn new(source: S) -> Self {
        let place = Place { line: 0, column: 1 };
        let ahead = VecDeque::new();
        let line = String::new();
        Self {
            source,
            line,
            skipped: 0,
            place,
            ahead,
            after_return: false,
            has_ended: false,
        }
    }

    /// What is left of the current line.
    pub fn rest(&self) -> &str {
        &self.line[self.skipped..]
    }

    /// Where [`rest`](Self::rest) begins.
    pub fn place(&self) -> Place {
        self.place
    }

    #[cfg(feature = "puzzles")]
    pub fn skip(&mut self, bytes: usize) {
        self.place.column += self.rest()[..bytes].chars().count();
        self.skipped += bytes;
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool, S::Error> {
        let spent = core::mem::take(&mut self.line);
        self.skipped = 0;
        let next = match self.ahead.pop_front() {
            None => self.read(spent)?,
            ahead => ahead,
        };
        self.place = Place {
            line: self.place.line.saturating_add(1),
            column: 1,
        };
        let Some(line) = next else { return Ok(false) };
        // A byte-order mark takes no column. Joined files have one on a later line too.
        self.skipped = line.len() - line.trim_start_matches('\u{feff}').len();
        self.line = line;
        Ok(true)
    }

    /// The line that `count` more advances, and then one, would reach. Those before it must have been looked at.
    #[cfg(feature = "puzzles")]
    pub fn peek(&mut self, count: usize) -> Result<Option<&str>, S::Error> {
        if count == self.ahead.len() {
            let line = self.read(String::new())?;
            self.ahead.extend(line);
        }
        Ok(self.ahead.get(count).map(String::as_str))
    }

    /// Reads a line into the memory of `spent`.
    fn read(&mut self, spent: String) -> Result<Option<String>, S::Error> {
        let mut bytes = spent.into_bytes();
        bytes.clear();
        // A terminal would wait for more if it were asked again after its end.
        while !self.has_ended {
            let chunk = self.source.fill()?;
            if core::mem::take(&mut self.after_return) && chunk.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let len = length_of_line(chunk);
            if bytes.len() + len > MAX_LINE_BYTES {
                let line = self.place.line.saturating_add(1 + self.ahead.len());
                return Err(Place { line, column: 1 }
                    .error(BoardFault::LineTooLong)
                    .into());
            }
            bytes.extend_from_slice(&chunk[..len]);
            let ending = chunk.get(len).copied();
            self.has_ended = chunk.is_empty();
            self.after_return = ending == Some(b'\r');
            self.source.consume(len + usize::from(ending.is_some()));
            if ending.is_some() {
                break;
            }
        }
        let line = String::from_utf8(bytes)
            .unwrap_or_else(|stray| String::from_utf8_lossy(stray.as_bytes()).into());
        Ok((!self.has_ended || !line.is_empty()).then_some(line))
    }
}

/// The number of bytes before the first line ending, or all of them.
#[inline]
fn length_of_line(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    // Eight bytes at a time. The lowest bit that this sets is in the first byte that is zero.
    let zeros = |word: u64| word.wrapping_sub(EACH) & !word & EACH << 7;
    let (words, rest) = bytes.as_chunks::<8>();
    for (count, word) in words
        .iter()
        .map(|word| u64::from_le_bytes(*word))
        .enumerate()
    {
        let endings =
            zeros(word ^ (EACH * u64::from(b'\n'))) | zeros(word ^ (EACH * u64::from(b'\r')));
        if endings != 0 {
            return 8 * count + endings.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len()
        + rest
            .iter()
            .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
            .count()
}

/// Whether `symbol` only keeps tiles apart. The rarer line breaks don't: skipping one would join two rows.
#[cfg(feature = "puzzles")]
#[inline]
pub fn is_space(symbol: char) -> bool {
    match symbol {
        '!'..='~' => false,
        '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => false,
        _ => symbol.is_whitespace() || symbol == '\u{200b}',
    }
}
