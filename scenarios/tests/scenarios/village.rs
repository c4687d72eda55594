//! The built-in `village` scenario.

use crate::run::Run;
use greenroom_agents::Event;
use greenroom_scenarios::{Overrides, built_in};
use greenroom_world::{EntityId, FactKey};
use std::collections::{BTreeMap, BTreeSet};

/// Judges from events and positions alone, and never asks the stage who holds a slot. Returns who slept.
fn watch_the_beds(mut run: Run, frames: u64) -> BTreeSet<EntityId> {
    let beds = [run.id("bed-1"), run.id("bed-2")];
    let (mut asleep, mut slept, mut contended) = (BTreeMap::new(), BTreeSet::new(), 0);
    for _ in 0..frames {
        let frame = run.step();
        for event in frame.events() {
            match *event {
                Event::Using { npc, object, .. } if beds.contains(&object) => _ = asleep.insert(npc, object),
                Event::ActionEnded { npc, ref action, .. } if *action == "use_object" => {
                    slept.extend(asleep.remove(&npc).map(|_| npc));
                }
                _ => {}
            }
        }
        for bed in beds {
            let sleepers: Vec<_> = asleep.iter().filter(|(_, it)| **it == bed).map(|(npc, _)| *npc).collect();
            assert!(sleepers.len() <= 1, "{sleepers:?} share a bed in frame {}", frame.number());
            for npc in sleepers {
                let gap = run.position(npc).distance(run.position(bed));
                assert!(gap < 0.8, "{npc:?} is {gap} m from its bed in frame {}", frame.number());
            }
        }
        let world = run.stage.snapshot();
        let tired = world.bodies().filter(|body| world.fact(body.id, FactKey::new("tiredness")) > 0.5).count();
        contended += u32::from(asleep.len() == beds.len() && tired > beds.len());
    }
    assert!(contended > 300, "someone tired found both beds in use in only {contended} frames");
    slept
}

#[test]
fn villagers_contend_for_beds_never_share_one_and_all_get_to_sleep() {
    for seed in 0..8 {
        let run = Run::built_in("village", seed);
        let frames = run.scenario.frames().unwrap();
        assert_eq!(watch_the_beds(run, frames).len(), 6, "seed {seed}");
    }
}

#[test]
fn forty_villagers_who_tire_together_never_share_a_bed() {
    let run = Run::new(&built_in("village").unwrap(), &Overrides { npcs: Some(40), level: None }, 1, 3);
    assert!(watch_the_beds(run, 5400).len() >= 4);
}
