//! The same seed and commands give the same game, at any thread count.

use crate::scene::*;
use greenroom::*;
use greenroom_scenarios::{Standoff, yard};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

const NPCS: usize = 300;
static YARD: LazyLock<Level> = LazyLock::new(|| yard(NPCS / 3).unwrap());

fn builder(threads: usize) -> StageBuilder {
    Stage::builder(YARD.clone(), Content::standard(&Registry::standard()).unwrap())
        .budget(Budget::units(2000))
        .threads(threads)
}

fn standoff(seed: u64, threads: usize) -> (Stage, Standoff) {
    let stage = builder(threads).seed(seed).build().unwrap();
    let script = Standoff::cast(&stage, NPCS, seed).unwrap();
    (stage, script)
}

/// The standoff, with NPCs coming, going and being shot at. It leaves commands waiting.
fn play(stage: &mut Stage, script: &mut Standoff, frames: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..frames {
        let frame = stage.step(DT).unwrap();
        events.extend_from_slice(frame.events());
        script.play(stage).unwrap();
        if frame.number().is_multiple_of(10) {
            let leaver = stage.find(&format!("civilian-{}", frame.number() / 10)).unwrap();
            let place = stage.snapshot().body(leaver).unwrap().position;
            stage.despawn(leaver).unwrap();
            stage.spawn(Npc::new("civilian").at(place)).unwrap();
            stage.stimulate(Address::within(place, 6.0), Stimulus::new("gunshot")).unwrap();
        }
    }
    events
}

fn outcome(seed: u64, threads: usize) -> (u64, Vec<Event>) {
    let (mut stage, mut script) = standoff(seed, threads);
    let events = play(&mut stage, &mut script, 300);
    (stage.state_hash().unwrap(), events)
}

#[test]
fn hash_and_events_are_equal_at_any_thread_count_and_differ_between_seeds() {
    let expected = outcome(1, 1);
    assert!(reflexes(&expected.1).len() > 100);
    assert!(outcome(1, 2) == expected && outcome(1, 4) == expected);
    assert_ne!(outcome(2, 1).0, expected.0);
}

#[test]
fn the_seed_alone_changes_what_npcs_do() {
    let [a, b] = [1, 2].map(|seed| {
        let mut stage = builder(1).seed(seed).build().unwrap();
        let npc = stage.spawn(Npc::new("civilian")).unwrap();
        (0..15).for_each(|_| _ = stage.step(1.0).unwrap());
        stage.snapshot().body(npc).unwrap().position
    });
    assert_ne!(a, b);
}

#[test]
fn watching_changes_nothing() {
    let (mut stage, mut script) = standoff(1, 2);
    stage.trace().keep(100);
    let _reactions = stage.reactions();
    let mut events = Vec::new();
    for _ in 0..10 {
        events.extend(play(&mut stage, &mut script, 30));
        stage.save().unwrap();
    }
    assert!((stage.state_hash().unwrap(), events) == outcome(1, 1));
}

#[test]
fn a_save_at_any_frame_goes_on_as_the_unbroken_run_did() {
    let (hash, events) = outcome(1, 1);
    for frames in [0, 1, 40, 97, 210] {
        let (mut stage, mut script) = standoff(1, 2);
        let mut told = play(&mut stage, &mut script, frames);
        let bytes = stage.save().unwrap().to_bytes().unwrap();
        let mut loaded = builder(4).load(&Save::from_bytes(&bytes).unwrap()).unwrap();
        assert_eq!(loaded.state_hash().unwrap(), stage.state_hash().unwrap());
        told.extend(play(&mut loaded, &mut script, 300 - frames));
        assert!(loaded.state_hash().unwrap() == hash && told == events, "saved after {frames}");
    }
}

#[test]
fn the_games_own_action_is_saved_in_mid_flight() {
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Countdown(u32);
    impl Action for Countdown {
        const NAME: &str = "countdown";
        fn tick(&mut self, _: &mut Context) -> Status {
            self.0 -= 1;
            if self.0 == 0 { Status::Succeeded } else { Status::Running }
        }
    }
    let mut scene = Scene::with(Registry::standard().action::<Countdown>(), "");
    scene.order(scene.npc("statue", 0.0, 0.0), Countdown(90)).unwrap();
    scene.run(1.0);
    let save = scene.save().unwrap();
    scene.stage = scene.builder().load(&save).unwrap();
    assert_eq!(scene.time_until(2.0, |_| true), Some(30.0 * DT));

    let told = Scene::new().builder().load(&save).unwrap().misfits()[0].to_string();
    assert!(told.contains("statue-1") && told.contains("`countdown`"), "{told}");
}

#[test]
fn threats_that_land_before_and_after_a_turn_replay_exactly() {
    let ((arrive, arrived), (open, gate)) = (flume::unbounded(), flume::unbounded());
    let (mut scene, _) = post_office(move |_, _| {
        arrive.send(()).unwrap();
        gate.recv_timeout(PATIENCE).unwrap()
    });
    let [early, keeper, late] = [0.0, 20.0, 40.0].map(|x| scene.npc("person", x, -20.0));
    let player = scene.player([0.0, 0.0, -60.0]);
    scene.tick();
    scene.start_recording().unwrap();

    scene.tell(keeper, &Note(0)).unwrap();
    scene.begin(DT).unwrap();
    arrived.recv_timeout(PATIENCE).unwrap();
    [early, late].iter().for_each(|&npc| scene.threaten(npc, Threat::new(player, glam::Vec3::ZERO)).unwrap());
    open.send(()).unwrap();
    let frames = [scene.finish().unwrap().events().to_vec(), scene.tick()];
    assert_eq!(frames.each_ref().map(|events| reflexes(events)[0].npc), [late, early]);
    scene.run(1.0);

    open.send(()).unwrap();
    let recording = scene.finish_recording().unwrap();
    let mut replay = scene.builder().threads(4).replay(recording).unwrap();
    assert_eq!([(); 2].map(|()| replay.step().unwrap().unwrap().events().to_vec()), frames);
    assert_eq!(replay.finish().unwrap().state_hash().unwrap(), scene.state_hash().unwrap());
}

#[test]
fn a_game_with_threats_racing_from_another_thread_replays_from_a_file() {
    let (mut stage, mut script) = standoff(3, 2);
    play(&mut stage, &mut script, 5);
    let (handle, done, player) = (stage.handle(), AtomicBool::new(false), stage.find("player").unwrap());
    let recording = std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut rng = Rng::new(0, "test", "aims");
            while !done.load(SeqCst) {
                handle.aim(player, Ray::new(rng.heading().with_y(0.1) * 15.0, rng.heading())).unwrap();
                std::thread::yield_now();
            }
        });
        stage.start_recording().unwrap();
        while stage.summary().reflex.count < 600 {
            play(&mut stage, &mut script, 5);
            stage.step(0.12).unwrap();
        }
        let recording = stage.finish_recording().unwrap();
        done.store(true, SeqCst);
        recording
    });
    let folder = tempfile::tempdir().unwrap();
    recording.write(folder.path().join("game.rec")).unwrap();
    for threads in [1, 4] {
        let replay = builder(threads).replay(Recording::read(folder.path().join("game.rec")).unwrap()).unwrap();
        assert_eq!(replay.finish().unwrap().state_hash().unwrap(), recording.final_hash());
    }
}

#[test]
fn a_replay_with_other_content_reports_that_it_diverged() {
    let mut scene = Scene::new();
    scene.start_recording().unwrap();
    scene.npc("civilian", 0.0, 0.0);
    scene.run(1.0);
    let other = Scene::with(&Registry::standard(), "[archetypes.civilian]");
    let replay = other.builder().replay(scene.finish_recording().unwrap()).unwrap();
    assert!(matches!(replay.finish(), Err(Error::Diverged { .. })));
}
