use super::Door;
use crate::{Error, Result};
use greenroom_world::{PathFinder, Snapshot};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Instant;

/// The threads that help the calling thread through a frame's lanes.
pub(crate) struct Crew {
    helpers: Vec<(flume::Sender<Arc<Round>>, JoinHandle<()>)>,
    done: (flume::Sender<()>, flume::Receiver<()>),
    /// The calling thread's. Each helper has its own.
    paths: Box<PathFinder>,
}

/// One frame's turns.
struct Round {
    doors: Arc<Vec<Arc<Door>>>,
    world: Arc<Snapshot>,
    since: Instant,
    next: AtomicUsize,
    unfinished: AtomicUsize,
    done: flume::Sender<()>,
}

impl Crew {
    pub fn new(helpers: usize) -> Result<Self> {
        let hire = |number: usize| {
            let (sender, rounds) = flume::bounded::<Arc<Round>>(1);
            let builder = thread::Builder::new().name(format!("greenroom-lane-{number}"));
            let mut paths = Box::default();
            builder.spawn(move || rounds.iter().for_each(|round| round.work(&mut paths))).map(|thread| (sender, thread))
        };
        let helpers = (1..=helpers).map(hire).collect::<Result<_, _>>().map_err(Error::Thread)?;
        Ok(Self { helpers, done: flume::bounded(1), paths: Box::default() })
    }

    /// Returns when every lane has run. This thread does `first` before it joins in. A helper that wakes late holds nobody up.
    pub fn run(&mut self, doors: Arc<Vec<Arc<Door>>>, world: Arc<Snapshot>, since: Instant, first: impl FnOnce()) {
        let Some(spare_lanes) = doors.len().checked_sub(1) else { return first() };
        let (next, unfinished) = (AtomicUsize::new(0), AtomicUsize::new(doors.len()));
        let round = Arc::new(Round { doors, world, since, next, unfinished, done: self.done.0.clone() });
        for (helper, _) in self.helpers.iter().take(spare_lanes) {
            let _ = helper.try_send(round.clone());
        }
        first();
        round.work(&mut self.paths);
        // flume may block inside a tokio runtime, where tokio's own channels would panic.
        let _ = self.done.1.recv();
    }
}

impl Round {
    fn work(&self, paths: &mut Box<PathFinder>) {
        while let Some(door) = self.doors.get(self.next.fetch_add(1, SeqCst)) {
            door.with(|lane| lane.run(&self.world, self.since, door, paths));
            if self.unfinished.fetch_sub(1, SeqCst) == 1 {
                let _ = self.done.send(());
            }
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        for (sender, thread) in self.helpers.drain(..) {
            drop(sender);
            let _ = thread.join();
        }
    }
}
