//! Links: their queues, lifts, jumps, and calling an NPC off one.

use crate::navigation::{chasm, endings, walker};
use crate::scene::*;
use greenroom::actions::MoveTo;
use greenroom::glam::{Vec3, vec3};
use greenroom::*;
use std::collections::BTreeMap;

/// A street, and a terrace 4 m above it from x = 0 on.
fn terrace(settings: &BakeSettings) -> Scene {
    let geometry =
        Geometry::new("terrace").floor([-40.0, 0.0, -30.0], 40.0, 60.0).block([0.0, 0.0, -30.0], [40.0, 4.0, 30.0]);
    Scene::on(Level::bake(geometry, settings).unwrap(), "")
}

fn climber(scene: &Scene, from: [f32; 2], to: [f32; 2]) -> EntityId {
    let npc = scene.npc("statue", from[0], from[1]);
    scene.order(npc, MoveTo::new([to[0], 4.0, to[1]]).running()).unwrap();
    npc
}

fn ladder(z: f32) -> Link {
    Link::two_way([-0.6, 0.0, z], [0.6, 4.0, z])
}

fn is_entered(event: &Event) -> bool {
    matches!(event, Event::LinkEntered { .. })
}

fn successes(events: &[Event]) -> usize {
    endings(events).iter().filter(|(_, outcome)| *outcome == Outcome::Succeeded).count()
}

#[test]
fn an_npc_that_waits_at_a_link_is_freed_by_each_thing_that_should() {
    const ROPES: Area = Area::new(3).unwrap();
    let ways: [fn(&Scene, EntityId) -> Result<()>; 7] = [
        |scene, _| scene.switch_link("rope", false),
        |scene, _| scene.remove_link("rope"),
        |scene, npc| scene.set_path_options(npc, PathOptions::default().exclude(ROPES.flag())),
        |scene, npc| scene.order(npc, MoveTo::new([-9.0, 0.0, -3.0])),
        |scene, npc| scene.cancel_order(npc),
        |scene, npc| scene.set_pose(npc, [6.0, 0.0, 3.0], Vec3::X),
        |scene, npc| scene.refuse_link(npc),
    ];
    for (number, free) in ways.into_iter().enumerate() {
        let mut scene = chasm();
        scene.set_link("rope", Link::one_way([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]).area(ROPES)).unwrap();
        let npc = walker(&scene, [-9.0, 2.0], [9.0, 2.0]);
        assert!(scene.time_until(5.0, is_entered).is_some());
        scene.run(1.0);
        free(&scene, npc).unwrap();
        let events = scene.run(8.0);
        assert_eq!(
            events.iter().filter(|event| matches!(event, Event::LinkCancelled { .. })).count(),
            1,
            "{number}: {events:?}"
        );
        assert!(!events.iter().any(is_entered) && scene.view(npc).unwrap().link.is_none(), "{number}: {events:?}");

        let at = scene.body(npc).position;
        scene.order(npc, MoveTo::new(at.with_z(-at.z - 1.0)).running()).unwrap();
        assert_eq!(successes(&scene.run(4.0)), 1, "way {number}");
    }
}

#[test]
fn an_npc_that_is_refused_in_mid_air_goes_back_and_takes_the_other_ladder() {
    let mut scene = terrace(&BakeSettings::default());
    for (name, z) in [("near", 0.0), ("far", 10.0)] {
        scene.set_link(name, ladder(z).duration(3.0)).unwrap();
    }
    let npc = climber(&scene, [-3.0, 0.0], [3.0, 0.0]);
    scene.run(2.8);
    assert!((1.0..3.0).contains(&scene.body(npc).position.y));
    scene.refuse_link(npc).unwrap();
    let events = scene.run(12.0);
    assert!(
        events.iter().any(|event| matches!(event, Event::LinkEntered { link, .. } if *link == "far")),
        "{events:?}"
    );
    assert_eq!(successes(&events), 1);
}

#[test]
fn a_hundred_at_three_ladders_queue_and_spread_out() {
    let mut scene = terrace(&BakeSettings::default());
    for z in [-12.0, 0.0, 12.0] {
        scene.set_link(format!("ladder {z}"), ladder(z).duration(2.0)).unwrap();
    }
    let grid = |at: usize| [(at % 10) as f32, (at / 10) as f32 - 4.5];
    let npcs: Vec<EntityId> =
        (0..100).map(grid).map(|[x, z]| climber(&scene, [-30.0 + x, z], [30.0 - 2.0 * x, 2.0 * z])).collect();
    let mut taken = BTreeMap::new();
    let mut events = Vec::new();
    let mut closest = f32::MAX;
    let frames = (0..60 * 200).find(|frame| {
        events.extend(scene.tick().into_iter().inspect(|event| {
            if let Event::LinkEntered { link, .. } = event {
                *taken.entry(link.clone()).or_insert(0) += 1;
            }
        }));
        if frame % 10 != 0 {
            return false;
        }
        closest = closest.min(scene.closest(&npcs));
        assert!(npcs.iter().filter(|&&npc| (0.1..3.9).contains(&scene.body(npc).position.y)).count() <= 3);
        endings(&events).len() == 100
    });
    assert_eq!(successes(&events), 100, "{taken:?}");
    assert!(taken.values().all(|count| (28..=40).contains(count)), "{taken:?}");
    // One ladder would take 200 s for the climbs alone.
    assert!(frames.unwrap() < 60 * 125, "{frames:?} frames");
    assert!(closest > 0.15, "two came within {closest} m");
}

#[test]
fn those_who_come_from_both_ends_take_turns_and_one_who_dies_on_the_link_frees_it() {
    let mut scene = terrace(&BakeSettings::default());
    scene.set_link("ladder", ladder(0.0).duration(2.0)).unwrap();
    let mut npcs: Vec<EntityId> = (0..4).map(|at| climber(&scene, [-5.0, at as f32], [9.0, at as f32 * 2.0])).collect();
    for at in 0..4 {
        let npc = scene.spawn(Npc::new("statue").at([5.0, 4.0, -at as f32])).unwrap();
        scene.order(npc, MoveTo::new([-9.0, 0.0, at as f32 * -2.0])).unwrap();
        npcs.push(npc);
    }
    scene.run(3.0);
    let on_ladder = |scene: &Scene, npcs: &[EntityId]| {
        npcs.iter().copied().filter(|&npc| (0.1..3.9).contains(&scene.body(npc).position.y)).collect::<Vec<_>>()
    };
    let [victim] = on_ladder(&scene, &npcs)[..] else { panic!() };
    scene.kill(victim).unwrap();
    npcs.retain(|&npc| npc != victim);
    let mut events = Vec::new();
    for _ in 0..60 * 35 {
        events.extend(scene.tick());
        assert!(on_ladder(&scene, &npcs).len() <= 1);
    }
    assert_eq!(successes(&events), 7);
}

#[test]
fn a_lift_takes_its_riders_together_and_apart_from_each_other() {
    let mut scene = terrace(&BakeSettings::default());
    scene.set_link("lift", Link::two_way([-2.0, 0.0, 0.0], [2.0, 4.0, 0.0]).duration(3.0).lift(4)).unwrap();
    let npcs: Vec<EntityId> =
        (0..10).map(|at| climber(&scene, [-9.0 - (at / 5) as f32, (at % 5) as f32], [15.0, 2.0 * at as f32])).collect();
    let mut loads = Vec::new();
    let mut events = Vec::new();
    for _ in 0..60 * 40 {
        let frame = scene.tick();
        loads.extend(Some(frame.iter().filter(|event| is_entered(event)).count()).filter(|&riders| riders > 0));
        events.extend(frame);
        assert!(scene.closest(&npcs) > 0.35);
    }
    assert_eq!((loads, successes(&events)), (vec![4, 4, 2], 10));
}

#[test]
fn an_npc_drops_from_a_ledge_that_the_bake_found_without_cutting_its_corner() {
    let mut settings = BakeSettings::default();
    settings.agent_max_drop = 4.5;
    let mut scene = terrace(&settings);
    let npc = scene.spawn(Npc::new("statue").at([5.0, 4.0, 0.0])).unwrap();
    scene.order(npc, MoveTo::new([-5.0, 0.0, 0.0]).running()).unwrap();
    let mut events = Vec::new();
    for _ in 0..400 {
        events.extend(scene.tick());
        let at = scene.body(npc).position;
        assert!(at.x <= 0.0 || at.y > 3.95, "{at} is inside the terrace");
    }
    assert_eq!(successes(&events), 1, "{:?}", scene.body(npc));
    scene.order(npc, MoveTo::new(vec3(5.0, 4.0, 0.0)).running()).unwrap();
    assert_eq!(endings(&scene.run(5.0)), [(npc, Outcome::Failed)]);
}
