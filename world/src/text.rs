//! Reading and showing text that other people wrote.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::{fs, io, path::Path};

/// Reads a text file however an editor saved it.
///
/// That is UTF-8 or UTF-16, with or without a byte order mark, or failing those Windows-1252.
/// Every kind of line end becomes `\n`.
///
/// # Errors
/// When the file can't be read.
pub fn read(path: &Path) -> io::Result<String> {
    Ok(decode(&fs::read(path)?))
}

/// Decodes bytes as [`read`] does.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, 1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, 0, 1..=255, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_err() => WINDOWS_1252,
        _ => UTF_8,
    }
}

/// `text` with its control characters spelled out, so that it can't steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// The start of `text`, printable and short enough to quote in an error.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}
