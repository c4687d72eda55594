//! Logs a stage through the `tracing` crate. `RUST_LOG` picks what is shown:
//!
//! ```text
//! RUST_LOG=greenroom::threat=debug cargo run --example logging              # one subject
//! RUST_LOG=greenroom::action::action_started=debug cargo run --example logging   # one kind of record
//! RUST_LOG='greenroom[npc{name=smith}]=debug' cargo run --example logging   # one NPC
//! RUST_LOG=greenroom::frame=info cargo run --example logging                # how long each phase of each frame takes
//! ```

use greenroom::{BakeSettings, Content, Entity, Geometry, Level, Npc, Ray, Registry, Stage};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::FmtSpan;

fn main() -> greenroom::Result<()> {
    let filter = std::env::var("RUST_LOG").unwrap_or_else(|_| "greenroom::threat=debug".to_owned());
    let timed_spans = if filter.contains("greenroom::frame") { FmtSpan::CLOSE } else { FmtSpan::NONE };
    tracing_subscriber::fmt().with_env_filter(EnvFilter::new(filter)).with_span_events(timed_spans).init();

    let level = Level::bake(Geometry::new("street").floor([-15.0, 0.0, -15.0], 30.0, 30.0), &BakeSettings::default())?;
    let mut stage = Stage::builder(level, Content::standard(&Registry::standard())?).build()?;
    let player = stage.add(Entity::player().named("player"))?;
    stage.spawn(Npc::new("civilian").named("baker").at([0.0, 0.0, 3.0]))?;
    stage.spawn(Npc::new("civilian").named("smith").at([3.0, 0.0, 5.0]))?;

    for frame in 0..120 {
        if (10..60).contains(&frame) {
            stage.aim(player, Ray::through([0.0, 1.6, 0.0], [0.0, 1.6, 3.0]))?;
        }
        stage.step(1.0 / 60.0)?;
    }
    Ok(())
}
