//! What every source of a navmesh owes to the code that searches it.
#![allow(dead_code, reason = "each suite uses a part")]

use greenroom_world::glam::{DVec2, Vec3};
use greenroom_world::{Level, LevelError, LoadOptions, NavMesh, Path, PathFinder};
use serde::Deserialize;

#[derive(Deserialize)]
struct Stored {
    outlines: Vec<Outline>,
}

#[derive(Deserialize)]
struct Outline {
    corners: Vec<Vec3>,
    neighbours: Vec<Option<usize>>,
}

impl Outline {
    fn edges(&self) -> impl Iterator<Item = ([DVec2; 2], Option<usize>)> {
        let flat = |at: usize| self.corners[at % self.corners.len()].as_dvec3();
        (0..self.corners.len())
            .map(move |at| ([flat(at), flat(at + 1)].map(|end| DVec2::new(end.x, end.z)), self.neighbours[at]))
    }
}

/// Checks that polygons are convex and share whole edges with their neighbours. Returns the length of all walls.
pub fn check(mesh: &NavMesh) -> f64 {
    let Stored { outlines } = rmp_serde::from_slice(&rmp_serde::to_vec_named(mesh).unwrap()).unwrap();
    let mut walls = 0.0;
    for (number, outline) in outlines.iter().enumerate() {
        assert!((3..=250).contains(&outline.corners.len()));
        assert!(outline.edges().map(|([from, to], _)| from.perp_dot(to)).sum::<f64>() > 0.0, "{:?}", outline.corners);
        for ([from, to], neighbour) in outline.edges() {
            let is_left = |([corner, _], _): ([DVec2; 2], _)| (to - from).normalize().perp_dot(corner - from) > -1e-4;
            assert!(from != to && outline.edges().all(is_left), "{:?}", outline.corners);
            match neighbour {
                Some(other) => assert!(outlines[other].edges().any(|edge| edge == ([to, from], Some(number)))),
                None => walls += from.distance(to),
            }
        }
    }
    walls
}

pub fn path(mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) -> Path {
    let [from, to] =
        [from, to].map(|point| mesh.nearest(point, 0.3).unwrap_or_else(|| panic!("{point:?} is off the mesh")));
    PathFinder::default().find(mesh, from, to)
}

pub fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Level, LevelError> {
    load_with(name, bytes, |_| ())
}

pub fn load_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    change: impl FnOnce(&mut LoadOptions),
) -> Result<Level, LevelError> {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), LoadOptions::default());
    change(&mut options);
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Level::load_with(folder.path().join(name), &options, |_| ())
}

pub fn data(file: &str) -> String {
    let default = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data");
    format!("{}/{file}", std::env::var("GREENROOM_DATA").unwrap_or(default.into()))
}
