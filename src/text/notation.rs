//! How a puzzle spells its boards.

/// Something that a board has one of, such as its player.
pub struct Marker {
    /// As errors name it.
    pub name: &'static str,
    /// Whether it may cover more than one cell, which leaves its shape for the puzzle to check.
    pub spreads: bool,
}

impl Marker {
    pub const fn single(name: &'static str) -> Self {
        Self { name, spreads: false }
    }
}

/// What a symbol means.
#[derive(Clone, Copy)]
pub struct Tile {
    /// The ground there, as one of [`Notation::ground`].
    pub ground: u8,
    /// A bit for each of the notation's markers that stands there.
    pub markers: u8,
}

pub struct Notation {
    /// The meaning of each ASCII symbol.
    tiles: [Option<Tile>; 128],
    pub markers: &'static [Marker],
    /// The symbols, as errors list them.
    pub legend: &'static str,
    /// The bare ground of the puzzle's usual notation, which a row can hold just as it is written.
    pub ground: [u8; 3],
    /// Whether boards are drawn as outlines: a space is floor, and rows may differ in length.
    pub outline: bool,
}

impl Notation {
    /// `tiles` gives the symbols with their ground and their markers. Small letters mean what capitals do.
    pub const fn new(
        legend: &'static str,
        ground: [u8; 3],
        markers: &'static [Marker],
        mut tiles: &[(u8, u8, u8)],
    ) -> Self {
        let mut table = [None; 128];
        while let [(symbol, ground, markers), rest @ ..] = tiles {
            table[*symbol as usize] = Some(Tile { ground: *ground, markers: *markers });
            table[symbol.to_ascii_lowercase() as usize] = table[*symbol as usize];
            tiles = rest;
        }
        Self { tiles: table, markers, legend, ground, outline: table[b' ' as usize].is_some() }
    }

    #[inline]
    pub fn tile(&self, symbol: char) -> Option<Tile> {
        *self.tiles.get(symbol as usize)?
    }
}

/// Whether `symbol` only keeps tiles apart. The rarer line breaks don't: skipping one would join two rows.
#[inline]
pub fn is_space(symbol: char) -> bool {
    match symbol {
        '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => false,
        _ => symbol.is_whitespace() || symbol == '\u{200b}',
    }
}
