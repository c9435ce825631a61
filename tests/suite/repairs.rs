//! Tables and landmarks that are repaired, and the paths of tables and fields, against searches from scratch.

use crate::graph::{Graph, NODES, graphs};
use flatsearch::grid::{Cell, Grid, OctileMap, Size};
use flatsearch::{Landmarks, Reversible, Search, Stopped, Table, Weighted, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use std::cell::Cell as Counter;

/// An edge to take away, and one to add.
type Change = (Option<Index>, Option<(u32, u32, u64)>);

fn rounds_of_changes() -> impl Strategy<Value = Vec<Vec<Change>>> {
    vec(
        vec(
            (
                any::<Option<Index>>(),
                prop::option::of((0..NODES, 0..NODES, 0..5u64)),
            ),
            1..4,
        ),
        1..6,
    )
}

/// Makes the changes, and gives the ends of the edges.
pub fn apply(graph: &mut Graph, changes: &[Change]) -> Vec<u32> {
    let mut edges = Vec::new();
    for &(gone, new) in changes {
        if let Some(gone) = gone.filter(|_| !graph.edges.is_empty()) {
            edges.push(graph.edges.remove(gone.index(graph.edges.len())));
        }
        graph.edges.extend(new);
        edges.extend(new);
    }
    edges
        .into_iter()
        .flat_map(|(from, to, _)| [from, to])
        .collect()
}

/// A square of tolls, in which zero is a wall. It counts its expansions.
pub struct Land {
    pub tolls: Grid<u32>,
    pub expanded: Counter<usize>,
    seed: u64,
}

impl Land {
    pub fn new(side: usize, seed: u64) -> Self {
        let mut land = Self {
            tolls: Grid::new(Size::new(side, side), 1),
            expanded: Counter::new(0),
            seed,
        };
        land.change(3 * side * side);
        land
    }

    fn below(&mut self, bound: usize) -> usize {
        self.seed = self
            .seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.seed >> 33) as usize % bound
    }

    /// Changes `count` cells, but none in the first or the last row, and gives them with their neighbours.
    pub fn change(&mut self, count: usize) -> Vec<Cell> {
        let side = self.tolls.size().rows;
        let mut changed = Vec::new();
        for _ in 0..count {
            let cell = Cell::new(1 + self.below(side - 2), self.below(side));
            self.tolls[cell] = self.below(7) as u32;
            changed.extend(cell.neighbors().into_iter().chain([cell]));
        }
        changed
    }

    pub fn trip(
        &self,
        from: Cell,
        to: Cell,
    ) -> impl Weighted<State = Cell, Move = (), Cost = u32> + Reversible {
        let steps = from_fn([from], |&cell, out| {
            self.expanded.update(|count| count + 1);
            for (next, &toll) in self.tolls.neighbors(cell) {
                out.push_if(toll > 0 && self.tolls[cell] > 0, (), next);
            }
        });
        steps
            .within(self.tolls.size())
            .undirected([to])
            .with_cost(|_, _, &to| self.tolls[to])
    }
}

const CORNER: Cell = Cell::new(0, 0);

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn a_repaired_table_equals_a_new_one(mut graph in graphs(0..5u64), rounds in rounds_of_changes(), max_cost in 0..20u64, new_start in 0..NODES) {
        graph.bounds = 0..NODES;
        let tables = |graph: &Graph| [
            Search::dijkstra(graph).table::<u8>(),
            Search::dijkstra(graph).max_cost(max_cost).table(),
            Search::bfs(graph).max_cost(max_cost).table(),
        ].map(Result::unwrap);
        let mut repaired = tables(&graph);
        for (round, changes) in rounds.iter().enumerate() {
            let mut changed = apply(&mut graph, changes);
            if round == 2 {
                changed.extend(graph.starts.pop());
                graph.starts.push(new_start);
            }
            for (table, new) in repaired.iter_mut().zip(tables(&graph)) {
                table.repair(&graph, changed.iter().copied().chain([NODES + 5])).unwrap();
                prop_assert_eq!(table.as_slice(), new.as_slice());
            }
        }
    }

    #[test]
    fn a_repair_keeps_the_costs_of_starts(mut graph in graphs(0..5u64), rounds in rounds_of_changes()) {
        graph.bounds = 0..NODES;
        let new = |graph: &Graph| Search::dijkstra(graph).start_costs(|&start| start % 4).table::<u8>().unwrap();
        let mut table = new(&graph);
        for changes in &rounds {
            let changed = apply(&mut graph, changes);
            table.repair(&graph, changed).unwrap();
            prop_assert!(table == new(&graph));
            for node in 0..NODES {
                prop_assert_eq!(table.path_to(&graph, &node).map(|path| path.cost()), table.get(&node).map(u64::from));
            }
        }
    }

    #[test]
    fn tables_and_fields_give_cheapest_paths(mut graph in graphs(0..3u64), copies in prop_oneof![Just(1), Just(9)]) {
        graph.bounds = 0..NODES;
        graph.edges = graph.edges.repeat(copies);
        let table = Search::dijkstra(&graph).table::<u8>().unwrap();
        let field = Search::dijkstra(&graph).distances();
        let cheap = Graph { edges: graph.edges.iter().map(|&(from, to, cost)| (from, to, cost % 2)).collect(), ..graph.clone() };
        let cheap_field = Search::zero_one_bfs(cheap.zero_one()).distances();
        for node in 0..NODES {
            let trip = Graph { goals: vec![node], ..graph.clone() };
            trip.check(table.path_to(&graph, &node), u64::MAX);
            trip.check(field.path_to(&graph, &node), u64::MAX);
            Graph { goals: vec![node], ..cheap.clone() }.check(cheap_field.path_to(&cheap, &node), u64::MAX);
        }
    }

    #[test]
    fn repaired_landmarks_are_never_too_high(mut graph in graphs(0..5u64), rounds in rounds_of_changes(), count in 0..4usize, is_symmetric: bool) {
        graph.bounds = 0..NODES;
        graph.edges.extend(graph.edges.clone().into_iter().filter(|_| is_symmetric).map(|(from, to, cost)| (to, from, cost)));
        let mut landmarks = Landmarks::new(&graph, count).unwrap();
        for changes in &rounds {
            let changed = apply(&mut graph, changes);
            landmarks.repair(&graph, changed).unwrap();
            for start in 0..NODES {
                let costs = Graph { starts: vec![start], ..graph.clone() }.costs(u64::MAX);
                for (goal, cost) in (0..).zip(costs) {
                    prop_assert!(landmarks.towards(&goal)(&start) <= cost.unwrap_or(u64::MAX));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn jump_points_are_right_whether_landmarks_are_repaired_or_not(
        (mut map, from, to) in crate::sight::trips(),
        doors in vec(any::<(Index, bool)>(), 1..30),
    ) {
        let cells = Vec::from_iter(map.size().cells());
        let mut landmarks = Landmarks::new(map.between(from, from), 3).unwrap();
        let mut changed = Vec::new();
        for (door, repairs) in doors {
            let door = *door.get(&cells);
            map.set(door, !map.is_open(door));
            changed.extend(door.neighbors8().into_iter().chain([door]));
            if repairs {
                landmarks.repair(map.between(from, from), changed.drain(..)).unwrap();
            }
            let search = Search::jump_points(map.between(from, to));
            let rounded = |cost: Option<f64>| cost.map(|cost| (cost * 1e6).round());
            prop_assert_eq!(rounded(search.clone().guided_by(&landmarks).cost()), rounded(search.cost()));
        }
    }
}

#[test]
fn a_repair_takes_a_small_share_of_the_work_and_never_much_more() {
    let mut land = Land::new(120, 1);
    let mut table = Search::dijkstra(land.trip(CORNER, CORNER))
        .table::<u16>()
        .unwrap();
    let mut landmarks = Landmarks::new(land.trip(CORNER, CORNER), 4).unwrap();
    let search_work = 120 * 120;
    for (rounds, cells, most_work) in [
        (100, 1, search_work / 10),
        (3, 300, search_work * 3 / 2),
        (1, 9999, search_work * 3 / 2),
    ] {
        let mut work = 0;
        for _ in 0..rounds {
            let changed = land.change(cells);
            landmarks
                .repair(land.trip(CORNER, CORNER), changed.clone())
                .unwrap();
            land.expanded.set(0);
            table.repair(land.trip(CORNER, CORNER), changed).unwrap();
            work += land.expanded.get();
            assert!(table == Search::dijkstra(land.trip(CORNER, CORNER)).table().unwrap());
        }
        assert!(work / rounds < most_work, "{} for {cells}", work / rounds);

        let goal = Cell::new(119, 70);
        land.expanded.set(0);
        let cost = Search::astar(land.trip(CORNER, goal), landmarks.towards(&goal)).cost();
        assert_eq!(cost, table.get(&goal).map(u64::from));
        assert!(land.expanded.take() < search_work / 3);
        let path = table.path_to(land.trip(CORNER, CORNER), &goal).unwrap();
        assert!(land.expanded.get() < 4 * path.states().len());
    }
}

#[test]
fn a_table_that_cannot_hold_its_costs_is_emptied_until_it_can() {
    let mut graph = Graph::new(&[(0, 1, 100), (1, 2, 100)], 0, 2);
    let mut table = Search::dijkstra(&graph).table::<u8>().unwrap();
    for (edge, error) in [
        ((1, 2, 200), Stopped::TooCostly),
        ((1, NODES, 1), Stopped::OutOfBounds),
    ] {
        graph.edges[1] = edge;
        assert_eq!(
            (table.repair(&graph, [1, 2]), table.get(&1)),
            (Err(error), None)
        );
        graph.edges[1] = (1, 2, 5);
        assert_eq!(
            (table.repair(&graph, [1, 2]), table.get(&2)),
            (Ok(()), Some(105))
        );
    }
}

#[test]
fn landmarks_outlive_walls_but_not_doors_or_another_map() {
    let mut map = OctileMap::new(Size::new(20, 20), |cell| cell.col != 10);
    let door = Cell::new(0, 10);
    let goal = Cell::new(0, 19);
    let landmarks = Landmarks::new(map.between(CORNER, CORNER), 4).unwrap();
    let search = |map: &OctileMap| {
        Search::jump_points(map.between(CORNER, goal))
            .guided_by(&landmarks)
            .max_states(1)
            .cost()
    };
    map.set(Cell::new(5, 5), false);
    assert_eq!(search(&map), Ok(None), "it is refused at once");
    map.set(door, true);
    for map in [map, OctileMap::new(Size::new(10, 40), |_| true)] {
        assert_eq!(
            Search::jump_points(map.between(CORNER, goal))
                .guided_by(&landmarks)
                .cost(),
            Some(19.0)
        );
    }
}

#[test]
fn a_goal_may_lie_outside_the_bounds_of_landmarks() {
    let mut graph = Graph::new(&[(0, 1, 3), (1, 2, 3)], 0, 7);
    graph.bounds = 0..3;
    let landmarks = Landmarks::new(&graph, 2).unwrap();
    graph.edges.push((1, 7, 1));
    assert_eq!(Search::astar(&graph, landmarks.towards(&7)).cost(), Some(4));
}

#[test]
fn walk_down_refuses_weights() {
    let graph = Graph::new(&[(0, 1, 3), (1, 0, 3)], 0, 1);
    let table = Search::dijkstra(&graph).table::<u8>().unwrap();
    for table in [
        Table::from_vec(0..NODES, table.as_slice().to_vec()).unwrap(),
        table,
    ] {
        let panic = std::panic::catch_unwind(|| table.walk_down(&graph, 1)).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().contains("path_to"));
    }
}
