//! The keys of the facts that Greenroom itself reads or writes.

use super::key::FactKey;

/// An entity's health, from 1, unhurt, to 0. Tactics read it.
pub const HEALTH: FactKey = FactKey::new("health");
/// A flag that makes the entity a threat on sight.
pub const WEAPON_DRAWN: FactKey = FactKey::new("weapon_drawn");
/// A flag that makes the entity a threat on sight.
pub const ATTACKING: FactKey = FactKey::new("attacking");
/// Scales how fast suspicion of the entity grows: 1 is normal, 0 is invisible.
pub const VISIBILITY: FactKey = FactKey::new("visibility");
/// `awake`, `asleep` or `unconscious`.
pub const WAKEFULNESS: FactKey = FactKey::new("wakefulness");
/// Scales an NPC's walking and running speed, from 0 to 10.
pub const SPEED_SCALE: FactKey = FactKey::new("speed_scale");
/// Scales how far an NPC sees and hears, from 0 to 10.
pub const SENSE_SCALE: FactKey = FactKey::new("sense_scale");
/// A flag for a body that others walk through, and that walks through them.
pub const PASS_THROUGH: FactKey = FactKey::new("pass_through");
/// From -100 to 100. An NPC makes room for those whose priority is as high as its own, and keeps out of the way of those
/// whose priority is higher.
pub const AVOIDANCE_PRIORITY: FactKey = FactKey::new("avoidance_priority");

/// The name of the kind of smart object that the entity is. Empty for none.
pub const SMART_OBJECT: FactKey = FactKey::new("smart_object");
/// A list of the smart objects that an NPC has with it.
pub const CARRYING: FactKey = FactKey::new("carrying");
/// How far an NPC is from mattering, with 0 for full detail. The stage keeps it, and a utility action can be kept to a
/// range of these.
pub const DETAIL_LEVEL: FactKey = FactKey::new("detail_level");
/// The detail level that an NPC has wherever it is. Below 0 for none.
pub const DETAIL_OVERRIDE: FactKey = FactKey::new("detail_override");
/// The director's intensity, from 0 to 1. It is a fact about the world.
pub const INTENSITY: FactKey = FactKey::new("intensity");
/// The name of the conversation that an NPC holds when it is talked to.
pub const CONVERSATION: FactKey = FactKey::new("conversation");
/// `masculine`, `feminine` or `neuter`, for the lines about an actor whose gender is dynamic.
pub const GENDER: FactKey = FactKey::new("gender");
/// Whether an NPC stands at its zone's border, because the next zone can't take it. Only a zone sets it.
pub const WAITS_AT_BORDER: FactKey = FactKey::new("waits_at_border");
