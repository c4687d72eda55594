use super::actor::NpcActor;
use super::desk::{Answer, Cue, Desk};
use super::held::{HeldMind, SharedMind};
use super::life::Life;
use crate::{Error, Result};
use greenroom_mind::{Due, ExactMind, Haunts, Mind, records::MindRecord};
use greenroom_world::{EntityId, Name};
use kameo::message::Message;

/// One NPC's actor in its lane. Every method needs the lane's desk to be laid out.
pub(super) struct Slot {
    pub id: EntityId,
    pub due: Due,
    life: Life<NpcActor>,
    haunts: (Haunts, usize),
}

/// What a save takes of one NPC's mind.
pub(crate) struct SavedMind {
    pub id: EntityId,
    pub name: Name,
    pub record: MindRecord,
    pub exact: ExactMind,
}

/// What a checkpoint keeps of one NPC's mind. With its id and its times at hand, restoring it reads none of the mind.
pub(crate) struct MindCopy {
    pub id: EntityId,
    due: Due,
    pub mind: SharedMind,
}

impl Slot {
    pub fn start(mind: Mind) -> Self {
        Self::resume(&MindCopy { id: mind.id(), due: mind.due(), mind: SharedMind::new(mind) })
    }

    pub fn resume(copy: &MindCopy) -> Self {
        let life = Life::new(NpcActor(HeldMind::new(copy.mind.clone())));
        let mut slot = Self { id: copy.id, due: copy.due, haunts: Default::default(), life };
        slot.poll(None);
        slot
    }

    pub fn poll(&mut self, cue: Option<Cue>) {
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

    /// Likewise for the actor alone.
    pub fn prefetch_actor(&self) {
        self.life.prefetch(self.haunts.1);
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
            Some(Answer::Saved(saved)) => {
                let (name, record, exact) = *saved;
                Ok(SavedMind { id: self.id, name, record, exact })
            }
            other => Err(self.failure(other)),
        }
    }

    pub fn copy(&mut self, spare: Option<MindCopy>) -> Result<MindCopy> {
        match self.ask(Cue::Share(spare.map(|spare| spare.mind))) {
            Some(Answer::Shared(mind)) => Ok(MindCopy { id: self.id, due: self.due, mind }),
            other => Err(self.failure(other)),
        }
    }

    /// The actor takes on the mind in the copy, which may be another NPC's. Its running actions aren't stopped.
    pub fn restore(&mut self, copy: &MindCopy) {
        self.id = copy.id;
        self.due = copy.due;
        self.poll(Some(Cue::Restore(copy.mind.clone())));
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
