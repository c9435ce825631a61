//! Cells, directions and grids.

use flatsearch::grid::{BoardFault, Cell, Direction, Grid, Size};

#[test]
fn directions_agree_with_each_other() {
    let middle = Cell::new(5, 5);
    assert_eq!(
        middle.neighbors(),
        [(4, 5), (5, 6), (6, 5), (5, 4)].map(Cell::from)
    );
    for (place, direction) in Direction::ALL.into_iter().enumerate() {
        assert_eq!(direction.turn_right(), Direction::ALL[(place + 1) % 4]);
        assert_eq!(direction.turn_right().turn_left(), direction);
        assert_eq!(middle.step(direction).step(direction.opposite()), middle);
        assert_eq!(direction.to_string(), "URDL"[place..=place]);
        assert_eq!(
            Direction::from_letter(direction.letter().to_ascii_lowercase()),
            Some(direction)
        );
    }
    assert_eq!(Cell::new(1, 9).manhattan(Cell::new(4, 2)), 10);
}

#[test]
fn a_grid_holds_a_value_for_each_cell() {
    let size = Size::new(2, 3);
    let mut grid = Grid::from_fn(size, |cell| 10 * cell.row + cell.col);
    assert_eq!(
        Grid::from_vec(size, vec![0, 1, 2, 10, 11, 12]).as_ref(),
        Some(&grid)
    );
    assert_eq!(Grid::from_vec(size, vec![0; 5]), None);
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[0, 1, 2], [10, 11, 12]]);
    assert_eq!(
        (grid.find(&12), grid.find(&3)),
        (Some(Cell::new(1, 2)), None)
    );
    assert!(
        grid.iter()
            .map(|(cell, &value)| (cell, value))
            .eq(size.cells().map(|cell| (cell, grid[cell])))
    );
    for outside in [
        Cell::new(0, 3),
        Cell::new(2, 0),
        Cell::new(0, 0).step(Direction::Left),
    ] {
        assert_eq!(grid.get(outside), None);
        assert_eq!(grid.get_mut(outside), None);
    }
    assert_eq!(
        format!("{:3}", grid.map(|value| value + 1)),
        "  1  2  3\n 11 12 13\n"
    );
    assert_eq!(Grid::new(Size::new(usize::MAX, 0), 0).iter().count(), 0);
}

#[test]
#[should_panic(expected = "outside")]
fn a_column_past_the_end_is_not_the_next_row() {
    let _ = Grid::new(Size::new(2, 2), 0)[Cell::new(0, 2)];
}

#[test]
fn a_grid_is_read_as_people_save_it() {
    let clean: Grid<char> = "ab\ncd".parse().unwrap();
    for text in ["\u{feff}ab\r\ncd\r\n", "ab\rcd\r", "\n\n  ab \n  cd\n\n"] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text:?}");
    }
    assert_eq!(
        Grid::parse("a \n b\n", Some).unwrap().as_slice(),
        ['a', ' ', ' ', 'b']
    );
}

#[test]
fn a_bad_grid_is_refused_with_its_place() {
    let error = |text| {
        let error = Grid::parse(text, |digit| digit.to_digit(10)).unwrap_err();
        (error.line, error.column, error.fault)
    };
    assert_eq!(
        error("12\n3x"),
        (
            2,
            2,
            BoardFault::UnknownTile {
                tile: 'x',
                known: ""
            }
        )
    );
    assert_eq!(
        error("12\n3"),
        (
            2,
            2,
            BoardFault::RowLength {
                found: 1,
                expected: 2
            }
        )
    );
    assert_eq!(
        error("12\n\n\n34"),
        (
            2,
            1,
            BoardFault::RowLength {
                found: 0,
                expected: 2
            }
        )
    );
    let spaced = " ab\n S  E".parse::<Grid<char>>().unwrap_err();
    assert_eq!(
        (spaced.line, spaced.column, spaced.fault),
        (2, 3, BoardFault::SpaceInRow)
    );
    assert_eq!(error(" \n"), (1, 1, BoardFault::NoBoard));
}

#[test]
fn a_grid_gives_its_neighbors_and_its_values() {
    assert_eq!(Grid::new(Size::new(2, 3), ()).iter().skip(1).len(), 5);
    let mut grid = Grid::from_fn(Size::new(3, 3), |cell| 3 * cell.row + cell.col);
    let values = |cells: &mut dyn Iterator<Item = (Cell, &usize)>| {
        cells.map(|(_, &value)| value).collect::<Vec<_>>()
    };
    assert_eq!(
        values(&mut grid.neighbors8(Cell::new(1, 1))),
        [1, 2, 5, 8, 7, 6, 3, 0]
    );
    assert_eq!(values(&mut grid.neighbors8(Cell::new(0, 0))), [1, 4, 3]);
    assert_eq!(values(&mut grid.neighbors(Cell::new(0, 2))), [5, 1]);
    for (cell, value) in grid.iter_mut() {
        *value -= cell.col;
    }
    grid.as_mut_slice()[8] = 9;
    assert!(
        grid.clone()
            .into_iter()
            .map(|(cell, _)| cell)
            .eq(grid.size().cells())
    );
    assert_eq!(grid.into_vec(), [0, 0, 0, 3, 3, 3, 6, 6, 9]);
}
