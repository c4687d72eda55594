//! The past: reels in order of time, which are in memory for a live stage, and read as they are needed from a file.

mod causes;
mod disk;
mod overview;
mod rewind;

pub(crate) use overview::Overview;

use disk::{Disk, Extent};
use greenroom_agents::film::{Catalogue, Footage, HEARTBEAT, Moment, Portrait, Reel, Shot};
use greenroom_agents::trace::{Detail, Record};
use greenroom_world::{BodyKind, Level};
use std::{collections::VecDeque, sync::Arc};

/// About how much of a live stage's past is kept. Bytes.
const KEPT: usize = 256 << 20;
/// About how much one search goes through. Bytes in a file, of which this much is also kept parsed.
const REACH: usize = 24 << 20;
/// A search in memory is this much quicker for each byte.
const MEMORY_SPEED: usize = 4;

#[derive(Default)]
pub(crate) struct Archive {
    pub level: Option<Level>,
    /// Each with the time from which it was in force.
    catalogues: VecDeque<(f64, Arc<Catalogue>)>,
    pub overview: Overview,
    /// The last frame, and its time.
    pub end: (u64, f64),
    spans: VecDeque<Span>,
    rewinds: rewind::Rewinds,
    disk: Option<Disk>,
    /// Of a live stage's spans, those that were undone among them.
    bytes: usize,
}

/// A reel, with the frame and the time at which it begins.
struct Span {
    frame: u64,
    time: f64,
    /// When it begins on the wall clock.
    ts: f64,
    bytes: usize,
    place: Place,
}

enum Place {
    Memory(Arc<Reel>),
    Disk(Extent),
}

impl Archive {
    /// Adds a live stage's reel, and forgets the oldest if there is no room.
    pub fn push(&mut self, reel: Arc<Reel>) {
        reel.records.iter().for_each(|record| self.follow_rewind(record));
        let records = reel.records.iter().map(|it| (it.frame, it.time));
        let stamps = records.chain(reel.shots.iter().map(|it| (it.frame, it.time)));
        let Some((frame, time)) = stamps.clone().min_by_key(|(frame, _)| *frame) else { return };
        self.end = stamps.chain([self.end]).max_by_key(|(frame, _)| *frame).unwrap_or(self.end);
        reel.records.iter().for_each(|record| self.overview.add(record));
        reel.shots.iter().for_each(|shot| self.note(shot));

        let bytes = weigh(&reel);
        let ts = reel.records.iter().map(|it| it.ts).chain(reel.shots.iter().map(|it| it.ts)).fold(f64::MAX, f64::min);
        self.spans.push_back(Span { frame, time, ts, bytes, place: Place::Memory(reel) });
        self.bytes += bytes;
        while self.bytes > KEPT && self.spans.len() > 1 {
            self.bytes -= self.forget_oldest();
        }
        self.overview.forget_before(self.start());
        while self.catalogues.get(1).is_some_and(|(since, _)| *since <= self.start()) {
            self.catalogues.pop_front();
        }
    }

    pub fn catalogue(&self, time: f64) -> Arc<Catalogue> {
        let at = self.catalogues.partition_point(|(since, _)| *since <= time).saturating_sub(1);
        self.catalogues.get(at).map(|(_, catalogue)| catalogue.clone()).unwrap_or_default()
    }

    pub fn start(&self) -> f64 {
        self.spans.front().map_or(0.0, |span| span.time)
    }

    /// The reels that begin by `time`, newest first, as far as one search reaches.
    pub fn back(&self, time: f64) -> impl Iterator<Item = Arc<Reel>> {
        let mut left = if self.disk.is_some() { REACH } else { REACH * MEMORY_SPEED };
        let spans = self.spans.range(..self.spans.partition_point(|span| span.time <= time)).rev();
        let is_in_reach = move |span: &&Span| {
            let after = left.saturating_sub(span.bytes);
            std::mem::replace(&mut left, after) > 0
        };
        spans.take_while(is_in_reach).map(|span| self.load(span))
    }

    /// Offers `visit` the records up to `time`, newest first, for as long as it returns `true`. Returns how far back it got.
    pub fn search(&self, time: f64, mut visit: impl FnMut(&Record) -> bool) -> f64 {
        let mut reached = time;
        for reel in self.back(time) {
            for record in reel.records.iter().rev().filter(|record| record.time <= time) {
                reached = reached.min(record.time);
                if !visit(record) {
                    return reached;
                }
            }
        }
        reached
    }

    /// Offers `visit` the shots of the last heartbeat and a little more, newest first, until it finds something.
    pub fn find_shot<T>(&self, time: f64, mut visit: impl FnMut(&Shot) -> Option<T>) -> Option<T> {
        for reel in self.back(time) {
            for shot in reel.shots.iter().rev().filter(|shot| shot.time <= time) {
                if shot.time < time - 1.5 * HEARTBEAT {
                    return None;
                }
                if let Some(found) = visit(shot) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// None, if the NPC has done something else since its last.
    pub fn portrait(&self, name: &str, time: f64) -> Option<Arc<Portrait>> {
        let (taken, portrait) = self.find_shot(time, |shot| match &shot.footage {
            Footage::FilmMind(portrait) if portrait.name == name => Some((shot.time, portrait.clone())),
            _ => None,
        })?;
        let mut is_current = true;
        self.search(time, |Record { detail, time, .. }| {
            let is_deed =
                matches!(detail, Detail::ActionStarted { .. } | Detail::ActionEnded { .. } | Detail::Reflex { .. });
            is_current &= !(is_deed && *time > taken && detail.actor() == name);
            // A frame's records can follow one from between it and the last.
            is_current && *time > taken - 0.1
        });
        (is_current && self.absence(name, time).is_none()).then_some(portrait)
    }

    /// Words for an NPC that isn't alive and on the stage, as far as the film can tell.
    pub fn absence(&self, name: &str, time: f64) -> Option<&'static str> {
        let moments = self.moments(time);
        let mut kinds =
            moments.iter().flatten().map(|(.., it)| it.figures.iter().find(|it| it.0 == name).map(|it| it.1));
        match (kinds.next()?, kinds.next().flatten()) {
            (Some(BodyKind::Corpse), _) => Some("dead"),
            (None, None) => Some("not on the stage"),
            _ => None,
        }
    }

    /// The last moment by `time` and the first after it, each with its frame and its time.
    pub fn moments(&self, time: f64) -> [Option<(u64, f64, Arc<Moment>)>; 2] {
        let moment = |shot: &Shot| match &shot.footage {
            Footage::FilmMoment(moment) => Some((shot.frame, shot.time, moment.clone())),
            _ => None,
        };
        let later = self.spans.range(self.spans.partition_point(|span| span.time <= time).saturating_sub(1)..);
        let mut later = later.take_while(|span| span.time <= time + HEARTBEAT).take(256).map(|span| self.load(span));
        let next = later.find_map(|reel| reel.shots.iter().filter(|shot| shot.time > time).find_map(moment));
        [self.find_shot(time, moment), next]
    }

    fn note(&mut self, shot: &Shot) {
        match &shot.footage {
            Footage::FilmLevel { level } => self.level = Some(level.clone()),
            Footage::FilmContent(catalogue) => self.catalogues.push_back((shot.time, catalogue.clone())),
            _ => {}
        }
    }

    fn load(&self, span: &Span) -> Arc<Reel> {
        match (&span.place, &self.disk) {
            (Place::Memory(reel), _) => reel.clone(),
            (Place::Disk(extent), Some(disk)) => disk.load(extent, (span.frame, span.time)),
            (Place::Disk(_), None) => Arc::default(),
        }
    }
}

/// Roughly, in bytes.
fn weigh(reel: &Reel) -> usize {
    let shots = reel.shots.iter().map(|shot| match &shot.footage {
        Footage::FilmMoment(moment) => 256 + 48 * moment.figures.len() + 128 * moment.obstacles.len(),
        Footage::FilmMind(portrait) => 2048 + 64 * portrait.tree.len() + 256 * portrait.scores.len(),
        _ => 256,
    });
    128 + 640 * reel.records.len() + shots.sum::<usize>()
}
