//! The cheapest few paths, the number of all, and regions.

use super::Runner::{Flatsearch, Pathfinding};
use super::maps::Map;
use super::spaces::{Terrain, Walk};
use super::{Answer, Kind, Workload, peer, workload};
use flatsearch::{Problem, Search, count_paths, from_fn};
use pathfinding::prelude as pf;

fn ranked<const K: usize>(map: &Map) -> Answer {
    Some(
        Search::dijkstra(map)
            .ranked_paths()
            .take(K)
            .map(|path| path.cost())
            .sum(),
    )
}

fn yen<const K: usize>(map: &Map) -> Answer {
    let paths = pf::yen(
        &map.start,
        |&at| peer::priced(&Terrain(map), at),
        |&at| at == map.goal,
        K,
    );
    Some(paths.iter().map(|&(_, cost)| u64::from(cost)).sum())
}

/// The open cells to the right and below.
#[inline(always)]
fn onward(map: &Map, at: u32) -> impl Iterator<Item = u32> {
    [at + 1, at + map.cols]
        .into_iter()
        .filter(|&next| map.cells()[next as usize])
}

fn count(map: &Map) -> Answer {
    let steps = from_fn([map.start], |&at, out| {
        onward(map, at).for_each(|next| out.push((), next))
    });
    count_paths(steps.within(map.bounds()).goal(|&at| at == map.goal))
        .ok()?
        .try_into()
        .ok()
}

fn their_count(map: &Map) -> Answer {
    Some(pf::count_paths(map.start, |&at| onward(map, at), |&at| at == map.goal) as u64)
}

/// A map, and its open cells.
fn patches(side: usize, percent: usize, seed: u64) -> (Map, Vec<u32>) {
    let map = Map::random(side, side, percent, seed);
    let open = map
        .bounds()
        .filter(|&at| map.cells()[at as usize])
        .collect();
    (map, open)
}

fn digest(sizes: impl Iterator<Item = usize>) -> Answer {
    Some(sizes.map(|size| (size as u64).pow(2)).sum())
}

fn regions((map, open): &(Map, Vec<u32>)) -> Answer {
    let floods =
        from_fn(open.iter().copied(), |at, out| map.successors(at, out)).within(map.bounds());
    digest(Search::bfs(floods).regions().map(|region| region.len()))
}

/// A flood from each cell that has no label yet is three times as fast as `connected_components`.
fn components((map, open): &(Map, Vec<u32>)) -> Answer {
    let mut is_labelled = vec![false; map.cells().len()];
    digest(open.iter().filter_map(|&start| {
        let flood = (!is_labelled[start as usize])
            .then(|| pf::bfs_reach(start, |&at| peer::next(&Walk(map), at)))?;
        Some(flood.inspect(|&at| is_labelled[at as usize] = true).count())
    }))
}

pub fn all() -> Vec<Workload> {
    let counters = [
        (Flatsearch, count as fn(&Map) -> Answer),
        (Pathfinding, their_count),
    ];
    let labellers = [
        (Flatsearch, regions as fn(&_) -> Answer),
        (Pathfinding, components),
    ];
    vec![
        workload(
            Kind::Ranked,
            "terrain 100², 10 paths",
            (1, |seed| {
                Map::random(100, 100, 10, seed).with_tolls(1..=9, seed)
            }),
            &[(Flatsearch, ranked::<10>), (Pathfinding, yen::<10>)],
        ),
        workload(
            Kind::Ranked,
            "50 terrains 15², 3 paths",
            (50, |seed| {
                Map::random(15, 15, 0, seed).with_tolls(1..=99, seed)
            }),
            &[(Flatsearch, ranked::<3>), (Pathfinding, yen::<3>)],
        ),
        workload(
            Kind::Counting,
            "100 random 30², right or down",
            (100, |seed| Map::random(30, 30, 10, seed)),
            &counters,
        ),
        workload(
            Kind::Counting,
            "open 6×9000, right or down",
            (1, |seed| Map::random(6, 9000, 0, seed)),
            &counters,
        ),
        workload(
            Kind::Regions,
            "random 1000², 30% closed",
            (1, |seed| patches(1000, 30, seed)),
            &labellers,
        ),
        workload(
            Kind::Regions,
            "30 random 100², 55% closed",
            (30, |seed| patches(100, 55, seed)),
            &labellers,
        ),
    ]
}
