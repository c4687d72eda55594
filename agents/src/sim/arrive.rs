//! An NPC coming back, or arriving from another stage. The command queue has already given it this stage's ids.

use super::simulation::Simulation;
use crate::api::NpcRecord;
use greenroom_mind::internal::NpcMessage;
use greenroom_mind::internal::order_ended_event;
use greenroom_mind::internal::{Letter, Mind};
use greenroom_mind::{Mail, Outcome};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::WorldInternals;
use greenroom_world::{Body, EntityId, Name};

impl Simulation {
    /// Puts the NPC on the stage. With `resumes` it has been on no other stage, and goes on with what it was doing.
    pub(super) fn arrive(&mut self, npc: &NpcRecord, id: EntityId, name: Name, resumes: bool) -> Option<()> {
        let body = self.insert_arrival(npc, id, name.clone())?;
        let away = self.take_away_record(id);
        let behaviour = self.content.behaviour();
        let world = &self.world.current;
        let elapsed = world.time() - npc.left_at;
        let mut record = npc.mind.clone();
        record.perception.fill_in_facts(world);
        let mut mind = if resumes {
            let (mut mind, _) = Mind::restore(id, name, record, behaviour);
            mind.come_back(elapsed.max(0.0));
            mind
        } else {
            let seed = self.shared.settings.seed;
            let mut mind = Mind::new(behaviour, &npc.mind.archetype, &body, name, seed, world.time()).ok()?;
            mind.inherit(&record, elapsed, world.frame());
            if away.as_ref().is_some_and(|away| away.has_order) {
                self.pending.events.push(order_ended_event(id, Outcome::Cancelled));
            }
            mind
        };
        // A patch may have taken away the ground at the NPC's home meanwhile.
        let home = away.as_ref().and_then(|away| away.home).or(resumes.then_some(npc.mind.home));
        let has_ground =
            |home: &Vec3| body.moved_by_game || self.world.terrain.ground_near(*home, body.size.radius).is_some();
        mind.set_home(home.filter(has_ground).unwrap_or(body.position));
        self.start_mind(mind);

        for mut letter in npc.mail.iter().cloned().map(Letter::restore) {
            // Tickets, links and causes belong to the stage that the NPC left.
            if resumes
                || !matches!(
                    letter.message,
                    NpcMessage::Mail(Mail::Finish { .. } | Mail::LinkFinished | Mail::LinkRefused)
                )
            {
                letter.to = id.into();
                letter.cause = letter.cause.filter(|_| resumes);
                self.mail.in_flight.push(letter);
            }
        }
        self.mail.in_flight.extend(away.into_iter().flat_map(|away| away.mail).map(Letter::restore));
        Some(())
    }

    /// Adds the NPC's body, and names for those it knows on other stages. Facts that are of another kind here are
    /// dropped.
    fn insert_arrival(&mut self, npc: &NpcRecord, id: EntityId, name: Name) -> Option<Body> {
        let world = &mut self.world.current;
        for other in npc.acquaintances.iter().filter(|other| other.is_elsewhere) {
            if world.name(other.id).is_none() {
                world.insert_away(other.id, other.identity.name.clone());
            }
        }
        let mut body = npc.body.clone();
        body.velocity = Vec3::ZERO;
        body.desired_velocity = Default::default();
        body.is_making_room = false;
        for facts in body.all_facts() {
            facts.retain(|(key, value)| world.default_of(*key).is_none_or(|default| default.kind() == value.kind()));
        }
        for known in &mut body.deeds {
            // The record may be in another stage's trace.
            known.record = None;
        }
        body.insert(id, name, &[], world);
        self.world.set_pose(id, body.position, body.facing);
        self.detail.update_soon(id);
        self.world.current.body(id).copied()
    }
}
