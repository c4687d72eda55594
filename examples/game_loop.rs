//! Spawns NPCs in a game loop, aims at one, and prints what a game would show.

use greenroom::{BakeSettings, Content, Entity, Event, Geometry, Level, Npc, Ray, Registry, Stage};

fn main() -> greenroom::Result<()> {
    let ground = Geometry::new("square").floor([-15.0, 0.0, -15.0], 30.0, 30.0).block([4.0, 0.0, 7.0], [8.0, 2.5, 7.5]);
    let level = Level::bake(ground, &BakeSettings::default())?;
    let mut stage = Stage::builder(level, Content::standard(&Registry::standard())?).seed(7).build()?;

    let player = stage.add(Entity::player().at([0.0, 0.0, 0.0]))?;
    stage.spawn(Npc::new("civilian").named("baker").at([0.0, 0.0, 4.0]))?;
    stage.spawn(Npc::new("civilian").named("smith").at([4.0, 0.0, 5.0]))?;

    let mut strides = 0;
    for number in 0..600 {
        if (60..180).contains(&number) {
            stage.aim(player, Ray::new([0.0, 1.6, 0.0], [0.0, 0.0, 1.0]))?;
        }
        let frame = stage.step(1.0 / 60.0)?;
        strides += frame.motions().len(); // A game moves its models here.

        let (time, world) = (frame.time(), stage.snapshot());
        let name = |id| world.name_or_id(id);
        for event in frame.events() {
            match event {
                Event::Reflex(pose) => {
                    println!("{time:5.2}s {} plays {} {:?}", name(pose.npc), pose.variant, pose.params)
                }
                Event::Tactic { npc, tactic, .. } => println!("{time:5.2}s {} decides to {tactic}", name(*npc)),
                Event::Bark(bark) => println!("{time:5.2}s {}: {:?}", name(bark.npc), bark.text),
                _ => {}
            }
        }
    }
    println!("{strides} motions in all");
    Ok(())
}
