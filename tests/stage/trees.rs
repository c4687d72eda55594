//! Behaviour trees: what each kind of node does, and when it stops its children.

use crate::scene::*;
use greenroom::action::ActionState;
use greenroom::trace::{Detail, Filter};
use greenroom::*;

/// `ok` and `bad` end at once, `win` and `lose` after a second, and `a` and `b` never. The flag `go` starts out set.
fn thinker(brain: &str, more: &str) -> (Scene, EntityId) {
    let mut registry = Registry::standard();
    let endings = [
        ("ok", 0.0, true),
        ("bad", 0.0, false),
        ("win", 1.0, true),
        ("lose", 1.0, false),
        ("a", 1e9, true),
        ("b", 1e9, true),
    ];
    for (name, seconds, succeeds) in endings {
        registry.verb(name, move |npc| if npc.elapsed() < seconds - 1e-3 { Status::Running } else { succeeds.into() });
    }
    let scene = Scene::with(
        &registry,
        &format!("[facts]\ngo = true\n[archetypes.thinker]\nextends = 'statue'\n{brain}\n{more}"),
    );
    let npc = scene.npc("thinker", 0.0, 0.0);
    (scene, npc)
}

/// What happens when a node is ordered, in short, and how and when the order ends.
fn play(node: &str) -> String {
    let (mut scene, npc) =
        thinker("", &format!("[trees]\nit = {node}\n[trees.twice]\nparams.what = 'ok'\nsequence = ['$what', '$what']"));
    scene.order(npc, Node::tree("it")).unwrap();
    let mut log = Vec::new();
    for frame in 0..600 {
        let events = scene.tick();
        log.extend(
            action_log(&events).into_iter().filter(|entry| !entry.ends_with("Succeeded") && !entry.ends_with("Failed")),
        );
        if let Some(Event::OrderEnded { outcome, .. }) = events.last() {
            return format!("{} => {outcome:?} at {:.1}", log.join(" "), frame as f32 * DT);
        }
    }
    log.join(" ")
}

#[test]
fn each_kind_of_node_does_what_it_says() {
    for (node, expected) in [
        ("{ sequence = ['win', 'ok', 'win'] }", "+win +ok +win => Succeeded at 2.0"),
        ("{ sequence = ['win', 'bad', 'a'] }", "+win +bad => Failed at 1.0"),
        ("{ selector = ['lose', 'bad', 'win', 'a'] }", "+lose +bad +win => Succeeded at 2.0"),
        ("{ selector = ['bad', { if = 'not go' }] }", "+bad => Failed at 0.0"),
        ("{ parallel = ['win', { wait = 2 }] }", "+win => Succeeded at 2.0"),
        ("{ parallel = ['a', 'lose'] }", "+a +lose -a Cancelled => Failed at 1.0"),
        (
            "{ parallel = ['a', 'win', 'b'], succeed = 'any' }",
            "+a +win +b -a Cancelled -b Cancelled => Succeeded at 1.0",
        ),
        (
            "{ parallel = ['bad', 'ok', 'win', 'a'], succeed = 2, fail = 2 }",
            "+bad +ok +win +a -a Cancelled => Succeeded at 1.0",
        ),
        ("{ parallel = ['bad', 'win'], fail = 'all' }", "+bad +win => Failed at 1.0"),
        ("{ random = [{ action = 'a', weight = 0 }, 'win'] }", "+win => Succeeded at 1.0"),
        ("{ action = 'win', invert = true }", "+win => Failed at 1.0"),
        ("{ action = 'lose', optional = true }", "+lose => Succeeded at 1.0"),
        ("{ action = 'win', repeat = 3 }", "+win +win +win => Succeeded at 3.0"),
        ("{ action = 'lose', repeat = 3 }", "+lose => Failed at 1.0"),
        ("{ action = 'lose', retry = 2.0 }", "+lose +lose => Failed at 2.0"),
        ("{ action = 'a', timeout = 2.5 }", "+a -a TimedOut => Failed at 2.5"),
        ("{ action = 'win', timeout = 2.5 }", "+win => Succeeded at 1.0"),
        (
            "{ repeat = 3, selector = [{ action = 'win', cooldown = 1.5 }, { wait = 2 }] }",
            "+win +win => Succeeded at 4.0",
        ),
        (
            "{ repeat = 2, do = { timeout = 1, optional = true, do = { action = 'a', cooldown = 5 } } }",
            "+a -a TimedOut => Succeeded at 1.0",
        ),
        ("{ if = ['go', 'health >= 1', 'state == idle', 'world.go != false'], do = 'ok' }", "+ok => Succeeded at 0.0"),
        (
            "{ repeat = 2, if = 'go', do = { if = 'go', sequence = ['win', { action = 'set_fact', fact = 'go', value = false }] } }",
            "+win +set_fact => Failed at 1.0",
        ),
        ("{ if = 'target_distance < 1000', do = 'ok' }", " => Failed at 0.0"),
        (
            "{ sequence = [{ tree = 'twice' }, { tree = 'twice', with.what = { wait = 1 } }] }",
            "+ok +ok => Succeeded at 2.0",
        ),
    ] {
        assert_eq!(play(node), expected, "{node}");
    }
}

#[test]
fn a_random_node_draws_by_weight() {
    let (mut scene, _) = thinker(
        "brain = { repeat = 'forever', random = [{ action = 'ok', weight = 3 }, { action = 'bad', optional = true }] }",
        "",
    );
    let log = action_log(&scene.run(20.0));
    let [often, seldom] = ["+ok", "+bad"].map(|start| log.iter().filter(|entry| *entry == start).count());
    assert!(often + seldom == 1200 && (850..950).contains(&often), "one in each frame: {often} and {seldom}");
}

#[test]
fn a_running_action_gets_no_tick_after_its_guard_fails() {
    for guarded in ["{ while = 'go', sequence = ['ok', 'a'] }", "{ reactive_sequence = [{ if = 'go' }, 'ok', 'a'] }"] {
        let (mut scene, npc) = thinker(&format!("brain = {guarded}"), "");
        assert_eq!(action_log(&scene.run(1.0)), ["+ok", "-ok Succeeded", "+a"], "what is done isn't done again");
        scene.set_fact(npc, "go", false).unwrap();
        assert_eq!(action_log(&scene.tick()), ["-a Cancelled"]);
    }
}

#[test]
fn a_reactive_selector_stops_the_abandoned_leaf_first_and_never_a_finished_one() {
    let first = "{ if = 'not go', do = 'b' }, { action = 'move_to', to = 'noise' }";
    let (mut scene, npc) = thinker(&format!("brain.reactive_selector = [{first}, {{ sequence = ['win', 'a'] }}]"), "");
    assert_eq!(action_log(&scene.run(2.0)), ["+win", "-win Succeeded", "+a"], "what can't start interrupts nothing");
    scene.set_fact(npc, "go", false).unwrap();
    assert_eq!(action_log(&scene.run(1.0)), ["-a Cancelled", "+b"]);
}

#[test]
fn what_forbids_interruption_outlasts_guards_and_threats_but_not_an_order() {
    let (mut scene, npc) =
        thinker("brain = { while = 'go', sequence = [{ action = 'win', interruptible = false }, 'a'] }", "");
    let player = scene.player([0.0, 0.0, 3.0]);
    scene.tick();
    scene.set_fact(npc, "go", false).unwrap();
    assert_eq!(reflexes(&scene.hold_aim(player, npc, 0.5)), []);
    assert_eq!(action_log(&scene.run(1.0)), ["-win Succeeded", "+a", "-a Cancelled"]);

    scene.set_fact(npc, "go", true).unwrap();
    scene.run(0.5);
    scene.order(npc, Node::action("ok")).unwrap();
    assert_eq!(action_log(&scene.run(0.1)), ["-win Cancelled", "+ok", "-ok Succeeded", "+win"]);
}

#[test]
fn an_action_runs_while_the_npc_walks_and_faces_elsewhere() {
    let walk = "{ action = 'move_to', to = [7, 0, 0] }, { action = 'face', target = [0, 0, -1000], keep = true }";
    let (mut scene, npc) = thinker(&format!("brain.parallel = [{walk}, {{ action = 'win', repeat = 'forever' }}]"), "");
    scene.run(3.0);
    let body = scene.body(npc);
    assert!(
        (body.position.x - 3.95).abs() < 0.05 && body.facing.z < -0.99,
        "another action's end stops neither: {body:?}"
    );
    assert_eq!(scene.view(npc).unwrap().actions.len(), 3);
}

#[test]
fn a_tracker_shows_state_start_last_tick_and_time_out_and_a_reflex_stops_its_clock() {
    let (mut scene, npc) = thinker("reflexes = ['RaiseHands_High']\nbrain = { action = 'a', timeout = 2 }", "");
    let player = scene.player([0.0, 0.0, 3.0]);
    scene.run(1.0);
    let tracker = scene.view(npc).unwrap().actions.remove(0);
    let times =
        [tracker.started_at, tracker.ticked_at, tracker.times_out_at.unwrap()].map(|time| (time * 60.0).round());
    assert_eq!((tracker.state, times), (ActionState::Running, [1.0, 60.0, 121.0]));
    scene.hold_aim(player, npc, 0.1);
    assert_eq!(scene.view(npc).unwrap().actions[0].state, ActionState::Paused);
    let left = scene.time_until(5.0, |event| matches!(event, Event::ActionEnded { outcome: Outcome::TimedOut, .. }));
    assert!((left.unwrap() - 1.6).abs() < 2.5 * DT, "2 s and the reflex's 0.7, less 1.1: {left:?}");
}

#[test]
fn a_waiting_tree_is_not_ticked() {
    use greenroom_mind::internal::{Mind, Outbox};
    let (mut scene, npc) = thinker("body = false\nbrain.sequence = ['ok', { wait = 50 }, 'ok']", "");
    scene.tick();
    let mut mind = Mind::new(scene.content.behaviour(), "thinker", &scene.body(npc), "it".into(), 0, 0.0).unwrap();
    mind.tick(&scene.snapshot(), &mut Outbox::default());
    assert!((mind.due().wake_at - 50.0).abs() < 0.02, "{}", mind.due().wake_at);
}

#[test]
fn an_action_that_a_noise_set_off_has_that_noise_as_its_cause() {
    let (mut scene, _) = thinker("brain.reactive_selector = [{ if = 'noise', do = 'b' }, 'a']", "");
    scene.trace().keep(100);
    scene.run(0.5);
    scene.stimulate(Address::within([3.0, 0.0, 0.0], 10.0), Stimulus::new("sound")).unwrap();
    scene.run(0.5);
    let act = scene
        .trace()
        .recent()
        .into_iter()
        .rfind(|record| matches!(record.detail, Detail::ActionStarted { .. }))
        .unwrap();
    let kinds: Vec<_> = scene.trace().why(act.id).iter().map(|record| record.detail.kind()).collect();
    assert!(kinds.ends_with(&["percept", "tree_transition", "action_started"]), "{kinds:?}");
}

#[test]
fn the_trace_names_the_tree_that_an_action_stands_in() {
    let (mut scene, _) = thinker("brain.tree = 'day'", "[trees]\nday.sequence = ['ok', { tree = 'nap' }]\nnap = 'a'");
    let trace = scene.trace().subscribe(Filter::all().kinds(["action_started"]));
    scene.tick();
    let told: Vec<_> = trace.try_iter().map(|record| record.detail.to_string()).collect();
    assert_eq!(told, ["thinker-1 starts ok (Brain, in day)", "thinker-1 starts a (Brain, in nap)"]);
}

#[test]
fn a_tree_built_in_rust_is_the_same_as_one_in_toml_or_json() {
    let built =
        Node::sequence([actions::MoveTo::new([2.0, 0.0, 0.0]).running().into(), Node::wait(0.5)]).with("repeat", 2);
    let toml =
        "trees.it = { repeat = 2, sequence = [{ action = 'move_to', to = [2, 0, 0], gait = 'run' }, { wait = 0.5 }] }";
    let json = r#"{"trees": {"it": {"repeat": 2, "sequence": [{"action": "move_to", "to": [2, 0, 0], "gait": "run"}, {"wait": 0.5}]}}}"#;
    let all = [
        Sources::default().define("trees", "it", built).unwrap(),
        Sources::default().text("a", toml),
        Sources::default().text("b", json),
    ];
    for sources in all {
        let mut scene = Scene::new();
        scene.stage = Stage::builder(FIELD.clone(), Content::new(&sources, &Registry::standard()).unwrap())
            .budget(Budget::units(2000))
            .build()
            .unwrap();
        scene.order(scene.npc("civilian", 0.0, 0.0), Node::tree("it")).unwrap();
        let took =
            scene.time_until(5.0, |event| matches!(event, Event::OrderEnded { outcome: Outcome::Succeeded, .. }));
        assert!((took.unwrap() - 2.25).abs() < 0.1, "{took:?}");
    }
}

#[test]
fn a_bad_node_is_refused_as_an_order() {
    let (scene, npc) = thinker("", "");
    let refusal = scene.order(npc, Node::sequence([Node::condition("og")])).unwrap_err().to_string();
    assert!(refusal.contains("did you mean `go`?"), "{refusal}");
    assert!(scene.order(npc, Node::wait(f32::NAN)).unwrap_err().to_string().contains("NaN"));
}
