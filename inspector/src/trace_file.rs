//! Opening a trace file, and explaining from it what an NPC did.

use crate::archive::Archive;
use crate::wording::{describe_activity, sentence};
use greenroom_agents::internal::{NodeStatus, NpcDebugInfo, Row};
use greenroom_agents::trace::{Detail, Record, WhyNot};
use greenroom_agents::{Error, Replay, Result};
use greenroom_world::internal::text::printable;
use greenroom_world::{BodyKind, Name, UnknownName};
use std::{fmt, path::Path, path::PathBuf, sync::Arc};

/// A trace file of any size, which is read piece by piece as it is needed. One that a crash cut off opens too.
pub struct TraceFile {
    pub(crate) archive: Archive,
    pub(crate) path: PathBuf,
}

/// What an NPC was doing, and why. It displays as a few lines that are safe to print in a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The NPC that is explained.
    pub npc: Name,
    /// The frame at whose end it is explained.
    pub frame: u64,
    /// The chain of causes, oldest first. The last is the NPC's reflex or its running action, or else the last thing
    /// that it did.
    pub causes: Vec<Record>,
    /// The zone in which each of the causes happened, if several zones' traces were read.
    zones: Vec<u32>,
    debug_info: Option<Arc<NpcDebugInfo>>,
    absence_reason: Option<String>,
    /// Whether the chain of causes begins before the file does.
    is_cut_short: bool,
}

impl TraceFile {
    /// Opens a trace. It reads through the file once, and keeps only an index.
    ///
    /// # Errors
    /// When the file can't be read, or a line before the last is no record.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { archive: Archive::open(path.as_ref())?, path: path.as_ref().to_owned() })
    }

    /// Adds the replay of the recording that this is the trace of, which hasn't been stepped yet. With it any NPC can be looked into at
    /// any frame, and not only those that were sampled.
    #[must_use]
    pub fn with_replay(mut self, replay: Replay) -> Self {
        self.archive.set_replay(replay);
        self
    }

    /// The last frame in the file.
    pub fn last_frame(&self) -> u64 {
        self.archive.end.frame
    }

    /// Whether the file has its closing summary, and so wasn't cut off.
    pub fn is_complete(&self) -> bool {
        self.archive.overview.has_summary
    }

    /// Explains an NPC at the end of a frame.
    ///
    /// # Errors
    /// When the file doesn't have that frame, or knows nothing of that NPC by then.
    pub fn why(&self, npc: &str, frame: u64) -> Result<Explanation> {
        let archive = &self.archive;
        let time = self.time_of(frame)?;
        Explanation::of(archive, npc, frame, time).ok_or_else(|| {
            let world_samples = archive.world_samples(time);
            let npcs = world_samples
                .iter()
                .flatten()
                .flat_map(|timed| &timed.sample.bodies)
                .filter(|it| it.1.has_mind() || it.1 == BodyKind::Corpse)
                .map(|it| &it.0);
            let may_exist = npcs.clone().next().is_none() || npcs.clone().any(|name| *name == npc);
            self.refuse(if may_exist {
                format!("it has nothing that `{}` did by frame {frame}", printable(npc))
            } else {
                format!("at frame {frame}, {}", UnknownName::new("NPC", npc, npcs))
            })
        })
    }

    /// Explains an NPC from the traces of several zones, and follows its chain of causes from one to the other. Each zone counts its own frames.
    /// By default the frame is the last.
    ///
    /// # Errors
    /// When a file is no zone's, and as [`why`](Self::why) when none can explain the NPC.
    pub fn why_across(traces: &[Self], npc: &str, frame: Option<u64>) -> Result<Explanation> {
        let no_zone =
            |trace: &Self| trace.refuse("it is no zone's trace, so it can't be read along with others".to_owned());
        let traces = traces.iter().map(|trace| Ok((trace, trace.archive.zone().ok_or_else(|| no_zone(trace))?)));
        let traces: Vec<(&Self, u32)> = traces.collect::<Result<_>>()?;

        let mut error = Error::Invalid("there is no trace to read".to_owned());
        let mut found = Vec::new();
        for &(trace, zone) in &traces {
            let frame = frame.unwrap_or(trace.last_frame());
            match trace.why(npc, frame) {
                Ok(explanation) => {
                    let last = trace.archive.last_at_border(npc, trace.time_of(frame)?);
                    let has_left = last.is_some_and(|record| matches!(record.detail, Detail::HandOver { .. }));
                    found.push((!has_left, zone, explanation));
                }
                Err(cause) => error = cause,
            }
        }
        let last_time = |explanation: &Explanation| explanation.causes.last().map_or(0, |record| record.time.to_bits());
        let best = found.into_iter().max_by_key(|(is_there, _, explanation)| (*is_there, last_time(explanation)));
        let (_, zone, mut explanation) = best.ok_or(error)?;
        explanation.zones = vec![zone; explanation.causes.len()];
        explanation.follow(&traces);
        Ok(explanation)
    }

    /// Tells why an NPC didn't do something at the end of a frame. The question is as for
    /// [`Stage::why_not`](greenroom_agents::Stage::why_not).
    ///
    /// Without a [replay](Self::with_replay), the answer comes from the NPC's last sample, which has no paths, rays, purposes or lines.
    ///
    /// # Errors
    /// When the file doesn't have that frame or a sample of that NPC, or nothing has such a name.
    pub fn why_not(&self, npc: &str, frame: u64, question: &str) -> Result<WhyNot> {
        self.archive.why_not(npc, frame, self.time_of(frame)?, question).map_err(|error| self.refuse(error.to_string()))
    }

    fn time_of(&self, frame: u64) -> Result<f64> {
        let last = self.last_frame();
        if frame > last {
            return Err(self.refuse(format!("it ends at frame {last}, before {frame}")));
        }
        self.archive.time_of(frame).ok_or_else(|| self.refuse(format!("it begins after frame {frame}")))
    }

    fn refuse(&self, cause: String) -> Error {
        greenroom_agents::internal::file_error(&self.path, None, cause)
    }
}

impl Explanation {
    /// `None` if the archive knows nothing of that NPC by then.
    pub(crate) fn of(archive: &Archive, npc: &str, frame: u64, time: f64) -> Option<Self> {
        let debug_info = archive.mind(npc, frame, time);
        let activity = archive.activity_record(npc, debug_info.as_deref(), time, archive.all_batches_until(time));
        if activity.is_none() && debug_info.is_none() {
            return None;
        }
        let mut causes = activity.map(|id| archive.why(id)).unwrap_or_default();
        let mut left_for = None;
        if let Some(record) = archive.last_at_border(npc, time) {
            match record.detail {
                Detail::HandOver { to, .. } => left_for = Some(to),
                Detail::BorderWait { waits: true, .. } => causes.push(record),
                _ => {}
            }
        }
        let absence_reason = left_for
            .map(|zone| format!("left for zone {zone}"))
            .or(archive.absence_reason(npc, time).map(str::to_owned));
        let debug_info = debug_info.filter(|_| left_for.is_none());
        let is_cut_short = activity.is_some() && causes.first().is_none_or(|first| first.cause.is_some());
        Some(Self { npc: npc.into(), frame, causes, zones: Vec::new(), debug_info, absence_reason, is_cut_short })
    }

    /// Puts the causes from other zones' traces in the place of the record that stands for them.
    fn follow(&mut self, traces: &[(&TraceFile, u32)]) {
        /// Only damaged files have a chain that crosses more borders.
        const MAX_CROSSINGS: usize = 64;
        for _ in 0..MAX_CROSSINGS {
            let Some(&Detail::RemoteCause { zone, record }) = self.causes.first().map(|first| &first.detail) else {
                return;
            };
            let mut chains = traces.iter().filter(|(_, of)| *of == zone).map(|(trace, _)| trace.archive.why(record));
            let Some(earlier) = chains.find(|chain| !chain.is_empty()) else { return };
            self.is_cut_short = earlier[0].cause.is_some();
            self.zones.splice(..1, vec![zone; earlier.len()]);
            self.causes.splice(..1, earlier);
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let now = self
            .debug_info
            .as_deref()
            .map(describe_activity)
            .or(self.absence_reason.as_ref().map(|it| format!("{it}. The last that it did was this")));
        let now = now.map_or(String::new(), |now| format!(": {now}"));
        writeln!(f, "{}\n", printable(&format!("{} at frame {}{now}", self.npc, self.frame)))?;
        if self.is_cut_short {
            writeln!(f, "          (earlier causes aren't in the trace)")?;
        }
        for (index, cause) in self.causes.iter().enumerate() {
            let zone = self.zones.get(index).map_or(String::new(), |zone| format!("zone {zone}  "));
            writeln!(f, "{:7.2}s  {zone}{}", cause.time, sentence(&cause.detail))?;
        }

        let rows = self.debug_info.iter().flat_map(|it| &it.tree).filter(|row| row.3 != NodeStatus::Idle);
        if rows.clone().count() > 1 {
            writeln!(f, "\nIts tree, as far as it has got:")?;
            // The rows under a node that hasn't been reached are left out, because its conditions explain nothing.
            let mut idle_from = u16::MAX;
            for Row(depth, trees, text, standing) in self.debug_info.iter().flat_map(|it| &it.tree) {
                if *depth <= idle_from {
                    idle_from = if *standing == NodeStatus::Idle { *depth } else { u16::MAX };
                }
                if idle_from == u16::MAX {
                    let standing = format!("{standing:?}").to_lowercase();
                    let named = if trees.is_empty() { "" } else { ": " };
                    let indent = "  ".repeat(usize::from(*depth).min(64));
                    writeln!(f, "{standing:>10}  {indent}{}", printable(&format!("{trees}{named}{text}")))?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for TraceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TraceFile").field("path", &self.path).finish_non_exhaustive()
    }
}
