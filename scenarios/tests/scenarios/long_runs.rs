//! Ten minutes of `manor`, `firefight` and `colony`. The town has its own such test.

use crate::run::Run;
use greenroom_agents::{Content, Event, Frame, Save, Stage};
use greenroom_scenarios::{Colony, DT, Overrides, built_in, registry};
use greenroom_world::internal::WorldInternals;
use greenroom_world::{BodyKind, EntityId, glam::Vec3};
use std::collections::{BTreeMap, BTreeSet};

const FRAMES: u64 = 36_000;

/// Fails when an NPC stays within a metre for 30 s with a path to follow, or holds a claim while it does nothing.
#[derive(Default)]
struct Watch {
    spots: BTreeMap<EntityId, (Vec3, u32)>,
    idle_holders: BTreeSet<EntityId>,
}

impl Watch {
    fn look(&mut self, stage: &Stage, frame: &Frame) {
        assert!(!frame.events().iter().any(|event| matches!(event, Event::Fault { .. })));
        if !frame.number().is_multiple_of(60) {
            return;
        }
        let world = stage.snapshot();
        for body in world.bodies().filter(|body| body.kind == BodyKind::Npc) {
            let Ok(view) = stage.view(body.id) else { continue };
            let (spot, seconds) = self.spots.entry(body.id).or_insert((body.position, 0));
            if spot.distance(body.position) > 1.0 || view.path.is_empty() {
                (*spot, *seconds) = (body.position, 0);
            }
            *seconds += 1;
            assert!(*seconds < 30, "{} is stuck at {spot} in frame {}", world.name_or_id(body.id), frame.number());
        }
        let slots = world.bodies().flat_map(|body| (0..4).filter_map(|slot| world.holder(body.id, slot)));
        let is_idle = |npc: &EntityId| {
            let is_at_work = |action: &str| ["use_object", "take_cover", "dig", "pick_up", "build"].contains(&action);
            stage.view(*npc).is_ok_and(|view| !view.actions.iter().any(|it| is_at_work(&it.action)))
        };
        // A claim and its release each take a frame to show, so only one that is idle twice running has leaked.
        let idle: BTreeSet<EntityId> = slots.chain(world.reservations().holders()).filter(is_idle).collect();
        assert!(idle.is_disjoint(&self.idle_holders), "{idle:?} in frame {}", frame.number());
        self.idle_holders = idle;
    }
}

#[test]
fn the_manor_and_the_firefight_leave_nobody_stuck_leak_nothing_and_hash_alike_on_threads_and_through_saves() {
    for (name, seed) in ["manor", "firefight"].into_iter().flat_map(|name| (0..5).map(move |seed| (name, seed))) {
        println!("{name}, seed {seed}");
        let [mut run, mut other] =
            [1, 3].map(|threads| Run::new(&built_in(name).unwrap(), &Overrides::default(), seed, threads));
        let mut watch = Watch::default();
        for frame in 0..FRAMES {
            let stepped = run.step();
            watch.look(&run.stage, &stepped);
            other.step();
            if frame > FRAMES / 2 && frame % 997 == 0 {
                other.save_and_load();
            }
        }
        assert_eq!(run.stage.state_hash().unwrap(), other.stage.state_hash().unwrap());
    }
}

fn colony(seed: u64, threads: usize, saves_every: u64) -> u64 {
    // The colony is big enough for more than one lane, with its jobs.
    let content = Content::new(&Colony::sources(), &registry()).unwrap();
    let builder = || Stage::builder(Colony::level(Colony::COLONISTS).unwrap(), content.clone()).threads(threads);
    let mut stage = builder().seed(seed).build().unwrap();
    let mut colony = Colony::cast(&stage, Colony::COLONISTS).unwrap();
    let mut watch = Watch::default();
    for number in 1..=FRAMES {
        let frame = stage.step(DT).unwrap();
        watch.look(&stage, &frame);
        colony.after_frame(&stage, &frame).unwrap();
        if number % saves_every == 0 {
            stage = builder().load(&Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap()).unwrap();
        }
    }
    assert!(colony.built_of_wood > 50, "{}", colony.built_of_wood);
    stage.state_hash().unwrap()
}

#[test]
fn the_colony_leaves_nobody_stuck_leaks_nothing_and_hashes_alike_on_threads_and_through_saves() {
    for seed in 0..5 {
        assert_eq!(colony(seed, 1, u64::MAX), colony(seed, 2, 7001), "seed {seed}");
    }
}
