//! The game that is recorded: 120 NPCs on any level, with an outlaw who shoots among them, and a cart that moves.

use greenroom::glam::Vec3;
use greenroom::prelude::*;
use greenroom::{Entity, Error, Event, NavPoint, Recording, Result, Rng};
use greenroom_scenarios::{DT, scatter};

const FRAMES: usize = 1800;
const CAST: [(&str, usize); 4] = [("villager", 70), ("bird", 20), ("guard", 15), ("sweeper", 14)];

pub(crate) fn content() -> Result<Content> {
    let sources = Sources::default()
        .text("game.toml", include_str!("../content/game.toml"))
        .dialogue("inn.talk", include_str!("../content/dialogue/inn.talk"));
    Content::new(&sources, &Registry::standard())
}

/// Plays half a minute on a level.
pub fn record(level: Level) -> Result<Recording> {
    let mut rng = Rng::new(1, "game", "places");
    let (_, places) = scatter(level.navmesh(), &mut rng)?;
    let places: Vec<Vec3> = places.take(200).map(|place: NavPoint| place.position()).collect();
    let mut stage = Stage::builder(level, content()?).seed(7).build()?;
    stage.start_recording()?;

    let player = stage.add(Entity::player().faction("outlaws").at(places[0]).fact("coins", 6))?;
    let innkeeper = stage.spawn(Npc::new("innkeeper").at(places[0] + Vec3::X * 0.8))?;
    stage.talk(Talk::new(player, innkeeper).timed())?;
    let archetypes = CAST.iter().flat_map(|&(archetype, count)| std::iter::repeat_n(archetype, count));
    let mut npcs = Vec::new();
    for (archetype, route) in archetypes.zip(places[1..].windows(3)) {
        npcs.push(stage.spawn(Npc::new(archetype).at(route[0]).fact("route", route.to_vec()))?);
    }
    for &place in &places[150..156] {
        stage.add(Entity::object("table").at(place))?;
    }

    let mut reflexes = 0;
    for number in 0..FRAMES {
        if number >= 300 {
            play_outlaw(&stage, player, npcs[number / 90], number % 90)?;
        }
        if number % 60 == 0 {
            let cart = Obstacle::cuboid(places[160 + number / 60], [1.2, 1.5, 2.5]);
            stage.set_obstacle("cart", cart.yaw(number as f32 / 7.0))?;
        }
        for event in stage.step(DT)?.events() {
            match event {
                Event::Menu(menu) => stage.choose(menu.cue, 0)?,
                Event::GameAction(action) => stage.finish_action(action.ticket, true)?,
                Event::Reflex(_) => reflexes += 1,
                _ => {}
            }
        }
    }
    if reflexes == 0 {
        return Err(Error::Invalid("nobody was frightened, so the recording would show little".to_owned()));
    }
    stage.finish_recording()
}

/// Has the player step up to an NPC, aim at it, and fire.
fn play_outlaw(stage: &Stage, player: EntityId, victim: EntityId, frame: usize) -> Result<()> {
    let feet = stage.position(victim)?;
    let eye = stage.position(player)? + Vec3::Y * 1.6;
    match frame {
        0 => stage.set_pose(player, feet - Vec3::Z * 2.0, Vec3::Z),
        2..60 => stage.aim(player, Ray::through(eye, feet + Vec3::Y * 1.2)).map(drop),
        60 => stage.stimulate(Address::within(eye, 15.0), Stimulus::new("gunshot").from(player)),
        61 => stage.raise(Occurrence::new("theft").instigator(player).target(victim)),
        _ => Ok(()),
    }
}
