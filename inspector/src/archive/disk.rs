//! A trace file of any size. One pass notes where its pieces begin, and a piece is parsed only when it is looked into.

use super::{Archive, Overview, Place, REACH, Span};
use encoding_rs_io::DecodeReaderBytesBuilder;
use greenroom_agents::film::{Reel, Shot};
use greenroom_agents::trace::{Detail, FORMAT, LONGEST_LINE, Record, TraceId, check_not_stored};
use greenroom_agents::{Error, Result};
use serde::Deserialize;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::{borrow::Cow, cell::RefCell, collections::VecDeque, fs::File, path::Path, sync::Arc};

/// Bytes.
const PIECE: usize = 128 << 10;

pub(super) struct Disk {
    file: RefCell<File>,
    /// By offset, the last to be used first.
    parsed: RefCell<VecDeque<(u64, usize, Arc<Reel>)>>,
}

#[derive(Clone, Copy)]
pub(super) struct Extent {
    offset: u64,
    length: usize,
    /// The number of its first line.
    line: usize,
    /// A rewind has undone the lines in it that are later than this on the wall clock.
    pub until_ts: f64,
}

/// What every line has.
#[derive(Deserialize)]
struct Head<'a> {
    #[serde(borrow)]
    t: Cow<'a, str>,
    frame: u64,
    time: f64,
    #[serde(default)]
    ts: f64,
}

impl Archive {
    /// A last line that a crash cut off is left out.
    pub fn open(path: &Path) -> Result<Self> {
        let refuse = |line, cause| Error::in_file(path, line, cause);
        let unreadable = |error: io::Error| refuse(None, format!("can't be read: {error}"));
        check_not_stored(path)?;
        let file = as_utf8(path).map_err(unreadable)?;
        let mut reader = BufReader::with_capacity(1 << 20, &file);
        let (mut archive, mut line, mut last) = (Self::default(), Vec::new(), (0, Vec::new()));
        let (mut offset, mut is_piece_open) = (reader.stream_position().map_err(unreadable)?, false);
        for number in 1.. {
            line.clear();
            let length = (&mut reader).take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)?;
            let is_cut_off = !line.ends_with(b"\n") && (number > 1 || length == 0) && head(&line).is_err();
            if is_cut_off && (length as u64) < LONGEST_LINE {
                break;
            }
            let extent = Extent { offset, length, line: number, until_ts: f64::INFINITY };
            offset += length as u64;
            is_piece_open = archive.index(&line, extent, is_piece_open).map_err(|cause| refuse(Some(number), cause))?;
            if !line.trim_ascii().is_empty() {
                last.0 = number;
                std::mem::swap(&mut line, &mut last.1);
            }
        }
        if archive.spans.is_empty() {
            return Err(refuse(None, "it holds no trace record".to_owned()));
        }
        archive.end = head(&last.1).map(|it| (it.frame, it.time)).map_err(|cause| refuse(Some(last.0), cause))?;
        drop(reader);
        archive.disk = Some(Disk { file: file.into(), parsed: RefCell::default() });
        Ok(archive)
    }

    /// Returns whether the next line can join the same piece.
    fn index(&mut self, line: &[u8], extent: Extent, mut is_piece_open: bool) -> Result<bool, String> {
        if !line.trim_ascii().is_empty() {
            match &*kind(line)? {
                // These are large, and are wanted at all times.
                "film_level" | "film_content" => return parse(line).map(|shot| self.note(&shot)).map(|()| false),
                "rewind" => {
                    self.follow_rewind(&parse(line)?);
                    is_piece_open = false;
                }
                kind if kind == "session_start" || Overview::KINDS.contains(&kind) => {
                    let record: Record = parse(line)?;
                    if let Detail::SessionStart { format, .. } = record.detail
                        && format > FORMAT
                    {
                        return Err(format!("the trace has format {format}, and this Greenroom reads up to {FORMAT}"));
                    }
                    self.overview.add(&record);
                }
                _ => {}
            }
        }
        match self.spans.back_mut().filter(|span| is_piece_open && span.bytes < PIECE) {
            Some(Span { bytes, place: Place::Disk(piece), .. }) => {
                piece.length += extent.length;
                *bytes = piece.length;
            }
            _ if line.trim_ascii().is_empty() => return Ok(false),
            _ => {
                let Head { frame, time, ts, .. } = head(line)?;
                self.spans.push_back(Span { frame, time, ts, bytes: extent.length, place: Place::Disk(extent) });
            }
        }
        Ok(true)
    }
}

impl Disk {
    /// What can't be read turns into a fault at the piece's start, so that it shows.
    pub fn load(&self, extent: &Extent, (frame, time): (u64, f64)) -> Arc<Reel> {
        let parsed = &mut *self.parsed.borrow_mut();
        let known = parsed.iter().position(|(offset, ..)| *offset == extent.offset).and_then(|at| parsed.remove(at));
        let (.., reel) = known.unwrap_or_else(|| {
            let (mut reel, mut faults) = (Reel::default(), Vec::new());
            let bytes = self.read(extent).map_err(|error| faults.push(format!("can't be read: {error}")));
            let lines = bytes.iter().flat_map(|bytes| bytes.split(|byte| *byte == b'\n')).zip(extent.line..);
            for (line, number) in lines.filter(|(line, _)| !line.trim_ascii().is_empty()) {
                let outcome = match kind(line) {
                    Ok(kind) if kind.starts_with("film_") => parse::<Shot>(line).map(|shot| reel.shots.push(shot)),
                    _ => parse(line).map(|record| reel.records.push(record)),
                };
                faults.extend(outcome.err().map(|cause| format!("line {number}: {cause}")));
            }
            reel.records.retain(|record| record.ts <= extent.until_ts);
            reel.shots.retain(|shot| shot.ts <= extent.until_ts);
            reel.records.extend(faults.into_iter().map(|message| {
                let detail = Detail::Fault { actor: "the file".into(), message };
                Record::new(TraceId::new(frame, None, u32::MAX), None, frame, time, detail)
            }));
            (0, 0, reel.into())
        });
        parsed.push_front((extent.offset, extent.length, reel.clone()));
        // More than one search's worth, or the same search would push out its own start each time.
        while parsed.len() > 2 && parsed.iter().map(|(_, length, _)| length).sum::<usize>() > REACH * 3 / 2 {
            parsed.pop_back();
        }
        reel
    }

    fn read(&self, extent: &Extent) -> io::Result<Vec<u8>> {
        let (file, mut bytes) = (&mut *self.file.borrow_mut(), vec![0; extent.length]);
        file.seek(SeekFrom::Start(extent.offset)).and_then(|_| file.read_exact(&mut bytes)).map(|()| bytes)
    }
}

/// At its first character. UTF-16, as PowerShell saves it, is copied into a temporary file.
fn as_utf8(path: &Path) -> io::Result<File> {
    let (mut file, mut start) = (File::open(path)?, Vec::new());
    (&file).take(3).read_to_end(&mut start)?;
    file.seek(SeekFrom::Start(if start == "\u{feff}".as_bytes() { 3 } else { 0 }))?;
    if !matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut DecodeReaderBytesBuilder::new().strip_bom(true).build(file), &mut copy)?;
    copy.rewind().map(|()| copy)
}

/// A line as Greenroom writes it begins with its kind, and needn't be parsed.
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
