//! Corral pruning, in the form that keeps the fewest pushes: the field's *PI-corrals*.
//!
//! A *corral* is floor that the player cannot reach, with the boxes that fence it. If it has an empty goal or a box off
//! one, some box of the fence must be pushed. Suppose that every push which could be the first of those goes into the
//! corral, and that the player can make it now. Then it gets in the way of no other push and may as well come first, so
//! no other need be tried.

use super::analysis::{Square, WALL};
use super::scene::{BySquare, Holds, Scene};
use core::iter::repeat_n;
use smallvec::SmallVec;

/// A box's square, and the way to push it.
pub type Pushes = SmallVec<(Square, u8), 32>;

/// The pushes into the corral that has the fewest, if there is such a corral. With none, the state is lost.
pub fn forced_pushes(scene: &Scene<'_>) -> Option<Pushes> {
    let holds = &scene.holds[..];
    let mut best = None::<Pushes>;
    // Each square is labelled with the seed of the last corral that took it in.
    let mut seeds: BySquare<Square> = repeat_n(WALL, holds.len()).collect();
    for seed in 0..holds.len() {
        if holds[seed] == Holds::Fenced
            && seeds[seed] == WALL
            && let Some(pushes) = pushes_into(scene, seed as Square, &mut seeds)
            && best.as_ref().is_none_or(|best| pushes.len() < best.len())
        {
            best = Some(pushes);
        }
    }
    best
}

/// Grows a corral from `seed` until the only pushes that can open it are inward ones within reach.
fn pushes_into(scene: &Scene<'_>, seed: Square, seeds: &mut [Square]) -> Option<Pushes> {
    let analysis = scene.analysis;
    let mut pushes = Pushes::new();
    let mut must_open = false;
    let mut floor: SmallVec<Square, 32> = SmallVec::from([seed]);
    let mut fence: SmallVec<Square, 32> = SmallVec::new();
    seeds[usize::from(seed)] = seed;
    while let Some(square) = floor.pop().or_else(|| fence.pop()) {
        let around = analysis.next[usize::from(square)];
        let is_box = scene.at(square) == Holds::Box;
        must_open |= is_box != analysis.is_goal[usize::from(square)];
        for way in 0..4 {
            let ahead = around[way];
            let behind = around[way ^ 2];
            let needed = match (scene.at(behind), scene.at(ahead)) {
                _ if !is_box => ahead,
                (Holds::Wall, _) | (_, Holds::Wall) => continue,
                _ if analysis.pushed(square.into(), way).is_none() => continue,
                // Once the corral holds what is in the way, this push cannot be the first.
                (_, Holds::Box) if seeds[usize::from(ahead)] == seed => continue,
                (Holds::Box | Holds::Fenced, _) => behind,
                (Holds::Reach, Holds::Box) => ahead,
                (Holds::Reach, Holds::Reach) => return None,
                (Holds::Reach, Holds::Fenced) => {
                    pushes.push((square, way as u8));
                    ahead
                }
            };
            if needed != WALL && core::mem::replace(&mut seeds[usize::from(needed)], seed) != seed {
                if scene.at(needed) == Holds::Box {
                    fence.push(needed)
                } else {
                    floor.push(needed)
                }
            }
        }
    }
    must_open.then_some(pushes)
}
