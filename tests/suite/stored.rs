//! What serde saves is a stored format, so each text here must go on loading.

use flatsearch::grid::{Cell, Direction, Grid, OctileMap, Size, Step};
use flatsearch::rolling_block::{Block, Pose};
use flatsearch::{Landmarks, Path, Paused, Permutation, Search, Table, Weighted, ZeroOne, from_fn};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_str, to_string};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn unhex(text: &str) -> Vec<u8> {
    (0..text.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&text[at..at + 2], 16).unwrap())
        .collect()
}

/// What was saved as this JSON, and as this postcard in hexadecimal.
#[track_caller]
fn load<T: DeserializeOwned>(json: &str, postcard: &str) -> [T; 2] {
    // Whatever follows it in a binary format must be left alone.
    let (binary, 7u8) = postcard::from_bytes(&unhex(&format!("{postcard}07"))).unwrap() else {
        panic!("it read too much")
    };
    [from_str(json).unwrap(), binary]
}

/// `value` is saved as `json` and as `postcard`, which load as it again. Each of the `changes` to the JSON is refused with
/// its cause.
#[track_caller]
fn check<T: Serialize + DeserializeOwned>(
    value: &T,
    json: &str,
    postcard: &str,
    changes: &[(&str, &str, &str)],
) -> T {
    assert_eq!(
        (
            &*to_string(value).unwrap(),
            &*hex(&postcard::to_vec(value).unwrap())
        ),
        (json, postcard)
    );
    for (good, bad, cause) in changes {
        let error = from_str::<T>(&json.replace(good, bad)).err().expect(bad);
        assert!(error.to_string().contains(cause), "{bad}: {error}");
    }
    let [loaded, binary] = load::<T>(json, postcard);
    assert_eq!(
        [to_string(&loaded).unwrap(), to_string(&binary).unwrap()],
        [json; 2]
    );
    loaded
}

/// 0 → 1 → 2, and 3 is not reached.
fn line() -> impl Weighted<State = u8, Move = u8, Cost = u8> {
    from_fn([0u8], |&n, out| out.push_if(n < 2, n + 2, n + 1))
        .within(0..4)
        .goal(|&n| n == 2)
        .weighted()
}

#[test]
fn grids_and_their_parts() {
    let parts = (
        Cell::new(1, 2),
        Step::by(-1, 1),
        [ZeroOne::Zero, ZeroOne::One],
    );
    check(
        &parts,
        r#"[{"row":1,"col":2},{"from":0,"to":0,"rows":-1,"cols":1},["Zero","One"]]"#,
        "01020000ff010001",
        &[],
    );
    let directions = [
        Direction::Up,
        Direction::Right,
        Direction::Down,
        Direction::Left,
    ];
    check(
        &directions,
        r#"["Up","Right","Down","Left"]"#,
        "00010203",
        &[],
    );
    check(
        &[Pose::Standing, Pose::AlongRow, Pose::AlongColumn],
        r#"["Standing","AlongRow","AlongColumn"]"#,
        "000102",
        &[],
    );
    check(
        &Block::new(Cell::new(1, 2), Pose::AlongRow),
        r#"{"row":1,"col":2,"pose":"AlongRow"}"#,
        "020401",
        &[],
    );

    let grid: Grid<char> = "ab".parse().unwrap();
    let json = r#"{"size":{"rows":1,"cols":2},"values":["a","b"]}"#;
    let changes = [
        (":1", ":2", "2 values"),
        (":1", ":18446744073709551615", "2 values"),
    ];
    assert_eq!(check(&grid, json, "01020201610162", &changes), grid);
    let changes = [("2", "1", "repeated"), ("2,", "", "3 items")];
    check(
        &Permutation::try_from([1, 2, 0]).unwrap(),
        "[1,2,0]",
        "03010200",
        &changes,
    );
}

#[test]
fn paths() {
    let cheapest = Search::dijkstra(line()).path().unwrap();
    let changes = [
        ("[2,3]", "[2]", "one state more"),
        ("[0,2,5]", "[0,2]", "each state"),
        ("5", "1", "never fall"),
    ];
    let json = r#"{"states":[0,1,2],"moves":[2,3],"costs":[0,2,5]}"#;
    assert_eq!(
        check(&cheapest, json, "0300010202020303000205", &changes),
        cheapest
    );
    let shortest = Search::bfs(line()).path().unwrap();
    assert_eq!(
        check(
            &shortest,
            r#"{"states":[0,1,2],"moves":[2,3],"costs":[]}"#,
            "0300010202020300",
            &[]
        ),
        shortest
    );
    assert!(from_str::<Path<u8, (), f64>>(r#"{"states":[0],"moves":[],"costs":[-1.0]}"#).is_err());

    let map = OctileMap::new(Size::new(3, 3), |_| true);
    let path = Search::jump_points(map.between(Cell::new(0, 0), Cell::new(1, 2)))
        .path()
        .unwrap();
    assert_eq!(
        from_str::<Path<Cell, Step, f64>>(&to_string(&path).unwrap())
            .unwrap()
            .states(),
        path.states()
    );
}

#[test]
fn tables() {
    let table: Table<u8> = Search::dijkstra(line())
        .start_costs(|_| 1)
        .max_cost(9)
        .table()
        .unwrap();
    let body = r#""bounds":{"start":0,"end":4},"unreached":255,"may_count_moves":false,"costs":[1,3,6,255]"#;
    for loaded in load::<Table<u8>>(
        &format!(r#"{{"version":1,{body}}}"#),
        "010004ff010004010306ff",
    ) {
        assert_eq!(loaded, table);
    }
    let json = format!(
        r#"{{"version":2,{body},"recipe":{{"measure":"Weights","max_cost":9,"start_costs":[[0,1]]}}}}"#
    );
    let changes = [(":2,", ":3,", "version 3"), (":4", ":5", "4 entries")];
    assert_eq!(
        check(
            &table,
            &json,
            "020004ff010004010306ff01020109010001",
            &changes
        ),
        table
    );
    assert!(
        from_str::<Table<u8, u16>>(&json)
            .unwrap_err()
            .to_string()
            .contains("u8, not u16")
    );

    let counted: Table<u8> = Search::bfs(line()).table().unwrap();
    assert_eq!(
        hex(&postcard::to_vec(&counted).unwrap()),
        "020004ff010104000102ff01010000"
    );
    let wide = Table::<Cell>::from_vec(Size::new(2, 3), vec![0, 1, 2, 3, 4, 5]).unwrap();
    let loaded: Table<Cell> = from_str(&to_string(&wide).unwrap()).unwrap();
    assert_eq!(
        (loaded.bounds(), loaded.get(&Cell::new(1, 0))),
        (&Size::new(2, 3), Some(3))
    );
}

#[test]
fn a_binary_format_names_another_width_or_version() {
    fn error<T: DeserializeOwned>(postcard: &str) -> String {
        postcard::from_bytes::<T>(&unhex(postcard))
            .err()
            .unwrap()
            .to_string()
    }
    assert!(error::<Table<u8, u32>>("010004ff010004010306ff").contains("u8, not u32"));
    assert!(
        error::<Table<u8>>("03").contains("version 3")
            && error::<Landmarks<u8>>("03").contains("version 3")
    );
}

#[test]
fn landmarks() {
    let body = concat!(
        r#""bounds":{"start":0,"end":4},"count":1,"is_symmetric":false,"regions":[1,1,1,0],"#,
        r#""distances":[2139095040,1084227584,2139095040,1077936128,0,0,0,0]"#
    );
    let binary = "00040100040101010008808080fc078080808504808080fc07808080820400000000";
    let changes = [
        (r#""version":2"#, r#""version":7"#, "version 7"),
        (":4", ":5", "a region for each"),
        ("false", "true", "a row of distances"),
        (
            r#""count":1"#,
            r#""count":18446744073709551615"#,
            "a row of distances",
        ),
        ("1084227584", "3231711232", "negative"),
        ("1084227584", "1083179008", "float costs"),
    ];
    let json = format!(r#"{{"version":2,{body},"open_cells":null}}"#);
    let latest = check(
        &Landmarks::new(line(), 1).unwrap(),
        &json,
        &format!("02{binary}00"),
        &changes,
    );
    let first = load::<Landmarks<u8>>(
        &format!(r#"{{"version":1,{body}}}"#),
        &format!("01{binary}"),
    );
    for loaded in first.into_iter().chain([latest]) {
        assert_eq!(
            (loaded.bounds(), [0, 1, 2].map(|n| loaded.towards(&2)(&n))),
            (&(0..4), [5, 3, 0])
        );
    }
}

#[test]
fn loaded_landmarks_guide_only_the_maps_that_they_suit() {
    let mut map = OctileMap::new(Size::new(1, 5), |cell| cell.col != 2);
    let camp = Cell::new(0, 0);
    let goal = Cell::new(0, 4);
    let json = to_string(&Landmarks::new(map.between(camp, camp), 2).unwrap()).unwrap();
    let (first_version, open_cells) = json.split_once(r#","open_cells":"#).unwrap();
    assert_eq!(open_cells, "[0,54,0]}");
    for json in [
        &json,
        &format!("{first_version}}}").replace(r#""version":2"#, r#""version":1"#),
    ] {
        let loaded: Landmarks<Cell, f64> = from_str(json).unwrap();
        map.set(Cell::new(0, 2), false);
        let search = Search::jump_points(map.between(camp, goal)).guided_by(&loaded);
        assert!(
            search.resume(&mut Paused::new(), 0).is_ready(),
            "it is refused with no search"
        );
        map.set(Cell::new(0, 2), true);
        let search = Search::jump_points(map.between(camp, goal)).guided_by(&loaded);
        assert_eq!(search.cost(), Some(4.0));
    }
}
