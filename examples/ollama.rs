//! Lets a local model write NPCs' lines. With no server, they say their canned ones.
//!
//! ```text
//! cargo run --example ollama -- [MODEL] [ADDRESS]
//! ```

use greenroom::{BakeSettings, Content, Entity, Event, Geometry, Level, LlmWorker, Npc, Registry, Stage, Stimulus};
use std::{env, thread, time::Duration};

fn main() -> greenroom::Result<()> {
    let model = env::args().nth(1).unwrap_or("llama3.2".to_owned());
    let address = env::args().nth(2).unwrap_or("localhost:11434".to_owned());

    let level = Level::bake(Geometry::new("square").floor([-15.0, 0.0, -15.0], 30.0, 30.0), &BakeSettings::default())?;
    let mut stage = Stage::builder(level, Content::standard(&Registry::standard())?).build()?;
    stage.plug_in(LlmWorker::ollama(model).at(&address)?)?;

    let player = stage.add(Entity::player())?;
    let baker = stage.spawn(Npc::new("civilian").at([0.0, 0.0, 4.0]))?;

    // Twenty seconds at ten frames a second, with a fright every three.
    for number in 0..200 {
        if number % 30 == 0 {
            stage.stimulate(baker, Stimulus::new("gunshot").from(player))?;
        }
        for event in stage.step(0.1)?.events() {
            if let Event::Bark(bark) = event {
                println!("{:>9}: {}", if bark.generated { "generated" } else { "canned" }, bark.text);
            }
        }
        thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
