//! Spreading a fall in cost, which is how tables and landmarks are repaired.

use super::Search;
use super::from_fn::try_from_fn;
use crate::problem::Sink;
use crate::state::{Hashed, State};

/// Receives each state whose label a move has lowered, with how far above the label of that move's origin it now is.
pub type Lowered<'a, 'b, S> = &'a mut Sink<'b, u64, Hashed<S>>;

/// Dijkstra's algorithm from `seeds`, over labels that the caller keeps.
///
/// `lower` is called for each seed and each state that it reports, by rising `label`, and must lower the labels of the
/// states that follow. If it gives `None`, so does this. States are interned, so the work does not depend on the bounds.
pub fn spread<S: State>(
    seeds: &[S],
    label: impl Fn(&S) -> u64,
    mut lower: impl FnMut(&S, Lowered<'_, '_, S>) -> Option<()>,
) -> Option<()> {
    let falls = try_from_fn(seeds.iter().cloned().map(Hashed), |state, out| {
        lower(state, out).ok_or(())
    });
    let searched = falls.weighted().run(|falls| {
        Search::dijkstra(falls)
            .start_costs(|seed| label(seed))
            .cost()
    });
    searched.ok().map(drop)
}
