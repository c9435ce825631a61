//! What the library's types print, for people and for debugging.

use flatsearch::grid::{Cell, Direction, Lattice, OctileMap, Size, Walker};
use flatsearch::{Search, Uncountable, Workspace, from_fn, push_box, rolling_block, sokoban};
use std::fmt::Debug;

#[test]
fn types_that_hold_closures_or_much_data_can_be_debugged() {
    let line = from_fn([0u8], |&n, out| {
        assert_eq!(format!("{out:?}"), "Sink { .. }");
        out.push_if(n < 3, 1u8, n + 1);
    });
    let line = line.within(0..4).goal(|&n| n == 3).weighted();
    let size = Size::new(2, 3);
    let field = Search::bfs(&line).distances();
    let map = Lattice::<Walker>::new(size, |_| true);
    let mut ranked = Search::dijkstra(&line).ranked_paths();
    ranked.next();
    let cases: [(&dyn Debug, &str); 14] = [
        (&line, "FromFn { starts: [0], bounds: 0..4, .. }"),
        (
            &Search::astar(&line, |_| 0).max_states(9),
            "AStar(..), max_cost: None, limits: Limited { max_states: 9",
        ),
        (&Search::ida_star(&line, |_| 0), "IdaStar(..)"),
        (
            &Search::bfs(&line).start(),
            "Running { stats: Stats { reached: 1",
        ),
        (&Search::bfs(&line).layers(), "Layers { stats: Some("),
        (&Search::bfs(&line).regions(), "Regions { stats:"),
        (&Search::bfs(&line).table::<u8>(), "Table { len: 4"),
        (&ranked, "RankedPaths { given: 1,"),
        (&field, "{0: 0, 1: 1, 2: 2, 3: 3}"),
        (&field.iter(), "DistancesIter { len: 4"),
        (&Workspace::new(), "Workspace"),
        (&map, "Lattice { size: Size { rows: 2, cols: 3 }"),
        (
            &map.route([Cell::new(1, 2)], []),
            "starts: [Cell { row: 1, col: 2 }], goals: []",
        ),
        (&OctileMap::new(size, |_| true), "OctileMap { size:"),
    ];
    for (value, part) in cases {
        assert!(format!("{value:?}").contains(part), "{value:?}");
    }
}

#[test]
fn errors_and_moves_print_as_words_and_letters() {
    assert!(
        Uncountable::Cycle.to_string().contains("cycle")
            && Uncountable::Overflow.to_string().contains("128")
    );
    let moves = [false, true].map(|pushes| {
        push_box::Move {
            direction: Direction::Left,
            pushes,
        }
        .to_string()
    });
    assert_eq!(moves, ["l", "L"]);
}

#[test]
fn a_drawing_has_a_colour_for_each_kind_of_tile() {
    let styles = |drawing: flatsearch::grid::Drawing| -> Vec<String> {
        let drawn = drawing.colored(true).to_string();
        let first_frame = drawn
            .lines()
            .nth(1)
            .unwrap()
            .split("\x1b[0m")
            .next()
            .unwrap();
        first_frame
            .split("\x1b[0;")
            .skip(1)
            .map(String::from)
            .collect()
    };
    let block: rolling_block::Board = "#X.EO..".parse().unwrap();
    assert_eq!(
        styles(block.solve().unwrap().draw()),
        ["34m#", "1;33mX", "2m.", "31mE", "1;32mO", "2m.."]
    );
    let level: sokoban::Level = "#@$.".parse().unwrap();
    assert_eq!(
        styles(level.solve().unwrap().unwrap().draw()),
        ["34m#", "1;36m@", "1;33m$", "1;32m."]
    );
}

#[test]
fn frames_wrap_at_eighty_columns() {
    let level: sokoban::Level = format!("@${}.", " ".repeat(14)).parse().unwrap();
    let drawing = level.solve().unwrap().unwrap().draw().to_string();
    assert_eq!(
        drawing.lines().next(),
        Some(&*format!("{:20}{:20}{:20}3 R", "start", "1 R", "2 R"))
    );
    assert!(drawing.lines().all(|line| line.len() <= 80) && drawing.contains("15 R"));
}
