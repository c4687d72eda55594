//! The built-in `horde` scenario, and how its director paces the fight.

use greenroom_agents::{Content, Event, Save, Stage, StageBuilder};
use greenroom_mind::{Phase, Sources};
use greenroom_scenarios::{Horde, registry};
use greenroom_world::Level;
use std::sync::LazyLock;

static RUINS: LazyLock<Level> = LazyLock::new(|| Horde::level().unwrap());

#[derive(Debug, Default)]
struct Pressure {
    spawns: f32,
    mean_intensity: f32,
    peaks: f32,
}

fn builder(pacing: &str) -> StageBuilder {
    let text =
        Horde::sources(Horde::ENEMIES).iter().next().unwrap().1.replace("\"measured\"", &format!("\"{pacing}\""));
    let content = Content::new(&Sources::default().text("horde.toml", &text), &registry()).unwrap();
    Stage::builder(RUINS.clone(), content).threads(1)
}

/// Returns the totals over five minutes on each of five seeds.
fn fight(pacing: &str, skill: f32, rate: u32) -> Pressure {
    let mut pressure = Pressure::default();
    for seed in 0..5 {
        let mut stage = builder(pacing).seed(seed).build().unwrap();
        let mut horde = Horde::cast(&stage, skill, seed).unwrap();
        for _ in 0..300 * rate {
            let frame = stage.step(1.0 / rate as f32).unwrap();
            horde.after_frame(&stage, &frame).unwrap();
            for event in frame.events() {
                match event {
                    Event::SpawnWanted { .. } => pressure.spawns += 1.0,
                    Event::Difficulty { intensity, .. } => pressure.mean_intensity += intensity / 1500.0,
                    Event::DirectorPhase { phase: Phase::Peak, .. } => pressure.peaks += 1.0,
                    _ => {}
                }
            }
        }
        assert_eq!(stage.summary().dead_letters, 0);
    }
    println!("{pacing}, skill {skill}, {rate} frames a second: {pressure:?}");
    pressure
}

#[test]
fn a_weak_player_gets_less_pressure_than_a_strong_one() {
    for pacing in ["measured", "timed"] {
        let [weak, strong] = [0.25, 0.9].map(|skill| fight(pacing, skill, 30));
        assert!(weak.spawns < 0.6 * strong.spawns && weak.mean_intensity + 0.03 < strong.mean_intensity);
    }
}

#[test]
fn the_fight_is_paced_alike_at_30_and_at_144_frames_a_second() {
    // The fights differ blow by blow, so only their totals can agree.
    for (pacing, tolerance) in [("measured", 0.15), ("timed", 0.1)] {
        let [slow, fast] = [30, 144].map(|rate| fight(pacing, Horde::SKILL, rate));
        let ratios = [slow.spawns / fast.spawns, slow.mean_intensity / fast.mean_intensity, slow.peaks / fast.peaks];
        assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < tolerance), "{ratios:?}");
    }
}

#[test]
fn a_fight_that_is_saved_and_loaded_goes_on_as_one_that_is_not() {
    let [whole, broken] = [false, true].map(|saves| {
        let mut stage = builder("measured").build().unwrap();
        let mut horde = Horde::cast(&stage, 0.4, 0).unwrap();
        for number in 0..3000 {
            let frame = stage.step(0.02).unwrap();
            horde.after_frame(&stage, &frame).unwrap();
            if saves && number % 97 == 0 {
                let mut save = stage.save().unwrap();
                save.attach(&horde).unwrap();
                let save = Save::from_bytes(&save.to_bytes().unwrap()).unwrap();
                (stage, horde) = (builder("measured").load(&save).unwrap(), save.attachment().unwrap());
            }
        }
        stage.state_hash().unwrap()
    });
    assert_eq!(whole, broken);
}
