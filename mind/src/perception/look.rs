//! One look: follow the targets already under suspicion, then try a few new ones.

use super::memory::Memory;
use super::settings::{MAX_RAYS, PerceptionSettings};
use super::state::Perception;
use super::suspicion::{Glimpse, Interest, Suspicion};
use crate::protocol::trace::Detail;
use crate::protocol::{Awareness, Event, MemoryKind, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::SnapshotInternals;
use greenroom_world::{Attitude, Body, BodyKind, Subject, facts};

impl Perception {
    /// Takes one look, `elapsed` seconds after the previous one.
    pub(super) fn look(&mut self, turn: &mut Turn, settings: &PerceptionSettings, elapsed: f32, scale: &SightScale) {
        let world = turn.world;
        let sight = &settings.sight.def;
        for index in 0..self.suspicions.len() {
            match world.body(self.suspicions[index].target).and_then(|target| glimpse(turn, settings, target, scale)) {
                Some(glimpse) if glimpse.interest != Interest::Friend => {
                    self.observe(turn, settings, index, glimpse, elapsed)
                }
                _ => self.suspicions[index].fade(elapsed, sight),
            }
        }
        self.suspicions.retain(|kept| (kept.visible || kept.level > 0.0) && world.body(kept.target).is_some());

        for target in self.shortlist(turn, settings)[..sight.rays].iter().copied().flatten() {
            let Some(glimpse) = glimpse(turn, settings, target, scale) else { continue };
            let suspicion = Suspicion::new(target.id, glimpse.interest, glimpse.position);
            if glimpse.interest == Interest::Friend {
                self.memories.add(
                    turn,
                    settings,
                    Memory::new(MemoryKind::Seen, Some(target.id), target.position, None),
                );
            } else if let Some(index) = self.attend(settings, suspicion) {
                self.observe(turn, settings, index, glimpse, elapsed);
            }
        }
    }

    /// Raises the suspicion at `index` of a target in sight, and remembers the target once it is noticed.
    fn observe(
        &mut self,
        turn: &mut Turn,
        settings: &PerceptionSettings,
        index: usize,
        glimpse: Glimpse,
        elapsed: f32,
    ) {
        let suspicion = &mut self.suspicions[index];
        let target = suspicion.target;
        if suspicion.grow(glimpse, elapsed, &settings.sight.def) {
            let body = turn.body;
            let exposure = suspicion.exposure;
            suspicion.cause = Some(turn.trace(None, Some(target), |names| Detail::Suspicion {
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
            self.memories.add(turn, settings, Memory::new(kind, Some(target), body.position, suspicion.cause));
        }
    }

    /// Starts following a target, in place of a less interesting one if attention is used up. Returns the index of its
    /// suspicion, or `None` if no other gives way.
    pub(super) fn attend(&mut self, settings: &PerceptionSettings, new: Suspicion) -> Option<usize> {
        let existing = self.suspicions.iter().position(|suspicion| suspicion.target == new.target);
        if existing.is_none() && self.suspicions.len() < settings.sight.def.attention {
            self.suspicions.push(new);
            return Some(self.suspicions.len() - 1);
        }
        let is_unnoticed = !self.memories.has_noticed(new.target);
        let gives_way = |old: &Suspicion| {
            old.interest > new.interest
                || (old.interest == new.interest
                    && is_unnoticed
                    && !old.is_threat()
                    && old.awareness != Awareness::Unaware)
        };
        let least_interesting = || {
            let candidates = self.suspicions.iter().enumerate().filter(|(_, old)| gives_way(old));
            candidates.max_by_key(|(_, old)| old.interest).map(|(index, _)| index)
        };
        let index = existing.or_else(least_interesting)?;
        self.suspicions[index] = new;
        Some(index)
    }

    /// The new targets that get a sight ray: the most interesting, and one more at random.
    ///
    /// Ties are shuffled anew for each look. So nobody behind a wall, however interesting, can
    /// keep one in plain sight from being tried.
    fn shortlist<'a>(&mut self, turn: &Turn<'a>, settings: &PerceptionSettings) -> [Option<&'a Body>; MAX_RAYS] {
        let sight = &settings.sight;
        let shuffle = self.rng.index(u32::MAX as usize) as u32;
        let mut ranked = [((Interest::Friend, 0), None); MAX_RAYS];
        let best = &mut ranked[..sight.def.rays - 1];
        let mut random_pick = (u32::MAX, None);
        turn.world.for_each_in_cone(
            turn.body.position,
            sight_range(turn, settings),
            turn.body.facing,
            sight.periphery,
            |body| {
                if cosine(turn.body, body.eye()) < sight.periphery
                    || body.id == turn.body.id
                    || self.suspicions.iter().any(|suspicion| suspicion.target == body.id)
                {
                    return;
                }
                // An insertion sort into `best`, which leaves the candidate that didn't fit in `entry`.
                let tie_break = (body.id.index() as u32 ^ shuffle).wrapping_mul(0x9E37_79B9);
                let mut entry = ((interest(turn, settings, body), tie_break), Some(body));
                for place in &mut *best {
                    if entry.0 < place.0 {
                        std::mem::swap(place, &mut entry);
                    }
                }
                let ((_, tie_break), left_over) = entry;
                if left_over.is_some() && tie_break <= random_pick.0 {
                    random_pick = (tie_break, left_over);
                }
            },
        );
        ranked[sight.def.rays - 1].1 = random_pick.1;
        ranked.map(|(_, body)| body)
    }
}

fn sight_range(turn: &Turn, settings: &PerceptionSettings) -> f32 {
    settings.sight.def.range * turn.scale(facts::SENSE_SCALE)
}

/// The cosine of the angle between where `observer` faces and the line from its eyes to `point`.
fn cosine(observer: &Body, point: Vec3) -> f32 {
    (point - observer.eye()).normalize_or(observer.facing).dot(observer.facing).max(-1.0)
}

#[inline]
fn interest(turn: &Turn, settings: &PerceptionSettings, target: &Body) -> Interest {
    let sight = &settings.sight;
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
fn glimpse(turn: &Turn, settings: &PerceptionSettings, target: &Body, scale: &SightScale) -> Option<Glimpse> {
    let world = turn.world;
    let body = turn.body;
    let sight = &settings.sight;
    let position = target.eye();
    let cosine = cosine(body, position);
    if cosine < sight.periphery || body.position.distance(target.position) > sight_range(turn, settings) {
        return None;
    }
    let subjects = [Subject::World, target.id.into(), (body.id, target.id).into()];
    let visibility: f32 = subjects.iter().map(|&subject| world.fact(subject, facts::VISIBILITY).max(0.0)).product();
    let scale = visibility * scale(turn, target);
    (scale > 0.0 && world.terrain().is_clear(body.eye(), position)).then(|| Glimpse {
        interest: interest(turn, settings, target),
        position,
        in_core: cosine >= sight.core,
        scale,
    })
}

/// Gives the factor by which content scales how fast a target is noticed.
pub(crate) type SightScale<'a> = dyn Fn(&Turn, &Body) -> f32 + 'a;
