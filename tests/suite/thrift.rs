//! Time and memory stay in proportion to the job. Work is counted, never timed.

use crate::meter::{AUDIT, peak};
use flatsearch::engines::Engine;
use flatsearch::{
    Hashed, Problem, Search, State, Stats, Stopped, Weighted, ZeroOne, bfs, bidirectional_bfs,
    from_fn, zero_one_bfs,
};
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

thread_local! {
    static COMPARISONS: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Eq)]
struct Spied<T>(T);

impl<T: PartialEq> PartialEq for Spied<T> {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        self.0 == other.0
    }
}

impl<T: Hash> Hash for Spied<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

fn last_stats<P: Problem, E: Engine<P>>(search: Search<'_, P, E>) -> Stats {
    let mut last = Stats::default();
    let note = |stats: &Stats| {
        last = *stats;
        ControlFlow::Continue(())
    };
    assert!(search.watch(note).cost().is_ok());
    last
}

/// `$body` for a search of `$problem` by each engine that keeps marks.
macro_rules! on_each_engine {
    ($problem:expr, |$search:ident| $body:expr) => {
        [
            {
                let $search = Search::bfs($problem);
                $body
            },
            {
                let $search = Search::zero_one_bfs($problem);
                $body
            },
            {
                let $search = Search::dijkstra($problem);
                $body
            },
            {
                let $search = Search::astar($problem, |_| 0);
                $body
            },
        ]
    };
}

#[test]
fn awkward_bit_patterns_hash_well() {
    let spellings: [fn(u64) -> u64; 4] = [
        |n| n << 56,
        |n| (n as f64).to_bits(),
        u64::reverse_bits,
        |n| n << 32 | n,
    ];
    for spell in spellings {
        let spelt = |x, y| Hashed(Spied((spell(x), spell(y))));
        let read = |bits| (0..100).find(|&n| spell(n) == bits).unwrap();
        let square = from_fn([spelt(0, 0)], |&Hashed(Spied((x, y))), out| {
            let (x, y) = (read(x), read(y));
            out.push_if(x < 99, ZeroOne::One, spelt(x + 1, y));
            out.push_if(y < 99, ZeroOne::One, spelt(x, y + 1));
        });
        let square = square.weighted();
        COMPARISONS.set(0);
        assert_eq!(
            on_each_engine!(&square, |search| last_stats(search).reached),
            [10_000; 4]
        );
        assert!(COMPARISONS.get() < 4 * 32_000, "{}", COMPARISONS.get());
    }
}

#[test]
fn generous_bounds_hash_no_state_and_need_little_memory() {
    for stride in [1, 64, 1 << 20, 1 << 32, 1 << 47] {
        let line = from_fn([0u64], |&n, out| {
            out.push_if(n / stride < 29_999, ZeroOne::One, n + stride)
        });
        let line = line.within(0..u64::MAX).weighted();
        let stats = on_each_engine!(&line, |search| last_stats(search));
        assert_eq!(
            stats.map(|stats| (stats.reached, stats.hashed)),
            [(30_000, 0); 4]
        );
        let peaks = on_each_engine!(&line, |search| peak(|| search.cost()));
        assert!(
            peaks.iter().all(|&peak| peak < 30_000 * 100 + AUDIT),
            "{peaks:?}"
        );
    }
}

#[test]
fn a_large_array_waits_until_it_is_paid_for() {
    let peak_after = |states: u64, bounds: Range<u64>| {
        let line = from_fn([0u64], |&n, out| out.push_if(n + 1 < states, (), n + 1)).within(bounds);
        peak(|| Search::bfs(&line).cost())
    };
    assert!(peak_after(10, 0..1 << 24) < 1 << 15 && peak_after(50_000, 0..1 << 24) > 1 << 21);
    assert!(peak_after(200_000, 0..1 << 27) < 1 << 23 && peak_after(600_000, 0..1 << 27) > 1 << 24);
}

#[test]
fn a_flat_search_holds_its_marks_its_frontier_and_its_states_for_a_path() {
    const STATES: u64 = 1 << 19;
    // Large states, one of which lies outside the bounds.
    let tree = from_fn([(1u64, 0u128)], |&(n, _), out| {
        out.push_if(n == 9, ZeroOne::One, (0, 1));
        for to in (n + 1..n + 1000).step_by(333) {
            out.push_if(0 < n && to < STATES, ZeroOne::One, (to, 0));
        }
    });
    let tree = tree.within((0..STATES, 0..1)).weighted();
    let for_cost = on_each_engine!(&tree, |search| peak(|| search.cost()));
    let for_path = on_each_engine!(&tree, |search| peak(|| search.path()));
    for ((cost, path), bits) in for_cost.into_iter().zip(for_path).zip([1, 8, 32, 32]) {
        // For a moment, the array of marks stands beside the interner that it replaces.
        assert!(
            cost < STATES as isize * bits / 8 + (3 << 20) + AUDIT,
            "{for_cost:?}"
        );
        // A vector may have twice the room that it needs.
        assert!(
            path - cost <= 2 * (32 + 16) * STATES as isize,
            "{for_path:?}"
        );
    }
}

#[test]
fn memory_is_bounded_by_states_and_not_by_moves() {
    // Each state leads to all the later ones, and more cheaply than the state before it does.
    fn clique<C: flatsearch::Cost>(
        bounds: Range<u32>,
        cost: fn(u32) -> C,
    ) -> impl Weighted<State = u32, Cost = C> {
        from_fn([0], move |&n, out| {
            (n + 1..1500).for_each(|to| out.push(cost(to - n), to))
        })
        .within(bounds)
        .weighted()
    }
    for bounds in [0..0, 0..1500, 0..u32::MAX] {
        let peaks = [
            peak(|| zero_one_bfs(&clique(bounds.clone(), |gap| ZeroOne::from(gap > 1)))),
            peak(|| zero_one_bfs(&clique(bounds.clone(), |_| ZeroOne::Zero))),
            peak(|| Search::dijkstra(clique(bounds.clone(), |gap| gap * gap)).path()),
            peak(|| {
                Search::astar(clique(bounds.clone(), |gap| f64::from(gap * gap)), |_| 0.0).path()
            }),
        ];
        assert!(
            peaks.iter().all(|&peak| peak < (2 << 20) + AUDIT),
            "{peaks:?}"
        );
    }
}

#[test]
fn max_states_bounds_memory_whatever_the_branching() {
    for cost in [ZeroOne::Zero, ZeroOne::One] {
        let tree = from_fn([[0u64; 32]], |from, out| {
            (1..=3000).for_each(|n| out.push(cost, [from[0] * 3000 + n; 32]))
        });
        let tree = tree.weighted();
        let peaks = on_each_engine!(&tree, |search| peak(|| assert_eq!(
            search.max_states(5000).path(),
            Err(Stopped::MaxStates)
        )));
        assert!(peaks.iter().all(|&peak| peak < 9 << 20), "{peaks:?}");
    }
}

#[test]
fn an_inconsistent_heuristic_costs_neither_time_nor_memory() {
    // Each of the first states is a slightly cheaper way into a long line, and is put off until the line is done.
    const WAYS: u32 = 600;
    let expanded = Cell::new(0);
    let graph = from_fn([5000u32], |&n, out| {
        expanded.set(expanded.get() + 1);
        match n {
            5000.. => out.push(0, (n + 1) % 5003),
            0 => (1..=WAYS).for_each(|way| out.push(1, way)),
            1..=WAYS => out.push(WAYS + 1 - n, WAYS + 1),
            _ => out.push(if n < 2 * WAYS { 1 } else { 1 << 20 }, n + 1),
        }
    });
    let graph = graph.goal(|&n| n == 2 * WAYS + 1).weighted();
    let heuristic = |&n: &u32| if n <= WAYS { 10_000 + n } else { 0 };
    let (path, usage) =
        crate::meter::usage(|| Search::astar(&graph, heuristic).max_states(2000).path());
    assert_eq!(
        path.unwrap().unwrap().cost(),
        u64::from(1 + WAYS + (1 << 20))
    );
    assert!(
        expanded.get() < 4 * 2 * WAYS && usage.peak < 1 << 20,
        "{expanded:?} {usage:?}"
    );
}

#[test]
fn a_heuristic_near_the_top_expands_no_state_twice() {
    for below_top in [0, 1, 50, 1000] {
        let expanded = Cell::new(0);
        let square = from_fn([(0u64, 0u64)], |&(x, y), out| {
            expanded.set(expanded.get() + 1);
            for (x, y) in [
                (x + 1, y),
                (x, y + 1),
                (x.wrapping_sub(1), y),
                (x, y.wrapping_sub(1)),
            ] {
                out.push_if(x < 30 && y < 30, 1 + (x % 31 * 7 + y % 31 * 11) % 9, (x, y));
            }
        });
        assert_eq!(
            Search::astar(square.weighted(), |_| u64::MAX - below_top).cost(),
            None
        );
        assert!(expanded.get() <= 900);
    }
}

#[test]
fn astar_takes_the_newest_of_equal_totals() {
    // Every state has the same total, wherever it waits in the queue.
    for (count, scale) in [(3, 1), (50, 1), (50, 1000), (20_000, 1)] {
        let order = std::cell::RefCell::new(Vec::new());
        let star = from_fn([0u64], |&n, out| {
            order.borrow_mut().push(n);
            for leaf in (0..count).map(|leaf| 1 + leaf * 7 % count) {
                out.push_if(n == 0, leaf * scale, leaf);
            }
        });
        assert_eq!(
            Search::astar(star.weighted(), |&n| if n == 0 {
                0
            } else {
                (count - n) * scale
            })
            .cost(),
            None
        );
        let newest_first = (0..count).rev().map(|leaf| 1 + leaf * 7 % count);
        assert!(newest_first.eq(order.take().into_iter().skip(1)));
    }
}

#[test]
fn many_goals_are_not_scanned() {
    let line = from_fn([Hashed(Spied(0))], |&Hashed(Spied(n)), out| {
        out.push((), Hashed(Spied(n + 1)))
    });
    COMPARISONS.set(0);
    assert_eq!(
        Search::bfs(line.undirected((3000..6000).map(|n| Hashed(Spied(n))))).cost(),
        Some(3000)
    );
    assert!(COMPARISONS.get() < 4 * 6000);
}

#[test]
fn a_goal_is_found_in_a_free_layer_that_never_ends() {
    let plane = from_fn([(0i32, 0i32)], |&(x, y), out| {
        for to in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            out.push(ZeroOne::Zero, to);
        }
    });
    assert_eq!(
        Search::zero_one_bfs(plane.goal(|&at| at == (30, 40)).weighted())
            .max_states(1 << 20)
            .cost(),
        Ok(Some(0))
    );
}

#[test]
fn a_bidirectional_path_outlives_the_states_that_both_sides_drop() {
    let ladder = from_fn([0u32], |&n, out| {
        for to in [n.wrapping_sub(2), n ^ 1, n + 2] {
            out.push_if(to < 60_000, (), to);
        }
    });
    let ladder = ladder.within(0..60_000).undirected([59_999]);
    let path = bidirectional_bfs(&ladder).unwrap();
    assert_eq!(
        (path.cost(), path.states()[0], *path.goal()),
        (30_000, 0, 59_999)
    );
    assert!(
        path.states()
            .windows(2)
            .all(|hop| hop[0].abs_diff(hop[1]) == 2 || hop[0] == hop[1] ^ 1)
    );
    assert_eq!(
        Search::bidirectional_bfs(&ladder).nearest_goal(),
        Some((59_999, 30_000))
    );
    assert!(peak(|| Search::bidirectional_bfs(&ladder).cost()) < (200 << 10) + 2 * AUDIT);
}

#[test]
fn every_state_is_dropped_once_however_a_search_ends() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Tracked(u32, Rc<()>);
    impl State for Tracked {
        type Bounds = Range<u32>;
        fn flat_len(bounds: &Range<u32>) -> Option<usize> {
            u32::flat_len(bounds)
        }
        fn flat_index(&self, bounds: &Range<u32>) -> Option<usize> {
            self.0.flat_index(bounds)
        }
    }
    let alive = Rc::new(());
    for (bounds, fails_at) in [0..0, 0..3000, 0..u32::MAX]
        .into_iter()
        .flat_map(|bounds| [(bounds.clone(), 4500), (bounds, 9999)])
    {
        let web = from_fn([Tracked(0, alive.clone())], |Tracked(n, alive), out| {
            for to in [n / 2, n + 1, n + 2] {
                out.push_if(
                    to % 7 > 0,
                    ZeroOne::from(to % 3 > 0),
                    Tracked(to, alive.clone()),
                );
                // This unwinds without a message.
                (*n == fails_at).then(|| std::panic::resume_unwind(Box::new(())));
            }
        });
        let web = web.within(bounds).goal(|state| state.0 == 6000).weighted();
        let ends = on_each_engine!(&web, |search| catch_unwind(AssertUnwindSafe(|| search
            .path()
            .is_some()))
        .is_ok());
        assert_eq!((ends[0], ends[2]), (fails_at > 6000, fails_at > 6000));
        assert!(Search::bfs(&web).max_states(999).distances().is_err());
        drop(web);
        assert_eq!(Rc::strong_count(&alive), 1);
    }
}

#[test]
fn layers_refuse_to_go_on_after_a_panic() {
    let once = Cell::new(true);
    let tree = from_fn([1u32], |&n, out| {
        assert!(!(n == 2 && once.take()), "a passing fault");
        for to in [2 * n, 2 * n + 1] {
            out.push((), to);
        }
    });
    let mut layers = Search::bfs(&tree).layers();
    assert!(catch_unwind(AssertUnwindSafe(|| layers.nth(2))).is_err());
    let complaint = catch_unwind(AssertUnwindSafe(|| layers.next())).unwrap_err();
    assert!(
        complaint
            .downcast_ref::<&str>()
            .unwrap()
            .contains("after a panic")
    );
    assert_eq!(bfs(&tree.goal(|&n| n == 5)).unwrap().cost(), 2);
}
