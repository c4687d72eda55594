//! Triangles to a navmesh with its detail surface, on one thread.

use crate::peer::Program;
use crate::{Result, median, scene, timed};
use greenroom_world::{BakeSettings, Level};

const ROUNDS: usize = 5;

pub fn compare(program: &Program) -> Result<()> {
    println!(
        "\n## Baking\n\n| Level, and voxel | Recast | Greenroom | Speed | Polygons: Recast, ours |\n|---|---|---|---|---|"
    );
    // Recast's own defaults, and then a voxel size that fits doors, with the default agent.
    for (cell, [height, radius, climb]) in [([0.3, 0.2], [2.0, 0.6, 0.9]), ([0.1, 0.05], [1.8, 0.3, 0.4])] {
        let mut settings = BakeSettings::default();
        [settings.cell_size, settings.cell_height] = cell;
        [settings.agent_height, settings.agent_radius, settings.agent_max_climb] = [height, radius, climb];
        settings.region_min_size = 8.0;
        settings.threads = 1;
        compare_at(program, &settings)?;
    }
    Ok(())
}

fn compare_at(program: &Program, settings: &BakeSettings) -> Result<()> {
    let numbers = [
        settings.cell_size,
        settings.cell_height,
        settings.agent_height,
        settings.agent_radius,
        settings.agent_max_climb,
        settings.agent_max_slope,
        settings.region_min_size,
        settings.region_merge_size,
        settings.edge_max_len,
        settings.edge_max_error,
        settings.verts_per_poly.into(),
        settings.detail_sample_dist,
        settings.detail_sample_max_error,
    ];
    for name in ["dungeon", "nav_test", "undulating"] {
        let (level, mut peer) = (Level::load(scene::data(&format!("recast/{name}.obj")))?, program.start()?);
        peer.ask("vertices", level.geometry().triangles().flatten().flat_map(|corner| corner.to_array()))?;
        let (mut times, mut polygons) = (Vec::new(), (0.0, 0));
        for _ in 0..ROUNDS {
            let theirs = peer.ask("bake", numbers)?;
            let (mesh, seconds) = timed(|| level.bake_navmesh(settings));
            times.push([theirs[0], seconds]);
            polygons = (theirs[1], mesh?.polygons().len());
        }
        let [theirs, ours] = [0, 1].map(|side| median(times.iter().map(|round| round[side])) * 1e3);
        let speed = median(times.iter().map(|round| round[0] / round[1]));
        println!(
            "| {name}, {} m | {theirs:.1} ms | {ours:.1} ms | {speed:.2}× | {}, {} |",
            settings.cell_size, polygons.0, polygons.1
        );
    }
    Ok(())
}
