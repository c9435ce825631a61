//! A counting sort, for the ties of A*, whose costs lie close together.

use alloc::vec::Vec;

pub struct Sorter<T> {
    places: Vec<usize>,
    unsorted: Vec<T>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self { places: Vec::new(), unsorted: Vec::new() }
    }
}

impl<T: Clone> Sorter<T> {
    /// Sorts `items` by rising `key`, unless comparing them would be quicker or they
    /// are too many to copy. Says whether it did.
    #[inline(always)]
    pub fn sort(&mut self, items: &mut [T], key: impl Fn(&T) -> u64) -> bool {
        let (low, high) =
            items.iter().map(&key).fold((u64::MAX, 0), |(low, high), key| (low.min(key), high.max(key)));
        if !(4..1 << 14).contains(&items.len()) || high - low > 16 * items.len() as u64 {
            return false;
        }
        self.places.clear();
        self.places.resize((high - low) as usize + 1, 0);
        self.unsorted.clear();
        self.unsorted.extend_from_slice(items);
        let (places, mut end) = (&mut self.places[..], 0);
        items.iter().for_each(|item| places[(key(item) - low) as usize] += 1);
        places.iter_mut().for_each(|place| (end, *place) = (end + *place, end + *place));
        for item in self.unsorted.iter().rev() {
            let place = &mut places[(key(item) - low) as usize];
            *place -= 1;
            items[*place] = item.clone();
        }
        true
    }
}
