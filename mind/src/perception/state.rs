//! The state of an NPC's perception, and the schedule of its looks.

use super::enemy::Enemy;
use super::glimpse::SightScale;
use super::line_of_sight::RayCache;
use super::memory::{Memories, Memory};
use super::settings::{PROP_ATTENTION, PerceptionSettings, Sight};
use super::suspicion::Suspicion;
use crate::base::{NEVER, is_facing, next_shared_beat, periods_passed};
use crate::protocol::{MemoryKind, ThreatEvent, Turn};
use crate::records::StartleRecord;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{WorldInternals, clone_in_place};
use greenroom_world::{Body, BodyKind, EntityId, Rng};

/// How often a dormant NPC checks its conditions and lets its memories fade. Seconds.
const DORMANT_CHECK_EVERY: u32 = 10;
/// The same towards the end of a skip, when the player is about to see what has come of it. Seconds.
const FINAL_CHECK_EVERY: u32 = 3;
/// How long that part of a skip is. Seconds.
const FINAL_STRETCH: f64 = 50.0;

/// How often an NPC that walks has a look that isn't [quick](Perception::is_quick_look). Seconds.
const FULL_LOOK_EVERY: f64 = 0.25;

/// All that an NPC has noticed and remembers.
#[derive(Debug)]
pub(crate) struct Perception {
    /// The targets that sight is following, at most `attention` people and a few props.
    pub suspicions: Vec<Suspicion>,
    /// False if none of them is being turned to or has yet to be reported, so that most ticks needn't read them.
    pub(super) has_pending_threats: bool,
    pub memories: Memories,
    /// Something to turn to, if the NPC has nothing better to do.
    pub curiosity: Option<Vec3>,
    pub enemy: Option<Enemy>,
    /// Noises up to this time need no more looking into.
    pub(super) noises_settled_at: f64,
    /// A noise that the NPC is about to react to.
    pub(super) startle: Option<Box<StartleRecord>>,
    /// When the NPC is to tell its allies where the enemy is, and when it or an ally beside it last did.
    pub(super) call_at: Option<f64>,
    pub(super) called_at: f64,
    pub(super) rays: RayCache,
    pub(super) looked_at: f64,
    pub(super) next_look: f64,
    pub(super) rng: Rng,
}

clone_in_place!(Perception {
    suspicions,
    has_pending_threats,
    memories,
    curiosity,
    enemy,
    noises_settled_at,
    startle,
    call_at,
    called_at,
    rays,
    looked_at,
    next_look,
    rng
});

impl Perception {
    /// Starts with nothing perceived. The first look falls at a random phase, which spreads a crowd's looks over the
    /// frames.
    pub fn new(now: f64, sight: &Sight, mut rng: Rng) -> Self {
        let next_look = now + f64::from(rng.unit() / sight.def.rate);
        Self {
            suspicions: Vec::new(),
            has_pending_threats: false,
            memories: Memories::default(),
            curiosity: None,
            enemy: None,
            noises_settled_at: NEVER,
            startle: None,
            call_at: None,
            called_at: NEVER,
            rays: RayCache::default(),
            looked_at: now,
            next_look,
            rng,
        }
    }

    /// Makes room for all that perception can hold, so that no later look allocates.
    #[inline]
    pub fn reserve(&mut self, settings: &PerceptionSettings) {
        let attention = settings.sight.def.attention + PROP_ATTENTION;
        self.suspicions.reserve_exact(attention.saturating_sub(self.suspicions.len()));
        self.memories.reserve(&settings.retention);
        self.rays.reserve();
    }

    /// Frees that room, for a dormant NPC.
    pub fn shrink(&mut self) {
        self.suspicions.shrink_to_fit();
        self.memories.all.shrink_to_fit();
        self.rays = RayCache::default();
    }

    pub fn forget_all(&mut self) {
        self.suspicions.clear();
        self.memories.clear();
        self.curiosity = None;
        self.enemy = None;
        self.startle = None;
    }

    /// Looks about if a look is due, and returns the time of the previous look if so. Without `may_turn`, a threat at
    /// the edge of sight counts at once.
    pub fn update(
        &mut self,
        turn: &mut Turn,
        settings: &PerceptionSettings,
        may_turn: bool,
        scale: &SightScale,
    ) -> Option<f64> {
        let mut previous_look = None;
        if turn.is_past(self.next_look) {
            let elapsed = (turn.now() - self.looked_at) as f32;
            let period = f64::from(settings.sight.def.rate.recip());
            let think_every = turn.detail().think_every;
            self.next_look = if f64::from(think_every) > period {
                // A far NPC looks in the tick in which it thinks, and so is woken once and not twice.
                turn.next_period_start(think_every)
            } else {
                // Advance by whole periods only, or a long frame would bring every NPC into step.
                self.next_look + period * (((turn.now() - self.next_look) / period).max(0.0) as u64 + 1) as f64
            };
            let is_quick = self.is_quick_look(turn.body, turn.now());
            previous_look = Some(std::mem::replace(&mut self.looked_at, turn.now()));
            if !is_quick {
                self.memories.decay(turn, settings);
            }
            self.look(turn, settings, elapsed, is_quick, scale);
            self.track_enemy(turn, settings);
            self.has_pending_threats =
                self.suspicions.iter().any(|suspicion| suspicion.turning || suspicion.frightening);
        }
        if !self.has_pending_threats {
            return previous_look;
        }
        for suspicion in self.suspicions.iter_mut().filter(|suspicion| suspicion.turning) {
            if !may_turn || is_facing(turn.body, suspicion.position) {
                suspicion.finish_turning();
            }
        }
        previous_look
    }

    /// Whether the next look, at this time, is a quick one: it leaves out props and a crowd of friends, and no memory fades. Those
    /// are most of a look's cost. An NPC that stands needs no quick looks, because it keeps the answers to its rays.
    #[inline]
    pub fn is_quick_look(&self, body: &Body, time: f64) -> bool {
        let period = |time: f64| periods_passed(time, FULL_LOOK_EVERY, body.id) as u64;
        body.velocity != Vec3::ZERO && period(time) == period(self.looked_at)
    }

    /// Like [`update`](Self::update), for each tick of a dormant NPC. It only forgets, frees the memory that it no longer
    /// needs, and sets the time of the NPC's next check. Returns the time of the previous one.
    pub fn update_dormant(&mut self, turn: &Turn, settings: &PerceptionSettings) -> f64 {
        let every = if turn.world.skip().is_some_and(|skip| skip.seconds < FINAL_STRETCH) {
            FINAL_CHECK_EVERY
        } else {
            DORMANT_CHECK_EVERY
        };
        // Any tick serves as a check, so a beat that comes soon after one is left out.
        self.next_look = next_shared_beat(turn.now() + f64::from(every) / 2.0, every, turn.me.id);
        self.memories.decay(turn, settings);
        self.look_at_nothing(settings, (turn.now() - self.looked_at) as f32);
        self.track_enemy(turn, settings);
        self.shrink();
        std::mem::replace(&mut self.looked_at, turn.now())
    }

    /// Starts the looks afresh, for an NPC that has become dormant or active. The first is due within `seconds`.
    pub fn restart_looks(&mut self, turn: &Turn, seconds: f32) {
        self.looked_at = turn.now();
        self.next_look = turn.next_period_start(seconds);
    }

    /// Drops whatever the NPC was about to turn to, react to or call out.
    pub fn stop_reacting(&mut self) {
        self.curiosity = None;
        self.startle = None;
        self.call_at = None;
        for suspicion in &mut self.suspicions {
            suspicion.turning = false;
        }
    }

    /// Takes the next threat that sight has confirmed and not yet reported.
    #[inline]
    pub fn take_threat_event(&mut self) -> Option<ThreatEvent> {
        if !self.has_pending_threats {
            return None;
        }
        self.suspicions.iter_mut().find_map(Suspicion::take_threat_event)
    }

    /// The position of a threat at the edge of sight that the NPC is turning to.
    #[inline]
    pub fn glance(&self) -> Option<Vec3> {
        if !self.has_pending_threats {
            return None;
        }
        self.suspicions.iter().find(|suspicion| suspicion.turning).map(|suspicion| suspicion.position)
    }

    /// Where `target` is, if it was in sight and threatening at the last look.
    pub fn sees_threat(&self, target: EntityId) -> Option<Vec3> {
        let suspicion = self.suspicions.iter().find(|suspicion| suspicion.target == target)?;
        (suspicion.visible && suspicion.is_threat()).then_some(suspicion.position)
    }

    /// Remembers a threat from any source, and marks it as known so that sight doesn't report it again.
    pub fn register(&mut self, turn: &Turn, settings: &PerceptionSettings, threat: &ThreatEvent, has_harmed: bool) {
        self.memories
            .add(settings, Memory::new(MemoryKind::Threatened, threat.by, threat.position, turn.now(), threat.cause));
        self.meet_enemy(turn, threat, has_harmed);
        if let Some(by) = threat.by {
            self.attend(settings, Suspicion::certain(by, threat.position, threat.cause));
        }
    }

    /// The time of the next look. A controller never looks, but is given the same interval.
    #[inline]
    pub fn next_look(&self, turn: &Turn, settings: &PerceptionSettings) -> f64 {
        if turn.body.kind == BodyKind::Controller {
            turn.now() + f64::from(settings.sight.def.rate.recip())
        } else {
            self.next_look
        }
    }

    pub fn wake_at(&self) -> f64 {
        self.startle.as_ref().map_or(self.next_look, |startle| startle.at.min(self.next_look))
    }

    pub fn is_turning(&self) -> bool {
        self.curiosity.is_some() || self.glance().is_some()
    }
}
