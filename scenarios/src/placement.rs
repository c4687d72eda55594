//! Finding places on the navmesh for a scenario's entities.

use greenroom_agents::{Error, Result, Stage};
use greenroom_world::internal::PlaceFinder;
use greenroom_world::{EntityId, MAX_COORDINATE, NavMesh, NavPoint, Rng, Size, glam::Vec3};

/// A place counts as on the navmesh when it is this near, as it does for a stage. Metres.
pub(crate) const SNAP_DISTANCE: f32 = 2.0;
/// A search radius that is greater than the distance between any two places in a level. Metres.
pub(crate) const ANY_DISTANCE: f32 = 4.0 * MAX_COORDINATE;

/// Returns a place on the navmesh's largest connected part, and an endless series of further random places there.
///
/// Only the largest part is used, because real levels also have walkable roofs and ledges where an NPC would be
/// stranded.
///
/// # Errors
/// When the mesh is empty.
pub fn scatter<'a>(mesh: &'a NavMesh, rng: &'a mut Rng) -> Result<(NavPoint, impl Iterator<Item = NavPoint> + 'a)> {
    let samples: Vec<NavPoint> = (0..64).filter_map(|_| mesh.random_point(rng)).collect();
    let connections = |place: &&NavPoint| samples.iter().filter(|&&other| mesh.connects(**place, other)).count();
    let anchor = *samples.iter().max_by_key(connections).ok_or(Error::Invalid("the level has no floor".to_owned()))?;
    Ok((anchor, points_connected_to(mesh, anchor, rng)))
}

/// Returns an endless series of random places that can be walked to from `anchor`.
pub(crate) fn points_connected_to<'a>(
    mesh: &'a NavMesh,
    anchor: NavPoint,
    rng: &'a mut Rng,
) -> impl Iterator<Item = NavPoint> + 'a {
    std::iter::from_fn(|| mesh.random_point(rng)).filter(move |&place| mesh.connects(anchor, place))
}

/// Returns the place on the navmesh that is nearest to `point`, however far off that is.
pub(crate) fn snap_to_navmesh(mesh: &NavMesh, point: Vec3) -> Option<NavPoint> {
    mesh.nearest(point, SNAP_DISTANCE).or_else(|| mesh.nearest(point, ANY_DISTANCE))
}

/// Moves a place that was saved on another level onto the stage's level. The result is the nearest place where a
/// person could sensibly stand, or failing that the nearest place of all.
pub(crate) fn relocate(stage: &Stage, old: NavPoint) -> Result<NavPoint> {
    let world = stage.snapshot();
    let sensible = PlaceFinder::new(world.terrain()).nearest(old.position(), Size::STANDING.radius, false);
    let place =
        world.terrain().navmesh_for(Size::STANDING.radius).nearest(sensible.unwrap_or(old.position()), ANY_DISTANCE);
    place.ok_or_else(|| Error::Invalid("the level has no floor".to_owned()))
}

/// [Relocates](relocate) a scripted player's saved place, and puts the player there.
pub(crate) fn relocate_player(stage: &Stage, player: EntityId, old: NavPoint) -> Result<NavPoint> {
    let place = relocate(stage, old)?;
    stage.set_pose(player, place.position(), Vec3::ZERO)?;
    Ok(place)
}
