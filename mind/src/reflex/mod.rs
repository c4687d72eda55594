//! The fast half of an NPC: a pose that answers a threat at once, with no search and no allocation.

mod reaction;
mod save;
mod threat;
mod variant;

pub use reaction::{Params, Reaction};
pub(crate) use threat::{Aim, Fright};
pub use threat::{Threat, ThreatSource};
pub(crate) use variant::{Variant, VariantDef};

use crate::trace::{Detail, TraceId};
use crate::turn::{NEVER, Turn};
use crate::{Event, Weights, voice::Voice};
use greenroom_world::glam::Vec3;
use greenroom_world::{Name, Rng};

#[derive(Debug)]
pub(crate) struct Reflexes {
    pub pose: Option<Pose>,
    /// Chosen, perhaps between two turns, but not yet an event.
    unannounced: Option<Reaction>,
    last_variant: Option<Name>,
    reacted_at: f64,
    rng: Rng,
}

greenroom_world::clone_in_place!(Reflexes { pose, unannounced, last_variant, reacted_at, rng });

/// A reflex while it has control.
#[derive(Clone, Debug)]
pub(crate) struct Pose {
    pub variant: Name,
    pub gaze: Vec3,
    until: f64,
    /// The part of the step back that is still to be taken, and its speed.
    step_left: Vec3,
    step_speed: f32,
}

impl Pose {
    pub fn step(&mut self, dt: f32) -> Vec3 {
        let step = self.step_left.clamp_length_max(self.step_speed * dt);
        self.step_left -= step;
        step
    }
}

impl Reflexes {
    pub fn new(rng: Rng) -> Self {
        Self { pose: None, unannounced: None, last_variant: None, reacted_at: NEVER, rng }
    }

    pub fn is_ready(&self, turn: &Turn) -> bool {
        self.unannounced.is_none() && turn.has_been(turn.kind.reflex_cooldown, self.reacted_at)
    }

    pub fn is_busy(&self) -> bool {
        self.pose.is_some() || self.unannounced.is_some()
    }

    pub fn react(&mut self, turn: &mut Turn, fright: &Fright, weights: Weights) {
        let variants = turn.kind.reflexes.iter().map(|variant| (variant, variant.weight(weights)));
        let fresh = variants.clone().filter(|(variant, _)| Some(&variant.name) != self.last_variant.as_ref());
        let Some(variant) = self.rng.weighted(fresh).or_else(|| self.rng.weighted(variants)) else { return };

        let name = || variant.name.clone();
        let reaction = Reaction {
            id: turn.note(fright.cause, fright.by, |names| Detail::Reflex { npc: names.me(), variant: name() }),
            npc: turn.me.id,
            variant: name(),
            params: variant.sample(&mut self.rng),
            gaze: fright.position,
            threat: fright.by,
            source: fright.source,
            blend_time: variant.def.blend_time,
            duration: variant.def.duration,
        };
        let distance = reaction.params.get(Params::STEP_BACK).unwrap_or(0.0);
        let away = (turn.body.position - fright.position).with_y(0.0).normalize_or(-turn.body.facing);
        self.pose = Some(Pose {
            variant: name(),
            gaze: fright.position,
            until: turn.now() + f64::from(reaction.duration),
            step_left: away * distance,
            step_speed: distance.abs() / variant.def.step_time.min(reaction.duration),
        });
        (self.last_variant, self.reacted_at) = (Some(name()), turn.now());
        turn.out.reactions.push(reaction.clone());
        self.unannounced = Some(reaction);
    }

    /// Tells the game of a new reflex, and ends one that has run its time.
    #[inline]
    pub fn update(&mut self, turn: &mut Turn, voice: &mut Voice) {
        if !self.is_busy() {
            return;
        }
        let Some((id, name)) = self.announce(turn) else {
            self.pose.take_if(|pose| turn.is_past(pose.until));
            return;
        };
        let variant = turn.kind.reflexes.iter().find(|variant| variant.name == name);
        if let Some(tag) = variant.and_then(|variant| variant.def.bark.as_ref()) {
            voice.say(turn, tag, Some(id));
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
