//! The selector actors: the way that work goes through them, their limits and their faults.

use crate::scene::*;
use greenroom::trace::{Detail, Record};
use greenroom::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// A fire has two goals, and each of those an objective for one NPC near it.
pub const FIRE: &str = r#"
    occurrences.smoke = {}
    purposes.fire = { on = "smoke" }
    purposes."fire/douse" = { candidates = "neighbours", range = 4 }
    purposes."fire/douse/carry" = { max = 1 }
    purposes."fire/douse/carry/pour" = { do = { action = "wait", seconds = 1 } }
    purposes."fire/warn" = { candidates = "neighbours", range = 4 }
    purposes."fire/warn/shout" = { max = 1 }
    purposes."fire/warn/shout/yell" = { do = { action = "wait", seconds = 2 } }
"#;

pub fn smoke(x: f32) -> Occurrence {
    Occurrence::new("smoke").at([x, 0.0, -20.0])
}

/// A scene with two NPCs at each of these places.
fn brigades(registry: &Registry, content: &str, places: &[f32]) -> Scene {
    let mut scene = Scene::with(registry, content);
    for x in places.iter().flat_map(|x| [x - 1.0, x + 1.0]) {
        scene.npc("statue", x, -20.0);
    }
    scene.trace().keep(1_000_000);
    scene.tick();
    scene
}

fn outline(record: &Record) -> String {
    match &record.detail {
        Detail::Message { from, to, kind, .. } => format!("{from} > {to}: {kind}"),
        Detail::PurposeStarted { actor, address, .. } => format!("{actor} +{address}"),
        Detail::PurposeEnded { actor, address, outcome, .. } => format!("{actor} -{address} {outcome:?}"),
        Detail::ActionStarted { npc, action, .. } => format!("{npc} +{action}"),
        other => other.kind().to_owned(),
    }
}

pub fn started(events: &[Event]) -> Vec<String> {
    let address =
        |event: &Event| if let Event::PurposeStarted(it) = event { Some(it.address.to_string()) } else { None };
    events.iter().filter_map(address).collect()
}

#[test]
fn one_occurrence_goes_down_through_all_four_selectors_to_actions_and_its_completion_comes_back_up() {
    let mut scene = brigades(&Registry::standard(), FIRE, &[0.0]);
    scene.raise(smoke(0.0)).unwrap();
    let events = scene.run(10.0);
    let records = scene.trace().recent();
    let chain_to = |last: &str| {
        let record = records.iter().rfind(|record| outline(record) == last).unwrap_or_else(|| panic!("no {last}"));
        scene.trace().why(record.id).iter().map(outline).collect::<Vec<_>>()
    };

    let down = [
        "game > selector/event: occurrence",
        "selector/event +fire",
        "selector/event > selector/goal: chosen",
        "selector/goal +fire/warn",
        "selector/goal > selector/objective: chosen",
        "selector/objective +fire/warn/shout",
        "selector/objective > selector/behaviour: chosen",
        "selector/behaviour +fire/warn/shout/yell",
        "selector/behaviour > statue-1: serve",
    ];
    let up = [
        "statue-1 > selector/behaviour: completed",
        "selector/behaviour -fire/warn/shout/yell Succeeded",
        "selector/behaviour > selector/objective: completed",
        "selector/objective -fire/warn/shout Succeeded",
        "selector/objective > selector/goal: completed",
        "selector/goal -fire/warn Succeeded",
        "selector/goal > selector/event: completed",
        "selector/event -fire Succeeded",
    ];
    assert_eq!(chain_to("statue-1 +wait"), [&down[..], &["statue-1 +wait"]].concat());
    assert_eq!(chain_to(up[7]), [&down[..], &up].concat());
    let ended = events.iter().filter(|event| matches!(event, Event::PurposeEnded { .. })).count();
    assert_eq!((started(&events).len(), scene.purposes().len()), (ended, 0));
}

#[test]
fn with_several_events_at_once_each_is_handed_all_the_way_out_before_the_next_whatever_the_budget() {
    let each = ["fire", "fire/douse", "fire/douse/carry", "fire/warn", "fire/warn/shout"];
    for per_frame in [500, 7] {
        let places = [-20.0, 0.0, 20.0];
        let mut scene = brigades(&Registry::standard(), &format!("selectors.per_frame = {per_frame}\n{FIRE}"), &places);
        places.into_iter().for_each(|x| scene.raise(smoke(x)).unwrap());
        let frames: Vec<Vec<String>> = (0..30).map(|_| started(&scene.tick())).collect();
        let upper: Vec<&String> = frames.iter().flatten().filter(|address| address.split('/').count() < 4).collect();
        assert_eq!(upper, each.repeat(3), "{per_frame}");
        assert_eq!(frames[0].len() == 15, per_frame == 500, "{frames:?}");
    }
}

#[test]
fn a_flood_of_occurrences_is_bounded_and_starves_no_behaviour() {
    let flood = format!("{FIRE}\npurposes.'fire/douse/carry'.until = 'health < 0'")
        .replace("purposes.\"fire/douse/carry\" = { max = 1 }", "purposes.'fire/douse/carry'.max = 1");
    let mut scene = brigades(&Registry::standard(), &flood, &[0.0]);
    scene.raise(smoke(0.0)).unwrap();
    scene.tick();
    let mut pours = 0;
    for frame in 0..300 {
        (0..400).for_each(|at| scene.raise(smoke(1000.0 + (frame * 400 + at) as f32)).unwrap());
        let started = started(&scene.tick());
        assert!(started.len() <= 500, "{}", started.len());
        pours += started.iter().filter(|address| address.ends_with("pour")).count();
    }
    // A pour takes a second and a few frames of mail, so five begin in five seconds.
    assert_eq!(pours, 5);
    assert!(scene.summary().dead_letters > 50_000);
}

#[test]
fn a_chain_of_occurrences_ends_at_its_limit() {
    let content = r#"
        selectors.max_chain = 3
        occurrences.ping = {}
        purposes.rally = { on = "ping" }
        purposes."rally/play" = { candidates = "neighbours" }
        purposes."rally/play/serve" = { if = "distance_to(instigator) > 0.1" }
        purposes."rally/play/serve/hit" = { do = { action = "raise", occurrence = "ping" } }
    "#;
    let mut scene = brigades(&Registry::standard(), content, &[0.0]);
    scene.raise(Occurrence::new("ping").instigator(scene.find("statue-1").unwrap())).unwrap();
    let rallies = started(&scene.run(20.0)).iter().filter(|address| *address == "rally").count();
    assert_eq!((rallies, scene.summary().dead_letters, scene.purposes().len()), (4, 1, 0));
}

#[test]
fn a_panic_in_any_selector_loses_no_running_purpose_and_the_stage_goes_on() {
    for (layer, address) in [
        ("event", "fire"),
        ("goal", "fire/warn"),
        ("objective", "fire/warn/shout"),
        ("behaviour", "fire/warn/shout/yell"),
    ] {
        let (mut registry, is_broken) = (Registry::standard(), Arc::new(AtomicBool::new(false)));
        let switch = is_broken.clone();
        registry.condition("sound", move |_| !switch.load(SeqCst) || panic!("on purpose"));
        let content = FIRE
            .replace("seconds = 1", "seconds = 8")
            .replace("seconds = 2", "seconds = 8")
            .replace("purposes.fire =", "purposes.\"fire\" =")
            .replace(
                &format!("\"{address}\" = {{"),
                &format!("\"{address}\" = {{ if = 'sound', until = 'not sound', timeout = 20,"),
            );
        let mut scene = brigades(&registry, &content, &[0.0, 20.0]);
        scene.raise(smoke(0.0)).unwrap();
        scene.run(0.5);
        let before = scene.purposes();
        assert_eq!(before.len(), 7);

        is_broken.store(true, SeqCst);
        let events = scene.run(4.0);
        let is_fault = |it: &&Event| matches!(it, Event::ActorFault { actor, message, .. } if *actor == format!("selector/{layer}").as_str() && message == "on purpose");
        assert!(events.iter().filter(is_fault).count() >= 15, "{layer}");
        assert_eq!(scene.purposes(), before, "{layer}");

        is_broken.store(false, SeqCst);
        scene.raise(smoke(20.0)).unwrap();
        assert_eq!(started(&scene.run(0.5)).len(), 7, "{layer}");
        scene.run(100.0);
        assert_eq!(scene.purposes(), [], "{layer}");
    }
}

#[test]
fn a_stage_that_is_saved_and_loaded_in_every_frame_runs_its_purposes_as_one_that_is_not() {
    let content = format!("selectors.per_frame = 3\n{FIRE}");
    let [mut whole, mut broken] = [(); 2].map(|()| brigades(&Registry::standard(), &content, &[0.0, 20.0]));
    [&whole, &broken].iter().for_each(|scene| [0.0, 20.0].into_iter().for_each(|x| scene.raise(smoke(x)).unwrap()));
    for frame in 0..420 {
        broken.stage =
            broken.builder().load(&Save::from_bytes(&broken.save().unwrap().to_bytes().unwrap()).unwrap()).unwrap();
        assert_eq!(whole.tick(), broken.tick(), "{frame}");
        assert_eq!(whole.state_hash().unwrap(), broken.state_hash().unwrap(), "{frame}");
    }
    assert_eq!(whole.purposes(), []);
}
