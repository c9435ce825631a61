//! The rolling block and push box. Our time, and `soukoban`'s, includes reading the board from text.

use super::Runner::{Flatsearch, Hand, Pathfinding, Soukoban};
use super::maps::{Map, Rng};
use super::spaces::{BoxAndPlayer, Space};
use super::{Answer, Kind, Solver, Workload, hand, peer, workload};
use flatsearch::grid::Grid;
use flatsearch::{bfs, push_box, rolling_block};
use soukoban::path_finding::compute_box_waypoints;
use soukoban::solver::Strategy;

/// A state is four times the block's top or left cell, plus 0 standing, 1 along a row or 2 along a column.
struct Rolling {
    map: Map,
    firm: Vec<bool>,
    text: String,
}

impl Rolling {
    fn new(map: Map, fragile_percent: usize, seed: u64) -> Self {
        let mut rng = Rng::new(seed + 3);
        let mut picture = map.open.map(|&open| match open {
            true if rng.below(100) < fragile_percent => 'E',
            true => '.',
            false => '#',
        });
        (picture[map.cell(map.start)], picture[map.cell(map.goal)]) = ('X', 'O');
        let firm = picture
            .as_slice()
            .iter()
            .map(|tile| !"E#".contains(*tile))
            .collect();
        Self {
            map,
            firm,
            text: picture.to_string(),
        }
    }

    /// A switch that opens what is open changes no answer, but takes the board off the wavefront.
    fn switched(&self) -> Answer {
        let mut firm =
            self.text.lines().zip(1..).flat_map(|(line, row)| {
                line.match_indices('.').map(move |(col, _)| (row, col + 1))
            });
        let [(row, col), (far_row, far_col)] = [firm.next()?, firm.nth(99)?];
        let text = format!("{}soft {row},{col} opens {far_row},{far_col}", self.text);
        text.parse::<rolling_block::game::Level>()
            .ok()?
            .min_moves()
            .ok()?
    }

    fn board(&self) -> rolling_block::Board {
        self.text.parse().expect("the board is good")
    }
}

impl Space for Rolling {
    fn len(&self) -> usize {
        4 * self.firm.len()
    }

    fn start(&self) -> u32 {
        4 * self.map.start
    }

    #[inline(always)]
    fn is_goal(&self, state: u32) -> bool {
        state == 4 * self.map.goal
    }

    #[inline(always)]
    fn moves(&self, state: u32, mut visit: impl FnMut(u32, u32)) {
        let at = state / 4;
        let down = self.map.cols;
        let open = self.map.cells();
        let rolls = match state % 4 {
            0 => [(at - 2 * down, 2), (at + 1, 1), (at + down, 2), (at - 2, 1)],
            1 => [(at - down, 1), (at + 2, 0), (at + down, 1), (at - 1, 0)],
            _ => [(at - down, 0), (at + 1, 2), (at + 2 * down, 0), (at - 1, 2)],
        };
        for (to, pose) in rolls {
            let other = to + if pose == 1 { 1 } else { down };
            if if pose == 0 {
                self.firm[to as usize]
            } else {
                open[to as usize] && open[other as usize]
            } {
                visit(4 * to + pose, 1);
            }
        }
    }
}

struct Pushing {
    pairs: BoxAndPlayer,
    xsb: String,
}

impl Pushing {
    fn new(seed: u64) -> Self {
        let pairs = BoxAndPlayer::new(20, seed);
        let mut picture: Grid<char> = pairs.map.open.map(|&open| if open { ' ' } else { '#' });
        for (at, symbol) in [
            (pairs.player, '@'),
            (pairs.box_at, '$'),
            (pairs.target, '.'),
        ] {
            picture[pairs.map.cell(at)] = symbol;
        }
        Self {
            pairs,
            xsb: picture.to_string(),
        }
    }

    fn ours(&self) -> Answer {
        self.xsb
            .parse::<push_box::Board>()
            .expect("the board is good")
            .min_pushes()
    }

    fn soukoban(&self) -> Answer {
        let map: soukoban::map::Map = self.xsb.parse().expect("the board is good");
        let box_at = *map.box_positions().iter().next()?;
        let target = *map.goal_positions().iter().next()?;
        let (_, pushes) = compute_box_waypoints(&map, box_at, Strategy::PushOptimal);
        pushes
            .iter()
            .filter(|(end, _)| end.position == target)
            .map(|(_, &pushes)| pushes as u64)
            .min()
    }
}

/// A judge's file of four boards, a megabyte in all.
fn judge_file(_: u64) -> String {
    let board = |seed| {
        format!(
            "500 500\n{}",
            Rolling::new(Map::random(496, 496, 15, seed), 5, seed).text
        )
    };
    (0..4).map(board).chain(["0 0\n".into()]).collect()
}

pub fn all() -> Vec<Workload> {
    let rolling = |name, boards, ours: fn(&Rolling) -> Answer, by_hand: fn(&Rolling) -> Answer| {
        workload(
            Kind::Puzzles,
            name,
            boards,
            &[
                (Flatsearch, ours),
                (Pathfinding, peer::bfs),
                (Hand, by_hand),
            ],
        )
    };
    let wide: (u64, fn(u64) -> Rolling) = (3, |seed| {
        Rolling::new(Map::random(500, 500, 12, seed), 5, seed)
    });
    let small: (u64, fn(u64) -> Rolling) = (300, |seed| {
        Rolling::new(Map::random(16, 16, 10, seed), 5, seed)
    });
    let count = |board: &Rolling| board.board().min_moves();
    let read: Solver<String> = (Flatsearch, |file| {
        let boards = rolling_block::read(file.as_bytes())
            .filter(Result::is_ok)
            .count();
        assert_eq!(boards, 4);
        Some(4)
    });
    vec![
        rolling(
            "rolling block, 3 boards 500², `min_moves`",
            wide,
            count,
            hand::bfs_cost,
        ),
        rolling(
            "rolling block, 3 boards 500², `solve`",
            wide,
            |board| {
                board
                    .board()
                    .solve()
                    .map(|solution| solution.moves().len() as u64)
            },
            hand::bfs_path,
        ),
        rolling(
            "rolling block, 3 boards 500², `bfs`",
            wide,
            |board| bfs(&board.board()).map(|path| path.cost()),
            hand::bfs_path,
        ),
        rolling(
            "rolling block, 3 boards 500², with a switch",
            wide,
            Rolling::switched,
            hand::bfs_cost,
        ),
        rolling(
            "rolling block, 300 boards 16², `min_moves`",
            small,
            count,
            hand::bfs_cost,
        ),
        workload(
            Kind::Puzzles,
            "push box, 100 boards 20², `min_pushes`",
            (100, Pushing::new),
            &[
                (Flatsearch, Pushing::ours),
                (Pathfinding, |board| peer::dijkstra(&board.pairs)),
                (Hand, |board| hand::zero_one::<false>(&board.pairs)),
                (Soukoban, Pushing::soukoban),
            ],
        ),
        workload(
            Kind::Puzzles,
            "reading 1 MB of rolling-block boards",
            (1, judge_file),
            &[read],
        ),
    ]
}
