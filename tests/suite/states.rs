//! Every built-in state against the laws, and the check that catches a user's broken ones.

use flatsearch::grid::{Cell, Direction, Posed, Size};
use flatsearch::rolling_block::{Block, Pose};
use flatsearch::{Decode, Hashed, Permutation, Search, State, from_fn, impl_state};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;

/// `states` holds every state within the bounds, and maybe others. Those within must fill the indices exactly.
#[track_caller]
fn check_dense<S: Decode + Debug>(
    states: impl IntoIterator<Item = S>,
    bounds: &S::Bounds,
    is_within: impl Fn(&S) -> bool,
) {
    let mut indices = Vec::new();
    for state in HashSet::<S>::from_iter(states) {
        assert_eq!(
            state.flat_index(bounds).is_some(),
            is_within(&state),
            "{state:?}"
        );
        indices.extend(
            state
                .flat_index(bounds)
                .inspect(|&index| assert_eq!(S::from_flat_index(index, bounds), Some(state))),
        );
    }
    indices.sort();
    assert_eq!(S::from_flat_index(indices.len(), bounds), None);
    assert_eq!(indices, Vec::from_iter(0..S::flat_len(bounds).unwrap()));
}

fn pairs<A: Clone, B>(
    a: impl IntoIterator<Item = A>,
    b: impl IntoIterator<Item = B> + Clone,
) -> Vec<(A, B)> {
    a.into_iter()
        .flat_map(|a| b.clone().into_iter().map(move |b| (a.clone(), b)))
        .collect()
}

macro_rules! integers_keep_the_laws {
    ($($test:ident: $int:ty),+) => {proptest! {
        #![proptest_config(crate::seeded(300))]
        $(#[test]
        fn $test(start in prop_oneof![any::<$int>(), Just(<$int>::MIN)], end: $int, n: $int, near in 0..9u8) {
            let offset = |n: $int| usize::try_from((n as u128).wrapping_sub(start as u128)).ok();
            prop_assert_eq!(<$int>::flat_len(&(start..end)), if start < end { offset(end) } else { Some(0) });
            for n in [n, start, end, start.wrapping_add(near as $int), start.wrapping_sub(1)] {
                prop_assert_eq!(n.flat_index(&(start..end)), offset(n).filter(|_| (start..end).contains(&n)));
                if let Some(index) = offset(n).filter(|_| start <= n) {
                    prop_assert_eq!(<$int>::from_flat_index(index, &(start..end)), (n < end).then_some(n));
                }
            }
        })+
    }};
}

integers_keep_the_laws!(u8s: u8, u16s: u16, u32s: u32, u64s: u64, u128s: u128, usizes: usize);
integers_keep_the_laws!(i8s: i8, i16s: i16, i32s: i32, i64s: i64, i128s: i128, isizes: isize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mode {
    Walk = 7,
    Swim = 100,
}
impl_state!(
    enum Mode {
        Walk,
        Swim,
    }
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Hero {
    index: i8,
    bounds: Mode,
}
impl_state!(
    struct Hero {
        index: i8,
        bounds: Mode,
    }
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Point(i8, i8);
impl_state!(struct Point(i8, i8));

fn shuffled<const N: usize>() -> impl Strategy<Value = Permutation<N>> {
    Just(Permutation::<N>::identity().to_vec())
        .prop_shuffle()
        .prop_map(|items| <[u8; N]>::try_from(items).unwrap().try_into().unwrap())
}

/// The rank by its definition, from the last place to the first.
fn check_rank<const N: usize>(order: Permutation<N>) {
    let digit = |place: usize| {
        order[..place]
            .iter()
            .filter(|&&item| item < order[place])
            .count() as u128
    };
    let rank = (0..N)
        .rev()
        .fold(0, |rank, place| rank * (place as u128 + 1) + digit(place));
    assert_eq!(
        order.flat_index(&()),
        Permutation::<N>::flat_len(&()).map(|_| rank as usize)
    );
    assert_eq!(
        Permutation::from_flat_index(rank as usize, &()),
        order.flat_index(&()).and(Some(order))
    );
}

fn check_reversals<const N: usize>(order: Permutation<N>) {
    for (start, end) in pairs(0..=N, 0..=N)
        .into_iter()
        .filter(|(start, end)| start <= end)
    {
        let mut reversed = order;
        let mut wanted = *order.as_array();
        reversed.reverse(start..end);
        wanted[start..end].reverse();
        assert_eq!(*reversed, wanted);
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn compound_states_keep_the_laws(ends in vec(-3..4i8, 4)) {
        let a = ends[0]..ends[1];
        let b = ends[2]..ends[3];
        let all = -4..5i8;
        let both = (a.clone(), b.clone());
        let grid = pairs(all.clone(), all.clone());
        check_dense(grid.clone(), &both, |(x, y)| a.contains(x) && b.contains(y));
        check_dense(grid.iter().map(|&(x, y)| Point(x, y)), &both, |Point(x, y)| a.contains(x) && b.contains(y));
        check_dense(grid.iter().map(|&(x, y)| [x, y]), &a, |parts| parts.iter().all(|part| a.contains(part)));
        check_dense(all.clone().map(Some).chain([None]), &a, |part| part.is_none_or(|part| a.contains(&part)));
        let heroes = pairs(all, [Mode::Walk, Mode::Swim]).into_iter().map(|(index, bounds)| Hero { index, bounds });
        check_dense(heroes, &(a.clone(), ()), |hero| a.contains(&hero.index));
        let sixes = pairs(grid, pairs([false, true], Direction::ALL)).into_iter().map(|((x, y), (lit, way))| (x, (), lit, (y,), way, [0u8; 0]));
        check_dense(sixes, &(a.clone(), (), (), (b.clone(),), (), 0..0), |six| a.contains(&six.0) && b.contains(&six.3.0));
    }

    #[test]
    fn cells_keep_the_laws(rows in 0..5usize, cols in 0..5usize) {
        let size = Size::new(rows, cols);
        let cells: Vec<Cell> = Size::new(7, 7).cells().map(|cell| cell.offset(-1, -1)).collect();
        let is_within = |cell: &Cell| cell.row < rows && cell.col < cols;
        check_dense(cells.clone(), &size, is_within);
        let blocks = pairs(cells.clone(), [Pose::Standing, Pose::AlongRow, Pose::AlongColumn]);
        check_dense(blocks.into_iter().map(|(cell, pose)| Block::new(cell, pose)), &size, |block| is_within(&block.cell()));
        let posed = pairs(cells, 0..4).into_iter().map(|(cell, pose)| Posed::<3> { cell, pose });
        check_dense(posed, &size, |at| is_within(&at.cell) && at.pose < 3);
    }

    #[test]
    fn permutations_are_ranked_right(a in shuffled::<9>(), b in shuffled::<16>(), c in shuffled::<17>(), d in shuffled::<20>(), e in shuffled::<21>()) {
        check_rank(a);
        check_rank(b);
        check_rank(c);
        check_rank(d);
        check_rank(e);
        check_reversals(a);
        check_reversals(b);
        check_reversals(c);
    }
}

#[test]
fn chars_and_small_permutations_fill_their_indices() {
    check_dense('A'..'~', &('c'..'x'), |letter| ('c'..'x').contains(letter));
    let arrays = (0..625u32).map(|n| [1, 5, 25, 125].map(|power| (n / power % 5) as u8));
    check_dense(
        arrays.filter_map(|items| Permutation::try_from(items).ok()),
        &(),
        |_| true,
    );
    check_dense([Permutation::<0>::default()], &(), |_| true);
    check_dense([false, true], &(), |_| true);
    check_dense([[0u8; 0]], &(0..9), |_| true);
}

#[test]
fn a_permutation_says_what_is_wrong_with_an_array() {
    let message = |items: [u8; 3]| Permutation::try_from(items).unwrap_err().to_string();
    assert_eq!(
        message([0, 2, 2]),
        "not a permutation of 0..3: 2 is repeated"
    );
    assert_eq!(
        message([0, 3, 1]),
        "not a permutation of 0..3: 3 is too large"
    );
    let mut order = Permutation::<3>::identity();
    order.swap(0, 2);
    order.reverse(1..3);
    assert_eq!(order.as_array(), &[2, 0, 1]);
}

#[test]
#[should_panic(expected = "out of range")]
fn a_permutation_cannot_be_reversed_past_its_end() {
    Permutation::<3>::identity().reverse(1..4);
}

#[test]
fn an_index_never_wraps() {
    let half = 1usize << (usize::BITS / 2);
    assert_eq!(<(usize, usize)>::flat_len(&(0..half, 0..half)), None);
    assert_eq!((half, 0usize).flat_index(&(0..half + 1, 0..half)), None);
    assert_eq!([half - 1; 3].flat_index(&(0..half)), None);
    assert_eq!(Option::<usize>::flat_len(&(0..usize::MAX)), None);
    assert_eq!(
        Cell::new(half, 0usize).flat_index(&Size::new(half + 1, half)),
        None
    );
    assert_eq!(Cell::flat_len(&Size::new(half, half)), None);
}

#[test]
fn other_states_are_hashed() {
    assert_eq!(
        [
            String::flat_len(&()),
            <(u8, Vec<u8>)>::flat_len(&(0..9, ())),
            Option::<&str>::flat_len(&())
        ],
        [None; 3]
    );
    assert_eq!(
        [
            BTreeSet::from([1]).flat_index(&()),
            Hashed(1).flat_index(&()),
            None::<String>.flat_index(&())
        ],
        [None; 3]
    );
    let mut wrapped = Hashed(1);
    *wrapped += 1;
    assert_eq!(*wrapped, 2);
}

/// A number with an index of the test's choice, below 4 if it keeps the laws.
#[derive(Clone)]
struct Lawless(usize, usize);

impl PartialEq for Lawless {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Lawless {}

impl std::hash::Hash for Lawless {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl State for Lawless {
    type Bounds = usize;

    fn flat_len(&len: &usize) -> Option<usize> {
        Some(len)
    }

    fn flat_index(&self, _: &usize) -> Option<usize> {
        Some(self.1)
    }
}

fn complaint(next: Lawless, len: usize) -> [String; 2] {
    let problem = from_fn([Lawless(0, 0)], |_, out| out.push((), next.clone()))
        .within(len)
        .with_cost(|_, _, _| 1);
    let searches: [&dyn Fn() -> Option<u64>; 2] = [&|| Search::bfs(&problem).cost(), &|| {
        Search::dijkstra(&problem).cost()
    }];
    searches.map(|search| {
        *std::panic::catch_unwind(std::panic::AssertUnwindSafe(search))
            .unwrap_err()
            .downcast()
            .unwrap()
    })
}

#[test]
fn an_illegal_state_is_not_held_to_the_laws() {
    let problem = from_fn([Lawless(0, 0)], |_, out| {
        out.push_if(false, (), Lawless(1, 0));
        out.push_if(false, (), Lawless(2, 1000));
    });
    assert_eq!(Search::bfs(&problem.within(4)).distances().len(), 1);
}

#[test]
fn a_broken_law_is_a_panic_that_names_it() {
    let mut cases = vec![(Lawless(1, 1000), 4, "below flat_len")];
    if cfg!(debug_assertions) {
        // A small search within large bounds uses no index, so only the audit asks for one.
        cases.extend([
            (Lawless(1, 4), 4, "below flat_len"),
            (Lawless(1, 1 << 30), 1 << 30, "below flat_len"),
        ]);
        // The second length is so large that the marks are still in a table.
        for len in [4, usize::MAX / 2] {
            cases.extend([
                (Lawless(1, 0), len, "never share an index"),
                (Lawless(0, 1), len, "must have equal indices"),
            ]);
        }
    }
    for (next, len, law) in cases {
        for message in complaint(next, len) {
            assert!(
                message.contains(law) && message.contains("flat_index"),
                "{message}"
            );
        }
    }
}

/// Saved tables depend on these, so they must never change.
#[test]
fn the_built_in_indices_are_pinned() {
    let size = Size::new(4, 5);
    let indices = [
        (-2i8).flat_index(&(-5..5)),
        'd'.flat_index(&('a'..'k')),
        true.flat_index(&()),
        Direction::Left.flat_index(&()),
        Mode::Swim.flat_index(&()),
        Some(2u8).flat_index(&(0..9)),
        [1u8, 2, 3].flat_index(&(0..10)),
        (2u8, true, 4u8).flat_index(&(0..3, (), 0..10)),
        Point(1, 2).flat_index(&(0..3, 0..7)),
        Cell::new(2, 3).flat_index(&size),
        Posed::<3> {
            cell: Cell::new(2, 3),
            pose: 1,
        }
        .flat_index(&size),
        Permutation::try_from([2, 0, 3, 1]).unwrap().flat_index(&()),
        Block::new(Cell::new(2, 3), Pose::AlongColumn).flat_index(&size),
    ];
    assert_eq!(
        indices,
        [3, 3, 1, 3, 1, 3, 123, 54, 9, 13, 40, 10, 41].map(Some)
    );
    assert_eq!(
        Direction::ALL,
        [
            Direction::Up,
            Direction::Right,
            Direction::Down,
            Direction::Left
        ]
    );
}
