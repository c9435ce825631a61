//! One rule for floats: sums that differ only by rounding are equal, in every engine.

use flatsearch::grid::{Cell, OctileMap, Size};
use flatsearch::{Problem, Search, from_fn};
use proptest::prelude::*;
use std::cell::Cell as Counter;
use std::f64::consts::SQRT_2;

fn rocks(seed: u64) -> OctileMap {
    let noise = |cell: Cell| {
        (seed ^ (64 * cell.row + cell.col) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 61
    };
    OctileMap::new(Size::new(24, 24), |cell| {
        cell == Cell::default() || noise(cell) > 0
    })
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn the_second_part_of_a_pair_breaks_ties_between_floats(seed: u64) {
        let map = rocks(seed);
        let goal = Cell::new(23, 17);
        let trip = map.between(Cell::default(), goal);
        let steps = || from_fn(trip.starts(), |cell, out| trip.successors(cell, out)).goal(|&cell| cell == goal);
        let toll = |cell: &Cell| (cell.row * 7 + cell.col * cell.col) % 5;
        let whole = steps().with_cost(|_, step, to| (if step.rows * step.cols == 0 { 80_782 } else { 114_243 }, toll(to)));
        let floats = steps().with_cost(|_, step, to| (if step.rows * step.cols == 0 { 1.0 } else { SQRT_2 }, toll(to)));
        let least = Search::dijkstra(&whole).cost().map(|cost| cost.1);
        prop_assert_eq!(Search::dijkstra(&floats).cost().map(|cost| cost.1), least);
        prop_assert_eq!(Search::astar(&floats, |cell| (cell.octile_distance(goal), 0)).cost().map(|cost| cost.1), least);
        prop_assert_eq!(Search::dijkstra(&floats).distances().get(&goal).map(|cost| cost.1), least);
        prop_assert_eq!(Search::dijkstra(&floats).ranked_paths().next().map(|path| path.cost().1), least);
    }

    #[test]
    fn a_distance_is_within_itself(seed: u64, row in 0..24usize, col in 0..24usize) {
        let map = rocks(seed);
        let goal = Cell::new(row, col);
        let trip = map.between(Cell::default(), goal);
        let Some(length) = Search::dijkstra(trip).cost() else { return Ok(()) };
        for (most, is_within) in [(length, true), (length - 1e-9, false)] {
            prop_assert_eq!(Search::astar(trip, |cell| cell.octile_distance(goal)).max_cost(most).cost().is_some(), is_within);
            prop_assert_eq!(Search::jump_points(trip).max_cost(most).cost().is_some(), is_within);
        }
    }
}

#[test]
fn ida_star_breaks_ties_between_floats_too() {
    let edges = [
        (0, 1, (1.0, 9)),
        (1, 2, (SQRT_2, 9)),
        (2, 5, (SQRT_2, 9)),
        (0, 3, (SQRT_2, 0)),
        (3, 4, (SQRT_2, 0)),
        (4, 5, (1.0, 0)),
    ];
    let ways = from_fn([0u8], |&at, out| {
        edges
            .iter()
            .for_each(|&(from, to, cost)| out.push_if(from == at, cost, to))
    });
    assert_eq!(
        Search::ida_star(ways.goal(|&at| at == 5).weighted(), |_| (0.0, 0))
            .cost()
            .unwrap()
            .1,
        0
    );
}

#[test]
fn floats_are_told_apart_to_the_precision_of_their_type() {
    fn nearest<C: flatsearch::Cost>(costs: [C; 2]) -> u8 {
        let fork = from_fn([0u8], |&n, out| {
            (1..3).for_each(|to| out.push_if(n == 0, costs[usize::from(to) - 1], to))
        });
        Search::dijkstra(fork.goal(|&n| n > 0).weighted())
            .nearest_goal()
            .unwrap()
            .0
    }
    assert_eq!(
        [nearest([1.0 + 1e-12, 1.0]), nearest([1.0, 1.0 + 1e-12])],
        [2, 1]
    );
    assert_eq!(
        [nearest([1.000_001f32, 1.0]), nearest([1.0, 1.000_001f32])],
        [2, 1]
    );
    assert_eq!(
        [
            nearest([(1.0 + 1e-15, 0), (1.0, 1)]),
            nearest([(1.000_000_1f32, 0), (1.0, 1)])
        ],
        [1, 2]
    );
}

#[test]
fn astar_crosses_a_plateau_of_any_step() {
    for step in [1.0f32, 0.1, 0.7, 1e-9, 3.3e7] {
        let expanded = Counter::new(0);
        let plain = from_fn([(0u32, 0u32)], |&(x, y), out| {
            expanded.set(expanded.get() + 1);
            for to in [(x + 1, y), (x, y + 1)] {
                out.push_if(to.0.max(to.1) < 400, step, to);
            }
        });
        let search = Search::astar(plain.goal(|&at| at == (399, 399)).weighted(), |&(x, y)| {
            step * (798 - x - y) as f32
        });
        assert!(
            search.cost().is_some() && expanded.get() < 900,
            "{expanded:?} with steps of {step}"
        );
    }
}

#[test]
fn a_budget_below_zero_buys_nothing() {
    let map = OctileMap::new(Size::new(8, 8), |_| true);
    for (most, goal) in [
        (-0.5, Cell::new(7, 7)),
        (-0.5, Cell::default()),
        (f64::NAN, Cell::default()),
    ] {
        let trip = map.between(Cell::default(), goal);
        assert_eq!(Search::ida_star(trip, |_| 0.0).max_cost(most).cost(), None);
        assert_eq!(Search::astar(trip, |_| 0.0).max_cost(most).cost(), None);
        assert_eq!(Search::jump_points(trip).max_cost(most).cost(), None);
    }
}
