//! How one target appears to an observer in one look.

use super::light::light_on;
use super::line_of_sight::{LineOfSight, RayCache};
use super::settings::PerceptionSettings;
use super::suspicion::{Glimpse, Interest};
use crate::protocol::Turn;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{Body, BodyKind, EntityId, Wakefulness, facts};

/// Two bodies touch when the gap between them is at most this. Metres.
pub(super) const TOUCHING: f32 = 0.05;

/// How far a body that lies on the ground reaches from its position. Metres.
const LYING_REACH: f32 = 0.9;

/// Gives the factor by which content scales how fast a target is noticed.
pub(crate) type SightScale<'a> = dyn Fn(&Turn, &Body) -> f32 + 'a;

/// An NPC that is looking.
pub(crate) struct Observer<'a> {
    pub turn: &'a Turn<'a>,
    pub settings: &'a PerceptionSettings,
    pub scale: &'a SightScale<'a>,
    pub enemy: Option<EntityId>,
}

/// How many rays a glimpse is worth.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// One ray, to the part that this number picks. If that part shows, the target counts as in full view.
    OnePart(u32),
    /// As many as it takes to find a part that shows. The target then counts as in full view.
    AnyPart,
    /// One ray as for `OnePart`, and if that part shows, one to every part.
    OnePartThenAll(u32),
    AllParts,
}

impl Observer<'_> {
    pub(super) fn range(&self) -> f32 {
        self.settings.sight.def.range * self.turn.scale(facts::SENSE_SCALE)
    }

    /// Whether a point is in the observer's range and cone, with nothing in the way.
    pub fn sees_point(&self, point: Vec3) -> bool {
        let body = self.turn.body;
        cosine(body, point) >= self.settings.sight.periphery
            && body.position.distance(point) <= self.range()
            && light_on(self.turn, point) > 0.0
            && self.turn.world.terrain().is_clear(body.eye(), point)
    }

    /// How `target` appears, if it is in range, in a cone, not invisible and not wholly hidden, or else is felt.
    pub(super) fn glimpse(&self, target: &Body, effort: Effort, cache: &mut RayCache) -> Option<Glimpse> {
        self.feel(target).or_else(|| self.see(target, effort, cache))
    }

    fn see(&self, target: &Body, effort: Effort, cache: &mut RayCache) -> Option<Glimpse> {
        let Turn { world, body, .. } = *self.turn;
        let sight = &self.settings.sight;
        let position = target.eye();
        let cosine = cosine(body, position);
        if cosine < sight.periphery
            || body.wakefulness != Wakefulness::Awake
            || body.position.distance(target.position) > self.range()
        {
            return None;
        }
        let mut line = LineOfSight { terrain: world.terrain(), observer: body, target, cache };
        let shown = match effort {
            Effort::OnePart(draw) => f32::from(line.shows_drawn_part(draw)),
            Effort::AnyPart => f32::from(line.shows_any_part()),
            Effort::OnePartThenAll(draw) if !line.shows_drawn_part(draw) => 0.0,
            Effort::OnePartThenAll(_) | Effort::AllParts => line.share_shown(),
        };
        if shown == 0.0 {
            return None;
        }
        let visibility = world.fact(target.id, facts::VISIBILITY).max(0.0)
            * world.fact((body.id, target.id), facts::VISIBILITY).max(0.0);
        let scale = shown * visibility * self.light_on(target) * (self.scale)(self.turn, target);
        (scale > 0.0).then(|| Glimpse {
            interest: self.interest(target),
            position,
            in_core: cosine >= sight.core,
            scale,
            is_touch: false,
        })
    }

    /// A lamp counts as in full light, because the dark round one that has gone out is as plain to see as its flame.
    fn light_on(&self, target: &Body) -> f32 {
        let is_lamp = target.kind == BodyKind::Prop
            && self.turn.content.light_reach() > 0.0
            && self.turn.object(target.id).is_some_and(|(_, kind)| kind.light.is_some());
        if is_lamp { 1.0 } else { light_on(self.turn, target.position) }
    }

    /// A player or a threat that touches the observer is noticed at once, even from behind and in the dark. So is a
    /// corpse at its feet.
    #[inline]
    pub(super) fn feel(&self, target: &Body) -> Option<Glimpse> {
        let body = self.turn.body;
        let offset = target.position - body.position;
        let extent = if target.kind == BodyKind::Corpse { LYING_REACH } else { target.size.radius };
        let reach = body.size.radius + extent + TOUCHING;
        let is_touching = offset.xz().length_squared() <= reach * reach
            && (-target.size.height..body.size.height).contains(&offset.y)
            && match target.kind {
                BodyKind::Npc | BodyKind::Player => !target.is_passed_through && !body.is_passed_through,
                BodyKind::Corpse => body.wakefulness == Wakefulness::Awake,
                _ => false,
            }
            && body.wakefulness != Wakefulness::Unconscious;
        if !is_touching {
            return None;
        }
        let interest = self.interest(target);
        (interest <= Interest::Notable && self.turn.world.terrain().is_clear(body.eye(), target.eye())).then(|| {
            Glimpse {
                interest,
                position: target.eye(),
                in_core: cosine(body, target.eye()) >= self.settings.sight.core,
                scale: f32::INFINITY,
                is_touch: target.kind != BodyKind::Corpse,
            }
        })
    }
}

/// The cosine of the angle between where `observer` faces and the line from its eyes to `point`.
pub(super) fn cosine(observer: &Body, point: Vec3) -> f32 {
    (point - observer.eye()).normalize_or(observer.facing).dot(observer.facing).max(-1.0)
}
