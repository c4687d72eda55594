//! Smart objects that raise an occurrence now and then.

use super::instance::Subjects;
use super::selector::{Books, MAX_WAITING, Timer};
use crate::{Occurrence, detail::beats, office::Sitting};
use greenroom_world::Rng;

/// Seconds.
const SCAN_EVERY: f64 = 0.25;

impl Books {
    pub(super) fn scan_activities(&mut self, sitting: &mut Sitting) {
        let (world, rules, now) = (sitting.world, sitting.rules, sitting.now());
        let since = std::mem::replace(&mut self.activities_scanned_at, now);
        if rules.has_activities() {
            self.set_timer(now + SCAN_EVERY, Timer::Activities);
        }
        // They will come round again, so they leave half of the queue to occurrences that won't.
        let room = (MAX_WAITING / 2).saturating_sub(self.families.len());
        let due = world.objects().filter_map(|body| {
            let (_, kind) = rules.object_in(world, body.id)?;
            let beat = |time: f64| beats(time, kind.every.into(), body.id).floor();
            let occurrence = Occurrence::new(kind.raises.as_ref().filter(|_| beat(now) > beat(since))?);
            Some(occurrence.owner(body.id).target(body.id))
        });
        let mut due: Vec<Occurrence> = due.filter(|it| !self.events.contains_key(&Subjects::of(it))).collect();
        if due.len() > room {
            // By lot, or the same ones would be left out each time.
            let first = Rng::new(world.frame(), "activities", "first").index(due.len());
            due.rotate_left(first);
        }
        for occurrence in due.into_iter().take(room) {
            sitting.raise(occurrence, None);
        }
    }
}
