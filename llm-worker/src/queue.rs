//! The requests that are waiting, most pressing first.

use greenroom_agents::{LinesWanted, NudgeWanted, ReplyWanted};
use greenroom_world::Name;
use std::time::{Duration, Instant};

const CAPACITY: usize = 128;
/// How many jobs the worker's status lists.
const SHOWN: usize = 8;
/// In a busy scene the pools near a player are never full, so a nudge lets only this many lines go first.
const OVERTAKES: u8 = 3;
/// A nudge or an outcome that comes later than this would seem to come from nowhere.
const FRESH_FOR: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(crate) enum Job {
    Reply(ReplyWanted),
    /// What the words that were just replied to amount to.
    Outcome(ReplyWanted),
    Lines(LinesWanted),
    Nudge(NudgeWanted),
}

#[derive(Default)]
pub(crate) struct Queue {
    /// Oldest first, each with when it was last asked for.
    waiting: Vec<(Job, Instant)>,
    /// How many lines have gone ahead of a waiting nudge.
    overtakes: u8,
    /// Stale ones, and those that there was no room for.
    pub dropped: u64,
}

impl Job {
    pub fn is_reply(&self) -> bool {
        matches!(self, Self::Reply(_))
    }

    pub fn purpose_and_subject(&self) -> (Name, Name) {
        match self {
            Self::Reply(wanted) => (Name::literal("reply"), wanted.name.clone()),
            Self::Outcome(wanted) => (Name::literal("outcome"), wanted.name.clone()),
            Self::Lines(wanted) => (Name::literal("line"), format!("{}/{}", wanted.persona, wanted.tag).into()),
            Self::Nudge(wanted) => (Name::literal("nudge"), wanted.name.clone()),
        }
    }

    /// The stage has stopped waiting for it.
    pub fn is_stale(&self) -> bool {
        match self {
            Self::Reply(wanted) => wanted.is_stale(),
            Self::Lines(wanted) => wanted.is_stale(),
            Self::Outcome(_) | Self::Nudge(_) => false,
        }
    }

    /// The lowest goes first. A nudge grows stale and a pool doesn't, so it goes before far ones.
    fn rank(&self) -> (u8, usize) {
        match self {
            Self::Reply(_) => (0, 0),
            Self::Outcome(_) => (1, 0),
            Self::Lines(wanted) if wanted.is_near_player => (2, wanted.stock),
            Self::Nudge(_) => (3, 0),
            Self::Lines(wanted) => (4, wanted.stock),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Reply(one), Self::Reply(other)) | (Self::Outcome(one), Self::Outcome(other)) => one.npc == other.npc,
            (Self::Lines(one), Self::Lines(other)) => {
                (&one.persona, &one.tag, &one.locale) == (&other.persona, &other.tag, &other.locale)
            }
            (Self::Nudge(one), Self::Nudge(other)) => one.npc == other.npc,
            _ => false,
        }
    }
}

impl Queue {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// The most pressing jobs, in words.
    pub fn head(&self) -> Vec<String> {
        let mut jobs: Vec<&Job> = self.waiting.iter().map(|(job, _)| job).collect();
        jobs.sort_by_key(|job| job.rank());
        jobs.into_iter()
            .take(SHOWN)
            .map(Job::purpose_and_subject)
            .map(|(purpose, subject)| format!("{purpose} for {subject}"))
            .collect()
    }

    pub fn has_reply(&self) -> bool {
        self.waiting.iter().any(|(job, _)| job.is_reply())
    }

    /// A job takes the place of one like it. With no room, the least pressing of all is dropped, and returned.
    pub fn push(&mut self, job: Job, now: Instant) -> Option<Job> {
        self.prune(now);
        match self.waiting.iter_mut().find(|(other, _)| other.is_like(&job)) {
            Some(place) => *place = (job, now),
            None => self.waiting.push((job, now)),
        }
        let least = (0..self.len()).max_by_key(|&at| self.waiting[at].0.rank()).filter(|_| self.len() > CAPACITY)?;
        self.dropped += 1;
        Some(self.waiting.remove(least).0)
    }

    /// For a job that was broken off. A newer one like it stands.
    pub fn put_back(&mut self, job: Job, now: Instant) -> Option<Job> {
        if self.waiting.iter().any(|(other, _)| other.is_like(&job)) { None } else { self.push(job, now) }
    }

    pub fn pop(&mut self, now: Instant, only_replies: bool) -> Option<Job> {
        self.prune(now);
        let mut first = (0..self.len()).min_by_key(|&at| self.waiting[at].0.rank())?;
        if only_replies && !self.waiting[first].0.is_reply() {
            return None;
        }
        let nudge = self.waiting.iter().position(|(job, _)| matches!(job, Job::Nudge(_)));
        if let (Job::Lines(_), Some(nudge)) = (&self.waiting[first].0, nudge) {
            self.overtakes = (self.overtakes + 1) % (OVERTAKES + 1);
            if self.overtakes == 0 {
                first = nudge;
            }
        }
        Some(self.waiting.remove(first).0)
    }

    fn prune(&mut self, now: Instant) {
        let is_old =
            |job: &Job, since: Instant| matches!(job, Job::Outcome(_) | Job::Nudge(_)) && now - since > FRESH_FOR;
        self.dropped +=
            self.waiting.extract_if(.., |(job, since)| job.is_stale() || is_old(job, *since)).count() as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(tag: usize, is_near: bool, stock: usize) -> Job {
        let mut wanted = LinesWanted::new("p".into(), tag.to_string().into(), None, Default::default());
        (wanted.is_near_player, wanted.stock) = (is_near, stock);
        Job::Lines(wanted)
    }

    fn tag(job: Option<Job>) -> Option<usize> {
        if let Job::Lines(wanted) = job? { wanted.tag.parse().ok() } else { None }
    }

    #[test]
    fn near_pools_go_first_and_then_the_emptiest_and_duplicates_merge() {
        let (mut queue, now) = (Queue::default(), Instant::now());
        for job in [
            lines(0, false, 2),
            lines(1, false, 0),
            lines(2, false, 0),
            lines(3, false, 0),
            lines(4, true, 2),
            lines(3, true, 0),
        ] {
            queue.push(job, now);
        }
        queue.put_back(lines(3, false, 0), now);
        assert!(queue.pop(now, true).is_none());
        assert_eq!(queue.head()[..2], ["line for p/3", "line for p/4"]);
        assert_eq!(std::iter::from_fn(|| tag(queue.pop(now, false))).collect::<Vec<_>>(), [3, 4, 1, 2, 0]);
    }

    #[test]
    fn a_full_queue_drops_the_least_pressing() {
        let (mut queue, now) = (Queue::default(), Instant::now());
        assert!((0..CAPACITY).all(|at| queue.push(lines(at, at != 5, 0), now).is_none()));
        assert_eq!([500, 501].map(|at| tag(queue.push(lines(at, true, 0), now))), [Some(5), Some(501)]);
        assert_eq!((queue.len(), queue.dropped), (CAPACITY, 2));
    }
}
