//! Rust's side of the benchmark of the bindings. The C and C# programs play the same frames from the same two files.

use crate::game::content;
use greenroom::{Budget, Entity, Level, Npc, Result, Rng, Save, Stage};
use greenroom_scenarios::{DT, scatter, yard};
use std::time::Instant;

const NPCS: usize = 1000;
const WARM_FRAMES: u32 = 300;
const TIMED_FRAMES: u32 = 900;

/// Writes a level and a save in which villagers stroll and eat, all at full detail.
pub fn write_crowd() -> Result<()> {
    let level = yard(NPCS)?;
    level.save("crowd.level")?;
    let stage = Stage::builder(level.clone(), content()?).budget(Budget::off()).build()?;
    let mut rng = Rng::new(1, "crowd", "places");
    let (_, places) = scatter(level.navmesh(), &mut rng)?;
    for (number, place) in places.take(NPCS + NPCS / 10).enumerate() {
        if number < NPCS {
            stage.spawn(Npc::new("villager").at(place.position()).fact("hunger", number as f32 / NPCS as f32 / 2.0))?;
        } else {
            stage.add(Entity::object("table").at(place.position()))?;
        }
    }
    stage.save()?.write("crowd.sav")
}

/// Returns a line with the microseconds that a frame takes, a sum over all motions, and the number of events.
pub fn time_frames() -> Result<String> {
    let mut stage =
        Stage::builder(Level::load("crowd.level")?, content()?).threads(1).load(&Save::read("crowd.sav")?)?;
    let mut sum = 0.0;
    let mut events = 0;
    let mut start = Instant::now();
    for number in 0..WARM_FRAMES + TIMED_FRAMES {
        if number == WARM_FRAMES {
            start = Instant::now();
        }
        let frame = stage.step(DT)?;
        for motion in frame.motions() {
            sum += f64::from(motion.position.x + motion.facing.z + motion.velocity.x);
        }
        events += frame.events().len();
    }
    Ok(format!("{:.1} {sum:.0} {events}", 1e6 * (start.elapsed() / TIMED_FRAMES).as_secs_f64()))
}
