//! Whole spaces: a byte table of every state's distance.

use super::Runner::{Flatsearch, Hand, HandQueue};
use super::cube::{self, Cube};
use super::spaces::Hanoi;
use super::{Answer, Kind, Workload, workload};
use flatsearch::{Decode, Permutation, Problem, Search, State, from_fn};

/// A space as the hand-written loops see it.
trait Indexed {
    fn len(&self) -> usize;
    fn start(&self) -> usize;
    fn moves(&self, index: usize, visit: impl FnMut(usize));
    fn problem(&self) -> impl Problem<State: Decode> + Sync;
}

impl Indexed for Cube {
    fn len(&self) -> usize {
        self.orders.len() * self.twists.len()
    }

    fn start(&self) -> usize {
        usize::from(cube::solved().0) * usize::from(cube::TWISTS)
    }

    #[inline(always)]
    fn moves(&self, index: usize, mut visit: impl FnMut(usize)) {
        let twists = usize::from(cube::TWISTS);
        for (&order, &twist) in self.orders[index / twists]
            .iter()
            .zip(&self.twists[index % twists])
        {
            visit(usize::from(order) * twists + usize::from(twist));
        }
    }

    fn problem(&self) -> impl Problem<State: Decode> + Sync {
        let turns = from_fn([cube::solved()], |&(order, twist), out| {
            for (&order, &twist) in self.orders[usize::from(order)]
                .iter()
                .zip(&self.twists[usize::from(twist)])
            {
                out.push((), (order, twist));
            }
        });
        turns.within((0..cube::ORDERS, 0..cube::TWISTS))
    }
}

impl Indexed for Hanoi {
    fn len(&self) -> usize {
        self.solved as usize + 1
    }

    fn start(&self) -> usize {
        0
    }

    #[inline(always)]
    fn moves(&self, index: usize, mut visit: impl FnMut(usize)) {
        super::spaces::Space::moves(
            self,
            index as u32,
            #[inline(always)]
            |to, _| visit(to as usize),
        );
    }

    fn problem(&self) -> impl Problem<State: Decode> + Sync {
        let towers = from_fn([0u32], |&state, out| {
            let tops = self.tops(state);
            for (a, b) in Hanoi::PAIRS {
                let disc = tops[a].min(tops[b]);
                out.push_if(disc < 32, (), state ^ ((a ^ b) as u32).wrapping_shl(disc));
            }
        });
        towers.within(0..self.solved + 1)
    }
}

/// The hand-written loops borrow our ranking, which is quicker than the usual one.
struct Pancakes;

type Stack = Permutation<10>;

#[inline(always)]
fn flipped(mut stack: Stack, top: usize) -> Stack {
    stack.reverse(0..top);
    stack
}

impl Indexed for Pancakes {
    fn len(&self) -> usize {
        Stack::flat_len(&()).expect("10! fits")
    }

    fn start(&self) -> usize {
        Stack::identity().flat_index(&()).expect("10! fits")
    }

    #[inline(always)]
    fn moves(&self, index: usize, mut visit: impl FnMut(usize)) {
        let stack = Stack::from_flat_index(index, &()).expect("it is below 10!");
        for top in 2..stack.len() + 1 {
            visit(flipped(stack, top).flat_index(&()).expect("10! fits"));
        }
    }

    fn problem(&self) -> impl Problem<State: Decode> + Sync {
        from_fn([Stack::identity()], |&stack, out| {
            for top in 2..stack.len() + 1 {
                out.push((), flipped(stack, top));
            }
        })
    }
}

/// Lights Out on four rows of six: the lamps that each press switches.
struct LightsOut([u32; 24]);

impl LightsOut {
    fn new() -> Self {
        let is_near = |a: usize, b: usize| (a / 6).abs_diff(b / 6) + (a % 6).abs_diff(b % 6) <= 1;
        Self(std::array::from_fn(|press| {
            (0..24)
                .map(|lamp| u32::from(is_near(press, lamp)) << lamp)
                .sum()
        }))
    }
}

impl Indexed for LightsOut {
    fn len(&self) -> usize {
        1 << 24
    }

    fn start(&self) -> usize {
        0
    }

    #[inline(always)]
    fn moves(&self, index: usize, mut visit: impl FnMut(usize)) {
        for press in self.0 {
            visit(index ^ press as usize);
        }
    }

    fn problem(&self) -> impl Problem<State: Decode> + Sync {
        let presses = from_fn([0u32], |&lit, out| {
            for press in &self.0 {
                out.push((), lit ^ press);
            }
        });
        presses.within(0..1 << 24)
    }
}

fn digest(table: &[u8]) -> Answer {
    Some(table.iter().step_by(7).map(|&depth| u64::from(depth)).sum())
}

fn dense(space: &impl Indexed) -> Answer {
    digest(Search::dense(space.problem()).table().ok()?.as_slice())
}

#[cfg(feature = "rayon")]
fn parallel(space: &impl Indexed) -> Answer {
    digest(
        Search::dense(space.problem())
            .parallel()
            .table()
            .ok()?
            .as_slice(),
    )
}

/// The table is scanned once for each depth.
fn by_scanning(space: &impl Indexed) -> Answer {
    let mut table = vec![u8::MAX; space.len()];
    let mut depth = 0;
    let mut has_grown = true;
    table[space.start()] = 0;
    while std::mem::take(&mut has_grown) {
        for index in 0..table.len() {
            if table[index] == depth {
                has_grown = true;
                space.moves(
                    index,
                    #[inline(always)]
                    |to| table[to] = table[to].min(depth + 1),
                );
            }
        }
        depth += 1;
    }
    digest(&table)
}

fn by_queue(space: &impl Indexed) -> Answer {
    let mut table = vec![u8::MAX; space.len()];
    let mut layer = vec![space.start() as u32];
    let mut next = Vec::new();
    let mut depth = 0;
    table[space.start()] = 0;
    while !layer.is_empty() {
        depth += 1;
        for index in layer.drain(..) {
            space.moves(
                index as usize,
                #[inline(always)]
                |to| {
                    if table[to] == u8::MAX {
                        table[to] = depth;
                        next.push(to as u32);
                    }
                },
            );
        }
        std::mem::swap(&mut layer, &mut next);
    }
    digest(&table)
}

macro_rules! rows {
    ($kind:expr, $ours:ident) => {
        vec![
            workload(
                $kind,
                "2×2×2 cube, move tables",
                (1, |_| Cube::new()),
                rows!($ours),
            ),
            workload(
                $kind,
                "Hanoi, 4 pegs, 12 discs",
                (1, |_| Hanoi::new(12)),
                rows!($ours),
            ),
            workload($kind, "10 pancakes", (1, |_| Pancakes), rows!($ours)),
            workload(
                $kind,
                "Lights Out, 4×6",
                (1, |_| LightsOut::new()),
                rows!($ours),
            ),
        ]
    };
    ($ours:ident) => {
        &[
            (Flatsearch, $ours),
            (Hand, by_scanning),
            (HandQueue, by_queue),
        ]
    };
}

pub fn all() -> Vec<Workload> {
    let rows = rows!(Kind::Dense, dense).into_iter();
    #[cfg(feature = "rayon")]
    let rows = rows.chain(rows!(Kind::Parallel, parallel));
    rows.collect()
}
