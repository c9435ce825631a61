//! Mending a path that was found before its problem changed.
//!
//! The path is followed for as far as it is legal. From each break, Dijkstra's algorithm looks for the nearest of the
//! later states. The work is in proportion to the path and its detours, however large the first search was.

use super::best_first::{BestFirst, CostOnly, Memory};
use super::expand::{Metric, Serial};
use super::path::{Path, find_moves};
use super::run::{Keep, Plan, Progress};
use crate::problem::{Arithmetic, Problem, Sum};
use crate::state::State;
use crate::store::{Interner, Lifespan, SkipMoves, Tree};
use alloc::vec::Vec;

/// Where a path must end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    AtGoal,
    /// At its last state or, failing that, as far along as it can get.
    Anywhere,
}

/// A path like `route` that is legal now, and has the present costs. Its detours may expand `fuel` states in all.
pub fn mend<P: Problem, K: Metric<P, Sum: Sum>>(
    problem: &P,
    route: &Path<P::State, (), K::Sum>,
    end: End,
    fuel: usize,
) -> Option<Path<P::State, P::Move, K::Sum>> {
    let may_end = |path: &Path<_, _, _>| end == End::Anywhere || problem.is_goal(path.goal());
    let legal_part = follow::<P, K>(problem, route.states());
    let legal_len = legal_part.as_ref().map_or(0, |path| path.states().len());
    if legal_len == route.states().len() && legal_part.as_ref().is_some_and(may_end) {
        return legal_part.map(|path| path.with_costs_like(route));
    }
    let states = with_detours::<P, K>(problem, route.states(), legal_len, end, fuel);
    follow::<P, K>(problem, &without_cycles(&states)).filter(may_end)
}

/// The path through as many of `states` as can be followed. It is `None` if the first is no start.
fn follow<P: Problem, K: Metric<P, Sum: Sum>>(
    problem: &P,
    states: &[P::State],
) -> Option<Path<P::State, P::Move, K::Sum>> {
    let first = states.first()?;
    let start = problem.starts().into_iter().find(|start| start == first)?;
    let mut cost = Some(K::start_cost(problem, &start)).filter(|cost| cost.is_finite())?;
    let mut moves = Vec::new();
    let mut costs = Vec::from([cost]);
    for (mv, step) in find_moves::<P, K>(problem, states) {
        let (sum, true) = cost.plus(step) else { break };
        cost = sum;
        moves.push(mv);
        costs.push(cost);
    }
    Some(Path::with_costs(states[..costs.len()].to_vec(), moves, costs).normalized())
}

/// The states of `route`, of which the first `legal_len` can be followed, with a detour round each break. They stop
/// at a break for which none is found.
fn with_detours<P: Problem, K: Metric<P>>(
    problem: &P,
    route: &[P::State],
    legal_len: usize,
    end: End,
    mut fuel: usize,
) -> Vec<P::State> {
    let positions = LastPositions::new(route);
    let is_goal = |state: &P::State| end == End::AtGoal && problem.is_goal(state);
    let mut memory = Memory::default();
    let mut states = route[..legal_len].to_vec();
    let mut passed = legal_len;
    while !states.last().is_some_and(is_goal) && (end == End::AtGoal || passed < route.len()) {
        let later_position =
            |state: &P::State| positions.of(state).filter(|&position| position >= passed);
        let is_target = |state: &P::State| later_position(state).is_some() || is_goal(state);
        let Some(detour) =
            find_detour::<P, K>(problem, states.last(), is_target, &mut memory, &mut fuel)
        else {
            break;
        };
        states.extend(detour);
        if let Some(rejoined) = states.last().and_then(later_position) {
            passed = rejoined + 1 + find_moves::<P, K>(problem, &route[rejoined..]).len();
            states.extend_from_slice(&route[rejoined + 1..passed]);
        }
    }
    states
}

/// The states of a cheapest way to one that `is_target`, `from` a state or else from a start.
fn find_detour<P: Problem, K: Metric<P>>(
    problem: &P,
    from: Option<&P::State>,
    is_target: impl Fn(&P::State) -> bool,
    memory: &mut Memory<P::State, P::Move, K::Sum>,
    fuel: &mut usize,
) -> Option<Vec<P::State>> {
    let plan = Plan {
        keep: Keep::Path,
        lifespan: Lifespan::Paused,
        ..Plan::default()
    };
    let bounds = problem.bounds();
    let mut search = BestFirst::new(&bounds, memory, plan);
    match from {
        Some(state) => BestFirst::add_start(
            &bounds,
            state.clone(),
            K::Sum::zero(),
            &mut CostOnly,
            memory,
        ),
        None => search.start::<P, K>(problem, &bounds, &mut CostOnly, memory),
    }
    loop {
        let tested = search.expanded;
        search.pause_at = tested + 1;
        let progress = search.advance::<P, K, _, _>(
            problem,
            &bounds,
            (&mut CostOnly, &mut Serial),
            memory,
            fuel,
            &mut (),
        );
        let records = &mut memory.records;
        if let Some(node) =
            (tested..search.expanded).find(|&node| is_target(records.marks.state(node)))
        {
            return Some(records.trace(node, SkipMoves).into_parts().0);
        }
        if progress != Progress::Layer {
            return None;
        }
    }
}

/// `states`, less whatever lies between two visits to the same state. A detour may have gone back along the path.
fn without_cycles<S: State>(states: &[S]) -> Vec<S> {
    let positions = LastPositions::new(states);
    let mut kept = Vec::new();
    let mut next = 0;
    while let Some(state) = states.get(next) {
        kept.push(state.clone());
        next = positions.of(state).unwrap_or(next) + 1;
    }
    kept
}

/// Where each state last comes in a list.
struct LastPositions<S> {
    states: Interner<S>,
    by_number: Vec<usize>,
}

impl<S: State> LastPositions<S> {
    fn new(list: &[S]) -> Self {
        let mut states = Interner::default();
        let mut by_number = alloc::vec![0; list.len()];
        for (position, state) in list.iter().enumerate() {
            by_number[states.add(state.clone()) as usize] = position;
        }
        Self { states, by_number }
    }

    fn of(&self, state: &S) -> Option<usize> {
        Some(self.by_number[self.states.number_of(state)? as usize])
    }
}
