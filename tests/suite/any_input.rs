//! What holds for any input at all. The fuzz target and a seeded proptest both check it.

use flatsearch::rolling_block::game;
use flatsearch::{Search, push_box, rolling_block, sokoban};

/// Nothing panics. Each board that is read prints back as itself, and its solutions agree and replay.
pub fn check(bytes: &[u8]) {
    check_buffered(bytes, 1 + bytes.len() % 7);
    for board in rolling_block::read(bytes).flatten() {
        assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
        let count = board.min_moves();
        let solution = board.solve();
        assert_eq!(count, Search::bfs(&board).cost());
        assert_eq!(
            count,
            solution
                .as_ref()
                .map(|solution| solution.moves().len() as u64)
        );
        if let Some(solution) = solution {
            assert!(board.is_solved(board.play(&solution.to_string()).unwrap()));
            assert!(!solution.draw().to_string().is_empty());
        }
    }
    for level in game::read(bytes).flatten() {
        assert_eq!(level.to_string().parse().as_ref(), Ok(&level));
        if let Ok(Some(path)) = Search::bfs(&level).max_states(2000).path() {
            let solution = level.solution(&path);
            assert!(level.is_solved(level.play(&solution.to_string()).unwrap()));
            assert!(!solution.draw().to_string().is_empty());
        }
    }
    for board in push_box::read(bytes).flatten() {
        assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
        for solution in [board.solve(), board.solve_fewest_steps()] {
            assert_eq!(
                board.min_pushes(),
                solution
                    .as_ref()
                    .map(|solution| solution.pushes().len() as u64)
            );
            if let Some(solution) = solution {
                assert!(board.is_solved(board.play(&solution.to_string()).unwrap()));
                assert!(!solution.draw().to_string().is_empty());
            }
        }
    }
    for level in sokoban::read(bytes).flatten() {
        assert_eq!(level.to_string().parse().as_ref(), Ok(&level));
        if let Ok(Some(path)) = level.search().max_states(200).path() {
            let solution = level.solution(&path);
            assert!(level.is_solved(&level.play(&solution.to_string()).unwrap()));
            assert!(!solution.draw().to_string().is_empty());
        }
    }
    let room: push_box::Board = "S..\n.B.\n..T".parse().unwrap();
    if let Err(error) = room.play(&String::from_utf8_lossy(bytes)) {
        assert!(!error.to_string().contains(char::is_control));
    }
    let errors = [
        game::read(bytes).find_map(Result::err),
        push_box::read(bytes).find_map(Result::err),
    ];
    assert!(
        errors
            .iter()
            .flatten()
            .all(|error| !error.to_string().contains(char::is_control))
    );
}

/// Each reader gives the same boards and errors through a buffer of `capacity` bytes as it does at once.
pub fn check_buffered(bytes: &[u8], capacity: usize) {
    fn all(boards: impl Iterator<Item: std::fmt::Debug>) -> String {
        format!("{:?}", Vec::from_iter(boards))
    }
    let buffered = || std::io::BufReader::with_capacity(capacity, bytes);
    let shown = |level: Result<game::Level, _>| level.map(|level| level.to_string());
    assert_eq!(
        all(game::read(buffered()).map(shown)),
        all(game::read(bytes).map(shown))
    );
    assert_eq!(
        all(rolling_block::read(buffered())),
        all(rolling_block::read(bytes))
    );
    assert_eq!(all(push_box::read(buffered())), all(push_box::read(bytes)));
    assert_eq!(all(sokoban::read(buffered())), all(sokoban::read(bytes)));
}
