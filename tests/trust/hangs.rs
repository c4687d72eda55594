//! Code that doesn't return. Each waits at a gate, which the test opens in the end.

use crate::hamlet::{self, DT};
use greenroom::trace::{Detail, Filter};
use greenroom::*;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
use std::time::Duration;

const LIMIT: Duration = Duration::from_millis(500);

fn stage(content: &str) -> (Stage, flume::Sender<()>) {
    let (mut registry, (open, gate)) = (Registry::standard(), flume::unbounded::<()>());
    let other = gate.clone();
    registry.verb("brood", move |_| gate.recv().is_err().into()).condition("ponder", move |_| other.recv().is_err());
    let sources = Sources::default().text("a.toml", content);
    let stage = hamlet::builder(&sources, registry.action::<Cling>()).threads(2).watchdog(LIMIT).build().unwrap();
    stage.spawn(Npc::new("it").named("hamlet")).unwrap();
    (stage, open)
}

fn hang(outcome: Result<impl Sized>) -> String {
    outcome.err().filter(|error| matches!(error, Error::Hung(_))).unwrap().to_string()
}

#[test]
fn the_watchdog_names_the_npc_and_the_action_and_the_frame_ends_if_the_hang_does() {
    let (mut stage, open) = stage("archetypes.it.brain.sequence = [\"brood\", { wait = 9 }]");
    let records = stage.trace().subscribe(Filter::all().kinds(["hang"]));
    stage.begin(DT).unwrap();
    assert_eq!([hang(stage.finish()), hang(stage.try_finish())], ["hamlet hangs in the action `brood`"; 2]);
    assert_eq!(stage.hang().unwrap().npc, stage.find("hamlet").ok());
    assert!(matches!(records.try_iter().next().unwrap().detail, Detail::Hang { .. }));
    drop(open);
    assert_eq!(std::iter::repeat_with(|| stage.finish()).find_map(Result::ok).unwrap().number(), 1);
}

#[test]
fn a_stage_that_hangs_in_a_condition_or_a_selector_can_be_closed() {
    let purpose = "occurrences.o = {}\npurposes.p = { on = \"o\", if = \"ponder\" }\npurposes.\"p/g\" = {}\npurposes.\"p/g/o\" = {}\npurposes.\"p/g/o/b\".do = \"wander\"";
    for (content, told) in [
        ("archetypes.it.brain = { if = \"ponder\", wait = 1 }\noccurrences.o = {}".to_owned(), "hamlet hangs"),
        (format!("archetypes.it = {{}}\n{purpose}"), "a selector or the director hangs"),
    ] {
        let (mut stage, _open) = stage(&content);
        stage.raise(Occurrence::new("o")).and(stage.begin(DT)).unwrap();
        assert_eq!(hang(stage.close()), told);
    }
}

static CLING: LazyLock<(flume::Sender<()>, flume::Receiver<()>)> = LazyLock::new(|| flume::bounded(0));

#[derive(Clone, Serialize, Deserialize)]
struct Cling;

impl Action for Cling {
    const NAME: &str = "cling";
    fn tick(&mut self, _: &mut Context) -> Status {
        Status::Running
    }
    fn stop(&mut self, _: &mut Context, _: Outcome) {
        CLING.1.recv().unwrap();
    }
}

#[test]
fn a_stage_whose_action_hangs_in_its_stop_can_be_dropped() {
    let (mut stage, _) = stage("archetypes.it.brain = \"cling\"");
    stage.step(DT).unwrap();
    drop(stage);
    CLING.0.send_timeout((), Duration::from_secs(60)).unwrap();
}

#[test]
fn a_plug_in_that_blocks_is_named_and_holds_up_nothing() {
    #[derive(Clone)]
    struct Blocker(flume::Receiver<()>);
    impl Plugin for Blocker {
        fn name(&self) -> &str {
            "blocker"
        }
        async fn notice(&mut self, _: Notice, _: &Handle) {
            let _ = self.0.recv();
        }
    }
    let ((mut stage, _), (_open, gate)) = (stage("archetypes.it.brain = \"wander\""), flume::unbounded());
    let records = stage.trace().subscribe(Filter::all().kinds(["hang"]));
    stage.plug_in(Blocker(gate)).unwrap();
    stage.step(DT).unwrap();
    assert_eq!(records.recv_timeout(Duration::from_secs(60)).unwrap().detail.to_string(), "blocker hangs");
    stage.begin(DT).and_then(|()| stage.finish()).unwrap();
    stage.close().unwrap();
}
