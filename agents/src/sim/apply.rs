//! Turns commands into changes to the world. They were checked when they were sent, so none fails here.

use super::commands::QueuedCommand;
use super::simulation::Simulation;
use crate::api::{Command, Entity, Npc};
use crate::content::Content;
use crate::conversation::TalkCommand;
use crate::records::CommandRecord;
use crate::trace::samples::{ContentCatalog, SampleData};
use greenroom_mind::internal::update_world;
use greenroom_mind::internal::{ChangedFact, Letter, Mind, SystemMessage};
use greenroom_mind::trace::Detail;
use greenroom_world::internal::WorldInternals;
use greenroom_world::{Body, BodyKind, EntityId, FactKey, Name, Size, Subject, facts};
use std::sync::Arc;

impl Simulation {
    /// Applies one command. It stops early, with `None`, if what the command refers to has gone since it was sent.
    pub(super) fn apply(&mut self, QueuedCommand { record, content }: QueuedCommand) -> Option<()> {
        let CommandRecord { sender, command, created, resumes } = record;
        self.forward_to_other_zone(&command, &sender);
        let world = &mut self.world.current;
        match command {
            Command::Zone(input) => self.apply_zone_change(Arc::unwrap_or_clone(input.0), created)?,
            Command::Spawn(npc) => {
                let (id, name) = created?;
                self.spawn(&npc, id, name)?;
            }
            Command::Add(Entity { kind, placement }) => {
                let (id, name) = created?;
                self.detail.update_soon(id);
                self.world.insert(Body::new(id, kind, placement.position), &placement, name, &[]);
            }
            Command::Despawn(id) => {
                self.npcs.stop(id);
                self.stop_waiting_for(id);
                self.world.current.remove(id);
            }
            Command::TakeOut(id) => self.send_away(id),
            Command::BringBack(npc) => {
                let (id, name) = created?;
                self.arrive(&npc.0, id, name, resumes)?;
            }
            Command::Kill(id) if world.is_away(id) => {}
            Command::Kill(id) => {
                self.npcs.stop(id);
                let body = world.body_mut(id)?;
                body.kind = BodyKind::Corpse;
                body.size = Size::LYING;
                body.stance = Default::default();
                body.moved_by_game = true;
                body.stop();
            }

            // The game's physics isn't in charge of a dormant NPC, and would undo its travel.
            Command::SetPose { entity, .. }
                if world
                    .body(entity)
                    .is_some_and(|it| it.kind == BodyKind::Npc && it.moved_by_game && it.is_dormant) => {}
            Command::SetPose { entity, position, facing } => self.world.set_pose(entity, position, facing),
            Command::SetSize { entity, size } => world.body_mut(entity)?.size = size,
            Command::SetFaction { entity, faction } => {
                world.body_mut(entity)?.faction = world.factions().find(&faction)?
            }
            Command::SetAttitude { of, towards, attitude } => {
                let factions = world.factions_mut();
                factions.set_attitude(factions.find(&of)?, factions.find(&towards)?, attitude);
            }
            Command::SetFact { subject, name, value } => {
                let key = FactKey::new(&name);
                if let Subject::Entity(id) = subject
                    && key == facts::DETAIL_OVERRIDE
                {
                    self.detail.update_soon(id);
                }
                if self.shared.tracer.is_listening() && world.value(subject, key) != Some(&value) {
                    self.pending.facts.waiting.push(ChangedFact {
                        by: sender,
                        subject,
                        key,
                        value: value.clone(),
                        cause: None,
                    });
                }
                world.set_fact(subject, key, value);
            }
            Command::Post { to, mail } => {
                let mut letter = Letter::from_game(to, mail);
                letter.from_name = sender;
                self.mail.in_flight.push(letter);
            }
            // The step has taken all of these together, as one layout.
            Command::SetObstacle { .. }
            | Command::RemoveObstacle(_)
            | Command::SetLink { .. }
            | Command::SwitchLink { .. }
            | Command::RemoveLink(_)
            | Command::SetDoor { .. }
            | Command::SetDoorState { .. }
            | Command::RemoveDoor(_)
            | Command::SetChunk { .. }
            | Command::RemoveChunk(_)
            | Command::UnloadChunk(_)
            | Command::SetCell { .. }
            | Command::SetLevel(_)
            | Command::SetNavMesh { .. }
            | Command::RemoveNavMesh(_) => {}

            Command::Raise(occurrence) => {
                let behaviour = self.content.behaviour();
                self.mail.in_flight.extend(Letter::for_witnesses(&occurrence, world, behaviour, (None, &sender), None));
                for message in SystemMessage::occurrence(occurrence, self.content.behaviour().has_director()) {
                    self.systems.mail.push(message.sent_by(sender.clone()));
                }
            }
            Command::Report { player, metric } => {
                self.systems.mail.push(SystemMessage::metric(player, metric).sent_by(sender))
            }
            Command::ForcePhase(phase) => self.systems.mail.push(SystemMessage::force_phase(phase).sent_by(sender)),
            Command::ForceIntensity(intensity) => {
                self.systems.mail.push(SystemMessage::force_intensity(intensity).sent_by(sender))
            }
            Command::SetClock(hours) => world.set_hours(hours),
            Command::SkipTime { hours, frames } => self.begin_skip(hours, frames),
            Command::SetBudget(budget) => self.budget.setting = budget,
            Command::SetFocus { name, position } => {
                self.detail.foci.insert(name, position);
            }
            Command::RemoveFocus(name) => {
                self.detail.foci.remove(&name);
            }

            Command::Talk(talk) => self.talks.commands.push((sender, TalkCommand::Talk(talk))),
            Command::Answer { cue, choice } => self.talks.commands.push((sender, TalkCommand::Answer { cue, choice })),
            Command::EndTalk(entity) => self.talks.commands.push((sender, TalkCommand::EndTalk(entity))),
            Command::Say { speaker, npc, words } => {
                self.talks.commands.push((sender, TalkCommand::Say { speaker, npc, words }))
            }
            Command::Conclude { reply, outcome } => {
                self.talks.commands.push((sender, TalkCommand::Conclude { reply, outcome }))
            }
            Command::SetLocale(locale) => self.set_locale(locale),
            Command::Reload(_) => self.reload(content?),

            // These took effect when they were sent, and are never queued.
            Command::Aim { .. }
            | Command::Threaten { .. }
            | Command::OfferLines { .. }
            | Command::OfferSentence { .. } => {}
        }
        Some(())
    }

    fn spawn(&mut self, npc: &Npc, id: EntityId, name: Name) -> Option<()> {
        let behaviour = self.content.behaviour();
        let mut body = behaviour.body(&npc.archetype, id, npc.placement.position, &self.world.current).ok()?;
        body.moved_by_game |= npc.moved_by_game;
        self.detail.update_soon(id);
        let body = self.world.insert(body, &npc.placement, name.clone(), behaviour.starting_facts(&npc.archetype));
        let now = self.world.current.time();
        self.start_mind(Mind::new(behaviour, &npc.archetype, &body, name, self.shared.settings.seed, now).ok()?);
        if !body.moved_by_game && self.world.terrain.ground_near(body.position, body.size.radius).is_none() {
            self.report_displaced(&body, None);
        }
        Some(())
    }

    /// Has a mind's actor start when its lane next runs.
    pub fn start_mind(&mut self, mind: Mind) {
        if let Some(persona) = mind.persona() {
            self.shared.text.lock().pools.add_persona(persona);
        }
        self.npcs.start(mind);
    }

    pub(super) fn set_locale(&mut self, locale: Name) {
        let text = &mut *self.shared.text.lock();
        let is_primary = self.content.library().is_some_and(|library| library.is_primary(&locale));
        let new = if is_primary { None } else { Some(locale.clone()) };
        if text.locale != new {
            text.locale = new;
            text.pools.cancel_requests();
        }
        self.talks.set_locale(locale);
    }

    fn reload(&mut self, content: Content) {
        let behaviour = content.behaviour();
        self.systems.reload(behaviour);
        self.talks.open.show_again();
        update_world(behaviour, self.content.behaviour(), &mut self.world.current);
        self.npcs.reload(behaviour);
        self.shared.tracer.note(None, [None; 2], |_| Detail::Reload { error: None });
        self.set_content(content);
    }

    /// Takes on other content, drops the barks that were written for personas which it changes, and tells the
    /// inspector.
    pub fn set_content(&mut self, content: Content) {
        let old = self.content.behaviour();
        let new = content.behaviour();
        self.shared.text.lock().pools.forget(|name| old.persona(name).ok() != new.persona(name).ok());
        if self.shared.tracer.is_sampling() {
            self.shared.tracer.add_samples(vec![SampleData::Content(ContentCatalog::of(&content).into())]);
        }
        self.content = content;
    }
}
