//! What serde saves is a stored format, so each text here must go on loading.

use flatsearch::grid::{Cell, Direction, Grid, OctileMap, Size, Step};
use flatsearch::rolling_block::{Block, Pose};
use flatsearch::{Landmarks, Path, Permutation, Search, Table, Weighted, ZeroOne, from_fn};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_str, to_string};

/// `value` is saved as `text`, which loads as it again. Each of the `changes` to the text is refused with its cause.
#[track_caller]
fn check<T: Serialize + DeserializeOwned>(value: &T, text: &str, changes: &[(&str, &str, &str)]) -> T {
    assert_eq!(to_string(value).unwrap(), text);
    for (good, bad, cause) in changes {
        let error = from_str::<T>(&text.replace(good, bad)).err().expect(bad);
        assert!(error.to_string().contains(cause), "{bad}: {error}");
    }
    let loaded = from_str(text).unwrap();
    assert_eq!(to_string(&loaded).unwrap(), text);
    loaded
}

/// 0 → 1 → 2, and 3 is not reached.
fn line() -> impl Weighted<State = u8, Move = u8, Cost = u8> {
    from_fn([0u8], |&n, out| out.push_if(n < 2, n + 2, n + 1)).within(0..4).goal(|&n| n == 2).weighted()
}

#[test]
fn grids_and_their_parts() {
    let parts = (Cell::new(1, 2), Direction::Left, Step::by(-1, 1), ZeroOne::One);
    check(&parts, r#"[{"row":1,"col":2},"Left",{"from":0,"to":0,"rows":-1,"cols":1},"One"]"#, &[]);
    check(&Block::new(Cell::new(1, 2), Pose::AlongRow), r#"{"row":1,"col":2,"pose":"AlongRow"}"#, &[]);
    let grid: Grid<char> = "ab".parse().unwrap();
    let text = r#"{"size":{"rows":1,"cols":2},"values":["a","b"]}"#;
    assert_eq!(
        check(&grid, text, &[(":1", ":2", "2 values"), (":1", ":18446744073709551615", "2 values")]),
        grid
    );
    check(
        &Permutation::try_from([1, 2, 0]).unwrap(),
        "[1,2,0]",
        &[("2", "1", "repeated"), ("2,", "", "3 items")],
    );
}

#[test]
fn paths() {
    let (cheapest, shortest) =
        (Search::dijkstra(line()).path().unwrap(), Search::bfs(line()).path().unwrap());
    let changes =
        [("[2,3]", "[2]", "one state more"), ("[0,2,5]", "[0,2]", "each state"), ("5", "1", "never fall")];
    assert_eq!(check(&cheapest, r#"{"states":[0,1,2],"moves":[2,3],"costs":[0,2,5]}"#, &changes), cheapest);
    assert_eq!(check(&shortest, r#"{"states":[0,1,2],"moves":[2,3],"costs":[]}"#, &[]), shortest);
    assert!(from_str::<Path<u8, (), f64>>(r#"{"states":[0],"moves":[],"costs":[-1.0]}"#).is_err());

    let map = OctileMap::new(Size::new(3, 3), |_| true);
    let path = Search::jump_points(map.between(Cell::new(0, 0), Cell::new(1, 2))).path().unwrap();
    assert_eq!(
        from_str::<Path<Cell, Step, f64>>(&to_string(&path).unwrap()).unwrap().states(),
        path.states()
    );
}

#[test]
fn tables() {
    let table: Table<u8> = Search::dijkstra(line()).table().unwrap();
    let text = r#"{"version":1,"bounds":{"start":0,"end":4},"unreached":255,"may_count_moves":false,"costs":[0,2,5,255]}"#;
    assert_eq!(check(&table, text, &[(":1,", ":2,", "version 2"), (":4", ":5", "4 entries")]), table);
    assert!(from_str::<Table<u8, u16>>(text).unwrap_err().to_string().contains("u8, not u16"));

    let wide = Table::<Cell>::from_vec(Size::new(2, 3), vec![0, 1, 2, 3, 4, 5]).unwrap();
    let loaded: Table<Cell> = from_str(&to_string(&wide).unwrap()).unwrap();
    assert_eq!((loaded.bounds(), loaded.get(&Cell::new(1, 0))), (&Size::new(2, 3), Some(3)));
}

#[test]
fn landmarks() {
    let text =
        r#"{"version":1,"bounds":{"start":0,"end":4},"count":1,"is_symmetric":false,"regions":[1,1,1,0],"#
            .to_owned()
            + r#""distances":[2139095040,1084227584,2139095040,1077936128,0,0,0,0]}"#;
    let changes = [
        (r#""version":1"#, r#""version":7"#, "version 7"),
        (":4", ":5", "a region for each"),
        ("false", "true", "a row of distances"),
        (r#""count":1"#, r#""count":18446744073709551615"#, "a row of distances"),
        ("1084227584", "3231711232", "negative"),
    ];
    let loaded: Landmarks<u8> = check(&Landmarks::new(line(), 1).unwrap(), &text, &changes);
    assert_eq!((loaded.bounds(), [0, 1, 2].map(|n| loaded.towards(&2)(&n))), (&(0..4), [5, 3, 0]));

    let map = OctileMap::new(Size::new(9, 9), |cell| cell.col != 4 || cell.row == 8);
    let built = Landmarks::new(map.between(Cell::new(0, 0), Cell::new(0, 0)), 5).unwrap();
    let loaded: Landmarks<Cell, f64> = from_str(&to_string(&built).unwrap()).unwrap();
    let [before, after] = [built, loaded].map(|landmarks| landmarks.towards(&Cell::new(0, 8)));
    assert!(map.size().cells().all(|cell| before(&cell) == after(&cell)));
}
