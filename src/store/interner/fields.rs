//! A state's fields, as its `Hash` shows them, and a box round those that gives each state an index.
//!
//! A `Hasher` that only looks at the integers it is given compiles to a few loads.

use core::hash::{Hash, Hasher};

const MOST_FIELDS: usize = 16;

/// Shows each field to a closure, with its position, and counts them.
struct Fields<F> {
    visit: F,
    count: usize,
    /// The last field. Before the bytes of an array, that is its length.
    last: i64,
}

#[inline]
fn for_each_field(state: &impl Hash, visit: impl FnMut(usize, i64)) -> usize {
    let mut fields = Fields {
        visit,
        count: 0,
        last: 0,
    };
    state.hash(&mut fields);
    fields.count
}

impl<F: FnMut(usize, i64)> Fields<F> {
    #[inline]
    fn add(&mut self, field: i64) {
        if self.count < MOST_FIELDS {
            (self.visit)(self.count, field);
        }
        self.count += 1;
        self.last = field;
    }

    /// Adds a field for each `WIDTH` bytes, unless they are too many to be worth reading.
    #[inline]
    fn add_array<const WIDTH: usize>(&mut self, bytes: &[u8], read: impl Fn([u8; WIDTH]) -> i64) {
        let (items, _) = bytes.as_chunks::<WIDTH>();
        if items.len() >= MOST_FIELDS {
            self.count += MOST_FIELDS + 1;
            return;
        }
        for &item in items {
            self.add(read(item));
        }
    }
}

macro_rules! integers {
    ($($write:ident $integer:ty),+) => {$(
        #[inline]
        fn $write(&mut self, value: $integer) {
            self.add(value as i64);
        }
    )+};
}

impl<F: FnMut(usize, i64)> Hasher for Fields<F> {
    integers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_usize usize);
    integers!(write_i8 i8, write_i16 i16, write_i32 i32, write_i64 i64, write_isize isize);

    /// An array of integers comes as its length and then its bytes, which tells how wide its items are. They are read
    /// as signed, so that small negative numbers lie close to zero.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let has_width = |width: i64| self.last.checked_mul(width) == Some(bytes.len() as i64);
        if has_width(8) {
            self.add_array(bytes, i64::from_ne_bytes);
        } else if has_width(4) {
            self.add_array(bytes, |item| i32::from_ne_bytes(item).into());
        } else if has_width(2) {
            self.add_array(bytes, |item| i16::from_ne_bytes(item).into());
        } else {
            self.add_array(bytes, |item| i8::from_ne_bytes(item).into());
        }
    }

    fn finish(&self) -> u64 {
        0
    }
}

/// The least and the greatest value of each field, over some states.
#[derive(Clone)]
pub struct Extents {
    ranges: [(i64, i64); MOST_FIELDS],
    fields: usize,
}

impl Extents {
    pub fn new() -> Self {
        Self {
            ranges: [(i64::MAX, i64::MIN); MOST_FIELDS],
            fields: 0,
        }
    }

    #[inline(never)]
    pub fn cover(&mut self, states: &[impl Hash]) {
        for state in states {
            let fields = for_each_field(state, |position, value| {
                let (least, most) = &mut self.ranges[position];
                *least = value.min(*least);
                *most = value.max(*most);
            });
            self.fields = self.fields.max(fields);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Side {
    least: i64,
    len: u64,
    stride: u64,
}

/// A range for each field, and so an index in mixed radix for each state within them all.
#[derive(Clone, Default)]
pub struct BoundingBox([Side; MOST_FIELDS]);

impl BoundingBox {
    /// A box round `all`, and its volume, which saturates. A side that has grown since `earlier` is doubled, in the
    /// direction that it grew, so the work of moving to ever larger boxes stays linear.
    pub fn round(all: &Extents, earlier: &Extents) -> (Self, u64) {
        let mut sides = [Side::default(); MOST_FIELDS];
        let mut volume = 1u64;
        for (side, (&(least, most), before)) in sides
            .iter_mut()
            .zip(all.ranges.iter().zip(&earlier.ranges))
            .take(all.fields)
            .rev()
        {
            let span = most.abs_diff(least).saturating_add(1);
            let falls = least < before.0;
            let rises = most > before.1;
            let margin = span.div_ceil(if falls && rises { 2 } else { 1 });
            let below = margin * u64::from(falls);
            let above = margin * u64::from(rises);
            let len = span.saturating_add(below).saturating_add(above);
            *side = Side {
                least: least.wrapping_sub_unsigned(below),
                len,
                stride: volume,
            };
            volume = volume.saturating_mul(len);
        }
        (
            Self(sides),
            if all.fields > MOST_FIELDS {
                u64::MAX
            } else {
                volume
            },
        )
    }

    /// The index of `state`, if it lies within the box.
    #[inline]
    pub fn index(&self, state: &impl Hash) -> Option<u64> {
        let mut index = 0u64;
        let mut is_within = true;
        for_each_field(state, |position, value| {
            let Side { least, len, stride } = self.0[position];
            let offset = value.wrapping_sub(least) as u64;
            is_within &= offset < len;
            index = index.wrapping_add(offset.wrapping_mul(stride));
        });
        is_within.then_some(index)
    }
}
