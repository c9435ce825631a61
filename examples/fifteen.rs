//! The fifteen puzzle: additive pattern databases, built by 0-1 BFS into `Table`s, steer IDA*.
//!
//! Here the blank belongs first, so tile `n` belongs at place `n`. A board is a `u64` with the place of a tile in each
//! nibble, in the order of [`TILES`], so twenty bits of it are the index of a pattern.

mod shared;

use clap::Parser;
use flatsearch::grid::Direction;
use flatsearch::{Permutation, Search, Table, ZeroOne, from_fn};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;

/// Prints the fewest moves for each puzzle, or Impossible. A puzzle is sixteen numbers, on a line, in a square or in
/// a list, with 0 or _ for the blank.
#[derive(Parser)]
#[command(name = "fifteen")]
struct Args {
    /// Without one, standard input is read
    file: Option<PathBuf>,

    /// Also print the way that the blank goes, as the letters U, D, L and R
    #[arg(long)]
    moves: bool,

    /// The blank belongs before the 1, and not after the 15
    #[arg(long)]
    blank_first: bool,
}

/// The blank, and three patterns of five tiles. The less they look like their mirror images, the more those add.
const TILES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 15, 8, 9, 12, 13, 14];
const ONES: u64 = u64::MAX / 15;

static DATABASES: LazyLock<[Table<u32>; 3]> =
    LazyLock::new(|| [1, 6, 11].map(|first| database(&TILES[first..][..5])));

fn pack(places: impl DoubleEndedIterator<Item = u8>) -> u64 {
    places.rfold(0, |board, place| board << 4 | u64::from(place))
}

/// A place, mirrored in the main diagonal.
fn mirror(place: u8) -> u8 {
    place % 4 * 4 + place / 4
}

/// Shows `visit` each way that the blank can go, the bits of its place that change, and the nibble of the tile in its way.
#[inline(always)]
fn slides(board: u64, mut visit: impl FnMut(Direction, u8, usize)) {
    let blank = board as u8 % 16;
    let ways = [
        (blank >= 4, -4),
        (blank % 4 < 3, 1),
        (blank < 12, 4),
        (!blank.is_multiple_of(4), -1),
    ];
    for (direction, (is_open, step)) in Direction::ALL.into_iter().zip(ways) {
        if is_open {
            let to = blank.wrapping_add_signed(step);
            let differs = board ^ (u64::from(to) * ONES);
            visit(
                direction,
                blank ^ to,
                (differs.wrapping_sub(ONES) & !differs & ONES << 3).trailing_zeros() as usize / 4,
            );
        }
    }
}

/// For each placing of five `tiles`, the fewest moves of those tiles that bring them home. Other tiles move for free.
fn database(tiles: &[u8]) -> Table<u32> {
    let home = pack([0].iter().chain(tiles).copied()) as u32;
    let pattern = from_fn([home], |&board, out| {
        slides(board.into(), |_, change, nibble| {
            let moved = if nibble <= 5 { 1 << (4 * nibble) } else { 0 };
            out.push(
                ZeroOne::from(moved != 0),
                board ^ (u32::from(change) * (moved | 1)),
            );
        });
    });
    let table: Table<u32> = Search::zero_one_bfs(pattern.within(0..1 << 24).weighted())
        .table()
        .expect("16 MiB can be had");
    let wherever_the_blank = table
        .as_slice()
        .chunks(16)
        .map(|costs| costs.iter().copied().fold(u8::MAX, u8::min));
    Table::from_vec(0..1 << 20, wherever_the_blank.collect()).expect("there are 2^20 placings")
}

/// The blank's moves in a shortest solution, if there is one. `places` has the place of each tile.
fn solve(places: [u8; 16]) -> Option<Vec<Direction>> {
    // Each move changes the parity of both the order and the blank's square.
    let inversions: usize = (0..16)
        .map(|tile| {
            places[..tile]
                .iter()
                .filter(|&&place| place > places[tile])
                .count()
        })
        .sum();
    if inversions % 2 != usize::from(places[0] / 4 + places[0]) % 2 {
        return None;
    }
    // The mirror image of a board takes as many moves, and gives a second heuristic from the same tables.
    let image = pack(
        TILES
            .into_iter()
            .map(|tile| mirror(places[usize::from(mirror(tile))])),
    );
    let twins = TILES.map(|tile| {
        pack(
            TILES
                .into_iter()
                .map(|other| u8::from(other == 0 || other == mirror(tile))),
        )
    });
    let start = (
        pack(TILES.into_iter().map(|tile| places[usize::from(tile)])),
        image,
    );
    let puzzle = from_fn([start], |&(board, image), out| {
        slides(board, |direction, change, nibble| {
            let board = board ^ (u64::from(change) * (1 << (4 * nibble) | 1));
            out.push(
                direction,
                (
                    board,
                    image ^ (u64::from(mirror(change)) * twins[nibble % 16]),
                ),
            );
        });
    });
    let tables = DATABASES.each_ref().map(Table::as_slice);
    let sum = |board: u64| {
        (0..3)
            .map(|part| tables[part][(board >> (4 + 20 * part)) as usize % (1 << 20)])
            .sum::<u8>()
    };
    let solved = pack(TILES.into_iter());
    let puzzle = puzzle
        .goal(|&(board, _)| board == solved)
        .with_cost(|_, _, _| 1u8);
    Search::ida_star(puzzle, |&(board, image)| sum(board).max(sum(image)))
        .path()
        .map(|path| path.into_parts().1)
}

/// The numbers on a line, whatever punctuation parts them.
fn read_numbers(line: &str) -> Result<Vec<u8>, String> {
    let words = line.split(|symbol: char| symbol.is_whitespace() || ",;|/[](){}".contains(symbol));
    let number = |word: &str| match word {
        "_" | "." | "-" => Ok(0),
        _ => word
            .parse()
            .map_err(|_| format!("{:?} is not a number from 0 to 15", format!("{word:.20}"))),
    };
    words.filter(|word| !word.is_empty()).map(number).collect()
}

/// The tiles of a puzzle that begins with the row `first`. A square goes on for as long as its rows are as wide.
fn read_tiles(first: Vec<u8>, rows: &mut impl Iterator<Item = Row>) -> Result<Vec<u8>, String> {
    let width = first.len();
    let mut tiles = first;
    while 16 % width == 0 && tiles.len() < 16 {
        let Some((at, row)) = rows.next().transpose()? else {
            break;
        };
        if row.len() != width {
            return Err(format!(
                "its rows have {width} numbers, but line {at} has {}",
                row.len()
            ));
        }
        tiles.extend(row);
    }
    Ok(tiles)
}

/// A line's number, and the numbers on it.
type Row = Result<(usize, Vec<u8>), String>;

/// The place of each tile. If the blank belongs last, the board is turned half round and its tiles are renumbered.
fn places_of(tiles: Vec<u8>, blank_first: bool) -> Result<[u8; 16], String> {
    let tiles = <[u8; 16]>::try_from(tiles)
        .map_err(|tiles| format!("expected 16 numbers, but found {}", tiles.len()))?;
    Permutation::try_from(tiles).map_err(|fault| fault.to_string())?;
    let mut places = [0; 16];
    for (place, tile) in (0..).zip(tiles) {
        let (tile, place) = if blank_first {
            (tile, place)
        } else {
            ((16 - tile) % 16, 15 - place)
        };
        places[usize::from(tile)] = place;
    }
    Ok(places)
}

fn main() -> ExitCode {
    let args = Args::parse();
    // Half of all puzzles can reach the one goal, and half the other.
    let built_in = match args.blank_first {
        true => "7 2 14 5 12 0 9 1 3 15 6 11 8 13 4 10",
        false => "7 2 14 5 12 0 9 1 3 15 6 11 8 13 10 4",
    };
    shared::run_on(args.file.as_deref(), built_in, |input, out| {
        let text = shared::read_text(input)?;
        let read = |(at, line)| {
            read_numbers(line)
                .map(|row| (at, row))
                .map_err(|fault| format!("line {at}: {fault}"))
        };
        let mut rows = (1..)
            .zip(text.lines())
            .map(read)
            .filter(|row| !row.as_ref().is_ok_and(|(_, row)| row.is_empty()))
            .peekable();
        if rows.peek().is_none() {
            return Err("there is no puzzle in the text".into());
        }
        while let Some((at, first)) = rows.next().transpose()? {
            let places =
                read_tiles(first, &mut rows).and_then(|tiles| places_of(tiles, args.blank_first));
            let places = places.map_err(|fault| format!("line {at}: {fault}"))?;
            let letter = |way: &Direction| {
                if args.blank_first {
                    *way
                } else {
                    way.opposite()
                }
                .letter()
            };
            match solve(places) {
                None => writeln!(out, "Impossible")?,
                Some(moves) if args.moves && !moves.is_empty() => writeln!(
                    out,
                    "{} {}",
                    moves.len(),
                    String::from_iter(moves.iter().map(letter))
                )?,
                Some(moves) => writeln!(out, "{}", moves.len())?,
            }
            out.flush()?;
        }
        Ok(())
    })
}
