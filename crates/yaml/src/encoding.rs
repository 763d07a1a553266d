//! A file's bytes as text.

use crate::{MAX_BYTES, ParseError, limits::Limit};

/// Reads UTF-8, or UTF-16 with a byte order mark. A UTF-8 mark is kept, so saving changes no byte.
pub fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    let too_big = || ParseError::at("", 0, Limit::Bytes.message());
    if bytes.len() > MAX_BYTES {
        return Err(too_big());
    }
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes)?,
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => {
                return Err(not_text(bytes.utf8_chunks().next().map_or("", |run| run.valid())));
            }
        },
    };
    match text.split_once('\0') {
        Some((before, _)) => Err(not_text(before)),
        None if text.len() > MAX_BYTES => Err(too_big()),
        None => Ok(text),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| not_text(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(not_text(&text)) }
}

fn not_text(readable: &str) -> ParseError {
    let message = "The file is not UTF-8 text from here on. If it is YAML, save it as UTF-8.";
    ParseError::at(readable, readable.len(), message)
}
