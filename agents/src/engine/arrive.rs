//! An NPC coming back, or arriving from another stage. The intake has given it this stage's ids.

use super::Engine;
use crate::{Event, command::SNAP, records::NpcRecord};
use greenroom_mind::{Letter, Mail, Mind, Outcome};
use greenroom_world::{EntityId, Name, glam::Vec3};

impl Engine {
    /// With `resumes` it has been on no other stage, and goes on with what it was doing.
    pub(super) fn arrive(&mut self, npc: &NpcRecord, id: EntityId, name: Name, resumes: bool) -> Option<()> {
        for other in npc.acquaintances.iter().filter(|other| other.is_elsewhere) {
            if self.world.name(other.id).is_none() {
                self.world.insert_away(other.id, other.identity.name.clone());
            }
        }
        let mut body = npc.body.clone();
        body.velocity = Vec3::ZERO;
        for facts in body.all_facts() {
            facts.retain(|(key, value)| {
                self.world.default_of(*key).is_none_or(|default| default.kind() == value.kind())
            });
        }
        body.insert(id, name.clone(), &[], &mut self.world);
        self.pose(id, body.position, body.facing);
        self.watchers.urgent.push(id);

        let (rules, body) = (&self.content.behaviour().clone(), *self.world.body(id)?);
        let (away, elapsed) = (self.take_away(id), self.world.time() - npc.left_at);
        let mut mind = if resumes {
            let (mut mind, _) = Mind::restore(id, name, npc.mind.clone(), rules);
            mind.come_back(elapsed.max(0.0));
            mind
        } else {
            let mut mind =
                Mind::new(rules, &npc.mind.archetype, &body, name, self.shared.settings.seed, self.world.time())
                    .ok()?;
            mind.inherit(&npc.mind, elapsed, self.world.frame());
            let had_order = away.as_ref().is_some_and(|away| away.has_order);
            self.events.extend(had_order.then(|| Event::order_ended(id, Outcome::Cancelled)));
            mind
        };
        // A patch may have taken away the ground at its home meanwhile.
        let home = away.as_ref().and_then(|away| away.home).or(resumes.then_some(npc.mind.home));
        let has_ground = |home: &Vec3| body.moved_by_game || self.terrain.level().navmesh().contains(*home, SNAP);
        mind.set_home(home.filter(has_ground).unwrap_or(body.position));
        self.start(mind);

        for mut letter in npc.mail.iter().cloned().map(Letter::restore) {
            // Tickets, links and causes belong to the stage that it left.
            if resumes || !matches!(letter.mail, Mail::Finish { .. } | Mail::LinkFinished) {
                letter.to = id.into();
                letter.cause = letter.cause.filter(|_| resumes);
                self.in_flight.push(letter);
            }
        }
        self.in_flight.extend(away.into_iter().flat_map(|away| away.mail).map(Letter::restore));
        Some(())
    }
}
