//! Sharing tiles among threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

/// The most threads that one bake uses.
const MAX_THREADS: usize = 256;

/// How far a bake has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BakeProgress {
    /// Tiles that are finished.
    pub done: usize,
    /// All tiles.
    pub total: usize,
}

/// Bakes each tile, and gives the results in order, or the first tile's error. The calling thread works too, and only
/// it calls `progress`.
pub(super) fn each_tile<T: Send + Sync>(
    total: usize,
    threads: usize,
    bake: impl Fn(usize) -> Result<T, String> + Sync,
    progress: &mut dyn FnMut(BakeProgress),
) -> Result<Vec<T>, String> {
    let helpers = helper_count(threads, total);
    let results: Vec<OnceLock<Result<T, String>>> = (0..total).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let done = AtomicUsize::new(0);
    let failed = AtomicBool::new(false);
    // Tiles are claimed in order and always finished, so every tile before a failed one has a result.
    let work = |report: &mut dyn FnMut(usize)| {
        while !failed.load(Relaxed) {
            let tile = next.fetch_add(1, Relaxed);
            let Some(result) = results.get(tile) else { break };
            report(done.load(Relaxed));
            if result.get_or_init(|| bake(tile)).is_err() {
                failed.store(true, Relaxed);
            }
            done.fetch_add(1, Relaxed);
        }
    };
    let mut report = |done| progress(BakeProgress { done, total });
    if helpers == 0 {
        work(&mut report);
    } else {
        thread::scope(|scope| {
            for _ in 0..helpers {
                // Where a thread can't be started, as in a browser, the calling thread does its share.
                let _ = thread::Builder::new().name("greenroom-bake".into()).spawn_scoped(scope, || work(&mut |_| ()));
            }
            work(&mut report);
        });
    }
    progress(BakeProgress { done: done.into_inner(), total });
    results.into_iter().map_while(OnceLock::into_inner).collect()
}

/// How many threads to start besides the calling one. A `threads` of 0 asks for one for each core.
fn helper_count(threads: usize, tiles: usize) -> usize {
    if tiles <= 1 {
        return 0;
    }
    let threads = if threads == 0 { thread::available_parallelism().map_or(1, usize::from) } else { threads };
    threads.min(tiles).min(MAX_THREADS) - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_thread_or_one_tile_is_baked_by_the_caller_alone() {
        for (threads, tiles) in [(1, 50), (0, 1), (8, 1)] {
            assert_eq!(helper_count(threads, tiles), 0);
            let bakers = each_tile(tiles, threads, |_| Ok(thread::current().id()), &mut |_| ());
            assert_eq!(bakers, Ok(vec![thread::current().id(); tiles]));
        }
    }

    #[test]
    fn no_more_threads_are_started_than_there_are_tiles_for() {
        assert_eq!([(4, 50), (8, 3), (9999, 9999)].map(|(threads, tiles)| helper_count(threads, tiles)), [3, 2, 255]);
    }
}
