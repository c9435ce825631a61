//! Landmarks: never too high, and strong enough to be worth having.

use crate::graph::{Graph, NODES, any_cost, graphs};
use crate::trips::terrain;
use flatsearch::{Landmarks, Problem, Search, Stopped, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use std::cell::Cell;

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn no_bound_is_too_high(mut graph in graphs(any_cost()), count in 0..12usize, is_symmetric: bool, scale in prop_oneof![Just(0.1), Just(1e-44), Just(1e280)]) {
        graph.bounds = 0..NODES;
        graph.edges.extend(graph.edges.clone().into_iter().filter(|_| is_symmetric).map(|(from, to, cost)| (to, from, cost)));
        let whole = Landmarks::new(&graph, count).unwrap();
        let floats = from_fn(graph.starts.clone(), |node, out| graph.successors(node, out)).within(0..NODES);
        let floats = Landmarks::new(floats.with_cost(|_, &edge, _| graph.edges[edge].2 as f64 * scale), count).unwrap();
        for start in 0..NODES {
            let costs = Graph { starts: vec![start], ..graph.clone() }.costs(u64::MAX);
            for (goal, cost) in (0..).zip(costs).filter_map(|(goal, cost)| Some((goal, cost?))) {
                prop_assert!(whole.towards(&goal)(&start) <= cost && floats.towards(&goal)(&start) <= cost as f64 * scale);
            }
            let trip = Graph { starts: vec![start], goals: vec![0], ..graph.clone() };
            trip.check(Search::astar(&trip, whole.towards(&0)).max_cost(u64::MAX).path(), u64::MAX);
        }
    }

    #[test]
    fn guided_jump_points_agree_with_dijkstra((mut map, from, to) in crate::sight::trips(), count in 0..9usize, walls in vec(any::<prop::sample::Index>(), 0..3)) {
        let cells = Vec::from_iter(map.size().cells());
        let landmarks = Landmarks::new(map.between(cells[0], cells[0]), count).unwrap();
for wall in walls.iter() { map.set(*wall.get(&cells), false); }
        let trip = map.between(from, to);
        let rounded = |cost: f64| (cost * 1e6).round();
        let search = Search::jump_points(trip).guided_by(&landmarks);
        prop_assert_eq!(search.clone().path().map(|path| rounded(path.cost())), Search::dijkstra(trip).cost().map(rounded));
        prop_assert_eq!(search.closest().map(|path| *path.goal()), Search::jump_points(trip).closest().map(|path| *path.goal()));
    }
}

#[test]
fn each_region_is_guided_and_another_is_refused_at_once() {
    let moves = terrain(60, 5);
    let expanded = Cell::new(0);
    let lands = |starts: Vec<u32>| {
        let lands = from_fn(starts, |&at, out| {
            expanded.set(expanded.get() + 1);
            for (toll, to) in moves(at % 3600) {
                out.push(toll, at - at % 3600 + to);
            }
        });
        lands.within(0..10_800).weighted()
    };
    let landmarks = Landmarks::new(lands(vec![0, 3600]), 8).unwrap();
    for (start, goal) in [(70, 3500), (3700, 7000), (70, 3700), (70, 7300)] {
        let trip = lands(vec![start]).goal(|&at| at == goal);
        expanded.set(0);
        let cost = Search::dijkstra(&trip).cost();
        let plain = expanded.replace(0);
        assert_eq!(Search::astar(&trip, landmarks.towards(&goal)).cost(), cost);
        assert!(
            expanded.get() <= cost.map_or(1, |_| plain / 5),
            "{} against {plain}",
            expanded.get()
        );
    }
}

#[test]
fn building_names_what_stopped_it() {
    let line = from_fn([0u64], |&n, out| out.push(1, n + 1)).weighted();
    assert_eq!(Landmarks::new(&line, 4).unwrap_err(), Stopped::OutOfBounds);
    assert_eq!(
        Landmarks::new(line.clone().within(0..9), 4).unwrap_err(),
        Stopped::OutOfBounds
    );
    assert_eq!(
        Landmarks::new(line.clone().within(0..1 << 62), 4).unwrap_err(),
        Stopped::OutOfMemory
    );
    assert_eq!(
        Search::dijkstra(line.within(0..9999))
            .max_states(99)
            .landmarks(4)
            .unwrap_err(),
        Stopped::MaxStates
    );
}
