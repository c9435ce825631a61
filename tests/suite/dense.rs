//! The dense engine, and tables.

use crate::graph::{Graph, NODES, graphs};
use crate::meter::peak;
use flatsearch::{Decode, Problem, Search, State, Stopped, Table, from_fn};
use proptest::prelude::*;

fn lamps(count: u32) -> impl Problem<State = u32> + Sync {
    from_fn([0u32], move |&lit, out| {
        (0..count).for_each(|lamp| out.push((), lit ^ 1 << lamp))
    })
    .within(0..1 << count)
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn tables_hold_the_oracles_costs(graph in graphs(0..150u64), max_cost in 0..400u64) {
        let graph = Graph { bounds: graph.bounds.start..graph.bounds.end.min(20), ..graph };
        let costs = graph.costs(max_cost);
        let has_stray = (0..NODES).any(|node| costs[node as usize].is_some() && !graph.bounds.contains(&node));
        let is_dear = costs.iter().flatten().any(|&cost| cost >= 255);
        match Search::dijkstra(&graph).max_cost(max_cost).table::<u8>() {
            Ok(table) => prop_assert!((0..NODES).map(|node| table.get(&node).map(u64::from)).eq(costs)),
            Err(Stopped::OutOfBounds) => prop_assert!(has_stray),
            Err(other) => prop_assert!(other == Stopped::TooCostly && is_dear),
        }
    }

    #[test]
    fn dense_agrees_with_the_oracle(graph in graphs(Just(1)), max_cost in 0..6u64, len in prop_oneof![Just(NODES), Just(9999)]) {
        let graph = Graph { bounds: 0..len, ..graph };
        let search = Search::dense(&graph).max_cost(max_cost);
        let costs = graph.costs(max_cost);
        prop_assert_eq!(search.clone().cost(), Ok(graph.best(max_cost)));
        prop_assert_eq!(search.clone().counts(), Ok(Search::bfs(&graph).max_cost(max_cost).counts()));
        let table = search.table::<u16>().unwrap();
        prop_assert!((0..NODES).map(|node| table.get(&node).map(u64::from)).eq(costs.clone()));

        let edges = graph.edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        let back = Graph { edges, starts: (0..NODES).collect(), goals: graph.starts.clone(), ..graph };
        for node in 0..NODES {
            let path = table.walk_down(&back, node);
            prop_assert_eq!(path.as_ref().map(|path| path.cost()), costs[node as usize]);
for path in path.iter() { back.replay(path); }
        }
    }
}

#[test]
fn what_does_not_fit_is_an_error() {
    let count = |bounds| from_fn([5u64], |&n, out| out.push_if(n < 300, (), n + 1)).within(bounds);
    for bounds in [0..300, 6..400, 0..0] {
        assert_eq!(
            Search::dense(count(bounds)).cost(),
            Err(Stopped::OutOfBounds)
        );
    }
    assert_eq!(
        Search::dense(count(0..u64::MAX)).counts(),
        Err(Stopped::OutOfMemory)
    );
    assert_eq!(
        Search::bfs(count(0..u64::MAX)).table::<u32>(),
        Err(Stopped::OutOfMemory)
    );
    assert_eq!(
        Search::dense(count(0..301)).table::<u8>(),
        Err(Stopped::TooCostly)
    );
    assert_eq!(
        Search::dense(count(0..301))
            .max_cost(254)
            .table::<u8>()
            .unwrap()
            .get(&259),
        Some(254)
    );
    let short = Table::<u8>::from_vec(0..4, vec![0; 3]).unwrap_err();
    assert_eq!(
        short.to_string(),
        "the table has 3 entries, but its bounds have 4 indices"
    );
}

#[test]
fn a_saved_table_comes_back_equal() {
    let table = Search::dense(lamps(3)).table::<u8>().unwrap();
    assert_eq!(table.as_slice(), [0, 1, 1, 2, 1, 2, 2, 3]);
    assert_eq!(
        Table::from_vec(0..8, table.as_slice().to_vec()).as_ref(),
        Ok(&table)
    );
    assert_ne!(
        Table::from_vec(1..9, table.as_slice().to_vec()).as_ref(),
        Ok(&table)
    );
    assert_ne!(Table::from_vec(0..8, vec![0; 8]), Ok(table));
}

#[test]
fn max_states_is_exact_for_the_dense_engine() {
    let search = |most| Search::dense(lamps(12)).max_states(most);
    assert_eq!(
        [4095, 4096].map(|most| search(most).counts().is_ok()),
        [false, true]
    );
    assert_eq!(
        [78, 79].map(|most| search(most).max_cost(2).counts().is_ok()),
        [false, true]
    );
}

#[test]
fn dense_takes_under_four_bits_an_index() {
    assert!(
        peak(|| assert_eq!(
            Search::dense(lamps(20)).counts().unwrap()[10],
            (10, 184_756)
        )) < (1 << 20) / 2
    );
}

#[test]
fn dense_holds_the_moves_of_one_state_at_a_time_if_they_are_many() {
    let clique = from_fn(0..64u32, |&n, out| {
        (0..1 << 16).for_each(|to| out.push_if(n < 64, (), to))
    });
    let first_layer = Search::dense(clique.within(0..1 << 20)).max_cost(1);
    assert!(peak(|| assert_eq!(first_layer.counts(), Ok(vec![(0, 64), (1, 65_472)]))) < 2 << 20);
}

/// Were each layer to cost a pass over the sets, this would take days.
#[test]
#[cfg(target_pointer_width = "64")]
fn a_narrow_frontier_does_not_pay_for_its_bounds() {
    const FIRST: u64 = (1 << 32) - 100_000;
    let line = from_fn([FIRST], |&n, out| out.push((), n + 1)).within(0..FIRST + 300_000);
    assert_eq!(
        Search::dense(line.goal(|&n| n == FIRST + 200_000)).cost(),
        Ok(Some(200_000))
    );
}

#[test]
fn a_state_that_is_not_decoded_names_the_law() {
    /// Its bounds are what any index decodes to.
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Lost(usize);

    impl State for Lost {
        type Bounds = Option<usize>;

        fn flat_len(_: &Option<usize>) -> Option<usize> {
            Some(2)
        }

        fn flat_index(&self, _: &Option<usize>) -> Option<usize> {
            Some(self.0)
        }
    }

    impl Decode for Lost {
        fn from_flat_index(_: usize, decoded: &Option<usize>) -> Option<Self> {
            decoded.map(Self)
        }
    }

    for decoded in [None]
        .into_iter()
        .chain(cfg!(debug_assertions).then_some(Some(1)))
    {
        let search = || {
            Search::dense(from_fn([Lost(0)], |_, out| out.push((), Lost(0))).within(decoded)).cost()
        };
        let complaint = std::panic::catch_unwind(search).unwrap_err();
        assert!(
            complaint
                .downcast_ref::<String>()
                .unwrap()
                .contains("a law of Decode is broken")
        );
    }
}

#[cfg(feature = "rayon")]
mod parallel {
    use super::*;
    use crate::meter::usage_so_far;
    use std::ops::ControlFlow;

    fn pool(threads: usize) -> rayon::ThreadPool {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    }

    #[test]
    fn answers_and_limits_do_not_depend_on_the_threads() {
        let table = Search::bfs(lamps(18)).table::<u8>();
        let counts = Search::bfs(lamps(18)).counts();
        let six_lit = from_fn([0u32], |lit, out| lamps(18).successors(lit, out))
            .within(0..1 << 18)
            .goal(|lit| lit.count_ones() == 6);
        for threads in [1, 2, 4, 5, 33] {
            pool(threads).install(|| {
                let search = || Search::dense(lamps(18)).parallel();
                assert_eq!(
                    (&search().table(), &search().counts().unwrap()),
                    (&table, &counts)
                );
                assert_eq!(
                    Search::dense(&six_lit).parallel().nearest_goal(),
                    Ok(Some((63, 6)))
                );
                assert_eq!(
                    search().max_states(99_999).counts(),
                    Err(Stopped::MaxStates)
                );
                assert_eq!(
                    search().watch(|_| ControlFlow::Break(())).counts(),
                    Err(Stopped::Cancelled)
                );
            });
        }
    }

    #[test]
    fn a_stray_from_a_wide_layer_is_an_error() {
        // The stray lies just past the sets, and every other state of its layer leads there too.
        let leaky = from_fn([0u32], |&lit, out| {
            for lamp in 0..16 {
                out.push((), lit ^ 1 << lamp);
            }
            out.push_if(lit.count_ones() == 8 && lit % 2 == 0, (), (1 << 16) + 64);
        });
        let leaky = leaky.within(0..(1 << 16) + 64);
        for threads in [1, 2, 9] {
            assert_eq!(
                pool(threads).install(|| Search::dense(&leaky).parallel().counts()),
                Err(Stopped::OutOfBounds)
            );
        }
    }

    #[test]
    fn many_threads_take_little_memory() {
        let pool = pool(64);
        assert_eq!(
            pool.install(|| Search::dense(lamps(23)).parallel().counts())
                .unwrap()
                .len(),
            24
        );
        let peaks = pool.broadcast(|_| usage_so_far().peak);
        assert!(
            peaks.iter().sum::<isize>() < (1 << 23) / 2 + 64 * (128 << 10),
            "{peaks:?}"
        );
    }

    #[test]
    #[should_panic(expected = "the fuse blew")]
    fn a_panic_comes_through() {
        let fragile = from_fn([0u32], |lit, out| {
            assert!(*lit != 0xFF0, "the fuse blew");
            lamps(16).successors(lit, out);
        });
        let _ = pool(8).install(|| {
            Search::dense(fragile.within(0..1 << 16))
                .parallel()
                .counts()
        });
    }
}
