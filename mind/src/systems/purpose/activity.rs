//! Smart objects that raise an occurrence now and then.

use super::instance::OccurrenceKey;
use super::selector::{MAX_WAITING, SelectorState, Timer};
use crate::base::periods_passed;
use crate::protocol::Occurrence;
use crate::systems::SystemContext;
use greenroom_world::Rng;
use greenroom_world::internal::SnapshotInternals;

/// How often the smart objects are scanned. Seconds.
const SCAN_EVERY: f64 = 0.25;
/// The most dormant objects that one scan looks at. Past that they take turns, and each raises its occurrence less often.
const MAX_DORMANT_SCANNED: usize = 4096;

impl SelectorState {
    /// Raises the occurrence of each smart object whose period has come round since the last scan, unless its event
    /// still runs.
    pub(super) fn scan_activities(&mut self, context: &mut SystemContext) {
        let world = context.world;
        let content = context.content;
        let now = context.now();
        let since = std::mem::replace(&mut self.activities_scanned_at, now);
        if content.has_activities() {
            self.set_timer(now + SCAN_EVERY, Timer::Activities);
        }
        // Activities come round again, so they leave half of the queue to occurrences that won't.
        let room = (MAX_WAITING / 2).saturating_sub(self.groups.len());
        let share = Rng::new(world.frame(), "activities", "dormant").unit();
        let objects = world.active_objects().chain(world.dormant_objects(share).take(MAX_DORMANT_SCANNED));
        let due = objects.filter_map(|body| {
            let (_, kind) = content.object_in(world, body.id)?;
            let beat = |time: f64| periods_passed(time, kind.every.into(), body.id).floor();
            let occurrence = Occurrence::new(kind.raises.as_ref().filter(|_| beat(now) > beat(since))?);
            Some(occurrence.owner(body.id).target(body.id))
        });
        let mut due: Vec<Occurrence> =
            due.filter(|occurrence| !self.events.contains_key(&OccurrenceKey::of(occurrence))).collect();
        if due.len() > room {
            // Start at a random place, or the same objects would be left out each time.
            let first = Rng::new(world.frame(), "activities", "first").index(due.len());
            due.rotate_left(first);
        }
        for occurrence in due.into_iter().take(room) {
            context.raise(occurrence, None);
        }
    }
}
