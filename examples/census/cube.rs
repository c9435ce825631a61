//! The 2×2×2 cube with one corner held still, as two small numbers and a table of moves for each.
//!
//! A corner's place has a bit for each axis. Place zero stays put, and the face that turns about an axis is that of
//! the places with its bit set.

use flatsearch::{Decode, Permutation, State};

pub const ORDERS: u16 = 5040;
pub const TWISTS: u16 = 729;

/// Where each of the nine moves leads, from each order of the corners and from each way that they can be twisted.
pub struct Cube {
    pub orders: Vec<[u16; 9]>,
    pub twists: Vec<[u16; 9]>,
}

/// The solved cube.
pub fn solved() -> (u16, u16) {
    (index(&Permutation::<7>::identity(), &()), 0)
}

impl Cube {
    pub fn new() -> Self {
        let turn_order = |order: u16, axis| {
            let before =
                Permutation::<7>::from_flat_index(order.into(), &()).expect("it is below 7!");
            let after: [u8; 7] = std::array::from_fn(|place| before[source(place + 1, axis) - 1]);
            index(
                &Permutation::try_from(after).expect("a turn only moves corners"),
                &(),
            )
        };
        let turn_twist = |twist: u16, axis: usize| {
            let six =
                <[usize; 6]>::from_flat_index(twist.into(), &(0..3)).expect("it is below 3^6");
            // The twists add up to a whole number of turns, which settles the seventh.
            let before = [&[0], &six[..], &[2 * six.iter().sum::<usize>() % 3]].concat();
            let after: [usize; 6] = std::array::from_fn(|place| {
                let from = source(place + 1, axis);
                let place = place + 1;
                // A turn exchanges the two axes that it is not about.
                let facing = mirrored(before[from], from);
                mirrored(
                    if place == from || facing == axis {
                        facing
                    } else {
                        3 - axis - facing
                    },
                    place,
                )
            });
            index(&after, &(0..3))
        };
        Self {
            orders: moves(ORDERS, turn_order),
            twists: moves(TWISTS, turn_twist),
        }
    }
}

fn index<S: State>(state: &S, bounds: &S::Bounds) -> u16 {
    state.flat_index(bounds).expect("it is within its bounds") as u16
}

/// The place from which a quarter turn about `axis` brings a corner to `place`.
fn source(place: usize, axis: usize) -> usize {
    let first = (axis + 1) % 3;
    let second = (axis + 2) % 3;
    let turned = 1 << axis | (place >> second & 1) << first | (!place >> first & 1) << second;
    if place >> axis & 1 == 1 {
        turned
    } else {
        place
    }
}

/// Turns a twist into the axis that the corner's top or bottom sticker faces, or back. Neighbouring corners are mirror
/// images.
fn mirrored(twist: usize, place: usize) -> usize {
    if place.count_ones().is_multiple_of(2) {
        twist
    } else {
        (3 - twist) % 3
    }
}

/// One, two and three quarter turns about each axis.
fn moves(len: u16, turn: impl Fn(u16, usize) -> u16) -> Vec<[u16; 9]> {
    let quarters: Vec<[u16; 3]> = (0..len)
        .map(|from| [0, 1, 2].map(|axis| turn(from, axis)))
        .collect();
    (0..len)
        .map(|from| {
            std::array::from_fn(|mv| {
                (0..=mv % 3).fold(from, |at, _| quarters[usize::from(at)][mv / 3])
            })
        })
        .collect()
}
