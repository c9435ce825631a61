//! The whole game against a model that keeps sets of cells, and its rules as text.

use flatsearch::grid::{BoardFault, Cell, Direction, Grid, MoveFault, Size};
use flatsearch::rolling_block::game::{Action, Level, MAX_BRIDGES, MAX_RULES, Rule, Switch};
use flatsearch::rolling_block::{Block, Board, Ground, Pose};
use flatsearch::{Problem, Search, State};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::{BTreeSet, HashSet, VecDeque};

type Cells = BTreeSet<Cell>;

/// The cells that are covered, and those that are no hole.
type Model = (Cells, Cells);

fn model_moves(level: &Level, (covered, floor): &Model) -> Vec<Model> {
    let is_split =
        covered.len() == 2 && covered.first().unwrap().manhattan(*covered.last().unwrap()) > 1;
    let mut landings: Vec<(Cells, Cells)> = Vec::new();
    for way in Direction::ALL {
        let ahead: Cells = covered.iter().map(|cell| cell.step(way)).collect();
        match covered.first().unwrap() {
            _ if is_split => landings.extend(
                covered
                    .iter()
                    .map(|&cube| ([cube.step(way)].into(), covered - &[cube].into())),
            ),
            cell if covered.len() == 1 => {
                landings.push((&ahead | &[cell.step(way).step(way)].into(), Cells::new()))
            }
            _ => landings.push((&ahead - covered, Cells::new())),
        }
    }
    let press = |(landed, staying): (Cells, Cells)| {
        let mut covered = &landed | &staying;
        let mut after = floor.clone();
        let stands = covered.len() == 1;
        let cracks = stands && level.board().ground(*landed.first()?) == Some(Ground::Fragile);
        for rule in level.rules() {
            match rule {
                Rule::Switch {
                    kind,
                    at,
                    action,
                    cells,
                } if landed.contains(at) && (stands || *kind == Switch::Soft) => {
                    let cells: Cells = cells.iter().copied().collect();
                    after = match action {
                        Action::Opens => &after | &cells,
                        Action::Closes => &after - &cells,
                        Action::Toggles => &after ^ &cells,
                    };
                }
                Rule::Split { at, to } if stands && landed.contains(at) => covered = (*to).into(),
                _ => {}
            }
        }
        (landed.is_subset(floor) && !cracks && covered.is_subset(&after))
            .then_some((covered, after))
    };
    landings.into_iter().filter_map(press).collect()
}

/// The fewest moves, and how many positions can be reached.
fn brute_force(level: &Level) -> (Option<u64>, usize) {
    let board = level.board();
    let floor = board
        .size()
        .cells()
        .filter(|&cell| board.ground(cell) != Some(Ground::Hole))
        .collect();
    let mut seen = HashSet::new();
    let mut fewest = None;
    let mut queue = VecDeque::from([((board.start().cells().collect(), floor), 0)]);
    while let Some((model, moves)) = queue.pop_front() {
        if seen.insert(Model::clone(&model)) {
            fewest = fewest.or((model.0 == [board.goal()].into()).then_some(moves));
            queue.extend(
                model_moves(level, &model)
                    .into_iter()
                    .map(|next| (next, moves + 1)),
            );
        }
    }
    (fewest, seen.len())
}

/// Each has as many of some random rules as suit its board.
fn levels() -> impl Strategy<Value = Level> {
    let size = Size::new(4, 5);
    let cell = move || (0..size.rows, 0..size.cols).prop_map(Cell::from);
    let ground =
        prop_oneof![8 => Just(Ground::Firm), 1 => Just(Ground::Hole), 1 => Just(Ground::Fragile)];
    let actions = select(&[Action::Opens, Action::Closes, Action::Toggles][..]);
    let switch = (
        select(&[Switch::Soft, Switch::Heavy][..]),
        cell(),
        actions,
        vec(cell(), 1..3),
    );
    let rule = prop_oneof![
        3 => switch.prop_map(|(kind, at, action, cells)| Rule::Switch { kind, at, action, cells }),
        1 => (cell(), [cell(), cell()]).prop_map(|(at, to)| Rule::Split { at, to }),
    ];
    (vec(ground, 20), cell(), cell(), vec(rule, 0..12)).prop_filter_map(
        "firm ground",
        move |(ground, start, goal, rules)| {
            let board = Board::new(
                &Grid::from_vec(size, ground)?,
                Block::new(start, Pose::Standing),
                goal,
            )
            .ok()?;
            let add = |level: Level, rule| {
                Level::new(board.clone(), level.rules().iter().cloned().chain([rule]))
                    .unwrap_or(level)
            };
            Some(
                rules
                    .into_iter()
                    .fold(Level::new(board.clone(), []).ok()?, add),
            )
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn levels_agree_with_the_model(level in levels()) {
        let (fewest, positions) = brute_force(&level);
        prop_assert_eq!(level.min_moves(), Ok(fewest));
        let reached = Search::bfs(&level).distances();
        let indices: HashSet<usize> = reached.iter().filter_map(|(position, _)| position.flat_index(&level.bounds())).collect();
        prop_assert_eq!((reached.len(), indices.len()), (positions, positions));

        let solution = level.solve().unwrap();
        prop_assert_eq!(solution.as_ref().map(|solution| solution.moves().len() as u64), fewest);
        if let Some(solution) = solution {
            let end = level.play(&solution.to_string()).unwrap();
            prop_assert!(level.is_solved(end) && solution.positions().last() == Some(end));
        }
        prop_assert_eq!(level.to_string().parse(), Ok(level));
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn a_mistyped_rule_is_never_skipped(
        rule in select(&["soft 1,2 opens 1,5", "heavy 1,4 toggles 1,5 1,6", "split 1,4 to 1,1 1,7"][..]),
        (at, gone, typo) in (1..18usize, 0..2usize, "[a-zA-Z0-9 .,;:#(=-]?"),
    ) {
        let text = format!("X...##O\n{}{typo}{}", &rule[..at], &rule[at + gone..]);
        prop_assert!(text.parse::<Level>().map_or(true, |level| level.rules().len() == 1), "{}", text);
    }
}

#[test]
fn the_bundled_level_needs_each_of_its_rules() {
    let level: Level = include_str!("../../examples/boards/foundry.txt")
        .parse()
        .unwrap();
    assert_eq!(level.min_moves(), Ok(brute_force(&level).0));
    let drawing = level.solve().unwrap().unwrap().draw().to_string();
    assert!(
        ["--", "==", "x", "%"]
            .iter()
            .all(|symbol| drawing.contains(symbol))
    );
    for gone in level.rules() {
        let others = level.rules().iter().filter(|&rule| rule != gone).cloned();
        assert_eq!(
            Level::new(level.board().clone(), others)
                .unwrap()
                .min_moves(),
            Ok(None),
            "{gone}"
        );
    }
}

#[test]
fn s_turns_to_the_other_cube() {
    let level: Level = "X...#.....O\nsplit 1,4 to 1,9 1,6".parse().unwrap();
    let picture = |letters| level.picture(level.play(letters).unwrap()).to_string();
    assert_eq!(
        [picture("RR"), picture("rr s r")],
        ["...%#x..X.O\n", "...%#.X.x.O\n"]
    );
    assert_eq!(picture("2R S 2R"), "...%#..XX.O\n");
    for (letters, number, fault) in [
        ("RS", 2, MoveFault::NotSplit),
        ("RRSL", 3, MoveFault::Hole),
        ("E", 1, MoveFault::NotRollOrTurn),
    ] {
        assert_eq!(
            level
                .play(letters)
                .map_err(|error| (error.number, error.fault)),
            Err((number, fault))
        );
    }
}

#[test]
fn rules_may_be_typed_in_many_ways() {
    let clean: Level = "X...##O\nheavy 1,4 opens 1,5 1,6".parse().unwrap();
    for text in [
        "X...##O\r\n\tHEAVY  1,4\tOpens 1,5, 1,6 \r\n",
        "1 7\nX...##O\nheavy (1, 4): opens (1, 5); (1, 6) // the gate\n0 0",
        "Heavy going\nX...##O\n\n; the gate\nheavy 1,4 opens 1,5 1,6 # at last\n; heavy 1,4 opens 1,5\n\nSplit 2",
        "Level 3: soft and heavy\nX...##O\nheavy 1,4 opens 1,5 1,6\nIt takes 4 moves, and 1 heavy switch that opens it",
        "[\"X...##O\"]\nheavy 1,4 opens 1,5 1,6",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text}");
    }
    assert_eq!(
        clean.to_string().parse::<Board>().unwrap_err().fault,
        BoardFault::HasRules
    );
}

#[test]
fn a_mistyped_rule_is_named() {
    for (rule, column, cause) in [
        ("sotf 1,2 toggles 1,5", 1, "soft, heavy or split"),
        ("sotf 1,2 togles 1,5", 1, "soft, heavy or split"),
        ("1,2 toggles 1,5", 1, "soft, heavy or split"),
        ("soft 1,2 togles 1,5", 10, "opens, closes or toggles"),
        ("soft 1,2 1,5", 10, "opens, closes or toggles"),
        ("soft 1,2 opens 1,5; soft 1,2 opens 1,6", 21, "a cell"),
        ("soft 1,2 opens 1,5 # and 1,6", 20, "a cell"),
        ("Rule: soft 1,2 opens 1,5", 1, "before a note"),
        ("#1 soft 1,2 opens 1,5", 1, "before a note"),
        (
            "the round switch at (1, 2) raises the bridge",
            1,
            "before a note",
        ),
        ("  1,6", 3, "soft, heavy or split"),
        ("Soft 1 2 opens 1 5", 6, "a cell"),
        ("soft 0,2 opens 1,5", 6, "counted from 1"),
        ("soft 1,2 opens", 15, "a cell"),
        ("soft 1,2 opens 1,5 closes 1,6", 20, "a cell"),
        ("soft 1,2 opens 1,5 2,1", 20, "2,1 is outside"),
        ("soft 1,2 opens 1,3", 16, "not a '#' or a '.'"),
        ("soft 1,2 opens 1,7", 16, "not a '#' or a '.'"),
        ("soft 1,2 opens 1,2", 16, "it is a switch"),
        ("heavy 1,5 opens 1,6", 7, "not a '.'"),
        ("heavy 1,1 opens 1,6", 7, "not a '.'"),
        ("split 1,4 1,2 1,6", 11, "\"to\""),
        ("split 1,4 to 1,2", 17, "a cell"),
        ("split 1,4 to 1,2 1,2", 18, "both cubes"),
        ("split 1,4 to 1,2 1,6 1,3", 22, "only two"),
    ] {
        let error = format!("X.E.#.O\n{rule}").parse::<Level>().unwrap_err();
        assert!(
            (error.line, error.column) == (2, column) && error.to_string().contains(cause),
            "{rule}: {error}"
        );
    }
    for (text, line) in [
        ("soft 1,2 opens 1,3\nX..O", 1),
        ("X..O\n\nsoft 1,2 opens 1,3\nX..O", 3),
    ] {
        let error = text.parse::<Level>().unwrap_err();
        assert_eq!((error.line, error.fault), (line, BoardFault::StrayRule));
    }
}

#[test]
fn the_limits_are_exact() {
    let lane = format!("X{}O\n{}\n", ".".repeat(68), "#".repeat(70));
    let with = |rules: usize, bridges: usize| {
        let rule = |number: usize| format!("soft 1,{0} opens 2,{0}\n", 2 + number % bridges);
        (lane.clone() + &(0..rules).map(rule).collect::<String>())
            .parse::<Level>()
            .map_err(|error| (error.line, error.fault))
    };
    assert_eq!(
        with(MAX_RULES, MAX_BRIDGES).unwrap().rules().len(),
        MAX_RULES
    );
    assert_eq!(
        with(65, MAX_BRIDGES + 1),
        Err((67, BoardFault::TooManyBridges { most: MAX_BRIDGES }))
    );
    assert_eq!(
        with(MAX_RULES + 1, 1),
        Err((MAX_RULES + 3, BoardFault::TooManyRules { most: MAX_RULES }))
    );

    // However many cells it has, this is one bridge.
    let cells: String = (1..=70).map(|col| format!(" 2,{col}")).collect();
    let level: Level = format!("{lane}soft 1,2 toggles{cells}").parse().unwrap();
    assert_eq!(level.bounds().0, 0..2);
}

#[test]
fn a_rule_on_the_line_of_a_list_is_obeyed() {
    let level: Level = "[\"X...##O\"] heavy 1,4 opens 1,5 1,6".parse().unwrap();
    assert_eq!(level.min_moves(), Ok(Some(4)));
}
