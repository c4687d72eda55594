//! NPCs that cross a border, and go on with what they were doing.

use crate::cluster::*;
use greenroom::actions::MoveTo;
use greenroom::nav::Chunk;
use greenroom::*;
use greenroom_zones::{Zone, ZoneMap};

#[test]
#[ignore = "needs nats-server"]
fn an_npc_takes_its_order_its_facts_and_its_friend_through_three_zones() {
    let mut world = Cluster::new(3, "");
    let friend = world.spawn(1, "person", "friend", -80.0, 0.0);
    let stage = world.stage(1);
    let baker = stage.spawn(Npc::new("person").at([-5.0, 0.0, 0.0]).fact("purse", 7.0)).unwrap();
    stage.set_blackboard(baker, Key::<EntityId>::new("friend"), friend).unwrap();
    stage.order(baker, MoveTo::new([110.0, 0.0, 9.0]).running()).unwrap();
    world.until("the order ends", |world| !world.order_endings().is_empty());
    world.run(1.0);

    assert_eq!(world.order_endings(), [(3, Outcome::Succeeded)]);
    assert_eq!(world.zones_with("person-1"), [3]);
    let stage = world.stage(3);
    let baker = stage.find("person-1").unwrap();
    let friend = stage.view(baker).unwrap().get(Key::<EntityId>::new("friend")).unwrap();
    assert_eq!(stage.snapshot().fact(baker, FactKey::new("purse")), 7.0);
    assert_eq!(stage.snapshot().name_or_id(friend), "friend");
    let totals = world.nodes.values().map(|node| [node.zone.sent(), node.zone.received()]);
    assert_eq!(totals.collect::<Vec<_>>(), [[1, 0], [1, 1], [0, 1]]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_tree_that_names_an_entity_goes_on_at_its_step_though_the_clocks_differ() {
    for ahead in [1, 2] {
        let mut world = Cluster::new(2, "");
        for _ in 0..500 {
            world.nodes.get_mut(&ahead).unwrap().stage.step(1.0).unwrap();
        }
        world.spawn(2, "person", "other", 30.0, 30.0);
        let host = world.spawn(1, "person", "host", -3.0, 5.0);
        let guest = world.spawn(1, "person", "guest", -10.0, 0.0);
        let steps = [MoveTo::new([-10.0, 0.0, -5.0]), MoveTo::new([10.0, 0.0, 0.0])].map(Node::from);
        let rest = [Node::wait(4.0), Node::action("face").with("target", Reference::from(host))];
        world.stage(1).order(guest, Node::sequence(steps.into_iter().chain(rest)).with("timeout", 60.0)).unwrap();

        world.until_in("guest", 2);
        let arrived_at = world.stage(2).snapshot().time();
        world.until("the order ends", |world| !world.order_endings().is_empty());
        // It has 9 m left at 1.4 m/s, and then its wait.
        let took = world.stage(2).snapshot().time() - arrived_at;
        assert!((10.0..13.0).contains(&took), "{took}");
        assert_eq!(world.order_endings(), [(2, Outcome::Succeeded)]);
        assert!(world.body(2, "guest").unwrap().facing.x < -0.8);
    }
}

const CHASES: &str = "
    factions.watch.hostile = ['outlaws']
    factions.outlaws = {}
    archetypes.thief = { faction = 'outlaws', tactics = 'none', reflexes = [], movement.run_speed = 4 }
    archetypes.constable = { faction = 'townsfolk', tactics = 'none', reflexes = [], movement.run_speed = 4.2, facts.purse = 1 }
    occurrences.theft = {}
    purposes.theft = { on = 'theft', while = 'instigator.purse > 0' }
    purposes.'theft/hue_and_cry' = { candidates = 'neighbours', range = 15 }
    purposes.'theft/hue_and_cry/give_chase' = { if = 'purse == 1' }
    purposes.'theft/hue_and_cry/give_chase/run' = { do = { action = 'follow', target = 'instigator', distance = 3 } }

    [archetypes.watchman]
    faction = 'watch'
    tactics = 'none'
    reflexes = []
    movement.run_speed = 4.2
    brain.reactive_selector = [
        { while = 'enemy_visible', sequence = [{ action = 'move_to', to = 'enemy', gait = 'run', within = 2 }, { wait = 0.2 }] },
        { wait = 60 },
    ]
";

/// Has a thief run from zone 1 into zone 3, and returns the farthest that the guard falls behind.
fn chase(world: &mut Cluster, guard: &str, mut check: impl FnMut(&View)) -> f32 {
    let guard = Npc::new(guard).named("guard").at([-28.0, 0.0, 0.0]).facing([1.0, 0.0, 0.0]);
    world.stage(1).spawn(guard).unwrap();
    let thief =
        world.stage(1).spawn(Npc::new("thief").named("thief").at([-22.0, 0.0, 0.0]).fact("purse", 5.0)).unwrap();
    world.step();
    world.stage(1).raise(Occurrence::new("theft").instigator(thief)).unwrap();
    world.run(2.0);
    world.stage(1).order(thief, MoveTo::new([130.0, 0.0, 20.0]).running()).unwrap();

    let mut farthest: f32 = 0.0;
    world.until("the thief has stopped", |world| {
        if let Some((guard, thief)) = world.place("guard").zip(world.place("thief")) {
            farthest = farthest.max(guard.distance(thief));
        }
        if let Some(stage) = world.zones_with("guard").first().map(|zone| world.stage(*zone)) {
            let guard = stage.find("guard").unwrap();
            if stage.snapshot().body(guard).is_some_and(|body| !body.is_mirror) {
                check(&stage.view(guard).unwrap());
            }
        }
        !world.order_endings().is_empty()
    });
    world.run(4.0);
    assert_eq!([world.zones_with("guard"), world.zones_with("thief")], [[3], [3]]);
    assert!(world.place("guard").unwrap().distance(world.place("thief").unwrap()) < 4.5);
    farthest
}

#[test]
#[ignore = "needs nats-server"]
fn a_guard_chases_a_thief_across_two_borders_without_losing_him() {
    let mut world = Cluster::new(3, CHASES);
    let mut frames = [0, 0];
    let farthest = chase(&mut world, "watchman", |view| {
        assert!(view.enemy.is_some());
        frames[usize::from(view.suspicions.iter().any(|suspicion| suspicion.visible))] += 1;
    });
    println!(
        "The guard fell at most {farthest:.1} m behind, and had the thief in sight in {} of {} frames.",
        frames[1],
        frames[0] + frames[1]
    );
    assert!(farthest < 12.0 && frames[0] == 0);
}

#[test]
#[ignore = "needs nats-server"]
fn a_purpose_goes_on_across_a_border_until_its_event_would_have_ended() {
    let mut world = Cluster::new(3, CHASES);
    let farthest = chase(&mut world, "constable", |view| assert_eq!(view.control, Some(Control::Purpose)));
    assert!(farthest < 12.0, "{farthest}");

    let stage = world.stage(3);
    stage.set_fact(stage.find("thief").unwrap(), "purse", 0.0).unwrap();
    world.run(1.0);
    let stage = world.stage(3);
    assert_eq!(stage.view(stage.find("guard").unwrap()).unwrap().purpose, None);
}

#[test]
#[ignore = "needs nats-server"]
fn each_zone_replays_alone_and_a_save_in_between_goes_on_exactly() {
    let mut world = Cluster::new(2, CHASES);
    for node in world.nodes.values_mut() {
        node.stage.start_recording().unwrap();
    }
    for number in 0..30 {
        let (zone, x) = if number % 2 == 0 { (1, -6.0) } else { (2, 6.0) };
        let npc = world.spawn(
            zone,
            ["civilian", "thief", "watchman"][number % 3],
            &format!("npc{number}"),
            x,
            number as f32 - 15.0,
        );
        world.stage(zone).order(npc, MoveTo::new([-2.0 * x, 0.0, 0.0])).unwrap();
        world.stage(zone).stimulate(Address::within([x, 1.0, 0.0], 20.0), Stimulus::new("sound").from(npc)).unwrap();
    }
    for _ in 0..40 {
        world.run(0.4);
        for node in world.nodes.values() {
            let save = Save::from_bytes(&node.stage.save().unwrap().to_bytes().unwrap()).unwrap();
            assert_eq!(
                world.stage_builder().load(&save).unwrap().state_hash().unwrap(),
                node.stage.state_hash().unwrap()
            );
        }
    }
    world.server.kill();
    for (_, mut node) in std::mem::take(&mut world.nodes) {
        assert!(node.zone.received() >= 10);
        let recording = Recording::from_bytes(&node.stage.finish_recording().unwrap().to_bytes().unwrap()).unwrap();
        let replayed = world.stage_builder().threads(2).replay(recording).unwrap().finish().unwrap();
        assert_eq!(replayed.state_hash().unwrap(), node.stage.state_hash().unwrap());
    }
}

#[test]
#[ignore = "needs nats-server"]
fn zones_never_make_up_the_same_name() {
    let world = Cluster::new(3, "");
    for (zone, x) in [(1, -50.0), (2, 50.0), (3, 150.0), (2, 50.0)] {
        world.stage(zone).spawn(Npc::new("person").at([x, 0.0, 0.0])).unwrap();
    }
    assert_eq!([1, 2, 3, 5].map(|number| world.zones_with(&format!("person-{number}"))), [[1], [2], [3], [2]]);
}

#[test]
#[ignore = "needs nats-server"]
fn an_npc_whose_name_is_taken_is_kept_through_a_restart_until_it_is_free() {
    let mut world = Cluster::new(2, "");
    let namesake = world.spawn(2, "person", "bob", 90.0, 0.0);
    let bob = world.stage(1).spawn(Npc::new("person").named("bob").at([-2.0, 0.0, 0.0]).fact("purse", 3.0)).unwrap();
    world.stage(1).order(bob, MoveTo::new([10.0, 0.0, 0.0])).unwrap();
    world.until("bob is refused", |world| world.has_told(2, "the name `bob` is taken"));
    let node = world.nodes.remove(&2).unwrap();
    assert_eq!(node.zone.npcs(&node.stage), 2);
    node.zone.leave(&node.stage).unwrap();

    world.start(2);
    world.stage(2).despawn(namesake).unwrap();
    let bob = world.until_in("bob", 2);
    world.step();
    assert_eq!(world.stage(2).snapshot().fact(bob, FactKey::new("purse")), 3.0);
}

#[test]
#[ignore = "needs nats-server"]
fn a_dormant_npc_travels_through_zones_that_own_chunks() {
    let mut world = Cluster::unstarted(2, "");
    let ground = Geometry::new("field").floor([-100.0, 0.0, -100.0], 200.0, 200.0);
    let ground = Level::bake(ground, &BakeSettings::for_chunk([-100.0, -100.0], [100.0, 100.0])).unwrap();
    let chunks = [-100.0, 100.0].map(|x| Chunk::new(ground.clone()).at([x, 0.0, 0.0]));
    let map = ZoneMap::new().chunk(1, &chunks[0]).chunk(2, &chunks[1]);
    for number in [1, 2] {
        let builder = Stage::builder(Level::empty(&BakeSettings::default()), world.content.clone());
        let (zone, stage) = Zone::builder(map.clone(), number).join(&world.url, builder).unwrap();
        for (name, chunk) in ["west", "east"].into_iter().zip(&chunks) {
            stage.set_chunk(name, chunk.clone()).unwrap();
        }
        stage.unload_chunk(if number == 1 { "east" } else { "west" }).unwrap();
        stage.set_focus("camera", [0.0, 0.0, 5000.0]).unwrap();
        world.nodes.insert(number, Process { zone, stage, events: Vec::new(), zone_events: Vec::new() });
    }
    world.meet();
    let pedlar = world.spawn(1, "person", "pedlar", -20.0, 0.0);
    world.stage(1).order(pedlar, MoveTo::new([60.0, 0.0, 30.0]).running()).unwrap();
    world.until("the order ends", |world| !world.order_endings().is_empty());
    assert_eq!(world.order_endings(), [(2, Outcome::Succeeded)]);
    assert!(world.body(2, "pedlar").unwrap().is_dormant);
}
