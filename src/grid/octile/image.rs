//! A map as lines of bits, with the positions where a straight run along a line must stop.
//!
//! A run stops at a closed cell, or just past a corner: where a neighbouring line opens. Those positions are kept as bits
//! too, so a run reads one word for 64 cells, and one changed cell is mended at once.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Word {
    open: u64,
    /// For a run towards lower positions, and for one towards higher.
    stops: [u64; 2],
}

/// Its first and last lines are closed, and so are the first and last positions of each line.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    stride: usize,
    words: Vec<Word>,
}

impl Image {
    /// An image of `lines` by `positions`, margins included. `open(line, word)` gives 64 positions at a time, in order.
    pub fn new(lines: usize, positions: usize, mut open: impl FnMut(usize, usize) -> u64) -> Self {
        let mut image = Self::closed(lines, positions);
        for (line, words) in image
            .words
            .chunks_mut(image.stride)
            .enumerate()
            .take(lines - 1)
            .skip(1)
        {
            for (number, word) in words.iter_mut().enumerate() {
                word.open = open(line, number);
            }
        }
        image.mended()
    }

    fn closed(lines: usize, positions: usize) -> Self {
        let stride = positions.div_ceil(64);
        Self {
            stride,
            words: vec![Word::default(); lines.checked_mul(stride).expect("capacity overflow")],
        }
    }

    fn lines(&self) -> usize {
        self.words.len() / self.stride
    }

    /// This image with its `positions` as lines.
    pub fn transposed(&self, positions: usize) -> Self {
        let mut image = Self::closed(positions, self.lines());
        for (band, lines) in self.words.chunks(64 * self.stride).enumerate() {
            for number in 0..self.stride {
                let mut square = [0; 64];
                for (bits, word) in square
                    .iter_mut()
                    .zip(lines[number..].iter().step_by(self.stride))
                {
                    *bits = word.open;
                }
                transpose(&mut square);
                let words = image.words[64 * number * image.stride + band..]
                    .iter_mut()
                    .step_by(image.stride);
                for (word, bits) in words.zip(square) {
                    word.open = bits;
                }
            }
        }
        image.mended()
    }

    /// This image, open only where `width` lines from there on all are. The width doubles at each pass.
    pub fn eroded(mut self, width: usize) -> Self {
        let mut done = 1;
        let width = width.min(self.lines());
        while done < width {
            let step = done.min(width - done);
            for at in 0..self.words.len() {
                self.words[at].open &= self
                    .words
                    .get(at + step * self.stride)
                    .map_or(0, |word| word.open);
            }
            done += step;
        }
        self.mended()
    }

    fn mended(mut self) -> Self {
        for at in self.stride..self.words.len() - self.stride {
            self.mend(at);
        }
        self
    }

    /// Works out the stops of a word that is not on the first or the last line.
    #[inline]
    fn mend(&mut self, at: usize) {
        // What lies past the end of a line does not matter, since the last position is a stop anyway.
        let open = |at: usize| self.words.get(at).map_or(0, |word| word.open);
        let mut stops = [!open(at); 2];
        for beside in [at - self.stride, at + self.stride] {
            stops[0] |= open(beside) & !(open(beside) >> 1 | open(beside + 1) << 63);
            stops[1] |= open(beside) & !(open(beside) << 1 | open(beside.wrapping_sub(1)) >> 63);
        }
        self.words[at].stops = stops;
    }

    /// The position must not be on a margin.
    pub fn set(&mut self, line: usize, position: usize, open: bool) {
        let word = &mut self.words[line * self.stride + position / 64].open;
        *word = *word & !(1 << (position % 64)) | u64::from(open) << (position % 64);
        for line in (line - 1).max(1)..=(line + 1).min(self.lines() - 2) {
            for number in (position - 1) / 64..=(position + 1) / 64 {
                self.mend(line * self.stride + number);
            }
        }
    }

    #[inline]
    pub fn is_open(&self, line: usize, position: usize) -> bool {
        self.words[line * self.stride + position / 64].open >> (position % 64) & 1 == 1
    }

    /// The bits of the open positions, line by line. Each line begins a new word.
    pub fn open_words(&self) -> impl ExactSizeIterator<Item = u64> {
        self.words.iter().map(|word| word.open)
    }

    /// The index and the value of the one of those words that holds a position.
    pub fn word_at(&self, line: usize, position: usize) -> (usize, u64) {
        let index = line * self.stride + position / 64;
        (index, self.words[index].open)
    }

    /// Whether every position from `first` to `last` is open.
    #[inline]
    pub fn are_open(&self, line: usize, first: usize, last: usize) -> bool {
        let words = &self.words[line * self.stride..];
        let mut wanted = u64::MAX << (first % 64);
        words[first / 64..last / 64]
            .iter()
            .all(|word| !word.open & replace(&mut wanted, u64::MAX) == 0)
            && !words[last / 64].open & wanted & u64::MAX >> (63 - last % 64) == 0
    }

    /// A bit for whether each of the three positions from `position` on is open.
    #[inline]
    pub fn three(&self, line: usize, position: usize) -> u64 {
        let [low, high] = [position, position + 2]
            .map(|position| self.words[line * self.stride + position / 64].open);
        ((u128::from(high) << 64 | u128::from(low)) >> (position % 64)) as u64 & 7
    }

    /// The first stop past the open `position`, and whether that is open, and so a corner.
    #[inline]
    pub fn run(&self, line: usize, position: usize, is_rising: bool) -> (usize, bool) {
        let first = line * self.stride;
        let mut number = position / 64;
        let mut word = &self.words[first + number];
        let bit = if is_rising {
            let mut stops = word.stops[1] & !1 << (position % 64);
            while stops == 0 {
                number += 1;
                word = &self.words[first + number];
                stops = word.stops[1];
            }
            stops.trailing_zeros()
        } else {
            let mut stops = word.stops[0] & !(u64::MAX << (position % 64));
            while stops == 0 {
                number -= 1;
                word = &self.words[first + number];
                stops = word.stops[0];
            }
            stops.ilog2()
        };
        (64 * number + bit as usize, word.open >> bit & 1 == 1)
    }
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller quarters.
fn transpose(square: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << half;
        for (upper, lower) in square
            .chunks_mut(2 * half)
            .map(|block| block.split_at_mut(half))
        {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differs = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differs << half;
                *lower ^= differs;
            }
        }
    }
}
