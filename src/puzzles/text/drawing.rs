//! A solution drawn for a person: a strip of frames if that is short, or else one picture of the route.

use crate::grid::geometry::{Grid, Size};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Write};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;

/// A picture of a puzzle's solution. Print it with `{}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Drawing {
    /// Never empty, and all of one size.
    frames: Vec<(String, Grid<char>)>,
    colored: bool,
    /// Whether a dot is a goal, as in Sokoban, and not floor.
    has_dot_goals: bool,
}

impl Drawing {
    /// The most moves that are worth drawing frame by frame on a board of `size`, if any are.
    pub(crate) fn most_frames(size: Size) -> Option<usize> {
        (size.rows <= 16 && size.cols <= 24).then_some(60)
    }

    /// The `start`, and the position after each move.
    pub(crate) fn frames(
        start: Grid<char>,
        moves: impl Iterator<Item = (impl fmt::Display, Grid<char>)>,
    ) -> Self {
        let moves = moves
            .zip(1..)
            .map(|((mv, picture), number)| (format!("{number} {mv}"), picture));
        Self {
            frames: core::iter::once(("start".into(), start))
                .chain(moves)
                .collect(),
            colored: false,
            has_dot_goals: false,
        }
    }

    pub(crate) fn route(legend: &str, picture: Grid<char>) -> Self {
        Self {
            frames: vec![(legend.into(), picture)],
            colored: false,
            has_dot_goals: false,
        }
    }

    pub(crate) fn with_dot_goals(self) -> Self {
        Self {
            has_dot_goals: true,
            ..self
        }
    }

    /// Whether to use a terminal's colours. The default is plain text.
    pub fn colored(self, colored: bool) -> Self {
        Self { colored, ..self }
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, row: &[char]) -> fmt::Result {
        let style = |symbol| {
            style(if self.has_dot_goals && symbol == '.' {
                'T'
            } else {
                symbol
            })
        };
        for run in row.chunk_by(|&a, &b| style(a) == style(b)) {
            if self.colored {
                write!(f, "\x1b[0;{}m", style(run[0]))?;
            }
            run.iter().try_for_each(|&symbol| f.write_char(symbol))?;
        }
        if self.colored {
            f.write_str("\x1b[0m")
        } else {
            Ok(())
        }
    }
}

/// The ANSI style of a symbol, in any puzzle.
fn style(symbol: char) -> &'static str {
    match symbol {
        '#' => "34",
        '.' => "2",
        'E' => "31",
        'X' | 'x' | 'B' | '$' => "1;33",
        'O' | 'T' | '*' => "1;32",
        'S' | '@' | '+' => "1;36",
        'o' | '=' | '-' => "36",
        's' | 'h' | '%' => "1;35",
        _ => "33",
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.frames[0].1.size();
        let pitch = self
            .frames
            .iter()
            .map(|(caption, _)| caption.len())
            .fold(size.cols, usize::max)
            + GAP;
        for strip in self.frames.chunks(((PAGE_WIDTH + GAP) / pitch).max(1)) {
            let mut owed = 0;
            for (caption, _) in strip {
                write!(f, "{:owed$}{caption}", "")?;
                owed = pitch - caption.len();
            }
            for row in 0..size.rows {
                for (place, (_, frame)) in strip.iter().enumerate() {
                    if place == 0 {
                        f.write_char('\n')
                    } else {
                        write!(f, "{:1$}", "", pitch - size.cols)
                    }?;
                    self.write_row(f, frame.row(row))?;
                }
            }
            f.write_str("\n\n")?;
        }
        Ok(())
    }
}
