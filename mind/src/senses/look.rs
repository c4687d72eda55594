//! One look: follow the targets already under suspicion, then try a few new ones.

use super::config::MAX_RAYS;
use super::suspicion::{Glimpse, Interest};
use super::{Awareness, Memory, MemoryKind, Senses, Suspicion};
use crate::score::{Inside, Situation, Spot, product};
use crate::{Event, tactics::Mood, trace::Detail, turn::Turn};
use greenroom_world::{Attitude, Body, BodyKind, Subject, facts};

impl Senses {
    pub(super) fn look(&mut self, turn: &mut Turn, elapsed: f32, mood: &Mood) {
        let (world, sight) = (turn.world, &turn.kind.sight.def);
        for at in 0..self.suspicions.len() {
            match world.body(self.suspicions[at].target).and_then(|target| glimpse(turn, target, mood)) {
                Some(glimpse) if glimpse.interest != Interest::Friend => self.observe(turn, at, glimpse, elapsed),
                _ => self.suspicions[at].fade(elapsed, sight),
            }
        }
        self.suspicions.retain(|kept| (kept.visible || kept.level > 0.0) && world.body(kept.target).is_some());

        for target in self.shortlist(turn)[..sight.rays].iter().copied().flatten() {
            let Some(glimpse) = glimpse(turn, target, mood) else { continue };
            let suspicion = Suspicion::new(target.id, glimpse.interest, glimpse.position);
            if glimpse.interest == Interest::Friend {
                self.memories.add(turn, Memory::new(MemoryKind::Seen, Some(target.id), target.position, None));
            } else if let Some(at) = self.attend(turn, suspicion) {
                self.observe(turn, at, glimpse, elapsed);
            }
        }
    }

    fn observe(&mut self, turn: &mut Turn, at: usize, glimpse: Glimpse, elapsed: f32) {
        let suspicion = &mut self.suspicions[at];
        let target = suspicion.target;
        if suspicion.grow(glimpse, elapsed, &turn.kind.sight.def) {
            let (body, exposure) = (turn.body, suspicion.exposure);
            suspicion.cause = Some(turn.note(None, Some(target), |names| Detail::Suspicion {
                npc: names.me(),
                target: names.of(target),
                angle: libm::acosf(cosine(body, glimpse.position).clamp(-1.0, 1.0)).to_degrees(),
                time_in_suspicious_ms: (exposure * 1000.0).round() as u32,
            }));
            turn.emit(Event::Noticed { npc: turn.me.id, target });
            if !glimpse.in_core && !suspicion.is_threat() {
                self.curiosity = Some(glimpse.position);
            }
        }
        if suspicion.awareness != Awareness::Unaware
            && let Some(body) = turn.world.body(target)
        {
            let kind = if body.kind == BodyKind::Corpse { MemoryKind::SeenDead } else { MemoryKind::Seen };
            self.memories.add(turn, Memory::new(kind, Some(target), body.position, suspicion.cause));
        }
    }

    /// Starts following a target, at the cost of a duller one if attention is used up.
    pub(super) fn attend(&mut self, turn: &Turn, new: Suspicion) -> Option<usize> {
        let known = self.suspicions.iter().position(|suspicion| suspicion.target == new.target);
        if known.is_none() && self.suspicions.len() < turn.kind.sight.def.attention {
            self.suspicions.push(new);
            return Some(self.suspicions.len() - 1);
        }
        let is_news = !self.memories.has_noticed(new.target);
        let gives_way = |old: &Suspicion| {
            old.interest > new.interest
                || (old.interest == new.interest && is_news && !old.is_threat() && old.awareness != Awareness::Unaware)
        };
        let dullest = || {
            let candidates = self.suspicions.iter().enumerate().filter(|(_, old)| gives_way(old));
            candidates.max_by_key(|(_, old)| old.interest).map(|(at, _)| at)
        };
        let at = known.or_else(dullest)?;
        self.suspicions[at] = new;
        Some(at)
    }

    /// The new targets that get a sight ray: the most interesting, and one more at random.
    ///
    /// Ties are shuffled anew for each look. So nobody behind a wall, however interesting, can
    /// keep one in plain sight from being tried.
    fn shortlist<'a>(&mut self, turn: &Turn<'a>) -> [Option<&'a Body>; MAX_RAYS] {
        let (sight, shuffle) = (&turn.kind.sight, self.rng.index(u32::MAX as usize) as u32);
        let mut ranked = [((Interest::Friend, 0), None); MAX_RAYS];
        let (keenest, mut lucky) = (&mut ranked[..sight.def.rays - 1], (u32::MAX, None));
        turn.world.scan(turn.body.position, sight_range(turn), turn.body.facing, sight.periphery, |body| {
            if cosine(turn.body, body.eye()) < sight.periphery
                || body.id == turn.body.id
                || self.suspicions.iter().any(|suspicion| suspicion.target == body.id)
            {
                return;
            }
            let lot = (body.id.index() as u32 ^ shuffle).wrapping_mul(0x9E37_79B9);
            let mut entry = ((interest(turn, body), lot), Some(body));
            for place in &mut *keenest {
                if entry.0 < place.0 {
                    std::mem::swap(place, &mut entry);
                }
            }
            if entry.1.is_some() && entry.0.1 <= lucky.0 {
                lucky = (entry.0.1, entry.1);
            }
        });
        ranked[sight.def.rays - 1].1 = lucky.1;
        ranked.map(|(_, body)| body)
    }
}

fn sight_range(turn: &Turn) -> f32 {
    turn.kind.sight.def.range * turn.scale(facts::SENSE_SCALE)
}

fn cosine(observer: &Body, point: greenroom_world::glam::Vec3) -> f32 {
    (point - observer.eye()).normalize_or(observer.facing).dot(observer.facing).max(-1.0)
}

#[inline]
fn interest(turn: &Turn, target: &Body) -> Interest {
    let sight = &turn.kind.sight;
    match (target.kind, turn.world.factions().attitude(turn.body.faction, target.faction)) {
        (BodyKind::Corpse, _) => Interest::Notable,
        (BodyKind::Npc | BodyKind::Player, Attitude::Friendly) => Interest::Friend,
        (_, Attitude::Hostile) if sight.def.fears_hostiles => Interest::Threat,
        _ if sight.threats.iter().any(|&flag| turn.world.fact(target.id, flag) > 0.0) => Interest::Threat,
        (BodyKind::Player, _) | (_, Attitude::Hostile) => Interest::Notable,
        _ => Interest::Bystander,
    }
}

/// How `target` appears, if it is in range, in a cone, not invisible and not behind a wall.
fn glimpse(turn: &Turn, target: &Body, mood: &Mood) -> Option<Glimpse> {
    let (world, body, sight, position) = (turn.world, turn.body, &turn.kind.sight, target.eye());
    let cosine = cosine(body, position);
    if cosine < sight.periphery || body.position.distance(target.position) > sight_range(turn) {
        return None;
    }
    let subjects = [Subject::World, target.id.into(), (body.id, target.id).into()];
    let visibility: f32 = subjects.iter().map(|&subject| world.fact(subject, facts::VISIBILITY).max(0.0)).product();
    let (inside, spot) = (Inside::Looking(mood), Some(Spot::of(target)));
    let situation = Situation { turn, inside, target: Some(target.id.into()), object: None, spot, reference: None };
    let scale = visibility * product(&sight.scale, &situation);
    (scale > 0.0 && world.terrain().is_clear(body.eye(), position)).then(|| Glimpse {
        interest: interest(turn, target),
        position,
        in_core: cosine >= sight.core,
        scale,
    })
}
