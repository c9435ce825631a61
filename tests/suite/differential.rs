//! Every engine, question and limit against one oracle, for each way of keeping states, on graphs large enough for
//! that way to change during the search. The engines that need a grid meet theirs in `wavefront` and `octile`.

use flatsearch::engines::{Algorithm, Engine, Exhaustive, Recall};
use flatsearch::{
    Bounds, Hashed, Landmarks, Path, Problem, Reversible, Search, State, Stopped, Successors,
    Weighted, Workspace, ZeroOne, compat, count_paths, from_fn,
};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::ops::{ControlFlow, Range};
use std::task::Poll;

/// Each move has its cost and its end. Node 0 is the start.
#[derive(Debug)]
struct Web {
    moves: Vec<[(u64, u32); 3]>,
    sources: Vec<Vec<(u64, u32)>>,
    goal: u32,
}

impl Web {
    /// Moves go at most `stride` nodes on, so a short one makes a deep and narrow search.
    fn new(nodes: u32, stride: u32, dearest: u64, unit: bool, mut seed: u64) -> Self {
        let mut below = |bound: u64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 24) % bound
        };
        let mut one = |node: u32| {
            (
                if unit { 1 } else { below(dearest + 1) },
                (node + 1 + below(stride.into()) as u32) % nodes,
            )
        };
        let moves = Vec::from_iter((0..nodes).map(|node| [one(node), one(node), one(node)]));
        let mut sources = vec![Vec::new(); moves.len()];
        for (from, moves) in (0..).zip(&moves) {
            for &(cost, to) in moves.iter() {
                sources[to as usize].push((cost, from));
            }
        }
        Self {
            moves,
            sources,
            goal: nodes - 1,
        }
    }

    fn oracle(&self, max_cost: u64) -> BTreeMap<u32, u64> {
        costs_from(0, &self.moves, max_cost)
    }

    /// The cost from a node to the goal.
    fn left(&self) -> impl Fn(u32) -> u64 + Sync {
        let costs = costs_from(self.goal, &self.sources, u64::MAX);
        move |node| costs.get(&node).copied().unwrap_or(u64::MAX)
    }
}

fn costs_from(start: u32, moves: &[impl AsRef<[(u64, u32)]>], max_cost: u64) -> BTreeMap<u32, u64> {
    let mut costs = BTreeMap::new();
    let mut queue = BTreeSet::from([(0, start)]);
    while let Some((cost, node)) = queue.pop_first().filter(|&(cost, _)| cost <= max_cost) {
        costs.entry(node).or_insert_with(|| {
            queue.extend(
                moves[node as usize]
                    .as_ref()
                    .iter()
                    .map(|&(step, to)| (cost + step, to)),
            );
            cost
        });
    }
    costs
}

/// Counts the paths by the first move from each node and now and then the second, if they lead onwards.
fn check_count(web: &Web, bounds: Range<u32>) {
    let onwards = |node: u32| {
        let moves = web.moves[node as usize][..1 + usize::from(node.is_multiple_of(97))].iter();
        moves.map(move |&(_, to)| if to > node { to } else { web.goal })
    };
    let mut counts = vec![1u128; web.moves.len()];
    for node in (0..web.goal).rev() {
        counts[node as usize] = onwards(node).map(|to| counts[to as usize]).sum();
    }
    let steps = from_fn(0..web.goal, |&node, out| {
        onwards(node).for_each(|to| out.push((), to))
    });
    let total = counts[..web.goal as usize].iter().sum();
    assert_eq!(
        count_paths(steps.within(bounds).goal(|&node| node == web.goal)),
        Ok(total)
    );
}

/// A web whose nodes are states of some type, with costs of some type.
struct Worn<'a, S: State, C> {
    web: &'a Web,
    bounds: fn(u32) -> Bounds<S>,
    state: fn(u32) -> S,
    node: fn(&S) -> u32,
    cost: fn(u64) -> C,
}

impl<S: State, C> Problem for Worn<'_, S, C> {
    type State = S;
    type Move = usize;

    fn bounds(&self) -> Bounds<S> {
        (self.bounds)(self.web.goal + 1)
    }

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [(self.state)(0)]
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.node)(state) == self.web.goal
    }

    fn successors(&self, state: &S, out: &mut impl Successors<usize, S>) {
        for (mv, &(_, to)) in self.web.moves[(self.node)(state) as usize]
            .iter()
            .enumerate()
        {
            out.push(mv, (self.state)(to));
        }
    }
}

impl<S: State, C: flatsearch::Cost> Weighted for Worn<'_, S, C> {
    type Cost = C;

    fn cost(&self, from: &S, &mv: &usize, _: &S) -> C {
        (self.cost)(self.web.moves[(self.node)(from) as usize][mv].0)
    }
}

impl<S: State, C> Reversible for Worn<'_, S, C> {
    fn goals(&self) -> impl IntoIterator<Item = S> {
        [(self.state)(self.web.goal)]
    }

    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S>) {
        for &(_, from) in self.web.sources[(self.node)(state) as usize].iter() {
            out.push((), (self.state)(from));
        }
    }
}

struct Judge<'a, S> {
    web: &'a Web,
    node: fn(&S) -> u32,
    max_cost: u64,
    costs: BTreeMap<u32, u64>,
}

impl<S: State + Send + Sync + 'static> Judge<'_, S> {
    /// Where `path` ends.
    fn walk(&self, path: &Path<S, usize>) -> u32 {
        let mut node = 0;
        let mut cost = 0;
        for (&mv, state) in path.moves().iter().zip(&path.states()[1..]) {
            let (step, to) = self.web.moves[node as usize][mv];
            node = to;
            cost += step;
            assert_eq!((self.node)(state), node);
        }
        assert_eq!(cost, path.cost());
        node
    }

    fn replay(&self, path: Option<Path<S, usize>>) {
        let best = self
            .costs
            .get(&self.web.goal)
            .map(|&cost| (self.web.goal, cost));
        assert_eq!(path.map(|path| (self.walk(&path), path.cost())), best);
    }

    fn goal_questions<'s, P, E>(&self, search: Search<'s, P, E>, workspace: &mut Workspace)
    where
        P: Problem<State = S, Move = usize> + Clone + Send + 's,
        E: Engine<P, Sum = u64, Run: Send, Memory: Send + Sync + 'static> + Clone + 's,
    {
        let search = search.max_cost(self.max_cost);
        let best = self.costs.get(&self.web.goal).copied();
        self.replay(search.clone().path());
        self.replay(search.clone().reuse(workspace).path());
        assert_eq!(
            search
                .clone()
                .max_states(2 * self.web.moves.len() as u64)
                .cost(),
            Ok(best)
        );
        assert_eq!(
            search
                .clone()
                .nearest_goal()
                .map(|(goal, cost)| ((self.node)(&goal), cost)),
            best.map(|cost| (self.web.goal, cost))
        );
        assert!(
            [Ok(best), Err(Stopped::MaxStates)]
                .contains(&search.clone().max_states(50).reuse(workspace).cost())
        );
        let watched = search.clone().watch(|_| ControlFlow::Continue(()));
        #[cfg(feature = "std")]
        let watched = watched.timeout(std::time::Duration::MAX);
        assert_eq!(watched.cost(), Ok(best));

        let mut running = search.start();
        loop {
            if let Poll::Ready(path) = running.step(777) {
                break self.replay(path);
            }
        }
    }

    fn all_questions<'s, P, E>(&self, search: Search<'s, P, E>, workspace: &mut Workspace)
    where
        P: Problem<State = S, Move = usize> + Clone + Send + 's,
        E: Exhaustive<P, Sum = u64, Run: Send, Memory: Send + Sync + 'static> + Clone + 's,
    {
        self.goal_questions(search.clone(), workspace);
        let search = search.max_cost(self.max_cost);
        self.every_cost(search.clone().distances().iter());
        let layers = Vec::from_iter(search.clone().reuse(workspace).layers());
        self.every_cost(
            layers
                .iter()
                .flat_map(|(cost, states)| states.iter().map(|state| (state, *cost))),
        );
        assert!(
            layers
                .iter()
                .map(|(cost, states)| (*cost, states.len() as u64))
                .eq(search.clone().counts())
        );
        assert_eq!(
            search
                .clone()
                .shortest_paths()
                .map(|all| all.cost())
                .as_ref(),
            self.costs.get(&self.web.goal)
        );
        assert_eq!(
            search
                .clone()
                .max_states(self.costs.len() as u64 - 1)
                .counts(),
            Err(Stopped::MaxStates)
        );
    }

    /// With every seventh node as a goal.
    fn goal_paths<P, E>(&self, search: Search<'_, P, E>)
    where
        P: Problem<State = S, Move = usize>,
        E: Algorithm<P, Sum = u64, Run: Recall<P>>,
    {
        let paths = search.max_cost(self.max_cost).goal_paths().take(40);
        let found = Vec::from_iter(paths.map(|path| (self.walk(&path), path.cost())));
        let mut nearest = Vec::from_iter(
            self.costs
                .iter()
                .filter(|(node, _)| *node % 7 == 0)
                .map(|(_, &cost)| cost),
        );
        nearest.sort();
        assert!(
            found
                .iter()
                .map(|&(_, cost)| cost)
                .eq(nearest.into_iter().take(40))
        );
        assert!(
            found
                .iter()
                .all(|(node, cost)| node % 7 == 0 && self.costs[node] == *cost)
        );
        assert_eq!(BTreeSet::from_iter(&found).len(), found.len());
    }

    fn every_cost<'s>(&self, costs: impl Iterator<Item = (&'s S, u64)>) {
        let mut costs = Vec::from_iter(costs.map(|(state, cost)| ((self.node)(state), cost)));
        costs.sort();
        assert!(costs.into_iter().eq(self.costs.clone()));
    }
}

fn check<S>(
    webs: &[Web; 3],
    is_cut: bool,
    bounds: fn(u32) -> Bounds<S>,
    state: fn(u32) -> S,
    node: fn(&S) -> u32,
) where
    S: State<Bounds: Clone + Default + Send + Sync> + Send + Sync + 'static,
{
    let [unit, binary, any] = webs.each_ref().map(|web| {
        let max_cost = if is_cut {
            web.oracle(u64::MAX).into_values().max().unwrap() * 3 / 4
        } else {
            u64::MAX
        };
        Judge {
            web,
            node,
            max_cost,
            costs: web.oracle(max_cost),
        }
    });
    let wear = |web| Worn {
        web,
        bounds,
        state,
        node,
        cost: |cost| cost,
    };
    let workspace = &mut Workspace::new();
    unit.all_questions(Search::bfs(&wear(unit.web)), workspace);
    #[cfg(feature = "rayon")]
    unit.all_questions(Search::bfs(&wear(unit.web)).parallel(), workspace);
    let sevenths = |index: usize| {
        let web = &webs[index];
        let worn = wear(web);
        let steps = from_fn([state(0)], move |from, out| worn.successors(from, out))
            .within(bounds(web.goal + 1));
        steps
            .goal(|at| node(at).is_multiple_of(7))
            .with_cost(move |from, &mv, _| web.moves[node(from) as usize][mv].0)
    };
    unit.goal_paths(Search::bfs(sevenths(0)));
    unit.goal_questions(Search::bidirectional_bfs(&wear(unit.web)), workspace);
    let left = unit.web.left();
    let roughly = |state: &S| left(node(state)).saturating_sub(u64::from(node(state) % 2));
    unit.replay(
        Search::ida_star(wear(unit.web), roughly)
            .max_cost(unit.max_cost)
            .path(),
    );
    unit.goal_questions(
        Search::ida_star(&wear(unit.web), |state: &S| left(node(state))),
        workspace,
    );
    let zero_one = Worn {
        web: binary.web,
        bounds,
        state,
        node,
        cost: |cost| ZeroOne::from(cost == 1),
    };
    binary.all_questions(Search::zero_one_bfs(&zero_one), workspace);
    for (index, judge) in [(1, &binary), (2, &any)] {
        judge.all_questions(Search::dijkstra(&wear(judge.web)), workspace);
        judge.goal_questions(Search::bidirectional_dijkstra(&wear(judge.web)), workspace);
        judge.goal_paths(Search::dijkstra(sevenths(index)));
        let late = Search::dijkstra(wear(judge.web))
            .start_costs(|_| 5)
            .max_cost(judge.max_cost.saturating_add(5));
        judge.every_cost(
            late.distances()
                .iter()
                .map(|(state, cost)| (state, cost - 5)),
        );
        // It is never too high, but nor is it consistent.
        let left = judge.web.left();
        let heuristic = |state: &S| left(node(state)) / u64::from(2 + node(state) % 2);
        judge.goal_questions(Search::astar(&wear(judge.web), heuristic), workspace);
        let closest = Search::astar(&wear(judge.web), heuristic)
            .max_cost(judge.max_cost)
            .closest();
        judge.replay(closest.filter(|path| node(path.goal()) == judge.web.goal));
        let hasty = Search::astar(wear(judge.web), |state| left(node(state)) / 2)
            .weight(3.0)
            .path();
        let best = Some(left(0)).filter(|&best| best < u64::MAX);
        assert_eq!(
            hasty.as_ref().map(|path| judge.walk(path)),
            best.map(|_| judge.web.goal)
        );
        assert!(hasty.map(|path| path.cost()) <= best.map(|best| 3 * best));
        let moves =
            |from: &S| judge.web.moves[node(from) as usize].map(|(cost, to)| (state(to), cost));
        assert_eq!(
            compat::dijkstra(&state(0), moves, |at| node(at) == judge.web.goal)
                .map(|(_, cost)| cost),
            best
        );
        judge.replay(
            Search::dijkstra(wear(judge.web))
                .max_cost(judge.max_cost)
                .ranked_paths()
                .next(),
        );
    }
    let regions = Vec::from_iter(
        Search::bfs(wear(unit.web))
            .max_cost(unit.max_cost)
            .regions(),
    );
    assert_eq!((regions.len(), regions[0].len()), (1, unit.costs.len()));
}

/// Its `Hash` shows the interner a small box at first. From node 2000 on it leaves something out, if it `is_lossy`, or
/// else shows a box that is far too large.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Turncoat {
    node: u32,
    is_lossy: bool,
}

impl Hash for Turncoat {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let late = if self.is_lossy {
            self.node / 2
        } else {
            self.node << 16
        };
        hasher.write_u32(if self.node < 2000 { self.node } else { late });
    }
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn every_engine_answers_every_question_alike(nodes in 3000..12_000u32, shift in 1..14u32, dearest in prop_oneof![Just(9), Just(1 << 30)], seed: u64, is_cut: bool) {
        let webs = [(1, true), (1, false), (dearest, false)].map(|(dearest, unit)| Web::new(nodes, 1 << shift, dearest, unit, seed));
        // Flat, partly flat, flat after a while, and never worth allocating.
        for bounds in [|nodes| 0..nodes, |nodes| 99..nodes / 2, |nodes| 0..nodes * 30, |_| 0..u32::MAX] {
            check::<u32>(&webs, is_cut, bounds, |node| node, |&node| node);
            check_count(&webs[0], bounds(nodes));
        }
        check::<Hashed<u32>>(&webs, is_cut, |_| (), Hashed, |node| **node);
        check(&webs, is_cut, |_| (), |node| Hashed(Turncoat { node, is_lossy: true }), |state| state.node);
        check(&webs, is_cut, |_| (), |node| Hashed(Turncoat { node, is_lossy: false }), |state| state.node);
        check::<Box<u32>>(&webs, is_cut, |_| (), Box::new, |node| **node);

        let flat = Worn { web: &webs[0], bounds: |nodes| 0..nodes, state: |node| node, node: |&node| node, cost: |cost| cost };
        let table = Search::dense(&flat).table::<u16>().unwrap();
        let costs = webs[0].oracle(u64::MAX);
        prop_assert!((0..nodes).all(|node| table.get(&node).map(u64::from) == costs.get(&node).copied()));
        prop_assert_eq!(Search::dense(&flat).cost(), Ok(costs.get(&webs[0].goal).copied()));
        prop_assert_eq!(Search::bfs(&flat).table(), Ok(table));

        let dear = Worn { web: &webs[2], ..flat };
        let workspace = &mut Workspace::new();
        let judge = Judge { web: dear.web, node: dear.node, max_cost: u64::MAX, costs: dear.web.oracle(u64::MAX) };
        let landmarks = Landmarks::new(&dear, 3).unwrap();
        judge.goal_questions(Search::astar(&dear, landmarks.towards(&dear.web.goal)), workspace);

        // Whole-number costs guide the detours, and floats do not.
        let small = Web::new(nodes / 100, 1 << (shift % 4), dearest, false, seed);
        let whole = Worn { web: &small, ..flat };
        let floats = Worn { web: &small, bounds: flat.bounds, state: flat.state, node: flat.node, cost: |cost| cost as f64 };
        let unguided = Search::dijkstra(floats).ranked_paths().map(|path| path.cost() as u64);
        prop_assert!(Search::dijkstra(whole).ranked_paths().map(|path| path.cost()).take(30).eq(unguided.take(30)));
    }
}
