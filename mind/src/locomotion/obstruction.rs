//! Says what is in the way of a move, for the trace and for why-not.

use super::link_traversal::may_unlock;
use super::state::{Locomotion, REACH};
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::{Destination, DoorState, EntityId, LinkCosts, Name, Unreachable};

/// How many locked doors a way round is looked for.
const MAX_LOCKED_DOORS: usize = 8;

impl Locomotion {
    /// Tells the game and the trace that a move to `goal` has failed. `by` is who was last in its way.
    pub(super) fn report_blocked(&self, turn: &mut Turn, from: Vec3, goal: &Destination, by: Option<EntityId>) {
        let mut reason = String::new();
        if turn.out.tracing {
            let someone = || by.map(|id| format!("{} is in the way", turn.world.name_or_id(id)));
            let found = self.obstruction(turn, from, goal).or_else(someone);
            reason = found.unwrap_or_else(|| "it makes no headway".to_owned());
        }
        if let Some(notes) = turn.notes() {
            notes.blocked = Some(reason.clone());
        }
        turn.trace_move(by, |names| Detail::Blocked { npc: names.me(), by: by.map(|id| names.of(id)), reason });
        turn.emit(Event::Blocked { npc: turn.me.id, by });
    }

    /// What in the level keeps the NPC from walking to a goal, in words. `None` if there is a way.
    pub fn obstruction(&self, turn: &Turn, from: Vec3, goal: &Destination) -> Option<String> {
        let terrain = turn.world.terrain();
        let size = turn.body.size;
        let in_the_way =
            || Some(format!("the way is cut off by {}", terrain.walk_obstruction(from, goal.position, size.radius)));
        if terrain.is_unloaded(from) || terrain.is_unloaded(goal.position) {
            return if terrain.connects(from, goal.position, size.radius) { None } else { in_the_way() };
        }
        let mesh = turn.navmesh();
        let approach = terrain.approach(from, size, goal).filter(|approach| approach.is_in_reach);
        let Some((start, mut approach)) = mesh.nearest(from, REACH).zip(approach) else { return in_the_way() };
        approach.places.retain(|goal| mesh.connects(start, goal.place));
        if approach.places.is_empty() {
            return if terrain.connects(from, goal.position, size.radius) { None } else { in_the_way() };
        }

        let mut costs = LinkCosts::default();
        let mut refused: Option<Name> = None;
        let mut finder = turn.out.paths.borrow_mut();
        for _ in 0..MAX_LOCKED_DOORS {
            finder.begin_nearest(mesh, start, &approach.places, &self.options, &costs);
            let mut unlimited = u32::MAX;
            let path = finder.resume(mesh, &mut unlimited)?;
            match (path.unreachable(), &refused) {
                (Some(_), Some(door)) if terrain.door(door).is_some() => {
                    return Some(format!("the door `{door}` is locked"));
                }
                (Some(_), Some(link)) => return Some(format!("the game has refused it the link `{link}`")),
                (Some(Unreachable::Excluded), _) => {
                    return Some("every way there crosses an area that its path options exclude".to_owned());
                }
                (Some(_), _) => return in_the_way(),
                (None, _) => {}
            }
            let is_refused = |name: &&Name| match terrain.door(name) {
                Some(door) => door.state == DoorState::Locked && !may_unlock(turn, door),
                None => self.barred.0.iter().any(|barred| barred.link == **name),
            };
            let first = path.crossings().iter().map(|crossing| &crossing.link).find(is_refused)?;
            costs.bar(first);
            refused.get_or_insert(first.clone());
        }
        None
    }
}
