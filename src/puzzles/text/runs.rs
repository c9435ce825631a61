//! Run lengths, in boards and in moves: a count before a symbol or a `(group)`.

use smallvec::SmallVec;

/// Deeper groups are refused, which keeps the work in proportion to what is written out.
pub const MAX_DEPTH: usize = 16;

/// Splits the count from the front of `text`. It is one if none is written, and `None` if it begins with a zero.
fn split_count(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    // A number too large to hold is past any limit too.
    (!digits.starts_with('0')).then(|| {
        (
            if digits.is_empty() {
                1
            } else {
                digits.parse().unwrap_or(usize::MAX)
            },
            rest,
        )
    })
}

/// How many symbols `text` stands for, saturated; or the offset of a count or a bracket that is out of place.
pub fn measure(text: &str) -> Result<usize, usize> {
    // For each open group: where it opened, its count, and the total before it.
    let mut groups = SmallVec::<(usize, usize, usize), MAX_DEPTH>::new();
    let mut total = 0usize;
    let mut rest = text;
    while !rest.is_empty() {
        let at = text.len() - rest.len();
        let (count, after) = split_count(rest).ok_or(at)?;
        let mut symbols = after.chars();
        match symbols.next().ok_or(at)? {
            '(' if groups.len() == MAX_DEPTH => return Err(at),
            '(' => groups.push((at, count, core::mem::take(&mut total))),
            ')' => {
                let (_, count, before) = groups
                    .pop()
                    .filter(|_| total > 0 && after.len() == rest.len())
                    .ok_or(at)?;
                total = before.saturating_add(total.saturating_mul(count));
            }
            _ => total = total.saturating_add(count),
        }
        rest = symbols.as_str();
    }
    groups.last().map_or(Ok(total), |&(at, ..)| Err(at))
}

/// Shows `visit` each symbol that `text` stands for, with its offset. The text must have been measured.
pub fn expand<E>(text: &str, mut visit: impl FnMut(char, usize) -> Result<(), E>) -> Result<(), E> {
    // For each open group: its contents and all that follows, and how many more times it is to be read.
    let mut groups = SmallVec::<(&str, usize), MAX_DEPTH>::new();
    let mut rest = text;
    while let Some((count, after)) = split_count(rest)
        && let Some(symbol) = after.chars().next()
    {
        rest = &after[symbol.len_utf8()..];
        match symbol {
            '(' => groups.push((rest, count - 1)),
            ')' => {
                if let Some((contents, more @ 1..)) = groups.pop() {
                    groups.push((contents, more - 1));
                    rest = contents;
                }
            }
            _ => (0..count).try_for_each(|_| visit(symbol, text.len() - after.len()))?,
        }
    }
    Ok(())
}
