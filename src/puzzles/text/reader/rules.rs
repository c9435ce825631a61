//! Gathers the rules that follow a board.

use super::{Kind, Puzzle, Reader};
use crate::grid::text::{BoardError, BoardFault, MAX_LINE_BYTES, Place, Source};
use crate::puzzles::text::notes;
use crate::puzzles::text::rule_line::{MAX_RULES, RuleLine, count_cells};

impl<S: Source, B: Puzzle> Reader<S, B> {
    /// Whether `line` must be a rule, because it names a cell. Above the first board, it takes two.
    pub(super) fn names_cells(&self, line: &str) -> bool {
        let fewest = if self.has_read_rows { 1 } else { 2 };
        !B::RULE_WORDS.is_empty() && notes::comment(line).is_none() && count_cells(line) >= fewest
    }

    /// Reads the rules below a board, and any notes or blank lines among them, up to the next board or the end.
    pub(super) fn read_rules(&mut self) -> Result<Result<(), BoardError>, S::Error> {
        let mut outcome = Ok(());
        let mut bytes = 0;
        let mut is_apart = false;
        // The first of the rules just above, if a blank line parts them from the board.
        let mut parted: Option<Place> = None;
        while !B::RULE_WORDS.is_empty() {
            let kind = self.next_kind()?;
            let at = self.lines.place();
            match kind {
                Kind::Rule => {
                    bytes += self.lines.rest().len();
                    if self.block.rules.len() == MAX_RULES {
                        return Err(at
                            .error(BoardFault::TooManyRules { most: MAX_RULES })
                            .into());
                    } else if bytes > MAX_LINE_BYTES {
                        return Err(at.error(BoardFault::LineTooLong).into());
                    }
                    self.block.rules.push(RuleLine::new(self.lines.rest(), at));
                    self.above = None;
                    parted = parted.or(is_apart.then_some(at));
                }
                Kind::Blank => {
                    self.above = None;
                    is_apart = true;
                    parted = None;
                }
                Kind::Note if !self.ends_a_board_in_other_tiles() => self.read_note()?,
                _ => {
                    // Rules that touch the next board, and not this one, might be meant for either.
                    if let Some(at) =
                        parted.filter(|_| matches!(kind, Kind::Row { .. } | Kind::List(_)))
                    {
                        outcome = Err(at.error(BoardFault::StrayRule));
                    }
                    self.pending = Some(kind);
                    break;
                }
            }
        }
        Ok(outcome)
    }
}
