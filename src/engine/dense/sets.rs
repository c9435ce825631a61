//! The three bit sets: what has been seen, the layer in hand, and the next.

use super::target::Target;
use crate::engine::Stopped;
use crate::store::ones;
use alloc::vec::Vec;

pub const WORD: usize = usize::BITS as usize;

/// A layer is narrow if it lies in less than one word of so many.
const NARROW: usize = 16;

#[derive(Default)]
pub struct Sets {
    /// The three, one after the other. As one allocation they are refused together, or not at all.
    words: Vec<usize>,
    /// The words of the layer in hand, if it is narrow; and those of the next, until they are too many.
    listed: Option<Vec<usize>>,
    touched: Option<Vec<usize>>,
}

/// The next layer, while a narrow one is expanded into it.
pub struct Narrow<'a> {
    seen: &'a [usize],
    next: &'a mut [usize],
    touched: &'a mut Option<Vec<usize>>,
}

impl Target for Narrow<'_> {
    fn add(&mut self, indices: &[usize]) -> bool {
        indices.iter().all(|&index| self.insert(index))
    }
}

impl Narrow<'_> {
    /// Adds `index`, and says whether it lies within the sets.
    #[inline(always)]
    fn insert(&mut self, index: usize) -> bool {
        let (word, bit, most) = (index / WORD, 1 << (index % WORD), self.seen.len() / NARROW);
        let Some((seen, next)) = self.seen.get(word).zip(self.next.get_mut(word)) else { return false };
        if (*seen | *next) & bit == 0 {
            match &mut self.touched {
                Some(touched) if touched.len() > most => *self.touched = None,
                Some(touched) if *next == 0 => touched.push(word),
                _ => {}
            }
            *next |= bit;
        }
        true
    }
}

/// Memory that is zeroed only as it is first used, or `None` if there is not so much.
pub fn blank(words: usize) -> Option<Vec<usize>> {
    bytemuck::try_zeroed_vec(words).ok()
}

impl Sets {
    /// Makes the `starts` the first layer of a space of `len`, and returns how many they are.
    pub fn begin(
        &mut self,
        len: Option<usize>,
        starts: impl Iterator<Item = Option<usize>>,
    ) -> Result<u64, Stopped> {
        *self = Self { words: Vec::new(), listed: Some(Vec::new()), touched: Some(Vec::new()) };
        self.words = len.and_then(|len| blank(3 * len.div_ceil(WORD))).ok_or(Stopped::OutOfMemory)?;
        let (_, _, mut first) = self.narrow();
        for start in starts {
            start.filter(|&index| first.insert(index)).ok_or(Stopped::OutOfBounds)?;
        }
        Ok(self.open_next_layer())
    }

    fn split(words: &mut [usize]) -> [&mut [usize]; 3] {
        let (seen, rest) = words.split_at_mut(words.len() / 3);
        let (layer, next) = rest.split_at_mut(seen.len());
        [seen, layer, next]
    }

    pub fn is_narrow(&self) -> bool {
        self.listed.is_some()
    }

    pub fn layer_and_next(&mut self) -> (&[usize], &mut [usize]) {
        let [_, layer, next] = Self::split(&mut self.words);
        (layer, next)
    }

    /// A narrow layer, the numbers of its words, and the next layer.
    pub fn narrow(&mut self) -> (&[usize], &[usize], Narrow<'_>) {
        let [seen, layer, next] = Self::split(&mut self.words);
        (layer, self.listed.as_deref().unwrap_or(&[]), Narrow { seen, next, touched: &mut self.touched })
    }

    /// The indices of the layer in hand.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        let len = self.words.len() / 3;
        let (listed, all) = self.listed.as_deref().map_or((&[][..], 0..len), |listed| (listed, 0..0));
        listed.iter().copied().chain(all).flat_map(move |number| indices_in(number, self.words[len + number]))
    }

    /// Makes what is new in the next layer the layer in hand, and returns how many states that is.
    pub fn open_next_layer(&mut self) -> u64 {
        let [seen, layer, next] = Self::split(&mut self.words);
        let open = |seen: &mut usize, layer: &mut usize, next: &mut usize| {
            *layer = core::mem::take(next) & !*seen;
            *seen |= *layer;
            u64::from(layer.count_ones())
        };
        if let (Some(listed), Some(touched)) = (&mut self.listed, &mut self.touched) {
            listed.drain(..).for_each(|word| layer[word] = 0);
            core::mem::swap(listed, touched);
            return listed.iter().map(|&word| open(&mut seen[word], &mut layer[word], &mut next[word])).sum();
        }
        let count = seen
            .iter_mut()
            .zip(&mut *layer)
            .zip(next)
            .map(|((seen, layer), next)| open(seen, layer, next))
            .sum();
        let is_narrow = count < (layer.len() / NARROW) as u64;
        self.listed = is_narrow.then(|| (0..layer.len()).filter(|&word| layer[word] != 0).collect());
        self.touched = is_narrow.then(Vec::new);
        count
    }
}

/// The index of each bit of the `word` that has this `number`.
#[inline(always)]
pub fn indices_in(number: usize, word: usize) -> impl Iterator<Item = usize> {
    ones(word as u64).map(move |bit| number * WORD + bit)
}
