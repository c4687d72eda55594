//! Keeps the library's warnings until the game asks for them. A callback would run on the stage's threads, which not every engine allows.

use parking_lot::Mutex;
use std::collections::VecDeque;
use std::io;
use std::sync::Once;

const MAX_KEPT: usize = 256;

static KEPT: Mutex<Kept> = Mutex::new(Kept { lines: VecDeque::new(), dropped: 0 });

struct Kept {
    lines: VecDeque<String>,
    /// How many older lines there was no room for.
    dropped: usize,
}

/// `tracing_subscriber` writes each warning to this in one piece.
struct Writer;

impl io::Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = KEPT.lock();
        if kept.lines.len() == MAX_KEPT {
            kept.lines.pop_front();
            kept.dropped += 1;
        }
        kept.lines.push_back(String::from_utf8_lossy(bytes).into_owned());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn start_keeping() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let format = tracing_subscriber::fmt().without_time().with_target(false).with_level(false);
        let subscriber = format.with_max_level(tracing::Level::WARN).with_writer(|| Writer).finish();
        // This fails only in a program that has Rust code with a subscriber of its own, which then gets the warnings.
        let _ = tracing::subscriber::set_global_default(subscriber);
    });
}

/// The warnings since the last call, each of which ends in a line feed.
pub(crate) fn take() -> String {
    let mut kept = KEPT.lock();
    let dropped = std::mem::take(&mut kept.dropped);
    let note = (dropped > 0).then(|| format!("{dropped} earlier warnings have been dropped\n"));
    note.into_iter().chain(kept.lines.drain(..)).collect()
}
