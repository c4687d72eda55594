//! A brain written as data, with one verb in Rust and one action that the game performs.

use greenroom::{BakeSettings, Content, Event, Geometry, Level, Npc, Registry, Stage, Status};

const SMITH: &str = r#"
    [facts]
    swords = 0

    [archetypes.smith.brain]
    if = "swords < 3"
    sequence = [
        { action = "move_to", to = [3, 0, 0] },
        { action = "hammer", blows = 4 },
        "count_sword",
        { action = "move_to", to = "home" },
    ]
"#;

fn main() -> greenroom::Result<()> {
    let mut registry = Registry::standard();
    let swords = registry.fact("swords", 0.0);
    registry.game_action("hammer").verb("count_sword", move |npc| {
        npc.set_fact(swords, npc.fact(swords) + 1.0);
        Status::Succeeded
    });
    let level = Level::bake(Geometry::new("forge").floor([-8.0, 0.0, -8.0], 16.0, 16.0), &BakeSettings::default())?;
    let mut stage = Stage::builder(level, Content::parse("smith.toml", SMITH, &registry)?).build()?;
    let smith = stage.spawn(Npc::new("smith"))?;

    let mut animation = None;
    for _ in 0..1800 {
        let frame = stage.step(1.0 / 60.0)?;
        for event in frame.events() {
            if let Event::GameAction(request) = event {
                println!("{:5.2}s  the game plays {} with {}", frame.time(), request.action, request.arguments);
                animation = Some((request.ticket, frame.time() + 2.0));
            }
        }
        if let Some((ticket, _)) = animation.take_if(|(_, ends_at)| frame.time() >= *ends_at) {
            stage.finish_action(ticket, true)?;
        }
    }
    println!("The smith made {} swords.", stage.snapshot().fact(smith, swords));
    Ok(())
}
