//! The slower half of an NPC under threat: it weighs four ways to cope, a few times a second.

mod config;
mod cover;
mod leanings;
mod save;
mod weights;

pub(crate) use config::{Playbook, PlaybookDef};
pub use weights::{Tactic, Weights};

use crate::mind::State;
use crate::reflex::{Aim, Fright};
use crate::score::{Situation, score};
use crate::senses::Senses;
use crate::trace::{Detail, TraceId};
use crate::turn::{NEVER, Turn};
use crate::{Address, Event, Mail, voice::Voice};
use cover::Cover;
use greenroom_world::{EntityId, Rng, glam::Vec3};
use leanings::Leanings;

/// A rival must beat the current tactic by this factor, or two near-equals would take turns.
const COMMITMENT: f32 = 1.2;
/// How long a tactic is left out after its action failed, and a peek after any end. Seconds.
const RETRY_AFTER: f32 = 1.5;

#[derive(Debug)]
pub(crate) struct Tactics {
    pub alarm: Option<Alarm>,
    pub aim: Aim,
    pub weights: Weights,
    /// With the record of its choosing.
    pub choice: Option<(Tactic, TraceId)>,
    pub cover: Cover,
    next_refresh: f64,
    left_out_at: [f64; 4],
    hurt_at: f64,
    warned_at: f64,
    /// How much mercy the NPC remembered, and when.
    mercy: (f32, f64),
    awaiting_mercy: bool,
    leanings: Option<Box<Leanings>>,
    rng: Rng,
}

greenroom_world::clone_in_place!(Tactics {
    alarm,
    aim,
    weights,
    choice,
    cover,
    next_refresh,
    left_out_at,
    hurt_at,
    warned_at,
    mercy,
    awaiting_mercy,
    leanings,
    rng
});

/// What a frightened NPC is afraid of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    pub of: Option<EntityId>,
    pub position: Vec3,
    renewed_at: f64,
    pub cause: Option<TraceId>,
    /// Hearsay isn't passed on, so one warning can't sweep a town.
    first_hand: bool,
    announced: bool,
}

/// The standard inputs that come from inside the NPC, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mood {
    pub aimed_at: f32,
    pub danger: f32,
    pub hurt: f32,
    pub spared: f32,
    pub cover: f32,
    pub hidden: f32,
}

/// Weighs the tactics and acts on them, if that is due.
#[inline]
pub(crate) fn update(turn: &mut Turn, state: &mut State) {
    let Some(alarm) = state.tactics.refresh(turn, &state.senses, &mut state.voice) else { return };
    let mut cover = state.tactics.cover.clone();
    cover.update(&Situation::new(turn, state, None));
    state.tactics.cover = cover;
    weigh(turn, state);
    state.tactics.choose(turn, &alarm, &mut state.voice);
}

/// Scores the four tactics on what is already known. The standard ones cast no ray, so a reflex can afford it.
pub(crate) fn weigh(turn: &Turn, state: &mut State) -> Weights {
    if let Some(alarm) = state.tactics.alarm {
        let situation = Situation::new(turn, state, None);
        let situation = Situation { target: alarm.of.map(Into::into), spot: situation.threat(), ..situation };
        state.tactics.weights = Weights::from_fn(|tactic| {
            let weight = turn
                .kind
                .tactics
                .play(tactic)
                .map_or(0.0, |play| play.weight * score(&play.considerations, &situation));
            // A nudge can't make an NPC take cover where there is none.
            let leanings = state.tactics.leanings.as_ref().filter(|_| weight > 0.0);
            leanings.map_or(weight, |it| (weight + it.get(tactic, &turn.kind.tactics.def, turn.now())).min(1.0))
        });
    }
    state.tactics.weights
}

impl Tactics {
    pub fn new(rng: Rng) -> Self {
        Self {
            alarm: None,
            aim: Aim::default(),
            weights: Weights::default(),
            choice: None,
            cover: Cover::default(),
            next_refresh: NEVER,
            left_out_at: [NEVER; 4],
            hurt_at: NEVER,
            warned_at: NEVER,
            mercy: (0.0, 0.0),
            awaiting_mercy: false,
            leanings: None,
            rng,
        }
    }

    pub fn forget_all(&mut self) {
        *self = Self::new(self.rng.clone());
    }

    /// Starts or renews the alarm.
    pub fn raise(&mut self, turn: &Turn, fright: &Fright, first_hand: bool) {
        let (of, position, cause) = (fright.by, fright.position, fright.cause);
        match &mut self.alarm {
            // Hearsay doesn't renew what the NPC has seen for itself, or two witnesses would keep each other frightened.
            Some(alarm) if alarm.first_hand && !first_hand => {}
            alarm => {
                let announced = alarm.is_some_and(|alarm| alarm.announced);
                *alarm = Some(Alarm { of, position, renewed_at: turn.now(), cause, first_hand, announced });
            }
        }
        if first_hand {
            self.next_refresh = NEVER;
        }
    }

    pub fn nudge(&mut self, turn: &Turn, towards: Tactic) {
        self.leanings.get_or_insert_default().nudge(towards, &turn.kind.tactics.def, turn.now());
    }

    pub fn expect_mercy(&mut self) {
        self.awaiting_mercy = true;
    }

    pub fn hurt(&mut self, now: f64) {
        (self.hurt_at, self.mercy, self.awaiting_mercy) = (now, (0.0, now), false);
    }

    /// A tactic's action has ended by itself, so the choice is open again.
    pub fn finished(&mut self, tactic: Tactic, succeeded: bool, now: f64) {
        if !succeeded || tactic == Tactic::Peek {
            (self.left_out_at[tactic as usize], self.next_refresh) = (now, NEVER);
        }
    }

    pub fn mood(&self, turn: &Turn) -> Mood {
        let book = &turn.kind.tactics.def;
        let fading = |since: f64, span: f32| (1.0 - (turn.now() - since) as f32 / span).max(0.0);
        Mood {
            aimed_at: f32::from(u8::from(self.aim.is_held(turn))),
            danger: self.alarm.map_or(0.0, |alarm| fading(alarm.renewed_at, book.calm_after)),
            hurt: fading(self.hurt_at, book.hurt_fades),
            spared: self.mercy.0 * fading(self.mercy.1, book.spared_fades),
            cover: self.cover.nearness(turn),
            // One who peeks still counts as hidden, or coming out would end the peek. An aim ends the pretence.
            hidden: f32::from(u8::from(self.cover.hidden || (self.is_peeking() && !self.aim.is_held(turn)))),
        }
    }

    /// Brings the alarm up to date, if that is due, and returns it unless it is over.
    fn refresh(&mut self, turn: &mut Turn, senses: &Senses, voice: &mut Voice) -> Option<Alarm> {
        let mut alarm = self.alarm.filter(|_| turn.is_past(self.next_refresh))?;
        let book = &turn.kind.tactics.def;
        self.next_refresh = turn.now() + f64::from(self.rng.between(book.refresh[0], book.refresh[1]));
        if let Some(position) = alarm.of.and_then(|threat| senses.sees_threat(threat)) {
            (alarm.position, alarm.renewed_at) = (position, turn.now());
        }
        if !std::mem::replace(&mut alarm.announced, true) {
            turn.emit(Event::Alarmed { npc: turn.me.id, of: alarm.of });
        }
        self.alarm = Some(alarm);
        self.notice_mercy(turn, &alarm, voice);
        if turn.has_been(book.calm_after, alarm.renewed_at) {
            self.calm_down(turn, &alarm);
            return None;
        }
        if alarm.first_hand && book.warn_radius > 0.0 && turn.has_been(book.warn_every, self.warned_at) {
            self.warned_at = turn.now();
            let warning = Mail::Warning { threat: alarm.of, position: alarm.position };
            turn.send(Address::within(turn.body.position, book.warn_radius), warning, alarm.cause);
        }
        Some(alarm)
    }

    pub fn wake_at(&self) -> f64 {
        if self.alarm.is_some() { self.next_refresh } else { f64::INFINITY }
    }

    fn is_peeking(&self) -> bool {
        matches!(self.choice, Some((Tactic::Peek, _)))
    }

    fn notice_mercy(&mut self, turn: &mut Turn, alarm: &Alarm, voice: &mut Voice) {
        let book = &turn.kind.tactics.def;
        if self.awaiting_mercy && turn.has_been(book.spared_after, self.aim.felt_at) {
            self.awaiting_mercy = false;
            self.mercy = ((self.mood(turn).spared + book.spared_step).min(1.0), turn.now());
            let spared = turn.note(alarm.cause, alarm.of, |names| Detail::Spared { npc: names.me() });
            turn.emit(Event::Spared { npc: turn.me.id });
            voice.say(turn, "spared", Some(spared));
        }
    }

    fn calm_down(&mut self, turn: &mut Turn, alarm: &Alarm) {
        (self.alarm, self.choice, self.awaiting_mercy) = (None, None, false);
        (self.cover, self.weights, self.next_refresh) = (Cover::default(), Weights::default(), NEVER);
        let (weights, left_out) = (self.weights, Vec::new());
        turn.note(alarm.cause, alarm.of, |names| Detail::Tactic { npc: names.me(), tactic: None, weights, left_out });
        turn.emit(Event::Calmed { npc: turn.me.id });
    }

    fn choose(&mut self, turn: &mut Turn, alarm: &Alarm, voice: &mut Voice) {
        let (weights, current) = (self.weights, self.choice.map(|(tactic, _)| tactic));
        let appeal = |tactic| weights.get(tactic) * if Some(tactic) == current { COMMITMENT } else { 1.0 };
        let open = Tactic::ALL.map(|tactic| turn.has_been(RETRY_AFTER, self.left_out_at[tactic as usize]));
        let best = Tactic::ALL
            .into_iter()
            .filter(|&tactic| weights.get(tactic) > 0.0 && open[tactic as usize])
            .reduce(|best, rival| if appeal(rival) > appeal(best) { rival } else { best });
        if best == current {
            return;
        }
        self.choice = best.map(|tactic| {
            let id = turn.note(alarm.cause, alarm.of, |names| Detail::Tactic {
                npc: names.me(),
                tactic: best,
                weights,
                left_out: Tactic::ALL.into_iter().filter(|&tactic| !open[tactic as usize]).collect(),
            });
            turn.emit(Event::Tactic { npc: turn.me.id, tactic });
            if let Some(tag) = turn.kind.tactics.play(tactic).and_then(|play| play.bark.as_ref()) {
                voice.say(turn, tag, Some(id));
            }
            (tactic, id)
        });
    }
}
