//! The flags that the puzzles take, and what they print for them.

use super::{Outcome, Output};
use flatsearch::grid::{Drawing, Grid};
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The boards [default: standard input or, if that is a terminal, a built-in board]
    pub file: Option<PathBuf>,

    /// Print the moves after the count
    #[arg(long)]
    moves: bool,

    /// Draw each solution
    #[arg(long)]
    show: bool,

    /// Play these moves instead of solving, and print where they lead
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["moves", "show"])]
    pub check: Option<String>,
}

impl PuzzleArgs {
    /// Whether the count alone will not do.
    pub fn wants_solution(&self) -> bool {
        self.moves || self.show
    }

    pub fn print_solution(
        &self,
        out: &Output,
        count: usize,
        letters: &impl Display,
        draw: impl FnOnce() -> Drawing,
    ) -> Outcome {
        if self.moves && count > 0 {
            writeln!(out, "{count} {letters}")
        } else {
            writeln!(out, "{count}")
        }?;
        if self.show {
            let colored = io::stdout().is_terminal()
                && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
            write!(out, "\n{}", draw().colored(colored))?;
        }
        Ok(())
    }
}

pub fn print_check(out: &Output, is_solved: bool, picture: &Grid<char>) -> Outcome {
    Ok(writeln!(
        out,
        "{}\n{picture}",
        if is_solved { "solved" } else { "not solved" }
    )?)
}
