//! Searches that are lent their problem for one step at a time, while it changes.

use crate::graph::{Graph, NODES, graphs};
use crate::meter::{AUDIT, usage};
use crate::repairs::{Land, apply};
use flatsearch::grid::{Cell, Lattice, OctileMap, Size, Walker};
use flatsearch::{Path, Paused, Search, Stopped, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use std::task::Poll;

/// Takes steps until the answer is ready, and gives it with their number.
fn finish<T>(mut step: impl FnMut() -> Poll<T>) -> (T, usize) {
    (1..10_000)
        .find_map(|steps| {
            if let Poll::Ready(answer) = step() {
                Some((answer, steps))
            } else {
                None
            }
        })
        .unwrap()
}

fn resume(graph: &Graph, engine: u8, paused: &mut Paused) -> Poll<Option<Path<u32, usize>>> {
    match engine {
        0 => Search::dijkstra(graph).resume(paused, 1),
        1 => Search::astar(graph, |_| 0).resume(paused, 1),
        2 => Search::ida_star(graph, |_| 0).resume(paused, 1),
        _ => Search::bidirectional_dijkstra(graph).resume(paused, 1),
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn a_still_graph_gives_the_path_of_a_whole_search(graphs in vec(graphs(0..5u64), 2), engine in 0..4u8) {
        let mut paused = Paused::new();
        for graph in &graphs {
            let (path, _) = finish(|| resume(graph, engine, &mut paused));
            prop_assert_eq!(resume(graph, engine, &mut paused), Poll::Ready(path.clone()));
            prop_assert!(engine > 0 || path == Search::dijkstra(graph).path());
            graph.check(path, u64::MAX);
            paused.reset();
        }
    }

    #[test]
    fn a_path_is_legal_now_and_no_lasting_way_is_missed(
        mut graph in graphs(0..5u64),
        changes in vec((any::<Option<Index>>(), prop::option::of((0..NODES, 0..NODES, 0..5u64))), 1..12),
        engine in 0..4u8,
    ) {
        let mut paused = Paused::new();
        let mut changes = changes.chunks(2);
        let mut lasting = graph.clone();
        let (path, _) = finish(|| {
            apply(&mut graph, changes.next().unwrap_or_default());
            lasting.edges.retain(|edge| graph.edges.contains(edge));
            resume(&graph, engine, &mut paused)
        });
        match path {
            Some(path) => graph.replay(&path),
            None => prop_assert_eq!(lasting.best(u64::MAX), None),
        }
    }

    #[test]
    fn jump_points_miss_no_lasting_way((mut map, from, to) in crate::sight::trips(), doors in vec(any::<Index>(), 1..40)) {
        let cells = Vec::from_iter(map.size().cells());
        let mut paused = Paused::new();
        let mut doors = doors.chunks(8);
        let mut lasting = map.clone();
        let (path, _) = finish(|| {
            for door in doors.next().unwrap_or_default().iter().map(|door| *door.get(&cells)) {
                map.set(door, !map.is_open(door));
                lasting.set(door, false);
            }
            Search::jump_points(map.between(from, to)).resume(&mut paused, 2)
        });
        match path {
            Some(path) => {
                prop_assert_eq!((path.states()[0], *path.goal()), (from, to));
                prop_assert!(path.states().array_windows().all(|&[a, b]| map.sees(a, b) && a.octile_distance(b) < 1.5));
            }
            None => prop_assert_eq!(Search::dijkstra(lasting.between(from, to)).cost(), None),
        }
    }
}

#[test]
fn a_search_ends_however_fast_the_walls_move() {
    for seed in 0..5 {
        let mut land = Land::new(60, seed);
        let mut paused = Paused::new();
        let (start, goal) = (Cell::new(0, 0), Cell::new(59, 59));
        let (path, steps) = finish(|| {
            land.change(200);
            Search::dijkstra(land.trip(start, goal)).resume(&mut paused, 100)
        });
        let path = path.unwrap();
        let tolls = path.states()[1..]
            .iter()
            .map(|&cell| u64::from(land.tolls[cell]));
        assert!(
            steps < 80 && tolls.clone().all(|toll| toll > 0) && tolls.sum::<u64>() == path.cost()
        );
        assert!(
            path.states()
                .array_windows()
                .all(|&[a, b]| a.manhattan(b) == 1)
        );
    }
}

#[test]
fn a_path_follows_a_start_and_a_goal_that_have_moved() {
    let line = |from: i32, to: i32| {
        from_fn([from], |&n, out| {
            [n - 1, n + 1]
                .into_iter()
                .for_each(|next| out.push((), next))
        })
        .goal(move |&n| n == to)
    };
    let mut paused = Paused::new();
    finish(|| Search::bfs(line(0, 9)).resume(&mut paused, 3));
    for (from, to) in [(-2, 11), (3, 7)] {
        let (path, steps) = finish(|| Search::bfs(line(from, to)).resume(&mut paused, 3));
        assert!(steps == 1 && path.unwrap().into_iter().eq(from..=to));
    }
}

#[test]
fn a_short_trip_holds_kilobytes() {
    for side in [100, 512, 30_000] {
        let goal = Cell::new(9, 12);
        let walk = from_fn([Cell::new(0, 0)], |cell, out| {
            cell.neighbors()
                .into_iter()
                .for_each(|next| out.push(1, next))
        });
        let walk = walk
            .confined_to(Size::new(side, side))
            .goal(|&cell| cell == goal)
            .weighted();
        let mut paused = Paused::new();
        let ((path, _), usage) = usage(|| {
            finish(|| Search::astar(&walk, |cell| cell.manhattan(goal)).resume(&mut paused, 9))
        });
        assert_eq!(path.unwrap().cost(), 21);
        assert!(usage.kept < (32 << 10) + AUDIT, "{usage:?}");
    }
}

#[test]
fn a_limit_ends_only_its_own_call() {
    let count = from_fn([0u32], |&n, out| out.push((), n + 1)).goal(|&n| n == 50);
    let mut paused = Paused::new();
    assert_eq!(
        Search::bfs(&count).max_states(20).resume(&mut paused, 99),
        Poll::Ready(Err(Stopped::MaxStates))
    );
    assert_eq!(paused.stats().reached, 21);
    assert_eq!(
        Search::bfs(&count)
            .resume(&mut paused, 40)
            .map(|path| path.unwrap().cost()),
        Poll::Ready(50)
    );
}

#[test]
fn a_map_of_another_size_begins_the_search_again() {
    let (start, goal) = (Cell::new(0, 1), Cell::new(3, 3));
    let is_open = |cell: Cell| cell.row % 2 == 1 || cell.col % 2 == 1;
    let mut jumps = Paused::new();
    let mut wave = Paused::new();
    let far = Cell::new(299, 299);
    assert!(
        Search::jump_points(OctileMap::new(Size::new(300, 300), is_open).between(start, far))
            .resume(&mut jumps, 99)
            .is_pending()
    );
    assert!(
        Search::wavefront(
            Lattice::<Walker>::new(Size::new(300, 300), is_open).route([start], [far])
        )
        .resume(&mut wave, 9999)
        .is_pending()
    );

    let map = OctileMap::new(Size::new(4, 4), is_open);
    let lattice = Lattice::<Walker>::new(Size::new(4, 4), is_open);
    assert_eq!(
        finish(|| Search::jump_points(map.between(start, goal)).resume(&mut jumps, 9))
            .0
            .unwrap()
            .cost(),
        5.0
    );
    assert_eq!(
        finish(|| Search::wavefront(lattice.route([start], [goal])).resume(&mut wave, 9))
            .0
            .unwrap()
            .cost(),
        5
    );
}
