//! What the docs promise about the memory and the work of each map and question. Work is counted, never timed.

use crate::meter::{AUDIT, peak, usage};
use flatsearch::grid::{Cell, Lattice, OctileMap, Size, Walker};
use flatsearch::{
    Problem, Search, State, Weighted, Workspace, count_paths, from_fn, push_box, rolling_block,
};
use std::cell::Cell as Counter;

const SIDE: u32 = 300;
const STATES: u64 = (SIDE * SIDE) as u64;

/// A square of uneven ground that is crossed to the right and downwards. It counts its expansions.
fn slope(expanded: &Counter<u64>) -> impl Weighted<State = u32, Cost = u32> {
    let steps = from_fn([0], |&at, out| {
        expanded.set(expanded.get() + 1);
        out.push_if(at % SIDE + 1 < SIDE, (), at + 1);
        out.push_if(at / SIDE + 1 < SIDE, (), at + SIDE);
    });
    let toll = |at: u32| 1 + at.wrapping_mul(at).wrapping_mul(0x9E37_79B9) / (1 << 22);
    steps
        .within(0..SIDE * SIDE)
        .goal(|&at| at + 1 == SIDE * SIDE)
        .with_cost(move |_, (), &to| toll(to))
}

#[test]
fn maps_take_a_bit_or_six_a_cell() {
    let size = Size::new(1022, 1022);
    assert!(usage(|| Lattice::<Walker>::new(size, |_| true)).1.kept <= 1 << 17);
    assert_eq!(usage(|| OctileMap::new(size, |_| true)).1.kept, 6 << 17);
}

#[test]
fn every_state_of_the_built_in_problems_is_flat() {
    fn check<P: Problem<State: flatsearch::Decode + std::fmt::Debug>>(problem: P) {
        let field = Search::bfs(&problem).distances();
        let len = P::State::flat_len(&problem.bounds()).unwrap();
        assert!(field.len() > 10 && field.iter().len() == field.len());
        assert_eq!(field.iter().next_back(), field.iter().last());
        assert_eq!(
            Search::dense(&problem).counts(),
            Ok(Search::bfs(&problem).counts())
        );
        assert_eq!(
            <P::State as flatsearch::Decode>::from_flat_index(len, &problem.bounds()),
            None
        );
    }
    let size = Size::new(5, 6);
    check(
        "X.....\n......\n......\n.....O"
            .parse::<rolling_block::Board>()
            .unwrap(),
    );
    check(
        "S.....\n..B...\n......\n.....T"
            .parse::<push_box::Board>()
            .unwrap(),
    );
    check(OctileMap::new(size, |_| true).between(Cell::new(0, 0), Cell::new(1, 1)));
    check(Lattice::<Walker>::new(size, |_| true).route([Cell::new(0, 0)], []));
}

#[test]
fn the_wavefront_pays_only_for_the_rows_that_it_reaches() {
    let map = Lattice::<Walker>::new(Size::new(20_000, 200), |_| true);
    let route = map.route([Cell::new(9000, 0)], [Cell::new(9030, 30)]);
    assert!(peak(|| assert_eq!(Search::wavefront(&route).cost(), Some(60))) < 32 << 10);
}

#[test]
fn the_wavefront_keeps_no_layers_for_a_cost() {
    let map = Lattice::<Walker>::new(Size::new(800, 800), |_| true);
    let route = map.route([Cell::new(0, 0)], map.size().last_cell());
    assert!(peak(|| assert_eq!(Search::wavefront(&route).cost(), Some(1598))) < 256 << 10);
}

#[test]
fn a_goal_and_the_layers_need_no_more_memory_than_a_cost() {
    let expanded = Counter::new(0);
    let search = || Search::bfs(slope(&expanded));
    let most = (128 << 10) + AUDIT;
    assert!(peak(|| search().cost()) < most && peak(|| search().nearest_goal()) < most);
    assert!(peak(|| assert_eq!(search().layers().count(), 599)) < most);
    assert!(peak(|| search().path()) > 8 * STATES as isize);
}

#[test]
fn shortest_paths_expands_each_state_about_twice_and_those_on_the_paths_again() {
    let expanded = Counter::new(0);
    let all = Search::dijkstra(slope(&expanded)).shortest_paths().unwrap();
    assert!(expanded.get() <= 21 * STATES / 10 + all.states().len() as u64);
}

#[test]
fn count_paths_expands_each_state_once() {
    let expanded = Counter::new(0);
    assert!(count_paths(slope(&expanded)).is_err());
    assert_eq!(expanded.get(), STATES - 1);
}

#[test]
fn ranked_detours_stay_near_the_cheapest_path() {
    let expanded = Counter::new(0);
    assert_eq!(
        Search::dijkstra(slope(&expanded))
            .ranked_paths()
            .take(2)
            .count(),
        2
    );
    // Unguided, each of the 598 detours would cross all the ground that is left.
    assert!(expanded.get() < 30 * STATES, "{expanded:?}");
}

#[test]
fn a_workspace_allocates_all_its_marks_up_to_64_mib_and_can_give_them_back() {
    let kept = |len: u64, clears: bool| {
        let step = from_fn([0u64], |_, out| out.push((), 1)).within(0..len);
        let search = || {
            let mut workspace = Workspace::new();
            assert_eq!(Search::bfs(&step).reuse(&mut workspace).cost(), None);
            clears.then(|| workspace.clear());
            workspace
        };
        usage(search).1.kept
    };
    assert!(kept(1 << 29, false) >= 64 << 20 && kept((1 << 29) + 64, false) < 1 << 20);
    assert_eq!(kept(1 << 29, true), 0);
}
