use greenroom_world::{NavMesh, NavPoint, Rng};

/// Endless random places that can all reach each other, on the mesh's largest part.
///
/// Real levels also have walkable roofs and ledges, where a cast would be stranded.
pub fn scatter<'a>(mesh: &'a NavMesh, rng: &'a mut Rng) -> impl Iterator<Item = NavPoint> + 'a {
    let samples: [NavPoint; 64] = std::array::from_fn(|_| mesh.random_point(rng));
    let company = |&place: &NavPoint| samples.iter().filter(|&&other| mesh.connects(place, other)).count();
    let anchor = samples.into_iter().max_by_key(company).unwrap_or(samples[0]);
    std::iter::repeat_with(|| mesh.random_point(rng)).filter(move |&place| mesh.connects(anchor, place))
}
