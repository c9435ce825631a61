//! Bounds far larger than the search, which keep its marks in a hash table of words.

use super::Runner::{Flatsearch, Pathfinding};
use super::maps::Map;
use super::spaces::{Dungeon, Terrain};
use super::{Answer, Kind, Workload, peer, workload};
use flatsearch::{Problem, Search, bfs, from_fn};
use pathfinding::prelude as pf;

fn beside(&(x, y): &(i32, i32)) -> [(i32, i32); 4] {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
}

fn plane_path(goal: &(i32, i32)) -> Answer {
    let plane = from_fn([(0, 0)], |at, out| {
        for next in beside(at) {
            out.push((), next);
        }
    });
    bfs(&plane
        .within((i32::MIN..i32::MAX, i32::MIN..i32::MAX))
        .goal(|at| at == goal))
    .map(|path| path.cost())
}

fn keys_cost(dungeon: &Dungeon) -> Answer {
    let map = &dungeon.map;
    let quest = from_fn([(0u8, map.start)], |&(keys, at), out| {
        for at in map.beside(at) {
            let legal = map.cells()[at as usize] & (dungeon.needs[at as usize] & !keys == 0);
            out.push_if(legal, (), (keys | dungeon.gives[at as usize], at));
        }
    });
    Search::bfs(
        quest
            .within((0..u8::MAX, 0..u32::MAX))
            .goal(|&state| state == (Dungeon::ALL_KEYS, map.goal)),
    )
    .cost()
}

fn terrain_cost(map: &Map) -> Answer {
    let walk = from_fn([map.start], |&at, out| {
        for to in map.beside(at) {
            out.push_if(map.cells()[to as usize], map.tolls[to as usize], to);
        }
    });
    Search::dijkstra(
        walk.within(0..u32::MAX)
            .goal(|at| map.is_goal(at))
            .weighted(),
    )
    .cost()
}

pub fn all() -> Vec<Workload> {
    let plane = |name, goals| {
        let theirs = |goal: &(i32, i32)| peer::moves_in(pf::bfs(&(0, 0), beside, |at| at == goal));
        workload(
            Kind::Generous,
            name,
            goals,
            &[(Flatsearch, plane_path), (Pathfinding, theirs)],
        )
    };
    vec![
        plane("open plane, a million states, path", (1, |_| (350, -350))),
        plane(
            "20 open planes, about 20,000 states, path",
            (20, |seed| (40 + seed as i32, 50)),
        ),
        workload(
            Kind::Generous,
            "4 dungeons 150² with 5 keys, cost",
            (4, |seed| Dungeon::new(150, seed)),
            &[(Flatsearch, keys_cost), (Pathfinding, peer::bfs)],
        ),
        workload(
            Kind::Generous,
            "terrain 500², Dijkstra, cost",
            (1, |seed| {
                Map::random(500, 500, 10, seed).with_tolls(1..=9, seed)
            }),
            &[
                (Flatsearch, terrain_cost),
                (Pathfinding, |map| peer::dijkstra(&Terrain(map))),
            ],
        ),
    ]
}
