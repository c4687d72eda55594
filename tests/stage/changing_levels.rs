//! Levels that change in play: obstacles, cells, chunks and whole levels, and those who stand or walk there.

use crate::navigation::{endings, walker};
use crate::scene::*;
use greenroom::actions::MoveTo;
use greenroom::glam::{Vec3, vec3};
use greenroom::nav::{Cell, CellGrid, Chunk, Door, DoorState, Terrain};
use greenroom::trace::Filter;
use greenroom::*;

fn bake(geometry: Geometry) -> Level {
    Level::bake(geometry, &BakeSettings::default()).unwrap()
}

fn yard() -> Geometry {
    Geometry::new("yard").floor([-20.0, 0.0, -20.0], 40.0, 40.0)
}

/// A square of 20 m with a wall across most of its middle.
fn ward() -> Level {
    let geometry = Geometry::new("ward").floor([0.0; 3], 20.0, 20.0).block([10.0, 0.0, 3.0], [10.3, 3.0, 17.0]);
    Level::bake(geometry, &BakeSettings::for_chunk([0.0; 2], [20.0; 2])).unwrap()
}

fn row_of_wards(count: usize) -> Scene {
    let scene = Scene::on(Level::empty(&BakeSettings::default()), "");
    let ward = ward();
    for at in 0..count {
        scene.set_chunk(format!("ward {at}"), Chunk::new(ward.clone()).at([20.0 * at as f32, 0.0, 0.0])).unwrap();
    }
    scene
}

fn colony(side: u32) -> Scene {
    Scene::on(Level::from_cells("colony", CellGrid::new(side, side, Cell::Floor)).unwrap(), "")
}

/// The bytes that a change to a terrain allocates, which is a measure of its work that no machine changes.
fn cost_of(terrain: &Terrain, change: impl Fn(&mut nav::Layout)) -> u64 {
    let edit = || {
        let mut layout = terrain.layout().clone();
        change(&mut layout);
        drop(terrain.with_layout(layout));
    };
    allocation_counter::measure(edit).bytes_total
}

#[test]
fn moving_one_obstacle_is_as_little_work_among_many_and_smoke_carves_nothing() {
    let field = bake(Geometry::new("field").floor([0.0; 3], 400.0, 400.0));
    let [few, many] = [100, 10_000].map(|count| {
        let mut rng = Rng::new(1, "test", "crates");
        let mut layout = nav::Layout::default();
        for at in 0..count {
            let place = vec3(rng.unit(), 0.0, rng.unit()) * 400.0;
            layout.obstacles.insert(format!("crate {at}").into(), Obstacle::cuboid(place, Vec3::ONE));
        }
        let terrain = Terrain::new(field.clone(), layout, 0);
        let mut smoky = terrain.layout().clone();
        smoky
            .obstacles
            .insert("smoke".into(), Obstacle::cylinder([200.0, 0.0, 200.0], 9.0, 4.0).blocks_movement(false));
        assert_eq!(terrain.with_layout(smoky).version(), terrain.version());
        let step = |at: usize| {
            cost_of(&terrain, |layout| {
                layout.obstacles.get_mut(&format!("crate {at}").into()).unwrap().position.x += 0.1
            })
        };
        (0..100).map(step).sum::<u64>()
    });
    assert!(many < 3 * few, "{many} bytes among 10,000, and {few} among 100");
}

#[test]
fn one_new_wall_is_as_little_work_among_five_thousand() {
    let [few, many] = [100, 5000].map(|count| {
        let mut rng = Rng::new(1, "test", "walls");
        let mut draw = || [rng.index(256) as i32, rng.index(256) as i32];
        let grid = CellGrid::new(256, 256, Cell::Floor);
        let mut layout = nav::Layout::default();
        for _ in 0..count {
            layout.set_cell(&grid, draw(), Cell::Wall);
        }
        let terrain = Terrain::new(Level::from_cells("colony", grid.clone()).unwrap(), layout, 0);
        (0..100)
            .map(|_| draw())
            .map(|place| cost_of(&terrain, |layout| layout.set_cell(&grid, place, Cell::Wall)))
            .sum::<u64>()
    });
    assert!(many < 3 * few, "{many} bytes among 5,000, and {few} among 100");
}

#[test]
fn an_obstacle_that_keeps_moving_elsewhere_makes_no_far_npc_plan_again() {
    for z in [500.0, 60.0] {
        let mut scene = Scene::on(FIELD.clone(), "");
        scene.player([0.0, 0.0, 300.0]);
        for at in 0..1000 {
            let [x, z] = [-65.0 + (at % 20) as f32 * 1.5, -65.0 + (at / 20) as f32 * 1.2];
            let npc = scene.npc("statue", x, z);
            scene.order(npc, MoveTo::new([x + 90.0, 0.0, z])).unwrap();
        }
        scene.run(2.0);
        let plans = scene.trace().subscribe(Filter::all().kinds(["path"]));
        for frame in 0..300 {
            scene.set_obstacle("cart", Obstacle::cuboid([frame as f32 * 0.1, 0.0, z], [2.0, 1.5, 4.0])).unwrap();
            scene.tick();
        }
        assert!(scene.snapshot().bodies().filter(|body| body.detail > 0).count() >= 1000, "they are all far");
        assert_eq!(plans.try_iter().count(), 0, "with the cart at z = {z}");
    }
}

#[test]
fn an_npc_under_an_obstacle_steps_out_on_its_own_side_of_a_thin_wall() {
    let level = bake(yard().block([-15.0, 0.0, -0.2], [15.0, 3.0, 0.0]));
    let cart = Obstacle::cuboid([0.0, 0.0, 2.0], [2.0, 1.5, 4.0]).yaw(20.0).margin(0.2);
    for (obstacle, is_there_first) in
        [(cart, false), (cart, true), (Obstacle::cuboid([0.0, 0.0, 1.0], [3.0; 3]), false)]
    {
        let mut scene = Scene::on(level.clone(), "");
        if is_there_first {
            scene.set_obstacle("cart", obstacle).unwrap();
        }
        let npc = scene.npc("statue", 0.0, 0.4);
        scene.tick();
        scene.set_obstacle("cart", obstacle).unwrap();
        let frame = scene.step(DT).unwrap();
        let at = scene.body(npc).position;
        assert!(
            at.z > 0.3 && at.length() < 3.5 && scene.snapshot().terrain().navmesh_for(0.35).contains(at, 0.01),
            "{at}"
        );
        if !is_there_first {
            assert!(matches!(frame.events(), [Event::Displaced { to, .. }] if *to == at), "{:?}", frame.events());
            assert_eq!(frame.motions().iter().map(|motion| motion.position).collect::<Vec<_>>(), [at]);
        }
        scene.order(npc, MoveTo::new([0.0, 0.0, 9.0]).running()).unwrap();
        assert_eq!(endings(&scene.run(5.0)), [(npc, Outcome::Succeeded)]);
    }
}

#[test]
fn an_npc_whose_whole_closet_is_filled_stays_in_it_and_the_game_is_told() {
    let grid = Level::from_bytes("closet.grid", b".....\n.###.\n.#.#.\n.###.\n.....", &LoadOptions::default()).unwrap();
    let mut scene = Scene::on(grid, "");
    let npc = scene.npc("statue", 2.5, 2.5);
    scene.tick();
    scene.set_obstacle("crate", Obstacle::cuboid([2.5, 0.0, 2.5], [0.8; 3])).unwrap();
    assert!(matches!(scene.tick()[..], [Event::GroundLost { .. }]));
    scene.order(npc, MoveTo::new([0.5, 0.0, 0.5])).unwrap();
    assert_eq!(
        (endings(&scene.run(1.0)), scene.body(npc).position),
        (vec![(npc, Outcome::Failed)], vec3(2.5, 0.0, 2.5))
    );
}

#[test]
fn a_navmesh_that_was_baked_from_other_triangles_brings_its_sight_and_its_spawns() {
    let hill = |from: f32, to: f32| {
        yard().block([-20.0, 0.0, -1.0], [from, 4.0, 1.0]).block([to, 0.0, -1.0], [20.0, 4.0, 1.0])
    };
    let mut scene = Scene::on(bake(hill(0.0, 0.0)), "");
    let dug = bake(hill(-1.0, 1.0).floor([20.0, 0.0, 2.0], 20.0, 18.0).block([30.0, 0.0, 5.0], [30.3, 3.0, 15.0]));
    let probe = |scene: &mut Scene| {
        let can_spawn = scene.spawn(Npc::new("statue").at([35.0, 0.0, 10.0])).is_ok();
        let npc = walker(scene, [0.0, -5.0], [0.0, 5.0]);
        let walks = endings(&scene.run(4.0)) == [(npc, Outcome::Succeeded)];
        scene.despawn(npc).unwrap();
        let world = scene.snapshot();
        let sees =
            [[[0.0, -5.0], [0.0, 5.0]], [[25.0, 10.0], [35.0, 10.0]]].map(|ends| ends.map(|[x, z]| vec3(x, 1.6, z)));
        (can_spawn, walks, sees.map(|[from, to]| world.terrain().is_clear(from, to)))
    };
    assert_eq!(probe(&mut scene), (false, false, [false, true]));
    scene.set_navmesh("default", dug.navmesh().clone()).unwrap();
    assert_eq!(probe(&mut scene), (true, true, [true, false]));
    scene.save_and_load();
    assert_eq!(probe(&mut scene), (true, true, [true, false]));
    scene.remove_navmesh("default").unwrap();
    assert_eq!(probe(&mut scene), (false, false, [false, true]));
}

#[test]
fn walking_sight_and_spawns_follow_chunks_in_the_frame_that_they_come() {
    let mut scene = row_of_wards(2);
    assert!(matches!(scene.spawn(Npc::new("statue").at([55.0, 0.0, 10.0])), Err(Error::OffMesh(_))));
    scene.set_chunk("ward 2", Chunk::new(ward()).at([40.0, 0.0, 20.0]).yaw(90.0)).unwrap();
    let npc = walker(&scene, [55.0, 5.0], [1.0, 10.0]);
    scene.tick();
    let is_clear = |from: [f32; 2], to: [f32; 2]| {
        scene.snapshot().terrain().is_clear(vec3(from[0], 1.6, from[1]), vec3(to[0], 1.6, to[1]))
    };
    assert_eq!(
        [is_clear([41.0, 5.0], [59.0, 5.0]), is_clear([50.0, 5.0], [50.0, 15.0]), is_clear([25.0, 5.0], [45.0, 5.0])],
        [true, false, false]
    );
    assert_eq!(endings(&scene.run(20.0)), [(npc, Outcome::Succeeded)]);
}

#[test]
fn an_npc_whose_chunk_goes_is_kept_and_walks_again_when_it_is_back() {
    let mut scene = row_of_wards(3);
    let [inside, at_rim] = [25.0, 20.5].map(|x| scene.npc("statue", x, 10.0));
    let crossing = walker(&scene, [1.0, 1.0], [59.0, 1.0]);
    scene.run(0.5);
    scene.remove_chunk("ward 1").unwrap();
    let events = scene.tick();
    assert!(
        matches!(events[..], [Event::GroundLost { npc: a, .. }, Event::Displaced { npc: b, .. }] if (a, b) == (inside, at_rim)),
        "{events:?}"
    );
    assert_eq!(endings(&scene.run(8.0)), [(crossing, Outcome::Failed)]);
    assert!(scene.body(crossing).position.x <= 20.0);

    scene.save_and_load();
    assert!(scene.body(inside).position.distance(vec3(25.0, 0.0, 10.0)) < 1e-3);
    scene.set_chunk("ward 1", Chunk::new(ward()).at([20.0, 0.0, 0.0])).unwrap();
    scene.order(inside, MoveTo::new([45.0, 0.0, 10.0]).running()).unwrap();
    assert_eq!(endings(&scene.run(10.0)), [(inside, Outcome::Succeeded)]);
}

#[test]
fn a_change_that_does_not_fit_is_an_error_that_says_why_and_changes_nothing() {
    let mut wards = row_of_wards(2);
    let mut colony = colony(16);
    colony.set_cell([3, 3], Cell::Door).unwrap();
    colony.set_cell([8, 8], Cell::Wall).unwrap();
    for (result, cause) in [
        (
            wards.set_chunk("extra", Chunk::new(ward()).at([35.0, 0.0, 0.0])),
            "`extra` doesn't fit `ward 1`: it overlaps",
        ),
        (wards.set_chunk("extra", Chunk::new(ward()).at([40.0, 1.0, 0.0])), "a step of 1.00 m"),
        (wards.remove_chunk("wrad 1"), "did you mean `ward 1`?"),
        (wards.set_cell([1, 1], Cell::Wall), "wasn't made from a grid"),
        (wards.set_link("far", Link::two_way([1.0, 0.0, 1.0], [510.0, 0.0, 1.0])), "no ground within 2 m of its end"),
        (wards.set_link("crowded", Link::two_way(Vec3::ONE, Vec3::ONE).capacity(0)), "capacity 0"),
        (wards.set_door("gate", Door::new([10.15, 0.0, 10.0]).yaw(90.0)), "is in a wall"),
        (wards.set_door("gate", Door::new([5.0, 0.0, 5.0]).key("has_kye")), "has_kye"),
        (wards.set_door_state("gate", DoorState::Open), "unknown door `gate`"),
        (colony.set_cell([16, 2], Cell::Wall), "(16, 2)"),
        (colony.set_cell([2, 2, 1], Cell::Wall), "floor 1"),
        (colony.remove_door(Door::name_at([3, 3])), "is a cell's"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    wards.tick();
    colony.tick();
    let [wards, colony] = [wards, colony].map(|scene| scene.snapshot().terrain().layout().clone());
    assert_eq!((wards.chunks.len(), wards.links.len(), wards.doors.len(), colony.cells().len()), (2, 0, 0, 2));
}

#[test]
fn a_wall_that_is_built_on_an_npc_moves_it_and_one_across_its_way_is_walked_round() {
    let mut scene = colony(32);
    let builder = scene.npc("statue", 16.4, 20.5);
    let [hauler, other] = [10.5, 30.5].map(|z| walker(&scene, [2.5, z], [29.5, z]));
    scene.run(1.0);
    let plans = scene.trace().subscribe(Filter::all().kinds(["path"]));
    for y in 5..25 {
        scene.set_cell([16, y], Cell::Wall).unwrap();
    }
    let mut events = Vec::new();
    for _ in 0..600 {
        events.extend(scene.tick());
        let at = scene.body(hauler).position;
        assert!((at.x - 16.5).abs() > 0.84 || !(4.66..25.34).contains(&at.z), "{at}");
    }
    assert!(scene.body(builder).position.distance(vec3(15.65, 0.0, 20.5)) < 0.01);
    assert_eq!(plans.try_iter().map(|record| record.about[0]).collect::<Vec<_>>(), [Some(hauler)]);
    assert_eq!(endings(&events), [(hauler, Outcome::Succeeded), (other, Outcome::Succeeded)]);
}

/// Changes something at random, as the `frame` alone decides.
fn change_at_random(scene: &Scene, npcs: &[EntityId], wing: &Level, frame: u64) {
    let mut rng = Rng::new(frame, "test", "changes");
    let cell = [rng.index(20) as i32, rng.index(20) as i32];
    let place = vec3(rng.unit() * 40.0, 0.0, rng.unit() * 20.0);
    let door = Door::name_at([10, 2 + 5 * rng.index(4) as i32]);
    // Some of these are refused, and alike in every run.
    let _ = match rng.index(40) {
        0..4 => {
            scene.set_obstacle(format!("crate {}", rng.index(5)), Obstacle::cuboid(place, Vec3::ONE).yaw(frame as f32))
        }
        4 => scene.remove_obstacle(format!("crate {}", rng.index(5))),
        5..8 if cell[0] != 10 => scene.set_cell(cell, [Cell::Wall, Cell::Floor, Cell::Water, Cell::Door][rng.index(4)]),
        8 => scene.set_door_state(door, [DoorState::Open, DoorState::Shut, DoorState::Locked][rng.index(3)]),
        9 if frame.is_multiple_of(3) => scene.remove_chunk("wing"),
        10 => scene.set_chunk("wing", Chunk::new(wing.clone()).at([20.0, 0.0, 0.0])),
        11 => scene.set_link("lift", Link::two_way([8.5, 0.0, 9.5], [12.5, 0.0, 9.5]).duration(1.0).lift(3)),
        12..18 => scene.order(npcs[rng.index(npcs.len())], MoveTo::new(place).running()),
        _ => Ok(()),
    };
}

#[test]
fn a_save_a_checkpoint_and_a_recording_go_on_exactly_while_everything_changes() {
    let mut grid = CellGrid::new(20, 20, Cell::Floor);
    for y in 0..20 {
        grid.set([10, y], if y % 5 == 2 { Cell::Door } else { Cell::Wall }).unwrap();
    }
    let level = Level::from_cells("colony", grid).unwrap();
    let wing = ward();
    let mut scenes = [(); 2].map(|()| Scene::on(level.clone(), ""));
    let npcs = scenes.each_ref().map(|scene| {
        (0..16).map(|at| scene.npc("statue", 1.5 + (at % 4) as f32, 5.0 + at as f32 / 2.0)).collect::<Vec<_>>()
    });
    scenes[0].start_recording().unwrap();
    let mut kinds = std::collections::BTreeSet::new();
    for frame in 0..2200 {
        for scene in &scenes {
            change_at_random(scene, &npcs[0], &wing, frame);
        }
        let [unbroken, broken] = &mut scenes;
        if frame % 37 == 0 {
            broken.save_and_load();
        } else if frame % 53 == 0 {
            let checkpoint = broken.checkpoint().unwrap();
            broken.set_cell([9, 2], Cell::Wall).unwrap();
            broken.run(0.2);
            broken.restore(&checkpoint).unwrap();
        }
        let events = unbroken.tick();
        assert_eq!(events, broken.tick(), "frame {frame}");
        kinds.extend(events.iter().map(|event| format!("{event:?}").split(' ').next().unwrap().to_owned()));
        if frame % 37 == 36 {
            assert_eq!(unbroken.state_hash().unwrap(), broken.state_hash().unwrap(), "frame {frame}");
        }
    }
    for kind in ["DoorOpening", "DoorShut", "DoorLocked", "Displaced", "LinkEntered"] {
        assert!(kinds.contains(kind), "no {kind} among {kinds:?}");
    }
    let recording = scenes[0].finish_recording().unwrap();
    let folder = tempfile::tempdir().unwrap();
    recording.write(folder.path().join("changes.rec")).unwrap();
    let recording = Recording::read(folder.path().join("changes.rec")).unwrap();
    Stage::builder(level, scenes[0].content.clone()).replay(recording).unwrap().finish().unwrap();
}

#[test]
fn a_thousand_with_one_goal_set_out_together_whether_or_not_the_level_has_a_link() {
    let mut rng = Rng::new(1, "test", "maze");
    let row = |z: usize| {
        (0..160)
            .map(|x| if (x > 45 || z > 45) && x % 2 + z % 2 == 2 && rng.unit() < 0.5 { '@' } else { '.' })
            .collect::<String>()
            + "\n"
    };
    let text = format!("type octile\nheight 160\nwidth 160\nmap\n{}", (0..160).map(row).collect::<String>());
    let level = Level::from_bytes("pillars.map", text.as_bytes(), &LoadOptions::default()).unwrap();
    let [without, with] = [false, true].map(|has_link| {
        let mut scene = Scene::on(level.clone(), "");
        if has_link {
            scene.set_link("rope", Link::two_way([150.5, 0.0, 10.5], [120.5, 0.0, 30.5]).duration(1.0)).unwrap();
        }
        let plans = scene.trace().subscribe(Filter::all().kinds(["path"]));
        for at in 0..1000 {
            walker(&scene, [2.0 + (at % 32) as f32, 2.0 + (at / 32) as f32], [150.5, 140.5]);
        }
        let mut planned = 0;
        (1..600).find(|_| {
            scene.tick();
            planned += plans.try_iter().count();
            planned >= 1000
        })
    });
    assert!(
        without.is_some_and(|frames| frames <= 20) && with <= without.map(|frames| frames + 1),
        "{without:?} and {with:?} frames"
    );
}

#[test]
fn two_meet_in_a_corridor_one_cell_wide_and_get_by_if_either_is_passed_through() {
    for flags in [[true, true], [true, false], [false, true]] {
        let mut scene = Scene::on(Level::from_cells("corridor", CellGrid::new(12, 1, Cell::Floor)).unwrap(), "");
        let npcs = [walker(&scene, [0.5, 0.5], [11.5, 0.5]), walker(&scene, [11.5, 0.5], [0.5, 0.5])];
        for (npc, flag) in npcs.into_iter().zip(flags) {
            scene.set_fact(npc, "pass_through", flag).unwrap();
        }
        scene.run(0.2);
        scene.save_and_load();
        assert_eq!(endings(&scene.run(3.5)), npcs.map(|npc| (npc, Outcome::Succeeded)), "{flags:?}");
    }
}

#[test]
fn an_npc_that_loses_its_cell_leaves_through_new_walls_but_never_through_old_ones() {
    for cell in [Cell::Wall, Cell::Nothing] {
        let mut grid = CellGrid::new(5, 1, Cell::Floor);
        [0, 2].into_iter().for_each(|x| grid.set([x, 0], Cell::Wall).unwrap());
        let mut scene = Scene::on(Level::from_cells("cell", grid).unwrap(), "");
        let npc = scene.npc("statue", 1.5, 0.5);
        scene.tick();
        scene.set_cell([1, 0], cell).unwrap();
        assert!(matches!(scene.tick()[..], [Event::GroundLost { .. }]), "{cell:?}");
        scene.order(npc, MoveTo::new([4.5, 0.0, 0.5])).unwrap();
        assert_eq!(endings(&scene.run(3.0)), [(npc, Outcome::Failed)]);
        assert_eq!(scene.body(npc).position.x, 1.5);
    }

    let mut scene = colony(9);
    scene.npc("statue", 4.5, 4.5);
    scene.tick();
    (0..9).for_each(|at| scene.set_cell([3 + at % 3, 3 + at / 3], Cell::Wall).unwrap());
    assert!(matches!(scene.tick()[..], [Event::Displaced { .. }]));
}

#[test]
fn an_npc_whose_link_loses_its_far_end_goes_back_or_says_that_it_has_no_ground() {
    for loses_both in [false, true] {
        let mut grid = CellGrid::new(1, 1, Cell::Floor).floors(2);
        grid.set([0, 0, 1], Cell::Floor).unwrap();
        let mut scene = Scene::on(Level::from_cells("shaft", grid).unwrap(), "");
        scene.set_link("lift", Link::two_way([0.5, 0.0, 0.5], [0.5, 3.0, 0.5]).duration(2.0)).unwrap();
        let npc = scene.npc("statue", 0.5, 0.5);
        scene.order(npc, MoveTo::new([0.5, 3.0, 0.5])).unwrap();
        scene.run(1.0);
        (i32::from(!loses_both)..2).for_each(|floor| scene.set_cell([0, 0, floor], Cell::Nothing).unwrap());
        let events = scene.run(3.0);
        assert!(events.iter().any(|event| matches!(event, Event::LinkCancelled { .. })), "{events:?}");
        assert_eq!(events.iter().any(|event| matches!(event, Event::GroundLost { .. })), loses_both);
        assert_eq!(scene.body(npc).position.y == 0.0, !loses_both);
    }
}

#[test]
fn an_npc_that_waits_for_ground_is_put_on_a_chunk_that_comes_back_at_another_height() {
    let mut scene = row_of_wards(1);
    let npc = scene.npc("statue", 5.0, 5.0);
    scene.tick();
    scene.remove_chunk("ward 0").unwrap();
    scene.tick();
    scene.set_chunk("ward 0", Chunk::new(ward()).at([0.0, -0.9, 0.0])).unwrap();
    assert!(matches!(scene.tick()[..], [Event::Displaced { .. }]));
    assert!((scene.body(npc).position.y + 0.9).abs() < 0.01);
}

#[test]
fn a_chunks_drops_can_be_closed_and_are_open_again_when_it_is_placed_anew() {
    let mut settings = BakeSettings::for_chunk([0.0; 2], [20.0; 2]);
    settings.agent_max_drop = 3.0;
    let roof = Geometry::new("roof").floor([0.0; 3], 20.0, 20.0).block([5.0, 0.0, 5.0], [12.0, 1.5, 12.0]);
    let chunk = Chunk::new(Level::bake(roof, &settings).unwrap());
    let mut scene = row_of_wards(1);
    scene.set_chunk("ward 0", chunk.clone()).unwrap();
    scene.switch_link("ward 0/jump 1", false).unwrap();
    assert!(scene.remove_link("ward 0/jump 1").unwrap_err().to_string().contains("switch_link"));
    assert!(scene.switch_link("ward 0/jump 999", false).is_err());
    scene.tick();
    scene.save_and_load();
    assert!(!scene.snapshot().terrain().link("ward 0/jump 1").unwrap().enabled);
    scene.set_chunk("ward 0", chunk.at([100.0, 0.0, 0.0])).unwrap();
    scene.tick();
    let link = *scene.snapshot().terrain().link("ward 0/jump 1").unwrap();
    assert!(link.enabled && link.from.x > 100.0);
}
