//! Zones and servers that crash, and the processes that take over.

use crate::cluster::*;
use crate::wire;
use greenroom::actions::MoveTo;
use greenroom::*;
use greenroom_zones::{ZoneError, ZoneEvent};
use std::time::Duration;

/// Zones whose only saves have a pedlar in zone 1, who is on his way to `x`.
fn pedlar_to(zones: u32, x: f32) -> Cluster {
    let mut world = Cluster::unstarted(zones, "");
    for zone in 1..=zones {
        world.start(zone);
    }
    let pedlar = world.spawn(1, "person", "pedlar", -4.0, 0.0);
    world.stage(1).order(pedlar, MoveTo::new([x, 0.0, 0.0]).running()).unwrap();
    world.meet();
    world
}

#[test]
#[ignore = "needs nats-server"]
fn an_npc_that_has_left_since_the_last_save_doesnt_come_back_with_it() {
    for crashed in [&[1][..], &[2], &[3], &[1, 2, 3]] {
        let mut world = pedlar_to(3, 110.0);
        world.until_in("pedlar", 3);
        for &zone in crashed {
            world.crash(zone);
            world.start(zone);
        }
        world.until("he arrives", |world| world.order_endings().contains(&(3, Outcome::Succeeded)));
        world.finish();
        assert_eq!(world.zones_with("pedlar"), [3], "after {crashed:?}");
        let totals = world.nodes.values().map(|node| [node.zone.sent(), node.zone.received()]);
        assert_eq!(totals.collect::<Vec<_>>(), [[1, 0], [1, 1], [0, 1]]);
    }
}

#[test]
#[ignore = "needs nats-server"]
fn an_npc_that_has_gone_to_and_fro_is_where_it_last_went() {
    let mut world = pedlar_to(2, 5.0);
    for (zone, x) in [(2, -5.0), (1, 5.0), (2, -5.0)] {
        let pedlar = world.until_in("pedlar", zone);
        world.stage(zone).order(pedlar, MoveTo::new([x, 0.0, 0.0]).running()).unwrap();
    }
    world.until_in("pedlar", 1);
    for zone in [1, 2, 2, 1] {
        world.crash(zone);
        world.start(zone);
        world.meet();
    }
    world.finish();
    assert_eq!(world.zones_with("pedlar"), [1]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_name_that_was_made_up_after_the_last_save_isnt_made_up_again() {
    let mut world = Cluster::new(2, "");
    let spawn = |world: &Cluster| world.stage(1).spawn(Npc::new("person").at([-2.0, 0.0, 0.0])).unwrap();
    world.stage(1).order(spawn(&world), MoveTo::new([9.0, 0.0, 0.0])).unwrap();
    world.until_in("person-1", 2);
    world.start(1);
    spawn(&world);
    assert_eq!([world.zones_with("person-1"), world.zones_with("person-3")], [[2], [1]]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_process_that_has_been_replaced_can_hand_nobody_over() {
    let mut world = pedlar_to(2, -4.0);
    let mut old = world.start(1).unwrap();
    let pedlar = old.stage.find("pedlar").unwrap();
    old.stage.set_pose(pedlar, [9.0, 0.0, 0.0], [1.0, 0.0, 0.0]).unwrap();
    let error = loop {
        if let Err(error) = old.step() {
            break error;
        }
        world.step();
    };
    assert!(matches!(error, ZoneError::Replaced(1)), "{error}");
    assert!(old.step().is_err() && old.zone.leave(&old.stage).is_err());

    world.finish();
    assert_eq!(world.zones_with("pedlar"), [1]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_hand_over_stays_in_the_log_until_a_stored_save_holds_it() {
    let mut world = Cluster::unstarted(2, "");
    world.start(2);
    world.save_every = Duration::from_millis(50);
    world.start(1);
    world.meet();
    let pedlar = world.spawn(1, "person", "pedlar", -2.0, 0.0);
    world.stage(1).order(pedlar, MoveTo::new([9.0, 0.0, 0.0])).unwrap();
    world.until_in("pedlar", 2);
    let saves =
        |world: &Cluster| world.nodes[&1].zone_events.iter().filter(|it| matches!(it, ZoneEvent::Saved { .. })).count();
    let count =
        |world: &Cluster, subject: &str| wire::log(&world.server, 1).iter().filter(|(it, _)| it == subject).count();
    let before = saves(&world);
    world.until("zone 1 has saved ten times", |world| saves(world) > before + 10);
    assert_eq!(count(&world, "to.2"), 1);
    assert!(count(&world, "save") <= 2);

    world.start(2);
    world.until("the hand-over is deleted", |world| count(world, "to.2") == 0);
    world.start(2);
    world.until_in("pedlar", 2);
}

#[test]
#[ignore = "needs nats-server"]
fn a_zone_that_leaves_is_taken_over_at_that_very_frame_however_large_it_is() {
    let mut world = Cluster::new(1, "");
    for number in 0..4000 {
        world.spawn(1, "civilian", &format!("npc{number}"), -1.0 - (number % 80) as f32, (number / 80) as f32 - 25.0);
    }
    world.run(0.5);
    let Process { zone, stage, .. } = world.nodes.remove(&1).unwrap();
    assert!(stage.save().unwrap().to_bytes().unwrap().len() > 1 << 20);
    zone.leave_with(&stage, &"the game's own").unwrap();

    world.start(1);
    let Process { zone, stage: next, .. } = &world.nodes[&1];
    assert_eq!(zone.attachment::<String>().unwrap(), "the game's own");
    assert!(!zone.is_new() && zone.npcs(next) == 4000 && next.snapshot().bodies().eq(stage.snapshot().bodies()));
}

#[test]
#[ignore = "needs nats-server"]
fn a_busy_border_loses_and_doubles_nobody_while_anything_may_crash() {
    const NPCS: usize = 120;
    let runner = "archetypes.runner = { faction = 'townsfolk', brain = { action = 'patrol', route = 'route', gait = 'run' } }\nfacts.route = []";
    let mut world = Cluster::unstarted(3, runner);
    world.save_every = Duration::from_millis(400);
    for zone in 1..=3 {
        world.start(zone);
    }
    for number in 0..NPCS {
        let (border, z) = ((number % 2) as f32 * 100.0, (number / 2) as f32 * 1.5 - 45.0);
        let reach = 3.0 + (number % 7) as f32;
        let route: Vec<Value> = [-reach, reach].map(|x| glam::vec3(border + x, 0.0, z).into()).into();
        let npc = Npc::new("runner").named(format!("npc{number}")).at([50.0, 0.0, z]).fact("route", route);
        world.stage(2).spawn(npc).unwrap();
    }
    world.meet();
    world.run(10.0);

    let seed = std::env::var("GREENROOM_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::new(seed, "test", "crashes");
    for _ in 0..24 {
        let victim = (rng.between(0.0, 4.0) as u32).min(3);
        let is_replaced_alive = rng.between(0.0, 1.0) < 0.3;
        match victim {
            0 => world.server.kill(),
            zone if !is_replaced_alive => world.crash(zone),
            _ => {}
        }
        world.run(rng.between(0.0, 2.0));
        world.server.start();
        if victim > 0 {
            let mut old = world.start(victim);
            while old.as_mut().is_some_and(|old| old.step().is_ok()) {
                world.step();
            }
        }
        world.run(rng.between(0.0, 5.0));
    }
    world.meet();
    world.finish();

    for number in 0..NPCS {
        assert_eq!(world.zones_with(&format!("npc{number}")).len(), 1, "npc{number}");
    }
    let sum = |count: fn(&Process) -> u64| world.nodes.values().map(count).sum::<u64>();
    println!("{} NPCs were handed over.", sum(|it| it.zone.sent()));
    assert_eq!(sum(|it| it.zone.npcs(&it.stage) as u64), NPCS as u64);
    assert_eq!(sum(|it| it.zone.sent()), sum(|it| it.zone.received()));
    assert!(sum(|it| it.zone.sent()) > 500);
}

#[test]
#[ignore = "needs nats-server"]
fn a_player_who_has_been_released_since_the_last_save_doesnt_come_back_with_it() {
    let mut world = Cluster::unstarted(2, "");
    world.start(1);
    world.start(2);
    let [ann, _] =
        ["ann", "bob"].map(|name| world.stage(1).add(Entity::player().named(name).at([-1.0, 0.0, 0.0])).unwrap());
    world.meet();
    let before = wire::log(&world.server, 1).len();
    let process = world.nodes.get_mut(&1).unwrap();
    process.zone.release(&process.stage, ann).unwrap();
    world.stage(2).add(Entity::player().named("ann").at([1.0, 0.0, 0.0])).unwrap();
    world.until("the release is stored", |world| wire::log(&world.server, 1).len() > before);

    world.start(1);
    world.meet();
    assert_eq!([world.zones_with("ann"), world.zones_with("bob")], [[2], [1]]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_save_that_is_given_no_attachment_keeps_the_last_one() {
    let mut world = Cluster::new(1, "");
    let process = world.nodes.remove(&1).unwrap();
    process.zone.leave_with(&process.stage, &"quest log").unwrap();
    for _ in 0..2 {
        world.start_all();
        let process = world.nodes.remove(&1).unwrap();
        assert_eq!(process.zone.attachment::<String>().unwrap(), "quest log");
        process.zone.leave(&process.stage).unwrap();
    }
}
