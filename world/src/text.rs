//! Reading and showing text that other people wrote.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::io::{self, Read};
use std::{fs::File, path::Path};

/// The largest file of content, dialogue or other text. Bytes.
pub const MAX_TEXT: u64 = 256 << 20;
/// The largest level, save or recording. Bytes.
pub const MAX_BINARY: u64 = 4 << 30;

/// Reads a text file however an editor saved it.
///
/// That is UTF-8 or UTF-16, with or without a byte order mark, or failing those Windows-1252.
/// Every kind of line end becomes `\n`.
///
/// # Errors
/// When the file can't be read.
pub fn read(path: &Path) -> io::Result<String> {
    Ok(decode(&read_bytes(path, MAX_TEXT)?))
}

/// Reads a whole file.
///
/// # Errors
/// When it can't be read, or has more than `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over the limit of {} MB", limit >> 20));
    let file = File::open(path)?;
    let length = Some(file.metadata()?.len()).filter(|length| *length <= limit).ok_or_else(too_large)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(length).map_err(|_| too_large())?)?;
    // A pipe has no length.
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit { Err(too_large()) } else { Ok(bytes) }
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
