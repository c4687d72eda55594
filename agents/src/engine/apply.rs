//! Commands become changes to the world. They were checked when they were sent, so none fails here.

use super::Engine;
use crate::command::{Placement, SNAP};
use crate::film::{Catalogue, Footage};
use crate::lanes::Change;
use crate::{Command, Content, intake::Admitted, records::CommandRecord};
use greenroom_mind::{Letter, Memo, Mind, trace::Detail};
use greenroom_world::{Body, BodyKind, EntityId, FactKey, Layout, Name, Size, Subject, Value, facts, glam::Vec3};
use std::sync::Arc;

impl Engine {
    pub(super) fn apply(&mut self, Admitted { record, content }: Admitted) -> Option<()> {
        let CommandRecord { sender, command, born, resumes } = record;
        match command {
            Command::Spawn(npc) => {
                let (rules, (id, name)) = (&self.content.behaviour().clone(), born?);
                let mut body = rules.body(&npc.archetype, id, npc.placement.position, &self.world).ok()?;
                body.moved_by_game |= npc.moved_by_game;
                self.watchers.urgent.push(id);
                let body = self.place(body, &npc.placement, name.clone(), rules.starting_facts(&npc.archetype));
                self.start(
                    Mind::new(rules, &npc.archetype, &body, name, self.shared.settings.seed, self.world.time()).ok()?,
                );
            }
            Command::Add(entity) => {
                let (id, name) = born?;
                self.watchers.urgent.push(id);
                self.place(Body::new(id, entity.kind, entity.placement.position), &entity.placement, name, &[]);
            }
            Command::Despawn(id) => {
                self.post(id).changes.push(Change::Stop(id));
                self.stop_waiting_for(id);
                self.world.remove(id);
            }
            Command::TakeOut(id) => self.send_away(id),
            Command::BringBack(npc) => born.and_then(|(id, name)| self.arrive(&npc.0, id, name, resumes))?,
            Command::Kill(id) => {
                self.post(id).changes.push(Change::Stop(id));
                let body = self.world.body_mut(id)?;
                (body.kind, body.size, body.moved_by_game) = (BodyKind::Corpse, Size::LYING, true);
                body.velocity = Vec3::ZERO;
            }
            Command::SetPose { entity, position, facing } => self.pose(entity, position, facing)?,
            Command::SetSize { entity, size } => self.world.body_mut(entity)?.size = size,
            Command::SetFaction { entity, faction } => {
                self.world.body_mut(entity)?.faction = self.world.factions().find(&faction)?;
            }
            Command::SetAttitude { of, towards, attitude } => {
                let factions = self.world.factions_mut();
                factions.set_attitude(factions.find(&of)?, factions.find(&towards)?, attitude);
            }
            Command::SetFact { subject, name, value } => {
                let key = FactKey::new(&name);
                if let Subject::Entity(id) = subject
                    && key == facts::DETAIL_OVERRIDE
                {
                    self.watchers.urgent.push(id);
                }
                self.world.set_fact(subject, key, value);
            }
            Command::Post { to, mail } => {
                let mut letter = Letter::from_game(to, mail);
                letter.from_name = sender;
                self.in_flight.push(letter);
            }
            Command::SetObstacle { name, obstacle } => _ = self.layout().obstacles.insert(name, obstacle),
            Command::RemoveObstacle(name) => _ = self.layout().obstacles.remove(&name),
            Command::SetLink { name, link } => _ = self.layout().links.insert(name, link),
            Command::SwitchLink { name, enabled } => self.layout().links.get_mut(&name)?.enabled = enabled,
            Command::RemoveLink(name) => _ = self.layout().links.remove(&name),
            Command::SetNavMesh { name, mut navmesh } => {
                // A stage has its own links, and a save holds no others.
                if navmesh.has_links() {
                    navmesh = Arc::new(Arc::unwrap_or_clone(navmesh).with_links([]));
                }
                self.layout().meshes.insert(name, navmesh);
            }
            Command::RemoveNavMesh(name) => _ = self.layout().meshes.remove(&name),
            Command::Raise(occurrence) => {
                self.send(Memo::occurrence(occurrence, self.content.behaviour().has_director()), &sender)
            }
            Command::Report { player, metric } => self.send([Memo::metric(player, metric)], &sender),
            Command::ForcePhase(phase) => self.send([Memo::force_phase(phase)], &sender),
            Command::ForceIntensity(intensity) => self.send([Memo::force_intensity(intensity)], &sender),
            Command::SetClock(hours) => self.world.set_hours(hours),
            Command::SetBudget(budget) => self.budget = budget,
            Command::SetFocus { name, position } => _ = self.watchers.foci.insert(name, position),
            Command::RemoveFocus(name) => _ = self.watchers.foci.remove(&name),
            Command::Talk(_)
            | Command::Answer { .. }
            | Command::EndTalk(_)
            | Command::Say { .. }
            | Command::Conclude { .. } => self.talks.commands.push((sender, command)),
            Command::SetLocale(locale) => self.set_locale(locale),
            Command::Reload(_) => self.reload(content?),
            Command::Aim { .. }
            | Command::Threaten { .. }
            | Command::OfferLines { .. }
            | Command::OfferSentence { .. } => {}
        }
        Some(())
    }

    pub(super) fn start(&mut self, mind: Mind) {
        if let Some(persona) = mind.persona() {
            self.shared.voices.lock().pools.introduce(persona);
        }
        self.post(mind.id()).changes.push(Change::Start(Box::new(mind)));
    }

    fn send(&mut self, memos: impl IntoIterator<Item = Memo>, sender: &Name) {
        self.offices.mail.extend(memos.into_iter().map(|memo| memo.sent_by(sender.clone())));
    }

    pub(super) fn set_locale(&mut self, locale: Name) {
        let voices = &mut *self.shared.voices.lock();
        let is_own = self.content.library().is_some_and(|library| library.is_primary(&locale));
        let new = (!is_own).then(|| locale.clone());
        if std::mem::replace(&mut voices.locale, new) != voices.locale {
            voices.pools.unsettle();
        }
        self.talks.set_locale(locale);
    }

    fn reload(&mut self, content: Content) {
        let rules = content.behaviour();
        self.offices.reload(rules);
        self.talks.show_again();
        rules.refurnish(self.content.behaviour(), &mut self.world);
        self.posts.iter_mut().for_each(|post| post.changes.push(Change::Reload(rules.clone())));
        self.shared.journal.note(None, [None; 2], |_| Detail::Reload { error: None });
        self.set_content(content);
    }

    /// Tells the inspector and the LLM worker of other content.
    pub(super) fn set_content(&mut self, content: Content) {
        let (old, new) = (self.content.behaviour(), content.behaviour());
        self.shared.voices.lock().pools.forget(|name| old.persona(name).ok() != new.persona(name).ok());
        if self.shared.journal.is_filming() {
            self.shared.journal.shoot(vec![Footage::FilmContent(Catalogue::of(&content).into())]);
        }
        self.content = content;
    }

    fn layout(&mut self) -> &mut Layout {
        self.new_layout.get_or_insert_with(|| self.terrain.layout().clone())
    }

    fn place(&mut self, mut body: Body, placement: &Placement, name: Name, facts: &[(FactKey, Value)]) -> Body {
        let faction = placement.faction.as_ref().and_then(|faction| self.world.factions().find(faction));
        (body.faction, body.size) = (faction.unwrap_or(body.faction), placement.size.unwrap_or(body.size));
        self.world.insert(body, name);
        let own = placement.facts.iter().map(|(name, value)| (FactKey::new(name), value.clone()));
        facts.iter().cloned().chain(own).for_each(|(key, value)| self.world.set_fact(body.id, key, value));
        self.pose(body.id, placement.position, placement.facing);
        self.world.body(body.id).copied().unwrap_or(body)
    }

    pub(super) fn pose(&mut self, id: EntityId, position: Vec3, facing: Vec3) -> Option<()> {
        let body = self.world.body_mut(id)?;
        let mesh = self.terrain.navmesh_for(body.size.radius);
        let on_mesh = (!body.moved_by_game).then(|| mesh.nearest(position, SNAP)).flatten();
        body.position = on_mesh.map_or(position, |place| place.position());
        body.facing = facing.with_y(0.0).normalize_or(body.facing);
        Some(())
    }
}
