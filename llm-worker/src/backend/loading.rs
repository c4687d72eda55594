//! Loading a model on Ollama in a task of its own.
//!
//! Ollama gives a load up when the client that asked for it hangs up. If a request that can time out did the loading, a
//! slow model would never be loaded.

use super::failure::{Failure, FailureKind};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use parking_lot::Mutex;
use std::time::{Duration, Instant};
use std::{fmt, sync::Arc};

/// After so long without a request, another client or the server itself may have unloaded the model.
const STAYS_LOADED: Duration = Duration::from_secs(60);
/// A load that takes longer is taken to hang.
const LONGEST_LOAD: Duration = Duration::from_secs(600);
/// A longer load time means that the model was really loaded. Finding one that is loaded already takes
/// Ollama about a tenth of this.
const RELOAD_THRESHOLD: Duration = Duration::from_millis(750);

/// A load that is under way. It gives `None` if its task was dropped.
type Load = Shared<BoxFuture<'static, Option<Result<(), Failure>>>>;

/// Knows whether the model is loaded, and loads it when it may not be. Clones share that knowledge.
#[derive(Clone, Default)]
pub(super) struct Loader(Arc<Mutex<LoaderState>>);

#[derive(Default)]
struct LoaderState {
    load: Option<Load>,
    /// When the model was last known to be loaded.
    loaded_at: Option<Instant>,
    /// Whether the model has been loaded before, so that the next slow load is a reload.
    has_loaded: bool,
    /// This rises with each reload, and falls with each request that needs none.
    reload_score: u32,
    is_shared: bool,
}

impl Loader {
    /// Starts the `request` that loads the model, as a task that nothing cancels, unless a load is under way or none is
    /// needed. Returns the load that is now under way, if any.
    pub fn start<F>(&self, request: impl FnOnce() -> F) -> Option<Load>
    where
        F: Future<Output = Result<(), Failure>> + Send + 'static,
    {
        let mut state = self.0.lock();
        if state.load.is_none() && state.loaded_at.is_none_or(|at| at.elapsed() > STAYS_LOADED) {
            let request = request();
            let loader = self.clone();
            let started = Instant::now();
            let task = tokio::spawn(async move {
                let hung = || Failure::new(FailureKind::TimedOut, "the model has been loading for ten minutes");
                let outcome = tokio::time::timeout(LONGEST_LOAD, request).await.unwrap_or_else(|_| Err(hung()));
                loader.finish_load(outcome.is_ok().then(|| started.elapsed()));
                outcome
            });
            state.load = Some(task.map(Result::ok).boxed().shared());
        }
        state.load.clone()
    }

    /// Waits until the model is loaded. It then counts as unloaded again, until the caller has had an answer from it and
    /// called [`note_loaded`](Self::note_loaded).
    pub async fn wait_until_loaded<F>(&self, request: impl Fn() -> F) -> Result<(), Failure>
    where
        F: Future<Output = Result<(), Failure>> + Send + 'static,
    {
        while let Some(load) = self.start(&request) {
            match load.await {
                Some(outcome) => outcome?,
                // The runtime that the load was started on has ended.
                None => self.finish_load(None),
            }
        }
        self.0.lock().loaded_at = None;
        Ok(())
    }

    pub fn note_loaded(&self) {
        self.0.lock().loaded_at = Some(Instant::now());
    }

    /// Takes in how long the server spent on loading for one request.
    pub fn note_load_time(&self, time: Duration) {
        let state = &mut *self.0.lock();
        state.reload_score =
            if time > RELOAD_THRESHOLD { state.reload_score + 2 } else { state.reload_score.saturating_sub(1) };
        state.is_shared |= state.reload_score > 2;
    }

    /// Whether another client seems to use the model with other options, so that it is loaded again at each turn.
    pub fn is_shared(&self) -> bool {
        self.0.lock().is_shared
    }

    /// Ends the load that was under way. `load_time` is `None` if it didn't succeed.
    fn finish_load(&self, load_time: Option<Duration>) {
        self.0.lock().load = None;
        let Some(time) = load_time else { return };
        self.note_loaded();
        let is_reload = std::mem::replace(&mut self.0.lock().has_loaded, true);
        if is_reload {
            self.note_load_time(time);
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("is_shared", &self.is_shared()).finish_non_exhaustive()
    }
}
