//! A solution, stored as its pushes alone.

use super::{Level, Move, Position, Push, Stance};
use crate::engine::Path;
use crate::puzzles::text::Drawing;
use crate::puzzles::warehouse::draw_route;
use crate::search::engines::AStar;
use crate::search::{Search, Stopped};
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// A solution, made by [`Level::solve`] or [`Level::solution`]. It prints as its moves, in LURD notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<'a> {
    level: &'a Level,
    pushes: Vec<Push>,
}

impl Level {
    /// A solution with the fewest pushes, or `None` if it is impossible. It may take more steps than it must.
    ///
    /// # Errors
    ///
    /// It gives up rather than use more than 1 GiB or, where there is a clock, a minute. For other limits, use
    /// [`search`](Self::search).
    #[inline]
    pub fn solve(&self) -> Result<Option<Solution<'_>>, Stopped> {
        let search = self.search().max_states(self.states_within(1 << 30));
        #[cfg(all(
            feature = "std",
            not(all(target_family = "wasm", target_os = "unknown"))
        ))]
        let search = search.timeout(core::time::Duration::from_secs(60));
        Ok(search.path()?.map(|path| self.solution(&path)))
    }

    /// A* over this level, with no limits yet.
    ///
    /// ```
    /// let level: flatsearch::sokoban::Level = "#@$ .#".parse()?;
    /// let path = level.search().max_states(level.states_within(64 << 20)).path()?.unwrap();
    /// assert_eq!(level.solution(&path).to_string(), "RR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(&self) -> Search<'_, &Self, AStar<fn(&Stance) -> u64>> {
        Search::astar(self, Stance::estimate)
    }

    /// The [`max_states`](Search::max_states) that keeps a search of this level within about so many `bytes`.
    #[must_use]
    pub fn states_within(&self, bytes: u64) -> u64 {
        bytes / Stance::most_bytes(self.goals().len())
    }

    /// The solution that `path` stands for. It must come from a search over this level.
    #[must_use]
    pub fn solution(&self, path: &Path<Stance, Push>) -> Solution<'_> {
        Solution {
            level: self,
            pushes: path.moves().to_vec(),
        }
    }
}

impl Solution<'_> {
    /// The pushes, in order.
    #[must_use]
    pub fn pushes(&self) -> &[Push] {
        &self.pushes
    }

    /// Every step of the player's. Each walk is a shortest one, and is searched only when it is reached.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        let floor = &self.level.floor;
        self.pushes
            .iter()
            .zip(self.positions())
            .flat_map(move |(push, position)| {
                let has_box = |spot| floor.is_open(spot) && position.has_box(floor.cell(spot));
                let walk = floor.walk(
                    floor.spot(position.player),
                    floor.spot(push.box_at),
                    push.direction.opposite(),
                    has_box,
                );
                Move::walk_and_push(walk, push.direction)
            })
    }

    /// The position at the start, and then after each push.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        let after = self.pushes.iter().scan(
            self.level.start().clone(),
            |position, &Push { box_at, direction }| {
                position.player = box_at.step(direction.opposite());
                position.apply(Move {
                    direction,
                    pushes: true,
                });
                Some(position.clone())
            },
        );
        core::iter::once(self.level.start().clone()).chain(after)
    }

    /// A picture after each push on a small level, or one of the whole route on a large one.
    ///
    /// ```
    /// let level: flatsearch::sokoban::Level = "#@ $.#".parse()?;
    /// let drawing = level.solve()?.unwrap().draw().to_string();
    /// assert_eq!(drawing.trim_end(), "start    1 R\n#@ $.#   #  @*#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(&self) -> Drawing {
        let level = self.level;
        let mut picture = self.level.picture(self.level.start());
        // A frame is a push and not a step, so there can be twice the usual number.
        if Drawing::most_frames(level.size()).is_some_and(|most| self.pushes.len() <= 2 * most) {
            let frames = self
                .pushes
                .iter()
                .zip(self.positions().skip(1))
                .map(|(push, after)| (push.direction, level.picture(&after)));
            return Drawing::frames(picture, frames).with_dot_goals();
        }
        draw_route(&mut picture, ' ', level.start().player, self.moves());
        Drawing::route(
            "arrows show where boxes are pushed, and o where the player walks",
            picture,
        )
        .with_dot_goals()
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves().try_for_each(|mv| f.write_char(mv.letter()))
    }
}
