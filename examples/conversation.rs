//! Talks to an innkeeper, and prints what a game would show.

use greenroom::{BakeSettings, Content, Entity, Event, Geometry, Level, Npc, Registry, Sources, Stage, Talk};

const CONTENT: &str = r#"
    facts.coins = 0
    archetypes.innkeeper = { extends = "civilian", facts.conversation = "inn" }
"#;
const DIALOGUE: &str = "
    actor marta: Marta
    value coins: count from target.coins

    === inn
    marta: What will it be?
    * A room, please.
        | if target.coins >= 5
        do target.coins -= 5
        marta: Up the stairs. That leaves you {coins} coins.
            | one: Up the stairs. That leaves you one coin.
    * Nothing.
        -> end
";

fn main() -> greenroom::Result<()> {
    let level = Level::bake(Geometry::new("inn").floor([-5.0, 0.0, -5.0], 10.0, 10.0), &BakeSettings::default())?;
    let sources = Sources::default().text("inn.toml", CONTENT).dialogue("inn.talk", DIALOGUE); // or Sources::read("content/")?
    let mut stage = Stage::builder(level, Content::new(&sources, &Registry::standard())?).build()?;

    let player = stage.add(Entity::player().at([0.0, 0.0, 0.0]).fact("coins", 6.0))?;
    let marta = stage.spawn(Npc::new("innkeeper").at([0.0, 0.0, 2.0]))?;
    stage.talk(Talk::new(player, marta).timed())?;

    loop {
        let frame = stage.step(1.0 / 60.0)?;
        for event in frame.events() {
            match event {
                Event::Line(line) => println!("{:5.2}s {}: {}", frame.time(), line.name, line.text),
                Event::Menu(menu) => {
                    menu.choices.iter().for_each(|choice| println!("         - {}", choice.label));
                    stage.choose(menu.cue, 0)?; // A game waits for a click here.
                }
                Event::TalkEnded { ending, .. } => {
                    println!("{:5.2}s {ending}", frame.time());
                    return Ok(());
                }
                _ => {}
            }
        }
    }
}
