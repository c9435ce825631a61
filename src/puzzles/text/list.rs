//! Boards written as lists, in JSON or in a programming language.
//!
//! The outer brackets hold rows. A row is a string, or a list of tiles with or without quotes.

use super::rows::Rows;
use super::{BoardError, BoardFault};
use crate::grid::text::Place;
use crate::grid::text::{Lines, Source, is_space};

fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// `text` without what code puts before a list or a literal: `vec![`, `&[`, `b'#'`, `\"`.
fn without_prefix(text: &str) -> Option<&str> {
    let literal = text
        .strip_prefix(['b', '\\'])
        .filter(|rest| rest.starts_with(is_quote));
    literal
        .or_else(|| text.strip_prefix("vec!"))
        .or_else(|| text.strip_prefix('&'))
}

/// Where a list opens on `line`: at a bracket before another bracket, a quote or the end of the line. That
/// passes over `char[][] grid` and `Level [easy]`.
pub fn opening(line: &str) -> Option<usize> {
    line.match_indices(['[', '{'])
        .map(|(offset, _)| offset)
        .find(|&offset| {
            let inside = line[offset + 1..].trim_start_matches(is_space);
            let first = without_prefix(inside).unwrap_or(inside).chars().next();
            first.is_none_or(|symbol| matches!(symbol, '[' | '{') || is_quote(symbol))
        })
}

/// The first row or tile of the list that opens `text`, as far as it is on this line.
pub fn first_item(mut text: &str) -> &str {
    while let Some(rest) = without_prefix(text).or_else(|| text.strip_prefix(['[', '{'])) {
        text = rest.trim_start_matches(is_space);
    }
    let ends = |symbol| is_quote(symbol) || ",，]}\\".contains(symbol);
    text.strip_prefix(is_quote)
        .unwrap_or(text)
        .split(ends)
        .next()
        .unwrap_or("")
}

/// Reads the list that opens at the reader's place, and stops just after it. The outer error ends the reading.
pub fn read<S: Source>(
    lines: &mut Lines<S>,
    block: &mut Rows,
) -> Result<Result<(), BoardError>, S::Error> {
    let opened = lines.place();
    let mut list = List {
        block,
        error: None,
        depth: 0,
        nested: None,
        string: None,
    };
    loop {
        if let Some(bytes) = list.read_line(lines.rest(), lines.place())? {
            lines.skip(bytes);
            return Ok(list.error.map_or(Ok(()), Err));
        }
        if !lines.advance()? {
            return Ok(Err(list
                .error
                .unwrap_or(opened.error(BoardFault::UnfinishedList))));
        }
    }
}

struct List<'a> {
    block: &'a mut Rows,
    /// The first thing that went wrong. The rest of the list is still read, to find its end.
    error: Option<BoardError>,
    depth: usize,
    /// Whether the rows are lists rather than strings, once one has been seen.
    nested: Option<bool>,
    /// Within quotes: what they hold so far.
    string: Option<Contents>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contents {
    Nothing,
    Spaces,
    Symbols,
}

impl List<'_> {
    /// If the list closes on this line, how many bytes that takes.
    fn read_line(&mut self, line: &str, mut at: Place) -> Result<Option<usize>, BoardError> {
        let mut rest = line;
        while let Some(symbol) = rest.chars().next() {
            let outside = self.string.is_none();
            if outside && rest.starts_with("//") {
                break;
            }
            if (outside || symbol == '\\')
                && let Some(after) = without_prefix(rest)
            {
                at.column += rest.len() - after.len();
                rest = after;
                continue;
            }
            match self.read_symbol(symbol, at) {
                Err(error) if error.fault == BoardFault::TooManyCells => return Err(error),
                outcome => self.error = self.error.take().or(outcome.err()),
            }
            rest = &rest[symbol.len_utf8()..];
            at.column += 1;
            if self.depth == 0 {
                return Ok(Some(line.len() - rest.len()));
            }
        }
        Ok(None)
    }

    fn read_symbol(&mut self, symbol: char, at: Place) -> Result<(), BoardError> {
        match (self.string, symbol) {
            (Some(contents), _) if is_quote(symbol) => {
                self.string = None;
                match contents {
                    Contents::Nothing => return Err(at.error(BoardFault::Empty)),
                    Contents::Spaces => self.block.blank_tile = self.block.blank_tile.or(Some(at)),
                    Contents::Symbols => {}
                }
                if self.depth == 1 {
                    self.block.push_symbol('\n', at)?;
                }
            }
            (Some(contents), _) => {
                self.string = Some(contents.max(if is_space(symbol) {
                    Contents::Spaces
                } else {
                    Contents::Symbols
                }));
                self.block.push_symbol(symbol, at)?;
            }
            (None, '[' | '{') => {
                self.depth += 1;
                if self.depth > 1 {
                    self.check_shape(true, at)?;
                }
            }
            (None, ']' | '}') => {
                self.depth -= 1;
                if self.depth == 1 {
                    self.block.push_symbol('\n', at)?;
                }
            }
            (None, _) if is_quote(symbol) => {
                self.string = Some(Contents::Nothing);
                self.check_shape(self.depth > 1, at)?;
            }
            (None, _) if is_space(symbol) || matches!(symbol, ',' | '，') => {}
            (None, _) if self.depth == 1 => return Err(at.error(BoardFault::MisshapenList)),
            (None, _) => self.block.push_symbol(symbol, at)?,
        }
        Ok(())
    }

    fn check_shape(&mut self, nested: bool, at: Place) -> Result<(), BoardError> {
        let fits = self.depth <= 2 && *self.nested.get_or_insert(nested) == nested;
        if fits {
            Ok(())
        } else {
            Err(at.error(BoardFault::MisshapenList))
        }
    }
}
