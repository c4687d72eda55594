//! An NPC goes to the nearest place, by walking, from which its goal is in reach.

use super::*;
use greenroom::actions::MoveTo;

/// Where an NPC ends up that sets out from `start` on an order, which must succeed.
fn end_of(scene: &mut Scene, start: Vec3, order: impl Action) -> Vec3 {
    let npc = scene.spawn(Npc::new("statue").at(start)).unwrap();
    scene.order(npc, order).unwrap();
    assert_eq!(play_order(scene, npc, 60.0).0, Outcome::Succeeded);
    scene.run(1.0);
    let end = scene.body(npc).position;
    scene.despawn(npc).unwrap();
    end
}

#[test]
fn a_thing_on_a_shelf_is_reached_from_its_own_storey() {
    let mut house = Geometry::new("house").floor([-10.0, 0.0, -14.0], 20.0, 24.0);
    for step in (0..14_u8).map(f32::from) {
        house = house.block([6.0, 0.0, -9.0 + 0.3 * step], [9.0, 0.2 + 0.2 * step, -8.7 + 0.3 * step]);
    }
    let mut scene = scene_on(house.block([-10.0, 2.6, -4.8], [10.0, 2.8, 10.0]), "");
    let shelf = vec3(0.0, 1.5, 3.0);
    let thing = scene.add(Entity::prop().at(shelf)).unwrap();
    for order in [MoveTo::new(thing), MoveTo::new(shelf)] {
        let end = end_of(&mut scene, flat(-6.0, 0.0), order);
        assert!(end.y < 0.1 && end.distance(shelf.with_y(0.0)) < 1.3, "{end}");
    }
    assert!(end_of(&mut scene, flat(-6.0, 0.0), MoveTo::new([0.0, 2.7, 3.0])).y > 2.7);
}

#[test]
fn a_pot_on_a_counter_is_used_from_the_kitchen_and_not_through_the_wall() {
    let kitchen = ground().block([-0.1, 0.0, -20.0], [0.1, 3.0, 6.0]).block([-1.0, 0.0, -3.0], [-0.1, 1.05, 3.0]);
    let mut scene = scene_on(kitchen, "[facts]\npot = {}");
    let pot = scene.add(Entity::prop().at([-0.3, 1.05, 0.0])).unwrap();
    for start in [flat(-6.0, 0.0), flat(3.0, 0.0)] {
        let npc = scene.spawn(Npc::new("statue").at(start).fact("pot", pot)).unwrap();
        scene.order(npc, Node::action("use_object").with("object", "pot")).unwrap();
        assert_eq!(play_order(&mut scene, npc, 30.0).0, Outcome::Succeeded);
        let end = scene.body(npc).position;
        assert!(end.distance(flat(-1.4, 0.0)) < 0.8, "{end}");
        scene.despawn(npc).unwrap();
    }
}

#[test]
fn a_goal_in_a_wall_cell_is_reached_from_the_side_that_is_nearer_to_walk_to() {
    let mut cells = CellGrid::new(21, 21, Cell::Floor);
    for y in 0..19 {
        cells.set([10, y], Cell::Wall).unwrap();
    }
    let [wall, west, east] = [[10, 3], [4, 3], [16, 3]].map(|cell| cells.centre(cell));
    let mut scene = Scene::on(Level::from_cells("rooms", cells).unwrap(), "");
    for start in [west, east] {
        let end = end_of(&mut scene, start, MoveTo::new(wall));
        assert!(end.distance(wall) < 1.0 && end.distance(start) < wall.distance(start), "{end}");
    }
}

#[test]
fn within_a_solid_towers_middle_ends_at_the_near_face() {
    let mut scene = scene_on(ground().block([-4.0, 0.0, -4.0], [4.0, 9.0, 4.0]), "");
    for start in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| way * 15.0) {
        let end = end_of(&mut scene, start, MoveTo::new(Vec3::ZERO).within(6.0));
        assert!(end.length() <= 6.0 && end.distance(start) < 9.3, "from {start} to {end}");
    }
}

#[test]
fn within_comes_round_a_closed_gate_whatever_its_height() {
    for height in [1.0, 2.5] {
        let mut scene = scene_on(ground(), "");
        scene.set_obstacle("gate", Obstacle::cuboid([0.0; 3], [0.2, height, 10.0])).unwrap();
        let end = end_of(&mut scene, flat(-1.0, 0.0), MoveTo::new([1.0, 0.0, 0.0]).within(3.0));
        assert!(end.x > 0.0 && (2.8..=3.0).contains(&end.distance(Vec3::X)), "{end}");
    }
}

#[test]
fn a_long_reach_stops_at_a_ditch_and_doesnt_walk_round_it() {
    let banks = Geometry::new("banks").floor([-20.0, 0.0, -20.0], 18.0, 40.0).floor([2.0, 0.0, -20.0], 18.0, 40.0);
    let mut scene = scene_on(banks.floor([-2.0, 0.0, 17.0], 4.0, 3.0), "");
    let end = end_of(&mut scene, flat(-15.0, -10.0), MoveTo::new([4.0, 0.0, -10.0]).within(8.0));
    assert!(end.distance(flat(-4.0, -10.0)) < 1.0, "{end}");
}

#[test]
fn a_goal_in_a_sealed_room_fails_though_it_is_near() {
    let mut scene = scene_on(ground().block([-0.1, 0.0, -20.0], [0.1, 3.0, 20.0]), "");
    let npc = scene.npc("statue", -5.0, 0.0);
    scene.order(npc, MoveTo::new([0.8, 0.0, 0.0]).within(2.0)).unwrap();
    let events = scene.run(6.0);
    assert_eq!(ending(&events, npc), Some(Outcome::Failed));
    assert!(events.iter().any(|event| matches!(event, Event::Blocked { by: None, .. })));
}

#[test]
fn a_big_monster_comes_as_near_as_it_is_told_and_strikes() {
    let content = r#"
        [facts]
        prey = {}
        [archetypes.tank]
        tactics = "none"
        size = { radius = 1.5, height = 3.5, eye_height = 3 }
        brain.sequence = [
            { action = "move_to", to = "prey", gait = "run", within = 2.5 },
            { action = "attack", target = "prey", range = 3 },
        ]"#;
    let mut scene = scene_on(ground(), content);
    let prey = scene.player([0.0; 3]);
    let tank = scene.spawn(Npc::new("tank").at([-10.0, 0.0, 0.0]).fact("prey", prey)).unwrap();
    assert!(scene.time_until(5.0, |event| matches!(event, Event::Attack { .. })).is_some());
    scene.run(1.0);
    assert!((2.3..=2.5).contains(&scene.body(tank).position.length()));
}

#[test]
fn an_npc_goes_as_near_as_it_can_to_a_goal_that_is_out_of_reach_and_says_that_it_failed() {
    let mut scene = scene_on(ground(), "");
    scene.set_obstacle("rock", Obstacle::cuboid([0.0; 3], [4.0, 1.5, 4.0])).unwrap();
    for (start, goal, end) in [
        (flat(-10.0, 0.0), Vec3::ZERO, flat(-2.35, 0.0)),
        (flat(0.0, -10.0), Vec3::ZERO, flat(0.0, -2.35)),
        (flat(10.0, -5.0), flat(25.0, -5.0), flat(19.6, -5.0)),
        (flat(-10.0, 9.0), vec3(-5.0, 5.0, 9.0), flat(-5.0, 9.0)),
    ] {
        let npc = scene.spawn(Npc::new("statue").at(start)).unwrap();
        scene.order(npc, MoveTo::new(goal)).unwrap();
        let events = scene.run(10.0);
        assert_eq!(ending(&events, npc), Some(Outcome::Failed), "to {goal}");
        assert!(events.iter().any(|event| matches!(event, Event::Blocked { by: None, .. })), "to {goal}");
        assert!(scene.body(npc).position.distance(end) < 0.4, "to {goal}: {}", scene.body(npc).position);
        scene.despawn(npc).unwrap();
    }
}
