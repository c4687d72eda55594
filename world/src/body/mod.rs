//! The part of an entity that others can perceive: its kind, place and size.

mod stance;

pub use stance::Stance;

use crate::factions::FactionId;
use crate::facts::{self, FactKey, Value};
use crate::id::EntityId;
use crate::name::Name;
use crate::ray::{Ray, distance_to_cylinder};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BodyKind {
    /// Controlled by a person.
    Player,
    /// Has a mind.
    Npc,
    /// A thing worth noticing, such as a dropped weapon.
    Prop,
    /// What is left of the dead.
    Corpse,
    /// Has a mind and no body, as a squad does. Nothing can perceive it or finds it near.
    Controller,
}

impl BodyKind {
    /// Whether this kind is an NPC or a controller.
    pub fn has_mind(self) -> bool {
        matches!(self, Self::Npc | Self::Controller)
    }
}

/// Whether an NPC is awake, as its [`WAKEFULNESS`](crate::facts::WAKEFULNESS) fact says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wakefulness {
    /// It perceives and acts.
    #[default]
    Awake,
    /// It sees nothing. A loud sound, a touch, a blow or an order wakes it.
    Asleep,
    /// It perceives nothing and does nothing, until the fact is set again.
    Unconscious,
}

impl Wakefulness {
    /// The values of the fact, in the order of the variants.
    pub const NAMES: [&str; 3] = ["awake", "asleep", "unconscious"];

    /// What a value of the fact stands for. Any other value counts as awake.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Name(name) if *name == Self::NAMES[Self::Asleep as usize] => Self::Asleep,
            Value::Name(name) if *name == Self::NAMES[Self::Unconscious as usize] => Self::Unconscious,
            _ => Self::Awake,
        }
    }
}

impl From<Wakefulness> for Value {
    fn from(wakefulness: Wakefulness) -> Self {
        Self::Name(Name::literal(Wakefulness::NAMES[wakefulness as usize]))
    }
}

/// An upright cylinder with eyes. Metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Size {
    /// The cylinder's radius. Metres, above 0 and up to 100.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 100)))]
    pub radius: f32,
    /// The cylinder's height. Metres, above 0 and up to 100.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 100)))]
    pub height: f32,
    /// Where the entity looks from, and the highest point of it that others can see. Metres, 0 to 100.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 100)))]
    pub eye_height: f32,
}

impl Size {
    /// A standing adult. The default.
    pub const STANDING: Self = Self::new(0.35, 1.8, 1.65);
    /// A crouching adult.
    pub const CROUCHING: Self = Self::new(0.35, 1.1, 0.95);
    /// Something that lies on the ground.
    pub const LYING: Self = Self::new(0.5, 0.4, 0.3);

    /// A size from its three measures.
    pub const fn new(radius: f32, height: f32, eye_height: f32) -> Self {
        Self { radius, height, eye_height }
    }

    /// Whether every measure is within its range.
    pub fn is_valid(&self) -> bool {
        [self.radius, self.height, self.eye_height].iter().all(|measure| (0.0..=100.0).contains(measure))
            && self.radius.min(self.height) > 0.0
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDING
    }
}

/// The part of an entity that others can perceive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// Whose body it is.
    pub id: EntityId,
    /// What it is.
    pub kind: BodyKind,
    /// Where its feet are.
    pub position: Vec3,
    /// The way that it faces, as a horizontal unit vector.
    pub facing: Vec3,
    /// An NPC's last velocity, or a player's as a stage works it out from their poses. Zero for all else. Metres a second.
    pub velocity: Vec3,
    /// The velocity that an NPC would have with nobody in its way, as x and z. Metres a second.
    #[serde(default)]
    pub desired_velocity: Vec2,
    /// Whether an NPC keeps out of everyone's way for now.
    #[serde(default)]
    pub is_making_room: bool,
    /// A copy of its [`AVOIDANCE_PRIORITY`](crate::facts::AVOIDANCE_PRIORITY) fact.
    #[serde(default)]
    pub priority: i8,
    /// How big it is.
    pub size: Size,
    /// Whose side it is on.
    pub faction: FactionId,
    /// The game owns the position, so an NPC only reports the velocity that it wants.
    pub moved_by_game: bool,
    /// Whether its [`SMART_OBJECT`](crate::facts::SMART_OBJECT) fact names a kind of smart object.
    pub is_object: bool,
    /// A copy of its [`PASS_THROUGH`](crate::facts::PASS_THROUGH) fact.
    pub is_passed_through: bool,
    /// A copy of its [`ATTACKING`](crate::facts::ATTACKING) fact.
    #[serde(default)]
    pub is_attacking: bool,
    /// A copy of its [`WAKEFULNESS`](crate::facts::WAKEFULNESS) fact.
    #[serde(default)]
    pub wakefulness: Wakefulness,
    /// Whether an NPC stands, crouches or leans.
    #[serde(default)]
    pub stance: Stance,
    /// A copy of its [`DETAIL_LEVEL`](crate::facts::DETAIL_LEVEL) fact, which is quicker to read here.
    pub detail: u8,
    /// Whether its [`DETAIL_OVERRIDE`](crate::facts::DETAIL_OVERRIDE) fact has ever been set. While this is false, that
    /// fact needs no look-up. [`World::set_fact`](crate::World::set_fact) keeps it up to date.
    pub has_override: bool,
    /// Whether it is so far from every player that frames pass it by. A dormant NPC's position may be a few seconds old,
    /// and others walk through it.
    #[serde(default)]
    pub is_dormant: bool,
    /// Whether it only shows an entity of another zone, near the border. Its mind is there too.
    #[serde(default)]
    pub is_mirror: bool,
    /// A copy of its [`WAITS_AT_BORDER`](crate::facts::WAITS_AT_BORDER) fact.
    #[serde(default)]
    pub waits_at_border: bool,
}

impl Body {
    /// A standing body of no faction that faces +Z.
    pub fn new(id: EntityId, kind: BodyKind, position: Vec3) -> Self {
        let moved_by_game = kind != BodyKind::Npc;
        Self {
            id,
            kind,
            position,
            facing: Vec3::Z,
            velocity: Vec3::ZERO,
            desired_velocity: Vec2::ZERO,
            is_making_room: false,
            priority: 0,
            size: Size::STANDING,
            faction: FactionId::NONE,
            is_object: false,
            is_passed_through: false,
            is_attacking: false,
            wakefulness: Wakefulness::Awake,
            stance: Stance::Standing,
            detail: 0,
            has_override: false,
            is_dormant: false,
            is_mirror: false,
            waits_at_border: false,
            moved_by_game,
        }
    }

    /// Whether it is an NPC or a controller whose mind runs on this stage.
    #[inline]
    pub fn has_mind(&self) -> bool {
        self.kind.has_mind() && !self.is_mirror
    }

    /// Whether NPCs go round it. They step over props and corpses, so make a thing an obstacle to have them avoid it.
    #[inline]
    pub fn is_solid(&self) -> bool {
        matches!(self.kind, BodyKind::Npc | BodyKind::Player) && !self.is_passed_through && !self.is_dormant
    }

    /// Has it stand still, with no wish to go anywhere.
    pub fn stop(&mut self) {
        self.velocity = Vec3::ZERO;
        self.desired_velocity = Vec2::ZERO;
        self.is_making_room = false;
    }

    /// Updates the field that is a copy of this fact, if there is one.
    pub(crate) fn copy_fact(&mut self, key: FactKey, value: &Value) {
        if key == facts::SMART_OBJECT {
            self.is_object = matches!(value, Value::Name(kind) if !kind.is_empty());
        } else if key == facts::PASS_THROUGH {
            self.is_passed_through = value.number().is_some_and(|number| number > 0.0);
        } else if key == facts::ATTACKING {
            self.is_attacking = value.number().is_some_and(|number| number > 0.0);
        } else if key == facts::WAKEFULNESS {
            self.wakefulness = Wakefulness::of(value);
        } else if key == facts::AVOIDANCE_PRIORITY {
            self.priority = value.number().unwrap_or(0.0).clamp(-100.0, 100.0).round() as i8;
        } else if key == facts::WAITS_AT_BORDER {
            self.waits_at_border = value.number().is_some_and(|number| number > 0.0);
        } else if key == facts::DETAIL_LEVEL {
            self.detail = value.number().unwrap_or(0.0) as u8;
        }
        self.has_override |= key == facts::DETAIL_OVERRIDE;
    }

    /// Where its eyes are.
    #[inline]
    pub fn eye(&self) -> Vec3 {
        self.eye_in(self.stance)
    }

    /// Where its eyes would be in a stance.
    #[inline]
    pub fn eye_in(&self, stance: Stance) -> Vec3 {
        if stance == Stance::Standing {
            return self.position + Vec3::Y * self.size.eye_height;
        }
        self.position + Vec3::Y * stance.eye_height(self.size) + Vec3::Y.cross(self.facing) * stance.lean()
    }

    /// How far along `ray`, whose direction is a unit vector, the body's cylinder begins.
    pub(crate) fn hit(&self, ray: Ray) -> Option<f32> {
        let feet = self.eye().with_y(self.position.y);
        distance_to_cylinder(ray.origin - feet, ray.direction, self.size.radius, self.stance.height(self.size))
    }
}
