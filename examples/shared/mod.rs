//! What the examples have in common: where their input comes from, and how they end.

#![allow(dead_code, reason = "each example uses only a part")]

pub mod puzzle;

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::cell::RefCell;
use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

pub type Outcome = Result<(), Box<dyn Error>>;

/// Standard output, buffered until the program ends or waits for input.
pub struct Output(RefCell<BufWriter<StdoutLock<'static>>>);

impl Output {
    /// Makes `write!` work.
    pub fn write_fmt(&self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.0.borrow_mut().write_fmt(text)
    }

    pub fn flush(&self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

/// Runs `program`. An error goes to standard error with status 1, but a closed pipe is a quiet end.
pub fn run(program: impl FnOnce(&Output) -> Outcome) -> ExitCode {
    let out = Output(RefCell::new(BufWriter::new(io::stdout().lock())));
    let outcome = program(&out);
    let flushed = out.flush();
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome.and(flushed.map_err(Into::into)) {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// [`run`], [`with_input`].
pub fn run_on(
    file: Option<&Path>,
    built_in: &'static str,
    program: impl FnOnce(&mut dyn BufRead, &Output) -> Outcome,
) -> ExitCode {
    run(|out| with_input(file, built_in, out, |input| program(input, out)))
}

/// [`with_bytes`], for text.
pub fn with_input(
    file: Option<&Path>,
    built_in: &'static str,
    out: &Output,
    work: impl FnOnce(&mut dyn BufRead) -> Outcome,
) -> Outcome {
    with_bytes(file, built_in, out, |bytes| work(&mut decoded(bytes)))
}

/// Runs `work` on the file, or else on standard input or, if that is a terminal, on `built_in`. An error that is not one
/// of writing gets the input's name.
pub fn with_bytes(
    file: Option<&Path>,
    built_in: &'static str,
    out: &Output,
    work: impl FnOnce(&mut dyn Read) -> Outcome,
) -> Outcome {
    let named = |error: &dyn Display| match file {
        Some(path) => format!("{}: {error}", printable(&path.to_string_lossy())),
        None => format!("standard input: {error}"),
    };
    let source: Box<dyn Read> = match file {
        Some(path) if path != Path::new("-") => {
            Box::new(File::open(path).map_err(|error| named(&error))?)
        }
        None if io::stdin().is_terminal() => Box::new(built_in.as_bytes()),
        _ => Box::new(io::stdin()),
    };
    work(&mut FlushFirst { source, out }).map_err(|error| {
        if error.is::<io::Error>() {
            error
        } else {
            named(&error).into()
        }
    })
}

/// UTF-16 is known by its byte-order mark. Anything else passes as it is.
pub fn decoded(bytes: impl Read) -> impl BufRead {
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    BufReader::with_capacity(1 << 16, text)
}

/// The whole input.
pub fn read_bytes(input: impl Read) -> Result<Vec<u8>, String> {
    const LIMIT: u64 = 1 << 26;
    let mut bytes = Vec::new();
    let len = input
        .take(LIMIT + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| error.to_string())?;
    if len as u64 > LIMIT {
        return Err(format!("the text is too long: the limit is {LIMIT} bytes"));
    }
    Ok(bytes)
}

/// The whole input, with plain line endings.
pub fn read_text(input: impl Read) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&read_bytes(input)?)
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

/// Writes a line to standard error, after what is waiting for standard output.
pub fn remark(out: &Output, text: std::fmt::Arguments<'_>) -> io::Result<()> {
    out.flush()?;
    writeln!(io::stderr(), "{text}")
}

/// `text` with its control characters escaped.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|symbol| {
            if symbol.is_control() {
                symbol.escape_debug().to_string()
            } else {
                symbol.into()
            }
        })
        .collect()
}

/// Shows the answers so far before each read, which may wait. That is far cheaper than a write for each line.
struct FlushFirst<'a> {
    source: Box<dyn Read>,
    out: &'a Output,
}

impl Read for FlushFirst<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What could not be written stays in the buffer, so a later write reports the error.
        let _ = self.out.flush();
        self.source.read(buffer)
    }
}
