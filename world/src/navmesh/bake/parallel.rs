//! Sharing tiles among threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

/// How far a bake has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BakeProgress {
    /// Tiles that are finished.
    pub done: usize,
    /// All tiles.
    pub total: usize,
}

/// Each tile's result in order, or the first tile's error. The calling thread works too, and only it reports.
pub(super) fn each_tile<T: Send + Sync>(
    total: usize,
    threads: usize,
    bake: impl Fn(usize) -> Result<T, String> + Sync,
    progress: &mut dyn FnMut(BakeProgress),
) -> Result<Vec<T>, String> {
    let threads = if threads == 0 { thread::available_parallelism().map_or(1, usize::from) } else { threads };
    let results: Vec<OnceLock<Result<T, String>>> = (0..total).map(|_| OnceLock::new()).collect();
    let (next, done, failed) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
    // Tiles are claimed in order and always finished, so every tile before a failed one has a result.
    let work = |report: &mut dyn FnMut(usize)| {
        while !failed.load(Relaxed) {
            let tile = next.fetch_add(1, Relaxed);
            let Some(result) = results.get(tile) else { break };
            report(done.load(Relaxed));
            failed.fetch_or(result.get_or_init(|| bake(tile)).is_err(), Relaxed);
            done.fetch_add(1, Relaxed);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(total).min(256) {
            // Where a thread can't be had, the others do its share.
            let _ = thread::Builder::new().name("greenroom-bake".into()).spawn_scoped(scope, || work(&mut |_| ()));
        }
        work(&mut |done| progress(BakeProgress { done, total }));
    });
    progress(BakeProgress { done: done.into_inner(), total });
    results.into_iter().map_while(OnceLock::into_inner).collect()
}
