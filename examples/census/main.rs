//! Counts the states of a puzzle at each distance from the solved one, with the dense engine.
//! With `--features rayon` it runs on every core.

mod cube;
#[path = "../shared/mod.rs"]
mod shared;

use clap::{Parser, Subcommand};
use flatsearch::grid::{Cell, Size};
use flatsearch::{Decode, Permutation, Problem, Search, from_fn};
use indicatif::{ProgressBar, ProgressStyle};
use shared::{Outcome, Output};
use std::ops::ControlFlow;
use std::process::ExitCode;

/// Prints "depth count" for each distance from a puzzle's solved state.
#[derive(Parser)]
#[command(name = "census")]
struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,

    /// Draw the counts as a histogram
    #[arg(long, global = true)]
    plot: bool,
}

#[derive(Subcommand)]
enum Puzzle {
    /// A stack of up to 13 pancakes; a move flips some from the top
    Pancake { count: usize },
    /// A sliding puzzle of up to 12 cells, such as 3x3, with the blank in a corner
    Slide {
        #[arg(value_name = "RxC", value_parser = size)]
        size: Size,
    },
    /// The towers of Hanoi with four pegs and up to 17 discs, all on one
    Hanoi { discs: usize },
    /// The 2x2x2 cube; a move is a quarter or a half turn
    Cube,
}

fn size(text: &str) -> Result<Size, &'static str> {
    let parse =
        |(rows, cols): (&str, &str)| Some(Size::new(rows.parse().ok()?, cols.parse().ok()?));
    text.split_once(['x', 'X', '×'])
        .and_then(parse)
        .ok_or("expected rows and columns, such as 3x3")
}

/// Calls `$function::<N>` for the `N` that equals `$count`, which must be one of `$n`.
macro_rules! sized {
    ($function:ident $arguments:tt, $count:expr, $($n:literal)+) => {
        match $count {
            $($n => $function::<$n> $arguments,)+
            _ => unreachable!("the size was checked"),
        }
    };
}

fn main() -> ExitCode {
    let Args { puzzle, plot } = Args::parse();
    shared::run(|out| {
        let census = Census { out, plot };
        match puzzle {
            Puzzle::Pancake { count } => {
                sized!(pancake(census), fit(count, 13, "pancakes")?, 1 2 3 4 5 6 7 8 9 10 11 12 13)
            }
            Puzzle::Slide { size } => {
                let cells = fit(size.rows.saturating_mul(size.cols), 12, "cells")?;
                sized!(slide(size, census), cells, 1 2 3 4 5 6 7 8 9 10 11 12)
            }
            Puzzle::Hanoi { discs } => hanoi(fit(discs, 17, "discs")?, census),
            Puzzle::Cube => cube(census),
        }
    })
}

/// At three bits a state, 13 pancakes take 2.2 GiB and 17 discs 6 GiB.
fn fit(count: usize, most: usize, what: &str) -> Result<usize, String> {
    match count {
        0 => Err(format!("a puzzle needs some {what}")),
        _ if count > most => Err(format!(
            "{count} {what} are too many to fit in memory: the limit is {most}"
        )),
        _ => Ok(count),
    }
}

fn pancake<const N: usize>(census: Census<'_>) -> Outcome {
    let stacks = from_fn([Permutation::<N>::identity()], |stack, out| {
        for top in 2..=N {
            let mut flipped = *stack;
            flipped.reverse(0..top);
            out.push((), flipped);
        }
    });
    census.take(&stacks, (1..=N as u64).product())
}

fn slide<const N: usize>(size: Size, census: Census<'_>) -> Outcome {
    let place = |cell: Cell| cell.row * size.cols + cell.col;
    let beside = |cell: Cell| {
        cell.neighbors()
            .into_iter()
            .filter(|&next| size.contains(next))
            .map(place)
            .collect()
    };
    let neighbors: Vec<Vec<usize>> = size.cells().map(beside).collect();
    let boards = from_fn([Permutation::<N>::identity()], |board, out| {
        let blank = board.iter().position(|&tile| tile == 0).unwrap_or(0);
        for &tile in &neighbors[blank] {
            let mut slid = *board;
            slid.swap(blank, tile);
            out.push((), slid);
        }
    });
    let in_one_line = size.rows == 1 || size.cols == 1;
    census.take(
        &boards,
        if in_one_line {
            N as u64
        } else {
            (3..=N as u64).product()
        },
    )
}

/// A state holds each disc's peg in two bits, the smallest disc lowest.
fn hanoi(discs: usize, census: Census<'_>) -> Outcome {
    let states = 1u64 << (2 * discs);
    let towers = from_fn([0u64], |&pegs, out| {
        // The place of each peg's top disc, or 64 if it is bare.
        let tops = [0, 1, 2, 3].map(|peg| {
            let others = pegs ^ (peg * 0x5555_5555_5555);
            (!(others | others >> 1) & 0x5555_5555_5555 & (states - 1)).trailing_zeros()
        });
        // Between two pegs only the smaller top disc can move.
        for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            let disc = tops[a].min(tops[b]);
            out.push_if(disc < 64, (), pegs ^ ((a ^ b) as u64).wrapping_shl(disc));
        }
    });
    census.take(&towers.within(0..states), states)
}

fn cube(census: Census<'_>) -> Outcome {
    let cube = cube::Cube::new();
    let turns = from_fn([cube::solved()], |&(order, twist), out| {
        for (&order, &twist) in cube.orders[usize::from(order)]
            .iter()
            .zip(&cube.twists[usize::from(twist)])
        {
            out.push((), (order, twist));
        }
    });
    census.take(
        &turns.within((0..cube::ORDERS, 0..cube::TWISTS)),
        u64::from(cube::ORDERS) * u64::from(cube::TWISTS),
    )
}

struct Census<'a> {
    out: &'a Output,
    plot: bool,
}

impl Census<'_> {
    fn take(self, problem: &(impl Problem<State: Decode> + Sync), states: u64) -> Outcome {
        // The bar hides itself unless standard error is a terminal.
        let style = ProgressStyle::with_template(
            "{wide_bar} {human_pos} of {human_len} states, {eta} left",
        )?;
        let bar = ProgressBar::new(states).with_style(style);
        let search = Search::dense(problem);
        #[cfg(feature = "rayon")]
        let search = search.parallel();
        let search = search.watch(|stats| {
            bar.set_position(stats.reached);
            ControlFlow::Continue(())
        });
        let mut counts = Vec::new();
        for layer in search.layers().counts() {
            let (depth, count) = layer?;
            counts.push(count);
            if !self.plot {
                bar.suspend(|| {
                    writeln!(self.out, "{depth} {count}").and_then(|()| self.out.flush())
                })?;
            }
        }
        bar.finish_and_clear();
        if self.plot {
            let most = counts.iter().copied().max().unwrap_or(1);
            let digits = most.to_string().len();
            for (depth, count) in counts.into_iter().enumerate() {
                writeln!(
                    self.out,
                    "{depth:3} {count:digits$} {}",
                    "█".repeat((60 * count).div_ceil(most) as usize)
                )?;
            }
        }
        Ok(())
    }
}
