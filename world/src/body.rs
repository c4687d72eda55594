use crate::{EntityId, FactionId, Ray};
use glam::{Vec3, Vec3Swizzles};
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
    /// Whether it is an NPC or a controller.
    pub fn has_mind(self) -> bool {
        matches!(self, Self::Npc | Self::Controller)
    }
}

/// An upright cylinder with eyes. Metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Size {
    /// Above 0, up to 100.
    pub radius: f32,
    /// Above 0, up to 100.
    pub height: f32,
    /// Where the entity looks from, and the point that others must have a clear line to. 0 to 100.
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
    /// A horizontal unit vector.
    pub facing: Vec3,
    /// An NPC's last [velocity](crate::Walker::velocity), which others steer by. Zero for all else. Metres a second.
    pub velocity: Vec3,
    /// How big it is.
    pub size: Size,
    /// Whose side it is on.
    pub faction: FactionId,
    /// The game owns the position, so an NPC only reports the velocity that it wants.
    pub moved_by_game: bool,
    /// Whether its [`SMART_OBJECT`](crate::facts::SMART_OBJECT) fact names one.
    pub is_object: bool,
    /// Its [`DETAIL_LEVEL`](crate::facts::DETAIL_LEVEL) fact.
    pub detail: u8,
    /// Its [`DETAIL_OVERRIDE`](crate::facts::DETAIL_OVERRIDE) fact has been set.
    #[doc(hidden)]
    pub has_override: bool,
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
            size: Size::STANDING,
            faction: FactionId::NONE,
            is_object: false,
            detail: 0,
            has_override: false,
            moved_by_game,
        }
    }

    /// Where its eyes are.
    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * self.size.eye_height
    }

    /// How far along `ray`, whose direction is a unit vector, the body's cylinder begins.
    pub(crate) fn hit(&self, ray: Ray) -> Option<f32> {
        cylinder_span(ray.origin - self.position, ray.direction, self.size.radius, self.size.height)
    }
}

/// How far along a ray an upright cylinder that stands on the origin begins. 0 from inside.
pub(crate) fn cylinder_span(origin: Vec3, direction: Vec3, radius: f32, height: f32) -> Option<f32> {
    const PARALLEL: f32 = 1e-6;
    let flat = direction.xz();
    let (mut enter, mut leave) = (0.0_f32, f32::INFINITY);

    let nearest = if flat.length() > PARALLEL { -origin.xz().dot(flat) / flat.length_squared() } else { 0.0 };
    let clearance = radius * radius - (origin.xz() + flat * nearest).length_squared();
    if clearance < 0.0 {
        return None;
    }
    if flat.length() > PARALLEL {
        let half_chord = (clearance / flat.length_squared()).sqrt();
        (enter, leave) = (enter.max(nearest - half_chord), nearest + half_chord);
    }

    if direction.y.abs() > PARALLEL {
        let (feet, head) = (-origin.y / direction.y, (height - origin.y) / direction.y);
        (enter, leave) = (enter.max(feet.min(head)), leave.min(feet.max(head)));
    } else if !(0.0..=height).contains(&origin.y) {
        return None;
    }
    (enter <= leave).then_some(enter)
}
