//! Every kind of record, with its subject and its keys. `docs/trace.md` has the same table.

use crate::api::{Error, Result};
use greenroom_mind::{Control, Outcome, Phase, TalkEnding};
use greenroom_world::UnknownName;
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

/// Hands the table to another macro. `tracing` needs a call site of its own for each target and each set of fields, so the table
/// can't only be data.
macro_rules! with_record_kinds {
    ($callback:ident) => {
        $callback! {
            stage {
                session_start [format, greenroom, unity, seed]
                scene_loaded [name, polygons]
                skip [hours]
                reload [error]
                rewind [from_frame, checkpoint_ts]
                overrun [thought, allowed]
                fault [actor, message]
                hang [actor, action]
                trace_failed [error]
                lost [records]
                summary [reflex, messages, dead_letters, canned_barks, generated_barks, overruns]
                dormancy [npcId, dormant]
                zone [zone]
                hand_over [npcId, to]
                arrival [npcId, from]
                border_wait [npcId, waits]
                remote_cause [zone, record]
            }
            mail {
                message [from, to, kind, data]
                dead_letter [from, to, kind, reason]
            }
            world {
                fact [by, of, towards, fact, value]
                emission [kind, source, position, radius]
            }
            perception {
                suspicion [npcId, target, angleDeg, time_in_suspicious_ms]
                percept [npcId, kind, strength]
                woken [npcId]
                learned [npcId, deed, doer, victim, told_by, certainty]
            }
            threat {
                threat_event [npcId, source, by, distance_m]
                reflex [npcId, variant]
                reflex_latency [npcId, lat_ms, lat_us, variant, params, source]
                tactic [npcId, tactic, weights, left_out, own]
                spared [npcId]
            }
            decision {
                control_taken [npcId, control, reason]
                tree_transition [npcId, node, trees, reasons]
                choice [npcId, action, target, candidates, reasons]
                plan [npcId, goal, steps, cost, states, failure, reasons]
                step_started [npcId, step, before]
                state_entered [npcId, state, from, reason, outer, reasons]
                query [npcId, query, generated, passed, top, points]
            }
            action {
                action_started [npcId, action, control, tree]
                action_ended [npcId, action, outcome, reason]
                fired [npcId, at]
                attack [npcId, target, hit]
            }
            movement {
                path [npcId, length_m, unreachable]
                link [npcId, link]
                queue [npcId, link, ahead]
                link_cancelled [npcId, link, reason]
                door [npcId, door, locked]
                displaced [npcId, distance_m]
                stuck [npcId, by]
                blocked [npcId, by, reason]
            }
            speech {
                bark [npcId, tag, text, generated]
                talk_started [npcId, with, conversation]
                line [npcId, speaker, node, text]
                menu [npcId, with, choices]
                talk_action [npcId, action]
                talk_ended [npcId, with, ending, error]
                reply [npcId, text, generated]
            }
            llm {
                llm_request [purpose, about, prompt, answer, rejected, error, latency_ms, tokens]
                llm_status [model, health, trouble, queue, waiting, latency_ms, tokens_per_second, accepted, rejected, cached, failed, dropped]
            }
            purpose {
                purpose_started [actor, address, instance, owner, target, score, candidates]
                purpose_ended [actor, address, instance, owner, outcome]
                reoccurrence [actor, address, instance]
                unanswered [actor, occurrence, parent, candidates]
            }
            director {
                director_phase [phase, intensity]
                intensity [intensity, target, enemies]
                spawn_wanted [archetype, position, player]
            }
        }
    };
}
pub(super) use with_record_kinds;

macro_rules! list_kinds {
    ($($subject:ident { $($kind:ident [$($key:ident),*])* })*) => {
        /// Each kind of record, with the keys that it has besides the common ones.
        pub const RECORD_KINDS: &[(&str, &[&str])] = &[$($((stringify!($kind), &[$(stringify!($key)),*]),)*)*];
    };
}
with_record_kinds!(list_kinds);

/// Checks that there is such a kind of record, and that it has all of these keys.
///
/// # Errors
/// With the nearest name that there is.
pub fn check_record_keys<'a>(kind: &str, keys: impl IntoIterator<Item = &'a str>) -> Result<(), UnknownName> {
    let kinds = RECORD_KINDS.iter().map(|(name, _)| name);
    let found = RECORD_KINDS.iter().find(|(name, _)| *name == kind);
    let (_, known) = found.ok_or_else(|| UnknownName::new("kind of record", kind, kinds))?;
    match keys.into_iter().find(|key| !known.contains(key)) {
        Some(key) => Err(UnknownName::new("key", key, *known)),
        None => Ok(()),
    }
}

/// Checks that a record of this kind can have these keys with these values.
///
/// # Errors
/// With the nearest name that there is, or with the values that the key can have.
pub fn check_record_pattern<'a>(kind: &str, keys: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Result<()> {
    check_record_keys(kind, keys.clone().map(|(key, _)| key))?;
    for (key, value) in keys {
        let value = StrDeserializer::<value::Error>::new(value);
        let checked = match (kind, key) {
            ("action_ended" | "purpose_ended", "outcome") => Outcome::deserialize(value).map(drop),
            (_, "control") => Control::deserialize(value).map(drop),
            ("talk_ended", "ending") => TalkEnding::deserialize(value).map(drop),
            ("director_phase", "phase") => Phase::deserialize(value).map(drop),
            _ => Ok(()),
        };
        checked.map_err(|error| Error::Invalid(format!("`{key}` has an {error}")))?;
    }
    Ok(())
}
