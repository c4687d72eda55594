//! Moving a script's own places onto a level that has changed since the script was saved.

use greenroom_agents::{Error, Result, Stage};
use greenroom_world::{EntityId, Footing, MAX_COORDINATE, NavPoint, Size, Terrain, glam::Vec3};

/// The nearest sensible place on the stage's level, or failing that the nearest of all.
pub(crate) fn place_near(stage: &Stage, old: NavPoint) -> Result<NavPoint> {
    let terrain = Terrain::from(stage.level().clone());
    let sensible = Footing::new(&terrain).nearest(old.position(), Size::STANDING.radius, false);
    let place = stage.level().navmesh().nearest(sensible.unwrap_or(old.position()), 4.0 * MAX_COORDINATE);
    place.ok_or_else(|| Error::Invalid("the level has no floor".to_owned()))
}

/// Likewise, and puts a scripted player there.
pub(crate) fn move_player(stage: &Stage, player: EntityId, old: NavPoint) -> Result<NavPoint> {
    let place = place_near(stage, old)?;
    stage.set_pose(player, place.position(), Vec3::ZERO).map(|()| place)
}
