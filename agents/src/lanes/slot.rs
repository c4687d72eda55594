use super::actor::NpcActor;
use super::desk::{Answer, Cue, Desk};
use super::life::Life;
use crate::{Error, Result};
use greenroom_mind::{Due, Haunts, Mind, SavedMind};
use greenroom_world::EntityId;
use kameo::message::Message;

/// One NPC's actor in its lane. Every method needs the lane's desk to be laid out.
pub(super) struct Slot {
    pub id: EntityId,
    pub due: Due,
    life: Life<NpcActor>,
    haunts: (Haunts, usize),
}

impl Slot {
    pub fn start(mind: Box<Mind>) -> Self {
        let mut slot =
            Self { id: mind.id(), due: mind.due(), haunts: Default::default(), life: Life::new(NpcActor(mind)) };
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
        let cause = match self.ask(Cue::Save) {
            Some(Answer::Saved(Ok(mind))) => return Ok(*mind),
            Some(Answer::Saved(Err(cause))) => cause,
            _ => "its actor has ended".to_owned(),
        };
        Err(Error::Save(format!("`{}` can't be saved: {cause}", Desk::with(|desk| desk.world.name_or_id(self.id)))))
    }

    pub fn stop(mut self) {
        self.life.kill();
        self.poll(None);
    }
}
