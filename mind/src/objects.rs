//! Smart objects: entities that offer action sets, and have slots that one NPC at a time can claim.
//!
//! An NPC asks for a slot in one frame. The commit settles rival claims in id order, and the next snapshot says who won.

use crate::content::Site;
use crate::records::ClaimRecord;
use crate::{Context, turn::Turn};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::{Body, EntityId, Name};
use serde::Deserialize;

const MAX_SLOTS: usize = 64;

/// A kind of smart object as content spells it. `docs/utility.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ObjectKind {
    pub offers: Vec<Name>,
    pub range: f32,
    /// The occurrence that makes it an activity.
    pub raises: Option<Name>,
    pub every: f32,
    /// Offsets that turn with the object.
    slots: Vec<Vec3>,
    /// Further slots, evenly round it, that don't.
    ring: Ring,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ring {
    slots: usize,
    radius: f32,
}

impl Default for ObjectKind {
    fn default() -> Self {
        Self { offers: Vec::new(), range: 20.0, raises: None, every: 5.0, slots: Vec::new(), ring: Ring::default() }
    }
}

impl ObjectKind {
    pub fn check(&self, site: &Site) {
        for (at, set) in self.offers.iter().enumerate() {
            site.key("offers").index(at).known(site.known.action_set(set));
        }
        site.check_range("range", self.range, 0.0, 1000.0);
        site.check_range("every", self.every, 0.25, 1e6);
        self.raises.as_ref().and_then(|kind| site.key("raises").known(site.known.occurrence(kind)));
        site.key("ring").check_range("radius", self.ring.radius, 0.0, 1000.0);
        if self.slots.len().saturating_add(self.ring.slots) > MAX_SLOTS {
            site.report(format!("an object can have at most {MAX_SLOTS} slots"));
        }
        if !self.slots.iter().all(|offset| offset.is_finite()) {
            site.key("slots").report("a slot's offset can't be NaN or infinite");
        }
    }

    pub fn has_slots(&self) -> bool {
        self.slots.len() + self.ring.slots > 0
    }

    /// The slots that nobody else holds.
    pub fn open_slots(&self, turn: &Turn, object: EntityId) -> impl Iterator<Item = u8> {
        let count = (self.slots.len() + self.ring.slots) as u8;
        (0..count).filter(move |&slot| turn.world.holder(object, slot).is_none_or(|holder| holder == turn.me.id))
    }

    /// The nearest of those that can be walked to. A ring's slot mustn't be behind a wall either.
    pub fn best_slot(&self, turn: &Turn, object: &Body) -> Option<u8> {
        let slots = self.open_slots(turn, object.id).filter(|&slot| {
            let (place, up) = (self.position(object, slot), Vec3::Y * turn.body.size.eye_height);
            turn.can_reach(place)
                && (usize::from(slot) < self.slots.len()
                    || turn.world.level().is_clear(object.position + up, place + up))
        });
        slots.min_by_key(|&slot| self.position(object, slot).distance(turn.body.position).to_bits())
    }

    fn position(&self, object: &Body, slot: u8) -> Vec3 {
        object.position
            + match self.slots.get(usize::from(slot)) {
                Some(offset) => Vec3::Y.cross(object.facing) * offset.x + Vec3::Y * offset.y + object.facing * offset.z,
                None => {
                    let share = f32::from(slot) / self.ring.slots.max(1) as f32;
                    (Vec2::from_angle(share * std::f32::consts::TAU) * self.ring.radius).extend(0.0).xzy()
                }
            }
    }
}

impl<'a> Turn<'a> {
    /// An entity that is a smart object, and its kind.
    pub fn object(&self, id: EntityId) -> Option<(&'a Body, &'a ObjectKind)> {
        self.rules.object_in(self.world, id)
    }
}

/// How a claim to a slot stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Claim {
    /// It has been asked for. Ask again in the next frame.
    Pending,
    /// The NPC has a slot, which is here now.
    Held(Vec3),
    /// Every slot is taken, or the entity is gone or has none.
    Refused,
}

/// A claim or a release on its way to the commit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bid {
    pub npc: EntityId,
    pub object: EntityId,
    pub slot: u8,
    pub takes: bool,
}

/// The slots that an NPC's tasks hold or have asked for.
#[derive(Debug, Default)]
pub(crate) struct Claims(Vec<Stake>);

greenroom_world::clone_in_place!(Claims { 0 });

#[derive(Clone, Copy, Debug)]
struct Stake {
    task: u32,
    object: EntityId,
    slot: u8,
    frame: u64,
}

impl Claims {
    pub fn record(&self) -> Vec<ClaimRecord> {
        self.0.iter().map(|&Stake { task, object, slot, frame }| ClaimRecord { task, object, slot, frame }).collect()
    }

    pub fn restore(records: Vec<ClaimRecord>) -> Self {
        Self(
            records
                .into_iter()
                .map(|ClaimRecord { task, object, slot, frame }| Stake { task, object, slot, frame })
                .collect(),
        )
    }

    /// Where the last slot is that was asked for, once it is held.
    pub fn position(&self, turn: &Turn) -> Option<Vec3> {
        self.0.last()?.position(turn)
    }

    /// Gives up a task's slots, apart from those that another task shares.
    #[inline]
    pub fn release(&mut self, turn: &mut Turn, task: u32) {
        while let Some(at) = self.0.iter().position(|stake| stake.task == task) {
            self.drop_stake(turn, at);
        }
    }

    fn drop_stake(&mut self, turn: &mut Turn, at: usize) {
        let Stake { object, slot, .. } = self.0.remove(at);
        if !self.0.iter().any(|other| (other.object, other.slot) == (object, slot)) {
            turn.out.bids.push(Bid { npc: turn.me.id, object, slot, takes: false });
        }
    }
}

impl Stake {
    fn position(&self, turn: &Turn) -> Option<Vec3> {
        let (body, kind) = turn.object(self.object)?;
        // In the frame of asking, the snapshot may show a hold that the NPC has just given up.
        let is_held = self.frame < turn.world.frame() && turn.world.holder(self.object, self.slot) == Some(turn.me.id);
        // A reload can take slots away.
        (is_held && usize::from(self.slot) < kind.slots.len() + kind.ring.slots).then(|| kind.position(body, self.slot))
    }
}

impl Context<'_> {
    /// Claims the nearest free slot of a smart object that can be walked to, or says how the claim stands.
    /// The slot is the action's until it stops. A message handler can't claim one.
    pub fn claim(&mut self, object: EntityId) -> Claim {
        let (turn, claims, task) = (&mut self.turn, &mut self.state.agenda.claims, self.progress.serial);
        if let Some(at) = claims.0.iter().position(|stake| (stake.task, stake.object) == (task, object)) {
            match claims.0[at].position(turn) {
                Some(position) => return Claim::Held(position),
                None if claims.0[at].frame == turn.world.frame() => return Claim::Pending,
                None => claims.drop_stake(turn, at),
            }
        }
        let Some((body, kind)) = turn.object(object).filter(|_| task != 0) else { return Claim::Refused };
        if let Some(&shared) = claims.0.iter().find(|stake| stake.object == object) {
            claims.0.push(Stake { task, ..shared });
            return shared.position(turn).map_or(Claim::Pending, Claim::Held);
        }
        let Some(slot) = kind.best_slot(turn, body) else { return Claim::Refused };
        claims.0.push(Stake { task, object, slot, frame: turn.world.frame() });
        turn.out.bids.push(Bid { npc: turn.me.id, object, slot, takes: true });
        Claim::Pending
    }
}
