//! The drops and jumps that a bake finds, in buildings of real sizes.

mod outlines;

use greenroom_world::glam::{Quat, Vec3, Vec3Swizzles, vec3};
use greenroom_world::*;
use outlines::data;
use std::time::Instant;

fn limits(drop: f32, jump: f32, jump_height: f32) -> BakeSettings {
    let mut settings = BakeSettings::default();
    settings.agent_max_drop = drop;
    settings.agent_max_jump = jump;
    settings.agent_max_jump_height = jump_height;
    settings
}

fn bake(geometry: Geometry, drop: f32, jump: f32, jump_height: f32) -> Level {
    Level::bake(geometry, &limits(drop, jump, jump_height)).unwrap()
}

/// The links of a building that is turned to each of several angles, turned back again.
fn links_at_each_angle(building: &Geometry, drop: f32, jump: f32, jump_height: f32) -> [Vec<Link>; 8] {
    [0.0_f32, 17.0, 45.0, 64.0, 121.0, 187.0, 235.0, 322.0].map(|degrees| {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let turned = building.triangles().fold(Geometry::new("turned"), |all, it| all.triangle(it.map(|at| turn * at)));
        let mut links = bake(turned, drop, jump, jump_height).links().to_vec();
        for link in &mut links {
            link.from = turn.inverse() * link.from;
            link.to = turn.inverse() * link.to;
        }
        links
    })
}

#[track_caller]
fn assert_linked(building: &Geometry, [drop, jump, jump_height]: [f32; 3], expected: bool) {
    for (angle, links) in links_at_each_angle(building, drop, jump, jump_height).iter().enumerate() {
        assert_eq!(!links.is_empty(), expected, "angle {angle}: {links:?}");
    }
}

/// Whether a path that may take the level's links leads from one point to another.
fn reaches(level: &Level, from: [f32; 3], to: [f32; 3]) -> bool {
    let names: Vec<Name> = (0..level.links().len()).map(|at| format!("jump {at}").as_str().into()).collect();
    let mesh = level.navmesh().clone().with_links(names.iter().zip(level.links()));
    let [from, to] = [from, to].map(|point| mesh.nearest(point, 0.3).unwrap());
    PathFinder::default().find(&mesh, from, to).status() == PathStatus::Complete
}

fn street() -> Geometry {
    Geometry::new("street").floor([-8.0, 0.0, -8.0], 16.0, 16.0)
}

fn house(height: f32) -> Geometry {
    street().block([-4.0, 0.0, -4.0], [4.0, height, 4.0])
}

/// A roof 6 m high that ends at x = 0, and another one beyond a gap.
fn roofs(gap: f32, far_height: f32) -> Geometry {
    Geometry::new("roofs")
        .block([-6.0, 0.0, -3.0], [0.0, 6.0, 3.0])
        .block([gap, 0.0, -3.0], [gap + 6.0, far_height, 3.0])
}

/// A balcony 3 m above the street, with walls on three sides. The open side is at x = 0.
fn balcony() -> Geometry {
    street()
        .block([-3.0, 2.8, -2.0], [0.0, 3.0, 2.0])
        .block([-3.2, 0.0, -2.2], [-3.0, 7.0, 2.2])
        .block([-3.0, 0.0, -2.2], [0.0, 7.0, -2.0])
        .block([-3.0, 0.0, 2.0], [0.0, 7.0, 2.2])
}

#[test]
fn default_settings_add_no_links() {
    assert_eq!(Level::bake(house(1.0), &BakeSettings::default()).unwrap().links(), []);
}

#[test]
fn drop_leads_from_a_roof_to_the_street_and_not_back() {
    let level = bake(house(3.0), 3.0, 0.0, 1.0);
    assert!(reaches(&level, [0.0, 3.0, 0.0], [7.0, 0.0, 7.0]));
    assert!(!reaches(&level, [7.0, 0.0, 7.0], [0.0, 3.0, 0.0]));
    for link in links_at_each_angle(&house(3.0), 3.0, 0.0, 1.0).iter().flatten() {
        assert!((link.from.y - 3.0).abs() < 0.1 && link.to.y.abs() < 0.1 && !link.two_way, "{link:?}");
        assert!(link.to.xz().abs().max_element() > 4.2, "{link:?} ends in the house");
        // A fall of 3 m takes 0.78 s.
        assert!((0.78..1.3).contains(&link.duration.unwrap()) && link.extra_cost > 0.0, "{link:?}");
    }
}

#[test]
fn roof_above_the_limit_has_no_drop() {
    assert_linked(&house(3.1), [3.0, 2.0, 1.0], false);
}

#[test]
fn loading_dock_is_jumped_both_ways() {
    for drop in [0.0, 3.0] {
        let level = bake(house(1.2), drop, 0.0, 1.2);
        assert!(level.links().iter().all(|link| link.two_way));
        assert!(reaches(&level, [7.0, 0.0, 7.0], [0.0, 1.2, 0.0]));
    }
}

#[test]
fn gap_is_jumped_up_to_the_limit_and_no_farther() {
    for links in links_at_each_angle(&roofs(1.95, 6.0), 0.0, 2.0, 0.0) {
        assert!((1..=3).contains(&links.len()), "{links:?}");
        assert!(links.iter().all(|link| link.two_way && link.from.x * link.to.x < 0.0), "{links:?}");
    }
    assert_linked(&roofs(2.05, 6.0), [3.0, 2.0, 1.0], false);
}

#[test]
fn heights_decide_which_ways_a_gap_is_jumped() {
    let near = [-3.0, 6.0, 0.0];
    for (far_height, there, back) in [(6.9, true, true), (7.2, false, true), (4.0, true, false), (2.5, false, false)] {
        let level = bake(roofs(1.5, far_height), 3.0, 2.0, 1.0);
        let far = [4.5, far_height, 0.0];
        assert_eq!([reaches(&level, near, far), reaches(&level, far, near)], [there, back], "{far_height}");
    }
}

#[test]
fn drop_alone_crosses_no_gap() {
    assert_linked(&roofs(1.0, 4.0), [3.0, 0.0, 0.0], false);
}

#[test]
fn alley_is_both_dropped_into_and_jumped() {
    let alley = street().block([-6.0, 0.0, -8.0], [0.0, 3.0, 8.0]).block([1.8, 0.0, -8.0], [8.0, 3.0, 8.0]);
    let level = bake(alley, 3.0, 2.0, 0.0);
    assert!(reaches(&level, [-3.0, 3.0, 0.0], [0.9, 0.0, 0.0]));
    assert!(reaches(&level, [-3.0, 3.0, 0.0], [5.0, 3.0, 0.0]));
}

#[test]
fn railing_keeps_agents_on_a_balcony() {
    assert_linked(&balcony(), [4.0, 2.0, 1.0], true);
    for height in [3.6, 3.91, 4.07] {
        let handrail = balcony().block([-0.05, height, -2.0], [-0.02, height + 0.03, 2.0]);
        assert_linked(&handrail, [4.0, 2.0, 0.0], false);
    }
}

#[test]
fn railing_on_the_far_side_prevents_a_jump() {
    for height in [6.0, 4.5] {
        let railed = roofs(1.8, height).block([1.8, height + 1.0, -3.0], [1.84, height + 1.04, 3.0]);
        assert_linked(&railed, [3.0, 2.0, 0.0], false);
    }
}

#[test]
fn only_an_opening_that_fits_the_body_is_dropped_from() {
    for (width, height, fits) in [(1.0, 2.0, true), (0.6, 2.0, false), (1.5, 1.5, false)] {
        let side = width / 2.0;
        let front = balcony()
            .block([-0.2, 3.0, -2.0], [0.0, 7.0, -side])
            .block([-0.2, 3.0, side], [0.0, 7.0, 2.0])
            .block([-0.2, 3.0 + height, -side], [0.0, 7.0, side]);
        assert_linked(&front, [3.0, 2.0, 0.0], fits);
    }
}

#[test]
fn wall_between_two_roofs_prevents_a_jump() {
    let sheet = roofs(1.8, 6.0).quad([[0.9, 0.0, -5.0], [0.9, 9.0, -5.0], [0.9, 9.0, 5.0], [0.9, 0.0, 5.0]]);
    assert_linked(&sheet, [3.0, 2.0, 1.0], false);
}

#[test]
fn low_ceiling_over_a_gap_prevents_a_jump() {
    for (headroom, fits) in [(1.6, false), (2.4, true)] {
        let duct = roofs(1.8, 6.0).block([0.6, 6.0 + headroom, -5.0], [1.2, 10.0, 5.0]);
        assert_linked(&duct, [0.0, 2.0, 0.0], fits);
    }
}

#[test]
fn drop_passes_through_no_canopy() {
    let canopy = balcony().block([0.0, 2.2, -2.5], [0.6, 2.25, 2.5]);
    assert_linked(&canopy, [3.0, 0.0, 0.0], false);
}

#[test]
fn no_link_is_made_beside_a_ramp() {
    let dock = street().block([-8.0, 0.0, -8.0], [0.0, 1.0, 8.0]);
    let ramp = dock.quad([[0.0, 1.0, -1.0], [0.0, 1.0, 1.0], [2.0, 0.0, 1.0], [2.0, 0.0, -1.0]]);
    let level = bake(ramp, 3.0, 0.0, 0.0);
    assert!(!level.links().is_empty());
    check_links(&level, 3.0);
}

#[test]
fn long_ledge_gets_a_link_every_few_metres() {
    let quay = Geometry::new("quay").floor([0.0; 3], 5.0, 100.0).block([-5.0, 0.0, 0.0], [0.0, 2.0, 100.0]);
    let mut places: Vec<f32> = bake(quay, 3.0, 2.0, 1.0).links().iter().map(|link| link.from.z).collect();
    places.extend([-4.0, 104.0]);
    places.sort_by(f32::total_cmp);
    assert!(places.windows(2).all(|pair| (3.5..9.0).contains(&(pair[1] - pair[0]))), "{places:?}");
}

#[test]
fn links_survive_a_baked_file_and_another_navmesh() {
    let level = bake(house(3.0), 3.0, 0.0, 0.0);
    let loaded = Level::from_bytes("house.nav", &level.to_bytes().unwrap(), &LoadOptions::default()).unwrap();
    for copy in [loaded, level.with_navmesh(level.navmesh().clone()), bake(house(3.0), 3.0, 0.0, 0.0)] {
        assert_eq!(copy.links(), level.links());
        assert_eq!(copy.fingerprint(), level.fingerprint());
    }
    assert_ne!(bake(house(3.0), 0.0, 0.0, 0.0).fingerprint(), level.fingerprint());
    assert_ne!(bake(house(3.0), 3.0, 0.0, 3.0).fingerprint(), level.fingerprint());
}

#[test]
fn level_without_links_stores_no_field_for_them() {
    let stored = serde_json::to_value(bake(house(3.0), 1.0, 0.0, 0.0)).unwrap();
    assert!(stored.get("links").is_none());
    assert_eq!(serde_json::from_value::<Level>(stored).unwrap().links(), []);
}

#[test]
fn damaged_link_is_refused() {
    let stored = serde_json::to_value(bake(house(3.0), 3.0, 0.0, 0.0)).unwrap();
    for (field, value) in [("from/0", 1e30), ("to/1", -1e300), ("extra_cost", -1.0), ("duration", 0.0)] {
        let mut damaged = stored.clone();
        *damaged.pointer_mut(&format!("/links/1/{field}")).unwrap() = value.into();
        let error = serde_json::from_value::<Level>(damaged).unwrap_err().to_string();
        assert!(error.contains("link 1"), "{field}: {error}");
    }
}

#[test]
fn limit_out_of_range_is_named() {
    for (settings, name) in [
        (limits(-1.0, 0.0, 0.0), "`agent_max_drop`"),
        (limits(0.0, f32::NAN, 0.0), "`agent_max_jump`"),
        (limits(0.0, 0.0, 101.0), "`agent_max_jump_height`"),
    ] {
        assert!(Level::bake(street(), &settings).unwrap_err().to_string().contains(name));
    }
}

/// Checks that each link is on the mesh, is outside solids, has a clear way for the head, and saves a walk.
fn check_links(level: &Level, max_drop: f32) {
    let mesh = level.navmesh();
    for link in level.links() {
        let [from, to] = [link.from, link.to].map(|end| mesh.nearest(end, 0.01).unwrap());
        assert!(!level.encloses(link.from) && !level.encloses(link.to), "{link:?}");
        // The limit holds at the ledge, and the ground may slope from the start to there.
        assert!(link.from.y - link.to.y < max_drop + 1.0, "{link:?}");
        let [start, end] = [link.from, link.to].map(|feet| feet + Vec3::Y * 1.5);
        let above_end = end.with_y(start.y);
        let goes_out_and_down = level.is_clear(start, above_end) && level.is_clear(above_end, end);
        assert!(level.is_clear(start, end) || goes_out_and_down, "{link:?}");
        let walk = PathFinder::default().find(mesh, from, to);
        assert!(walk.status() == PathStatus::Partial || walk.length() > 2.0 * start.distance(end), "{link:?}");
    }
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn real_levels_get_sound_links() {
    for name in ["dungeon", "nav_test", "undulating"] {
        let level = bake(Geometry::load(data(&format!("recast/{name}.obj"))).unwrap(), 4.0, 2.5, 1.2);
        println!("{name}: {} links", level.links().len());
        assert!(name == "undulating" || !level.links().is_empty());
        check_links(&level, 4.0);
    }
}

#[test]
#[ignore = "compares times"]
fn time_for_each_house_does_not_grow_with_the_town() {
    let seconds_per_house = [8_u16, 24].map(|side| {
        let width = f32::from(side) * 10.0;
        let town = (0..side * side).fold(Geometry::new("town").floor([0.0; 3], width, width), |town, at| {
            let corner = vec3(f32::from(at % side) * 10.0 + 1.0, 0.0, f32::from(at / side) * 10.0 + 1.0);
            town.block(corner, corner + vec3(8.2, 2.5, 8.2))
        });
        let [_, linked] = [0.0, 3.0].map(|limit| {
            let start = Instant::now();
            let links = bake(town.clone(), limit, limit, 0.0).links().len();
            println!("{} houses: {links} links in {:?}", side * side, start.elapsed());
            start.elapsed().as_secs_f32()
        });
        linked / f32::from(side * side)
    });
    assert!(seconds_per_house[1] < seconds_per_house[0] * 2.0, "{seconds_per_house:?}");
}
