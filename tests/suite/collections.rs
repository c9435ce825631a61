//! The titles and the notes of a `.sok` collection.

use flatsearch::{push_box, sokoban};

/// Each `~` stands for a level. A missing title is `-`.
fn titles(text: &str) -> Vec<String> {
    let text = text.replace('~', "######\n#@ $.#\n######");
    assert!(
        push_box::read(text.as_bytes()).all(|board| board.is_ok()),
        "{text}"
    );
    sokoban::read(text.as_bytes())
        .map(|level| level.unwrap().title().unwrap_or("-").into())
        .collect()
}

#[test]
fn a_title_names_its_own_level() {
    for (text, expected) in [
        ("~\n\nAuthor: me\n\nTitle: A\n\n~\n\nTitle: B", ["A", "B"]),
        ("~\nTitle: A\nAuthor: me\n~\nTitle: B\n", ["A", "B"]),
        ("Title: A\n~\n\nTitle: B\n~", ["A", "B"]),
        (
            "Title: A\nAuthor: me\n~\n\nTitle: B\nAuthor: me\n~",
            ["A", "B"],
        ),
        ("Title: A\n~\nTitle: B\n~", ["A", "B"]),
        ("~\nTitle: A\n~\nTitle: B", ["A", "B"]),
        ("~\nTwo\n~", ["-", "Two"]),
        ("~\nTwo\n\n~", ["-", "Two"]),
        ("~\nTwo lines\nof notes\n~", ["-", "-"]),
        ("1\n\n~\nTitle: A\n\n2\n\n~", ["A", "2"]),
        (
            "~\n\n...\n\nTitle: A\n\nSolution\nrRR\nTitle: its own\n\n~",
            ["A", "-"],
        ),
        ("Act 1: Out\n~\n\n???\n\n\n~", ["Act 1: Out", "???"]),
        ("; 1\n\n~\n\nB\n\n~", ["1", "B"]),
        (":: legend ::\nOne\n-----\n\n~\n\nL2\n3 6\n~", ["One", "L2"]),
        ("Title: The set\n\n~\n\nCopyright: me\n\n~", ["-", "-"]),
        ("The set\nby me\n\n~\n\nBest\n\nrrUUdd\n\n~", ["-", "-"]),
        (
            "~\n\nComment:\nTitle: no\n\nnor this\nComment-End:\n\n~\n\nLast words",
            ["-", "-"],
        ),
    ] {
        assert_eq!(titles(text), expected, "{text}");
    }
}

#[test]
fn no_note_is_taken_for_a_level() {
    for note in [
        "...",
        ". . .",
        "1.2.",
        "118/31\n120/29",
        "118 31\n120 29",
        "From the [\"Tiny\" set]",
        "Author: me [\"xyz\"]",
        "a sad face :-[\"",
        "See [[the wiki]] or [",
        "############",
        "############\n# Big pack #\n#          #\n# me@x.org #\n############",
        "#########\n#CLASSIC#\n#########",
        "#########\n# My own\n#########",
    ] {
        assert_eq!(
            titles(&format!("One\n~\n\n{note}\n\nTwo\n\n~\n\n{note}")),
            ["One", "Two"],
            "{note}"
        );
    }
}

#[test]
fn no_bad_level_is_taken_for_a_note() {
    for level in [
        "#####\n#   #\n#####",
        "########\n# @ fg #\n########",
        "#######\n#@$.# an easy one\n#######",
        "SB.?T",
        "@ .",
    ] {
        let text = format!("#@$.#\n\n{level}\n\n#@$.#");
        assert!(
            sokoban::read(text.as_bytes())
                .map(|level| level.is_ok())
                .eq([true, false, true]),
            "{level}"
        );
    }
}
