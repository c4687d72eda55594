//! Close quarters: keeping bodies apart, and who gives way in a jam.

use super::nearby::NearAgent;
use glam::Vec2;

/// How long a walker is held up before it uses its right of way. Seconds.
pub(super) const PUSH_AFTER: f32 = 1.0;
/// How long before it squeezes past others as closely as it ever will. Seconds.
pub(super) const MAX_IMPATIENCE: f32 = 8.0;
/// How near a walker with right of way goes to another, as a share of the distance at which the two touch.
const PUSH_SPACING: f32 = 0.85;
/// How near it goes once its patience has run out, as a share of that distance.
const MIN_SPACING: f32 = 0.5;
/// How near a walker whose patience has run out goes to someone who stands, as a share of that distance.
pub(super) const MIN_STANDING_SPACING: f32 = 0.75;
/// Of two who meet, the one that heads more this way has right of way. A whole stream then has it, and drains
/// twice as fast as when ids decide. It is off the axes and diagonals, which corridors tend to follow.
const PRIORITY: Vec2 = Vec2::new(0.8, 0.6);
/// How long a walker makes no headway before ids decide who has right of way. Headings can form a ring in which each
/// waits for the next, and ids can't. Seconds.
const DEADLOCK_TIME: f32 = 14.0;

/// How a walker treats those who are in its way.
#[derive(Clone, Copy)]
pub(super) struct RightOfWay {
    pub id: u64,
    /// How long it has been held up lately. Seconds.
    pub impatience: f32,
    /// How long it has got no nearer to its goal. Seconds.
    pub stalled: f32,
    /// The unit vector that it would follow if alone.
    pub forward: Vec2,
}

impl RightOfWay {
    /// Whether to walk on and leave it to `other` to get out of the way.
    pub fn overrides(&self, other: &NearAgent) -> bool {
        if other.stands() || self.impatience < PUSH_AFTER {
            return false;
        }
        let theirs = other.velocity.normalize_or_zero();
        if self.stalled > DEADLOCK_TIME && self.id < other.id {
            true
        } else if theirs.dot(self.forward) < 0.0 {
            (self.forward - theirs).dot(PRIORITY) > 0.0
        } else {
            // Pushing whoever is ahead in one's own queue would only pack the jam tighter.
            other.offset.dot(self.forward + theirs) < 0.0
        }
    }

    /// How near to `other`'s centre the walker may go. Metres.
    pub fn spacing(&self, other: &NearAgent) -> f32 {
        let urge = ((self.impatience - PUSH_AFTER) / (MAX_IMPATIENCE - PUSH_AFTER)).max(0.0);
        let share = if other.stands() {
            1.0 + (MIN_STANDING_SPACING - 1.0) * urge
        } else if self.overrides(other) {
            PUSH_SPACING + (MIN_SPACING - PUSH_SPACING) * urge
        } else {
            1.0
        };
        other.touch * share
    }

    /// `stride`, changed so as to take at most half of the gap to each neighbour, who may take the other half.
    /// An overlap is a negative gap, so it pushes the walker out. The result is no longer than `limit`.
    pub fn keep_apart(&self, others: &[NearAgent], mut stride: Vec2, limit: f32) -> Vec2 {
        const PASSES: usize = 3;
        let close = &others[..others.partition_point(|other| other.gap() < 2.0 * limit)];
        for _ in 0..PASSES {
            let before = stride;
            // The nearest comes last, so that it has the final say.
            for other in close.iter().rev() {
                let towards =
                    if other.distance > 1e-6 { other.offset / other.distance } else { self.tie_break_direction(other) };
                let room = ((other.distance - self.spacing(other)) / 2.0).max(-limit);
                stride -= towards * (stride.dot(towards) - room).max(0.0);
            }
            if stride == before {
                break;
            }
            stride = stride.clamp_length_max(limit);
        }
        stride
    }

    /// The direction to take `other` to lie in when the two are on one spot. Each gets the opposite of the other's, and
    /// pairs differ.
    fn tie_break_direction(&self, other: &NearAgent) -> Vec2 {
        let direction = Vec2::from_angle(((self.id ^ other.id) % 1024) as f32);
        if self.id < other.id { direction } else { -direction }
    }
}
