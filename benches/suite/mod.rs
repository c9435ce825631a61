//! The workloads. Our side of each is written as a user would write it, with no `#[inline]`.

mod bfs;
mod changes;
#[path = "../../examples/census/cube.rs"]
mod cube;
mod fifteen;
mod functions;
mod games;
mod generous;
mod hand;
mod hashed;
mod maps;
mod networks;
mod paths;
mod peer;
mod plain;
mod puzzles;
mod questions;
mod sizes;
mod spaces;
#[cfg(feature = "rayon")]
mod threads;
mod trips;
mod wavefront;
mod weighted;
mod whole;
mod worlds;

use std::hint::black_box;
use std::rc::Rc;

/// Declares an enum whose variants have names to print.
macro_rules! named {
    ($type:ident { $($variant:ident = $name:literal,)+ }) => {
        #[derive(Clone, Copy, PartialEq)]
        #[allow(dead_code, reason = "some need a feature")]
        pub enum $type {
            $($variant),+
        }

        impl $type {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }
    };
}

named!(Kind {
    Plain = "Plain programs, through compat",
    SmallCalls = "Each function of compat, small",
    LargeCalls = "Each function of compat, large",
    ParallelCalls = "Slow closures, on every core",
    Threads = "BFS on every core",
    Bfs = "BFS",
    BfsAgain = "BFS, the first row by other calls",
    ZeroOne = "0-1 BFS",
    Dijkstra = "Dijkstra",
    AStar = "A-star",
    Distances = "Distances",
    Floats = "A-star, √2 steps",
    JumpPoints = "Jump points",
    JumpPointLimits = "Jump points, other cases",
    Landmarks = "Landmarks",
    GuidedJumps = "Jump points with landmarks",
    BuildingLandmarks = "Building 16 landmarks",
    BidirectionalDijkstra = "Bidirectional Dijkstra",
    Games = "Weights, goals and sight",
    Changes = "Maps that change",
    Generous = "Generous bounds",
    HashedCopy = "Hashed, Copy",
    HashedOwned = "Hashed, owning",
    HashedAStar = "Hashed, A-star",
    Dense = "Whole spaces, one thread",
    Parallel = "Whole spaces, every core",
    IdaStar = "IDA-star",
    Ranked = "Ranked paths",
    Counting = "Counting paths",
    Regions = "Regions",
    Questions = "Other questions",
    OtherCosts = "Dijkstra, other costs",
    Tiny = "Tiny searches",
    Narrow = "One corridor",
    Huge = "Ten times the size",
    Wavefront = "Wavefront, random maps",
    WavefrontLimits = "Wavefront, other maps",
    Puzzles = "Puzzles",
});

named!(Runner {
    Flatsearch = "flatsearch",
    Pathfinding = "pathfinding",
    Hand = "hand-written",
    HandQueue = "hand-written queue",
    Soukoban = "soukoban",
    GridPathfinding = "grid_pathfinding",
    OurAStar = "astar",
    OurDijkstra = "dijkstra",
    OurJumps = "jump_points",
    Petgraph = "petgraph",
    OneThread = "bfs",
    Afresh = "new",
    Unpaused = "path",
});

/// A cost, or a sum that stands for a larger answer.
type Answer = Option<u64>;

/// Runs a runner on every instance, and digests the answers.
type Run = Box<dyn Fn(Runner) -> u64>;

pub struct Workload {
    pub kind: Kind,
    pub name: &'static str,
    /// Flatsearch first.
    pub runners: Vec<Runner>,
    build: Box<dyn Fn() -> Run>,
}

/// A workload with its instances built.
pub struct Contest {
    name: &'static str,
    runners: Vec<Runner>,
    run: Run,
    expected: u64,
}

impl Workload {
    pub fn contest(&self) -> Contest {
        let run = (self.build)();
        Contest {
            name: self.name,
            runners: self.runners.clone(),
            expected: run(self.runners[0]),
            run,
        }
    }
}

impl Contest {
    /// Runs the runner in `place`, and asserts that it agrees with the first.
    pub fn run(&self, place: usize) {
        assert_eq!(
            (self.run)(self.runners[place]),
            self.expected,
            "{} disagrees on {}",
            self.runners[place].name(),
            self.name
        );
    }
}

type Solver<T> = (Runner, fn(&T) -> Answer);

/// A workload of `count` instances, each made from its seed. Small ones need many, or the branch predictor
/// learns the board.
fn workload<T: 'static>(
    kind: Kind,
    name: &'static str,
    (count, make): (u64, fn(u64) -> T),
    solvers: &[Solver<T>],
) -> Workload {
    let solvers: Rc<[Solver<T>]> = solvers.into();
    let runners = solvers.iter().map(|&(runner, _)| runner).collect();
    let build = move || -> Run {
        let (instances, solvers): (Vec<T>, _) = ((0..count).map(make).collect(), solvers.clone());
        Box::new(move |runner| {
            let (_, solve) = solvers
                .iter()
                .find(|solver| solver.0 == runner)
                .expect("it has a solver");
            let answers = instances.iter().map(|instance| solve(black_box(instance)));
            answers.fold(0u64, |digest, answer| {
                digest
                    .wrapping_mul(1_000_003)
                    .wrapping_add(answer.unwrap_or(u64::MAX))
            })
        })
    };
    Workload {
        kind,
        name,
        runners,
        build: Box::new(build),
    }
}

pub fn all() -> Vec<Workload> {
    [
        plain::all,
        functions::all,
        #[cfg(feature = "rayon")]
        threads::all,
        bfs::all,
        weighted::all,
        games::all,
        trips::all,
        changes::all,
        generous::all,
        hashed::all,
        fifteen::all,
        whole::all,
        paths::all,
        questions::all,
        sizes::all,
        wavefront::all,
        puzzles::all,
    ]
    .iter()
    .flat_map(|all| all())
    .collect()
}
