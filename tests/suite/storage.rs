//! Searches large enough to move from sparse marks to dense ones, and to drop the states behind them.

use flatsearch::{
    Problem, Search, State, Successors, Weighted, ZeroOne, bfs, from_fn, zero_one_bfs,
};
use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

const STATES: u32 = 60_000;

/// Narrow, with edges back to states that were dropped long ago; or wide.
fn edges(n: u32, wide: bool) -> [(u32, ZeroOne); 3] {
    let far = if wide { (n * 31 + 7) % STATES } else { n / 2 };
    [
        (far, ZeroOne::One),
        ((n + 1) % STATES, ZeroOne::from(n.is_multiple_of(3))),
        (n.saturating_sub(2), ZeroOne::One),
    ]
}

fn web(
    wide: bool,
    bounds: Range<u32>,
    expanded: &Cell<u32>,
) -> impl Weighted<State = u32, Cost = ZeroOne> {
    from_fn([0], move |&n, out| {
        expanded.set(expanded.get() + 1);
        for (next, cost) in edges(n, wide) {
            out.push(cost, next);
        }
    })
    .within(bounds)
    .goal(|&n| n == STATES - 3)
    .with_cost(|_, &cost, _| cost)
}

fn oracle(wide: bool, cost: fn(ZeroOne) -> u64) -> Vec<u64> {
    let mut costs = vec![u64::MAX; STATES as usize];
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((n, so_far)) = queue.pop_front() {
        if so_far < costs[n as usize] {
            costs[n as usize] = so_far;
            queue.extend(edges(n, wide).map(|(next, step)| (next, so_far + cost(step))));
        }
    }
    costs
}

fn by_state(layers: impl Iterator<Item = (u64, Vec<u32>)>) -> Vec<u64> {
    let mut pairs: Vec<_> = layers
        .flat_map(|(cost, states)| states.into_iter().map(move |n| (n, cost)))
        .collect();
    pairs.sort();
    pairs.into_iter().map(|(_, cost)| cost).collect()
}

#[test]
fn answers_do_not_depend_on_where_states_are_kept() {
    for wide in [false, true] {
        let moves = oracle(wide, |_| 1);
        let costs = oracle(wide, u64::from);
        let mut paths = Vec::new();
        // Flat, hashed, partly flat, flat after a while, and never worth allocating.
        for bounds in [
            0..STATES,
            0..0,
            500..50_000,
            100..1_000_000,
            0..20_000_000,
            0..u32::MAX,
        ] {
            let expanded = Cell::new(0);
            let web = web(wide, bounds, &expanded);
            assert_eq!(by_state(Search::bfs(&web).layers()), moves);
            assert_eq!(by_state(Search::zero_one_bfs(&web).layers()), costs);
            assert_eq!(by_state(Search::dijkstra(&web).layers()), costs);
            assert_eq!(expanded.get(), 3 * STATES);

            let goal = STATES as usize - 3;
            assert_eq!(Search::bfs(&web).cost(), Some(moves[goal]));
            assert_eq!(
                Search::zero_one_bfs(&web).nearest_goal(),
                Some((STATES - 3, costs[goal]))
            );
            for field in [
                Search::zero_one_bfs(&web).distances(),
                Search::dijkstra(&web).distances(),
            ] {
                assert!((0..STATES).all(|n| field.get(&n) == Some(costs[n as usize])));
            }
            paths.push(
                [bfs(&web), zero_one_bfs(&web), Search::dijkstra(&web).path()]
                    .map(|path| path.unwrap().into_parts().0),
            );
        }
        assert!(paths.iter().all(|path| *path == paths[0]));
    }
}

#[test]
fn a_path_is_the_same_whatever_the_size_of_its_states() {
    for (wide, bounds) in [(false, 0..STATES), (true, 0..STATES), (false, 0..40_000)] {
        let expanded = Cell::new(0);
        let small = web(wide, bounds.clone(), &expanded);
        let large = from_fn([(STATES / 2, 0u64), (0, 7)], |&(n, tag), out| {
            for (next, cost) in edges(n, wide) {
                out.push_if(tag == 7, cost, (next, tag));
            }
        });
        let large = large
            .within((bounds, 0..8))
            .goal(|&(n, _)| n == STATES - 3)
            .with_cost(|_, &cost, _| cost);
        for (small, large) in [
            (bfs(&small), bfs(&large)),
            (zero_one_bfs(&small), zero_one_bfs(&large)),
        ] {
            assert!(
                small
                    .unwrap()
                    .states()
                    .iter()
                    .eq(large.unwrap().states().iter().map(|(n, _)| n))
            );
        }
    }
}

/// A strip `width` states wide, with a rung missing here and there.
struct Ladder {
    width: u32,
}

impl Problem for Ladder {
    type State = u32;
    type Move = ();

    fn bounds(&self) -> Range<u32> {
        0..STATES
    }
    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }
    fn is_goal(&self, &n: &u32) -> bool {
        n == STATES - 1
    }

    fn successors(&self, &n: &u32, out: &mut impl Successors<(), u32>) {
        out.push_if(n >= self.width, (), n.wrapping_sub(self.width));
        out.push_if(n % self.width + 1 < self.width, (), n + 1);
        out.push_if(
            n + self.width < STATES && !(n % 997 == 5 && n % self.width > 0),
            (),
            n + self.width,
        );
        out.push_if(false, (), STATES - 1);
    }
}

#[test]
fn narrow_frontiers_give_the_same_answers() {
    for width in [1, 2, 100] {
        let ladder = Ladder { width };
        let costs: Vec<u64> = (0..STATES)
            .map(|n| u64::from(n / width + n % width))
            .collect();
        assert_eq!(by_state(Search::bfs(&ladder).layers()), costs);
        assert!(
            Search::bfs(&ladder)
                .distances()
                .iter()
                .map(|(&n, cost)| cost == costs[n as usize])
                .eq([true; STATES as usize])
        );
        let closure = from_fn([0], |n, out| ladder.successors(n, out)).goal(|n| ladder.is_goal(n));
        assert_eq!(bfs(&ladder), bfs(&closure));
        assert_eq!(
            Search::bfs(&ladder).max_states(STATES.into()).cost(),
            Ok(costs.last().copied())
        );
    }
}

#[test]
fn a_search_for_a_cost_lets_go_of_the_states_behind_it() {
    /// A flat state that owns memory, and so can be counted.
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Counted(u32, Rc<()>);
    impl State for Counted {
        type Bounds = ();
        fn flat_len(_: &()) -> Option<usize> {
            Some(STATES as usize)
        }
        fn flat_index(&self, _: &()) -> Option<usize> {
            Some(self.0 as usize)
        }
    }
    let line = from_fn([Counted(0, Rc::new(()))], |Counted(n, alive), out| {
        out.push((), Counted(n + 1, alive.clone()))
    });
    let line = line.goal(|Counted(n, alive)| {
        // The check of the laws keeps a few thousand of its own.
        assert!(Rc::strong_count(alive) < 8000);
        *n == STATES - 1
    });
    assert_eq!(Search::bfs(&line).cost(), Some(u64::from(STATES - 1)));
}

#[test]
fn a_free_layer_survives_the_dropping_of_its_states() {
    let line = from_fn([0u32], |&n, out| {
        out.push(ZeroOne::from(n % 1024 == 1023), n + 1)
    })
    .within(0..20_000);
    let line = line.goal(|&n| n == 10 * 1024).with_cost(|_, &cost, _| cost);
    assert_eq!(Search::zero_one_bfs(&line).cost(), Some(10));
}

#[test]
fn states_whose_hashes_collide_stay_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Clash(u32);
    impl std::hash::Hash for Clash {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }
    flatsearch::impl_state!(hashed Clash);
    let line = from_fn([Clash(0)], |n, out| out.push((), Clash(n.0 + 1))).goal(|n| n.0 == 200);
    assert_eq!(Search::bfs(&line).cost(), Some(200));
    // States that own memory, in batches large enough to be looked up together.
    let fan = from_fn([Box::new(Clash(0))], |n, out| {
        (1..30).for_each(|by| out.push((), Box::new(Clash((n.0 + by) % 200))))
    });
    assert_eq!(Search::bfs(&fan).distances().len(), 200);
}

#[test]
fn states_may_be_large_or_empty() {
    let large = from_fn([[0u64; 40]], |&lamps, out| {
        for lamp in 0..6 {
            let mut lamps = lamps;
            lamps[lamp] = 1;
            out.push_if(lamp != 2, (), lamps);
        }
    });
    assert_eq!(Search::bfs(&large).distances().len(), 32);
    assert_eq!(
        Search::bfs(&from_fn([()], |(), out| out.push((), ())))
            .distances()
            .len(),
        1
    );
}

#[test]
fn strays_are_counted_before_the_bounds_have_paid() {
    let line = from_fn([-5i32], |&n, out| out.push_if(n < 20, 1, n + 1))
        .within(0..1 << 30)
        .weighted();
    let strays = Cell::new(0);
    let note = |stats: &flatsearch::Stats| {
        strays.set(strays.get() + stats.hashed);
        std::ops::ControlFlow::Continue(())
    };
    let costs = [
        Search::bfs(&line).watch(note).cost(),
        Search::dijkstra(&line).watch(note).cost(),
    ];
    assert_eq!((costs, strays.get()), ([Ok(None); 2], 2 * 5));
}
