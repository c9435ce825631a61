//! Batches waste little work, and the interner loses no state, however it finds them.

use crate::meter::peak;
use flatsearch::{Hashed, Search, Stopped, Weighted, Workspace, from_fn};
use proptest::prelude::*;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

const SIDE: u32 = 150;

/// Uneven ground with a wall across most of it. It counts its expansions.
fn land(
    dearest: u32,
    goal: (u32, u32),
    expanded: &Cell<u32>,
) -> impl Weighted<State = (u32, u32), Cost = u32> {
    let steps = from_fn([(0u32, 0u32)], move |&(x, y), out| {
        expanded.set(expanded.get() + 1);
        for (way, (x, y)) in (1..).zip([
            (x + 1, y),
            (x, y + 1),
            (x.wrapping_sub(1), y),
            (x, y.wrapping_sub(1)),
        ]) {
            let noise = (x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_mul(0x85EB_CA6B) ^ way)
                .wrapping_mul(0xC2B2_AE35)
                >> 8;
            out.push_if(
                x.max(y) < SIDE && (x != 110 || y > 146),
                100 + noise % dearest,
                (x, y),
            );
        }
    });
    steps.goal(move |&at| at == goal).weighted()
}

#[test]
fn a_heuristic_that_is_too_high_expands_a_state_about_three_times_at_most() {
    for (goal, times) in [
        ((SIDE, SIDE), 150),
        ((SIDE, SIDE), 300),
        ((149, 0), 150),
        ((149, 0), 900),
    ] {
        let expanded = Cell::new(0);
        let heuristic = |&(x, y): &(u32, u32)| times * (x.abs_diff(goal.0) + y.abs_diff(goal.1));
        assert_eq!(
            Search::astar(land(101, goal, &expanded), heuristic)
                .path()
                .is_some(),
            goal.1 == 0
        );
        assert!(
            expanded.get() < SIDE * SIDE * 7 / 2,
            "{expanded:?} at {times} a step"
        );
    }
}

#[test]
fn a_cheap_way_is_not_held_up_by_dear_ones() {
    // A line of cheap moves to the goal, beside an endless tree that begins with a dear one.
    let expanded = Cell::new(0);
    let fork = from_fn([0i64], |&n, out| {
        expanded.set(expanded.get() + 1);
        out.push_if(n >= 0, 1, n + 1);
        for branch in 1..=3 {
            out.push_if(
                n <= 0,
                if n == 0 { 1 << 20 } else { branch },
                3 * n - branch,
            );
        }
    });
    assert_eq!(
        Search::dijkstra(fork.goal(|&n| n == 20_000).weighted()).cost(),
        Some(20_000)
    );
    assert!(expanded.get() == 20_000, "{expanded:?}");
}

#[test]
fn an_endless_free_region_does_not_hide_a_cheaper_goal() {
    let fork = from_fn([0u64], |&n, out| match n {
        0 => (1..=40).for_each(|to| out.push(1000 + to, to)),
        1 => {}
        _ => (0..2).for_each(|bit| out.push(0, 2 * n + 99 + bit)),
    });
    assert_eq!(
        Search::dijkstra(fork.goal(|&n| n == 1).weighted())
            .max_states(5000)
            .cost(),
        Ok(Some(1001))
    );
}

/// Its `Hash` leaves out the low bits of the second field.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Careless(i64, i64, u32);

impl Hash for Careless {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0, self.1 >> self.2).hash(hasher);
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    /// Costs of every magnitude at once put nodes in each part of the queue: its buckets, past them, and in its heap.
    #[test]
    fn the_queue_gives_nodes_in_order(seed: u64, nodes in 50..1500u64, magnitudes in 1..24u64, degree in 2..9u64) {
        let noise = |n: u64| (n ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 8;
        let moves = |from: u64| (0..degree).map(move |turn| noise(from * 9 + turn)).map(|bits| ((bits >> 32) % (2 << (bits / 7 % magnitudes)), bits % nodes));
        let mut costs = BTreeMap::new();
        let mut queue = BTreeSet::from([(0, 0)]);
        while let Some((cost, node)) = queue.pop_first() {
            costs.entry(node).or_insert_with(|| {
                queue.extend(moves(node).map(|(step, to)| (cost + step, to)));
                cost
            });
        }
        let web = from_fn([0], |&from, out| moves(from).for_each(|(step, to)| out.push(step, to))).within(0..nodes).weighted();
        let layers = Vec::from_iter(Search::dijkstra(&web).layers());
        prop_assert!(layers.is_sorted_by(|a, b| a.0 < b.0));
        prop_assert_eq!(layers.iter().map(|(_, nodes)| nodes.len()).sum::<usize>(), costs.len());
        prop_assert!(layers.iter().all(|(cost, nodes)| nodes.iter().all(|node| costs[node] == *cost)));
        for (&goal, &cost) in costs.iter().step_by(costs.len() / 12 + 1) {
            let trip = web.clone().goal(|&node| node == goal);
            prop_assert_eq!(Search::dijkstra(&trip).cost(), Some(cost));
            // It is never too high, but far from consistent.
            let left = |node: &u64| cost.saturating_sub(costs[node]) >> (node % 2);
            prop_assert_eq!(Search::astar(&trip, left).cost(), Some(cost));
            prop_assert_eq!(Search::astar(&trip, left).max_cost(cost.wrapping_sub(1)).cost().is_some(), cost == 0);
        }
    }

    /// The box must grow, move, wrap round, be given up and be tried again.
    #[test]
    fn the_interner_numbers_each_state_once(
        start in prop_oneof![Just(0), Just(i64::MAX - 20), Just(i64::MIN)],
        steps in prop::collection::vec((prop_oneof![9 => -3..4i64, 1 => any::<i64>()], -3..4i64), 1..5),
        blur in prop_oneof![Just(0), Just(1)],
    ) {
        let next = |(x, y): (i64, i64)| steps.iter().map(move |step| (x.wrapping_add(step.0), y + step.1));
        let mut seen = BTreeSet::from([(start, 0)]);
        let mut layer = vec![(start, 0)];
        let mut counts = Vec::new();
        while !layer.is_empty() && seen.len() < 6000 {
            counts.push((counts.len() as u64, layer.len() as u64));
            layer = layer.into_iter().flat_map(next).filter(|&to| seen.insert(to)).collect();
        }
        let plain = from_fn([Hashed(Careless(start, 0, blur))], |at, out| {
for (x, y) in next((at.0.0, at.0.1)) { out.push(1, Hashed(Careless(x, y, blur))); }
        });
        let plain = plain.weighted();
        let most = counts.len() as u64 - 1;
        prop_assert_eq!(&Search::bfs(&plain).max_cost(most).counts(), &counts);
        prop_assert_eq!(&Search::dijkstra(&plain).max_cost(most).counts(), &counts);
        let field = Search::dijkstra(&plain).max_cost(most).distances();
        prop_assert_eq!(seen.iter().filter_map(|&(x, y)| field.get(&Hashed(Careless(x, y, blur)))).count(), field.len());
    }
}

#[test]
fn scattered_fields_cost_memory_in_proportion() {
    let diagonal = from_fn([(0i64, 0i64)], |&(x, y), out| {
        out.push_if(x < 50_000, (), (x + 1, y - 3))
    });
    assert!(peak(|| Search::bfs(&diagonal).cost()) < 50_000 * 60);
}

#[test]
fn a_table_waits_for_the_limits_and_needs_flat_states() {
    let line = from_fn([0u32], |&n, out| out.push_if(n < 200, (), n + 1));
    let vast = || Search::bfs(line.clone().within(0..1 << 28)).max_states(10);
    assert!(peak(|| assert_eq!(vast().table::<u8>(), Err(Stopped::MaxStates))) < 1 << 20);
    let roomy = || Search::bfs(line.clone().within(0..1 << 20));
    assert_eq!(roomy().max_states(999).table::<u8>(), roomy().table());
    let words = from_fn([String::new()], |_, out| out.push((), String::new()));
    assert_eq!(
        Search::bfs(words).table::<u8>().err(),
        Some(Stopped::OutOfBounds)
    );
}

#[test]
fn the_dense_engine_reuses_a_workspace() {
    let workspace = &mut Workspace::new();
    for (len, lamps) in [(1 << 22, 3), (1 << 22, 20), (1 << 20, 4), (1 << 22, 5)] {
        let flips = from_fn([0u32], |&lit, out| {
            (0..lamps).for_each(|lamp| out.push((), lit ^ 1 << lamp))
        })
        .within(0..len);
        assert!(
            Search::dense(&flips)
                .max_states(3)
                .reuse(workspace)
                .counts()
                .is_err()
        );
        let counts = Search::dense(&flips).counts();
        assert!(
            peak(|| assert_eq!(Search::dense(&flips).reuse(workspace).counts(), counts)) < 1 << 18
        );
    }
}

#[cfg(feature = "std")]
#[test]
fn the_dense_engine_notices_a_timeout_within_a_word() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    use std::time::Duration;
    let expanded = AtomicU32::new(0);
    let slow = from_fn(0..4096u32, |&n, out| {
        expanded.fetch_add(1, Relaxed);
        std::thread::sleep(Duration::from_millis(10));
        out.push((), n);
    });
    let slow = slow.within(0..4096);
    let search = || Search::dense(&slow).timeout(Duration::from_millis(20));
    assert!(search().counts() == Err(Stopped::Timeout) && expanded.swap(0, Relaxed) < 12);
    #[cfg(feature = "rayon")]
    assert!(
        search().parallel().counts().is_err()
            && expanded.load(Relaxed) < 6 * rayon::current_num_threads() as u32
    );
}
