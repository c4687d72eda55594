//! Panics in the game's code stay with their NPC, and every action still gets its one stop.

use crate::scene::*;
use greenroom::*;
use serde::{Deserialize, Serialize, Serializer};
use std::sync::Mutex;

/// Each call that a `Probe` got, under the probe's label, so that tests can run side by side.
static CALLS: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

fn calls(label: &str) -> Vec<String> {
    CALLS.lock().unwrap().iter().filter(|(of, _)| of == label).map(|(_, call)| call.clone()).collect()
}

/// Logs its calls, and panics in those that its label names.
#[derive(Clone, Serialize, Deserialize)]
struct Probe {
    label: String,
    #[serde(default, serialize_with = "save_started")]
    started: Option<String>,
}

fn save_started<S: Serializer>(started: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    assert!(!started.as_ref().is_some_and(|label| label.contains("save")), "planned");
    started.serialize(serializer)
}

impl Probe {
    fn new(label: &str) -> Self {
        Self { label: label.to_owned(), started: None }
    }

    fn call(&self, name: &str, detail: &str) {
        CALLS.lock().unwrap().push((self.label.clone(), format!("{name}{detail}")));
        assert!(!self.label.contains(name), "planned");
    }
}

impl Action for Probe {
    const NAME: &str = "probe";

    fn start(&mut self, _: &mut Context) {
        self.started = Some(self.label.clone());
        self.call("start", "");
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.call("tick", "");
        npc.sleep(f32::INFINITY);
        Status::Running
    }

    fn stop(&mut self, _: &mut Context, outcome: Outcome) {
        self.call("stop", &format!(" {outcome:?}"));
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        assert!(self.started.is_none() || !self.label.contains("drop"), "planned");
    }
}

fn probed(label: &str) -> (Scene, EntityId) {
    let scene = Scene::with(Registry::standard().action::<Probe>(), "");
    let npc = scene.npc("statue", 3.0, 4.0);
    scene.order(npc, Probe::new(label)).unwrap();
    (scene, npc)
}

fn faults(events: &[Event]) -> Vec<(&str, bool)> {
    let fault =
        |event| if let &Event::Fault { ref message, parked, .. } = event { Some((&**message, parked)) } else { None };
    events.iter().filter_map(fault).collect()
}

#[test]
fn dropping_the_stage_stops_each_running_action_once() {
    let (mut scene, _) = probed("left running");
    scene.run(1.0);
    drop(scene);
    assert_eq!(calls("left running"), ["start", "tick", "stop Despawned"]);
}

#[test]
fn a_killed_npcs_action_is_stopped_and_its_corpse_stays() {
    let (mut scene, npc) = probed("killed");
    scene.tick();
    scene.kill(npc).unwrap();
    scene.tick();
    assert_eq!((calls("killed").last().unwrap().as_str(), scene.body(npc).kind), ("stop Despawned", BodyKind::Corpse));
    assert_eq!(scene.view(npc).unwrap().state, AgentState::Dead);
    assert!(matches!(scene.cancel_order(npc), Err(Error::NotAnNpc(_))));
}

#[test]
fn a_tick_that_panics_is_not_retried_and_the_npc_goes_on() {
    let (mut scene, npc) = probed("tick");
    let events = scene.run(1.0);
    assert_eq!(calls("tick"), ["start", "tick", "stop Panicked"]);
    assert_eq!(faults(&events), [("planned", false)]);
    scene.order(npc, actions::MoveTo::new([3.0, 0.0, 5.0])).unwrap();
    assert_eq!(action_log(&scene.run(2.0)), ["+move_to", "-move_to Succeeded"]);
}

#[test]
fn an_action_whose_start_stop_and_drop_all_panic_is_stopped_once() {
    let (mut scene, _) = probed("start stop drop");
    let events = scene.run(0.1);
    assert_eq!(calls("start stop drop"), ["start", "stop Panicked"]);
    assert_eq!((action_log(&events).len(), faults(&events).len()), (2, 2));
}

#[test]
fn an_order_is_not_lost_when_the_action_before_it_panics_in_stop() {
    let (mut scene, npc) = probed("stop");
    scene.tick();
    scene.order(npc, actions::Wait::new(9.0)).unwrap();
    assert_eq!(action_log(&scene.tick()), ["-probe Cancelled", "+wait", "-wait Panicked"]);
}

#[test]
fn a_panic_in_drop_does_not_escape_and_is_reported() {
    let (mut scene, npc) = probed("drop");
    scene.tick();
    scene.despawn(npc).unwrap();
    let events = scene.tick();
    assert_eq!((action_log(&events), faults(&events)), (vec!["-probe Despawned".to_owned()], vec![("planned", false)]));
}

#[test]
fn a_panic_in_saving_fails_the_save_and_leaves_the_npc_alone() {
    let (mut scene, npc) = probed("save");
    scene.tick();
    assert_eq!(
        scene.save().unwrap_err().to_string(),
        "`statue-1` can't be saved: `probe` is not valid: its code panicked: planned"
    );
    assert!(scene.tick().is_empty() && scene.view(npc).unwrap().action.is_some());
}

#[test]
fn a_panic_on_a_newborns_first_letter_loses_none_of_the_rest() {
    let (mut scene, read) = post_office(|_, number| assert!(number != 0, "planned"));
    let npc = scene.npc("statue", 0.0, 0.0);
    (0..100).for_each(|number| scene.tell(npc, &Note(number)).unwrap());
    assert_eq!((faults(&scene.tick()).len(), read.len()), (1, 99));
}

#[test]
fn an_npc_that_keeps_panicking_is_parked() {
    let content = "[archetypes.broken]\nbrain = { action = 'probe', label = 'tick, always' }";
    let mut scene = Scene::with(Registry::standard().action::<Probe>(), content);
    let npc = scene.npc("broken", 0.0, 0.0);
    assert_eq!(faults(&scene.run(2.0)), [("planned", false), ("planned", false), ("planned", true)]);
    scene.cancel_order(npc).unwrap();
    assert!(scene.tick().is_empty() && scene.view(npc).unwrap().parked && scene.summary().dead_letters == 1);
}

#[test]
fn a_panic_during_a_threat_spares_the_sender_and_is_reported_in_the_next_turn() {
    let mut registry = Registry::standard();
    registry.input("aimed_at", |_| panic!("planned"));
    let mut scene = Scene::with(&registry, "");
    let (npc, player) = (scene.npc("person", 0.0, 0.0), scene.player([0.0, 0.0, -3.0]));
    scene.tick();
    assert_eq!(scene.aim_at(player, npc), Some(npc));
    assert_eq!(faults(&scene.run(1.0)), [("planned", false)]);
}
