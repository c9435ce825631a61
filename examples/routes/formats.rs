//! Moving AI's `.map` and `.scen` files.

use flatsearch::grid::{Cell, Grid, Size};
use std::path::Path;

const MAX_SIDE: usize = 1 << 14;

/// The number of the next line, which must begin with `key`, and the rest of it.
fn header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    key: &str,
    form: &str,
) -> Result<(usize, &'a str), String> {
    let (at, line) = lines
        .next()
        .ok_or(format!("the text ends before the line \"{form}\""))?;
    let (word, rest) = line
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((line.trim(), ""));
    word.eq_ignore_ascii_case(key)
        .then_some((at, rest.trim()))
        .ok_or(format!("line {at}: expected \"{form}\""))
}

pub fn read_map(text: &str) -> Result<Grid<u8>, Box<dyn std::error::Error>> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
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
    let size = Size {
        rows: side("height")?,
        cols: side("width")?,
    };
    let (mut last, _) = header(&mut lines, "map", "map")?;
    let mut tiles = Vec::new();
    for (rows, (at, line)) in lines.enumerate() {
        let row = line.trim();
        if rows == size.rows {
            return Err(format!("line {at}: too many rows: the height is {}", size.rows).into());
        } else if let Some((column, tile)) = (1..)
            .zip(row.chars())
            .find(|&(_, tile)| !".GS@OTW".contains(tile.to_ascii_uppercase()))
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
    Ok(Grid::from_vec(size, tiles).ok_or(format!(
        "line {last}: the map ends here, but its height is {}",
        size.rows
    ))?)
}

/// The ends of each trip in `text`, all of which must be for the map in `file`.
pub fn read_trips<'a>(
    text: &'a str,
    file: &Path,
    size: Size,
) -> Result<impl Iterator<Item = Result<[Cell; 2], String>> + use<'a>, String> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    header(&mut lines, "version", "version 1")?;
    // A map from a pipe has no name, and takes that of the first trip.
    let is_named = file
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("map"));
    let mut map = is_named.then(|| base_name(&file.to_string_lossy()));
    Ok(lines.map(move |(at, line)| {
        read_trip(line, &mut map, size).map_err(|fault| format!("line {at}: {fault}"))
    }))
}

fn base_name(path: &str) -> String {
    path.rsplit(['/', '\\'])
        .next()
        .unwrap_or(path)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn read_trip(line: &str, map: &mut Option<String>, size: Size) -> Result<[Cell; 2], String> {
    // They are counted from the end, since a map's name may hold spaces.
    let fields: Vec<&str> = line.split_whitespace().collect();
    let numbers = fields
        .get(2..)
        .and_then(|fields| fields.last_chunk::<7>())
        .map(|last| last.map(|field| field.parse::<usize>().ok()));
    let Some(
        [
            Some(cols),
            Some(rows),
            Some(x),
            Some(y),
            Some(goal_x),
            Some(goal_y),
            _,
        ],
    ) = numbers
    else {
        return Err("expected a bucket, a map's name, its width and height, start x and y, goal x and y, and a length".into());
    };
    let named = base_name(&fields[1..fields.len() - 7].join(" "));
    let map = map.get_or_insert_with(|| named.clone());
    if named.to_lowercase().trim_end_matches(".map") != map.to_lowercase().trim_end_matches(".map")
    {
        return Err(format!("this trip is for the map {named:?}, not {map:?}"));
    } else if size != Size::new(rows, cols) {
        return Err(format!(
            "this trip is for a map of {cols} by {rows}, not {} by {}",
            size.cols, size.rows
        ));
    }
    check_ends([Cell::new(y, x), Cell::new(goal_y, goal_x)], size)
}

pub fn check_ends(ends: [Cell; 2], size: Size) -> Result<[Cell; 2], String> {
    match ends.into_iter().find(|&end| !size.contains(end)) {
        Some(Cell { row, col }) => Err(format!(
            "{col},{row} is outside the map, which is {} by {}",
            size.cols, size.rows
        )),
        None => Ok(ends),
    }
}
