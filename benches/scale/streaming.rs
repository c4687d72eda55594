//! A player who crosses a world of chunks, of which only those round the player are loaded.

use crate::{Target, row, timed};
use greenroom::glam::{IVec2, Vec3, vec3};
use greenroom::nav::Chunk;
use greenroom::*;
use std::collections::BTreeMap;

const CHUNKS_A_SIDE: i32 = 20;
const SIDE: f32 = 32.0;
const NPCS_A_CHUNK: usize = 24;
/// The player's speed, which is that of a horse. Metres a second.
const SPEED: f32 = 10.0;
const DT: f32 = 1.0 / 60.0;

/// A chunk with four houses, each with a doorway.
fn ward() -> Level {
    let half = SIDE / 2.0;
    let mut geometry = Geometry::new("ward").floor([-half, 0.0, -half], SIDE, SIDE);
    for corner in [[-13.0, -13.0], [4.0, -12.0], [-12.0, 5.0], [5.0, 4.0]].map(|[x, z]| vec3(x, 0.0, z)) {
        for [x, z, width, depth] in [
            [0.0, 0.0, 8.0, 0.3],
            [0.0, 0.0, 0.3, 8.0],
            [7.7, 0.0, 0.3, 8.0],
            [0.0, 7.7, 3.5, 0.3],
            [4.5, 7.7, 3.5, 0.3],
        ] {
            geometry = geometry.block(corner + vec3(x, 0.0, z), corner + vec3(x + width, 3.0, z + depth));
        }
    }
    Level::bake(geometry, &BakeSettings::for_chunk([-half; 2], [half; 2])).unwrap()
}

fn middle(cell: IVec2) -> Vec3 {
    vec3(cell.x as f32, 0.0, cell.y as f32) * SIDE
}

/// Loads the nine chunks round a cell, with their people, and drops the others.
fn load_round(centre: IVec2, stage: &Stage, level: &Level, loaded: &mut BTreeMap<[i32; 2], Vec<EntityId>>) {
    for (cell, npcs) in loaded.extract_if(.., |cell, _| (IVec2::from(*cell) - centre).abs().max_element() > 1) {
        npcs.into_iter().try_for_each(|npc| stage.despawn(npc)).unwrap();
        stage.remove_chunk(format!("{cell:?}")).unwrap();
    }
    for cell in (0..9).map(|at| centre + IVec2::new(at % 3 - 1, at / 3 - 1)) {
        loaded.entry(cell.to_array()).or_insert_with(|| {
            let chunk = Chunk::new(level.clone()).at(middle(cell)).yaw(90.0 * (cell.x + cell.y) as f32);
            stage.set_chunk(format!("{:?}", cell.to_array()), chunk).unwrap();
            let spawn = |at: usize| {
                stage.spawn(Npc::new("civilian").at(middle(cell) + vec3(at as f32 - 12.0, 0.0, 0.5))).unwrap()
            };
            (0..NPCS_A_CHUNK).map(spawn).collect()
        });
    }
}

pub fn cross() {
    let level = ward();
    let content = Content::standard(&Registry::standard()).unwrap();
    let mut stage = Stage::builder(Level::empty(&BakeSettings::default()), content).threads(1).build().unwrap();
    let player = stage.add(Entity::player()).unwrap();
    let cell = |at: i32| {
        let [row, along] = [at / CHUNKS_A_SIDE, at % CHUNKS_A_SIDE];
        IVec2::new(if row % 2 == 0 { along } else { CHUNKS_A_SIDE - 1 - along }, row)
    };
    let frames_a_chunk = (SIDE / SPEED / DT) as usize;
    let chunks = CHUNKS_A_SIDE * CHUNKS_A_SIDE;
    let mut loaded = BTreeMap::new();
    let mut times = Vec::with_capacity(chunks as usize * frames_a_chunk);
    let mut loads = Vec::with_capacity(chunks as usize);
    let mut memory = Vec::with_capacity(chunks as usize);
    let mut held = 0;
    for at in 0..chunks {
        let mut play_frame = |frame: usize| {
            let position =
                middle(cell(at)).lerp(middle(cell((at + 1).min(chunks - 1))), frame as f32 / frames_a_chunk as f32);
            let play = || {
                if frame == 0 {
                    load_round(cell(at), &stage, &level, &mut loaded);
                }
                stage.set_pose(player, position, Vec3::X).unwrap();
                drop(stage.step(DT).unwrap());
            };
            times.push(timed(play).1);
        };
        held += allocation_counter::measure(|| (0..frames_a_chunk).for_each(&mut play_frame)).bytes_current;
        loads.push(times[times.len() - frames_a_chunk]);
        memory.push(held as f64);
    }

    let mean = |bytes: &[f64]| bytes.iter().sum::<f64>() / bytes.len() as f64;
    let [early, late] = [mean(&memory[40..80]), mean(&memory[360..])];
    row(
        "Memory after 400 chunks over that after 60",
        late / early,
        Target::AtMost(1.1),
        &format!("{:.2} MB", late / 1e6),
    );
    times.sort_by(f64::total_cmp);
    loads.sort_by(f64::total_cmp);
    let [p50, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    let from = format!(
        "p50 {p50:.3} ms, and {:.2} ms in a frame that swaps three chunks and their NPCs",
        loads[loads.len() / 2]
    );
    row("A frame's p99 over its p50 while chunks stream", p99 / p50, Target::AtMost(2.0), &from);
}
