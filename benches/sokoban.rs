//! Times a collection of levels against `soukoban`'s push-optimal A*: `cargo bench --bench sokoban -- FILE`.

use flatsearch::sokoban::{self, Level};
use soukoban::solver::{Algorithm, Solver, Strategy};
use std::error::Error;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(10);

/// The fewest pushes and the time taken, if the level was solved in time.
type Solved = Option<(usize, Duration)>;

fn ours(text: &str) -> Solved {
    let began = Instant::now();
    let level: Level = text.parse().ok()?;
    let path = level.search().timeout(PATIENCE).path().ok()??;
    Some((
        level
            .solution(&path)
            .moves()
            .filter(|step| step.pushes)
            .count(),
        began.elapsed(),
    ))
}

fn theirs(text: &str) -> Solved {
    let began = Instant::now();
    let solver = &Solver::new(text.parse().ok()?, Strategy::PushOptimal);
    std::thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            done.recv_timeout(PATIENCE)
                .map_err(|_| solver.request_stop())
        });
        Some((
            solver.search(Algorithm::AStar).ok()?.shifts(),
            began.elapsed(),
        ))
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let is_bench = std::env::args().any(|argument| argument == "--bench");
    let Some(file) = std::env::args()
        .skip(1)
        .find(|argument| is_bench && !argument.starts_with('-'))
    else {
        println!(
            "To time a collection of Sokoban levels, run `cargo bench --bench sokoban -- FILE`."
        );
        return Ok(());
    };
    let mut solved = [0; 2];
    let mut times = [Duration::ZERO; 2];
    // Cargo runs this in its own package's folder, and not where the user stands.
    let file = PathBuf::from(std::env::var_os("PWD").unwrap_or_default()).join(file);
    let bytes = std::fs::read(&file).map_err(|error| format!("{}: {error}", file.display()))?;
    for level in sokoban::read(&bytes[..]) {
        let level = level?;
        let text = level.picture(level.start()).to_string();
        let ours = ours(&text);
        let theirs = theirs(&text);
        solved = [
            solved[0] + usize::from(ours.is_some()),
            solved[1] + usize::from(theirs.is_some()),
        ];
        if let Some((ours, theirs)) = ours.zip(theirs) {
            assert_eq!(ours.0, theirs.0, "the solvers disagree on\n{text}");
            times = [times[0] + ours.1, times[1] + theirs.1];
        }
    }
    println!(
        "Solved: {} against {}. On those that both solve: {:.2?} against {:.2?}.",
        solved[0], solved[1], times[0], times[1]
    );
    Ok(())
}
