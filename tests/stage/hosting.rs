//! Ways in which hand-polled kameo actors break, wherever the stage is hosted.

use crate::scene::*;
use greenroom::*;
use tokio::runtime::Builder;

/// Fails, rather than hangs, if `work` never returns.
fn without_hanging(work: impl FnOnce() + Send + 'static) {
    let (done, finished) = flume::bounded(1);
    std::thread::spawn(move || {
        work();
        done.send(())
    });
    finished.recv_timeout(PATIENCE).expect("it should neither hang nor panic");
}

fn deliver_a_storm() {
    let (mut scene, read) = post_office(|_, _| {});
    let npc = scene.npc("statue", 0.0, 0.0);
    (0..500).for_each(|number| scene.tell(npc, &Note(number)).unwrap());
    scene.tick();
    assert_eq!(read.drain().map(|(_, number)| number).collect::<Vec<_>>(), (0..500).collect::<Vec<_>>());
}

#[test]
fn stopping_an_actor_outside_tokio_does_not_panic() {
    let mut scene = Scene::new();
    let npc = scene.npc("civilian", 0.0, 0.0);
    scene.tick();
    scene.despawn(npc).unwrap();
    assert!(matches!(scene.tick()[..], [Event::ActionEnded { outcome: Outcome::Despawned, .. }]));
}

#[test]
fn more_mail_than_a_kameo_mailbox_holds_all_arrives() {
    deliver_a_storm();
}

#[test]
fn inside_a_tokio_task_mailboxes_do_not_look_empty() {
    without_hanging(|| {
        let runtime = Builder::new_multi_thread().worker_threads(1).build().unwrap();
        runtime.block_on(runtime.spawn(async { deliver_a_storm() })).unwrap();
    });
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

#[test]
fn a_host_runtime_that_the_game_blocks_stalls_neither_step_nor_plugins() {
    without_hanging(|| {
        Builder::new_current_thread().build().unwrap().block_on(async {
            let (mut scene, (echo, heard)) = (Scene::new(), flume::unbounded());
            scene.plug_in(Echo(echo)).unwrap();
            (0..200).for_each(|_| _ = scene.npc("civilian", 0.0, 0.0));
            assert_eq!(scene.tick().len(), 200);
            heard.recv().unwrap();
        });
    });
}

#[test]
fn a_stage_can_be_dropped_in_async_code() {
    without_hanging(|| {
        let scene = Scene::new();
        let handle = scene.handle();
        Builder::new_current_thread().build().unwrap().block_on(async { drop(scene) });
        assert!(matches!(handle.add(Entity::prop()), Err(Error::Closed)));
    });
}

#[test]
fn begin_returns_while_the_frame_runs_and_later_commands_wait_for_the_next() {
    fn send_and_sync<T: Send + Sync>() {}
    send_and_sync::<(Stage, Handle, Frame)>();

    let (open, gate) = flume::bounded(1);
    let (mut scene, _) = post_office(move |_, _| gate.recv_timeout(PATIENCE).unwrap());
    scene.tell(scene.npc("statue", 0.0, 0.0), &Note(0)).unwrap();
    assert!(matches!(scene.try_finish(), Err(Error::NoFrame)));
    scene.begin(DT).unwrap();
    let late = scene.npc("civilian", 0.0, 0.0);
    assert!(scene.try_finish().unwrap().is_none());
    assert!(matches!((scene.step(DT), scene.save()), (Err(Error::FrameInFlight), Err(Error::FrameInFlight))));
    open.send(()).unwrap();
    let frame = std::iter::repeat_with(|| scene.try_finish().unwrap()).flatten().next().unwrap();
    assert_eq!((frame.number(), frame.events()), (1, &[][..]));
    assert!(matches!(scene.tick()[..], [Event::ActionStarted { npc, .. }] if npc == late));
}

#[test]
fn a_mind_may_aim_through_a_handle() {
    let (lend, handles) = flume::bounded::<Handle>(1);
    let (mut scene, _) = post_office(move |npc, _| {
        handles.recv().unwrap().threaten(EntityId::new(99, 0), Threat::new(npc.id(), glam::Vec3::Z)).unwrap();
    });
    let npcs = [(); 100].map(|()| scene.npc("statue", 0.0, 0.0));
    scene.tick();
    lend.send(scene.handle()).unwrap();
    scene.tell(npcs[0], &Note(0)).unwrap();
    assert_eq!(reflexes(&scene.run(0.1)).len(), 1);
}
