//! Eight-way maps and jump points, against Dijkstra's algorithm over the rule as it is stated.

use flatsearch::grid::{Cell, Grid, OctileMap, Size, Step, Trip};
use flatsearch::{Path, Search, Stopped, Workspace, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use std::sync::Arc;
use std::task::Poll;

/// The length of the step between two neighbours, if it is legal.
fn length(open: &Grid<bool>, from: Cell, to: Cell) -> Option<f64> {
    let is_legal = [
        from,
        to,
        Cell::new(from.row, to.col),
        Cell::new(to.row, from.col),
    ]
    .iter()
    .all(|&cell| open.get(cell) == Some(&true));
    (is_legal && from.neighbors8().contains(&to)).then(|| (from.manhattan(to) as f64).sqrt())
}

#[track_caller]
fn check(
    open: &Grid<bool>,
    [start, goal]: [Cell; 2],
    wanted: Option<f64>,
    path: Option<Path<Cell, Step, f64>>,
) {
    assert_eq!(path.is_some(), wanted.is_some());
    let (Some(path), Some(wanted)) = (path, wanted) else {
        return;
    };
    assert!(
        (path.cost() - wanted).abs() < 1e-9 && (path.states()[0], *path.goal()) == (start, goal)
    );
    let costs: Vec<f64> = path.costs().collect();
    for ((hop, step), cost) in path
        .states()
        .windows(2)
        .zip(path.moves())
        .zip(costs.windows(2))
    {
        assert_eq!(hop[0].offset(step.rows.into(), step.cols.into()), hop[1]);
        assert!((length(open, hop[0], hop[1]).unwrap() - (cost[1] - cost[0])).abs() < 1e-9);
    }
    let turns: Vec<&Cell> = path.turning_points().collect();
    assert!(
        (turns
            .windows(2)
            .map(|leg| leg[0].octile_distance(*leg[1]))
            .sum::<f64>()
            - wanted)
            .abs()
            < 1e-9
    );
}

/// Open ground with blocks of any size on it, on sides that do and don't fill their words.
fn maps() -> impl Strategy<Value = Grid<bool>> {
    let side = || prop_oneof![1..12usize, 30..50usize, 61..67usize, 126..130usize];
    (
        side(),
        side(),
        prop_oneof![Just(1usize), Just(4), Just(20)],
        prop_oneof![0..8usize, 0..900usize],
    )
        .prop_flat_map(|(rows, cols, most, count)| {
            vec(
                (0..rows, 0..cols, 1..=most, 1..=most),
                count.min(rows * cols / (3 * most) + 1),
            )
            .prop_map(move |blocks| {
                let mut open = Grid::new(Size::new(rows, cols), true);
                for (row, col, height, width) in blocks {
                    Size::new(height.min(rows - row), width.min(cols - col))
                        .cells()
                        .for_each(|cell| open[Cell::new(row + cell.row, col + cell.col)] = false);
                }
                open
            })
        })
}

proptest! {
    #![proptest_config(crate::seeded(250))]

    #[test]
    fn jump_points_are_right_as_the_map_changes(mut open in maps(), picks in vec((0..130usize, 0..130usize), 40)) {
        let (size, workspace) = (open.size(), &mut Workspace::new());
        let cells: Vec<Cell> = picks.iter().map(|&(row, col)| Cell::new(row % size.rows, col % size.cols)).collect();
        let mut map = OctileMap::from_grid(&open, |&open| open);
        for &door in &cells[..10] {
            open[door] ^= true;
            map.set(door, open[door]);
        }
        prop_assert!(map == OctileMap::new(size, |cell| open[cell]) && open.iter().all(|(cell, &open)| map.is_open(cell) == open));

        let start = cells[10];
        let plain = from_fn(open[start].then_some(start), |&cell, out| {
            cell.neighbors8().into_iter().for_each(|to| length(&open, cell, to).into_iter().for_each(|length| out.push(length, to)));
        });
        let field = Search::dijkstra(plain.within(size).weighted()).distances();
        for &goal in &cells {
            let path = Search::jump_points(map.between(start, goal)).reuse(workspace).path();
            prop_assert_eq!(Search::jump_points(map.between(start, goal)).cost(), path.as_ref().map(Path::cost));
            check(&open, [start, goal], field.get(&goal), path);
        }
        let (goal, trip) = (cells[11], map.between(start, cells[11]));
        check(&open, [start, goal], field.get(&goal), Search::astar(&trip, |cell| cell.octile_distance(goal)).path());
        prop_assert_eq!(Search::dijkstra(&trip).distances().len(), field.len());
        if let Some(length) = field.get(&goal) {
            prop_assert_eq!([-1e-6, 1e-6].map(|more| Search::jump_points(&trip).max_cost(length + more).cost().is_some()), [false, true]);
        }
    }
}

#[test]
fn nothing_outside_the_map_is_entered() {
    for size in [Size::new(3, 3), Size::new(usize::MAX, 0), Size::new(0, 0)] {
        let (map, corner) = (OctileMap::new(size, |_| true), Cell::new(0, 0));
        for far in [
            Cell::new(3, 0),
            Cell::new(0, usize::MAX),
            Cell::new(1 << 31, 0),
        ] {
            for trip in [
                map.between(corner, far),
                map.between(far, corner),
                map.between(far, far),
            ] {
                assert_eq!(
                    (
                        Search::jump_points(trip).cost(),
                        Search::dijkstra(trip).cost()
                    ),
                    (None, None)
                );
            }
        }
    }
}

#[test]
fn a_trip_over_a_shared_map_can_be_limited_and_paused() {
    let map = Arc::new(OctileMap::new(Size::new(99, 99), |cell| {
        cell.row % 2 == 0 || cell.col == 98 * (cell.row / 2 % 2)
    }));
    let trip = Trip::new(map, Cell::new(0, 50), Cell::new(98, 50));
    assert_eq!(
        Search::jump_points(&trip).max_states(20).cost(),
        Err(Stopped::MaxStates)
    );
    let (wanted, mut running) = (
        Search::jump_points(&trip).path(),
        Search::jump_points(trip).start(),
    );
    assert!(running.step(60).is_pending() && running.closest().unwrap().goal().row > 20);
    assert_eq!(
        std::thread::spawn(move || running.step(1000))
            .join()
            .unwrap(),
        Poll::Ready(wanted)
    );
}

#[test]
fn only_corners_are_queued_however_the_map_is_turned() {
    // A wall with a gap at one end, and both ends of the trip far from it and in other words of bits.
    let turns: [fn(usize, usize) -> Cell; 4] = [
        Cell::new,
        |row, col| Cell::new(col, row),
        |row, col| Cell::new(299 - row, 299 - col),
        |row, col| Cell::new(299 - col, 299 - row),
    ];
    for turn in turns {
        let mut map = OctileMap::new(Size::new(300, 300), |_| true);
        (0..280).for_each(|col| map.set(turn(150, col), false));
        let (start, goal) = (turn(100, 10), turn(200, 20));
        let (end, length) = Search::jump_points(map.between(start, goal))
            .max_states(40)
            .nearest_goal()
            .unwrap()
            .unwrap();
        let wanted =
            start.octile_distance(turn(149, 280)) + 2.0 + turn(151, 280).octile_distance(goal);
        assert!(end == goal && (length - wanted).abs() < 1e-9);
    }
}

#[test]
fn the_octile_distance_holds_at_any_size() {
    let far = Cell::new(3 << 29, usize::MAX / 2);
    let wanted = far.col as f64 + far.row as f64 * (2f64.sqrt() - 1.0);
    assert!((Cell::new(0, 0).octile_distance(far) / wanted - 1.0).abs() < 1e-14);
}
