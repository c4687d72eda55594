//! Loading a model on Ollama, which gives a load up when the client that asked for it hangs up.

use super::{Failure, FailureKind};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use parking_lot::Mutex;
use std::time::{Duration, Instant};
use std::{fmt, sync::Arc};

/// After so long without a request, another client or the server itself may have unloaded the model.
const STAYS_LOADED: Duration = Duration::from_secs(60);
/// A load that takes longer is taken to hang.
const LONGEST_LOAD: Duration = Duration::from_secs(600);
/// Finding a model that is loaded takes Ollama about a tenth of this.
const RELOAD: Duration = Duration::from_millis(750);

type Load = Shared<BoxFuture<'static, Option<Result<(), Failure>>>>;

/// Clones share it.
#[derive(Clone, Default)]
pub(super) struct Loader(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    load: Option<Load>,
    /// When the model was last known to be loaded.
    seen_at: Option<Instant>,
    has_loaded: bool,
    /// It rises with each reload, and falls with each request that needs none.
    reloads: u32,
    is_shared: bool,
}

impl Loader {
    /// Starts the `request` that loads the model as a task of its own, which nothing cancels, unless that is under way or
    /// not needed.
    pub fn start<F>(&self, request: impl FnOnce() -> F) -> Option<Load>
    where
        F: Future<Output = Result<(), Failure>> + Send + 'static,
    {
        let mut state = self.0.lock();
        if state.load.is_none() && state.seen_at.is_none_or(|at| at.elapsed() > STAYS_LOADED) {
            let (request, loader, started) = (request(), self.clone(), Instant::now());
            let task = tokio::spawn(async move {
                let hung = || Failure::new(FailureKind::TimedOut, "the model has been loading for ten minutes");
                let outcome = tokio::time::timeout(LONGEST_LOAD, request).await.unwrap_or_else(|_| Err(hung()));
                loader.end(outcome.is_ok().then(|| started.elapsed()));
                outcome
            });
            state.load = Some(task.map(Result::ok).boxed().shared());
        }
        state.load.clone()
    }

    /// Waits until the model is loaded. It then counts as unloaded again, until the caller has [`seen`](Self::seen) it answer.
    pub async fn wait<F>(&self, request: impl Fn() -> F) -> Result<(), Failure>
    where
        F: Future<Output = Result<(), Failure>> + Send + 'static,
    {
        while let Some(load) = self.start(&request) {
            match load.await {
                Some(outcome) => outcome?,
                // The runtime that it was started on has ended.
                None => self.end(None),
            }
        }
        self.0.lock().seen_at = None;
        Ok(())
    }

    pub fn seen(&self) {
        self.0.lock().seen_at = Some(Instant::now());
    }

    /// Takes in how long the server spent on loading for one request.
    pub fn note_load_time(&self, time: Duration) {
        let state = &mut *self.0.lock();
        state.reloads = if time > RELOAD { state.reloads + 2 } else { state.reloads.saturating_sub(1) };
        state.is_shared |= state.reloads > 2;
    }

    /// Whether another client seems to use the model with other options, so that it is loaded again at each turn.
    pub fn is_shared(&self) -> bool {
        self.0.lock().is_shared
    }

    fn end(&self, load_time: Option<Duration>) {
        self.0.lock().load = None;
        if let Some(time) = load_time {
            self.seen();
            if std::mem::replace(&mut self.0.lock().has_loaded, true) {
                self.note_load_time(time);
            }
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("is_shared", &self.is_shared()).finish_non_exhaustive()
    }
}
