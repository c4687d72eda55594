//! Brains of a game's own, with the state machine from the example.

#[path = "../../examples/own_brain/machine.rs"]
mod machine;

use crate::scene::*;
use greenroom::brain::{Brain, BrainContext, Plan};
use greenroom::*;
use machine::Machine;

const WORKER: &str = r#"
    facts.is_tired = false
    archetypes.worker.tactics = "none"
    archetypes.worker.brain.machine = [
        { name = "work", do = { action = "wander" }, until = "is_tired", then = "walk" },
        { name = "walk", do = { action = "move_to", to = [8, 0, 0] }, then = "rest" },
        { name = "rest", do = { action = "wait", seconds = 2 }, then = "work" },
    ]
"#;

/// Runs all of its plans at once, and panics in `tick` or in `stop` if its NPC has the fact of that name.
struct Together(Vec<Plan>);

impl Brain for Together {
    type State = ();

    fn plans(&self) -> &[Plan] {
        &self.0
    }

    fn slots(&self) -> usize {
        self.0.len()
    }

    fn tick(&self, (): &mut (), npc: &mut BrainContext) -> Status {
        assert_eq!(npc.fact(FactKey::new("tick")), 0.0, "tick");
        for slot in 0..self.0.len() {
            if npc.is_first_tick() {
                npc.start_child(slot, slot);
            }
            npc.tick_child(slot);
        }
        Status::Running
    }

    fn stop(&self, (): &mut (), npc: &mut BrainContext, _: Outcome) {
        assert_eq!(npc.fact(FactKey::new("stop")), 0.0, "stop");
    }
}

fn registry() -> Registry {
    let mut registry = Registry::standard();
    registry.brain("machine", Machine::load).brain("together", |def| Some(Together(def.nodes("together")?)));
    registry
}

fn tired_worker() -> (Scene, EntityId) {
    let mut scene = Scene::with(&registry(), WORKER);
    let npc = scene.npc("worker", 0.0, 0.0);
    assert_eq!(action_log(&scene.run(1.0)), ["+wander"]);
    scene.set_fact(npc, "is_tired", true).unwrap();
    assert_eq!(action_log(&scene.run(1.0)), ["-wander Cancelled", "+move_to"]);
    scene.set_fact(npc, "is_tired", false).unwrap();
    (scene, npc)
}

fn mistake(text: &str) -> String {
    Content::new(&Sources::default().text("a.toml", text), &registry()).unwrap_err().to_string()
}

#[test]
fn a_new_kind_of_brain_runs_its_children_in_turn() {
    let (mut scene, _) = tired_worker();
    assert_eq!(action_log(&scene.run(9.0)), ["-move_to Succeeded", "+wait", "-wait Succeeded", "+wander"]);
}

#[test]
fn it_goes_on_exactly_from_a_save_and_from_a_checkpoint() {
    let (mut scene, _) = tired_worker();
    let save = Save::from_bytes(&scene.save().unwrap().to_bytes().unwrap()).unwrap();
    let checkpoint = scene.checkpoint().unwrap();
    let mut loaded = Scene { stage: scene.builder().load(&save).unwrap(), content: scene.content.clone() };
    assert_eq!(loaded.misfits(), []);
    let events = scene.run(9.0);
    assert_eq!(loaded.run(9.0), events);
    assert_eq!(loaded.state_hash().unwrap(), scene.state_hash().unwrap());
    scene.restore(&checkpoint).unwrap();
    assert_eq!(scene.run(9.0), events);
}

#[test]
fn it_goes_on_with_its_child_after_a_trip_off_the_stage() {
    let (mut scene, npc) = tired_worker();
    let away = scene.take_out(npc).unwrap();
    assert_eq!(action_log(&scene.run(1.0)), ["-move_to Despawned"]);
    scene.bring_back(&away).unwrap();
    assert_eq!(action_log(&scene.run(6.0)), ["+move_to", "-move_to Succeeded", "+wait"]);
}

#[test]
fn it_starts_afresh_only_when_a_tree_inside_it_has_changed() {
    let sources = |seconds: u32, other: u32| {
        let text = format!(
            "archetypes.a.brain.together = [{{ tree = 'inner' }}]\ntrees.other.wait = {other}\n\
             trees.inner = {{ action = 'wait', seconds = {seconds} }}"
        );
        Sources::default().text("a.toml", &text)
    };
    let mut scene = Scene::of(Content::new(&sources(50, 1), &registry()).unwrap());
    scene.npc("a", 0.0, 0.0);
    scene.run(0.5);
    for (seconds, expected) in [(50, &[][..]), (60, &["-wait Reloaded", "+wait"])] {
        scene.reload(sources(seconds, 2)).unwrap();
        assert_eq!(action_log(&scene.run(0.5)), expected);
    }
}

#[test]
fn it_nests_with_trees_and_utility_and_can_be_an_order() {
    let content = r#"
        archetypes.a.brain = { timeout = 1, together = [{ utility = "idle" }, { sequence = [{ together = ["wander"] }] }] }
        action_sets.idle = [{ name = "nap", do.together = [{ action = "wait", seconds = 9 }] }]
    "#;
    let mut scene = Scene::with(&registry(), content);
    let npc = scene.npc("a", 0.0, 0.0);
    assert_eq!(action_log(&scene.run(1.1)), ["+wait", "+wander", "-wait TimedOut", "-wander TimedOut"]);
    scene.order(npc, Node::brain("together", [Node::action("wander")])).unwrap();
    assert_eq!(action_log(&scene.run(1.1)), ["+wander"]);
}

#[test]
fn each_child_is_stopped_once_when_its_brain_panics() {
    let content = "facts = { tick = false, stop = false }\n\
                   archetypes.a.brain.together = ['wander', { action = 'wait', seconds = 9 }]";
    for facts in [&["tick"][..], &["tick", "stop"]] {
        let mut scene = Scene::with(&registry(), content);
        let npc = scene.npc("a", 0.0, 0.0);
        scene.run(0.5);
        for fact in facts {
            scene.set_fact(npc, *fact, true).unwrap();
        }
        let events = scene.run(0.1);
        assert_eq!(action_log(&events), ["-wander Panicked", "-wait Panicked"], "{facts:?}");
        assert!(events.iter().any(|event| matches!(event, Event::Fault { .. })));
    }
}

#[test]
fn a_mistake_in_its_node_is_reported_at_its_line() {
    for (old, new, expected) in [
        ("until =", "untl =", "did you mean `until`?"),
        ("\"is_tired\", then", "\"is_tird\", then", "did you mean `is_tired`?"),
        ("\"wander\"", "\"wandr\"", "did you mean `wander`?"),
        (", then = \"walk\"", "", "this needs `then`"),
        ("then = \"walk", "thne = \"walk", "did you mean `then`?"),
    ] {
        let error = mistake(&WORKER.replace(old, new));
        assert!(error.contains(expected) && error.contains("a.toml:5:"), "{error}");
    }
    assert!(mistake("trees.a.togther = ['wander']").contains("did you mean `together`?"));
    assert!(mistake("trees.a.together = []").contains("can't be an empty list"));
}

#[test]
fn a_reader_that_asks_for_every_key_first_has_all_the_missing_ones_named() {
    let mut registry = Registry::standard();
    registry.brain("late", |def| {
        let (nodes, name, _rest) = (def.nodes("late"), def.value::<String>("name"), def.value::<f32>("rest"));
        name.and(nodes).map(Together)
    });
    let error = Content::new(&Sources::default().text("a.toml", "trees.a.late = ['wander']"), &registry).unwrap_err();
    assert!(error.to_string().contains("this needs at least one of `name`, `rest`"), "{error}");
}

#[test]
fn a_brain_that_is_named_as_an_action_is_told_how_to_write_it() {
    assert!(mistake("archetypes.a.brain = 'together'").contains("`{ together = ... }`"));
}

/// Starts the slot and the plan that its node gives, and keeps a state that JSON can't hold.
struct Faulty([usize; 2], Vec<Plan>);

impl Brain for Faulty {
    type State = f32;

    fn plans(&self) -> &[Plan] {
        &self.1
    }

    fn tick(&self, state: &mut f32, npc: &mut BrainContext) -> Status {
        *state = f32::INFINITY;
        npc.start_child(self.0[0], self.0[1]);
        Status::Running
    }
}

fn faulty_scene(start: &str) -> Scene {
    let mut registry = Registry::standard();
    registry.brain("faulty", |def| Some(Faulty(def.value("start")?, def.nodes("faulty")?)));
    let scene = Scene::with(&registry, &format!("archetypes.a.brain = {{ faulty = ['wander'], start = {start} }}"));
    scene.npc("a", 0.0, 0.0);
    scene
}

#[test]
fn a_wrong_slot_or_plan_is_a_fault_that_names_the_method_to_look_at() {
    for (start, expected) in [("[1, 0]", "`Brain::slots` is 1"), ("[0, 1]", "`Brain::plans` has 1")] {
        let events = format!("{:?}", faulty_scene(start).run(0.1));
        assert!(events.contains(expected), "{events}");
    }
}

#[test]
fn a_state_that_cannot_be_saved_is_blamed_on_its_brain() {
    let mut scene = faulty_scene("[0, 0]");
    scene.run(0.1);
    let error = scene.save().unwrap_err().to_string();
    assert!(error.contains("the state of the brain faulty"), "{error}");
}

#[test]
fn content_cannot_nest_without_end_through_it() {
    assert!(mistake("trees.a.together = [{ tree = 'a' }]").contains("can't hold itself"));
    assert!(
        mistake("action_sets.a = [{ name = 'b', do.together = [{ utility = 'a' }] }]").contains("leads back to `a`")
    );
    let doubling: String = (0..14)
        .map(|at| format!("trees.t{at}.together = [{0}, {0}, {0}]\n", format!("{{ tree = 't{}' }}", at + 1)))
        .collect();
    assert!(mistake(&(doubling + "trees.t14.wait = 1")).contains("a megabyte of text"));
}

#[test]
fn a_brain_cannot_take_the_name_of_a_key_that_nodes_have() {
    let error = Content::standard(Registry::standard().brain("timeout", Machine::load)).unwrap_err();
    assert!(error.to_string().contains("the brain `timeout` has the name of a key"), "{error}");
}

#[test]
fn a_tool_checks_content_with_a_declared_brain_without_the_game() {
    let sources = Sources::default().text("a.toml", &format!("declare.brains = ['machine']\n{WORKER}"));
    assert!(Content::new(&sources, &Registry::standard()).unwrap_err().to_string().contains("hasn't registered"));
    Content::new(&sources, Registry::standard().allow_stand_ins()).unwrap();
}
