//! The threads that help the calling thread through a frame's lanes.

use super::lane_lock::LaneLock;
use crate::api::{Error, Result};
use crate::clock::Timestamp;
use greenroom_world::{PathFinder, Snapshot};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::thread::JoinHandle;

/// The worker threads. A pool with no workers starts no thread, and the calling thread runs every lane.
pub(super) struct WorkerPool {
    workers: Vec<Worker>,
    /// Whichever thread finishes a frame's last lane says so on this channel.
    done_sender: flume::Sender<()>,
    done: flume::Receiver<()>,
    /// The calling thread's path finder. Each worker has its own.
    paths: Box<PathFinder>,
}

struct Worker {
    jobs: flume::Sender<Arc<FrameJob>>,
    thread: JoinHandle<()>,
}

/// One frame's lanes, which the threads claim one by one.
struct FrameJob {
    lanes: Arc<Vec<Arc<LaneLock>>>,
    /// The numbers of the lanes that are to run.
    picked: Arc<Vec<usize>>,
    world: Arc<Snapshot>,
    since: Timestamp,
    next: AtomicUsize,
    unfinished: AtomicUsize,
    done: flume::Sender<()>,
}

impl WorkerPool {
    pub fn new(workers: usize) -> Result<Self> {
        let workers = (1..=workers).map(Worker::start).collect::<Result<_>>()?;
        let (done_sender, done) = flume::bounded(1);
        Ok(Self { workers, done_sender, done, paths: Box::default() })
    }

    /// Returns when every lane that was picked has run. This thread does `first` before it joins in. A worker that wakes late holds
    /// nobody up.
    pub fn run(
        &mut self,
        lanes: Arc<Vec<Arc<LaneLock>>>,
        picked: Arc<Vec<usize>>,
        world: Arc<Snapshot>,
        since: Timestamp,
        first: impl FnOnce(),
    ) {
        let Some(spare_lanes) = picked.len().checked_sub(1) else { return first() };
        let job = Arc::new(FrameJob {
            next: AtomicUsize::new(0),
            unfinished: AtomicUsize::new(picked.len()),
            done: self.done_sender.clone(),
            lanes,
            picked,
            world,
            since,
        });
        for worker in self.workers.iter().take(spare_lanes) {
            let _ = worker.jobs.try_send(job.clone());
        }
        first();
        job.work(&mut self.paths);
        // flume may block inside a tokio runtime, where tokio's own channels would panic.
        let _ = self.done.recv();
    }
}

impl Worker {
    fn start(number: usize) -> Result<Self> {
        let (jobs, received) = flume::bounded::<Arc<FrameJob>>(1);
        let work = move || {
            let mut paths = Box::default();
            for job in received {
                job.work(&mut paths);
            }
        };
        let thread =
            thread::Builder::new().name(format!("greenroom-lane-{number}")).spawn(work).map_err(Error::Thread)?;
        Ok(Self { jobs, thread })
    }
}

impl FrameJob {
    fn work(&self, paths: &mut Box<PathFinder>) {
        while let Some(&lane) = self.picked.get(self.next.fetch_add(1, SeqCst)) {
            let lock = &self.lanes[lane];
            lock.with(|lane| lane.run(&self.world, self.since, &lock.threats, paths));
            if self.unfinished.fetch_sub(1, SeqCst) == 1 {
                let _ = self.done.send(());
            }
        }
    }
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        for Worker { jobs, thread } in self.workers.drain(..) {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
