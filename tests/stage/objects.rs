//! Smart objects, their slots, and controllers.

use crate::scene::*;
use greenroom::*;

const CONTENT: &str = r#"
    facts = { pawns = [], fed = false, mine = {} }
    objects.bed = { offers = ["sleeping"], range = 10, slots = [[0, 0, 1]] }
    objects.cake = { offers = ["eating"], range = 0 }
    objects.quarry = { ring = { slots = 3, radius = 1.5 } }
    action_sets.sleeping = [{ do = { action = "use_object", seconds = 1000 } }]
    action_sets.eating = [{ name = "eat", if = "not fed", priority = 2, do.sequence = ["use_object", { action = "set_fact", fact = "fed", value = true }] }]
    archetypes.villager = { extends = "statue", brain.utility = [] }
    trees.rally = { action = "move_to", within = 3, gait = "run" }

    [archetypes.thug]
    extends = "statue"
    facts = { pawns = [] }
    [trees.mob]
    repeat = "forever"
    selector = [
        { claim = "target", cooldown = 3, sequence = [{ action = "move_to", to = "slot", gait = "run" }, { action = "attack", range = 2.5 }] },
        { action = "follow", distance = 5, timeout = 0.5, optional = true },
    ]

    [archetypes.squad]
    body = false
    faction = "townsfolk"
"#;

fn scene() -> Scene {
    let (top, tables) = CONTENT.split_once("[archetypes.thug]").unwrap();
    let sources = Sources::default().text("top", top).text("tables", &format!("{CAST}\n[archetypes.thug]{tables}"));
    Scene::of(Content::new(&sources, &Registry::standard()).unwrap())
}

fn users(events: &[Event]) -> Vec<(EntityId, EntityId)> {
    events
        .iter()
        .filter_map(|event| if let Event::Using { npc, object, .. } = *event { Some((npc, object)) } else { None })
        .collect()
}

#[test]
fn an_object_offers_its_actions_to_whoever_nears_or_carries_it() {
    let mut scene = scene();
    let bed = scene.add(Entity::object("bed").facing([1.0, 0.0, 0.0])).unwrap();
    let cake = scene.add(Entity::object("cake").at([40.0, 0.0, 40.0])).unwrap();
    let [near, _far, _beside_cake, carrier] =
        [[5.0, 0.0], [12.0, 0.0], [40.0, 39.0], [-40.0, 0.0]].map(|[x, z]| scene.npc("villager", x, z));
    scene.set_fact(carrier, "carrying", vec![cake]).unwrap();
    assert_eq!(users(&scene.run(6.0)), [(carrier, cake), (near, bed)]);
    assert!(scene.body(near).position.distance([1.0, 0.0, 0.0].into()) < 0.01, "the slot turns with the bed");
    assert!(scene.add(Entity::object("bead")).unwrap_err().to_string().contains("did you mean `bed`?"));
}

#[test]
fn a_slot_has_one_holder_and_is_freed_however_that_one_goes() {
    let ways: [fn(&Scene, EntityId) -> Result<()>; 3] = [
        |scene, npc| scene.despawn(npc),
        |scene, npc| scene.kill(npc),
        |scene, npc| scene.order(npc, actions::MoveTo::new([-30.0, 0.0, 30.0])),
    ];
    for remove in ways {
        let mut scene = scene();
        let bed = scene.add(Entity::object("bed")).unwrap();
        let [first, second] = [4.0, 2.0].map(|x| scene.npc("villager", x, 3.0));
        assert_eq!(users(&scene.run(6.0)), [(first, bed)], "both asked in one frame, and the lower id won");
        remove(&scene, first).unwrap();
        assert_eq!(users(&scene.run(6.0)), [(second, bed)]);
        scene.despawn(bed).unwrap();
        scene.run(0.5);
        assert_eq!(scene.view(second).unwrap().action, None);
    }
}

#[test]
fn losing_the_race_for_a_slot_starts_no_cooldown() {
    let mut scene = scene();
    let bed = scene.add(Entity::object("bed")).unwrap();
    for x in [4.0, 2.0] {
        let nap = Node::action("wait").with("seconds", 1).with("claim", "mine").with("cooldown", 100);
        let npc = scene.spawn(Npc::new("statue").at([x, 0.0, 3.0]).fact("mine", bed)).unwrap();
        scene.order(npc, Node::sequence([nap.with("optional", true)]).with("repeat", "forever")).unwrap();
    }
    assert_eq!(action_log(&scene.run(5.0)).iter().filter(|entry| *entry == "-wait Succeeded").count(), 2);
}

#[test]
fn attackers_surround_a_moving_player_and_take_turns() {
    let mut scene = scene();
    let player = scene.add(Entity::player().fact("smart_object", "quarry")).unwrap();
    let thugs: Vec<_> = (0..7).map(|at| scene.npc("thug", at as f32 - 3.0, -8.0)).collect();
    let squad = scene.spawn(Npc::new("squad").at([900.0, 50.0, 0.0])).unwrap();
    scene
        .order(
            squad,
            Node::action("command")
                .with("pawns", "faction")
                .with("tree", "mob")
                .with("target", Reference::from(player)),
        )
        .unwrap();
    let (mut blows, mut most_at_once) = (Vec::new(), 0);
    for frame in 0..2700 {
        scene.set_pose(player, [0.0, 0.0, frame as f32 * 0.4 * DT], [0.0; 3]).unwrap();
        blows.extend(
            scene
                .tick()
                .iter()
                .filter_map(|event| if let Event::Attack { npc, .. } = *event { Some(npc) } else { None }),
        );
        let attacking = thugs.iter().filter(|&&thug| scene.view(thug).unwrap().action == Some("attack".into()));
        most_at_once = most_at_once.max(attacking.count());
    }
    let turns: Vec<_> = thugs.iter().map(|thug| blows.iter().filter(|npc| *npc == thug).count()).collect();
    assert!(most_at_once == 3 && turns.iter().all(|&count| count >= 2), "{most_at_once} at once, {turns:?}");
}

#[test]
fn a_controller_has_no_body_waits_for_its_pawns_and_lets_go_when_it_is_removed() {
    let mut scene = scene();
    let pawns = [0.0, 2.0, 4.0].map(|x| scene.npc("civilian", x, -10.0));
    let squad =
        scene.spawn(Npc::new("squad").at([0.0, 0.0, -8.0]).fact("pawns", pawns.map(Value::from).to_vec())).unwrap();
    let rally =
        |z: f32| Node::action("command").with("pawns", "pawns").with("tree", "rally").with("target", [0.0, 0.0, z]);
    scene.order(squad, rally(10.0)).unwrap();
    scene.run(1.0);
    assert!(scene.snapshot().near([0.0, 0.0, -8.0].into(), 50.0).all(|body| body.id != squad));
    assert_eq!(scene.view(pawns[0]).unwrap().control, Some(Control::Assignment));

    // The game's order outranks it, and the pawn then takes its assignment up again. The dead aren't waited for.
    scene.order(pawns[0], actions::Wait::new(3.0)).unwrap();
    scene.kill(pawns[1]).unwrap();
    let ended = scene.time_until(
        20.0,
        |event| matches!(*event, Event::OrderEnded { npc, outcome: Outcome::Succeeded, .. } if npc == squad),
    );
    assert!(
        (ended.unwrap() - 7.0).abs() < 0.3,
        "17 m at 4 m/s, 0.75 s to start and stop, and 3 s, less the first: {ended:?}"
    );

    scene.order(squad, rally(-60.0)).unwrap();
    scene.run(1.0);
    scene.despawn(squad).unwrap();
    scene.run(0.1);
    assert_eq!(scene.view(pawns[2]).unwrap().control, Some(Control::Brain));
}
