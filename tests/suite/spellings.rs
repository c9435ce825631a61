//! A board is the same however it was saved, typed or pasted.

use flatsearch::grid::{BoardFault, Cell, MAX_CELLS, MAX_LINE_BYTES, ReadError};
use flatsearch::{push_box, rolling_block};
use proptest::collection::vec;
use proptest::prelude::*;
use std::assert_matches;
use std::io::{self, BufReader, Read};

/// Texts that all mean the board whose rows are `plain`.
fn as_saved(plain: &str) -> Vec<String> {
    let each_row = |spell: &dyn Fn(&str) -> String| {
        plain
            .lines()
            .map(|row| spell(row) + "\n")
            .collect::<String>()
    };
    let spaced =
        |gap: &str| each_row(&|row| row.chars().map(String::from).collect::<Vec<_>>().join(gap));
    let size = format!("{} {}", plain.lines().count(), plain.find('\n').unwrap());
    let framed = format!("{size}\n{plain}0 0\n");
    let mut texts = vec![
        plain.trim_end().into(),
        plain.to_lowercase(),
        spaced(" "),
        spaced("\t"),
        spaced("\u{a0} "),
        each_row(&|row| format!("\t  {row} \t")),
        format!("{size}\n{plain}"),
        format!("\u{feff}{framed}"),
        format!("1\n\n {} \n{plain}", size.replace(' ', "\t")),
        format!("{size}\nLevel 1\n{plain}"),
        format!("; 1\n; 2\n\n{plain}\n// test\n"),
        framed.replace('\n', "\r\n"),
        framed.replace('\n', "\n\n"),
        plain.replace('\n', "\r"),
    ];
    for title in [
        "Level 1",
        "Test",
        "test 1",
        "Maze #12",
        "Exe no. 3",
        "第一关",
        "[Easy]",
        "# Best box",
        "Level {2} [a]",
    ] {
        texts.extend([
            format!("{title}\n{plain}"),
            format!("{plain}{title}"),
            format!("{title}\n{framed}"),
        ]);
    }
    texts
}

fn as_code(plain: &str) -> Vec<String> {
    let rows = |spell: &dyn Fn(&str) -> String, gap| {
        plain.lines().map(spell).collect::<Vec<_>>().join(gap)
    };
    let tiles = |row: &str| format!("{:?}", row.chars().collect::<Vec<_>>());
    let chars = format!("[{}]", rows(&tiles, ",\n "));
    let json = chars.replace('\'', "\"");
    let cells: Vec<Vec<String>> = plain
        .lines()
        .map(|row| row.chars().map(String::from).collect())
        .collect();
    vec![
        json.replace([' ', '\n'], ""),
        format!("{cells:#?}"),
        format!("{:?}", plain.lines().collect::<Vec<_>>()),
        format!(
            "Example 1:\n\nInput: grid = {json}\nOutput: 3\nExplanation: We return only the pushes.\n"
        ),
        format!("输入：grid = {json}")
            .replace(' ', "\u{a0}")
            .replace(',', "，"),
        format!(
            "char[][] grid = {};",
            chars.replace('[', "{").replace(']', "}")
        ),
        format!(
            "let grid = {};",
            chars.replace('[', "vec![").replace("]]", "], // last\n]")
        ),
        format!("&[{}]", rows(&|row| format!("b\"{row}\""), ", ")),
        format!("\"{}\"", json.replace('"', "\\\"")),
        json.replace("[\"", "[“")
            .replace(" \"", " “")
            .replace('"', "”"),
        chars.replace('\'', ""),
        format!("{} {}\n{json}", cells.len(), cells[0].len()),
    ]
}

/// Reads through a tiny buffer, so that line endings and characters are cut in two.
fn in_drips(text: &str) -> BufReader<&[u8]> {
    BufReader::with_capacity(3, text.as_bytes())
}

fn push_boards(text: &str) -> Vec<push_box::Board> {
    push_box::read(in_drips(text))
        .collect::<Result<_, _>>()
        .unwrap_or_else(|error| panic!("{error}:\n{text}"))
}

fn in_letters() -> impl Strategy<Value = push_box::Board> {
    crate::push_box::boards().prop_filter("letters cannot say it", |board| {
        board.to_string().contains('T')
    })
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn rolling_block_boards(board in crate::rolling_block::boards()) {
        for text in [as_saved(&board.to_string()), as_code(&board.to_string())].concat() {
            prop_assert_eq!(text.parse(), Ok(board.clone()), "{}", text);
        }
    }

    #[test]
    fn push_box_boards(board in in_letters()) {
        for text in [as_saved(&board.to_string()), as_code(&board.to_string())].concat() {
            prop_assert_eq!(push_boards(&text), [board.clone()], "{}", text);
        }
    }

    #[test]
    fn sokoban_levels(board in crate::push_box::boards()) {
        let rows = board.picture(board.start()).to_string().replace('.', " ").replace('S', "@").replace('B', "$").replace('T', ".");
        let edge = "#".repeat(board.size().cols + 2);
        let level = format!("{edge}\n{}{edge}\n", rows.lines().map(|row| format!("#{row}#\n")).collect::<String>());
        let clean: push_box::Board = level.parse().unwrap();
        prop_assert_eq!((clean.min_pushes(), clean.target()), (board.min_pushes(), board.target().offset(1, 1)));
        let each_row = |spell: &dyn Fn(&str) -> String| level.lines().map(|row| spell(row) + "\r\n").collect::<String>();
        for text in [
            level.replace(' ', "-"),
            level.replace(' ', "_"),
            level.replace(' ', "\u{a0}"),
            each_row(&|row| format!("\t   {row} \t")),
            each_row(&|row| row.chars().flat_map(|tile| [tile, ' ']).collect()),
            format!("; Pack\n; ------\n\n; 1\n{level}Title: First\nAuthor: nobody\nComment:\nA test.\nComment-End:\n"),
            format!("{} {}\n{level}", clean.size().rows, clean.size().cols),
            format!("{:#?}", level.lines().collect::<Vec<_>>()),
        ] {
            prop_assert_eq!(push_boards(&text), [clean.clone()], "{}", text);
        }
    }

    #[test]
    fn joined_files_lose_no_board(boards in vec((in_letters(), any::<prop::sample::Index>()), 1..5)) {
        let spell = |(board, pick): &(push_box::Board, prop::sample::Index)| {
            pick.get(&[as_saved(&board.to_string()), as_code(&board.to_string())].concat()).clone()
        };
        let text = boards.iter().map(spell).collect::<Vec<_>>().join("\n\n");
        prop_assert!(push_boards(&text).iter().eq(boards.iter().map(|(board, _)| board)), "{}", text);
    }

    #[test]
    fn a_mistyped_row_is_never_skipped(board in crate::rolling_block::boards(), place: prop::sample::Index, typo in "[0-9a-df-np-wyzA-DF-NP-WYZ,;:?/=*-]") {
        let text = board.to_string();
        let tiles: Vec<usize> = text.match_indices(|tile| tile != '\n').map(|(at, _)| at).collect();
        let at = *place.get(&tiles);
        let text = format!("{}{typo}{}", &text[..at], &text[at + 1..]);
        prop_assert!(rolling_block::read(text.as_bytes()).next().unwrap().is_err(), "{}", text);
    }
}

proptest! {
    #![proptest_config(crate::seeded(4000))]

    #[test]
    fn no_input_panics(bytes in prop_oneof![
        vec(any::<u8>(), 0..40),
        "([#.EXOSBT@$*+ _\n-]|[\\[\\]{}\"',;0-9()|:pP\r\tb\\\\é]|vec!|//|\n\n){0,40}".prop_map(String::into_bytes),
        "([1-3] [1-4]\n)?([ .#]{0,3}[@$.SBTXO+*][ .#]{0,2}\n?){1,5}".prop_map(String::into_bytes),
        "X[.#]{3}\n[.#]{3}O(\n(soft|heavy|split) [12],[1-4] (opens|toggles|to)( [12],[1-4]){1,2}[ ;,#é]?){1,3}".prop_map(String::into_bytes),
    ]) {
        crate::any_input::check(&bytes);
    }
}

#[test]
fn a_ragged_outline_keeps_its_columns() {
    let [board] = &push_boards("     ####\n   ###  #\n   #@$ .#\n   #####\n")[..] else {
        panic!("one board")
    };
    assert_eq!(
        (board.start().player, board.size().cols, board.min_pushes()),
        (Cell::new(2, 1), 6, Some(2))
    );
    assert_eq!(push_boards("@ $ .")[0].min_pushes(), Some(2));
}

#[test]
fn boards_may_follow_each_other_closely() {
    let text = "1 3\nSBT\n1 4\nSB.T\n0 0\n\u{feff}SB..T\nLevel 4\n#@$   .#\n[\"SBT\"], [\"SB.T\"]";
    assert_eq!(
        push_boards(text)
            .iter()
            .map(|board| board.min_pushes().unwrap())
            .collect::<Vec<_>>(),
        [1, 2, 3, 4, 1, 2]
    );
    assert_eq!(push_boards("0 0\n"), []);
    assert!(
        push_box::read(&b"Only a title"[..])
            .next()
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("no board")
    );
    assert_eq!(push_boards("# A column\nS\nB\nT").len(), 1);
}

/// Gives the same bytes for ever, with an interruption before each helping.
struct Endless(&'static [u8], bool);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            { self.0 }.read(buffer)
        }
    }
}

#[test]
fn boards_are_read_one_at_a_time() {
    let boards = rolling_block::read(BufReader::new(Endless(b"1 4\nX..O\n", false)));
    assert_eq!(
        boards
            .take(1000)
            .filter_map(|board| board.unwrap().min_moves())
            .sum::<u64>(),
        2000
    );
}

#[test]
fn a_bad_board_costs_only_its_own_answer() {
    let outcomes = |bytes: &[u8]| -> Vec<_> {
        rolling_block::read(bytes)
            .map(|board| {
                board
                    .map(|board| board.min_moves())
                    .map_err(|error| error.to_string())
            })
            .collect()
    };
    let not_utf8 = |place| {
        Err(format!(
            "{place}: the text is not UTF-8; save it in that encoding"
        ))
    };
    assert_eq!(
        outcomes(b"1 4\nX..O\n\xc3\xa9t\xe9 chaud\nX..O"),
        [Ok(Some(2)), Ok(Some(2))]
    );
    assert_eq!(outcomes(b"X..O\n..\xff."), [not_utf8("line 2, column 3")]);
    assert_eq!(
        outcomes(b"2 4\nX..O\n..\xff."),
        [not_utf8("line 3, column 3")]
    );
    assert_eq!(
        outcomes(b"\0 \0 \0#\0 \0 \0#\0"),
        [not_utf8("line 1, column 1")]
    );
    for bad in [
        "X.?O",
        "????\nX..O",
        "X..O\nfgkq\n....\n..",
        "3 4\nX..O\n0 0",
        "['X..O', ['.'], '?',\n'....']",
        "0110\n1001\n0110",
    ] {
        let text = format!("X..O\n\n{bad}\n\nX..O");
        assert_matches!(
            outcomes(text.as_bytes())[..],
            [Ok(Some(2)), Err(_), Ok(Some(2))],
            "{bad}"
        );
    }
}

#[test]
fn a_sok_file_may_hold_much_besides_its_levels() {
    const LEVEL: &str = "######\n#@$ .#\n######\n";
    let clean: push_box::Board = LEVEL.parse().unwrap();
    for level in [
        "6#\n#p$-.#\n2(3#)",
        "\t######\n\t#@\u{200b}$ .#\n\t######",
        "6#|#@b .#|6#|",
        "6#|#@$_.#|\n6#",
    ] {
        assert_eq!(level.parse(), Ok(clean.clone()), "{level}");
    }
    let anywhere = [
        ":: # : a wall ::\n::::::::::::::::",
        "Comment:\n#####\n#@$.#\n\n[[\n1 2\nComment-End:",
        "COMMENT: it was\n#@$.#\ncomment_end",
        "Comment:\nnever ended",
        "Solution\nrrddlluu\nrr2(dl)u\nRR",
        "Date: 2001-01-02\n2001-01-02",
        "#1",
        "1.",
        "(12)",
        "TEST",
        "; #####",
        "Author: #ab#",
        "## Level 1",
        "=======",
        "--- 7 ---",
    ];
    for note in anywhere {
        for gap in ["\n", "\n\n"] {
            let text = format!("{note}{gap}{LEVEL}{}{note}{gap}{LEVEL}", &gap[1..]);
            assert_eq!(push_boards(&text), [clean.clone(), clean.clone()], "{text}");
        }
    }
    for rule in ["-----", "*****", "*-*-*", "B", "*******\n* Mine *\n*******"] {
        assert_eq!(
            push_boards(&format!("{rule}\n\n{LEVEL}\n{rule}\n")),
            std::slice::from_ref(&clean),
            "{rule}"
        );
    }
    assert_eq!(push_boards("- # # # #\n# @ $ . #")[0].min_pushes(), Some(1));
    assert_eq!(push_boards("# @ $ . #")[0].min_pushes(), Some(2));
}

#[test]
fn the_end_of_a_comment_is_looked_for_within_a_mebibyte() {
    let boards = |lines: usize| {
        push_boards(&format!(
            "Comment:\n{}\n#@$.#\n\nComment-End:\n\nSBT",
            "Remarks\n".repeat(lines)
        ))
        .len()
    };
    assert_eq!([(1 << 17) - 9, 1 << 17].map(boards), [1, 2]);
}

#[test]
fn a_failing_input_is_not_an_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let error = rolling_block::read(BufReader::new(b"X..O\n".chain(Broken)))
        .next()
        .unwrap()
        .unwrap_err();
    assert_matches!(error, ReadError::Io(_));
    assert_eq!(error.to_string(), "unplugged");
    assert!(std::error::Error::source(&error).unwrap().is::<io::Error>());
}

#[test]
fn the_limits_are_exact() {
    let fault =
        |len: usize| match rolling_block::read(BufReader::new(io::repeat(b'.').take(len as u64)))
            .next()
        {
            Some(Err(ReadError::Board(error))) => error.fault,
            other => panic!("{other:?}"),
        };
    assert_eq!(
        [MAX_CELLS, MAX_CELLS + 1].map(fault),
        [BoardFault::Missing("block (X)"), BoardFault::TooManyCells]
    );
    assert_eq!(
        [MAX_LINE_BYTES, MAX_LINE_BYTES + 1].map(fault),
        [BoardFault::TooManyCells, BoardFault::LineTooLong]
    );
}

#[test]
fn endless_input_meets_a_limit() {
    for (bytes, limit) in [
        (&[b'.'; 4096], "134217728 bytes"),
        (
            &const {
                let mut row = [b'.'; 4096];
                row[4095] = b'\n';
                row
            },
            "67108864 cells",
        ),
    ] {
        let error = rolling_block::read(BufReader::new(Endless(bytes, false)))
            .next()
            .unwrap()
            .unwrap_err();
        assert!(error.to_string().contains(limit), "{error}");
    }
}

#[test]
fn a_text_reads_the_same_through_a_buffer_of_any_size() {
    for text in [
        "X...##O\n\n\nheavy 1,4 opens 1,5 1,6\n[\"X...##O\"]\r\n\r\nheavy 1,4 opens 1,5\r1 4\nX..O\n; é\n\nsoft 9,9\n",
        "\u{feff}One\r\n\r\n#####\r\n#@$.#\r\n#####\r\nComment:\r\n#\r\nComment-End:\r\n\r\nDéjà\n#@$.#\n1 3\nSBT",
    ] {
        for capacity in 1..=text.len() {
            crate::any_input::check_buffered(text.as_bytes(), capacity);
        }
    }
}
