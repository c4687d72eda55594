//! A bake that runs beside the game. A browser has no other thread, so there it runs at once.

use greenroom::{BakeSettings, Error, Geometry, Level, Result};
use std::thread::{self, JoinHandle};

pub(crate) enum BakeTask<T> {
    OnThread(JoinHandle<Result<T>>),
    Done(Box<Result<T>>),
}

impl<T: Send + 'static> BakeTask<T> {
    /// Starts to bake a level, and to make something of it. With no triangles the level is empty.
    pub fn start(
        geometry: Geometry,
        settings: BakeSettings,
        finish: impl FnOnce(Level) -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        let work = move || {
            let is_empty = geometry.triangle_count() == 0 && settings.chunk.is_none();
            let level = if is_empty { Level::empty(&settings) } else { Level::bake(geometry, &settings)? };
            for warning in level.warnings() {
                tracing::warn!(target: "greenroom", "{warning}");
            }
            finish(level)
        };
        if cfg!(target_family = "wasm") {
            return Ok(Self::Done(Box::new(work())));
        }
        thread::Builder::new().name("greenroom-bake".to_owned()).spawn(work).map(Self::OnThread).map_err(Error::Thread)
    }

    pub fn is_finished(&self) -> bool {
        match self {
            Self::OnThread(thread) => thread.is_finished(),
            Self::Done(_) => true,
        }
    }

    /// Waits for the result.
    pub fn join(self) -> Result<T> {
        let panicked = |_| Err(Error::Invalid("baking the level or building the stage panicked".to_owned()));
        match self {
            Self::OnThread(thread) => thread.join().unwrap_or_else(panicked),
            Self::Done(result) => *result,
        }
    }
}
