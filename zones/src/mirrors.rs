//! The bodies near a border: those that a zone shows its neighbours, and those of theirs that it has put on its own stage.

use crate::error::Result;
use crate::messages::Update;
use greenroom_agents::internal::zones::{Pose, ZonePort};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::WorldInternals;
use greenroom_world::{Body, BodyKind, EntityId, FactionId, Facts, Size, World};
use std::collections::{BTreeMap, HashMap};

/// The most bodies that one neighbour is shown.
const MAX_POSES: usize = 8192;
/// The most bodies that one update describes. The rest follow in the next.
const MAX_DESCRIPTIONS: usize = 512;
/// A body that hasn't changed is described again after this many updates, in case the first description was lost.
const DESCRIBE_EVERY: usize = 60;
/// A mirror goes when this many updates have lacked it. An NPC that goes on to a third zone is shown by that one meanwhile.
const GRACE: u64 = 5;

/// The bodies that one neighbour has been told of.
#[derive(Default)]
pub(crate) struct Shown {
    bodies: HashMap<EntityId, Appearance>,
    /// How many updates there have been.
    updates: usize,
}

/// What a description has said of a body.
struct Appearance {
    look: (BodyKind, FactionId, Size),
    facts: Facts,
    /// The last update that had the body.
    update: usize,
}

impl Shown {
    /// Makes an update that has the bodies which are near the neighbour.
    pub fn next_update(&mut self, port: ZonePort, is_near: impl Fn(Vec3) -> bool) -> Result<Update> {
        self.updates += 1;
        let mut poses = Vec::with_capacity(self.bodies.len());
        let mut changed = Vec::new();
        port.with_world(|world| {
            let can_be_shown = |body: &&Body| !body.is_mirror && body.kind != BodyKind::Controller;
            for body in world.active_bodies().filter(|body| is_near(body.position)).filter(can_be_shown).take(MAX_POSES)
            {
                poses.push((body.id, Pose::of(body)));
                if self.note(body, world, changed.len() < MAX_DESCRIPTIONS) {
                    changed.push(body.id);
                }
            }
        })?;
        self.bodies.retain(|_, appearance| appearance.update == self.updates);
        let claims = port.claims(|holder| self.bodies.contains_key(&holder))?;
        Ok(Update { descriptions: port.describe(&changed)?, poses, claims, ..Update::default() })
    }

    /// Has every body described again, for a neighbour that may not know of them.
    pub fn forget(&mut self) {
        self.bodies.clear();
    }

    /// Returns whether the body is to be described now, which it can only be while the update `has_room`.
    fn note(&mut self, body: &Body, world: &World, has_room: bool) -> bool {
        let Some((facts, _)) = world.facts_of(body.id) else { return false };
        let look = (body.kind, body.faction, body.size);
        let is_due = (body.id.index() + self.updates).is_multiple_of(DESCRIBE_EVERY);
        if let Some(known) = self.bodies.get_mut(&body.id) {
            known.update = self.updates;
            if known.look == look && known.facts.is_shared_with(facts) && !is_due {
                return false;
            }
        }
        if has_room {
            self.bodies.insert(body.id, Appearance { look, facts: facts.clone(), update: self.updates });
        }
        has_room
    }
}

/// The mirrors on this zone's stage.
#[derive(Default)]
pub(crate) struct Mirrors {
    sources: HashMap<EntityId, Source>,
    neighbours: BTreeMap<u32, NeighbourIds>,
}

/// The zone that keeps a mirror up to date.
struct Source {
    zone: u32,
    /// The count of that zone's updates when one last had the body.
    seen: u64,
    /// The batch in which the NPC has left for that zone, or 0. The zone can't show it before it has that.
    batch: u64,
}

#[derive(Default)]
struct NeighbourIds {
    /// This stage's id for each of the neighbour's.
    local: HashMap<EntityId, EntityId>,
    /// How many of its updates there have been. One that was made after a batch which is still on its way doesn't count, because
    /// a body that it lacks may be in that batch.
    updates: u64,
}

impl Mirrors {
    pub fn has(&self, id: EntityId) -> bool {
        self.sources.contains_key(&id)
    }

    /// Keeps the mirror of an entity that has left for a zone, until that zone has the `batch` and shows it or doesn't.
    pub fn keep(&mut self, id: EntityId, zone: u32, batch: u64) {
        self.sources.insert(id, Source { zone, seen: self.neighbours.entry(zone).or_default().updates, batch });
    }

    /// Notes this stage's id for one that a neighbour has described.
    pub fn add(&mut self, from: u32, remote: EntityId, local: EntityId) {
        self.neighbours.entry(from).or_default().local.insert(remote, local);
        self.keep(local, from, 0);
    }

    /// This stage's id for one that a neighbour has described.
    pub fn local_id(&self, from: u32, remote: EntityId) -> Option<EntityId> {
        self.neighbours.get(&from)?.local.get(&remote).copied()
    }

    /// Moves the mirrors of a neighbour's bodies, and removes those that it no longer shows. This zone has `received` so many of its batches.
    pub fn update(&mut self, port: ZonePort, from: u32, update: &Update, received: u64) -> Result<()> {
        let ids = self.neighbours.entry(from).or_default();
        let mut poses = Vec::with_capacity(update.poses.len());
        for (remote, pose) in &update.poses {
            if let Some(&id) = ids.local.get(remote) {
                poses.push((id, *pose));
                let source = self.sources.entry(id).or_insert(Source { zone: from, seen: 0, batch: 0 });
                if source.zone == from {
                    source.seen = ids.updates;
                }
            }
        }
        if !poses.is_empty() {
            port.move_mirrors(poses)?;
        }
        if update.status.sent > received {
            return Ok(());
        }
        ids.updates += 1;
        let now = ids.updates;
        if !now.is_multiple_of(GRACE) {
            return Ok(());
        }
        self.remove(port, from, |source| {
            if source.batch > update.status.received {
                source.seen = now;
            }
            now - source.seen > GRACE
        })
    }

    /// Removes the mirrors of a neighbour that is away, but for those of the NPCs that are on their way to it.
    pub fn remove_all(&mut self, port: ZonePort, zone: u32, its_received: u64) -> Result<()> {
        self.neighbours.entry(zone).or_default().local.clear();
        self.remove(port, zone, |source| source.batch <= its_received)
    }

    fn remove(&mut self, port: ZonePort, zone: u32, mut is_gone: impl FnMut(&mut Source) -> bool) -> Result<()> {
        let gone = self.sources.extract_if(|_, source| source.zone == zone && is_gone(source));
        let mut gone: Vec<EntityId> = gone.map(|(id, _)| id).collect();
        if gone.is_empty() {
            return Ok(());
        }
        gone.sort_unstable();
        for ids in self.neighbours.values_mut() {
            ids.local.retain(|_, id| gone.binary_search(id).is_err());
        }
        Ok(port.remove_mirrors(gone)?)
    }
}
