//! A search on several threads finds just what it finds on one.

use flatsearch::{Bounds, Hashed, Search, State, Stopped, from_fn};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

const STATES: u32 = 40_000;

fn check<S: State<Bounds: Clone + Default + Sync> + std::fmt::Debug + Send + Sync>(
    bounds: Bounds<S>,
    state: fn(u32) -> S,
    number: fn(&S) -> u32,
) {
    let asker = std::thread::current().id();
    let was_shared = AtomicBool::new(false);
    let web = from_fn([state(1), state(0)], |from, out| {
        was_shared.fetch_or(std::thread::current().id() != asker, Relaxed);
        // Only slow states are worth sharing out, and a sleep would be too long.
        let began = Instant::now();
        while began.elapsed() < Duration::from_nanos(200) {}
        // A move need not be `Sync`.
        for step in 2..6 {
            out.push(
                std::cell::Cell::new(step),
                state((number(from) * step + step * step) % STATES),
            );
        }
    });
    let web = web.within(bounds).goal(|at| number(at) % 9973 == 9000);
    let alone = || Search::bfs(&web);
    let together = || Search::bfs(&web).parallel();
    assert_eq!(together().path(), alone().path());
    assert!(together().layers().eq(alone().layers()) && together().regions().eq(alone().regions()));
    let ours = together().distances();
    let theirs = alone().distances();
    assert!(
        theirs
            .iter()
            .all(|(state, _)| ours.parent(state) == theirs.parent(state))
    );
    for most in [100, 3000, 9000, theirs.len() as u64] {
        assert_eq!(
            together().max_states(most).counts(),
            alone().max_states(most).counts()
        );
        assert_eq!(
            together().max_states(most).nearest_goal(),
            alone().max_states(most).nearest_goal()
        );
    }
    assert!(was_shared.load(Relaxed));
}

fn on_three_threads(work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap()
        .install(work);
}

#[test]
fn every_question_has_the_same_answer_however_states_are_kept() {
    on_three_threads(|| {
        for bounds in [0..STATES, 99..STATES / 2, 0..STATES * 300, 0..0] {
            check::<u32>(bounds, |n| n, |&n| n);
        }
        check::<Hashed<Box<u32>>>((), |n| Hashed(Box::new(n)), |n| ***n);
    });
}

#[test]
fn a_timeout_holds_when_states_turn_slow() {
    let calls = std::sync::atomic::AtomicU32::new(0);
    let tree = from_fn([1u64], |&n, out| {
        if n >= 1 << 14 {
            assert!(calls.fetch_add(1, Relaxed) < 4000, "the clock was not read");
            std::thread::sleep(Duration::from_micros(200));
        }
        for next in [2 * n, 2 * n + 1] {
            out.push((), next);
        }
    });
    on_three_threads(|| {
        assert_eq!(
            Search::bfs(&tree)
                .parallel()
                .timeout(Duration::from_millis(60))
                .cost(),
            Err(Stopped::Timeout)
        )
    });
}

#[test]
fn dijkstra_and_astar_find_the_same_paths_as_on_one_thread() {
    on_three_threads(|| {
        let asker = std::thread::current().id();
        let was_shared = AtomicBool::new(false);
        let plane = from_fn([(0i32, 0i32)], |&(x, y), out| {
            was_shared.fetch_or(std::thread::current().id() != asker, Relaxed);
            // Only slow states are worth sharing out.
            std::thread::sleep(Duration::from_micros(20));
            for (x, y) in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
                out.push(1 + (x * y).rem_euclid(3), (x, y));
            }
        });
        let plane = plane.goal(|&at| at == (14, 14)).weighted();
        assert_eq!(
            Search::dijkstra(&plane).parallel().path(),
            Search::dijkstra(&plane).path()
        );
        assert!(was_shared.swap(false, Relaxed));
        let astar = Search::astar(&plane, |&(x, _)| x.abs_diff(14));
        assert_eq!(astar.clone().parallel().path(), astar.path());
        assert!(was_shared.load(Relaxed));
    });
}
