//! Eight-way paths on game maps, in the format of the Moving AI benchmarks: `OctileMap`, `jump_points`,
//! `Landmarks` and `Workspace`.

mod formats;
#[path = "../shared/mod.rs"]
mod shared;

use clap::Parser;
use flatsearch::grid::{Cell, Grid, King, OctileMap, Piece, Size, Step};
use flatsearch::{Landmarks, Path, Problem, Search, Stopped, Workspace, astar, from_fn};
use formats::{check_ends, read_map, read_trips};
use shared::{Outcome, Output};
use std::cell::LazyCell;
use std::path::PathBuf;
use std::process::ExitCode;

/// Prints the length of the shortest way for each trip, or -1. A diagonal step costs √2, and cuts no corner.
///
/// A map has the lines "type octile", "height H", "width W" and "map", and then its rows: . G S are land, @ O T are closed,
/// and W is water, which can be crossed and left but not entered from land. Scenarios have a "version" line, and then for
/// each trip: bucket, map name, width, height, start x, start y, goal x, goal y, length.
#[derive(Parser)]
#[command(name = "routes")]
struct Args {
    /// A .map file, or - for standard input
    map: PathBuf,

    /// A .scen file
    #[arg(required_unless_present = "from", conflicts_with = "from")]
    scenarios: Option<PathBuf>,

    /// Instead of scenarios: the start's column and row, from 0
    #[arg(long, value_name = "X,Y", value_parser = cell, requires = "to")]
    from: Option<Cell>,

    /// The goal's
    #[arg(long, value_name = "X,Y", value_parser = cell, requires = "from")]
    to: Option<Cell>,

    /// First work out this many landmarks, which pays over many thousands of long trips
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=64), default_value_t = 0)]
    landmarks: u8,

    /// Cut across at any angle where the way is clear, and print that length instead
    #[arg(long)]
    smooth: bool,

    /// Draw each trip: A is its start, B its goal, + a turn, and * any other step
    #[arg(long)]
    show: bool,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let parse =
        |(x, y): (&str, &str)| Some(Cell::new(y.trim().parse().ok()?, x.trim().parse().ok()?));
    text.split_once(',')
        .and_then(parse)
        .ok_or("expected a column and a row, such as 3,12")
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run(|out| {
        let mut tiles = Grid::new(Size::default(), 0);
        shared::with_input(Some(&args.map), "", out, |input| {
            read_map(&shared::read_text(input)?).map(|read| tiles = read)
        })?;
        let land = OctileMap::from_grid(&tiles, |tile| b".GS".contains(tile));
        let water = LazyCell::new(|| OctileMap::from_grid(&tiles, |&tile| tile == b'W'));
        let landmarks = (args.landmarks > 0)
            .then(|| landmarks(&land, args.landmarks.into()))
            .transpose()?;
        let mut workspace = Workspace::new();
        let mut travel = |[start, goal]: [Cell; 2]| {
            let map = if tiles[start] == b'W' { &*water } else { &land };
            let search = Search::jump_points(map.between(start, goal)).reuse(&mut workspace);
            let path = match &landmarks {
                _ if tiles[start] == b'W' && land.is_open(goal) => {
                    go_ashore(map, &land, start, goal)
                }
                Some(landmarks) if land.is_open(start) => search.guided_by(landmarks).path(),
                _ => search.path(),
            };
            let Some(path) = path else {
                return Ok(writeln!(out, "-1")?);
            };
            let turns = if args.smooth {
                let (before, ashore) = path
                    .states()
                    .split_at(path.states().partition_point(|&cell| map.is_open(cell)));
                [map.smooth(before), land.smooth(ashore)].concat()
            } else {
                path.turning_points().copied().collect()
            };
            report(&turns, args.show.then_some(&tiles), out)
        };
        if let (Some(start), Some(goal)) = (args.from, args.to) {
            return travel(check_ends([start, goal], tiles.size())?);
        }
        shared::with_input(args.scenarios.as_deref(), "", out, |input| {
            read_trips(&shared::read_text(input)?, &args.map, tiles.size())?
                .try_for_each(|trip| travel(trip?))
        })
    })
}

/// Jump points need moves that can be undone, and leaving the water cannot be, so this is a plain A*.
fn go_ashore(
    water: &OctileMap,
    land: &OctileMap,
    start: Cell,
    goal: Cell,
) -> Option<Path<Cell, Step, f64>> {
    let steps = from_fn([start], |&from, out| {
        let is_open = |cell| land.is_open(cell) || water.is_open(from) && water.is_open(cell);
        for &step in King::STEPS {
            let to = from.offset(step.rows.into(), step.cols.into());
            let may_pass = |beside| is_open(beside) && (land.is_open(to) || water.is_open(beside));
            let is_straight = step.rows == 0 || step.cols == 0;
            let corners = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
            out.push_if(
                is_open(to) && (is_straight || corners.into_iter().all(may_pass)),
                step,
                to,
            );
        }
    });
    let trip = steps.within(land.size()).goal(|&cell| cell == goal);
    astar(
        trip.with_cost(|from, _, &to| from.octile_distance(to)),
        |cell| cell.octile_distance(goal),
    )
}

/// Landmarks for every region of the map, as each open cell is a start.
fn landmarks(map: &OctileMap, count: usize) -> Result<Landmarks<Cell, f64>, Stopped> {
    let open = map.size().cells().filter(|&cell| map.is_open(cell));
    let steps = from_fn(open, |&cell, out| {
        map.between(cell, cell).successors(&cell, out)
    });
    Landmarks::new(
        steps
            .within(map.size())
            .with_cost(|from, _, &to| from.octile_distance(to)),
        count,
    )
}

/// Prints the length of the straight legs between `turns`, and draws them on any `tiles`.
fn report(turns: &[Cell], tiles: Option<&Grid<u8>>, out: &Output) -> Outcome {
    let span = |leg: &[Cell; 2]| {
        (
            leg[1].row as f64 - leg[0].row as f64,
            leg[1].col as f64 - leg[0].col as f64,
        )
    };
    let length = turns
        .array_windows()
        .map(span)
        .fold(0.0, |length, (rows, cols)| length + rows.hypot(cols));
    let Some(tiles) = tiles else {
        return Ok(writeln!(out, "{length:.8}")?);
    };
    let mut picture = tiles.map(|&tile| char::from(tile));
    for leg in turns.array_windows() {
        let (rows, cols) = span(leg);
        let steps = leg[0]
            .row
            .abs_diff(leg[1].row)
            .max(leg[0].col.abs_diff(leg[1].col));
        for step in 1..steps {
            let [down, right] =
                [rows, cols].map(|all| (all * step as f64 / steps as f64).round() as isize);
            picture[leg[0].offset(down, right)] = '*';
        }
    }
    for &cell in turns.iter() {
        picture[cell] = '+';
    }
    (picture[turns[0]], picture[turns[turns.len() - 1]]) = ('A', 'B');
    Ok(writeln!(out, "{length:.8}\n\n{picture}")?)
}
