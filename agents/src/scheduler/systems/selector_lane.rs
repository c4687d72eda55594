//! A lane of purpose selectors, which drains from its lowest layer up.

use super::system_slot::SystemSlot;
use crate::scheduler::actors::{AnySystem, SystemLaneContext, SystemRequest};
use greenroom_mind::internal::{Backlog, Selector, SystemId, SystemMessage};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;

/// The selectors of neighbouring layers. A message from one of them to another arrives at once, and any other in the
/// next frame.
pub(super) struct SelectorLane {
    /// The layer of the first selector.
    top: usize,
    pub slots: Vec<SystemSlot>,
    context: Arc<Mutex<SystemLaneContext>>,
    inbox: VecDeque<SystemMessage>,
}

impl SelectorLane {
    pub fn new(top: usize, selectors: Vec<Selector>, context: &Arc<Mutex<SystemLaneContext>>) -> Self {
        let slots =
            selectors.into_iter().map(|selector| SystemSlot::new(AnySystem::Selector(selector), context)).collect();
        Self { top, slots, context: context.clone(), inbox: VecDeque::new() }
    }

    /// Takes the lane's own messages out of `mail`, and adds to `sent` those that it has for other lanes.
    ///
    /// Each kind of work has `budget` to itself, so that new occurrences can't starve what is running, or the reverse.
    pub fn run(&mut self, now: f64, budget: u32, mail: &mut Vec<SystemMessage>, sent: &mut Vec<SystemMessage>) {
        let own: Vec<SystemMessage> = mail.extract_if(.., |message| self.slot_for(message).is_some()).collect();
        self.inbox.extend(own);
        self.deliver(sent);
        for at in (0..self.slots.len()).rev() {
            self.context.lock().budget = budget;
            // A panic ends a tick early, so it may take several.
            while self.slots[at].status.wake_at <= now && self.has_budget() {
                self.slots[at].send(SystemRequest::Tick);
                self.deliver(sent);
            }
            if self.slots[at].status.has_upkeep {
                self.drain(at, Backlog::Upkeep, budget, sent);
            }
        }
        self.drain(0, Backlog::New, budget, sent);
    }

    /// Works off one selector's backlog, but only while no layer below it has anything new.
    fn drain(&mut self, at: usize, backlog: Backlog, budget: u32, sent: &mut Vec<SystemMessage>) {
        self.context.lock().budget = budget;
        while self.has_budget() {
            let from = if backlog == Backlog::New { at } else { at + 1 };
            if let Some(lowest) = self.slots[from..].iter_mut().rfind(|slot| slot.status.has_new) {
                lowest.send(SystemRequest::Work(Backlog::New));
            } else if backlog == Backlog::Upkeep && self.slots[at].status.has_upkeep {
                self.slots[at].send(SystemRequest::Work(Backlog::Upkeep));
            } else {
                return;
            }
            self.deliver(sent);
        }
    }

    /// Delivers messages, and the messages that those cause, until none is left.
    fn deliver(&mut self, sent: &mut Vec<SystemMessage>) {
        loop {
            self.inbox.extend(self.context.lock().out.system_messages.drain(..));
            let Some(message) = self.inbox.pop_front() else { return };
            match self.slot_for(&message) {
                Some(at) => self.slots[at].send(SystemRequest::Deliver(message)),
                None => sent.push(message),
            }
        }
    }

    /// The index of a message's addressee, if that is in this lane.
    fn slot_for(&self, message: &SystemMessage) -> Option<usize> {
        let SystemId::Selector(layer) = message.to() else { return None };
        usize::from(layer).checked_sub(self.top).filter(|&at| at < self.slots.len())
    }

    fn has_budget(&self) -> bool {
        self.context.lock().budget > 0
    }
}
