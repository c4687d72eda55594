use super::*;
use crate::facts::SMART_OBJECT;
use crate::geometry::Geometry;
use crate::internal::WorldInternals;
use crate::{BakeSettings, Rng};

fn ids<'a>(bodies: impl Iterator<Item = &'a Body>) -> Vec<EntityId> {
    bodies.map(|body| body.id).collect()
}

fn sorted(mut ids: Vec<EntityId>) -> Vec<EntityId> {
    ids.sort();
    ids
}

/// Adds, removes, moves, wakes or changes the body in a random slot. Most bodies end up dormant.
fn change_something(world: &mut World, rng: &mut Rng) {
    let id = EntityId::new(rng.index(1500) as u32, 0);
    let place = Vec3::new(rng.between(-450.0, 450.0), 0.0, rng.between(-450.0, 450.0));
    match (rng.index(8), world.body(id).is_some()) {
        (_, false) => {
            world.insert(Body::new(id, BodyKind::Npc, place), "someone".into());
            world.set_dormant(id, rng.unit() < 0.95);
        }
        (0, true) => world.remove(id),
        (1, true) => world.set_fact(id, SMART_OBJECT, "bench".into()),
        (2, true) => world.set_dormant(id, rng.unit() < 0.95),
        (_, true) => world.body_mut(id).unwrap().position = place,
    }
}

#[test]
fn snapshots_that_catch_up_in_turn_find_what_a_new_one_and_a_plain_search_find() {
    let corner = |x: f32| [[x, 0.0, x], [x, 0.0, x + 1.0], [x + 1.0, 0.0, x]].map(Vec3::from);
    let geometry = Geometry::new("corners").triangle(corner(-400.0)).triangle(corner(400.0));
    let terrain =
        Terrain::from(Level::new(geometry, Level::empty(&BakeSettings::default()).navmesh().clone()).unwrap());
    let mut rng = Rng::new(1, "snapshot", "changes");
    let mut world = World::default();
    let [mut spare, mut last] = [(); 2].map(|()| Snapshot::new(terrain.clone(), &world));

    for round in 0..200 {
        for _ in 0..round % 7 * 20 {
            change_something(&mut world, &mut rng);
        }
        spare.catch_up(&last, terrain.clone(), &world);
        world.clear_changes();
        std::mem::swap(&mut spare, &mut last);

        let new = Snapshot::new(terrain.clone(), &world);
        assert!(last.bodies().eq(world.bodies()));
        assert_eq!(last.npc_count(FactionId::NONE), world.bodies().count());
        for radius in [20.0, 150.0, 2000.0] {
            let centre = Vec3::new(rng.between(-450.0, 450.0), 0.0, rng.between(-450.0, 450.0));
            let near = world.bodies().filter(|body| body.position.distance_squared(centre) <= radius * radius);
            assert_eq!(ids(last.near(centre, radius)), ids(new.near(centre, radius)));
            assert_eq!(sorted(ids(last.near(centre, radius))), ids(near.clone()));
            assert_eq!(sorted(ids(last.objects_near(centre, radius))), ids(near.filter(|body| body.is_object)));
        }
    }
}
