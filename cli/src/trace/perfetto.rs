//! `greenroom trace export`, which writes Chrome's trace event format for Perfetto to open.
//!
//! Each actor is a thread, and each record a short slice on it. A message is a slice at each end with a flow between
//! them. An action is an asynchronous slice, since several can run at once. Time is simulated time.

use crate::messages::{note_cut_off, printable_path};
use anyhow::{Context, Result, bail};
use greenroom_agents::trace::{Detail, Record, TraceId, TraceReader};
use greenroom_inspector::internal::sentence;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufWriter, Write};
use std::{fs::File, path::Path};

/// The length of a record's slice. A record takes no simulated time, so those of one actor and frame are laid end to
/// end. Microseconds.
const SLICE_LENGTH: u64 = 50;
/// How long before its record a message is shown as sent. Most mail arrives a frame after it was sent, and is traced
/// only then. Microseconds.
const MAIL_DELAY: u64 = 8_000;

struct Export {
    file: BufWriter<File>,
    /// Each actor's thread id, and the end of its last slice.
    threads: HashMap<String, (usize, u64)>,
    /// Each running action's name, by the id of the record that started it.
    running: BTreeMap<TraceId, String>,
    records: u64,
    messages: u64,
    now: u64,
}

pub fn export(trace: &Path, output: &Path, out: &mut impl Write) -> Result<()> {
    let mut records = TraceReader::open(trace)?.peekable();
    if records.peek().is_none() {
        bail!("{}: it holds no trace record", trace.display());
    }
    // A file that is no trace at all is refused before the output is created.
    if let Some(Err(error)) = records.next_if(Result::is_err) {
        return Err(error.into());
    }
    let unwritable = || format!("{}: can't be written", output.display());
    let mut export = Export::begin(output).with_context(unwritable)?;
    let mut is_complete = false;
    let mut mistake = None;
    for record in records {
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                mistake = Some(error);
                break;
            }
        };
        is_complete |= matches!(record.detail, Detail::Summary(_));
        export.add(&record).with_context(unwritable)?;
    }
    export.end().with_context(unwritable)?;
    if let Some(mistake) = mistake {
        bail!("{mistake}. {} has the records before that", output.display());
    }
    if !is_complete {
        note_cut_off(trace)?;
    }
    let name = printable_path(output);
    let Export { records, messages, .. } = export;
    Ok(writeln!(out, "wrote {name}: {records} records, of which {messages} are messages. Open it in Perfetto")?)
}

impl Export {
    fn begin(path: &Path) -> io::Result<Self> {
        let mut file = BufWriter::new(File::create(path)?);
        let process = json!({ "ph": "M", "pid": 1, "name": "process_name", "args": { "name": "Greenroom" } });
        write!(file, "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{process}")?;
        Ok(Self { file, threads: HashMap::new(), running: BTreeMap::new(), records: 0, messages: 0, now: 0 })
    }

    fn add(&mut self, record: &Record) -> io::Result<()> {
        let actor = record.detail.actor();
        let at = (record.time * 1e6).min(1e18) as u64;
        self.records += 1;
        self.now = self.now.max(at);
        match &record.detail {
            Detail::Message { to, kind, .. } => {
                self.messages += 1;
                let (sender, sent) =
                    self.slice(actor, &format!("{kind} to {to}"), at.saturating_sub(MAIL_DELAY), record)?;
                self.write(json!({ "ph": "s", "cat": "message", "name": kind, "id": self.messages, "tid": sender, "ts": sent }))?;
                let (reader, read) = self.slice(to, kind, at.max(sent + SLICE_LENGTH), record)?;
                return self.write(
                    json!({ "ph": "f", "bp": "e", "cat": "message", "name": kind, "id": self.messages, "tid": reader, "ts": read }),
                );
            }
            Detail::Intensity { intensity, target, .. } => {
                let args = json!({ "intensity": intensity, "target": target });
                return self.write(json!({ "ph": "C", "name": "director", "ts": at, "args": args }));
            }
            Detail::ActionStarted { action, .. } => {
                let name = format!("{actor}: {action}");
                self.action("b", record.id, &name)?;
                self.running.insert(record.id, name);
            }
            Detail::ActionEnded { .. } => {
                if let Some((start, name)) = record.cause.and_then(|start| self.running.remove_entry(&start)) {
                    self.action("e", start, &name)?;
                }
            }
            _ => {}
        }
        self.slice(actor, record.detail.kind(), at, record).map(drop)
    }

    fn end(&mut self) -> io::Result<()> {
        for (start, name) in std::mem::take(&mut self.running) {
            self.action("e", start, &name)?;
        }
        self.file.write_all(b"\n]}\n")?;
        self.file.flush()
    }

    /// Writes the beginning (`phase` is "b") or the end ("e") of an action's asynchronous slice.
    fn action(&mut self, phase: &str, start: TraceId, name: &str) -> io::Result<()> {
        self.write(json!({ "ph": phase, "cat": "action", "name": name, "id2": { "local": start }, "ts": self.now }))
    }

    /// Writes a slice on an actor's thread. Returns the thread's id, and when the slice starts.
    fn slice(&mut self, actor: &str, name: &str, earliest: u64, record: &Record) -> io::Result<(usize, u64)> {
        // Thread ids start at 2, because 1 is the process's own.
        let unused = self.threads.len() + 2;
        let (thread, free_from) = self.threads.entry(actor.to_owned()).or_insert((unused, 0));
        let thread = *thread;
        let start = earliest.max(*free_from);
        *free_from = start + SLICE_LENGTH;
        if thread == unused {
            self.write(json!({ "ph": "M", "name": "thread_name", "tid": thread, "args": { "name": actor } }))?;
        }
        let args =
            json!({ "text": sentence(&record.detail), "frame": record.frame, "id": record.id, "cause": record.cause });
        let kind = record.detail.kind();
        self.write(
            json!({ "ph": "X", "cat": kind, "name": name, "tid": thread, "ts": start, "dur": SLICE_LENGTH - 1, "args": args }),
        )?;
        Ok((thread, start))
    }

    fn write(&mut self, mut event: Value) -> io::Result<()> {
        event["pid"] = 1.into();
        write!(self.file, ",\n{event}")
    }
}
