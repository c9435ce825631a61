//! Decides where each board begins and ends.

use super::block::Block;
use super::{BoardError, BoardFault, Notation, Puzzle, list, notes};
use crate::grid::geometry::Size;
use crate::grid::text::Place;
use crate::grid::text::{Lines, Source, is_space};
use alloc::string::String;
use core::marker::PhantomData;

/// How far to look for the end of a comment block.
const LONGEST_COMMENT: usize = 1 << 20;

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
    Note,
}

pub struct Reader<S, B> {
    lines: Lines<S>,
    /// What the current line is, if it has not been dealt with yet.
    pending: Option<Kind>,
    block: Block,
    /// The line before the current one, if that was a note.
    above: Option<(String, Place)>,
    /// The latest note that could name the next board.
    title: Option<String>,
    /// Whether there has been neither a board, an error nor a `0 0` so far.
    is_empty: bool,
    puzzle: PhantomData<fn() -> B>,
}

/// The outer error ends the reading. The inner is a bad board, and others may follow it.
type Outcome<T, S> = Result<Result<T, BoardError>, <S as Source>::Error>;

impl<S: Source, B: Puzzle> Reader<S, B> {
    pub fn new(source: S) -> Self {
        let (lines, block) = (Lines::new(source), Block::default());
        Self { lines, pending: None, block, above: None, title: None, is_empty: true, puzzle: PhantomData }
    }

    /// Where the last board began.
    pub fn start(&self) -> Place {
        self.block.start
    }

    /// Skips to the next board and reads it.
    pub fn next_board(&mut self) -> Result<Option<Result<B, BoardError>>, S::Error> {
        let outcome = self.find_board()?.transpose();
        if core::mem::take(&mut self.is_empty) && outcome.is_none() {
            return Ok(Some(Err(Place::FIRST.error(BoardFault::NoBoard))));
        }
        Ok(outcome)
    }

    fn find_board(&mut self) -> Outcome<Option<B>, S> {
        let mut declared: Option<Size> = None;
        loop {
            let (kind, at) = (self.next_kind()?, self.lines.place());
            match (kind, declared) {
                (Kind::End | Kind::Size(_), Some(size)) => {
                    self.pending = Some(kind);
                    return Ok(Err(at.error(BoardFault::RowCount { found: 0, expected: size.rows })));
                }
                (Kind::End, None) => return Ok(Ok(None)),
                (Kind::Blank, _) => self.above = None,
                (Kind::Size(Size { rows: 0, cols: 0 }), None) => (self.above, self.is_empty) = (None, false),
                (Kind::Size(size), None) => {
                    (self.above, declared) = (None, at.check_size(size).map(|()| Some(size))?)
                }
                (Kind::List(offset), _) => return Ok(self.read_list(offset, declared)?.map(Some)),
                (Kind::Note, _)
                    if self
                        .above
                        .as_ref()
                        .is_none_or(|(above, _)| !notes::look_like_a_board(above, self.lines.rest())) =>
                {
                    self.read_note()?;
                }
                (Kind::Note | Kind::Row { .. }, _) => {
                    if let board @ (Ok(Some(_)) | Err(_)) = self.read_rows(kind, declared)? {
                        return Ok(board);
                    }
                }
            }
        }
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
        } else if let Some(offset) = list::opening(line).filter(|_| notes::comment(line).is_none()) {
            Kind::List(offset)
        } else if notes::is_row(line, B::NOTATIONS) {
            Kind::Row { is_plain: false }
        } else {
            Kind::Note
        })
    }

    /// Takes note of the current line, or skips the comment block that it opens.
    fn read_note(&mut self) -> Result<(), S::Error> {
        let line = self.lines.rest();
        let title = match notes::field(line) {
            Some((key, value)) => key.eq_ignore_ascii_case("title").then_some(value),
            None => Some(notes::comment(line).unwrap_or(line).trim_matches(is_space)),
        };
        self.title = title
            .filter(|title| title.contains(char::is_alphanumeric))
            .map(String::from)
            .or(self.title.take());
        self.above = Some((line.into(), self.lines.place()));

        let has_key = |line: &str, key: &str| {
            let found = line.split(':').next().unwrap_or("").trim_matches(is_space);
            found.len() == key.len() && found.replace(['_', ' '], "-").eq_ignore_ascii_case(key)
        };
        // A comment that is never ended is only one line long.
        let (mut count, mut bytes) = (0, if has_key(line, "comment") { 0 } else { LONGEST_COMMENT });
        while bytes < LONGEST_COMMENT
            && let Some(next) = self.lines.peek(count)?.filter(|next| !has_key(next, "comment"))
        {
            (count, bytes) = (count + 1, bytes + next.len() + 1);
            if has_key(next, "comment-end") {
                return (0..count).try_for_each(|_| self.lines.advance().map(drop));
            }
        }
        Ok(())
    }

    fn read_list(&mut self, offset: usize, declared: Option<Size>) -> Outcome<B, S> {
        self.lines.skip(offset);
        self.block.reset(self.lines.place(), declared);
        (self.block.title, self.above) = (self.title.take(), None);
        let listed = list::read(&mut self.lines, &mut self.block)?;
        // Code may follow on the same line, and so may another list.
        self.pending = list::opening(self.lines.rest()).map(Kind::List);
        Ok(listed.and_then(|()| self.parse(self.notation(), self.lines.place())))
    }

    /// Reads rows from the current line, which is of the `first` kind, and then the notes below them. It gives `None`
    /// if they were only a decoration.
    fn read_rows(&mut self, first: Kind, declared: Option<Size>) -> Outcome<Option<B>, S> {
        self.block.reset(self.lines.place(), declared);
        let (mut kind, mut chosen) = (first, None);
        loop {
            let (line, block) = (self.lines.rest(), &self.block);
            let is_row = match kind {
                Kind::Row { .. } => true,
                Kind::Blank => block.lacks_rows(),
                Kind::Note if block.height == 0 => true,
                // A note that is taken for a row is an error, so the notation need not be chosen again.
                Kind::Note => notes::might_be_row(line, block, chosen.get_or_insert_with(|| self.notation())),
                _ => false,
            };
            if !is_row {
                break;
            }
            self.block.push_line(line, kind == Kind::Row { is_plain: true }, self.lines.place())?;
            kind = self.next_kind()?;
        }
        self.pending = Some(kind);
        if declared.is_none() && notes::is_decoration(&self.block) {
            self.above = None;
            return Ok(Ok(None));
        }

        let (notation, end) = (self.notation(), self.lines.place());
        let doubtful = self
            .above
            .take()
            .filter(|(note, _)| first == Kind::Note || notes::might_be_row(note, &self.block, notation));
        self.block.title = self.title.take();
        while self.pending.take_if(|kind| *kind == Kind::Note).is_some() {
            let names_this =
                notes::field(self.lines.rest()).is_some_and(|(key, _)| key.eq_ignore_ascii_case("title"));
            self.read_note()?;
            if names_this && self.title.is_some() {
                self.block.title = self.title.take();
            }
            self.pending = Some(self.next_kind()?);
        }
        if let Some((note, at)) = doubtful {
            let is_stranger =
                |&(symbol, _): &(char, usize)| !is_space(symbol) && notation.tile(symbol).is_none();
            let (symbol, column) = note.chars().zip(1..).find(is_stranger).unwrap_or((' ', 1));
            return Ok(Err(Place { column, ..at }.error(notation.stranger(symbol))));
        }
        Ok(self.parse(notation, end).map(Some))
    }

    fn notation(&self) -> &'static Notation {
        Notation::choose(B::NOTATIONS, &self.block)
    }

    fn parse(&self, notation: &'static Notation, end: Place) -> Result<B, BoardError> {
        B::from_layout(notation.parse(&self.block, end)?)
    }
}
