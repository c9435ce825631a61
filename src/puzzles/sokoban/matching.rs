//! The cheapest way to give each box a goal of its own, by the Hungarian method.
//!
//! One push changes one box's distances, so the matching after it is one augmenting path away, or none.

use super::analysis::{Analysis, Crate, UNREACHABLE};
use smallvec::{SmallVec, smallvec};

type List<T> = SmallVec<[T; 20]>;

/// What a box costs a goal that it cannot reach: more than any real matching.
const NEVER: i32 = 1 << 23;
const NOBODY: u8 = u8::MAX;

#[derive(Clone)]
pub struct Matching<'a> {
    pushes: &'a [u16],
    boxes: List<Crate>,
    /// By goal, the box that has it.
    owners: List<u8>,
    /// By goal, a price at which each box finds its own goal the cheapest.
    prices: List<i32>,
}

impl<'a> Matching<'a> {
    pub fn new(analysis: &'a Analysis, boxes: &[Crate]) -> Self {
        let count = boxes.len();
        let mut matching = Self {
            pushes: &analysis.pushes,
            boxes: boxes.into(),
            owners: smallvec![NOBODY; count],
            prices: smallvec![0; count],
        };
        (0..count).for_each(|number| matching.assign(number));
        matching
    }

    /// `None` if some box has no goal.
    pub fn total(&self) -> Option<u32> {
        let costs = self
            .owners
            .iter()
            .enumerate()
            .map(|(goal, &owner)| cost(self.row(self.boxes[usize::from(owner)])[goal]));
        Some(costs.sum::<i32>() as u32).filter(|&total| total < NEVER as u32)
    }

    /// The total after box `number` has been pushed once and become `moved`, given the total `before`.
    pub fn total_after(&self, before: u32, number: usize, moved: Crate) -> Option<u32> {
        let goal = self.owners.iter().position(|&owner| usize::from(owner) == number)?;
        // A push gains at most one, so nothing beats a push towards the box's own goal.
        if self.row(moved)[goal] < self.row(self.boxes[number])[goal] {
            return Some(before - 1);
        }
        let mut changed = Self {
            pushes: self.pushes,
            boxes: List::from_slice(&self.boxes),
            owners: List::from_slice(&self.owners),
            prices: List::from_slice(&self.prices),
        };
        (changed.boxes[number], changed.owners[goal]) = (moved, NOBODY);
        changed.assign(number);
        changed.total()
    }

    #[inline]
    fn row(&self, a_box: Crate) -> &'a [u16] {
        &self.pushes[usize::from(a_box) * self.owners.len()..][..self.owners.len()]
    }

    /// Gives box `number` a goal, by the cheapest chain of boxes that each take the goal of the next.
    fn assign(&mut self, number: usize) {
        let (count, pushes) = (self.owners.len(), self.pushes);
        let (boxes, owners, prices) = (&self.boxes[..], &mut self.owners[..], &mut self.prices[..count]);
        let row = |number: u8| &pushes[usize::from(boxes[usize::from(number)]) * count..][..count];
        // For each goal: the cheapest chain to it, the goal before it there, and all ones once that is final.
        let (mut chains, mut before, mut done): (List<i32>, List<i32>, List<i32>) =
            (smallvec![i32::MAX; count], smallvec![-1; count], smallvec![0; count]);
        let (chains, before, done) = (&mut chains[..count], &mut before[..count], &mut done[..count]);
        let (mut taker, mut last, mut so_far) = (number as u8, -1, 0);
        let free = loop {
            let (row, mut least) = (row(taker), i64::MAX);
            for goal in 0..count {
                let chain = so_far + cost(row[goal]) + prices[goal];
                before[goal] = if chain < chains[goal] { last } else { before[goal] };
                chains[goal] = chains[goal].min(chain);
                // A free goal wins a tie, and ends the search.
                let key = i64::from(chains[goal]) << 9 | i64::from(owners[goal] != NOBODY) << 8 | goal as i64;
                least = least.min(if done[goal] == 0 { key } else { i64::MAX });
            }
            let goal = least as u8 as usize;
            if owners[goal] == NOBODY {
                break goal;
            }
            (taker, last, done[goal]) = (owners[goal], goal as i32, -1);
            so_far = chains[goal]
                - cost(pushes[usize::from(boxes[usize::from(taker)]) * count + goal])
                - prices[goal];
        };
        (0..count).for_each(|goal| prices[goal] += (chains[free] - chains[goal]) & done[goal]);
        let mut goal = free;
        while let Ok(earlier) = usize::try_from(before[goal]) {
            (owners[goal], goal) = (owners[earlier], earlier);
        }
        owners[goal] = number as u8;
    }
}

#[inline]
fn cost(pushes: u16) -> i32 {
    if pushes == UNREACHABLE { NEVER } else { pushes.into() }
}
