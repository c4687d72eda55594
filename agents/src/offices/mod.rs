//! The actors with no body: the director, and a purpose selector for each layer.
//!
//! They are polled by hand as NPCs are, in three lanes: the director's, the upper selectors' and the behaviour
//! selector's. The thread that runs the frame takes these, while its helpers start on the NPCs.

mod actor;
mod selectors;

use crate::{Misfit, records::StageRecord, trace::Journal};
use actor::{Agenda, Holder, Seat, Table};
use greenroom_mind::{Behaviour, Director, DirectorView, Letter, Memo, Office, Officer, Outbox, Purpose, Selector};
use greenroom_world::{Name, Snapshot};
use parking_lot::Mutex;
use selectors::SelectorLane;
use std::{collections::BTreeSet, mem, sync::Arc};

impl Holder for Director {
    fn agenda(&self) -> Agenda {
        Agenda { wake_at: self.wake_at(), ..Agenda::default() }
    }
}

pub(crate) struct Offices {
    /// For the next frame.
    pub mail: Vec<Memo>,
    director: Option<Seat<Director>>,
    /// The upper layers', and the behaviours'.
    selectors: [SelectorLane; 2],
    table: Arc<Mutex<Table>>,
    seed: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct OfficesState {
    pub mail: Vec<Memo>,
    pub director: Option<Director>,
    pub selectors: Vec<Selector>,
}

impl OfficesState {
    /// If the content has another number of layers now, the selectors start afresh. A purpose that is gone ends by itself.
    pub fn restore(record: &StageRecord, rules: &Behaviour, misfits: &mut Vec<Misfit>) -> Self {
        let mut mail: Vec<Memo> = record.memos.iter().cloned().map(Memo::restore).collect();
        let (then, now) = (record.selectors.len(), rules.layers().len());
        let selectors: Vec<Selector> = if then == now {
            record.selectors.iter().zip(0..).map(|(it, layer)| Selector::restore(it.clone(), layer, rules)).collect()
        } else {
            let what = format!("the save has {then} layers of purposes and the content {now}, so all of them end");
            misfits.push(Misfit::general(what));
            mail.retain(|memo| matches!(memo.to(), Office::Director | Office::Selector(0)));
            Selector::for_each_layer(rules).collect()
        };
        let running: BTreeSet<Name> = selectors.iter().flat_map(Selector::purposes).map(|it| it.address).collect();
        let gone = running.iter().filter(|address| !rules.has_purpose(address));
        misfits.extend(gone.map(|address| Misfit::general(format!("the purpose `{address}` is gone, so it ends"))));
        Self { mail, director: record.director.clone().map(Director::restore), selectors }
    }
}

impl Offices {
    pub fn new(world: Arc<Snapshot>, rules: &Behaviour, seed: u64) -> Self {
        let selectors = Selector::for_each_layer(rules).collect();
        Self::seat(OfficesState { mail: Vec::new(), director: None, selectors }, world, rules, seed)
    }

    pub fn state(&mut self) -> OfficesState {
        let director = self.director.as_mut().and_then(Seat::copy);
        OfficesState { mail: self.mail.clone(), director, selectors: self.copy_selectors().collect() }
    }

    pub fn reload(&mut self, rules: &Behaviour) {
        self.table.lock().rules = rules.clone();
        for seat in self.selectors.iter_mut().flat_map(|lane| &mut lane.seats) {
            seat.work(|selector, session| selector.reload(session.rules));
        }
        self.staff(rules);
    }

    /// Gives each its turn.
    pub fn run(&mut self, world: &Arc<Snapshot>, journal: &Journal) {
        let mut table = self.table.lock();
        (table.world, table.out.tracing) = (world.clone(), journal.is_listening());
        let (budget, now, mut mail) = (table.rules.selector_budget(), world.time(), mem::take(&mut self.mail));
        drop(table);

        if let Some(director) = &mut self.director {
            mail.extract_if(.., |memo| memo.to() == Office::Director).for_each(|memo| director.deliver(memo));
            while director.agenda.wake_at <= now {
                director.work(Director::tick);
            }
            self.mail.append(&mut self.table.lock().out.memos);
        }
        self.selectors.iter_mut().for_each(|lane| lane.run(now, budget, &mut mail, &mut self.mail));
        for _ in mail {
            let names = || [Letter::GAME, Director::NAME, Name::literal("memo")];
            journal.undelivered(None, [None; 2], names, "the content has no [director]");
        }

        let ts = journal.ts();
        self.table.lock().out.records.iter_mut().for_each(|record| record.ts = ts);
    }

    /// Lends out what they have produced, and their mail for the next frame.
    pub fn collect(&mut self, collect: impl FnOnce(&mut Outbox, &mut Vec<Memo>)) {
        collect(&mut self.table.lock().out, &mut self.mail);
    }

    pub fn purposes(&mut self) -> Vec<Purpose> {
        self.copy_selectors().flat_map(|selector| selector.purposes().collect::<Vec<_>>()).collect()
    }

    pub fn director(&mut self) -> Option<DirectorView> {
        self.director.as_mut()?.copy()?.view(&self.table.lock().rules)
    }

    pub fn seat(saved: OfficesState, world: Arc<Snapshot>, rules: &Behaviour, seed: u64) -> Self {
        let (OfficesState { mail, director, selectors: mut upper }, table) = (saved, Table::new(world, rules.clone()));
        let lowest = upper.len() - 1;
        let behaviours = SelectorLane::new(lowest, upper.split_off(lowest), &table);
        let (director, upper) = (director.map(|it| Seat::new(it, &table)), SelectorLane::new(0, upper, &table));
        let mut offices = Self { mail, director, selectors: [upper, behaviours], table, seed };
        offices.staff(rules);
        offices
    }

    /// There is a director for just as long as the content has one.
    fn staff(&mut self, rules: &Behaviour) {
        let now = self.table.lock().world.time();
        let hire = || Director::new(rules, self.seed, now).map(|director| Seat::new(director, &self.table));
        self.director = self.director.take().filter(|_| rules.has_director()).or_else(hire);
    }

    fn copy_selectors(&mut self) -> impl Iterator<Item = Selector> {
        self.selectors.iter_mut().flat_map(|lane| &mut lane.seats).filter_map(Seat::copy)
    }
}
