//! What a game needs of a search: to reuse its memory, to pause it, and to get as close as it can.

use crate::graph::{Graph, NODES, graphs};
use crate::meter::usage;
use flatsearch::grid::{Cell, Lattice, Size, Walker};
use flatsearch::limits::Limited;
use flatsearch::{Path, Problem, Running, Search, Stopped, Workspace, ZeroOne, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::task::Poll;

fn finish<S, M>(mut running: Running<'_, S, M>, stride: u64) -> Option<Path<S, M>> {
    std::iter::repeat_with(|| running.step(stride)).find_map(|poll| {
        if let Poll::Ready(path) = poll {
            Some(path)
        } else {
            None
        }
    })?
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_workspace_changes_no_answer(graphs in vec((graphs(0..2u64), 0..9u64), 1..6)) {
        let workspace = &mut Workspace::new();
        for (graph, most) in &graphs {
            macro_rules! check {
                ($($search:expr),+) => {$(
                    prop_assert_eq!($search.max_states(*most).reuse(workspace).cost(), $search.max_states(*most).cost());
                    prop_assert_eq!($search.reuse(workspace).path(), $search.path());
                )+};
            }
            let zero_one = graph.zero_one();
            check!(Search::bfs(graph), Search::zero_one_bfs(&zero_one), Search::bidirectional_bfs(graph));
            check!(Search::dijkstra(graph), Search::astar(graph, |_| 0));
            prop_assert_eq!(Search::dijkstra(graph).reuse(workspace).distances(), Search::dijkstra(graph).distances());
            prop_assert_eq!(Search::bfs(graph).reuse(workspace).layers().nth(1), Search::bfs(graph).layers().nth(1));
        }
    }

    #[test]
    fn pausing_changes_no_answer(graph in graphs(0..2u64), stride in 1..4u64) {
        let zero_one = from_fn(graph.starts.clone(), |node, out| graph.successors(node, out))
            .goal(|node| graph.is_goal(node))
            .with_cost(|_, &edge, _| ZeroOne::from(graph.edges[edge].2 == 1));
        macro_rules! check {
            ($($search:expr),+) => {$(prop_assert_eq!(finish($search.start(), stride), $search.path());)+};
        }
        check!(Search::bfs(&graph), Search::zero_one_bfs(&zero_one), Search::bidirectional_bfs(&graph));
        check!(Search::dijkstra(&graph), Search::astar(graph.clone(), |_| 0));
    }

    #[test]
    fn the_closest_state_has_the_least_heuristic(graph in graphs(0..5u64), heuristics in vec(0..4u64, NODES as usize), most in 0..30u64) {
        let graph = Graph { goals: Vec::new(), ..graph };
        let closest = Search::astar(&graph, |&node| heuristics[node as usize]).max_cost(most).closest();
        let wanted = heuristics.iter().zip(graph.costs(most)).filter_map(|(&left, cost)| Some((left, cost?))).min();
        prop_assert_eq!(closest.as_ref().map(|path| (heuristics[*path.goal() as usize], path.cost())), wanted);
        if let Some(path) = closest {
            Graph { goals: vec![*path.goal()], ..graph }.check(Some(path), most);
        }
    }
}

/// Once a workspace has served a long search, a short one allocates only its buffer of moves and its path.
#[test]
fn a_reused_search_allocates_only_a_buffer_and_its_answer() {
    let map = Lattice::<Walker>::new(Size::new(200, 200), |cell| {
        cell.row % 4 > 0 || cell.col % 9 < 7
    });
    let [long, short] = [199, 20].map(|far| map.route([Cell::new(1, 1)], [Cell::new(far, far)]));
    for bounds in [
        Size::new(200, 200),
        Size::new(1 << 30, 1 << 30),
        Size::new(0, 0),
    ] {
        let walk = |far| {
            let goal = Cell::new(far, far);
            from_fn([Cell::new(1, 1)], |cell, out| {
                cell.neighbors()
                    .into_iter()
                    .for_each(|next| out.push_if(map.is_open(next), ZeroOne::One, next))
            })
            .within(bounds)
            .undirected([goal])
            .weighted()
        };
        let walks = [walk(199), walk(20)];
        let workspace = &mut Workspace::new();
        // A debug build checks the laws of `Reversible` on each search from both ends.
        let audits = if cfg!(debug_assertions) { 400 } else { 0 };
        macro_rules! check {
            ($problems:expr, $($engine:expr),+) => {$(
                let [long, short] = $problems;
                assert!(($engine)(long).reuse(workspace).path().is_some());
                let used = usage(|| ($engine)(short).reuse(workspace).cost()).1;
                assert!(used.allocations <= 8 + audits && used.peak <= 16 << 10, "{used:?}");
                let (path, used) = usage(|| ($engine)(short).reuse(workspace).path());
                assert!(used.allocations <= 15 + audits && used.peak <= (16 << 10) + 64 * path.unwrap().states().len() as isize, "{used:?}");
            )+};
        }
        check!(
            &walks,
            Search::bfs,
            Search::zero_one_bfs,
            Search::dijkstra,
            Search::bidirectional_bfs,
            |walk| Search::astar(walk, |_| 0)
        );
        check!([&long, &short], Search::wavefront);
        assert!(usage(|| workspace.clear()).1.kept < -100_000);
    }
}

#[test]
fn a_workspace_survives_a_panic() {
    let workspace = &mut Workspace::new();
    for bounds in [0..5000, 0..u32::MAX, 0..0] {
        let line = |fails_at| {
            from_fn([0u32], move |&n, out| {
                out.push(ZeroOne::One, n + 1);
                (n == fails_at).then(|| resume_unwind(Box::new(())));
            })
            .within(bounds.clone())
            .goal(|&n| n == 4000)
            .weighted()
        };
        macro_rules! check {
            ($($engine:expr),+) => {$(
                assert!(catch_unwind(AssertUnwindSafe(|| $engine(line(30)).reuse(workspace).cost())).is_err());
                assert_eq!($engine(line(9999)).reuse(workspace).cost(), Some(4000));
            )+};
        }
        check!(Search::bfs, Search::zero_one_bfs, Search::dijkstra);
    }
}

#[test]
fn a_step_does_about_as_much_as_it_is_asked_to() {
    let map = Lattice::<Walker>::new(Size::new(1, 5000), |_| true);
    let route = map.route([Cell::new(0, 0)], [Cell::new(0, 4999)]);
    let searches = [
        Search::bfs(&route).start(),
        Search::zero_one_bfs(&route).start(),
        Search::dijkstra(&route).start(),
        Search::astar(&route, |_| 0).start(),
        Search::bidirectional_bfs(&route).start(),
        Search::wavefront(&route).start(),
    ];
    for mut running in searches {
        assert!(running.step(0).is_pending() && (0..10).all(|_| running.step(100).is_pending()));
        assert!(
            (1000..1010).contains(&running.stats().reached),
            "{running:?}"
        );
        let answer = running.step(u64::MAX);
        assert_eq!(
            answer.clone().map(|path| path.unwrap().cost()),
            Poll::Ready(4999)
        );
        assert_eq!(
            (running.step(1), Poll::Ready(running.closest())),
            (answer.clone(), answer)
        );
    }
}

#[test]
fn a_running_search_keeps_its_limits_and_crosses_threads() {
    let line = from_fn([0u32], |&n, out| out.push(1, n + 1)).weighted();
    let mut running: Running<'static, u32, i32, u64, Limited> =
        Search::astar(line, |&n| 1000 - n).max_states(500).start();
    assert!(running.step(100).is_pending());
    assert_eq!(running.closest().unwrap().goal(), &100);
    assert_eq!(
        std::thread::spawn(move || running.step(1000))
            .join()
            .unwrap(),
        Poll::Ready(Err(Stopped::MaxStates))
    );
}
