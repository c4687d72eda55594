//! Spatial queries: the points that they generate, filter and score.

use crate::scene::*;
use greenroom::glam::{Vec3, vec3};
use greenroom::trace::{Detail, Filter};
use greenroom::*;

/// The frames that a query took for an NPC at `at`, its counts and its best points.
fn ask(mut scene: Scene, at: Vec3) -> (u64, [u32; 2], Vec<Vec3>) {
    let (npc, trace) =
        (scene.spawn(Npc::new("statue").at(at)).unwrap(), scene.trace().subscribe(Filter::all().kinds(["query"])));
    scene.order(npc, Node::action("find").with("query", "it").with("into", "spots").with("top", 500)).unwrap();
    scene.run(1.0);
    let record = trace.try_iter().next().unwrap();
    let Detail::Query { generated, passed, top, .. } = record.detail else { panic!() };
    assert!(top.is_sorted_by(|a, b| a.score >= b.score));
    let remembered = scene.view(npc).unwrap().get(Key::<Vec<Value>>::new("spots")).unwrap_or_default();
    assert_eq!(remembered, top.iter().map(|point| point.position.into()).collect::<Vec<Value>>());
    (record.frame, [generated, passed], top.iter().map(|point| point.position).collect())
}

fn with(query: &str) -> Scene {
    let mut registry = Registry::standard();
    registry
        .condition("east", |it| it.target_position().unwrap().x > 0.5)
        .input("north", |it| it.target_position().unwrap().z);
    Scene::with(
        &registry,
        &format!(
            "[blackboard]\nspots = 'list'\n[facts]\ntower = [25, 0, 6]\nposts = [[7, 0, 0], [11, 0, 0], [0, 0, 9]]\n[queries.it]\n{query}"
        ),
    )
}

#[test]
fn generators_make_their_shapes_and_a_long_query_is_sliced() {
    // Gauss's circle problem gives 317 lattice points within a radius of 10.
    let (frames, counts, _) = ask(with("generate.grid = { radius = 10, spacing = 1 }"), Vec3::ZERO);
    assert_eq!((frames, counts), (10, [317, 317]));
    let (frames, _, ring) = ask(with("generate.ring = { radius = [4, 6], points = 100 }\nper_frame = 100"), Vec3::ZERO);
    assert!(frames == 1 && ring.len() == 100 && ring.iter().all(|point| (4.0..=6.0).contains(&point.length())));
    assert!(ring.iter().sum::<Vec3>().length() < 10.0, "it is even");
    let (_, _, cone) =
        ask(with("generate.cone = { radius = 8, angle = 60, points = 40, towards = [-9, 0, 0] }"), Vec3::ZERO);
    let angles = cone.iter().map(|point| point.angle_between(-Vec3::X).to_degrees());
    assert!(cone.len() == 40 && (28.0..=30.1).contains(&angles.fold(0.0, f32::max)));
}

#[test]
fn generators_add_up_and_a_list_gives_its_points_that_are_near() {
    let query = "generate.grid = { radius = 1, spacing = 1 }\ngenerate.ring = { radius = [3, 3], points = 4 }
        generate.list = { from = 'posts', radius = 10 }\nscorers = [{ input = 'distance', range = [0, 10] }]";
    let (_, counts, top) = ask(with(query), Vec3::ZERO);
    assert_eq!((counts, &top[..2]), ([5 + 4 + 2; 2], &[vec3(0.0, 0.0, 9.0), vec3(7.0, 0.0, 0.0)][..]));
}

#[test]
fn tests_filter_and_scorers_rank() {
    let grid = "generate.grid = { radius = 2, spacing = 1 }\n";
    let (_, counts, top) = ask(
        with(&format!("{grid}tests = ['east', 'distance > 1.1']\nscorers = [{{ input = 'north', range = [-2, 2] }}]")),
        Vec3::ZERO,
    );
    assert_eq!((counts, top), ([13, 3], vec![vec3(1.0, 0.0, 1.0), vec3(2.0, 0.0, 0.0), vec3(1.0, 0.0, -1.0)]));
    let weighted =
        "{ input = 'direction(tower)', range = [-1, 1], weight = 3 }, { input = 'distance', range = [0, 2] }";
    assert_eq!(ask(with(&format!("{grid}scorers = [{weighted}]")), vec3(25.0, 0.0, 30.0)).2[0], vec3(25.0, 0.0, 28.0));
}

#[test]
fn cover_takes_real_sight_rays_and_a_low_wall_gives_none() {
    let query = "generate.grid = { radius = 9, spacing = 1 }\nsnap = 0.01\ntests = 'covered(tower)'";
    let (_, _, hidden) = ask(with(query), vec3(25.0, 0.0, -3.0));
    // The wall's shadow widens from its face, 5.5 m from the tower and 5 m either side of it.
    assert!(
        hidden.len() > 100
            && hidden.iter().all(|point| point.z < 0.0 && (point.x - 25.0).abs() <= (6.0 - point.z) * 5.0 / 5.5)
    );
    let scene = with(query);
    scene.set_obstacle("low", Obstacle::cuboid([25.0, 0.0, 10.0], [20.0, 1.3, 0.5])).unwrap();
    assert_eq!(ask(scene, vec3(25.0, 0.0, 20.0)).1[1], 0);
}

#[test]
fn points_are_projected_onto_the_mesh_and_islands_are_unreachable() {
    let slope = Geometry::new("slope")
        .quad([[-9.0, -3.0, -4.0], [-9.0, -3.0, 4.0], [9.0, 3.0, 4.0], [9.0, 3.0, -4.0]].map(Vec3::from));
    let level = Level::bake(slope.floor([-9.0, 0.0, 6.0], 18.0, 8.0), &BakeSettings::default()).unwrap();
    let on_level = |tests: &str| {
        let mut scene = with(&format!("generate.grid = {{ radius = 8, spacing = 2 }}\nsnap = 0.1\ntests = [{tests}]"));
        scene.stage = Stage::builder(level.clone(), scene.content.clone()).budget(Budget::units(2000)).build().unwrap();
        ask(scene, Vec3::ZERO).2
    };
    let (all, reachable) = (on_level(""), on_level("'reachable'"));
    assert_eq!((all.len(), reachable.len()), (reachable.len() + 1, 23));
    assert!(reachable.iter().all(|point| (point.y - point.x / 3.0).abs() < 0.25), "{reachable:?}");
}

#[test]
fn an_npc_between_two_near_equal_covers_picks_one_and_keeps_to_it() {
    let mut scene = Scene::with(
        &Registry::standard(),
        "[tactics.hide]\nseek_cover.do = 'take_cover'\n[archetypes.it]\ntactics = 'hide'\nreflexes = []",
    );
    for x in [-4.0, 4.0] {
        scene.set_obstacle(format!("{x}"), Obstacle::cuboid([x, 0.0, 1.5], [2.0, 3.0, 0.5])).unwrap();
    }
    let (npc, gunman) = (scene.npc("it", 0.0, 0.0), scene.gunman([0.0, 0.0, 20.0]));
    let mut sides = Vec::new();
    for frame in 0..300 {
        scene.set_pose(gunman, [0.3 * (frame as f32 / 10.0).sin(), 0.0, 20.0], [0.0; 3]).unwrap();
        scene.tick();
        sides.extend(scene.view(npc).unwrap().path.last().map(|goal| goal.x.signum()));
    }
    sides.dedup();
    assert!(
        sides.len() == 1 && !scene.snapshot().terrain().is_clear(scene.body(gunman).eye(), scene.body(npc).eye()),
        "{sides:?}"
    );
}
