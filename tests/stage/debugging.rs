//! Breakpoints, changing a stage from the console, and rewinding it.

use crate::scene::*;
use greenroom::save::Rewinder;
use greenroom::*;

const CONTENT: &str = r#"
[facts]
hunger = 0

[archetypes.cook]
brain.reactive_selector = [{ if = "hunger > 0.5", tree = "eat" }, { wait = 90 }]

[trees.eat]
sequence = [{ action = "move_to", to = [5, 0, 0] }, { wait = 60 }]
"#;

fn kitchen() -> (Scene, EntityId) {
    let mut scene = Scene::with(&Registry::standard(), CONTENT);
    let cook = scene.spawn(Npc::new("cook").named("old cook")).unwrap();
    scene.run(0.5);
    (scene, cook)
}

#[test]
fn a_breakpoint_pauses_the_stage_at_the_end_of_its_frame_until_it_is_resumed() {
    let (mut scene, cook) = kitchen();
    scene.console(r#"break "old cook" eat"#).unwrap();
    scene.run(1.0);
    assert_eq!(scene.snapshot().frame(), 90);

    scene.console(r#"ai_set_fact "old cook" hunger 0.9"#).unwrap();
    scene.run(2.0);
    let paused_at = scene.snapshot().frame();
    assert!(paused_at < 110 && scene.body(cook).position.x < 0.1, "{paused_at}");
    assert!(
        scene.console("break_list").unwrap().contains(&format!("paused at frame {paused_at}: old cook enters eat"))
    );

    scene.console("break_remove all").unwrap();
    scene.console("resume").unwrap();
    scene.run(6.0);
    assert!(scene.body(cook).position.x > 4.0);
}

#[test]
fn a_breakpoint_that_could_never_be_hit_is_refused() {
    let (scene, _) = kitchen();
    for (line, cause) in [
        ("break * action_ended outcome=suceeded", "`succeeded`"),
        ("break * control_taken control=ordr", "`order`"),
        ("break * eet", "`eat`"),
        ("break nobody eat", "nobody"),
        ("break * door dor=x", "`door`"),
    ] {
        let error = scene.console(line).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_console_moves_and_orders_an_npc() {
    let (mut scene, cook) = kitchen();
    scene.console(r#"ai_move "old cook" -3 0 2"#).unwrap();
    scene.run(0.2);
    assert!(scene.body(cook).position.distance([-3.0, 0.0, 2.0].into()) < 0.1);
    scene.console(r#"ai_order "old cook" { action = "move_to", to = [-3, 0, -4] }"#).unwrap();
    scene.run(7.0);
    assert!(scene.body(cook).position.z < -3.0);
}

#[test]
fn a_cause_tells_who_changed_the_fact_that_a_condition_read() {
    let (mut scene, cook) = kitchen();
    scene.trace().keep(1000);
    scene.set_fact(cook, "hunger", 0.75).unwrap();
    scene.run(0.5);
    let why = scene.console(r#"why "old cook""#).unwrap();
    assert!(why.contains("game sets old cook's hunger to 0.75") && why.contains("hunger > 0.5"), "{why}");
}

#[test]
fn a_rewound_stage_plays_on_with_the_content_that_was_edited_meanwhile() {
    let (mut scene, cook) = kitchen();
    let mut rewinder = Rewinder::new();
    let play = |scene: &mut Scene, rewinder: &mut Rewinder<u32>, frames: &mut u32| {
        while *frames < 400 {
            rewinder.update(&mut scene.stage, frames).unwrap();
            if *frames == 100 {
                scene.set_fact(cook, "hunger", 0.6).unwrap();
            }
            scene.tick();
            *frames += 1;
        }
    };
    let mut frames = 0;
    play(&mut scene, &mut rewinder, &mut frames);
    assert!(scene.body(cook).position.x > 4.0);

    scene.reload(Sources::default().text("edited.toml", &CONTENT.replace("> 0.5", "> 0.7"))).unwrap();
    rewinder.rewind(&mut scene.stage, &mut frames, 30 + 70).unwrap();
    assert_eq!(frames, 70);
    play(&mut scene, &mut rewinder, &mut frames);
    assert!(scene.body(cook).position.x < 0.1);
    let answer = scene.why_not(cook, "eat").unwrap();
    assert_eq!(answer.first().unwrap().kind, trace::BlockerKind::Condition);
    assert!(answer.to_string().contains("0.6"), "{answer}");
}

#[test]
fn a_question_about_a_node_can_name_a_target() {
    let (mut scene, cook) = kitchen();
    scene.add(Entity::player().named("thief").at([-6.0, 0.0, 0.0])).unwrap();
    scene.tick();
    let answer = scene.why_not(cook, "eat thief").unwrap();
    assert_eq!(answer.first().unwrap().kind, trace::BlockerKind::Condition);
    assert_eq!(answer.alternatives.last().unwrap().target.as_deref(), Some("thief"));
    assert!(scene.why_not(cook, "juggle thief").is_err());
}

#[test]
fn a_rewinder_keeps_only_its_seconds_and_refuses_other_frames() {
    let (mut scene, _) = kitchen();
    let mut rewinder = Rewinder::new().seconds(2.0);
    for _ in 0..1200 {
        rewinder.update(&mut scene.stage, &mut ()).unwrap();
        scene.tick();
    }
    let frames = rewinder.frames().unwrap();
    assert!((120..300).contains(&(frames.end() - frames.start())), "{frames:?}");
    for frame in [frames.start() - 1, 5000] {
        assert!(rewinder.rewind(&mut scene.stage, &mut (), frame).unwrap_err().to_string().contains("isn't among"));
    }
    assert!(Rewinder::new().update(&mut scene.stage, &mut ()).is_err());
    assert_eq!(scene.snapshot().frame(), 1230);
}

#[test]
fn the_chain_of_a_routine_does_not_lead_back_through_its_earlier_rounds() {
    let content = r#"
        action_sets.chores = [{ name = "never", priority = 0, do.wait = 1 }]
        archetypes.doorman.brain.selector = [{ utility = "chores" }, { action = "move_to", to = "home" }]
    "#;
    let mut scene = Scene::with(&Registry::standard(), content);
    scene.trace().keep(10_000);
    scene.npc("doorman", 0.0, 0.0);
    scene.run(10.0);
    let acts = scene.trace().recent().into_iter().filter(|record| record.detail.kind() == "action_started");
    let lengths: Vec<usize> = acts.map(|act| scene.trace().why(act.id).len()).collect();
    assert!(lengths.len() > 10 && lengths.iter().all(|length| (2..=4).contains(length)), "{lengths:?}");
}

#[test]
fn why_not_names_a_branch_that_keeps_breaking_in_and_a_transition_that_always_comes_first() {
    let content = r#"
        archetypes.fidget.brain.reactive_selector = [{ cooldown = 0.5, wait = 0.2 }, { sequence = [{ wait = 2 }, "wander"] }]
        archetypes.hasty.brain.states = [
            { name = "a", transitions = [{ after = 1, to = "a" }, { after = 2, to = "b" }] },
            { name = "b", do = "wander" },
        ]
    "#;
    let mut scene = Scene::with(&Registry::standard(), content);
    scene.trace().keep(1);
    let npcs = [scene.npc("fidget", 0.0, 0.0), scene.npc("hasty", 9.0, 0.0)];
    scene.run(5.0);
    for (npc, reason) in npcs.into_iter().zip(["`wait 0.2 s` broke into its sequence", "always leaves `a` after 1 s"]) {
        let answer = scene.why_not(npc, "wander").unwrap().to_string();
        assert!(answer.contains(reason), "{answer}");
    }
}

#[test]
fn the_console_sets_a_list_of_any_kind() {
    let mut scene = Scene::with(&Registry::standard(), "facts = { stops = [], moods = [\"calm\"] }");
    let cook = scene.spawn(Npc::new("civilian").named("old, cook")).unwrap();
    for (fact, text, value) in [
        ("stops", "[[0, 0, 1], [5, 0, 0]]", Value::from(vec![[0.0, 0.0, 1.0], [5.0, 0.0, 0.0]])),
        ("stops", "[1, 2, 3]", vec![1, 2, 3].into()),
        ("stops", r#"["old, cook"]"#, vec![cook].into()),
        ("stops", r#"["inn", "well"]"#, vec!["inn", "well"].into()),
        ("moods", "[sad, glad]", vec!["sad", "glad"].into()),
        ("stops", "[]", Value::List(Vec::new())),
    ] {
        scene.console(&format!("ai_set_fact world {fact} {text}")).unwrap();
        scene.tick();
        assert_eq!(scene.snapshot().value(Subject::World, FactKey::new(fact)), Some(&value));
    }
    assert!(scene.console("ai_set_fact world stops [nobdy]").is_err());
}

#[test]
fn a_rewind_that_is_refused_is_not_reported_as_one() {
    let (mut scene, _) = kitchen();
    let mut rewinder = Rewinder::new();
    let remote = greenroom_agents::internal::RemoteControl::new(&scene.stage);
    rewinder.update(&mut scene.stage, &mut ()).unwrap();
    scene.tick();
    for (frame, has_gone_back) in [(5000, false), (30, true)] {
        assert!(remote.rewind(frame));
        assert_eq!(rewinder.update(&mut scene.stage, &mut ()).unwrap(), has_gone_back);
    }
}
