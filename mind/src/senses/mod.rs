//! Perception: sight, other stimuli, and the memories that they leave.

mod config;
mod enemy;
mod look;
mod memory;
mod save;
mod stimulus;
mod suspicion;

pub(crate) use config::{Hearing, Retention, Sight, SightDef};
pub use memory::{Memory, MemoryKind};
pub use stimulus::Stimulus;
pub(crate) use stimulus::StimulusKind;
pub use suspicion::{Awareness, Suspicion};

use crate::legs::is_facing;
use crate::reflex::Fright;
use crate::tactics::Mood;
use crate::turn::{NEVER, Turn};
use greenroom_world::{BodyKind, EntityId, Rng, glam::Vec3};
use memory::Memories;

#[derive(Debug)]
pub(crate) struct Senses {
    pub suspicions: Vec<Suspicion>,
    pub memories: Memories,
    /// Something to turn to, if the NPC has nothing better to do.
    pub curiosity: Option<Vec3>,
    pub enemy: Option<enemy::Enemy>,
    noises_settled_at: f64,
    looked_at: f64,
    next_look: f64,
    rng: Rng,
}

greenroom_world::clone_in_place!(Senses {
    suspicions,
    memories,
    curiosity,
    enemy,
    noises_settled_at,
    looked_at,
    next_look,
    rng
});

impl Senses {
    /// The first look falls at a random phase, which spreads a crowd's looks over the frames.
    pub fn new(now: f64, sight: &Sight, mut rng: Rng) -> Self {
        let next_look = now + f64::from(rng.unit() / sight.def.rate);
        Self {
            suspicions: Vec::new(),
            memories: Memories::default(),
            curiosity: None,
            enemy: None,
            noises_settled_at: NEVER,
            looked_at: now,
            next_look,
            rng,
        }
    }

    /// Makes room for all that the senses can hold, so that no tick allocates.
    pub fn reserve(&mut self, sight: &Sight, retention: &Retention) {
        self.suspicions.reserve_exact(sight.def.attention.saturating_sub(self.suspicions.len()));
        self.memories.reserve(retention);
    }

    pub fn forget_all(&mut self) {
        self.suspicions.clear();
        self.memories.clear();
        (self.curiosity, self.enemy) = (None, None);
    }

    /// Looks about if a look is due. Without `may_turn`, a threat at the edge of sight counts at once.
    pub fn update(&mut self, turn: &mut Turn, may_turn: bool, mood: impl FnOnce(&Turn) -> Mood) {
        if turn.is_past(self.next_look) {
            let elapsed = (turn.now() - self.looked_at) as f32;
            let (period, think_every) = (f64::from(turn.kind.sight.def.rate.recip()), turn.detail().think_every);
            self.next_look = if f64::from(think_every) > period {
                // A far NPC looks in the tick in which it thinks, and so is woken once and not twice.
                turn.next_beat(think_every)
            } else {
                // Whole periods only, or a long frame would bring every NPC into step.
                self.next_look + period * (((turn.now() - self.next_look) / period).max(0.0) as u64 + 1) as f64
            };
            self.looked_at = turn.now();
            self.memories.decay(turn);
            self.look(turn, elapsed, &mood(turn));
            self.track_enemy(turn);
        }
        for suspicion in self.suspicions.iter_mut().filter(|suspicion| suspicion.turning) {
            if !may_turn || is_facing(turn.body, suspicion.position) {
                suspicion.finish_turning();
            }
        }
    }

    /// The next threat that sight has just made sure of.
    pub fn take_fright(&mut self) -> Option<Fright> {
        self.suspicions.iter_mut().find_map(Suspicion::take_fright)
    }

    /// A threat at the edge of sight that the NPC is turning to.
    pub fn glance(&self) -> Option<Vec3> {
        self.suspicions.iter().find(|suspicion| suspicion.turning).map(|suspicion| suspicion.position)
    }

    /// Where `target` is, if it was in sight and threatening at the last look.
    pub fn sees_threat(&self, target: EntityId) -> Option<Vec3> {
        let suspicion = self.suspicions.iter().find(|suspicion| suspicion.target == target)?;
        (suspicion.visible && suspicion.is_threat()).then_some(suspicion.position)
    }

    /// Takes in a threat, however it came, so that sight doesn't report the same one again.
    pub fn register(&mut self, turn: &Turn, fright: &Fright) {
        self.memories.add(turn, Memory::new(MemoryKind::Threatened, fright.by, fright.position, fright.cause));
        self.meet_enemy(turn, fright);
        if let Some(by) = fright.by {
            self.attend(turn, Suspicion::certain(by, fright.position, fright.cause));
        }
    }

    /// A controller never looks, but keeps the same pace.
    #[inline]
    pub fn next_look(&self, turn: &Turn) -> f64 {
        if turn.body.kind == BodyKind::Controller {
            turn.now() + f64::from(turn.kind.sight.def.rate.recip())
        } else {
            self.next_look
        }
    }

    pub fn wake_at(&self) -> f64 {
        self.next_look
    }

    pub fn is_turning(&self) -> bool {
        self.curiosity.is_some() || self.glance().is_some()
    }
}
