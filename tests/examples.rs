//! The examples, run as a person runs them.

use serde_json::Value;
use std::collections::HashMap;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

/// The program of each example, by name. `cargo test --test examples` alone would not build them, and only Cargo knows
/// where it puts them.
static PROGRAMS: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut build = Command::new(env!("CARGO"));
    build.args([
        "build",
        "--quiet",
        "--package=flatsearch",
        "--examples",
        "--message-format=json",
    ]);
    build.args((!cfg!(debug_assertions)).then_some("--release"));
    build.args(cfg!(feature = "rayon").then_some("--features=rayon"));
    let output = build.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());

    let mut programs = HashMap::new();
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        let message = message.unwrap();
        if let Some(program) = message["executable"].as_str() {
            programs.insert(
                message["target"]["name"].as_str().unwrap().to_owned(),
                program.into(),
            );
        }
    }
    programs
});

fn spawn(command: &str) -> Child {
    let mut words = command.split(' ');
    let mut program = Command::new(&PROGRAMS[words.next().unwrap()]);
    program
        .args(words)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The status, standard output and standard error.
fn run(command: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = spawn(command);
    // The program may have ended without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[track_caller]
fn output(command: &str, input: &str) -> String {
    let (status, out, err) = run(command, input);
    assert_eq!((status, &*err), (0, ""));
    out
}

#[track_caller]
fn error(command: &str, input: &str) -> String {
    let (status, out, err) = run(command, input);
    assert_eq!((status, &*out), (1, ""));
    err
}

#[test]
fn the_puzzles_print_a_line_for_each_board() {
    let rolling = "1 4\nX..O\n2 2\nXO\n..\n0 0\n";
    assert_eq!(output("rolling_block", rolling), "2\nImpossible\n");
    assert_eq!(
        output("rolling_block --moves -", rolling),
        "2 RR\nImpossible\n"
    );
    let pushing = "S.BT\n\nBST\n\n@*\n";
    assert_eq!(output("push_box", pushing), "1\n-1\n0\n");
    assert_eq!(
        output("push_box --moves --fewest-steps", pushing),
        "1 rR\n-1\n0\n"
    );
}

#[test]
fn the_bundled_boards_are_solved() {
    for (program, file) in [
        ("rolling_block", "bridge"),
        ("rolling_block", "foundry"),
        ("push_box", "warehouse"),
    ] {
        let command = format!("{program} examples/boards/{file}.txt");
        let answer = output(&format!("{command} --moves"), "");
        let letters = answer.split_whitespace().nth(1).unwrap();
        assert!(output(&format!("{command} --check {letters}"), "").starts_with("solved\n"));
        let drawing = output(&format!("{command} --show"), "");
        assert!(drawing.contains("start") && !drawing.contains('\x1b'));
    }
}

#[test]
fn check_shows_where_moves_lead_or_why_they_cannot() {
    assert_eq!(
        output("rolling_block --check R", "X..O"),
        "not solved\n.XXO\n\n"
    );
    assert!(error("push_box --check rRR", "S.BT").contains("move 3 ('R') is illegal"));
    assert!(output("sokoban --check r*R", "#@ $.#").starts_with("solved"));
    assert!(
        run("sokoban --check [r]R", "#@ $.#")
            .2
            .contains("played backwards")
    );
    assert_eq!(run("push_box --check R --moves", "").0, 2);
}

#[test]
fn an_error_names_the_file_and_follows_the_earlier_answers() {
    let (status, out, err) = run("rolling_block", "X..O\n\nX.?O\n");
    assert_eq!((status, &*out), (1, "2\n"));
    assert!(
        err.starts_with("error: standard input: line 3, column 3: unknown tile '?'"),
        "{err}"
    );
    assert!(error("push_box examples/boards/bridge.txt", "").contains("bridge.txt: line 3"));
    assert!(error("push_box no\x1bfile", "").contains(r"no\u{1b}file"));
}

#[test]
fn answers_come_before_the_input_ends_and_a_closed_pipe_is_quiet() {
    let mut child = spawn("rolling_block");
    let mut input = child.stdin.take().unwrap();
    let mut out = child.stdout.take().unwrap();
    input.write_all(b"X..O\n0 0\n").unwrap();
    let mut answer = [0; 2];
    out.read_exact(&mut answer).unwrap();
    drop(out);
    while input.write_all(b"X..O\n\n").is_ok() {}
    let end = child.wait_with_output().unwrap();
    assert_eq!(
        (&answer, end.status.code(), &end.stderr[..]),
        (b"2\n", Some(0), &[][..])
    );
}

#[test]
fn sokoban() {
    let levels = "#@$.#\n\n#@$$.#\n\n#$@.#\n\n#@$-.-$.#|#-------#\n";
    let (status, out, err) = run("sokoban --moves", levels);
    assert_eq!((status, &*out), (1, "1 R\nerror\n-1\n3 drrurrRdllllluRR\n"));
    assert!(
        err.contains("level 2: line 3") && err.contains("has 1 for 2"),
        "{err}"
    );
    assert_eq!(output("sokoban --level 4", levels), "3\n");
    assert!(error("sokoban --level 5", levels).contains("the last is 4"));
    assert!(output("sokoban --level 1 --check r", levels).starts_with("solved"));
    for limit in ["--timeout 0", "--memory 0"] {
        let (status, out, err) = run(&format!("sokoban --level 1 {limit}"), levels);
        assert!((status, &*out) == (0, "?\n") && err.contains("gave up"));
    }
    assert_eq!(
        output("sokoban --show examples/boards/depot.sok", "")
            .matches("start")
            .count(),
        3
    );
}

#[test]
fn routes() {
    const MAP: &str = "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n....\r\n.@@.\r\n.T.@\r\n";
    assert_eq!(
        output("routes - --from 0,2 --to 3,1 --show", MAP),
        "6.00000000\n\n+**+\n*@@B\nAT.@\n\n"
    );
    assert_eq!(output("routes - --from 0,0 --to 2,2", MAP), "-1\n");
    assert_eq!(
        output("routes - --from 0,2 --to 3,1 --landmarks 4", MAP),
        "6.00000000\n"
    );
    assert_eq!(
        output("routes - --from 0,0 --to 2,2 --landmarks 4", MAP),
        "-1\n"
    );
    let field = "type octile\nheight 2\nwidth 4\nmap\n....\n....\n";
    assert_eq!(
        output("routes - --from 0,0 --to 3,1 --smooth --show", field),
        "3.16227766\n\nA*..\n..*B\n\n"
    );
    assert!(error("routes - --from 0,0 --to 4,0", MAP).contains("4,0 is outside"));
    for (good, bad, cause) in [
        ("octile", "tile", "line 1"),
        ("height 3", "height x", "line 2"),
        (".T.", ".?.", "line 7, column 2"),
        ("3", "4", "line 7"),
    ] {
        assert!(
            error("routes - --from 0,0 --to 0,0", &MAP.replace(good, bad)).contains(cause),
            "{bad}"
        );
    }
    let scenario = |trip: &str| format!("version 1\n0\tmy maps/Keep.map\t44\t14\t{trip}\t0\n");
    assert_eq!(
        output("routes examples/boards/keep.map -", &scenario("5 0 6 2")),
        "2.41421356\n"
    );
    assert!(
        error("routes examples/boards/keep.map -", &scenario("5 0 6 14"))
            .contains("line 2: 6,14 is outside")
    );
    assert!(
        error(
            "routes examples/boards/keep.map -",
            "0 keep.map 44 14 0 0 1 1 1"
        )
        .contains("line 1: expected \"version")
    );
}

#[test]
fn routes_keep_to_their_map_and_out_of_the_water() {
    let other = "version 1\n0 moat.map 44 14 5 0 6 2 0";
    assert!(
        error("routes examples/boards/keep.map -", other)
            .contains("line 2: this trip is for the map \"moat.map\"")
    );
    const LAKE: &str = "type octile\nheight 2\nwidth 4\nmap\n..WW\n.WW.\n";
    for (trip, length) in [
        ("1,1 --to 3,0", "3.00000000"),
        ("0,0 --to 2,0", "-1"),
        ("0,0 --to 3,1", "-1"),
        ("3,0 --to 0,0", "3.00000000"),
        ("2,1 --to 0,0", "2.41421356"),
    ] {
        assert_eq!(
            output(&format!("routes - --landmarks 2 --from {trip}"), LAKE).trim(),
            length,
            "{trip}"
        );
    }
    assert_eq!(
        output("routes - --smooth --from 2,0 --to 0,0", LAKE),
        "2.00000000\n"
    );
}

#[test]
fn sokoban_reads_slc() {
    let level = |rows: &[&str]| {
        format!(
            "<Level Id='a &amp; b'>\n<L>{}</L></Level>\n",
            rows.join("</L>\n<L>")
        )
    };
    let levels = [
        level(&[" ####", "#@&#36; .#", "", " "]),
        level(&["#@$.#", "Top"]),
        level(&["<![CDATA[@$.]]>"]),
    ]
    .concat();
    let text = format!(
        "<?xml version='1.0'?>\n<SokobanLevels><Title>###</Title>\n{levels}</SokobanLevels>"
    );
    let (status, out, err) = run("sokoban", &text);
    assert!(
        (status, &*out) == (1, "2\nerror\n1\n")
            && err.contains("level 2: line 10: 'T' is not a tile"),
        "{out}{err}"
    );
    assert!(error("sokoban", &text.replace("</SokobanLevels>", "")).contains("ends before"));
    assert!(error("sokoban", &text.replace("</Title>", "")).contains("bad XML"));
}

#[test]
fn slc_is_decoded_as_it_declares() {
    // A title is shown only at a terminal, but an error shows a symbol.
    let text = |encoding: &str| {
        format!("<?xml version='1.0' encoding='{encoding}'?><Level Id='Déjà vu'><L>@$é</L></Level>")
    };
    let latin_1 = Vec::from_iter(text("ISO-8859-1").chars().map(|symbol| symbol as u8));
    let utf_16 = Vec::from_iter(
        format!("\u{feff}{}", text("UTF-16"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    for bytes in [latin_1, utf_16, text("UTF-8").into(), text("UTF-16").into()] {
        assert!(run("sokoban", bytes).2.contains("'é' is not a tile"));
    }
    assert!(error("sokoban", &text("runes")).contains("the encoding runes is unknown"));
}

#[test]
fn utf_16_is_read() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "\u{feff}; é\r\nX..O\r\n"
            .encode_utf16()
            .flat_map(order)
            .collect();
        assert_eq!(
            run("rolling_block", bytes),
            (0, "2\n".into(), String::new())
        );
    }
}

#[test]
fn water_jugs() {
    assert!(output("water_jugs", "").ends_with("4 litres in 6 moves\n"));
}

#[test]
fn circuit() {
    assert_eq!(
        output(
            "circuit",
            "\u{feff}3\r\n1 1\r\n/\r\n\r\n2 2\r\n\\ /\r\n/ \\\r\n1 2\r\n//\r\n"
        ),
        "1\n0\nNO SOLUTION\n"
    );
    assert_eq!(
        output("circuit examples/boards/circuits.txt", "")
            .lines()
            .count(),
        3
    );
    assert!(error("circuit", "1\n1 2\n/x\n").contains("line 3"));
    assert!(error("circuit", "1\n2 1\n/\n").contains("ends before"));
    assert!(error("circuit", "0\n1 1\n/\n").contains("line 2"));
}

#[test]
fn maze() {
    assert_eq!(
        output("maze", "...\nS#E\n..."),
        "ooo\nS#E\nooo\ncost: 3004, best paths: 2, tiles on them: 8\n"
    );
    assert_eq!(output("maze", "S#E"), "There is no way through.\n");
    assert!(output("maze examples/boards/maze.txt", "").contains("cost: "));
    assert!(error("maze", "S.ES").contains("exactly one S"));
}

#[test]
fn census_gives_the_published_tables() {
    let counts = |command| -> Vec<u32> {
        let count = |(depth, line): (usize, &str)| {
            line.strip_prefix(&format!("{depth} "))
                .unwrap()
                .parse()
                .unwrap()
        };
        output(command, "").lines().enumerate().map(count).collect()
    };
    assert_eq!(
        counts("census pancake 9"),
        [
            1, 8, 56, 391, 2278, 10666, 38015, 93585, 132697, 79379, 5804
        ]
    );
    // OEIS A089473.
    let slide = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    assert_eq!(counts("census slide 3x3"), slide);
    // OEIS A079761.
    assert_eq!(
        counts("census cube"),
        [
            1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644
        ]
    );
    // Six discs move to another peg in 17 moves, and no position is further off.
    let hanoi = counts("census hanoi 6");
    assert_eq!((hanoi.len() - 1, hanoi.iter().sum()), (17, 4096));
    assert_eq!(
        output("census hanoi 1 --plot", ""),
        format!("  0 1 {}\n  1 3 {}\n", "█".repeat(20), "█".repeat(60))
    );
    for too_large in ["census pancake 14", "census slide 4x4", "census hanoi 18"] {
        assert!(error(too_large, "").contains("limit"));
    }
}

#[test]
#[cfg_attr(
    debug_assertions,
    ignore = "an unoptimized build takes a minute over its tables"
)]
fn fifteen_solves_what_it_can_and_names_a_bad_line() {
    let puzzles =
        "1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12\n\n1,2,3,4, 5,6,7,8, 9,10,11,12, 13,15,14,0\n";
    assert_eq!(output("fifteen --moves", puzzles), "2 RD\nImpossible\n");
    assert_eq!(
        output(
            "fifteen --moves --blank-first",
            "1 5 2 3 4 0 6 7 8 9 10 11 12 13 14 15"
        ),
        "2 UL\n"
    );
    let typed =
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 _ 14 15\n[[1,2,3,4],[5,6,7,8],[9,10,11,12],[13,14,0,15]]";
    assert_eq!(output("fifteen", typed), "2\n1\n");
    assert!(error("fifteen", &typed.replace(" 12\n", "\n")).contains("line 3 has 3"));
    assert!(error("fifteen", "\n1 2 3").contains("line 2: expected 16 numbers, but found 3"));
    assert!(error("fifteen", "\n").contains("no puzzle"));
    assert!(error("fifteen", "1 2 x").contains("line 1: \"x\" is not a number"));
    assert!(error("fifteen", &"7 ".repeat(16)).contains("7 is repeated"));
}

#[test]
fn a_siege_is_the_same_for_a_seed() {
    let lines = |seed: u32| {
        let text = output(
            &format!("siege --size 24 --units 30 --changes 2 --ticks 200 --show --seed {seed}"),
            "",
        );
        let (rest, time) = text.trim_end().rsplit_once('\n').unwrap();
        assert!(time.starts_with("time a tick: "));
        rest.to_owned()
    };
    let first = lines(1);
    assert_eq!((first.lines().count(), &first), (25, &lines(1)));
    assert!(first != lines(2) && !first.contains("keep: 0,") && !first.ends_with("scouts: 0"));
}
