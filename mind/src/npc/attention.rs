//! What bears on the control of an NPC without coming by mail: sleep, a danger, and what keeps its purpose waiting.

use super::archetype::Archetype;
use crate::protocol::Turn;
use crate::records::AttentionRecord;
use crate::state::NpcState;
use crate::task::PurposePlan;

impl AttentionRecord {
    /// Brings it up to date for an NPC that can act.
    #[inline]
    pub(super) fn update(&mut self, turn: &Turn, state: &NpcState, archetype: &Archetype) {
        self.is_inert = false;
        self.is_in_danger = state.locomotion.dangers.around(turn).is_some();
        self.purpose_waits = state.task_state.purpose.is_some()
            && (self.event.is_some_and(|(_, ready_at)| !turn.is_past(ready_at))
                || yields_to_enemy(turn, state, archetype));
    }
}

/// Whether the NPC's purpose gives way to its brain, because of an enemy that the NPC has seen.
///
/// Unless content says, it does when the brain deals with enemies and the purpose doesn't deal with this one.
fn yields_to_enemy(turn: &Turn, state: &NpcState, archetype: &Archetype) -> bool {
    let Some((enemy, purpose)) =
        state.perception.enemy.filter(|enemy| enemy.was_seen).zip(state.task_state.purpose.as_ref())
    else {
        return false;
    };
    let Ok(behaviour) = turn.content.find::<PurposePlan>(&purpose.address) else { return false };
    let roles = &purpose.roles;
    let deals_with_enemy = behaviour.names_enemy
        || roles.target == Some(enemy.id.into())
        || (behaviour.names_instigator && roles.occurrence.instigator == Some(enemy.id));
    behaviour.yields_to_enemy.unwrap_or(archetype.brain_names_enemy && !deals_with_enemy)
}
