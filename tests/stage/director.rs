//! The director: its phases, its intensity and its spawning.

use crate::scene::*;
use crate::selectors::{FIRE, smoke, started};
use greenroom::glam::Vec3;
use greenroom::*;

const ENEMIES: &str = "
    factions.undead = {}
    archetypes.ghoul.faction = 'undead'
    archetypes.lich.faction = 'undead'
";

/// A scene with a director, and a player in the middle of the field.
pub fn directed(keys: &str) -> (Scene, EntityId) {
    let content = Content::parse("test.toml", &format!("{ENEMIES}\n[director]\n{keys}"), &Registry::standard());
    let scene = Scene::of(content.unwrap());
    let player = scene.player([25.0, 0.0, 6.0]);
    (scene, player)
}

/// Runs the scene, and returns each phase that begins, with its time.
fn phases(scene: &mut Scene, seconds: f32, rate: f32) -> Vec<(Phase, f64)> {
    let mut phases = Vec::new();
    for _ in 0..(seconds * rate).round() as u32 {
        let frame = scene.step(1.0 / rate).unwrap();
        phases.extend(frame.events().iter().filter_map(|event| match event {
            Event::DirectorPhase { phase, .. } => Some((*phase, (frame.time() * 10.0).round() / 10.0)),
            _ => None,
        }));
    }
    phases
}

#[test]
fn timed_pacing_keeps_its_schedule_at_30_and_at_144_frames_a_second() {
    use Phase::{BuildUp, Peak, Relax, Transition};
    let [slow, fast] = [30.0, 144.0].map(|rate| {
        let (mut scene, _) = directed("");
        (phases(&mut scene, 120.05, rate), scene.director().unwrap().intensity)
    });
    let planned = [
        (BuildUp, 0.1),
        (Transition, 60.0),
        (Peak, 62.0),
        (Transition, 82.0),
        (Relax, 84.0),
        (Transition, 114.0),
        (BuildUp, 116.0),
    ];
    assert_eq!(slow.0, planned);
    assert_eq!(slow, fast);
}

#[test]
fn a_peak_ends_at_half_time_when_any_of_several_players_is_near_death() {
    let (mut scene, _) = directed("");
    let other = scene.player([0.0, 0.0, 0.0]);
    scene.set_fact(other, "health", 0.1).unwrap();
    scene.force_phase(Phase::Peak).unwrap();
    assert_eq!(phases(&mut scene, 11.0, 60.0), [(Phase::Peak, 0.0), (Phase::Transition, 10.0)]);
    assert_eq!(scene.director().unwrap().players.len(), 2);
}

#[test]
fn measured_pacing_builds_up_until_stress_peaks_and_rests_once_it_has_faded() {
    let (mut scene, player) = directed("pacing = 'measured'");
    assert_eq!(phases(&mut scene, 100.0, 30.0), [(Phase::BuildUp, 0.1)]);
    scene.report(player, Metric::DamageTaken(0.5)).unwrap();
    let [(Phase::Peak, peak), (Phase::Transition, fading), (Phase::Relax, rest), (Phase::BuildUp, again)] =
        phases(&mut scene, 60.0, 30.0)[..]
    else {
        panic!("{:?}", scene.director());
    };
    // A stress of 1 holds for 3 s, and then takes 8 s to fall to a quarter of the threshold.
    assert!(peak == 100.1 && (3.0..=5.1).contains(&(fading - peak)), "{peak} {fading}");
    assert!((rest - 111.0).abs() < 0.25 && (30.0..=45.1).contains(&(again - rest)), "{rest} {again}");
}

#[test]
fn every_metric_moves_the_target_the_way_that_it_should() {
    let target_after = |metrics: &[Metric]| {
        let (mut scene, player) = directed("");
        metrics.iter().for_each(|metric| scene.report(player, *metric).unwrap());
        scene.run(0.15);
        scene.director().unwrap().target
    };
    let plain = target_after(&[Metric::Kill(50.0); 2]);
    for (metric, raises) in [
        (Metric::Hit, true),
        (Metric::Kill(50.0), true),
        (Metric::DamageDealt(1.0), true),
        (Metric::Miss, false),
        (Metric::Death, false),
        (Metric::DamageTaken(0.2), false),
        (Metric::Ammo(0.1), false),
    ] {
        let shift = target_after(&[Metric::Kill(50.0), Metric::Kill(50.0), metric, metric]) - plain;
        assert!(shift.abs() > 0.004 && (shift > 0.0) == raises, "{metric:?}: {shift}");
    }
}

#[test]
fn a_held_intensity_scales_each_parameter_by_its_formula_until_it_is_let_go() {
    let (mut scene, _) = directed("");
    scene.force_intensity(1.0).unwrap();
    scene.run(5.0);
    let it = scene.director().unwrap().difficulty;
    let got =
        [it.spawn_rate, it.health, it.damage, it.accuracy, it.resources, it.max_enemies as f32, it.special_chance];
    let wanted = [2.0, 1.2, 1.3, 1.4, 0.5, 15.0, 0.18];
    assert!(got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-5), "{got:?}");
    assert_eq!(scene.snapshot().fact(Subject::World, facts::INTENSITY), 1.0);
    scene.force_intensity(None).unwrap();
    scene.run(10.0);
    assert!(scene.director().unwrap().intensity < 0.5);
}

#[test]
fn spawns_are_reachable_hidden_from_every_player_and_within_the_cap() {
    let (mut scene, first) =
        directed("enemies = [{ archetype = 'ghoul' }]\nbase.spawn_rate = 20\nspawns.distance = [8, 30]");
    let players = [first, scene.player([29.0, 0.0, 5.0])];
    // The walls enclose a yard that is hidden, and can't be reached.
    for (name, centre, size) in [
        ("north", [25.0, 0.0, -20.0], [10.0, 0.5]),
        ("south", [25.0, 0.0, -10.0], [10.0, 0.5]),
        ("west", [20.0, 0.0, -15.0], [0.5, 10.0]),
        ("east", [30.0, 0.0, -15.0], [0.5, 10.0]),
    ] {
        scene.set_obstacle(name, Obstacle::cuboid(centre, [size[0], 3.0, size[1]])).unwrap();
    }
    scene.force_intensity(0.5).unwrap();
    let (mut alive, mut total) = (Vec::new(), 0);
    for frame in 0..3600 {
        for event in scene.tick() {
            let Event::SpawnWanted { archetype, position, .. } = event else { continue };
            let world = scene.snapshot();
            let mesh = world.terrain().navmesh_for(0.35);
            for player in players.map(|player| scene.body(player)) {
                assert!(!world.terrain().is_clear(player.eye(), position + Vec3::Y * 1.7), "{position}");
                assert!(player.position.distance(position) >= 8.0);
                let [from, to] = [position, player.position].map(|place| mesh.nearest(place, 0.3).unwrap());
                assert_eq!(PathFinder::default().find(mesh, from, to).status(), PathStatus::Complete, "{position}");
            }
            alive.push(scene.spawn(Npc::new(archetype).at(position)).unwrap());
            total += 1;
        }
        assert!(alive.len() <= 10);
        if frame % 600 == 599 {
            assert_eq!(alive.len(), 10);
            alive.drain(..).for_each(|ghoul| scene.despawn(ghoul).unwrap());
        }
    }
    assert_eq!(total, 60);
}

#[test]
fn with_nowhere_to_hide_nothing_is_asked_for() {
    let (mut scene, player) = directed("enemies = [{ archetype = 'ghoul' }]");
    scene.set_pose(player, [0.0, 0.0, 60.0], Vec3::Z).unwrap();
    assert!(!scene.run(20.0).iter().any(|event| matches!(event, Event::SpawnWanted { .. })));
}

#[test]
fn a_panic_in_the_director_loses_neither_its_phase_nor_any_purpose() {
    let mut registry = Registry::standard();
    registry.condition("broken", |_| panic!("on purpose"));
    let director = "[director]\nraises.peak = 'smoke'\nenemies = [{ archetype = 'lich', if = 'broken' }]";
    let content = format!("{ENEMIES}{}{director}", FIRE.replace("seconds = 1", "seconds = 60"));
    let mut scene = Scene::of(Content::parse("test.toml", &content, &registry).unwrap());
    scene.player([0.0, 0.0, -22.0]);
    scene.npc("ghoul", 0.0, -20.0);
    scene.force_phase(Phase::Peak).unwrap();
    assert!(started(&scene.run(0.2)).contains(&"fire/douse/carry/pour".to_owned()));
    let is_dousing = |it: &Purpose| it.address.starts_with("fire/douse");
    let before: Vec<Purpose> = scene.purposes().into_iter().filter(is_dousing).collect();

    let events = scene.run(9.8);
    let faults = events.iter().filter(|it| matches!(it, Event::ActorFault { actor, .. } if *actor == "director"));
    assert!(faults.count() >= 5);
    let view = scene.director().unwrap();
    assert!(view.phase == Phase::Peak && (view.time_in_phase - 10.0).abs() < 0.01, "{view:?}");
    assert_eq!(scene.purposes().into_iter().filter(is_dousing).collect::<Vec<_>>(), before);
    scene.raise(smoke(40.0)).unwrap();
    assert_eq!(started(&scene.tick())[0], "fire");
}

#[test]
fn the_first_phase_raises_its_occurrence_with_the_intensity_known_and_stresses_its_target() {
    let fire =
        FIRE.replace("on = \"smoke\"", "on = 'smoke', if = 'world.intensity > 0.2'").replace("= {}", ".stress = 0.5");
    let mut scene = Scene::with(&Registry::standard(), &format!("{fire}[director]\nraises.build_up = 'smoke'"));
    scene.player([0.0; 3]);
    assert_eq!(started(&scene.run(0.2))[0], "fire");
    assert_eq!(scene.director().unwrap().players[0].stress, 0.5);
}

#[test]
fn a_reload_can_bring_a_director_and_take_it_away() {
    let mut scene = Scene::new();
    let player = scene.player([0.0; 3]);
    assert!(matches!(scene.force_phase(Phase::Peak), Err(Error::NoDirector)));
    scene.run(5.0);
    scene.reload(Sources::default().text("test.toml", "[director]")).unwrap();
    scene.run(1.05);
    assert!((scene.director().unwrap().time_in_phase - 1.0).abs() < 0.11);
    scene.report(player, Metric::Hit).unwrap();
    scene.reload(Sources::default()).unwrap();
    scene.run(1.0);
    assert_eq!((scene.director(), scene.summary().dead_letters), (None, 1));
}

#[test]
fn the_trace_names_the_director_as_who_set_the_intensity() {
    let (mut scene, _) = directed("");
    scene.trace().keep(1000);
    scene.run(3.0);
    let writers: Vec<Name> = (scene.trace().recent().into_iter())
        .filter_map(|record| if let trace::Detail::Fact { by, .. } = record.detail { Some(by) } else { None })
        .collect();
    assert!(!writers.is_empty() && writers.iter().all(|by| *by == "director"), "{writers:?}");
}
