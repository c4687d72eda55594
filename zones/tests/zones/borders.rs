//! What is seen, heard and sent across a border.

use crate::cluster::*;
use greenroom::actions::MoveTo;
use greenroom::*;

#[test]
#[ignore = "needs nats-server"]
fn an_npc_sees_a_sword_drawn_across_the_border_and_is_aimed_at_from_there() {
    let mut world = Cluster::new(2, "");
    world.stage(1).spawn(Npc::new("person").named("baker").at([-4.0, 0.0, 0.0]).facing([1.0, 0.0, 0.0])).unwrap();
    let player = world.stage(2).add(Entity::player().named("ann").at([4.0, 0.0, 0.0])).unwrap();
    world.until("both are mirrored", |world| {
        world.body(1, "ann").and(world.body(2, "baker")).is_some_and(|it| it.is_mirror)
    });
    let count = |world: &Cluster, source| {
        world.nodes[&1]
            .events
            .iter()
            .filter(|it| matches!(it, Event::Reflex(reflex) if reflex.source == source))
            .count()
    };

    let baker = world.body(2, "baker").unwrap();
    assert_eq!(world.stage(2).aim(player, Ray::through([4.0, 1.6, 0.0], baker.eye())).unwrap(), Some(baker.id));
    world.until("the baker flinches", |world| count(world, ThreatSource::Raycast) == 1);

    let cook = world.stage(1).spawn(Npc::new("person").at([-6.0, 0.0, 30.0]).facing([1.0, 0.0, 0.0])).unwrap();
    world.stage(2).set_pose(player, [2.0, 0.0, 30.0], [-1.0, 0.0, 0.0]).unwrap();
    world.run(2.0);
    assert!(!world.stage(1).view(cook).unwrap().alarmed);
    world.stage(2).set_fact(player, "weapon_drawn", true).unwrap();
    let ann = world.body(1, "ann").unwrap().id;
    world.until("the cook is alarmed", |world| world.stage(1).view(cook).unwrap().threat == Some(ann));

    world.stage(2).set_pose(player, [41.0, 0.0, 0.0], [-1.0, 0.0, 0.0]).unwrap();
    world.until("the mirror goes", |world| world.body(1, "ann").is_none());
}

#[test]
#[ignore = "needs nats-server"]
fn a_sound_carries_across_once_and_doesnt_come_back() {
    let mut world = Cluster::new(2, "");
    world.spawn(1, "person", "west", -5.0, 0.0);
    world.spawn(2, "person", "east", 5.0, 0.0);
    world.spawn(2, "person", "far", 50.0, 0.0);
    world.run(0.5);
    world.stage(1).stimulate(Address::within([-2.0, 1.0, 0.0], 20.0), Stimulus::new("sound")).unwrap();
    let heard = |world: &Cluster| {
        [1, 2].map(|zone| world.nodes[&zone].events.iter().filter(|it| matches!(it, Event::Sensed { .. })).count())
    };
    world.until("both hear it", |world| heard(world) == [1, 1]);
    world.run(2.0);
    assert_eq!(heard(&world), [1, 1]);
}

#[test]
#[ignore = "needs nats-server"]
fn mail_facts_and_a_death_follow_an_npc_through_two_zones() {
    let mut world = Cluster::new(3, "");
    let pedlar = world.spawn(1, "person", "pedlar", -2.0, 0.0);
    world.stage(1).order(pedlar, MoveTo::new([190.0, 0.0, 0.0]).running()).unwrap();
    let there = world.until_in("pedlar", 3);

    world.stage(1).set_fact(pedlar, "purse", 9.0).unwrap();
    world.stage(1).order(pedlar, MoveTo::new([110.0, 0.0, 9.0]).running()).unwrap();
    world.until("both orders end", |world| world.order_endings().len() == 2);
    assert_eq!(world.order_endings(), [(3, Outcome::Cancelled), (3, Outcome::Succeeded)]);
    assert_eq!(world.stage(3).snapshot().fact(there, FactKey::new("purse")), 9.0);
    assert!(matches!(world.stage(1).set_pose(pedlar, [0.0; 3], [0.0; 3]), Err(Error::Away(_))));
    assert!(matches!(world.stage(1).despawn(pedlar), Err(Error::Away(_))));

    world.stage(1).kill(pedlar).unwrap();
    world.until("zone 2 sees the corpse", |world| {
        world.body(2, "pedlar").is_some_and(|body| body.kind == BodyKind::Corpse)
    });
    assert!(world.nodes.values().all(|node| node.stage.summary().dead_letters == 0));

    world.stage(3).despawn(there).unwrap();
    world.stage(1).forget(pedlar).unwrap();
    world.until("the letter is dead", |world| world.stage(3).summary().dead_letters == 1);
}

#[test]
#[ignore = "needs nats-server"]
fn a_player_who_changes_zones_is_followed_there() {
    let mut world = Cluster::new(2, "");
    let dog = world.spawn(1, "person", "dog", -10.0, 0.0);
    let west = world.stage(1).add(Entity::player().named("ann").at([-1.0, 0.0, 0.0])).unwrap();
    world.stage(1).order(dog, greenroom::actions::Follow::new(west, 2.0)).unwrap();
    world.run(1.0);

    let east = world.stage(2).add(Entity::player().named("ann").at([1.0, 0.0, 0.0])).unwrap();
    let process = world.nodes.get_mut(&1).unwrap();
    process.zone.release(&process.stage, west).unwrap();
    assert!(process.zone.release(&process.stage, dog).is_err());
    for frame in 0..900 {
        world.stage(2).set_pose(east, [1.0 + frame as f32 / 40.0, 0.0, 0.0], [1.0, 0.0, 0.0]).unwrap();
        world.step();
    }
    assert_eq!([world.zones_with("dog"), world.zones_with("ann")], [[2], [2]]);
    assert!(world.order_endings().is_empty() && world.place("dog").unwrap().x > 15.0);
}

#[test]
#[ignore = "needs nats-server"]
fn travellers_wait_at_the_border_while_their_neighbour_or_the_server_is_away() {
    for is_server in [false, true] {
        let mut world = Cluster::new(2, "");
        if is_server {
            world.server.kill();
        } else {
            world.crash(2);
        }
        world.until("zone 2 is missed", |world| world.has_told(1, "zone 2 is away"));
        let [waiter, turner] =
            [("waiter", 0.0), ("turner", 9.0)].map(|(name, z)| world.spawn(1, "person", name, -3.0, z));
        for (npc, z) in [(waiter, 0.0), (turner, 9.0)] {
            world.stage(1).order(npc, Node::from(MoveTo::new([8.0, 0.0, z])).with("timeout", 12.0)).unwrap();
        }
        world.run(20.0);
        let body = world.body(1, "waiter").unwrap();
        assert!((1.0..2.0).contains(&body.position.x) && body.velocity.length() == 0.0 && !body.is_mirror, "{body:?}");
        assert!(world.order_endings().is_empty());
        assert!(world.stage(1).console("why waiter").unwrap().contains("waits at the border"));

        world.stage(1).order(turner, MoveTo::new([-5.0, 0.0, 9.0])).unwrap();
        world.until("one has turned back", |world| world.order_endings().len() == 2);
        if is_server {
            world.server.start();
        } else {
            world.start(2);
        }
        world.until("the other has gone on", |world| world.order_endings().len() == 3);
        assert_eq!(world.order_endings(), [(1, Outcome::Cancelled), (1, Outcome::Succeeded), (2, Outcome::Succeeded)]);
    }
}

#[test]
#[ignore = "needs nats-server"]
fn mail_for_a_neighbour_that_is_away_is_bounded_and_the_rest_is_counted() {
    let mut world = Cluster::new(2, "");
    let pedlar = world.spawn(1, "person", "pedlar", -2.0, 0.0);
    world.stage(1).order(pedlar, MoveTo::new([9.0, 0.0, 0.0])).unwrap();
    world.until_in("pedlar", 2);
    world.crash(2);
    world.until("zone 2 is missed", |world| world.has_told(1, "zone 2 is away"));
    for purse in 1..=1100 {
        world.stage(1).set_fact(pedlar, "purse", purse as f32).unwrap();
    }
    world.run(0.1);
    assert_eq!(world.stage(1).summary().dead_letters, 1100 - 1024);

    world.start(2);
    let there = world.until_in("pedlar", 2);
    world.until("the mail has come", |world| world.stage(2).snapshot().fact(there, FactKey::new("purse")) == 1024.0);
}

#[test]
#[ignore = "needs nats-server"]
fn content_can_tell_that_its_npc_waits_at_a_border_and_the_trace_says_so() {
    let content = "
        [archetypes.pedlar]
        extends = 'person'
        brain.sequence = [
            { reactive_selector = [{ while = 'waits_at_border', wait = 1 }, { action = 'move_to', to = [9, 0, 0] }] },
            { action = 'move_to', to = [-9, 0, 0] },
            { wait = 600 },
        ]
    ";
    let mut world = Cluster::new(2, content);
    world.crash(2);
    world.until("zone 2 is missed", |world| world.has_told(1, "zone 2 is away"));
    let records = world.stage(1).trace().subscribe(trace::Filter::all().kinds(["border_wait"]));
    world.spawn(1, "pedlar", "pedlar", -2.0, 0.0);
    world.run(20.0);
    assert!(world.place("pedlar").unwrap().x < -8.0);
    assert_eq!(
        records.try_iter().map(|record| record.detail.to_string()).collect::<Vec<_>>(),
        ["pedlar waits at the border, because the next zone can't take it", "pedlar stops waiting at the border"]
    );
}
