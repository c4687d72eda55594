//! Tiles, settings and areas.

mod outlines;

use greenroom_world::glam::{Vec3, vec3};
use greenroom_world::*;
use outlines::{check, data, load_with, path};

fn settings(change: impl FnOnce(&mut BakeSettings)) -> BakeSettings {
    let mut settings = BakeSettings::default();
    change(&mut settings);
    settings
}

fn bake(geometry: Geometry, change: impl FnOnce(&mut BakeSettings)) -> Level {
    let level = Level::bake(geometry, &settings(change)).unwrap();
    check(level.navmesh());
    level
}

fn field() -> Geometry {
    Geometry::new("field").floor([0.0; 3], 60.0, 60.0)
}

fn pillars(seed: u64) -> Geometry {
    let mut rng = Rng::new(seed, "test", "pillars");
    (0..40).fold(field(), |geometry, _| {
        let corner = vec3(rng.between(1.0, 58.0), 0.0, rng.between(1.0, 58.0));
        geometry.block(corner, corner + vec3(rng.between(0.1, 1.2), 3.0, rng.between(0.1, 1.2)))
    })
}

/// Three decks of 30 by 20 m, 4 m apart. Beside them, ramps climb from one landing to the next.
fn car_park(ramps: bool) -> Geometry {
    (0..3).fold(Geometry::new("car park"), |geometry, deck| {
        let (y, z) = (deck as f32 * 4.0, 20.0);
        let geometry =
            geometry.floor([0.0, y, 0.0], 30.0, z).floor([0.0, y, z], 5.0, 8.0).floor([25.0, y, z], 5.0, 8.0);
        let ramp = [[5.0, y, 23.0], [5.0, y, 28.0], [25.0, y + 4.0, 28.0], [25.0, y + 4.0, 23.0]];
        if ramps && deck < 2 { geometry.quad(ramp) } else { geometry }
    })
}

fn area_in(mesh: &NavMesh, area: Area) -> f32 {
    let polygons = mesh.polygons().zip(mesh.areas()).filter(|(_, its)| *its == area);
    polygons
        .flat_map(|(ring, _)| ring.windows(2).map(|pair| (pair[1] - ring[0]).cross(pair[0] - ring[0]).y / 2.0))
        .sum()
}

#[test]
fn tile_borders_leave_no_wall_in_open_ground() {
    for side in [16, 37, 64, 199] {
        let level = bake(field(), |settings| settings.tile_size = Some(side));
        // The rim loses one 0.3 m cell as a ledge, and one for the radius.
        assert!((check(level.navmesh()) - 4.0 * 58.8).abs() < 0.01, "tiles of {side}");
        assert!((level.navmesh().area() - 58.8 * 58.8).abs() < 0.1);
    }
}

#[test]
fn paths_across_tiled_storeys_are_complete() {
    for side in (16..70).step_by(3) {
        let level = bake(car_park(true), |settings| settings.tile_size = Some(side));
        let (mesh, mut rng) = (level.navmesh(), Rng::new(1, "test", "decks"));
        let up = path(mesh, [15.0, 0.0, 10.0], [15.0, 8.0, 10.0]);
        assert!(up.status() == PathStatus::Complete && up.length() > 80.0, "tiles of {side}: {up:?}");
        let start = mesh.nearest([15.0, 0.0, 10.0], 0.1).unwrap();
        assert!((0..300).all(|_| mesh.connects(start, mesh.random_point(&mut rng).unwrap())), "tiles of {side}");
        assert!(mesh.nearest([15.0, 6.0, 25.5], 0.15).is_some(), "halfway up the second ramp");
    }
}

#[test]
fn storeys_with_no_ramp_stay_apart_however_high_agents_climb() {
    let level = bake(car_park(false), |settings| (settings.tile_size, settings.agent_max_climb) = (Some(20), 3.0));
    assert_eq!(path(level.navmesh(), [3.0, 0.0, 3.0], [27.0, 4.0, 17.0]).status(), PathStatus::Partial);
    assert_eq!(path(level.navmesh(), [3.0, 4.0, 3.0], [27.0, 4.0, 17.0]).status(), PathStatus::Complete);
}

#[test]
fn tiling_keeps_the_floor_and_the_walls_of_a_field_of_pillars() {
    for seed in 0..20 {
        let exact =
            |side| move |it: &mut BakeSettings| (it.cell_size, it.tile_size, it.edge_max_error) = (0.3, side, 0.0);
        let whole = bake(pillars(seed), exact(None));
        let side = Some(16 + 5 * seed as u16);
        let tiled = bake(pillars(seed), exact(side));
        let [whole, tiled] = [&whole, &tiled].map(|level| (level.navmesh().area(), check(level.navmesh())));
        assert!((whole.0 - tiled.0).abs() < 1.0 && (whole.1 - tiled.1).abs() < 4.0, "{seed}: {whole:?}, {tiled:?}");
        bake(pillars(seed), |settings| settings.tile_size = side);
    }
}

#[test]
fn any_number_of_threads_bakes_the_same_mesh_and_reports_every_tile() {
    let [one, three, eight] = [1, 3, 8].map(|threads| {
        let (settings, mut reports) = (settings(|it| (it.tile_size, it.threads) = (Some(40), threads)), Vec::new());
        let level = Level::bake_with_progress(pillars(3), &settings, |it| reports.push((it.done, it.total))).unwrap();
        assert!(reports.is_sorted() && reports.last() == Some(&(25, 25)), "{reports:?}");
        rmp_serde::to_vec(&level).unwrap()
    });
    assert!(one == three && one == eight);
}

#[test]
fn tiled_hills_are_one_island_at_the_height_of_the_ground() {
    let height = |x: f32, z: f32| 3.0 * (x / 14.0).sin() * (z / 17.0).cos();
    let heights: Vec<f32> = (0..200 * 200).map(|at| height((at % 200) as f32, (at / 200) as f32)).collect();
    let level = bake(Geometry::from_heightfield("hills", &heights, 200, Vec3::ZERO, 1.0).unwrap(), |_| ());
    let (mesh, mut rng) = (level.navmesh(), Rng::new(1, "test", "hills"));
    assert!(check(mesh) < 4.0 * 199.0);
    let errors =
        (0..2000).map(|_| mesh.random_point(&mut rng).unwrap().position()).map(|at| (at.y - height(at.x, at.z)).abs());
    let worst = errors.fold(0.0, f32::max);
    assert!(worst < 0.5, "{worst}");
}

#[test]
fn volumes_and_materials_mark_areas_in_any_tiling() {
    for side in [None, Some(32)] {
        let geometry = field().material("lava").floor([6.0, 0.0, 6.0], 9.0, 9.0).material("stone").floor(
            [30.0, 5.0, 30.0],
            12.0,
            12.0,
        );
        let level = bake(geometry, |settings| {
            settings.tile_size = side;
            settings.materials.insert("lava".into(), Area::HAZARD);
            settings.volumes.push(AreaVolume::block(Area::WATER, [30.0, -1.0, 30.0], [45.0, 0.0, 42.0]));
        });
        let [water, lava] = [Area::WATER, Area::HAZARD].map(|area| area_in(level.navmesh(), area));
        assert!((water - 180.0).abs() < 5.0 && (lava - 81.0).abs() < 7.0, "{water}, {lava}");
        assert_eq!(path(level.navmesh(), [10.0, 0.0, 10.0], [40.0, 0.0, 40.0]).status(), PathStatus::Complete);
        assert!(level.warnings().is_empty());
    }
}

#[test]
fn an_obj_material_marks_its_faces_and_a_misspelt_one_is_pointed_out() {
    let obj = "v 0 0 0\nv 0 0 30\nv 30 0 30\nv 30 0 0\nusemtl deep water\nf 1 2 3\nusemtl grass\nf 1 3 4\n";
    let marked =
        |name: &str| load_with("a.obj", obj, |it| _ = it.bake.materials.insert(name.into(), Area::WATER)).unwrap();
    assert!((area_in(marked("deep water").navmesh(), Area::WATER) - 28.8 * 28.8 / 2.0).abs() < 15.0);
    assert!(marked("deep watr").warnings()[0].contains("`deep water`"));
    assert_ne!(marked("deep water").fingerprint(), marked("grass").fingerprint());
}

#[test]
fn each_setting_shapes_the_mesh() {
    let triangles = bake(pillars(1), |settings| (settings.verts_per_poly, settings.tile_size) = (3, Some(200)));
    assert!(triangles.navmesh().polygons().all(|ring| ring.len() == 3));
    assert_eq!(bake(field(), |it| (it.edge_max_len, it.tile_size) = (0.0, Some(200))).navmesh().polygons().len(), 1);
    let with_islet = |side| bake(field().floor([70.0, 0.0, 0.0], 6.0, 6.0), |settings| settings.region_min_size = side);
    // The islet keeps 5.2 m square, which is 17.3 voxels.
    assert_eq!(
        [17.0, 18.0].map(|side| with_islet(side).navmesh().nearest([73.0, 0.0, 3.0], 1.0).is_some()),
        [true, false]
    );
    for extreme in [
        settings(|it| (it.edge_max_len, it.edge_max_error, it.verts_per_poly) = (1000.0, 10.0, 12)),
        settings(|it| (it.region_min_size, it.region_merge_size, it.agent_radius) = (0.0, 255.0, 0.0)),
        settings(|it| (it.detail_sample_dist, it.agent_max_slope, it.tile_size) = (0.0, 0.0, Some(16))),
    ] {
        check(Level::bake(pillars(2), &extreme).unwrap().navmesh());
    }
    for (wrong, cause) in [
        (settings(|it| it.verts_per_poly = 2), "`verts_per_poly` is 2"),
        (settings(|it| it.tile_size = Some(1)), "`tile_size` is 1"),
        (settings(|it| (it.agent_radius, it.cell_size) = (50.0, 0.3)), "`agent_radius` is 50"),
        (settings(|it| it.volumes.push(AreaVolume::block(Area::WATER, Vec3::NAN, Vec3::ONE))), "volume 0"),
    ] {
        assert!(Level::bake(field(), &wrong).unwrap_err().cause.contains(cause), "{cause}");
    }
}

#[test]
fn heaps_of_slabs_ramps_and_areas_bake_into_sound_meshes() {
    // The last three have a region that can't be outlined until it is cut into strips.
    for seed in (0..40).chain([669, 697, 709]) {
        let (mut rng, mut geometry, mut volumes) = (Rng::new(seed, "test", "heaps"), field(), Vec::new());
        for piece in 0..90 {
            let corner = vec3(rng.between(0.0, 50.0), rng.between(-1.0, 6.0), rng.between(0.0, 50.0));
            let along = vec3(rng.between(-9.0, 9.0), rng.between(-3.0, 3.0), rng.between(-9.0, 9.0));
            let across = vec3(along.z, 0.0, -along.x) * rng.between(0.1, 1.0);
            match piece % 9 {
                0 => volumes.push(AreaVolume::block(Area::WATER, corner, corner + along)),
                1..4 => geometry = geometry.block(corner, corner + along * 0.5),
                _ => geometry = geometry.quad([corner, corner + along, corner + along + across, corner + across]),
            }
        }
        let level = bake(geometry, |settings| {
            settings.tile_size = [None, Some(24), Some(64)][seed as usize % 3];
            settings.edge_max_error = [1.3, 1.3, 1.3, 3.0, 0.5][seed as usize % 5];
            (settings.agent_radius, settings.volumes) = ([0.6, 0.0, 0.3, 0.6][seed as usize % 4], volumes);
        });
        assert!(level.navmesh().area() > 1500.0, "seed {seed}");
    }
}

#[test]
fn a_further_mesh_for_wide_agents_closes_a_narrow_door() {
    let walled = field().block([0.0, 0.0, 30.0], [28.5, 3.0, 30.5]).block([31.5, 0.0, 30.0], [60.0, 3.0, 30.5]);
    let level = bake(walled, |_| ());
    let wide = level.with_navmesh(level.bake_navmesh(&settings(|it| it.agent_radius = 2.0)).unwrap());
    let through = |level: &Level| path(level.navmesh(), [30.0, 0.0, 10.0], [30.0, 0.0, 50.0]).status();
    assert_eq!([through(&level), through(&wide)], [PathStatus::Complete, PathStatus::Partial]);
    assert!(std::ptr::eq(level.geometry(), wide.geometry()) && level.fingerprint() != wide.fingerprint());
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn real_levels_connect_the_same_places_when_tiled() {
    for name in ["dungeon", "nav_test", "undulating"] {
        let whole = Level::load(data(&format!("recast/{name}.obj"))).unwrap();
        assert!(whole.warnings().is_empty(), "{:?}", whole.warnings());
        check(whole.navmesh());
        for side in [16, 23, 32, 48, 64, 100, 128] {
            let tiled = whole.bake_navmesh(&settings(|it| it.tile_size = Some(side))).unwrap();
            check(&tiled);
            let (mut rng, mut differences) = (Rng::new(1, "test", name), 0);
            for _ in 0..1000 {
                let [a, b] = [(); 2].map(|()| whole.navmesh().random_point(&mut rng).unwrap());
                let there = tiled.nearest(a.position(), 1.0).zip(tiled.nearest(b.position(), 1.0));
                differences +=
                    usize::from(there.is_none_or(|(c, d)| tiled.connects(c, d) != whole.navmesh().connects(a, b)));
            }
            assert!(differences <= 10, "{name} in tiles of {side}: {differences}");
        }
    }
}

#[test]
#[ignore = "bakes 33 million cells"]
fn a_level_of_1200_by_2500_metres_bakes_in_under_2_gb() {
    let mut rng = Rng::new(1, "test", "houses");
    let town = (0..3000).fold(Geometry::new("town").floor([0.0; 3], 1200.0, 2500.0), |geometry, _| {
        let corner = vec3(rng.between(10.0, 1180.0), 0.0, rng.between(10.0, 2480.0));
        geometry.block(corner, corner + vec3(rng.between(2.0, 10.0), 5.0, rng.between(2.0, 10.0)))
    });
    let level = bake(town, |_| ());
    assert_eq!(path(level.navmesh(), [3.0, 0.0, 3.0], [1197.0, 0.0, 2497.0]).status(), PathStatus::Complete);
    // Only Linux tells a process its peak this way.
    if let Ok(status) = std::fs::read_to_string("/proc/self/status") {
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        let kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
        println!("peak: {kilobytes} kB, {} polygons", level.navmesh().polygons().len());
        assert!(kilobytes < 2_000_000);
    }
}
