//! `compat` against the oracle, on states that are only `Clone + Eq + Hash`.

use crate::graph::{Graph, NODES, graphs};
use flatsearch::compat::prelude::*;
use flatsearch::compat::{NodeRefs, Number, num_traits};
use proptest::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::ops::Add;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Place {
    Hall(i8),
    Named(String),
}

fn place(node: u32) -> Place {
    if node.is_multiple_of(2) {
        Place::Hall(-(node as i8))
    } else {
        Place::Named(node.to_string())
    }
}

fn node(at: &Place) -> u32 {
    (0..NODES).find(|&node| place(node) == *at).unwrap()
}

/// A cost that is no built-in number.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Pence(i64);

impl Add for Pence {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl num_traits::Zero for Pence {
    fn zero() -> Self {
        Self(0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

/// The same graph, starting from node 0 alone.
fn from_zero(graph: Graph) -> Graph {
    Graph {
        starts: vec![0],
        ..graph
    }
}

fn with_unit_costs(graph: Graph) -> Graph {
    Graph {
        edges: graph
            .edges
            .iter()
            .map(|&(from, to, _)| (from, to, 1))
            .collect(),
        ..graph
    }
}

fn turned_round(graph: &Graph) -> Graph {
    let edges = graph
        .edges
        .iter()
        .map(|&(from, to, cost)| (to, from, cost))
        .collect();
    Graph {
        edges,
        starts: graph.goals.clone(),
        goals: graph.starts.clone(),
        bounds: 0..0,
    }
}

fn steps<C>(graph: &Graph, at: &Place, cost: fn(i64) -> C) -> Vec<(Place, C)> {
    let leaving = graph.edges.iter().filter(|edge| edge.0 == node(at));
    leaving
        .map(|edge| (place(edge.1), cost(edge.2 as i64)))
        .collect()
}

fn neighbours(graph: &Graph, at: &Place) -> Vec<Place> {
    steps(graph, at, drop)
        .into_iter()
        .map(|(to, ())| to)
        .collect()
}

/// The cost of the cheapest moves along `path`.
fn cost_along(graph: &Graph, path: &[Place]) -> u64 {
    let cheapest = |[from, to]: &[Place; 2]| {
        let edges = graph
            .edges
            .iter()
            .filter(|edge| (edge.0, edge.1) == (node(from), node(to)));
        edges.map(|edge| edge.2).min().unwrap()
    };
    path.array_windows().map(cheapest).sum()
}

/// The same, for a path that must run from a start to a goal.
fn replay(graph: &Graph, path: &[Place]) -> u64 {
    assert!(graph.starts.contains(&node(&path[0])));
    assert!(graph.goals.contains(&node(&path[path.len() - 1])));
    cost_along(graph, path)
}

/// The cost of each path that repeats no node and ends at the first goal that it meets, by trying them all.
fn costs_of_all_paths(graph: &Graph) -> Vec<u64> {
    let mut partial = vec![vec![place(0)]];
    let mut costs = Vec::new();
    while let Some(path) = partial.pop() {
        let end = &path[path.len() - 1];
        if graph.goals.contains(&node(end)) {
            costs.push(cost_along(graph, &path));
            continue;
        }
        for next in BTreeSet::from_iter(neighbours(graph, end).iter().map(node)) {
            if !path.contains(&place(next)) {
                partial.push([&path[..], &[place(next)]].concat());
            }
        }
    }
    costs.sort_unstable();
    costs
}

fn check_cheapest_paths<C: Number + Debug + Send>(graph: &Graph, cost: fn(i64) -> C) {
    let start = place(0);
    let next = |at: &Place| steps(graph, at, cost);
    let is_goal = |at: &Place| graph.goals.contains(&node(at));
    // It is never too high, but it is inconsistent, and negative here and there.
    let costs_left = turned_round(graph).costs(u64::MAX);
    let left = |at: &Place| match (node(at) % 3, costs_left[node(at) as usize]) {
        (0, _) => cost(0),
        (1, Some(left)) if left > 0 => cost(left as i64 - 2),
        (_, left) => cost(left.unwrap_or(50) as i64),
    };
    let best = graph.best(u64::MAX);
    let answers = [
        dijkstra(&start, next, is_goal),
        astar(&start, next, left, is_goal),
        fringe(&start, next, left, is_goal),
        idastar(&start, next, left, is_goal),
        #[cfg(feature = "rayon")]
        flatsearch::compat::parallel::dijkstra(&start, next, is_goal),
        #[cfg(feature = "rayon")]
        flatsearch::compat::parallel::astar(&start, next, left, is_goal),
    ];
    for found in answers {
        let found = found.map(|(path, total)| (replay(graph, &path), total));
        assert_eq!(found, best.map(|best| (best, cost(best as i64))));
    }

    let costs = graph.costs(u64::MAX);
    let backward = turned_round(graph);
    for end in 0..NODES {
        let found =
            dijkstra_bidirectional(&start, &place(end), next, |at| steps(&backward, at, cost));
        let found = found.map(|(path, total)| (cost_along(graph, &path), total));
        assert_eq!(
            found,
            costs[end as usize].map(|best| (best, cost(best as i64)))
        );
    }

    let reached = Vec::from_iter(dijkstra_reach(&start, next));
    assert_eq!(reached.len(), costs.iter().flatten().count());
    assert!(reached.is_sorted_by(|a, b| a.total_cost <= b.total_cost));
    for item in reached {
        assert_eq!(
            item.total_cost,
            cost(costs[node(&item.node) as usize].unwrap() as i64)
        );
    }

    let ranked = yen(&start, next, is_goal, 6);
    assert!(
        ranked
            .iter()
            .all(|(path, total)| *total == cost(replay(graph, path) as i64))
    );
    let expected = Vec::from_iter(costs_of_all_paths(graph).into_iter().take(6));
    assert_eq!(
        Vec::from_iter(ranked.iter().map(|(path, _)| replay(graph, path))),
        expected
    );
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn cheapest_paths_agree_with_the_oracle_for_any_type_of_cost(graph in graphs(0..9u64).prop_map(from_zero)) {
        check_cheapest_paths(&graph, |cost| cost as i16);
        check_cheapest_paths(&graph, |cost| cost as f32);
        check_cheapest_paths(&graph, Pence);
    }

    #[test]
    fn astar_lists_every_cheapest_path(graph in graphs(1..4u64).prop_map(from_zero)) {
        let costs_left = turned_round(&graph).costs(u64::MAX);
        let left = |&at: &u32| costs_left[at as usize].unwrap_or(50) * u64::from(at % 2);
        let next = |at: &Place| steps(&graph, at, |cost| cost as u64);
        let bag = astar_bag_collect(&place(0), next, |at| left(&node(at)), |at| graph.goals.contains(&node(at)));
        let listed = bag.into_iter().flat_map(|(paths, _)| paths).map(|path| Vec::from_iter(path.iter().map(node)));
        prop_assert_eq!(BTreeSet::from_iter(listed), graph.cheapest_paths());

        let all = flatsearch::Search::astar(&graph, left).shortest_paths();
        prop_assert_eq!(BTreeSet::from_iter(all.iter().flat_map(|all| all.paths())), graph.cheapest_paths());
    }

    #[cfg(feature = "std")]
    #[test]
    fn maps_of_parents_agree_with_the_oracle(graph in graphs(0..9u64).prop_map(from_zero)) {
        let next = |at: &Place| steps(&graph, at, Pence);
        let parents = dijkstra_all(&place(0), next);
        for (end, cost) in (0..).map(place).zip(graph.costs(u64::MAX)).skip(1) {
            let found = parents.get(&end).map(|way| [way.1.0 as u64, cost_along(&graph, &build_path(&end, &parents))]);
            prop_assert_eq!(found, cost.map(|cost| [cost; 2]));
        }
        let (parents, end) = dijkstra_partial(&place(0), next, |at| graph.goals.contains(&node(at)));
        prop_assert_eq!(end.map(|end| replay(&graph, &build_path(&end, &parents))), graph.best(u64::MAX));
    }

    #[test]
    fn the_fewest_moves_from_several_starts_agree_with_the_oracle(graph in graphs(Just(1))) {
        let [starts, ends] = [&graph.starts, &graph.goals].map(|nodes| Vec::from_iter(nodes.iter().copied().map(place)));
        let starts = NodeRefs::from_iter(&starts);
        let ends = NodeRefs::from_iter(&ends);
        let backward = turned_round(&graph);
        let next = |at: &Place| neighbours(&graph, at);
        let answers = [
            bfs(starts.clone(), next, |at| ends.contains(at)),
            bfs_bidirectional(starts.clone(), ends.clone(), next, |at| neighbours(&backward, at)),
            #[cfg(feature = "rayon")]
            flatsearch::compat::parallel::bfs(starts.clone(), next, |at| ends.contains(at)),
        ];
        for path in answers {
            prop_assert_eq!(path.map(|path| replay(&graph, &path)), graph.best(u64::MAX));
        }
    }

    #[test]
    fn searches_without_costs_agree_with_the_oracle(graph in graphs(Just(1)).prop_map(from_zero)) {
        let next = |at: &Place| neighbours(&graph, at);
        let is_goal = |at: &Place| graph.goals.contains(&node(at));
        let best = graph.best(u64::MAX);
        let moves = graph.costs(u64::MAX);
        prop_assert_eq!(iddfs(place(0), next, is_goal).map(|path| replay(&graph, &path)), best);
        prop_assert_eq!(dfs(place(0), next, is_goal).map(|path| replay(&graph, &path) >= best.unwrap()), best.map(|_| true));

        let ways_back = graph.edges.iter().filter(|edge| edge.1 == 0).filter_map(|edge| moves[edge.0 as usize]);
        let round_trip = bfs_loop(&place(0), next).map(|path| cost_along(&graph, &path));
        prop_assert_eq!(round_trip, ways_back.min().map(|moves| moves + 1));

        let reachable = moves.iter().flatten().count();
        let nearest_first = Vec::from_iter(bfs_reach(place(0), next).map(|at| moves[node(&at) as usize].unwrap()));
        prop_assert!(nearest_first.is_sorted() && nearest_first.len() == reachable);
        let depth_first = Vec::from_iter(dfs_reach(place(0), next).map(|at| node(&at)));
        prop_assert_eq!((depth_first.len(), BTreeSet::from_iter(depth_first).len()), (reachable, reachable));
    }

    #[test]
    fn paths_are_counted_as_a_recursion_counts_them(graph in graphs(0..9u64).prop_map(with_unit_costs)) {
        fn count(graph: &Graph, at: u32) -> usize {
            let onward = graph.edges.iter().filter(|edge| edge.0 == at && edge.1 > at);
            if graph.goals.contains(&at) { 1 } else { onward.map(|edge| count(graph, edge.1)).sum() }
        }
        let onward = |at: &Place| Vec::from_iter(neighbours(&graph, at).into_iter().filter(|to| node(to) > node(at)));
        prop_assert_eq!(count_paths(place(0), onward, |at| graph.goals.contains(&node(at))), count(&graph, 0));
    }
}

#[test]
fn a_reach_expands_only_the_states_that_it_has_given() {
    for count in [1, 2, 3, 50, 5000] {
        let expanded = RefCell::new(Vec::new());
        let children = |&n: &u64| {
            expanded.borrow_mut().push(n);
            [n + 1, n + 2]
        };
        assert_eq!(
            Vec::from_iter(bfs_reach(0, children).take(count)),
            expanded.take()
        );
        assert_eq!(
            Vec::from_iter(dfs_reach(0, children).take(count)),
            expanded.take()
        );
        let cheapest_first = dijkstra_reach(&0, |n| children(n).map(|child| (child, 1)));
        assert_eq!(
            Vec::from_iter(cheapest_first.take(count).map(|item| item.node)),
            expanded.take()
        );
    }
}

#[test]
fn no_closure_is_called_after_a_goal() {
    let tested = RefCell::new(Vec::new());
    let is_goal = |&n: &u32| {
        tested.borrow_mut().push(n);
        n == 4
    };
    assert_eq!(bfs(&0, |&n| n + 1.., is_goal), Some(vec![0, 4]));
    assert_eq!(tested.take(), [0, 1, 2, 3, 4]);
    assert_eq!(
        dijkstra(&0, |&n| [(n + 1, 1), (n + 2, 2)], is_goal)
            .unwrap()
            .1,
        4
    );
    assert_eq!(tested.take(), [0, 1, 2, 3, 4]);
}

#[test]
fn a_negative_heuristic_steers() {
    let mut calls = 0;
    let plane = |&(x, y): &(i32, i32)| {
        calls += 1;
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1))
    };
    let left = |&(x, y): &(i32, i32)| (50 - x).abs() + (50 - y).abs() - 1000;
    assert_eq!(
        astar(&(0, 0), plane, left, |&at| at == (50, 50)).unwrap().1,
        100
    );
    assert_eq!(calls, 100);
}

#[test]
fn a_path_of_a_million_states_needs_no_deep_stack() {
    const END: u32 = 1_000_000;
    let next = |&n: &u32| (n < END).then_some(n + 1);
    let step = |n: &u32| next(n).map(|to| (to, 1));
    let left = |&n: &u32| END - n;
    let is_end = |&n: &u32| n == END;
    let lengths = [
        bfs(&0, next, is_end).unwrap().len(),
        dfs(0, next, is_end).unwrap().len(),
        dfs_reach(0, next).count(),
        astar(&0, step, left, is_end).unwrap().0.len(),
        idastar(&0, step, left, is_end).unwrap().0.len(),
        astar_bag_collect(&0, step, left, is_end).unwrap().0[0].len(),
        yen(&0, step, is_end, 1)[0].0.len(),
    ];
    assert_eq!(lengths, [END as usize + 1; _]);
    assert_eq!(count_paths(0, next, is_end), 1);
}

#[test]
fn every_integer_is_a_cost_and_comes_back_as_itself() {
    macro_rules! check {
        ($($number:ty),+) => {$(
            let found = dijkstra(&0, |&n| [(n + 1, 20 as $number)], |&n| n == 6);
            assert_eq!(found.unwrap().1, 120 as $number);
        )+};
    }
    check!(i8, u128, isize, f32);
}

#[test]
#[should_panic(expected = "overflow")]
fn a_cost_that_overflows_its_type_panics() {
    let _ = dijkstra(&0, |&n| (n < 2).then_some((n + 1, 100i8)), |&n| n == 2);
}

#[test]
#[should_panic(expected = "overflow")]
fn a_float_sum_does_not_come_back_as_infinity() {
    let _ = dijkstra(&0, |&n| (n < 2).then_some((n + 1, f32::MAX)), |&n| n == 2);
}

#[cfg(feature = "std")]
#[test]
#[should_panic(expected = "cycle")]
fn parents_that_go_round_a_cycle_panic() {
    let _ = build_path(&0, &[(0, (1, 0)), (1, (0, 0))].into());
}

#[cfg(feature = "std")]
#[test]
fn a_running_search_is_sync_even_if_its_problem_is_not() {
    let calls = std::cell::Cell::new(0);
    let line = flatsearch::from_fn([0u32], move |&n, out| out.push(calls.replace(n), n + 1));
    let mut running: flatsearch::Running<'static, u32, u32> = flatsearch::Search::bfs(line).start();
    assert!(running.step(10).is_pending());
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| running.stats().reached).join().unwrap()),
        11
    );
}
