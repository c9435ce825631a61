//! Solves Sokoban levels: `cargo run --release --example sokoban -- --help`.

#[path = "../shared/mod.rs"]
mod shared;
mod slc;

use clap::Parser;
use flatsearch::grid::ReadError;
use flatsearch::sokoban::{self, Level};
use indicatif::{ProgressBar, ProgressStyle};
use shared::puzzle::PuzzleArgs;
use shared::{Outcome, Output};
use std::error::Error;
use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

/// Solves Sokoban levels in the fewest pushes. Prints a line for each: the pushes, -1 if it is impossible, ? if the solver
/// gave up, or "error" for a bad level.
///
/// The levels are a .sok, XSB or SLC collection. Moves are in LURD notation: small letters walk and capitals push.
#[derive(Parser)]
#[command(name = "sokoban")]
struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Take only this level, counting from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,

    /// Give up on a level after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,

    /// Give up on a level rather than use more than about this much memory
    #[arg(long, value_name = "MiB", default_value_t = 1536)]
    memory: u32,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
}

fn main() -> ExitCode {
    let args = Args::parse();
    let built_in = include_str!("../boards/depot.sok");
    shared::run(|out| {
        shared::with_bytes(args.puzzle.file.as_deref(), built_in, out, |input| {
            answer_all(input, &args, out)
        })
    })
}

fn answer_all(input: &mut dyn Read, args: &Args, out: &Output) -> Outcome {
    let mut count = 0;
    let mut bad = 0;
    for level in read_levels(input)?.take(args.level.map_or(usize::MAX, NonZeroUsize::get)) {
        count += 1;
        let outcome = match level {
            Err(error) if matches!(error.downcast_ref(), Some(ReadError::Io(_))) => {
                return Err(error);
            }
            _ if args.level.is_some_and(|wanted| count < wanted.get()) => continue,
            level => level.and_then(|level| answer(&level, count, args, out)),
        };
        match outcome {
            Err(error) if !error.is::<io::Error>() => {
                bad += 1;
                writeln!(out, "error")?;
                shared::remark(out, format_args!("error: level {count}: {error}"))?;
            }
            written => written?,
        }
    }
    match args.level {
        Some(wanted) if count < wanted.get() => {
            Err(format!("there is no level {wanted}: the last is {count}").into())
        }
        None if bad > 0 => Err(format!("{bad} of {count} levels had errors").into()),
        _ if bad > 0 => Err(format!("level {count} had an error").into()),
        _ => Ok(()),
    }
}

type Levels<'a> = Box<dyn Iterator<Item = Result<Level, Box<dyn Error>>> + 'a>;

fn read_levels(input: &mut dyn Read) -> Result<Levels<'_>, String> {
    let head = shared::read_bytes(input.take(64))?;
    let is_xml = slc::is_xml(&shared::read_text(shared::decoded(&head[..]))?);
    let input = io::Cursor::new(head).chain(input);
    if is_xml {
        let levels = slc::read(&shared::read_bytes(input)?)?;
        return Ok(Box::new(levels.into_iter().map(slc::Rows::parse)));
    }
    Ok(Box::new(
        sokoban::read(shared::decoded(input)).map(|level| Ok(level?)),
    ))
}

fn answer(level: &Level, number: usize, args: &Args, out: &Output) -> Outcome {
    let name = shared::printable(&level.title().map_or(format!("Level {number}"), |title| {
        format!("Level {number}: {title}")
    }));
    if io::stdout().is_terminal() && io::stderr().is_terminal() {
        shared::remark(out, format_args!("{name}"))?;
    }
    if let Some(letters) = &args.puzzle.check {
        let end = level.play(letters)?;
        return shared::puzzle::print_check(out, level.is_solved(&end), &level.picture(&end));
    }

    // The spinner hides itself unless standard error is a terminal.
    let style =
        ProgressStyle::with_template("{spinner} {elapsed}, {human_pos} states: {wide_msg}")?;
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_message(name);
    let search = level
        .search()
        .max_states(level.states_within(u64::from(args.memory) << 20))
        .timeout(args.timeout);
    let outcome = search.watch(|stats| {
        spinner.set_position(stats.reached);
        ControlFlow::Continue(())
    });
    let outcome = outcome.path();
    spinner.finish_and_clear();
    match outcome {
        Ok(Some(path)) => {
            let solution = level.solution(&path);
            args.puzzle
                .print_solution(out, solution.pushes().len(), &solution, || solution.draw())?;
        }
        Ok(None) => writeln!(out, "-1")?,
        Err(stopped) => {
            writeln!(out, "?")?;
            shared::remark(
                out,
                format_args!("level {number}: gave up: {stopped}; see --timeout and --memory"),
            )?;
        }
    }
    Ok(out.flush()?)
}
