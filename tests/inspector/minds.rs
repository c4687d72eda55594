//! What the inspector shows of a mind, and of the content.

use crate::client::*;
use greenroom::*;
use serde_json::{Value, json};

const CONTENT: &str = r#"
    facts = { is_night = false, hunger = 0.5 }
    archetypes.cook.brain.reactive_selector = [
        { tree = "sleep" },
        { sequence = [{ wait = 0.1 }, { parallel = [{ wait = 0.1 }, { utility = "needs" }] }, { wait = 2 }] },
        { wait = 3 },
    ]
    trees.sleep = { while = "is_night", wait = 9 }
    action_sets.needs = [
        { name = "eat", do = { wait = 50 }, considerations = [{ input = "hunger", curve = "square" }] },
        { name = "idle", do = { wait = 60 }, priority = 0.1 },
    ]
"#;

fn cook(client: &Client) -> Value {
    client.ask("npc", json!({ "name": "cook" }))
}

#[test]
fn a_tree_shows_how_each_node_stands_and_a_score_has_its_curve() {
    let mut stage = stage(CONTENT, &Registry::standard());
    stage.spawn(Npc::new("cook").named("cook")).unwrap();
    let client = Client::attached_to(&stage);
    run(&mut stage, 130);
    let view = cook(&client);
    let rows = json!([
        [0, "", "reactive selector", "running"],
        [1, "sleep", "while", "failed"],
        [2, "", "is_night", "false"],
        [1, "", "sequence", "running"],
        [2, "", "wait 0.1 s", "succeeded"],
        [2, "", "parallel", "running"],
        [3, "", "wait 0.1 s", "succeeded"],
        [3, "", "utility: needs", "running"],
        [4, "", "eat", "running"],
        [5, "", "wait 50 s", "running"],
        [2, "", "wait 2 s", "idle"],
        [1, "", "wait 3 s", "idle"],
    ]);
    assert_eq!(view["portrait"]["tree"], rows);
    let eat = &view["scores"]["rivals"][0];
    assert_eq!((&eat["action"], &eat["score"], &eat["running"]), (&json!("eat"), &json!(0.25), &json!(true)));
    assert_eq!([0, 12, 24].map(|at| eat["factors"][0]["curve"]["values"][at].as_f64().unwrap()), [0.0, 0.25, 1.0]);
}

#[test]
fn a_condition_that_panics_only_when_it_is_looked_at_harms_nothing() {
    let mut registry = Registry::standard();
    registry.condition("is_cursed", |_| panic!("cursed"));
    let mut stage =
        stage(r#"archetypes.cook.brain.selector = [{ wait = 99 }, { if = "is_cursed", wait = 1 }]"#, &registry);
    stage.spawn(Npc::new("cook").named("cook")).unwrap();
    let client = Client::attached_to(&stage);
    assert!((0..5).all(|_| !stage.step(DT).unwrap().events().iter().any(|it| matches!(it, Event::Fault { .. }))));
    assert!(cook(&client)["portrait"]["tree"].to_string().contains("panics"));
}

#[test]
fn why_leads_from_the_aim_to_the_pose_and_later_to_the_tactic() {
    let mut stage = bakery();
    let client = Client::attached_to(&stage);
    run(&mut stage, 5);
    threaten(&stage);
    run(&mut stage, 100);
    let [posing, coping] = [0.2, 1.6].map(|at| client.ask("npc", json!({ "name": "baker", "at": at })));
    assert_eq!(each(&posing["why"]["steps"], "/entry/kind"), ["message", "threat_event", "reflex"]);
    assert_eq!(each(&coping["why"]["steps"], "/entry/kind"), ["message", "threat_event", "tactic", "action_started"]);
    assert_eq!(each(&posing["mail"], "/text"), ["player aims at baker"]);
    assert!(each(&coping["portrait"]["memories"], "/what").contains(&"was threatened by player"));

    let messages = |filter: Value| {
        let mut all = json!({ "words": "", "everything": false });
        all.as_object_mut().unwrap().extend(filter.as_object().unwrap().clone());
        client.ask("messages", all)["rows"].clone()
    };
    assert_eq!(each(&messages(json!({ "actor": "baker", "words": "AIMS" })), "/entry/from"), ["game"]);
    assert_eq!(messages(json!({ "actor": "nobody" })), json!([]));
    let reflex = &messages(json!({ "label": "reflex", "everything": true }))[0]["entry"]["id"];
    assert_eq!(client.ask("why", json!({ "id": reflex })), posing["why"]);
}

#[test]
fn a_state_machine_shows_its_states_and_a_planner_its_goal_and_steps() {
    let content = r#"
        facts = { flour = 0, has_bread = false, is_night = false }
        planners.bake.goals = [{ name = "bread", wants = "has_bread" }]
        planners.bake.steps = [
            { name = "fetch", effects = "flour += 1", do.wait = 0.1 },
            { name = "knead", needs = "flour >= 1", effects = "has_bread = true", do = { action = "wait", seconds = 9 } },
        ]
        archetypes.cook.brain.states = [
            { name = "day", do.plan = "bake", transitions = [{ if = "is_night", to = "night" }] },
            { name = "night" },
        ]
    "#;
    let mut stage = stage(content, &Registry::standard());
    stage.spawn(Npc::new("cook").named("cook")).unwrap();
    let client = Client::attached_to(&stage);
    run(&mut stage, 60);
    let rows = json!([
        [0, "", "state machine", "running"],
        [1, "", "day", "running"],
        [2, "", "plan: bake", "running"],
        [3, "", "goal: bread", "running"],
        [4, "", "fetch", "succeeded"],
        [4, "", "knead", "running"],
        [5, "", "wait", "running"],
        [2, "", "to night, if is_night", "false"],
        [1, "", "night", "idle"],
    ]);
    assert_eq!(cook(&client)["portrait"]["tree"], rows);
}

#[test]
fn a_known_deed_shows_who_told_whom() {
    let content = "occurrences.theft.deed.seen_within = 1
        archetypes.cook = { faction = 'townsfolk', gossip.every = 0.2 }";
    let mut stage = stage(content, &Registry::standard());
    let [ann, ..] = [("ann", -2.5), ("bo", 0.0), ("cook", 2.5)]
        .map(|(name, x)| stage.spawn(Npc::new("cook").named(name).at([x, 0.0, 0.0])).unwrap());
    let client = Client::attached_to(&stage);
    run(&mut stage, 5);
    stage.raise(Occurrence::new("theft").target(ann)).unwrap();
    run(&mut stage, 100);
    let deeds = &cook(&client)["portrait"]["deeds"];
    assert_eq!(each(deeds, "/what"), ["theft by someone to ann, 0.0 hours ago: from bo, who had it from ann"]);
}

#[test]
fn a_query_leaves_every_point_on_the_map_with_its_score_and_a_wall_cuts_a_cone_short() {
    let content = r#"
        blackboard.spot = "position"
        archetypes.cook.brain.sequence = [{ action = "find", query = "near", into = "spot" }, { wait = 9 }]
        [queries.near]
        generate.grid = { radius = 2.1, spacing = 1 }
        per_frame = 5
        tests = ["distance < 1.5"]
        scorers = [{ input = "distance", range = [0, 2] }]
    "#;
    let mut stage = stage(content, &Registry::standard());
    stage.spawn(Npc::new("cook").named("cook").at([4.0, 0.0, 0.0])).unwrap();
    let client = Client::attached_to(&stage);
    run(&mut stage, 10);
    let map = client.ask("map", json!({ "rect": [-9, -9, 9, 9], "selected": "cook" }));
    let mut scores: Vec<String> =
        map["marks"]["queries"][0]["points"].as_array().unwrap().iter().map(|it| it[1].to_string()).collect();
    scores.sort();
    assert_eq!(scores, [&["0.0"][..], &["0.5"; 4], &["0.71"; 4], &["null"; 4]].concat());
    let core = map["figures"][0]["mind"]["cones"][1].as_array().unwrap();
    assert_eq!([0, 30].map(|ray| core[ray][2].as_f64().unwrap()), [21.21, 6.0]);
}

#[test]
fn the_content_is_searched_by_words_and_tags_and_follows_a_reload() {
    let mut stage = stage(CONTENT, &Registry::standard());
    let client = Client::attached_to(&stage);
    let found =
        |words: &str, tags: Value| client.ask("content", json!({ "words": words, "tags": tags }))["exhibits"].clone();
    assert_eq!(each(&found("IS_night", json!({})), "/name"), ["is_night", "sleep"]);
    assert_eq!(each(&found("", json!({ "file": "test.toml", "section": "archetypes" })), "/name"), ["cook"]);

    let talk = "locale en: English\nactor cook: Cook\n=== soup\n    | tag place: kitchen\ncook: Too much salt.\n";
    stage.reload(Sources::default().text("test.toml", CONTENT).dialogue("a.talk", talk)).unwrap();
    run(&mut stage, 1);
    assert!(each(&found("salt", json!({ "place": "kitchen" })), "/text")[0].contains("cook: Too much salt."));
    assert_eq!(found("salt", json!({ "place": "street" })), json!([]));
    run(&mut stage, 60);
    stage.reload(Sources::default().text("test.toml", CONTENT)).unwrap();
    run(&mut stage, 1);
    let totals =
        [0.5, 9.0].map(|at| client.ask("content", json!({ "at": at, "words": "salt", "tags": {} }))["total"].clone());
    assert_eq!(totals, [1, 0]);
}

#[test]
fn a_brain_of_the_games_own_shows_its_rows_inside_a_tree() {
    let content = r#"archetypes.cook.brain = { timeout = 99, machine = [
        { name = "chop", do = { wait = 0.1 }, then = "stir" },
        { name = "stir", do.sequence = [{ action = "wait", seconds = 50 }, { wait = 1 }], then = "chop" },
    ] }"#;
    let mut stage = stage(content, Registry::standard().brain("machine", crate::machine::Machine::load));
    stage.spawn(Npc::new("cook").named("cook")).unwrap();
    let client = Client::attached_to(&stage);
    run(&mut stage, 130);
    let rows = json!([
        [0, "", "timeout 99 s", "running"],
        [1, "", "machine", "running"],
        [2, "", "chop", "idle"],
        [2, "", "stir", "running"],
        [3, "", "sequence", "running"],
        [4, "", "wait seconds=50", "running"],
        [4, "", "wait 1 s", "idle"],
    ]);
    assert_eq!(cook(&client)["portrait"]["tree"], rows);
}
