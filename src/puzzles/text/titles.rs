//! Which note names which board, by the rule of the `.sok` format.
//!
//! All that follows a board is its notes, up to the next board's *title line*: the last line before that board, if a
//! blank line or the start of the text stands above it, or it is the only text between two boards. A board's `Title:`
//! outranks its title line.

use super::notes;
use crate::grid::text::is_space;
use alloc::string::String;

/// A line with one of these keys tells of a board or a collection, and does not name one.
const KEYS: [&str; 11] = [
    "author",
    "collection",
    "comment",
    "copyright",
    "date",
    "date created",
    "date of last change",
    "email",
    "homepage",
    "url",
    "website",
];

/// What the notes since the last board have said.
#[derive(Default)]
pub struct Titles {
    /// The first `Title:` that is known to be the last board's.
    last_board: Option<String>,
    /// A `Title:` that is the next board's if no blank line comes between them.
    on_top: Option<String>,
    title_line: Option<String>,
    /// Whether the last line was a note.
    is_below_text: bool,
    /// Whether no blank line has come since the last board.
    touches_board: bool,
    /// Whether the last board had a `Title:` on top of it. If not, one that touches two boards belongs to the upper.
    are_fields_on_top: bool,
}

impl Titles {
    pub fn read_blank(&mut self) {
        self.close_field();
        self.is_below_text = false;
        self.touches_board = false;
    }

    pub fn read_note(&mut self, line: &str) {
        let text = notes::comment(line).unwrap_or(line).trim_matches(is_space);
        // Neither a line of the format's own comments nor an underline hides a title.
        if line.trim_start_matches(is_space).starts_with("::")
            || !text.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '?')
        {
            return;
        }
        let (key, value) = notes::field(text).unwrap_or_default();
        let is_title = key.eq_ignore_ascii_case("title");
        if is_title || self.touches_board {
            self.close_field();
        }
        if is_title && !value.is_empty() {
            self.on_top = Some(value.into());
        }
        let is_name = !is_title
            && !KEYS.iter().any(|known| key.eq_ignore_ascii_case(known))
            && (!notes::is_moves(text) || text.ends_with(char::is_numeric));
        self.title_line = (is_name && !self.is_below_text).then(|| text.into());
        self.is_below_text = true;
    }

    fn close_field(&mut self) {
        self.last_board = self.last_board.take().or(self.on_top.take());
    }

    /// A board has begun, or the text has ended after a blank. It gives the `Title:` among the last board's notes,
    /// and the name above this one.
    pub fn read_board(&mut self) -> [Option<String>; 2] {
        if self.touches_board && !self.are_fields_on_top {
            self.close_field();
        }
        let next = Self {
            touches_board: true,
            are_fields_on_top: self.on_top.is_some(),
            ..Self::default()
        };
        let read = core::mem::replace(self, next);
        [read.last_board, read.on_top.or(read.title_line)]
    }
}
