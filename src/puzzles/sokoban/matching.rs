//! The cheapest way to give each box a goal of its own, by the Hungarian method.
//!
//! One push changes one box's distances, so the matching after it is one augmenting path away, or none.

use super::analysis::{Analysis, Crate, UNREACHABLE};
use core::hint::select_unpredictable;
use core::iter::repeat_n;
use smallvec::SmallVec;

type List<T> = SmallVec<T, 20>;

/// What a box costs a goal that it cannot reach: more than any real matching.
const NEVER: i32 = 1 << 23;
const NOBODY: u8 = u8::MAX;

pub struct Matching<'a> {
    pushes: &'a [u16],
    boxes: List<Crate>,
    /// By goal, the box that has it.
    owners: List<u8>,
    /// By goal, a price at which each box finds its own goal the cheapest.
    prices: List<i32>,
    /// Scratch, by goal: the cheapest chain to it, and the goal before it there.
    chains: List<Chain>,
}

#[derive(Clone, Copy)]
struct Chain {
    cost: i32,
    before: u8,
    is_final: bool,
}

const NO_CHAIN: Chain = Chain {
    cost: i32::MAX,
    before: NOBODY,
    is_final: false,
};

impl<'a> Matching<'a> {
    pub fn new(analysis: &'a Analysis, boxes: &[Crate]) -> Self {
        let count = boxes.len();
        let mut matching = Self {
            pushes: &analysis.pushes,
            boxes: boxes.into(),
            owners: repeat_n(NOBODY, count).collect(),
            prices: repeat_n(0, count).collect(),
            chains: repeat_n(NO_CHAIN, count).collect(),
        };
        for number in 0..count {
            matching.assign(number);
        }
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
    pub fn total_after(&mut self, before: u32, number: usize, moved: Crate) -> Option<u32> {
        let goal = self
            .owners
            .iter()
            .position(|&owner| usize::from(owner) == number)?;
        let was = cost(self.row(self.boxes[number])[goal]);
        // A push gains at most one, so nothing beats a push towards the box's own goal.
        if cost(self.row(moved)[goal]) < was {
            return Some(before - 1);
        }
        self.owners[goal] = NOBODY;
        self.find_chain(moved);
        self.owners[goal] = number as u8;
        Some((before as i32 - was + self.chains[goal].cost - self.prices[goal]) as u32)
            .filter(|&total| total < NEVER as u32)
    }

    #[inline]
    fn row(&self, a_box: Crate) -> &'a [u16] {
        &self.pushes[usize::from(a_box) * self.owners.len()..][..self.owners.len()]
    }

    /// Gives box `number` a goal.
    fn assign(&mut self, number: usize) {
        let mut goal = self.find_chain(self.boxes[number]);
        let chains = &self.chains[..];
        let owners = &mut self.owners[..];
        let whole = self.chains[goal].cost;
        for (price, chain) in self.prices.iter_mut().zip(chains) {
            *price += (whole - chain.cost) * i32::from(chain.is_final);
        }
        while chains[goal].before != NOBODY {
            let earlier = usize::from(chains[goal].before);
            owners[goal] = owners[earlier];
            goal = earlier;
        }
        owners[goal] = number as u8;
    }

    /// Finds the cheapest chain of boxes from `first` that each take the goal of the next, and gives the free goal at its end.
    #[inline]
    fn find_chain(&mut self, first: Crate) -> usize {
        let count = self.owners.len();
        let pushes = self.pushes;
        let mut row = self.row(first);
        let boxes = &self.boxes[..];
        let owners = &self.owners[..];
        let prices = &self.prices[..count];
        let chains = &mut self.chains[..count];
        let mut last = NOBODY;
        let mut so_far = 0;
        chains.fill(NO_CHAIN);
        loop {
            let mut least = i64::MAX;
            for (goal, (chain, &pushes)) in chains.iter_mut().zip(row).enumerate() {
                let offer = so_far + cost(pushes) + prices[goal];
                chain.before = select_unpredictable(offer < chain.cost, last, chain.before);
                chain.cost = chain.cost.min(offer);
                // A free goal wins a tie, and ends the search.
                let key = i64::from(chain.is_final) << 48
                    | i64::from(chain.cost) << 9
                    | i64::from(owners[goal] != NOBODY) << 8;
                least = least.min(key | goal as i64);
            }
            let goal = least as u8 as usize;
            if owners[goal] == NOBODY {
                return goal;
            }
            row = &pushes[usize::from(boxes[usize::from(owners[goal])]) * count..][..count];
            last = goal as u8;
            chains[goal].is_final = true;
            so_far = chains[goal].cost - cost(row[goal]) - prices[goal];
        }
    }
}

#[inline]
fn cost(pushes: u16) -> i32 {
    if pushes == UNREACHABLE {
        NEVER
    } else {
        pushes.into()
    }
}
