//! A scenario's level: a file, or a block-out.

use super::spot::Spot;
use greenroom_world::{BakeSettings, Geometry, Level, glam::Vec3};
use serde::Deserialize;
use std::path::Path;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table, such as { file = \"town.glb\" }")]
pub(super) struct LevelDef {
    file: Option<String>,
    floors: Vec<Corners>,
    blocks: Vec<Corners>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `from` and `to`")]
struct Corners {
    from: Vec3,
    to: Vec3,
}

impl LevelDef {
    /// `folder` is that of the file that names the level.
    pub fn build(&self, folder: &Path, spot: &Spot) -> Option<Level> {
        match (&self.file, self.floors.len() + self.blocks.len()) {
            // A scenario that was written on Windows has to run everywhere.
            (Some(file), 0) => spot.at("file").ok(Level::load(folder.join(file.replace('\\', "/")))),
            (None, _) if !self.floors.is_empty() => {
                spot.ok(Level::bake(self.block_out(spot)?, &BakeSettings::default()))
            }
            _ => spot.ok(Err("a level needs either `file`, or `floors` and any `blocks`")),
        }
    }

    fn block_out(&self, spot: &Spot) -> Option<Geometry> {
        let floor = |(index, corners): (usize, &Corners)| {
            let spot = spot.at("floors").at(index);
            let (min, size) = corners.bounds(&spot)?;
            let is_flat = size.y == 0.0 && size.x > 0.0 && size.z > 0.0;
            spot.ok(is_flat
                .then_some((min, size))
                .ok_or("a floor's corners must differ in x and z, and have the same y"))
        };
        let block = |(index, corners): (usize, &Corners)| {
            let spot = spot.at("blocks").at(index);
            let (min, size) = corners.bounds(&spot)?;
            let is_solid = size.min_element() > 0.0;
            spot.ok(is_solid.then_some((min, min + size)).ok_or("a block's corners must differ in x, y and z"))
        };
        // Both lists are gone through in full, so that every mistake is reported.
        let floors: Vec<_> = self.floors.iter().enumerate().map(floor).collect();
        let blocks: Vec<_> = self.blocks.iter().enumerate().map(block).collect();
        let mut geometry = Geometry::new("block-out");
        for floor in floors {
            let (corner, size) = floor?;
            geometry = geometry.floor(corner, size.x, size.z);
        }
        blocks.into_iter().try_fold(geometry, |geometry, block| block.map(|(min, max)| geometry.block(min, max)))
    }
}

impl Corners {
    /// The least corner, and the size.
    fn bounds(&self, spot: &Spot) -> Option<(Vec3, Vec3)> {
        let (from, to) = spot.at("from").point(self.from).zip(spot.at("to").point(self.to))?;
        Some((from.min(to), (to - from).abs()))
    }
}
