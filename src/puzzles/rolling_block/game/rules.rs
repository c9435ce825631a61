//! Rules as they are written, and the tiles and bit masks that they come to.

use crate::grid::geometry::{Cell, Grid, Size};
use crate::puzzles::rolling_block::{Board, Ground};
use crate::puzzles::text::{BoardFault, MAX_RULES};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// The most bridges that a level may have. Cells that begin alike and are named by the same rules are one bridge.
pub const MAX_BRIDGES: usize = 64;

/// One rule of a [`Level`](super::Level). It prints as its line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Pressing the switch `at` changes `cells`.
    Switch {
        /// What it takes to press it.
        kind: Switch,
        /// Where it lies.
        at: Cell,
        /// What it does.
        action: Action,
        /// The cells of the bridges that it changes.
        cells: Vec<Cell>,
    },
    /// The block, landing upright `at` a cell, becomes two cubes.
    Split {
        /// Where it lies.
        at: Cell,
        /// Where the cubes go. The first moves first.
        to: [Cell; 2],
    },
}

/// What it takes to press a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    /// Any part of the block, or a cube.
    Soft,
    /// The whole block, upright.
    Heavy,
}

/// What a switch does to a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// It becomes firm ground.
    Opens,
    /// It becomes a hole.
    Closes,
    /// It becomes whichever it was not.
    Toggles,
}

impl Rule {
    pub(super) fn at(&self) -> Cell {
        let (Self::Switch { at, .. } | Self::Split { at, .. }) = self;
        *at
    }
}

/// What a cell is: one of the constants, or else the bridge that has this bit in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(u8);

impl Tile {
    pub const SWITCH: Self = Self(MAX_BRIDGES as u8);
    pub const FIRM: Self = Self(Self::SWITCH.0 + 1);
    pub const FRAGILE: Self = Self(Self::SWITCH.0 + 2);
    pub const HOLE: Self = Self(Self::SWITCH.0 + 3);

    pub fn of(ground: Option<Ground>) -> Self {
        match ground {
            Some(Ground::Firm) => Self::FIRM,
            Some(Ground::Fragile) => Self::FRAGILE,
            Some(Ground::Hole) | None => Self::HOLE,
        }
    }

    pub fn is_bridge(self) -> bool {
        self.0 < Self::SWITCH.0
    }

    /// What it is while `open_bridges` are open, with no branch.
    #[inline]
    pub fn ground(self, open_bridges: u64) -> Ground {
        let is_open = open_bridges >> (self.0 % 64) & 1 == 1;
        let is_firm = select_unpredictable(self.is_bridge(), is_open, self.0 <= Self::FIRM.0);
        let otherwise = select_unpredictable(self == Self::FRAGILE, Ground::Fragile, Ground::Hole);
        select_unpredictable(is_firm, Ground::Firm, otherwise)
    }
}

/// What rules make of a board. With no rules it is empty, since the board says it all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wiring {
    pub tiles: Grid<Tile>,
    /// For each rule, the bridges that it changes.
    pub masks: Vec<u64>,
    pub bridges: usize,
    pub open_at_first: u64,
}

/// Which rule is bad, at which cell, and why.
pub type Miswired = (usize, Cell, BoardFault);

impl Wiring {
    pub fn new(board: &Board, rules: &[Rule]) -> Result<Self, Miswired> {
        if let Some(extra) = rules.get(MAX_RULES) {
            return Err((
                MAX_RULES,
                extra.at(),
                BoardFault::TooManyRules { most: MAX_RULES },
            ));
        }
        let size = if rules.is_empty() {
            Size::default()
        } else {
            board.size()
        };
        let mut tiles = Grid::from_fn(size, |cell| Tile::of(board.ground(cell)));
        for switch in rules.iter().map(Rule::at).filter(|&at| size.contains(at)) {
            tiles[switch] = Tile::SWITCH;
        }
        let mut named_by: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
        for (number, rule) in rules.iter().enumerate() {
            check(rule, &rules[..number], board, &tiles)
                .map_err(|(cell, cause)| (number, cell, BoardFault::BadRuleCell { cell, cause }))?;
            if let Rule::Switch { cells, .. } = rule {
                for &cell in cells.iter() {
                    named_by.entry(cell).or_default().push(number);
                }
            }
        }

        let mut bridges = Vec::new();
        let mut masks = alloc::vec![0; rules.len()];
        let mut open_at_first = 0;
        for (cell, mut numbers) in named_by {
            numbers.dedup();
            let bridge = (board.ground(cell) == Some(Ground::Firm), numbers);
            let bit = bridges
                .iter()
                .position(|known| *known == bridge)
                .unwrap_or(bridges.len());
            if bit == MAX_BRIDGES {
                return Err((
                    bridge.1[0],
                    cell,
                    BoardFault::TooManyBridges { most: MAX_BRIDGES },
                ));
            } else if bit == bridges.len() {
                open_at_first |= u64::from(bridge.0) << bit;
                for &number in bridge.1.iter() {
                    masks[number] |= 1 << bit;
                }
                bridges.push(bridge);
            }
            tiles[cell] = Tile(bit as u8);
        }
        Ok(Self {
            tiles,
            masks,
            bridges: bridges.len(),
            open_at_first,
        })
    }
}

/// The first cell of `rule` that does not suit it, and why.
fn check(
    rule: &Rule,
    earlier: &[Rule],
    board: &Board,
    tiles: &Grid<Tile>,
) -> Result<(), (Cell, &'static str)> {
    let require = |holds: bool, cell: Cell, cause| if holds { Ok(()) } else { Err((cell, cause)) };
    let ground = |cell: Cell| board.ground(cell).ok_or((cell, "is outside the board"));
    let is_bare =
        |cell: Cell| cell != board.goal() && board.start().cells().all(|start| start != cell);
    let at = rule.at();
    require(
        ground(at)? == Ground::Firm && is_bare(at),
        at,
        "cannot be a switch, as it is not a '.'",
    )?;
    match *rule {
        Rule::Switch { ref cells, .. } => {
            require(!cells.is_empty(), at, "changes no cell")?;
            cells.iter().try_for_each(|&cell| {
                let is_plain = ground(cell)? != Ground::Fragile && is_bare(cell);
                require(
                    is_plain,
                    cell,
                    "cannot be a bridge, as it is not a '#' or a '.'",
                )?;
                require(
                    tiles[cell] != Tile::SWITCH,
                    cell,
                    "cannot be a bridge, as it is a switch",
                )
            })
        }
        Rule::Split {
            to: [first, second],
            ..
        } => {
            ground(first).and(ground(second))?;
            require(first != second, first, "cannot hold both cubes")?;
            let is_repeated = earlier
                .iter()
                .any(|rule| matches!(rule, Rule::Split { .. }) && rule.at() == at);
            require(!is_repeated, at, "already splits the block")
        }
    }
}
