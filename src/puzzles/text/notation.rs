//! How a puzzle spells its boards.

use super::rows::Rows;
use crate::grid::text::BoardFault;
use smallvec::SmallVec;

/// Something that stands on a board, such as its player. Every board has at least one.
pub struct Marker {
    /// As errors name it.
    pub name: &'static str,
    pub most: usize,
    /// What is wrong with one more.
    pub excess: BoardFault,
}

impl Marker {
    pub const fn single(name: &'static str) -> Self {
        Self {
            name,
            most: 1,
            excess: BoardFault::Repeated(name),
        }
    }
}

/// What a symbol means.
#[derive(Clone, Copy)]
pub struct Symbol {
    /// The ground there, as its symbol among the puzzle's letters.
    pub ground: u8,
    /// A bit for each of the notation's markers that stands there.
    pub markers: u8,
}

pub struct Notation {
    /// The meaning of each ASCII symbol.
    tiles: [Option<Symbol>; 128],
    pub markers: &'static [Marker],
    /// The symbols, as errors list them.
    pub legend: &'static str,
    /// For letters: the symbols of bare ground, which a row can hold just as it is written.
    pub ground: Option<[u8; 3]>,
}

impl Notation {
    /// A rectangle of letters, capital or small. `tiles` gives each with its ground and its markers.
    pub const fn letters(
        legend: &'static str,
        ground: [u8; 3],
        markers: &'static [Marker],
        tiles: &[(u8, u8, u8)],
    ) -> Self {
        let mut notation = Self {
            ground: Some(ground),
            ..Self::sokoban(legend, markers, tiles)
        };
        let mut capital = b'A';
        while capital <= b'Z' {
            notation.tiles[capital.to_ascii_lowercase() as usize] =
                notation.tiles[capital as usize];
            capital += 1;
        }
        notation
    }

    /// An outline, in which a space is floor, rows may differ in length, and tiles may have counts.
    pub const fn sokoban(
        legend: &'static str,
        markers: &'static [Marker],
        mut tiles: &[(u8, u8, u8)],
    ) -> Self {
        let mut table = [None; 128];
        while let [(symbol, ground, markers), rest @ ..] = tiles {
            table[*symbol as usize] = Some(Symbol {
                ground: *ground,
                markers: *markers,
            });
            tiles = rest;
        }
        Self {
            tiles: table,
            markers,
            legend,
            ground: None,
        }
    }

    pub fn is_sokoban(&self) -> bool {
        self.ground.is_none()
    }

    #[inline]
    pub fn tile(&self, symbol: char) -> Option<Symbol> {
        *self.tiles.get(symbol as usize)?
    }

    /// Whether `row` holds nothing but the bare ground of letters.
    #[inline]
    pub fn is_plain(&self, row: &str) -> bool {
        self.ground
            .is_some_and(|ground| has_only(row.as_bytes(), ground))
    }

    /// The fault of a symbol that is no tile.
    pub fn stranger(&self, tile: char) -> BoardFault {
        // Every other byte of a board in UTF-16 is zero.
        if matches!(tile, char::REPLACEMENT_CHARACTER | '\0') {
            BoardFault::NotUtf8
        } else {
            BoardFault::UnknownTile {
                tile,
                known: self.legend,
            }
        }
    }

    /// The first of `notations` that knows the most kinds of marker in `block`.
    pub fn choose(notations: &'static [Self], block: &Rows) -> &'static Self {
        if let [only] = notations {
            return only;
        }
        let mut is_present = [false; 256];
        for piece in block
            .text()
            .as_bytes()
            .chunks(16)
            .filter(|piece| !has_only(piece, *b".#\n"))
        {
            for &byte in piece.iter() {
                is_present[usize::from(byte)] = true;
            }
        }
        // A dot or a wall belongs to every notation, so it is no evidence for one.
        let symbols = (b'!'..=b'z')
            .filter(|&byte| is_present[usize::from(byte)] && byte != b'.')
            .map(char::from);
        let symbols: SmallVec<char, 16> = symbols.collect();
        let kinds = |notation: &&Self| {
            symbols
                .iter()
                .filter_map(|&symbol| notation.tile(symbol))
                .fold(0, |kinds, tile| kinds | tile.markers)
                .count_ones()
        };
        notations
            .iter()
            .rev()
            .max_by_key(kinds)
            .unwrap_or(&notations[0])
    }
}

/// Whether each of `bytes` is one of three.
#[inline]
fn has_only(bytes: &[u8], [a, b, c]: [u8; 3]) -> bool {
    let are_known = |bytes: &[u8]| {
        bytes.iter().fold(true, |all, &byte| {
            all & ((byte == a) | (byte == b) | (byte == c))
        })
    };
    // With no early exit in a block, the compiler tests it at once. The last block overlaps the one before.
    match bytes.last_chunk::<16>() {
        Some(last) => {
            are_known(last)
                && bytes
                    .as_chunks::<16>()
                    .0
                    .iter()
                    .all(|block| are_known(block))
        }
        None => are_known(bytes),
    }
}
