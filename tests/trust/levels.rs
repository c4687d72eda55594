//! A save outlives its level.

use crate::hamlet::{DT, run};
use greenroom::actions::MoveTo;
use greenroom::glam::{Vec3, Vec3Swizzles, vec3};
use greenroom::*;
use greenroom_scenarios::Town;

fn yard() -> Geometry {
    Geometry::new("yard").floor([-30.0, 0.0, -20.0], 60.0, 40.0)
}

fn builder(ground: Geometry) -> StageBuilder {
    let content = Content::parse("a.toml", "facts.coins = 0\narchetypes.post = {}", &Registry::standard()).unwrap();
    Stage::builder(Level::bake(ground, &BakeSettings::default()).unwrap(), content)
}

/// A stage with an NPC that stands at each place.
fn stage_with<const N: usize>(ground: Geometry, places: [[f32; 3]; N]) -> (Stage, [EntityId; N]) {
    let mut stage = builder(ground).build().unwrap();
    let npcs = places.map(|place| stage.spawn(Npc::new("post").at(place)).unwrap());
    run(&mut stage, 2);
    (stage, npcs)
}

fn patched(stage: &Stage, ground: Geometry) -> Stage {
    builder(ground).load(&Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap()).unwrap()
}

fn position(stage: &Stage, npc: EntityId) -> Vec3 {
    stage.snapshot().body(npc).unwrap().position
}

fn listed(stage: &Stage) -> Vec<EntityId> {
    stage.misfits().iter().map(|misfit| misfit.npc.unwrap()).collect()
}

#[test]
fn a_wall_moved_by_a_centimetre_or_another_cell_size_disturbs_nobody() {
    let walled = |x: f32| yard().block([x, 0.0, -8.0], [x + 0.4, 3.0, 8.0]);
    let (mut stage, [stander, walker]) = stage_with(walled(0.0), [[9.0, 0.0, 9.0], [-9.0, 0.0, 0.0]]);
    stage.order(walker, MoveTo::new([9.0, 0.0, 0.0])).unwrap();
    run(&mut stage, 120);
    let mut settings = BakeSettings::default();
    settings.cell_size = 0.2;
    let finer = Stage::builder(Level::bake(walled(0.0), &settings).unwrap(), stage.content());
    for mut stage in [patched(&stage, walled(0.01)), finer.load(&stage.save().unwrap()).unwrap()] {
        assert_eq!(stage.misfits(), []);
        let events = run(&mut stage, 1200);
        assert!(matches!(events.last(), Some(Event::OrderEnded { outcome: Outcome::Succeeded, .. })), "{events:?}");
        assert_eq!([stander, walker].map(|npc| position(&stage, npc).xz().to_array()), [[9.0, 9.0], [9.0, 0.0]]);
    }
}

#[test]
fn an_npc_steps_out_of_whatever_is_built_on_it_by_the_nearer_side_and_never_stands_in_it_or_on_it() {
    let (stage, [npc, far]) = stage_with(yard(), [[0.0; 3], [25.0, 0.0, 15.0]]);
    let rng = &mut Rng::new(0, "walls", "");
    for height in [1.2, 3.0, 8.0] {
        for thickness in [0.2, 1.0, 3.0, 6.0, 12.0] {
            let west = -thickness * rng.between(0.1, 0.4);
            let mut stage = patched(&stage, yard().block([west, 0.0, -15.0], [west + thickness, height, 15.0]));
            let place = position(&stage, npc);
            // A thin wall is within one voxel of the NPC's middle, so either side is as near.
            let is_outside = (west - 1.2..west - 0.3).contains(&place.x)
                || (thickness < 0.5 && place.x.abs() < 1.2 && place.x > 0.4);
            assert!(is_outside && place.y < 0.3 && place.z.abs() < 0.1, "{thickness} by {height}: {place}");
            assert_eq!((listed(&stage), position(&stage, far).xz()), (vec![npc], [25.0, 15.0].into()));
            let frame = stage.step(DT).unwrap();
            assert!(frame.motions().iter().any(|motion| (motion.npc, motion.position) == (npc, place)));
        }
    }
}

#[test]
fn an_npc_keeps_to_its_own_storey_and_a_prisoner_to_its_cell() {
    let house = |loft_end: f32| {
        yard().floor([-10.0, 3.0, -5.0], loft_end + 10.0, 10.0).block([15.0, 0.0, 0.0], [19.0, 3.0, 4.0])
    };
    let (stage, [upstairs, downstairs, prisoner]) =
        stage_with(house(10.0), [[5.0, 3.0, 0.0], [5.0, 0.0, 0.0], [17.0, 0.0, 2.0]]);
    let stage = patched(&stage, house(0.0));
    assert_eq!(listed(&stage), [upstairs]);
    assert!(position(&stage, upstairs).distance(vec3(-0.6, 3.0, 0.0)) < 0.6, "{}", position(&stage, upstairs));
    assert_eq!([downstairs, prisoner].map(|npc| position(&stage, npc).xz().to_array()), [[5.0, 0.0], [17.0, 2.0]]);
}

#[test]
fn one_with_no_ground_near_is_kept_as_away_through_saves_until_the_game_brings_it_back() {
    let loft = yard().floor([-10.0, 3.0, -5.0], 10.0, 10.0);
    let (mut stage, [upstairs, friend]) = stage_with(loft, [[-5.0, 3.0, 0.0], [9.0, 0.0, 0.0]]);
    stage.order(upstairs, actions::Wait::new(1.0)).and(stage.set_fact((friend, upstairs), "coins", 2.0)).unwrap();
    run(&mut stage, 2);
    stage.set_fact(upstairs, "coins", 7.0).unwrap();

    let mut stage = patched(&stage, yard());
    assert!(listed(&stage) == [upstairs] && stage.misfits()[0].what.contains("kept as away"));
    assert!(matches!(stage.view(upstairs), Err(Error::Away(_))) && stage.snapshot().body(upstairs).is_none());
    run(&mut stage, 100);
    let mut stage = patched(&stage, yard());
    let [saved] = &stage.stranded()[..] else { panic!() };
    assert_eq!(stage.bring_back(&saved.clone().at([0.0; 3])).unwrap(), upstairs);
    assert_eq!(stage.stranded(), []);
    assert!(matches!(run(&mut stage, 70).last(), Some(Event::OrderEnded { outcome: Outcome::Succeeded, .. })));
    let (world, coins) = (stage.snapshot(), FactKey::new("coins"));
    assert_eq!([world.fact(upstairs, coins), world.fact((friend, upstairs), coins)], [7.0, 2.0]);
}

#[test]
fn one_that_was_on_its_way_back_to_ground_that_is_gone_is_kept_too() {
    let (stage, [npc, _]) = stage_with(yard(), [[25.0, 0.0, 0.0], [-9.0, 0.0, 0.0]]);
    let mut stage = patched(&stage, yard());
    let saved = stage.take_out(npc).unwrap();
    run(&mut stage, 1);
    stage.bring_back(&saved).unwrap();
    let mut stage = patched(&stage, Geometry::new("half").floor([-30.0, 0.0, -20.0], 30.0, 40.0));
    run(&mut stage, 2);
    assert_eq!((listed(&stage), stage.stranded().len()), (vec![npc], 1));
}

#[test]
fn a_building_that_is_larger_than_the_street_round_it_is_a_solid_and_a_closed_room_is_not() {
    let (stage, [near, deep]) = stage_with(yard(), [[22.0, 0.0, 0.0], [0.0, 0.0, 0.0]]);
    let built = patched(&stage, yard().block([-26.0, 0.0, -16.0], [26.0, 4.0, 16.0]));
    assert!(position(&built, near).x > 26.0 && built.snapshot().body(deep).is_none());
    assert_eq!((listed(&built), built.stranded().len()), (vec![near, deep], 1));
    assert_eq!(listed(&patched(&stage, yard().block([-30.0, 0.0, -20.0], [30.0, 4.0, 20.0]))), []);
}

#[test]
fn those_who_were_away_or_about_to_be_placed_are_moved_or_stranded_like_the_rest() {
    let (stage, [away, returning, posed, _]) = stage_with(yard(), [-5.0, -6.0, -20.0, -22.0].map(|x| [x, 0.0, 4.0]));
    let saved = stage.take_out(away).unwrap();
    let on_its_way = stage.take_out(returning).unwrap();
    stage.bring_back(&on_its_way).unwrap();
    stage.set_pose(posed, [-4.0, 0.0, 6.0], Vec3::X).unwrap();
    let [walled_in, on_edge, lost] =
        [-5.0, 3.0, 25.0].map(|x| stage.spawn(Npc::new("post").at([x, 0.0, 6.0])).unwrap());
    stage.set_fact(lost, "coins", 7.0).unwrap();

    let half = Geometry::new("half").floor([-30.0, 0.0, -20.0], 30.0, 40.0).block([-9.0, 0.0, 1.0], [-2.0, 3.0, 9.0]);
    let mut stage = patched(&stage, half);
    assert_eq!(listed(&stage), [returning, posed, walled_in, on_edge, lost]);
    stage.bring_back(&saved).unwrap();
    let [stranded] = stage.stranded().try_into().unwrap();
    assert_eq!(stage.bring_back(&stranded.at([-25.0, 0.0, 0.0])).unwrap(), lost);
    run(&mut stage, 2);
    assert_eq!(stage.snapshot().fact(lost, FactKey::new("coins")), 7.0);
    for place in [away, returning, posed, walled_in, on_edge, lost].map(|npc| position(&stage, npc)) {
        let is_in_block = (-9.0..-2.0).contains(&place.x) && (1.0..9.0).contains(&place.z);
        assert!(!is_in_block && place.x < 0.0 && place.y < 0.3, "{place}");
    }
}

#[test]
fn only_a_level_that_fits_none_of_the_cast_is_refused() {
    let (stage, _) = stage_with(yard(), [[0.0; 3], [9.0, 0.0, 9.0]]);
    let elsewhere = builder(Geometry::new("moon").floor([500.0, 0.0, 500.0], 20.0, 20.0));
    let error = elsewhere.clone().load(&stage.save().unwrap()).unwrap_err().to_string();
    assert_eq!(error, "the save was made on another level: on moon, none of its NPCs has ground near");
    assert!(elsewhere.load(&stage_with(yard(), []).0.save().unwrap()).is_ok());
}

#[test]
fn a_navmesh_that_the_game_added_stays_unless_a_new_wall_crosses_it() {
    let (mut stage, _) = stage_with(yard(), [[9.0, 0.0, 9.0]]);
    let mut settings = BakeSettings::default();
    settings.agent_radius = 1.5;
    stage.set_navmesh("wide", stage.level().bake_navmesh(&settings).unwrap()).unwrap();
    run(&mut stage, 1);
    let has_mesh = |stage: &Stage| stage.snapshot().terrain().navmesh("wide").is_some();
    assert!(has_mesh(&patched(&stage, yard().floor([30.0, 0.0, -20.0], 9.0, 9.0))));
    let walled = patched(&stage, yard().block([0.0, 0.0, -8.0], [0.3, 3.0, 8.0]));
    assert!(!has_mesh(&walled) && walled.misfits()[0].what.contains("`wide` runs through a wall"));
}

#[test]
fn an_npc_that_grows_in_mid_walk_goes_on_by_its_new_navmesh_and_saves_exactly() {
    // The gap in the wall is too narrow for the NPC once it has grown, so it has to go round.
    let ground = yard().block([0.0, 0.0, -12.0], [0.4, 3.0, -0.9]).block([0.0, 0.0, 0.9], [0.4, 3.0, 12.0]);
    let (mut stage, [npc]) = stage_with(ground.clone(), [[-12.0, 0.0, 0.0]]);
    let mut settings = BakeSettings::default();
    settings.agent_radius = 1.5;
    stage.set_navmesh("wide", stage.level().bake_navmesh(&settings).unwrap()).unwrap();
    stage.order(npc, MoveTo::new([12.0, 0.0, 0.0])).unwrap();
    run(&mut stage, 60);
    stage.set_size(npc, Size::new(1.4, 3.0, 2.8)).unwrap();
    let mut farthest = 0.0_f32;
    for _ in 0..4 {
        let mut loaded = patched(&stage, ground.clone());
        run(&mut stage, 1);
        run(&mut loaded, 1);
        assert_eq!(loaded.state_hash().unwrap(), stage.state_hash().unwrap());
    }
    for _ in 0..3000 {
        let frame = stage.step(DT).unwrap();
        assert!(!frame.events().iter().any(|event| matches!(event, Event::Stuck { .. })));
        farthest = farthest.max(position(&stage, npc).z.abs());
    }
    assert!(farthest > 13.0 && position(&stage, npc).distance(vec3(12.0, 0.0, 0.0)) < 1.0, "{farthest}");
}

#[test]
fn an_npc_on_a_link_whose_far_side_is_gone_goes_back_to_the_near_one() {
    let stage = crate::inn::on_links();
    let west = Level::bake(Geometry::new("west").floor([-42.0, 0.0, -10.0], 32.0, 20.0), &BakeSettings::default());
    let mut stage = Stage::builder(west.unwrap(), stage.content()).load(&stage.save().unwrap()).unwrap();
    run(&mut stage, 300);
    for npc in ["bob", "cat"].map(|name| stage.find(name).unwrap()) {
        assert!(stage.view(npc).unwrap().link.is_none() && position(&stage, npc).x < -10.0);
    }
}

#[test]
fn a_town_saved_in_mid_alarm_goes_on_with_a_wall_across_its_market() {
    let (town, content) = (Town::default(), Content::new(&Town::sources(), &greenroom_scenarios::registry()).unwrap());
    let mut stage = Stage::builder(town.level().unwrap(), content.clone()).build().unwrap();
    town.cast(&stage, 0).unwrap();
    let mut script = town.incident(&stage).unwrap();
    let play = |stage: &mut Stage, script: &mut greenroom_scenarios::Script| {
        script.before_frame(stage).unwrap();
        let frame = stage.step(DT).unwrap();
        script.after_frame(stage, &frame).unwrap();
        frame
    };
    (0..1150).for_each(|_| drop(play(&mut stage, &mut script)));
    assert!(stage.purposes().iter().any(|purpose| purpose.address == "alarm"));
    let cast: Vec<EntityId> = stage.snapshot().bodies().filter(|it| it.kind == BodyKind::Npc).map(|it| it.id).collect();

    // The wall is thick enough to have ground inside it, and is baked as any game would: with the default settings.
    let (low, high) = (vec3(-12.0, 0.0, -4.5), vec3(12.0, 3.0, -1.5));
    let level = Level::bake(stage.level().geometry().clone().block(low, high), &BakeSettings::default()).unwrap();
    let is_in_wall = |place: Vec3| place.xz().cmpgt(low.xz()).all() && place.xz().cmplt(high.xz()).all();
    let buried: Vec<EntityId> = cast.iter().copied().filter(|&npc| is_in_wall(position(&stage, npc))).collect();
    let mut stage = Stage::builder(level, content).load(&stage.save().unwrap()).unwrap();
    script.refit(&stage).unwrap();
    assert!(buried.len() >= 2 && buried.iter().all(|npc| listed(&stage).contains(npc)), "{buried:?}");

    // The wall leaves a lane for one behind the stalls, where those who meet are held up. Nobody may stay stuck there.
    let mut stuck = Vec::new();
    for frame in 0..4200 {
        for event in play(&mut stage, &mut script).events() {
            if let Event::Stuck { npc, .. } = *event
                && frame < 3000
            {
                stuck.push((npc, position(&stage, npc)));
            }
        }
        stuck.retain(|&(npc, place)| position(&stage, npc).distance(place) < 1.0);
        assert!(cast.iter().all(|&npc| !is_in_wall(position(&stage, npc))), "frame {frame}");
    }
    assert_eq!((stuck, stage.stranded()), (vec![], vec![]));
    let (mesh, gate) = (stage.level().navmesh(), Town::ENTRANCE);
    for place in cast.iter().map(|&npc| position(&stage, npc)) {
        assert!(mesh.connects(mesh.nearest(place, 0.3).unwrap(), mesh.nearest(gate, 2.0).unwrap()), "{place}");
    }
}

#[test]
fn those_whom_a_new_wall_pushes_to_one_place_stand_apart() {
    let (stage, npcs) = stage_with(yard(), [-2.5, 0.2, 1.2, 2.2, 3.2, 4.2].map(|x| [x, 0.0, 0.0]));
    let waiting = stage.spawn(Npc::new("post").at([5.0, 0.0, 0.0])).unwrap();
    let mut stage = patched(&stage, yard().block([-2.0, 0.0, -15.0], [20.0, 3.0, 15.0]));
    run(&mut stage, 1);
    let places: Vec<Vec3> = npcs.into_iter().chain([waiting]).map(|npc| position(&stage, npc)).collect();
    for (at, place) in places.iter().enumerate() {
        let is_apart = places[..at].iter().all(|other| other.distance(*place) >= 2.0 * Size::STANDING.radius);
        assert!(is_apart && place.x < -2.0 && place.length() < 5.0, "{places:?}");
    }
}

#[test]
fn a_waiting_spawn_stays_in_its_cell_and_a_waiting_pose_saves_one_that_has_no_ground() {
    let cell = |ground: Geometry| ground.block([-20.0, 0.0, 0.0], [-16.0, 3.0, 4.0]);
    let (stage, _) = stage_with(cell(yard()), [[-9.0, 0.0, 0.0]]);
    let [prisoner, posed, walled_in] =
        [-18.0, 25.0, -25.0].map(|x| stage.spawn(Npc::new("post").at([x, 0.0, 2.0])).unwrap());
    stage
        .set_pose(posed, [-5.0, 0.0, -9.0], Vec3::X)
        .and(stage.set_pose(walled_in, [-5.0, 0.0, 9.0], Vec3::X))
        .unwrap();
    let half = Geometry::new("half").floor([-30.0, 0.0, -20.0], 30.0, 40.0).block([-9.0, 0.0, 7.0], [-2.0, 3.0, 13.0]);
    let mut stage = patched(&stage, cell(half));
    run(&mut stage, 1);
    assert_eq!((listed(&stage), stage.stranded()), (vec![walled_in], vec![]));
    assert_eq!([prisoner, posed].map(|npc| position(&stage, npc).xz().to_array()), [[-18.0, 2.0], [-5.0, -9.0]]);
    assert!(position(&stage, walled_in).z < 7.0);
}
