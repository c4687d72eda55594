//! `greenroom trace summary`, which counts a trace's records and works out its reflex latency.

use crate::messages::note_cut_off;
use crate::report::{Barks, write_totals};
use anyhow::{Result, bail};
use greenroom_agents::trace::{Detail, Latency, TraceReader, latency};
use greenroom_world::Name;
use greenroom_world::internal::text::printable;
use serde::Serialize;
use std::collections::BTreeMap;
use std::{io::Write, path::Path};

/// A trace's totals. They are worked out from the records themselves, so a trace that has lost its end has them too.
#[derive(Default, Serialize)]
struct Summary {
    level: String,
    last_frame: u64,
    /// Whether the trace ends with its `summary` record.
    complete: bool,
    reflex: Latency,
    messages: u64,
    dead_letters: u64,
    barks: Barks,
    lost: u64,
    records: BTreeMap<Name, u64>,
    message_kinds: BTreeMap<Name, u64>,
    reflex_variants: BTreeMap<Name, u64>,
}

pub fn summary(file: &Path, json: bool, out: &mut impl Write) -> Result<()> {
    let summary = summarise(file)?;
    if !summary.complete {
        note_cut_off(file)?;
    }
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&summary)?)?);
    }
    let records: u64 = summary.records.values().sum();
    writeln!(out, "{}: {records} records up to frame {}", printable(&summary.level), summary.last_frame)?;
    write_totals(out, summary.reflex, summary.messages, summary.dead_letters, &summary.barks)?;
    if summary.lost > 0 {
        writeln!(out, "  lost        {} records, to a slow disk", summary.lost)?;
    }
    for (title, counts) in
        [("records", &summary.records), ("messages", &summary.message_kinds), ("reflexes", &summary.reflex_variants)]
    {
        writeln!(out, "\n{title}")?;
        for (name, count) in counts {
            writeln!(out, "  {count:>8}  {}", printable(name))?;
        }
    }
    Ok(())
}

fn summarise(file: &Path) -> Result<Summary> {
    let mut summary = Summary::default();
    let mut micros = Vec::new();
    for record in TraceReader::open(file)? {
        let record = record?;
        summary.last_frame = summary.last_frame.max(record.frame);
        *summary.records.entry(Name::literal(record.detail.kind())).or_default() += 1;
        match record.detail {
            Detail::SceneLoaded { name, .. } => summary.level = name,
            Detail::Message { kind, .. } => {
                summary.messages += 1;
                *summary.message_kinds.entry(kind).or_default() += 1;
            }
            Detail::ReflexLatency { lat_us, variant, .. } => {
                micros.push(lat_us as f64);
                *summary.reflex_variants.entry(variant).or_default() += 1;
            }
            Detail::DeadLetter { .. } => summary.dead_letters += 1,
            Detail::Bark { generated: true, .. } => summary.barks.generated += 1,
            Detail::Bark { .. } => summary.barks.canned += 1,
            Detail::Lost { records } => summary.lost = summary.lost.saturating_add(records),
            Detail::Summary(_) => summary.complete = true,
            _ => {}
        }
    }
    if summary.records.is_empty() {
        bail!("{}: it holds no trace record", file.display());
    }
    Ok(Summary { reflex: latency(&mut micros), ..summary })
}
