//! The polygons and pairs of points that both sides get.

use crate::Result;
use crate::peer::{Peer, Program};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{Level, NavMesh, NavPolygon, Rng};
use std::collections::HashMap;
use std::path::PathBuf;

/// The most corners that a Detour polygon can have.
const CORNERS: usize = 6;

pub fn data(file: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GREENROOM_DATA").unwrap_or("../shared/data".into())).join(file)
}

pub fn load(file: &str) -> Result<NavMesh> {
    fit(Level::load(data(file))?.navmesh())
}

/// With any polygon that Detour can't hold cut up.
pub fn fit(mesh: &NavMesh) -> Result<NavMesh> {
    if mesh.polygons().all(|corners| corners.len() <= CORNERS) {
        return Ok(mesh.clone());
    }
    let mut pieces = Vec::new();
    for corners in mesh.polygons() {
        let mut rest = corners.to_vec();
        while rest.len() > CORNERS {
            // Corners may lie in a line, so cut where the smaller part is largest.
            let cut = |first: usize| {
                let mut ring = rest.clone();
                ring.rotate_left(first);
                [ring[..CORNERS].to_vec(), [&ring[CORNERS - 1..], &ring[..1]].concat()]
            };
            let smaller = |parts: &[Vec<Vec3>; 2]| area(&parts[0]).min(area(&parts[1]));
            let best = (0..rest.len()).map(cut).max_by(|a, b| smaller(a).total_cmp(&smaller(b)));
            let [piece, left] = best.ok_or("a polygon has no corners")?;
            pieces.push(piece);
            rest = left;
        }
        pieces.push(rest);
    }
    Ok(NavMesh::from_polygons(pieces.into_iter().map(NavPolygon::new), mesh.agent_radius())?)
}

/// The walkable faces of a version 3 `.mesh` file as they are. `Level::load` would merge them.
pub fn load_unmerged(file: &str) -> Result<NavMesh> {
    let text = std::fs::read_to_string(data(file))?;
    let row = |line: &str| line.split_whitespace().map(str::parse).collect::<std::result::Result<Vec<f32>, _>>();
    let rows = text.lines().skip(2).map(row).collect::<std::result::Result<Vec<_>, _>>()?;
    let corner = |&vertex: &f32| Vec3::new(rows[vertex as usize][0], 0.0, rows[vertex as usize][1]);
    let faces = rows[1 + rows[0][0] as usize..].iter().filter(|face| face.first() == Some(&1.0));
    Ok(NavMesh::from_polygons(
        faces.map(|face| NavPolygon::new(face[2..2 + face[1] as usize].iter().map(corner))),
        0.0,
    )?)
}

fn area(corners: &[Vec3]) -> f32 {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).xz().perp_dot((pair[1] - corners[0]).xz())).sum::<f32>() / 2.0
}

/// Pairs of places that a path joins. No two starts, and no two ends, are nearer than `spacing` metres.
pub fn random_pairs(mesh: &NavMesh, count: usize, spacing: f32) -> Vec<[Vec3; 2]> {
    let (mut rng, mut pairs) = (Rng::new(1, "detour", "pairs"), Vec::<[Vec3; 2]>::new());
    while pairs.len() < count {
        let [from, to] = [(); 2].map(|()| mesh.random_point(&mut rng).unwrap());
        let is_near = |[a, b]: &[Vec3; 2]| a.distance(from.position()).min(b.distance(to.position())) < spacing;
        if mesh.connects(from, to) && !pairs.iter().any(is_near) {
            pairs.push([from.position(), to.position()]);
        }
    }
    pairs
}

/// A peer that has the mesh and the pairs.
pub fn peer_with(program: &Program, mesh: &NavMesh, pairs: &[[Vec3; 2]]) -> Result<Peer> {
    let (mut numbers, mut vertices, mut polygons) = (HashMap::new(), Vec::new(), Vec::new());
    for corners in mesh.polygons() {
        for corner in corners.iter().rev() {
            // Adding zero turns -0 into 0.
            polygons.push(*numbers.entry((*corner + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                vertices.extend(corner.to_array());
                (vertices.len() / 3 - 1) as f32
            }));
        }
        polygons.extend(std::iter::repeat_n(-1.0, CORNERS - corners.len()));
    }
    let mut peer = program.start()?;
    peer.ask("vertices", vertices)?;
    peer.ask("polygons", polygons)?;
    peer.ask("pairs", pairs.iter().flatten().flat_map(Vec3::to_array))?;
    Ok(peer)
}
