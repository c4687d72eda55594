//! A selector or the director, as a kameo actor that is polled by hand.

use crate::lanes::{Life, text_of};
use greenroom_mind::{Behaviour, Memo, Officer, Outbox, Session};
use greenroom_world::Snapshot;
use kameo::actor::{Actor, ActorRef, WeakActorRef};
use kameo::error::{ActorStopReason, Infallible, PanicError};
use kameo::message::{Context, Message};
use parking_lot::Mutex;
use std::{ops::ControlFlow, sync::Arc};

/// All that passes between a lane and its officers. Only the thread that runs the lane takes the lock.
pub(super) struct Table {
    pub world: Arc<Snapshot>,
    pub rules: Behaviour,
    pub out: Outbox,
    pub budget: u32,
    /// Of the officer that was polled last.
    agenda: Agenda,
}

/// What an officer has to do, so that one with nothing needn't be polled.
#[derive(Clone, Copy, Default)]
pub(super) struct Agenda {
    pub wake_at: f64,
    pub has_new: bool,
    pub has_upkeep: bool,
}

pub(super) trait Holder: Officer {
    fn agenda(&self) -> Agenda;
}

/// One officer in its lane.
pub(super) struct Seat<O: Holder> {
    pub agenda: Agenda,
    life: Life<OfficeActor<O>>,
    table: Arc<Mutex<Table>>,
}

struct OfficeActor<O> {
    officer: O,
    table: Arc<Mutex<Table>>,
}

struct Job<O>(fn(&mut O, Session));

/// Between frames, a call for a copy of its state.
struct CopyTo<O>(flume::Sender<O>);

impl Table {
    pub fn new(world: Arc<Snapshot>, rules: Behaviour) -> Arc<Mutex<Self>> {
        Arc::new(Mutex::new(Self { world, rules, out: Outbox::default(), budget: 0, agenda: Agenda::default() }))
    }
}

impl<O: Holder> Seat<O> {
    pub fn new(officer: O, table: &Arc<Mutex<Table>>) -> Self {
        let agenda = officer.agenda();
        let mut life = Life::new(OfficeActor { officer, table: table.clone() });
        life.poll();
        Self { agenda, life, table: table.clone() }
    }

    pub fn deliver(&mut self, memo: Memo) {
        self.send(memo);
    }

    pub fn work(&mut self, job: fn(&mut O, Session)) {
        self.send(Job(job));
    }

    pub fn copy(&mut self) -> Option<O> {
        let (sender, copy) = flume::bounded(1);
        self.life.tell(CopyTo(sender));
        self.life.poll();
        copy.try_recv().ok()
    }

    fn send<M: Send + 'static>(&mut self, message: M)
    where
        OfficeActor<O>: Message<M>,
    {
        // Were the actor to end without a word, its lane would otherwise wait for its work for ever.
        self.table.lock().agenda = Agenda { wake_at: f64::INFINITY, ..Agenda::default() };
        self.life.tell(message);
        self.life.poll();
        self.agenda = self.table.lock().agenda;
    }
}

impl<O: Holder> OfficeActor<O> {
    fn act(&mut self, act: impl FnOnce(&mut O, Session)) {
        let Table { world, rules, out, budget, agenda } = &mut *self.table.lock();
        act(&mut self.officer, Session { world, rules, out, budget });
        *agenda = self.officer.agenda();
    }
}

impl<O: Holder> Actor for OfficeActor<O> {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(actor: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(actor)
    }

    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        self.act(|officer, session| officer.fault(text_of(&error), session));
        Ok(ControlFlow::Continue(()))
    }
}

impl<O: Holder> Message<Memo> for OfficeActor<O> {
    type Reply = ();

    async fn handle(&mut self, memo: Memo, _: &mut Context<Self, ()>) {
        self.act(|officer, session| officer.receive(memo, session));
    }
}

impl<O: Holder> Message<Job<O>> for OfficeActor<O> {
    type Reply = ();

    async fn handle(&mut self, Job(job): Job<O>, _: &mut Context<Self, ()>) {
        self.act(job);
    }
}

impl<O: Holder> Message<CopyTo<O>> for OfficeActor<O> {
    type Reply = ();

    async fn handle(&mut self, CopyTo(sender): CopyTo<O>, _: &mut Context<Self, ()>) {
        let _ = sender.try_send(self.officer.clone());
    }
}
