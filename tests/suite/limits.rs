//! Limits stop every engine, and are never mistaken for "no path".

use crate::graph::{Graph, graphs};
use flatsearch::engines::Engine;
use flatsearch::grid::{Cell, Lattice, Size, Walker};
use flatsearch::{Problem, Search, Stats, Stopped, Weighted, ZeroOne, from_fn};
use proptest::prelude::*;
use std::ops::ControlFlow;

/// One layer that never ends.
fn endless() -> impl Weighted<State = u64, Cost = ZeroOne> {
    from_fn([0u64], |&n, out| out.push((), n + 1)).with_cost(|_, _, _| ZeroOne::Zero)
}

/// What the watcher of a search is shown.
fn watched<P: Problem, E: Engine<P>>(search: Search<'_, P, E>) -> Vec<Stats> {
    let mut shown = Vec::new();
    let outcome = search.watch(|stats| {
        shown.push(*stats);
        ControlFlow::Continue(())
    });
    assert!(outcome.cost().is_ok());
    shown
}

fn check_stops<P: Problem + Clone, E: Engine<P, Sum = u64> + Clone>(search: Search<'_, P, E>) {
    assert_eq!(
        search.clone().max_states(10_000).cost(),
        Err(Stopped::MaxStates)
    );
    assert_eq!(
        search.clone().max_states(0).path().err(),
        Some(Stopped::MaxStates)
    );
    let mut calls = 0;
    let cancel = |_: &Stats| {
        calls += 1;
        if calls == 3 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    assert_eq!(
        search
            .clone()
            .max_states(1 << 30)
            .watch(cancel)
            .nearest_goal()
            .err(),
        Some(Stopped::Cancelled)
    );
    assert_eq!(calls, 3);
    #[cfg(feature = "std")]
    assert_eq!(
        search.timeout(std::time::Duration::ZERO).cost(),
        Err(Stopped::Timeout)
    );
}

#[test]
fn every_engine_can_be_stopped() {
    let endless = endless();
    check_stops(Search::bfs(&endless));
    check_stops(Search::zero_one_bfs(&endless));
    check_stops(Search::dijkstra(&endless));
    check_stops(Search::astar(&endless, |_| 0));
    let map = Lattice::<Walker>::new(Size::new(300, 300), |_| true);
    let route = map.route([Cell::new(0, 0)], [Cell::new(299, 299)]);
    check_stops(Search::wavefront(&route));
    check_stops(Search::bidirectional_bfs(&route));
}

#[test]
fn every_question_can_be_stopped() {
    let endless = endless();
    let search = Search::zero_one_bfs(&endless).max_states(50);
    assert_eq!(search.clone().distances().err(), Some(Stopped::MaxStates));
    assert_eq!(
        search.clone().shortest_paths().err(),
        Some(Stopped::MaxStates)
    );
    assert_eq!(
        search.layers().collect::<Vec<_>>(),
        [Err(Stopped::MaxStates)]
    );
    let layers: Vec<_> = Search::bfs(&endless).max_states(2).layers().collect();
    assert_eq!(
        layers,
        [Ok((0, vec![0])), Ok((1, vec![1])), Err(Stopped::MaxStates)]
    );
}

#[test]
fn max_states_is_exact() {
    let star = from_fn([0u32], |&n, out| {
        (1..100).for_each(|leaf| out.push_if(n == 0, (), leaf))
    });
    assert_eq!(
        [99, 100].map(|most| Search::bfs(&star).max_states(most).cost()),
        [Err(Stopped::MaxStates), Ok(None)]
    );
    let star = star.goal(|&n| n == 9);
    assert_eq!(
        [9, 10].map(|most| Search::bfs(&star).max_states(most).cost()),
        [Err(Stopped::MaxStates), Ok(Some(1))]
    );

    let lane = Lattice::<Walker>::new(Size::new(1, 10), |_| true);
    let route = lane.route([Cell::new(0, 0)], [Cell::new(0, 9)]);
    assert_eq!(
        [9, 10].map(|most| Search::wavefront(&route).max_states(most).cost()),
        [Err(Stopped::MaxStates), Ok(Some(9))]
    );
}

#[test]
fn a_watcher_is_called_every_few_thousand_states_and_at_the_end() {
    let line = from_fn([0u32], |&n, out| out.push_if(n < 49_999, (), n + 1)).within(0..40_000);
    let line = line.with_cost(|_, _, _| ZeroOne::One);
    let map = Lattice::<Walker>::new(Size::new(1, 50_000), |_| true);
    for (shown, hashed) in [
        (watched(Search::bfs(&line)), 10_000),
        (watched(Search::zero_one_bfs(&line)), 10_000),
        (watched(Search::dijkstra(&line)), 10_000),
        (
            watched(Search::wavefront(&map.route([Cell::new(0, 0)], []))),
            0,
        ),
    ] {
        assert!((10..=50).contains(&shown.len()), "{} calls", shown.len());
        assert!(
            shown
                .windows(2)
                .all(|pair| pair[1].reached - pair[0].reached < 5000)
        );
        let last = shown[shown.len() - 1];
        assert_eq!(
            (last.reached, last.hashed, last.cost),
            (50_000, hashed, 49_999)
        );
    }
}

#[test]
fn a_bidirectional_search_reports_both_sides() {
    let graph = Graph {
        bounds: 0..0,
        ..Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 3, 1)], 0, 3)
    };
    let [stats] = watched(Search::bidirectional_bfs(&graph))[..] else {
        panic!("one call, at the end")
    };
    assert_eq!((stats.reached, stats.hashed, stats.cost), (5, 5, 3));
}

#[cfg(feature = "std")]
#[test]
fn a_timeout_is_noticed_between_slow_states() {
    use std::time::Duration;
    let slow = from_fn([0u32], |&n, out| {
        assert!(n < 50, "the clock was not read");
        std::thread::sleep(Duration::from_millis(2));
        out.push((), n + 1);
    });
    assert_eq!(
        Search::bfs(&slow).timeout(Duration::from_millis(10)).cost(),
        Err(Stopped::Timeout)
    );
    let turns_slow = from_fn([0u32], |&n, out| {
        assert!(n < 10_200, "the clock was not read");
        std::thread::sleep(Duration::from_millis(u64::from(n >= 10_000)));
        out.push(ZeroOne::One, n + 1);
    });
    let turns_slow = turns_slow.weighted();
    let timeout = Duration::from_millis(30);
    assert_eq!(
        Search::bfs(&turns_slow).timeout(timeout).cost(),
        Err(Stopped::Timeout)
    );
    assert_eq!(
        Search::zero_one_bfs(&turns_slow).timeout(timeout).cost(),
        Err(Stopped::Timeout)
    );
    assert_eq!(
        Search::dijkstra(&turns_slow).timeout(timeout).cost(),
        Err(Stopped::Timeout)
    );
    assert_eq!(
        Search::bfs(&endless())
            .max_cost(100_000)
            .timeout(Duration::MAX)
            .cost(),
        Ok(None)
    );
}

#[cfg(feature = "std")]
#[test]
fn under_a_timeout_a_watcher_is_called_however_slow_the_states_are() {
    use std::time::Duration;
    let slow = from_fn([0u32], |&n, out| {
        assert!(n < 200, "the watcher was not called");
        std::thread::sleep(Duration::from_millis(2));
        out.push((), n + 1);
    });
    let search = Search::bfs(&slow)
        .timeout(Duration::MAX)
        .watch(|_| std::ops::ControlFlow::Break(()));
    assert_eq!(search.cost(), Err(Stopped::Cancelled));
}

#[test]
fn a_stop_names_its_cause() {
    let messages =
        [Stopped::MaxStates, Stopped::Timeout, Stopped::Cancelled].map(|stop| stop.to_string());
    assert!(
        messages
            .iter()
            .zip(["states", "time", "cancelled"])
            .all(|(message, cause)| message.contains(cause))
    );
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_limit_gives_the_right_answer_or_none_at_all(graph in graphs(0..2u64), most in 0..12u64) {
        let reachable = graph.costs(u64::MAX).iter().flatten().count() as u64;
        let zero_one = graph.zero_one();
        for outcome in [Search::zero_one_bfs(&zero_one).max_states(most).cost(), Search::dijkstra(&graph).max_states(most).cost()] {
            prop_assert!(outcome == Ok(graph.best(u64::MAX)) || (outcome == Err(Stopped::MaxStates) && most < reachable));
        }
        prop_assert_eq!(Search::bfs(&graph).max_states(most).distances().is_ok(), reachable <= most);
    }
}
