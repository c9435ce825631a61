//! States made of parts, indexed in mixed radix.
//!
//! Each part is checked against its own range, or `(0, 5)` would pass for `(1, 0)`.

use super::{Decode, State};

/// Appends `part` to `index` as its least significant digit. The whole state's `flat_len` must be `Some`,
/// which rules out overflow once for a search rather than once for each digit.
#[inline]
pub fn append_digit<S: State>(index: usize, part: &S, bounds: &S::Bounds) -> Option<usize> {
    Some(
        index
            .wrapping_mul(S::flat_len(bounds)?)
            .wrapping_add(part.flat_index(bounds)?),
    )
}

/// The digits of `index` in mixed radix, the most significant first. That one takes no division, and may be out of range.
#[inline]
pub fn digits<const N: usize>(mut index: usize, mut radices: [usize; N]) -> Option<[usize; N]> {
    let Some((first, rest)) = radices.split_first_mut() else {
        return (index == 0).then_some(radices);
    };
    for radix in rest.iter_mut().rev() {
        let digit = index.checked_rem(*radix)?;
        index /= *radix;
        *radix = digit;
    }
    *first = index;
    Some(radices)
}

impl<T: Decode> Decode for Option<T> {
    #[inline]
    fn from_flat_index(index: usize, bounds: &T::Bounds) -> Option<Self> {
        match index.checked_sub(1) {
            None => Self::flat_len(bounds).and(Some(None)),
            Some(inner) => T::from_flat_index(inner, bounds).map(Some),
        }
    }
}

impl<T: Decode, const N: usize> Decode for [T; N] {
    #[inline]
    fn from_flat_index(index: usize, bounds: &T::Bounds) -> Option<Self> {
        Self::flat_len(bounds)?;
        let parts = digits(index, [T::flat_len(bounds).unwrap_or(0); N])?
            .map(|digit| T::from_flat_index(digit, bounds));
        parts
            .iter()
            .all(Option::is_some)
            .then(|| parts.map(|part| part.expect("none is missing")))
    }
}

impl<T: State> State for Option<T> {
    type Bounds = T::Bounds;

    #[inline]
    fn flat_len(bounds: &T::Bounds) -> Option<usize> {
        T::flat_len(bounds)?.checked_add(1)
    }

    #[inline]
    fn flat_index(&self, bounds: &T::Bounds) -> Option<usize> {
        match self {
            None => Self::flat_len(bounds).and(Some(0)),
            Some(inner) => inner.flat_index(bounds)?.checked_add(1),
        }
    }
}

impl<T: State, const N: usize> State for [T; N] {
    type Bounds = T::Bounds;

    #[inline]
    fn flat_len(bounds: &T::Bounds) -> Option<usize> {
        (0..N).try_fold(1usize, |len, _| len.checked_mul(T::flat_len(bounds)?))
    }

    #[inline]
    fn flat_index(&self, bounds: &T::Bounds) -> Option<usize> {
        Self::flat_len(bounds)?;
        let mut index = 0;
        for part in self {
            index = append_digit(index, part, bounds)?;
        }
        Some(index)
    }
}

macro_rules! tuple {
    ($($part:ident $at:tt),*) => {
        impl<$($part: State),*> State for ($($part,)*) {
            type Bounds = ($($part::Bounds,)*);

            #[inline]
            fn flat_len(_bounds: &Self::Bounds) -> Option<usize> {
                let len = 1usize;
                $(let len = len.checked_mul($part::flat_len(&_bounds.$at)?)?;)*
                Some(len)
            }

            #[inline]
            fn flat_index(&self, _bounds: &Self::Bounds) -> Option<usize> {
                Self::flat_len(_bounds)?;
                let index = 0;
                $(let index = append_digit(index, &self.$at, &_bounds.$at)?;)*
                Some(index)
            }
        }

        impl<$($part: Decode),*> Decode for ($($part,)*) {
            #[inline]
            fn from_flat_index(index: usize, _bounds: &Self::Bounds) -> Option<Self> {
                Self::flat_len(_bounds)?;
                let _digits = digits(index, [$($part::flat_len(&_bounds.$at)?),*])?;
                Some(($($part::from_flat_index(_digits[$at], &_bounds.$at)?,)*))
            }
        }
    };
}

tuple!();
tuple!(A 0);
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
