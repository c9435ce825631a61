//! Prints the table of README.md in this folder: `cargo bench --bench table [FILTER]`.
//!
//! The runners of a workload take turns and each keeps its best time, so that a noisy spell hits them alike.
//! `--without=pathfinding` leaves out a peer, which suits a profiler, and `--chart` redraws chart.svg.

mod chart;
mod suite;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use suite::{Contest, Runner, Workload};

/// The system's allocator, which can be told to count. While runners are timed it does not.
struct Meter {
    counting: AtomicBool,
    held: AtomicIsize,
    peak: AtomicIsize,
}

#[global_allocator]
static HEAP: Meter = Meter {
    counting: AtomicBool::new(false),
    held: AtomicIsize::new(0),
    peak: AtomicIsize::new(0),
};

impl Meter {
    fn note(&self, bytes: isize) {
        if self.counting.load(Relaxed) {
            self.peak
                .fetch_max(self.held.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        }
    }

    fn peak_during(&self, work: impl FnOnce()) -> f64 {
        self.held.store(0, Relaxed);
        self.peak.store(0, Relaxed);
        self.counting.store(true, Relaxed);
        work();
        self.counting.store(false, Relaxed);
        self.peak.load(Relaxed) as f64
    }
}

// SAFETY: each method passes its arguments on to `System` unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Meter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.note(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.note(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.note(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.note(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

/// Each runner's best time in seconds.
fn best_times(contest: &Contest, runners: usize) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; runners];
    let began = Instant::now();
    for round in 0.. {
        if round >= 2 && began.elapsed() > Duration::from_millis(if round < 5 { 5000 } else { 800 })
        {
            break;
        }
        for (place, best) in best.iter_mut().enumerate() {
            let started = Instant::now();
            contest.run(place);
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    best
}

/// Prints a workload's row, and returns its ratios: to `pathfinding`, to the hand-written loop, and of heaps.
fn report(workload: &Workload) -> [Option<f64>; 3] {
    let contest = workload.contest();
    let times = best_times(&contest, workload.runners.len());
    let place = |wanted| workload.runners.iter().position(|&runner| runner == wanted);
    let speedup = |runner| place(runner).map(|place| times[place] / times[0]);
    let heap = |place| HEAP.peak_during(|| contest.run(place));
    let ours = heap(0);
    let ratios = [
        speedup(Runner::Pathfinding),
        [Runner::Hand, Runner::HandQueue]
            .into_iter()
            .filter_map(speedup)
            .reduce(f64::min),
        place(Runner::Pathfinding)
            .filter(|_| ours > 0.0)
            .map(|peer| heap(peer) / ours),
    ];
    let other = |runner: Runner| {
        speedup(runner).map(|ratio| format!(" ({} `{}`)", show(Some(ratio)), runner.name()))
    };
    let others: String = [
        Runner::Soukoban,
        Runner::GridPathfinding,
        Runner::Petgraph,
        Runner::OurAStar,
        Runner::OurDijkstra,
        Runner::OurJumps,
        Runner::OneThread,
        Runner::Afresh,
        Runner::Unpaused,
    ]
    .into_iter()
    .filter_map(other)
    .collect();
    let [pathfinding, hand, smaller] = ratios.map(show);
    let name = workload.name;
    let time = Duration::from_secs_f64(times[0]);
    let kib = ours / 1024.0;
    println!("| {name}{others} | {time:.1?} | {pathfinding} | {hand} | {kib:.0} KiB | {smaller} |");
    ratios
}

fn show(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| {
        format!(
            "{ratio:.*}×",
            [0.001, 0.01, 2.0, 20.0]
                .iter()
                .filter(|&&bound| ratio < bound)
                .count()
        )
    })
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if !arguments.iter().any(|argument| argument == "--bench") {
        return println!("The table is printed by `cargo bench`, not by `cargo test`.");
    }
    let filter = arguments
        .iter()
        .find(|argument| !argument.starts_with('-'))
        .map_or("", String::as_str);
    let mut workloads = suite::all();
    workloads
        .retain(|workload| format!("{}/{}", workload.kind.name(), workload.name).contains(filter));
    for peer in arguments
        .iter()
        .filter_map(|argument| argument.strip_prefix("--without="))
    {
        workloads
            .iter_mut()
            .for_each(|workload| workload.runners.retain(|runner| runner.name() != peer));
    }

    println!(
        "| Workload | Time | Against `pathfinding` | Against a hand-written loop | Peak heap | Smaller than `pathfinding`'s |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let mut summary = Vec::new();
    for group in workloads.chunk_by(|a, b| a.kind == b.kind) {
        println!("| **{}** | | | | | |", group[0].kind.name());
        let rows: Vec<_> = group.iter().map(report).collect();
        let means = [0, 1, 2].map(|column| {
            let logs: Vec<f64> = rows
                .iter()
                .filter_map(|row| row[column])
                .map(f64::ln)
                .collect();
            (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
        });
        summary.push((group[0].kind.name(), [means[0], means[1]]));
        let [pathfinding, hand, smaller] = means.map(show);
        if group.len() > 1 && means.iter().any(Option::is_some) {
            println!("| *geometric mean* | | {pathfinding} | {hand} | | {smaller} |");
        }
    }
    if arguments.iter().any(|argument| argument == "--chart") {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/chart.svg");
        std::fs::write(file, chart::draw(&summary)).expect("the chart can be written");
    }
}
