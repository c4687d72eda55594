use greenroom_agents::{Error, Result};
use greenroom_world::{NavMesh, NavPoint, Rng};

/// A place on the mesh's largest part, and endless further random places there.
///
/// Real levels also have walkable roofs and ledges, where a cast would be stranded.
///
/// # Errors
/// When the mesh is empty.
pub fn scatter<'a>(mesh: &'a NavMesh, rng: &'a mut Rng) -> Result<(NavPoint, impl Iterator<Item = NavPoint> + 'a)> {
    let samples: Vec<NavPoint> = (0..64).filter_map(|_| mesh.random_point(rng)).collect();
    let company = |place: &&NavPoint| samples.iter().filter(|&&other| mesh.connects(**place, other)).count();
    let anchor = *samples.iter().max_by_key(company).ok_or(Error::Invalid("the level has no floor".to_owned()))?;
    Ok((anchor, joined_to(mesh, anchor, rng)))
}

pub(crate) fn joined_to<'a>(
    mesh: &'a NavMesh,
    anchor: NavPoint,
    rng: &'a mut Rng,
) -> impl Iterator<Item = NavPoint> + 'a {
    std::iter::from_fn(|| mesh.random_point(rng)).filter(move |&place| mesh.connects(anchor, place))
}
