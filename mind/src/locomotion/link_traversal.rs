//! Takes an NPC across an off-mesh link, such as a ladder or a jump, or through a door.

use super::settings::Pace;
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Turn};
use crate::records::{LinkManner, LinkTraversalRecord};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::internal::{LinkPhase, LinkUse};
use greenroom_world::{Body, Crossing, Door, DoorState, EntityId, FactKey, Link, Name};

/// An NPC that is put this far off its link, as seen from above, is no longer on it. Metres.
const OFF_LINK: f32 = 0.5;
/// The same for an NPC that the game's physics moves. Metres.
const OFF_LINK_BY_GAME: f32 = 2.0;
/// An NPC that the game has brought this near to a place is there. Metres.
const NEAR_ENOUGH: f32 = 0.2;
/// An NPC that hasn't got through an open door after this long gives up. Seconds.
const MAX_DOOR_TIME: f32 = 10.0;
/// An NPC that is this near to the place before a door goes straight through from there. Metres.
const LINED_UP: f32 = 0.1;
/// How far past the place behind a door an NPC could stop. A wall may be close beyond it. Metres.
const DOOR_OVERRUN: f32 = 0.1;
/// How high an NPC rises as it jumps a gap. Metres.
const HOP: f32 = 0.3;

/// An NPC's crossing of one link. Its record holds all of it.
pub(super) type LinkTraversal = LinkTraversalRecord;

/// Where a crossing has brought an NPC in one frame.
pub(super) struct CrossingStep {
    pub position: Vec3,
    /// Its velocity, which is zero if it is put there or has landed.
    pub velocity: Vec3,
    pub is_over: bool,
}

impl LinkTraversal {
    /// Starts to cross a link `from` where the NPC stands, and tells the game.
    pub(super) fn enter(turn: &mut Turn, crossing: Crossing, from: Vec3, link: &Link) -> Self {
        let Crossing { link: name, from: start, to, .. } = crossing;
        // The riders of a lift keep their places in it.
        let to = landing(turn, to, if link.is_lift { from - start } else { Vec3::ZERO });
        turn.trace_move(None, |names| Detail::Link { npc: names.me(), link: name.clone() });
        turn.emit(Event::LinkEntered { npc: turn.me.id, link: name.clone(), from: start, to, duration: link.duration });
        let manner = if link.is_jump { LinkManner::Jump } else { LinkManner::Straight };
        Self {
            link: name,
            from,
            to,
            duration: link.duration,
            progress: 0.0,
            start: Some(start),
            manner,
            remainder: Vec2::ZERO,
        }
    }

    /// Starts to open a door and tells the game, or goes straight on if another NPC holds it open.
    pub(super) fn open(turn: &mut Turn, crossing: Crossing, from: Vec3, door: &Door) -> Self {
        let Crossing { link, from: start, to, .. } = crossing;
        let is_open = turn.world.terrain().is_door_open(&link);
        if !is_open {
            turn.trace_move(None, |names| Detail::Door { npc: names.me(), door: link.clone(), locked: false });
            turn.emit(Event::DoorOpening { npc: turn.me.id, door: link.clone(), duration: door.opening_time });
        }
        let manner = if is_open { LinkManner::Doorway { is_lined_up: false } } else { LinkManner::Opening };
        Self {
            link,
            from,
            to,
            duration: door.opening_time,
            progress: 0.0,
            start: Some(start),
            manner,
            remainder: Vec2::ZERO,
        }
    }

    pub(super) fn usage(&self) -> LinkUse {
        let phase = if self.manner == LinkManner::Opening { LinkPhase::Opening } else { LinkPhase::Crossing };
        LinkUse { link: self.link.clone(), start: self.start.unwrap_or(self.from), phase }
    }

    /// Whether the NPC has yet to leave the ground: it opens a door, or waits for the game to take it across.
    pub(super) fn is_waiting(&self) -> bool {
        self.manner == LinkManner::Opening || self.awaits_game()
    }

    /// The event that asked the game for something, for as long as the game has yet to answer.
    pub(super) fn awaited(&self, npc: EntityId) -> Option<Event> {
        let name = self.link.clone();
        self.awaits_game().then_some(match self.manner {
            LinkManner::Opening => Event::DoorOpening { npc, door: name, duration: None },
            _ => Event::LinkEntered { npc, link: name, from: self.from, to: self.to, duration: None },
        })
    }

    /// Notes that the game has taken the NPC across, or has opened its door.
    pub(super) fn finish(&mut self) {
        if !matches!(self.manner, LinkManner::Doorway { .. }) {
            self.progress = 1.0;
        }
    }

    /// A crossing that ends at once where this one began.
    pub(super) fn turned_back(self) -> Self {
        Self { to: self.from, duration: None, progress: 1.0, manner: LinkManner::Straight, ..self }
    }

    /// Whether something else has put the NPC away from its link.
    pub(super) fn is_left(&self, turn: &Turn) -> bool {
        let at = turn.body.position;
        let limit = if turn.body.moved_by_game { OFF_LINK_BY_GAME } else { OFF_LINK };
        let is_near = |from: Vec3| {
            let along = (self.to - from).xz();
            let share = ((at - from).xz().dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
            at.xz().distance(from.xz() + along * share) <= limit
        };
        let heights = self.from.y.min(self.to.y) - OFF_LINK_BY_GAME..=self.from.y.max(self.to.y) + OFF_LINK_BY_GAME;
        // The game may carry an NPC along any route that it likes, such as a rope that sags, but not set it down.
        let is_carried = turn.body.moved_by_game && !turn.navmesh().contains(at, OFF_LINK);
        let is_put_there = self.duration.is_none() && self.progress >= 1.0;
        !(is_carried
            || is_put_there
            || (heights.contains(&at.y) && (is_near(self.from) || self.start.is_some_and(is_near))))
    }

    /// Why the NPC can't go on, if its link or its door has changed or it gets nowhere.
    pub(super) fn hindrance(&self, turn: &Turn) -> Option<&'static str> {
        let terrain = turn.world.terrain();
        match self.manner {
            LinkManner::Opening if terrain.door(&self.link).is_none_or(|door| door.state == DoorState::Open) => {
                Some("the door is open or gone")
            }
            LinkManner::Opening => terrain
                .door(&self.link)
                .is_some_and(|door| door.state == DoorState::Locked && !may_unlock(turn, door))
                .then_some("the door has been locked"),
            LinkManner::Doorway { .. } if self.progress > MAX_DOOR_TIME => Some("it can't get through"),
            LinkManner::Straight | LinkManner::Jump if self.awaits_game() => {
                terrain.link(&self.link).is_none_or(|link| !link.enabled).then_some("the link is closed or gone")
            }
            _ => None,
        }
    }

    /// Goes on for one frame. The NPC walks through a door at `pace`.
    pub(super) fn advance(&mut self, turn: &Turn, pace: &Pace) -> CrossingStep {
        let at = turn.body.position;
        if let LinkManner::Doorway { is_lined_up } = self.manner {
            return self.walk_through(turn, pace, is_lined_up);
        }
        self.progress += self.duration.map_or(0.0, |duration| turn.dt / duration.max(1e-6));
        if self.manner == LinkManner::Opening {
            if self.progress >= 1.0 {
                self.manner = LinkManner::Doorway { is_lined_up: false };
                self.progress = 0.0;
            }
            return CrossingStep { position: at, velocity: Vec3::ZERO, is_over: false };
        }
        // A game that puts the NPC down at the far end has taken it across, whether or not it says so.
        let is_put_across = self.duration.is_none() && at.distance(self.to) < NEAR_ENOUGH.min(at.distance(self.from));
        let is_over = self.progress >= 1.0 || is_put_across;
        let position = match self.duration {
            _ if is_over => self.to,
            Some(_) if self.manner == LinkManner::Jump => along_jump(self.from, self.to, self.progress),
            Some(_) => self.from.lerp(self.to, self.progress),
            None => at,
        };
        let is_moving = self.duration.is_some() && turn.dt > 0.0 && !is_over;
        CrossingStep { position, velocity: if is_moving { (position - at) / turn.dt } else { Vec3::ZERO }, is_over }
    }

    fn awaits_game(&self) -> bool {
        self.duration.is_none() && self.progress < 1.0 && !matches!(self.manner, LinkManner::Doorway { .. })
    }

    /// Walks to the place before the door, and from there straight through it. `progress` counts the seconds.
    fn walk_through(&mut self, turn: &Turn, pace: &Pace, is_lined_up: bool) -> CrossingStep {
        let dt = turn.dt;
        self.progress += dt;
        let Body { position: at, velocity, moved_by_game, .. } = *turn.body;
        let start = self.start.unwrap_or(self.from);
        let through = (self.to - start).xz().normalize_or_zero();
        let slack = if moved_by_game { NEAR_ENOUGH } else { 0.0 };
        let from_start = (at - start).xz();
        let is_lined_up = is_lined_up || through.perp_dot(from_start).abs() <= LINED_UP + slack;
        self.manner = LinkManner::Doorway { is_lined_up };
        let aim = if is_lined_up { self.to } else { start };
        let (way, gap) = ((aim - at).xz() - self.remainder).normalize_and_length();
        let is_past = |position: Vec3| is_lined_up && (position - self.to).xz().dot(through) >= -0.25 * slack;
        let speed = pace.speed.min(pace.agility.speed_to_stop_in(gap + DOOR_OVERRUN, dt).max(gap / dt.max(0.2)));
        // Close to the far side, the way there would swing about.
        let way = if is_lined_up && gap < LINED_UP { through } else { way };
        let velocity = pace.agility.approach(velocity.xz(), way * speed, dt);
        let stride = velocity * dt + self.remainder;
        let flat = at.xz() + stride;
        self.remainder = if moved_by_game { Vec2::ZERO } else { stride - (flat - at.xz()) };
        let rise = (aim.y - at.y) * (stride.length() / gap.max(1e-3)).min(1.0);
        let position = Vec3::new(flat.x, at.y + rise, flat.y);
        let is_over = is_past(if moved_by_game { at } else { position + Vec3::new(way.x, 0.0, way.y) * 1e-4 });
        CrossingStep { position, velocity: Vec3::new(velocity.x, 0.0, velocity.y), is_over }
    }
}

/// Where to get off a link: `offset` from its end, or beside whoever stands there.
fn landing(turn: &Turn, end: Vec3, offset: Vec3) -> Vec3 {
    let mesh = turn.navmesh();
    let Some(place) = mesh.nearest(end, 0.01) else { return end };
    let radius = turn.body.size.radius;
    let is_free = |point: &Vec3| {
        let stands_there = |other: &Body| {
            other.is_solid()
                && other.id != turn.me.id
                && other.velocity == Vec3::ZERO
                && other.position.distance(*point) < radius + other.size.radius
        };
        !turn.world.near(*point, radius + turn.world.widest_radius()).any(stands_there)
    };
    let steps = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    let further = [2.1, 4.2].into_iter().flat_map(|radii| steps.map(|step| offset + step * (radii * radius)));
    let moved = |offset: Vec3| if offset == Vec3::ZERO { end } else { mesh.walk(place, end + offset).position() };
    std::iter::once(offset).chain(further).map(moved).find(is_free).unwrap_or(moved(offset))
}

/// A place on a jump. A drop goes out over its ledge before it goes down, and a climb is the same backwards.
fn along_jump(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    if to.y > from.y {
        return along_jump(to, from, 1.0 - share);
    }
    let steepness = ((from.y - to.y) / from.xz().distance(to.xz()).max(0.01)).min(1.0);
    let out = (share / (1.0 - 0.5 * steepness)).min(1.0);
    let fallen = ((share - 0.4 * steepness) / (1.0 - 0.4 * steepness)).max(0.0);
    let hop = HOP * (1.0 - steepness) * 4.0 * share * (1.0 - share);
    from.lerp(to, out).with_y(from.y + (to.y - from.y) * fallen * fallen + hop)
}

/// Whether an NPC can open a door while that is locked.
pub(super) fn may_unlock(turn: &Turn, door: &Door) -> bool {
    let faction = turn.world.factions().name(turn.body.faction);
    let is_allowed = |name: &Name| *name == turn.me.name || Some(name) == faction;
    door.allowed.iter().any(is_allowed) || door.key.as_ref().is_some_and(|key| turn.fact(FactKey::new(key)) > 0.0)
}
