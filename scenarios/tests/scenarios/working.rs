//! Many NPCs who want the same things at once.

use crate::cases::play;
use greenroom_agents::Event;
use greenroom_world::{FactKey, Subject, Value};
use std::collections::BTreeSet;

#[test]
fn of_five_who_reach_for_one_log_in_one_frame_one_gets_it() {
    let (run, events) = play("working/one-log", 0);
    assert_eq!(events.iter().filter(|(_, event)| matches!(event, Event::GameAction(_))).count(), 1);
    assert_eq!(run.fact("pile", "wood"), Value::from(0.0));
    assert_eq!(run.stage.snapshot().fact(Subject::World, FactKey::new("stock")), 1.0);
}

#[test]
fn thirty_who_choose_together_each_have_a_job_of_their_own_within_four_frames() {
    let mut run = crate::run::Run::of(&crate::cases::text_of("working/thirty-jobs"));
    run.skip(4);
    let world = run.stage.snapshot();
    let holders: BTreeSet<_> = world.bodies().filter_map(|job| world.holder(job.id, 0)).collect();
    assert_eq!(holders.len(), 30);
    run.save_and_load();
    let users =
        (0..2400).flat_map(|_| run.step().events().to_vec()).filter(|event| matches!(event, Event::Using { .. }));
    assert_eq!(users.count(), 30);
}

#[test]
fn the_one_who_calls_a_search_takes_part_in_it() {
    let (run, events) = play("working/caller-left-out", 0);
    let searcher = |(_, event): &(f32, Event)| match event {
        Event::ActionStarted { npc, action, .. } if *action == "investigate" => Some(*npc),
        _ => None,
    };
    assert_eq!(BTreeSet::from_iter(events.iter().filter_map(searcher)), [run.id("caller"), run.id("other")].into());
}
