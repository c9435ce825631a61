//! Breadth-first search over flat states, through each way of describing a problem.

use super::Runner::{Flatsearch, Hand, Pathfinding};
use super::maps::Map;
use super::spaces::{Dungeon, Hanoi, Walk};
use super::{Answer, Kind, Workload, hand, peer, workload};
use flatsearch::grid::Direction;
use flatsearch::{Permutation, Problem, Search, Successors, bfs, from_fn, impl_state};
use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

impl Problem for Map {
    type State = u32;
    type Move = ();

    fn bounds(&self) -> Range<u32> {
        0..self.cells().len() as u32
    }

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [self.start]
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at == self.goal
    }

    fn successors(&self, &at: &u32, out: &mut impl Successors<(), u32>) {
        for to in self.beside(at) {
            out.push_if(self.cells()[to as usize], (), to);
        }
    }
}

fn trait_path(map: &Map) -> Answer {
    bfs(map).map(|path| path.cost())
}

fn trait_cost(map: &Map) -> Answer {
    Search::bfs(map).cost()
}

fn limited_path(map: &Map) -> Answer {
    let search = Search::bfs(map)
        .max_states(1 << 30)
        .timeout(Duration::from_secs(60));
    search
        .path()
        .expect("the limits are generous")
        .map(|path| path.cost())
}

fn closure_path(map: &Map) -> Answer {
    let walk = from_fn([map.start], |&at, out| {
        for to in map.beside(at) {
            out.push_if(map.cells()[to as usize], (), to);
        }
    });
    bfs(&walk.within(map.bounds()).goal(|&at| at == map.goal)).map(|path| path.cost())
}

fn pairs_path(map: &Map) -> Answer {
    let size = map.open.size();
    let [start, goal] = [map.start, map.goal].map(|at| map.cell(at));
    let walk = from_fn([(start.row, start.col)], |&(row, col), out| {
        for (row, col) in [
            (row - 1, col),
            (row, col + 1),
            (row + 1, col),
            (row, col - 1),
        ] {
            if map.cells()[row * size.cols + col] {
                out.push((), (row, col));
            }
        }
    });
    bfs(&walk
        .within((0..size.rows, 0..size.cols))
        .goal(|&at| at == (goal.row, goal.col)))
    .map(|path| path.cost())
}

fn cells_path(map: &Map) -> Answer {
    let goal = map.cell(map.goal);
    let walk = from_fn([map.cell(map.start)], |&cell, out| {
        for direction in Direction::ALL {
            let next = cell.step(direction);
            out.push_if(map.open.get(next) == Some(&true), direction, next);
        }
    });
    bfs(&walk.within(map.open.size()).goal(|&cell| cell == goal)).map(|path| path.cost())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Hero {
    at: u32,
    keys: u8,
}

impl_state!(
    struct Hero {
        at: u32,
        keys: u8,
    }
);

fn keys_path(dungeon: &Dungeon) -> Answer {
    let map = &dungeon.map;
    let quest = from_fn(
        [Hero {
            at: map.start,
            keys: 0,
        }],
        |&Hero { at, keys }, out| {
            for at in map.beside(at) {
                let legal = map.cells()[at as usize] & (dungeon.needs[at as usize] & !keys == 0);
                out.push_if(
                    legal,
                    (),
                    Hero {
                        at,
                        keys: keys | dungeon.gives[at as usize],
                    },
                );
            }
        },
    )
    .within((map.bounds(), 0..Dungeon::ALL_KEYS + 1))
    .goal(|&hero| {
        hero == Hero {
            at: map.goal,
            keys: Dungeon::ALL_KEYS,
        }
    });
    bfs(&quest).map(|path| path.cost())
}

fn triples_cost(dungeon: &Dungeon) -> Answer {
    let map = &dungeon.map;
    let side = dungeon.map.cols as i32;
    let [start, goal] = [map.start, map.goal].map(|at| (at as i32 / side, at as i32 % side));
    let quest = from_fn([(start.0, start.1, 0u8)], |&(row, col, keys), out| {
        for (row, col) in [
            (row - 1, col),
            (row, col + 1),
            (row + 1, col),
            (row, col - 1),
        ] {
            let at = (row * side + col) as usize;
            out.push_if(
                map.cells()[at] & (dungeon.needs[at] & !keys == 0),
                (),
                (row, col, keys | dungeon.gives[at]),
            );
        }
    })
    .within((0..side, 0..side, 0..Dungeon::ALL_KEYS + 1))
    .goal(|&state| state == (goal.0, goal.1, Dungeon::ALL_KEYS));
    Search::bfs(&quest).cost()
}

fn hanoi_cost(hanoi: &Hanoi) -> Answer {
    let towers = from_fn([0u32], |&state, out| {
        let tops = hanoi.tops(state);
        for (a, b) in Hanoi::PAIRS {
            let disc = tops[a].min(tops[b]);
            if disc < 32 {
                out.push((), state ^ ((a ^ b) as u32) << disc);
            }
        }
    });
    Search::bfs(
        &towers
            .within(0..hanoi.solved + 1)
            .goal(|&state| state == hanoi.solved),
    )
    .cost()
}

const PANCAKES: usize = 9;
type Stack = [u8; PANCAKES];

fn flips(stack: Stack) -> impl Iterator<Item = Stack> {
    (2..=PANCAKES).map(move |top| {
        let mut flipped = stack;
        flipped[..top].reverse();
        flipped
    })
}

fn pancake_layers(&stack: &Stack) -> Answer {
    let stacks = from_fn(Permutation::try_from(stack), |stack, out| {
        for top in 2..=PANCAKES {
            let mut flipped = *stack;
            flipped.reverse(0..top);
            out.push((), flipped);
        }
    });
    Some(
        Search::bfs(&stacks)
            .layers()
            .map(|(_, stacks)| stacks.len() as u64)
            .sum(),
    )
}

fn pancakes_by_hand(&stack: &Stack) -> Answer {
    let rank = |stack: &Stack| {
        let smaller_after = |place: usize| {
            stack[place + 1..]
                .iter()
                .filter(|&&item| item < stack[place])
                .count()
        };
        (0..PANCAKES).fold(0, |rank, place| {
            rank * (PANCAKES - place) + smaller_after(place)
        })
    };
    let mut seen = vec![false; (1..=PANCAKES).product()];
    seen[rank(&stack)] = true;
    let mut queue = VecDeque::from([stack]);
    let mut count = 0;
    while let Some(stack) = queue.pop_front() {
        count += 1;
        for flipped in flips(stack) {
            if !std::mem::replace(&mut seen[rank(&flipped)], true) {
                queue.push_back(flipped);
            }
        }
    }
    Some(count)
}

pub fn all() -> Vec<Workload> {
    let walk = |name, maps, ours: fn(&Map) -> Answer, by_hand: fn(&Map) -> Answer| {
        workload(
            Kind::Bfs,
            name,
            maps,
            &[
                (Flatsearch, ours),
                (Pathfinding, |map| peer::bfs(&Walk(map))),
                (Hand, by_hand),
            ],
        )
    };
    let path = |name, maps, ours| walk(name, maps, ours, |map| hand::bfs_path(&Walk(map)));
    let cost = |name, maps| walk(name, maps, trait_cost, |map| hand::bfs_cost(&Walk(map)));
    let large: (u64, fn(u64) -> Map) = (1, |seed| Map::random(1000, 1000, 30, seed));
    vec![
        path(
            "random 1000², path, trait, `u32`, `push_if`",
            large,
            trait_path,
        ),
        path(
            "random 1000², path, `(usize, usize)`, `push`",
            large,
            pairs_path,
        ),
        cost("random 1000², cost", large),
        cost(
            "random 5500² (21 million states), cost",
            (1, |seed| Map::random(5500, 5500, 30, seed)),
        ),
        path(
            "32 random 100², path, `Cell` and `Grid`",
            (32, |seed| Map::random(100, 100, 30, seed)),
            cells_path,
        ),
        path(
            "500 random 20², path",
            (500, |seed| Map::random(20, 20, 25, seed)),
            trait_path,
        ),
        path(
            "open 1000², path",
            (1, |seed| Map::random(1000, 1000, 0, seed)),
            trait_path,
        ),
        path(
            "4 mazes 701², path",
            (4, |seed| Map::maze(701, seed)),
            trait_path,
        ),
        path(
            "lane two states wide, path",
            (1, |_| Map::lane(1001, 2)),
            trait_path,
        ),
        cost("lane two states wide, cost", (1, |_| Map::lane(1001, 2))),
        workload(
            Kind::Bfs,
            "4 dungeons 150² with 5 keys, path, `impl_state!`",
            (4, |seed| Dungeon::new(150, seed)),
            &[
                (Flatsearch, keys_path),
                (Pathfinding, peer::bfs),
                (Hand, hand::bfs_path),
            ],
        ),
        workload(
            Kind::Bfs,
            "4 dungeons 150² with 5 keys, cost, `(i32, i32, u8)`",
            (4, |seed| Dungeon::new(150, seed)),
            &[
                (Flatsearch, triples_cost),
                (Pathfinding, peer::bfs),
                (Hand, hand::bfs_cost),
            ],
        ),
        workload(
            Kind::Bfs,
            "Hanoi, 4 pegs, 10 discs, cost, `push`",
            (1, |_| Hanoi::new(10)),
            &[
                (Flatsearch, hanoi_cost),
                (Pathfinding, peer::bfs),
                (Hand, hand::bfs_cost),
            ],
        ),
        workload(
            Kind::Bfs,
            "9 pancakes, layers, `Permutation`",
            (1, |_| *Permutation::identity().as_array()),
            &[
                (Flatsearch, pancake_layers),
                (Pathfinding, |&stack| {
                    Some(
                        pathfinding::prelude::bfs_reach(stack, |&stack| flips(stack)).count()
                            as u64,
                    )
                }),
                (Hand, pancakes_by_hand),
            ],
        ),
        Workload {
            kind: Kind::BfsAgain,
            ..path("random 1000², path, `from_fn`", large, closure_path)
        },
        Workload {
            kind: Kind::BfsAgain,
            ..path("random 1000², path, with limits", large, limited_path)
        },
    ]
}
