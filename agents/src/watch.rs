//! Reloading content when its files change.

use crate::{Error, Handle, Result};
use greenroom_mind::{ContentError, Problem, Sources, trace::Detail};
use greenroom_world::text::printable;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The files are read and compared this often. That is the same on every system and network drive, and with editors
/// that save by renaming, none of which holds for change notifications.
const EVERY: Duration = Duration::from_millis(200);

/// Reloads a stage's content whenever its files change, until it is dropped.
#[derive(Debug)]
#[must_use = "dropping it stops the watching"]
pub struct Watcher {
    news: flume::Receiver<Result<()>>,
    _alive: flume::Sender<()>,
}

impl Watcher {
    /// How each reload since the last call went. After an error the old content is still in force.
    pub fn try_iter(&self) -> impl Iterator<Item = Result<()>> {
        self.news.try_iter()
    }

    /// Waits for the next reload, for up to `timeout`.
    pub fn wait(&self, timeout: Duration) -> Option<Result<()>> {
        self.news.recv_timeout(timeout).ok()
    }
}

impl Handle {
    /// Watches a content file or folder on another thread, and [reloads](Self::reload) from it alone when it changes.
    /// A reload that fails is traced and logged too.
    pub fn watch(&self, path: impl Into<PathBuf>) -> Result<Watcher> {
        let (path, stage) = (path.into(), self.clone());
        let (first, loaded) = (Sources::read(&path)?, self.content().behaviour().sources());
        // A file may have been edited since the content was loaded, while a level was baked.
        let is_stale =
            first.files().any(|(name, text)| loaded.files().any(|(other, old)| other == name && old != text));
        let ((report, news), (alive, ended)) = (flume::bounded(64), flume::bounded::<()>(0));
        let watch = move || {
            let mut in_force = if is_stale { loaded } else { first.clone() };
            let (mut tried, mut seen) = (Ok(in_force.clone()), Ok(first));
            while ended.recv_timeout(EVERY) == Err(flume::RecvTimeoutError::Timeout) {
                // A file that is still being written differs from one reading to the next.
                let has_settled = std::mem::replace(&mut seen, Sources::read(&path)) == seen;
                if has_settled && seen != tried {
                    tried = seen.clone();
                    let outcome = stage.reload_changed(&path, &mut in_force, seen.clone());
                    let _ = report.try_send(outcome);
                }
            }
        };
        std::thread::Builder::new().name("greenroom-watch".to_owned()).spawn(watch).map_err(Error::Thread)?;
        Ok(Watcher { news, _alive: alive })
    }

    fn reload_changed(&self, path: &Path, in_force: &mut Sources, read: Result<Sources, ContentError>) -> Result<()> {
        let outcome = read.and_then(|new| refuse_emptied(in_force, new)).map_err(Error::from).and_then(|new| {
            self.reload(new.clone())?;
            *in_force = new;
            Ok(())
        });
        if let Err(error) = &outcome {
            tracing::warn!("{} is not reloaded: {error}", printable(&path.display().to_string()));
            self.shared.journal.note(None, [None; 2], |_| Detail::Reload { error: Some(below(path, error)) });
        }
        outcome
    }
}

/// An error's text without the folders above the content, because a trace is passed on to others.
fn below(content: &Path, error: &Error) -> String {
    let folder = if content.is_dir() { content } else { content.parent().unwrap_or(content) };
    let text = error.to_string().replace(&*printable(&folder.join("").display().to_string()), "");
    if folder.file_name().is_some() {
        text.replace(&format!("--> {}", printable(&folder.display().to_string())), "--> .")
    } else {
        text
    }
}

/// An empty file is sound content, but far more often a save that has only begun.
fn refuse_emptied(old: &Sources, new: Sources) -> Result<Sources, ContentError> {
    let was_written = |name: &str| old.files().any(|(other, text)| other == name && !text.trim_ascii().is_empty());
    let emptied = new.files().find(|(name, text)| text.trim_ascii().is_empty() && was_written(name));
    let problem =
        emptied.map(|(name, _)| Problem::in_file(name, "it is empty now. Delete it if that is meant".to_owned()));
    problem.map_or(Ok(new), |problem| Err(problem.into()))
}
