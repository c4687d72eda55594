//! Doors: opening, waiting, passing and shutting them, and finding them locked.

use crate::navigation::{endings, walker};
use crate::scene::*;
use greenroom::actions::MoveTo;
use greenroom::glam::vec3;
use greenroom::nav::{Door, DoorState};
use greenroom::*;
use std::sync::LazyLock;

/// Two rooms, with a wall 0.2 m thick at z = 0 that has doorways of 1 by 2 m at x = 0 and x = 12.
static ROOMS: LazyLock<Level> = LazyLock::new(|| {
    let mut geometry =
        Geometry::new("rooms").floor([-10.0, 0.0, -10.0], 30.0, 20.0).block([-10.0, 2.0, -0.1], [20.0, 3.0, 0.1]);
    for [from, to] in [[-10.0, -0.5], [0.5, 11.5], [12.5, 20.0]] {
        geometry = geometry.block([from, 0.0, -0.1], [to, 2.0, 0.1]);
    }
    Level::bake(geometry, &BakeSettings::default()).unwrap()
});

pub fn rooms(front: Door, back: DoorState) -> Scene {
    let scene = Scene::on(
        ROOMS.clone(),
        "[facts]\nhas_key = false\n[factions.watch]\n[archetypes.watchman]\nfaction = \"watch\"\ntactics = \"none\"",
    );
    scene.set_door("front", front).unwrap();
    scene.set_door("back", Door::new([12.0, 0.0, 0.0]).state(back)).unwrap();
    scene
}

fn front() -> Door {
    Door::new([0.0; 3])
}

/// What has happened to doors, and how moves have ended.
fn story(events: &[Event]) -> Vec<String> {
    let tell = |event: &Event| match event {
        Event::DoorOpening { door, .. } => Some(format!("opens {door}")),
        Event::DoorShut { door, .. } => Some(format!("shuts {door}")),
        Event::DoorLocked { door, .. } => Some(format!("tries {door}")),
        Event::LinkCancelled { link, .. } => Some(format!("leaves {link}")),
        Event::ActionEnded { outcome, .. } => Some(format!("{outcome:?}")),
        _ => None,
    };
    events.iter().filter_map(tell).collect()
}

fn sees_through(scene: &Scene) -> bool {
    scene.snapshot().terrain().is_clear(vec3(0.0, 1.6, -3.0), vec3(0.0, 1.6, 3.0))
}

#[test]
fn an_npc_opens_a_door_passes_and_shuts_it_and_only_meanwhile_can_one_see_through() {
    for moved_by_game in [false, true] {
        let mut scene = rooms(front(), DoorState::Shut);
        let npc = Npc::new("statue").at([-3.0, 0.0, -4.0]);
        let npc = scene.spawn(if moved_by_game { npc.moved_by_game() } else { npc }).unwrap();
        scene.order(npc, MoveTo::new([3.0, 0.0, 4.0])).unwrap();
        let mut events = Vec::new();
        let mut seen = Vec::new();
        for _ in 0..600 {
            let frame = scene.step(DT).unwrap();
            events.extend_from_slice(frame.events());
            for motion in frame.motions().iter().filter(|_| moved_by_game) {
                scene.set_pose(npc, motion.position + motion.velocity * DT, motion.facing).unwrap();
            }
            let at = scene.body(npc).position;
            assert!(at.z.abs() > 0.3 || (sees_through(&scene) && at.x.abs() < 0.15), "{at}");
            seen.push(sees_through(&scene));
        }
        seen.dedup();
        assert_eq!(story(&events), ["opens front", "shuts front", "Succeeded"]);
        assert_eq!(seen, [false, true, false]);
    }
}

#[test]
fn an_open_door_is_in_nobodys_way_until_the_game_shuts_it() {
    let mut scene = rooms(front().state(DoorState::Open), DoorState::Shut);
    walker(&scene, [0.0, -4.0], [0.0, 4.0]);
    assert_eq!((story(&scene.run(2.9)), sees_through(&scene)), (vec!["Succeeded".to_owned()], true));
    walker(&scene, [0.0, -8.0], [0.0, 2.0]);
    scene.run(1.0);
    scene.set_door_state("front", DoorState::Shut).unwrap();
    assert_eq!(story(&scene.run(5.0)), ["opens front", "shuts front", "Succeeded"]);
}

#[test]
fn an_npc_waits_for_the_games_animation_and_asks_again_after_a_load() {
    let mut scene = rooms(front().animated(), DoorState::Shut);
    let npc = walker(&scene, [0.0, -4.0], [0.0, 4.0]);
    assert_eq!((story(&scene.run(20.0)), sees_through(&scene)), (vec!["opens front".to_owned()], false));
    scene.save_and_load();
    assert_eq!(story(&scene.run(1.0)), ["opens front"]);
    scene.finish_door(npc).unwrap();
    assert_eq!(story(&scene.run(2.5)), ["shuts front", "Succeeded"]);
}

#[test]
fn an_npc_learns_that_a_door_is_locked_only_by_trying_it_and_then_goes_round() {
    let mut scene = rooms(front().state(DoorState::Locked), DoorState::Shut);
    let npc = walker(&scene, [0.0, -4.0], [0.0, 4.0]);
    assert_eq!(story(&scene.run(13.0)), ["tries front", "opens back", "shuts back", "Succeeded"]);
    scene.save_and_load();
    scene.order(npc, MoveTo::new([0.0, 0.0, -4.0]).running()).unwrap();
    assert_eq!(story(&scene.run(11.0)), ["opens back", "shuts back", "Succeeded"]);
}

#[test]
fn with_every_door_locked_a_move_fails_and_a_later_one_tries_again() {
    let mut scene = rooms(front().state(DoorState::Locked), DoorState::Locked);
    let npc = walker(&scene, [0.0, -4.0], [0.0, 4.0]);
    assert_eq!(story(&scene.run(12.0)), ["tries front", "tries back", "Failed"]);
    scene.set_door_state("front", DoorState::Shut).unwrap();
    scene.order(npc, MoveTo::new([0.0, 0.0, 4.0]).running()).unwrap();
    assert_eq!(story(&scene.run(4.0)), ["opens front", "shuts front", "Succeeded"]);
}

#[test]
fn a_locked_door_opens_for_a_name_a_faction_or_a_key_and_nobody_slips_in_behind() {
    let mut scene =
        rooms(front().state(DoorState::Locked).allow("ada").allow("watch").key("has_key"), DoorState::Locked);
    let cast = [
        Npc::new("statue").named("ada"),
        Npc::new("watchman"),
        Npc::new("statue").fact("has_key", true),
        Npc::new("statue"),
    ];
    let mut npcs = Vec::new();
    for (npc, x) in cast.into_iter().zip([0.0, 1.0, 2.0, 3.0]) {
        npcs.push(scene.spawn(npc.at([x, 0.0, -3.0])).unwrap());
        scene.order(npcs[npcs.len() - 1], MoveTo::new([x, 0.0, 5.0]).running()).unwrap();
    }
    let outcomes: Vec<Outcome> = endings(&scene.run(20.0)).into_iter().map(|(_, outcome)| outcome).collect();
    assert_eq!(outcomes, [Outcome::Succeeded, Outcome::Succeeded, Outcome::Succeeded, Outcome::Failed]);
}

#[test]
fn four_at_one_door_take_turns_and_the_last_shuts_it() {
    for both_ways in [false, true] {
        let mut scene = rooms(front(), DoorState::Locked);
        let side = |at: usize| if both_ways && at >= 2 { -1.0 } else { 1.0 };
        let mut npcs = Vec::new();
        for at in 0..4 {
            npcs.push(scene.npc("statue", at as f32 - 1.5, -3.0 * side(at)));
            scene.order(npcs[at], MoveTo::new([at as f32 - 1.5, 0.0, 5.0 * side(at)])).unwrap();
        }
        let mut events = Vec::new();
        for _ in 0..60 * 16 {
            events.extend(scene.tick());
            assert!(scene.closest(&npcs) > 0.55, "{} m apart", scene.closest(&npcs));
        }
        let (doors, moves): (Vec<_>, Vec<_>) = story(&events).into_iter().partition(|line| line.ends_with("front"));
        assert_eq!(
            (doors, moves),
            (vec!["opens front".to_owned(), "shuts front".to_owned()], vec!["Succeeded".to_owned(); 4])
        );
    }
}

#[test]
fn a_frightened_npc_never_flinches_or_flees_through_a_locked_door() {
    let mut scene = rooms(front().state(DoorState::Locked), DoorState::Locked);
    let npc = scene.spawn(Npc::new("person").at([0.0, 0.0, -0.6]).facing([0.0, 0.0, -1.0])).unwrap();
    let gunman = scene.gunman([0.0, 0.0, -4.0]);
    scene.tick();
    assert!(scene.hold_aim(gunman, npc, 2.0).iter().any(is_reflex));
    for _ in 0..900 {
        scene.tick();
        assert!(scene.body(npc).position.z < -0.39);
    }
}

#[test]
fn two_crowds_that_meet_at_one_door_all_get_through() {
    let mut scene = Scene::on(ROOMS.clone(), "");
    scene.set_door("front", front()).unwrap();
    scene.set_obstacle("crate", Obstacle::cuboid([12.0, 0.0, 0.0], [2.0; 3])).unwrap();
    let npcs: Vec<EntityId> = (0..40)
        .map(|at| {
            let [x, z, side] = [(at / 2 % 10) as f32 - 4.5, (at / 20) as f32, (at % 2 * 2 - 1) as f32];
            let npc = scene.npc("statue", x, side * (3.0 + z));
            scene.order(npc, MoveTo::new([1.8 * x, 0.0, -side * (5.5 + 2.0 * z)])).unwrap();
            npc
        })
        .collect();
    let mut ended = endings(&scene.run(120.0));
    ended.sort_by_key(|(npc, _)| *npc);
    assert_eq!(ended, npcs.iter().map(|&npc| (npc, Outcome::Succeeded)).collect::<Vec<_>>());
}

#[test]
fn a_door_that_is_locked_while_it_is_being_opened_stays_shut() {
    let mut scene = rooms(front().animated(), DoorState::Shut);
    walker(&scene, [0.0, -3.0], [0.0, 3.0]);
    assert_eq!(story(&scene.run(2.0)), ["opens front"]);
    scene.set_door_state("front", DoorState::Locked).unwrap();
    assert_eq!(story(&scene.run(15.0)), ["leaves front", "tries front", "opens back", "shuts back", "Succeeded"]);
}

#[test]
fn a_door_that_is_turned_across_its_doorway_is_refused() {
    let error = Scene::on(ROOMS.clone(), "").set_door("front", front().yaw(90.0)).unwrap_err().to_string();
    assert!(error.contains("faces a wall") && error.contains("yaw"), "{error}");
}
