//! `pathfinding` at its best: integer states, and successors that allocate nothing.

use super::Answer;
use super::spaces::Space;
use pathfinding::prelude as pf;

#[inline(always)]
fn listed<T: Copy + Default, S: Space>(
    space: &S,
    state: u32,
    item: fn(u32, u32) -> T,
) -> impl Iterator<Item = T> + use<T, S> {
    let mut moves = [T::default(); 8];
    let mut len = 0;
    space.moves(
        state,
        #[inline(always)]
        |to, cost| {
            moves[len] = item(to, cost);
            len += 1;
        },
    );
    (0..len).map(move |place| moves[place % 8])
}

#[inline(always)]
pub fn next<S: Space>(space: &S, state: u32) -> impl Iterator<Item = u32> + use<S> {
    listed(space, state, |to, _| to)
}

#[inline(always)]
pub fn priced<S: Space>(space: &S, state: u32) -> impl Iterator<Item = (u32, u32)> + use<S> {
    listed(space, state, |to, cost| (to, cost))
}

pub fn moves_in<T>(path: Option<Vec<T>>) -> Answer {
    path.map(|states| states.len() as u64 - 1)
}

pub fn bfs(space: &impl Space) -> Answer {
    moves_in(pf::bfs(
        &space.start(),
        |&state| next(space, state),
        |&state| space.is_goal(state),
    ))
}

pub fn dijkstra(space: &impl Space) -> Answer {
    pf::dijkstra(
        &space.start(),
        |&state| priced(space, state),
        |&state| space.is_goal(state),
    )
    .map(|(_, cost)| cost.into())
}

pub fn astar(space: &impl Space, heuristic: impl Fn(u32) -> u32) -> Answer {
    let is_goal = |&state: &u32| space.is_goal(state);
    pf::astar(
        &space.start(),
        |&state| priced(space, state),
        |&state| heuristic(state),
        is_goal,
    )
    .map(|(_, cost)| cost.into())
}

/// The sum of all distances.
pub fn distances(space: &impl Space) -> Answer {
    Some(
        pf::dijkstra_all(&space.start(), |&state| priced(space, state))
            .values()
            .map(|&(_, cost)| u64::from(cost))
            .sum(),
    )
}
