//! Turning the state into a save.

use super::{Engine, state::Logging};
use crate::records::{ExactPart, PresentRecord, SIMULATION, SaveRecord, StageRecord, WorldRecord};
use crate::{Error, Result, Save, lanes::SavedMind};
use greenroom_mind::{Director, Letter, Memo, Selector};
use greenroom_world::{BodyKind, EntityId};
use serde::Serialize;
use serde_json::Value;
use std::{collections::BTreeSet, sync::Arc};

impl Engine {
    pub fn save(&mut self) -> Result<Save> {
        self.save_and(Logging::Leave)
    }

    pub(super) fn save_and(&mut self, logging: Logging) -> Result<Save> {
        let mut minds = Vec::new();
        let state = self.capture(logging, |lane| lane.save(&mut minds))?;
        let (level, terrain, world) = (&self.shared.level, state.published.terrain(), &state.world);
        let (mut npcs, mut exact_minds) = (Vec::with_capacity(minds.len()), Vec::with_capacity(minds.len()));
        for SavedMind { id, name, record: mind, exact } in minds {
            let is_enclosed =
                world.body(id).is_some_and(|body| body.kind == BodyKind::Npc && level.encloses(body.position));
            npcs.push(PresentRecord { id, name, is_enclosed, mind });
            exact_minds.push(exact);
        }
        let exact = ExactPart {
            published: WorldRecord::of(&state.published),
            terrain_version: terrain.version(),
            new_obstacles: terrain.arrivals().collect(),
            paths: state.paths,
            minds: exact_minds,
        };
        let places = state.intake.waiting.iter().map(|waiting| waiting.record.command.placement()).zip(0..);
        let enclosed_placements =
            places.filter(|(place, _)| place.is_some_and(|place| level.encloses(place))).map(|(_, at)| at).collect();
        let stage = StageRecord {
            settings: self.shared.settings,
            budget: state.budget,
            level: level.fingerprint(),
            layout: terrain.layout().clone(),
            foci: state.foci.into_iter().collect(),
            world: WorldRecord::of(world),
            npcs,
            away: state.away.values().cloned().collect(),
            letters: state.letters.iter().filter_map(Letter::record).collect(),
            memos: state.offices.mail.iter().map(Memo::record).collect(),
            director: state.offices.director.as_ref().map(Director::record),
            selectors: state.offices.selectors.iter().map(Selector::record).collect(),
            talks: state.talks.record()?,
            events: state.events,
            enclosed_placements,
            ids: state.intake.ledger.record(),
            waiting: state.intake.waiting.into_iter().map(|waiting| waiting.record).collect(),
        };
        let exact = rmp_serde::to_vec(&exact).map_err(Error::unserialisable)?;
        Ok(Save::new(SaveRecord {
            simulation: SIMULATION,
            stage,
            exact,
            replies: state.replies,
            attachment: Vec::new(),
        }))
    }

    /// Frees the ids of entities on other stages that nobody here knows of any more, if enough have gathered. Otherwise a
    /// stage that travellers pass through would grow for ever.
    pub fn forget_unknown(&mut self) {
        let ledger = self.shared.intake.lock().ledger.clone();
        let Some(elsewhere) = ledger.due_for_forgetting() else { return };
        let mut unknown = BTreeSet::from_iter(elsewhere);
        match self.save() {
            Ok(Save(SaveRecord { stage, .. })) => {
                strike_off(&mut unknown, &stage.world.entities);
                strike_off(&mut unknown, &stage.npcs);
                strike_off(&mut unknown, &stage.away);
                strike_off(&mut unknown, &stage.waiting);
                strike_off(&mut unknown, &[(stage.world.facts, stage.letters, stage.memos, stage.selectors)]);
            }
            Err(_) => unknown.clear(),
        }
        let mut intake = self.shared.intake.lock();
        // Another thread may have brought someone back meanwhile, who knows of some of them.
        if !Arc::ptr_eq(&intake.ledger, &ledger) {
            unknown.clear();
        }
        drop(ledger);
        intake.forget(unknown.into_iter().collect());
    }
}

/// Takes out of `ids` each that may be in the records. Any pair of whole numbers counts, as in a game's own state it may be an id.
fn strike_off(ids: &mut BTreeSet<EntityId>, records: &[impl Serialize]) {
    fn search(value: &Value, ids: &mut BTreeSet<EntityId>) {
        match value {
            Value::Array(items) => match items.as_slice() {
                [Value::Number(index), Value::Number(generation)] => {
                    if let Some((index, generation)) = index.as_u64().zip(generation.as_u64()) {
                        ids.remove(&EntityId::new(index as u32, generation as u32));
                    }
                }
                _ => items.iter().for_each(|item| search(item, ids)),
            },
            Value::Object(fields) => fields.values().for_each(|field| search(field, ids)),
            _ => {}
        }
    }
    for record in records {
        match serde_json::to_value(record) {
            Ok(value) => search(&value, ids),
            Err(_) => ids.clear(),
        }
    }
}
