//! The kinds of smart object that content defines, and where their slots are.

use super::light::{Light, LightInfo};
use crate::definitions::{ActionSetName, Behaviour, NamedDefinition, PlannerName, SourceCursor};
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::protocol::{OccurrenceDef, Turn};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::{Body, EntityId, Name, Snapshot, Value, facts};
use serde::Deserialize;

const MAX_SLOTS: usize = 64;

/// A kind of smart object as content spells it. `docs/utility.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ObjectKind {
    /// The action sets that the object offers to an NPC that carries it or is within `range`.
    pub offers: Vec<Name>,
    /// The planners whose steps the object offers in the same way.
    pub steps: Vec<Name>,
    /// How far the object offers its action sets and steps. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1000)))]
    pub range: f32,
    /// Whether it offers them only to an NPC that remembers seeing it, and as that NPC last saw it. By default that holds
    /// for an object that gives light.
    when_seen: Option<bool>,
    /// The light that the object gives.
    pub light: Option<Light>,
    /// The occurrence that the object raises, which makes it an activity.
    pub raises: Option<Name>,
    /// The time between two such occurrences. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub every: f32,
    /// The offsets of slots that turn with the object. One NPC can claim each.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f32; 3]>"))]
    slots: Vec<Vec3>,
    /// Further slots, spaced evenly round the object, that don't turn with it.
    ring: Ring,
}

/// Slots that are spaced evenly round an object.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "SlotRing"))]
struct Ring {
    /// How many slots the ring has.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 64)))]
    slots: usize,
    /// The ring's radius. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1000)))]
    radius: f32,
}

impl Default for ObjectKind {
    fn default() -> Self {
        Self {
            offers: Vec::new(),
            steps: Vec::new(),
            range: 20.0,
            when_seen: None,
            light: None,
            raises: None,
            every: 5.0,
            slots: Vec::new(),
            ring: Ring::default(),
        }
    }
}

impl ObjectKind {
    pub fn check(&self, cursor: &SourceCursor) {
        for (index, set) in self.offers.iter().enumerate() {
            cursor.key("offers").index(index).or_report(cursor.content.find::<ActionSetName>(set));
        }
        for (index, planner) in self.steps.iter().enumerate() {
            cursor.key("steps").index(index).or_report(cursor.content.find::<PlannerName>(planner));
        }
        cursor.check_range("range", self.range, 0.0, 1000.0);
        if let Some(light) = &self.light {
            light.check(&cursor.key("light"));
        }
        cursor.check_range("every", self.every, 0.25, 1e6);
        if let Some(kind) = &self.raises {
            cursor.key("raises").or_report(cursor.content.find::<OccurrenceDef>(kind));
        }
        cursor.key("ring").check_range("radius", self.ring.radius, 0.0, 1000.0);
        if self.slots.len().saturating_add(self.ring.slots) > MAX_SLOTS {
            cursor.report(format!("an object can have at most {MAX_SLOTS} slots"));
        }
        if !self.slots.iter().all(|offset| offset.is_finite()) {
            cursor.key("slots").report("a slot's offset can't be NaN or infinite");
        }
    }

    /// Whether NPCs know of the object only what they have seen.
    pub fn is_believed(&self) -> bool {
        self.when_seen.unwrap_or(self.light.is_some())
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len() + self.ring.slots
    }

    pub fn has_slots(&self) -> bool {
        self.slot_count() > 0
    }

    /// The slots of `object` that are free, or held by this NPC.
    pub fn open_slots(&self, turn: &Turn, object: EntityId) -> impl Iterator<Item = u8> {
        let count = self.slot_count() as u8;
        (0..count).filter(move |&slot| turn.world.holder(object, slot).is_none_or(|holder| holder == turn.me.id))
    }

    /// The nearest open slot that the NPC can walk to. A ring's slot also needs a clear line to the object.
    pub fn best_slot(&self, turn: &Turn, object: &Body) -> Option<u8> {
        let slots = self.open_slots(turn, object.id).filter(|&slot| {
            let place = self.position(object, slot);
            let up = Vec3::Y * turn.body.size.eye_height;
            turn.can_reach(place)
                && (usize::from(slot) < self.slots.len()
                    || turn.world.terrain().is_clear_of_walls(object.position + up, place + up))
        });
        slots.min_by_key(|&slot| self.position(object, slot).distance(turn.body.position).to_bits())
    }

    /// Why the NPC can have none of an object's slots, if it has slots and that is so.
    pub fn slot_blocker(&self, turn: &Turn, object: &Body) -> Option<Blocker> {
        if !self.has_slots() || self.best_slot(turn, object).is_some() {
            return None;
        }
        let world = turn.world;
        let name = world.name_or_id(object.id);
        let Some(slot) = self.open_slots(turn, object.id).next() else {
            let holders = (0..self.slot_count() as u8).filter_map(|slot| world.holder(object.id, slot));
            let holders: Vec<String> = holders.take(4).map(|id| world.name_or_id(id).to_string()).collect();
            let others = if self.slot_count() > holders.len() { " and others" } else { "" };
            let text = format!("every slot of {name} is taken, by {}{others}", holders.join(", "));
            return Some(Blocker::new(BlockerKind::Slot, text));
        };
        let place = self.position(object, slot);
        let text = if turn.can_reach(place) {
            format!("a wall stands between {name} and its free slot at {place:.1}")
        } else {
            let obstruction = world.terrain().walk_obstruction(turn.body.position, place, turn.body.size.radius);
            format!("the free slot of {name} at {place:.1} is cut off by {obstruction}")
        };
        Some(Blocker::new(BlockerKind::Path, text))
    }

    /// Where one of an object's slots is in the world.
    pub fn position(&self, object: &Body, slot: u8) -> Vec3 {
        object.position + self.offset(object.facing, slot)
    }

    /// The way from an object with this facing to one of its slots.
    pub fn offset(&self, facing: Vec3, slot: u8) -> Vec3 {
        match self.slots.get(usize::from(slot)) {
            Some(offset) => Vec3::Y.cross(facing) * offset.x + Vec3::Y * offset.y + facing * offset.z,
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
        self.content.object_in(self.world, id)
    }
}

impl Behaviour {
    /// An entity that is a smart object, and its kind.
    pub(crate) fn object_in<'a>(&self, world: &'a Snapshot, id: EntityId) -> Option<(&'a Body, &ObjectKind)> {
        let body = world.body(id).filter(|body| body.is_object)?;
        let Value::Name(kind) = world.value(id, facts::SMART_OBJECT)? else { return None };
        Some((body, self.all::<ObjectKind>().get(kind)?))
    }

    /// How far away an object can be and still offer something. Metres.
    pub(crate) fn longest_offer_range(&self) -> f32 {
        self.all::<ObjectKind>()
            .values()
            .filter(|kind| !kind.offers.is_empty())
            .map(|kind| kind.range)
            .fold(0.0, f32::max)
    }

    /// How far away an object can be and still offer a planner's steps. Metres.
    pub(crate) fn longest_step_range(&self) -> f32 {
        self.all::<ObjectKind>()
            .values()
            .filter(|kind| !kind.steps.is_empty())
            .map(|kind| kind.range)
            .fold(0.0, f32::max)
    }

    /// Whether any kind of smart object raises an occurrence.
    pub(crate) fn has_activities(&self) -> bool {
        self.all::<ObjectKind>().values().any(|kind| kind.raises.is_some())
    }
}

/// Every lamp and volume of light in the world.
pub fn lights_in(world: &Snapshot, content: &Behaviour) -> Vec<LightInfo> {
    if content.light_reach() == 0.0 {
        return Vec::new();
    }
    let light_of = |body: &Body| Some(content.object_in(world, body.id)?.1.light.as_ref()?.info(world, body));
    world.bodies().filter(|body| body.is_object).filter_map(light_of).collect()
}

impl NamedDefinition for ObjectKind {
    const NOUN: &str = "smart object";
}
