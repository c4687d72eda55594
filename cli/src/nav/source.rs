//! A level's file, and the flags that say how to read and bake it.

use crate::messages::warn_of_level;
use anyhow::Result;
use greenroom_world::{Area, AreaVolume, BakeSettings, Level, LoadOptions, glam::Vec2};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Source {
    /// An .obj, .gltf, .glb, .png heightmap, .grid, .map, .mesh or baked file
    pub level: PathBuf,
    /// The file has Z up
    #[arg(long)]
    z_up: bool,
    /// Metres for each unit, pixel or cell of the file: 0.01 for centimetres
    #[arg(long, value_name = "M", default_value_t = LoadOptions::default().scale)]
    scale: f32,
    /// How far a heightmap's white lies above its black
    #[arg(long, value_name = "M", default_value_t = LoadOptions::default().height_range)]
    height_range: f32,
    /// The width of a voxel [default: by the agent's radius, and finer near walls]
    #[arg(long, value_name = "M")]
    cell_size: Option<f32>,
    /// The height of a voxel [default: by the agent's height, and finer near walls]
    #[arg(long, value_name = "M")]
    cell_height: Option<f32>,
    /// The headroom that an agent needs
    #[arg(long, value_name = "M", default_value_t = BakeSettings::default().agent_height)]
    agent_height: f32,
    /// How far the mesh stays from walls
    #[arg(long, value_name = "M", default_value_t = BakeSettings::default().agent_radius)]
    agent_radius: f32,
    /// The highest step
    #[arg(long, value_name = "M", default_value_t = BakeSettings::default().agent_max_climb)]
    agent_max_climb: f32,
    /// The steepest floor
    #[arg(long, value_name = "DEGREES", default_value_t = BakeSettings::default().agent_max_slope)]
    agent_max_slope: f32,
    /// Add links down ledges up to this high
    #[arg(long, value_name = "M", default_value_t = 0.0)]
    agent_max_drop: f32,
    /// Add links across gaps up to this wide
    #[arg(long, value_name = "M", default_value_t = 0.0)]
    agent_max_jump: f32,
    /// Add links up ledges up to this high
    #[arg(long, value_name = "M", default_value_t = 0.0)]
    agent_max_jump_height: f32,
    /// Bake a chunk that fills this area, and joins its neighbours there
    #[arg(long, value_name = "X,Z:X,Z", value_parser = parse_chunk, allow_hyphen_values = true)]
    chunk: Option<[Vec2; 2]>,
    /// Drop islands smaller than a square of this side
    #[arg(long, value_name = "VOXELS", default_value_t = BakeSettings::default().region_min_size)]
    region_min_size: f32,
    /// Merge regions smaller than a square of this side
    #[arg(long, value_name = "VOXELS", default_value_t = BakeSettings::default().region_merge_size)]
    region_merge_size: f32,
    /// Split longer edges along walls
    #[arg(long, value_name = "M", default_value_t = BakeSettings::default().edge_max_len)]
    edge_max_len: f32,
    /// How far an edge may stray from the voxels
    #[arg(long, value_name = "VOXELS", default_value_t = BakeSettings::default().edge_max_error)]
    edge_max_error: f32,
    /// The most corners of a polygon
    #[arg(long, value_name = "N", default_value_t = BakeSettings::default().verts_per_poly)]
    verts_per_poly: u8,
    /// The spacing of height samples
    #[arg(long, value_name = "VOXELS", default_value_t = BakeSettings::default().detail_sample_dist)]
    detail_sample_dist: f32,
    /// How far the surface may stray from a height sample
    #[arg(long, value_name = "VOXELS", default_value_t = BakeSettings::default().detail_sample_max_error)]
    detail_sample_max_error: f32,
    /// The side of a tile [default: 128, or one tile for a small level]
    #[arg(long, value_name = "VOXELS")]
    tile_size: Option<u16>,
    /// Threads that bake [default: all cores]. The result doesn't depend on it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Give floors of a material an area: ground, water, hazard or 0 to 15. May be repeated
    #[arg(long, value_name = "NAME=AREA", value_parser = parse_material)]
    material: Vec<(String, Area)>,
    /// Give floors in a box an area. May be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z=AREA", value_parser = parse_volume, allow_hyphen_values = true)]
    volume: Vec<AreaVolume>,
}

impl Source {
    pub fn load(&self) -> Result<Level> {
        // The bar draws on standard error, and only when that is a terminal.
        let bar = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template("baking {wide_bar} {pos}/{len} tiles, {eta}")?);
        let level = Level::load_with(&self.level, &self.options(), |progress| {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
        });
        bar.finish_and_clear();
        let level = level?;
        warn_of_level(&level, &self.level)?;
        Ok(level)
    }

    fn options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.z_up = self.z_up;
        options.scale = self.scale;
        options.height_range = self.height_range;
        let bake = &mut options.bake;
        bake.cell_size = self.cell_size.unwrap_or_default();
        bake.cell_height = self.cell_height.unwrap_or_default();
        bake.agent_height = self.agent_height;
        bake.agent_radius = self.agent_radius;
        bake.agent_max_climb = self.agent_max_climb;
        bake.agent_max_slope = self.agent_max_slope;
        bake.agent_max_drop = self.agent_max_drop;
        bake.agent_max_jump = self.agent_max_jump;
        bake.agent_max_jump_height = self.agent_max_jump_height;
        bake.chunk = self.chunk;
        bake.region_min_size = self.region_min_size;
        bake.region_merge_size = self.region_merge_size;
        bake.edge_max_len = self.edge_max_len;
        bake.edge_max_error = self.edge_max_error;
        bake.verts_per_poly = self.verts_per_poly;
        bake.detail_sample_dist = self.detail_sample_dist;
        bake.detail_sample_max_error = self.detail_sample_max_error;
        bake.tile_size = self.tile_size;
        bake.threads = self.threads.map_or(0, usize::from);
        bake.materials = self.material.iter().cloned().collect();
        bake.volumes.clone_from(&self.volume);
        options
    }
}

pub fn parse_point(text: &str) -> Result<[f32; 3], String> {
    let numbers = text.split(',').map(|word| word.trim().parse::<f32>().ok().filter(|number| number.is_finite()));
    let numbers = numbers.collect::<Option<Vec<f32>>>().and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| "a point is three numbers, such as 4,0,-2.5".to_owned())
}

fn parse_chunk(text: &str) -> Result<[Vec2; 2], String> {
    let corner = |text: &str| {
        let (x, z) = text.split_once(',')?;
        Some(Vec2::new(x.trim().parse().ok()?, z.trim().parse().ok()?))
    };
    let (a, b) = text
        .split_once(':')
        .and_then(|(a, b)| corner(a).zip(corner(b)))
        .ok_or("an area is two corners, such as 0,0:32,32")?;
    Ok([a.min(b), a.max(b)])
}

fn parse_material(text: &str) -> Result<(String, Area), String> {
    let (name, area) = text.rsplit_once('=').ok_or("it must end in =AREA")?;
    let area = match area.to_ascii_lowercase().as_str() {
        "ground" => Area::GROUND,
        "water" => Area::WATER,
        "hazard" => Area::HAZARD,
        number => number.parse().ok().and_then(Area::new).ok_or("an area is ground, water, hazard or 0 to 15")?,
    };
    Ok((name.to_owned(), area))
}

fn parse_volume(text: &str) -> Result<AreaVolume, String> {
    let (corners, area) = parse_material(text)?;
    let (corner, opposite) = corners.split_once(':').ok_or("a box is two opposite corners with a colon between")?;
    Ok(AreaVolume::block(area, parse_point(corner)?, parse_point(opposite)?))
}
