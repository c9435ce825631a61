//! Decides where each board begins and ends.

mod rules;

use super::layout::Layout;
use super::notation::Notation;
use super::rows::Rows;
use super::rule_line::begins_as_rule;
use super::titles::Titles;
use super::{list, notes};
use crate::grid::geometry::Size;
use crate::grid::text::{BoardError, BoardFault, Lines, Place, Source, is_space};
use alloc::string::String;

/// How far to look for the end of a comment block.
const LONGEST_COMMENT: usize = 1 << 20;

/// A board that can be read from text. It cannot be implemented outside this crate.
pub trait Puzzle: Sized {
    /// Where a board suits two of them equally, the first is taken.
    #[doc(hidden)]
    const NOTATIONS: &'static [Notation];

    /// The words of the rules that may follow a board, if any may.
    #[doc(hidden)]
    const RULE_WORDS: &[&str] = &[];

    /// How to name a board, if it keeps its title.
    #[doc(hidden)]
    const SET_TITLE: Option<fn(&mut Self, String)> = None;

    #[doc(hidden)]
    fn from_layout(layout: Layout<'_>) -> Result<Self, BoardError>;
}

/// Reads a text that holds exactly one board.
pub fn parse<B: Puzzle>(text: &str) -> Result<B, BoardError> {
    let mut reader = Reader::<_, B>::new(text.as_bytes());
    let (board, _) = reader
        .next_board()?
        .ok_or(Place::FIRST.error(BoardFault::NoBoard))?;
    match (board?, reader.next_board()?) {
        (board, None) => Ok(board),
        (_, Some((second, start))) => {
            Err(second.err().unwrap_or(start.error(BoardFault::SecondBoard)))
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    End,
    Blank,
    Size(Size),
    /// A list opens so many bytes in.
    List(usize),
    /// It is *plain* if it holds nothing but bare ground.
    Row {
        is_plain: bool,
    },
    Rule,
    Note,
}

pub struct Reader<S: Source, B> {
    lines: Lines<S>,
    /// What the current line is, if it has not been dealt with yet.
    pending: Option<Kind>,
    block: Rows,
    /// The line before the current one, if that was a note.
    above: Option<(String, Place)>,
    titles: Titles,
    /// What followed the last board, if that had to be read to find the end of its notes.
    ahead: Option<Next<B, S>>,
    /// Whether the last board was a level of a `.sok` collection, whose notes may hold anything but a level.
    is_in_collection: bool,
    /// Whether there has been neither a board, an error nor a `0 0` so far.
    is_empty: bool,
    has_read_rows: bool,
}

/// A board and where it begins. The outer error ends the reading. The inner is a bad board, and others may follow it.
type Next<B, S> = Result<Option<(Result<B, BoardError>, Place)>, <S as Source>::Error>;

/// The same without the place. `None` is the end of the text or, from `read_rows`, a decoration.
type Found<B, S> = Result<Option<Result<B, BoardError>>, <S as Source>::Error>;

impl<S: Source, B: Puzzle> Reader<S, B> {
    pub fn new(source: S) -> Self {
        Self {
            lines: Lines::new(source),
            pending: None,
            block: Rows::default(),
            above: None,
            titles: Titles::default(),
            ahead: None,
            is_in_collection: false,
            is_empty: true,
            has_read_rows: false,
        }
    }

    /// Skips to the next board and reads it.
    pub fn next_board(&mut self) -> Next<B, S> {
        let mut next = self.ahead.take().unwrap_or_else(|| self.read_board().0)?;
        if let (Some(set_title), Some((Ok(board), _))) = (B::SET_TITLE, &mut next) {
            let (ahead, title) = self.read_board();
            self.ahead = Some(ahead);
            if let Some(title) = title {
                set_title(board, title);
            }
        }
        if core::mem::take(&mut self.is_empty) && next.is_none() {
            return Ok(Some((
                Err(Place::FIRST.error(BoardFault::NoBoard)),
                Place::FIRST,
            )));
        }
        Ok(next)
    }

    /// The next board with the name that stands above it, and the `Title:` of the board before.
    fn read_board(&mut self) -> (Next<B, S>, Option<String>) {
        let mut found = self.find_board();
        if !matches!(found, Ok(Some(_))) {
            self.titles.read_blank();
        }
        let [earlier, above] = self.titles.read_board();
        if let (Some(set_title), Ok(Some(Ok(board))), Some(title)) =
            (B::SET_TITLE, &mut found, above)
        {
            set_title(board, title);
        }
        (
            found.map(|found| found.map(|board| (board, self.block.start))),
            earlier,
        )
    }

    fn find_board(&mut self) -> Found<B, S> {
        let mut declared: Option<Size> = None;
        loop {
            let kind = self.next_kind()?;
            let at = self.lines.place();
            match (kind, declared) {
                (Kind::End | Kind::Size(_), Some(size)) => {
                    self.pending = Some(kind);
                    return Ok(Some(Err(at.error(BoardFault::RowCount {
                        found: 0,
                        expected: size.rows,
                    }))));
                }
                (Kind::End, None) => return Ok(None),
                (Kind::Blank, _) => {
                    self.above = None;
                    self.titles.read_blank();
                }
                (Kind::Size(Size { rows: 0, cols: 0 }), None) => {
                    self.above = None;
                    self.is_empty = false;
                }
                (Kind::Size(_), None) if self.is_in_collection && !self.is_above_a_row()? => {
                    self.read_note()?
                }
                (Kind::Size(size), None) => {
                    at.check_size(size)?;
                    self.above = None;
                    declared = Some(size);
                }
                (Kind::Rule, _) => return Ok(Some(Err(at.error(BoardFault::StrayRule)))),
                (Kind::List(offset), _) => return self.read_list(offset, declared),
                (Kind::Note, _) if !self.ends_a_board_in_other_tiles() => self.read_note()?,
                (Kind::Note | Kind::Row { .. }, _) => {
                    if let Some(board) = self.read_rows(kind, declared)? {
                        return Ok(Some(board));
                    }
                }
            }
        }
    }

    fn is_above_a_row(&mut self) -> Result<bool, S::Error> {
        let below = self
            .lines
            .peek(0)?
            .filter(|line| !line.chars().all(is_space));
        Ok(below.is_some_and(|line| notes::is_row(line, B::NOTATIONS)))
    }

    fn expects_sok(&self) -> bool {
        self.is_in_collection || B::NOTATIONS[0].is_sokoban()
    }

    fn ends_a_board_in_other_tiles(&self) -> bool {
        let line = self.lines.rest();
        (line.contains('#') || !self.expects_sok())
            && self
                .above
                .as_ref()
                .is_some_and(|(above, _)| notes::look_like_a_board(above, line))
    }

    fn next_kind(&mut self) -> Result<Kind, S::Error> {
        if let Some(pending) = self.pending.take() {
            return Ok(pending);
        } else if !self.lines.advance()? {
            return Ok(Kind::End);
        }
        let line = self.lines.rest();
        Ok(if line.chars().all(is_space) {
            Kind::Blank
        } else if B::NOTATIONS[0].is_plain(line) {
            Kind::Row { is_plain: true }
        } else if let Some(size) = notes::size(line) {
            Kind::Size(size)
        } else if begins_as_rule(line, B::RULE_WORDS) {
            Kind::Rule
        } else if let Some(offset) = list::opening(line)
            .filter(|&at| notes::opens_a_board(line, at, B::NOTATIONS, self.expects_sok()))
        {
            Kind::List(offset)
        } else if self.names_cells(line) {
            Kind::Rule
        } else if notes::is_row(line, B::NOTATIONS) {
            Kind::Row { is_plain: false }
        } else {
            Kind::Note
        })
    }

    /// Takes note of the current line, and skips any comment block that it opens.
    fn read_note(&mut self) -> Result<(), S::Error> {
        let line = self.lines.rest();
        self.titles.read_note(line);
        self.above = Some((line.into(), self.lines.place()));

        let has_key = |line: &str, key: &str| {
            let found = line.split(':').next().unwrap_or("").trim_matches(is_space);
            found.len() == key.len() && found.replace(['_', ' '], "-").eq_ignore_ascii_case(key)
        };
        // A comment that is never ended is only one line long.
        let mut count = 0;
        let mut bytes = if has_key(line, "comment") {
            0
        } else {
            LONGEST_COMMENT
        };
        while bytes < LONGEST_COMMENT
            && let Some(next) = self
                .lines
                .peek(count)?
                .filter(|next| !has_key(next, "comment"))
        {
            count += 1;
            bytes = bytes + next.len() + 1;
            if has_key(next, "comment-end") {
                self.titles.read_note("Comment:");
                return (0..count).try_for_each(|_| self.lines.advance().map(drop));
            }
        }
        Ok(())
    }

    fn read_list(&mut self, offset: usize, declared: Option<Size>) -> Found<B, S> {
        self.lines.skip(offset);
        self.block.reset(self.lines.place(), declared);
        self.has_read_rows = true;
        self.above = None;
        self.is_in_collection = false;
        let listed = list::read(&mut self.lines, &mut self.block)?;
        // Code may follow on the same line, and so may another list or a rule.
        let rest = self.lines.rest();
        self.pending = list::opening(rest)
            .map(Kind::List)
            .or(self.names_cells(rest).then_some(Kind::Rule));
        let end = self.lines.place();
        let ruled = self.read_rules()?;
        Ok(Some(
            listed
                .and(ruled)
                .and_then(|()| self.parse(self.notation(), end)),
        ))
    }

    /// Reads rows from the current line, which is of the `first` kind.
    fn read_rows(&mut self, first: Kind, declared: Option<Size>) -> Found<B, S> {
        self.block.reset(self.lines.place(), declared);
        self.has_read_rows = true;
        let mut kind = first;
        let mut chosen = None;
        loop {
            let line = self.lines.rest();
            let block = &self.block;
            let is_row = match kind {
                Kind::Row { .. } => true,
                Kind::Blank => block.lacks_rows(),
                Kind::Note if block.height == 0 => true,
                // A note that is taken for a row is an error, so the notation need not be chosen again.
                Kind::Note => {
                    notes::might_be_row(line, block, chosen.get_or_insert_with(|| self.notation()))
                }
                _ => false,
            };
            if !is_row {
                break;
            }
            self.block.push_line(
                line,
                kind == Kind::Row { is_plain: true },
                self.lines.place(),
            )?;
            kind = self.next_kind()?;
        }
        self.pending = Some(kind);
        let above = self.above.take();
        if declared.is_none() && notes::is_decoration(&self.block, B::NOTATIONS, self.expects_sok())
        {
            for (_, row) in self.block.rows() {
                self.titles.read_note(row);
            }
            return Ok(None);
        }

        let notation = self.notation();
        self.is_in_collection = notation.is_sokoban() && declared.is_none();
        let end = self.lines.place();
        let ruled = self.read_rules()?;
        if let Some((note, at)) = above
            && (first == Kind::Note || notes::might_be_row(&note, &self.block, notation))
        {
            let is_stranger =
                |&(symbol, _): &(char, usize)| !is_space(symbol) && notation.tile(symbol).is_none();
            let (symbol, column) = note.chars().zip(1..).find(is_stranger).unwrap_or((' ', 1));
            return Ok(Some(Err(
                Place { column, ..at }.error(notation.stranger(symbol))
            )));
        }
        Ok(Some(ruled.and_then(|()| self.parse(notation, end))))
    }

    fn notation(&self) -> &'static Notation {
        Notation::choose(B::NOTATIONS, &self.block)
    }

    fn parse(&self, notation: &'static Notation, end: Place) -> Result<B, BoardError> {
        B::from_layout(Layout::parse(notation, &self.block, end)?)
    }
}
