//! Solves push-box boards: `cargo run --release --example push_box -- --help`.

mod shared;

use clap::Parser;
use flatsearch::push_box::{self, Board, Solution};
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
    shared::run_on(
        args.puzzle.file.as_deref(),
        include_str!("boards/warehouse.txt"),
        |input, out| push_box::read(input).try_for_each(|board| answer(&board?, &args, out)),
    )
}

fn answer(
    board: &Board,
    Args {
        puzzle,
        fewest_steps,
    }: &Args,
    out: &Output,
) -> Outcome {
    if let Some(letters) = &puzzle.check {
        let end = board.play(letters)?;
        return shared::puzzle::print_check(out, board.is_solved(end), &board.picture(end));
    }
    if puzzle.wants_solution() {
        if let Some(solution) = if *fewest_steps {
            solve_fewest_steps(board)?
        } else {
            board.solve()
        } {
            return puzzle
                .print_solution(out, solution.pushes().len(), &solution, || solution.draw());
        }
    } else if let Some(pushes) = board.min_pushes() {
        return Ok(writeln!(out, "{pushes}")?);
    }
    Ok(writeln!(out, "-1")?)
}

/// Gives up before it needs 2 GiB. A larger board can afford fewer states, since a bigger array would hold them.
fn solve_fewest_steps(board: &Board) -> Result<Option<Solution<'_>>, String> {
    let most = if board.size().rows * board.size().cols <= 1 << 24 {
        10_000_000
    } else {
        4_000_000
    };
    board.solve_fewest_steps_within(most).map_err(|_| {
        format!("a board is too large for --fewest-steps: the limit is {most} states, four to a cell that is tried")
    })
}
