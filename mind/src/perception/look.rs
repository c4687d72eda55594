//! One look: follow the targets already under suspicion, then try a few new ones.

use super::glimpse::{Effort, Observer, SightScale, TOUCHING, cosine};
use super::memory::Memory;
use super::settings::{MAX_RAYS, PROP_ATTENTION, PerceptionSettings};
use super::shortlist::Shortlist;
use super::state::Perception;
use super::suspicion::{Glimpse, Interest, Suspicion};
use crate::base::TraceId;
use crate::protocol::trace::Detail;
use crate::protocol::{Awareness, Event, MemoryKind, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::SnapshotInternals;
use greenroom_world::{Body, BodyKind, EntityId, Name, Snapshot, Wakefulness};

/// One who goes on touching an NPC is felt anew after this long. Seconds.
const TOUCH_EVERY: f32 = 2.0;
/// A deed's doer is made out if sight has at least this scale for it, even if it hadn't been noticed before.
const PLAIN_VIEW: f32 = 0.5;

/// What stays the same throughout a look.
struct Look<'a> {
    settings: &'a PerceptionSettings,
    scale: &'a SightScale<'a>,
    enemy: Option<EntityId>,
    /// The time since the previous look. Seconds.
    elapsed: f32,
    /// Whether it leaves out props and a crowd of friends.
    is_quick: bool,
}

impl<'a> Look<'a> {
    fn observer(&self, turn: &'a Turn<'a>) -> Observer<'a> {
        Observer { turn, settings: self.settings, scale: self.scale, enemy: self.enemy }
    }
}

impl Perception {
    /// Takes one look, `elapsed` seconds after the previous one.
    pub(super) fn look(
        &mut self,
        turn: &mut Turn,
        settings: &PerceptionSettings,
        elapsed: f32,
        is_quick: bool,
        scale: &SightScale,
    ) {
        let look = &Look { settings, scale, enemy: self.enemy.map(|enemy| enemy.id), elapsed, is_quick };
        let world = turn.world;
        let body = turn.body;
        let draw = self.rng.index(u32::MAX as usize) as u32;
        self.follow_targets(turn, look);
        if body.wakefulness == Wakefulness::Awake {
            self.watch_chosen_target(turn, look);
            for (target, interest) in self.shortlist(world, &look.observer(turn), draw, is_quick).into_iter().flatten()
            {
                let effort = match interest {
                    Interest::Threat | Interest::Notable => Effort::AllParts,
                    Interest::Bystander if !self.memories.has_noticed(target.id) => Effort::OnePartThenAll(draw),
                    Interest::Bystander | Interest::Prop | Interest::Friend => Effort::OnePart(draw),
                };
                if let Some(glimpse) = look.observer(turn).glimpse(target, effort, &mut self.rays) {
                    self.meet(turn, look, target, glimpse);
                }
            }
        }
        // An NPC that walks looks out only for a player's touch, which spares a moving crowd a search for each look.
        let reach = body.size.radius + world.widest_radius() + TOUCHING;
        let npcs = (body.velocity == Vec3::ZERO).then(|| world.active_near(body.position, reach));
        for other in npcs.into_iter().flatten().filter(|other| other.kind == BodyKind::Npc).chain(world.players()) {
            if other.id != body.id
                && let Some(glimpse) = look.observer(turn).feel(other)
                && !self.is_following(other.id)
            {
                self.meet(turn, look, other, glimpse);
            }
        }
    }

    /// Takes the place of a look for a dormant NPC, which loses sight of everyone.
    pub(super) fn look_at_nothing(&mut self, settings: &PerceptionSettings, elapsed: f32) {
        self.suspicions.retain_mut(|suspicion| {
            suspicion.fade(elapsed, &settings.sight.def);
            suspicion.level > 0.0
        });
    }

    /// Whether the NPC can make out who `target` is at this moment, without waiting for a look.
    pub fn makes_out(&mut self, observer: &Observer, target: &Body) -> bool {
        let is_noticed = |it: &Suspicion| it.target == target.id && it.awareness != Awareness::Unaware;
        let glimpse = observer.glimpse(target, Effort::AllParts, &mut self.rays);
        glimpse.is_some_and(|glimpse| glimpse.scale >= PLAIN_VIEW || self.suspicions.iter().any(is_noticed))
    }

    fn is_following(&self, target: EntityId) -> bool {
        self.suspicions.iter().any(|suspicion| suspicion.target == target)
    }

    fn follow_targets(&mut self, turn: &mut Turn, look: &Look) {
        let world = turn.world;
        for index in 0..self.suspicions.len() {
            let Suspicion { target, level, interest, visible, .. } = self.suspicions[index];
            if interest == Interest::Prop && visible && level == 1.0 && look.is_quick {
                continue;
            }
            // How much shows only sets how fast suspicion grows.
            let effort = if level < 1.0 { Effort::AllParts } else { Effort::AnyPart };
            let seen = world
                .body(target)
                .and_then(|target| Some((target, look.observer(turn).glimpse(target, effort, &mut self.rays)?)));
            match seen {
                Some((target, glimpse)) if glimpse.interest != Interest::Friend => {
                    self.observe(turn, look, index, target, glimpse)
                }
                _ => self.suspicions[index].fade(look.elapsed, &look.settings.sight.def),
            }
        }
        self.suspicions.retain(|kept| (kept.visible || kept.level > 0.0) && world.body(kept.target).is_some());
    }

    /// Keeps an eye on whoever the NPC has last chosen to act on, however many others there are to look at.
    fn watch_chosen_target(&mut self, turn: &Turn, look: &Look) {
        if let Some(target) = self.memories.chosen().and_then(|id| turn.world.body(id))
            && !self.is_following(target.id)
            && self.memories.has_noticed(target.id)
            && look.observer(turn).glimpse(target, Effort::AnyPart, &mut self.rays).is_some()
        {
            self.remember(turn, look, target, None);
        }
    }

    /// Takes in a target that isn't being followed.
    fn meet(&mut self, turn: &mut Turn, look: &Look, target: &Body, glimpse: Glimpse) {
        if glimpse.interest == Interest::Friend {
            self.remember(turn, look, target, None);
        } else if let Some(index) =
            self.attend(look.settings, Suspicion::new(target.id, glimpse.interest, glimpse.position))
        {
            self.observe(turn, look, index, target, glimpse);
        } else if self.memories.has_noticed(target.id) {
            self.remember(turn, look, target, None);
        }
    }

    /// Raises the suspicion at `index` of a target in sight, and remembers the target once it is noticed.
    fn observe(&mut self, turn: &mut Turn, look: &Look, index: usize, target: &Body, glimpse: Glimpse) {
        let touch = if glimpse.is_touch { self.note_touch(turn, look.settings, target) } else { None };
        let suspicion = &mut self.suspicions[index];
        if suspicion.grow(glimpse, look.elapsed, &look.settings.sight.def) {
            let body = turn.body;
            let exposure = suspicion.exposure;
            suspicion.cause = Some(turn.trace(touch, Some(target.id), |names| Detail::Suspicion {
                npc: names.me(),
                target: names.of(target.id),
                angle: libm::acosf(cosine(body, glimpse.position).clamp(-1.0, 1.0)).to_degrees(),
                time_in_suspicious_ms: (exposure * 1000.0).round() as u32,
            }));
            turn.emit(Event::Noticed { npc: turn.me.id, target: target.id });
            if !glimpse.in_core && !suspicion.is_threat() {
                self.curiosity = Some(glimpse.position);
            }
        }
        if suspicion.awareness != Awareness::Unaware {
            let cause = suspicion.cause;
            self.remember(turn, look, target, cause);
        }
    }

    /// Notes a touch, unless it only goes on, and returns its trace record.
    fn note_touch(&mut self, turn: &mut Turn, settings: &PerceptionSettings, by: &Body) -> Option<TraceId> {
        const TOUCH: Name = Name::literal("touch");
        let kind = MemoryKind::Sensed(TOUCH);
        let is_recent =
            |it: &Memory| it.kind == kind && it.subject == Some(by.id) && !turn.has_been(TOUCH_EVERY, it.time);
        if self.memories.iter().any(is_recent) {
            return None;
        }
        let percept =
            turn.trace(None, Some(by.id), |names| Detail::Percept { npc: names.me(), kind: TOUCH, strength: 1.0 });
        turn.emit(Event::Sensed { npc: turn.me.id, kind: TOUCH, source: Some(by.id), strength: 1.0 });
        turn.wake(Some(percept));
        // The NPC knows who it is, so there is nothing to look into.
        let memory =
            Memory { is_settled: true, ..Memory::new(kind, Some(by.id), by.position, turn.now(), Some(percept)) };
        self.memories.add(settings, memory);
        Some(percept)
    }

    fn remember(&mut self, turn: &Turn, look: &Look, target: &Body, cause: Option<TraceId>) {
        let faction = look.observer(turn).disguise_of(target).unwrap_or(target.faction);
        self.memories.see(turn, look.settings, target, faction, cause);
    }

    /// Starts following a target, in place of a less interesting one if attention is used up. Returns the index of its
    /// suspicion, or `None` if no other gives way. Props have attention of their own, so they never crowd out people.
    pub(super) fn attend(&mut self, settings: &PerceptionSettings, new: Suspicion) -> Option<usize> {
        let is_prop = new.interest == Interest::Prop;
        let is_rival = |old: &Suspicion| (old.interest == Interest::Prop) == is_prop;
        let attention = if is_prop { PROP_ATTENTION } else { settings.sight.def.attention };
        let existing = self.suspicions.iter().position(|suspicion| suspicion.target == new.target);
        if existing.is_none() && self.suspicions.iter().filter(|old| is_rival(old)).count() < attention {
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
            let candidates = self.suspicions.iter().enumerate().filter(|(_, old)| is_rival(old) && gives_way(old));
            candidates.max_by_key(|(_, old)| old.interest).map(|(index, _)| index)
        };
        let index = existing.or_else(least_interesting)?;
        self.suspicions[index] = new;
        Some(index)
    }

    /// The new targets that get a sight ray. A quick look has no props among them, and friends only if there are few in view.
    fn shortlist<'a>(
        &self,
        world: &'a Snapshot,
        observer: &Observer,
        draw: u32,
        is_quick: bool,
    ) -> [Option<(&'a Body, Interest)>; MAX_RAYS] {
        let me = observer.turn.body;
        let sight = &observer.settings.sight;
        let mut shortlist = Shortlist::new(sight.def.rays, draw);
        let mut offer = |body: &'a Body, interest| {
            let is_underfoot = || body.kind == BodyKind::Corpse && observer.feel(body).is_some();
            if (cosine(me, body.eye()) >= sight.periphery || is_underfoot()) && !self.is_following(body.id) {
                shortlist.offer(body, interest);
            }
        };
        let mut first_friends = [None; MAX_RAYS];
        let mut friends = 0;
        world.for_each_in_cone(me.position, observer.range(), me.facing, sight.periphery, |body| {
            if body.id == me.id {
                return;
            }
            match observer.interest(body) {
                Interest::Prop if is_quick => {}
                Interest::Friend if is_quick => {
                    first_friends[friends % MAX_RAYS] = Some(body);
                    friends += 1;
                }
                interest => offer(body, interest),
            }
        });
        if friends <= sight.def.rays {
            for friend in first_friends.into_iter().flatten() {
                offer(friend, Interest::Friend);
            }
        }
        shortlist.finish()
    }
}
