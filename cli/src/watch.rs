//! `greenroom run --watch`

use crate::setup::{Scene, has_same_text, note};
use anyhow::Result;
use greenroom_agents::{Stage, Watcher};
use greenroom_mind::Sources;
use std::io::{self, Write};
use std::path::Path;

pub struct Watch(Watcher);

impl Watch {
    pub fn start(path: &Path, stage: &Stage, scene: &Scene) -> Result<Self> {
        let watch = Self(stage.watch(path)?);
        note(format!("watching {}. Changes to [scenario] itself need a new run", path.display()))?;
        // A save brings its own content, which the files may have moved on from.
        let on_disk = Sources::read(path)?;
        if scene.sources.as_ref().is_none_or(|saved| !has_same_text(saved, &on_disk)) {
            Self::tell(stage.reload(on_disk), stage)?;
        }
        Ok(watch)
    }

    /// Tells of each reload since the last call.
    pub fn catch_up(&self, stage: &Stage) -> Result<()> {
        self.0.try_iter().try_for_each(|outcome| Self::tell(outcome, stage))
    }

    /// Stops watching, and gives the scene the content that a save has to embed.
    pub fn finish(self, stage: &Stage, scene: &mut Scene) {
        drop(self);
        scene.sources = Some(stage.content().behaviour().sources());
    }

    fn tell(outcome: greenroom_agents::Result<()>, stage: &Stage) -> Result<()> {
        let time = stage.snapshot().time();
        match outcome {
            Ok(()) => note(format!("reloaded at {time:.2}s")),
            Err(error) => {
                note(format!("not reloaded at {time:.2}s, so the old content stays in force"))?;
                Ok(write!(io::stderr(), "{}", crate::describe(&error.into()))?)
            }
        }
    }
}
