//! Closures that change or fail, confined searches, shared and generic types, and answers that name a limit.

use crate::graph::{Graph, NODES, graphs};
use flatsearch::grid::{Cell, Lattice, Size, Walker};
use flatsearch::{
    Outcome, Problem, Search, bfs, bidirectional_bfs, dijkstra, from_fn, from_fn_mut, impl_state,
    try_from_fn,
};
use proptest::prelude::*;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_confined_search_takes_no_move_out_of_bounds(mut graph in graphs(0..4u64), is_undirected: bool) {
        graph.edges.extend(graph.edges.clone().into_iter().filter(|_| is_undirected).map(|(from, to, cost)| (to, from, cost)));
        let inside = Graph { edges: graph.edges.iter().copied().filter(|edge| graph.bounds.contains(&edge.1)).collect(), ..graph.clone() };
        let steps = from_fn(graph.starts.clone(), |&at, out| graph.edges.iter().for_each(|&(from, to, cost)| out.push_if(from == at, cost, to)));
        let steps = steps.confined_to(graph.bounds.clone()).weighted();
        let both_ways = steps.clone().backwards(graph.goals.clone(), |&at, out| {
for &(from, to, cost) in graph.edges.iter() { out.push_if(to == at, cost, from); }
        });
        prop_assert_eq!(Search::dijkstra(&both_ways).cost(), inside.best(u64::MAX));
        prop_assert_eq!(Search::bidirectional_dijkstra(&both_ways).cost(), inside.best(u64::MAX));
        if is_undirected {
            let path = bidirectional_bfs(steps.undirected(graph.goals.clone()));
            prop_assert_eq!(path.map(|path| path.cost()), Search::bfs(&inside).cost());
        }
    }

    #[test]
    fn the_first_error_ends_any_search(graph in graphs(0..4u64), fails_at in 1..40usize, engine in 0..4u8) {
        let mut calls = 0;
        let steps = try_from_fn(graph.starts.clone(), |node, out| {
            calls += 1;
            graph.successors(node, out);
            if calls >= fails_at { Err(calls) } else { Ok(()) }
        });
        let steps = steps.with_cost(|_, &edge, _| graph.edges[edge].2).backwards(graph.goals.clone(), |&at, out| {
for (edge, &(from, to, _)) in graph.edges.iter().enumerate() { out.push_if(to == at, edge, from); }
        });
        let answer = steps.run(|problem| match engine {
            0 => dijkstra(problem),
            1 => Search::ida_star(problem, |_| 0).path(),
            2 => Search::dijkstra(problem).ranked_paths().next(),
            _ => bidirectional_bfs(problem).and_then(|_| Search::bidirectional_dijkstra(problem).path()),
        });
        match answer {
            Ok(path) => graph.check(path, u64::MAX),
            Err(call) => prop_assert_eq!((call, calls), (fails_at, fails_at)),
        }
    }

    #[test]
    fn an_outcome_tells_no_path_from_a_cut(graph in graphs(0..2u64), max_cost in 0..4u64) {
        let counted = Graph { edges: graph.edges.iter().map(|&(from, to, _)| (from, to, 1)).collect(), ..graph.clone() };
        for (graph, outcome) in [
            (&graph, Search::dijkstra(&graph).max_cost(max_cost).outcome()),
            (&graph, Search::zero_one_bfs(graph.zero_one()).max_cost(max_cost).outcome()),
            (&counted, Search::bfs(&counted).max_cost(max_cost).max_states(NODES.into()).outcome().unwrap()),
        ] {
            let is_cut = graph.costs(max_cost) != graph.costs(u64::MAX);
            prop_assert_ne!(&outcome, &if is_cut { Outcome::NoPath } else { Outcome::CutOff });
            graph.check(if let Outcome::Found(path) = outcome { Some(path) } else { None }, max_cost);
        }
    }
}

#[test]
fn the_wavefront_has_an_outcome() {
    let lane = Lattice::<Walker>::new(Size::new(1, 9), |cell| cell.col != 6);
    let outcome = |goal, max_cost| {
        Search::wavefront(lane.route([Cell::new(0, 0)], [Cell::new(0, goal)]))
            .max_cost(max_cost)
            .outcome()
    };
    assert_eq!(
        [outcome(8, 4), outcome(8, 5), outcome(5, 4)],
        [Outcome::CutOff, Outcome::NoPath, Outcome::CutOff]
    );
    assert!(matches!(outcome(5, 5), Outcome::Found(path) if path.cost() == 5));
}

#[test]
fn a_closure_may_fill_a_cache() {
    let mut cache = std::collections::HashMap::new();
    let steps = from_fn_mut([1u32], |&n, out| {
        out.push(*cache.entry(n % 2).or_insert(n), n + 1)
    });
    let steps = steps.goal(|&n| n == 5).weighted();
    assert_eq!(dijkstra(&steps).unwrap().moves(), [1, 2, 1, 2]);
    assert_eq!(cache.len(), 2);
}

#[test]
#[should_panic(expected = "a law of confined_to")]
fn a_search_cannot_be_confined_to_bounds_with_no_indices() {
    let _ = from_fn([String::new()], |word, out| out.push((), word.clone())).confined_to(());
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "a law of Reversible")]
fn a_one_way_move_is_caught() {
    let _ =
        bidirectional_bfs(from_fn([0u8], |&n, out| out.push_if(n < 5, (), n + 1)).undirected([5]));
}

#[test]
fn shared_and_generic_types_are_states_and_problems() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Window<'a, T: Into<u64>, const N: usize>(&'a [T]);
    impl_state!(hashed <'a, const N: usize, T: Into<u64>> Window<'a, T, N>);

    let slide = from_fn([Window::<u8, 1>(&[1, 2, 3])], |window, out| {
        out.push((), Window(&window.0[1..]))
    });
    assert_eq!(
        bfs(Box::new(Arc::new(slide.goal(|window| window.0.is_empty()))))
            .unwrap()
            .cost(),
        3
    );
    let spell = from_fn([(Rc::<str>::from(""), Arc::new(0))], |(word, n), out| {
        out.push((), (format!("{word}a").into(), n.clone()))
    });
    assert_eq!(
        bfs(Rc::new(spell.goal(|(word, _)| word.len() == 3)))
            .unwrap()
            .cost(),
        3
    );
}

#[test]
fn slow_states_are_watched_by_the_clock() {
    let slow = from_fn([0u32], |&n, out| {
        std::thread::sleep(Duration::from_millis(5));
        out.push((), n + 1);
    });
    let mut reached = 0;
    let search = Search::bfs(slow).watch(|stats| {
        reached = stats.reached;
        ControlFlow::Break(())
    });
    assert!(search.cost().is_err() && reached < 20, "{reached}");
}

#[test]
fn stats_show_a_search_that_never_turned_flat() {
    for (len, interned) in [(100, 0), (60, 40), (1u64 << 60, 100)] {
        let line = from_fn([0u64], |&n, out| out.push_if(n < 99, 1, n + 1))
            .within(0..len)
            .weighted();
        let seen = std::cell::RefCell::new(Vec::new());
        let watcher = |stats: &flatsearch::Stats| {
            seen.borrow_mut()
                .extend((stats.reached == 100).then_some(stats.interned));
            ControlFlow::Continue(())
        };
        assert_eq!(
            (
                Search::bfs(&line).watch(watcher).cost(),
                Search::dijkstra(&line).watch(watcher).cost()
            ),
            (Ok(None), Ok(None))
        );
        assert!(seen.borrow().len() >= 2 && seen.borrow().iter().all(|&count| count == interned));
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "a law of Reversible")]
fn a_missing_predecessor_is_caught() {
    let count = from_fn([0u8], |&n, out| out.push_if(n < 5, 1, n + 1));
    let count = count.backwards([5], |&n, out| out.push_if(n > 3, 1, n - 1));
    let _ = Search::bidirectional_dijkstra(count.weighted()).cost();
}
