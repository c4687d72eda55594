//! The built-in `manor` scenario.

use crate::run::Run;
use greenroom_agents::Event;
use greenroom_world::{EntityId, Value};

#[test]
fn a_lamp_is_relit_a_body_is_found_once_all_rooms_are_searched_and_only_the_captain_knows_the_thief() {
    let mut exposures = 0;
    for seed in 0..6 {
        let mut run = Run::built_in("manor", seed);
        let [thief, captain, doorman] = ["thief", "captain", "doorman"].map(|name| run.id(name));
        let (mut hunts, mut has_been_dark, mut first_to_know) = (0, false, None);
        let mut searches: Vec<(EntityId, EntityId)> = Vec::new();
        for _ in 0..run.scenario.frames().unwrap() {
            for event in run.step().events() {
                match event {
                    Event::PurposeStarted(purpose) if purpose.address == "hunt" => hunts += 1,
                    Event::PurposeStarted(purpose) if purpose.address == "hunt/house/search" => {
                        searches.push((purpose.owner.unwrap(), purpose.target.unwrap().entity().unwrap()));
                    }
                    _ => {}
                }
            }
            has_been_dark |= run.fact("hall-lamp", "lit") == Value::from(false);
            let knows = |npc: &EntityId| run.stage.view(*npc).unwrap().enemy == Some(thief);
            first_to_know = first_to_know.or_else(|| [captain, doorman].into_iter().find(knows));
        }
        assert!(has_been_dark && run.fact("hall-lamp", "lit") == Value::from(true), "seed {seed}");
        // When the study falls to the doorman, he takes the thief for a colleague.
        assert!(hunts == 1 && first_to_know != Some(doorman), "seed {seed}");
        exposures += usize::from(first_to_know == Some(captain));

        // The search begins with the rooms that are nearest on foot, though those above are as near in a straight line.
        let mut first_rooms: Vec<EntityId> = searches[..3].iter().map(|(_, room)| *room).collect();
        first_rooms.sort();
        assert_eq!(first_rooms, ["kitchen", "hall", "library"].map(|room| run.id(room)), "seed {seed}");
        assert!(searches.iter().all(|(npc, _)| run.stage.snapshot().known_deeds(*npc).len() == 1), "the alert lasts");
        for room in ["kitchen", "hall", "library", "garden", "bedroom", "landing", "study"] {
            assert_eq!(run.fact(room, "searched"), Value::from(true), "seed {seed}: {room}");
        }
    }
    assert!(exposures >= 3, "{exposures}");
}
