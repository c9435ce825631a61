//! The fewest steps among the fewest pushes.
//!
//! A first search gives each stance its fewest pushes. A second, by Dijkstra's algorithm on steps, takes
//! only pushes that keep to those counts, so every path that it can find has the fewest pushes. That also
//! spares it the long walks round to the far side of a box in a corridor, which only undo a push.

use super::{Board, Solution, Stance};
use crate::problem::Problem;
use crate::search::{Search, from_fn::from_fn};

impl Board {
    /// A solution with the fewest pushes and, among those, the fewest steps, or `None` if it is impossible.
    ///
    /// It measures the walk before each turn of the box. That is linear in the cells where walks are short,
    /// and quadratic at worst. It needs about 100 bytes a cell, several times what [`solve`](Self::solve) does.
    #[must_use]
    pub fn solve_fewest_steps(&self) -> Option<Solution<'_>> {
        let pushes = Search::zero_one_bfs(self).max_cost(self.min_pushes()?).distances();
        // Here a stance names the very side that the player is on.
        let walk_then_push = from_fn([Stance::START], |&stance, out| {
            let box_at = self.box_spot(stance);
            let player = stance.side().map_or(self.player, |side| self.floor.step(box_at, side));
            let Some(side) = stance.side().or_else(|| self.first_side()) else { return };
            let one_more = pushes.get(&self.stance(box_at, side)).map(|pushes| pushes + 1);
            self.for_each_push(box_at, side, |legal, way, ahead| {
                let behind = way.opposite();
                if legal && pushes.get(&self.stance(ahead, behind)) == one_more {
                    out.push(
                        (way, self.floor.walk(player, box_at, behind).len() + 1),
                        Stance::new(ahead, behind),
                    );
                }
            });
        });
        let problem = walk_then_push
            .within(self.bounds())
            .goal(|stance| self.is_goal(stance))
            .with_cost(|_, &(_, steps), _| steps);
        let path = Search::dijkstra(&problem).path()?;
        Some(Solution { board: self, pushes: path.moves().iter().map(|&(push, _)| push).collect() })
    }
}
