//! A thousand paths to one goal from one search, against the same paths one by one.

use crate::peer::Program;
use crate::{Result, median, scene, timed};
use greenroom_world::{NavPoint, PathFinder, PathOptions, Rng};

const STARTS: usize = 1000;
const ROUNDS: usize = 15;
/// How far a crowd's members are from its middle, which gives each about 3 square metres of open ground. Metres.
const CROWD_RADIUS: f32 = 30.0;

pub fn compare(_: &Program) -> Result<()> {
    println!(
        "\n## Paths to one goal\n\n| Level | Starts | One path alone | 1,000 together, in single paths |\n|---|---|---|---|"
    );
    for (name, file) in [("Iron Harvest", "meshes/iron-harvest.mesh"), ("Aurora", "meshes/aurora.mesh")] {
        let mesh = scene::load(file)?;
        let mut finder = PathFinder::default();
        let mut rng = Rng::new(1, "detour", "groups");
        for (title, is_crowd) in [("A crowd", true), ("All over the level", false)] {
            let mut rounds = Vec::new();
            for ends in scene::random_pairs(&mesh, ROUNDS, 0.0) {
                let [Some(middle), Some(goal)] = ends.map(|end| mesh.nearest(end, 0.1)) else { continue };
                let draw = || {
                    if is_crowd {
                        Some(mesh.random_point_near(middle, CROWD_RADIUS, &mut rng))
                    } else {
                        mesh.random_point(&mut rng)
                    }
                };
                let starts: Vec<NavPoint> =
                    std::iter::from_fn(draw).filter(|&start| mesh.connects(start, goal)).take(STARTS).collect();
                let alone = timed(|| starts.iter().map(|&start| finder.find(&mesh, start, goal)).collect::<Vec<_>>()).1;
                let together = timed(|| finder.find_many(&mesh, &starts, goal, &PathOptions::default())).1;
                rounds.push([alone / STARTS as f32, together]);
            }
            let single = median(rounds.iter().map(|round| round[0])) * 1e6;
            println!(
                "| {name} | {title} | {single:.0} µs | {:.1} |",
                median(rounds.iter().map(|[one, all]| all / one))
            );
        }
    }
    Ok(())
}
