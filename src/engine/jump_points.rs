//! A* over the jump points of an eight-way map, with the cells between them filled in afterwards.

use super::best_first::{BestFirst, Estimate, Memory};
use super::{Path, Plan, Progress, Run, Stats, Witness};
use crate::geometry::Cell;
use crate::lattice::Step;
use crate::octile::{Jump, Jumps, OnOctileMap, cells_along};
use crate::problem::Seal;
use alloc::vec::Vec;

struct ToGoal(Jump);

impl Estimate<Jump, f64> for ToGoal {
    #[inline(always)]
    fn of(&mut self, jump: &Jump) -> f64 {
        jump.distance(self.0)
    }
}

pub struct Jumping(BestFirst<Jump, f64, ToGoal, 1>);

impl Jumping {
    pub fn begin(trip: &impl OnOctileMap, memory: &mut Memory<Jump, f64, 1>, plan: Plan<f64>) -> Self {
        let jumps = Jumps::new(trip.parts(Seal));
        Self(BestFirst::begin(&jumps, ToGoal(jumps.goal), 0.0, memory, plan))
    }

    /// It is not generic, so the whole search is compiled once, in this crate.
    fn advance(
        &mut self,
        jumps: &Jumps<'_>,
        memory: &mut Memory<Jump, f64, 1>,
        fuel: &mut usize,
    ) -> Progress {
        self.0.advance(jumps, memory, fuel, &mut ())
    }

    fn closest(&self, jumps: &Jumps<'_>, memory: &mut Memory<Jump, f64, 1>) -> Option<Path<Cell, Step, f64>> {
        let path = self.0.closest(jumps, memory)?;
        let hops = || path.states().windows(2).map(|hop| cells_along(hop[0], hop[1]));
        let len: usize = hops().map(|hop| hop.len()).sum();
        let (mut cells, mut steps, mut costs) =
            (Vec::with_capacity(len + 1), Vec::with_capacity(len), Vec::with_capacity(len + 1));
        cells.push(path.states()[0].cell());
        costs.push(0.0);
        for (hop, before) in hops().zip(path.costs()) {
            for (step, cell, cost) in hop {
                steps.push(step);
                cells.push(cell);
                costs.push(before + cost);
            }
        }
        Some(Path::priced(cells, steps, costs))
    }
}

impl<T: OnOctileMap> Run<T> for Jumping {
    type Sum = f64;
    type Memory = Memory<Jump, f64, 1>;

    fn advance<W: Witness<Cell, f64>>(
        &mut self,
        trip: &T,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        _: &mut W,
    ) -> Progress {
        Jumping::advance(self, &Jumps::new(trip.parts(Seal)), memory, fuel)
    }

    fn stats(&self, memory: &Self::Memory) -> Stats {
        Run::<Jumps<'_>>::stats(&self.0, memory)
    }

    fn cost(&self) -> f64 {
        Run::<Jumps<'_>>::cost(&self.0)
    }

    fn goal(&self, trip: &T, _: &mut Self::Memory) -> Cell {
        trip.parts(Seal).2
    }

    fn path(&self, trip: &T, memory: &mut Self::Memory) -> Path<Cell, Step, f64> {
        Run::closest(self, trip, memory).expect("a goal was found")
    }

    fn closest(&self, trip: &T, memory: &mut Self::Memory) -> Option<Path<Cell, Step, f64>> {
        Jumping::closest(self, &Jumps::new(trip.parts(Seal)), memory)
    }
}
