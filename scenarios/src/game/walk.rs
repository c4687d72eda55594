//! A scripted player's walk, over ground that may change and through doors and links.

use crate::placement::snap_to_navmesh;
use crate::time::DT;
use greenroom_world::{
    Agility, DoorState, Layout, LinkCosts, Mover, PathFinder, PathOptions, Progress, Size, Terrain, Walker, glam::Vec3,
};

/// A player who is this near to a place is there. Metres.
const NEAR_ENOUGH: f32 = 0.05;
/// A player starts and stops at once, so that a script's times follow from its distances and speeds.
const AGILITY: Agility = Agility::new(1e4, 1e4, 0.0);

/// Takes one frame's step towards `to`, and returns whether the walk was over before it. The player is put across a
/// link or through a door at once, but keeps off a locked door.
pub(super) fn walk(walker: &mut Walker, terrain: &Terrain, to: Vec3, speed: f32, is_first: bool) -> bool {
    let mesh = terrain.navmesh_for(Size::STANDING.radius);
    let is_changed = *terrain.layout() != Layout::default() || terrain.version() > 0;
    if is_changed && !walker.stands_on(mesh) {
        let Some(place) = terrain.standing_place(walker.at().position(), Size::STANDING.radius) else { return true };
        walker.place(place);
    }
    if is_first || walker.path().is_none() {
        let mut costs = LinkCosts::default();
        for (name, _) in terrain.layout().doors.iter().filter(|(_, door)| door.state == DoorState::Locked) {
            costs.bar(name);
        }
        let goal = snap_to_navmesh(mesh, to).unwrap_or(walker.at());
        let mut path = PathFinder::default().find_with_costs(mesh, walker.at(), goal, &PathOptions::default(), &costs);
        let link = path.stop_at_link();
        if path.length() < NEAR_ENOUGH {
            if let Some(far_end) = link.and_then(|link| mesh.nearest(link.to, NEAR_ENOUGH)) {
                *walker = Walker::new(far_end);
                return false;
            }
            if !is_first {
                return true;
            }
        }
        walker.follow(path);
    }
    let mut mover = Mover::new(0, Size::STANDING.radius, speed);
    mover.agility = AGILITY;
    if walker.step(mesh, mover, DT, []) != Progress::Moving {
        walker.stop();
    }
    false
}
