//! Close quarters: keeping bodies apart, squeezing past, and who gives way in a jam.

use super::agent::{MAKING_ROOM, Mover};
use super::nearby::NearAgent;
use glam::Vec2;

/// How long a walker is held up before it uses its right of way. Seconds.
const PUSH_AFTER: f32 = 0.1;
/// How long before it presses in as closely as it ever will. Seconds.
pub(super) const MAX_IMPATIENCE: f32 = 4.0;
/// How near two usually come, as a share of the distance at which they touch.
const USUAL_SPACING: f32 = 1.03;
/// What a walker adds to that share behind someone in a queue that stands, and the seconds that this takes. The gaps let
/// those who come the other way get through.
const QUEUE_GAP: f32 = 0.33;
const QUEUE_GAP_TIME: f32 = 1.5;
/// How near two come as they squeeze past each other, as a share of the distance at which they touch. People turn sideways
/// for this, and a body is about half as deep as it is wide.
pub(super) const SQUEEZE: f32 = 0.5;
/// The same between close walls. Where even this doesn't fit, one of the two backs off.
pub(super) const LEAST_SQUEEZE: f32 = 0.3;
/// How near those in one queue come at a narrow place, one behind the other and side by side, as shares of that distance. With no give at the
/// side, they would wedge each other into an arch round a door.
const QUEUE_SPACING: f32 = 0.77;
const ABREAST_SPACING: f32 = 0.58;
/// How near a walker whose patience has run out goes to someone who stands, as a share of that distance.
pub(super) const MIN_STANDING_SPACING: f32 = 0.75;
/// Of two who meet, the one that heads more this way has right of way. A whole stream then has it, and drains
/// twice as fast as when ids decide. It is off the axes and diagonals, which corridors tend to follow.
const PRIORITY: Vec2 = Vec2::new(0.8, 0.6);
/// How long a walker makes no headway before it steps aside for one who has right of way. Seconds.
const YIELD_AFTER: f32 = 0.6;
/// How long a walker makes no headway before ids decide who has right of way. Headings can form a ring in which each
/// waits for the next, and ids can't. Seconds.
const DEADLOCK_TIME: f32 = 13.0;
/// A gap closes, or an overlap opens, in about this time. Seconds.
const CLOSING_TIME: f32 = 0.1;
/// Two go the same way if the cosine between their headings is above this.
const SAME_WAY: f32 = 0.3;

/// How a walker treats those who are in its way.
#[derive(Clone, Copy)]
pub(super) struct RightOfWay {
    pub id: u64,
    pub priority: i8,
    /// How long it has been held up lately. Seconds.
    pub impatience: f32,
    /// How long it has got no nearer to its goal. Seconds.
    pub stalled: f32,
    /// How near it goes now to those whom it passes, as a share of the distance at which they touch.
    pub squeeze: f32,
    /// The unit vector that it would follow if alone.
    pub forward: Vec2,
    /// How far it has closed up to those who go its way, to get through a narrow place with them. From 0 to 1.
    pub closed_up: f32,
}

impl RightOfWay {
    /// Whether to walk on and leave it to `other` to get out of the way.
    pub fn overrides(&self, other: &NearAgent) -> bool {
        if other.stands() || self.priority != other.priority {
            return !other.stands() && self.priority > other.priority && self.passes(other);
        }
        if self.stalled > DEADLOCK_TIME && self.id < other.id {
            true
        } else if other.heading.dot(self.forward) < 0.0 {
            self.impatience > PUSH_AFTER && (self.forward - other.heading).dot(PRIORITY) > 0.0
        } else {
            // Pushing whoever is ahead in one's own queue would only pack the jam tighter.
            other.offset.dot(self.forward + other.heading) < 0.0
        }
    }

    /// Whether to get out of `other`'s way, and not only to steer round it.
    pub fn yields_to(&self, other: &NearAgent) -> bool {
        if self.priority != other.priority {
            return self.priority < other.priority && self.passes(other);
        }
        self.stalled > YIELD_AFTER
            && self.priority != MAKING_ROOM
            && other.heading.dot(self.forward) < -0.5
            && !self.overrides(other)
    }

    /// Whether the two have to get past each other, as opposed to going in one queue.
    pub fn passes(&self, other: &NearAgent) -> bool {
        !other.stands()
            && (other.heading.dot(self.forward) < SAME_WAY || self.priority.min(other.priority) == MAKING_ROOM)
    }

    /// How near to `other`'s centre the walker may go. Metres.
    pub fn spacing(&self, other: &NearAgent) -> f32 {
        let urge = ((self.impatience - PUSH_AFTER) / (MAX_IMPATIENCE - PUSH_AFTER)).max(0.0);
        let share = if other.stands() {
            1.0 + (MIN_STANDING_SPACING - 1.0) * urge
        } else if !self.passes(other) {
            let ahead = (other.offset.dot(self.forward) / other.distance.max(1e-6)).max(0.0);
            let behind = if self.overrides(other) { 0.0 } else { ahead * ahead };
            let least = ABREAST_SPACING + (QUEUE_SPACING - ABREAST_SPACING) * behind;
            let loose = USUAL_SPACING + QUEUE_GAP * behind * (self.stalled / QUEUE_GAP_TIME).min(1.0);
            loose + (least - loose) * self.closed_up
        } else if self.stalled > DEADLOCK_TIME && self.squeeze < LEAST_SQUEEZE + 0.01 && self.overrides(other) {
            // The other would have got out of the way by now if it could.
            0.0
        } else {
            self.squeeze * USUAL_SPACING
        };
        other.touch * share
    }

    /// `velocity`, changed so that the walker can brake in time for each neighbour. An overlap pushes it out.
    pub fn keep_apart(&self, others: &[NearAgent], mut velocity: Vec2, mover: &Mover, dt: f32) -> Vec2 {
        const PASSES: usize = 3;
        let braking = mover.agility.braking;
        let closing_time = CLOSING_TIME.max(2.0 * dt);
        let range = (mover.max_speed * closing_time).max(mover.max_speed * mover.max_speed / braking);
        let close = &others[..others.partition_point(|other| other.gap() < range)];
        for _ in 0..PASSES {
            let before = velocity;
            // The nearest comes last, so that it has the final say.
            for other in close.iter().rev() {
                let spacing = self.spacing(other);
                let gap = other.distance - spacing;
                if spacing == 0.0 || (gap > 0.1 * spacing && misses(other, velocity, spacing)) {
                    continue;
                }
                let towards =
                    if other.distance > 1e-6 { other.offset / other.distance } else { self.tie_break_direction(other) };
                // Each of the two counts on only half of the gap.
                let closing = (gap / closing_time).min((braking * gap.max(0.0)).sqrt()).max(-mover.max_speed);
                let allowed = closing + other.velocity.dot(towards).max(0.0);
                velocity -= towards * (velocity.dot(towards) - allowed).max(0.0);
            }
            if velocity == before {
                break;
            }
            velocity = velocity.clamp_length_max(mover.max_speed);
        }
        velocity
    }

    /// The direction to take `other` to lie in when the two are on one spot. Each gets the opposite of the other's, and
    /// pairs differ.
    fn tie_break_direction(&self, other: &NearAgent) -> Vec2 {
        let direction = Vec2::from_angle(((self.id ^ other.id) % 1024) as f32);
        if self.id < other.id { direction } else { -direction }
    }
}

/// Whether a walker with this velocity stays `spacing` away from `other`, if both keep going.
fn misses(other: &NearAgent, velocity: Vec2, spacing: f32) -> bool {
    let relative = velocity - other.velocity;
    let beside = relative.perp_dot(other.offset);
    beside * beside > spacing * spacing * relative.length_squared()
}
