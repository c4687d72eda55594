//! The `take_cover` action.

use super::arguments::check_not_negative;
use super::waiting::{POLL_INTERVAL, sleep_for};
use crate::base::AgentState;
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::objects::{ClaimSet, SetStatus};
use crate::protocol::trace::Blocker;
use crate::protocol::{Gait, Outcome, Query, Status, Travel};
use crate::query::{CompiledQuery, is_taken};
use crate::task::{Action, Context};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::Reservable;
use greenroom_world::{Name, Stance};
use serde::{Deserialize, Serialize};

/// The standard query that is tried when the usual one finds no free place.
const FAR_COVER: Name = Name::literal("far_cover");

/// `take_cover`: reserves the best place that the cover query finds, runs there, and crouches if it has to. Fails when it
/// finds none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct TakeCover {
    /// The query that finds the place. By default it is the `cover_query` of the NPC's tactics.
    query: Option<Name>,
    /// How long the NPC stays in cover. Seconds. By default it stays for ever.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    seconds: Option<f32>,
    #[cfg_attr(feature = "schema", schemars(skip))]
    spot: Option<Vec3>,
    #[cfg_attr(feature = "schema", schemars(skip))]
    search: Option<Query>,
    hidden_since: Option<f32>,
    /// Whether the search has gone on to `far_cover`.
    is_far: bool,
    /// Whether every place was taken, so that the NPC shares one.
    is_sharing: bool,
}

impl TakeCover {
    fn query_name(&self, npc: &Context) -> Name {
        let usual = self.query.as_ref().unwrap_or(&npc.state.settings.response.tactics.cover_query);
        if self.is_far { FAR_COVER } else { usual.clone() }
    }

    /// Does a frame's share of the search. The outer `None` says that it goes on.
    fn find_spot(&mut self, npc: &mut Context) -> Option<Option<Vec3>> {
        let name = self.query_name(npc);
        if !npc.advance(self.search.get_or_insert_with(|| Query::new(&name))) {
            return None;
        }
        let best = self.search.take().and_then(|search| search.best()).map(|best| best.position);
        self.is_sharing = best.is_none_or(|spot| is_taken(spot, &npc.situation()));
        if self.is_sharing && self.query.is_none() && name == "cover" {
            self.is_far = true;
            return None;
        }
        Some(best)
    }

    /// Keeps the place reserved. Returns whether another has won it.
    fn has_lost(&self, spot: Vec3, npc: &mut Context) -> bool {
        let wanted = |situation: &Situation| {
            let mut set = ClaimSet::default();
            set.add(situation.turn, Reservable::Place(spot)).map(|()| set)
        };
        !self.is_sharing && npc.claim_all(wanted) == SetStatus::Refused
    }
}

impl Action for TakeCover {
    const NAME: &str = "take_cover";
    const STATE: &[&str] = &["spot", "search", "hidden_since", "is_far", "is_sharing"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        if let Some(query) = &self.query {
            content.check_query(query)?;
        }
        check_not_negative("seconds", self.seconds.unwrap_or(0.0))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.threat().is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        situation.missing_threat()
    }

    fn start(&mut self, npc: &mut Context) {
        npc.declare(AgentState::Fleeing);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let query = npc.content().find::<CompiledQuery>(&self.query_name(npc)).ok();
        let still_hides = |spot: &Vec3| query.is_some_and(|query| query.score_point(&npc.situation(), *spot).is_some());
        // The threat response keeps up a search for cover of its own, whose result is used unless the action names another query.
        let tactic_spot = npc.state.threat_response.cover.spot.filter(|_| self.query.is_none());
        let known = tactic_spot.or(self.spot.filter(|spot| self.search.is_none() && still_hides(spot)));
        let Some(spot) = known.map(Some).or_else(|| self.find_spot(npc)) else { return Status::Running };
        let Some(spot) = spot.filter(|_| npc.travel() != Travel::Blocked) else { return Status::Failed };
        let is_new = self.spot.replace(spot) != Some(spot);
        if is_new {
            npc.release_claims();
            npc.move_to(spot, Gait::Run);
        }
        if self.has_lost(spot, npc) && tactic_spot.is_none() {
            self.spot = None;
            return Status::Running;
        }
        let has_arrived = npc.travel() != Travel::Moving;
        let threat = npc.threat().filter(|_| has_arrived);
        let standing_eye = npc.body().eye_in(Stance::Standing);
        let shows = threat.is_some_and(|eye| npc.world().terrain().is_clear(eye, standing_eye));
        npc.set_stance(if shows { Stance::Crouching } else { Stance::Standing });
        npc.face(threat);
        self.hidden_since = if has_arrived { Some(self.hidden_since.unwrap_or(npc.elapsed())) } else { None };
        if self.hidden_since.zip(self.seconds).is_some_and(|(since, seconds)| npc.elapsed() - since >= seconds) {
            return Status::Succeeded;
        }
        // The next frame says who has won the place.
        if is_new { Status::Running } else { sleep_for(npc, POLL_INTERVAL) }
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        npc.set_stance(Stance::Standing);
    }
}
