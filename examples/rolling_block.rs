//! Solves rolling-block boards: `cargo run --release --example rolling_block -- --help`.

mod shared;

use clap::Parser;
use flatsearch::rolling_block::{self, Board};
use shared::{Outcome, Output};
use std::path::PathBuf;
use std::process::ExitCode;

/// Rolls a 1×1×2 block onto the goal. Prints a line for each board: the fewest moves, or "Impossible".
///
/// Tiles: # hole, . firm, E fragile, X the block, O the goal. A board may follow a line with its rows and
/// columns; otherwise blank lines part the boards.
#[derive(Parser)]
#[command(name = "rolling_block")]
struct Args {
    /// The boards [default: standard input or, if that is a terminal, a built-in board]
    file: Option<PathBuf>,

    /// Print the moves too, in the letters UDLR
    #[arg(long)]
    moves: bool,

    /// Draw each solution
    #[arg(long)]
    show: bool,

    /// Play these moves instead of solving, and print where they lead
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["moves", "show"])]
    check: Option<String>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run_on(args.file.as_deref(), include_str!("boards/bridge.txt"), |input, out| {
        rolling_block::read(input).try_for_each(|board| answer(&board?, &args, out))
    })
}

fn answer(board: &Board, args: &Args, out: &Output) -> Outcome {
    if let Some(letters) = &args.check {
        let end = board.play(letters)?;
        writeln!(
            out,
            "{}\n{}",
            if board.is_solved(end) { "solved" } else { "not solved" },
            board.picture(end)
        )?;
    } else if !args.moves && !args.show {
        match board.min_moves() {
            Some(count) => writeln!(out, "{count}")?,
            None => writeln!(out, "Impossible")?,
        }
    } else if let Some(solution) = board.solve() {
        shared::print_solution(
            out,
            solution.moves().len(),
            args.moves.then_some(&solution),
            args.show.then(|| solution.draw()),
        )?;
    } else {
        writeln!(out, "Impossible")?;
    }
    Ok(())
}
