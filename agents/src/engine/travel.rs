//! One NPC leaving, and coming back or arriving from another stage.

use super::Engine;
use crate::lanes::Change;
use crate::stored::Luggage;
use crate::{Command, Error, Result, SavedNpc};
use greenroom_mind::Mind;
use greenroom_world::{Body, EntityId, FactKey, Name, Subject, Value, facts};
use std::collections::BTreeMap;

impl Engine {
    /// As it will be once the commands that are waiting have been applied.
    pub fn pack(&self, npc: EntityId) -> Result<SavedNpc> {
        let mind = self.shared.door(npc).and_then(|door| door.with(|lane| lane.save_one(npc))).transpose()?;
        let unborn = || Error::Invalid("an NPC can't be taken out before it has had a frame".to_owned());
        let (mind, mut world) = (mind.ok_or_else(unborn)?, self.world.clone());
        for waiting in &self.shared.intake.lock().ledger.waiting {
            let body = world.body_mut(npc).ok_or_else(unborn)?;
            match waiting.command {
                Command::SetPose { entity, position, facing } if entity == npc => {
                    (body.position, body.facing) = (position, facing.with_y(0.0).normalize_or(body.facing));
                }
                Command::SetSize { entity, size } if entity == npc => body.size = size,
                Command::SetFaction { entity, ref faction } if entity == npc => {
                    body.faction = self.world.factions().find(faction).unwrap_or(body.faction);
                }
                Command::SetFact {
                    subject: subject @ (Subject::Entity(of) | Subject::Pair(of, _)),
                    ref name,
                    ref value,
                } if of == npc => {
                    world.set_fact(subject, FactKey::new(name), value.clone());
                }
                _ => {}
            }
        }
        let (body, (facts, towards)) = world.body(npc).copied().zip(world.facts_of(npc)).ok_or_else(unborn)?;
        let mut known = [mind.acquaintances(), towards.iter().map(|(other, _)| *other).collect(), vec![npc]].concat();
        for (_, value) in towards.iter().map(|(_, facts)| facts).chain([facts]).flat_map(|facts| facts.iter()) {
            value.map_entities(&mut |id| Some(*known.push_mut(id)));
        }
        let names = known.into_iter().filter_map(|id| Some((id, world.name(id)?.clone()))).collect();
        let (faction, facts, towards) = (world.factions().name(body.faction).cloned(), facts.clone(), towards.to_vec());
        Ok(SavedNpc(Luggage { body, faction, facts, towards, mind, names, time: world.time() }.into()))
    }

    pub(super) fn send_away(&mut self, npc: EntityId) {
        self.post(npc).changes.push(Change::Stop(npc));
        self.world.send_away(npc);
    }

    /// It gets its old id only on the stage that has kept that for it.
    pub(super) fn unpack(&mut self, SavedNpc(luggage): &SavedNpc, id: EntityId, name: Name) -> Option<()> {
        let (rules, is_home) = (&self.content.behaviour().clone(), self.world.is_away(id));
        let fresh = rules.body(luggage.mind.archetype(), id, luggage.body.position, &self.world).ok()?;
        let faction = luggage.faction.as_ref().and_then(|faction| self.world.factions().find(faction));
        let mut body: Body = luggage.body;
        (body.id, body.faction, body.velocity) = (id, faction.unwrap_or(fresh.faction), fresh.velocity);
        self.world.insert(body, name.clone());
        self.watchers.urgent.push(id);

        let wanted: BTreeMap<&Name, EntityId> = luggage.names.iter().map(|(id, name)| (name, *id)).collect();
        let strangers = self.world.bodies().filter(|_| !is_home);
        let ids: BTreeMap<EntityId, EntityId> =
            strangers.filter_map(|body| Some((*wanted.get(self.world.name(body.id)?)?, body.id))).collect();
        let mut here = |old: EntityId| if is_home { Some(old) } else { ids.get(&old).copied() };
        let pairs = luggage.towards.iter().filter_map(|(other, facts)| Some((Subject::Pair(id, here(*other)?), facts)));
        for (subject, facts) in pairs.chain([(Subject::Entity(id), &luggage.facts)]).collect::<Vec<_>>() {
            for (key, value) in facts.iter() {
                if self.world.default_of(key).is_none_or(|default| default.kind() == value.kind()) {
                    self.world.set_fact(subject, key, value.map_entities(&mut here));
                }
            }
        }
        self.pose(id, body.position, body.facing);

        let (now, body) = (self.world.time(), *self.world.body(id)?);
        let mind = if is_home {
            let (mut mind, _) = Mind::restore(luggage.mind.clone(), rules);
            mind.come_back((now - luggage.time).max(0.0));
            mind
        } else {
            // The action that set this is left behind.
            self.world.set_fact(id, facts::ATTACKING, Value::Flag(false));
            let mut mind =
                Mind::new(rules, luggage.mind.archetype(), &body, name, self.shared.settings.seed, now).ok()?;
            mind.inherit(&luggage.mind, now - luggage.time, here);
            mind
        };
        self.start(mind);
        Some(())
    }
}
