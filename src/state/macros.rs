//! `impl_state!`, which writes the index arithmetic for a user's own types.

/// Implements [`State`](crate::State) for a type of your own, which must be `Clone + Eq + Hash`. It
/// implements [`Decode`](crate::Decode) too, if every field does.
///
/// | Form | `Bounds` |
/// |---|---|
/// | `impl_state!(struct Hero { at: Cell, keys: u8 })` | a tuple of the fields' bounds, in the order given |
/// | `impl_state!(struct Point(i32, i32))` | likewise |
/// | `impl_state!(enum Mode { Walk, Swim })` | `()`; the variants hold no data |
/// | `impl_state!(hashed World)` | `()`; there is no flat index |
/// | `impl_state!(hashed <'a, T> Word<'a, T>)` | likewise, for a generic type |
///
/// List at most 12 fields. For more, group some in a tuple, an array or another struct.
///
/// ```
/// use flatsearch::{State, impl_state};
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// enum Mode { Walk, Swim }
/// impl_state!(enum Mode { Walk, Swim });
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Hero { at: (i32, i32), mode: Mode }
/// impl_state!(struct Hero { at: (i32, i32), mode: Mode });
///
/// assert_eq!(Hero::flat_len(&((-5..5, 0..20), ())), Some(10 * 20 * 2));
/// ```
///
/// A field left out would make different states share an index, so it does not compile:
///
/// ```
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Hero { at: u32, keys: u8 }
/// flatsearch::impl_state!(struct Hero { at: u32, keys: u8 });
/// ```
///
/// ```compile_fail
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Hero { at: u32, keys: u8 }
/// flatsearch::impl_state!(struct Hero { at: u32 });
/// ```
///
/// Nor does a variant left out:
///
/// ```
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// enum Mode { Walk, Swim }
/// flatsearch::impl_state!(enum Mode { Walk, Swim });
/// ```
///
/// ```compile_fail,E0004
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// enum Mode { Walk, Swim }
/// flatsearch::impl_state!(enum Mode { Walk });
/// ```
#[macro_export]
macro_rules! impl_state {
    (struct $name:ident { $($vis:vis $field:ident : $part:ty),+ $(,)? }) => {
        $crate::__impl_state_fields!($name [$($field $field: $part,)+]);
    };
    (struct $name:ident ( $($vis:vis $part:ty),+ $(,)? )) => {
        $crate::__impl_state_fields!($name [] [0 1 2 3 4 5 6 7 8 9 10 11] $($part,)+);
    };
    (enum $name:ident { $($variant:ident),+ $(,)? }) => {
        impl $crate::State for $name {
            type Bounds = ();

            #[inline]
            fn flat_len(_: &()) -> ::core::option::Option<usize> {
                ::core::option::Option::Some([$(::core::stringify!($variant)),+].len())
            }

            #[inline]
            fn flat_index(&self, _: &()) -> ::core::option::Option<usize> {
                // The user's own discriminants may have gaps.
                #[allow(non_camel_case_types, clippy::enum_variant_names, clippy::upper_case_acronyms)]
                enum Dense { $($variant),+ }
                ::core::option::Option::Some(match self { $(Self::$variant => Dense::$variant as usize),+ })
            }
        }

        impl $crate::Decode for $name {
            #[inline]
            fn from_flat_index(index: usize, _: &()) -> ::core::option::Option<Self> {
                [$(Self::$variant),+].get(index).cloned()
            }
        }
    };
    (hashed < $($rest:tt)+) => {
        $crate::__impl_state_generic!([] $($rest)+);
    };
    (hashed $name:ty) => {
        impl $crate::State for $name {
            type Bounds = ();
        }
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "impl_state! takes `struct Name { field: Type, .. }`, `struct Name(Type, ..)`, \
             `enum Name { Variant, .. }` with no data in the variants, or `hashed Name` for any other type"
        );
    };
}

/// The struct forms of `impl_state!`. Each field comes with a name for its bounds.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_state_fields {
    ($name:ident [$($field:tt $bounds:ident: $part:ty,)+] $([$($unused:tt)*])?) => {
        impl $crate::State for $name {
            type Bounds = ($($crate::Bounds<$part>,)+);

            #[inline]
            fn flat_len(($($bounds,)+): &Self::Bounds) -> ::core::option::Option<usize> {
                let len = 1usize;
                $(let len = len.checked_mul(<$part as $crate::State>::flat_len($bounds)?)?;)+
                ::core::option::Option::Some(len)
            }

            #[inline]
            fn flat_index(&self, all @ ($($bounds,)+): &Self::Bounds) -> ::core::option::Option<usize> {
                // Never called: it makes the compiler name any field that was left out.
                #[allow(clippy::init_numbered_fields)]
                let _ = || Self { $($field: ::core::clone::Clone::clone(&self.$field)),+ };
                <Self as $crate::State>::flat_len(all)?;
                let index = 0;
                $(let index = $crate::__append_digit::<$part>(index, &self.$field, $bounds)?;)+
                ::core::option::Option::Some(index)
            }
        }

        // With the `for`, a field that cannot be decoded only withholds this impl, and is no error.
        impl $crate::Decode for $name where $(for<'any> $part: $crate::Decode,)+ {
            #[inline]
            #[allow(clippy::init_numbered_fields)]
            fn from_flat_index(index: usize, all @ ($($bounds,)+): &Self::Bounds) -> ::core::option::Option<Self> {
                <Self as $crate::State>::flat_len(all)?;
                let mut digits = $crate::__digits(index, [$(<$part as $crate::State>::flat_len($bounds)?),+])?.into_iter();
                ::core::option::Option::Some(Self { $($field: <$part as $crate::Decode>::from_flat_index(digits.next()?, $bounds)?),+ })
            }
        }
    };
    // Numbers the fields of a tuple struct. Hygiene makes each `bounds` a different name.
    ($name:ident [$($done:tt)*] [$field:tt $($fields:tt)*] $part:ty, $($parts:ty,)*) => {
        $crate::__impl_state_fields!($name [$($done)* $field bounds: $part,] [$($fields)*] $($parts,)*);
    };
    ($name:ident [$($done:tt)*] [] $($parts:ty,)+) => {
        ::core::compile_error!(
            "impl_state! takes at most 12 fields: group some in a tuple or an array, or write `hashed Name`"
        );
    };
}

/// The generic form of `impl_state!`. The parameters end at the first `>` before a name.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_state_generic {
    ([$($parameters:tt)*] > $name:ident $($arguments:tt)*) => {
        impl<$($parameters)*> $crate::State for $name $($arguments)*
        where
            Self: ::core::clone::Clone + ::core::cmp::Eq + ::core::hash::Hash,
        {
            type Bounds = ();
        }
    };
    ([$($parameters:tt)*] >> $name:ident $($arguments:tt)*) => {
        $crate::__impl_state_generic!([$($parameters)* >] > $name $($arguments)*);
    };
    ([$($parameters:tt)*] $next:tt $($rest:tt)+) => {
        $crate::__impl_state_generic!([$($parameters)* $next] $($rest)+);
    };
}
