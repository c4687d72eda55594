//! `greenroom run --watch`

use crate::setup::{Scene, note};
use anyhow::Result;
use greenroom_agents::{Stage, Watcher};
use greenroom_mind::Sources;
use std::io::{self, Write};
use std::path::Path;

pub struct Watch<'a> {
    path: &'a Path,
    watcher: Watcher,
}

impl<'a> Watch<'a> {
    pub fn start(path: &'a Path, stage: &Stage, scene: &mut Scene) -> Result<Self> {
        let watch = Self { path, watcher: stage.watch(path)? };
        note(format!("watching {}. Changes to [scenario] itself need a new run", path.display()))?;
        // A save brings its own content, which the files may have moved on from.
        let on_disk = Sources::read(path)?;
        if scene.sources.as_ref() != Some(&on_disk) {
            watch.tell(stage.reload(on_disk), stage, scene)?;
        }
        Ok(watch)
    }

    /// Tells of each reload since the last call, and keeps the scene's content in step.
    pub fn catch_up(&self, stage: &Stage, scene: &mut Scene) -> Result<()> {
        self.watcher.try_iter().try_for_each(|outcome| self.tell(outcome, stage, scene))
    }

    fn tell(&self, outcome: greenroom_agents::Result<()>, stage: &Stage, scene: &mut Scene) -> Result<()> {
        let time = stage.snapshot().time();
        match outcome {
            Ok(()) => {
                scene.sources = Some(Sources::read(self.path)?);
                note(format!("reloaded at {time:.2}s"))
            }
            Err(error) => {
                note(format!("not reloaded at {time:.2}s, so the old content stays in force"))?;
                Ok(write!(io::stderr(), "{}", crate::describe(&error.into()))?)
            }
        }
    }
}
