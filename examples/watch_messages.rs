//! Passes a message of the game's own from NPC to NPC, and watches it in the trace.

use greenroom::trace::Filter;
use greenroom::{BakeSettings, Content, Geometry, Level, Message, Npc, Registry, Stage};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Rumour {
    about: String,
}

impl Message for Rumour {
    const NAME: &str = "rumour";
}

fn main() -> greenroom::Result<()> {
    let mut registry = Registry::standard();
    let knows = registry.fact("knows_rumour", false);
    registry.on_message(move |npc, _sender, rumour: Rumour| {
        if npc.fact(knows) == 0.0 {
            npc.set_fact(knows, true);
            npc.tell(npc.within(5.0), &rumour).expect("a rumour is plain JSON");
        }
    });

    let level = Level::bake(Geometry::new("street").floor([-5.0, 0.0, -5.0], 30.0, 10.0), &BakeSettings::default())?;
    let mut stage = Stage::builder(level, Content::standard(&registry)?).build()?;
    for (name, x) in [("baker", 0.0), ("smith", 4.0), ("miller", 8.0), ("hermit", 20.0)] {
        stage.spawn(Npc::new("civilian").named(name).at([x, 0.0, 0.0]))?;
    }

    let messages = stage.trace().subscribe(Filter::all().kinds(["message"]));
    stage.tell(stage.find("baker")?, &Rumour { about: "the mayor".to_owned() })?;
    for _ in 0..10 {
        stage.step(1.0 / 60.0)?;
        for record in messages.try_iter() {
            let cause = record.cause.map_or("the game".to_owned(), |id| id.to_string());
            println!("{record}  [{}, caused by {cause}]", record.id);
        }
    }
    Ok(())
}
