//! The three bit sets: what has been seen, the layer in hand, and the next.

use crate::engine::stopped::Stopped;
use crate::engine::visitor::OnBatch;
use crate::store::Touched;
use alloc::vec::Vec;

/// What has been seen, the layer in hand, and the next.
const SETS: usize = 3;

/// A visitor is shown about this many indices at a time, which makes its call cheap.
const SHOWN: usize = 3 * WORD;

pub const WORD: usize = usize::BITS as usize;

/// A layer is narrow if it lies in less than one word of so many.
const NARROW: usize = 16;

#[derive(Default)]
pub struct Sets {
    /// The three, one after the other. As one allocation they are refused together, or not at all.
    words: Vec<usize>,
    /// The words in each.
    len: usize,
    /// The words of all the layers so far.
    used: Touched,
    /// The words of the layer in hand, if it is narrow; and those of the next, until they are too many.
    listed: Option<Vec<usize>>,
    touched: Option<Vec<usize>>,
}

/// Where the indices that moves lead to are put. Setting many bits at once lets their cache misses overlap.
pub trait Target {
    /// Adds `indices`, and says whether they all lie within the sets.
    fn add(&mut self, indices: &[usize]) -> bool;

    /// The words in which an index may just be set instead, if there are such.
    fn words(&mut self) -> &mut [usize] {
        &mut []
    }
}

impl Target for &mut [usize] {
    fn add(&mut self, indices: &[usize]) -> bool {
        set_each(self, indices, |&index| Some(index)) == indices.len()
    }

    fn words(&mut self) -> &mut [usize] {
        self
    }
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
    #[inline]
    fn insert(&mut self, index: usize) -> bool {
        let word = index / WORD;
        let bit = 1 << (index % WORD);
        let most = self.seen.len() / NARROW;
        let Some((seen, next)) = self.seen.get(word).zip(self.next.get_mut(word)) else {
            return false;
        };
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
        is_reused: bool,
        starts: impl Iterator<Item = Option<usize>>,
    ) -> Result<u64, Stopped> {
        self.note_next_layer();
        for set in self.words.chunks_mut(self.len.max(1)).take(SETS) {
            self.used.wipe(set);
        }
        self.used.reset(is_reused);
        self.len = 0;
        self.listed = Some(Vec::new());
        self.touched = Some(Vec::new());
        let len = len.ok_or(Stopped::OutOfMemory)?.div_ceil(WORD);
        if self.words.len() < SETS * len {
            self.words = Vec::new();
            self.words = blank(SETS * len).ok_or(Stopped::OutOfMemory)?;
        }
        self.len = len;
        let (_, _, mut first) = self.narrow();
        for start in starts {
            start
                .filter(|&index| first.insert(index))
                .ok_or(Stopped::OutOfBounds)?;
        }
        Ok(self.open_next_layer())
    }

    fn note_next_layer(&mut self) {
        match &self.touched {
            Some(touched) if self.len <= u32::MAX as usize && self.used.suspend() => {
                self.used.add_all(touched.iter().map(|&word| word as u32));
                self.used.resume(self.len);
            }
            _ => self.used.reset(false),
        }
    }

    fn split(words: &mut [usize], len: usize) -> [&mut [usize]; SETS] {
        let (seen, rest) = words[..SETS * len].split_at_mut(len);
        let (layer, next) = rest.split_at_mut(len);
        [seen, layer, next]
    }

    pub fn is_narrow(&self) -> bool {
        self.listed.is_some()
    }

    pub fn layer_and_next(&mut self) -> (&[usize], &mut [usize]) {
        let [_, layer, next] = Self::split(&mut self.words, self.len);
        (layer, next)
    }

    /// A narrow layer, the numbers of its words, and the next layer.
    pub fn narrow(&mut self) -> (&[usize], &[usize], Narrow<'_>) {
        let [seen, layer, next] = Self::split(&mut self.words, self.len);
        (
            layer,
            self.listed.as_deref().unwrap_or(&[]),
            Narrow {
                seen,
                next,
                touched: &mut self.touched,
            },
        )
    }

    /// Shows `visit` the indices of the layer in hand, a batch at a time.
    pub fn for_each_batch(&self, visit: OnBatch<'_>) -> Result<(), Stopped> {
        let layer = &self.words[self.len..][..self.len];
        let mut indices = [0; SHOWN + WORD];
        let mut len = 0;
        let (listed, all) = self
            .listed
            .as_deref()
            .map_or((&[][..], 0..self.len), |listed| (listed, 0..0));
        for number in listed
            .iter()
            .copied()
            .chain(all)
            .filter(|&number| layer[number] != 0)
        {
            len += list_ones(layer[number], number * WORD, &mut indices[len..]);
            if len > SHOWN {
                visit(&indices[..core::mem::take(&mut len)])?;
            }
        }
        visit(&indices[..len])
    }

    /// Makes what is new in the next layer the layer in hand, and returns how many states that is.
    pub fn open_next_layer(&mut self) -> u64 {
        self.note_next_layer();
        let [seen, layer, next] = Self::split(&mut self.words, self.len);
        let open = |seen: &mut usize, layer: &mut usize, next: &mut usize| {
            *layer = core::mem::take(next) & !*seen;
            *seen |= *layer;
            u64::from(layer.count_ones())
        };
        if let (Some(listed), Some(touched)) = (&mut self.listed, &mut self.touched) {
            for word in listed.drain(..) {
                layer[word] = 0;
            }
            core::mem::swap(listed, touched);
            return listed
                .iter()
                .map(|&word| open(&mut seen[word], &mut layer[word], &mut next[word]))
                .sum();
        }
        let count = seen
            .iter_mut()
            .zip(&mut *layer)
            .zip(next)
            .map(|((seen, layer), next)| open(seen, layer, next))
            .sum();
        let is_narrow = count < (layer.len() / NARROW) as u64;
        self.listed =
            is_narrow.then(|| (0..layer.len()).filter(|&word| layer[word] != 0).collect());
        self.touched = is_narrow.then(Vec::new);
        count
    }
}

/// Lists the bits of `word`, counting from `first`, and returns how many they are. It needs room for a whole word's.
#[inline]
pub fn list_ones(mut word: usize, first: usize, indices: &mut [usize]) -> usize {
    let count = word.count_ones() as usize;
    // Four at a time, needed or not, as the end of this loop is mispredicted.
    for four in &mut indices[..WORD].as_chunks_mut::<4>().0[..count.div_ceil(4)] {
        for index in four {
            *index = first + word.trailing_zeros() as usize;
            word = word & word.wrapping_sub(1);
        }
    }
    count
}

/// Sets the bit at the `index` of each of `items`, as far as one that has none in `words`. It returns how many it is sure
/// of, which is all of them if there is no such item.
#[inline]
pub fn set_each<T>(words: &mut [usize], items: &[T], index: impl Fn(&T) -> Option<usize>) -> usize {
    /// Reading these is quicker than a shift.
    const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
    /// The compiler does not unroll a loop that has several exits.
    const UNROLLED: usize = 8;
    // By bytes, as neighbouring states lead to the same word, and each write to that would wait for the last.
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
    let flip = if cfg!(target_endian = "big") {
        WORD / 8 - 1
    } else {
        0
    };
    let mut set = |item: &T| {
        let index = index(item)?;
        *bytes.get_mut((index / 8) ^ flip)? |= BITS[index % 8];
        Some(())
    };
    let (chunks, rest) = items.as_chunks::<UNROLLED>();
    if let Some(failed) = chunks
        .iter()
        .position(|chunk| chunk.iter().any(|item| set(item).is_none()))
    {
        return failed * UNROLLED;
    }
    chunks.len() * UNROLLED + rest.iter().map_while(set).count()
}
