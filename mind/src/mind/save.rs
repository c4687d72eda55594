use super::{Mind, State};
use crate::action::{Controller, SavedController};
use crate::{Behaviour, GameAction, PayloadError, turn::Identity};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// All of one mind's state. It refers to content only by name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedMind {
    archetype: Name,
    has_body: bool,
    me: Identity,
    state: State,
    controller: SavedController,
}

impl SavedMind {
    /// The NPC's name.
    pub fn name(&self) -> &Name {
        &self.me.name
    }
}

impl Mind {
    /// Copies out the mind's state, in mid-action if need be.
    ///
    /// # Errors
    /// When the running action's state can't be written and read back as JSON.
    pub fn save(&self) -> Result<SavedMind, PayloadError> {
        let controller = self.controller.save()?;
        Ok(SavedMind {
            archetype: self.kind.name.clone(),
            has_body: self.has_body,
            me: self.me.clone(),
            state: self.state.clone(),
            controller,
        })
    }

    /// The game actions that the game hasn't finished. Announce them again after a [`restore`](Self::restore).
    pub fn open_tickets(&self) -> impl Iterator<Item = &GameAction> {
        self.state.agenda.open_tickets()
    }

    /// Goes on from a saved state. If the tree that it was running has changed, that starts again.
    ///
    /// # Errors
    /// When `rules` lack the mind's archetype or its running action.
    pub fn restore(saved: SavedMind, rules: &Behaviour) -> Result<Self, PayloadError> {
        let SavedMind { archetype, has_body, me, state, controller } = saved;
        let kind = rules.blueprint(&archetype)?.clone();

        let controller = Controller::restore(controller, rules, &kind)?;
        let mut mind = Self { rules: rules.clone(), kind, has_body, me, state, controller };
        mind.reserve();
        Ok(mind)
    }
}
