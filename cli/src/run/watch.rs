//! `greenroom run --watch`, which reloads the content whenever its files change.

use crate::messages::{describe_error, note};
use crate::scene::{Scene, has_same_text};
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
            Self::report(stage.reload(on_disk), stage)?;
        }
        Ok(watch)
    }

    /// Tells of each reload since the last call.
    pub fn report_reloads(&self, stage: &Stage) -> Result<()> {
        for outcome in self.0.try_iter() {
            Self::report(outcome, stage)?;
        }
        Ok(())
    }

    /// Stops watching, and gives the scene the content that a save has to embed.
    pub fn finish(self, stage: &Stage, scene: &mut Scene) {
        drop(self);
        scene.sources = Some(stage.content().behaviour().sources());
    }

    fn report(outcome: greenroom_agents::Result<()>, stage: &Stage) -> Result<()> {
        let time = stage.snapshot().time();
        match outcome {
            Ok(()) => note(format!("reloaded at {time:.2}s")),
            Err(error) => {
                note(format!("not reloaded at {time:.2}s, so the old content stays in force"))?;
                Ok(write!(io::stderr(), "{}", describe_error(&error.into()))?)
            }
        }
    }
}
