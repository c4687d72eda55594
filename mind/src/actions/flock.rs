//! The `flock` action, which blends steering behaviours so that NPCs move as a group.

use super::arguments::check_not_negative;
use super::waiting::{POLL_INTERVAL, sleep_for};
use crate::base::Reference;
use crate::definitions::Behaviour;
use crate::protocol::{Gait, Status};
use crate::task::{Action, Context};
use greenroom_world::steering::Wander;
use greenroom_world::{Body, BodyKind, steering};
use serde::{Deserialize, Serialize};

/// The most neighbours that an NPC steers by.
const MAX_NEIGHBOURS: usize = 16;

/// `flock`: roams about a place with the NPCs of its faction that are near. It never ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Flock {
    /// The centre of the area that the NPC roams.
    around: Reference,
    /// How far the NPC roams from the centre. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    radius: f32,
    /// How near another NPC must be to count as a neighbour. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    within: f32,
    /// The distance that the NPC tries to keep from its neighbours. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    spacing: f32,
    /// How fast the NPC goes.
    gait: Gait,
    /// The state of the random part of the steering.
    #[cfg_attr(feature = "schema", schemars(skip))]
    whim: Wander,
}

impl Default for Flock {
    fn default() -> Self {
        let around = Reference::named("home");
        let whim = Wander::default();
        Self { around, radius: 20.0, within: 8.0, spacing: 1.5, gait: Gait::Walk, whim }
    }
}

impl Action for Flock {
    const NAME: &str = "flock";
    const STATE: &[&str] = &["whim"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.around)?;
        check_not_negative("radius", self.radius).and(check_not_negative("within", self.within))?;
        check_not_negative("spacing", self.spacing)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let world = npc.world();
        let me = npc.body();
        let dt = npc.dt();
        let is_flockmate =
            |other: &&Body| other.kind == BodyKind::Npc && other.faction == me.faction && other.id != me.id;
        let neighbours = || world.near(me.position, self.within).filter(is_flockmate).take(MAX_NEIGHBOURS);
        let positions = || neighbours().map(|other| other.position);
        let centre = npc.situation().locate(&self.around).unwrap_or(me.position);
        // The pull towards the centre is slight inside `radius`, and grows steeply beyond it.
        let homing_weight = (centre.distance(me.position) / self.radius.max(0.1)).powi(4).min(10.0);
        let forces = [
            (me.facing, 2.0),
            (steering::wander(&mut self.whim, me.facing, dt, npc.rng()), 0.3),
            (steering::separation(me.position, positions(), self.spacing), 2.0),
            (steering::alignment(me.facing, neighbours().map(|other| other.facing)), 2.0),
            (steering::cohesion(me.position, positions()), 0.3),
            (steering::seek(me.position, centre, 1.0), homing_weight),
        ];
        let heading = steering::blend(forces, 1.0).with_y(0.0).normalize_or(me.facing);
        // An NPC that is about to walk into a wall turns back.
        let is_blocked = npc.navmesh().nearest(me.position, 2.0).is_some_and(|at| {
            let ahead = npc.navmesh().slide(at, at.position() + heading, u16::MAX);
            ahead.position().distance(at.position()) < 0.3
        });
        npc.steer(if is_blocked { -heading } else { heading } * npc.speed(self.gait));
        sleep_for(npc, POLL_INTERVAL)
    }
}
