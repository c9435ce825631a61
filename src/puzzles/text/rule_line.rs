//! The lines of words and cells that may follow a board, such as `soft 1,2 toggles 2,4`.

use crate::grid::geometry::Cell;
use crate::grid::text::{BoardError, BoardFault, Place, is_space};
use alloc::string::String;

/// The most rules that a level may have.
pub const MAX_RULES: usize = 1024;

pub struct RuleLine {
    text: String,
    start: Place,
}

/// How many cells `text` names: pairs of numbers with a comma between them.
pub fn count_cells(text: &str) -> usize {
    let is_cell = |&(at, comma): &(usize, &str)| {
        let before = text[..at].trim_end_matches(is_space);
        let after = text[at + comma.len()..].trim_start_matches(is_space);
        before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)
    };
    text.match_indices([',', '，']).filter(is_cell).count()
}

/// Whether `line` begins with one of the rules' `words`, and has two numbers.
pub fn begins_as_rule(line: &str, words: &[&str]) -> bool {
    let first_word = line
        .trim_start_matches(is_space)
        .split(|symbol: char| !symbol.is_alphabetic())
        .next();
    let mut numbers = line
        .split(|symbol: char| !symbol.is_numeric())
        .filter(|digits| !digits.is_empty());
    words
        .iter()
        .any(|word| first_word.is_some_and(|first| first.eq_ignore_ascii_case(word)))
        && numbers.nth(1).is_some()
}

/// `line` up to any `//`, and then up to any `#` or `;` before a word. What follows one of those two is no remark if it
/// names a cell, for it may be another rule.
fn without_remark(line: &str) -> &str {
    let line = line.split_once("//").map_or(line, |(before, _)| before);
    let is_before_word = |&at: &usize| {
        !line[..at].ends_with(char::is_alphabetic)
            && line[at + 1..]
                .trim_start_matches(is_padding)
                .starts_with(char::is_alphabetic)
    };
    let remark = line
        .match_indices(['#', ';'])
        .map(|(at, _)| at)
        .find(is_before_word);
    remark
        .filter(|&at| count_cells(&line[at..]) == 0)
        .map_or(line, |at| &line[..at])
}

fn is_padding(symbol: char) -> bool {
    is_space(symbol) || "()[]".contains(symbol)
}

impl RuleLine {
    pub fn new(text: &str, start: Place) -> Self {
        Self {
            text: without_remark(text).into(),
            start,
        }
    }

    pub fn words(&self) -> RuleParser<'_> {
        RuleParser {
            line: self,
            rest: &self.text,
        }
        .at_next_word()
    }

    pub fn error(&self, fault: BoardFault) -> BoardError {
        self.words().error(fault)
    }

    /// An error where the line last names `cell`.
    pub fn error_at(&self, cell: Cell, fault: BoardFault) -> BoardError {
        let mut words = self.words();
        let mut found = self.words();
        while !words.has_ended() {
            let before = words;
            match words.cell() {
                Ok(named) if named == cell => found = before,
                Ok(_) => {}
                Err(_) if words.word().is_empty() => break,
                Err(_) => {}
            }
        }
        found.error(fault)
    }
}

/// What is left to read of a rule.
#[derive(Clone, Copy)]
pub struct RuleParser<'a> {
    line: &'a RuleLine,
    rest: &'a str,
}

impl<'a> RuleParser<'a> {
    /// The meaning of the next word, which must be one of `known`.
    pub fn keyword<T: Copy>(
        &mut self,
        known: &[(&str, T)],
        expected: &'static str,
    ) -> Result<T, BoardError> {
        let before = *self;
        let word = self.word();
        let found = known
            .iter()
            .find(|(known, _)| word.eq_ignore_ascii_case(known));
        found
            .map(|&(_, meaning)| meaning)
            .ok_or_else(|| before.expected(expected))
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start_matches(char::is_alphabetic);
        let word = &self.rest[..self.rest.len() - rest.len()];
        *self = Self { rest, ..*self }.at_next_word();
        word
    }

    pub fn cell(&mut self) -> Result<Cell, BoardError> {
        fn number(text: &str) -> Option<(usize, &str)> {
            let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            Some((
                text[..text.len() - rest.len()]
                    .parse::<usize>()
                    .ok()?
                    .checked_sub(1)?,
                rest,
            ))
        }
        let cell = number(self.rest).and_then(|(row, rest)| {
            let rest = rest
                .trim_start_matches(is_space)
                .strip_prefix([',', '，'])?;
            number(rest.trim_start_matches(is_space)).map(|(col, rest)| (Cell { row, col }, rest))
        });
        let Some((cell, rest)) = cell else {
            return Err(self.expected("a cell, as row,column counted from 1"));
        };
        *self = Self { rest, ..*self }.at_next_word();
        Ok(cell)
    }

    pub fn has_ended(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn end(&self, expected: &'static str) -> Result<(), BoardError> {
        if self.has_ended() {
            Ok(())
        } else {
            Err(self.expected(expected))
        }
    }

    fn at_next_word(self) -> Self {
        Self {
            rest: self
                .rest
                .trim_start_matches(|symbol| is_padding(symbol) || ",，;:".contains(symbol)),
            ..self
        }
    }

    fn expected(&self, expected: &'static str) -> BoardError {
        self.error(BoardFault::BadRule { expected })
    }

    fn error(&self, fault: BoardFault) -> BoardError {
        let read = &self.line.text[..self.line.text.len() - self.rest.len()];
        Place {
            column: self.line.start.column + read.chars().count(),
            ..self.line.start
        }
        .error(fault)
    }
}
