//! Looking ahead: which way to swerve, and how fast to go.
//!
//! Headings are relative to the way that the walker wants to go, which is +X. So +Y is its right.

use super::agility::{Agility, PIVOT_SPEED};
use super::contact::RightOfWay;
use super::nearby::NearAgent;
use glam::Vec2;

/// How many headings are tried.
const COUNT: usize = 16;
/// The cosines and sines of 0, ±8, ±18, ±30, ±45, ±65, ±90 and ±115 degrees, and of 145.
const COS: [f32; COUNT] = [
    1.0, 0.9903, 0.9903, 0.9511, 0.9511, 0.866, 0.866, 0.707, 0.707, 0.4226, 0.4226, 0.0, 0.0, -0.4226, -0.4226,
    -0.8192,
];
const SIN: [f32; COUNT] = [
    0.0, 0.1392, -0.1392, 0.309, -0.309, 0.5, -0.5, 0.707, -0.707, 0.9063, -0.9063, 1.0, -1.0, 0.9063, -0.9063, 0.5736,
];
/// The room to leave in passing, as a multiple of the distance at which two touch.
const PASSING_ROOM: f32 = 1.1;
/// How much better the right seems than the left. Because all agree, those who meet head on pass, and lanes form.
const KEEP_RIGHT: f32 = 0.08;
/// How much better the side already taken seems, which stops dithering in front of an obstacle.
const KEEP_SIDE: f32 = 0.5;
/// A walker slows so that what is ahead stays this far away. Seconds.
const HEADWAY: f32 = 0.3;

/// What a walker knows when it picks a heading.
pub(super) struct HeadingChooser<'a> {
    pub others: &'a [NearAgent],
    pub right_of_way: RightOfWay,
    pub speed: f32,
    /// How much free ground is enough. Metres.
    pub range: f32,
    /// The side that it must go round by: 1 for right, -1 for left, or 0 for either.
    pub side: f32,
}

impl HeadingChooser<'_> {
    /// The best heading, times the share of full speed. `swerve` is the last step's result, and `clearance` gives the
    /// distance to a wall along a world direction, up to a limit.
    pub fn choose(&self, swerve: Vec2, clearance: impl Fn(Vec2, f32) -> f32) -> Vec2 {
        // Most of the time the way straight ahead is free.
        if self.free_ground([1.0], [0.0])[0] >= self.range {
            return Vec2::X;
        }
        let sin = if self.side < 0.0 { SIN.map(|sin| -sin) } else { SIN };
        let mut free = self.free_ground(COS, sin);
        let lean = KEEP_RIGHT + KEEP_SIDE * swerve.y;
        let weight: [f32; COUNT] = std::array::from_fn(|i| {
            let ahead = 0.5 + 0.5 * COS[i];
            // In a jam it keeps its place, and doesn't wander off to every gap.
            let loose = ahead * ahead;
            let strict = (loose * loose) * (loose * loose) * (loose * loose);
            let directness = loose + (strict - loose) * self.right_of_way.impatience.min(1.0);
            // On a forced side, open ground counts for more than direction does.
            let forced = if SIN[i] >= 0.0 { ahead * free[i] } else { 0.0 };
            if self.side == 0.0 { directness * (1.0 + lean * SIN[i]) } else { forced }
        });
        // Walls cost more to find than neighbours do, so only a heading that would win is checked for them.
        let mut checked = 1_u32;
        loop {
            let mut best = 0;
            let mut most = 0.0;
            for i in 0..COUNT {
                if free[i] * weight[i] > most {
                    best = i;
                    most = free[i] * weight[i];
                }
            }
            let heading = Vec2::new(COS[best], sin[best]);
            if checked & (1 << best) == 0 {
                checked |= 1 << best;
                let to_wall = clearance(self.right_of_way.forward.rotate(heading), free[best]);
                if to_wall < free[best] {
                    free[best] = to_wall;
                    continue;
                }
            }
            return heading * (free[best] / (self.speed * HEADWAY).min(self.range)).min(1.0);
        }
    }

    /// How far the walker would get along each heading before it met someone, if all kept their velocities.
    fn free_ground<const N: usize>(&self, cos: [f32; N], sin: [f32; N]) -> [f32; N] {
        let mut free = [self.range; N];
        let to_local = Vec2::new(self.right_of_way.forward.x, -self.right_of_way.forward.y);
        for other in self.others {
            let offset = to_local.rotate(other.offset);
            // Avoiding is up to whoever comes from behind, and to whoever lacks right of way.
            if (offset.x < 0.0 && !other.stands() && other.gap() > other.touch) || self.right_of_way.overrides(other) {
                continue;
            }
            let drift = if offset.x < 0.0 { Vec2::ZERO } else { to_local.rotate(other.velocity) / self.speed };
            let passing_room = (self.right_of_way.spacing(other) * PASSING_ROOM).min(other.distance);
            let outside = other.distance * other.distance - passing_room * passing_room;
            for i in 0..N {
                let x = cos[i] - drift.x;
                let y = sin[i] - drift.y;
                let closing = x * offset.x + y * offset.y;
                let discriminant = closing * closing - (x * x + y * y) * outside;
                let meeting = outside / (closing + discriminant.abs().sqrt());
                let meeting = if (closing > 0.0) & (discriminant > 0.0) { meeting } else { f32::INFINITY };
                free[i] = if meeting < free[i] { meeting } else { free[i] };
            }
        }
        free
    }
}

/// `wanted`, slowed for as long as the agent's velocity has far to turn to it. Gaining speed would widen the turn.
pub(super) fn turn_first(velocity: Vec2, wanted: Vec2) -> Vec2 {
    let (forward, speed) = wanted.normalize_and_length();
    let sideways = forward.perp_dot(velocity).abs();
    let most = velocity.dot(forward).max(0.0) + 0.3 * sideways + PIVOT_SPEED;
    if sideways > PIVOT_SPEED && speed > most { forward * most } else { wanted }
}

/// The direction to steer in for a point at offset `aim`. An agent that its turning radius holds back keeps its speed and
/// comes round in an arc, unless the point is inside that circle or a wall is in the way. `clearance` gives the distance to a
/// wall along a direction, up to a limit.
pub(super) fn arc_towards(velocity: Vec2, aim: Vec2, agility: &Agility, clearance: impl Fn(Vec2, f32) -> f32) -> Vec2 {
    /// One that turns more tightly than this is as quick to stop and turn on the spot. Metres.
    const LEAST_RADIUS: f32 = 0.5;
    /// The cosine and the sine of the angle by which the agent steers off its heading.
    const STEERING: Vec2 = Vec2::new(0.985, 0.174);
    let straight = aim.normalize_or_zero();
    let radius = agility.turning_radius;
    let speed_squared = velocity.length_squared();
    if radius < LEAST_RADIUS || speed_squared <= PIVOT_SPEED * PIVOT_SPEED || speed_squared > radius * agility.braking {
        return straight;
    }
    let heading = velocity.normalize();
    let side = heading.perp_dot(aim).signum();
    let is_inside = aim.distance(heading.perp() * side * radius) < 1.1 * radius;
    if is_inside || heading.dot(straight) > STEERING.x {
        return straight;
    }
    let steered = heading.rotate(STEERING.with_y(side * STEERING.y));
    let has_room = clearance(steered, LEAST_RADIUS) >= LEAST_RADIUS;
    if has_room { steered } else { straight }
}
