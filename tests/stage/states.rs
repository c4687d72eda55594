//! Hierarchical state machines, and tactics of the content's own.

use crate::scene::*;
use greenroom::trace::{Detail, Filter};
use greenroom::*;

const BAKER: &str = r#"
    facts = { is_night = false, loaves = 0, flour = 0 }
    stimuli.bell = {}
    action_sets.rest = [{ name = "doze", do.wait = 50 }]
    planners.bake.goals = [{ name = "bread", wants = "loaves >= 1" }]
    planners.bake.steps = [
        { name = "fetch", effects = "flour += 1", do.states = [{ name = "walking", do.wait = 0.5, transitions = [{ on = "succeeded", end = "success" }] }] },
        { name = "knead", needs = "flour >= 1", effects = ["flour -= 1", "loaves += 1"], do.wait = 0.5 },
    ]
    [[archetypes.baker.brain.states]]
    name = "day"
    do = { action = "face", target = [9, 0, 0], keep = true }
    transitions = [{ if = "is_night", to = "night" }, { on = "bell", to = "serving" }]
    states = [
        { name = "baking", do.plan = "bake", transitions = [{ on = "ended", to = "waiting" }] },
        { name = "waiting" },
        { name = "serving", do.wait = 9, transitions = [{ after = "1 + loaves", to = "waiting" }] },
    ]
    [[archetypes.baker.brain.states]]
    name = "night"
    do.sequence = [{ utility = "rest" }]
    transitions = [{ if = "not is_night", to = "day" }]
"#;

#[test]
fn states_change_on_ends_stimuli_time_and_conditions_with_every_kind_of_brain_inside() {
    let [plain, saved] = [false, true].map(|saves| {
        let mut scene = Scene::on(FIELD.clone(), BAKER);
        let baker = scene.npc("baker", 0.0, 0.0);
        let (mut entered, mut log) = (Vec::new(), Vec::new());
        for tenth in 0..70 {
            let records = scene.trace().subscribe(Filter::all().kinds(["state_entered"]));
            match tenth {
                20 => scene.stimulate(baker, Stimulus::new("bell")).unwrap(),
                50 | 60 => scene.set_fact(baker, "is_night", tenth == 50).unwrap(),
                _ => {}
            }
            log.extend(action_log(&scene.run(0.1)));
            for record in records.try_iter() {
                let Detail::StateEntered { state, .. } = record.detail else { unreachable!() };
                entered.push(format!("{state} at {}", record.time.round()));
            }
            if saves {
                scene.save_and_load();
            }
        }
        (entered, log, scene.state_hash().unwrap())
    });
    assert_eq!(plain, saved);
    let expected = [
        "baking at 0",
        "walking at 0",
        "waiting at 1",
        "serving at 2",
        "waiting at 4",
        "night at 5",
        "baking at 6",
        "waiting at 6",
    ];
    assert_eq!(plain.0, expected);
    // The outer state's node runs on through the changes inside it.
    assert_eq!(plain.1, ["+face", "-face Cancelled", "+face"]);
}

#[test]
fn a_reload_that_leaves_a_machine_as_it_is_leaves_the_npc_in_its_state() {
    let mut scene = Scene::on(FIELD.clone(), BAKER);
    scene.npc("baker", 0.0, 0.0);
    scene.run(0.7);
    let records = scene.trace().subscribe(Filter::all().kinds(["state_entered"]));
    for (content, expected) in
        [(BAKER.replace("wait = 50", "wait = 60"), "waiting"), (BAKER.replace("wait = 9", "wait = 8"), "baking")]
    {
        scene.reload(Sources::default().text("cast.toml", CAST).text("test.toml", &content)).unwrap();
        scene.run(1.0);
        let first = records.try_iter().map(|record| record.detail.to_string()).collect::<Vec<_>>().remove(0);
        assert!(first.contains(expected), "{first}");
    }
}

#[test]
fn mistakes_in_a_machine_are_reported_with_their_line() {
    for (second, message) in [
        ("{ name = 'b', transitions = [{ to = 'a' }] }", "the state `b` can't be reached"),
        ("{ name = 'a' }", "already has a state `a`"),
        ("{ name = 'idle', transitions = [{ to = 'idel' }] }", "did you mean `idle`?"),
        ("{ name = 'b', transitions = [{ on = 'gunshit', to = 'a' }] }", "did you mean `gunshot`?"),
        ("{ name = 'b', transitions = [{ on = 'failed', to = 'a' }] }", "has no `do`"),
        ("{ name = 'b', transitions = [{ after = 1 }] }", "either `to`"),
        ("{ name = 'b', transitons = [] }", "did you mean `transitions`?"),
    ] {
        let content = format!("archetypes.x.brain.states = [{{ name = 'a' }},\n{second}]");
        let error = Content::parse("test.toml", &content, &Registry::standard()).unwrap_err().to_string();
        assert!(error.contains("test.toml:2") && error.contains(message), "{error}");
    }
}

#[test]
fn a_tactic_of_the_contents_own_is_weighed_beside_the_standard_ones() {
    let content = "facts.courage = 0
        archetypes.drover = { faction = 'townsfolk', tactics = 'stubborn', reflexes = [] }
        tactics.stubborn.flee = { do = 'flee', weight = 0.5 }
        tactics.stubborn.own.fight_back = { do = { action = 'attack', range = 4 }, considerations = [{ input = 'courage' }] }";
    for (courage, gap, expected) in [(0.2, 3.0, &["flee"][..]), (0.9, 3.0, &["own"]), (0.9, 9.0, &["own", "flee"])] {
        let mut scene = Scene::on(FIELD.clone(), content);
        scene.spawn(Npc::new("drover").fact("courage", courage)).unwrap();
        scene.gunman([0.0, 0.0, gap]);
        let tactic = |event| if let Event::Tactic { tactic, .. } = event { Some(tactic.key()) } else { None };
        assert_eq!(scene.run(1.0).into_iter().filter_map(tactic).collect::<Vec<_>>(), expected);
        scene.save_and_load();
    }
}
