//! A path is what the search found, even if the problem answers differently when it is asked again.

use flatsearch::grid::{Cell, OctileMap, Size};
use flatsearch::{Path, Running, Search, ZeroOne, from_fn};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::task::Poll;

fn finish<S, M, C>(running: &mut Running<'_, S, M, C>) -> Option<Path<S, M, C>> {
    (0..1000)
        .find_map(|_| {
            if let Poll::Ready(path) = running.step(100) {
                Some(path)
            } else {
                None
            }
        })
        .unwrap()
}

/// A search of `$problem` by each engine that takes any problem, paused.
macro_rules! on_each_engine {
    ($problem:expr) => {
        [
            Search::bfs($problem).start(),
            Search::zero_one_bfs($problem).start(),
            Search::dijkstra($problem).start(),
            Search::astar($problem, |_| 0).start(),
            Search::ida_star($problem, |&n: &i32| (60 - n).min(n + 61)).start(),
            Search::bidirectional_bfs($problem).start(),
        ]
    };
}

#[test]
fn successors_may_come_in_any_order() {
    let calls = AtomicU32::new(0);
    let line = from_fn([0i32], |&n, out| {
        let way = if calls.fetch_add(1, Relaxed).is_multiple_of(3) {
            1
        } else {
            -1
        };
        for step in [way, -way] {
            out.push(step, n + step);
        }
    });
    let line = line.undirected([60]).with_cost(|_, _, _| ZeroOne::One);
    for mut running in on_each_engine!(&line) {
        assert_eq!(finish(&mut running).unwrap().moves(), [1; 60]);
    }
}

#[test]
fn a_wall_built_during_a_pause_is_walked_round() {
    // A ring, on which the goal is 60 moves away going up and 61 going down.
    let wall = AtomicU32::new(0);
    let wrap = |n: i32| (n + 60).rem_euclid(121) - 60;
    let ring = from_fn([0i32], |&n, out| {
        for to in [wrap(n - 1), wrap(n + 1)] {
            out.push_if(![n, to].contains(&(wall.load(Relaxed) as i32)), (), to);
        }
    });
    let ring = ring.undirected([60]).with_cost(|_, _, _| ZeroOne::One);
    for (built_at, cost) in [(-3, 60), (3, 61)] {
        for place in 0..6 {
            wall.store(999, Relaxed);
            let mut running = on_each_engine!(&ring).into_iter().nth(place).unwrap();
            assert!(running.step(30).is_pending());
            wall.store(built_at as u32, Relaxed);
            assert!(
                running
                    .closest()
                    .is_none_or(|path| !path.states().contains(&built_at))
            );
            assert_eq!(finish(&mut running).unwrap().cost(), cost, "engine {place}");
        }
    }
}

#[test]
fn a_path_has_the_costs_that_the_search_found() {
    let toll = AtomicU32::new(1);
    let road = from_fn([0u8], |&n, out| out.push_if(n < 2, (), n + 1)).goal(|&n| n == 2);
    let road = road.with_cost(|_, _, _| toll.fetch_add(1, Relaxed));
    let costs = |path: Option<Path<u8, ()>>| {
        toll.store(1, Relaxed);
        Vec::from_iter(path.unwrap().costs())
    };
    assert_eq!(costs(Search::dijkstra(&road).max_cost(3).path()), [0, 1, 3]);
    assert_eq!(
        costs(Search::astar(&road, |_| 0).max_cost(3).path()),
        [0, 1, 3]
    );
    assert_eq!(
        costs(Search::dijkstra(&road).max_cost(3).ranked_paths().next()),
        [0, 1, 3]
    );
    assert_eq!(
        costs(
            Search::ida_star(&road, |&n| [3, 2, 0][usize::from(n)])
                .max_cost(3)
                .path()
        ),
        [0, 1, 3]
    );
}

#[test]
fn closest_is_the_same_paused_or_not() {
    let road = from_fn([0u32], |&n, out| out.push_if(n < 39, 1, n + 1))
        .goal(|&n| n == 99)
        .weighted();
    let search = Search::astar(&road, |&n| 99 - n).max_cost(12);
    let mut running = search.clone().start();
    assert_eq!(finish(&mut running), None);
    assert_eq!(
        (
            running.closest(),
            running.closest().map(|path| *path.goal())
        ),
        (search.closest(), Some(12))
    );

    // On a wall, behind one, and off the map.
    let map = OctileMap::new(Size::new(20, 40), |cell| cell.col != 30);
    for goal in [30, 33, 90].map(|col| Cell::new(10, col)) {
        let search = Search::jump_points(map.between(Cell::new(3, 2), goal));
        let mut running = search.clone().start();
        assert_eq!(finish(&mut running), None);
        let path = search.closest().unwrap();
        assert_eq!((*path.goal(), path.moves().len()), (Cell::new(10, 29), 27));
        assert_eq!(running.closest(), Some(path));
    }
}
