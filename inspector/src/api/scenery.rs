//! The `scenery` request, for the level as an architect draws it: cut through above one storey's floor, and seen from
//! above.
//!
//! The faces below the cut are painted from the lowest up. Where the last one faces down, the cut runs through a solid.

use super::json::round;
use super::rect::Rect;
use super::session::Session;
use greenroom_world::{Level, Terrain, glam::Vec3};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// How far above the floor the cut is. Metres.
const CUT_HEIGHT: f32 = 1.9;
/// The most shapes of each kind that are sent. With more in view, the smallest are left out.
const MAX_SHAPES: usize = 12_000;

#[derive(Deserialize)]
pub(super) struct SceneryRequest {
    at: Option<f64>,
    rect: Rect,
    /// The height of a storey's floor. Without one, nothing is cut.
    floor: Option<f32>,
    navmesh: bool,
}

impl Session {
    pub(super) fn scenery(&mut self, SceneryRequest { at, rect, floor, navmesh }: SceneryRequest) -> Value {
        let terrain = self.terrain(&self.world_view(at));
        let cut = floor.map_or(f32::INFINITY, |floor| floor + CUT_HEIGHT);
        let changed = terrain.as_ref().filter(|it| has_changed_ground(it)).map(Terrain::geometry);
        let geometry = changed.as_ref().or(terrain.as_ref().map(|terrain| terrain.level().geometry()));
        let faces = geometry.iter().flat_map(|geometry| geometry.faces());
        let faces = faces.filter(|(corners, _)| lowest(corners) <= cut && rect.meets(*corners, 0.0));
        // Seen from above, a ceiling that has only an underside lets the room show.
        let faces = faces.filter(|(corners, _)| floor.is_some() || normal(corners).normalize_or_zero().y >= -0.2);
        let (flats, walls): (Vec<_>, Vec<_>) =
            faces.partition(|(corners, _)| normal(corners).normalize_or_zero().y.abs() > 0.2);

        let mut layers = BTreeMap::<_, Vec<f64>>::new();
        for (corners, material) in keep_largest(flats, |(corners, _)| normal(corners).y.abs()) {
            // Heights are rounded to five centimetres. Of two faces at one height, the underside of what stands there
            // is painted last.
            let height = (lowest(&corners) * 20.0).round() as i32;
            let is_solid = normal(&corners).y < 0.0;
            layers.entry((height, is_solid, material)).or_default().extend(xz_coordinates(&corners));
        }
        let layers = layers.into_iter().map(|((height, is_solid, material), corners)| {
            json!({ "height": f64::from(height) / 20.0, "solid": is_solid, "material": material, "corners": corners })
        });
        let walls = walls.into_iter().filter_map(|(corners, _)| footprint(corners, floor)).collect();
        let walls = keep_largest(walls, |[from, to]| from.distance(*to));

        let meshes = terrain.iter().filter(|_| navmesh).filter_map(|terrain| terrain.navmesh("default"));
        let polygons = meshes.flat_map(|mesh| mesh.polygons().zip(mesh.areas()));
        let mut polygons: Vec<_> =
            polygons.filter(|(it, _)| lowest(it) <= cut && rect.meets(it.iter().copied(), 0.0)).collect();
        polygons = keep_largest(polygons, |(corners, _)| corners.len() as f32);
        polygons.sort_by(|a, b| lowest(a.0).total_cmp(&lowest(b.0)));
        let polygons = polygons.iter().map(
            |(corners, area)| json!({ "area": area.number(), "corners": xz_coordinates(corners).collect::<Vec<_>>() }),
        );
        json!({
            "layers": layers.collect::<Vec<_>>(),
            "walls": walls.iter().flat_map(|ends| xz_coordinates(ends)).collect::<Vec<_>>(),
            "polygons": polygons.collect::<Vec<_>>(),
        })
    }
}

/// Whether a terrain's triangles may differ from those that the stage began with.
pub(super) fn has_changed_ground(terrain: &Terrain) -> bool {
    let layout = terrain.layout();
    !layout.chunks.is_empty() || !layout.cells().is_empty() || layout.level.is_some()
}

/// Returns the heights at which much of the navmesh is level, from the lowest up, each with its share of the whole.
pub(super) fn storeys(level: &Level) -> Vec<[f64; 2]> {
    const LEAST_SHARE: f32 = 0.01;
    let mut areas = BTreeMap::<i32, f32>::new();
    for corners in level.navmesh().polygons().filter(|it| it.iter().all(|corner| corner.y - lowest(it) < 0.5)) {
        let area: f32 = corners[1..].windows(2).map(|it| normal(&[corners[0], it[0], it[1]]).length() / 2.0).sum();
        *areas.entry((lowest(corners) * 4.0).round() as i32).or_default() += area / level.navmesh().area();
    }
    let mut storeys: Vec<[f32; 2]> = Vec::new();
    for (height, share) in areas.into_iter().filter(|(_, share)| *share >= LEAST_SHARE) {
        match storeys.last_mut().filter(|[floor, _]| height as f32 / 4.0 < floor + CUT_HEIGHT) {
            Some([_, total]) => *total += share,
            None => storeys.push([height as f32 / 4.0, share]),
        }
    }
    storeys.into_iter().map(|storey| storey.map(round)).collect()
}

/// Returns the line that an upright face stands on, unless the face lies below the floor.
fn footprint(corners: [Vec3; 3], floor: Option<f32>) -> Option<[Vec3; 2]> {
    let [a, b, c] = corners.map(|corner| corner.with_y(0.0));
    let rises = floor.is_none_or(|floor| corners.iter().any(|corner| corner.y > floor + 0.3));
    [[a, b], [b, c], [c, a]]
        .into_iter()
        .filter(|_| rises)
        .max_by(|p, q| p[0].distance(p[1]).total_cmp(&q[0].distance(q[1])))
}

fn keep_largest<T>(mut all: Vec<T>, size: impl Fn(&T) -> f32) -> Vec<T> {
    if all.len() > MAX_SHAPES {
        // Shapes of one size go or stay together, or a repeated building would have walls only here and there.
        let least = size(all.select_nth_unstable_by(MAX_SHAPES, |a, b| size(b).total_cmp(&size(a))).1);
        let are_alike = all.iter().all(|it| size(it) <= least * 1.01);
        all.retain(|it| are_alike || size(it) > least * 1.01);
        all.truncate(MAX_SHAPES);
    }
    all
}

fn normal([a, b, c]: &[Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

fn lowest(corners: &[Vec3]) -> f32 {
    corners.iter().map(|corner| corner.y).fold(f32::INFINITY, f32::min)
}

fn xz_coordinates(corners: &[Vec3]) -> impl Iterator<Item = f64> {
    corners.iter().flat_map(|corner| [corner.x, corner.z].map(round))
}
