//! Solves push-box boards: `cargo run --release --example push_box -- --help`.

mod shared;

use clap::Parser;
use flatsearch::push_box::{self, Board};
use shared::puzzle::PuzzleArgs;
use shared::{Outcome, Output};
use std::process::ExitCode;

/// Pushes one box onto its target. Prints a line for each board: the fewest pushes, or -1.
///
/// Tiles: # wall, . floor, S the player, B the box, T the target. Boards may also be nested lists, as on
/// LeetCode, or Sokoban levels in XSB notation. Moves are in LURD notation: small letters walk and capitals
/// push.
#[derive(Parser)]
#[command(name = "push_box")]
struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Among the solutions with the fewest pushes, print or draw one with the fewest steps
    #[arg(long, conflicts_with = "check")]
    fewest_steps: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run_on(args.puzzle.file.as_deref(), include_str!("boards/warehouse.txt"), |input, out| {
        push_box::read(input).try_for_each(|board| answer(&board?, &args, out))
    })
}

fn answer(board: &Board, Args { puzzle, fewest_steps }: &Args, out: &Output) -> Outcome {
    if let Some(letters) = &puzzle.check {
        let end = board.play(letters)?;
        return shared::puzzle::print_check(out, board.is_solved(end), &board.picture(end));
    }
    if puzzle.wants_solution() {
        if let Some(solution) = if *fewest_steps { board.solve_fewest_steps() } else { board.solve() } {
            return puzzle.print_solution(out, solution.pushes().len(), &solution, || solution.draw());
        }
    } else if let Some(pushes) = board.min_pushes() {
        return Ok(writeln!(out, "{pushes}")?);
    }
    Ok(writeln!(out, "-1")?)
}
