//! The systems, which are the actors with no body: the director, and a purpose selector for each layer.
//!
//! They are polled by hand as NPCs are, in three lanes: the director's, the upper selectors' and the behaviour
//! selector's. The thread that runs the frame takes these, while its workers start on the NPCs.

mod selector_lane;
mod system_slot;

use super::actors::{AnySystem, SystemLaneContext, SystemRequest};
use crate::api::Misfit;
use crate::records::StageRecord;
use crate::trace::{Envelope, Tracer};
use greenroom_mind::internal::selector_budget;
use greenroom_mind::internal::{Director, Letter, Outbox, Selector, SystemId, SystemMessage};
use greenroom_mind::{Behaviour, DirectorView, Purpose};
use greenroom_world::{Name, Snapshot};
use parking_lot::Mutex;
use selector_lane::SelectorLane;
use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;
use system_slot::SystemSlot;

pub(crate) struct Systems {
    /// The messages that the systems will read in the next frame.
    pub mail: Vec<SystemMessage>,
    director: Option<SystemSlot>,
    /// The lane of the upper layers' selectors, and the lane of the behaviour selector.
    selectors: [SelectorLane; 2],
    context: Arc<Mutex<SystemLaneContext>>,
    seed: u64,
}

/// A copy of the systems' state, for a save or a checkpoint.
#[derive(Clone, Debug)]
pub(crate) struct SystemsState {
    pub mail: Vec<SystemMessage>,
    pub director: Option<Director>,
    pub selectors: Vec<Selector>,
}

impl SystemsState {
    /// Reads the state from a save. If the content now has another number of layers, the selectors start afresh. A
    /// purpose that is gone ends by itself.
    pub fn restore(record: &StageRecord, behaviour: &Behaviour, misfits: &mut Vec<Misfit>) -> Self {
        let mut mail: Vec<SystemMessage> = record.memos.iter().cloned().map(SystemMessage::restore).collect();
        let then = record.selectors.len();
        let now = behaviour.layers().len();
        let selectors: Vec<Selector> = if then == now {
            record
                .selectors
                .iter()
                .zip(0..)
                .map(|(it, layer)| Selector::restore(it.clone(), layer, behaviour))
                .collect()
        } else {
            let what = format!("the save has {then} layers of purposes and the content {now}, so all of them end");
            misfits.push(Misfit::general(what));
            mail.retain(|memo| matches!(memo.to(), SystemId::Director | SystemId::Selector(0)));
            Selector::for_each_layer(behaviour).collect()
        };
        let running: BTreeSet<Name> = selectors.iter().flat_map(Selector::purposes).map(|it| it.address).collect();
        let gone = running.iter().filter(|address| !behaviour.has_purpose(address));
        misfits.extend(gone.map(|address| Misfit::general(format!("the purpose `{address}` is gone, so it ends"))));
        Self { mail, director: record.director.clone().map(Director::restore), selectors }
    }
}

impl Systems {
    pub fn new(world: Arc<Snapshot>, behaviour: &Behaviour, seed: u64) -> Self {
        let selectors = Selector::for_each_layer(behaviour).collect();
        Self::from_state(SystemsState { mail: Vec::new(), director: None, selectors }, world, behaviour, seed)
    }

    pub fn from_state(state: SystemsState, world: Arc<Snapshot>, behaviour: &Behaviour, seed: u64) -> Self {
        let SystemsState { mail, director, selectors: mut upper } = state;
        let context = Arc::new(Mutex::new(SystemLaneContext::new(world, behaviour.clone())));
        let lowest_layer = upper.len() - 1;
        let lowest = SelectorLane::new(lowest_layer, upper.split_off(lowest_layer), &context);
        let director = director.map(|director| SystemSlot::new(AnySystem::Director(director), &context));
        let upper = SelectorLane::new(0, upper, &context);
        let mut systems = Self { mail, director, selectors: [upper, lowest], context, seed };
        systems.start_or_stop_director(behaviour);
        systems
    }

    pub fn state(&mut self) -> SystemsState {
        SystemsState { mail: self.mail.clone(), director: self.copy_director(), selectors: self.copy_selectors() }
    }

    pub fn reload(&mut self, behaviour: &Behaviour) {
        self.context.lock().behaviour = behaviour.clone();
        for slot in self.selectors.iter_mut().flat_map(|lane| &mut lane.slots) {
            slot.send(SystemRequest::Reload);
        }
        self.start_or_stop_director(behaviour);
    }

    /// Gives each system its turn.
    pub fn run(&mut self, world: &Arc<Snapshot>, tracer: &Tracer) {
        let mut context = self.context.lock();
        context.world = world.clone();
        context.out.tracing = tracer.is_listening();
        // A frame of a skip stands for about sixty ordinary ones.
        let budget = selector_budget(&context.behaviour) * if world.is_skipping() { 60 } else { 1 };
        drop(context);

        let now = world.time();
        let mut mail = mem::take(&mut self.mail);
        if let Some(director) = &mut self.director {
            for message in mail.extract_if(.., |message| message.to() == SystemId::Director) {
                director.send(SystemRequest::Deliver(message));
            }
            while director.status.wake_at <= now {
                director.send(SystemRequest::Tick);
            }
            self.mail.append(&mut self.context.lock().out.system_messages);
        }
        for lane in &mut self.selectors {
            lane.run(now, budget, &mut mail, &mut self.mail);
        }
        // What is left was for the director.
        for _ in mail {
            let envelope = || Envelope { from: Letter::GAME, to: Director::NAME, kind: Name::literal("memo") };
            tracer.dead_letter(None, [None; 2], &envelope, "the content has no [director]");
        }

        let ts = tracer.ts();
        for record in &mut self.context.lock().out.records {
            record.ts = ts;
        }
    }

    /// Lends out what the systems have produced, and their mail for the next frame.
    pub fn collect(&mut self, collect: impl FnOnce(&mut Outbox, &mut Vec<SystemMessage>)) {
        collect(&mut self.context.lock().out, &mut self.mail);
    }

    pub fn purposes(&mut self) -> Vec<Purpose> {
        self.copy_selectors().iter().flat_map(Selector::purposes).collect()
    }

    pub fn director_view(&mut self) -> Option<DirectorView> {
        self.copy_director()?.view(&self.context.lock().behaviour)
    }

    /// There is a director for just as long as the content has one.
    fn start_or_stop_director(&mut self, behaviour: &Behaviour) {
        if self.director.is_none() || !behaviour.has_director() {
            let now = self.context.lock().world.time();
            let director = Director::new(behaviour, self.seed, now);
            self.director = director.map(|director| SystemSlot::new(AnySystem::Director(director), &self.context));
        }
    }

    fn copy_director(&mut self) -> Option<Director> {
        match self.director.as_mut()?.copy()? {
            AnySystem::Director(director) => Some(director),
            AnySystem::Selector(_) => None,
        }
    }

    pub fn copy_selectors(&mut self) -> Vec<Selector> {
        let mut selectors = Vec::new();
        for slot in self.selectors.iter_mut().flat_map(|lane| &mut lane.slots) {
            if let Some(AnySystem::Selector(selector)) = slot.copy() {
                selectors.push(selector);
            }
        }
        selectors
    }
}
