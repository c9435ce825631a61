//! Weights, costs for starts, a path to each goal, and search from both ends, against the oracle.

use crate::graph::{Graph, NODES, any_cost, graphs};
use flatsearch::{Problem, Search, Stopped, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;

/// A square of land with rough tolls, which is large enough for full batches and for pruning.
pub fn terrain(side: u32, seed: u32) -> impl Fn(u32) -> Vec<(u32, u32)> + Copy {
    move |at| {
        let (row, col) = (at / side, at % side);
        let steps = [
            (col > 0, at.wrapping_sub(1)),
            (col + 1 < side, at + 1),
            (row > 0, at.wrapping_sub(side)),
            (row + 1 < side, at + side),
        ];
        let toll = |to: u32| {
            1 + ((to ^ seed)
                .wrapping_mul(0x9E37_79B9)
                .rotate_left(13)
                .wrapping_mul(0x85EB_CA6B)
                >> 29)
        };
        steps
            .into_iter()
            .filter(|step| step.0)
            .map(|(_, to)| (toll(to), to))
            .collect()
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_weight_bounds_the_cost_and_expands_no_state_twice(graph in graphs(prop_oneof![0..9u64, 0..1u64 << 50]), weight in 1.01..4.0, cap in any_cost()) {
        // A cap keeps an exact heuristic consistent.
        let left = |&node: &u32| Graph { starts: vec![node], ..graph.clone() }.best(u64::MAX).unwrap_or(u64::MAX).min(cap);
        let path = Search::astar(&graph, left).weight(weight).path();
        prop_assert_eq!(path.is_some(), graph.best(u64::MAX).is_some());
        if let Some((path, best)) = path.zip(graph.best(u64::MAX)) {
            graph.replay(&path);
            prop_assert!(path.cost() as f64 <= weight * best as f64);
        }
        graph.check(Search::astar(&graph, left).weight(f64::NAN).path(), u64::MAX);

        let expanded = RefCell::new(BTreeSet::new());
        let watched = from_fn(graph.starts.clone(), |node, out| {
            assert!(expanded.borrow_mut().insert(*node));
            graph.successors(node, out);
        });
        let watched = watched.goal(|node| graph.is_goal(node)).with_cost(|_, &edge, _| graph.edges[edge].2);
        let cost = Search::astar(watched, |&node| cap.rotate_left(node) % 99).weight(weight).cost();
        prop_assert_eq!(cost.is_some(), graph.best(u64::MAX).is_some());
    }

    #[test]
    fn a_cost_for_a_start_is_a_move_from_nowhere(graph in graphs(0..6u64), fees in vec(0..12u64, 10), max_cost in 0..40u64) {
        let fee = |&node: &u32| fees[node as usize];
        let from = |start| Graph { starts: vec![start], ..graph.clone() };
        let cost = |node: u32| {
            let costs = graph.starts.iter().filter_map(|&start| Some(from(start).costs(u64::MAX)[node as usize]? + fee(&start)));
            costs.min().filter(|&cost| cost <= max_cost)
        };
        let search = Search::dijkstra(&graph).max_cost(max_cost).start_costs(fee);
        let best = graph.goals.iter().filter_map(|&goal| cost(goal)).min();
        let field = search.clone().distances();
        prop_assert!((0..NODES).all(|node| field.get(&node) == cost(node)));
        prop_assert_eq!(search.clone().counts().iter().map(|layer| layer.1).sum::<u64>(), field.len() as u64);
        prop_assert_eq!(search.clone().ranked_paths().next().map(|path| path.cost()), best);
        prop_assert!(search.clone().ranked_paths().take(9).map(|path| path.cost()).is_sorted());
        let is_cheapest = |&&start: &&u32| best.is_some() && from(start).best(u64::MAX).map(|cost| cost + fee(&start)) == best;
        let cheapest = BTreeSet::from_iter(graph.starts.iter().filter(is_cheapest).flat_map(|&start| from(start).cheapest_paths()));
        prop_assert_eq!(search.clone().shortest_paths().map(|all| all.paths().collect()).unwrap_or(BTreeSet::new()), cheapest);
        for path in [search.path(), Search::astar(&graph, |_| 0).start_costs(fee).max_cost(max_cost).path()] {
            let paid = path.as_ref().map(|path| path.moves().iter().map(|&edge| graph.edges[edge].2).sum::<u64>() + fee(&path.states()[0]));
            prop_assert_eq!((path.map(|path| path.cost()), paid), (best, best));
        }
    }
}

#[test]
#[should_panic = "a start's cost must never be negative"]
fn a_negative_cost_for_a_start_breaks_a_law() {
    let _ = Search::dijkstra(Graph::new(&[], 0, 0))
        .start_costs(|_| -1)
        .cost();
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn each_goal_gets_a_path_in_order(graph in graphs(any_cost()), max_cost in prop_oneof![0..9u64, Just(u64::MAX)]) {
        let priced = |price: fn(u64) -> u64| Graph { edges: graph.edges.iter().map(|&(from, to, cost)| (from, to, price(cost))).collect(), ..graph.clone() };
        let unit = priced(|_| 1);
        let zero_one = priced(|cost| cost % 2);
        let answers = [
            (&graph, Vec::from_iter(Search::dijkstra(&graph).max_cost(max_cost).goal_paths())),
            (&unit, Vec::from_iter(Search::bfs(&unit).max_cost(max_cost).goal_paths())),
            (&zero_one, Vec::from_iter(Search::zero_one_bfs(zero_one.zero_one()).max_cost(max_cost).goal_paths())),
        ];
        for (graph, paths) in answers {
            prop_assert!(paths.is_sorted_by_key(|path| path.cost()));
for path in paths.iter() { graph.replay(path); }
            let mut found = Vec::from_iter(paths.iter().map(|path| (*path.goal(), path.cost())));
            found.sort();
            let goals = (0..NODES).filter(|node| graph.is_goal(node));
            prop_assert_eq!(found, Vec::from_iter(goals.filter_map(|goal| Some((goal, graph.costs(max_cost)[goal as usize]?)))));
        }
    }
}

#[test]
fn goal_paths_are_lazy_and_keep_to_a_limit() {
    let moves = terrain(150, 1);
    let land = from_fn([11_300], |&at, out| {
        moves(at)
            .into_iter()
            .for_each(|(toll, to)| out.push(toll, to))
    });
    let land = land.within(0..22_500).goal(|&at| at % 97 == 0).weighted();
    let field = Search::dijkstra(&land).distances();
    let costs = Vec::from_iter(
        field
            .iter()
            .filter(|(at, _)| land.is_goal(at))
            .map(|(_, cost)| cost),
    );
    assert_eq!(
        Vec::from_iter(Search::dijkstra(&land).goal_paths().map(|path| path.cost())),
        costs
    );

    let mut some = Vec::from_iter(
        Search::dijkstra(&land)
            .max_states(2000)
            .goal_paths()
            .map(|path| Ok(path?.cost())),
    );
    assert_eq!(some.pop(), Some(Err(Stopped::MaxStates)));
    assert!(some.len() > 10 && some.iter().zip(costs).all(|(&got, cost)| got == Ok(cost)));
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn both_ends_meet_on_a_cheapest_path(graph in graphs(any_cost()), max_cost in prop_oneof![0..300u64, Just(u64::MAX)]) {
        let search = Search::bidirectional_dijkstra(&graph).max_cost(max_cost);
        let path = search.clone().path();
        prop_assert!(path.iter().all(|path| BTreeSet::from_iter(path).len() == path.states().len()));
        prop_assert_eq!(search.clone().nearest_goal(), path.as_ref().map(|path| (*path.goal(), path.cost())));
        graph.check(path, max_cost);

        let closures = from_fn(graph.starts.clone(), |node, out| graph.successors(node, out)).backwards(graph.goals.clone(), |&node, out| {
for (edge, &(from, to, _)) in graph.edges.iter().enumerate() { out.push_if(to == node, edge, from); }
        });
        prop_assert_eq!(Search::bidirectional_bfs(&closures).cost(), Search::bfs(&graph).cost());
        let closures = closures.with_cost(|_, &edge, _| graph.edges[edge].2);
        let mut running = Search::bidirectional_dijkstra(closures).max_cost(max_cost).start();
        graph.check(loop { if let std::task::Poll::Ready(path) = running.step(1) { break path } }, max_cost);
    }
}

#[test]
fn both_ends_meet_on_large_maps_with_any_costs() {
    for seed in 0..24 {
        let moves = terrain(110, seed);
        let goal = 12_099 - seed * 211;
        let land = from_fn([seed * 37], |&at, out| {
            moves(at)
                .into_iter()
                .for_each(|(toll, to)| out.push(toll, to))
        });
        let land = land.within(0..6_050 * (seed % 3)).undirected([goal]);
        let pairs = land.clone().with_cost(|_, &toll, _| (toll / 4, toll));
        assert_eq!(
            Search::bidirectional_dijkstra(&pairs)
                .path()
                .map(|path| path.cost()),
            Search::dijkstra(&pairs).cost()
        );
        let floats = land.clone().with_cost(|_, &toll, _| f64::from(toll) / 10.0);
        let tenths = Search::bidirectional_dijkstra(floats)
            .cost()
            .map(|cost| (10.0 * cost).round() as u64);
        assert_eq!(tenths, Search::dijkstra(land.weighted()).cost());
    }
}

#[test]
fn an_overflow_between_the_ends_is_a_panic_only_if_it_matters() {
    const HALF: u64 = 1 << 63;
    let cost = |edges: &[(u32, u32, u64)]| {
        std::panic::catch_unwind(|| Search::bidirectional_dijkstra(Graph::new(edges, 0, 9)).cost())
            .ok()
    };
    assert_eq!(cost(&[(0, 1, HALF), (1, 9, HALF)]), None);
    assert_eq!(
        cost(&[
            (0, 1, HALF),
            (1, 2, HALF),
            (2, 3, HALF),
            (3, 4, HALF),
            (4, 9, HALF)
        ]),
        None
    );
    assert_eq!(
        cost(&[(0, 1, HALF), (1, 2, HALF), (1, 9, 5)]),
        Some(Some(HALF + 5))
    );
}
