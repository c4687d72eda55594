//! Chooses a reflex in answer to a threat, announces it, and ends it when its time is up.

use super::variant::ReflexSettings;
use crate::base::{LazilyBuilt, NEVER, TraceId};
use crate::locomotion::Recoil;
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Params, Reaction, ThreatEvent, Turn, Weights};
use crate::speech::Speech;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::clone_in_place;
use greenroom_world::{Name, Rng};
use std::sync::LazyLock;

/// An NPC's current reflex, and what it remembers of the last one.
#[derive(Debug)]
pub(crate) struct Reflexes {
    pub pose: Option<Pose>,
    /// A reaction that has been chosen, perhaps between two turns, and has yet to be emitted as an event.
    pub(super) unannounced: Option<Reaction>,
    pub(super) last_variant: Option<Name>,
    pub(super) reacted_at: f64,
    pub(super) rng: Rng,
}

clone_in_place!(Reflexes { pose, unannounced, last_variant, reacted_at, rng });

/// A reflex while it has control.
#[derive(Clone, Debug)]
pub(crate) struct Pose {
    pub variant: Name,
    pub gaze: Vec3,
    pub(super) until: f64,
    /// The part of the step back that is still to be taken.
    pub(super) step_left: Vec3,
    /// The speed of the step back. Metres a second.
    pub(super) step_speed: f32,
    /// The acceleration that the step needs to end with the pose. Metres a second squared.
    pub(super) step_acceleration: f32,
}

impl Pose {
    /// What is left of the step back.
    pub fn step_left(&self) -> Recoil {
        Recoil { step: self.step_left, speed: self.step_speed, acceleration: self.step_acceleration }
    }

    /// Takes the part of a movement that goes the way of the step off what is left of that.
    pub fn count_step(&mut self, moved: Vec3) {
        let along = moved.dot(self.step_left.normalize_or_zero());
        self.step_left = self.step_left.move_towards(Vec3::ZERO, along.max(0.0));
    }
}

impl LazilyBuilt for Reflexes {
    fn new(rng: Rng) -> Self {
        Self { pose: None, unannounced: None, last_variant: None, reacted_at: NEVER, rng }
    }

    #[inline]
    fn unused() -> &'static Self {
        static UNUSED: LazyLock<Reflexes> = LazyLock::new(|| Reflexes::new(Rng::new(0, "", "")));
        &UNUSED
    }
}

impl Reflexes {
    /// Whether the last reflex has been announced and its cooldown is over.
    pub fn is_ready(&self, turn: &Turn, settings: &ReflexSettings) -> bool {
        self.unannounced.is_none() && turn.has_been(settings.cooldown, self.reacted_at)
    }

    pub fn is_busy(&self) -> bool {
        self.pose.is_some() || self.unannounced.is_some()
    }

    /// Starts a reflex, picked at random by weight. The previous variant is picked again only if no other can be.
    pub fn react(&mut self, turn: &mut Turn, settings: &ReflexSettings, threat: &ThreatEvent, weights: Weights) {
        let variants = settings.variants.iter().map(|variant| (variant, variant.weight(weights)));
        let fresh = variants.clone().filter(|(variant, _)| Some(&variant.name) != self.last_variant.as_ref());
        let Some(variant) = self.rng.weighted(fresh).or_else(|| self.rng.weighted(variants)) else { return };

        let name = || variant.name.clone();
        let reaction = Reaction {
            id: turn.trace(threat.cause, threat.by, |names| Detail::Reflex { npc: names.me(), variant: name() }),
            npc: turn.me.id,
            variant: name(),
            params: variant.sample(&mut self.rng),
            gaze: threat.position,
            threat: threat.by,
            source: threat.source,
            blend_time: variant.def.blend_time,
            duration: variant.def.duration,
        };
        let distance = reaction.params.get(Params::STEP_BACK).unwrap_or(0.0);
        let away = (turn.body.position - threat.position).with_y(0.0).normalize_or(-turn.body.facing);
        self.pose = Some(Pose {
            variant: name(),
            gaze: threat.position,
            until: turn.now() + f64::from(reaction.duration),
            step_left: away * distance,
            step_speed: distance.abs() / variant.def.step_time.min(reaction.duration),
            step_acceleration: 4.0 * distance.abs() / (reaction.duration * reaction.duration).max(0.01),
        });
        self.last_variant = Some(name());
        self.reacted_at = turn.now();
        turn.out.reactions.push(reaction.clone());
        self.unannounced = Some(reaction);
    }

    /// Tells the game of a new reflex, and ends one that has run its time.
    #[inline]
    pub fn update(&mut self, turn: &mut Turn, settings: &ReflexSettings, speech: &mut Speech) {
        let Some((id, name)) = self.announce(turn) else {
            self.pose.take_if(|pose| turn.is_past(pose.until));
            return;
        };
        let variant = settings.variants.iter().find(|variant| variant.name == name);
        if let Some(tag) = variant.and_then(|variant| variant.def.bark.as_ref()) {
            speech.say(turn, tag, Some(id));
        }
    }

    /// Turns a reflex that was chosen since the last turn into an event. Returns its id and variant.
    pub fn announce(&mut self, turn: &mut Turn) -> Option<(TraceId, Name)> {
        let reaction = self.unannounced.take()?;
        let announced = (reaction.id, reaction.variant.clone());
        turn.emit(Event::Reflex(reaction));
        Some(announced)
    }
}
