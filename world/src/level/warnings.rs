//! Signs of a mistaken export, in a level that baked all the same.

use crate::geometry::Geometry;
use crate::name::UnknownName;
use crate::navmesh::BakeSettings;
use glam::Vec3;

/// Few levels have most of their walls higher than this, and in centimetres it is a kerb. Metres.
const TALL_WALL: f32 = 40.0;

/// A warning for each sign of wrong units, a wrong up axis, flipped winding or a misspelt material.
pub(super) fn export_warnings(geometry: &Geometry, [min, max]: [Vec3; 2], settings: &BakeSettings) -> Vec<String> {
    // These sum the area of the faces that point each way.
    let mut up = 0.0;
    let mut down = 0.0;
    let mut along_z = 0.0;
    let mut walls = 0_usize;
    let mut tall_walls = 0_usize;
    let mut shortest = f32::MAX;
    for [a, b, c] in geometry.triangles() {
        let (normal, area) = (b - a).cross(c - a).normalize_and_length();
        let area = f64::from(area);
        match normal.y {
            _ if area == 0.0 => continue,
            0.7.. => up += area,
            ..-0.7 => down += area,
            -0.1..0.1 => {
                walls += 1;
                tall_walls += usize::from((a.max(b).max(c) - a.min(b).min(c)).y > TALL_WALL);
            }
            _ => {}
        }
        along_z += f64::from(normal.z) * area;
        shortest = shortest.min(a.distance(b)).min(b.distance(c)).min(c.distance(a));
    }
    let extent = max - min;
    let mut warnings = Vec::new();
    if tall_walls * 2 > walls.max(2) || (extent.max_element() >= 1000.0 && shortest >= 100.0) {
        let [x, y, z] = extent.to_array();
        warnings.push(format!(
            "it is {x} m by {z} m and {y} m high, with very large faces. If it is in centimetres, scale it by 0.01"
        ));
    }
    if along_z > up && extent.z < extent.y {
        warnings.push("more of it faces along Z than up. If it has Z up, load it as Z-up".to_owned());
    } else if down > up * 1.5 {
        warnings.push("more of its faces point down than up. Is their winding flipped?".to_owned());
    }
    let materials = || geometry.materials().map(|(_, name)| name).filter(|name| !name.is_empty());
    for name in settings.materials.keys().filter(|&name| materials().all(|known| known != name)) {
        let known: std::collections::BTreeSet<&str> = materials().collect();
        warnings.push(UnknownName::new("material", name, known).to_string());
    }
    warnings
}
