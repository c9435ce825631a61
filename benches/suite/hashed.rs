//! States with no flat index. No flat array can hold them, so there is no hand-written loop.

use super::Runner::{Flatsearch, Pathfinding};
use super::maps::{Map, Rng};
use super::spaces::{Terrain, Walk};
use super::{Answer, Kind, Workload, peer, workload};
use flatsearch::{Problem, Search, bfs, from_fn};
use pathfinding::prelude as pf;

/// A knight's jumps on an endless board.
fn jumps(&(x, y): &(i32, i32)) -> [(i32, i32); 8] {
    [
        (1, 2),
        (2, 1),
        (2, -1),
        (1, -2),
        (-1, -2),
        (-2, -1),
        (-2, 1),
        (-1, 2),
    ]
    .map(|(dx, dy)| (x + dx, y + dy))
}

fn knight_path(goal: &(i32, i32)) -> Answer {
    let knight = from_fn([(0, 0)], |at, out| {
        for next in jumps(at) {
            out.push((), next);
        }
    });
    bfs(&knight.goal(|at| at == goal)).map(|path| path.cost())
}

pub fn flips(stack: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (2..=stack.len()).map(|top| {
        let mut flipped = stack.to_vec();
        flipped[..top].reverse();
        flipped
    })
}

pub fn shuffled(len: u8, seed: u64) -> Vec<u8> {
    let (mut items, mut rng): (Vec<u8>, _) = ((0..len).collect(), Rng::new(seed));
    (1..items.len()).for_each(|place| items.swap(place, rng.below(place + 1)));
    items
}

/// A combination lock: each wheel turns either way.
pub fn turns(code: &str) -> impl Iterator<Item = String> {
    code.bytes().enumerate().flat_map(move |(wheel, digit)| {
        [1, 9].map(|turn| {
            let mut bytes = code.as_bytes().to_vec();
            bytes[wheel] = b'0' + (digit - b'0' + turn) % 10;
            String::from_utf8(bytes).expect("digits are ASCII")
        })
    })
}

/// The same map, with no bounds given.
fn unbounded(map: &Map) -> impl flatsearch::Weighted<State = u32, Cost = u32> {
    from_fn([map.start], |at, out| map.successors(at, out))
        .goal(|&at| at == map.goal)
        .with_cost(|_, (), &to| map.tolls[to as usize])
}

pub fn all() -> Vec<Workload> {
    let knight = |name, goals| {
        let theirs = |goal: &(i32, i32)| peer::moves_in(pf::bfs(&(0, 0), jumps, |at| at == goal));
        workload(
            Kind::HashedCopy,
            name,
            goals,
            &[(Flatsearch, knight_path), (Pathfinding, theirs)],
        )
    };
    let pancakes = |name, stacks| {
        let ours = |stack: &Vec<u8>| {
            let problem = from_fn([stack.clone()], |stack, out| {
                flips(stack).for_each(|next| out.push((), next))
            });
            bfs(&problem.goal(|stack| stack.is_sorted())).map(|path| path.cost())
        };
        // Its successors may not borrow the state, and collecting them is quicker than cloning it.
        let theirs = |stack: &Vec<u8>| {
            let next = |stack: &Vec<u8>| flips(stack).collect::<smallvec::SmallVec<_, 8>>();
            peer::moves_in(pf::bfs(stack, next, |stack| stack.is_sorted()))
        };
        workload(
            Kind::HashedOwned,
            name,
            stacks,
            &[(Flatsearch, ours), (Pathfinding, theirs)],
        )
    };
    vec![
        knight("knight, pairs, a million states", (1, |_| (500, 500))),
        knight(
            "100 knights, pairs, about 2,000 states",
            (100, |seed| (10 + seed as i32 % 20, seed as i32 / 5)),
        ),
        workload(
            Kind::HashedCopy,
            "random 1000² with no bounds, BFS",
            (1, |seed| Map::random(1000, 1000, 30, seed)),
            &[
                (Flatsearch, |map| {
                    bfs(&unbounded(map)).map(|path| path.cost())
                }),
                (Pathfinding, |map| peer::bfs(&Walk(map))),
            ],
        ),
        workload(
            Kind::HashedCopy,
            "terrain 500² with no bounds, Dijkstra",
            (1, |seed| {
                Map::random(500, 500, 10, seed).with_tolls(1..=9, seed)
            }),
            &[
                (Flatsearch, |map| Search::dijkstra(&unbounded(map)).cost()),
                (Pathfinding, |map| peer::dijkstra(&Terrain(map))),
            ],
        ),
        pancakes(
            "2 stacks of 9 pancakes, `Vec<u8>`",
            (2, |seed| shuffled(9, seed)),
        ),
        pancakes(
            "100 stacks of 6 pancakes, `Vec<u8>`",
            (100, |seed| shuffled(6, seed)),
        ),
        workload(
            Kind::HashedOwned,
            "lock of 5 wheels, `String`",
            (1, |_| String::from("45654")),
            &[
                (Flatsearch, |goal| {
                    let lock = from_fn(["00000".to_string()], |code, out| {
                        turns(code).for_each(|next| out.push((), next))
                    });
                    bfs(&lock.goal(|code| code == goal)).map(|path| path.cost())
                }),
                (Pathfinding, |goal| {
                    let next = |code: &String| turns(code).collect::<smallvec::SmallVec<_, 10>>();
                    peer::moves_in(pf::bfs(&"00000".to_string(), next, |code| code == goal))
                }),
            ],
        ),
    ]
}
