//! In each built-in scenario, the trace explains every act, and neither tracing nor asking changes the game.

use crate::built_in::open;
use greenroom_agents::internal::check_record_keys;
use greenroom_agents::trace::{Detail, Filter, Record, TraceId};
use greenroom_scenarios::{BUILT_IN, DT};
use std::collections::HashMap;

const MAX_FRAMES: u64 = 2400;

/// Plays a scenario, and returns its records and its last hash. A traced run also asks one NPC in each second what it could do.
fn play(name: &str, is_traced: bool) -> (Vec<Record>, u64) {
    let (mut stage, mut script, frames) = open(name, 2);
    let subscription = is_traced.then(|| stage.trace().subscribe(Filter::all()));
    let mut records = Vec::new();
    for number in 0..frames.min(MAX_FRAMES) {
        script.before_frame(&stage).unwrap();
        let frame = stage.step(DT).unwrap();
        if is_traced && number % 60 == 59 {
            let world = stage.snapshot();
            let npcs: Vec<_> = world.bodies().filter(|body| body.kind.has_mind()).collect();
            if let Some(npc) = npcs.get(number as usize / 60 % npcs.len().max(1)) {
                stage.why_not(npc.id, "").unwrap();
            }
        }
        script.after_frame(&stage, &frame).unwrap();
        records.extend(subscription.iter().flat_map(|it| it.try_iter()));
    }
    assert!(subscription.is_none_or(|it| it.lost() == 0));
    (records, stage.state_hash().unwrap())
}

#[test]
fn every_act_has_a_cause_in_the_trace_and_tracing_changes_nothing() {
    for name in BUILT_IN {
        let (records, hash) = play(name, true);
        assert_eq!(hash, play(name, false).1, "{name}");

        let by_id: HashMap<TraceId, &Record> = records.iter().map(|record| (record.id, record)).collect();
        assert_eq!(by_id.len(), records.len(), "{name} has two records with one id");
        let acts = records.iter().filter(|record| matches!(record.detail, Detail::ActionStarted { .. }));
        assert!(acts.clone().count() > 0, "{name}");
        for act in acts {
            assert!(act.cause.is_some(), "{name}: {act} has no cause");
        }
        for record in &records {
            assert!(
                record.cause.is_none_or(|cause| by_id.contains_key(&cause)),
                "{name}: the cause of {record} is missing"
            );
            let keys = serde_json::to_value(&record.detail).unwrap();
            let keys = keys.as_object().unwrap().keys().map(String::as_str).filter(|key| *key != "t");
            check_record_keys(record.detail.kind(), keys).unwrap_or_else(|unknown| panic!("{record}: {unknown}"));
        }
    }
}
