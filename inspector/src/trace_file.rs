//! Opening a trace file, and explaining from it what an NPC did.

use crate::archive::Archive;
use crate::wording::{describe_activity, sentence};
use greenroom_agents::internal::{NodeStatus, NpcDebugInfo, Row};
use greenroom_agents::trace::{Record, WhyNot};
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
    debug_info: Option<Arc<NpcDebugInfo>>,
    absence_reason: Option<&'static str>,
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
        let causes = activity.map(|id| archive.why(id)).unwrap_or_default();
        let absence_reason = archive.absence_reason(npc, time);
        let is_cut_short = activity.is_some() && causes.first().is_none_or(|first| first.cause.is_some());
        Some(Self { npc: npc.into(), frame, causes, debug_info, absence_reason, is_cut_short })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let now = self
            .debug_info
            .as_deref()
            .map(describe_activity)
            .or(self.absence_reason.map(|it| format!("{it}. The last that it did was this")));
        let now = now.map_or(String::new(), |now| format!(": {now}"));
        writeln!(f, "{}\n", printable(&format!("{} at frame {}{now}", self.npc, self.frame)))?;
        if self.is_cut_short {
            writeln!(f, "          (earlier causes aren't in the trace)")?;
        }
        for cause in &self.causes {
            writeln!(f, "{:7.2}s  {}", cause.time, sentence(&cause.detail))?;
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
