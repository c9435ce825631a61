//! The problems as the peers see them: each state is one `u32`, which is the best case for both a flat
//! array and a hash map, and everything is inlined.

use super::maps::{Map, Rng};

pub trait Space {
    fn len(&self) -> usize;
    fn start(&self) -> u32;
    fn is_goal(&self, state: u32) -> bool;
    /// Calls `visit` with each next state and the cost of the move. There are at most eight.
    fn moves(&self, state: u32, visit: impl FnMut(u32, u32));
}

/// A way of moving over a map, from its start to its goal.
macro_rules! over_a_map {
    ($name:ident, |$map:ident, $at:ident| $targets:expr, |$to:ident| $cost:expr) => {
        pub struct $name<'a>(pub &'a Map);

        impl Space for $name<'_> {
            fn len(&self) -> usize {
                self.0.cells().len()
            }

            fn start(&self) -> u32 {
                self.0.start
            }

            #[inline(always)]
            fn is_goal(&self, state: u32) -> bool {
                state == self.0.goal
            }

            #[inline(always)]
            fn moves(&self, $at: u32, mut visit: impl FnMut(u32, u32)) {
                let $map = self.0;
                for $to in $targets {
                    if $map.cells()[$to as usize] {
                        visit($to, $cost);
                    }
                }
            }
        }
    };
}

over_a_map!(Walk, |map, at| map.beside(at), |to| 1);
over_a_map!(Terrain, |map, at| map.beside(at), |to| map.tolls
    [to as usize]);
over_a_map!(Jump, |map, at| jumps(at, map.cols), |to| 1);

#[inline(always)]
fn jumps(at: u32, cols: u32) -> [u32; 8] {
    let near = cols;
    let far = 2 * cols;
    [
        at - far - 1,
        at - far + 1,
        at - near - 2,
        at - near + 2,
        at + near - 2,
        at + near + 2,
        at + far - 1,
        at + far + 1,
    ]
}

/// A map with keys to collect, and doors that they open.
pub struct Dungeon {
    pub map: Map,
    /// For each cell, the key that lies there and the key that it needs, as masks.
    pub gives: Vec<u8>,
    pub needs: Vec<u8>,
}

impl Dungeon {
    pub const KEYS: u32 = 5;
    pub const ALL_KEYS: u8 = (1 << Self::KEYS) - 1;

    pub fn new(side: usize, seed: u64) -> Self {
        let map = Map::random(side, side, 25, seed);
        let mut rng = Rng::new(seed + 99);
        let cells = map.cells().len();
        let mut gives = vec![0; cells];
        let mut needs = vec![0; cells];
        for key in 0..Self::KEYS {
            (0..4).for_each(|_| gives[rng.below(cells)] = 1 << key);
            (0..cells / 200).for_each(|_| needs[rng.below(cells)] = 1 << key);
        }
        Self { map, gives, needs }
    }
}

impl Space for Dungeon {
    fn len(&self) -> usize {
        self.map.cells().len() << Self::KEYS
    }

    fn start(&self) -> u32 {
        self.map.start << Self::KEYS
    }

    #[inline(always)]
    fn is_goal(&self, state: u32) -> bool {
        state == self.map.goal << Self::KEYS | u32::from(Self::ALL_KEYS)
    }

    #[inline(always)]
    fn moves(&self, state: u32, mut visit: impl FnMut(u32, u32)) {
        let keys = state as u8 & Self::ALL_KEYS;
        for to in self.map.beside(state >> Self::KEYS) {
            if self.map.cells()[to as usize] && self.needs[to as usize] & !keys == 0 {
                visit(
                    to << Self::KEYS | u32::from(keys | self.gives[to as usize]),
                    1,
                );
            }
        }
    }
}

/// Four pegs. A state holds each disc's peg in two bits, the smallest disc lowest.
pub struct Hanoi {
    pub solved: u32,
}

impl Hanoi {
    pub const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

    pub fn new(discs: u32) -> Self {
        Self {
            solved: (1 << (2 * discs)) - 1,
        }
    }

    /// The place of each peg's top disc, or 32 if it is bare.
    pub fn tops(&self, state: u32) -> [u32; 4] {
        [0, 1, 2, 3].map(|peg| {
            let others = state ^ (peg * 0x5555_5555);
            (!(others | others >> 1) & 0x5555_5555 & self.solved).trailing_zeros()
        })
    }
}

impl Space for Hanoi {
    fn len(&self) -> usize {
        self.solved as usize + 1
    }

    fn start(&self) -> u32 {
        0
    }

    #[inline(always)]
    fn is_goal(&self, state: u32) -> bool {
        state == self.solved
    }

    #[inline(always)]
    fn moves(&self, state: u32, mut visit: impl FnMut(u32, u32)) {
        let tops = self.tops(state);
        for (a, b) in Self::PAIRS {
            let disc = tops[a].min(tops[b]);
            if disc < 32 {
                visit(state ^ ((a ^ b) as u32) << disc, 1);
            }
        }
    }
}

/// Push box as (box, player) pairs, on a map of at most 1024 cells. A push costs one and a step nothing.
pub struct BoxAndPlayer {
    pub map: Map,
    pub player: u32,
    pub box_at: u32,
    pub target: u32,
}

impl BoxAndPlayer {
    const BITS: u32 = 10;

    pub fn new(side: usize, seed: u64) -> Self {
        let map = Map::random(side, side, 10 + seed as usize % 21, seed);
        let mut rng = Rng::new(seed + 7);
        let mut floor: Vec<u32> = (0..)
            .zip(map.cells())
            .filter(|(_, open)| **open)
            .map(|(at, _)| at)
            .collect();
        let [player, box_at, target] = [(); 3].map(|()| floor.swap_remove(rng.below(floor.len())));
        Self {
            map,
            player,
            box_at,
            target,
        }
    }
}

impl Space for BoxAndPlayer {
    fn len(&self) -> usize {
        self.map.cells().len() << Self::BITS
    }

    fn start(&self) -> u32 {
        self.box_at << Self::BITS | self.player
    }

    #[inline(always)]
    fn is_goal(&self, state: u32) -> bool {
        state >> Self::BITS == self.target
    }

    #[inline(always)]
    fn moves(&self, state: u32, mut visit: impl FnMut(u32, u32)) {
        let box_at = state >> Self::BITS;
        let player = state % (1 << Self::BITS);
        let open = self.map.cells();
        for to in self.map.beside(player) {
            if to != box_at && open[to as usize] {
                visit(box_at << Self::BITS | to, 0);
            } else if to == box_at && open[(2 * to - player) as usize] {
                visit((2 * to - player) << Self::BITS | to, 1);
            }
        }
    }
}
