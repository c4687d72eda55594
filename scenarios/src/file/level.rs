//! A scenario's level, which is a file, a grid of cells, or a block-out of floors and boxes.

use super::location::Location;
use greenroom_world::{BakeSettings, Geometry, Level, LoadOptions, glam::Vec3};
use schemars::JsonSchema;
use serde::Deserialize;
use std::path::Path;

/// The `[scenario.level]` table.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table, such as { file = \"town.glb\" }")]
pub(super) struct LevelDef {
    /// The path of a level file, relative to the scenario's file.
    file: Option<String>,
    /// Level rectangles to walk on.
    floors: Vec<Corners>,
    /// Boxes, such as walls.
    blocks: Vec<Corners>,
    /// A grid of cells, as the text of a `.grid` file.
    cells: Option<String>,
}

/// Two opposite corners of a floor or a block.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `from` and `to`")]
struct Corners {
    /// One corner, as [x, y, z] in metres with Y up.
    #[schemars(with = "[f32; 3]")]
    from: Vec3,
    /// The opposite corner.
    #[schemars(with = "[f32; 3]")]
    to: Vec3,
}

impl LevelDef {
    /// Loads or bakes the level, or reports why it can't. A level's file is looked for in `folder`, which is that of
    /// the scenario's own file.
    pub fn build(&self, folder: &Path, location: &Location) -> Option<Level> {
        if let Some(text) =
            self.cells.as_ref().filter(|_| self.file.is_none() && self.floors.len() + self.blocks.len() == 0)
        {
            // The rows are indented along with the rest of the file.
            let rows: Vec<&str> = text.lines().map(str::trim).collect();
            let level = Level::from_bytes("cells.grid", rows.join("\n").as_bytes(), &LoadOptions::default());
            return location.at("cells").ok_or_report(level);
        }
        match (&self.file, self.floors.len() + self.blocks.len()) {
            _ if self.cells.is_some() => {
                location.report("a level with `cells` has no `file`, `floors` or `blocks`");
                None
            }
            // Backslashes are replaced, because a scenario that was written on Windows has to run everywhere.
            (Some(file), 0) => location.at("file").ok_or_report(Level::load(folder.join(file.replace('\\', "/")))),
            (None, _) if !self.floors.is_empty() => {
                location.ok_or_report(Level::bake(self.block_out(location)?, &BakeSettings::default()))
            }
            _ => {
                location.report("a level needs either `file`, or `floors` and any `blocks`, or `cells`");
                None
            }
        }
    }

    fn block_out(&self, location: &Location) -> Option<Geometry> {
        let floor = |(index, corners): (usize, &Corners)| {
            let location = location.at("floors").at(index);
            let (min, size) = corners.bounds(&location)?;
            let is_flat = size.y == 0.0 && size.x > 0.0 && size.z > 0.0;
            if !is_flat {
                location.report("a floor's corners must differ in x and z, and have the same y");
                return None;
            }
            Some((min, size))
        };
        let block = |(index, corners): (usize, &Corners)| {
            let location = location.at("blocks").at(index);
            let (min, size) = corners.bounds(&location)?;
            if size.min_element() <= 0.0 {
                location.report("a block's corners must differ in x, y and z");
                return None;
            }
            Some((min, min + size))
        };
        // Both lists are gone through in full, so that every mistake is reported.
        let floors: Vec<_> = self.floors.iter().enumerate().map(floor).collect();
        let blocks: Vec<_> = self.blocks.iter().enumerate().map(block).collect();
        let mut geometry = Geometry::new("block-out");
        for floor in floors {
            let (corner, size) = floor?;
            geometry = geometry.floor(corner, size.x, size.z);
        }
        for block in blocks {
            let (min, max) = block?;
            geometry = geometry.block(min, max);
        }
        Some(geometry)
    }
}

impl Corners {
    /// Returns the least corner and the size, or reports a corner that no level could hold.
    fn bounds(&self, location: &Location) -> Option<(Vec3, Vec3)> {
        let (from, to) = location.at("from").check_point(self.from).zip(location.at("to").check_point(self.to))?;
        Some((from.min(to), (to - from).abs()))
    }
}
