//! Push box against a search over every (box, player) pair.

use flatsearch::grid::{BoardFault, Cell, Direction, Grid, MoveFault, Size};
use flatsearch::push_box::{Action, Board, Position, Solution};
use flatsearch::zero_one_bfs;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::{BTreeSet, HashSet};

/// The position after a step, and whether it pushed.
fn step(
    board: &Board,
    Position { player, box_at }: Position,
    way: Direction,
) -> Option<(Position, bool)> {
    let pushes = player.step(way) == box_at;
    let player = player.step(way);
    let box_at = if pushes { box_at.step(way) } else { box_at };
    (board.is_floor(player) && board.is_floor(box_at))
        .then_some((Position { player, box_at }, pushes))
}

/// The least (pushes, steps).
fn brute_force(board: &Board) -> Option<(usize, usize)> {
    let mut done = HashSet::new();
    let mut queue = BTreeSet::from([(0, 0, board.start().player, board.start().box_at)]);
    while let Some((pushes, steps, player, box_at)) = queue.pop_first() {
        if box_at == board.target() {
            return Some((pushes, steps));
        }
        if done.insert((player, box_at)) {
            for (next, pushed) in Direction::ALL
                .into_iter()
                .filter_map(|way| step(board, Position { player, box_at }, way))
            {
                queue.insert((
                    pushes + usize::from(pushed),
                    steps + 1,
                    next.player,
                    next.box_at,
                ));
            }
        }
    }
    None
}

/// The solution's (pushes, steps).
pub fn replay(board: &Board, solution: &Solution<'_>) -> (usize, usize) {
    let mut positions = vec![board.start()];
    let mut pushes = Vec::new();
    for mv in solution.moves() {
        let (next, pushed) = step(board, positions[positions.len() - 1], mv.direction).unwrap();
        assert_eq!(pushed, mv.pushes);
        pushes.extend(pushed.then_some(mv.direction));
        positions.push(next);
    }
    let end = positions[positions.len() - 1];
    assert!(end.box_at == board.target() && board.is_solved(end));
    assert!(solution.positions().eq(positions.iter().copied()) && solution.pushes() == pushes);
    assert_eq!(board.play(&solution.to_string()), Ok(end));
    (pushes.len(), positions.len() - 1)
}

pub fn boards() -> impl Strategy<Value = Board> {
    (1..10usize, 2..11usize, 0.55..1.0)
        .prop_flat_map(|(rows, cols, floor)| {
            let cell = || (0..rows, 0..cols).prop_map(Cell::from);
            (
                Just(Size::new(rows, cols)),
                vec(prop::bool::weighted(floor), rows * cols),
                [cell(), cell(), cell()],
            )
        })
        .prop_filter_map(
            "the player and the box need cells of their own",
            |(size, floor, markers)| {
                let mut floor = Grid::from_vec(size, floor)?;
                let [player, box_at, target] = markers;
                for cell in markers {
                    floor[cell] = true;
                }
                Board::new(&floor, Position { player, box_at }, target).ok()
            },
        )
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn solutions_are_best_and_replay(board in boards()) {
        let best = brute_force(&board);
        let pushes = best.map(|(pushes, _)| pushes);
        prop_assert_eq!(board.min_pushes(), pushes.map(|pushes| pushes as u64));
        prop_assert_eq!(board.solve().map(|solution| replay(&board, &solution).0), pushes);
        prop_assert_eq!(board.solve_fewest_steps().map(|solution| replay(&board, &solution)), best);

        let Some(path) = zero_one_bfs(&board) else { return Ok(()) };
        let mut box_at = board.start().box_at;
        for (action, stance) in path.moves().iter().zip(&path.states()[1..]) {
            if let Action::Push(way) = *action {
                box_at = box_at.step(way);
            }
            prop_assert_eq!(board.box_cell(*stance), box_at);
        }
    }

    #[test]
    fn a_board_prints_as_text_that_parses_to_it(board in boards()) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn a_box_on_its_target_costs_nothing_even_out_of_reach() {
    let board: Board = "@#*".parse().unwrap();
    assert_eq!(
        (
            board.min_pushes(),
            board.solve_fewest_steps().unwrap().to_string()
        ),
        (Some(0), String::new())
    );
}

#[test]
fn an_illegal_move_says_why() {
    use MoveFault::*;
    let board: Board = "#SB.#\n..T..".parse().unwrap();
    let fault = |letters| board.play(letters).unwrap_err().fault;
    assert_eq!(
        ["u", "l", "RR", "rU", "D", "drU", "x"].map(fault),
        [
            OffBoard,
            Wall,
            BoxBlocked,
            UnmarkedPush,
            NothingToPush,
            OffBoard,
            UnknownLetter
        ]
    );
    assert!(!board.is_solved(board.play("R").unwrap()));
}

#[test]
fn moves_are_read_as_people_write_them() {
    let board: Board = "S.....\n.B....\n......\n.....T".parse().unwrap();
    let wanted = board.play("dRRRurDDldR");
    assert!(board.is_solved(wanted.unwrap()));
    for written in [
        "d3Rur2DldR",
        "drrrurddldr",
        "sEEEneSSwsE",
        "d, R3, u, r, D2, l, d, R",
        "d3\nRur2(D)ldR",
        "d(R)3urD2 ldR",
    ] {
        assert_eq!(board.play(written), wanted, "{written}");
    }
    assert_eq!(board.play("2(r2(rl))"), board.play("(r(rl)2)2"));
    let fault = |letters| board.play(letters).unwrap_err().fault;
    assert_eq!(
        ["0r", "2(r", "r)", "3", "2r r2,", "9999(9999(9999(rl)))"].map(fault)[..],
        {
            use MoveFault::*;
            [
                BadCount,
                BadCount,
                BadCount,
                AmbiguousCount,
                AmbiguousCount,
                TooManyMoves,
            ]
        }
    );
}

#[test]
fn a_board_built_in_code_is_checked() {
    let floor = Grid::from_vec(Size::new(1, 4), vec![true, true, true, false]).unwrap();
    let fault = |cols: [usize; 3]| {
        let [player, box_at, target] = cols.map(|col| Cell::new(0, col));
        Board::new(&floor, Position { player, box_at }, target)
            .unwrap_err()
            .fault
    };
    assert_eq!(
        [[3, 0, 1], [0, 4, 1], [0, 1, 3], [1, 1, 2]].map(fault),
        ["player", "box", "target", "player"].map(BoardFault::Misplaced)
    );
    let start = Position {
        player: Cell::new(0, 0),
        box_at: Cell::new(0, 1),
    };
    assert_eq!(
        Board::new(&Grid::new(Size::new(0, 0), true), start, start.box_at)
            .unwrap_err()
            .fault,
        BoardFault::Empty
    );
}

#[test]
fn a_long_solution_is_drawn_as_one_route() {
    let board: Board = format!("S..B{}T", ".".repeat(30)).parse().unwrap();
    let drawing = board.solve().unwrap().draw().to_string();
    assert_eq!(
        drawing.lines().nth(1),
        Some(&*format!("SooB{}T", ">".repeat(30)))
    );
}

#[test]
fn frames_wrap_at_the_edge_of_the_page() {
    let board: Board = format!("SB{}T", ".".repeat(15)).parse().unwrap();
    let drawing = board.solve().unwrap().draw().to_string();
    assert_eq!(drawing.matches('S').count(), 17);
    assert_eq!(drawing.lines().map(str::len).max(), Some(3 * 18 + 2 * 3));
}
