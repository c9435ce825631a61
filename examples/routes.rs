//! Eight-way paths on game maps, in the format of the Moving AI benchmarks: `OctileMap`, `jump_points`,
//! `Landmarks` and `Workspace`.

mod shared;

use clap::Parser;
use flatsearch::grid::{Cell, Grid, OctileMap, Size};
use flatsearch::{Landmarks, Problem, Search, Stopped, Workspace, from_fn};
use shared::{Outcome, Output};
use std::path::PathBuf;
use std::process::ExitCode;

const MAX_SIDE: usize = 1 << 14;

/// Prints the length of the shortest way for each trip, or -1. A diagonal step costs √2, and cuts no corner.
///
/// A map has the lines "type octile", "height H", "width W" and "map", and then its rows: . G S are open, and @ O T W
/// closed. Scenarios have a "version" line, and then for each trip: bucket, map name, width, height, start x, start y,
/// goal x, goal y, length.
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
    let parse = |(x, y): (&str, &str)| Some(Cell::new(y.trim().parse().ok()?, x.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("expected a column and a row, such as 3,12")
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run(|out| {
        let mut tiles = Grid::new(Size::default(), 0);
        shared::with_input(Some(&args.map), "", out, |input| {
            read_map(&shared::read_text(input)?).map(|read| tiles = read)
        })?;
        let map = OctileMap::from_grid(&tiles, |tile| b".GS".contains(tile));
        let landmarks = (args.landmarks > 0).then(|| survey(&map, args.landmarks.into())).transpose()?;
        let mut workspace = Workspace::new();
        let mut travel = |start, goal| {
            let search = Search::jump_points(map.between(start, goal)).reuse(&mut workspace);
            let path = match &landmarks {
                Some(landmarks) => search.guided_by(landmarks).path(),
                None => search.path(),
            };
            let Some(path) = path else { return Ok(writeln!(out, "-1")?) };
            let turns = if args.smooth {
                map.smooth(path.states())
            } else {
                path.turning_points().copied().collect()
            };
            report(&turns, args.show.then_some(&tiles), out)
        };
        if let (Some(start), Some(goal)) = (args.from, args.to) {
            check_ends([start, goal], map.size())?;
            return travel(start, goal);
        }
        shared::with_input(args.scenarios.as_deref(), "", out, |input| {
            let text = shared::read_text(input)?;
            let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
            header(&mut lines, "version", "version 1")?;
            lines.try_for_each(|(at, line)| {
                let [start, goal] =
                    read_trip(line, map.size()).map_err(|fault| format!("line {at}: {fault}"))?;
                travel(start, goal)
            })
        })
    })
}

/// Landmarks for every region of the map, as each open cell is a start.
fn survey(map: &OctileMap, count: usize) -> Result<Landmarks<Cell, f64>, Stopped> {
    let open = map.size().cells().filter(|&cell| map.is_open(cell));
    let steps = from_fn(open, |&cell, out| map.between(cell, cell).successors(&cell, out));
    Landmarks::new(steps.within(map.size()).with_cost(|from, _, &to| from.octile_distance(to)), count)
}

/// Prints the length of the straight legs between `turns`, and draws them on any `tiles`.
fn report(turns: &[Cell], tiles: Option<&Grid<u8>>, out: &Output) -> Outcome {
    let span = |leg: &[Cell]| (leg[1].row as f64 - leg[0].row as f64, leg[1].col as f64 - leg[0].col as f64);
    let length = turns.windows(2).map(span).fold(0.0, |length, (rows, cols)| length + rows.hypot(cols));
    let Some(tiles) = tiles else { return Ok(writeln!(out, "{length:.8}")?) };
    let mut picture = tiles.map(|&tile| char::from(tile));
    for leg in turns.windows(2) {
        let ((rows, cols), steps) =
            (span(leg), leg[0].row.abs_diff(leg[1].row).max(leg[0].col.abs_diff(leg[1].col)));
        for step in 1..steps {
            let [down, right] = [rows, cols].map(|all| (all * step as f64 / steps as f64).round() as isize);
            picture[leg[0].offset(down, right)] = '*';
        }
    }
    turns.iter().for_each(|&cell| picture[cell] = '+');
    (picture[turns[0]], picture[turns[turns.len() - 1]]) = ('A', 'B');
    Ok(writeln!(out, "{length:.8}\n\n{picture}")?)
}

/// The number of the next line, which must begin with `key`, and the rest of it.
fn header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    key: &str,
    form: &str,
) -> Result<(usize, &'a str), String> {
    let (at, line) = lines.next().ok_or(format!("the text ends before the line \"{form}\""))?;
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    word.eq_ignore_ascii_case(key)
        .then_some((at, rest.trim()))
        .ok_or(format!("line {at}: expected \"{form}\""))
}

fn read_map(text: &str) -> Result<Grid<u8>, Box<dyn std::error::Error>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (at, kind) = header(&mut lines, "type", "type octile")?;
    if !kind.eq_ignore_ascii_case("octile") {
        return Err(format!("line {at}: expected \"type octile\"").into());
    }
    let mut side = |key: &str| {
        let (at, number) = header(&mut lines, key, &format!("{key} N"))?;
        number
            .parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
            .ok_or(format!("line {at}: the {key} must be from 1 to {MAX_SIDE}"))
    };
    let size = Size { rows: side("height")?, cols: side("width")? };
    let (mut last, _) = header(&mut lines, "map", "map")?;
    let mut tiles = Vec::new();
    for (rows, (at, line)) in lines.enumerate() {
        let row = line.trim();
        if rows == size.rows {
            return Err(format!("line {at}: too many rows: the height is {}", size.rows).into());
        } else if let Some((column, tile)) =
            (1..).zip(row.chars()).find(|&(_, tile)| !".GS@OTW".contains(tile.to_ascii_uppercase()))
        {
            return Err(format!(
                "line {at}, column {column}: unknown tile {tile:?} (the tiles are . G S @ O T W)"
            )
            .into());
        } else if row.len() != size.cols {
            return Err(format!(
                "line {at}: this row's length is {}, but the width is {}",
                row.len(),
                size.cols
            )
            .into());
        }
        tiles.extend(row.bytes().map(|tile| tile.to_ascii_uppercase()));
        last = at;
    }
    Ok(Grid::from_vec(size, tiles)
        .ok_or(format!("line {last}: the map ends here, but its height is {}", size.rows))?)
}

fn read_trip(line: &str, size: Size) -> Result<[Cell; 2], String> {
    // They are counted from the end, since a map's name may hold spaces.
    let fields: Vec<&str> = line.split_whitespace().collect();
    let numbers = fields
        .get(2..)
        .and_then(|fields| fields.last_chunk::<7>())
        .map(|last| last.map(|field| field.parse::<usize>().ok()));
    let Some([Some(cols), Some(rows), Some(x), Some(y), Some(goal_x), Some(goal_y), _]) = numbers else {
        return Err("expected a bucket, a map's name, its width and height, start x and y, goal x and y, and a length".into());
    };
    if size != Size::new(rows, cols) {
        return Err(format!(
            "this trip is for a map of {cols} by {rows}, not {} by {}",
            size.cols, size.rows
        ));
    }
    check_ends([Cell::new(y, x), Cell::new(goal_y, goal_x)], size)
}

fn check_ends(ends: [Cell; 2], size: Size) -> Result<[Cell; 2], String> {
    match ends.into_iter().find(|&end| !size.contains(end)) {
        Some(Cell { row, col }) => {
            Err(format!("{col},{row} is outside the map, which is {} by {}", size.cols, size.rows))
        }
        None => Ok(ends),
    }
}
