//! `nav path` and `nav scen`

use super::{Source, source::point};
use crate::outputs::{Kind, Outputs};
use crate::setup::load_level;
use crate::svg;
use anyhow::Result;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{NavMesh, NavPoint, PathFinder, PathStatus, ScenRow};
use serde::Serialize;
use std::io::{self, BufWriter, Write};
use std::{path::PathBuf, time::Instant};

/// How far a point may be from the mesh and still count as on it. Metres.
const ROUNDING: f32 = 1e-3;
/// How far a point is moved onto the mesh, beyond the agent's radius. Metres.
const REACH: f32 = 2.0;

#[derive(clap::Args)]
pub struct PathArgs {
    /// The start
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    from: [f32; 3],
    /// The goal
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    to: [f32; 3],
    /// Draw the navmesh and the path from above
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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
struct Answer {
    status: &'static str,
    length: f32,
    points: Vec<Vec3>,
    micros: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<f64>,
}

fn answer(
    finder: &mut PathFinder,
    mesh: &NavMesh,
    ends: [Vec3; 2],
    locate: impl Fn(Vec3) -> Option<NavPoint>,
) -> Answer {
    let started = Instant::now();
    let path = locate(ends[0]).zip(locate(ends[1])).map(|(from, to)| finder.find(mesh, from, to));
    let micros = started.elapsed().as_nanos() as f64 / 1e3;
    let (status, length, points) = path.map_or(("none", 0.0, Vec::new()), |path| {
        let status = if path.status() == PathStatus::Complete { "complete" } else { "partial" };
        (status, path.length(), path.points().to_vec())
    });
    Answer { status, length, points, micros, published: None }
}

pub fn path(args: &PathArgs, out: &mut impl Write) -> Result<()> {
    Outputs::default().reading([&args.source.level]).writing(Kind::Svg, &args.svg)?;
    let level = args.source.load()?;
    let (mesh, ends) = (level.navmesh(), [args.from, args.to].map(Vec3::from));
    // Where nothing is eroded, a point beside the mesh is inside a wall.
    let locate = |point: Vec3| {
        let found = mesh.nearest(point, mesh.agent_radius() + REACH)?;
        (mesh.agent_radius() > 0.0 || found.position().xz().distance(point.xz()) <= ROUNDING).then_some(found)
    };
    let answer = answer(&mut PathFinder::default(), mesh, ends, locate);
    for (flag, end) in ["--from", "--to"].into_iter().zip(ends).filter(|(_, end)| locate(*end).is_none()) {
        writeln!(io::stderr(), "note: {flag} {end} is off the navmesh")?;
    }
    args.svg.iter().try_for_each(|file| svg::write(file, mesh, [answer.points.as_slice()]))?;
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&answer)?)?);
    }
    writeln!(out, "{}: {:.3} m, in {:.1} µs", answer.status, answer.length, answer.micros)?;
    Ok(answer.points.iter().try_for_each(|point| writeln!(out, "  {point:.3}"))?)
}

pub fn scen(args: &ScenArgs, out: &mut impl Write) -> Result<()> {
    let (level, rows) = (load_level(&args.level)?, ScenRow::read(&args.scen)?);
    let (mesh, mut finder, mut out) = (level.navmesh(), PathFinder::default(), BufWriter::new(out));
    let answers = rows.iter().map(|row| Answer {
        published: Some(row.length),
        ..answer(&mut finder, mesh, [row.from, row.to], |point| mesh.nearest(point, ROUNDING))
    });
    let answers: Vec<Answer> = answers.collect();
    if args.json {
        for answer in &answers {
            writeln!(out, "{}", serde_json::to_string(answer)?)?;
        }
        return Ok(out.flush()?);
    }
    let with = |status| answers.iter().filter(move |answer| answer.status == status);
    let [complete, partial, none] = ["complete", "partial", "none"].map(|status| with(status).count());
    writeln!(out, "{} rows: {complete} complete, {partial} partial, {none} none", rows.len())?;
    let ratio =
        |answer: &Answer| answer.published.filter(|&length| length > 0.0).map(|it| f64::from(answer.length) / it);
    if let Some(worst) = with("complete").filter_map(ratio).max_by(f64::total_cmp) {
        writeln!(out, "  length  at most {worst:.5} of the published one")?;
    }
    let mean = answers.iter().map(|answer| answer.micros).sum::<f64>() / rows.len() as f64;
    writeln!(out, "  time    {mean:.1} µs for each row")?;
    Ok(out.flush()?)
}
