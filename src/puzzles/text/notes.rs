//! Tells the rows of a board from the titles and comments round it.
//!
//! A line of nothing but tiles is a row, and most others are notes. The doubtful ones are settled by one rule: a
//! line that touches a board and might be one of its rows is never dropped.

use super::notation::Notation;
use super::rows::Rows;
use super::{list, runs, sok};
use crate::grid::geometry::Size;
use crate::grid::text::is_space;

fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_space).filter(|token| !token.is_empty())
}

fn symbols(line: &str) -> impl Iterator<Item = char> + Clone {
    line.chars().filter(|&symbol| !is_space(symbol))
}

/// Two whole numbers: the rows and columns of the next board.
pub fn size(line: &str) -> Option<Size> {
    // A number too large to hold is past the limit too.
    let number = |token: &str| {
        token
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| token.parse().unwrap_or(usize::MAX))
    };
    let mut numbers = tokens(line).map(number);
    let size = Size {
        rows: numbers.next()??,
        cols: numbers.next()??,
    };
    numbers.next().is_none().then_some(size)
}

/// The text of a line that begins with `;`, `::` or `//`.
pub fn comment(line: &str) -> Option<&str> {
    [";", "::", "//"]
        .into_iter()
        .find_map(|opening| line.trim_start_matches(is_space).strip_prefix(opening))
}

/// The two parts of a line such as `Author: somebody`.
pub fn field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim_matches(is_space);
    key.starts_with(char::is_alphabetic)
        .then_some((key, value.trim_matches(is_space)))
}

/// A title such as `#1` or `12.`.
fn is_number(line: &str) -> bool {
    let digits = line
        .trim_matches(is_space)
        .trim_start_matches(['#', '(', ' '])
        .trim_end_matches(['.', ')', ':']);
    line.matches('#').count() < 2
        && !digits.is_empty()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Part of a saved solution.
pub fn is_moves(line: &str) -> bool {
    line.contains(char::is_alphabetic)
        && symbols(line).all(|symbol| "udlrUDLR0123456789()[]*".contains(symbol))
}

/// Whether `token` reads as a word: it is capitalised or in another script, or is one of several on its `line`.
fn is_word(token: &str, line: &str) -> bool {
    let letters = token
        .trim_start_matches(['[', '(', '{', '"', '\''])
        .trim_end_matches([']', ')', '}', '"', '\'', ',', ':', '!']);
    let mut rest = letters.chars();
    let (Some(first), Some(second)) = (rest.next(), rest.next()) else {
        return false;
    };
    let is_letter = |symbol: char| symbol.is_alphabetic() || symbol == char::REPLACEMENT_CHARACTER;
    let is_capitalised = first.is_uppercase()
        && second.is_lowercase()
        && letters.len() > 2
        && !rest.any(char::is_uppercase);
    letters
        .chars()
        .all(|symbol| is_letter(symbol) || symbol.is_numeric())
        && is_letter(first)
        && (is_capitalised
            || !first.is_ascii() && !second.is_ascii()
            || tokens(line).nth(1).is_some() && is_letter(second))
}

fn has_words(line: &str) -> bool {
    tokens(line).any(|token| is_word(token, line))
}

/// Whether `line` is a row wherever it stands: it holds only tiles or, if it is mistyped, mostly tiles and no word.
pub fn is_row(line: &str, notations: &[Notation]) -> bool {
    let is_tile = |symbol| {
        notations
            .iter()
            .any(|notation| notation.tile(symbol).is_some())
    };
    if symbols(line).all(is_tile) || line.contains("\0#\0") {
        return true;
    } else if comment(line).is_some() || is_number(line) || symbols(line).all(char::is_alphabetic) {
        return false;
    }
    let has_runs = notations.iter().any(|notation| {
        notation.is_sokoban()
            && symbols(line).all(|symbol| notation.tile(symbol).is_some() || sok::is_syntax(symbol))
    });
    // A rule with a date or a number in it is no row, however many dashes it has.
    let solid = symbols(line)
        .filter(|&symbol| is_tile(symbol) && !"-_*".contains(symbol))
        .count();
    let tiles = symbols(line).filter(|&symbol| is_tile(symbol)).count();
    has_runs && (line.contains(['#', '@', '$']) || solid > 0 && runs::measure(line).is_ok())
        || solid > 0 && 2 * tiles >= symbols(line).count() && !has_words(line)
}

/// Whether the list that opens at byte `at` of `line` may be a board, and is not just part of a remark.
pub fn opens_a_board(line: &str, at: usize, notations: &[Notation], expects_sok: bool) -> bool {
    let item = list::first_item(&line[at..]);
    let is_code = || {
        line[..at]
            .trim_end()
            .chars()
            .next_back()
            .is_none_or(|symbol| "=&!".contains(symbol))
    };
    comment(line).is_none()
        && if symbols(item).next().is_none() {
            !expects_sok || is_code() || !item.is_empty() || line[..at].trim_end().ends_with("\":")
        } else {
            is_row(item, notations)
                || !expects_sok && !item.contains(char::is_lowercase) && !has_words(item)
        }
}

/// Whether rows of tiles are only a decoration, such as `-----` or a banner, or a title of one letter.
pub fn is_decoration(block: &Rows, notations: &[Notation], expects_sok: bool) -> bool {
    let text = block.text().trim();
    let is_lettered = |symbol: &char| {
        symbol.is_alphabetic()
            && notations
                .iter()
                .any(|notation| notation.tile(*symbol).is_some())
    };
    text.chars()
        .all(|symbol| "-_*".contains(symbol) || symbol.is_whitespace())
        || text.len() == 1 && text.starts_with(char::is_alphabetic)
        || expects_sok
            && !text.contains(['#', '@', '$'])
            && text.chars().filter(is_lettered).nth(1).is_none()
        || expects_sok && is_wall(text)
        || is_banner(block, notations)
}

fn is_wall(row: &str) -> bool {
    row.trim_matches(is_space).bytes().all(|byte| byte == b'#')
}

/// Whether `block` is words in a frame of `#`, with nothing among them that might be a player or a box.
fn is_banner(block: &Rows, notations: &[Notation]) -> bool {
    let rows = || block.rows().map(|(_, row)| row.trim_matches(is_space));
    let insides = || rows().map(|row| row.trim_matches('#').trim_matches(is_space));
    let is_marker = |symbol| {
        let mut tiles = notations
            .iter()
            .filter_map(|notation| notation.tile(symbol));
        !".*".contains(symbol) && tiles.any(|tile| tile.markers != 0)
    };
    let is_prose = |token: &str| {
        token.chars().all(char::is_alphabetic)
            || !token.contains('#')
                && token
                    .chars()
                    .zip(token.chars().skip(1))
                    .any(|(a, b)| a.is_alphabetic() && b.is_lowercase())
    };
    let has_prose = |inside: &str| {
        has_words(inside) || inside.len() > 3 && inside.chars().all(char::is_alphabetic)
    };
    rows().next().is_some_and(is_wall)
        && rows().next_back().is_some_and(is_wall)
        && insides()
            .any(|inside| !inside.contains('#') && has_prose(inside) && !is_row(inside, notations))
        && rows().all(|row| row.starts_with('#'))
        && insides()
            .flat_map(tokens)
            .all(|token| !token.contains(is_marker) || is_prose(token))
}

/// Whether two notes, one above the other, look like a board in some other tiles.
pub fn look_like_a_board(above: &str, below: &str) -> bool {
    let is_opaque = |line| {
        comment(line).or(field(line).map(|(key, _)| key)).is_none()
            && !has_words(line)
            && !is_moves(line)
    };
    symbols(above).count() == symbols(below).count()
        && is_opaque(above)
        && is_opaque(below)
        && !symbols(above).eq(symbols(below))
}

/// Whether a note that touches `block` might be one of its rows, mistyped or with a remark added.
pub fn might_be_row(note: &str, block: &Rows, notation: &Notation) -> bool {
    let framed = note.trim_matches(is_space);
    if framed.starts_with('#') && framed.ends_with('#') && is_wall(block.text().trim()) {
        return true;
    } else if !notation.is_sokoban() {
        return might_be_letters(
            note,
            block.declared.map_or(block.width, |size| size.cols),
            notation,
        );
    } else if comment(note).is_some() || field(note).is_some() || is_number(note) || is_moves(note)
    {
        return false;
    }
    fn outline(row: &str) -> &str {
        row.trim_start_matches(|symbol: char| {
            is_space(symbol) || symbol.is_ascii_digit() || "-_(".contains(symbol)
        })
    }
    let walls = note.matches('#').count();
    let begins_with_wall = outline(note).starts_with('#');
    if has_words(note) {
        // One or two at the front only mark a heading.
        begins_with_wall && (walls > 2 || outline(note).trim_start_matches('#').contains('#'))
            || note.contains("###")
    } else {
        begins_with_wall
            || walls > 1
            || !block.rows().all(|(_, row)| outline(row).starts_with('#'))
                && might_be_letters(note, block.width, notation)
    }
}

fn might_be_letters(note: &str, width: usize, notation: &Notation) -> bool {
    let is_tile = |symbol| notation.tile(symbol).is_some();
    let is_ground = |symbol: char| notation.tile(symbol).is_some_and(|tile| tile.markers == 0);
    let first = tokens(note).next().unwrap_or("");
    let is_alone = tokens(note).nth(1).is_none();
    let len = symbols(note).count();
    let tiles = symbols(note).filter(|&symbol| is_tile(symbol)).count();
    let is_row_like = (2 * tiles >= len || first.starts_with(['#', '.']))
        && !is_number(note)
        && comment(note).is_none();
    if !has_words(note) && (len == width || is_row_like) {
        return true;
    }
    let leading_tiles = tokens(note)
        .take_while(|token| !is_word(token, note))
        .flat_map(str::chars)
        .take_while(|&symbol| is_tile(symbol));
    let is_as_wide = |token: &str| width > 1 && token.chars().count() == width;
    leading_tiles.count() >= width.clamp(2, 3)
        || is_as_wide(first) && first.starts_with(is_ground) && (is_alone || !is_word(first, first))
        || tokens(note)
            .any(|token| is_as_wide(token) && token.chars().all(is_tile) && !is_word(token, note))
}
