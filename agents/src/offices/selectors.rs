//! A lane of selectors, which drains from its lowest layer up.

use super::actor::{Agenda, Holder, Seat, Table};
use greenroom_mind::{Backlog, Memo, Office, Officer, Selector};
use parking_lot::Mutex;
use std::{collections::VecDeque, sync::Arc};

impl Holder for Selector {
    fn agenda(&self) -> Agenda {
        Agenda { wake_at: self.wake_at(), has_new: self.has(Backlog::New), has_upkeep: self.has(Backlog::Upkeep) }
    }
}

/// Selectors of neighbouring layers. A memo from one to another arrives at once, and all others in the next frame.
pub(super) struct SelectorLane {
    /// The layer of the first.
    top: usize,
    pub seats: Vec<Seat<Selector>>,
    table: Arc<Mutex<Table>>,
    inbox: VecDeque<Memo>,
}

impl SelectorLane {
    pub fn new(top: usize, selectors: Vec<Selector>, table: &Arc<Mutex<Table>>) -> Self {
        let seats = selectors.into_iter().map(|selector| Seat::new(selector, table)).collect();
        Self { top, seats, table: table.clone(), inbox: VecDeque::new() }
    }

    /// Takes its own memos out of `mail`, and adds to `sent` those that it has for others.
    ///
    /// Each kind of work has `budget` to itself, so that new occurrences can't starve what is running, or the reverse.
    pub fn run(&mut self, now: f64, budget: u32, mail: &mut Vec<Memo>, sent: &mut Vec<Memo>) {
        let own: Vec<Memo> = mail.extract_if(.., |memo| self.seat_of(memo).is_some()).collect();
        self.inbox.extend(own);
        self.deliver(sent);
        for at in (0..self.seats.len()).rev() {
            self.table.lock().budget = budget;
            // A panic ends a tick early.
            while self.seats[at].agenda.wake_at <= now && self.has_budget() {
                self.seats[at].work(Selector::tick);
                self.deliver(sent);
            }
            if self.seats[at].agenda.has_upkeep {
                self.drain(at, Backlog::Upkeep, budget, sent);
            }
        }
        self.drain(0, Backlog::New, budget, sent);
    }

    /// Works off one selector's backlog, but only while no layer below it has anything new.
    fn drain(&mut self, at: usize, backlog: Backlog, budget: u32, sent: &mut Vec<Memo>) {
        self.table.lock().budget = budget;
        while self.has_budget() {
            let from = if backlog == Backlog::New { at } else { at + 1 };
            if let Some(lowest) = self.seats[from..].iter_mut().rfind(|seat| seat.agenda.has_new) {
                lowest.work(|selector, session| selector.work(Backlog::New, session));
            } else if backlog == Backlog::Upkeep && self.seats[at].agenda.has_upkeep {
                self.seats[at].work(|selector, session| selector.work(Backlog::Upkeep, session));
            } else {
                return;
            }
            self.deliver(sent);
        }
    }

    fn deliver(&mut self, sent: &mut Vec<Memo>) {
        loop {
            self.inbox.extend(self.table.lock().out.memos.drain(..));
            let Some(memo) = self.inbox.pop_front() else { return };
            match self.seat_of(&memo) {
                Some(at) => self.seats[at].deliver(memo),
                None => sent.push(memo),
            }
        }
    }

    fn seat_of(&self, memo: &Memo) -> Option<usize> {
        let Office::Selector(layer) = memo.to() else { return None };
        usize::from(layer).checked_sub(self.top).filter(|&at| at < self.seats.len())
    }

    fn has_budget(&self) -> bool {
        self.table.lock().budget > 0
    }
}
