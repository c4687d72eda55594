//! Type to an innkeeper, whose replies a local model writes. With no server, she says her canned lines.
//!
//! ```text
//! cargo run --example ollama -- [MODEL] [ADDRESS]
//! ```

use greenroom::llm::Ollama;
use greenroom::{BakeSettings, Content, Entity, Event, Geometry, Level, LlmWorker, Npc, Registry, Stage};
use std::{env, io, thread, time::Duration};

const CONTENT: &str = r#"
    archetypes.innkeeper.persona = "innkeeper"

    [personas.innkeeper]
    description = "Marta, a dry old innkeeper"
    barks.reply = ["Drink first, talk later.", "I only pour the ale."]
    talk.knows = ["A room costs five coins a night.", "The bridge to the north has fallen."]
    talk.deadline = 30
"#;

fn main() -> greenroom::Result<()> {
    let ollama = env::args()
        .nth(2)
        .iter()
        .try_fold(Ollama::new(env::args().nth(1).unwrap_or("llama3.2".into())), |it, at| it.at(at))?;
    let level = Level::bake(Geometry::new("inn").floor([-5.0, 0.0, -5.0], 10.0, 10.0), &BakeSettings::default())?;
    let mut stage = Stage::builder(level, Content::parse("inn", CONTENT, &Registry::standard())?).build()?;
    stage.plug_in(LlmWorker::new(ollama))?;
    let (player, marta) = (stage.add(Entity::player().at([0.0, 0.0, 2.0]))?, stage.spawn(Npc::new("innkeeper"))?);

    println!("Say something to Marta. An empty line leaves.");
    for words in io::stdin().lines().map_while(Result::ok).take_while(|words| !words.trim().is_empty()) {
        stage.say(player, marta, &words)?;
        'reply: loop {
            for event in stage.step(0.05)?.events() {
                match event {
                    Event::Reply { text, generated, .. } => {
                        println!("Marta: {text}{}", if *generated { "" } else { " (canned)" })
                    }
                    Event::ReplyEnded { .. } => break 'reply,
                    _ => {}
                }
            }
            thread::sleep(Duration::from_millis(50));
        }
    }
    println!("{}", stage.console("llm_status")?);
    Ok(())
}
