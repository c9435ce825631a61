//! Every engine's paths against the oracle, and the ways in which such engines are known to go wrong.

use crate::graph::{Graph, NODES, any_cost, graphs};
use flatsearch::engines::Engine;
use flatsearch::{
    Problem, Reversible, Search, Successors, ZeroOne, bfs, bidirectional_bfs, from_fn, zero_one_bfs,
};
use proptest::collection::vec;
use proptest::prelude::*;
use std::cell::RefCell;
use std::ops::Range;

fn max_costs() -> impl Strategy<Value = u64> {
    prop_oneof![Just(u64::MAX), 0..4u64]
}

#[track_caller]
fn check<P, E>(graph: &Graph, search: Search<'_, P, E>, max_cost: u64)
where
    P: Problem<State = u32, Move = usize> + Clone,
    E: Engine<P, Sum = u64> + Clone,
{
    let search = search.max_cost(max_cost);
    let path = search.clone().path();
    assert_eq!(search.clone().cost(), graph.best(max_cost));
    assert_eq!(
        search.clone().nearest_goal(),
        path.as_ref().map(|path| (*path.goal(), path.cost()))
    );
    assert_eq!(search.max_states(100).path().as_ref(), Ok(&path));
    graph.check(path, max_cost);
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn bfs_is_right(graph in graphs(Just(1)), max_cost in max_costs()) {
        check(&graph, Search::bfs(&graph), max_cost);
        check(&graph, Search::bfs(&graph.zero_one()), max_cost);
    }

    #[test]
    fn bidirectional_bfs_is_right(graph in graphs(Just(1)), max_cost in max_costs()) {
        check(&graph, Search::bidirectional_bfs(&&graph), max_cost);
    }

    #[test]
    fn an_undirected_closure_can_be_searched_from_both_ends(mut graph in graphs(Just(1))) {
        graph.edges.extend(graph.edges.clone().into_iter().map(|(from, to, cost)| (to, from, cost)));
        let both_ways = from_fn(graph.starts.clone(), |node, out| graph.successors(node, out)).undirected(graph.goals.clone());
        graph.check(bidirectional_bfs(&both_ways), u64::MAX);
        graph.check(bfs(&both_ways), u64::MAX);
    }

    #[test]
    fn zero_one_bfs_is_right(graph in graphs(0..2u64), max_cost in max_costs()) {
        check(&graph, Search::zero_one_bfs(&graph.zero_one()), max_cost);
    }

    #[test]
    fn dijkstra_is_right(graph in graphs(any_cost()), max_cost in max_costs()) {
        check(&graph, Search::dijkstra(&&graph), max_cost);
    }

    #[test]
    fn astar_is_right_for_any_admissible_heuristic(
        graph in graphs(any_cost()),
        shifts in vec(prop_oneof![0..2u32, Just(63)], NODES as usize),
        max_cost in max_costs(),
    ) {
        let exact = |node| Graph { starts: vec![node], ..graph.clone() }.best(u64::MAX).unwrap_or(u64::MAX);
        let heuristics: Vec<u64> = (0..NODES).map(|node| exact(node) >> shifts[node as usize]).collect();
        check(&graph, Search::astar(&graph, |&node| heuristics[node as usize]), max_cost);
    }

    #[test]
    fn storage_never_changes_the_path(graph in graphs(0..2u64)) {
        fn moves<S>(path: Option<flatsearch::Path<S, usize>>) -> Option<Vec<usize>> {
            path.map(|path| path.into_parts().1)
        }
        let boxed = graph.boxed(|cost| ZeroOne::from(cost == 1));
        prop_assert_eq!(moves(bfs(&graph)), moves(bfs(&boxed)));
        prop_assert_eq!(moves(zero_one_bfs(&graph.zero_one())), moves(zero_one_bfs(&boxed)));
        prop_assert_eq!(moves(Search::dijkstra(&graph).path()), moves(Search::dijkstra(&boxed).path()));
    }
}

#[test]
fn ties_go_to_the_move_pushed_first() {
    let graph = Graph::new(
        &[(0, 2, 1), (0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1)],
        0,
        3,
    );
    let path = bfs(&graph).unwrap();
    assert_eq!(path.moves(), [0, 4]);
    assert!((&path).into_iter().eq(&[0, 2, 3]) && path.into_iter().eq([0, 2, 3]));

    let parallel = Graph::new(&[(0, 1, 2), (0, 1, 1), (0, 1, 1)], 0, 1);
    assert_eq!(
        Search::ida_star(&parallel, |_| 0).path().unwrap().moves(),
        [1]
    );
    let table = flatsearch::Table::<u32, u8>::from_vec(0..2, vec![1, 0]).unwrap();
    assert_eq!(table.walk_down(&parallel, 0).unwrap().moves(), [0]);
}

#[test]
fn a_state_may_have_many_new_successors() {
    let star = from_fn([0u32], |&n, out| {
        (1..=30).for_each(|leaf| out.push_if(n < 31, (), 30 * n + leaf))
    });
    assert_eq!(
        bfs(&star.within(0..1000).goal(|&n| n == 30 * 29 + 28))
            .unwrap()
            .states(),
        [0, 29, 30 * 29 + 28]
    );
}

#[test]
fn a_goal_is_never_expanded() {
    let line = from_fn([0u8], |&n, out| {
        out.push((), n.checked_add(1).expect("past the goal"))
    });
    let line = line
        .goal(|&n| n == u8::MAX)
        .with_cost(|_, _, _| ZeroOne::One);
    let costs = [
        Search::bfs(&line).cost(),
        Search::zero_one_bfs(&line).cost(),
        Search::dijkstra(&line).cost(),
    ];
    assert_eq!(costs, [Some(255); 3]);
    assert_eq!(
        Search::bfs(&line).shortest_paths().unwrap().count(),
        Some(1)
    );
}

#[test]
fn a_stale_queue_entry_is_not_expanded() {
    let graph = Graph::new(&[(0, 2, 9), (0, 1, 1), (1, 2, 1), (2, 3, 20)], 0, 3);
    let expanded = RefCell::new(Vec::new());
    let spied = from_fn([0], |node, out| {
        expanded.borrow_mut().push(*node);
        graph.successors(node, out);
    });
    let spied = spied
        .goal(|&node| node == 3)
        .with_cost(|_, &edge, _| graph.edges[edge].2);
    assert_eq!(Search::dijkstra(&spied).cost(), Some(22));
    assert_eq!(*expanded.borrow(), [0, 1, 2]);
}

#[test]
fn astar_reopens_a_state_that_it_expanded_too_early() {
    let graph = Graph::new(&[(0, 2, 4), (0, 1, 1), (1, 2, 1), (2, 3, 10)], 0, 3);
    let path = Search::astar(&graph, |&node| if node == 1 { 11 } else { 0 })
        .path()
        .unwrap();
    assert_eq!((path.cost(), path.states()), (12, &[0, 1, 2, 3][..]));
}

#[test]
fn astar_goes_straight_across_a_plateau() {
    let plane = from_fn([(0i32, 0i32)], |&(x, y), out| {
        for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            out.push((), next);
        }
    });
    let plane = plane.goal(|&at| at == (200, 200)).with_cost(|_, _, _| 1);
    let search = Search::astar(&plane, |&(x, y)| (200 - x).abs() + (200 - y).abs());
    assert_eq!(search.max_states(1300).cost(), Ok(Some(400)));
}

#[test]
fn astar_takes_a_key_that_has_fallen_before_those_that_tie() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1), (2, 3, 1), (1, 3, 9)], 0, 3);
    let tested = RefCell::new(Vec::new());
    let spied = from_fn([0], |node, out| graph.successors(node, out))
        .with_cost(|_, &edge, _| graph.edges[edge].2);
    let spied = spied.goal(|&node| {
        tested.borrow_mut().push(node);
        node == 3
    });
    assert_eq!(
        Search::astar(&spied, |&node| if node == 3 { 0 } else { 5 }).cost(),
        Some(2)
    );
    assert_eq!(*tested.borrow(), [0, 2, 3]);
}

#[test]
fn bidirectional_bfs_shares_the_work_between_its_sides() {
    let lamps = from_fn([0u32], |&lit, out| {
        (0..20).for_each(|lamp| out.push((), lit ^ 1 << lamp))
    });
    // Three layers from each end hold 2,702 states, and six from one end 60,460.
    assert_eq!(
        Search::bidirectional_bfs(&lamps.undirected([0b11_1111]))
            .max_states(2800)
            .cost(),
        Ok(Some(6))
    );
}

#[test]
fn a_negative_heuristic_counts_as_zero() {
    assert_eq!(
        Search::astar(&Graph::new(&[(0, 1, 3)], 0, 1), |_| -5).cost(),
        Some(3)
    );
}

#[test]
fn costs_do_not_wrap() {
    let line = from_fn([0u32], |&n, out| out.push((), n + 1)).goal(|&n| n == 3);
    assert_eq!(
        Search::dijkstra(&line.with_cost(|_, _, _| 255u8)).cost(),
        Some(765)
    );
    assert_eq!(
        Search::dijkstra(&Graph::new(&[(0, 1, u64::MAX), (1, 2, 1)], 0, 2))
            .max_cost(u64::MAX)
            .cost(),
        None
    );
    assert_eq!(
        Search::dijkstra(&Graph::new(&[(0, 1, u64::MAX - 1), (1, 2, 1)], 0, 2)).cost(),
        Some(u64::MAX)
    );
}

#[test]
fn an_overflow_is_a_panic_just_when_it_could_change_the_answer() {
    const HALF: u64 = 1 << 63;
    let outcome = |edges: &[(u32, u32, u64)]| {
        let graph = Graph::new(edges, 0, 3);
        let searches: [&dyn Fn() -> Option<u64>; 2] =
            [&|| Search::dijkstra(&graph).cost(), &|| {
                Search::astar(&graph, |_| 0).cost()
            }];
        let [first, second] = searches.map(|search| {
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(search));
            outcome.map_err(|panic| panic.downcast_ref::<&str>().unwrap().contains("overflow"))
        });
        assert_eq!(first, second);
        first
    };
    assert_eq!(outcome(&[(0, 1, HALF), (1, 2, HALF), (2, 3, 0)]), Err(true));
    assert_eq!(
        outcome(&[(0, 1, HALF), (1, 0, HALF)]),
        Ok(None),
        "back to a known state"
    );
    assert_eq!(
        outcome(&[(0, 1, 2), (1, 2, u64::MAX), (1, 4, 9), (4, 2, 9)]),
        Ok(None),
        "reached later"
    );
    assert_eq!(
        outcome(&[(0, 1, 2), (1, 2, u64::MAX), (1, 3, HALF)]),
        Ok(Some(HALF + 2)),
        "the goal is cheaper"
    );
    assert_eq!(
        outcome(&[(0, 1, u64::MAX), (1, 2, 0), (2, 1, 0), (2, 1, 5)]),
        Ok(None),
        "a cycle at the very top"
    );
}

#[test]
#[should_panic(expected = "never be negative")]
fn a_negative_cost_panics() {
    let _ =
        Search::dijkstra(&from_fn([0u8], |_, out| out.push((), 1)).with_cost(|_, _, _| -1)).cost();
}

/// From zero, a corridor without end. The goal lies in a room of negative states that it never enters.
struct WalledIn;

impl Problem for WalledIn {
    type State = i32;
    type Move = ();

    fn bounds(&self) -> Range<i32> {
        0..0
    }

    fn starts(&self) -> impl IntoIterator<Item = i32> {
        [0]
    }

    fn is_goal(&self, &n: &i32) -> bool {
        n == -1
    }

    fn successors(&self, &n: &i32, out: &mut impl Successors<(), i32>) {
        assert!(n < 1000, "the search went on after one side was spent");
        if n >= 0 {
            out.push((), n + 1)
        } else {
            (-9..0).for_each(|next| out.push((), next))
        }
    }
}

impl Reversible for WalledIn {
    fn goals(&self) -> impl IntoIterator<Item = i32> {
        [-1]
    }

    fn predecessors(&self, &n: &i32, out: &mut impl Successors<(), i32>) {
        if n >= 0 {
            out.push_if(n > 0, (), n - 1)
        } else {
            self.successors(&n, out)
        }
    }
}

#[test]
fn bidirectional_bfs_ends_when_the_goal_is_walled_in() {
    assert_eq!(bidirectional_bfs(&WalledIn), None);
}

#[test]
fn bidirectional_bfs_does_not_settle_for_the_first_road_that_meets() {
    let long_road_first = [
        (0, 1, 1),
        (1, 2, 1),
        (2, 3, 1),
        (3, 9, 1),
        (0, 4, 1),
        (4, 5, 1),
        (5, 9, 1),
    ];
    assert_eq!(
        bidirectional_bfs(&Graph::new(&long_road_first, 0, 9))
            .unwrap()
            .states(),
        [0, 4, 5, 9]
    );
}

#[test]
fn a_path_of_200_000_states_needs_no_stack() {
    let line = from_fn([0u32], |&n, out| out.push_if(n < 200_000, (), n + 1)).within(0..200_001);
    let line = line
        .goal(|&n| n == 200_000)
        .with_cost(|_, _, _| ZeroOne::Zero);
    for path in [
        bfs(&line),
        zero_one_bfs(&line),
        Search::dijkstra(&line).path(),
    ] {
        assert_eq!(path.unwrap().moves().len(), 200_000);
    }
    assert_eq!(
        Search::bfs(&line)
            .distances()
            .states_to(&200_000)
            .unwrap()
            .len(),
        200_001
    );
    let all = Search::zero_one_bfs(&line).shortest_paths().unwrap();
    assert_eq!(
        (all.count(), all.paths().map(|path| path.len()).collect()),
        (Some(1), vec![200_001])
    );
}
