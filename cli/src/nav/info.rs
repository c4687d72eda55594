//! What `nav bake` and `nav info` say about a level.

use super::source::Source;
use crate::svg;
use anyhow::Result;
use greenroom_world::internal::text::printable;
use greenroom_world::{Level, glam::Vec3};
use serde::Serialize;
use std::{collections::BTreeMap, io::Write};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub svg: svg::Args,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Serialize)]
struct Info<'a> {
    level: &'a str,
    triangles: usize,
    bounds: [Vec3; 2],
    polygons: usize,
    walkable_area: f32,
    agent_radius: f32,
    /// How many polygons each area has.
    areas: BTreeMap<u8, usize>,
    /// How many drops and jumps the bake has found.
    links: usize,
    fingerprint: String,
    warnings: &'a [String],
}

pub fn describe(level: &Level, args: &Args, out: &mut impl Write) -> Result<()> {
    let mesh = level.navmesh();
    let mut areas = BTreeMap::new();
    if args.svg.file.is_some() {
        args.svg.write(&level.clone().into(), [])?;
    }
    for area in mesh.areas() {
        *areas.entry(area.number()).or_default() += 1;
    }
    let info = Info {
        level: level.name(),
        triangles: level.geometry().triangle_count(),
        bounds: level.bounds(),
        polygons: mesh.polygons().len(),
        walkable_area: mesh.area(),
        agent_radius: mesh.agent_radius(),
        areas,
        links: level.links().len(),
        fingerprint: format!("{:016x}", level.fingerprint()),
        warnings: level.warnings(),
    };
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&info)?)?);
    }
    writeln!(out, "{}", printable(info.level))?;
    writeln!(out, "  triangles     {}", info.triangles)?;
    writeln!(out, "  bounds        {:.2} to {:.2}", info.bounds[0], info.bounds[1])?;
    writeln!(out, "  polygons      {}", info.polygons)?;
    for (area, count) in &info.areas {
        writeln!(out, "    area {area:<2}     {count}")?;
    }
    writeln!(out, "  walkable      {:.1} square metres", info.walkable_area)?;
    writeln!(out, "  agent radius  {} m", info.agent_radius)?;
    if info.links > 0 {
        writeln!(out, "  links         {}", info.links)?;
    }
    Ok(writeln!(out, "  fingerprint   {}", info.fingerprint)?)
}
