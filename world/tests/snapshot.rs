//! Bodies, facts and the spatial index.

use greenroom_world::glam::vec3;
use greenroom_world::internal::SnapshotInternals;
use greenroom_world::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

static FIELD: LazyLock<Level> = LazyLock::new(|| {
    Level::bake(Geometry::new("field").floor([-40.0, 0.0, -40.0], 80.0, 80.0), &BakeSettings::default()).unwrap()
});

fn world_of(places: &[(f32, f32)]) -> World {
    let mut world = World::default();
    for (&(x, z), index) in places.iter().zip(0..) {
        world.insert(Body::new(EntityId::new(index, 0), BodyKind::Npc, vec3(x, 0.0, z)), format!("n{index}").into());
    }
    world
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_index_finds_what_a_scan_finds_even_outside_the_level(
        places in prop::collection::vec((-60.0..60.0_f32, -60.0..60.0_f32), 0..300),
        (x, z, radius) in (-70.0..70.0_f32, -70.0..70.0_f32, 0.0..50.0_f32),
    ) {
        let (world, centre) = (world_of(&places), vec3(x, 0.0, z));
        let mut found: Vec<_> = Snapshot::new(FIELD.clone(), &world).near(centre, radius).map(|body| body.id).collect();
        found.sort();
        let scan = world.bodies().filter(|body| body.position.distance_squared(centre) <= radius * radius);
        prop_assert_eq!(found, scan.map(|body| body.id).collect::<Vec<_>>());
    }

    #[test]
    fn a_scan_misses_nobody_in_its_cone(
        places in prop::collection::vec((-20.0..20.0_f32, -20.0..20.0_f32), 0..300),
        (bearing, half_width, radius) in (0.0..6.3_f32, 0.0..3.2_f32, 0.0..30.0_f32),
    ) {
        let (snapshot, mut found) = (Snapshot::new(FIELD.clone(), &world_of(&places)), Vec::new());
        let (centre, facing) = (vec3(1.0, 0.0, 2.0), vec3(bearing.cos(), 0.0, bearing.sin()));
        snapshot.for_each_in_cone(centre, radius, facing, half_width.cos(), |body| found.push(body.id));
        for body in snapshot.near(centre, radius).filter(|it| facing.angle_between(it.position - centre) <= half_width) {
            prop_assert!(found.contains(&body.id));
        }
    }

    #[test]
    fn facts_hold_what_a_map_would(writes in prop::collection::vec((0..200i32, -9..9i32), 0..300)) {
        let (mut facts, mut map) = (Facts::default(), std::collections::BTreeMap::new());
        let key = |number: i32| FactKey::new(&number.to_string());
        for (number, value) in writes {
            facts.set(key(number), Value::from(value));
            map.insert(number, Value::from(value));
        }
        prop_assert!((0..200).all(|number| facts.get(key(number)) == map.get(&number)));
    }
}

#[test]
fn a_ray_meets_the_nearest_cylinder_and_passes_over_heads() {
    let snapshot = Snapshot::new(FIELD.clone(), &world_of(&[(0.0, 0.0), (0.0, 20.0), (0.0, 10.0)]));
    let first = |origin, direction| snapshot.first_npc_along(Ray::new(origin, direction), 50.0, |npc| npc.index() != 0);
    let (npc, distance) = first([0.0, 1.0, 0.0], [0.0, 0.0, 2.0]).unwrap();
    assert!(npc.index() == 2 && (distance - 9.65).abs() < 1e-4);
    assert_eq!(first([0.0, 1.9, 0.0], [0.0, 0.0, 1.0]), None);
    assert_eq!(first([0.4, 1.0, 0.0], [0.0, 0.0, 1.0]), None);
    assert_eq!(first([0.0, 1.0, 0.0], [0.0, 0.0, -1.0]), None);
    assert_eq!(first([0.0, 5.8, 20.0], [0.0, -1.0, 0.0]), Some((EntityId::new(1, 0), 4.0)));
}

#[test]
fn facts_fall_back_to_defaults_and_stay_out_of_earlier_snapshots() {
    let (mut world, mut defaults) = (world_of(&[(0.0, 0.0), (1.0, 0.0)]), Facts::default());
    let [a, b] = [0, 1].map(|index| EntityId::new(index, 0));
    defaults.set(facts::HEALTH, 1.0.into());
    world.set_defaults(defaults);
    let before = Snapshot::new(FIELD.clone(), &world);
    world.set_fact(a, facts::HEALTH, 0.25.into());
    world.set_fact((a, b), facts::HEALTH, 0.5.into());
    let subjects = [a.into(), b.into(), (a, b).into(), (b, a).into(), Subject::World];
    assert_eq!(subjects.map(|subject| world.fact(subject, facts::HEALTH)), [0.25, 1.0, 0.5, 1.0, 1.0]);
    assert_eq!(before.fact(a, facts::HEALTH), 1.0);

    let heir = EntityId::new(0, 1);
    world.insert(Body::new(heir, BodyKind::Prop, vec3(0.0, 0.0, 0.0)), "heir".into());
    assert_eq!((world.body(a), world.fact(heir, facts::HEALTH)), (None, 1.0));
}

#[test]
fn any_number_of_facts_keep_their_values_and_a_slots_next_owner_inherits_none() {
    let (mut world, ids) = (World::default(), [0, 1].map(|index| EntityId::new(index, 0)));
    ids.iter().for_each(|&id| world.insert(Body::new(id, BodyKind::Npc, glam::Vec3::ZERO), format!("npc-{id}").into()));
    let key = |at: u16| FactKey::new(&format!("fact-{at}"));
    for at in 0..300 {
        let before = world.clone();
        world.set_fact((ids[0], ids[1]), key(at), f32::from(at + 1).into());
        assert!((0..=at).all(|earlier| world.fact((ids[0], ids[1]), key(earlier)) == f32::from(earlier + 1)));
        assert_eq!(before.value((ids[0], ids[1]), key(at)), None);
    }
    let heir = EntityId::new(1, 1);
    world.insert(Body::new(heir, BodyKind::Npc, glam::Vec3::ZERO), "heir".into());
    world.set_fact((ids[0], heir), key(0), 7.0.into());
    world.set_fact((ids[0], ids[1]), key(0), 9.0.into());
    assert_eq!([0, 1].map(|at| world.fact((ids[0], heir), key(at))), [7.0, 0.0]);
}

#[test]
fn a_value_knows_its_kind_which_reads_as_words() {
    let kinds = [
        (Value::from(1.5), ValueKind::Number, "a number"),
        (Value::from(true), ValueKind::Flag, "a flag"),
        (Value::from("smith"), ValueKind::Name, "a name"),
        (Value::Entity(None), ValueKind::Entity, "an entity"),
        (Value::from([0.0; 3]), ValueKind::Position, "a position"),
        (Value::from(vec![1, 2]), ValueKind::List, "a list"),
    ];
    for (value, kind, words) in kinds {
        assert_eq!(value.kind(), kind);
        assert_eq!(kind.to_string(), words);
    }
}
