//! Reading and showing text that other people wrote.

pub use greenroom_diagnostics::{excerpt, printable};

use std::io::{self, Read};
use std::{fs::File, path::Path};

/// The largest file of content, dialogue or other text. Bytes.
pub const MAX_TEXT: u64 = 256 << 20;
/// The largest level, save or recording. Bytes.
pub const MAX_BINARY: u64 = 4 << 30;

/// Bytes that are neither UTF-8, nor UTF-16 with a byte order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}", Self::CAUSE)]
#[non_exhaustive]
pub struct NotText {
    /// Where the first such bytes are, from 1.
    pub line: usize,
}

impl NotText {
    /// What is wrong and how to fix it, for an error that gives the line in its own way.
    pub const CAUSE: &str = "it isn't UTF-8 text. Save the file as UTF-8";
}

/// Reads a text file, and [decodes](decode) it.
///
/// # Errors
/// When the file can't be read, or isn't text.
pub fn read(path: &Path) -> io::Result<String> {
    decode(&read_bytes(path, MAX_TEXT)?).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

/// Reads a whole file.
///
/// # Errors
/// When it can't be read, has more than `limit` bytes, or only stands in for a file that Git LFS hasn't fetched.
pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over the limit of {} MB", limit >> 20));
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(length).map_err(|_| too_large())?)?;
    // A pipe has no length, so the limit is checked again on what is read.
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large());
    }
    refuse_lfs_pointer(&bytes)?;
    Ok(bytes)
}

/// Fails if the bytes only stand in for a file that Git LFS hasn't fetched.
pub(crate) fn refuse_lfs_pointer(bytes: &[u8]) -> io::Result<()> {
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        let cause = "it is a Git LFS pointer, and not the file itself. Run `git lfs pull`";
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    Ok(())
}

/// Decodes UTF-8, or what a byte order mark says. Every kind of line end becomes `\n`.
///
/// # Errors
/// When the bytes are anything else. A zero counts as that, because UTF-16 with no mark is full of them.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = with_plain_line_ends(&text);
    let first_fault = if is_malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    match first_fault {
        Some(at) => Err(NotText { line: text[..at].matches('\n').count() + 1 }),
        None => Ok(text),
    }
}

/// `text` with `\n` for every kind of line end, and with no byte order mark.
pub fn with_plain_line_ends(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}
