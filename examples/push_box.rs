//! Solves push-box boards: `cargo run --release --example push_box -- --help`.

mod shared;

use clap::Parser;
use flatsearch::push_box::{self, Board};
use shared::{Outcome, Output};
use std::path::PathBuf;
use std::process::ExitCode;

/// Pushes one box onto its target. Prints a line for each board: the fewest pushes, or -1.
///
/// Tiles: # wall, . floor, S the player, B the box, T the target. Boards may also be nested lists, as on
/// LeetCode, or Sokoban levels in XSB notation.
#[derive(Parser)]
#[command(name = "push_box")]
struct Args {
    /// The boards [default: standard input or, if that is a terminal, a built-in board]
    file: Option<PathBuf>,

    /// Print the moves too, in LURD notation: small letters walk and capitals push
    #[arg(long)]
    moves: bool,

    /// Draw each solution
    #[arg(long)]
    show: bool,

    /// Among the solutions with the fewest pushes, print or draw one with the fewest steps
    #[arg(long)]
    fewest_steps: bool,

    /// Play these moves instead of solving, and print where they lead
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["moves", "show", "fewest_steps"])]
    check: Option<String>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run_on(args.file.as_deref(), include_str!("boards/warehouse.txt"), |input, out| {
        push_box::read(input).try_for_each(|board| answer(&board?, &args, out))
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
        match board.min_pushes() {
            Some(count) => writeln!(out, "{count}")?,
            None => writeln!(out, "-1")?,
        }
    } else if let Some(solution) = if args.fewest_steps { board.solve_fewest_steps() } else { board.solve() }
    {
        shared::print_solution(
            out,
            solution.pushes().len(),
            args.moves.then_some(&solution),
            args.show.then(|| solution.draw()),
        )?;
    } else {
        writeln!(out, "-1")?;
    }
    Ok(())
}
