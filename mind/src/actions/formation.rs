//! Keeping a slot round a leader who moves: the formation wheels, and narrows to single file where it has no room.

use super::pursuit::goal_for;
use crate::base::turned;
use crate::locomotion::{Goal, REACH};
use crate::objects::ObjectKind;
use crate::protocol::Gait;
use crate::task::Context;
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, BodyKind, Destination, NavMesh};
use serde::{Deserialize, Serialize};

/// The share of its spare speed that the outermost member uses for wheeling.
const WHEELING_EFFORT: f32 = 0.7;
/// Past this angle the leader has turned about, and the members change places rather than wheel. It is a cosine.
const ABOUT_TURN: f32 = -0.7;
/// How far ahead a member looks for walls. Seconds.
const LOOK_AHEAD: f32 = 2.0;
/// How long a member stays in file after its slot last had no room. Seconds.
const FILE_TIME: f32 = 0.5;
/// The gap between two bodies in single file. Metres.
const FILE_GAP: f32 = 0.4;

/// One member's part in a formation. All members work out the same heading from their leader.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Formation {
    /// The way that the formation faces, which follows the leader's facing.
    heading: Option<Vec3>,
    /// For how much longer the member walks in single file. Seconds.
    in_file_for: f32,
}

impl Formation {
    /// Where the NPC should be now, if the slot that it holds belongs to an NPC or a player.
    pub fn goal(&mut self, npc: &Context, reach: f32) -> Option<Goal> {
        let (object, slot) = npc.state.task_state.claims.last_held(&npc.turn)?;
        let (leader, kind) =
            npc.turn.object(object).filter(|(body, _)| matches!(body.kind, BodyKind::Npc | BodyKind::Player))?;
        let dt = npc.dt();
        let old_heading = self.heading.unwrap_or(leader.facing);
        let spare_speed = WHEELING_EFFORT * (npc.speed(Gait::Run) - leader.velocity.length()).max(1.0);
        let widest = slot_distances(kind).fold(1.0, f32::max);
        let is_about_turn = old_heading.dot(leader.facing) < ABOUT_TURN;
        let old_heading = if is_about_turn { leader.facing } else { old_heading };
        let heading = turned(old_heading, leader.facing, (spare_speed / widest * dt).to_degrees());
        self.heading = Some(heading);

        let offset = kind.offset(heading, slot);
        let has_room = has_room(npc.navmesh(), leader, offset);
        self.in_file_for = if has_room { (self.in_file_for - dt).max(0.0) } else { FILE_TIME };
        if self.in_file_for > 0.0 {
            let own = (kind.offset(Vec3::Z, slot).length(), slot);
            let ahead = slot_distances(kind).zip(0..).filter(|other| *other < own).count();
            let about_leader = npc.situation().with_target(Some(leader.id.into()));
            return goal_for(&about_leader, (ahead + 1) as f32 * (2.0 * npc.body().size.radius + FILE_GAP));
        }
        let wheeling = if dt > 0.0 { (offset - kind.offset(old_heading, slot)) / dt } else { Vec3::ZERO };
        let flat = leader.position + offset;
        // On a slope, the slot is on the ground and not level with the leader.
        let position = npc.navmesh().project(flat, 0.01, REACH).map_or(flat, |place| place.position());
        Some(Goal {
            destination: Destination::new(position, reach),
            velocity: leader.velocity + wheeling,
            ..Goal::default()
        })
    }
}

fn slot_distances(kind: &ObjectKind) -> impl Iterator<Item = f32> {
    (0..kind.slot_count() as u8).map(|slot| kind.offset(Vec3::Z, slot).length())
}

/// Whether no wall is between the leader and a slot, and none is coming up for the slot that the leader will get past.
fn has_room(mesh: &NavMesh, leader: &Body, offset: Vec3) -> bool {
    let Some(centre) = mesh.nearest(leader.position, REACH) else { return true };
    if mesh.raycast(centre, centre.position() + offset).is_some() {
        return false;
    }
    let slot = mesh.walk(centre, centre.position() + offset);
    let ahead = leader.velocity * LOOK_AHEAD;
    mesh.raycast(slot, slot.position() + ahead).is_none() || mesh.raycast(centre, centre.position() + ahead).is_some()
}
