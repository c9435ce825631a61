//! A level as a search problem: a push costs one, and walking costs nothing.

use super::analysis::{Analysis, Crate, Square, UNREACHABLE, square_of};
use super::corral::{Pushes, forced_pushes};
use super::matching::Matching;
use super::scene::{Holds, Scene};
use super::{Level, Position};
use crate::grid::geometry::{Cell, Direction};
use crate::problem::{Problem, Successors, Weighted};
use crate::state::State;
use core::hash::{Hash, Hasher};
use smallvec::SmallVec;

const INLINE: usize = 20;

/// The state of a search over a [`Level`]: the boxes, and the region that the player can walk in.
///
/// It means something only to its own level; see [`Level::position`].
// The heuristic, the player's first square, and then the crates in order.
#[derive(Debug, PartialEq, Eq)]
pub struct Stance(SmallVec<u16, INLINE>);

impl Clone for Stance {
    fn clone(&self) -> Self {
        Self(SmallVec::from(&self.0[..]))
    }
}

impl Hash for Stance {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        u16::hash_slice(&self.0[1..], hasher);
    }
}

impl State for Stance {
    type Bounds = ();
}

impl Stance {
    fn new(heuristic: u32, player: Square, boxes: &[Crate]) -> Self {
        let mut parts = SmallVec::with_capacity(2 + boxes.len());
        parts.extend([heuristic.try_into().unwrap_or(u16::MAX), player]);
        parts.extend(boxes);
        Self(parts)
    }

    /// At least so many more pushes are needed.
    #[must_use]
    pub fn estimate(&self) -> u64 {
        self.0[0].into()
    }

    fn boxes(&self) -> &[Crate] {
        &self.0[2..]
    }

    /// What a search may need for each state: the stance, its number, mark, queue entry and link, in vectors that may
    /// be half empty.
    pub(super) fn most_bytes(boxes: usize) -> u64 {
        let on_heap = if 2 + boxes > INLINE {
            24 + 2 * boxes
        } else {
            0
        };
        (2 * (size_of::<Self>() + 6 + 8 + size_of::<Option<Self>>() + 56 + 24) + on_heap) as u64
    }
}

/// A move in a search over a [`Level`]: the player walks behind a box, and pushes it one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Push {
    /// Where the box is before the push.
    pub box_at: Cell,
    /// The way that it goes.
    pub direction: Direction,
}

/// The fewest pushes that some boxes could need, and what is needed to mend that figure after a push.
struct LowerBound<'a> {
    analysis: &'a Analysis,
    matching: Option<Matching<'a>>,
    total: u32,
}

impl<'a> LowerBound<'a> {
    /// `None` if the boxes cannot all reach goals.
    fn new(analysis: &'a Analysis, boxes: &[Crate]) -> Option<Self> {
        let matching = (!analysis.pushes.is_empty()).then(|| Matching::new(analysis, boxes));
        let nearest = |&a_box: &Crate| {
            Some(analysis.nearest[usize::from(a_box)])
                .filter(|&pushes| pushes != UNREACHABLE)
                .map(u32::from)
        };
        let total = matching
            .as_ref()
            .map_or_else(|| boxes.iter().map(nearest).sum(), Matching::total)?;
        Some(Self {
            analysis,
            matching,
            total,
        })
    }

    fn after(&mut self, number: usize, before: Crate, moved: Crate) -> Option<u32> {
        let nearest = |a_box: Crate| u32::from(self.analysis.nearest[usize::from(a_box)]);
        match &mut self.matching {
            Some(matching) => matching.total_after(self.total, number, moved),
            None => Some(self.total - nearest(before) + nearest(moved)),
        }
    }
}

impl Level {
    /// Where the boxes are in `stance`, which must come from a search over this level, and the first cell that the
    /// player can walk to.
    #[must_use]
    pub fn position(&self, stance: &Stance) -> Position {
        let cells = &self.analysis.cells;
        let shut_away = self
            .start()
            .boxes
            .iter()
            .filter(|cell| cells[1..].binary_search(cell).is_err());
        let mut boxes: alloc::vec::Vec<Cell> = stance
            .boxes()
            .iter()
            .map(|&a_box| cells[square_of(a_box)])
            .chain(shut_away.copied())
            .collect();
        boxes.sort_unstable();
        Position {
            player: cells[usize::from(stance.0[1])],
            boxes,
        }
    }

    /// Shows `visit` each push from `stance` that is worth trying, with the stance that it leads to.
    fn for_each_push(&self, stance: &Stance, visit: &mut dyn FnMut(Push, Stance)) {
        let analysis = &self.analysis;
        let boxes = stance.boxes();
        let mut scene = Scene::new(analysis, stance.0[1], boxes);
        let pushes = forced_pushes(&scene).unwrap_or_else(|| all_pushes(&scene, boxes));
        let mut bound = None;
        for (square, way) in pushes {
            let square = usize::from(square);
            let way = usize::from(way);
            let Some((moved, player)) = analysis
                .pushed(square, way)
                .zip(scene.first_after(square, way))
            else {
                continue;
            };
            let Some(bound) = bound.get_or_insert_with(|| LowerBound::new(analysis, boxes)) else {
                return;
            };
            let number = boxes.partition_point(|&a_box| square_of(a_box) < square);
            let Some(heuristic) = bound.after(number, boxes[number], moved) else {
                continue;
            };

            let mut next = Stance::new(heuristic, player, boxes);
            let crates = &mut next.0[2..];
            let position = boxes.partition_point(|&a_box| a_box < moved);
            crates[number] = moved;
            if position > number {
                crates[number..position].rotate_left(1)
            } else {
                crates[position..=number].rotate_right(1)
            }
            visit(
                Push {
                    box_at: analysis.cells[square],
                    direction: Direction::numbered(way),
                },
                next,
            );
        }
    }
}

fn all_pushes(scene: &Scene<'_>, boxes: &[Crate]) -> Pushes {
    let mut pushes = Pushes::new();
    for square in boxes.iter().map(|&a_box| square_of(a_box)) {
        let around = scene.analysis.next[square].map(|side| scene.at(side));
        for way in
            (0..4).filter(|&way| around[way ^ 2] == Holds::Reach && around[way] != Holds::Box)
        {
            pushes.extend(
                scene
                    .analysis
                    .pushed(square, way)
                    .map(|_| (square as Square, way as u8)),
            );
        }
    }
    pushes
}

/// Its successors leave out pushes that are lost or that can wait, so some solution with the fewest pushes is among
/// its paths, but not every one.
impl Problem for Level {
    type State = Stance;
    type Move = Push;

    fn bounds(&self) {}

    fn starts(&self) -> impl IntoIterator<Item = Stance> {
        let (player, boxes) = self.analysis.start.as_ref()?;
        Some(Stance::new(
            LowerBound::new(&self.analysis, boxes)?.total,
            Scene::new(&self.analysis, *player, boxes).first,
            boxes,
        ))
    }

    fn is_goal(&self, stance: &Stance) -> bool {
        stance.estimate() == 0
    }

    fn successors(&self, stance: &Stance, out: &mut impl Successors<Push, Stance>) {
        self.for_each_push(stance, &mut |push, next| out.push(push, next));
    }
}

impl Weighted for Level {
    type Cost = u8;

    fn cost(&self, _: &Stance, _: &Push, _: &Stance) -> u8 {
        1
    }
}
