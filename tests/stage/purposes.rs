//! What content can say about purposes.

use crate::scene::*;
use crate::selectors::{FIRE, smoke, started};
use greenroom::*;

/// An event for `smoke`, with one goal for all in 30 m. `objectives` are under that, and each waits for `seconds`.
fn with_objectives(objectives: &[(&str, &str)], seconds: f32) -> Scene {
    let mut content = "facts = { skill = 0, size = 0, crew = [], tools = [] }
        occurrences.smoke = {}
        purposes.fire.on = 'smoke'
        purposes.'fire/fight'.candidates = 'neighbours'\n"
        .to_owned();
    for (name, keys) in objectives {
        content += &format!("purposes.'fire/fight/{name}' = {{ {keys} }}\n");
        content += &format!("purposes.'fire/fight/{name}/work'.do = {{ action = 'wait', seconds = {seconds} }}\n");
    }
    Scene::with(&Registry::standard(), &content)
}

fn crew<const N: usize>(scene: &Scene, skills: [f32; N]) -> [EntityId; N] {
    let mut x = 0.0;
    skills.map(|skill| {
        x += 2.0;
        scene.spawn(Npc::new("statue").at([x, 0.0, -20.0]).fact("skill", skill)).unwrap()
    })
}

/// The objective that each NPC serves, or an empty name.
fn jobs<const N: usize>(scene: &Scene, npcs: [EntityId; N]) -> [String; N] {
    npcs.map(|npc| {
        scene.view(npc).unwrap().purpose.map_or(String::new(), |it| it.split('/').nth(2).unwrap().to_owned())
    })
}

#[test]
fn the_best_candidates_fill_the_limited_places_and_the_dead_and_the_despawned_free_theirs() {
    let mut scene =
        with_objectives(&[("lead", "max = 2, criteria = [{ input = 'skill' }]"), ("watch", "priority = 0.1")], 60.0);
    let [a, b, c, d] = crew(&scene, [0.3, 0.9, 0.5, 0.7]);
    scene.raise(smoke(0.0)).unwrap();
    scene.run(0.5);
    assert_eq!(jobs(&scene, [a, b, c, d]), ["watch", "lead", "watch", "lead"]);

    scene.kill(b).unwrap();
    scene.run(1.5);
    assert_eq!(jobs(&scene, [a, c, d]), ["watch", "lead", "lead"]);
    scene.despawn(d).unwrap();
    scene.run(1.5);
    assert_eq!(jobs(&scene, [a, c]), ["lead", "lead"]);
    assert!(scene.purposes().iter().all(|purpose| ![Some(b), Some(d)].contains(&purpose.owner)));
}

#[test]
fn the_score_is_the_weighted_mean_times_the_bonus_for_more_criteria() {
    let criteria = "criteria = [{ input = 'skill', weight = 3 }, { input = 'health' }], priority = 2";
    let mut scene = with_objectives(
        &[
            ("lead", criteria),
            ("never", "criteria = [{ input = 'skill > 0.9', required = true }, { input = 'health' }], priority = 9"),
        ],
        60.0,
    );
    crew(&scene, [0.6]);
    scene.raise(smoke(0.0)).unwrap();
    scene.run(0.5);
    let lead = &scene.purposes()[2];
    assert_eq!(lead.address, "fire/fight/lead");
    assert!((lead.score - 2.0 * 0.7 * (1.0 + 2.0_f32.sqrt()) / 2.0).abs() < 1e-5, "{}", lead.score);
}

#[test]
fn subjects_are_read_live_and_an_occurrence_brings_its_own_data() {
    let mut scene =
        with_objectives(&[("chase", "if = 'occurrence.size > 2', until = 'instigator.health < 0.5'")], 60.0);
    let ([npc], arsonist) = (crew(&scene, [0.0]), scene.player([0.0, 0.0, -25.0]));
    scene.raise(smoke(0.0).instigator(arsonist).with("size", 1)).unwrap();
    scene.run(2.0);
    assert_eq!(scene.purposes(), []);
    scene.raise(smoke(0.0).instigator(arsonist).with("size", 3)).unwrap();
    scene.run(2.0);
    assert_eq!(jobs(&scene, [npc]), ["chase"]);
    scene.set_fact(arsonist, "health", 0.2).unwrap();
    assert_eq!(action_log(&scene.run(2.0)), ["-wait Cancelled"]);
    assert_eq!(scene.purposes(), []);
}

#[test]
fn the_same_occurrence_again_renews_its_event_and_one_with_other_subjects_starts_another() {
    let mut scene = with_objectives(&[("chase", "max = 1")], 60.0);
    crew(&scene, [0.0; 2]);
    let [first, second] = [-25.0, -26.0].map(|z| scene.player([0.0, 0.0, z]));
    let mut raise = |by| {
        scene.raise(Occurrence::new("smoke").instigator(by)).unwrap();
        started(&scene.run(2.0)).len()
    };
    assert_eq!([first, first, second].map(&mut raise), [4, 0, 4]);
}

#[test]
fn the_owner_supplies_the_candidates_and_the_extra_targets() {
    let content = "facts = { crew = [], tools = [] }
        occurrences.smoke = {}
        purposes.fire.on = 'smoke'
        purposes.'fire/fight'.candidates = 'crew'
        purposes.'fire/fight/fetch' = { for_each = 'patron.tools', max_each = 1, criteria = [{ input = 'distance', range = [0, 50], invert = true }] }
        purposes.'fire/fight/fetch/go'.do = { action = 'move_to', gait = 'run' }";
    let mut scene = Scene::with(&Registry::standard(), content);
    let [west, east, bystander] = [-2.0, 2.0, 0.0].map(|x| scene.npc("statue", x, -20.0));
    let tools = [12.0, -12.0].map(|x| scene.add(Entity::prop().at([x, 0.0, -20.0])).unwrap());
    let list = |ids: [EntityId; 2]| ids.map(Value::from).to_vec();
    let post = scene
        .add(Entity::prop().at([0.0, 0.0, -22.0]).fact("crew", list([west, east])).fact("tools", list(tools)))
        .unwrap();
    scene.raise(Occurrence::new("smoke").owner(post)).unwrap();
    scene.run(2.6);
    let [west, east, bystander] = [west, east, bystander].map(|npc| scene.body(npc).position.x);
    assert!(west < -7.0 && east > 7.0 && bystander.abs() < 0.1, "{west} {east} {bystander}");
}

#[test]
fn a_goal_waits_for_those_that_it_comes_after_and_nobody_serves_two_that_are_opposed() {
    let run = |key: &str| {
        let content = FIRE.replace("\"fire/warn\" = {", &format!("\"fire/warn\" = {{ {key} = 'douse',"));
        let mut scene = Scene::with(&Registry::standard(), &content);
        scene.npc("statue", 0.0, -20.0);
        scene.raise(smoke(0.0)).unwrap();
        let (early, late) = (started(&scene.run(0.5)), started(&scene.run(10.0)));
        assert_eq!(scene.purposes(), []);
        (early.contains(&"fire/warn".to_owned()), late.contains(&"fire/warn/shout".to_owned()))
    };
    assert_eq!(run("after"), (false, true));
    assert_eq!(run("opposed"), (true, false));
}

#[test]
fn a_behaviour_outranks_the_brain_yields_to_an_order_and_starts_again_afterwards() {
    let mut scene = Scene::with(&Registry::standard(), &format!("{FIRE}\n[archetypes.idler]\nbrain.wait = 100"));
    let npc = scene.npc("idler", 0.0, -20.0);
    let mut control_after = |seconds, act: &dyn Fn(&Scene)| {
        act(&scene);
        scene.run(seconds);
        scene.view(npc).unwrap().control.unwrap()
    };
    assert_eq!(control_after(0.2, &|_| {}), Control::Brain);
    assert_eq!(control_after(0.8, &|scene| scene.raise(smoke(0.0)).unwrap()), Control::Purpose);
    assert_eq!(control_after(3.0, &|scene| scene.order(npc, actions::Wait::new(3.2)).unwrap()), Control::Order);
    assert_eq!(control_after(0.5, &|_| {}), Control::Purpose);
    assert_eq!(control_after(10.0, &|_| {}), Control::Brain);
}

#[test]
fn an_activity_recruits_whoever_is_near_again_and_again() {
    let mut scene =
        Scene::with(&Registry::standard(), &format!("objects.brazier = {{ raises = 'smoke', every = 10 }}\n{FIRE}"));
    scene.npc("statue", 1.0, -20.0);
    scene.add(Entity::object("brazier").at([0.0, 0.0, -20.0])).unwrap();
    let pours = started(&scene.run(40.0)).iter().filter(|address| address.ends_with("pour")).count();
    assert_eq!(pours, 4);
}

#[test]
fn three_layers_do_as_well_as_four() {
    let content = "selectors.layers = ['alert', 'job', 'deed']
        occurrences.smoke = {}
        purposes.fire = { on = 'smoke', candidates = 'neighbours' }
        purposes.'fire/douse' = {}
        purposes.'fire/douse/pour'.do = { action = 'wait', seconds = 1 }";
    let mut scene = Scene::with(&Registry::standard(), content);
    scene.npc("statue", 0.0, -20.0);
    scene.raise(smoke(0.0)).unwrap();
    let events = scene.run(3.0);
    assert_eq!(started(&events), ["fire", "fire/douse", "fire/douse/pour"]);
    assert_eq!((action_log(&events).join(" "), scene.purposes().len()), ("+wait -wait Succeeded".to_owned(), 0));
}

#[test]
fn a_reload_that_drops_a_running_purpose_ends_it_and_frees_its_npcs() {
    let mut scene = Scene::with(&Registry::standard(), &FIRE.replace("seconds = 1", "seconds = 60"));
    let npc = scene.npc("statue", 0.0, -20.0);
    scene.raise(smoke(0.0)).unwrap();
    scene.run(0.5);
    assert!(scene.view(npc).unwrap().purpose.is_some());
    scene.reload(Sources::default().text("test.toml", CAST)).unwrap();
    scene.run(1.0);
    assert_eq!((scene.purposes().len(), scene.view(npc).unwrap().control), (0, None));
}

#[test]
fn mistakes_in_purposes_are_refused_at_load_and_in_occurrences_when_they_are_raised() {
    for (right, wrong, complaint) in [
        ("on = \"smoke\"", "on = \"smoek\"", "did you mean `smoke`"),
        ("\"fire/warn/shout\" =", "\"fire/wanr/shout\" =", "did you mean `fire/warn`"),
        ("{ do = { action = \"wait\", seconds = 2 } }", "{}", "needs `do`"),
        ("{ do = { action = \"wait\", seconds = 2 } }", "{ do = 'flee', max = 2 }", "has no `max`"),
        ("shout\" = { max = 1 }", "shout\" = { if = 'enemy_visible' }", "enemy_visible"),
        ("shout\" = { max = 1 }", "shout\" = { max = 0 }", "max"),
        ("shout\" = { max = 1 }", "shout\" = { for_each_range = 3 }", "how far `for_each` looks"),
        ("shout\" = { max = 1 }", "shout\" = { for_each = 'patron.health' }", "holds no targets"),
    ] {
        let error =
            Content::parse("fire.toml", &FIRE.replace(right, wrong), &Registry::standard()).unwrap_err().to_string();
        assert!(error.contains(complaint) && error.contains("fire.toml:"), "{error}");
    }
    let scene = Scene::with(&Registry::standard(), FIRE);
    let gone = scene.npc("statue", 0.0, 0.0);
    scene.despawn(gone).unwrap();
    for (occurrence, complaint) in [
        (Occurrence::new("smoek"), "did you mean `smoke`"),
        (smoke(f32::NAN), "must be finite"),
        (smoke(0.0).with("helth", 1), "did you mean `health`"),
        (smoke(0.0).owner(gone), "doesn't exist"),
    ] {
        let error = scene.raise(occurrence).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

fn outcomes(events: &[Event], address: &str) -> Vec<Outcome> {
    let outcome = |event: &Event| match event {
        Event::PurposeEnded { purpose, outcome, .. } if purpose.address == address => Some(*outcome),
        _ => None,
    };
    events.iter().filter_map(outcome).collect()
}

#[test]
fn an_objective_whose_behaviour_brings_about_its_end_has_succeeded() {
    let content = "facts.done = false
        occurrences.smoke = {}
        purposes.fire.on = 'smoke'
        purposes.'fire/fight'.candidates = 'neighbours'
        purposes.'fire/fight/douse'.until = 'done'
        purposes.'fire/fight/douse/pour' = { if = 'not done', do = { action = 'set_fact', fact = 'done', value = true } }";
    // Whether the end is noticed from below or by the objective's own check depends on when it comes.
    for pause in [0.0, 0.1, 0.2, 0.3] {
        let slow = content
            .replace("do = { action", &format!("do.sequence = [{{ wait = {pause} }}, {{ action"))
            .replace("true } }", "true }] }");
        let mut scene = Scene::with(&Registry::standard(), &slow);
        scene.npc("statue", 0.0, -20.0);
        scene.raise(smoke(0.0)).unwrap();
        assert_eq!(outcomes(&scene.run(2.0), "fire"), [Outcome::Succeeded], "{pause}");
    }
}

#[test]
fn an_occurrence_that_comes_again_just_as_its_event_ends_is_still_answered() {
    for frames in 55..115 {
        let mut scene = with_objectives(&[("douse", "")], 1.0);
        crew(&scene, [0.0]);
        scene.raise(smoke(0.0)).unwrap();
        let mut events: Vec<Event> = (0..frames).flat_map(|_| scene.tick()).collect();
        let was_at_work = scene.purposes().iter().any(|it| it.layer == 2);
        scene.raise(smoke(0.0)).unwrap();
        events.extend(scene.run(4.0));
        let jobs = outcomes(&events, "fire/fight/douse").len();
        assert!(jobs == 2 || was_at_work, "{frames}");
    }
}

#[test]
fn a_cooldown_repeats_a_job_only_under_a_purpose_that_has_an_end_of_its_own() {
    let jobs = |cooldown: f32, event: &str| {
        let content =
            FIRE.replace("carry\" = {", &format!("carry\" = {{ cooldown = {cooldown},")).replace("\"smoke\" }", event);
        let mut scene = Scene::with(&Registry::standard(), content.split("purposes.\"fire/warn\"").next().unwrap());
        scene.npc("statue", 0.0, -20.0);
        scene.raise(smoke(0.0)).unwrap();
        let jobs = started(&scene.run(20.0)).iter().filter(|address| address.ends_with("carry")).count();
        assert_eq!(scene.purposes(), []);
        jobs
    };
    // A second's work, and the first of the offers, one a second, after the cooldown.
    assert_eq!([jobs(0.0, "'smoke' }"), jobs(1.5, "'smoke' }"), jobs(1.5, "'smoke', timeout = 11 }")], [1, 1, 4]);
}

#[test]
fn a_goal_runs_for_each_of_its_targets_at_once_and_one_that_finds_nobody_says_so() {
    let content = FIRE.replace("douse\" = {", "douse\" = { for_each = 'players', max = 3,");
    let mut scene = Scene::with(&Registry::standard(), &content);
    let unanswered = scene.trace().subscribe(trace::Filter::all().kinds(["unanswered"]));
    (0..4).for_each(|at| _ = scene.player([at as f32, 0.0, -20.0]));
    scene.raise(smoke(0.0)).unwrap();
    let sentence =
        |events: Vec<Event>| (started(&events).len(), unanswered.try_iter().last().unwrap().detail.to_string());
    assert_eq!(
        sentence(scene.run(1.0)),
        (6, "selector/objective starts nothing for fire/warn: no candidates".to_owned())
    );
}

#[test]
fn an_objective_with_many_targets_holds_up_the_next_event_only_for_its_scoring() {
    let mut scene = with_objectives(&[("help", "for_each = 'neighbours', max = 1, max_each = 1")], 60.0);
    (0..100).for_each(|at| _ = scene.npc("statue", (at % 10) as f32, (at / 10) as f32 - 25.0));
    scene.raise(smoke(0.0)).unwrap();
    scene.tick();
    scene.raise(smoke(1000.0)).unwrap();
    // 100 candidates with 99 targets each, at 500 a frame and the rest of the last candidate that is begun.
    let frames = (1..100).find(|_| started(&scene.tick()).contains(&"fire".to_owned()));
    assert!((16..=20).contains(&frames.unwrap()), "{frames:?}");
}

#[test]
fn with_more_activities_than_the_queue_holds_each_still_gets_its_turn() {
    let content =
        format!("selectors.per_frame = 100000\nobjects.brazier = {{ raises = 'smoke', every = 0.5 }}\n{FIRE}");
    let mut scene = Scene::with(&Registry::standard(), &content);
    (0..1500).for_each(|at| _ = scene.add(Entity::object("brazier").at([at as f32 / 30.0, 0.0, -20.0])).unwrap());
    let owners =
        scene.run(6.0).into_iter().filter_map(|it| if let Event::PurposeStarted(it) = it { it.owner } else { None });
    assert_eq!(owners.collect::<std::collections::BTreeSet<_>>().len(), 1500);
}

#[test]
fn a_goal_takes_an_npc_from_a_lesser_one_unless_the_two_are_allied() {
    let is_taken = |keys: &str| {
        let content = FIRE.replace("\"fire/warn\" = {", &format!("\"fire/warn\" = {{ {keys}"));
        let content = content.replace("shout\" = {", "shout\" = { priority = 5,");
        let mut scene = Scene::with(&Registry::standard(), &content);
        scene.npc("statue", 0.0, -20.0);
        scene.raise(smoke(0.0)).unwrap();
        outcomes(&scene.run(0.5), "fire/douse/carry").contains(&Outcome::Cancelled)
    };
    assert_eq!([is_taken(""), is_taken("allied = 'douse',")], [true, false]);
}
