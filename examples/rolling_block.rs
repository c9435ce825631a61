//! Solves rolling-block boards: `cargo run --release --example rolling_block -- --help`.

mod shared;

use clap::Parser;
use flatsearch::rolling_block::{self, Board};
use shared::puzzle::PuzzleArgs;
use shared::{Outcome, Output};
use std::process::ExitCode;

/// Rolls a 1×1×2 block onto the goal. Prints a line for each board: the fewest moves, or "Impossible".
///
/// Tiles: # hole, . firm, E fragile, X the block, O the goal. A board may follow a line with its rows and
/// columns; otherwise blank lines part the boards. Moves are the letters UDLR.
#[derive(Parser)]
#[command(name = "rolling_block")]
struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run_on(args.puzzle.file.as_deref(), include_str!("boards/bridge.txt"), |input, out| {
        rolling_block::read(input).try_for_each(|board| answer(&board?, &args, out))
    })
}

fn answer(board: &Board, Args { puzzle }: &Args, out: &Output) -> Outcome {
    if let Some(letters) = &puzzle.check {
        let end = board.play(letters)?;
        return shared::puzzle::print_check(out, board.is_solved(end), &board.picture(end));
    }
    if puzzle.wants_solution() {
        if let Some(solution) = board.solve() {
            return puzzle.print_solution(out, solution.moves().len(), &solution, || solution.draw());
        }
    } else if let Some(moves) = board.min_moves() {
        return Ok(writeln!(out, "{moves}")?);
    }
    Ok(writeln!(out, "Impossible")?)
}
