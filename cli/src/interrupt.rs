//! Catches Ctrl-C, so that a run ends at its next frame and finishes its outputs. A second Ctrl-C ends the program at
//! once.

use anyhow::{Context, Result};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The exit code that shells give for a program that Ctrl-C has ended.
pub const EXIT_CODE: u8 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From here on Ctrl-C, and a request to terminate, only set [`is_interrupted`].
pub fn catch() -> Result<()> {
    let handler = || {
        if IS_INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(EXIT_CODE.into());
        }
    };
    ctrlc::set_handler(handler).context("Ctrl-C can't be caught")
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Relaxed)
}
