//! Reading a trace file back.

use super::samples::Sample;
use crate::api::{Error, Result};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use greenroom_mind::trace::{Detail, Record};
use greenroom_world::internal::envelope::Kind;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs::File};

/// The version of the trace file's format.
pub const TRACE_FORMAT: u32 = 1;
/// The longest line that a reader takes. A longer one is no trace's, and would fill the memory. Bytes.
pub const MAX_TRACE_LINE: u64 = 1 << 30;

/// Reads a trace file record by record, in UTF-8 or, as PowerShell saves it, UTF-16. It skips the inspector's samples.
///
/// A last line that a crash cut off ends the iteration, and sets [`is_cut_off`](Self::is_cut_off).
pub struct TraceReader {
    path: PathBuf,
    text: BufReader<DecodeReaderBytes<File, Vec<u8>>>,
    line: usize,
    cut_off: bool,
}

impl TraceReader {
    /// Opens a file.
    ///
    /// # Errors
    /// When it can't be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_path(path.as_ref())
    }

    fn open_path(path: &Path) -> Result<Self> {
        check_not_stored(path)?;
        let file = File::open(path).map_err(|error| Error::unreadable(path, &error))?;
        let text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
        Ok(Self { path: path.to_owned(), text, line: 0, cut_off: false })
    }

    /// Whether the file turned out to end in the middle of a record.
    pub fn is_cut_off(&self) -> bool {
        self.cut_off
    }

    // With `inline`, the large parser for records is compiled only into the programs that read a trace.
    #[inline]
    fn read(&mut self) -> Result<Option<Record>> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() || Sample::is_on_line(&bytes) {
            self.cut_off |= Sample::is_on_line(&bytes) && !bytes.trim_ascii().ends_with(b"}");
            self.line += 1;
            bytes.clear();
            let read = (&mut self.text).take(MAX_TRACE_LINE).read_until(b'\n', &mut bytes);
            if read.map_err(|error| Error::unreadable(&self.path, &error))? == 0 {
                return Ok(None);
            }
        }
        let cause = match serde_json::from_slice::<Record>(&bytes) {
            Ok(Record { detail: Detail::SessionStart { format, .. }, .. }) if format > TRACE_FORMAT => {
                format!("the trace has format {format}, and this Greenroom reads up to {TRACE_FORMAT}")
            }
            Ok(record) => return Ok(Some(record)),
            Err(error) if error.is_eof() && !bytes.ends_with(b"\n") => {
                self.cut_off = true;
                return Ok(None);
            }
            Err(error) => {
                format!("not a trace record: {}", error.to_string().replace(" at line 1 column", " at column"))
            }
        };
        Err(Error::File { path: self.path.clone(), line: Some(self.line), cause })
    }
}

impl Iterator for TraceReader {
    type Item = Result<Record>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

impl fmt::Debug for TraceReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TraceReader").field("path", &self.path).field("line", &self.line).finish_non_exhaustive()
    }
}

/// Refuses a save, a recording or a level that was given in place of a trace, and says which of those it is.
pub fn check_not_stored(path: &Path) -> Result<()> {
    match Kind::of_file(path) {
        Some(kind) => Err(Error::file(path, format!("it is a {}, not a trace", kind.name()))),
        None => Ok(()),
    }
}
