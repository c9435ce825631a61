//! The smallest complete `Problem`: measure four litres with jugs of three and five.

use flatsearch::{Bounds, Problem, Successors, bfs};
use std::io::{self, Write};

struct Jugs {
    sizes: [u8; 2],
    wanted: u8,
}

enum Move {
    Fill(usize),
    Empty(usize),
    PourFrom(usize),
}

impl Problem for Jugs {
    /// The litres in each jug.
    type State = [u8; 2];
    type Move = Move;

    fn bounds(&self) -> Bounds<[u8; 2]> {
        0..self.sizes[0].max(self.sizes[1]) + 1
    }

    fn starts(&self) -> impl IntoIterator<Item = [u8; 2]> {
        [[0, 0]]
    }

    fn is_goal(&self, litres: &[u8; 2]) -> bool {
        litres.contains(&self.wanted)
    }

    fn successors(&self, litres: &[u8; 2], out: &mut impl Successors<Move, [u8; 2]>) {
        for (jug, other) in [(0, 1), (1, 0)] {
            let with = |here, there| {
                if jug == 0 {
                    [here, there]
                } else {
                    [there, here]
                }
            };
            let poured = litres[jug].min(self.sizes[other] - litres[other]);
            out.push(Move::Fill(jug), with(self.sizes[jug], litres[other]));
            out.push(Move::Empty(jug), with(0, litres[other]));
            out.push(
                Move::PourFrom(jug),
                with(litres[jug] - poured, litres[other] + poured),
            );
        }
    }
}

fn main() -> io::Result<()> {
    // A reader that stops early, such as `head`, is no error.
    explain(&mut io::stdout()).or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(error)
        }
    })
}

fn explain(out: &mut impl Write) -> io::Result<()> {
    let jugs = Jugs {
        sizes: [3, 5],
        wanted: 4,
    };
    let Some(path) = bfs(&jugs) else {
        return writeln!(out, "It cannot be done.");
    };
    for (mv, litres) in path.moves().iter().zip(&path.states()[1..]) {
        let (verb, jug) = match *mv {
            Move::Fill(jug) => ("fill", jug),
            Move::Empty(jug) => ("empty", jug),
            Move::PourFrom(jug) => ("pour from", jug),
        };
        writeln!(out, "{litres:?}  {verb} the {}-litre jug", jugs.sizes[jug])?;
    }
    writeln!(out, "{} litres in {} moves", jugs.wanted, path.cost())
}
