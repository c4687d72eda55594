//! The standard inputs and conditions. `docs/trees.md` lists them.

use super::functions::Functions;
use super::situation::Situation;
use greenroom_world::glam::Vec3Swizzles;
use greenroom_world::{Attitude, BodyKind};

/// The standard inputs that read what only the NPC itself knows.
pub(crate) const PRIVATE_INPUTS: [&str; 8] =
    ["aimed_at", "danger", "hurt", "spared", "cover", "hidden", "confidence", "frightened"];

pub(crate) fn register_inputs(functions: &mut Functions) {
    functions
        .input("hour", hour)
        .input("day", |situation| (situation.world().hours() / 24.0).floor() as f32)
        .input("aimed_at", |situation| situation.threat_inputs().aimed_at)
        .input("danger", |situation| situation.threat_inputs().danger)
        .input("hurt", |situation| situation.threat_inputs().hurt)
        .input("spared", |situation| situation.threat_inputs().spared)
        .input("cover", |situation| situation.threat_inputs().cover)
        .input("hidden", |situation| situation.threat_inputs().hidden)
        .input("distance", |situation| situation.distance())
        .input("direction", |situation| direction(situation).unwrap_or(f32::NAN))
        .input("distance_to", |situation| situation.subject().distance())
        .input("confidence", |situation| confidence(&situation.subject()))
        .input("free_slots", |situation| free_slots(&situation.subject()).unwrap_or(f32::NAN))
        .condition("in_line", |situation| has_line(situation) == Some(true))
        .condition("covered", |situation| has_line(situation) == Some(false))
        .condition("reachable", |situation| {
            situation.subject().target_position().is_some_and(|position| situation.turn.can_reach(position))
        })
        .condition("hostile", |situation| attitude(situation) == Some(Attitude::Hostile))
        .condition("friendly", |situation| attitude(situation) == Some(Attitude::Friendly))
        .condition("is_player", |situation| kind(situation) == Some(BodyKind::Player))
        .condition("is_dead", |situation| kind(situation) == Some(BodyKind::Corpse))
        .condition("frightened", |situation| situation.threat_inputs().danger > 0.0);
}

/// 1 when the target lies straight towards the reference, or without one straight ahead, and -1 the other way.
fn direction(situation: &Situation) -> Option<f32> {
    let body = situation.body();
    let wanted = situation.reference.map_or(body.facing, |(_, spot, _)| spot.feet - body.position);
    Some((situation.target_position()? - body.position).xz().normalize_or_zero().dot(wanted.xz().normalize_or_zero()))
}

/// The confidence of the NPC's surest memory of the target, or 0 if it has none.
fn confidence(situation: &Situation) -> f32 {
    let about_target =
        situation.memories().iter().filter(|memory| memory.subject.is_some() && memory.subject == situation.target());
    about_target.map(|memory| memory.confidence).fold(0.0, f32::max)
}

fn free_slots(situation: &Situation) -> Option<f32> {
    let (body, kind) = situation.turn.object(situation.target()?)?;
    Some(kind.open_slots(situation.turn, body.id).count() as f32)
}

/// Whether there is a clear line from the reference's eyes to the target's.
fn has_line(situation: &Situation) -> Option<bool> {
    Some(situation.world().terrain().is_clear(situation.reference_spot().eye, situation.target_spot()?.eye))
}

fn attitude(situation: &Situation) -> Option<Attitude> {
    Some(situation.world().factions().attitude(situation.body().faction, situation.subject().target_faction()?))
}

fn kind(situation: &Situation) -> Option<BodyKind> {
    situation.subject().target_kind()
}

/// The time of day in hours, from 0 to 24.
pub(crate) fn hour(situation: &Situation) -> f32 {
    situation.world().hours().rem_euclid(24.0) as f32
}
