//! NPCs finding their way: paths, obstacles, links and further navmeshes.

use crate::scene::*;
use greenroom::actions::MoveTo;
use greenroom::glam::{Vec3, vec3};
use greenroom::trace::{Detail, Filter};
use greenroom::*;
use greenroom_scenarios::{Script, yard};

const DOOR: Area = Area::new(3).unwrap();

pub fn scene_on(geometry: Geometry, settings: &BakeSettings) -> Scene {
    let mut scene = Scene::new();
    scene.stage = Stage::builder(Level::bake(geometry, settings).unwrap(), scene.content.clone())
        .budget(Budget::units(2000))
        .threads(2)
        .build()
        .unwrap();
    scene
}

fn rooms() -> Geometry {
    greenroom_scenarios::rooms(200)
}

pub fn walker(scene: &Scene, from: [f32; 2], to: [f32; 2]) -> EntityId {
    let npc = scene.npc("statue", from[0], from[1]);
    scene.order(npc, MoveTo::new([to[0], 0.0, to[1]]).running()).unwrap();
    npc
}

pub fn endings(events: &[Event]) -> Vec<(EntityId, Outcome)> {
    let ending =
        |event: &Event| if let Event::ActionEnded { npc, outcome, .. } = *event { Some((npc, outcome)) } else { None };
    let mut endings: Vec<_> = events.iter().filter_map(ending).collect();
    endings.sort_by_key(|(npc, _)| *npc);
    endings
}

#[test]
fn only_the_npc_whose_way_a_crate_crosses_plans_again_and_it_goes_round() {
    let mut scene = Scene::new();
    let [blocked, clear] = [-20.0, -30.0].map(|z| walker(&scene, [-10.0, z], [10.0, z]));
    scene.run(0.5);
    let plans = scene.trace().subscribe(Filter::all().kinds(["path"]));
    scene.set_obstacle("crate", Obstacle::cuboid([0.0, 0.0, -20.0], [2.0, 1.0, 4.0])).unwrap();
    scene.set_obstacle("behind", Obstacle::cylinder([-11.0, 0.0, -30.0], 0.5, 1.0)).unwrap();
    let mut events = Vec::new();
    for _ in 0..400 {
        events.extend(scene.tick());
        let offset = (scene.body(blocked).position - vec3(0.0, 0.0, -20.0)).abs() - vec3(1.0, 0.0, 2.0);
        assert!(offset.max(Vec3::ZERO).length() > 0.34, "it keeps the mesh's radius from the crate");
    }
    assert_eq!(plans.try_iter().map(|record| record.about[0]).collect::<Vec<_>>(), [Some(blocked)]);
    assert_eq!(endings(&events), [(blocked, Outcome::Succeeded), (clear, Outcome::Succeeded)]);
}

#[test]
fn a_crate_in_the_only_doorway_fails_the_move_until_it_is_removed() {
    let mut scene = scene_on(rooms(), &BakeSettings::default());
    let plans = scene.trace().subscribe(Filter::all().kinds(["path"]));
    scene.set_obstacle("crate", Obstacle::cuboid(Vec3::ZERO, [1.0, 1.0, 2.0])).unwrap();
    let first = walker(&scene, [-6.0, 5.0], [6.0, 5.0]);
    assert_eq!(endings(&scene.run(4.0)), [(first, Outcome::Failed)]);
    assert!(matches!(
        plans.try_iter().next().unwrap().detail,
        Detail::Path { unreachable: Some(Unreachable::Disconnected), .. }
    ));

    let second = walker(&scene, [-12.0, -5.0], [6.0, -5.0]);
    scene.run(1.0);
    scene.remove_obstacle("crate").unwrap();
    assert_eq!(endings(&scene.run(8.0)), [(second, Outcome::Succeeded)], "{:?}", scene.body(second));
    assert!(scene.remove_obstacle("crate").unwrap_err().to_string().starts_with("unknown obstacle `crate`"));
}

#[test]
fn an_obstacle_blocks_movement_sight_and_sound_each_as_the_game_chooses() {
    for choice in 0..8 {
        let (mut scene, [movement, sight, sound]) = (Scene::new(), [1, 2, 4].map(|bit| choice & bit != 0));
        let screen = Obstacle::cuboid([0.0, 0.0, 3.0], [0.4, 3.0, 4.0]).yaw(90.0);
        scene.set_obstacle("screen", screen.blocks_movement(movement).blocks_sight(sight).blocks_sound(sound)).unwrap();
        let (npc, player) = (scene.npc("statue", 1.5, 0.0), scene.player([1.5, 0.0, 6.0]));
        scene.stimulate(Address::within([1.5, 0.0, 6.0], 10.0), Stimulus::new("sound")).unwrap();
        let events = scene.run(0.3);
        let is_loud = events.iter().any(|event| matches!(event, Event::Sensed { strength, .. } if *strength > 0.35));
        let walkable = scene.snapshot().terrain().navmesh("default").unwrap().contains([1.5, 0.0, 3.0], 0.1);
        let observed = [walkable, events.iter().any(is_noticed), scene.aim_at(player, npc).is_some(), is_loud];
        assert_eq!(observed, [!movement, !sight, !sight, !sound]);
    }
}

#[test]
fn a_door_admits_only_key_holders_and_water_slows_them() {
    let strip = |area, from: f32, to: f32| {
        NavPolygon::new([[from, 0.0, 0.0], [from, 0.0, 4.0], [to, 0.0, 4.0], [to, 0.0, 0.0]]).area(area)
    };
    let strips = [
        strip(Area::GROUND, 0.0, 4.0),
        strip(DOOR, 4.0, 5.0),
        strip(Area::WATER, 5.0, 9.0),
        strip(Area::GROUND, 9.0, 14.0),
    ];
    let mut scene = Scene::new();
    let mesh = NavMesh::from_polygons(strips, 0.0).unwrap();
    scene.stage =
        Stage::builder(Level::new(Geometry::around("hall", &mesh, 3.0), mesh).unwrap(), scene.content.clone())
            .budget(Budget::units(2000))
            .build()
            .unwrap();
    let npc = scene.npc("statue", 1.0, 2.0);
    for (options, outcome, x, seconds) in [
        (PathOptions::default().exclude(DOOR.flag()), "Failed", 4.0, 1.52),
        (PathOptions::default(), "Succeeded", 13.0, 3.9),
    ] {
        scene.set_path_options(npc, options).unwrap();
        scene.order(npc, MoveTo::new([13.0, 0.0, 2.0]).running()).unwrap();
        let ended =
            scene.time_until(9.0, |event| action_log(std::slice::from_ref(event)) == [format!("-move_to {outcome}")]);
        scene.tick();
        assert!(
            (ended.unwrap() - seconds).abs() < 0.15 && (scene.body(npc).position.x - x).abs() < 0.01,
            "{outcome}: {ended:?}"
        );
    }
}

pub fn chasm() -> Scene {
    let ledges = Geometry::new("chasm").floor([-12.0, 0.0, -5.0], 10.0, 10.0).floor([2.0, 0.0, -5.0], 10.0, 10.0);
    scene_on(ledges, &BakeSettings::default())
}

#[test]
fn a_link_is_handed_to_the_game_and_the_npc_waits_for_it_even_through_a_save() {
    let mut scene = chasm();
    scene.set_link("rope", Link::one_way([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0])).unwrap();
    let npc = walker(&scene, [-9.0, 2.0], [9.0, 2.0]);
    let events = scene.run(5.0);
    assert!(
        matches!(&events[1..], [Event::LinkEntered { link, to, duration: None, .. }] if *link == "rope" && to.x == 4.0),
        "{events:?}"
    );

    scene.stage = Stage::builder(scene.level().clone(), scene.content.clone()).load(&scene.save().unwrap()).unwrap();
    assert_eq!((scene.view(npc).unwrap().link, scene.body(npc).position.x), (Some("rope".into()), -4.0));
    scene.finish_link(npc).unwrap();
    assert_eq!(endings(&scene.run(2.5)), [(npc, Outcome::Succeeded)]);
    scene.order(npc, MoveTo::new([-9.0, 0.0, 2.0]).running()).unwrap();
    assert_eq!(endings(&scene.run(4.0)), [(npc, Outcome::Failed)], "it goes one way only");
}

#[test]
fn a_timed_link_carries_npcs_across_until_it_is_switched_off() {
    let mut scene = chasm();
    scene.set_link("plank", Link::two_way([4.0, 0.0, 0.0], [-4.0, 0.0, 0.0]).duration(1.0)).unwrap();
    let [early, late] = [[-5.0, 0.0], [-10.0, 3.0]].map(|from| walker(&scene, from, [9.0, from[1]]));
    scene.time_until(2.0, |event| matches!(event, Event::LinkEntered { .. })).unwrap();
    scene.run(0.5);
    assert!(scene.body(early).position.x.abs() < 0.4, "it is half-way");
    scene.switch_link("plank", false).unwrap();
    assert_eq!(endings(&scene.run(4.0)), [(early, Outcome::Succeeded), (late, Outcome::Failed)]);
}

#[test]
fn an_npcs_radius_picks_its_navmesh_while_meshes_come_and_go() {
    let mut scene = scene_on(rooms(), &BakeSettings::default());
    let mut wide = BakeSettings::default();
    wide.agent_radius = 1.5;
    scene.set_navmesh("ogres", scene.level().bake_navmesh(&wide).unwrap()).unwrap();
    let ogre = scene.spawn(Npc::new("statue").at([-6.0, 0.0, -8.0]).size(Size::new(1.2, 3.0, 2.8))).unwrap();
    let goal = || MoveTo::new([6.0, 0.0, -8.0]).running();
    scene.order(ogre, goal()).unwrap();
    let man = walker(&scene, [-6.0, 5.0], [6.0, 5.0]);
    assert_eq!(endings(&scene.run(6.0)), [(ogre, Outcome::Failed), (man, Outcome::Succeeded)]);
    scene.remove_navmesh("ogres").unwrap();
    scene.order(ogre, goal()).unwrap();
    assert_eq!(endings(&scene.run(9.0)), [(ogre, Outcome::Succeeded)]);
}

#[test]
fn a_stuck_npc_is_noticed_plans_again_and_finally_fails() {
    let mut scene = scene_on(rooms(), &BakeSettings::default());
    scene.add(Entity::player().size(Size::new(1.5, 2.0, 1.8)).faction("townsfolk")).unwrap();
    let npc = walker(&scene, [-6.0, 0.0], [6.0, 0.0]);
    let events = scene.run(40.0);
    assert!(events.iter().filter(|event| matches!(event, Event::Stuck { .. })).count() >= 3);
    assert_eq!(endings(&events), [(npc, Outcome::Failed)]);
}

#[test]
fn two_hundred_npcs_swap_sides_through_one_door() {
    let mut scene = scene_on(rooms(), &BakeSettings::default());
    let mut script = Script::cast("doorway", &scene, 200, 0).unwrap();
    let (mut ended, mesh) = (Vec::new(), scene.level().clone());
    while ended.len() < 200 && scene.snapshot().time() < 130.0 {
        let frame = scene.step(1.0 / 30.0).unwrap();
        assert!(frame.motions().iter().all(|motion| mesh.navmesh().contains(motion.position, 0.01)));
        script.after_frame(&scene, &frame).unwrap();
        let ordered =
            frame.events().iter().filter(|event| matches!(event, Event::ActionEnded { control: Control::Order, .. }));
        ended.extend(endings(&ordered.cloned().collect::<Vec<_>>()));
    }
    assert_eq!(ended.iter().filter(|(_, outcome)| *outcome == Outcome::Succeeded).count(), 200);
}

#[test]
fn a_crowd_that_asks_at_once_is_served_over_frames_the_same_at_any_thread_count_and_through_a_save() {
    let (level, content) = (yard(400).unwrap(), Scene::new().content);
    let builder = |threads| {
        Stage::builder(level.clone(), content.clone()).budget(Budget::units(2000)).threads(threads).path_budget(1500)
    };
    let play = |threads, save_at| {
        let mut stage = builder(threads).build().unwrap();
        let (mut script, mut answers) = (Script::cast("crowd", &stage, 1000, 3).unwrap(), Vec::new());
        for number in 0..120 {
            if number % 7 == 6 {
                stage
                    .set_obstacle("cart", Obstacle::cuboid([number as f32 * 0.2, 0.0, 0.0], [2.0, 1.5, 9.0]).yaw(20.0))
                    .unwrap();
            }
            if number == save_at {
                stage =
                    builder(2).load(&Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap()).unwrap();
            }
            let paths = stage.trace().subscribe(Filter::all().kinds(["message"]));
            let frame = stage.step(DT).unwrap();
            script.after_frame(&stage, &frame).unwrap();
            answers.push(
                paths
                    .try_iter()
                    .filter(|r| matches!(&r.detail, Detail::Message { from, .. } if *from == "planner"))
                    .count(),
            );
        }
        (stage.state_hash().unwrap(), answers)
    };
    let expected = play(1, -1);
    // Each of these searches takes over 32 steps, and setting out 16 more.
    assert!(
        expected.1.iter().sum::<usize>() > 500 && expected.1.iter().all(|&count| count <= 1500 / 48 + 2),
        "{expected:?}"
    );
    assert!(play(4, -1) == expected && play(2, 9) == expected && play(2, 13) == expected);
}

#[test]
fn a_bad_obstacle_or_link_is_refused() {
    let scene = Scene::new();
    for (refusal, expected) in [
        (scene.set_obstacle("a", Obstacle::cuboid([f32::NAN, 0.0, 0.0], Vec3::ONE)), "must be finite"),
        (scene.set_obstacle("a", Obstacle::cylinder(Vec3::ZERO, -1.0, 1.0)), "each measure"),
        (scene.set_link("a", Link::one_way(Vec3::ZERO, Vec3::X).duration(f32::NAN)), "duration NaN"),
        (scene.switch_link("ladder", true), "unknown link `ladder`"),
        (scene.remove_navmesh("ogres"), "unknown navmesh `ogres`"),
    ] {
        assert!(refusal.as_ref().unwrap_err().to_string().contains(expected), "{refusal:?}");
    }
}

#[test]
fn an_archetype_that_fits_no_navmesh_is_reported_until_there_is_one() {
    let content = "archetypes.ogre.size = { radius = 1.2, height = 1.8 }\narchetypes.lanky.size = { height = 2.4 }";
    let content = Content::parse("a.toml", content, &Registry::standard()).unwrap();
    let builder = Stage::builder(Level::bake(rooms(), &BakeSettings::default()).unwrap(), content);
    let mut stage = builder.clone().build().unwrap();
    let [lanky, ogre] = stage.misfits() else { panic!("{:?}", stage.misfits()) };
    assert!(
        lanky.what.contains("`lanky` fits no navmesh: its height is 2.4 m") && ogre.what.contains("radius is 1.2 m")
    );

    let mut wide = BakeSettings::default();
    wide.agent_radius = 1.2;
    stage.set_navmesh("ogres", stage.level().bake_navmesh(&wide).unwrap()).and(stage.step(DT)).unwrap();
    assert_eq!(builder.load(&stage.save().unwrap()).unwrap().misfits().len(), 1);
}

#[test]
fn the_default_npc_walks_through_a_real_door_and_up_real_stairs() {
    let mut house =
        Geometry::new("house").floor([-6.0, 0.0, -6.0], 12.0, 14.0).block([-0.5, 2.0, -0.1], [0.5, 3.0, 0.1]);
    house = house.block([-6.0, 0.0, -0.1], [-0.5, 3.0, 0.1]).block([0.5, 0.0, -0.1], [6.0, 3.0, 0.1]);
    for step in 0..16 {
        house = house.block([2.0, 0.0, 2.0 + step as f32 * 0.25], [3.1, 0.18 * (step + 1) as f32, 6.0]);
    }
    let mut scene = scene_on(house.floor([0.0, 2.88, 6.0], 5.0, 2.0), &BakeSettings::default());
    let npc = scene.npc("statue", -4.0, -2.0);
    scene.order(npc, actions::MoveTo::new([1.0, 2.88, 7.0])).unwrap();
    assert_eq!(endings(&scene.run(15.0)), [(npc, Outcome::Succeeded)]);
    assert!(scene.body(npc).position.distance(vec3(1.0, 2.88, 7.0)) < 0.4);
}
