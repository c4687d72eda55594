//! Commands that reach an NPC's mind: messages, stimuli, orders and threats.

use super::Handle;
use crate::api::{Command, Error, Result};
use greenroom_mind::{Address, Key, Mail, Message, Order, Payload, Stimulus, Storable, Threat, Ticket};
use greenroom_world::{EntityId, Name, Ray};

impl Handle {
    /// Sends one of the game's own messages to an NPC, or to all [within a radius](Address::within).
    pub fn tell<M: Message>(&self, to: impl Into<Address>, message: &M) -> Result<()> {
        self.post(to, Mail::Custom(Payload::new(M::NAME, message)?))
    }

    /// Gives a stimulus to an NPC, such as damage, or to all [within a radius](Address::within), such as a sound.
    pub fn stimulate(&self, to: impl Into<Address>, stimulus: Stimulus) -> Result<()> {
        self.post(to, Mail::Stimulus(stimulus))
    }

    /// Wipes an NPC's memories, suspicions and enemy. What is still in sight is noticed anew, and a fright wears off as
    /// usual.
    pub fn forget(&self, npc: impl Into<Address>) -> Result<()> {
        self.post(npc, Mail::Forget)
    }

    /// Takes control of an NPC until an [`Action`](greenroom_mind::Action) or a [`Node`](greenroom_mind::Node) ends.
    /// It replaces an earlier order, and a reflex may pause it.
    pub fn order(&self, npc: impl Into<Address>, order: impl Order) -> Result<()> {
        self.post(npc, Mail::Order { action: order.payload()?, interruptible: true })
    }

    /// Like [`order`](Self::order), but no new reflex starts and the NPC turns to nothing until it ends.
    pub fn order_uninterrupted(&self, npc: impl Into<Address>, order: impl Order) -> Result<()> {
        self.post(npc, Mail::Order { action: order.payload()?, interruptible: false })
    }

    /// Says that the game has performed a [game action](greenroom_mind::GameAction). A ticket whose action
    /// has ended, or whose NPC is gone, is ignored.
    pub fn finish_action(&self, ticket: Ticket, succeeded: bool) -> Result<()> {
        match self.post(ticket.npc(), Mail::Finish { ticket, succeeded }) {
            Err(Error::Stale(_) | Error::Away(_) | Error::NotAnNpc(_)) => Ok(()),
            other => other,
        }
    }

    /// Writes on an NPC's blackboard. `None`, or NaN, clears the entry.
    pub fn set_blackboard<T: Storable>(
        &self,
        npc: impl Into<Address>,
        key: Key<T>,
        value: impl Into<Option<T>>,
    ) -> Result<()> {
        let entry = value.into().map_or(Ok(None), T::into_entry)?;
        self.post(npc, Mail::Note { key: Name::literal(key.name()), entry })
    }

    /// Cancels an NPC's order, if it has one, and hands control back.
    pub fn cancel_order(&self, npc: impl Into<Address>) -> Result<()> {
        self.post(npc, Mail::CancelOrder)
    }

    /// Aims along a ray. Call it in each frame that the player aims.
    ///
    /// The nearest NPC on the ray, if no wall is nearer, is threatened and returned. It answers at
    /// once, even in mid-frame: see [`Stage::reactions`](crate::Stage::reactions). The ray meets
    /// NPCs where the [snapshot](Self::snapshot) has them.
    pub fn aim(&self, by: EntityId, ray: Ray) -> Result<Option<EntityId>> {
        self.send(Command::Aim { by, ray })
    }

    /// Like [`aim`](Self::aim), for a game that has cast its own ray. The NPC must have had a frame.
    pub fn threaten(&self, npc: EntityId, threat: Threat) -> Result<()> {
        self.submit(Command::Threaten { npc, threat })
    }
}
