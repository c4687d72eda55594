//! Moving as a herd.

use super::{WATCH_EVERY, nap, not_negative};
use crate::{Action, Behaviour, Context, Gait, Reference, Status};
use greenroom_world::steering::{self, Wander};
use greenroom_world::{Body, BodyKind};
use serde::{Deserialize, Serialize};

/// The most neighbours that are heeded.
const HERD: usize = 16;

/// `flock`: roams about a place with the NPCs of its faction that are near. It never ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Flock {
    around: Reference,
    radius: f32,
    within: f32,
    spacing: f32,
    gait: Gait,
    whim: Wander,
}

impl Default for Flock {
    fn default() -> Self {
        let (around, whim) = (Reference::named("home"), Wander::default());
        Self { around, radius: 20.0, within: 8.0, spacing: 1.5, gait: Gait::Walk, whim }
    }
}

impl Action for Flock {
    const NAME: &str = "flock";
    const STATE: &[&str] = &["whim"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.around)?;
        not_negative("radius", self.radius).and(not_negative("within", self.within))?;
        not_negative("spacing", self.spacing)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let (world, me, dt) = (npc.world(), npc.body(), npc.dt());
        let is_kin = |other: &&Body| other.kind == BodyKind::Npc && other.faction == me.faction && other.id != me.id;
        let herd = || world.near(me.position, self.within).filter(is_kin).take(HERD);
        let places = || herd().map(|other| other.position);
        let centre = npc.situation().locate(&self.around).unwrap_or(me.position);
        let strayed = (centre.distance(me.position) / self.radius.max(0.1)).powi(4).min(10.0);
        let urges = [
            (me.facing, 2.0),
            (steering::wander(&mut self.whim, me.facing, dt, npc.rng()), 0.3),
            (steering::separation(me.position, places(), self.spacing), 2.0),
            (steering::alignment(me.facing, herd().map(|other| other.facing)), 2.0),
            (steering::cohesion(me.position, places()), 0.3),
            (steering::seek(me.position, centre, 1.0), strayed),
        ];
        let heading = steering::blend(urges, 1.0).with_y(0.0).normalize_or(me.facing);
        let walled = npc.navmesh().nearest(me.position, 2.0).is_some_and(|at| {
            let ahead = npc.navmesh().slide(at, at.position() + heading, u16::MAX);
            ahead.position().distance(at.position()) < 0.3
        });
        npc.steer(if walled { -heading } else { heading } * npc.speed(self.gait));
        nap(npc, WATCH_EVERY)
    }
}
