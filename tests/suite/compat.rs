//! `compat` against the oracle, on states that are only `Clone + Eq + Hash`.

use crate::graph::{Graph, graphs};
use flatsearch::compat::{astar, bfs, bfs_reach, dijkstra};

use proptest::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Place {
    Hall(i8),
    Named(String),
}

fn place(node: u32) -> Place {
    if node.is_multiple_of(2) { Place::Hall(-(node as i8)) } else { Place::Named(node.to_string()) }
}

/// The cost of the cheapest moves along `path`, which must run from the start to a goal.
fn replay(graph: &Graph, path: &[Place], is_goal: impl Fn(&Place) -> bool) -> u64 {
    assert!(path[0] == place(graph.starts[0]) && is_goal(&path[path.len() - 1]));
    let costs = |hop: &[Place]| {
        graph.edges.iter().filter(|edge| [place(edge.0), place(edge.1)] == hop).map(|edge| edge.2).min()
    };
    path.windows(2).map(|hop| costs(hop).unwrap()).sum()
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn each_function_agrees_with_the_oracle(graph in graphs(0..9u64)) {
        let graph = Graph { starts: vec![0], ..graph };
        let (start, mut calls) = (place(0), 0);
        let mut next = |at: &Place| {
            calls += 1;
            Vec::from_iter(graph.edges.iter().filter(|edge| place(edge.0) == *at).map(|edge| (place(edge.1), edge.2 as i16)))
        };
        let is_goal = |at: &Place| graph.goals.iter().any(|&goal| place(goal) == *at);
        for found in [dijkstra(&start, &mut next, is_goal), astar(&start, &mut next, |_| 0, is_goal)] {
            prop_assert_eq!(found.map(|(path, cost)| [replay(&graph, &path, is_goal), cost as u64]), graph.best(u64::MAX).map(|cost| [cost; 2]));
        }
        let costs = graph.costs(u64::MAX);
        #[cfg(feature = "std")]
        {
            let parents = flatsearch::compat::dijkstra_all(&start, &mut next);
            for (node, &cost) in (0..).zip(&costs).skip(1) {
                let path = flatsearch::compat::build_path(&place(node), &parents);
                prop_assert_eq!(parents.get(&place(node)).map(|way| [way.1 as u64, replay(&graph, &path, |_| true)]), cost.map(|cost| [cost; 2]));
            }
        }

        let unit = Graph { edges: graph.edges.iter().map(|edge| (edge.0, edge.1, 1)).collect(), ..graph.clone() };
        let mut plain = |at: &Place| next(at).into_iter().map(|step| step.0);
        prop_assert_eq!(bfs(&start, &mut plain, is_goal).map(|path| replay(&unit, &path, is_goal)), unit.best(u64::MAX));
        let moves = unit.costs(u64::MAX);
        let reached = Vec::from_iter(bfs_reach(start, &mut plain).map(|at| (0..).zip(&moves).find(|(node, _)| place(*node) == at).unwrap().1));
        prop_assert!(reached.is_sorted() && reached.len() == costs.iter().flatten().count() && calls > 0);
    }
}

#[test]
fn bfs_reach_is_lazy() {
    for count in [1, 2, 3, 50, 5000] {
        let mut calls = 0;
        let next = |&n: &usize| {
            calls += 1;
            [n + 1]
        };
        assert!(bfs_reach(0, next).take(count).eq(0..count) && calls < 2 * count);
    }
}

#[test]
fn every_integer_is_a_cost_and_comes_back_as_itself() {
    macro_rules! check {
        ($($number:ty),+) => {$(assert_eq!(dijkstra(&0, |&n| [(n + 1, 20 as $number)], |&n| n == 6).unwrap().1, 120 as $number);)+};
    }
    check!(i8, u128, isize, f32);
    // A heuristic that is too great for a sum is a dead end, and not zero.
    assert_eq!(astar(&0, |&n| [(n + 1, 1i128)], |&n| if n == 1 { i128::MAX } else { 0 }, |&n| n == 2), None);
}

#[test]
#[should_panic(expected = "does not fit `i8`")]
fn a_cost_that_overflows_its_type_panics() {
    dijkstra(&0, |&n| [(n + 1, 100i8)], |&n| n == 2);
}

#[cfg(feature = "std")]
#[test]
#[should_panic(expected = "cycle")]
fn parents_that_go_round_a_cycle_panic() {
    flatsearch::compat::build_path(&0, &[(0, (1, 0)), (1, (0, 0))].into());
}

#[cfg(feature = "std")]
#[test]
fn a_running_search_is_sync_even_if_its_problem_is_not() {
    let calls = std::cell::Cell::new(0);
    let line = flatsearch::from_fn([0u32], move |&n, out| out.push(calls.replace(n), n + 1));
    let mut running: flatsearch::Running<'static, u32, u32> = flatsearch::Search::bfs(line).start();
    assert!(running.step(10).is_pending());
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| running.stats().reached).join().unwrap()), 11);
}
