//! Tells what a line is, from the line alone.
//!
//! The hard case is a title against a mistyped row. Words decide it, and where they don't, the line is
//! kept as a [`Note`] to be compared with the board that it touches.

use super::error::Place;
use super::notation::{Notation, is_space};
use super::{BoardError, BoardFault, list};
use crate::geometry::Size;

#[derive(Clone, Copy)]
pub enum Kind {
    End,
    Blank,
    /// Two whole numbers.
    Size(Size),
    /// A list opens `offset` bytes in.
    List {
        offset: usize,
    },
    /// A `plain` row holds nothing but bare ground, and can be copied as it is.
    Row {
        plain: bool,
    },
    Note(Note),
}

/// A title or a comment, unless the board beside it shows that it is a mistyped row.
#[derive(Clone, Copy)]
pub struct Note {
    /// Its first symbol that is not a tile.
    stranger: (char, Place),
    /// How many symbols it has, if it has no word.
    wordless_len: Option<usize>,
    /// Its longest run of tiles outside words, as in a row with a remark after it.
    longest_run: usize,
    is_comment: bool,
}

impl Note {
    pub fn on_line(mut self, line: usize) -> Self {
        self.stranger.1.line = line;
        self
    }

    pub fn could_be_row(&self, width: usize) -> bool {
        self.wordless_len == Some(width) || (self.longest_run == width && width > 1)
    }

    /// Whether this line and the next look like a board written in some other tiles.
    pub fn looks_like_grid_with(&self, next: &Self) -> bool {
        !self.is_comment && self.wordless_len.is_some() && self.wordless_len == next.wordless_len
    }

    pub fn error(&self, notation: &Notation) -> BoardError {
        let (tile, at) = self.stranger;
        at.error(BoardFault::UnknownTile { tile, known: notation.legend })
    }
}

impl Kind {
    #[inline]
    pub fn of(line: &str, notations: &[Notation]) -> Self {
        let [a, b, c] = notations[0].ground;
        // With no early exit, the compiler tests many bytes at once.
        if !line.is_empty()
            && line.bytes().fold(true, |all, byte| all & ((byte == a) | (byte == b) | (byte == c)))
        {
            return Self::Row { plain: true };
        }
        Self::of_mixed(line, notations)
    }

    fn of_mixed(line: &str, notations: &[Notation]) -> Self {
        let is_tile = |symbol| notations.iter().any(|notation| notation.tile(symbol).is_some());
        let Some((tile, column)) =
            line.chars().zip(1..).find(|&(symbol, _)| !is_tile(symbol) && !is_space(symbol))
        else {
            return if line.chars().all(is_space) { Self::Blank } else { Self::Row { plain: false } };
        };
        if let Some(size) = size(line) {
            return Self::Size(size);
        }
        let line_proper = line.trim_matches(is_space);
        let is_comment = line_proper.starts_with(';') || line_proper.starts_with("//");
        if !is_comment && let Some(offset) = list::opening(line) {
            return Self::List { offset };
        }

        let has_spaces = line_proper.contains(is_space);
        let (mut len, mut tiles, mut run, mut longest_run, mut has_word) = (0, 0, 0, 0, false);
        for piece in line_proper.split_inclusive(|symbol: char| !symbol.is_alphanumeric()) {
            let letters = piece.trim_end_matches(|symbol: char| !symbol.is_alphanumeric());
            let in_word =
                is_capitalised(letters) || (!letters.chars().all(is_tile) && is_word(letters, has_spaces));
            has_word |= in_word;
            for (offset, symbol) in piece.char_indices().filter(|&(_, symbol)| !is_space(symbol)) {
                let counts = is_tile(symbol) && !(in_word && offset < letters.len());
                run = if counts { run + 1 } else { 0 };
                (len, tiles, longest_run) = (len + 1, tiles + usize::from(counts), longest_run.max(run));
            }
        }
        if !is_comment && 2 * tiles >= len {
            return Self::Row { plain: false };
        }
        let stranger = (tile, Place { line: 0, column });
        Self::Note(Note { stranger, wordless_len: (!has_word).then_some(len), longest_run, is_comment })
    }
}

fn is_capitalised(letters: &str) -> bool {
    matches!(letters.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..])
}

/// Whether a run of letters and digits reads as a word: it is one of several on its line, or it is in
/// another script.
fn is_word(letters: &str, has_neighbors: bool) -> bool {
    letters.chars().nth(1).is_some() && (has_neighbors || !letters.is_ascii())
}

fn size(line: &str) -> Option<Size> {
    let mut numbers = line.split(is_space).filter(|word| !word.is_empty()).map(|word| {
        // A number too large to hold is past the limit too.
        word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX))
    });
    let size = Size { rows: numbers.next()??, cols: numbers.next()?? };
    numbers.next().is_none().then_some(size)
}
