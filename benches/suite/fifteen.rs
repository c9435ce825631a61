//! The fifteen puzzle under the Manhattan heuristic, with a tile in each nibble of a `u64`.

use super::Runner::{Flatsearch, Hand, Pathfinding};
use super::maps::Rng;
use super::{Answer, Kind, Workload, workload};
use flatsearch::{Search, Weighted, from_fn};
use pathfinding::prelude as pf;

const SOLVED: u64 = 0xFEDC_BA98_7654_3210;

/// The Manhattan distance of each tile from each place.
const DISTANCES: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut both = 16usize;
    while both < 256 {
        let tile = both / 16;
        let place = both % 16;
        table[tile][place] =
            ((tile / 4).abs_diff(place / 4) + (tile % 4).abs_diff(place % 4)) as u8;
        both += 1;
    }
    table
};

#[inline(always)]
fn manhattan(tiles: &u64) -> u32 {
    (0..16)
        .map(|place| u32::from(DISTANCES[(tiles >> (4 * place)) as usize % 16][place]))
        .sum()
}

/// Each way that the blank could go: whether it can, and the tiles afterwards.
#[inline(always)]
fn slides(tiles: u64) -> [(bool, u64); 4] {
    let blank =
        (!(tiles | tiles >> 1 | tiles >> 2 | tiles >> 3) & 0x1111_1111_1111_1111).trailing_zeros();
    let slide = |to: u32| {
        let tile = tiles.wrapping_shr(to) & 15;
        tiles ^ tile.wrapping_shl(to) ^ tile << blank
    };
    [
        (blank >= 16, slide(blank.wrapping_sub(16))),
        (!blank.is_multiple_of(16), slide(blank.wrapping_sub(4))),
        (blank % 16 < 12, slide(blank + 4)),
        (blank < 48, slide(blank + 16)),
    ]
}

#[inline(always)]
fn priced(&tiles: &u64) -> impl Iterator<Item = (u64, u32)> + use<> {
    slides(tiles)
        .into_iter()
        .filter_map(|(legal, next)| legal.then_some((next, 1)))
}

fn scrambled(seed: u64) -> u64 {
    let mut rng = Rng::new(seed);
    (0..110).fold(SOLVED, |tiles, _| {
        if let (true, next) = slides(tiles)[rng.below(4)] {
            next
        } else {
            tiles
        }
    })
}

fn puzzle(start: u64) -> impl Weighted<State = u64, Cost = u8> {
    let slide = from_fn([start], |&tiles, out| {
        for (legal, next) in slides(tiles) {
            out.push_if(legal, (), next);
        }
    });
    slide.goal(|&tiles| tiles == SOLVED).with_cost(|_, (), _| 1)
}

fn astar(&start: &u64) -> Answer {
    Search::astar(puzzle(start), manhattan)
        .path()
        .map(|path| path.cost())
}

fn their_astar(start: &u64) -> Answer {
    pf::astar(start, priced, manhattan, |&tiles| tiles == SOLVED).map(|(_, cost)| cost.into())
}

fn ida_star(&start: &u64) -> Answer {
    Search::ida_star(puzzle(start), manhattan)
        .path()
        .map(|path| path.cost())
}

fn their_ida_star(start: &u64) -> Answer {
    pf::idastar(start, priced, manhattan, |&tiles| tiles == SOLVED).map(|(_, cost)| cost.into())
}

/// It looks for no cycle but the move back, and raises its bound by two, as only this puzzle allows.
fn by_recursion(&start: &u64) -> Answer {
    fn descend(tiles: u64, parent: u64, left: u32) -> bool {
        tiles == SOLVED
            || priced(&tiles).any(|(next, _)| {
                next != parent && manhattan(&next) < left && descend(next, tiles, left - 1)
            })
    }
    (manhattan(&start)..)
        .step_by(2)
        .find(|&bound| descend(start, start, bound))
        .map(u64::from)
}

pub fn all() -> Vec<Workload> {
    vec![
        workload(
            Kind::HashedAStar,
            "20 fifteen puzzles",
            (20, scrambled),
            &[(Flatsearch, astar), (Pathfinding, their_astar)],
        ),
        workload(
            Kind::IdaStar,
            // How soon the last pass meets the goal is luck, which takes many puzzles to even out.
            "100 fifteen puzzles",
            (100, scrambled),
            &[
                (Flatsearch, ida_star),
                (Pathfinding, their_ida_star),
                (Hand, by_recursion),
            ],
        ),
    ]
}
