//! Reads a trace file of any size. One pass notes where its chunks begin, and a chunk is parsed only when it is looked
//! into.

use super::{Archive, Chunk, Overview, SEARCH_BYTES, Stamp, Storage};
use crate::wording::FILE_ACTOR;
use encoding_rs_io::DecodeReaderBytesBuilder;
use greenroom_agents::Result;
use greenroom_agents::internal::{MAX_TRACE_LINE, TRACE_FORMAT, check_not_stored};
use greenroom_agents::internal::{Sample, SampleBatch};
use greenroom_agents::trace::{Detail, Record, TraceId};
use greenroom_mind::internal::new_record;
use serde::Deserialize;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::{borrow::Cow, cell::RefCell, collections::VecDeque, fs::File, path::Path, sync::Arc};

/// A chunk takes further lines until it is this long.
const CHUNK_BYTES: usize = 128 << 10;

/// An open trace file, with a cache of its parsed chunks.
pub(super) struct Disk {
    file: RefCell<File>,
    /// The most recently used chunk comes first.
    cache: RefCell<VecDeque<CachedChunk>>,
    /// The last line that was indexed, and where it begins. It has a time on the wall clock, so no other run writes the same.
    last_line: (u64, Vec<u8>),
}

struct CachedChunk {
    offset: u64,
    length: usize,
    batch: Arc<SampleBatch>,
}

/// Where a chunk lies in the file.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    offset: u64,
    length: usize,
    /// The number of the chunk's first line.
    line: usize,
    /// A rewind has undone those of the chunk's lines that are later than this on the wall clock.
    pub until_ts: f64,
}

/// The fields that every line has.
#[derive(Deserialize)]
struct Head<'a> {
    #[serde(borrow)]
    t: Cow<'a, str>,
    frame: u64,
    time: f64,
    #[serde(default)]
    ts: f64,
}

/// The fields of a message and of an action's start that are listed on the page.
#[derive(Deserialize)]
struct Listed<'a> {
    #[serde(borrow, default)]
    kind: Cow<'a, str>,
    #[serde(borrow, default, rename = "npcId")]
    npc: Cow<'a, str>,
    time: f64,
}

impl Archive {
    /// Indexes a trace file. A last line that a crash cut off is left out.
    pub fn open(path: &Path) -> Result<Self> {
        let refuse = |line, cause| greenroom_agents::internal::file_error(path, line, cause);
        let unreadable = |error: io::Error| refuse(None, format!("can't be read: {error}"));
        check_not_stored(path)?;
        let file = as_utf8(path).map_err(unreadable)?;
        let mut reader = BufReader::with_capacity(1 << 20, &file);
        let mut archive = Self::default();
        let mut line = Vec::new();
        let mut last_line = Vec::new();
        let mut last_number = 0;
        let mut last_offset = 0;
        let mut offset = reader.stream_position().map_err(unreadable)?;
        let mut is_chunk_open = false;
        for number in 1.. {
            line.clear();
            let length = (&mut reader).take(MAX_TRACE_LINE).read_until(b'\n', &mut line).map_err(unreadable)?;
            let is_cut_off = !line.ends_with(b"\n") && (number > 1 || length == 0) && head(&line).is_err();
            if is_cut_off && (length as u64) < MAX_TRACE_LINE {
                break;
            }
            let extent = Extent { offset, length, line: number, until_ts: f64::INFINITY };
            offset += length as u64;
            is_chunk_open = archive.index(&line, extent, is_chunk_open).map_err(|cause| refuse(Some(number), cause))?;
            if !line.trim_ascii().is_empty() {
                last_number = number;
                last_offset = extent.offset;
                std::mem::swap(&mut line, &mut last_line);
            }
        }
        if archive.chunks.is_empty() {
            return Err(refuse(None, "it holds no trace record".to_owned()));
        }
        archive.end = head(&last_line)
            .map(|it| Stamp { frame: it.frame, time: it.time })
            .map_err(|cause| refuse(Some(last_number), cause))?;
        drop(reader);
        archive.disk = Some(Disk { file: file.into(), cache: RefCell::default(), last_line: (last_offset, last_line) });
        Ok(archive)
    }

    /// Adds one line to the index. Returns whether the next line can join the same chunk.
    fn index(&mut self, line: &[u8], extent: Extent, mut is_chunk_open: bool) -> Result<bool, String> {
        if !line.trim_ascii().is_empty() {
            let kind = kind(line)?;
            self.add_names(&kind, line);
            match &*kind {
                // The level and the content are large and are wanted at all times, so they are kept outside any chunk.
                "film_level" | "film_content" => {
                    self.remember_level_or_content(&parse(line)?);
                    return Ok(false);
                }
                "rewind" => {
                    self.follow_rewind(&parse(line)?);
                    is_chunk_open = false;
                }
                kind if kind == "session_start" || Overview::KINDS.contains(&kind) => {
                    let record: Record = parse(line)?;
                    if let Detail::SessionStart { format, .. } = record.detail
                        && format > TRACE_FORMAT
                    {
                        return Err(format!(
                            "the trace has format {format}, and this Greenroom reads up to {TRACE_FORMAT}"
                        ));
                    }
                    self.overview.add(&record);
                }
                _ => {}
            }
        }
        match self.chunks.back_mut().filter(|chunk| is_chunk_open && chunk.bytes < CHUNK_BYTES) {
            Some(Chunk { bytes, storage: Storage::Disk(last_extent), .. }) => {
                last_extent.length += extent.length;
                *bytes = last_extent.length;
            }
            _ if line.trim_ascii().is_empty() => return Ok(false),
            _ => {
                let Head { frame, time, ts, .. } = head(line)?;
                self.add_chunk(Stamp { frame, time }, ts, extent.length, Storage::Disk(extent));
            }
        }
        Ok(true)
    }

    /// A line that can't be parsed is passed over here, and shows as a fault when its chunk is looked into.
    fn add_names(&mut self, kind: &str, line: &[u8]) {
        match kind {
            "message" | "dead_letter" => {
                if let Ok(Listed { kind, .. }) = parse(line) {
                    self.names.add_message_kind(&kind);
                }
            }
            "action_started" => {
                if let Ok(Listed { npc, time, .. }) = parse(line) {
                    self.names.add_act(&npc, time);
                }
            }
            _ if kind.starts_with("film_") => {}
            _ => self.names.add_record_kind(kind),
        }
    }
}

impl Disk {
    /// Returns a chunk's batch, from the cache if it is there. `start` is when the chunk begins.
    pub fn load(&self, extent: &Extent, start: Stamp) -> Arc<SampleBatch> {
        let cache = &mut *self.cache.borrow_mut();
        let cached = cache.iter().position(|chunk| chunk.offset == extent.offset).and_then(|at| cache.remove(at));
        let batch = match cached {
            Some(chunk) => chunk.batch,
            None => Arc::new(self.parse_chunk(extent, start)),
        };
        cache.push_front(CachedChunk { offset: extent.offset, length: extent.length, batch: batch.clone() });
        // The cache holds more than one search's worth, or the same search would push out its own start each time.
        while cache.len() > 2 && cache.iter().map(|chunk| chunk.length).sum::<usize>() > SEARCH_BYTES * 3 / 2 {
            cache.pop_back();
        }
        batch
    }

    /// Whether a chunk has a record that is a hit, or a line that may be one and is damaged. Only lines with all the needles are parsed.
    pub fn has_record(&self, extent: &Extent, needles: &[&str], is_hit: &dyn Fn(&Record) -> bool) -> bool {
        let Ok(bytes) = self.read(extent.offset, extent.length) else { return !self.is_overwritten() };
        let text = String::from_utf8_lossy(&bytes);
        let has_needles = |text: &str| needles.iter().all(|needle| text.contains(needle));
        let is_record =
            |line: &[u8]| !line.trim_ascii().is_empty() && !kind(line).is_ok_and(|kind| kind.starts_with("film_"));
        let lines = text.lines().filter(|line| is_record(line.as_bytes()) && has_needles(line));
        has_needles(&text)
            && lines.map(|line| parse(line.as_bytes()).ok()).any(|record| record.as_ref().is_none_or(is_hit))
    }

    /// A file that has only grown, because its game is still running, isn't overwritten.
    pub fn is_overwritten(&self) -> bool {
        let (offset, line) = &self.last_line;
        !self.read(*offset, line.len()).is_ok_and(|now| now == *line)
    }

    /// Reads and parses a chunk. What can't be read turns into a fault record at `start`, so that it shows.
    fn parse_chunk(&self, extent: &Extent, start: Stamp) -> SampleBatch {
        let mut batch = SampleBatch::default();
        if self.is_overwritten() {
            return batch;
        }
        let mut faults = Vec::new();
        let bytes = self.read(extent.offset, extent.length).unwrap_or_else(|error| {
            faults.push(format!("can't be read: {error}"));
            Vec::new()
        });
        let lines = bytes.split(|byte| *byte == b'\n').zip(extent.line..);
        for (line, number) in lines.filter(|(line, _)| !line.trim_ascii().is_empty()) {
            let outcome = match kind(line) {
                Ok(kind) if kind.starts_with("film_") => parse::<Sample>(line).map(|sample| batch.samples.push(sample)),
                _ => parse(line).map(|record| batch.records.push(record)),
            };
            if let Err(cause) = outcome {
                faults.push(format!("line {number}: {cause}"));
            }
        }
        batch.records.retain(|record| record.ts <= extent.until_ts);
        batch.samples.retain(|sample| sample.ts <= extent.until_ts);
        for message in faults {
            let id = TraceId::new(start.frame, None, u32::MAX);
            let detail = Detail::Fault { actor: FILE_ACTOR.into(), message };
            batch.records.push(new_record(id, None, start.frame, start.time, detail));
        }
        batch
    }

    fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let file = &mut *self.file.borrow_mut();
        let mut bytes = vec![0; length];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// Opens a file as UTF-8, positioned at its first character. UTF-16, as PowerShell saves it, is converted into a
/// temporary file.
fn as_utf8(path: &Path) -> io::Result<File> {
    let mut file = File::open(path)?;
    let mut start = Vec::new();
    (&file).take(3).read_to_end(&mut start)?;
    file.seek(SeekFrom::Start(if start == "\u{feff}".as_bytes() { 3 } else { 0 }))?;
    if !matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut DecodeReaderBytesBuilder::new().strip_bom(true).build(file), &mut copy)?;
    copy.rewind()?;
    Ok(copy)
}

/// Returns the kind of a line. A line as Greenroom writes it begins with its kind, and so needn't be parsed.
fn kind(line: &[u8]) -> Result<Cow<'_, str>, String> {
    let rest = line.strip_prefix(br#"{"t":""#).filter(|rest| rest.trim_ascii_end().ends_with(b"}"));
    match rest.and_then(|rest| str::from_utf8(rest.split(|byte| *byte == b'"').next()?).ok()) {
        Some(kind) => Ok(kind.into()),
        None => head(line).map(|head| head.t),
    }
}

fn head(line: &[u8]) -> Result<Head<'_>, String> {
    parse(line)
}

fn parse<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Result<T, String> {
    serde_json::from_slice(line).map_err(|error| {
        format!("not a trace record: {}", error.to_string().replace(" at line 1 column", " at column"))
    })
}
