//! Actions that the game performs, and the blackboard.

use crate::scene::*;
use greenroom::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

fn swordsman() -> (Scene, EntityId) {
    let brain = "brain.selector = [{ action = 'swing', target = 'home', style = 'overhead' }, 'wander']";
    let scene = Scene::with(Registry::standard().game_action("swing"), &format!("[archetypes.it]\n{brain}"));
    let npc = scene.npc("it", 1.0, 2.0);
    (scene, npc)
}

fn requests(events: &[Event]) -> Vec<GameAction> {
    events
        .iter()
        .filter_map(|event| if let Event::GameAction(request) = event { Some(request.clone()) } else { None })
        .collect()
}

#[test]
fn a_game_action_carries_its_target_and_arguments_and_ends_as_the_game_says() {
    let (mut scene, npc) = swordsman();
    let [first] = &requests(&scene.run(1.0))[..] else { panic!() };
    assert_eq!(
        (first.npc, first.target, &*first.arguments),
        (npc, Some(scene.body(npc).position.into()), &json!({ "style": "overhead" }))
    );
    scene.finish_action(first.ticket, true).unwrap();
    let events = scene.run(0.5);
    assert_eq!(action_log(&events), ["-swing Succeeded", "+swing"]);

    scene.finish_action(first.ticket, true).unwrap();
    assert!(scene.run(0.5).is_empty(), "a late ticket doesn't end the next swing");
    scene.finish_action(requests(&events)[0].ticket, false).unwrap();
    assert_eq!(action_log(&scene.tick()), ["-swing Failed", "+wander"]);
}

#[test]
fn cancelling_is_an_event_and_a_ticket_outlives_its_npc_harmlessly() {
    let (mut scene, npc) = swordsman();
    let open = requests(&scene.tick())[0].ticket;
    scene.despawn(npc).unwrap();
    assert!(
        scene.tick().iter().any(|event| matches!(*event, Event::GameActionCancelled { ticket, .. } if ticket == open))
    );
    scene.finish_action(open, true).unwrap();
}

#[test]
fn loading_a_save_announces_open_tickets_again_and_changes_nothing_else() {
    let (mut scene, _) = swordsman();
    let open = requests(&scene.run(1.0));
    let mut loaded = scene.builder().load(&scene.save().unwrap()).unwrap();
    assert_eq!((requests(loaded.step(DT).unwrap().events()), requests(&scene.tick())), (open.clone(), Vec::new()));
    assert_eq!(loaded.state_hash().unwrap(), scene.state_hash().unwrap());
    loaded.finish_action(open[0].ticket, true).unwrap();
    assert_eq!(action_log(loaded.step(DT).unwrap().events()), ["-swing Succeeded"]);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Purse {
    coins: u32,
}

impl Datum for Purse {
    const NAME: &str = "purse";
}

#[test]
fn a_registered_fact_or_key_that_content_could_not_read_is_refused() {
    let mut registry = Registry::standard();
    registry.input("health", |_| 0.5);
    Content::standard(&registry).unwrap();
    registry.key(Key::<f32>::new("gender")).input("mood", |_| 0.0);
    registry.fact("state", "asleep");
    registry.fact("mood", 1.0);
    let error = Content::standard(&registry).unwrap_err().to_string();
    let clashes: Vec<&str> = error.lines().filter(|line| *line != "  --> the game's registry").collect();
    assert_eq!(
        clashes,
        [
            "the fact `mood` has the name of an input",
            "the fact `state` has the name of a standard blackboard entry",
            "the key `gender` has the name of a fact",
        ]
    );
}

#[test]
fn a_blackboard_holds_the_games_own_types_through_a_save_and_drops_the_despawned() {
    const PURSE: Key<Purse> = Key::new("purse");
    const FRIEND: Key<EntityId> = Key::new("friend");
    let mut registry = Registry::standard();
    registry.key(PURSE).key(FRIEND).verb("earn", |npc| {
        npc.set(PURSE, npc.get(PURSE).map(|purse| Purse { coins: purse.coins + 1 }));
        npc.get(keys::STATE).is_some_and(|state| state == "idle").into()
    });
    let mut scene = Scene::with(
        &registry,
        "[archetypes.it]\nbrain = { if = ['purse', 'friend'], sequence = ['earn', { wait = 0.8 }] }",
    );
    let (npc, friend) = (scene.npc("it", 0.0, 0.0), scene.player([50.0, 0.0, 0.0]));
    scene.set_blackboard(npc, PURSE, Purse { coins: 10 }).unwrap();
    scene.set_blackboard(npc, FRIEND, friend).unwrap();
    scene.run(1.5);
    scene.stage = scene.builder().load(&scene.save().unwrap()).unwrap();
    scene.run(1.0);
    scene.despawn(friend).unwrap();
    scene.run(3.0);
    assert_eq!(scene.view(npc).unwrap().get(PURSE), Some(Purse { coins: 13 }));
    let misfit = scene.set_blackboard(npc, Key::<f32>::new("friend"), 1.0).unwrap_err().to_string();
    assert!(misfit.contains("it is an entity, not a number"), "{misfit}");
}

#[test]
fn the_standard_entries_and_the_state_follow_what_the_npc_perceives() {
    const SEEN: Key<Name> = Key::new("seen");
    let mut registry = Registry::standard();
    registry.verb("note", |npc| {
        let numbers = [keys::ALERT_LEVEL, keys::TARGET_DISTANCE, keys::TIME_SINCE_SEEN, keys::PATH_LENGTH]
            .map(|key| npc.get(key).unwrap_or(-1.0));
        let flags = [keys::ENEMY_VISIBLE, keys::HAS_PATH].map(|key| npc.get(key).unwrap());
        npc.set(SEEN, Name::from(format!("{} {numbers:.0?} {flags:?}", npc.get(keys::STATE).unwrap())));
        Status::Running
    });
    let mut scene = Scene::with(&registry, "[archetypes.it]\nextends = 'statue'\nreflexes = []\nbrain = 'note'");
    let npc = scene.npc("it", 25.0, -4.0);
    let after = |scene: &mut Scene, seconds| {
        scene.run(seconds);
        scene.view(npc).unwrap().get(SEEN).unwrap()
    };
    assert_eq!(after(&mut scene, 0.2), "idle [0, -1, -1, 0] [false, false]");
    scene.stimulate(npc, Stimulus::new("sound")).unwrap();
    assert_eq!(after(&mut scene, 0.2), "alert [1, -1, -1, 0] [false, false]");
    let gunman = scene.gunman([25.0, 0.0, -1.0]);
    assert_eq!(after(&mut scene, 0.5), "combat [3, 3, 0, 0] [true, false]");
    scene.set_pose(gunman, [25.0, 0.0, 9.0], [0.0; 3]).unwrap();
    assert_eq!(after(&mut scene, 2.0), "alert [2, 3, 2, 0] [false, false]", "it knows only where he was");
    assert_eq!(after(&mut scene, 9.0), "idle [0, -1, -1, 0] [false, false]");
    let round = Node::action("patrol").with("route", [[25.0, 0.0, -24.0]]);
    scene.order(npc, Node::parallel([round, Node::action("note")])).unwrap();
    assert_eq!(after(&mut scene, 0.5), "patrolling [0, -1, -1, 20] [false, true]");
    scene.order(npc, Node::parallel([Node::action("flee").with("from", "home"), Node::action("note")])).unwrap();
    assert!(after(&mut scene, 0.5).starts_with("fleeing"));
}
