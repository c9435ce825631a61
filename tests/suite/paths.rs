//! IDA*, ranked paths, path counts and regions.

use crate::graph::{Graph, NODES, any_cost, graphs};
use crate::meter::{peak, usage};
use flatsearch::grid::{Grid, Size};
use flatsearch::{Search, Stats, Stopped, Uncountable, Weighted, count_paths, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::{Break, Continue};
use std::task::Poll;

/// Each sequence of moves that repeats no node and ends at its first goal: its nodes, and its cost if that fits.
fn every_path(graph: &Graph) -> Vec<(Vec<u32>, Option<u64>)> {
    let mut partial = Vec::from_iter(
        BTreeSet::from_iter(&graph.starts)
            .into_iter()
            .map(|&start| (vec![start], Some(0u64))),
    );
    let mut whole = Vec::new();
    while let Some((path, cost)) = partial.pop() {
        let end = path[path.len() - 1];
        if graph.goals.contains(&end) {
            whole.push((path, cost));
            continue;
        }
        for &(_, to, step) in graph
            .edges
            .iter()
            .filter(|edge| edge.0 == end && !path.contains(&edge.1))
        {
            partial.push((
                [&path[..], &[to]].concat(),
                cost.and_then(|cost| cost.checked_add(step)),
            ));
        }
    }
    whole
}

fn reach(graph: &Graph, starts: &[u32]) -> BTreeSet<u32> {
    let edges = graph
        .edges
        .iter()
        .map(|&(from, to, _)| (from, to, 0))
        .collect();
    let costs = Graph {
        edges,
        starts: starts.to_vec(),
        ..graph.clone()
    }
    .costs(0);
    (0..NODES)
        .filter(|&node| costs[node as usize].is_some())
        .collect()
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn ida_star_agrees_with_the_oracle(graph in graphs(any_cost()), max_cost in prop_oneof![0..9u64, Just(u64::MAX)], shifts in vec(0..3u32, 10)) {
        let exact = |node| Graph { starts: vec![node], ..graph.clone() }.best(u64::MAX).unwrap_or(u64::MAX);
        let heuristics = Vec::from_iter((0..NODES).map(|node| exact(node) >> (31 * shifts[node as usize])));
        let search = Search::ida_star(&graph, |&node| heuristics[node as usize]).max_cost(max_cost);
        graph.check(search.clone().path(), max_cost);
        prop_assert_eq!(search.clone().nearest_goal(), search.clone().path().map(|path| (*path.goal(), path.cost())));
        let mut running = search.clone().start();
        prop_assert_eq!(std::iter::repeat_with(|| running.step(1)).find(Poll::is_ready), Some(Poll::Ready(search.path())));
        prop_assert_eq!(Search::ida_star(graph.boxed(|cost| cost), |_| 0u8).max_cost(max_cost).cost(), graph.best(max_cost));
    }

    #[test]
    fn ranked_paths_are_all_the_paths_in_order(graph in graphs(any_cost()), max_cost in prop_oneof![0..300u64, Just(u64::MAX)]) {
        let mut cheapest = BTreeMap::new();
        for (path, cost) in every_path(&graph) {
            if let Some(cost) = cost.filter(|&cost| cost <= max_cost) {
                cheapest.entry(path).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
            }
        }
        let ranked = Vec::from_iter(Search::dijkstra(&graph).max_cost(max_cost).ranked_paths());
        prop_assert!(ranked.is_sorted_by_key(|path| path.cost()) && ranked.len() == cheapest.len());
        prop_assert_eq!(BTreeMap::from_iter(ranked.iter().map(|path| (path.states().to_vec(), path.cost()))), cheapest);
for path in ranked.iter() { graph.replay(path); }
        let owning = Search::dijkstra(graph.boxed(|cost| cost)).max_cost(max_cost).ranked_paths();
        prop_assert!(owning.map(|path| path.cost()).eq(ranked.iter().map(|path| path.cost())));
    }

    #[test]
    fn count_paths_agrees_with_the_oracle(mut graph in graphs(0..4u64)) {
        // Most edges lead upwards, so that cycles are not the rule.
        graph.edges.retain(|&(from, to, cost)| !graph.goals.contains(&from) && (from < to || cost == 0));
        let reached = reach(&graph, &graph.starts);
        let is_endless = graph.edges.iter().any(|&(from, to, _)| {
            let onward = reach(&graph, &[to]);
            reached.contains(&from) && onward.contains(&from) && graph.goals.iter().any(|goal| onward.contains(goal))
        });
        let count = if is_endless { Err(Uncountable::Cycle) } else { Ok(every_path(&graph).len() as u128) };
        prop_assert_eq!((count_paths(&graph), count_paths(graph.boxed(|cost| cost))), (count, count));
    }

    #[test]
    fn each_region_is_what_its_start_adds(graph in graphs(Just(1)), starts in vec(0..NODES, 0..12)) {
        let graph = Graph { starts, ..graph };
        let mut regions = Search::bfs(&graph).regions();
        for (place, &start) in graph.starts.iter().enumerate() {
            let new = &reach(&graph, &[start]) - &reach(&graph, &graph.starts[..place]);
            if !new.is_empty() {
                let region = regions.next().unwrap();
                prop_assert_eq!((region[0], region.len(), BTreeSet::from_iter(region)), (start, new.len(), new));
            }
        }
        prop_assert_eq!(regions.next(), None);
        let owning = Vec::from_iter(Search::bfs(graph.boxed(|cost| cost)).regions().flatten().map(|node| *node));
        prop_assert_eq!(owning, Vec::from_iter(Search::bfs(&graph).regions().flatten()));
    }

    #[test]
    fn a_grid_labels_its_regions_in_reading_order(rows in 0..7usize, cols in 0..7usize, values in vec(0..2u8, 36)) {
        let grid = Grid::from_vec(Size::new(rows, cols), values[..rows * cols].to_vec()).unwrap();
        // Each cell learns of the first in its region.
        let mut first = Grid::from_fn(grid.size(), |cell| cell.row * cols + cell.col);
        for (cell, value) in (0..36).flat_map(|_| grid.iter()) {
            first[cell] = grid.neighbors(cell).filter(|next| next.1 == value).fold(first[cell], |least, next| least.min(first[next.0]));
        }
        let firsts = BTreeSet::from_iter(first.as_slice());
        prop_assert_eq!(grid.label_regions(|a, b| a == b), first.map(|first| firsts.range::<&usize, _>(..first).count()));
    }
}

fn line(end: u32) -> impl Weighted<State = u32, Cost = u8> + Clone {
    let steps = from_fn([0u32], move |&n, out| {
        [n.saturating_sub(1), n.saturating_sub(2), end.min(n + 1)]
            .into_iter()
            .for_each(|next| out.push(1, next))
    });
    steps.goal(move |&n| n == end).weighted()
}

fn square(side: u8) -> impl Weighted<State = (u8, u8), Cost = u8> {
    let steps = from_fn([(0u8, 0u8)], move |&(x, y), out| {
        out.push_if(x < side, 1, (x + 1, y));
        out.push_if(y < side, 1, (x, y + 1));
    });
    steps
        .within((0..99, 0..99))
        .goal(move |&at| at == (side, side))
        .weighted()
}

#[test]
fn ida_star_needs_memory_only_for_its_depth() {
    assert_eq!(
        Search::ida_star(line(200_000), |n| 200_000 - n)
            .max_states(200_001)
            .cost(),
        Ok(Some(200_000))
    );
    assert_eq!(
        Search::ida_star(line(2000), |_| 0).max_states(9999).cost(),
        Err(Stopped::MaxStates)
    );
    let tree = from_fn([1u32], |&n, out| {
        (0..2).for_each(|bit| out.push(1, 2 * n + bit))
    })
    .goal(|&n| n == 1 << 18);
    // Its half a million nodes would take 18 MiB.
    assert!(
        peak(|| assert_eq!(Search::ida_star(tree.weighted(), |_| 0).cost(), Some(18))) < 1 << 20
    );
}

#[test]
fn ida_star_ends_on_a_cycle_that_outlasts_a_pruning() {
    let ring = from_fn([0u32], |&n, out| out.push(0, (n + 1) % 9000)).weighted();
    assert_eq!(
        Search::ida_star(ring, |_| 0).max_states(9000).cost(),
        Ok(None)
    );
}

#[test]
fn ida_star_does_not_try_every_order_of_the_same_moves() {
    // There are 10^11 shortest paths.
    let grid = from_fn([(0u8, 0u8)], |&(x, y), out| {
        [(x + 1, y), (x, y + 1)]
            .into_iter()
            .for_each(|to| out.push(1, to))
    });
    let search = Search::ida_star(grid.goal(|&at| at == (20, 20)).weighted(), |_| 0);
    assert_eq!(search.max_states(50_000).cost(), Ok(Some(40)));
}

#[test]
fn ida_star_wastes_no_visit_on_a_plateau_and_little_memory_on_many_moves() {
    let wide = from_fn([(0u32, 0u32)], |&(depth, name), out| {
        for turn in 0..2000 {
            out.push(1, (depth + 1, name.wrapping_mul(2003).wrapping_add(turn)));
        }
    });
    let wide = wide.goal(|&(depth, _)| depth == 30).weighted();
    let search = Search::ida_star(&wide, |&(depth, _)| 30u32.saturating_sub(depth)).max_states(31);
    assert!(peak(|| assert_eq!(search.cost(), Ok(Some(30)))) < 8 << 20);
}

#[test]
fn rounding_costs_ida_star_no_pass_and_no_path() {
    let tenths = from_fn([0u32], |&n, out| out.push(0.1, n + 1))
        .goal(|&n| n == 100)
        .weighted();
    let search = Search::ida_star(&tenths, |&n| f64::from(n.abs_diff(100)) * 0.1);
    let cost: Option<f64> = Search::dijkstra(&tenths).cost();
    assert_eq!(search.clone().max_states(101).cost(), Ok(cost));
    assert_eq!(search.clone().max_cost(cost.unwrap()).cost(), cost);
    assert_eq!(search.max_cost(cost.unwrap() - 1e-10).cost(), None);
}

#[test]
#[should_panic(expected = "overflow")]
fn ida_star_does_not_hide_an_overflow() {
    let _ = Search::ida_star(Graph::new(&[(0, 1, u64::MAX), (1, 2, 1)], 0, 2), |_| 0).cost();
}

#[test]
fn ranked_paths_are_lazy_and_share_their_memory() {
    let (costs, used) = usage(|| {
        Vec::from_iter(
            Search::dijkstra(square(60))
                .ranked_paths()
                .take(5)
                .map(|path| path.cost()),
        )
    });
    assert!(costs == [120; 5] && used.peak < 1 << 20, "{used:?}");

    // A path with no rival is not searched again for each of its states.
    let expanded = Cell::new(0);
    let road = from_fn([0u32], |&n, out| {
        expanded.set(expanded.get() + 1);
        for next in [n.saturating_sub(1), n + 1] {
            out.push(1, next);
        }
    });
    assert_eq!(
        Search::dijkstra(road.goal(|&n| n == 20_000).weighted())
            .ranked_paths()
            .count(),
        1
    );
    assert!(expanded.get() < 7 * 20_000);
}

#[test]
fn an_endless_detour_holds_up_no_other() {
    // Two ways lead to 3, and from each state a third leads off for ever.
    let roads = from_fn([0u64], |&n, out| {
        for (from, to, cost) in [(0, 1, 1), (0, 2, 9000), (1, 3, 1), (2, 3, 1)] {
            out.push_if(from == n, cost, to);
        }
        out.push(1, n + 10);
    });
    let ranked = Search::dijkstra(roads.goal(|&n| n == 3).weighted())
        .max_states(100_000)
        .ranked_paths();
    assert_eq!(
        Vec::from_iter(ranked.map(|path| path.map(|path| path.cost()))),
        [Ok(2), Ok(9001), Err(Stopped::MaxStates)]
    );
}

#[test]
fn a_watcher_can_stop_ranked_paths_between_any_two_searches() {
    let expanded = Cell::new(0);
    let road = from_fn([0u32], |&n, out| {
        expanded.set(expanded.get() + 1);
        out.push(1, n + 1);
    });
    let road = road.goal(|&n| n == 20_000).weighted();
    for most in (10_000..100_000).step_by(10_000) {
        expanded.set(0);
        let watcher = |_: &Stats| {
            if expanded.get() < most {
                Continue(())
            } else {
                Break(())
            }
        };
        let last = Search::dijkstra(&road).watch(watcher).ranked_paths().last();
        // Making the first path, which no limit covers, expands its states twice.
        let is_in_path = (20_000..=60_000).contains(&most);
        assert_eq!(last, Some(Err(Stopped::Cancelled)));
        assert!(
            is_in_path || expanded.get() < most + 5000,
            "{most} {expanded:?}"
        );
    }
}

#[test]
fn count_paths_goes_deep_and_high() {
    assert_eq!(
        count_paths(square(65)),
        Ok(95_067_625_827_960_698_145_584_333_020_095_113_100)
    );
    assert_eq!(count_paths(square(66)), Err(Uncountable::Overflow));
    assert_eq!(count_paths(line(300_000)), Err(Uncountable::Cycle));
    let stairs = from_fn([0u32], |&n, out| out.push((), n + 1))
        .within(9..1_000_000)
        .goal(|&n| n == 1_000_000);
    assert_eq!(count_paths(&stairs), Ok(1));
}

#[test]
fn regions_keep_to_their_limits() {
    let tens = from_fn(0..40u32, |&n, out| out.push_if(n % 10 < 9, (), n + 1)).within(0..40);
    assert!(
        Search::bfs(&tens)
            .max_cost(3)
            .regions()
            .map(|region| region.len())
            .eq([4, 4, 2].repeat(4))
    );
    let sizes = Search::bfs(&tens)
        .max_states(25)
        .regions()
        .map(|region| region.map(|region| region.len()));
    assert!(sizes.eq([Ok(10), Ok(10), Err(Stopped::MaxStates)]));
}
