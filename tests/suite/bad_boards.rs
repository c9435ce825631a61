//! A bad board is an error with its line, its column and its cause.

use flatsearch::grid::BoardError;
use flatsearch::{push_box, rolling_block};
use std::fmt::Debug;
use std::str::FromStr;

fn check<B: FromStr<Err = BoardError> + Debug>(cases: &[(&str, (usize, usize), &str)]) {
    for &(text, place, cause) in cases {
        let error = text.parse::<B>().expect_err(text);
        assert!(
            (error.line, error.column) == place && error.to_string().contains(cause),
            "{text:?} gave {error}"
        );
    }
}

#[test]
fn markers() {
    check::<rolling_block::Board>(&[
        ("Title\n...O", (2, 1), "no block (X)"),
        ("X...", (1, 1), "no goal (O)"),
        ("X..O\n.O..", (2, 2), "more than one goal"),
        ("XXXX\n...O", (1, 3), "one cell or two adjacent"),
        ("X...\n.X.O", (2, 2), "one cell or two adjacent"),
        ("...X\nX..O", (2, 1), "one cell or two adjacent"),
    ]);
    check::<push_box::Board>(&[
        (".B.T", (1, 1), "no player (S)"),
        ("S..T", (1, 1), "no box (B)"),
        ("SB..", (1, 1), "no target (T)"),
        ("SB.T\n..s.", (2, 3), "more than one player"),
        ("S B . B T", (1, 7), "more than one box"),
        ("#@$$..#", (1, 4), "more than one box"),
        (
            "#..@$$#",
            (1, 3),
            "more than one target; the sokoban solver",
        ),
        ("#@ .#", (1, 1), "no box ($)"),
    ]);
}

#[test]
fn tiles() {
    check::<rolling_block::Board>(&[
        ("X..O\n.?..", (2, 2), "unknown tile '?'"),
        ("\u{feff}é..O", (1, 1), "unknown tile 'é'"),
        ("X.\x1b.O", (1, 3), r"unknown tile '\u{1b}'"),
        ("X..O\u{2028}....", (1, 5), "unknown tile"),
        ("X..O\r\n\r\n..\r\n.?", (4, 2), "unknown tile"),
        ("X... ...O", (1, 5), "ambiguous"),
        ("   X... ...O", (1, 8), "ambiguous"),
    ]);
    check::<push_box::Board>(&[
        (
            "SB.T\n..@.",
            (2, 3),
            "unknown tile '@' (the tiles are # . S B T)",
        ),
        ("#@$.#\n#.S.#", (2, 2), "more than one target"),
        (
            "#@$.#\n# S #",
            (2, 3),
            "unknown tile 'S' (the tiles are # @",
        ),
        ("#@\t$.#", (1, 3), "ambiguous"),
        ("\t#####\n    #@$.#", (2, 1), "ambiguous"),
        ("2 4\nX..O\n....", (2, 1), "unknown tile 'X'"),
    ]);
}

#[test]
fn rows_that_could_pass_for_titles() {
    check::<rolling_block::Board>(&[
        ("X##O\n.##.\n.##.\n.Eef", (4, 4), "'f'"),
        ("X..O\nEfgk", (2, 2), "'f'"),
        ("X..O\n.fg. the way round", (2, 2), "'f'"),
        ("X . . O\n. . . . the way round", (2, 9), "'t'"),
        ("row 1: ....\nX..O", (1, 1), "'r'"),
        ("EEFE\nX..O", (1, 3), "'F'"),
        ("EEFEE\nX..O", (1, 3), "'F'"),
        ("????\nX..O", (1, 1), "'?'"),
        ("Abc....\nX.....O", (1, 1), "'A'"),
        ("X..O\n,,,.", (2, 1), "','"),
        ("X..O\n1 1 1 1", (2, 1), "'1'"),
        (";...\nX..O", (1, 1), "';'"),
        ("X..O\n.... <- the last row", (2, 6), "'<'"),
        ("1 4\n????\nX..O", (2, 1), "'?'"),
        ("2 4\nX..O\n????", (3, 1), "'?'"),
        ("0110\n1001\n\nX..O", (1, 1), "'0'"),
    ]);
}

#[test]
fn sokoban_rows_that_could_pass_for_titles() {
    const LEVEL: &str = "#####\n#@#.#\n# #$#\n# # #";
    for (row, column) in [
        ("#ooo#", 2),
        ("#---# the way round", 7),
        ("# fg #", 3),
        ("fgk##", 1),
        ("  ##### wall", 9),
        ("3#x#", 3),
        ("-#ooo", 3),
        ("2#ooo", 3),
    ] {
        check::<push_box::Board>(&[(&format!("{LEVEL}\n{row}"), (5, column), "unknown tile")]);
        let error = format!("{row}\n{LEVEL}")
            .parse::<push_box::Board>()
            .unwrap_err();
        assert_eq!(error.line, 1, "{row}");
    }
    check::<push_box::Board>(&[("# @ $ . #\n# # # # #", (1, 1), "ambiguous")]);
}

#[test]
fn run_lengths() {
    check::<push_box::Board>(&[
        ("5#|#@$.#|#4", (1, 11), "a count must"),
        ("5#|#@$.#|0#", (1, 10), "a count must"),
        ("5#|#@$.#|2(##", (1, 10), "a count must"),
        ("5#|#@$.#)", (1, 9), "a count must"),
        ("#@$.#999999999()", (1, 16), "a count must"),
        (
            &format!("#@$.{}#{}", "(".repeat(17), ")".repeat(17)),
            (1, 21),
            "a count must",
        ),
        ("#@2$.#", (1, 4), "more than one box"),
    ]);
    for bomb in [
        "#@$.99999999999999999999999#",
        "#@$.9999(9999(9999(9999(9999#))))",
        "#@$.9999#|99999(#|)",
        "#@$.999999999|#",
    ] {
        let (error, usage) = crate::meter::usage(|| bomb.parse::<push_box::Board>().unwrap_err());
        assert!(
            error.to_string().contains("limit") && usage.peak < 10_000,
            "{bomb}"
        );
    }
}

#[test]
fn sizes() {
    check::<rolling_block::Board>(&[
        ("", (1, 1), "no board"),
        ("Just a title\n\n", (1, 1), "no board"),
        ("0 0", (1, 1), "no board"),
        ("X..O\n\nX..O", (3, 1), "second board"),
        (
            "X..O\n..",
            (2, 3),
            "length is 2, but the board's width is 4",
        ),
        ("X..O\n. . . . .  ", (2, 10), "length is 5"),
        ("1 5\nX..O", (2, 5), "width is 5"),
        (
            "3 4\nX..O\n....\n0 0",
            (4, 1),
            "too few rows: the size line says 3, but the board has 2",
        ),
        ("3 4\nX.?O\n0 0", (2, 3), "unknown tile"),
        ("3 4\n", (2, 1), "too few rows"),
        ("3 4\n1 4\nX..O", (2, 1), "too few rows"),
        ("1 4\nX..O\n....", (3, 1), "too many rows"),
        ("0 4\nX..O", (1, 1), "no cell"),
        ("8192 8192\nX..O", (2, 5), "width is 8192"),
        ("8192 8193\nX..O", (1, 1), "limit is 67108864 cells"),
        ("1 99999999999999999999999\nXO", (1, 1), "limit"),
    ]);
    let sprawl = format!(
        "@$.{}#\n{}",
        " ".repeat((1 << 14) - 4),
        "#\n".repeat(1 << 12)
    );
    check::<push_box::Board>(&[
        (&sprawl, (4097, 1), "limit"),
        ("1 4\n#@$.#", (2, 1), "length is 5"),
    ]);
}

#[test]
fn lists() {
    check::<push_box::Board>(&[
        (
            "grid = [['S','B','T'],\n['.','.','.'],",
            (1, 8),
            "never closed",
        ),
        ("[['S','B','T'],\n ['.','.']]", (2, 10), "length is 2"),
        ("vec![vec!['S','B','?']]", (1, 20), "unknown tile '?'"),
        ("[['S','B','','T']]", (1, 12), "no cell"),
        ("[['S','B',' ','T']]", (1, 13), "no cell"),
        ("[['S','B','T'],[]]", (1, 17), "no cell"),
        ("[[['S','B','T']]]", (1, 3), "only rows"),
        ("[['S','B','T'],'...']", (1, 16), "only rows"),
        ("['SBT', ...]", (1, 9), "only rows"),
        ("2 3\n['SBT']", (2, 8), "too few rows"),
    ]);
}
