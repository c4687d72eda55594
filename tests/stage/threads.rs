//! A stage with one thread starts no other until the game uses something that needs one. The browser depends on that.

use crate::scene::*;
use greenroom::trace::Filter;
use greenroom::*;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::time::Duration;

thread_local!(static STOPS: Cell<u32> = const { Cell::new(0) });

/// Runs until it is stopped, and counts that on the thread where it happens.
#[derive(Clone, Serialize, Deserialize)]
struct CountStop;

impl Action for CountStop {
    const NAME: &str = "count_stop";

    fn tick(&mut self, _: &mut Context) -> Status {
        Status::Running
    }

    fn stop(&mut self, _: &mut Context, _: Outcome) {
        STOPS.set(STOPS.get() + 1);
    }
}

fn one_thread(registry: &mut Registry, content: &str) -> StageBuilder {
    let content = Content::parse("test.toml", content, registry).unwrap();
    Stage::builder(FIELD.clone(), content).threads(1)
}

#[test]
fn a_stage_with_one_thread_stops_its_actions_on_the_callers_thread() {
    let builder = one_thread(Registry::standard().action::<CountStop>(), "archetypes.it.brain = \"count_stop\"");
    let mut stage = builder.build().unwrap();
    let despawned = stage.spawn(Npc::new("it")).unwrap();
    stage.spawn(Npc::new("it").at([3.0, 0.0, 0.0])).unwrap();
    stage.step(DT).unwrap();
    stage.despawn(despawned).unwrap();
    stage.step(DT).unwrap();
    assert_eq!(STOPS.get(), 1);
    drop(stage);
    assert_eq!(STOPS.get(), 2);
}

#[test]
fn a_stage_with_one_thread_can_be_dropped_as_its_thread_ends() {
    thread_local!(static STAGE: RefCell<Option<Stage>> = const { RefCell::new(None) });
    let play = || {
        // This thread-local is used first, so it may be destroyed after those that a frame uses.
        STAGE.with_borrow_mut(|slot| {
            let stage = slot.insert(one_thread(&mut Registry::standard(), "").build().unwrap());
            stage.spawn(Npc::new("civilian")).unwrap();
            stage.step(DT).unwrap();
            (stage.trace().subscribe(Filter::all().kinds(["action_ended"])), stage.handle())
        })
    };
    let (records, handle) = std::thread::spawn(play).join().unwrap();
    assert!(matches!(handle.spawn(Npc::new("civilian")), Err(Error::Closed)));
    assert_eq!(records.try_iter().count(), 1);
}

#[test]
fn a_watchdog_that_is_set_watches_a_stage_with_one_thread() {
    let (open, gate) = flume::unbounded::<()>();
    let mut registry = Registry::standard();
    registry.verb("brood", move |_| gate.recv().is_err().into());
    let builder = one_thread(&mut registry, "archetypes.it.brain = \"brood\"");
    let mut stage = builder.watchdog(Duration::from_millis(50)).build().unwrap();
    let hangs = stage.trace().subscribe(Filter::all().kinds(["hang"]));
    stage.spawn(Npc::new("it").named("hamlet")).unwrap();
    let game = std::thread::spawn(move || stage.step(DT).map(drop));
    assert!(hangs.recv_timeout(PATIENCE).unwrap().detail.to_string().starts_with("hamlet hangs"));
    drop(open);
    game.join().unwrap().unwrap();
}

/// Only Linux lets a process list its threads without a library.
#[cfg(target_os = "linux")]
mod on_linux {
    use super::*;
    use std::{env, fs, process::Command};

    const IS_ALONE: &str = "GREENROOM_TEST_IS_ALONE";

    fn thread_count() -> usize {
        fs::read_dir("/proc/self/task").unwrap().count()
    }

    #[derive(Clone)]
    struct Echo(flume::Sender<()>);

    impl Plugin for Echo {
        fn name(&self) -> &str {
            "echo"
        }

        async fn notice(&mut self, _: Notice, _: &Handle) {
            let _ = self.0.send(());
        }
    }

    /// The test starts itself again in a process of its own, because the other tests start threads.
    #[test]
    fn a_stage_with_one_thread_starts_no_other_until_it_needs_one() {
        if env::var_os(IS_ALONE).is_none() {
            let mut command = Command::new(env::current_exe().unwrap());
            let output = command.arg("starts_no_other_until").env(IS_ALONE, "1").output().unwrap();
            let report = String::from_utf8_lossy(&output.stdout);
            return assert!(output.status.success() && report.contains("1 passed"), "{report}");
        }
        let builder = one_thread(&mut Registry::standard(), "");
        let before = thread_count();

        let mut stage = builder.clone().build().unwrap();
        stage.trace().keep(100);
        let player = stage.add(Entity::player().at([0.0, 0.0, 5.0])).unwrap();
        let npcs: Vec<EntityId> =
            (0..100).map(|at| stage.spawn(Npc::new("civilian").at([0.0, 0.0, at as f32 * -0.6])).unwrap()).collect();
        stage.step(DT).unwrap();
        let ray = Ray::through([0.0, 1.0, 5.0], [0.0, 1.0, 0.0]);
        assert!(stage.aim(player, ray).unwrap().is_some());
        let checkpoint = stage.checkpoint().unwrap();
        stage.despawn(npcs[99]).unwrap();
        stage.step(DT).unwrap();
        stage.restore(&checkpoint).unwrap();
        let save = Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap();
        let mut loaded = builder.load(&save).unwrap();
        loaded.step(DT).unwrap();
        // A thread of the bake may still have been on its way out.
        assert!(thread_count() <= before);
        let before = thread_count();

        loaded.begin(DT).unwrap();
        loaded.finish().unwrap();
        assert_eq!(thread_count(), before + 2, "the frame thread and the watchdog");

        let (echo, heard) = flume::unbounded();
        stage.plug_in(Echo(echo)).unwrap();
        stage.despawn(npcs[0]).unwrap();
        stage.step(DT).unwrap();
        heard.recv_timeout(PATIENCE).unwrap();
        assert_eq!(thread_count(), before + 4, "the plug-ins' thread and the other stage's watchdog");
    }
}
