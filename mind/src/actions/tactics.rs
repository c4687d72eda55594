//! The actions behind the standard tactics. Trees can use them too. Each fails when there is no threat.

use super::arguments::check_not_negative;
use super::waiting::{POLL_INTERVAL, sleep_for, until_arrival, until_elapsed};
use crate::base::{AgentState, Reference};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::Blocker;
use crate::protocol::{Gait, Query, Status, Travel};
use crate::task::{Action, Context};
use greenroom_world::Name;
use greenroom_world::glam::Vec3;
use serde::{Deserialize, Serialize};

/// `comply`: stands still and faces the threat.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Comply {}

impl Action for Comply {
    const NAME: &str = "comply";

    fn can_start(&self, situation: &Situation) -> bool {
        situation.threat().is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        situation.missing_threat()
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        npc.face(npc.threat());
        if npc.threat().is_some() { sleep_for(npc, POLL_INTERVAL) } else { Status::Failed }
    }
}

/// `flee`: runs a stretch away from something. Fails when cornered.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Flee {
    /// Whom or what to run from.
    from: Reference,
    /// How far the NPC runs. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    distance: f32,
}

impl Default for Flee {
    fn default() -> Self {
        Self { from: Reference::named("threat"), distance: 10.0 }
    }
}

impl Action for Flee {
    const NAME: &str = "flee";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.from).and(check_not_negative("distance", self.distance))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.from).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        situation.missing(&self.from)
    }

    fn start(&mut self, npc: &mut Context) {
        /// How many random directions are tried. The one that ends furthest from the threat wins.
        const TRIES: usize = 6;
        npc.declare(AgentState::Fleeing);
        let mesh = npc.navmesh();
        let here = npc.body().position;
        let Some((threat, start)) = npc.situation().locate(&self.from).zip(mesh.nearest(here, 2.0)) else { return };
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

/// `peek`: creeps to the best place that the peek query finds, or else towards the threat, until it has a line to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Peek {
    /// The query that finds the place.
    query: Name,
    /// How long the NPC looks. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    seconds: f32,
    #[cfg_attr(feature = "schema", schemars(skip))]
    search: Option<Query>,
    looking_since: Option<f32>,
}

impl Default for Peek {
    fn default() -> Self {
        Self { query: Name::literal("peek"), seconds: 1.0, search: None, looking_since: None }
    }
}

impl Action for Peek {
    const NAME: &str = "peek";
    const STATE: &[&str] = &["search", "looking_since"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_query(&self.query).and(check_not_negative("seconds", self.seconds))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.threat().is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        situation.missing_threat()
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let Some(threat) = npc.situation().threat().filter(|_| npc.travel() != Travel::Blocked) else {
            return Status::Failed;
        };
        npc.face(Some(threat.eye));
        if self.looking_since.is_none() && npc.world().terrain().is_clear(npc.body().eye(), threat.eye) {
            self.looking_since = Some(npc.elapsed());
            npc.halt();
        }
        match (self.looking_since, npc.travel()) {
            (Some(since), _) => until_elapsed(npc, since + self.seconds),
            (None, Travel::Idle) => {
                let search = self.search.get_or_insert_with(|| Query::new(&self.query));
                if npc.advance(search) {
                    npc.move_to(search.best().map_or(threat.feet, |best| best.position), Gait::Walk);
                }
                Status::Running
            }
            (None, Travel::Arrived) => Status::Failed,
            (None, _) => sleep_for(npc, POLL_INTERVAL),
        }
    }
}
