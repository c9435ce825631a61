//! Maps that change: repairs against building again, and paused searches against whole ones.

use super::Runner::{Afresh, Flatsearch, OurDijkstra, Unpaused};
use super::maps::{Map, Rng};
use super::worlds::{World, rooms};
use super::{Answer, Kind, Workload, games, workload};
use flatsearch::{Landmarks, Paused, Reversible, Search, Table, Weighted, from_fn};
use std::cell::RefCell;
use std::task::Poll;

const STATES_A_CALL: u64 = 1000;

/// Terrain on which a toll of zero is a wall, with what has been worked out about it.
struct Land<T> {
    map: Map,
    tolls: RefCell<Vec<u32>>,
    derived: RefCell<T>,
    /// Each is a list of cells with their new tolls.
    changes: Vec<Vec<(u32, u32)>>,
}

fn walk<'a>(
    map: &'a Map,
    tolls: &'a [u32],
    goal: u32,
) -> impl Weighted<State = u32, Move = (), Cost = u32> + Reversible + use<'a> {
    let steps = from_fn([map.start], |&at, out| {
        for to in map.beside(at) {
            out.push_if(tolls[at as usize].min(tolls[to as usize]) > 0, (), to);
        }
    });
    steps
        .within(0..tolls.len() as u32)
        .undirected([goal])
        .with_cost(|_, _, &to| tolls[to as usize])
}

impl<T> Land<T> {
    /// It has `rounds` lists of so many changed `cells`.
    fn new(rounds: usize, cells: usize, derive: impl Fn(&Map, &[u32]) -> T) -> Self {
        let map = Map::random(512, 512, 10, 1).with_tolls(1..=9, 1);
        let mut rng = Rng::new(2);
        let tolls: Vec<u32> = map
            .tolls
            .iter()
            .zip(map.cells())
            .map(|(toll, &open)| toll * u32::from(open))
            .collect();
        let mut change = || {
            (
                map.start + (1 + rng.below(511) as u32) * map.cols + rng.below(512) as u32,
                rng.below(10) as u32,
            )
        };
        let changes = (0..rounds)
            .map(|_| (0..cells).map(|_| change()).collect())
            .collect();
        Self {
            derived: derive(&map, &tolls).into(),
            tolls: tolls.into(),
            map,
            changes,
        }
    }

    /// Makes each change and then undoes it. After each of those, `update` is given the tolls and the changed states.
    fn each_change(&self, mut update: impl FnMut(&mut T, &[u32], Vec<u32>) -> u64) -> Answer {
        let tolls = &mut *self.tolls.borrow_mut();
        let derived = &mut *self.derived.borrow_mut();
        let mut sum = 0;
        for change in &self.changes {
            let undo = change
                .iter()
                .map(|&(at, _)| (at, tolls[at as usize]))
                .collect();
            for change in [change, &undo] {
                let mut changed = Vec::new();
                for &(at, toll) in change {
                    tolls[at as usize] = toll;
                    changed.extend(self.map.beside(at).into_iter().chain([at]));
                }
                sum += update(derived, tolls, changed);
            }
        }
        Some(sum)
    }
}

type Field = Table<u32, u32>;

fn field(map: &Map, tolls: &[u32]) -> Field {
    Search::dijkstra(walk(map, tolls, map.goal))
        .table()
        .unwrap()
}

fn tables(name: &'static str, land: fn(u64) -> Land<Field>) -> Workload {
    fn digest(table: &Field) -> u64 {
        table
            .as_slice()
            .iter()
            .step_by(997)
            .map(|&cost| u64::from(cost))
            .sum()
    }
    let repaired = |land: &Land<Field>| {
        land.each_change(|table, tolls, changed| {
            table
                .repair(walk(&land.map, tolls, land.map.goal), changed)
                .unwrap();
            digest(table)
        })
    };
    let afresh =
        |land: &Land<Field>| land.each_change(|_, tolls, _| digest(&field(&land.map, tolls)));
    workload(
        Kind::Changes,
        name,
        (1, land),
        &[(Flatsearch, repaired), (Afresh, afresh)],
    )
}

/// Repaired landmarks only ever fall, so each run begins with a copy of new ones, and pays for that.
fn landmarks() -> Workload {
    type Guided = Land<Landmarks<u32>>;
    fn build(map: &Map, tolls: &[u32]) -> Landmarks<u32> {
        Landmarks::new(walk(map, tolls, map.goal), 8).unwrap()
    }
    fn short_trip(map: &Map, tolls: &[u32], landmarks: &Landmarks<u32>) -> u64 {
        Search::astar(
            walk(map, tolls, map.start + 9),
            landmarks.towards(&(map.start + 9)),
        )
        .cost()
        .unwrap()
    }
    let repaired = |land: &Guided| {
        let mut landmarks = land.derived.borrow().clone();
        land.each_change(|_, tolls, changed| {
            landmarks
                .repair(walk(&land.map, tolls, land.map.goal), changed)
                .unwrap();
            short_trip(&land.map, tolls, &landmarks)
        })
    };
    let afresh = |land: &Guided| {
        land.each_change(|_, tolls, _| short_trip(&land.map, tolls, &build(&land.map, tolls)))
    };
    let name = "`landmarks.repair`, 8 on terrain 512², 20 times one cell";
    workload(
        Kind::Changes,
        name,
        (1, |_| Land::new(10, 1, build)),
        &[(Flatsearch, repaired), (Afresh, afresh)],
    )
}

fn paths() -> Workload {
    fn each_goal(land: &Land<Field>, cost: impl Fn(&[u32], u32) -> Option<u64>) -> Answer {
        Some(
            land.changes
                .iter()
                .filter_map(|goal| cost(&land.tolls.borrow(), goal[0].0))
                .sum(),
        )
    }
    let followed = |land: &Land<Field>| {
        each_goal(land, |tolls, goal| {
            Some(
                land.derived
                    .borrow()
                    .path_to(walk(&land.map, tolls, goal), &goal)?
                    .cost(),
            )
        })
    };
    let searched = |land: &Land<Field>| {
        each_goal(land, |tolls, goal| {
            Some(
                Search::dijkstra(walk(&land.map, tolls, goal))
                    .path()?
                    .cost(),
            )
        })
    };
    let name = "`table.path_to`, terrain 512², 20 paths";
    workload(
        Kind::Changes,
        name,
        (1, |_| Land::new(20, 1, field)),
        &[(Flatsearch, followed), (OurDijkstra, searched)],
    )
}

fn finish<T>(paused: &mut Paused, mut step: impl FnMut(&mut Paused) -> Poll<T>) -> T {
    paused.reset();
    loop {
        if let Poll::Ready(answer) = step(paused) {
            return answer;
        }
    }
}

fn pauses() -> [Workload; 2] {
    fn estimate(map: &Map) -> impl Fn(&u32) -> usize {
        |&at| map.cell(at).manhattan(map.cell(map.goal))
    }
    let paused = |Land {
                      map,
                      tolls,
                      derived,
                      ..
                  }: &Land<Paused>| {
        let step = |paused: &mut Paused| {
            Search::astar(walk(map, &tolls.borrow(), map.goal), estimate(map))
                .resume(paused, STATES_A_CALL)
        };
        Some(finish(&mut derived.borrow_mut(), step)?.cost())
    };
    let whole = |Land { map, tolls, .. }: &Land<Paused>| {
        Some(
            Search::astar(walk(map, &tolls.borrow(), map.goal), estimate(map))
                .path()?
                .cost(),
        )
    };
    let paused_jumps = |world: &World| {
        let mut paused = Paused::new();
        games::total(world, |start, goal| {
            let step = |paused: &mut Paused| {
                Search::jump_points(world.map.between(start, goal)).resume(paused, STATES_A_CALL)
            };
            Some(finish(&mut paused, step)?.cost())
        })
    };
    let whole_jumps = |world: &World| {
        games::total(world, |start, goal| {
            Some(
                Search::jump_points(world.map.between(start, goal))
                    .path()?
                    .cost(),
            )
        })
    };
    [
        workload(
            Kind::Changes,
            "`resume`, A\\* on terrain 512²",
            (1, |_| Land::new(0, 0, |_, _| Paused::new())),
            &[(Flatsearch, paused), (Unpaused, whole)],
        ),
        workload(
            Kind::Changes,
            "`resume`, jump points on rooms 512², 20 trips",
            (1, |_| World::new(rooms(512), 20, 512)),
            &[(Flatsearch, paused_jumps), (Unpaused, whole_jumps)],
        ),
    ]
}

pub fn all() -> Vec<Workload> {
    let mut rows = vec![
        tables("`table.repair`, terrain 512², 400 times one cell", |_| {
            Land::new(200, 1, field)
        }),
        tables("`table.repair`, terrain 512², 20 times 500 cells", |_| {
            Land::new(10, 500, field)
        }),
        landmarks(),
        paths(),
    ];
    rows.extend(pauses());
    rows
}
