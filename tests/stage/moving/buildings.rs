//! Random buildings with real doors and corridors, bystanders and goals.

use super::*;
use greenroom::actions::MoveTo;

/// What each other NPC that one meets may add to its time. Seconds.
const ALLOWANCE: f32 = 3.0;
/// Two have met once they have been this near. Metres.
const MEETING: f32 = 1.2;

/// Two rows of five rooms, with a corridor between them. Each room has a door to it, and some have one to the next room.
fn building(rng: &mut Rng) -> Geometry {
    let half = rng.between(1.0, 2.0) / 2.0;
    let mut geometry = Geometry::new("building").floor([0.0, 0.0, -5.0], 20.0, 10.0);
    for (room, side) in (0..5_u8).flat_map(|room| [(f32::from(room) * 4.0, -1.0), (f32::from(room) * 4.0, 1.0)]) {
        let mut wall = |from: [f32; 2], to: [f32; 2]| {
            let [from, to] = [flat(from[0], side * from[1]), flat(to[0], side * to[1])];
            geometry = geometry.clone().block(from.min(to), from.max(to) + Vec3::Y * 2.6);
        };
        let door = room + rng.between(0.5, 2.3);
        wall([room, half], [door, half + 0.15]);
        wall([door + rng.between(0.85, 1.2), half], [room + 4.0, half + 0.15]);
        wall([room, half], [room + 0.15, 2.5]);
        wall([room, if rng.unit() < 0.3 { 3.4 } else { 2.5 }], [room + 0.15, 5.0]);
    }
    geometry
}

fn time_alone(level: &Level, [from, to]: [Vec3; 2]) -> f32 {
    let mut scene = Scene::on(level.clone(), "");
    let npc = scene.spawn(Npc::new("statue").at(from)).unwrap();
    scene.order(npc, MoveTo::new(to)).unwrap();
    play_order(&mut scene, npc, 60.0).1
}

fn check(seed: u64) {
    let mut rng = Rng::new(seed, "test", "buildings");
    let level = Level::bake(building(&mut rng), &BakeSettings::default()).unwrap();
    let mesh = level.navmesh();
    let corridor = mesh.nearest([10.0, 0.0, 0.0], 0.5).unwrap();
    let mut places: Vec<Vec3> = Vec::new();
    while places.len() < 36 {
        // A third of all places are in the corridor or its doors.
        let place = mesh.random_point(&mut rng).unwrap();
        let fits = !places.len().is_multiple_of(3) || place.position().z.abs() < 1.2;
        if fits && mesh.connects(corridor, place) && places.iter().all(|other| other.distance(place.position()) > 0.8) {
            places.push(place.position());
        }
    }
    let mut scene = Scene::on(level.clone(), "");
    let npcs: Vec<EntityId> = places[..24].iter().map(|&at| scene.spawn(Npc::new("statue").at(at)).unwrap()).collect();
    let goals = &places[24..];
    for (&npc, &goal) in npcs.iter().zip(goals) {
        scene.order(npc, MoveTo::new(goal)).unwrap();
    }

    let mut met = [[false; 24]; 12];
    let mut times = [None; 12];
    let mut before = places[..24].to_vec();
    while times.contains(&None) {
        let events = scene.tick();
        let time = scene.snapshot().time() as f32;
        let now: Vec<Vec3> = npcs.iter().map(|&npc| scene.body(npc).position).collect();
        for (from, to) in before.iter().zip(&now) {
            assert!(level.is_clear(from + Vec3::Y, to + Vec3::Y) && mesh.contains(*to, 0.02), "seed {seed}: {to}");
        }
        for walker in (0..12).filter(|&walker| times[walker].is_none()).collect::<Vec<_>>() {
            assert!(time < 120.0, "seed {seed}: {walker} is still at {}", now[walker]);
            for other in (0..24).filter(|&other| other != walker) {
                met[walker][other] |= now[walker].distance(now[other]) < MEETING;
            }
            if let Some(outcome) = ending(&events, npcs[walker]) {
                let is_there = outcome == Outcome::Succeeded && now[walker].distance(goals[walker]) < 1.1;
                assert!(is_there, "seed {seed}: {walker} {outcome:?} at {} for {}", now[walker], goals[walker]);
                times[walker] = Some(time);
            }
        }
        before = now;
    }
    for walker in 0..12 {
        let alone = time_alone(&level, [places[walker], goals[walker]]);
        let count = met[walker].iter().filter(|has_met| **has_met).count();
        let time = times[walker].unwrap();
        assert!(
            time <= 2.0 * alone + ALLOWANCE * count as f32,
            "seed {seed}: {walker} took {time} s for {alone}, and met {count}"
        );
    }
}

#[test]
fn everyone_arrives_in_good_time_and_nobody_crosses_a_wall() {
    let count = std::env::var("GREENROOM_BUILDINGS").map_or(24, |count| count.parse().unwrap());
    (0..count).for_each(check);
}
