//! Moves as people write them, and what can be wrong with one.

use super::runs;
use crate::grid::geometry::Direction;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// The most moves that counts may add to those written out.
const MOST_REPEATS: usize = 1 << 26;

/// The first illegal move in a string of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveError {
    /// Which move it is, from one, with counts written out. For a fault in the counts, which symbol.
    pub number: usize,
    /// How it was written.
    pub letter: char,
    /// Why it is illegal.
    pub fault: MoveFault,
}

/// The cause of a [`MoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveFault {
    /// The letter is not one of `UDLR` or `NSWE`, capital or small.
    UnknownLetter,
    /// In a level where the block can split, the letter is not one of `UDLRS`.
    NotRollOrTurn,
    /// `S` turns to the other cube, but the block is whole.
    NotSplit,
    /// A square bracket, which in a `.sok` file is a jump in a game played backwards.
    ReverseGame,
    /// A count is zero or repeats nothing, or a bracket has no partner.
    BadCount,
    /// It is not clear whether a count repeats the move before it or the one after.
    AmbiguousCount,
    /// The counts add more than 2^26 moves.
    TooManyMoves,
    /// The block, the player or the box would leave the board.
    OffBoard,
    /// Part of the block would be over a hole.
    Hole,
    /// The block would stand on a fragile tile.
    Fragile,
    /// The player would walk into a wall.
    Wall,
    /// The box would be pushed into a wall.
    BoxBlocked,
    /// The box would be pushed into another.
    TwoBoxes,
    /// A capital letter, with no box in the way.
    NothingToPush,
    /// A small letter with a box in the way, where other pushes are capitals.
    UnmarkedPush,
}

impl fmt::Display for MoveFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownLetter => "a move is one of U, D, L and R, or of N, S, W and E",
            Self::NotRollOrTurn => "a move is one of U, D, L and R, and S turns to the other cube",
            Self::NotSplit => "S turns to the other cube, but the block is not split",
            Self::ReverseGame => {
                "square brackets belong to a game played backwards, which is not supported"
            }
            Self::BadCount => {
                "a count must be at least 1, and belong to a move or to a (group) that is closed"
            }
            Self::AmbiguousCount => {
                "it is not clear which move the count belongs to; write 2R, D or R2, D"
            }
            Self::TooManyMoves => "the counts come to too many moves: the limit is 67108864",
            Self::OffBoard => "it would go over the edge of the board",
            Self::Hole => "the block would fall into a hole",
            Self::Fragile => "the block would stand on a fragile tile",
            Self::Wall => "the player would walk into a wall",
            Self::BoxBlocked => "the box would be pushed into a wall",
            Self::TwoBoxes => "the box would be pushed into another",
            Self::NothingToPush => "a capital letter is a push, but the box is not there",
            Self::UnmarkedPush => {
                "a small letter is a walk, but the box is in the way; a push is a capital"
            }
        })
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "move {} ({:?}) is illegal: {}",
            self.number, self.letter, self.fault
        )
    }
}

impl core::error::Error for MoveError {}

/// Where a puzzle's players put a count when nothing shows it, as in `R2D`.
#[derive(Clone, Copy, PartialEq)]
pub enum Counts {
    Before,
    EitherSide,
}

/// Calls `apply` for each move of `text`. It is also told whether the letter is a capital, unless none is.
pub fn play_moves(
    text: &str,
    custom: Counts,
    mut apply: impl FnMut(Direction, Option<bool>) -> Result<(), MoveFault>,
) -> Result<(), MoveError> {
    let has_capitals = text.contains(char::is_uppercase);
    play_letters(text, custom, |letter| {
        apply(
            direction_of(letter)?,
            has_capitals.then_some(letter.is_uppercase()),
        )
    })
}

/// The way that a letter of `UDLR` or of the compass goes.
pub fn direction_of(letter: char) -> Result<Direction, MoveFault> {
    let by_compass = || {
        "NESW"
            .find(letter.to_ascii_uppercase())
            .map(Direction::numbered)
    };
    let fault = if matches!(letter, '[' | ']') {
        MoveFault::ReverseGame
    } else {
        MoveFault::UnknownLetter
    };
    Direction::from_letter(letter)
        .or_else(by_compass)
        .ok_or(fault)
}

/// Calls `apply` for each letter of `text`, with its counts written out.
pub fn play_letters(
    text: &str,
    custom: Counts,
    mut apply: impl FnMut(char) -> Result<(), MoveFault>,
) -> Result<(), MoveError> {
    // In a saved game, one star marks how far it was played. The moves after it are part of the game too.
    let moves = with_counts_first(
        &text.replacen('*', "", usize::from(custom == Counts::Before)),
        custom,
    )?;
    match runs::measure(&moves) {
        Ok(count) if count <= moves.len().saturating_add(MOST_REPEATS) => {}
        Ok(_) => return Err(error_at(&moves, 0, MoveFault::TooManyMoves)),
        Err(offset) => return Err(error_at(&moves, offset, MoveFault::BadCount)),
    }
    let mut number = 0;
    runs::expand(&moves, |letter, _| {
        number += 1;
        apply(letter).map_err(|fault| MoveError {
            number,
            letter,
            fault,
        })
    })
}

fn error_at(text: &str, offset: usize, fault: MoveFault) -> MoveError {
    let number = text[..offset]
        .chars()
        .filter(|&symbol| !is_separator(symbol))
        .count()
        + 1;
    MoveError {
        number,
        letter: text[offset..].chars().next().unwrap_or(' '),
        fault,
    }
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == ','
}

/// `text` without separators, and with each count before what it repeats.
fn with_counts_first(text: &str, custom: Counts) -> Result<String, MoveError> {
    let symbols = text.chars().filter(|&symbol| !is_separator(symbol));
    if !are_counts_last(text, custom)? {
        return Ok(symbols.collect());
    }
    // Where each open group begins, and where the next digit belongs.
    let mut moves = String::new();
    let mut groups = Vec::new();
    let mut count_at = 0;
    for symbol in symbols {
        if symbol.is_ascii_digit() && moves.len() > count_at {
            moves.insert(count_at, symbol);
            count_at += 1;
            continue;
        }
        count_at = if symbol == ')' {
            groups.pop().unwrap_or(moves.len())
        } else {
            moves.len()
        };
        groups.extend((symbol == '(').then_some(count_at));
        moves.push(symbol);
        if groups.len() > runs::MAX_DEPTH {
            return Err(error_at(&moves, count_at, MoveFault::BadCount));
        }
    }
    Ok(moves)
}

/// Whether counts follow what they repeat, as in `R2, D`. One that touches a move on only one side shows that.
fn are_counts_last(text: &str, custom: Counts) -> Result<bool, MoveError> {
    let mut is_first = false;
    let mut is_last = false;
    let mut rest = text;
    let mut latest = None;
    while let Some(start) = rest.find(|symbol: char| symbol.is_ascii_digit()) {
        let at = text.len() - rest.len() + start;
        rest = text[at..].trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        if text.len() - rest.len() - at > 20 {
            return Err(error_at(text, at, MoveFault::TooManyMoves));
        }
        // A long solution may be wrapped anywhere.
        let follows = text[..at]
            .trim_end_matches(['\r', '\n'])
            .ends_with(|symbol: char| symbol.is_alphabetic() || symbol == ')');
        let precedes = rest
            .trim_start_matches(['\r', '\n'])
            .starts_with(|symbol: char| symbol.is_alphabetic() || symbol == '(');
        is_first |= precedes && !follows || text[..at].chars().rev().all(is_separator);
        is_last |= follows && !precedes || rest.chars().all(is_separator);
        latest = Some(at);
    }
    match latest {
        Some(at) if is_first == is_last && (is_first || custom == Counts::EitherSide) => {
            Err(error_at(text, at, MoveFault::AmbiguousCount))
        }
        _ => Ok(is_last),
    }
}
