//! Chunks: baking them, placing them, and refusing those that don't fit.

use greenroom_world::glam::{Vec3, vec3};
use greenroom_world::internal::LayoutDraft;
use greenroom_world::*;
use std::sync::LazyLock;

/// A side that is no round number in binary, and doesn't line up with any tile.
pub const SIDE: f32 = 25.6;

fn settings() -> BakeSettings {
    BakeSettings::for_chunk([-SIDE / 2.0; 2], [SIDE / 2.0; 2])
}

fn ground() -> Geometry {
    Geometry::new("ward").floor([-SIDE / 2.0, 0.0, -SIDE / 2.0], SIDE, SIDE)
}

/// A square with a house and a long wall, neither in its middle.
pub fn ward() -> Level {
    static WARD: LazyLock<Level> = LazyLock::new(|| {
        let walls = ground().block([2.0, 0.0, 3.0], [9.0, 3.0, 8.0]).block([-10.0, 0.0, -6.0], [8.0, 2.5, -5.7]);
        Level::bake(walls, &settings()).unwrap()
    });
    WARD.clone()
}

fn draft() -> LayoutDraft {
    let mut draft = LayoutDraft::new(&Level::empty(&BakeSettings::default()).into());
    draft.set_chunk(&"first".into(), Chunk::new(ward())).unwrap();
    draft
}

fn terrain(draft: &LayoutDraft) -> Terrain {
    Terrain::new(draft.level().clone(), draft.layout().clone(), 0)
}

fn path(terrain: &Terrain, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Path {
    let mesh = terrain.navmesh_for(0.0);
    PathFinder::default().find(mesh, mesh.nearest(from, 0.3).unwrap(), mesh.nearest(to, 0.3).unwrap())
}

#[test]
fn a_row_of_chunks_is_crossed_in_one_straight_line_even_far_from_the_origin() {
    for start in [0.0, 3000.0] {
        let mut draft = LayoutDraft::new(&Level::empty(&BakeSettings::default()).into());
        for at in 0..40 {
            draft
                .set_chunk(&format!("{at}").into(), Chunk::new(ward()).at([start + at as f32 * SIDE, 0.0, 0.0]))
                .unwrap();
        }
        let way = path(&terrain(&draft), [start, 0.0, -1.0], [start + 39.0 * SIDE, 0.0, 1.0]);
        assert_eq!((way.status(), way.points().len()), (PathStatus::Complete, 2));
    }
}

#[test]
fn a_chunk_that_does_not_fit_is_refused_with_the_cause() {
    let refusal = |chunk: Chunk| chunk.check().and_then(|()| draft().set_chunk(&"second".into(), chunk)).unwrap_err();
    let at = |x: f32, y: f32| Chunk::new(ward()).at([x, y, 0.0]);
    let mut wide = settings();
    wide.agent_radius = 1.0;
    for (chunk, cause) in [
        (at(SIDE - 1.0, 0.0), "the chunk `second` doesn't fit `first`: it overlaps it at"),
        (at(SIDE - 0.02, 0.0), "by 0.02 m"),
        (at(0.0, 0.5), "it overlaps it"),
        (at(SIDE + 0.1, 0.0), "it misses it by 0.10"),
        (at(SIDE, 0.8), "it meets it with a step of 0.80 m"),
        (at(SIDE, 0.0).yaw(45.0), "must be a multiple of 90"),
        (at(f32::NAN, 0.0), "isn't within"),
        (
            Chunk::new(Level::bake(ground(), &wide).unwrap()).at([SIDE, 0.0, 0.0]),
            "for agents of radius 1 m, and the level is for 0.35 m",
        ),
        (Chunk::new(Level::bake(ground(), &BakeSettings::default()).unwrap()), "ward wasn't baked as a chunk"),
    ] {
        let error = refusal(chunk);
        assert!(error.contains(cause), "{error}");
    }

    let mut field = LayoutDraft::new(&Level::bake(ground(), &BakeSettings::default()).unwrap().into());
    assert!(
        field.set_chunk(&"hut".into(), Chunk::new(ward())).unwrap_err().contains("doesn't fit the level: it overlaps")
    );
}

#[test]
fn a_kerb_joins_two_chunks_and_a_cliff_or_another_storey_does_not() {
    for (offset, joins) in [
        (vec3(SIDE, 0.2, 0.0), true),
        (vec3(SIDE, 6.0, 0.0), false),
        (vec3(0.0, 8.0, 0.0), false),
        (vec3(SIDE, 0.0, 9.0), true),
    ] {
        let mut draft = draft();
        draft.set_chunk(&"second".into(), Chunk::new(ward()).at(offset)).unwrap();
        assert_eq!(path(&terrain(&draft), Vec3::ZERO, offset).status() == PathStatus::Complete, joins, "{offset}");
    }
}

#[test]
fn a_door_of_one_metre_and_a_slope_go_on_across_the_rim() {
    let half = SIDE / 2.0;
    let rise = |x: f32| 0.2 * (x + half);
    let slope = Geometry::new("slope").quad([
        [-half, 0.0, -half],
        [-half, 0.0, half],
        [half, rise(half), half],
        [half, rise(half), -half],
    ]);
    let lane = slope.block([-half, 0.0, -half], [half, 9.0, -0.5]).block([-half, 0.0, 0.5], [half, 9.0, half]);
    let level = Level::bake(lane, &settings()).unwrap();
    let mut draft = LayoutDraft::new(&level.clone().into());
    draft.set_chunk(&"upper".into(), Chunk::new(level).at([SIDE, rise(half), 0.0])).unwrap();
    let way = path(&terrain(&draft), [0.0, rise(0.0), 0.0], [SIDE, rise(SIDE), 0.0]);
    assert!(way.status() == PathStatus::Complete && way.length() < SIDE * 1.03, "{way:?}");
}

#[test]
fn chunks_that_are_cut_from_one_level_join_again() {
    let whole = ground().block([-0.1, 0.0, -9.0], [0.1, 2.0, 9.0]).block([-5.0, 0.0, 1.0], [5.0, 2.0, 1.2]);
    let mut draft = LayoutDraft::new(&Level::empty(&BakeSettings::default()).into());
    for (name, x) in [("west", -SIDE / 2.0), ("east", 0.0)] {
        let level =
            Level::bake(whole.clone(), &BakeSettings::for_chunk([x, -SIDE / 2.0], [x + SIDE / 2.0, SIDE / 2.0]))
                .unwrap();
        let stored = Level::from_bytes(name, &level.to_bytes().unwrap(), &LoadOptions::default()).unwrap();
        draft.set_chunk(&name.into(), Chunk::new(stored)).unwrap();
    }
    let way = path(&terrain(&draft), [-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]);
    assert!((19.0..20.5).contains(&way.length()), "it goes round the wall on the rim: {way:?}");
}

#[test]
fn a_chunks_jumps_turn_with_it_and_go_with_it() {
    let mut settings = settings();
    settings.agent_max_drop = 3.5;
    let mut draft = LayoutDraft::new(&Level::empty(&settings).into());
    let level = Level::bake(ground().block([2.0, 0.0, 3.0], [9.0, 3.0, 8.0]), &settings).unwrap();
    let chunk = Chunk::new(level).at([100.0, 5.0, 0.0]).yaw(90.0);
    draft.set_chunk(&"ward".into(), chunk.clone()).unwrap();
    let with = terrain(&draft);
    let way = path(&with, chunk.to_world([5.0, 3.0, 5.0]), chunk.to_world([-5.0, 0.0, -5.0]));
    assert!(way.status() == PathStatus::Complete && way.crossings()[0].link.starts_with("ward/jump "), "{way:?}");
    let without = with.with_layout(Layout::default());
    assert_eq!((without.links().count(), without.navmesh_for(0.0).has_links()), (0, false));
}

#[test]
fn a_layout_stores_a_level_once_however_often_it_is_placed() {
    let mut draft = draft();
    let one = rmp_serde::to_vec_named(draft.layout()).unwrap();
    for at in 1..50 {
        draft
            .set_chunk(&format!("{at}").into(), Chunk::new(ward()).at([at as f32 * SIDE, 0.0, 0.0]).yaw(90.0))
            .unwrap();
    }
    let fifty = rmp_serde::to_vec_named(draft.layout()).unwrap();
    assert!(fifty.len() < one.len() + 50 * 40);
    let loaded = Terrain::new(draft.level().clone(), rmp_serde::from_slice(&fifty).unwrap(), 0);
    assert_eq!(loaded.navmesh_for(0.0), terrain(&draft).navmesh_for(0.0));
}
