//! The way back to a start: eight bytes a state, whatever its size.
//!
//! The trail holds no state and no move. It says only which of its parent's moves led to each state, and
//! since `successors` is pure, a path can be played again from that.

use super::expand::{Beside, Metric};
use super::path::{IMPURE, Path};
use crate::problem::Problem;
use crate::store::{narrow, push_if};
use alloc::vec;
use alloc::vec::Vec;

/// A state's place in the order in which a search settled them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(u32);

impl Position {
    /// The position after `count` states. It wraps, which matters only to a trail, and that refuses to.
    #[inline(always)]
    pub fn after(count: u64) -> Self {
        Self(count as u32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One more than a parent's position, or zero for a start, and the number of a move from there.
///
/// It is one word, so that it takes one write, and packed, so that it pads no entry.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Link(u64);

impl Link {
    /// A link for each start in turn.
    pub fn starts() -> impl Iterator<Item = Self> {
        (0..u64::MAX).map(Self)
    }

    #[inline(always)]
    pub fn new(parent: Position, number: u32) -> Self {
        Self(u64::from(parent.0.wrapping_add(1)) << 32 | u64::from(number))
    }

    /// This link, which is a parent's first, with another number.
    #[inline(always)]
    pub fn numbered(self, number: u32) -> Self {
        Self(self.0.wrapping_add(number.into()))
    }

    #[inline(always)]
    pub fn of_next_parent(self) -> Self {
        Self(self.0.wrapping_add(1 << 32))
    }

    #[inline(always)]
    pub fn parent(self) -> Option<Position> {
        ((self.0 >> 32) as u32).checked_sub(1).map(Position)
    }

    #[inline(always)]
    fn number(self) -> u32 {
        self.0 as u32
    }
}

/// The link of each state, by position.
#[derive(Clone, Default)]
pub struct Trail {
    links: Vec<Link>,
    /// Scratch: the numbers of the moves on a path, the last first.
    numbers: Vec<u32>,
}

impl Trail {
    pub fn clear(&mut self) {
        self.links.clear();
    }

    pub fn truncate(&mut self, len: usize) {
        self.links.truncate(len);
    }

    #[inline(always)]
    pub fn push(&mut self, link: Link) {
        push_if(&mut self.links, true, link);
        narrow(self.links.len());
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    pub fn extend(&mut self, links: impl Iterator<Item = Link>) {
        self.links.extend(links);
        narrow(self.links.len());
    }

    #[inline(always)]
    pub fn link(&self, at: Position) -> Link {
        self.links[at.index()]
    }

    /// Plays the path that ends with the move `last`, which must lead to `end`.
    pub fn replay<P: Problem, M: Metric<P>>(
        &mut self,
        problem: &P,
        mut last: Link,
        end: &P::State,
    ) -> Path<P::State, P::Move, M::Sum> {
        self.numbers.clear();
        self.numbers.reserve(64);
        while let Some(parent) = last.parent() {
            self.numbers.push(last.number());
            last = self.link(parent);
        }
        let start = problem.starts().into_iter().nth(last.number() as usize).expect(IMPURE);
        let mut path = Path::new(start, self.numbers.len());
        problem.beside(
            &mut path,
            &mut self.numbers,
            #[inline(always)]
            |problem, path, numbers| {
                for &number in numbers.iter().rev() {
                    path.follow::<P, M>(problem, |push| push.number == number);
                }
            },
        );
        assert!(path.goal() == end, "{IMPURE}");
        path
    }

    /// Drops each link that none of `ends` leads back through, and renumbers the rest in order.
    pub fn prune(&mut self, ends: &mut [&mut Link]) {
        let mut is_needed = vec![false; self.links.len()];
        ends.iter().filter_map(|end| end.parent()).for_each(|parent| is_needed[parent.index()] = true);
        for (at, link) in self.links.iter().enumerate().rev() {
            if let Some(parent) = link.parent().filter(|_| is_needed[at]) {
                is_needed[parent.index()] = true;
            }
        }
        let mut moved_to = Vec::with_capacity(is_needed.len());
        let renumber = |link: &mut Link, moved_to: &[Position]| {
            if let Some(parent) = link.parent() {
                *link = Link::new(moved_to[parent.index()], link.number());
            }
        };
        let mut kept = 0;
        self.links.retain_mut(|link| {
            let is_needed = is_needed[moved_to.len()];
            renumber(link, &moved_to);
            moved_to.push(Position(kept));
            kept += u32::from(is_needed);
            is_needed
        });
        ends.iter_mut().for_each(|end| renumber(end, &moved_to));
    }
}
