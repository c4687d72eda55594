//! Reloading content when its files change.

use crate::api::{Error, Result};
use crate::stage::Handle;
use greenroom_mind::{ContentError, Problem, Sources, trace::Detail};
use greenroom_world::internal::text::printable;
use std::mem;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The files are read and compared this often. That is the same on every system and network drive, and with editors
/// that save by renaming, none of which holds for change notifications.
const POLL_EVERY: Duration = Duration::from_millis(200);
/// The target of the warning about a failed reload, which games may have in their log filters.
const LOG_TARGET: &str = "greenroom_agents::watch";

/// Reloads a stage's content whenever its files change, until it is dropped.
#[derive(Debug)]
#[must_use = "dropping it stops the watching"]
pub struct Watcher {
    outcomes: flume::Receiver<Result<()>>,
    /// Dropping this ends the thread.
    _alive: flume::Sender<()>,
}

impl Watcher {
    /// How each reload since the last call went. After an error the old content is still in force.
    pub fn try_iter(&self) -> impl Iterator<Item = Result<()>> {
        self.outcomes.try_iter()
    }

    /// Waits for the next reload, for up to `timeout`.
    pub fn wait(&self, timeout: Duration) -> Option<Result<()>> {
        self.outcomes.recv_timeout(timeout).ok()
    }
}

impl Handle {
    /// Watches a content file or folder on another thread, and [reloads](Self::reload) from it alone when it changes.
    /// A reload that fails is traced and logged too.
    pub fn watch(&self, path: impl Into<PathBuf>) -> Result<Watcher> {
        self.watch_path(path.into())
    }

    fn watch_path(&self, path: PathBuf) -> Result<Watcher> {
        let stage = self.clone();
        let first = Sources::read(&path)?;
        let loaded = self.content().behaviour().sources();
        // A file may have been edited since the content was loaded, while a level was baked.
        let is_stale =
            first.files().any(|(name, text)| loaded.files().any(|(other, old)| other == name && old != text));
        let (report, outcomes) = flume::bounded(64);
        let (alive, ended) = flume::bounded::<()>(0);
        let watch = move || {
            let mut in_force = if is_stale { loaded } else { first.clone() };
            let mut tried = Ok(in_force.clone());
            let mut seen = Ok(first);
            while ended.recv_timeout(POLL_EVERY) == Err(flume::RecvTimeoutError::Timeout) {
                // A file that is still being written differs from one reading to the next.
                let previous = mem::replace(&mut seen, Sources::read(&path));
                let has_settled = previous == seen;
                if has_settled && seen != tried {
                    tried = seen.clone();
                    let outcome = stage.reload_changed(&path, &mut in_force, seen.clone());
                    let _ = report.try_send(outcome);
                }
            }
        };
        std::thread::Builder::new().name("greenroom-watch".to_owned()).spawn(watch).map_err(Error::Thread)?;
        Ok(Watcher { outcomes, _alive: alive })
    }

    /// Reloads from the files that were `read`, and logs and traces a failure.
    fn reload_changed(&self, path: &Path, in_force: &mut Sources, read: Result<Sources, ContentError>) -> Result<()> {
        let outcome = read.and_then(|new| refuse_emptied(in_force, new)).map_err(Error::from).and_then(|new| {
            self.reload(new.clone())?;
            *in_force = new;
            Ok(())
        });
        if let Err(error) = &outcome {
            tracing::warn!(target: LOG_TARGET, "{} is not reloaded: {error}", printable(&path.display().to_string()));
            self.shared
                .tracer
                .note(None, [None; 2], |_| Detail::Reload { error: Some(with_relative_paths(path, error)) });
        }
        outcome
    }
}

/// An error's text without the folders above the content, because a trace is passed on to others.
fn with_relative_paths(content: &Path, error: &Error) -> String {
    let folder = if content.is_dir() { content } else { content.parent().unwrap_or(content) };
    let text = error.to_string().replace(&*printable(&folder.join("").display().to_string()), "");
    if folder.file_name().is_some() {
        text.replace(&format!("--> {}", printable(&folder.display().to_string())), "--> .")
    } else {
        text
    }
}

/// Refuses a file that has become empty. That is sound content, but far more often an editor's save that has only
/// begun.
fn refuse_emptied(old: &Sources, new: Sources) -> Result<Sources, ContentError> {
    let was_written = |name: &str| old.files().any(|(other, text)| other == name && !text.trim_ascii().is_empty());
    let emptied = new.files().find(|(name, text)| text.trim_ascii().is_empty() && was_written(name));
    if let Some((name, _)) = emptied {
        return Err(Problem::in_file(name, "it is empty now. Delete it if that is meant".to_owned()).into());
    }
    Ok(new)
}
