//! The wavefront against `bfs`, and lattices against the closures that built them.

use flatsearch::grid::{
    Cell, Direction, Grid, King, Knight, Lattice, Piece, Placement, Posed, Route, Size, Step,
    Walker,
};
use flatsearch::{Problem, Search, bfs};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::HashSet;

/// Three poses, one-way steps, and the longest steps that there are.
struct Oddity;

impl Piece for Oddity {
    type State = Posed<3>;
    const STEPS: &[Step] = &[
        Step::new(0, 0, 0, 1),
        Step::new(0, 1, 1, 0),
        Step::new(1, 2, 0, 0),
        Step::new(1, 0, -3, 5),
        Step::new(1, 1, 8, -8),
        Step::new(2, 0, -8, 0),
        Step::new(2, 1, 0, -7),
        Step::new(2, 2, 0, 8),
        Step::new(2, 0, 2, -1),
        Step::new(0, 2, -1, -1),
    ];
}

/// Drives forward or turns right.
struct Robot;

impl Piece for Robot {
    type State = (Cell, Direction);
    const STEPS: &[Step] = &[
        Step::new(0, 0, -1, 0),
        Step::new(1, 1, 0, 1),
        Step::new(2, 2, 1, 0),
        Step::new(3, 3, 0, -1),
        Step::new(0, 1, 0, 0),
        Step::new(1, 2, 0, 0),
        Step::new(2, 3, 0, 0),
        Step::new(3, 0, 0, 0),
    ];
}

/// As many steps as a piece may have.
struct Spray;

impl Piece for Spray {
    type State = Cell;
    const STEPS: &[Step] = &{
        let mut steps = [Step::by(0, 0); 64];
        let mut n = 0;
        while n < 64 {
            steps[n] = Step::by(n as i8 / 8 * 2 - 7, n as i8 % 8 * 2 - 8);
            n += 1;
        }
        steps
    };
}

#[derive(Clone, Debug)]
struct Case {
    size: Size,
    closed_percent: u64,
    seed: u64,
    ends: [Vec<(Cell, u8)>; 2],
}

impl Case {
    fn is_open(&self, cell: Cell, pose: u8) -> bool {
        let mix = |hash: u64, part: usize| {
            (hash ^ hash >> 29 ^ part as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let hash = [cell.row, cell.col, pose.into(), 0]
            .into_iter()
            .fold(self.seed, mix);
        self.size.contains(cell) && (hash >> 32) % 100 >= self.closed_percent
    }
}

fn cases(
    rows: std::ops::Range<usize>,
    cols: std::ops::Range<usize>,
) -> impl Strategy<Value = Case> {
    (rows, cols, 0..50u64, any::<u64>()).prop_flat_map(|(rows, cols, closed_percent, seed)| {
        let ends = || vec(((0..=rows, 0..=cols).prop_map(Cell::from), 0..12u8), 0..4);
        [ends(), ends()].prop_map(move |ends| Case {
            size: Size::new(rows, cols),
            closed_percent,
            seed,
            ends,
        })
    })
}

fn replay<P: Piece>(route: &Route<'_, P>, case: &Case, states: &[P::State]) -> Vec<Step> {
    assert!(route.starts().into_iter().any(|start| start == states[0]));
    assert!(
        states
            .iter()
            .all(|state| case.is_open(state.cell(), state.pose()))
    );
    let step = |hop: &[P::State]| {
        let lands =
            |step: &Step| hop[0].cell().offset(step.rows.into(), step.cols.into()) == hop[1].cell();
        *P::STEPS
            .iter()
            .find(|step| (step.from, step.to) == (hop[0].pose(), hop[1].pose()) && lands(step))
            .unwrap()
    };
    states.windows(2).map(step).collect()
}

fn check<P: Piece>(case: &Case, state: fn(Cell, u8) -> P::State) {
    let map = Lattice::<P>::with_poses(case.size, |at| case.is_open(at.cell(), at.pose()));
    let [starts, goals] = case.ends.clone().map(|ends| {
        ends.into_iter()
            .map(|(cell, pose)| state(cell, pose))
            .collect::<Vec<_>>()
    });
    let route = map.route(starts, goals.clone());
    let wave = Search::wavefront(&route);
    let sweep = Search::bfs(&route);

    let cost = sweep.clone().cost();
    assert_eq!(
        [
            wave.clone().cost(),
            Search::bidirectional_bfs(&route).cost(),
            Search::dijkstra(&route).cost()
        ],
        [cost; 3]
    );
    for path in [wave.clone().path(), bfs(&route)] {
        assert_eq!(path.as_ref().map(|path| path.cost()), cost);
        if let Some(path) = path {
            assert_eq!(replay(&route, case, path.states()), path.moves());
            assert!(goals.contains(path.goal()));
        }
    }

    let field = wave.clone().distances();
    let wanted = sweep.clone().distances();
    assert!(field == wanted && field.iter().is_sorted_by_key(|(_, cost)| cost));
    assert_eq!(cost, goals.iter().filter_map(|goal| field.get(goal)).min());
    for (end, cost) in field.iter().rev().take(3) {
        assert_eq!(
            replay(&route, case, &field.states_to(end).unwrap()).len() as u64,
            cost
        );
    }

    let as_set = |(cost, states): (u64, Vec<P::State>)| {
        (cost, states.len(), HashSet::<P::State>::from_iter(states))
    };
    assert!(
        wave.clone().max_cost(5).layers().map(as_set).eq(sweep
            .clone()
            .max_cost(5)
            .layers()
            .map(as_set))
    );
    assert_eq!(
        wave.clone().shortest_paths().map(|all| all.count()),
        sweep.shortest_paths().map(|all| all.count())
    );
    assert!(
        wave.clone()
            .max_states(field.len() as u64)
            .distances()
            .is_ok()
    );
    assert!(field.is_empty() || wave.max_states(field.len() as u64 - 1).distances().is_err());
}

fn check_all(case: &Case) {
    check::<Walker>(case, |cell, _| cell);
    check::<King>(case, |cell, _| cell);
    check::<Knight>(case, |cell, _| cell);
    check::<Spray>(case, |cell, _| cell);
    check::<Oddity>(case, |cell, pose| Posed {
        cell,
        pose: pose % 4,
    });
    check::<Robot>(case, |cell, pose| {
        (cell, Direction::ALL[usize::from(pose % 4)])
    });
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn it_agrees_with_bfs(case in cases(0..27, 0..27)) {
        check_all(&case);
    }

    #[test]
    fn a_lattice_is_what_it_was_told(case in cases(1..20, 1..20)) {
        let map = Lattice::<Oddity>::new(case.size, |cell| case.is_open(cell, 0));
        let grid = Grid::from_fn(case.size, |cell| case.is_open(cell, 0));
        prop_assert_eq!(&map, &Lattice::from_grid(&grid, |&open| open));
        prop_assert_eq!(map.size(), case.size);

        let mut changed = Lattice::<Oddity>::new(case.size, |cell| cell.col % 2 == 0);
for cell in case.size.cells() { changed.set(cell, grid[cell]); }
        prop_assert_eq!(&changed, &map);
        let corner = Posed { cell: Cell::new(0, 0), pose: 1 };
        changed.set_pose(corner, !map.is_open(corner));
        prop_assert_ne!(&changed, &map);

        for cell in Size::new(22, 22).cells().map(|cell| cell.offset(-1, -1)) {
            for at in (0..4).map(|pose| Posed { cell, pose }) {
                prop_assert_eq!(changed.is_open(at), (at.pose < 3 && case.is_open(cell, 0)) != (at == corner));
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn it_agrees_with_bfs_on_maps_that_it_takes_in_by_stages(case in prop_oneof![cases(4200..4400, 9..17), cases(260..290, 260..290)]) {
        check_all(&case);
    }
}

#[test]
fn the_built_in_pieces_move_as_their_names_say() {
    fn offsets<P: Piece>() -> HashSet<(i8, i8)> {
        P::STEPS.iter().map(|step| (step.rows, step.cols)).collect()
    }
    let near = |rule: fn(i8, i8) -> bool| {
        let all = (-2..=2i8).flat_map(|rows| (-2..=2i8).map(move |cols| (rows, cols)));
        all.filter(|(rows, cols)| rule(rows.abs(), cols.abs()))
            .collect::<HashSet<_>>()
    };
    assert_eq!(offsets::<Walker>(), near(|rows, cols| rows + cols == 1));
    assert_eq!(offsets::<King>(), near(|rows, cols| rows.max(cols) == 1));
    assert_eq!(offsets::<Knight>(), near(|rows, cols| rows * cols == 2));
    let directions: Vec<_> = King::STEPS
        .iter()
        .filter_map(|step| step.direction())
        .collect();
    assert_eq!(directions, Direction::ALL);
}

#[test]
fn the_wave_never_outruns_the_part_of_the_map_in_hand() {
    struct Leaper;
    impl Piece for Leaper {
        type State = Cell;
        const STEPS: &[Step] = &[Step::by(8, 8), Step::by(-8, -8)];
    }
    let map = Lattice::<Leaper>::new(Size::new(800, 800), |_| true);
    for (start, goal) in [(7, 799), (792, 0)] {
        let route = map.route([Cell::new(start, start)], [Cell::new(goal, goal)]);
        assert_eq!(Search::wavefront(&route).cost(), Some(99));
    }
}

#[test]
fn a_window_in_the_very_middle_is_not_taken_for_the_whole_map() {
    let map = Lattice::<Walker>::new(Size::new(8 * 1051, 1), |_| true);
    assert_eq!(
        Search::wavefront(&map.route([Cell::new(8 * 525, 0)], []))
            .distances()
            .len(),
        8 * 1051
    );
}

#[test]
#[should_panic(expected = "outside")]
fn a_cell_outside_the_map_cannot_be_set() {
    Lattice::<Walker>::new(Size::new(3, 3), |_| true).set(Cell::new(0, 3), true);
}
