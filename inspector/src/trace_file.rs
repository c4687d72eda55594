use crate::archive::Archive;
use crate::words::{doing, sentence};
use greenroom_agents::film::{Portrait, Row, Standing};
use greenroom_agents::trace::Record;
use greenroom_agents::{Error, Result};
use greenroom_world::{Name, UnknownName, text::printable};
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
    /// Whom it is of.
    pub npc: Name,
    /// The frame.
    pub frame: u64,
    /// Oldest first. The last is the NPC's reflex or its running action, or else the last thing that it did.
    pub causes: Vec<Record>,
    portrait: Option<Arc<Portrait>>,
    absence: Option<&'static str>,
    /// What it is doing began before the file does.
    is_older: bool,
}

impl TraceFile {
    /// Goes through the file once, keeping only an index.
    ///
    /// # Errors
    /// When it can't be read, or a line before the last is no record.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { archive: Archive::open(path.as_ref())?, path: path.as_ref().to_owned() })
    }

    /// Has errors and the page speak of `source`, for a trace that was made from that file.
    #[doc(hidden)]
    pub fn named(self, source: &Path) -> Self {
        Self { path: source.to_owned(), ..self }
    }

    /// The last frame that it has.
    pub fn last_frame(&self) -> u64 {
        self.archive.end.0
    }

    /// Whether it has its closing summary.
    pub fn is_complete(&self) -> bool {
        self.archive.overview.has_summary
    }

    /// Explains an NPC at the end of a frame.
    ///
    /// # Errors
    /// When the file doesn't have that frame, or knows nothing of that NPC by then.
    pub fn why(&self, npc: &str, frame: u64) -> Result<Explanation> {
        let (archive, last) = (&self.archive, self.last_frame());
        let refuse = |cause| Error::in_file(&self.path, None, cause);
        let time = match archive.time_of(frame) {
            _ if frame > last => return Err(refuse(format!("it ends at frame {last}, before {frame}"))),
            time => time.ok_or_else(|| refuse(format!("it begins after frame {frame}")))?,
        };
        let portrait = archive.portrait(npc, time);
        let deed = archive.deed((npc, portrait.as_deref()), time, archive.all_back(time));
        if deed.is_none() && portrait.is_none() {
            let moments = archive.moments(time);
            let npcs = moments
                .iter()
                .flatten()
                .flat_map(|(.., moment)| &moment.figures)
                .filter(|it| it.1.has_mind())
                .map(|it| &it.0);
            return Err(refuse(match npcs.clone().next().is_none() || npcs.clone().any(|name| *name == npc) {
                true => format!("it has nothing that `{}` did by frame {frame}", printable(npc)),
                false => format!("at frame {frame}, {}", UnknownName::new("NPC", npc, npcs)),
            }));
        }
        let (causes, absence) = (deed.map(|id| archive.why(id)).unwrap_or_default(), archive.absence(npc, time));
        let is_older = deed.is_some() && causes.first().is_none_or(|first| first.cause.is_some());
        Ok(Explanation { npc: npc.into(), frame, causes, portrait, absence, is_older })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let now = self
            .portrait
            .as_deref()
            .map(doing)
            .or(self.absence.map(|it| format!("{it}. The last that it did was this")));
        let now = now.map_or(String::new(), |now| format!(": {now}"));
        writeln!(f, "{}\n", printable(&format!("{} at frame {}{now}", self.npc, self.frame)))?;
        if self.is_older {
            writeln!(f, "          (earlier causes aren't in the file)")?;
        }
        self.causes.iter().try_for_each(|it| writeln!(f, "{:7.2}s  {}", it.time, sentence(&it.detail)))?;

        let rows = self.portrait.iter().flat_map(|it| &it.tree).filter(|row| row.3 != Standing::Idle);
        if rows.clone().count() > 1 {
            writeln!(f, "\nIts tree, as far as it has got:")?;
            // The conditions of a node that hasn't been reached explain nothing.
            let mut idle_from = u16::MAX;
            for Row(depth, trees, text, standing) in self.portrait.iter().flat_map(|it| &it.tree) {
                if *depth <= idle_from {
                    idle_from = if *standing == Standing::Idle { *depth } else { u16::MAX };
                }
                if idle_from == u16::MAX {
                    let (standing, named) =
                        (format!("{standing:?}").to_lowercase(), if trees.is_empty() { "" } else { ": " });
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
