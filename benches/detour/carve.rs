//! Carving one crate into a large mesh, against loading that mesh. Detour has no like operation.

use crate::peer::Program;
use crate::{Result, median, scene, timed};
use greenroom_world::{Layout, Level, Obstacle, Rng, Terrain};

const ROUNDS: usize = 21;

pub fn compare(_: &Program) -> Result<()> {
    let (source, folder) = (scene::data("meshes/iron-harvest.mesh"), tempfile::tempdir()?);
    let (level, baked) = (Level::load(&source)?, folder.path().join("baked.nav"));
    level.save(&baked)?;
    let (terrain, mut rng, mut times) = (Terrain::from(level.clone()), Rng::new(1, "detour", "crates"), Vec::new());
    for _ in 0..ROUNDS {
        let place = level.navmesh().random_point(&mut rng).ok_or("the mesh is empty")?.position();
        let mut layout = Layout::default();
        layout.obstacles.insert("crate".into(), Obstacle::cuboid(place, [1.0; 3]).yaw(30.0));
        let carving = timed(|| terrain.with_layout(layout)).1;
        times.push([carving, timed(|| Level::load(&source)).1, timed(|| Level::load(&baked)).1]);
    }
    println!("\n## Carving\n\n| Iron Harvest | Time | Carving's share |\n|---|---|---|");
    for (at, name) in ["Carve one crate", "Load the `.mesh` file", "Load it as a baked file"].into_iter().enumerate() {
        let time = median(times.iter().map(|round| round[at])) * 1e3;
        println!("| {name} | {time:.2} ms | {:.3} |", median(times.iter().map(|round| round[0] / round[at])));
    }
    Ok(())
}
