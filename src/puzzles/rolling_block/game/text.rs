//! Levels as text.

use super::level::Level;
use super::position::Position;
use super::rules::{Action, Rule, Switch};
use crate::grid::geometry::{Cell, Grid};
use crate::puzzles::rolling_block::{Board, Ground};
use crate::puzzles::text::{self, BoardError, Layout, Notation, Puzzle, RuleLine};
use core::fmt;
use core::str::FromStr;

const KINDS: [(&str, Option<Switch>); 3] = [
    ("soft", Some(Switch::Soft)),
    ("heavy", Some(Switch::Heavy)),
    ("split", None),
];
const ACTIONS: [(&str, Action); 3] = [
    ("opens", Action::Opens),
    ("closes", Action::Closes),
    ("toggles", Action::Toggles),
];

impl Puzzle for Level {
    const NOTATIONS: &[Notation] = Board::NOTATIONS;
    const RULE_WORDS: &[&str] = Board::RULE_WORDS;

    fn from_layout(layout: Layout<'_>) -> Result<Self, BoardError> {
        let board = Board::from_tiles(&layout)?;
        let rules = layout
            .rules()
            .iter()
            .map(parse_rule)
            .collect::<Result<_, _>>()?;
        Self::assemble(board, rules)
            .map_err(|(number, cell, fault)| layout.rules()[number].error_at(cell, fault))
    }
}

fn parse_rule(line: &RuleLine) -> Result<Rule, BoardError> {
    let mut words = line.words();
    let kind = words.keyword(&KINDS, "soft, heavy or split (or ';' before a note)")?;
    let at = words.cell()?;
    let Some(kind) = kind else {
        words.keyword(&[("to", ())], "the word \"to\"")?;
        let to = [words.cell()?, words.cell()?];
        return words
            .end("only two cells, for the two cubes")
            .map(|()| Rule::Split { at, to });
    };
    let action = words.keyword(&ACTIONS, "opens, closes or toggles")?;
    let mut cells = alloc::vec![words.cell()?];
    while !words.has_ended() {
        cells.push(words.cell()?);
    }
    Ok(Rule::Switch {
        kind,
        at,
        action,
        cells,
    })
}

/// Reads levels one at a time, with rules or without, as set out on [`Boards`](crate::grid::Boards).
#[cfg(feature = "std")]
pub fn read<R: std::io::BufRead>(input: R) -> text::Boards<R, Level> {
    text::Boards::new(input)
}

impl FromStr for Level {
    type Err = BoardError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, BoardError> {
        text::parse(text)
    }
}

impl Level {
    /// The level in `position`. Besides a board's symbols, it has `s` and `h` for soft and heavy switches, `%` for one
    /// that splits, `=` and `-` for bridges that are open and closed, and `x` for the cube that waits.
    #[must_use]
    pub fn picture(&self, position: Position) -> Grid<char> {
        let mut picture = Grid::from_fn(self.board().size(), |cell| {
            match (
                self.tile(cell).is_bridge(),
                self.ground(position, cell).unwrap_or(Ground::Hole),
            ) {
                (true, Ground::Hole) => '-',
                (true, _) => '=',
                (_, ground) => char::from(ground as u8),
            }
        });
        picture[self.board().goal()] = 'O';
        for rule in self.rules() {
            picture[rule.at()] = match rule {
                Rule::Switch {
                    kind: Switch::Soft, ..
                } => 's',
                Rule::Switch {
                    kind: Switch::Heavy,
                    ..
                } => 'h',
                Rule::Split { .. } => '%',
            };
        }
        let waiting = position.cubes().map(|[_, waiting]| waiting);
        for cell in position
            .cells()
            .filter(|&cell| self.board().size().contains(cell))
        {
            picture[cell] = if Some(cell) == waiting { 'x' } else { 'X' };
        }
        picture
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.board())?;
        self.rules()
            .iter()
            .try_for_each(|rule| writeln!(f, "{rule}"))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn word<T: PartialEq>(words: [(&str, T); 3], meaning: T) -> &str {
            words
                .into_iter()
                .find(|(_, known)| *known == meaning)
                .map_or("", |(word, _)| word)
        }
        let (kind, verb, cells) = match self {
            Self::Switch {
                kind,
                action,
                cells,
                ..
            } => (Some(*kind), word(ACTIONS, *action), &cells[..]),
            Self::Split { to, .. } => (None, "to", &to[..]),
        };
        let spell = |f: &mut fmt::Formatter<'_>, cell: Cell| {
            write!(
                f,
                " {},{}",
                cell.row.saturating_add(1),
                cell.col.saturating_add(1)
            )
        };
        f.write_str(word(KINDS, kind))?;
        spell(f, self.at())?;
        write!(f, " {verb}")?;
        cells.iter().try_for_each(|&cell| spell(f, cell))
    }
}
