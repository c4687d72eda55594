//! The queue of requests that are waiting for the model, from which the most pressing is taken first.

use greenroom_agents::{LinesWanted, NudgeWanted, ReplyWanted};
use greenroom_world::Name;
use std::time::{Duration, Instant};

const CAPACITY: usize = 128;
/// How many jobs the worker's status lists.
const MAX_DESCRIBED: usize = 8;
/// In a busy scene the pools near a player are never full, so a nudge lets only this many lines go first.
const MAX_OVERTAKES: u8 = 3;
/// A nudge or an outcome that comes later than this would seem to come from nowhere.
const FRESH_FOR: Duration = Duration::from_secs(60);

/// One thing to ask the model.
#[derive(Clone)]
pub(crate) enum Job {
    Reply(ReplyWanted),
    /// Asks what the player's words, which were just replied to, amount to.
    Outcome(ReplyWanted),
    /// Asks for a line to add to a pool of barks.
    Lines(LinesWanted),
    Nudge(NudgeWanted),
}

/// How pressing a job is. The least in this order goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Reply,
    Outcome,
    /// A pool of NPCs who are near a player. The pool with the fewest lines in stock goes first.
    NearLines {
        stock: usize,
    },
    /// A nudge grows stale and a pool doesn't, so a nudge goes before the pools of NPCs who are far away.
    Nudge,
    FarLines {
        stock: usize,
    },
}

struct QueuedJob {
    job: Job,
    /// When the job was last asked for.
    asked_at: Instant,
}

#[derive(Default)]
pub(crate) struct Queue {
    /// The jobs in the order in which they came.
    waiting: Vec<QueuedJob>,
    /// How many lines have gone ahead of a waiting nudge.
    overtakes: u8,
    /// How many jobs were dropped, because they were stale or there was no room for them.
    pub dropped: u64,
}

impl Job {
    pub fn is_reply(&self) -> bool {
        matches!(self, Self::Reply(_))
    }

    /// Returns the words for the kind of job and for whom it is, as the trace gives them.
    pub fn purpose_and_subject(&self) -> (Name, Name) {
        match self {
            Self::Reply(wanted) => (Name::literal("reply"), wanted.name.clone()),
            Self::Outcome(wanted) => (Name::literal("outcome"), wanted.name.clone()),
            Self::Lines(wanted) => (Name::literal("line"), format!("{}/{}", wanted.persona, wanted.tag).into()),
            Self::Nudge(wanted) => (Name::literal("nudge"), wanted.name.clone()),
        }
    }

    /// Whether the stage has stopped waiting for the answer.
    pub fn is_stale(&self) -> bool {
        match self {
            Self::Reply(wanted) => wanted.is_stale(),
            Self::Lines(wanted) => wanted.is_stale(),
            Self::Outcome(_) | Self::Nudge(_) => false,
        }
    }

    fn rank(&self) -> Rank {
        match self {
            Self::Reply(_) => Rank::Reply,
            Self::Outcome(_) => Rank::Outcome,
            Self::Lines(wanted) if wanted.is_near_player => Rank::NearLines { stock: wanted.stock },
            Self::Nudge(_) => Rank::Nudge,
            Self::Lines(wanted) => Rank::FarLines { stock: wanted.stock },
        }
    }

    /// Whether two jobs ask the same thing for the same NPC or pool, so that only the newer one is needed.
    fn is_duplicate_of(&self, other: &Self) -> bool {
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

    /// Describes the most pressing jobs, for the worker's status.
    pub fn describe_first(&self) -> Vec<String> {
        let mut jobs: Vec<&Job> = self.waiting.iter().map(|queued| &queued.job).collect();
        jobs.sort_by_key(|job| job.rank());
        jobs.into_iter()
            .take(MAX_DESCRIBED)
            .map(Job::purpose_and_subject)
            .map(|(purpose, subject)| format!("{purpose} for {subject}"))
            .collect()
    }

    pub fn has_reply(&self) -> bool {
        self.waiting.iter().any(|queued| queued.job.is_reply())
    }

    /// Adds a job, in the place of its duplicate if there is one. With no room, the least pressing job of all is
    /// dropped, and returned.
    pub fn push(&mut self, job: Job, now: Instant) -> Option<Job> {
        self.drop_stale(now);
        let new = QueuedJob { job, asked_at: now };
        match self.waiting.iter_mut().find(|queued| queued.job.is_duplicate_of(&new.job)) {
            Some(duplicate) => *duplicate = new,
            None => self.waiting.push(new),
        }
        if self.len() <= CAPACITY {
            return None;
        }
        let least_pressing = (0..self.len()).max_by_key(|&index| self.waiting[index].job.rank())?;
        self.dropped += 1;
        Some(self.waiting.remove(least_pressing).job)
    }

    /// Like [`push`](Self::push), for a job that was broken off. A duplicate that has come since is newer, and stays.
    pub fn put_back(&mut self, job: Job, now: Instant) -> Option<Job> {
        if self.waiting.iter().any(|queued| queued.job.is_duplicate_of(&job)) {
            return None;
        }
        self.push(job, now)
    }

    /// Takes the most pressing job. With `only_replies`, any other kind of job is left waiting.
    pub fn pop(&mut self, now: Instant, only_replies: bool) -> Option<Job> {
        self.drop_stale(now);
        let mut next = (0..self.len()).min_by_key(|&index| self.waiting[index].job.rank())?;
        if only_replies && !self.waiting[next].job.is_reply() {
            return None;
        }
        if matches!(self.waiting[next].job, Job::Lines(_))
            && let Some(nudge) = self.waiting.iter().position(|queued| matches!(queued.job, Job::Nudge(_)))
        {
            if self.overtakes < MAX_OVERTAKES {
                self.overtakes += 1;
            } else {
                self.overtakes = 0;
                next = nudge;
            }
        }
        Some(self.waiting.remove(next).job)
    }

    fn drop_stale(&mut self, now: Instant) {
        let count_before = self.len();
        self.waiting.retain(|QueuedJob { job, asked_at }| {
            let is_too_late = matches!(job, Job::Outcome(_) | Job::Nudge(_)) && now - *asked_at > FRESH_FOR;
            !job.is_stale() && !is_too_late
        });
        self.dropped += (count_before - self.len()) as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(tag: usize, is_near: bool, stock: usize) -> Job {
        let mut wanted = LinesWanted::new("p".into(), tag.to_string().into(), None, Default::default());
        wanted.is_near_player = is_near;
        wanted.stock = stock;
        Job::Lines(wanted)
    }

    fn tag(job: Option<Job>) -> Option<usize> {
        if let Job::Lines(wanted) = job? { wanted.tag.parse().ok() } else { None }
    }

    #[test]
    fn near_pools_go_first_and_then_the_emptiest_and_duplicates_merge() {
        let mut queue = Queue::default();
        let now = Instant::now();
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
        assert_eq!(queue.describe_first()[..2], ["line for p/3", "line for p/4"]);
        assert_eq!(std::iter::from_fn(|| tag(queue.pop(now, false))).collect::<Vec<_>>(), [3, 4, 1, 2, 0]);
    }

    #[test]
    fn a_full_queue_drops_the_least_pressing() {
        let mut queue = Queue::default();
        let now = Instant::now();
        assert!((0..CAPACITY).all(|at| queue.push(lines(at, at != 5, 0), now).is_none()));
        assert_eq!([500, 501].map(|at| tag(queue.push(lines(at, true, 0), now))), [Some(5), Some(501)]);
        assert_eq!((queue.len(), queue.dropped), (CAPACITY, 2));
    }
}
