//! Close quarters: keeping bodies apart, squeezing past, and who gives way in a jam.

use super::agent::{MAKING_ROOM, Mover};
use super::nearby::{MAX_AVOIDED, NearAgent};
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

    /// The limits that the nearest neighbours put on the walker's velocity in a step of `dt` seconds.
    pub fn contacts(&self, others: &[NearAgent], mover: &Mover, dt: f32) -> Contacts {
        let braking = mover.agility.braking;
        let range = contact_range(mover, dt);
        let per_second = closing_time(dt).recip();
        let mut contacts = Contacts::default();
        for other in others.iter().take_while(|other| other.gap() < range) {
            let spacing = self.spacing(other);
            if spacing == 0.0 {
                continue;
            }
            let gap = other.distance - spacing;
            let towards =
                if other.distance > 1e-6 { other.offset / other.distance } else { self.tie_break_direction(other) };
            // Each of the two counts on only half of the gap.
            let closing = (gap * per_second).min((braking * gap.max(0.0)).sqrt()).max(-mover.max_speed);
            contacts.all[contacts.len] = Contact {
                towards,
                allowed: closing + other.velocity.dot(towards).max(0.0),
                velocity: other.velocity,
                clear_sine: if gap > 0.1 * spacing { spacing / other.distance } else { 2.0 },
            };
            contacts.len += 1;
        }
        contacts
    }

    /// The direction to take `other` to lie in when the two are on one spot. Each gets the opposite of the other's, and
    /// pairs differ.
    fn tie_break_direction(&self, other: &NearAgent) -> Vec2 {
        let direction = Vec2::from_angle(((self.id ^ other.id) % 1024) as f32);
        if self.id < other.id { direction } else { -direction }
    }
}

/// How near a neighbour's body must be to limit a walker's velocity in a step of `dt` seconds. Metres.
pub(super) fn contact_range(mover: &Mover, dt: f32) -> f32 {
    let speed = mover.max_speed;
    let queueing = (USUAL_SPACING + QUEUE_GAP - 1.0) * 2.0 * mover.radius;
    (speed * closing_time(dt)).max(speed * speed / mover.agility.braking).max(queueing)
}

fn closing_time(dt: f32) -> f32 {
    CLOSING_TIME.max(2.0 * dt)
}

/// The limits on a walker's velocity, nearest neighbour first.
#[derive(Default)]
pub(super) struct Contacts {
    all: [Contact; MAX_AVOIDED],
    len: usize,
}

#[derive(Clone, Copy, Default)]
struct Contact {
    /// The unit vector to the neighbour.
    towards: Vec2,
    /// The highest speed that way, which is negative if the two overlap.
    allowed: f32,
    /// The neighbour's velocity.
    velocity: Vec2,
    /// The sine of the angle by which a walker has to miss the neighbour for the limit not to hold.
    clear_sine: f32,
}

impl Contacts {
    /// `velocity`, changed so that the walker can brake in time for each neighbour. An overlap pushes it out.
    pub fn keep_apart(&self, mut velocity: Vec2, mover: &Mover) -> Vec2 {
        const PASSES: usize = 3;
        for _ in 0..PASSES {
            let before = velocity;
            // The nearest comes last, so that it has the final say.
            for contact in self.all[..self.len].iter().rev() {
                let relative = velocity - contact.velocity;
                let beside = relative.perp_dot(contact.towards);
                let misses = beside * beside > contact.clear_sine * contact.clear_sine * relative.length_squared();
                let excess = (velocity.dot(contact.towards) - contact.allowed).max(0.0);
                velocity -= contact.towards * if misses { 0.0 } else { excess };
            }
            if velocity == before {
                break;
            }
            velocity = velocity.clamp_length_max(mover.max_speed);
        }
        velocity
    }
}
