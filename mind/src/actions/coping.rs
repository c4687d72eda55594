//! The actions behind the standard tactics. Each fails when the NPC isn't afraid of anything.

use super::{not_negative, until_arrival, until_elapsed};
use crate::{Action, Behaviour, Context, Gait, Status, Travel};
use greenroom_world::glam::Vec3;
use serde::{Deserialize, Serialize};

/// How often a standing NPC checks where its threat has got to. Seconds.
const WATCH_EVERY: f32 = 0.2;

/// `comply`: stands still and faces the threat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Comply {}

impl Action for Comply {
    const NAME: &str = "comply";

    fn tick(&mut self, npc: &mut Context) -> Status {
        npc.face(npc.threat());
        npc.sleep(WATCH_EVERY);
        if npc.threat().is_some() { Status::Running } else { Status::Failed }
    }
}

/// `flee`: runs a stretch away from the threat. Fails when cornered.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flee {
    distance: f32,
}

impl Default for Flee {
    fn default() -> Self {
        Self { distance: 10.0 }
    }
}

impl Action for Flee {
    const NAME: &str = "flee";

    fn check(&self, _: &Behaviour) -> Result<(), String> {
        not_negative("distance", self.distance)
    }

    fn start(&mut self, npc: &mut Context) {
        const TRIES: usize = 6;
        let (mesh, here) = (npc.navmesh(), npc.body().position);
        let Some((threat, start)) = npc.threat().zip(mesh.nearest(here, 2.0)) else { return };
        let away = (here - threat).with_y(0.0).normalize_or_zero();
        let safety = |place: &Vec3| place.distance(threat);
        let escapes = std::iter::repeat_with(|| {
            let heading = (away + npc.rng().heading() * 1.1).normalize_or(away);
            mesh.walk(start, here + heading * self.distance).position()
        });
        let best = escapes.take(TRIES).max_by(|a, b| safety(a).total_cmp(&safety(b)));
        if let Some(goal) = best.filter(|goal| safety(goal) > safety(&here) + self.distance / 10.0) {
            npc.move_to(goal, Gait::Run);
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        until_arrival(npc)
    }
}

/// `take_cover`: runs to the nearest known cover and stays there. Fails when none is known.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TakeCover {
    spot: Option<Vec3>,
}

impl Action for TakeCover {
    const NAME: &str = "take_cover";

    fn tick(&mut self, npc: &mut Context) -> Status {
        let Some(spot) = npc.cover().filter(|_| npc.travel() != Travel::Blocked) else { return Status::Failed };
        if self.spot.replace(spot) != Some(spot) {
            npc.move_to(spot, Gait::Run);
        }
        npc.face(npc.threat().filter(|_| npc.travel() != Travel::Moving));
        npc.sleep(WATCH_EVERY);
        Status::Running
    }
}

/// `peek`: creeps towards the threat until it has a line to it, and looks for a moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Peek {
    seconds: f32,
    looking_since: Option<f32>,
}

impl Default for Peek {
    fn default() -> Self {
        Self { seconds: 1.0, looking_since: None }
    }
}

impl Action for Peek {
    const NAME: &str = "peek";

    fn check(&self, _: &Behaviour) -> Result<(), String> {
        not_negative("seconds", self.seconds)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let Some(threat) = npc.threat().filter(|_| npc.travel() != Travel::Blocked) else { return Status::Failed };
        npc.face(Some(threat));
        if self.looking_since.is_none() && npc.world().terrain().is_clear(npc.body().eye(), threat) {
            self.looking_since = Some(npc.elapsed());
            npc.halt();
        }
        match (self.looking_since, npc.travel()) {
            (Some(since), _) => return until_elapsed(npc, since + self.seconds),
            (None, Travel::Idle) => npc.move_to(threat - Vec3::Y * npc.body().size.eye_height, Gait::Walk),
            (None, Travel::Arrived) => return Status::Failed,
            (None, _) => npc.sleep(WATCH_EVERY),
        }
        Status::Running
    }
}
