//! The four ways to a neighbour.

use core::fmt;

/// One of the four ways to a neighbour. It prints as `U`, `R`, `D` or `L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Towards row zero.
    Up,
    /// Away from column zero.
    Right,
    /// Away from row zero.
    Down,
    /// Towards column zero.
    Left,
}

crate::impl_state!(
    enum Direction {
        Up,
        Right,
        Down,
        Left,
    }
);

impl Direction {
    /// All four, clockwise from `Up`. `direction as usize` is its place here.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The change in `(row, col)`.
    #[inline]
    #[must_use]
    pub const fn offset(self) -> (isize, isize) {
        const OFFSETS: &[(isize, isize); 4] = &[(-1, 0), (0, 1), (1, 0), (0, -1)];
        OFFSETS[self as usize]
    }

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::numbered(self as usize + 1)
    }

    /// A half turn.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::numbered(self as usize + 2)
    }

    /// A quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::numbered(self as usize + 3)
    }

    /// `U`, `R`, `D` or `L`.
    #[must_use]
    pub const fn letter(self) -> char {
        b"URDL"[self as usize] as char
    }

    /// The direction with this [`letter`](Self::letter), capital or small.
    #[must_use]
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    /// `Up`, turned clockwise `quarters` times.
    #[inline]
    pub(crate) const fn numbered(quarters: usize) -> Self {
        match quarters % 4 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    /// `^`, `>`, `v` or `<`.
    #[cfg(feature = "puzzles")]
    pub(crate) const fn arrow(self) -> char {
        b"^>v<"[self as usize] as char
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
