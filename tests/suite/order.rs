//! The engines keep the textbook's order, so a problem sees each call that it would expect, and no other.

use crate::graph::{Graph, NODES, any_cost, graphs};
use flatsearch::{
    Path, Problem, Reversible, Running, Search, Stopped, Weighted, ZeroOne, compat, from_fn,
};
use proptest::collection::vec;
use proptest::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::task::Poll;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Successors(u32),
    IsGoal(u32),
    Other,
}

/// `graph`, with every call noted in `log`. It gives no moves from a node that it has expanded before.
fn spied<'a>(
    graph: &'a Graph,
    log: &'a RefCell<Vec<Call>>,
) -> impl Weighted<State = u32, Move = usize, Cost = u64> {
    let moves = from_fn(graph.starts.clone(), |&node, out| {
        if !log.borrow().contains(&Call::Successors(node)) {
            graph.successors(&node, out);
        }
        log.borrow_mut().push(Call::Successors(node));
    });
    let is_goal = |&node: &u32| {
        log.borrow_mut().push(Call::IsGoal(node));
        graph.is_goal(&node)
    };
    moves
        .within(graph.bounds())
        .goal(is_goal)
        .with_cost(|from, edge, to| {
            log.borrow_mut().push(Call::Other);
            graph.cost(from, edge, to)
        })
}

/// Holds a search's calls to the promises. `key` is what the states must be expanded in the order of.
#[track_caller]
fn check_calls(
    graph: &Graph,
    path: Option<Path<u32, usize>>,
    log: Vec<Call>,
    key: impl Fn(u32) -> u64,
) {
    let expanded = log.iter().filter_map(|call| {
        if let Call::Successors(node) = call {
            Some(*node)
        } else {
            None
        }
    });
    let expanded = Vec::from_iter(expanded);
    assert_eq!(
        BTreeSet::from_iter(&expanded).len(),
        expanded.len(),
        "a state was expanded twice"
    );
    assert!(expanded.is_sorted_by_key(|&node| key(node)));
    assert!(!expanded.iter().any(|node| graph.is_goal(node)));
    if let Some(path) = &path {
        assert_eq!(log.last(), Some(&Call::IsGoal(*path.goal())));
    }
    graph.check(path, u64::MAX);
}

fn finish<S, M>(mut running: Running<'_, S, M>, states: u64) -> Option<Path<S, M>> {
    loop {
        if let Poll::Ready(path) = running.step(states) {
            return path;
        }
    }
}

/// A square of uneven ground with many ties, to be crossed from corner to corner.
fn ground(
    side: u32,
    seed: u32,
    bound: u32,
) -> impl Weighted<State = u32, Move = (), Cost = ZeroOne> + Reversible + Sync {
    let steps = from_fn([0], move |&at: &u32, out| {
        out.push_if(at % side + 1 < side, (), at + 1);
        out.push_if(at / side + 1 < side, (), at + side);
        out.push_if(at % side > 0, (), at.wrapping_sub(1));
        out.push_if(at >= side, (), at.wrapping_sub(side));
    });
    let cost = move |_: &u32, _: &(), to: &u32| {
        ZeroOne::from((to ^ seed).wrapping_mul(0x9E37_79B1) >> 30 > 0)
    };
    steps
        .within(0..bound)
        .undirected([side * side - 1])
        .with_cost(cost)
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn bfs_expands_each_state_once_in_order(graph in graphs(Just(1))) {
        let log = RefCell::default();
        let costs = graph.costs(u64::MAX);
        let path = Search::bfs(spied(&graph, &log)).path();
        check_calls(&graph, path, log.take(), |node| costs[node as usize].unwrap());
    }

    #[test]
    fn zero_one_bfs_expands_each_state_once_in_order(graph in graphs(0..2u64)) {
        let log = RefCell::default();
        let costs = graph.costs(u64::MAX);
        let spied = spied(&graph, &log);
        let problem = from_fn(graph.starts.clone(), |node, out| spied.successors(node, out))
            .goal(|node| spied.is_goal(node))
            .with_cost(|from, edge, to| ZeroOne::from(spied.cost(from, edge, to) == 1));
        let path = Search::zero_one_bfs(problem).path();
        check_calls(&graph, path, log.take(), |node| costs[node as usize].unwrap());
    }

    #[test]
    fn dijkstra_expands_each_state_once_in_order(graph in graphs(any_cost())) {
        let log = RefCell::default();
        let costs = graph.costs(u64::MAX);
        let path = Search::dijkstra(spied(&graph, &log)).max_cost(u64::MAX).path();
        check_calls(&graph, path, log.take(), |node| costs[node as usize].unwrap());
    }

    /// Any share of the true cost that is left is a consistent heuristic.
    #[test]
    fn astar_expands_each_state_once_in_order_of_total(graph in graphs(0..9u64), shift in 0..3u32) {
        let log = RefCell::default();
        let costs = graph.costs(u64::MAX);
        let left = |node: u32| Graph { starts: vec![node], ..graph.clone() }.best(u64::MAX).map_or(u64::MAX, |cost| cost >> shift);
        let path = Search::astar(spied(&graph, &log), |&node| left(node)).path();
        check_calls(&graph, path, log.take(), |node| costs[node as usize].unwrap().saturating_add(left(node)));
    }

    /// The heuristic aims at one node, and is not zero at the goals round it.
    #[test]
    fn astar_ends_at_the_first_goal_by_total(graph in graphs(1..9u64), target in 0..NODES) {
        let left = |node: u32| Graph { starts: vec![node], goals: vec![target], ..graph.clone() }.best(u64::MAX).unwrap_or(999);
        let total = |path: &Path<u32, usize>| path.cost() + left(*path.goal());
        let costs = graph.costs(u64::MAX);
        let least = graph.goals.iter().filter_map(|&goal| Some(costs[goal as usize]? + left(goal))).min();
        prop_assert_eq!(Search::astar(&graph, |&node| left(node)).path().as_ref().map(total), least);
    }

    #[test]
    fn extreme_heuristics_neither_panic_nor_hang(
        graph in graphs(any_cost()),
        guesses in vec(prop_oneof![Just(0), Just(u64::MAX), Just(u64::MAX - 1), any_cost()], NODES as usize),
        weight in prop_oneof![Just(1.0), Just(1.5), Just(f64::MAX)],
    ) {
        let search = Search::astar(&graph, |&node| guesses[node as usize]).weight(weight).max_cost(u64::MAX);
for path in search.clone().path().iter() { graph.replay(path); }
        prop_assert_eq!(search.closest().is_some(), !graph.starts.is_empty());
    }
}

proptest! {
    #![proptest_config(crate::seeded(20))]

    #[test]
    fn limits_pauses_and_bounds_never_change_the_path(
        side in 2..120u32,
        seed: u32,
        states in 1..200u64,
        bound in prop_oneof![0..20_000u32, 0..1u32 << 22, Just(u32::MAX)],
    ) {
        let tight = ground(side, seed, side * side);
        let other = ground(side, seed, bound);
        let left = |at: &u32| (2 * side - 2 - at % side - at / side) / 8;
        macro_rules! check {
            ($engine:ident $(, $heuristic:expr)?) => {
                let path = Search::$engine(&tight $(, $heuristic)?).path();
                let search = || Search::$engine(&other $(, $heuristic)?);
                prop_assert_eq!(&search().max_states(1 << 20).path(), &Ok(path.clone()));
                prop_assert_eq!(finish(search().start(), states), path, "{}", stringify!($engine));
            };
        }
        check!(bfs);
        check!(zero_one_bfs);
        check!(dijkstra);
        check!(astar, left);
        check!(bidirectional_bfs);
        check!(bidirectional_dijkstra);
    }
}

#[test]
fn a_path_has_the_moves_that_the_search_was_given() {
    let calls = Cell::new(0);
    let line = from_fn([0u8], |&n, out| {
        out.push(calls.replace(calls.get() + 1), n + 1)
    });
    let line = line.goal(|&n| n == 3).with_cost(|_, _, _| ZeroOne::One);
    assert_eq!(Search::bfs(&line).path().unwrap().moves(), [0, 1, 2]);
    assert_eq!(
        Search::zero_one_bfs(&line).path().unwrap().moves(),
        [3, 4, 5]
    );
    assert_eq!(Search::dijkstra(&line).path().unwrap().moves(), [6, 7, 8]);
    assert_eq!(
        Search::astar(&line, |_| 0).path().unwrap().moves(),
        [9, 10, 11]
    );
}

#[test]
fn the_rounding_of_f32_does_not_pile_up_along_a_path() {
    // Each stage has a direct move, and a way round that is cheaper by one.
    let stages = from_fn([0u32], |&n, out| match n {
        0 => out.push(4_194_304f32, 2),
        _ if n % 2 == 1 => out.push(0.5, n + 1),
        _ => [(2.0, n + 2), (0.5, n + 1)]
            .into_iter()
            .for_each(|(cost, to)| out.push(cost, to)),
    });
    let stages = stages.goal(|&n| n == 2002).weighted();
    assert_eq!(Search::dijkstra(&stages).cost(), Some(4_195_304.0));
    assert_eq!(Search::astar(&stages, |_| 0f32).cost(), Some(4_195_304.0));
}

#[test]
#[should_panic(expected = "overflow")]
fn a_cost_too_great_for_f32_is_not_given_as_infinity() {
    let _ = compat::dijkstra(&0, |&n| [(n + 1, f32::MAX)], |&n| n == 2);
}

#[test]
fn astar_is_as_frugal_as_the_textbook_on_nearly_open_ground() {
    const SIDE: u64 = 200;
    let left = |at: u64| 2 * SIDE - 2 - at % SIDE - at / SIDE;
    let mut ours = [0, 0];
    let mut textbook = 0;
    for seed in 0..20 {
        let steps = |at: u64| {
            let beside = [
                (at % SIDE + 1 < SIDE, at + 1),
                (at / SIDE + 1 < SIDE, at + SIDE),
                (!at.is_multiple_of(SIDE), at.wrapping_sub(1)),
                (at >= SIDE, at.wrapping_sub(SIDE)),
            ];
            let is_open = move |to: u64| {
                left(to) < 4 || (to * to + seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 59 > 0
            };
            beside
                .into_iter()
                .filter_map(move |(is_inside, to)| (is_inside && is_open(to)).then_some(to))
        };
        for (calls, scale) in ours.iter_mut().zip([1, 1 << 33]) {
            let count = Cell::new(0);
            let map = from_fn([0], |&at, out| {
                count.set(count.get() + 1);
                for to in steps(at) {
                    out.push(scale, to);
                }
            });
            assert!(
                Search::astar(map.goal(|&at| left(at) == 0).weighted(), |&at| scale
                    * left(at))
                .cost()
                .is_some()
            );
            *calls += count.get();
        }
        // The least total comes first, and of those the greatest cost.
        let mut open = BinaryHeap::from([(!left(0), 0, 0)]);
        let mut closed = BTreeSet::new();
        while let Some((_, cost, at)) = open.pop().filter(|&(_, _, at)| left(at) > 0) {
            if closed.insert(at) {
                open.extend(steps(at).map(|to| (!(cost + 1 + left(to)), cost + 1, to)));
            }
        }
        textbook += closed.len();
    }
    assert!(
        ours[0] == ours[1] && ours[0] < textbook * 3 / 2,
        "{ours:?} against {textbook}"
    );
}

#[test]
fn bidirectional_dijkstra_keeps_to_max_states() {
    let made = Cell::new(0);
    let fan = |&n: &u64, out: &mut flatsearch::Sink<u32, u64>| {
        made.set(made.get() + 64);
        for bit in 0..64 {
            out.push(1, n ^ 1 << bit);
        }
    };
    let cube = from_fn([0], fan).backwards([u64::MAX], fan).weighted();
    // A debug build checks the first moves before it searches.
    let made_within = |states| {
        made.set(0);
        assert_eq!(
            Search::bidirectional_dijkstra(&cube)
                .max_states(states)
                .cost(),
            Err(Stopped::MaxStates)
        );
        made.get()
    };
    assert!(made_within(1000) - made_within(0) <= 1300);
}

#[test]
fn a_search_from_both_ends_outlasts_a_change_during_a_pause() {
    for pause in 1..40 {
        let is_open = AtomicBool::new(false);
        let toll = AtomicU32::new(9);
        let line = from_fn([0i32], |&n, out| {
            for to in [n - 1, n + 1] {
                out.push_if((0..=50).contains(&to), (), to);
            }
            out.push_if(is_open.load(Relaxed) && (n == 2 || n == 40), (), 42 - n);
        });
        let line = line
            .undirected([50])
            .with_cost(|_, _, _| toll.load(Relaxed));
        let mut both = [
            Search::bidirectional_bfs(&line).start(),
            Search::bidirectional_dijkstra(&line).start(),
        ];
        assert!(
            both.iter_mut()
                .all(|running| running.step(pause).is_pending())
        );
        is_open.store(true, Relaxed);
        toll.store(1, Relaxed);
        for running in both {
            let path = finish(running, 5).unwrap();
            assert_eq!((path.states()[0], *path.goal()), (0, 50));
            assert!(Vec::from_iter(path.costs()).is_sorted());
        }
    }
}
