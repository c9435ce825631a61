//! Lines of sight, smoothing and wide units, against their definitions.

use flatsearch::Search;
use flatsearch::grid::{Cell, OctileMap, Size};
use proptest::collection::vec;
use proptest::prelude::*;

/// A map, wide or tall, and two cells on it.
pub fn trips() -> impl Strategy<Value = (OctileMap, Cell, Cell)> {
    (1..14usize, 1..150usize, any::<bool>(), 1..25usize).prop_flat_map(
        |(short, long, is_tall, percent)| {
            let size = if is_tall {
                Size::new(long, short)
            } else {
                Size::new(short, long)
            };
            let cell = (0..size.rows, 0..size.cols).prop_map(|(row, col)| Cell::new(row, col));
            (
                vec(cell.clone(), 0..=short * long * percent * percent / 2000),
                cell.clone(),
                cell,
            )
                .prop_map(move |(walls, a, b)| {
                    let mut map = OctileMap::new(size, |_| true);
                    for wall in walls {
                        map.set(wall, false);
                    }
                    (map, a, b)
                })
        },
    )
}

/// A segment misses a square if that lies outside its box, or has all its corners strictly on one side.
fn sees(map: &OctileMap, a: Cell, b: Cell) -> bool {
    map.size()
        .cells()
        .filter(|&cell| !map.is_open(cell))
        .all(|wall| {
            let [a, b, wall] = [a, b, wall].map(|cell| (2 * cell.row as i64, 2 * cell.col as i64));
            let sides = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(row, col)| {
                ((b.0 - a.0) * (wall.1 + col - a.1) - (b.1 - a.1) * (wall.0 + row - a.0)).signum()
            });
            (wall.0 - a.0) * (wall.0 - b.0) > 0
                || (wall.1 - a.1) * (wall.1 - b.1) > 0
                || sides.iter().sum::<i64>().abs() == 4
        })
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn sight_is_what_the_segment_touches((map, a, b) in trips()) {
        for to in map.size().cells().filter(|cell| cell.manhattan(a) < 5).chain([b]) {
            prop_assert_eq!((map.sees(a, to), map.sees(to, a)), (sees(&map, a, to), sees(&map, a, to)));
        }
        prop_assert!(!map.sees(a, Cell::new(usize::MAX, 0)));
    }

    #[test]
    fn a_smoothed_path_is_in_sight_and_no_longer((map, a, b) in trips()) {
        let Some(path) = Search::jump_points(map.between(a, b)).path() else { return Ok(()) };
        let waypoints = map.smooth(path.states());
        prop_assert_eq!((waypoints.first(), waypoints.last()), (Some(&a), Some(&b)));
        prop_assert!(waypoints.windows(2).all(|leg| sees(&map, leg[0], leg[1])));
        prop_assert!(waypoints.windows(3).all(|legs| !sees(&map, legs[0], legs[2])));
        let length = |leg: &[Cell]| (leg[0].row.abs_diff(leg[1].row) as f64).hypot(leg[0].col.abs_diff(leg[1].col) as f64);
        prop_assert!(waypoints.windows(2).map(length).sum::<f64>() <= path.cost() + 1e-9);
    }

    #[test]
    fn a_wide_unit_overlaps_no_wall_on_a_smoothed_path((map, a, b) in trips(), width in 1..4usize) {
        let wide = map.for_unit(width);
        let Some(path) = Search::jump_points(wide.between(a, b)).path() else { return Ok(()) };
        for &[from, to] in wide.smooth(path.states()).array_windows() {
            // The cells that it overlaps change only at multiples of two of these parts of the way.
            let parts = 2 * from.row.abs_diff(to.row).max(1) * from.col.abs_diff(to.col).max(1);
            for done in 0..=parts {
                let overlapped = |from: usize, to: usize| {
                    let edge = from * (parts - done) + to * done;
                    edge / parts..edge.div_ceil(parts) + width
                };
                for row in overlapped(from.row, to.row) {
                    prop_assert!(overlapped(from.col, to.col).all(|col| map.is_open(Cell::new(row, col))));
                }
            }
        }
    }

    #[test]
    fn a_wide_unit_stands_where_all_its_cells_are_open((map, ..) in trips(), width in 0..7usize) {
        let square = Size::new(width.max(1), width.max(1));
        let fits = |at: Cell| square.cells().all(|cell| map.is_open(Cell::new(at.row + cell.row, at.col + cell.col)));
        prop_assert_eq!(map.for_unit(width), OctileMap::new(map.size(), fits));
        prop_assert_eq!(map.for_unit(usize::MAX), OctileMap::new(map.size(), |_| false));
    }
}
