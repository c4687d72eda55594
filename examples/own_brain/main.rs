//! Adds a kind of brain, and runs a woodcutter with it. The game is saved and loaded halfway through.

mod machine;

use greenroom::Event;
use greenroom::prelude::*;

const WOODCUTTER: &str = r#"
    facts.tiredness = 0

    [archetypes.woodcutter]
    drift.tiredness = 0.1
    brain.machine = [
        { name = "work", do = { action = "patrol", route = [[5, 0, 0], [0, 0, 5]] }, until = "tiredness > 0.8", then = "go home" },
        { name = "go home", do = { action = "move_to", to = "home" }, then = "rest" },
        { name = "rest", do.sequence = [{ wait = 3 }, { action = "set_fact", fact = "tiredness", value = 0 }], then = "work" },
    ]
"#;

fn main() -> greenroom::Result<()> {
    let mut registry = Registry::standard();
    registry.brain("machine", machine::Machine::load);
    let content = Content::new(&Sources::default().text("woodcutter.toml", WOODCUTTER), &registry)?;
    let level =
        Level::bake(Geometry::new("clearing").floor([-10.0, 0.0, -10.0], 20.0, 20.0), &BakeSettings::default())?;

    let mut stage = Stage::builder(level.clone(), content.clone()).build()?;
    stage.spawn(Npc::new("woodcutter"))?;
    play(&mut stage, 10)?;
    println!("saving and loading");
    let mut stage = Stage::builder(level, content).load(&stage.save()?)?;
    play(&mut stage, 20)
}

fn play(stage: &mut Stage, seconds: u32) -> greenroom::Result<()> {
    for _ in 0..seconds * 60 {
        let frame = stage.step(1.0 / 60.0)?;
        for event in frame.events() {
            if let Event::ActionStarted { action, .. } = event {
                println!("{:5.1} s  {action}", frame.time());
            }
        }
    }
    Ok(())
}
