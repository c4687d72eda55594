//! Builds the town's level. Wards are all alike, so only one is baked. A large town places that as a chunk many times. A smaller
//! one copies its polygons into a single navmesh, which is quicker to search.

use super::plan::PLOT;
use super::{Town, buildings};
use greenroom_agents::{Error, Result};
use greenroom_world::{
    Area, BakeSettings, Geometry, Level, NavMesh, NavPolygon,
    glam::{Vec2, Vec3},
};

impl Town {
    /// The area of the bridges. It costs what ground does.
    pub const BRIDGE: Area = Area::new(3).unwrap();
    /// The area of the tavern's stairs. It costs what ground does.
    pub const STAIRS: Area = Area::new(4).unwrap();

    /// Builds the town's walls and its navmesh, all of which can be walked to. A large town's level is empty, and
    /// [`cast`](Self::cast) places its wards.
    ///
    /// # Errors
    /// When the town has over [`MAX_NPCS`](Self::MAX_NPCS).
    pub fn level(&self) -> Result<Level> {
        if self.npcs > Self::MAX_NPCS {
            return Err(Error::Invalid(format!("the town holds up to {} NPCs", Self::MAX_NPCS)));
        }
        if self.is_large() {
            return Ok(Level::empty(&settings()));
        }
        let grid = self.grid;
        let settings = settings();
        let baked = Level::bake(buildings::ward(Geometry::new("ward"), Vec3::ZERO), &settings)?;
        let floor = streets(baked.navmesh());
        let copies = self.markets().flat_map(|centre| {
            floor.iter().map(move |(corners, area)| NavPolygon::new(corners.iter().map(|it| it + centre)).area(*area))
        });
        let [east, south] = [Vec3::X, Vec3::Z].map(|out| [road_end(&floor, out), road_end(&floor, -out)]);
        let roads = (0..grid.wards).flat_map(|ward| {
            [(grid.east_of(ward), east), (grid.south_of(ward), south)].into_iter().filter_map(move |(next, ends)| {
                let here = grid.centre(ward);
                let there = grid.centre(next?);
                let [[a, b], [c, d]] = ends;
                Some(NavPolygon::new([a + here, b + here, c + there, d + there]))
            })
        });
        let navmesh = NavMesh::from_polygons(copies.chain(roads), settings.agent_radius)?;
        Ok(Level::new(self.markets().fold(Geometry::new("town"), buildings::ward), navmesh)?)
    }
}

/// Bakes one ward round the origin, as a chunk.
pub(super) fn ward_chunk() -> Result<Level> {
    let mut settings = settings();
    settings.chunk = Some([Vec2::splat(-PLOT / 2.0), Vec2::splat(PLOT / 2.0)]);
    Ok(Level::bake(buildings::ward(Geometry::new("ward"), Vec3::ZERO), &settings)?)
}

fn settings() -> BakeSettings {
    let mut settings = BakeSettings::default();
    // A ward is baked as one tile, because copies are joined by their corners and corners on a tile's border can differ
    // in height.
    settings.tile_size = Some(256);
    // A copied polygon has no heights but its corners', so the stairs need an area to keep theirs apart.
    let areas = [("water", Area::WATER), ("bridge", Town::BRIDGE), ("stairs", Town::STAIRS)];
    settings.materials.extend(areas.map(|(material, area)| (material.to_owned(), area)));
    settings
}

/// Returns the polygons that are connected to the market, which leaves out those on top of a wall.
fn streets(mesh: &NavMesh) -> Vec<(&[Vec3], Area)> {
    let is_joined = |corners: &[Vec3]| {
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        mesh.nearest(Vec3::ZERO, 1.0).zip(mesh.nearest(middle, 1.0)).is_some_and(|(a, b)| mesh.connects(a, b))
    };
    mesh.polygons().zip(mesh.areas()).filter(|(corners, _)| is_joined(corners)).collect()
}

/// Returns the edge that lies farthest in the direction `out`, which is where a road leaves the ward.
fn road_end(floor: &[(&[Vec3], Area)], out: Vec3) -> [Vec3; 2] {
    let edges = floor.iter().flat_map(|(corners, _)| corners.iter().zip(corners.iter().cycle().skip(1)));
    let reach = |[from, to]: &[Vec3; 2]| from.dot(out).min(to.dot(out));
    edges.map(|(&from, &to)| [from, to]).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or_default()
}
