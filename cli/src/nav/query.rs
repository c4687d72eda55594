//! `nav path` and `nav scen`, which find paths on a level and time each search.

use super::source::{Source, parse_point};
use crate::messages::load_level;
use crate::outputs::{Kind, Outputs};
use crate::svg;
use anyhow::Result;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{NavMesh, NavPoint, PathFinder, PathStatus, ScenRow, Terrain};
use serde::Serialize;
use std::io::{self, BufWriter, Write};
use std::{path::PathBuf, time::Instant};

/// How far a point may be from the mesh and still count as on it. Metres.
const ON_MESH_TOLERANCE: f32 = 1e-3;
/// How far a point is moved onto the mesh, beyond the agent's radius. Metres.
const SNAP_DISTANCE: f32 = 2.0;

#[derive(clap::Args)]
pub struct PathArgs {
    /// The start
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    from: [f32; 3],
    /// The goal
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    to: [f32; 3],
    #[command(flatten)]
    svg: svg::Args,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(clap::Args)]
pub struct ScenArgs {
    /// A .map, .mesh or baked file
    level: PathBuf,
    /// A .scen file
    scen: PathBuf,
    /// Print one JSON object for each row, instead of a summary
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PathResult {
    status: &'static str,
    length: f32,
    points: Vec<Vec3>,
    micros: f64,
    /// The length that the scenario file gives for this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<f64>,
}

/// Finds a path between two ends, which `locate` puts on the mesh. The time includes locating them.
fn timed_search(
    finder: &mut PathFinder,
    mesh: &NavMesh,
    ends: [Vec3; 2],
    locate: impl Fn(Vec3) -> Option<NavPoint>,
) -> PathResult {
    let started = Instant::now();
    let path = locate(ends[0]).zip(locate(ends[1])).map(|(from, to)| finder.find(mesh, from, to));
    let micros = started.elapsed().as_nanos() as f64 / 1e3;
    let Some(path) = path else {
        return PathResult { status: "none", length: 0.0, points: Vec::new(), micros, published: None };
    };
    let status = if path.status() == PathStatus::Complete { "complete" } else { "partial" };
    PathResult { status, length: path.length(), points: path.points().to_vec(), micros, published: None }
}

pub fn path(args: &PathArgs, out: &mut impl Write) -> Result<()> {
    Outputs::default().reading([&args.source.level]).writing(Kind::Svg, &args.svg.file)?;
    let terrain = Terrain::from(args.source.load()?);
    let mesh = terrain.navmesh_for(0.0);
    let ends = [args.from, args.to].map(Vec3::from);
    // On a mesh with no agent radius, a point beside the mesh is inside a wall, and so isn't moved onto it.
    let locate = |point: Vec3| {
        let found = mesh.nearest(point, mesh.agent_radius() + SNAP_DISTANCE)?;
        (mesh.agent_radius() > 0.0 || found.position().xz().distance(point.xz()) <= ON_MESH_TOLERANCE).then_some(found)
    };
    let result = timed_search(&mut PathFinder::default(), mesh, ends, locate);
    for (flag, end) in ["--from", "--to"].into_iter().zip(ends).filter(|(_, end)| locate(*end).is_none()) {
        writeln!(io::stderr(), "note: {flag} {end} is off the navmesh")?;
    }
    args.svg.write(&terrain, [result.points.as_slice()])?;
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&result)?)?);
    }
    writeln!(out, "{}: {:.3} m, in {:.1} µs", result.status, result.length, result.micros)?;
    for point in &result.points {
        writeln!(out, "  {point:.3}")?;
    }
    Ok(())
}

pub fn scen(args: &ScenArgs, out: &mut impl Write) -> Result<()> {
    let level = load_level(&args.level)?;
    let rows = ScenRow::read(&args.scen)?;
    let mesh = level.navmesh();
    let mut finder = PathFinder::default();
    let mut out = BufWriter::new(out);
    let results = rows.iter().map(|row| PathResult {
        published: Some(row.length),
        ..timed_search(&mut finder, mesh, [row.from, row.to], |point| mesh.nearest(point, ON_MESH_TOLERANCE))
    });
    let results: Vec<PathResult> = results.collect();
    if args.json {
        for result in &results {
            writeln!(out, "{}", serde_json::to_string(result)?)?;
        }
        return Ok(out.flush()?);
    }
    let with = |status| results.iter().filter(move |result| result.status == status);
    let [complete, partial, none] = ["complete", "partial", "none"].map(|status| with(status).count());
    writeln!(out, "{} rows: {complete} complete, {partial} partial, {none} none", rows.len())?;
    let ratio =
        |result: &PathResult| result.published.filter(|&length| length > 0.0).map(|it| f64::from(result.length) / it);
    if let Some(worst) = with("complete").filter_map(ratio).max_by(f64::total_cmp) {
        writeln!(out, "  length  at most {worst:.5} of the published one")?;
    }
    let mean = results.iter().map(|result| result.micros).sum::<f64>() / rows.len() as f64;
    writeln!(out, "  time    {mean:.1} µs for each row")?;
    Ok(out.flush()?)
}
