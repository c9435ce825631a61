//! Every workload under criterion, beside its peers: `cargo bench --bench engines [FILTER]`.

mod suite;

use criterion::{Criterion, SamplingMode};
use std::cell::LazyCell;
use std::time::Duration;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for workload in suite::all() {
        // A workload that the filter skips is never built.
        let contest = LazyCell::new(|| workload.contest());
        let mut group =
            criterion.benchmark_group(format!("{}/{}", workload.kind.name(), workload.name));
        group.sampling_mode(SamplingMode::Flat);
        for (place, runner) in workload.runners.iter().enumerate() {
            group.bench_function(runner.name(), |bencher| {
                let contest = &*contest;
                bencher.iter(|| contest.run(place));
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
