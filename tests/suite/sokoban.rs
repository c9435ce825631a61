//! Sokoban against a search with no pruning at all.

use flatsearch::grid::{BoardFault, Cell, Direction, Grid, MoveFault, Size};
use flatsearch::sokoban::{Level, MAX_CELLS, Position};
use flatsearch::{Problem, Search, Stopped, ZeroOne, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

/// The fewest pushes from `position`, by trying every step.
fn brute_force(level: &Level, position: &Position) -> Option<u64> {
    let steps = from_fn(
        [(position.player, position.boxes.clone())],
        |(player, boxes), out| {
            for way in Direction::ALL {
                let player = player.step(way);
                let mut boxes = boxes.clone();
                let pushed = boxes.iter().position(|&cell| cell == player);
                let entered = if pushed.is_some() {
                    player.step(way)
                } else {
                    player
                };
                if level.is_floor(entered) && !boxes.contains(&entered) {
                    if let Some(number) = pushed {
                        boxes[number] = entered;
                    }
                    boxes.sort();
                    out.push(ZeroOne::from(pushed.is_some()), (player, boxes));
                }
            }
        },
    );
    Search::zero_one_bfs(steps.goal(|(_, boxes)| boxes == level.goals()).weighted()).cost()
}

/// Crowded levels. The boxes are pulled off their goals, so most can be solved, and then one may be put anywhere.
fn levels() -> impl Strategy<Value = Level> {
    let size = (3..6usize, 4..6usize).prop_map(|(rows, cols)| Size::new(rows, cols));
    let pulls = vec((0..4usize, prop::bool::weighted(0.8)), 0..80);
    (
        size,
        vec(prop::bool::weighted(0.85), 25),
        vec(any::<Index>(), 3..7),
        pulls,
        prop::option::weighted(0.3, any::<Index>()),
    )
        .prop_filter_map(
            "everything needs a cell of its own",
            |(size, open, picks, pulls, stray)| {
                let floor = Grid::from_fn(size, |cell| open[5 * cell.row + cell.col]);
                let mut free: Vec<Cell> = size.cells().filter(|&cell| floor[cell]).collect();
                let mut goals = picks
                    .iter()
                    .map(|pick| {
                        (!free.is_empty()).then(|| free.swap_remove(pick.index(free.len())))
                    })
                    .collect::<Option<Vec<_>>>()?;
                let mut player = goals.pop()?;
                let mut boxes = goals.clone();
                for (way, pulls) in pulls {
                    let next = player.step(Direction::ALL[way]);
                    let behind = player.step(Direction::ALL[way].opposite());
                    if floor.get(next) == Some(&true) && !boxes.contains(&next) {
                        for cell in boxes.iter_mut().filter(|cell| pulls && **cell == behind) {
                            *cell = player;
                        }
                        player = next;
                    }
                }
                if let Some(pick) = stray {
                    boxes[0] = size.cells().nth(pick.index(size.rows * size.cols)).unwrap();
                }
                Level::new(&floor, Position { player, boxes }, goals).ok()
            },
        )
}

/// The least sum of pushes over every way to pair boxes with goals, each box alone on the floor.
fn cheapest_pairing(level: &Level, player: Cell, boxes: &[Cell], goals: &[Cell]) -> Option<u64> {
    let Some((&first, rest)) = boxes.split_first() else {
        return Some(0);
    };
    let floor = Grid::from_fn(level.size(), |cell| level.is_floor(cell));
    let with_goal = |&goal: &Cell| {
        let alone = flatsearch::push_box::Board::new(
            &floor,
            flatsearch::push_box::Position {
                player,
                box_at: first,
            },
            goal,
        )
        .unwrap();
        let others: Vec<Cell> = goals
            .iter()
            .copied()
            .filter(|&other| other != goal)
            .collect();
        Some(alone.min_pushes()? + cheapest_pairing(level, player, rest, &others)?)
    };
    goals.iter().filter_map(with_goal).min()
}

proptest! {
    #![proptest_config(crate::seeded(1200))]

    #[test]
    fn solutions_have_the_fewest_pushes_and_replay(level in levels()) {
        let solution = level.solve().unwrap();
        prop_assert_eq!(solution.as_ref().map(|solution| solution.pushes().len() as u64), brute_force(&level, level.start()), "\n{}", level);
        prop_assert_eq!(level.to_string().parse(), Ok(level.clone()));
        let Some(solution) = solution else { return Ok(()) };
        let end = level.play(&solution.to_string()).unwrap();
        prop_assert!(level.is_solved(&end) && solution.positions().last() == Some(end));
        prop_assert_eq!(solution.moves().filter(|mv| mv.pushes).count(), solution.pushes().len());
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    /// A whole search could hide a wrong pruning behind another way that is as good, so this looks at single states.
    #[test]
    fn each_state_keeps_a_best_push_and_has_the_matching_as_its_heuristic(level in levels()) {
        for stance in Search::bfs(&level).layers().flat_map(|(_, stances)| stances).take(12) {
            let position = level.position(&stance);
            prop_assert_eq!(Some(stance.estimate()), cheapest_pairing(&level, position.player, &position.boxes, level.goals()));
            let is_free = |cell| level.is_floor(cell) && !position.boxes.contains(&cell);
            let walk = from_fn([position.player], |cell, out| cell.neighbors().into_iter().for_each(|next| out.push_if(is_free(next), (), next)));
            prop_assert!(Search::bfs(walk).distances().iter().all(|(&cell, _)| cell >= position.player));

            let mut successors = Vec::new();
            level.successors(&stance, &mut successors);
            let by_a_push = successors.iter().filter_map(|(_, next)| Some(1 + brute_force(&level, &level.position(next))?)).min();
            prop_assert!(level.is_solved(&position) || by_a_push == brute_force(&level, &position), "\n{}", level.picture(&position));
        }
    }
}

/// How many pushes are tried from the start.
fn tried(level: &str) -> usize {
    let (level, mut successors): (Level, _) = (level.parse().unwrap(), Vec::new());
    for start in level.starts() {
        level.successors(&start, &mut successors);
    }
    successors.len()
}

#[test]
fn each_method_prunes() {
    assert_eq!(
        tried("#@$-#|#-.-#|#---#"),
        0,
        "into a corner, or along a wall with no goal"
    );
    assert_eq!(
        tried("#.-$--.#|#---$--#|#------#|#---@--#"),
        5,
        "all but the push that freezes two against the wall"
    );
    assert_eq!(
        tried("#------###|#-$-@--$-.#|#--.---###|#------#"),
        1,
        "only into the corral"
    );
    assert_eq!(
        tried("#.-$-$-@-#|#--------#|#---.----#|#--------#"),
        0,
        "two boxes on a wall with one goal"
    );
}

/// A hall of `side` by `side` with `count` boxes, each one push from its goal.
fn hall(side: usize, count: usize) -> Result<Level, flatsearch::grid::BoardError> {
    let boxes: Vec<Cell> = Size::new(side / 3, side / 4)
        .cells()
        .map(|cell| Cell::new(3 * cell.row + 1, 4 * cell.col + 1))
        .take(count)
        .collect();
    let goals: Vec<Cell> = boxes
        .iter()
        .map(|cell| cell.step(Direction::Right))
        .collect();
    Level::new(
        &Grid::new(Size::new(side, side), true),
        Position {
            player: Cell::new(0, 0),
            boxes,
        },
        goals,
    )
}

#[test]
fn large_levels_are_solved_or_given_up_on_within_their_memory() {
    assert_eq!(
        hall(44, 105)
            .unwrap()
            .solve()
            .unwrap()
            .unwrap()
            .pushes()
            .len(),
        105
    );
    for count in [15, 60, 700] {
        let level = hall(100, count).unwrap();
        let blind = Search::astar(&level, |_| 0).max_states(level.states_within(8 << 20));
        assert!(
            crate::meter::peak(|| assert_eq!(blind.path(), Err(Stopped::MaxStates)))
                < if count < 100 { 8 << 20 } else { 20 << 20 }
        );
    }
    assert_eq!(
        hall(127, 1).unwrap_err().fault,
        BoardFault::LevelTooLarge { most: MAX_CELLS }
    );
}

#[test]
fn what_is_shut_away_must_be_in_place_already() {
    let pushes = |level: &str| {
        level
            .parse::<Level>()
            .unwrap()
            .solve()
            .unwrap()
            .map(|solution| solution.pushes().len())
    };
    assert_eq!(
        ["#@$.#*#", "#@#*#", "#@$-#.#", "#@$.#$.#"].map(pushes),
        [Some(1), Some(0), None, None]
    );
}

#[test]
fn levels_are_equal_whatever_their_titles() {
    let [plain, titled, other] =
        ["#@$ .#", "; Easy\n#@$ .#", "#@ $.#"].map(|text| text.parse::<Level>().unwrap());
    assert!(plain == titled && plain != other && !plain.is_solved(plain.start()));
    assert_eq!((plain.title(), titled.title()), (None, Some("Easy")));
    // Only a title names the level above it.
    assert_eq!(
        "; Easy\n#@$ .#\n; The next one"
            .parse::<Level>()
            .unwrap()
            .title(),
        Some("Easy")
    );
}

#[test]
fn bad_levels_and_moves_say_why() {
    assert_eq!(
        "#@$$.#".parse::<Level>().unwrap_err().fault,
        BoardFault::Unbalanced { boxes: 2, goals: 1 }
    );
    assert_eq!(
        "#@$$..#"
            .parse::<Level>()
            .unwrap()
            .play("R")
            .unwrap_err()
            .fault,
        MoveFault::TwoBoxes
    );
    let fault = |cols: &[usize]| {
        let cells: Vec<Cell> = cols.iter().map(|&col| Cell::new(0, col)).collect();
        let (boxes, goals) = cells[1..].split_at(cells.len() / 2);
        Level::new(
            &Grid::new(Size::new(1, 5), true),
            Position {
                player: cells[0],
                boxes: boxes.into(),
            },
            goals.to_vec(),
        )
        .unwrap_err()
        .fault
    };
    assert_eq!(
        [&[0, 0, 1][..], &[0, 1, 1, 2, 3], &[0, 1, 5]].map(fault),
        ["player", "box", "goal"].map(BoardFault::Misplaced)
    );
    let of_width = |cols: usize| format!("@$.{}#", cols - 3).parse::<Level>().is_ok();
    assert_eq!([MAX_CELLS, MAX_CELLS + 1].map(of_width), [true, false]);
    assert_eq!(fault(&[0]), BoardFault::Missing("box ($)"));
}
