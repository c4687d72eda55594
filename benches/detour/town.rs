//! Whole NPCs in the town, beside agents that only walk on its navmesh.
//!
//! Each of DetourCrowd's agents starts where an NPC is, and is sent where that one is going or else to its market.

use crate::game::Game;
use crate::peer::Program;
use crate::{Result, scene};
use greenroom::glam::Vec3;
use greenroom::{BodyKind, Size};
use greenroom_scenarios::DT;

const SECONDS: usize = 6;
/// The town's people's. Metres a second.
const SPEED: f32 = 1.4;

pub fn compare(program: &Program) -> Result<()> {
    [1000, 5000].into_iter().try_for_each(|npcs| compare_with(program, npcs))
}

fn compare_with(program: &Program, npcs: usize) -> Result<()> {
    let mut game = Game::full(npcs, 1);
    let (world, markets) = (game.stage.snapshot(), game.town.markets().collect::<Vec<_>>());
    let mesh = scene::fit(world.level().navmesh())?;
    let pairs = world.bodies().filter(|body| body.kind == BodyKind::Npc).map(|body| {
        let market = markets.iter().min_by_key(|market| market.distance(body.position) as u32);
        let goal = game.stage.view(body.id).ok()?.path.last().or(market).copied()?;
        Some([mesh.nearest(body.position, 2.0)?.position(), mesh.nearest(goal, 2.0)?.position()])
    });
    let pairs: Vec<[Vec3; 2]> = pairs.collect::<Option<_>>().ok_or("an NPC is off the mesh")?;
    drop(world);
    let mut peer = scene::peer_with(program, &mesh, &pairs)?;
    // Its paths are found first, and that time isn't counted.
    peer.ask("gather", [Size::STANDING.radius, SPEED, 1.0])?;

    let (mut theirs, mut moved, mut places) = (0.0, 0, pairs.iter().map(|[from, _]| *from).collect::<Vec<_>>());
    for _ in 0..SECONDS * 6 {
        let reply = peer.ask("step", [10.0, DT])?;
        theirs += f64::from(reply[0]) * 1e3 / (SECONDS * 60) as f64;
        let now: Vec<Vec3> = reply[1..].chunks(3).map(Vec3::from_slice).collect();
        moved += now.iter().zip(&places).filter(|(now, then)| now.distance(**then) > SPEED * DT).count();
        places = now;
        (0..10).for_each(|_| game.step());
    }
    println!(
        "\n## A whole NPC against walking alone\n\n| {npcs} in the town | An NPC's frame | Time | A frame |\n|---|---|---|---|"
    );
    let each = |millis: f64| millis * 1e3 / npcs as f64;
    println!(
        "| DetourCrowd | {:.2} µs | 1× | {theirs:.2} ms ({}% move) |",
        each(theirs),
        100 * moved / (npcs * SECONDS * 6)
    );
    println!(
        "| Greenroom | {:.2} µs | {:.2}×, for a target of 0.6 | {game}; p99 {:.2} ms |",
        each(game.mean()),
        game.mean() / theirs,
        game.at(0.99)
    );
    Ok(())
}
