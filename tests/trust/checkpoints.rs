//! Going back to a checkpoint in place.

use crate::hamlet::{self, run};
use crate::inn;
use crate::loads::{Asked, PATIENCE, replies};
use greenroom::inspector::TraceFile;
use greenroom::trace::{Detail, Filter, Pace};
use greenroom::*;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

#[test]
fn handles_subscriptions_and_plug_ins_go_on_working() {
    let ((mut stage, [player, keeper, ann, bob, _]), (sender, asked)) = (inn::open(), flume::unbounded());
    stage.plug_in(Asked(sender)).unwrap();
    let (handle, reactions) = (stage.handle(), stage.reactions());
    let (records, checkpoint) = (stage.trace().subscribe(Filter::all()), stage.checkpoint().unwrap());
    stage.despawn(ann).and(stage.kill(bob)).unwrap();
    let late = stage.spawn(Npc::new("guest").named("late").at([5.0, 0.0, 0.0])).unwrap();
    run(&mut stage, 30);
    records.try_iter().for_each(drop);

    stage.restore(&checkpoint).unwrap();
    assert_eq!((handle.snapshot().frame(), checkpoint.frame(), handle.find("ann").unwrap()), (1, 1, ann));
    assert!(handle.find("late").is_err() && matches!(stage.view(late), Err(Error::Stale(_))));
    handle.say(player, keeper, "Again?").unwrap();
    run(&mut stage, 3);
    assert_eq!(asked.recv_timeout(PATIENCE).unwrap().words, "Again?");
    handle.threaten(ann, Threat::new(player, [0.0; 3])).and(handle.cancel_order(bob)).unwrap();
    assert!(reactions.try_iter().any(|reaction| reaction.npc == ann));
    let records: Vec<_> = records.try_iter().collect();
    assert!(matches!(records[0].detail, Detail::Rewind { from_frame: 31, .. }) && records[0].frame == 1);
    assert!(records.iter().any(|record| record.frame == 2));
}

#[test]
fn no_action_is_started_or_stopped_and_what_was_awaited_is_asked_for_again() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Counted;
    impl Action for Counted {
        const NAME: &str = "counted";
        fn start(&mut self, _: &mut Context) {
            CALLS.fetch_add(1, SeqCst);
        }
        fn tick(&mut self, _: &mut Context) -> Status {
            Status::Running
        }
        fn stop(&mut self, _: &mut Context, _: Outcome) {
            CALLS.fetch_add(100, SeqCst);
        }
    }
    let content = Content::new(&inn::sources(), inn::registry().action::<Counted>()).unwrap();
    let mut stage = Stage::builder(inn::LEVEL.clone(), content).build().unwrap();
    let porter = |stage: &Stage| stage.spawn(Npc::new("porter").at([5.0, 0.0, 0.0])).unwrap();
    stage.order(porter(&stage), Counted).and(stage.order(porter(&stage), Node::action("pour"))).unwrap();
    let asked = run(&mut stage, 1).into_iter().find(|it| matches!(it, Event::GameAction(_))).unwrap();
    let (checkpoint, Event::GameAction(action)) = (stage.checkpoint().unwrap(), &asked) else { panic!() };
    stage.finish_action(action.ticket, true).and(stage.order(porter(&stage), Counted)).unwrap();
    run(&mut stage, 5);

    stage.restore(&checkpoint).unwrap();
    assert_eq!((run(&mut stage, 2), CALLS.load(SeqCst)), (vec![asked], 2));
}

#[test]
fn a_reply_arrives_though_a_checkpoint_is_restored_in_every_frame() {
    let ((mut stage, [player, keeper, ..]), (sender, asked)) = (inn::open(), flume::unbounded());
    stage.plug_in(Asked(sender)).and(stage.say(player, keeper, "Hello.")).unwrap();
    run(&mut stage, 3);
    let (wanted, checkpoint) = (asked.recv_timeout(PATIENCE).unwrap(), stage.checkpoint().unwrap());
    for _ in 0..10 {
        assert!(replies(run(&mut stage, 2)).is_empty());
        stage.restore(&checkpoint).unwrap();
    }
    stage.offer_sentence(wanted.id, "Good evening.").and(stage.end_reply(wanted.id)).unwrap();
    assert_eq!(replies(run(&mut stage, 1)), ["Good evening.", "end"]);
    drop(stage);
    assert_eq!(asked.try_iter().count(), 0, "the model was asked once");
}

#[test]
fn why_tells_of_the_game_that_counts_in_the_ring_and_in_a_file() {
    let ((mut stage, [player, _, ann, bob, _]), file) = (inn::open(), tempfile::NamedTempFile::new().unwrap());
    stage.trace().keep(10_000);
    stage.trace().write_to(file.path(), Pace::Lossless).unwrap();
    run(&mut stage, 20);
    let checkpoint = stage.checkpoint().unwrap();
    for (by, frames) in [(player, 90), (bob, 10)] {
        stage.restore(&checkpoint).and(stage.threaten(ann, Threat::new(by, [-6.0, 1.6, 0.0]))).unwrap();
        run(&mut stage, frames);
    }
    let from_ring = stage.console("why ann").unwrap();
    stage.close().unwrap();
    let file = TraceFile::open(file.path()).unwrap();
    assert_eq!(file.last_frame(), 31);
    for told in [from_ring, file.why("ann", 25).unwrap().to_string()] {
        assert!(told.contains("bob") && !told.contains("player"), "{told}");
    }
}

#[test]
fn a_reload_is_undone_and_a_recording_starts_again_from_an_older_checkpoint() {
    let mut stage = hamlet::busy();
    let (checkpoint, hash) = (stage.checkpoint().unwrap(), stage.state_hash().unwrap());
    stage.reload(hamlet::sources(&[("coins = 0", "coins = 0, fame = 0")])).unwrap();
    run(&mut stage, 5);
    stage.start_recording().and(stage.set_fact(Subject::World, "fame", 1.0)).unwrap();
    run(&mut stage, 5);

    stage.restore(&checkpoint).unwrap();
    assert!(stage.set_fact(Subject::World, "fame", 1.0).is_err() && stage.state_hash().unwrap() == hash);
    run(&mut stage, 30);
    let recording = stage.finish_recording().unwrap();
    assert_eq!(recording.start().state_hash().unwrap(), hash);
    hamlet::plain().replay(recording).unwrap().finish().unwrap();
}

#[test]
fn another_stages_checkpoint_and_a_frame_in_flight_are_refused() {
    let (mut stage, other) = (inn::open().0, inn::open().0);
    assert!(stage.restore(&other.checkpoint().unwrap()).unwrap_err().to_string().contains("another stage's"));
    let checkpoint = stage.checkpoint().unwrap();
    stage.begin(0.1).unwrap();
    assert!(matches!(
        (stage.checkpoint(), stage.restore(&checkpoint)),
        (Err(Error::FrameInFlight), Err(Error::FrameInFlight))
    ));
}

#[test]
fn a_recording_with_a_checkpoint_in_each_of_many_frames_is_dropped_without_recursion() {
    let mut stage =
        Stage::builder(inn::LEVEL.clone(), Content::standard(&Registry::standard()).unwrap()).build().unwrap();
    stage.start_recording().unwrap();
    (0..50_000).for_each(|_| drop((stage.checkpoint().unwrap(), stage.step(0.01).unwrap())));
    assert!(format!("{:?}", stage.finish_recording().unwrap()).contains("inputs: 50000"));
}

#[test]
fn an_action_that_panics_in_being_copied_is_its_own_npcs_fault() {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    #[serde(default)]
    struct Brittle {
        has_run: bool,
    }
    impl Clone for Brittle {
        fn clone(&self) -> Self {
            // This doesn't run the panic hook, and so prints nothing.
            if self.has_run { std::panic::resume_unwind(Box::new("planned")) } else { Self::default() }
        }
    }
    impl Action for Brittle {
        const NAME: &str = "brittle";
        fn tick(&mut self, _: &mut Context) -> Status {
            self.has_run = true;
            Status::Running
        }
    }
    let content = Content::new(&inn::sources(), inn::registry().action::<Brittle>()).unwrap();
    let mut stage = Stage::builder(inn::LEVEL.clone(), content).build().unwrap();
    stage.order(stage.spawn(Npc::new("porter").at([5.0, 0.0, 0.0])).unwrap(), Brittle::default()).unwrap();
    run(&mut stage, 2);
    let _held = stage.checkpoint().unwrap();
    let frame = stage.step(hamlet::DT).unwrap();
    assert!(
        matches!(
            frame.events(),
            [Event::Fault { .. }, Event::ActionEnded { .. }, Event::OrderEnded { outcome: Outcome::Panicked, .. }]
        ),
        "{:?}",
        frame.events()
    );
}

#[test]
fn after_restores_in_any_order_why_tells_of_the_checkpoints_own_past() {
    let ((mut stage, [player, keeper, ann, bob, _]), file) = (inn::open(), tempfile::NamedTempFile::new().unwrap());
    stage.trace().keep(100_000);
    stage.trace().write_to(file.path(), Pace::Lossless).unwrap();
    run(&mut stage, 20);
    let (mut checkpoints, rng) = (vec![(stage.checkpoint().unwrap(), Vec::new())], &mut Rng::new(1, "restores", ""));
    let threats = |stage: &Stage| -> Vec<(u64, String)> {
        let records = stage.trace().recent().into_iter().filter(|it| matches!(it.detail, Detail::ThreatEvent { .. }));
        records.map(|it| (it.frame, it.detail.to_string())).collect()
    };
    for turn in 0..30 {
        let (checkpoint, past) = &checkpoints[(rng.between(0.0, 0.999) * checkpoints.len() as f32) as usize];
        stage.restore(checkpoint).unwrap();
        assert_eq!(threats(&stage), *past);
        stage.threaten(ann, Threat::new([player, keeper, bob][turn % 3], [-6.0, 1.6, 0.0])).unwrap();
        run(&mut stage, 200 + turn as u32);
        checkpoints.push((stage.checkpoint().unwrap(), threats(&stage)));
        run(&mut stage, 3);
    }
    let (longest, past) = checkpoints[..25].iter().max_by_key(|(_, past)| past.len()).unwrap();
    stage.restore(&checkpoints[0].0).and(stage.restore(longest)).unwrap();
    stage.close().unwrap();
    let file = TraceFile::open(file.path()).unwrap();
    assert!(past.len() >= 3);
    for (frame, threat) in past {
        let causes = file.why("ann", frame + 2).unwrap().causes;
        assert!(causes.iter().any(|it| it.frame == *frame && it.detail.to_string() == *threat), "{frame}: {causes:?}");
    }
}
