//! Float and pair costs against whole ones.

use crate::graph::{Graph, NODES, graphs};
use flatsearch::{Cost, Problem, Search, Weighted, astar, dijkstra, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use std::cell::Cell;
use std::f64::consts::SQRT_2;

fn priced<C: Cost>(
    graph: &Graph,
    price: impl Fn(u64) -> C,
) -> impl Weighted<State = u32, Move = usize, Cost = C> {
    from_fn(graph.starts.clone(), |node, out| {
        graph.successors(node, out)
    })
    .within(graph.bounds())
    .goal(|node| graph.is_goal(node))
    .with_cost(move |_, &edge, _| price(graph.edges[edge].2))
}

/// Holds both engines to the oracle, where `price` and `sum` keep the order of whole costs and of their sums.
fn check<C: Cost>(
    graph: &Graph,
    shifts: &[u32],
    most: u64,
    price: impl Fn(u64) -> C + Copy,
    sum: impl Fn(u64) -> C::Sum,
) {
    let problem = priced(graph, price);
    let exact = |node| {
        Graph {
            starts: vec![node],
            ..graph.clone()
        }
        .best(u64::MAX)
        .unwrap_or(0)
    };
    let heuristic = |&node: &u32| price(exact(node) * u64::from(shifts[node as usize]));
    for path in [dijkstra(&problem), astar(&problem, heuristic)] {
        assert_eq!(
            path.as_ref().map(|path| path.cost()),
            graph.best(u64::MAX).map(&sum)
        );
        let Some(path) = path else { continue };
        let hops = path.moves().iter().map(|&edge| graph.edges[edge]);
        assert!(
            hops.clone()
                .map(|hop| [hop.0, hop.1])
                .eq(path.states().windows(2))
        );
        let so_far = hops.scan(0, |total, hop| {
            Some(sum(*{
                *total += hop.2;
                total
            }))
        });
        assert!(path.costs().eq([sum(0)].into_iter().chain(so_far)));
    }
    assert_eq!(
        Search::astar(&problem, heuristic)
            .max_cost(sum(most))
            .cost(),
        graph.best(most).map(&sum)
    );
    let field = Search::dijkstra(&problem).max_cost(sum(most)).distances();
    assert!(
        (0..NODES)
            .map(|node| field.get(&node))
            .eq(graph.costs(most).into_iter().map(|cost| cost.map(&sum)))
    );
    assert!((&field).into_iter().is_sorted_by_key(|(_, cost)| cost));
}

proptest! {
    #![proptest_config(crate::seeded(700))]

    #[test]
    fn floats_are_right_at_any_scale(
        graph in graphs(prop_oneof![0..5u64, 0..1u64 << 20]),
        shifts in vec(0..2u32, NODES as usize),
        most in 0..20u64,
        scale in prop_oneof![-3..3, -1040..990],
    ) {
        let scaled = |cost| cost as f64 * 2f64.powi(scale / 2) * 2f64.powi(scale / 2);
        check(&graph, &shifts, most, scaled, scaled);
        check(&graph, &shifts, most, |cost| cost as f32 / 4.0, |cost| cost as f64 / 4.0);
    }

    #[test]
    fn pairs_are_compared_in_order(
        graph in graphs((0..3u64, 0..5u64).prop_map(|(high, low)| 1000 * high + low)),
        shifts in vec(0..2u32, NODES as usize),
        most in (0..3u64, 0..9u64).prop_map(|(high, low)| 1000 * high + low),
    ) {
        check(&graph, &shifts, most, |cost| ((cost / 1000) as u8, cost % 1000), |cost| (cost / 1000, cost % 1000));
        let nested = |cost| ((cost / 1000) as f64, (0, (cost % 1000) as f64));
        check::<(f64, (u64, f64))>(&graph, &shifts, most, nested, nested);
    }
}

#[test]
fn the_queue_keeps_its_order_as_costs_change_their_scale() {
    // Steps grow a millionfold along the way, and shrink again.
    let step = |n: u32, to: u32| {
        (u64::from(n ^ to).wrapping_mul(0x9E37_79B9) % 1000) << (n / 500).min(40 - n / 500)
    };
    let ways = |n: u32| {
        [n + 1, n + 7, n + 150]
            .into_iter()
            .filter(|&to| to < 20_000)
    };
    let mut costs = vec![u64::MAX; 20_000];
    costs[0] = 0;
    for n in 0..20_000 {
        for to in ways(n) {
            costs[to as usize] = costs[to as usize].min(costs[n as usize] + step(n, to));
        }
    }
    let web = || {
        from_fn([0u32], |&n, out| {
            ways(n).for_each(|to| out.push(step(n, to), to))
        })
        .within(0..20_000)
    };
    let whole = Search::dijkstra(web().weighted()).distances();
    let float = Search::dijkstra(web().with_cost(|_, &step, _| step as f64)).distances();
    assert!(
        whole.iter().is_sorted_by_key(|(_, cost)| cost)
            && float.iter().is_sorted_by_key(|(_, cost)| cost)
    );
    assert_eq!((whole.len(), float.len()), (20_000, 20_000));
    assert!(
        (0..)
            .zip(costs)
            .all(|(n, cost)| (whole.get(&n), float.get(&n)) == (Some(cost), Some(cost as f64)))
    );
}

#[test]
fn rounding_reopens_no_state_and_hides_no_plateau() {
    let expanded = Cell::new(0);
    let field = |goal: (i32, i32)| {
        let expanded = &expanded;
        from_fn([(0i32, 0i32)], move |&(x, y), out| {
            expanded.set(expanded.get() + 1);
            for (dx, dy) in (0..9).map(|n| (n / 3 - 1, n % 3 - 1)) {
                out.push_if(
                    x.max(y) < 300 && x.min(y) >= 0,
                    if dx * dy == 0 { 1.0 } else { SQRT_2 },
                    (x + dx, y + dy),
                );
            }
        })
        .goal(move |&at| at == goal)
        .weighted()
    };
    let octile = |(gx, gy): (i32, i32)| {
        move |&(x, y): &(i32, i32)| {
            f64::from(x.abs_diff(gx).max(y.abs_diff(gy)))
                + (SQRT_2 - 1.0) * f64::from(x.abs_diff(gx).min(y.abs_diff(gy)))
        }
    };
    assert_eq!(astar(&field((900, 350)), octile((900, 350))), None);
    assert_eq!(expanded.take(), 302 * 302);
    assert!(
        Search::astar(field((290, 130)), octile((290, 130)))
            .cost()
            .is_some()
    );
    assert!(expanded.get() < 600, "{expanded:?}");
}

#[test]
fn an_infinite_cost_is_no_move_and_an_infinite_heuristic_a_dead_end() {
    let line = from_fn([0u8], |&n, out| {
        out.push(if n < 3 { 1.0 } else { f32::INFINITY }, n + 1)
    })
    .weighted();
    assert_eq!(Search::dijkstra(&line).distances().len(), 4);
    let line = line.goal(|&n| n == 3);
    assert_eq!(
        [f64::INFINITY, f64::NAN, -1.0].map(|left| Search::astar(&line, |_| left).cost()),
        [None, Some(3.0), Some(3.0)]
    );
    assert_eq!(
        [-1.0, f64::NAN, f64::INFINITY].map(|most| Search::dijkstra(&line).max_cost(most).cost()),
        [None, None, Some(3.0)]
    );
}

#[test]
#[should_panic(expected = "negative or NaN")]
fn a_cost_that_is_not_a_number_panics() {
    let _ = dijkstra(&from_fn([0u8], |_, out| out.push((1, f64::NAN), 1)).weighted());
}

#[test]
#[should_panic(expected = "overflow")]
fn floats_overflow_too() {
    let _ = dijkstra(&from_fn([0u8], |&n, out| out.push_if(n < 2, 1e308, n + 1)).weighted());
}

#[test]
#[should_panic(expected = "overflow")]
fn an_overflow_in_a_pair_is_not_hidden_by_a_dearer_way() {
    let ways = [(0, 1, (0, u64::MAX)), (1, 2, (0, 1)), (0, 2, (1, 0))];
    let graph = from_fn([0u8], |&n, out| {
        ways.iter()
            .for_each(|&(from, to, cost)| out.push_if(from == n, cost, to))
    });
    let _ = dijkstra(&graph.goal(|&n| n == 2).weighted());
}

#[test]
fn each_part_of_a_pair_is_a_cost_of_its_own() {
    let ways = [
        (0, 1, (f64::INFINITY, 0.0)),
        (0, 2, (0.0, f64::INFINITY)),
        (0, 3, (1.0, 1.0)),
        (3, 4, (2.5, 0.0)),
    ];
    let graph = from_fn([0u8], |&n, out| {
        ways.iter()
            .for_each(|&(from, to, cost)| out.push_if(from == n, cost, to))
    });
    let graph = graph.goal(|&n| n > 0 && n != 3).weighted();
    assert!(
        dijkstra(&graph)
            .unwrap()
            .costs()
            .eq([(0.0, 0.0), (1.0, 1.0), (3.5, 1.0)])
    );

    let mut running =
        Search::astar(&graph, |&n| (if n == 3 { 2.0 } else { -1.0 }, f64::NAN)).start();
    assert!(running.step(99).is_ready() && running.stats().cost == 3);
    assert_eq!(
        Search::astar(&graph, |&n| (0.0, if n == 3 { f64::INFINITY } else { 0.0 })).cost(),
        None
    );
}

#[test]
fn of_several_overflows_the_least_decides() {
    const TOP: u64 = u64::MAX;
    // Each first part is a way from 1 to 2 whose second part overflows.
    for (firsts, goal_at, panics) in [
        ([5, 1], 3, true),
        ([1, 5], 3, true),
        ([5, 4], 3, false),
        ([5, 4], 9, true),
    ] {
        let graph = from_fn([0u8], |&n, out| {
            out.push_if(n == 0, (0, TOP), 1);
            out.push_if(n == 0, (goal_at, 0), 3);
            firsts
                .into_iter()
                .for_each(|first: u64| out.push_if(n == 1, (first, 1), 2));
        });
        let graph = graph.goal(|&n| n == 3).weighted();
        assert_eq!(
            std::panic::catch_unwind(|| Search::dijkstra(&graph).cost()).is_err(),
            panics,
            "{firsts:?}"
        );
    }
}
