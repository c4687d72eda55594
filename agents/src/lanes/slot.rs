use super::actor::NpcActor;
use super::desk::{Answer, Cue, Desk};
use super::{MindCopy, SavedMind, life::Life};
use crate::{Error, Result};
use greenroom_mind::{Due, Haunts, Mind};
use greenroom_world::EntityId;
use kameo::message::Message;
use std::sync::{Arc, Weak};

/// One NPC's actor in its lane. Every method needs the lane's desk to be laid out.
pub(super) struct Slot {
    pub id: EntityId,
    pub due: Due,
    life: Life<NpcActor>,
    haunts: (Haunts, usize),
    /// A copy of the mind as it is now, while a checkpoint has one. An NPC that has had no turn since needs no other.
    copy: Weak<MindCopy>,
}

impl Slot {
    pub fn start(mind: Box<Mind>) -> Self {
        let (id, due) = (mind.id(), mind.due());
        let mut slot = Self { id, due, haunts: Default::default(), copy: Weak::new(), life: Life::new(NpcActor(mind)) };
        slot.poll(None);
        slot
    }

    pub fn poll(&mut self, cue: Option<Cue>) {
        if !matches!(cue, Some(Cue::View | Cue::Portray | Cue::Save)) {
            self.copy = Weak::new();
        }
        Desk::with(|desk| {
            (desk.cue, desk.due) = (cue, self.due);
            desk.out.beacon.enter(Some(self.id));
        });
        self.life.poll();
        self.due = Desk::with(|desk| {
            desk.out.beacon.leave();
            if let Some(haunts) = desk.haunts.take() {
                self.haunts = haunts;
            }
            desk.due
        });
    }

    /// Starts what its next tick will read on its way to the cache.
    #[inline]
    pub fn prefetch(&self) {
        self.life.prefetch(self.haunts.1);
        self.haunts.0.prefetch();
    }

    pub fn ask(&mut self, cue: Cue) -> Option<Answer> {
        self.poll(Some(cue));
        Desk::with(|desk| desk.answer.take())
    }

    /// Has the actor handle one message at once, so that its mailbox never fills.
    pub fn deliver<M: Send + 'static>(&mut self, message: M) -> bool
    where
        NpcActor: Message<M>,
    {
        let accepted = self.life.tell(message);
        self.poll(None);
        accepted
    }

    pub fn save(&mut self) -> Result<SavedMind> {
        match self.ask(Cue::Save) {
            Some(Answer::Saved(saved)) => Ok(*saved),
            other => Err(self.failure(other)),
        }
    }

    pub fn copy(&mut self) -> Result<Arc<MindCopy>> {
        if let Some(copy) = self.copy.upgrade() {
            return Ok(copy);
        }
        match self.ask(Cue::Copy) {
            Some(Answer::Copy(copy)) => {
                self.copy = Arc::downgrade(&copy);
                Ok(copy)
            }
            other => Err(self.failure(other)),
        }
    }

    /// The actor takes on the mind in the copy, which may be another NPC's. Its running actions aren't stopped.
    pub fn restore(&mut self, copy: &Arc<MindCopy>) {
        if self.copy.as_ptr() != Arc::as_ptr(copy) {
            self.id = copy.mind().id();
            self.poll(Some(Cue::Restore(copy.clone())));
            self.copy = Arc::downgrade(copy);
        }
    }

    /// Ends the actor without stopping any action or ending any order.
    pub fn abandon(mut self) {
        self.poll(Some(Cue::Abandon));
        self.stop();
    }

    fn failure(&self, answer: Option<Answer>) -> Error {
        let cause = match answer {
            Some(Answer::Failed(cause)) => cause,
            _ => "its actor has ended".to_owned(),
        };
        Error::Save(format!("`{}` can't be saved: {cause}", Desk::with(|desk| desk.world.name_or_id(self.id))))
    }

    pub fn stop(mut self) {
        self.life.kill();
        self.poll(None);
    }
}
