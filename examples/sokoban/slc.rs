//! SLC, the XML form of a collection: a `<Level Id="title">` for each level, with an `<L>` for each row.

use flatsearch::grid::ReadError;
use flatsearch::sokoban::Level;
use quick_xml::Reader;
use quick_xml::events::Event;
use std::error::Error;

/// Whether a file that begins with `head` is XML.
pub fn is_xml(head: &[u8]) -> bool {
    ["<?xml", "<!--", "<!DOCTYPE", "<SokobanLevels", "<LevelCollection", "<Level "]
        .iter()
        .any(|opening| head.trim_ascii_start().starts_with(opening.as_bytes()))
}

/// A level as the file has it.
#[derive(Default)]
pub struct Rows {
    title: String,
    /// Each with its line in the file.
    rows: Vec<(usize, String)>,
    line: usize,
}

pub fn read(text: &str) -> Result<Vec<Rows>, String> {
    let (mut reader, mut levels, mut line) = (Reader::from_str(text), Vec::new(), 1);
    match read_into(&mut reader, text, &mut levels, &mut line) {
        Ok(()) if levels.is_empty() => Err("the XML holds no <Level>, so it is not an SLC collection".into()),
        Ok(()) => Ok(levels),
        Err(error) => Err(format!("line {line}: bad XML: {}", crate::shared::printable(&error.to_string()))),
    }
}

fn read_into(
    reader: &mut Reader<&[u8]>,
    text: &str,
    levels: &mut Vec<Rows>,
    line: &mut usize,
) -> Result<(), Box<dyn Error>> {
    reader.config_mut().expand_empty_elements = true;
    let (mut depth, mut is_in_row, mut counted) = (0usize, false, 0);
    loop {
        let position = reader.buffer_position() as usize;
        *line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let event = reader.read_event()?;
        let row = levels.last_mut().and_then(|level| level.rows.last_mut()).filter(|_| is_in_row);
        match (event, row) {
            (Event::Start(tag), _) => {
                (depth, is_in_row) = (depth + 1, tag.local_name().as_ref() == "L");
                if tag.local_name().as_ref() == "Level" {
                    let id = tag.try_get_attribute("Id")?;
                    let title = id.map(|id| id.normalized_value(Default::default())).transpose()?;
                    levels.push(Rows {
                        title: title.unwrap_or_default().into(),
                        rows: Vec::new(),
                        line: *line,
                    });
                } else if is_in_row {
                    levels
                        .last_mut()
                        .ok_or("a row is outside any <Level>")?
                        .rows
                        .push((*line, String::new()));
                }
            }
            (Event::End(_), _) => (depth, is_in_row) = (depth.saturating_sub(1), false),
            (Event::Text(tiles), Some((_, row))) => row.push_str(&tiles),
            (Event::CData(tiles), Some((_, row))) => row.push_str(&tiles),
            (Event::GeneralRef(name), Some((_, row))) => row.push(name.resolve_char_ref()?.unwrap_or('&')),
            (Event::Eof, _) if depth > 0 => return Err("the text ends before its elements do".into()),
            (Event::Eof, _) => return Ok(()),
            _ => {}
        }
    }
}

impl Rows {
    pub fn parse(self) -> Result<Level, ReadError> {
        // With a size line, and a dash for each space, no row can be taken for a note or a blank line.
        let width = self.rows.iter().map(|(_, row)| row.len()).fold(1, usize::max);
        let mut text = format!("{} {width}\n", self.rows.len());
        for (_, row) in &self.rows {
            let row = row.trim_matches('\n').replace([' ', '\u{a0}'], "-");
            text += if row.is_empty() { "-" } else { &row };
            text.push('\n');
        }
        text += &format!("Title: {}", self.title.replace(['\n', '\r'], " "));
        text.parse::<Level>().map_err(|mut error| {
            error.line = self.rows.get(error.line.wrapping_sub(2)).map_or(self.line, |&(line, _)| line);
            error.into()
        })
    }
}
