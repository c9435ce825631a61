//! The rolling block against a model of a real 1×1×2 solid.

use flatsearch::bfs;
use flatsearch::grid::{BoardFault, Cell, Direction, Grid, MoveFault, Size};
use flatsearch::rolling_block::{Block, Board, Ground, Pose};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::{HashSet, VecDeque};

/// The block's corner and its extents: down, right and up from the floor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Solid([isize; 2], [isize; 3]);

impl Solid {
    fn of(block: Block) -> Self {
        let extents = match block.pose() {
            Pose::Standing => [1, 1, 2],
            Pose::AlongRow => [1, 2, 1],
            Pose::AlongColumn => [2, 1, 1],
        };
        Self(
            [block.cell().row as isize, block.cell().col as isize],
            extents,
        )
    }

    fn tip(self, direction: Direction, board: &Board) -> Option<Self> {
        let Self(mut corner, mut extents) = self;
        let (rows, cols) = direction.offset();
        let axis = usize::from(rows == 0);
        corner[axis] += if rows + cols > 0 {
            extents[axis]
        } else {
            -extents[2]
        };
        extents.swap(axis, 2);
        let under = Size::new(extents[0] as usize, extents[1] as usize).cells();
        let bears = |ground| {
            ground == Some(Ground::Firm) || (ground == Some(Ground::Fragile) && extents[2] == 1)
        };
        under
            .map(|cell| board.ground(cell.offset(corner[0], corner[1])))
            .all(bears)
            .then_some(Self(corner, extents))
    }
}

fn brute_force(board: &Board) -> Option<u64> {
    let goal = Solid::of(Block::new(board.goal(), Pose::Standing));
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(Solid::of(board.start()), 0)]);
    while let Some((solid, moves)) = queue.pop_front() {
        if solid == goal {
            return Some(moves);
        }
        if seen.insert(solid) {
            queue.extend(
                Direction::ALL
                    .into_iter()
                    .filter_map(|way| solid.tip(way, board))
                    .map(|next| (next, moves + 1)),
            );
        }
    }
    None
}

pub fn boards() -> impl Strategy<Value = Board> {
    let ground =
        prop_oneof![8 => Just(Ground::Firm), 1 => Just(Ground::Hole), 1 => Just(Ground::Fragile)];
    (1..12usize, 2..20usize)
        .prop_flat_map(move |(rows, cols)| {
            let cell = || (0..rows, 0..cols).prop_map(Cell::from);
            let pose = select(&[Pose::Standing, Pose::AlongRow, Pose::AlongColumn][..]);
            (
                Just(Size::new(rows, cols)),
                vec(ground.clone(), rows * cols),
                cell(),
                pose,
                cell(),
            )
        })
        .prop_filter_map(
            "the block and the goal need firm ground",
            |(size, ground, cell, pose, goal)| {
                Board::new(&Grid::from_vec(size, ground)?, Block::new(cell, pose), goal).ok()
            },
        )
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn solutions_are_shortest_and_replay(board in boards()) {
        let best = brute_force(&board);
        let solution = board.solve();
        let path = bfs(&board);
        prop_assert_eq!((board.min_moves(), solution.is_some(), path.is_some()), (best, best.is_some(), best.is_some()));
        let (Some(solution), Some(path)) = (solution, path) else { return Ok(()) };
        for (moves, positions) in [(solution.moves(), solution.positions()), (path.moves(), path.states())] {
            prop_assert_eq!((Some(moves.len() as u64), positions[0]), (best, board.start()));
            prop_assert!(positions.windows(2).zip(moves).all(|(hop, &way)| Solid::of(hop[0]).tip(way, &board) == Some(Solid::of(hop[1]))));
            prop_assert!(board.is_solved(positions[moves.len()]));
        }
        prop_assert!(board.is_solved(board.play(&solution.to_string()).unwrap()));
    }

    #[test]
    fn play_stops_at_the_first_illegal_move(board in boards(), moves in vec(select(&Direction::ALL[..]), 0..6)) {
        let letters: String = moves.iter().map(|way| format!("{way}, ").to_lowercase()).collect();
        let wanted = moves.iter().zip(1..).try_fold(Solid::of(board.start()), |solid, (&way, number)| solid.tip(way, &board).ok_or(number));
        prop_assert!(board.play(&letters).map(Solid::of).map_err(|error| error.number) == wanted);
    }

    #[test]
    fn a_board_prints_as_text_that_parses_to_it(board in boards()) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn the_block_may_not_hang_over_the_edge() {
    assert_eq!("XO\n..".parse::<Board>().unwrap().min_moves(), None);
}

#[test]
fn an_illegal_move_says_why() {
    let board: Board = "X..E.O\n......\n#.....".parse().unwrap();
    let fault = |letters| board.play(letters).unwrap_err().fault;
    assert_eq!(
        ["U", "D", "RR", "R?"].map(fault),
        [
            MoveFault::OffBoard,
            MoveFault::Hole,
            MoveFault::Fragile,
            MoveFault::UnknownLetter
        ]
    );
    assert!(
        board
            .play("\x1b")
            .unwrap_err()
            .to_string()
            .contains(r"'\u{1b}'")
    );
    assert_eq!(fault("R2D"), MoveFault::AmbiguousCount);
    assert_eq!(board.play("R, D2, U2"), board.play("R 2D 2U"));
    assert!(!board.is_solved(board.play("R").unwrap()));
}

#[test]
fn counts_may_be_long_and_nested_within_their_limits() {
    let board: Board = format!("X{}O", ".".repeat(20)).parse().unwrap();
    assert_eq!(board.play("R14, L12"), board.play("RR"));
    let nested = |depth| board.play(&format!("R1 {}R{}", "(".repeat(depth), ")".repeat(depth)));
    assert_eq!(
        (nested(16), nested(17).unwrap_err().fault),
        (board.play("RR"), MoveFault::BadCount)
    );
    let error = board.play("RR, 0R").unwrap_err();
    assert_eq!(
        (error.number, error.letter, error.fault),
        (3, '0', MoveFault::BadCount)
    );
    assert_eq!(
        board
            .play(&format!("R{}", "9".repeat(30)))
            .unwrap_err()
            .fault,
        MoveFault::TooManyMoves
    );
}

#[test]
fn a_board_built_in_code_is_checked() {
    let ground = Grid::from_vec(
        Size::new(1, 4),
        vec![Ground::Firm, Ground::Firm, Ground::Fragile, Ground::Firm],
    )
    .unwrap();
    let error = |col, pose, goal| {
        let error = Board::new(
            &ground,
            Block::new(Cell::new(0, col), pose),
            Cell::new(0, goal),
        )
        .unwrap_err();
        (error.line, error.column, error.fault)
    };
    assert_eq!(
        error(1, Pose::AlongRow, 3),
        (1, 3, BoardFault::Misplaced("block"))
    );
    assert_eq!(
        error(0, Pose::AlongColumn, 3),
        (2, 1, BoardFault::Misplaced("block"))
    );
    assert_eq!(
        error(usize::MAX, Pose::Standing, 3).2,
        BoardFault::Misplaced("block")
    );
    assert_eq!(
        error(0, Pose::AlongRow, 1),
        (1, 2, BoardFault::Misplaced("goal"))
    );
    assert_eq!(
        error(0, Pose::Standing, 4),
        (1, 5, BoardFault::Misplaced("goal"))
    );
}

#[test]
fn a_long_solution_is_drawn_as_one_route() {
    let board: Board = format!("X{}O", ".".repeat(26)).parse().unwrap();
    let drawing = board.solve().unwrap().draw();
    assert_eq!(
        drawing.to_string().lines().nth(1),
        Some(&*format!("X{}O", ">".repeat(26)))
    );
    assert!(
        !drawing.to_string().contains('\x1b')
            && drawing.colored(true).to_string().contains("\x1b[0;1;33mX")
    );
}
