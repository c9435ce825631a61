//! 0-1 BFS on the circuit-repair problem: following a wire is free, and turning its tile first costs one.

mod shared;

use clap::Parser;
use flatsearch::grid::{Cell, Grid, Size};
use flatsearch::{Search, ZeroOne, from_fn};
use std::path::PathBuf;
use std::process::ExitCode;

/// Prints, for each board, the fewest tiles to turn so that a wire joins its top-left corner to its
/// bottom-right one, or "NO SOLUTION".
///
/// The input is the number of boards and then, for each, a line with its rows and columns and its rows of
/// / and \.
#[derive(Parser)]
#[command(name = "circuit")]
struct Args {
    /// The boards [default: standard input or, if that is a terminal, built-in boards]
    file: Option<PathBuf>,
}

/// A state is a corner, named after the tile below it and to its right.
fn fewest_turns(tiles: &Grid<char>) -> Option<u64> {
    let Size { rows, cols } = tiles.size();
    let wire = from_fn([Cell::new(0, 0)], |&corner, out| {
        for (down, right, needed) in [(1, 1, '\\'), (-1, -1, '\\'), (1, -1, '/'), (-1, 1, '/')] {
            if let Some(&tile) = tiles.get(corner.offset(down.min(0), right.min(0))) {
                out.push(ZeroOne::from(tile != needed), corner.offset(down, right));
            }
        }
    })
    .within(Size::new(rows + 1, cols + 1))
    .goal(|&corner| corner == Cell::new(rows, cols))
    .with_cost(|_, &cost, _| cost);
    Search::zero_one_bfs(&wire).cost()
}

fn main() -> ExitCode {
    shared::run_on(
        Args::parse().file.as_deref(),
        include_str!("boards/circuits.txt"),
        |input, out| {
            let text = shared::read_text(input)?;
            let mut lines = (1..)
                .zip(text.lines())
                .filter(|(_, line)| !line.trim().is_empty());
            let [boards] = numbers(&mut lines, "the number of boards")?;
            for _ in 0..boards {
                match fewest_turns(&board(&mut lines)?) {
                    Some(turns) => writeln!(out, "{turns}")?,
                    None => writeln!(out, "NO SOLUTION")?,
                }
            }
            lines.next().map_or(Ok(()), |(at, _)| {
                Err(format!("line {at}: text after the last of {boards} boards").into())
            })
        },
    )
}

type Line<'a> = (usize, &'a str);

fn numbers<'a, const N: usize>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    what: &str,
) -> Result<[usize; N], String> {
    let (at, line) = lines.next().ok_or(format!("the text ends before {what}"))?;
    let numbers: Option<Vec<usize>> = line
        .split_whitespace()
        .map(|word| word.parse().ok())
        .collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or(format!("line {at}: expected {what}"))
}

fn board<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Grid<char>, String> {
    let [rows, cols] = numbers(lines, "a board's rows and columns")?;
    let mut tiles = Vec::new();
    for _ in 0..rows {
        let (at, line) = lines.next().ok_or(format!(
            "the text ends before the last of a board's {rows} rows"
        ))?;
        let row: Vec<char> = line
            .chars()
            .filter(|symbol| !symbol.is_whitespace())
            .collect();
        if row.len() != cols || !row.iter().all(|tile| matches!(tile, '/' | '\\')) {
            return Err(format!(
                "line {at}: expected a row of {cols} tiles, each / or \\"
            ));
        }
        tiles.extend(row);
    }
    Grid::from_vec(Size::new(rows, cols), tiles)
        .filter(|_| rows > 0)
        .ok_or("a board has no rows".into())
}
