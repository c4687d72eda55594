//! A mind at rest: saved with its stage, or on its own.

use super::{Mind, State};
use crate::action::{Controller, SavedController};
use crate::{Behaviour, Control, Entry, GameAction, Outcome, PayloadError, TalkEnding, turn::Identity, turn::Turn};
use greenroom_world::{EntityId, Name};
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

    /// What it was spawned as.
    pub fn archetype(&self) -> &Name {
        &self.archetype
    }

    /// Those whom its memories and its blackboard are of.
    pub fn acquaintances(&self) -> Vec<EntityId> {
        let mut known: Vec<EntityId> = self.state.senses.memories.iter().filter_map(|memory| memory.subject).collect();
        for (_, entry) in self.state.board.iter() {
            if let Entry::Value(value) = entry {
                value.map_entities(&mut |id| Some(*known.push_mut(id)));
            }
        }
        known
    }
}

impl Mind {
    /// Copies out the mind's state, in mid-action if need be.
    ///
    /// # Errors
    /// When the running action's state can't be written and read back as JSON.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn open_tickets(&self) -> impl Iterator<Item = &GameAction> {
        self.state.agenda.open_tickets()
    }

    /// Goes on from a saved state, and tells in a few words of whatever no longer fits `rules`.
    ///
    /// What it was doing starts again if that has changed or is gone. With its archetype gone, it has no brain,
    /// reflexes or tactics until content has that again.
    #[doc(hidden)]
    pub fn restore(saved: SavedMind, rules: &Behaviour) -> (Self, Vec<String>) {
        let (SavedMind { archetype, has_body, me, state, controller }, mut misfits) = (saved, Vec::new());
        let kind = rules.blueprint(&archetype).cloned().unwrap_or_else(|_| {
            misfits.push(format!("has the archetype `{archetype}`, which is gone, so it has no brain"));
            rules.stand_in(&archetype, has_body)
        });
        let controller = Controller::restore(controller, rules, &kind, &mut misfits);
        let mut mind = Self { rules: rules.clone(), kind, has_body, me, state, controller };
        mind.reserve();
        (mind, misfits)
    }

    /// For a restored mind whose NPC was stopped and has been `away` for so many seconds. In its next turn its actions
    /// start again with the state that they had, and their time goes on from where it was.
    #[doc(hidden)]
    pub fn come_back(&mut self, away: f64) {
        self.state.is_back = true;
        self.state.pace = Default::default();
        self.state.reflexes.pose = None;
        self.state.agenda.come_back(away);
        self.state.legs.come_back();
    }

    /// For a new mind on another stage: takes on a saved one's memories and blackboard. `here` gives an entity's id on this
    /// stage, whose time is `ahead` by so many seconds.
    #[doc(hidden)]
    pub fn inherit(&mut self, saved: &SavedMind, ahead: f64, mut here: impl FnMut(EntityId) -> Option<EntityId>) {
        self.state.senses.memories.inherit(&saved.state.senses.memories, ahead, &mut here);
        for (key, entry) in saved.state.board.iter() {
            let entry = match entry {
                Entry::Value(value) => Entry::Value(value.map_entities(&mut here)),
                custom => custom.clone(),
            };
            self.state.board.set(key, Some(entry));
        }
    }

    /// For a mind whose selectors have started afresh.
    #[doc(hidden)]
    pub fn forget_purpose(&mut self) {
        self.controller.serve(&mut self.state, None);
    }
}

impl State {
    /// Whoever it was working for or talking to has had to do without it.
    pub(super) fn settle_back(&mut self, turn: &mut Turn, controller: &mut Controller) {
        controller.assign(turn, self, None);
        self.agenda.report(Control::Purpose, turn, Outcome::Cancelled);
        controller.serve(self, None);
        self.leave_talk(turn, controller, TalkEnding::Gone);
        controller.start_again(turn, self);
    }
}
