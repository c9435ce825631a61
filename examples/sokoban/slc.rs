//! SLC, the XML form of a collection: a `<Level Id="title">` for each level, with an `<L>` for each row.

use crate::shared::printable;
use flatsearch::grid::BoardError;
use flatsearch::sokoban::Level;
use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::{BytesStart, Event};
use std::error::Error;

const TILES: &str = "#@+$*.-_pPbB";

/// Whether a file that begins with `head` is XML.
pub fn is_xml(head: &str) -> bool {
    let openings = [
        "<?xml",
        "<!--",
        "<!DOCTYPE",
        "<SokobanLevels",
        "<LevelCollection",
        "<Level ",
    ];
    openings
        .iter()
        .any(|opening| head.trim_start().starts_with(opening))
}

/// A level as the file has it.
pub struct Rows {
    title: String,
    /// Each with its line in the file.
    rows: Vec<(usize, String)>,
    line: usize,
}

pub fn read(bytes: &[u8]) -> Result<Vec<Rows>, String> {
    let mut collection = Collection {
        levels: Vec::new(),
        line: 1,
        depth: 0,
        is_in_row: false,
    };
    match collection.read(bytes) {
        Ok(()) if collection.levels.is_empty() => {
            Err("the XML holds no <Level>, so it is not an SLC collection".into())
        }
        Ok(()) => Ok(collection.levels),
        Err(error) => Err(format!(
            "line {}: bad XML: {}",
            collection.line,
            printable(&error.to_string())
        )),
    }
}

struct Collection {
    levels: Vec<Rows>,
    /// Where the reader is: its line, and how many elements are open.
    line: usize,
    depth: usize,
    is_in_row: bool,
}

impl Collection {
    fn read(&mut self, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
        let mut reader = Reader::from_reader(DecodingReader::new(bytes));
        reader.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        loop {
            self.line += buffer.drain(..).filter(|&byte| byte == b'\n').count();
            let is_first = reader.buffer_position() == 0;
            let row = self
                .levels
                .last_mut()
                .and_then(|level| level.rows.last_mut())
                .filter(|_| self.is_in_row);
            match (reader.read_event_into(&mut buffer)?, row) {
                (Event::Decl(declaration), _) if is_first => {
                    if let Some(name) = declaration.encoding().transpose()? {
                        let encoding = declaration
                            .encoder()
                            .ok_or(format!("the encoding {name} is unknown"))?;
                        reader.get_mut().set_encoding(encoding.output_encoding());
                    }
                }
                (Event::Start(tag), _) => self.open(&tag)?,
                (Event::End(_), _) => {
                    self.depth = self.depth.saturating_sub(1);
                    self.is_in_row = false;
                }
                (Event::Text(tiles), Some((_, row))) => row.push_str(&tiles),
                (Event::CData(tiles), Some((_, row))) => row.push_str(&tiles),
                (Event::GeneralRef(name), Some((_, row))) => {
                    let unknown = || format!("&{}; stands for no tile", &*name);
                    row.push(name.resolve_char_ref()?.ok_or_else(unknown)?);
                }
                (Event::Eof, _) if self.depth > 0 => {
                    return Err("the text ends before its elements do".into());
                }
                (Event::Eof, _) => return Ok(()),
                _ => {}
            }
        }
    }

    fn open(&mut self, tag: &BytesStart<'_>) -> Result<(), Box<dyn Error>> {
        self.depth += 1;
        self.is_in_row = tag.local_name().as_ref() == "L";
        if self.is_in_row {
            let level = self
                .levels
                .last_mut()
                .ok_or("a row is outside any <Level>")?;
            level.rows.push((self.line, String::new()));
        } else if tag.local_name().as_ref() == "Level" {
            let id = tag.try_get_attribute("Id")?;
            let title = id
                .map(|id| id.normalized_value(Default::default()))
                .transpose()?;
            self.levels.push(Rows {
                title: title.unwrap_or_default().into(),
                rows: Vec::new(),
                line: self.line,
            });
        }
        Ok(())
    }
}

impl Rows {
    pub fn parse(self) -> Result<Level, Box<dyn Error>> {
        // With only tiles, and a dash for each space, no row can be taken for a note or a blank line.
        let mut text = String::new();
        for (line, row) in &self.rows {
            let row = row.trim_matches(['\n', '\r']).replace([' ', '\u{a0}'], "-");
            if let Some(symbol) = row.chars().find(|&symbol| !TILES.contains(symbol)) {
                return Err(format!("line {line}: {symbol:?} is not a tile").into());
            }
            text += if row.is_empty() { "-" } else { &row };
            text.push('\n');
        }
        text += &format!("Title: {}", self.title.replace(['\n', '\r'], " "));
        // The columns of the file are not those of the text that was parsed.
        text.parse().map_err(|BoardError { line, fault, .. }| {
            let line = self.rows.get(line - 1).map_or(self.line, |&(line, _)| line);
            format!("line {line}: {fault}").into()
        })
    }
}
