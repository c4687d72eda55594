//! Frees the ids of entities on other stages that nobody here knows of any more. Otherwise a stage that travellers pass
//! through would grow for ever.

use super::format::Save;
use super::save::make_save;
use crate::msgpack::{Structs, Token, Tokens, encode};
use crate::records::SaveRecord;
use crate::sim::Simulation;
use greenroom_world::EntityId;
use serde::Serialize;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Does nothing until enough such ids have gathered. It then searches a save of the stage for each of them.
pub(crate) fn free_unreferenced_ids(sim: &mut Simulation) {
    let entities = sim.shared.commands.lock().entities.clone();
    let Some(elsewhere) = entities.due_for_forgetting() else { return };
    let mut unreferenced = BTreeSet::from_iter(elsewhere);
    match make_save(sim) {
        Ok(save) => keep_unreferenced(&mut unreferenced, &save),
        Err(_) => unreferenced.clear(),
    }
    let mut queue = sim.shared.commands.lock();
    // Another thread may have brought someone back meanwhile, who knows of some of them.
    if !Arc::ptr_eq(&queue.entities, &entities) {
        unreferenced.clear();
    }
    drop(entities);
    queue.forget(unreferenced.into_iter().collect());
}

/// Takes out of `ids` each that anything in a save may refer to.
pub(super) fn keep_unreferenced(ids: &mut BTreeSet<EntityId>, Save(SaveRecord { stage, .. }): &Save) {
    remove_referenced(ids, &stage.world.entities);
    remove_referenced(ids, &stage.world.facts);
    remove_referenced(ids, &stage.npcs);
    remove_referenced(ids, &stage.away);
    remove_referenced(ids, &stage.waiting);
    remove_referenced(ids, &stage.letters);
    remove_referenced(ids, &stage.memos);
    remove_referenced(ids, &stage.selectors);
}

/// Takes out of `ids` each that may be in the records. Any pair of whole numbers counts, because in a game's own state
/// it may be an id.
fn remove_referenced(ids: &mut BTreeSet<EntityId>, records: &impl Serialize) {
    let Ok(bytes) = encode(records, Structs::Named) else { return ids.clear() };
    let mut tokens = Tokens(&bytes);
    while let Ok(token) = tokens.read() {
        let mut ahead = tokens.clone();
        if let Token::Array(2) = token
            && let Ok(Token::Unsigned(index)) = ahead.read()
            && let Ok(Token::Unsigned(generation)) = ahead.read()
        {
            ids.remove(&EntityId::new(index as u32, generation as u32));
        }
    }
}
