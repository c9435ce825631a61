//! A map as lines of bits, with the places where a straight run along a line must stop.
//!
//! A run stops at a closed cell, or just past a corner: where a neighbouring line opens. Those places are kept as bits
//! too, so a run reads one word for 64 cells, and one changed cell is mended at once.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Word {
    open: u64,
    /// For a run towards lower places, and for one towards higher.
    stops: [u64; 2],
}

/// Its first and last lines are closed, and so are the first and last places of each line.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    stride: usize,
    words: Vec<Word>,
}

impl Image {
    /// An image of `lines` by `places`, margins included. `open(line, word)` gives 64 places at a time, in order.
    pub fn new(lines: usize, places: usize, mut open: impl FnMut(usize, usize) -> u64) -> Self {
        let mut image = Self::closed(lines, places);
        for (line, words) in image
            .words
            .chunks_mut(image.stride)
            .enumerate()
            .take(lines - 1)
            .skip(1)
        {
            words
                .iter_mut()
                .enumerate()
                .for_each(|(number, word)| word.open = open(line, number));
        }
        image.mended()
    }

    fn closed(lines: usize, places: usize) -> Self {
        let stride = places.div_ceil(64);
        Self {
            stride,
            words: vec![Word::default(); lines.checked_mul(stride).expect("capacity overflow")],
        }
    }

    fn lines(&self) -> usize {
        self.words.len() / self.stride
    }

    /// The same map with its `places` as lines.
    pub fn transposed(&self, places: usize) -> Self {
        let mut image = Self::closed(places, self.lines());
        for (band, lines) in self.words.chunks(64 * self.stride).enumerate() {
            for number in 0..self.stride {
                let mut square = [0; 64];
                square
                    .iter_mut()
                    .zip(lines[number..].iter().step_by(self.stride))
                    .for_each(|(bits, word)| *bits = word.open);
                transpose(&mut square);
                let words = image.words[64 * number * image.stride + band..]
                    .iter_mut()
                    .step_by(image.stride);
                words.zip(square).for_each(|(word, bits)| word.open = bits);
            }
        }
        image.mended()
    }

    /// The same map, open only where `width` lines from there on all are. The width doubles at each pass.
    pub fn eroded(mut self, width: usize) -> Self {
        let (mut done, width) = (1, width.min(self.lines()));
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
        (self.stride..self.words.len() - self.stride).for_each(|at| self.mend(at));
        self
    }

    /// Works out the stops of a word that is not on the first or the last line.
    #[inline]
    fn mend(&mut self, at: usize) {
        // What lies past the end of a line does not matter, since the last place is a stop anyway.
        let open = |at: usize| self.words.get(at).map_or(0, |word| word.open);
        let mut stops = [!open(at); 2];
        for beside in [at - self.stride, at + self.stride] {
            stops[0] |= open(beside) & !(open(beside) >> 1 | open(beside + 1) << 63);
            stops[1] |= open(beside) & !(open(beside) << 1 | open(beside.wrapping_sub(1)) >> 63);
        }
        self.words[at].stops = stops;
    }

    /// The place must not be on a margin.
    pub fn set(&mut self, line: usize, place: usize, open: bool) {
        let word = &mut self.words[line * self.stride + place / 64].open;
        *word = *word & !(1 << (place % 64)) | u64::from(open) << (place % 64);
        for line in (line - 1).max(1)..=(line + 1).min(self.lines() - 2) {
            ((place - 1) / 64..=(place + 1) / 64)
                .for_each(|number| self.mend(line * self.stride + number));
        }
    }

    #[inline]
    pub fn is_open(&self, line: usize, place: usize) -> bool {
        self.words[line * self.stride + place / 64].open >> (place % 64) & 1 == 1
    }

    /// The bits of the open places, line by line. Each line begins a new word.
    pub fn open_words(&self) -> impl ExactSizeIterator<Item = u64> {
        self.words.iter().map(|word| word.open)
    }

    /// The index and the value of the one of those words that holds a place.
    pub fn word_at(&self, line: usize, place: usize) -> (usize, u64) {
        let index = line * self.stride + place / 64;
        (index, self.words[index].open)
    }

    /// Whether every place from `first` to `last` is open.
    #[inline]
    pub fn are_open(&self, line: usize, first: usize, last: usize) -> bool {
        let (words, mut wanted) = (&self.words[line * self.stride..], u64::MAX << (first % 64));
        words[first / 64..last / 64]
            .iter()
            .all(|word| !word.open & replace(&mut wanted, u64::MAX) == 0)
            && !words[last / 64].open & wanted & u64::MAX >> (63 - last % 64) == 0
    }

    /// A bit for whether each of the three places from `place` on is open.
    #[inline]
    pub fn three(&self, line: usize, place: usize) -> u64 {
        let [low, high] =
            [place, place + 2].map(|place| self.words[line * self.stride + place / 64].open);
        ((u128::from(high) << 64 | u128::from(low)) >> (place % 64)) as u64 & 7
    }

    /// The first stop past the open `place`, and whether that is open, and so a corner.
    #[inline]
    pub fn run(&self, line: usize, place: usize, is_rising: bool) -> (usize, bool) {
        let (first, mut number) = (line * self.stride, place / 64);
        let mut word = &self.words[first + number];
        let bit = if is_rising {
            let mut stops = word.stops[1] & !1 << (place % 64);
            while stops == 0 {
                number += 1;
                word = &self.words[first + number];
                stops = word.stops[1];
            }
            stops.trailing_zeros()
        } else {
            let mut stops = word.stops[0] & !(u64::MAX << (place % 64));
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
                (*upper, *lower) = (*upper ^ differs << half, *lower ^ differs);
            }
        }
    }
}
