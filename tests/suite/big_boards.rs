//! The shapes that are worst for each solver, at a million cells. Anything quadratic or recursive would not
//! come back from them.

use flatsearch::grid::{Cell, Grid, Size};
use flatsearch::{Search, push_box, rolling_block};

const SIDE: usize = 997;

fn text(is_floor: impl Fn(Cell) -> bool, markers: &[(usize, usize, char)]) -> String {
    let mut picture = Grid::from_fn(Size::new(SIDE, SIDE), |cell| {
        if is_floor(cell) { '.' } else { '#' }
    });
    for &(row, col, marker) in markers.iter() {
        picture[Cell::new(row, col)] = marker;
    }
    picture.to_string()
}

/// Lanes of `width` rows, each joined to the next by `width` columns at alternate ends.
fn lanes(width: usize, wall: usize) -> impl Fn(Cell) -> bool {
    move |Cell { row, col }| {
        let turns_right = (row / (width + wall)).is_multiple_of(2);
        row % (width + wall) < width
            || if turns_right {
                col >= SIDE - width
            } else {
                col < width
            }
    }
}

/// A tree whose leaves are all equally far from its root in the middle, which makes the widest frontier. Each
/// branch is a multiple of `unit` long.
fn h_tree(unit: isize) -> Grid<bool> {
    let mut floor = Grid::new(Size::new(SIDE, SIDE), false);
    let mut branches = vec![(Cell::new(SIDE / 2, SIDE / 2), 64 * unit, true)];
    while let Some((middle, arm, across)) = branches.pop() {
        let along = |by: isize| {
            if across {
                middle.offset(0, by)
            } else {
                middle.offset(by, 0)
            }
        };
        for by in -arm..=arm {
            floor[along(by)] = true;
        }
        if arm > unit || across {
            branches.extend(
                [-arm, arm].map(|by| (along(by), if across { arm } else { arm / 2 }, !across)),
            );
        }
    }
    floor
}

fn check_rolling(text: &str) -> Option<u64> {
    let board: rolling_block::Board = text.parse().unwrap();
    assert_eq!(board.min_moves(), Search::bfs(&board).cost());
    assert!(
        board
            .solve()
            .is_none_or(|solution| board.is_solved(board.play(&solution.to_string()).unwrap()))
    );
    board.min_moves()
}

fn check_pushing(text: &str) -> Option<u64> {
    let board: push_box::Board = text.parse().unwrap();
    assert_eq!(
        board
            .solve()
            .map(|solution| crate::push_box::replay(&board, &solution).0 as u64),
        board.min_pushes()
    );
    board.min_pushes()
}

#[test]
fn open_floor() {
    let far = SIDE - 1;
    assert_eq!(
        check_rolling(&text(|_| true, &[(0, 0, 'X'), (far, far, 'O')])),
        Some(4 * 332)
    );
    assert_eq!(
        check_pushing(&text(
            |_| true,
            &[(far, far, 'S'), (1, 1, 'B'), (far, far - 1, 'T')]
        )),
        Some(995 + 994)
    );
}

#[test]
fn one_corridor() {
    let far = SIDE - 1;
    assert_eq!(
        check_rolling(&text(lanes(1, 2), &[(0, 0, 'X'), (far, far, 'O')])),
        Some(333 * 664 + 332 * 2)
    );
    assert_eq!(
        check_pushing(&text(
            lanes(1, 1),
            &[(0, 0, 'S'), (far, far - 1, 'B'), (far, far, 'T')]
        )),
        Some(1)
    );
}

#[test]
fn widest_frontier() {
    // The block stands on every third cell of a lane, and only there can it turn.
    let lanes = h_tree(3);
    let tree = h_tree(2);
    let middle = SIDE / 2;
    let rolling = text(|cell| lanes[cell], &[(middle, middle, 'X'), (0, 0, 'O')]);
    assert_eq!(check_rolling(&rolling), None);
    let board: rolling_block::Board = rolling.parse().unwrap();
    assert!(
        Search::bfs(&board)
            .layers()
            .any(|(_, blocks)| blocks.len() >= 1 << 14)
    );
    assert_eq!(
        check_pushing(&text(
            |cell| tree[cell],
            &[(middle, middle, 'S'), (0, 1, 'B'), (0, 2, 'T')]
        )),
        None
    );
}

#[test]
fn two_row_lanes() {
    // The box runs along the side of each lane that has floor behind it for the next turn.
    let floor = |Cell { row, col }| {
        let turn = if (row / 3).is_multiple_of(2) {
            SIDE - 2
        } else {
            1
        };
        row % 3 < 2 || col.abs_diff(turn) <= 1
    };
    let pushes = check_pushing(&text(
        floor,
        &[(1, 0, 'S'), (1, 1, 'B'), (SIDE - 3, SIDE / 2, 'T')],
    ));
    assert!(pushes > Some(300_000), "{pushes:?}");
}

#[test]
fn fewest_steps_on_a_board_of_pillars() {
    let mut picture = Grid::from_fn(Size::new(100, 100), |cell| {
        if cell.row % 3 == 2 && cell.col % 3 == 2 {
            '#'
        } else {
            '.'
        }
    });
    for (cell, marker) in [((0, 0), 'S'), ((1, 1), 'B'), ((97, 97), 'T')] {
        picture[cell.into()] = marker;
    }
    let board: push_box::Board = picture.to_string().parse().unwrap();
    assert_eq!(
        crate::push_box::replay(&board, &board.solve_fewest_steps().unwrap()),
        (192, 192 + 1 + 2)
    );
}
