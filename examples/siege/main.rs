//! A map that changes on every tick: a flow field that is repaired, and searches that are paused.

mod land;
#[path = "../shared/mod.rs"]
mod shared;

use clap::{Parser, value_parser};
use flatsearch::grid::Cell;
use flatsearch::{Paused, Search, Stopped, Table};
use land::{Dice, Land};
use std::process::ExitCode;
use std::task::Poll;
use std::time::{Duration, Instant};

/// Units cross a map of terrain to a keep, while walls are built and knocked down. Soldiers follow one flow field, and
/// one unit in ten is a scout that plans trips of its own. It prints the time that a tick takes.
#[derive(Parser)]
#[command(name = "siege")]
struct Args {
    /// The side of the map, in cells
    #[arg(long, default_value_t = 512, value_parser = value_parser!(u16).range(2..=2048))]
    size: u16,

    /// How many units there are
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u16).range(..=2000))]
    units: u16,

    /// Picks the map and all that happens on it
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// How many cells change on each tick
    #[arg(long, default_value_t = 20)]
    changes: u16,

    /// How many ticks to run
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    ticks: u32,

    /// Draw the map at the end: K is the keep, o a soldier, S a scout, # a wall, . rough ground and ~ a swamp
    #[arg(long)]
    show: bool,
}

const UNITS_FOR_A_SCOUT: usize = 10;

/// How many states a scout may search on each tick.
const STATES_A_TICK: u64 = 1000;

struct Scout {
    at: Cell,
    target: Cell,
    planning: Paused,
    /// The cells that it has yet to walk, the next one last.
    way: Vec<Cell>,
}

impl Scout {
    fn new(at: Cell) -> Self {
        Self {
            at,
            target: at,
            planning: Paused::new(),
            way: Vec::new(),
        }
    }

    /// Takes a step or plans a little, and says whether it has come to its target.
    fn tick(&mut self, land: &Land, dice: &mut Dice) -> bool {
        if let Some(next) = self.way.pop() {
            if land.toll(next).is_some() {
                self.at = next;
            } else {
                // A wall has been built across its way, so it must plan again.
                self.way.clear();
            }
            return self.at == self.target;
        }
        if self.at == self.target {
            self.target = dice.cell(land.size());
        }

        // The search is built anew, from plain borrows. All of its progress is in `planning`.
        let target = self.target;
        let search = Search::astar(land.trip(self.at, target), |cell| cell.manhattan(target));
        if let Poll::Ready(path) = search.resume(&mut self.planning, STATES_A_TICK) {
            self.planning.reset();
            match path {
                Some(path) => self.way.extend(path.into_iter().skip(1).rev()),
                None => self.target = self.at,
            }
        }
        false
    }
}

struct Siege {
    land: Land,
    dice: Dice,
    /// The cost from each cell to the keep.
    field: Table<Cell, u32>,
    soldiers: Vec<Cell>,
    scouts: Vec<Scout>,
    arrivals: u64,
    trips: u64,
}

impl Siege {
    fn new(args: &Args) -> Result<Self, Stopped> {
        let mut dice = Dice(args.seed);
        let land = Land::new(args.size.into(), &mut dice);
        let field = Search::dijkstra(land.flow()).table()?;
        let mut soldiers: Vec<Cell> = (0..args.units).map(|_| dice.cell(land.size())).collect();
        let scouts = soldiers
            .drain(..soldiers.len() / UNITS_FOR_A_SCOUT)
            .map(Scout::new)
            .collect();
        Ok(Self {
            land,
            dice,
            field,
            soldiers,
            scouts,
            arrivals: 0,
            trips: 0,
        })
    }

    fn tick(&mut self, changes: u16) -> Result<(), Stopped> {
        let Self {
            land, dice, field, ..
        } = self;

        // A changed cell alters the steps between itself and its neighbours.
        let mut changed = Vec::new();
        for _ in 0..changes {
            let cell = dice.cell(land.size());
            land.change(cell, dice);
            changed.push(cell);
            changed.extend(cell.neighbors());
        }
        field.repair(land.flow(), changed)?;

        for soldier in &mut self.soldiers {
            let cost_by = |next: Cell| Some((land.toll(next)? + field.get(&next)?, next));
            if let Some((_, next)) = soldier.neighbors().into_iter().filter_map(cost_by).min() {
                *soldier = next;
            }
            if *soldier == land.keep {
                self.arrivals += 1;
                *soldier = dice.cell(land.size());
            }
        }
        for scout in &mut self.scouts {
            self.trips += u64::from(scout.tick(land, dice));
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run(|out| {
        let mut siege = Siege::new(&args)?;
        let mut total = Duration::ZERO;
        let mut slowest = Duration::ZERO;
        for _ in 0..args.ticks {
            let began = Instant::now();
            siege.tick(args.changes)?;
            let time = began.elapsed();
            total += time;
            slowest = slowest.max(time);
        }

        if args.show {
            let mut picture = siege.land.picture();
            for &soldier in &siege.soldiers {
                picture[soldier] = 'o';
            }
            for scout in &siege.scouts {
                picture[scout.at] = 'S';
            }
            write!(out, "{picture}")?;
        }
        writeln!(
            out,
            "soldiers at the keep: {}, trips by scouts: {}",
            siege.arrivals, siege.trips
        )?;
        Ok(writeln!(
            out,
            "time a tick: {:.2?} on average, {slowest:.2?} at most",
            total / args.ticks
        )?)
    })
}
