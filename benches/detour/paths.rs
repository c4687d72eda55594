//! Path queries, with the look-up of both ends.

use crate::peer::Program;
use crate::{Result, median, scene, timed};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{Link, Name, NavMesh, Obstacle, PathFinder, PathOptions, PathStatus, Rng, ScenRow};

type Loader = fn(&str) -> Result<NavMesh>;

/// Name, level, how it is read, and rounds. A `.mesh` has a scenario file beside it.
const LEVELS: [(&str, &str, Loader, usize); 4] = [
    ("nav_test", "recast/nav_test.obj", scene::load, 21),
    ("Iron Harvest, the file's triangles", "meshes/iron-harvest.mesh", scene::load_unmerged, 7),
    ("Iron Harvest, merged", "meshes/iron-harvest.mesh", scene::load, 7),
    ("Aurora", "meshes/aurora.mesh", scene::load, 5),
];

pub fn compare(program: &Program) -> Result<()> {
    println!("\n## Paths\n\nSpeeds are multiples of Detour's. Lengths are the worst ratio to our shortest path.\n");
    println!(
        "| Level | Polygons | Pairs | Detour | Shortest | Near-shortest | With 1 link | With 8 | In tiles | Detour's length | Near-shortest length \
         | Detour's best length | Not found: Detour, ours |\n|---|---|---|---|---|---|---|---|---|---|---|---|---|"
    );
    for (name, level, load, rounds) in LEVELS {
        let mesh = load(level)?;
        let pairs = if level.ends_with(".mesh") {
            ScenRow::read(scene::data(&format!("{level}.scen")))?.iter().map(|row| [row.from, row.to]).collect()
        } else {
            scene::random_pairs(&mesh, 2000, 0.0)
        };
        let (mut peer, mut finder) = (scene::peer_with(program, &mesh, &pairs)?, PathFinder::default());
        let modes = [PathOptions::default(), PathOptions::default().near_shortest()];
        let (mut times, mut lengths) = (Vec::new(), <[Vec<f32>; 3]>::default());
        let variants = [with_links(&mesh, 1), with_links(&mesh, 8), in_tiles(&mesh)];
        for _ in 0..rounds {
            let mut theirs = peer.ask("paths", [])?;
            let [shortest, near] = modes.each_ref().map(|mode| timed(|| solve(&mut finder, &mesh, &pairs, mode)));
            let [one, eight, tiled] =
                variants.each_ref().map(|mesh| timed(|| solve(&mut finder, mesh, &pairs, &modes[0])).1);
            times.push([theirs.remove(0), shortest.1, near.1, one, eight, tiled]);
            lengths = [theirs, shortest.0, near.0];
        }
        let speed = |mode: usize| median(times.iter().map(|round| round[0] / round[mode]));
        // Rounding swamps the ratio of paths under a metre.
        let ratios = |side: usize| {
            lengths[side].iter().zip(&lengths[1]).filter(|(a, b)| **a >= 0.0 && **b >= 1.0).map(|(a, b)| a / b)
        };
        let missing = |side: usize| lengths[side].iter().filter(|length| **length < 0.0).count();
        println!(
            "| {name} | {} | {} | {:.1} µs | {:.2}× | {:.2}× | {:.2}× | {:.2}× | {:.2}× | {:.3} | {:.3} | {:.3} | {}, {} |",
            mesh.polygons().len(),
            pairs.len(),
            median(times.iter().map(|round| round[0])) * 1e6 / pairs.len() as f32,
            speed(1),
            speed(2),
            speed(3),
            speed(4),
            speed(5),
            ratios(0).fold(0.0, f32::max),
            ratios(2).fold(0.0, f32::max),
            ratios(0).fold(f32::MAX, f32::min),
            missing(0),
            missing(1),
        );
    }
    Ok(())
}

/// The mesh with two-way links between random places that are up to 20 m apart. Detour is measured without them.
fn with_links(mesh: &NavMesh, count: usize) -> NavMesh {
    let mut rng = Rng::new(1, "detour", "links");
    let link = |(number, [from, _]): (usize, [Vec3; 2])| {
        let to = mesh.random_point_near(mesh.nearest(from, 0.1)?, 20.0, &mut rng).position();
        Some((Name::from(format!("link {number}")), Link::two_way(from, to)))
    };
    let links: Vec<_> = scene::random_pairs(mesh, count, 0.0).into_iter().enumerate().filter_map(link).collect();
    mesh.clone().with_links(links.iter().map(|(name, link)| (name, link)))
}

/// The mesh cut into tiles as ten obstacles would have it. These hang far above it, so that the paths stay the same.
fn in_tiles(mesh: &NavMesh) -> NavMesh {
    let above = |[place, _]: [Vec3; 2]| Obstacle::cuboid(place + Vec3::Y * 500.0, Vec3::ONE);
    mesh.carved(&scene::random_pairs(mesh, 10, 0.0).into_iter().map(above).collect::<Vec<_>>())
}

/// Each path's length from above, or -1 where there is none.
fn solve(finder: &mut PathFinder, mesh: &NavMesh, pairs: &[[Vec3; 2]], options: &PathOptions) -> Vec<f32> {
    let mut length = |[from, to]: [Vec3; 2]| {
        let path = finder.find_with(mesh, mesh.nearest(from, 0.1)?, mesh.nearest(to, 0.1)?, options);
        let legs = path.points().windows(2).map(|leg| leg[0].xz().distance(leg[1].xz()));
        (path.status() == PathStatus::Complete).then(|| legs.sum())
    };
    pairs.iter().map(|pair| length(*pair).unwrap_or(-1.0)).collect()
}
