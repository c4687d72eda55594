//! The search and the carver, against a visibility graph that knows only the shapes.

#[path = "../../../tests/changes/oracle.rs"]
mod oracle;

use self::oracle::Oracle;
use super::finder::PathFinder;
use super::options::PathOptions;
use crate::name::Name;
use crate::navmesh::area::Area;
use crate::navmesh::assemble::Outline;
use crate::navmesh::link::Link;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::{Path, PathStatus, Unreachable};
use crate::navmesh::tile::{Tile, Vertex};
use crate::obstacle::Obstacle;
use crate::rng::Rng;
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles, vec3};

/// A floor of `size` by `size` cells of 1 m. `ground` gives a cell's area, or `None` for a pillar.
fn tiles(size: i32, ground: impl Fn(i32, i32) -> Option<Area>) -> NavMesh {
    let cells: Vec<(i32, i32)> =
        (0..size * size).map(|at| (at / size, at % size)).filter(|&(x, z)| ground(x, z).is_some()).collect();
    let outline = |&(x, z): &(i32, i32)| Outline {
        area: ground(x, z).unwrap(),
        corners: [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dz)| vec3((x + dx) as f32, 0.0, (z + dz) as f32)).into(),
        neighbours: [(0, -1), (1, 0), (0, 1), (-1, 0)]
            .map(|(dx, dz)| cells.binary_search(&(x + dx, z + dz)).ok().map(|at| at as u32))
            .into(),
        surface: Vec::new(),
    };
    NavMesh::new(cells.iter().map(outline), 0.0)
}

fn find(mesh: &NavMesh, from: [f32; 2], to: [f32; 2], options: PathOptions) -> Path {
    let [from, to] = [from, to].map(|[x, z]| mesh.nearest([x, 0.0, z], 0.01).unwrap());
    PathFinder::default().find_with(mesh, from, to, &options)
}

impl Oracle {
    fn in_square(size: f64, shapes: Vec<Vec<Vec2>>) -> Self {
        let shapes = shapes.iter().map(|shape| shape.iter().map(|corner| corner.as_dvec2()).collect()).collect();
        Self::new(DVec2::ZERO, DVec2::splat(size), shapes, 1e-4)
    }

    /// Compares paths between random places with the oracle's. Half the ends lie on whole metres, where they meet
    /// edges, corners and lines through several corners.
    fn check(&self, mesh: &NavMesh, options: PathOptions, rng: &mut Rng, label: &str) {
        let mut finder = PathFinder::default();
        for pair in 0..40 {
            let ends = [(); 2].map(|()| mesh.random_point(rng).unwrap().position());
            let ends = ends.map(|end| mesh.nearest(if pair % 2 == 0 { end.round() } else { end }, 0.0));
            let allowed = |place| mesh.area_at(place).flag() & options.allowed() != 0;
            let [Some(from), Some(to)] = ends.map(|end| end.filter(|&end| allowed(end))) else { continue };
            let path = finder.find_with(mesh, from, to, &options);
            let expected = self.distance(from.flat(), to.flat());
            let flat: Vec<DVec2> = path.points().iter().map(|point| point.xz().as_dvec2()).collect();
            assert!(flat.windows(2).all(|pair| self.is_clear(pair[0], pair[1])), "{label}: {path:?} is blocked");
            assert_eq!(path.status() == PathStatus::Complete, expected.is_finite(), "{label}: {path:?}");
            if expected.is_finite() {
                assert!((f64::from(path.length()) - expected).abs() < 1e-3, "{label}: {path:?} is not {expected} long");
                let quick = finder.find_with(mesh, from, to, &options.near_shortest());
                assert!(f64::from(quick.length()) < expected * 1.02 + 1e-3, "{label}: {quick:?}");
            }
        }
    }
}

/// Walls one cell thick that touch neither each other nor the rim: the cells, and their outlines.
fn walls(size: i32, rng: &mut Rng) -> (Vec<(i32, i32)>, Vec<Vec<Vec2>>) {
    let mut cells = Vec::new();
    let mut shapes = Vec::new();
    for (x, z) in (0..size / 5).flat_map(|x| (0..size / 5).map(move |z| (1 + 5 * x, 1 + 5 * z))) {
        let (width, depth) = [(4, 1), (1, 4), (2, 3), (1, 1)][rng.index(4)];
        cells.extend((0..width * depth).map(|at| (x + at % width, z + at / width)));
        shapes.push(
            [(0, 0), (width, 0), (width, depth), (0, depth)]
                .map(|(dx, dz)| Vec2::new((x + dx) as f32, (z + dz) as f32))
                .into(),
        );
    }
    (cells, shapes)
}

#[test]
fn paths_are_the_shortest_as_obstacles_come_and_go() {
    // The larger floor has landmarks.
    for (size, seed) in [16, 31].into_iter().flat_map(|size| (0..12).map(move |seed| (size, seed))) {
        let mut rng = Rng::new(seed, "test", "obstacles");
        let (cells, walls) = walls(size, &mut rng);
        let mesh = tiles(size, |x, z| (!cells.contains(&(x, z))).then_some(Area::GROUND));
        let mut obstacles = Vec::new();
        for change in [0, 6, 6, -4, -8] {
            for _ in change..0 {
                let _ = obstacles.swap_remove(rng.index(obstacles.len()));
            }
            for _ in 0..change {
                let at = vec3(rng.unit(), 0.0, rng.unit()) * size as f32;
                obstacles.push(match rng.index(3) {
                    0 => Obstacle::cylinder(at, rng.between(0.2, 1.5), 2.0),
                    kind => Obstacle::cuboid(at, [rng.between(0.3, 9.0), 2.0, 0.7])
                        .yaw(rng.unit() * 360.0)
                        .margin(0.2 * (kind - 1) as f32),
                });
            }
            let shapes = walls.iter().cloned().chain(obstacles.iter().map(|obstacle| obstacle.footprint(0.0)));
            let carved = mesh.carved(&obstacles);
            let label = format!("size {size}, seed {seed}, {} obstacles", obstacles.len());
            Oracle::in_square(size.into(), shapes.collect()).check(&carved, PathOptions::default(), &mut rng, &label);
            assert_eq!(carved == mesh, obstacles.is_empty());
        }
    }
}

#[test]
fn paths_round_excluded_areas_are_the_shortest_too() {
    for seed in 0..10 {
        let mut rng = Rng::new(seed, "test", "areas");
        let (cells, walls) = walls(31, &mut rng);
        let mesh = tiles(31, |x, z| Some(if cells.contains(&(x, z)) { Area::WATER } else { Area::GROUND }));
        Oracle::in_square(31.0, walls).check(
            &mesh,
            PathOptions::default().exclude(Area::WATER.flag()),
            &mut rng,
            &format!("seed {seed}"),
        );
    }
}

/// A strip of `area` from x = 4 to 6, with a bridge of ground from z = `bridge` up.
fn river(area: Area, bridge: i32) -> NavMesh {
    tiles(20, |x, z| Some(if (4..6).contains(&x) && z < bridge { area } else { Area::GROUND }))
}

#[test]
fn water_is_crossed_when_that_is_cheaper_and_a_hazard_only_as_the_last_resort() {
    let across = |mesh: &NavMesh, options| find(mesh, [0.0, 0.5], [10.0, 0.5], options).length();
    let by_bridge = |z: f32| 2.0 + 2.0 * 4.0_f32.hypot(z - 0.5);
    // Wading costs 8 + 2 × 2.
    assert!((across(&river(Area::WATER, 2), PathOptions::default()) - by_bridge(2.0)).abs() < 0.1);
    assert!((across(&river(Area::WATER, 6), PathOptions::default()) - 10.0).abs() < 1e-4);
    assert!((across(&river(Area::WATER, 2), PathOptions::default().cost(Area::WATER, 1.0)) - 10.0).abs() < 1e-4);
    assert!((across(&river(Area::HAZARD, 19), PathOptions::default()) / by_bridge(19.0) - 1.0).abs() < 0.02);
    assert!((across(&river(Area::HAZARD, 20), PathOptions::default()) - 10.0).abs() < 1e-4);
}

#[test]
fn an_unreachable_goal_is_answered_with_the_reason_and_without_flooding_the_mesh() {
    let dry = PathOptions::default().exclude(Area::WATER.flag());
    let split = tiles(20, |x, _| (!(4..6).contains(&x)).then_some(Area::GROUND));
    for (mesh, reason) in [(river(Area::WATER, 20), Unreachable::Excluded), (split, Unreachable::Disconnected)] {
        let [from, to] = [10.5, 0.5].map(|x| mesh.nearest([x, 0.0, 7.5], 0.1).unwrap());
        let mut finder = PathFinder::default();
        finder.begin(&mesh, from, to, &dry);
        let path = finder.resume(&mesh, &mut 20).expect("280 polygons are in reach, and few need a look");
        assert_eq!((path.unreachable(), path.points()), (Some(reason), &[from.position(), vec3(6.0, 0.0, 7.5)][..]));
    }
    let escape = find(&river(Area::WATER, 20), [4.5, 7.5], [10.0, 7.5], dry);
    assert_eq!((escape.status(), escape.length()), (PathStatus::Complete, 5.5));
}

#[test]
fn links_are_taken_in_their_own_direction_when_open_allowed_and_shorter() {
    let wall = tiles(20, |x, z| (!(4..6).contains(&x) || z >= 18).then_some(Area::GROUND));
    let west = [0.5, 0.5];
    let east = [9.5, 0.5];
    let vault = Link::one_way([3.5, 0.0, 4.5], [6.5, 0.0, 4.5]);
    let length = |link: Link, from, to, options| {
        let path = find(&wall.clone().with_links([(&Name::from("vault"), &link)]), from, to, options);
        (path.crossings().len(), (path.length() * 100.0).round() / 100.0)
    };
    let any = PathOptions::default();
    let by_link = (1, 13.0);
    let round = (0, 37.69);
    assert_eq!([length(vault, west, east, any), length(vault, east, west, any)], [by_link, round]);
    assert_eq!(length(Link::two_way(vault.from, vault.to), east, west, any), by_link);
    assert_eq!(length(Link { enabled: false, ..vault }, west, east, any), round);
    assert_eq!([24.0, 25.0].map(|extra| length(vault.extra_cost(extra), west, east, any)), [by_link, round]);
    assert_eq!(length(vault.area(Area::WATER), west, east, any.exclude(Area::WATER.flag())), round);

    let islands = tiles(20, |x, _| (!(4..6).contains(&x)).then_some(if x == 8 { Area::WATER } else { Area::GROUND }));
    let mut path = find(&islands.with_links([(&Name::from("vault"), &vault)]), west, east, any);
    assert_eq!(
        (path.status(), path.stop_at_link().map(|crossing| crossing.to)),
        (PathStatus::Complete, Some(vault.to))
    );
    assert_eq!(path.points(), [vec3(0.5, 0.0, 0.5), vault.from]);
}

#[test]
fn a_search_cut_into_slices_finds_the_same_path() {
    let mesh = river(Area::WATER, 3);
    let [from, to] = [[0.5, 0.0, 0.5], [19.0, 0.0, 1.5]].map(|end| mesh.nearest(end, 0.1).unwrap());
    let mut finder = PathFinder::default();
    let mut slices = 0;
    let whole = finder.find(&mesh, from, to);
    finder.begin(&mesh, from, to, &PathOptions::default());
    let sliced = loop {
        slices += 1;
        if let Some(path) = finder.resume(&mesh, &mut 3) {
            break path;
        }
    };
    assert!(sliced == whole && slices > 10);
}

#[test]
fn an_obstacle_cuts_its_own_shape_on_its_own_storey_even_over_the_rim() {
    let floor = tiles(10, |_, _| Some(Area::GROUND));
    let area_left = |obstacle: Obstacle| (floor.carved([&obstacle]).area() * 1e3).round() / 1e3;
    assert_eq!(area_left(Obstacle::cuboid([4.3, 0.0, 5.1], [3.0, 1.0, 0.5]).yaw(33.0)), 98.5);
    assert_eq!(area_left(Obstacle::cuboid([0.0, 0.0, 0.0], [3.0, 1.0, 3.0])), 97.75);
    assert_eq!([2.5, -1.5].map(|y| area_left(Obstacle::cuboid([5.0, y, 5.0], Vec3::ONE))), [100.0; 2]);
    assert_eq!(area_left(Obstacle::cuboid([5.0, 0.0, 5.0], Vec3::ONE).blocks_movement(false)), 100.0);
    // A disc of radius 2 is 12.57 square metres, and its polygon at most 3% more.
    assert!((87.05..87.44).contains(&area_left(Obstacle::cylinder([5.0, 0.0, 5.0], 1.5, 1.0).margin(0.5))));
}

/// The area beyond each side, and the flags of its vertex.
fn derived(mesh: &NavMesh) -> Vec<(u16, u32)> {
    let of_tile = |tile: &Tile| {
        let side = |at: u32| {
            let own = tile.vertices[tile.side(at).vertex as usize].flags;
            (tile.side(at).beyond, if own & Vertex::ON_BORDER == 0 { own } else { mesh.flags_across_tiles(tile, at) })
        };
        (0..tile.sides.len() as u32).map(side).collect::<Vec<_>>()
    };
    mesh.all_tiles().into_iter().flat_map(of_tile).collect()
}

#[test]
fn a_carved_mesh_is_what_assembling_its_polygons_afresh_would_give() {
    for seed in 0..60 {
        let mut rng = Rng::new(seed, "test", "grafts");
        let mut mesh = tiles(12, |x, z| (x * z % 7 != 3).then_some(if x < 4 { Area::WATER } else { Area::GROUND }));
        // A carved mesh may be carved again.
        for _ in 0..3 {
            let place = vec3(rng.between(0.0, 12.0), 0.0, rng.between(0.0, 12.0));
            let size = rng.between(0.2, 9.0);
            mesh = mesh.carved([&Obstacle::cuboid(place, [size, 1.0, size / 2.0]).yaw(rng.between(0.0, 90.0))]);
            let afresh = mesh.as_one_tile();
            assert_eq!(derived(&mesh), derived(&afresh), "seed {seed}");
            let sizes = |mesh: &NavMesh| mesh.island_areas().into_values().collect::<Vec<_>>();
            let [mut own, mut fresh] = [&mesh, &afresh].map(sizes);
            own.sort_by(f32::total_cmp);
            fresh.sort_by(f32::total_cmp);
            assert_eq!(own, fresh, "seed {seed}");
        }
        assert_eq!(rmp_serde::from_slice::<NavMesh>(&rmp_serde::to_vec(&mesh).unwrap()).unwrap(), mesh);
    }
}

#[test]
fn a_mesh_that_is_carved_away_altogether_answers_queries() {
    let nothing = tiles(4, |_, _| Some(Area::GROUND)).carved([&Obstacle::cylinder(Vec3::ZERO, 50.0, 2.0)]);
    assert_eq!(
        (nothing.area(), nothing.nearest(Vec3::ONE, 100.0), nothing.contains(Vec3::ZERO, 1.0)),
        (0.0, None, false)
    );
    assert_eq!(nothing.random_point(&mut Rng::new(0, "test", "nowhere")), None);
}

#[test]
fn a_raycast_reports_the_wall_and_random_places_stay_in_reach_and_in_the_circle() {
    let mesh = tiles(20, |x, _| (!(4..6).contains(&x)).then_some(Area::GROUND));
    let mut rng = Rng::new(0, "test", "circle");
    let centre = mesh.nearest([8.5, 0.0, 10.5], 0.1).unwrap();
    let hit = mesh.raycast(centre, [0.0, 0.0, 10.5]).unwrap();
    assert_eq!(
        (hit.at.position(), hit.normal, mesh.raycast(centre, [19.0, 0.0, 3.0])),
        (vec3(6.0, 0.0, 10.5), Vec3::X, None)
    );
    let places: Vec<Vec3> = (0..500).map(|_| mesh.random_point_near(centre, 7.0, &mut rng).position()).collect();
    assert!(places.iter().all(|place| place.x >= 6.0 && place.distance(centre.position()) <= 7.0));
    assert!(places.iter().any(|place| place.x > 15.0) && places.iter().any(|place| place.z < 4.5));
}
