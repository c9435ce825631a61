//! Who expands a wide layer.

use super::scan::{Scan, Tally, Task};
use super::sets::{Sets, WORD};
use crate::problem::Problem;
use crate::state::Decode;

pub trait Scanner<P: Problem>: Default {
    /// Expands the layer from index `first` on, for about `fuel` states or a little while.
    fn expand(
        &mut self,
        problem: &P,
        task: Task,
        sets: &mut Sets,
        first: usize,
        fuel: usize,
    ) -> Tally;

    /// Puts all that it has found into the set for the next layer.
    fn hand_in(&mut self, _: &mut Sets) {}
}

/// The calling thread.
#[derive(Default)]
pub struct SerialScanner;

impl<P: Problem<State: Decode>> Scanner<P> for SerialScanner {
    fn expand(
        &mut self,
        problem: &P,
        task: Task,
        sets: &mut Sets,
        first: usize,
        fuel: usize,
    ) -> Tally {
        let (layer, mut next) = sets.layer_and_next();
        Scan {
            task,
            layer,
            listed: None,
            positions: first..layer.len() * WORD,
            fuel,
        }
        .run(problem, &mut next)
    }
}
