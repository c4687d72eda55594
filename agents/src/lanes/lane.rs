use super::desk::{Answer, Cue, Desk};
use super::{Door, Knock, LANE_SIZE, slot::Slot, slots::Slots};
use crate::{reactions::Stopwatch, records::Landed, trace::Journal};
use greenroom_mind::{Beacon, Behaviour, Due, Letter, Mind, View, portrait::Portrait};
use greenroom_world::{EntityId, PathFinder, Snapshot};
use std::{mem, sync::Arc, time::Instant};

/// How many letters one NPC reads in a frame.
const MAILBOX: usize = 1024;

pub(crate) enum Change {
    Start(Box<Mind>),
    Stop(EntityId),
    Reload(Behaviour),
}

/// What a lane is given for its next frame.
#[derive(Default)]
pub(crate) struct Post {
    pub changes: Vec<Change>,
    /// In order of sender and sequence number.
    pub letters: Vec<(EntityId, Arc<Letter>)>,
    /// Threats out of a recording.
    pub script: Vec<Landed>,
    /// A bit for each slot whose NPC may not think.
    pub held_back: u64,
}

impl Post {
    pub fn newcomers(&self) -> impl Iterator<Item = &Mind> {
        self.changes.iter().filter_map(|change| if let Change::Start(mind) = change { Some(&**mind) } else { None })
    }

    /// Takes back the mind of an NPC that was to start in the next frame.
    pub fn withdraw(&mut self, npc: EntityId) -> Option<Box<Mind>> {
        let at = self.changes.iter().rposition(|change| matches!(change, Change::Start(mind) if mind.id() == npc))?;
        if let Change::Start(mind) = self.changes.remove(at) { Some(mind) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.letters.is_empty() && self.script.is_empty() && self.held_back == 0
    }
}

pub(crate) struct Lane {
    pub post: Post,
    /// The threats that have landed since a recording began.
    pub landed: Option<Vec<Landed>>,
    pub(super) slots: Slots,
    /// The slots below this one have had their turn in the desk's frame.
    cursor: usize,
    desk: Option<Box<Desk>>,
    journal: Arc<Journal>,
    stopwatch: Arc<Stopwatch>,
    pub(super) runtime: tokio::runtime::Handle,
}

impl Lane {
    pub fn new(
        world: Arc<Snapshot>,
        beacon: Arc<Beacon>,
        journal: Arc<Journal>,
        stopwatch: Arc<Stopwatch>,
        runtime: tokio::runtime::Handle,
    ) -> Self {
        let (slots, post, mut desk) = (Slots::default(), Post::default(), Desk::new(world));
        desk.out.beacon = beacon;
        let desk = Some(desk);
        Self { post, landed: None, slots, cursor: LANE_SIZE, desk, journal, stopwatch, runtime }
    }

    /// Lays out the desk on this thread for the length of `work`.
    pub(super) fn at_desk<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let other = Desk::swap(self.desk.take());
        Desk::with(|desk| desk.out.tracing = self.journal.is_listening());
        let result = work(self);
        self.desk = Desk::swap(other);
        result
    }

    /// Gives every NPC its turn: its mail, then its tick. Threats are served between turns.
    pub(super) fn run(&mut self, world: &Arc<Snapshot>, since: Instant, door: &Door, paths: &mut Box<PathFinder>) {
        // Leavers stop with the old snapshot, the last one that holds their bodies.
        self.apply_changes();
        Desk::with(|desk| {
            desk.world = world.clone();
            mem::swap(&mut desk.out.paths, paths);
        });
        self.cursor = 0;
        self.play_script(false);

        let (mut letters, held_back) = (mem::take(&mut self.post.letters), mem::take(&mut self.post.held_back));
        letters.sort_by_key(|(to, _)| to.index());
        let addressees = letters.iter().fold(0_u64, |bits, (to, _)| bits | 1 << (to.index() % LANE_SIZE));
        let mut mail = letters.drain(..).peekable();
        self.slots.wind(world.time());
        self.slots.prefetch(self.slots.ringing);
        loop {
            door.serve(self);
            let waiting = (self.slots.ringing | addressees) & u64::MAX.checked_shl(self.cursor as u32).unwrap_or(0);
            let (at @ ..LANE_SIZE, mut count) = (waiting.trailing_zeros() as usize, 0) else { break };
            self.slots.prefetch(waiting & (waiting - 1));
            while let Some((to, letter)) = mail.next_if(|(to, _)| to.index() % LANE_SIZE == at) {
                count += 1;
                let reason = match self.slots.with(to, |slot| count <= MAILBOX && slot.deliver(letter.clone())) {
                    Some(true) => None,
                    Some(false) if count > MAILBOX => Some("the mailbox is full"),
                    _ => Some("no such NPC"),
                };
                reason.inspect(|reason| self.journal.undelivered_letter(world, &letter, to, reason));
            }
            if self.slots.ringing & (1 << at) != 0 {
                self.slots.at(at, |slot| slot.poll(Some(Cue::Tick { may_think: held_back & (1 << at) == 0 })));
            }
            self.hand_over(since);
            self.cursor = at + 1;
        }
        self.cursor = LANE_SIZE;
        Desk::with(|desk| mem::swap(&mut desk.out.paths, paths));
        drop(mail);
        letters.shrink_to(LANE_SIZE / 4);
        self.post.letters = letters;
        self.play_script(true);
    }

    pub fn apply_changes(&mut self) {
        if self.post.changes.is_empty() {
            return;
        }
        // kameo calls `tokio::spawn` whenever an actor ends, and that panics outside a runtime.
        let runtime = self.runtime.clone();
        let _inside = runtime.enter();
        for change in mem::take(&mut self.post.changes) {
            match change {
                Change::Start(mind) => self.slots.insert(Slot::start(*mind)),
                Change::Reload(rules) => {
                    (0..LANE_SIZE)
                        .for_each(|at| _ = self.slots.at(at, |slot| slot.poll(Some(Cue::Reload(rules.clone())))));
                }
                Change::Stop(id) => self.slots.remove(id).into_iter().for_each(Slot::stop),
            }
        }
        self.hand_over(Instant::now());
    }

    pub fn stop_all(&mut self) {
        self.post.changes = self.slots.ids().map(Change::Stop).collect();
        self.apply_changes();
    }

    pub fn answer(&mut self, Knock { npc, threat, sent_at }: Knock) {
        let frame = Desk::with(|desk| {
            desk.in_turn = false;
            desk.world.frame()
        });
        if self.slots.with(npc, |slot| slot.deliver(threat)) != Some(true) {
            Desk::with(|desk| self.journal.undelivered_threat(&desk.world, npc, "no such NPC"));
        } else if let Some(landed) = &mut self.landed {
            landed.push(Landed { npc, threat, frame, after_turn: npc.index() % LANE_SIZE < self.cursor });
        }
        Desk::with(|desk| desk.in_turn = true);
        self.hand_over(sent_at);
    }

    /// Those whom their detail level lets think at `now`.
    pub fn rested(&self, now: f64) -> impl Iterator<Item = (EntityId, Due)> {
        self.slots.rested(now)
    }

    pub fn view(&mut self, npc: EntityId) -> Option<View> {
        match self.slots.with(npc, |slot| slot.ask(Cue::View))?? {
            Answer::View(view) => Some(*view),
            _ => None,
        }
    }

    pub fn portray(&mut self, npc: EntityId) -> Option<Portrait> {
        match self.slots.with(npc, |slot| slot.ask(Cue::Portray))?? {
            Answer::Portrait(portrait) => Some(*portrait),
            _ => None,
        }
    }

    /// Lends out what the NPCs have produced. `collect` must leave the records empty.
    pub fn collect(&mut self, collect: impl FnOnce(&mut greenroom_mind::Outbox)) {
        Desk::with(|desk| {
            collect(&mut desk.out);
            desk.stamped = 0;
        });
    }

    /// Does at once what depends on the wall clock: times new records, and sends reactions on.
    pub(super) fn hand_over(&self, since: Instant) {
        Desk::with(|desk| {
            if desk.stamped < desk.out.records.len() {
                let ts = self.journal.ts();
                desk.out.records[desk.stamped..].iter_mut().for_each(|record| record.ts = ts);
                desk.stamped = desk.out.records.len();
            }
            if !desk.out.reactions.is_empty() {
                desk.out.reactions.drain(..).for_each(|reaction| self.stopwatch.announce(&reaction, since));
            }
        });
    }

    fn play_script(&mut self, after_turn: bool) {
        let mut script = mem::take(&mut self.post.script);
        for Landed { npc, threat, .. } in script.extract_if(.., |landed| landed.after_turn == after_turn) {
            self.answer(Knock { npc, threat, sent_at: Instant::now() });
        }
        self.post.script = script;
    }
}
