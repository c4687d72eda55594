//! The default bake, in buildings of real sizes that stand anywhere and face any way.

mod outlines;

use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use greenroom_world::*;
use outlines::{check, data};

/// How many of each kind of building are tried. `GREENROOM_BUILDINGS` asks for more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GREENROOM_BUILDINGS").map_or(40, |count| count.parse().unwrap())
}

/// Where a building stands, and which way it is turned.
#[derive(Clone, Copy, Debug)]
struct Site {
    centre: Vec3,
    degrees: f32,
}

impl Site {
    /// One in four follows the axes or a diagonal, where voxels line up worst.
    fn random(rng: &mut Rng, seed: u64) -> Self {
        let degrees = if seed.is_multiple_of(4) { 45.0 * (seed / 4 % 8) as f32 } else { rng.between(0.0, 360.0) };
        Self { centre: vec3(rng.between(-1.0, 1.0), rng.between(0.0, 0.3), rng.between(-1.0, 1.0)), degrees }
    }

    fn place(self, point: impl Into<Vec3>) -> Vec3 {
        let point = point.into();
        let flat = Vec2::from_angle(self.degrees.to_radians()).rotate(point.xz());
        vec3(flat.x, point.y, flat.y) + self.centre
    }

    /// Puts `building` here. A stone far away keeps the voxels from following it.
    fn bake(self, building: &Geometry) -> Level {
        let stone = Geometry::new("site").block([-11.0, -1.0, -11.0], [-10.9, -0.9, -10.9]);
        let geometry = building.triangles().fold(stone, |all, corners| all.triangle(corners.map(|it| self.place(it))));
        let level = Level::bake(geometry, &BakeSettings::default()).unwrap();
        check(level.navmesh());
        level
    }

    fn path(self, level: &Level, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Path {
        outlines::path(level.navmesh(), self.place(from).into(), self.place(to).into())
    }
}

fn yard() -> Geometry {
    Geometry::new("yard").floor([-5.0, 0.0, -5.0], 10.0, 10.0)
}

fn wall_with_door(width: f32, height: f32, thickness: f32) -> Geometry {
    let (side, face) = (width / 2.0, thickness / 2.0);
    let wall = yard().block([-5.0, 0.0, -face], [-side, 3.0, face]).block([side, 0.0, -face], [5.0, 3.0, face]);
    wall.block([-side, height, -face], [side, 3.0, face])
}

/// Every 5 cm along a path, with the mesh's height there.
fn footsteps(level: &Level, path: &Path) -> Vec<Vec3> {
    let (mesh, points) = (level.navmesh(), path.points());
    let (mut at, mut steps) = (mesh.nearest(points[0], 0.1).unwrap(), Vec::new());
    for pair in points.windows(2) {
        let count = (pair[0].distance(pair[1]) / 0.05).ceil().max(1.0);
        for step in 1..=count as usize {
            at = mesh.slide(at, pair[0].lerp(pair[1], step as f32 / count), u16::MAX);
            steps.push(at.position());
        }
    }
    steps
}

#[test]
fn a_door_of_one_metre_by_two_is_passed_at_any_angle_and_with_room_for_the_shoulders() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "doors");
        let (width, height) = if seed % 2 == 0 { (1.0, 2.0) } else { (rng.between(1.0, 1.3), rng.between(2.0, 2.3)) };
        let (site, thickness) = (Site::random(rng, seed), rng.between(0.02, 1.2));
        let level = site.bake(&wall_with_door(width, height, thickness));
        let path = site.path(&level, [rng.between(-4.0, 4.0), 0.0, -2.0], [rng.between(-4.0, 4.0), 0.0, 2.0]);
        assert_eq!(path.status(), PathStatus::Complete, "{seed}: {width} by {height} at {site:?}");
        let jambs = [-0.5, 0.5].map(|x| [-0.5, 0.5].map(|z| site.place([x * width, 0.0, z * thickness])));
        let gaps = footsteps(&level, &path)
            .into_iter()
            .flat_map(|at| jambs.as_flattened().iter().map(move |it| it.xz().distance(at.xz())).collect::<Vec<_>>());
        let least = gaps.fold(f32::MAX, f32::min);
        assert!(least > 0.2, "{seed}: {least}");
    }
}

#[test]
fn a_gap_that_is_too_narrow_or_too_low_for_a_body_is_no_door() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "gaps");
        let (site, (width, height)) = (Site::random(rng, seed), if seed % 2 == 0 { (0.6, 2.5) } else { (2.0, 1.75) });
        let level = site.bake(&wall_with_door(width, height, rng.between(0.02, 1.0)));
        assert_eq!(site.path(&level, [0.0, 0.0, -3.0], [0.0, 0.0, 3.0]).status(), PathStatus::Partial, "{seed}");
    }
}

#[test]
fn stairs_of_110_centimetres_are_climbed_whether_open_walled_or_bare_treads() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "stairs");
        let (site, rise, tread) = (Site::random(rng, seed), rng.between(0.14, 0.22), rng.between(0.22, 0.32));
        let (top, end) = (14.0 * rise, 14.0 * tread - 2.0);
        let mut house = yard().block([-2.0, top - 0.2, end], [2.0, top, end + 2.5]);
        for step in 0..14 {
            let (y, z) = ((step + 1) as f32 * rise, step as f32 * tread - 2.0);
            house = house.block([-0.55, if seed % 3 == 0 { y - 0.04 } else { 0.0 }, z], [0.55, y, z + tread]);
        }
        if seed % 3 == 1 {
            house = house.block([-0.7, 0.0, -2.0], [-0.55, 6.0, end]).block([0.55, 0.0, -2.0], [0.7, 6.0, end]);
        }
        let level = site.bake(&house);
        let path = site.path(&level, [3.0, 0.0, -4.0], [1.0, top, end + 1.5]);
        assert_eq!(path.status(), PathStatus::Complete, "{seed}: {rise} by {tread} at {site:?}");
        for at in footsteps(&level, &path) {
            let drop = level.cast(Ray::new(at + Vec3::Y, Vec3::NEG_Y), 9.0).unwrap();
            // It may take two steps at once from the side.
            assert!((drop - 1.0).abs() < 0.5, "{seed}: its feet are {} m above the stairs", drop - 1.0);
        }
    }
}

/// Spiral stairs of two turns, 1.1 m wide, with a landing beside their top. A landing over them would take headroom.
#[derive(Debug)]
struct Spiral {
    pole_radius: f32,
    treads_per_turn: usize,
    rise: f32,
    tread_thickness: f32,
    has_risers: bool,
    has_rail: bool,
}

impl Spiral {
    /// `headroom` is measured from a tread to the underside of the one above it. Rises stay within 0.15 to 0.22 m, so a
    /// spiral with many treads may get more.
    fn random(rng: &mut Rng, seed: u64, treads_per_turn: usize, headroom: f32) -> Self {
        let tread_thickness = rng.between(0.0, 0.15);
        Self {
            pole_radius: if seed.is_multiple_of(3) { 0.06 } else { rng.between(0.06, 0.5) },
            treads_per_turn,
            rise: ((headroom + tread_thickness) / treads_per_turn as f32).clamp(0.15, 0.22),
            tread_thickness,
            has_risers: rng.between(0.0, 1.0) < 0.5,
            has_rail: rng.between(0.0, 1.0) < 0.5,
        }
    }

    fn top(&self) -> f32 {
        (2 * self.treads_per_turn + 1) as f32 * self.rise
    }

    /// A point on the front edge of a tread.
    fn at(&self, step: usize, radius: f32, y: f32) -> Vec3 {
        let flat = Vec2::from_angle(step as f32 / self.treads_per_turn as f32 * std::f32::consts::TAU) * radius;
        vec3(flat.x, y, flat.y)
    }

    fn geometry(&self) -> Geometry {
        let inner = self.pole_radius;
        let outer = inner + 1.1;
        let top = self.top();
        let at = |step, radius, y| self.at(step, radius, y);
        let upright = |from: Vec3, to: Vec3, height: f32| [from, to, to + Vec3::Y * height, from + Vec3::Y * height];
        let mut tower = yard();
        // The landing is level with this tread, and also lies along the two before it and the two after it.
        let exit = 2 * self.treads_per_turn;
        for step in 0..=exit + 2 {
            let next = step + 1;
            let y = next as f32 * self.rise;
            let tread = [at(step, inner, y), at(next, inner, y), at(next, outer, y), at(step, outer, y)];
            tower = tower.quad(tread).quad([3, 2, 1, 0].map(|corner| tread[corner] - Vec3::Y * self.tread_thickness));
            for corner in 0..4 {
                tower = tower.quad(upright(tread[corner], tread[(corner + 1) % 4], -self.tread_thickness));
            }
            tower = tower.quad(upright(at(next, inner, 0.0), at(step, inner, 0.0), top));
            if self.has_risers {
                tower = tower.quad(upright(tread[0], tread[3], -self.rise));
            }
            if step + 2 >= exit {
                let landing = [(step, outer), (next, outer), (next, 4.0), (step, 4.0)];
                tower = tower.quad(landing.map(|(step, radius)| at(step, radius, top)));
            } else if self.has_rail && step > 0 {
                tower = tower.quad(upright(tread[3], tread[2], 1.0));
            }
        }
        tower
    }

    fn climb(&self, site: Site) -> (Level, Path) {
        let level = site.bake(&self.geometry());
        let path = site.path(&level, [3.0, 0.0, -3.0], self.at(0, 2.8, self.top()));
        (level, path)
    }
}

#[test]
fn spiral_stairs_with_two_metres_of_headroom_are_climbed_for_two_turns() {
    let mut failures = Vec::new();
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "spirals");
        let site = Site::random(rng, seed);
        let (treads_per_turn, headroom) = match seed % 5 {
            0 | 1 => (12, 2.0),
            2 => (12, rng.between(2.0, 2.5)),
            3 => (13 + seed as usize / 5 % 4, rng.between(2.0, 3.0)),
            _ => (17 + seed as usize / 5 % 4, rng.between(2.9, 4.2)),
        };
        let spiral = Spiral::random(rng, seed, treads_per_turn, headroom);
        let (level, path) = spiral.climb(site);
        if path.status() != PathStatus::Complete {
            failures.push(format!("{seed}: {spiral:?} at {site:?} ends at {:?}", path.points().last()));
        }
        for at in footsteps(&level, &path) {
            let drop = level.cast(Ray::new(at + Vec3::Y * 0.9, Vec3::NEG_Y), 9.0).unwrap();
            if (drop - 0.9).abs() >= 0.45 {
                failures.push(format!("{seed}: its feet are {} m above the stairs", drop - 0.9));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn spiral_stairs_that_are_too_low_for_a_body_are_not_climbed() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "low spirals");
        let site = Site::random(rng, seed);
        // The edge of each tread has a rise less than this, which is under 1.7 m.
        let headroom = rng.between(1.7, 1.84);
        let spiral = Spiral::random(rng, seed, 12, headroom);
        assert_eq!(spiral.climb(site).1.status(), PathStatus::Partial, "{seed}: {spiral:?} at {site:?}");
    }
}

#[test]
fn a_beam_at_exactly_the_agents_height_is_passed_under_where_heights_are_round() {
    for seed in seeds() {
        let mut site = Site::random(&mut Rng::new(seed, "test", "beams"), seed);
        site.centre.y = (seed % 20) as f32 * 0.05;
        for (height, status) in [(1.8, PathStatus::Complete), (1.79, PathStatus::Partial)] {
            let level = site.bake(&wall_with_door(1.2, height, 0.05));
            assert_eq!(site.path(&level, [0.0, 0.0, -3.0], [0.0, 0.0, 3.0]).status(), status, "{seed}: {height}");
        }
    }
}

#[test]
fn a_step_makes_no_low_door_or_low_ceiling_passable() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "sills");
        let site = Site::random(rng, seed);
        let step = rng.between(0.1, 0.3);
        let face = rng.between(0.01, 0.2);
        let building = match seed % 3 {
            // A door with a sill, a door to a raised floor, and a step where a ceiling ends.
            0 => wall_with_door(2.0, step + 1.75, 2.0 * face).block([-1.0, 0.0, -face], [1.0, step, face]),
            1 => wall_with_door(2.0, step + 1.75, 2.0 * face).block([-5.0, 0.0, -face], [5.0, step, 5.0]),
            _ => yard().block([-5.0, step + 1.69, -2.0], [5.0, 3.0, 0.0]).block([-5.0, 0.0, 0.0], [5.0, step, 5.0]),
        };
        let path = site.path(&site.bake(&building), [0.0, 0.0, -3.0], [0.0, 0.0, 3.0]);
        assert_eq!(path.status(), PathStatus::Partial, "{seed}: a step of {step} at {site:?}");
    }
}

/// Adds a board on four legs, which is 4 m long and lies across the Z axis.
fn with_board(mut geometry: Geometry, height: f32, [front, back]: [f32; 2]) -> Geometry {
    for x in [-2.0, 1.95] {
        for z in [front, back - 0.05] {
            geometry = geometry.block([x, 0.0, z], [x + 0.05, height, z + 0.05]);
        }
    }
    geometry.block([-2.0, height - 0.04, front], [2.0, height, back])
}

#[test]
fn benches_and_picnic_tables_are_walked_round_and_a_step_of_30_centimetres_over() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "benches");
        let mut site = Site::random(rng, seed);
        if seed % 2 == 0 {
            // Round heights lie exactly between two voxels.
            site.centre.y = (seed / 2 % 20) as f32 * 0.05;
        }
        let seat = if seed % 5 < 3 { 0.4 } else { rng.between(0.4, 0.48) };
        let bench = with_board(yard(), seat, [-0.8, -0.5]);
        let picnic_table = with_board(with_board(bench.clone(), seat, [0.5, 0.8]), 0.75, [-0.4, 0.4]);
        let block = |height| yard().block([-2.0, 0.0, -0.6], [2.0, height, 0.6]);
        let (building, is_crossed) = match seed / 2 % 4 {
            0 => (bench, false),
            1 => (picnic_table, false),
            2 => (block(seat), false),
            _ => (block(0.3), true),
        };
        let path = site.path(&site.bake(&building), [0.0, 0.0, -3.0], [0.0, 0.0, 3.0]);
        assert_eq!((path.status(), path.length() < 7.0), (PathStatus::Complete, is_crossed), "{seed}: {seat}");
    }
}

#[test]
fn tables_and_low_fences_are_walked_round_and_kerbs_over() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "furniture");
        let site = Site::random(rng, seed);
        let (bottom, top, depth) = match seed % 4 {
            0 => (0.0, rng.between(0.4, 1.0), rng.between(0.02, 0.2)),
            1 => (0.71, 0.75, rng.between(0.6, 2.0)),
            2 => (0.0, rng.between(0.4, 0.9), rng.between(0.4, 2.0)),
            _ => (0.0, rng.between(0.05, 0.35), rng.between(0.05, 2.0)),
        };
        let level = site.bake(&yard().block([-3.0, bottom, -depth / 2.0], [3.0, top, depth / 2.0]));
        let path = site.path(&level, [0.0, 0.0, -3.0], [0.0, 0.0, 3.0]);
        assert_eq!((path.status(), path.length() > 8.4), (PathStatus::Complete, top >= 0.4), "{seed}: {top}");
    }
}

#[test]
fn seams_between_floor_modules_are_no_gaps_at_any_cell_size_and_a_trench_is_one() {
    for (seed, cell_size) in seeds().zip([0.0, 0.0, 0.04, 0.07, 0.15, 0.2, 0.3].into_iter().cycle()) {
        let rng = &mut Rng::new(seed, "test", "seams");
        let (site, is_trench) = (Site::random(rng, seed), seed % 5 == 4 && cell_size < 0.2);
        let gap = if is_trench { 0.6 } else { rng.between(0.01, 0.14) };
        let mut floor = Geometry::new("modules");
        for [x, z] in [[0.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [-1.0, -1.0]] {
            floor = floor
                .block([x * (4.0 + gap), -0.3, z * (4.0 + gap)], [x * (4.0 + gap) + 4.0, 0.0, z * (4.0 + gap) + 4.0]);
        }
        let mut settings = BakeSettings::default();
        settings.cell_size = cell_size;
        let level = site.bake(&floor);
        let level = level.with_navmesh(level.bake_navmesh(&settings).unwrap());
        let path = site.path(&level, [-2.0, 0.0, -2.0], [2.0, 0.0, 2.0]);
        let is_straight = path.status() == PathStatus::Complete && path.length() < 5.7;
        assert_eq!(is_straight, !is_trench, "{seed}: a gap of {gap} in cells of {cell_size}: {path:?}");
    }
}

#[test]
fn houses_far_apart_on_open_ground_have_doors_and_the_ground_between_is_whole() {
    for seed in seeds().take(6) {
        let rng = &mut Rng::new(seed, "test", "hamlet");
        let mut ground = Geometry::new("plain").floor([0.0; 3], 190.0 + rng.between(0.0, 5.0), 120.0);
        // The first stands where four tiles meet.
        let homes = [vec3(38.4, 0.0, 38.4), vec3(rng.between(100.0, 180.0), 0.0, rng.between(10.0, 110.0))];
        for home in homes {
            let site = Site { centre: home, degrees: rng.between(0.0, 360.0) };
            let walls = [
                [-3.0, -0.2, -0.5, 0.0],
                [0.5, -0.2, 3.0, 0.0],
                [-3.0, 0.0, -2.8, 4.0],
                [2.8, 0.0, 3.0, 4.0],
                [-3.0, 4.0, 3.0, 4.2],
            ];
            let house = walls.iter().fold(Geometry::new(""), |all, [x, z, to_x, to_z]| {
                all.block([*x, 0.0, z - 1.0], [*to_x, 2.5, to_z - 1.0])
            });
            ground = house.triangles().fold(ground, |all, corners| all.triangle(corners.map(|it| site.place(it))));
        }
        let level = Level::bake(ground, &BakeSettings::default()).unwrap();
        let walls = check(level.navmesh());
        assert!(walls < 2.0 * (195.0 + 120.0) + 2.0 * 45.0, "{seed}: {walls}");
        assert_eq!(outlines::path(level.navmesh(), homes[0].into(), homes[1].into()).status(), PathStatus::Complete);
    }
}

#[test]
fn a_slope_within_the_limit_is_walked_in_coarse_voxels_and_in_fine_ones() {
    for (degrees, has_wall) in [30.0_f32, 40.0, 44.0, 50.0].into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let rise = 10.0 * degrees.to_radians().tan();
        let hill = Geometry::new("hill").floor([0.0; 3], 10.0, 20.0).floor([20.0, rise, 0.0], 10.0, 20.0);
        let hill = hill.quad([[10.0, 0.0, 0.0], [10.0, 0.0, 20.0], [20.0, rise, 20.0], [20.0, rise, 0.0]]);
        let hill = if has_wall { hill.block([1.0, 0.0, 1.0], [2.0, 2.0, 2.0]) } else { hill };
        let level = Level::bake(hill, &BakeSettings::default()).unwrap();
        let path = outlines::path(level.navmesh(), [5.0, 0.0, 10.0], [25.0, rise, 10.0]);
        assert_eq!(path.status() == PathStatus::Complete, degrees < 45.0, "{degrees} {has_wall}");
    }
}

#[test]
fn a_corridor_or_a_plank_with_no_walls_keeps_its_floor() {
    let corridor = Geometry::new("corridor").floor([0.0; 3], 30.0, 1.1);
    let banks = Geometry::new("banks").floor([0.0, 0.0, -9.0], 10.0, 20.0).floor([20.0, 0.0, -9.0], 10.0, 20.0);
    for geometry in [corridor, banks.floor([10.0, 0.0, 0.0], 10.0, 1.1)] {
        let level = Level::bake(geometry, &BakeSettings::default()).unwrap();
        assert_eq!(outlines::path(level.navmesh(), [1.0, 0.0, 0.55], [29.0, 0.0, 0.55]).status(), PathStatus::Complete);
    }
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn a_real_level_of_bevelled_modules_is_one_floor_at_any_cell_size() {
    let level = Level::load(data("navcat/proto-level.glb")).unwrap();
    for (cell_size, agent_radius) in [(0.0, 0.35), (0.05, 0.3), (0.1, 0.3), (0.15, 0.3), (0.2, 0.3), (0.3, 0.3)] {
        let mut settings = BakeSettings::default();
        (settings.cell_size, settings.agent_radius) = (cell_size, agent_radius);
        let (mesh, rng) = (level.bake_navmesh(&settings).unwrap(), &mut Rng::new(1, "test", "modules"));
        let start = mesh.nearest([0.0, 0.5, 0.0], 1.0).unwrap();
        let on_floor: Vec<_> =
            (0..2000).flat_map(|_| mesh.random_point(rng)).filter(|it| (it.position().y - 0.5).abs() < 0.15).collect();
        let joined = on_floor.iter().filter(|it| mesh.connects(start, **it)).count();
        assert!(joined * 100 > on_floor.len() * 90, "{cell_size}: {joined} of {}", on_floor.len());
    }
    assert!(Level::load(data("navcat/bridges.glb")).unwrap().navmesh().area() > 20.0);
}

#[test]
fn a_hanging_obstacle_stops_only_those_who_are_taller_than_the_room_under_it() {
    let beam = Obstacle::cuboid([0.0, 2.2, 0.0], [30.0, 0.3, 0.3]);
    for (agent_height, status) in [(1.8, PathStatus::Complete), (3.0, PathStatus::Partial)] {
        let mut settings = BakeSettings::default();
        settings.agent_height = agent_height;
        let level = Level::bake(Geometry::new("yard").floor([-10.0, 0.0, -10.0], 20.0, 20.0), &settings).unwrap();
        let mesh = level.navmesh().carved([&beam]);
        assert_eq!(outlines::path(&mesh, [0.0, 0.0, -5.0], [0.0, 0.0, 5.0]).status(), status);
    }
}
