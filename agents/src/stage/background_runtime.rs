//! The tokio runtime that plug-ins run on.

use crate::api::{Error, Result};
use std::io;
use tokio::runtime::{self, Runtime};

/// A runtime with one thread of its own. The game's runtime would not do, because `step` may be blocking its only
/// thread.
pub(super) struct BackgroundRuntime {
    /// `None` only while this is dropped.
    runtime: Option<Runtime>,
    pub handle: runtime::Handle,
}

impl BackgroundRuntime {
    pub fn start() -> Result<Self> {
        let runtime = build().map_err(Error::Thread)?;
        Ok(Self { handle: runtime.handle().clone(), runtime: Some(runtime) })
    }
}

impl Drop for BackgroundRuntime {
    fn drop(&mut self) {
        // Dropping a runtime the plain way waits for its tasks, and panics inside async code.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn build() -> io::Result<Runtime> {
    runtime::Builder::new_multi_thread().worker_threads(1).thread_name("greenroom-plugins").enable_all().build()
}

#[cfg(target_family = "wasm")]
fn build() -> io::Result<Runtime> {
    Err(io::ErrorKind::Unsupported.into())
}
