//! `distances`, `layers` and `shortest_paths` against the oracle, on every engine that answers them.

use crate::graph::{Graph, NODES, any_cost, graphs};
use flatsearch::engines::Exhaustive;
use flatsearch::{Distances, Problem, Search, ShortestPaths, ZeroOne, from_fn};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

fn check_distances(graph: &Graph, field: &Distances<u32>, max_cost: u64) {
    let costs = graph.costs(max_cost);
    assert_eq!(
        (0..NODES).map(|node| field.get(&node)).collect::<Vec<_>>(),
        costs
    );
    assert_eq!(
        (field.len(), field.is_empty()),
        (costs.iter().flatten().count(), graph.starts.is_empty())
    );
    assert_eq!(
        field
            .iter()
            .map(|(node, _)| node)
            .collect::<BTreeSet<_>>()
            .len(),
        field.len()
    );
    assert!(field.iter().is_sorted_by_key(|(_, cost)| cost));
    assert_eq!(
        (field.parent(&NODES), field.states_to(&NODES)),
        (None, None)
    );
    for (node, cost) in field.iter() {
        let states = field.states_to(node).unwrap();
        let cheapest = |hop: &[u32]| {
            graph
                .edges
                .iter()
                .filter(|edge| [edge.0, edge.1] == hop)
                .map(|edge| edge.2)
                .min()
        };
        assert_eq!(
            states.windows(2).map(cheapest).sum::<Option<u64>>(),
            Some(cost)
        );
        assert!(graph.starts.contains(&states[0]) && states.last() == Some(node));
        assert_eq!(field.parent(node), states.iter().nth_back(1));
    }
}

fn check_layers(graph: &Graph, layers: impl Iterator<Item = (u64, Vec<u32>)>, max_cost: u64) {
    let mut wanted = BTreeMap::<u64, Vec<u32>>::new();
    for (node, cost) in (0..).zip(graph.costs(max_cost)) {
        if let Some(cost) = cost {
            wanted.entry(cost).or_default().push(node);
        }
    }
    let mut layers: Vec<_> = layers.collect();
    for (_, nodes) in layers.iter_mut() {
        nodes.sort();
    }
    assert_eq!(layers, Vec::from_iter(wanted));
}

fn check_shortest_paths(graph: &Graph, all: Option<ShortestPaths<u32>>) {
    assert_eq!(all.as_ref().map(ShortestPaths::cost), graph.best(u64::MAX));
    let Some(all) = all else { return };
    let wanted = graph.cheapest_paths();
    let mut paths = all.paths().collect::<Vec<_>>();
    paths.sort();
    assert_eq!(paths, Vec::from_iter(wanted.clone()));

    let from = |node| Graph {
        starts: vec![node],
        ..graph.clone()
    };
    let costs = graph.costs(u64::MAX);
    let on_the_way = |node: u32| costs[node as usize]?.checked_add(from(node).best(u64::MAX)?);
    let states: Vec<u32> = (0..NODES)
        .filter(|&node| on_the_way(node) == Some(all.cost()))
        .collect();
    assert_eq!(
        (all.states().copied().collect(), all.states().len()),
        (BTreeSet::from_iter(states.clone()), states.len())
    );
    assert!(all.states().is_sorted_by_key(|&node| costs[node as usize]));

    let closes_a_free_cycle = |&(tail, head, cost): &(u32, u32, u64)| {
        cost == 0 && states.contains(&tail) && from(head).costs(0)[tail as usize].is_some()
    };
    assert_eq!(
        all.count(),
        (!graph.edges.iter().any(closes_a_free_cycle)).then_some(wanted.len() as u64)
    );
}

fn check<P: Problem<State = u32> + Clone, E: Exhaustive<P, Sum = u64> + Clone>(
    graph: &Graph,
    search: Search<'_, P, E>,
    max_cost: u64,
) {
    let bounded = search.clone().max_cost(max_cost);
    let field = bounded.clone().distances();
    check_distances(graph, &field.clone(), max_cost);
    check_layers(graph, bounded.clone().layers(), max_cost);
    let search = search.max_cost(u64::MAX);
    check_shortest_paths(graph, search.clone().shortest_paths());
    assert_eq!(
        bounded.clone().shortest_paths().map(|all| all.cost()),
        graph.best(max_cost)
    );

    let limited = bounded.max_states(NODES.into());
    assert_eq!(limited.clone().distances(), Ok(field));
    check_layers(graph, limited.layers().map(Result::unwrap), max_cost);
    check_shortest_paths(
        graph,
        search.max_states(NODES.into()).shortest_paths().unwrap(),
    );
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn bfs_answers_them(graph in graphs(Just(1)), max_cost in 0..6u64) {
        check(&graph, Search::bfs(&graph), max_cost);
    }

    #[test]
    fn zero_one_bfs_answers_them(graph in graphs(0..2u64), max_cost in 0..4u64) {
        check(&graph, Search::zero_one_bfs(&graph.zero_one()), max_cost);
    }

    #[test]
    fn dijkstra_answers_them(graph in prop_oneof![graphs(0..3u64), graphs(any_cost())], max_cost in any_cost()) {
        check(&graph, Search::dijkstra(&graph), max_cost);
    }
}

#[test]
fn fields_are_equal_when_their_costs_are() {
    let field = |edges| Search::dijkstra(&Graph::new(edges, 0, 0)).distances();
    assert_eq!(field(&[(0, 1, 2)]), field(&[(0, 1, 5), (0, 1, 2)]));
    assert_ne!(field(&[(0, 1, 2)]), field(&[(0, 1, 3)]));
    assert_ne!(field(&[]), field(&[(0, 1, 2)]));
    assert_eq!(format!("{:?}", field(&[(0, 1, 2)])), "{0: 0, 1: 2}");
}

#[test]
fn layers_search_no_further_than_they_are_read() {
    let line = from_fn([0u32], |&n, out| {
        assert!(n < 3, "a layer that was not asked for");
        out.push((), n + 1);
    });
    assert_eq!(Search::bfs(&line).layers().nth(3), Some((3, vec![3])));
}

#[test]
fn a_count_is_exact_until_it_overflows() {
    // Each diamond doubles the paths.
    let count = |diamonds: u32, goals: u32| {
        let chain = from_fn([(0u32, 0u32)], |&(step, _), out| {
            out.push((), (step + 1, 0));
            out.push_if(step % 2 == 0, (), (step + 1, 1));
        });
        let all = Search::bfs(&chain.goal(|&(step, _)| step == 2 * diamonds + goals - 1))
            .shortest_paths()
            .unwrap();
        assert_eq!(all.paths().take(3).count(), 3);
        all.count()
    };
    assert_eq!([count(63, 1), count(64, 1)], [Some(1 << 63), None]);
    assert_eq!([count(62, 2), count(63, 2)], [Some(1 << 63), None]);
}

#[test]
fn a_free_clique_that_leads_nowhere_does_not_hang_the_listing() {
    let clique = from_fn([0u32], |&n, out| {
        for next in 0..40 {
            out.push_if(n < 40, ZeroOne::Zero, next);
        }
        out.push_if(n == 0, ZeroOne::One, 40);
    });
    let all = Search::zero_one_bfs(&clique.goal(|&n| n == 40).with_cost(|_, &cost, _| cost))
        .shortest_paths()
        .unwrap();
    assert_eq!(
        (all.count(), all.paths().collect()),
        (None, vec![vec![0, 40]])
    );
}

#[test]
fn answers_can_cross_threads() {
    fn check<T: Send + Sync + Clone + PartialEq + std::fmt::Debug + 'static>() {}
    check::<flatsearch::Path<u32, ()>>();
    check::<Distances<String>>();
    check::<ShortestPaths<u32>>();
    check::<flatsearch::grid::Lattice<flatsearch::grid::King>>();
    check::<flatsearch::push_box::Board>();
    check::<flatsearch::rolling_block::Board>();
    check::<flatsearch::grid::BoardError>();
}
