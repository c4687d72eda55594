//! Moving one obstacle among many, beside DetourTileCache, and building one wall among many.

use crate::peer::Program;
use crate::{Result, median, timed};
use greenroom_world::glam::{Vec2, Vec3};
use greenroom_world::{BakeSettings, Cell, CellGrid, Geometry, Layout, Level, Name, Obstacle, Rng, Terrain};

const SIDE: f32 = 400.0;
const CRATES: [usize; 3] = [100, 1000, 10_000];
const ROUNDS: usize = 40;
/// How many moves each crate makes, and how far it goes in one when it is pushed along. Metres.
const MOVES: usize = 25;
const STEP: f32 = 0.12;

/// A terrain after one edit, and the seconds that it took, with dropping the old terrain.
fn edit(terrain: &mut Terrain, change: impl FnOnce(&mut Layout)) -> f32 {
    let work = || {
        let mut layout = terrain.layout().clone();
        change(&mut layout);
        *terrain = terrain.with_layout(layout);
    };
    timed(work).1
}

fn mean(times: &[f32]) -> f32 {
    times.iter().sum::<f32>() / times.len() as f32
}

fn crate_at(place: Vec2, number: usize) -> Obstacle {
    Obstacle::cuboid([place.x, 0.0, place.y], Vec3::ONE).yaw(yaw(number))
}

fn yaw(number: usize) -> f32 {
    (number * 37 % 90) as f32
}

pub fn compare(program: &Program) -> Result<()> {
    obstacles(program)?;
    walls()
}

fn obstacles(program: &Program) -> Result<()> {
    let field = Level::bake(Geometry::new("field").floor([0.0; 3], SIDE, SIDE), &BakeSettings::default())?;
    let mut rng = Rng::new(1, "detour", "crates");
    let mut anywhere = || Vec2::new(rng.between(5.0, SIDE - 5.0), rng.between(5.0, SIDE - 5.0));
    let places: Vec<Vec2> = (0..CRATES[2]).map(|_| anywhere()).collect();
    let name = |number: usize| Name::from(format!("crate {number}"));
    let mut sides = Vec::new();
    for count in CRATES {
        let mut layout = Layout::default();
        layout.obstacles = (0..count).map(|number| (name(number), crate_at(places[number], number))).collect();
        let mut peer = program.start()?;
        peer.ask("field", [SIDE, count as f32])?;
        peer.ask("obstacles", (0..count).flat_map(|at| [places[at].x, places[at].y, 1.0, yaw(at)]))?;
        sides.push((Terrain::new(field.clone(), layout, 0), peer));
    }

    println!(
        "\n## Moving one obstacle\n\n| Move | Crates | DetourTileCache | Greenroom | Speed | Cost over that among 100 |"
    );
    println!("|---|---|---|---|---|---|");
    for (title, is_pushed) in [("Pushed along", true), ("Put anywhere", false)] {
        // For each number of crates, the mean time of a move in each round: the peer's, and ours.
        let mut times = CRATES.map(|_| Vec::new());
        for (number, &start) in places.iter().enumerate().take(ROUNDS) {
            let heading = Vec2::from_angle(number as f32) * STEP;
            let place = |step: usize| if is_pushed { start + heading * step as f32 } else { anywhere() };
            let route: Vec<Vec2> = (1..=MOVES).map(place).collect();
            for ((terrain, peer), times) in sides.iter_mut().zip(&mut times) {
                let theirs =
                    peer.ask("move", [number as f32].into_iter().chain(route.iter().flat_map(Vec2::to_array)))?;
                let name = name(number);
                let step =
                    |&to: &Vec2| edit(terrain, |layout| layout.obstacles.insert(name.clone(), crate_at(to, number)));
                times.push([mean(&theirs), mean(&route.iter().map(step).collect::<Vec<_>>())]);
            }
        }
        for (count, rounds) in CRATES.iter().zip(&times) {
            let [theirs, ours] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side])) * 1e6);
            let speed = median(rounds.iter().map(|[theirs, ours]| theirs / ours));
            let growth = median(rounds.iter().zip(&times[0]).map(|(round, first)| round[1] / first[1]));
            println!("| {title} | {count} | {theirs:.0} µs | {ours:.0} µs | {speed:.2}× | {growth:.2} |");
        }
    }
    Ok(())
}

fn walls() -> Result<()> {
    let grid = CellGrid::new(256, 256, Cell::Floor);
    let level = Level::from_cells("colony", grid.clone())?;
    let mut rng = Rng::new(1, "detour", "walls");
    let mut anywhere = || [rng.index(256) as i32, rng.index(256) as i32];
    let terrains = [100, 5000].map(|count| {
        let mut layout = Layout::default();
        while layout.cells().len() < count {
            layout.set_cell(&grid, anywhere(), Cell::Wall);
        }
        Terrain::new(level.clone(), layout, 0)
    });
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let cells: Vec<[i32; 2]> = (0..MOVES).map(|_| anywhere()).collect();
        rounds.push(terrains.clone().map(|mut terrain| {
            let build = |&cell: &[i32; 2]| edit(&mut terrain, |layout| layout.set_cell(&grid, cell, Cell::Wall));
            mean(&cells.iter().map(build).collect::<Vec<_>>())
        }));
    }
    let [few, many] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side])) * 1e6);
    let growth = median(rounds.iter().map(|[few, many]| many / few));
    println!(
        "\nOne new wall takes {few:.0} µs among 100 and {many:.0} µs among 5,000, which is {growth:.2} times as long."
    );
    Ok(())
}
