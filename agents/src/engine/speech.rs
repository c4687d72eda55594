//! After a commit: generated words go into the frame, and requests for more go to the plug-ins.

use super::Engine;
use crate::voices::knowledge;
use crate::{Event, Notice, NudgeWanted, Topic};
use greenroom_mind::{View, trace::Detail};
use greenroom_world::{BodyKind, EntityId, Name, Snapshot};
use serde_json::json;
use std::collections::BTreeSet;

/// A persona with an NPC this near a player gets its lines first. Metres.
const NEAR: f32 = 20.0;
/// How often that is looked into. Frames.
const LOOK_EVERY: u64 = 30;

impl Engine {
    /// Rewords the barks from `first` on, and their records. Returns how many stayed canned, and how many didn't.
    pub(super) fn reword(&mut self, events: &mut [Event]) -> (u64, u64) {
        let (mut canned, mut reworded) = (0, 0);
        for event in events {
            let Event::Bark(bark) = event else { continue };
            let voices = &mut *self.shared.voices.lock();
            let is_changed = voices.pools.reword(bark, voices.locale.as_ref(), self.content.behaviour());
            *(if bark.generated { &mut reworded } else { &mut canned }) += 1;
            let record = is_changed.then(|| self.records.iter_mut().find(|record| record.id == bark.id)).flatten();
            if let Some(Detail::Bark { text, generated, .. }) = record.map(|record| &mut record.detail) {
                (*text, *generated) = (bark.text.clone(), bark.generated);
            }
        }
        (canned, reworded)
    }

    /// Asks for replies to what NPCs have just heard, and adds those that have come to the events from `first` on.
    pub(super) fn reply(&mut self, world: &Snapshot, events: &mut Vec<Event>, first: usize) {
        let has_worker = self.plugins.wants(Topic::ReplyWanted);
        let unasked = std::mem::take(&mut self.shared.voices.lock().replies.unasked);
        for utterance in unasked.into_iter().chain(std::mem::take(&mut self.talks.heard)) {
            let (npc, with, mut voices) = (utterance.npc, utterance.with, self.shared.voices.lock());
            let locale = voices.locale.clone();
            let mut wanted = voices.replies.open(utterance, world.time(), locale, has_worker);
            drop(voices);
            (wanted.name, wanted.perceived) =
                (world.name_or_id(npc), knowledge(npc, &self.view(npc), Some(with), world));
            self.plugins.send(Notice::ReplyWanted(wanted), || json!({ "npc": world.name_or_id(npc) }));
        }
        let voices = &mut *self.shared.voices.lock();
        voices.replies.flush(events, first, world.time(), voices.locale.as_ref(), &self.shared.journal);
    }

    /// Tells the plug-ins of a step.
    pub(super) fn notify(&mut self, events: &[Event]) {
        if self.plugins.wants(Topic::Events) && !events.is_empty() {
            self.plugins.send(Notice::Events(events.into()), || json!({ "count": events.len() }));
        }
        if self.plugins.wants(Topic::LinesWanted) {
            self.ask_for_lines();
        }
        if self.plugins.wants(Topic::NudgeWanted) {
            for wanted in events.iter().filter_map(|event| self.nudge_for(event)) {
                let name = wanted.name.clone();
                self.plugins.send(Notice::NudgeWanted(wanted), || json!({ "npc": name }));
            }
        }
    }

    fn ask_for_lines(&mut self) {
        let (world, rules) = (self.shared.snapshot.load(), self.content.behaviour());
        if self.near.0.is_none_or(|looked| world.frame() >= looked + LOOK_EVERY) {
            let players = world.bodies().filter(|body| body.kind == BodyKind::Player);
            let intake = self.shared.intake.lock();
            let near = players.flat_map(|player| world.near(player.position, NEAR));
            let archetypes: BTreeSet<&Name> = near.filter_map(|body| intake.ledger.archetype(body.id)).collect();
            self.near =
                (Some(world.frame()), archetypes.into_iter().filter_map(|it| rules.persona_of(it)).cloned().collect());
        }
        let mut voices = self.shared.voices.lock();
        let locale = voices.locale.clone();
        let requests = voices.pools.take_requests(locale.as_ref(), &self.near.1, rules);
        drop(voices);
        for wanted in requests {
            let (persona, tag, locale) = (wanted.persona.clone(), wanted.tag.clone(), wanted.locale.clone());
            self.plugins
                .send(Notice::LinesWanted(wanted), || json!({ "persona": persona, "tag": tag, "locale": locale }));
        }
    }

    fn nudge_for(&self, event: &Event) -> Option<NudgeWanted> {
        let (npc, occasion) = match *event {
            Event::Spared { npc, .. } => (npc, "The one who aimed at you has let you go unharmed."),
            Event::Calmed { npc, .. } => (npc, "Now the danger has passed."),
            _ => return None,
        };
        let (world, rules) = (self.shared.snapshot.load(), self.content.behaviour());
        let archetype = self.shared.intake.lock().ledger.archetype(npc)?.clone();
        let tactics = Some(rules.tactics_of(&archetype)).filter(|tactics| !tactics.is_empty())?;
        let profile = rules.persona_of(&archetype).and_then(|it| rules.persona(it).ok()).cloned().unwrap_or_default();
        let happened = [knowledge(npc, &self.view(npc), None, &world), vec![occasion.to_owned()]].concat();
        Some(NudgeWanted { npc, name: world.name_or_id(npc), profile, happened, tactics })
    }

    fn view(&self, npc: EntityId) -> View {
        self.shared.door(npc).and_then(|door| door.with(|lane| lane.view(npc))).unwrap_or_default()
    }
}
