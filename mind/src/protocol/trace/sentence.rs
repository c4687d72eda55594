//! Records in plain words.

use super::record::{Detail, Record};
use super::scores::Candidate;
use crate::protocol::Control;
use greenroom_world::Name;
use greenroom_world::internal::text::printable;
use std::fmt;

/// A plain sentence, safe to print in a terminal.
impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.sentence()))
    }
}

impl Detail {
    /// The sentence before it is made safe to print. Names and lines come from outside, and may hold control characters.
    fn sentence(&self) -> String {
        match self {
            Self::SessionStart { greenroom, seed, .. } => format!("Greenroom {greenroom} starts with seed {seed}"),
            Self::SceneLoaded { name, polygons } => format!("{name} is loaded, with {polygons} polygons"),
            Self::Message { from, to, kind, data } => {
                let what = ["address", "kind"].iter().find_map(|key| data.get(key)?.as_str());
                format!("{from} -> {to}: {kind}{}", what.map_or(String::new(), |what| format!(" ({what})")))
            }
            Self::DeadLetter { from, to, kind, reason } => format!("{from} -> {to}: {kind} is not delivered: {reason}"),
            Self::Suspicion { npc, target, angle, time_in_suspicious_ms: ms } => {
                format!("{npc} notices {target} at {angle:.0} degrees, after {ms} ms")
            }
            Self::Percept { npc, kind, strength } => format!("{npc} senses {kind} at strength {strength:.2}"),
            Self::Dormancy { npc, dormant: true } => format!("{npc} becomes dormant"),
            Self::Dormancy { npc, dormant: false } => format!("{npc} becomes active"),
            Self::Zone { zone } => format!("this is zone {zone}"),
            Self::HandOver { npc, to } => format!("{npc} leaves for zone {to}"),
            Self::Arrival { npc, from } => format!("{npc} comes from zone {from}"),
            Self::BorderWait { npc, waits: true } => {
                format!("{npc} waits at the border, because the next zone can't take it")
            }
            Self::BorderWait { npc, waits: false } => format!("{npc} stops waiting at the border"),
            Self::RemoteCause { zone, .. } => format!("what led to this happened in zone {zone}"),
            Self::Skip { hours } => format!("the game skips {hours} h"),
            Self::Woken { npc } => format!("{npc} is woken"),
            Self::Plan { npc, goal, failure: Some(failure), .. } => format!("{npc} has no plan for {goal}: {failure}"),
            Self::Plan { npc, goal, steps, reasons, .. } => {
                let runs = steps.chunk_by(|a, b| a == b).map(|run| match run.len() {
                    1 => run[0].to_string(),
                    count => format!("{} {count} times", run[0]),
                });
                format!("{npc} plans for {goal}: {}{}", runs.collect::<Vec<_>>().join(", "), because(reasons))
            }
            Self::StateEntered { npc, state, from, reason, reasons, .. } => {
                let from = from.as_ref().map_or(String::new(), |from| format!(" from {from}"));
                format!("{npc} enters the state {state}{from}, {reason}{}", because(reasons))
            }
            Self::ControlTaken { npc, control: Control::Brain, reason } => {
                format!("{npc}'s brain starts, because {reason}")
            }
            Self::ControlTaken { npc, control, reason } => {
                format!("{control:?} takes control of {npc}, because {reason}")
            }
            Self::TreeTransition { npc, node, trees, reasons } if trees.is_empty() => {
                format!("{npc} goes on to `{node}`{}", because(reasons))
            }
            Self::TreeTransition { npc, node, trees, reasons } => {
                let trees: Vec<&str> = trees.iter().map(Name::as_str).collect();
                format!("{npc} enters {} at `{node}`{}", trees.join(" › "), because(reasons))
            }
            Self::StepStarted { npc, step, before: None } => format!("{npc} takes the first step, {step}"),
            Self::StepStarted { npc, step, before: Some(before) } => {
                format!("{npc} goes on to the step {step}, because {before} has succeeded")
            }
            Self::Fact { by, of, towards, fact, value } => {
                let owner = of.as_ref().map_or("the world".to_owned(), Name::to_string);
                let towards = towards.as_ref().map_or(String::new(), |other| format!(" towards {other}"));
                format!("{by} sets {owner}'s {fact}{towards} to {value}")
            }
            Self::Learned { npc, deed, doer, victim, told_by, certainty } => {
                let victim = victim.as_ref().map_or(String::new(), |victim| format!(", to {victim}"));
                let what = format!("{deed} (by {}{victim})", doer.as_deref().unwrap_or("someone"));
                match told_by {
                    Some(teller) => {
                        format!("{npc} hears from {teller} of {what}, and is {:.0}% sure", certainty * 100.0)
                    }
                    None => format!("{npc} knows at first hand of {what}"),
                }
            }
            Self::ThreatEvent { npc, source, by, distance_m } => {
                format!("{npc} {} {}, {distance_m:.1} m away", source.phrase(), by.as_deref().unwrap_or("something"))
            }
            Self::Reflex { npc, variant } => format!("{npc} reacts with {variant}"),
            Self::ReflexLatency { npc, lat_us, .. } => format!("{npc}'s reaction reaches the game in {lat_us} us"),
            Self::Tactic { npc, own: Some((name, weight)), weights, .. } => {
                format!("{npc} chooses to {name} ({name} {weight:.2}, {weights})", name = name.replace('_', " "))
            }
            Self::Tactic { npc, tactic: Some(tactic), weights, left_out, .. } => {
                let failed: String = left_out.iter().map(|tactic| format!("; can't {tactic} now")).collect();
                format!("{npc} chooses to {tactic} ({weights}{failed})")
            }
            Self::Tactic { npc, tactic: None, .. } => format!("{npc} calms down"),
            Self::Spared { npc } => format!("{npc} has been spared"),
            Self::ActionStarted { npc, action, control, tree } => {
                format!(
                    "{npc} starts {action} ({control:?}{})",
                    tree.as_ref().map_or(String::new(), |tree| format!(", in {tree}"))
                )
            }
            Self::ActionEnded { npc, action, outcome, reason } => {
                format!("{npc} ends {action} ({outcome:?}){}", because(reason.as_slice()))
            }
            Self::Choice { npc, action, target, candidates, .. } => {
                let target = target.as_ref().map_or(String::new(), |target| format!(" ({target})"));
                format!("{npc} chooses {}{target} from: {}", action.as_deref().unwrap_or("nothing"), list(candidates))
            }
            Self::Query { npc, query, generated, passed, .. } => {
                format!("{npc}'s query {query} passes {passed} of {generated} points")
            }
            Self::Emission { kind, source, radius, .. } => {
                format!("{} makes a {kind} that carries {radius:.0} m", source.as_deref().unwrap_or("something"))
            }
            Self::Fired { npc, at } => format!("{npc} fires at [{:.0}, {:.0}, {:.0}]", at.x, at.y, at.z),
            Self::Attack { npc, target, hit } => format!("{npc} {} {target}", if *hit { "hits" } else { "misses" }),
            Self::Rewind { from_frame, .. } => format!("the stage returns to a checkpoint from frame {from_frame}"),
            Self::Reload { error: None } => "the content is reloaded".to_owned(),
            Self::Reload { error: Some(error) } => format!("the content stays as it was: {}", error.replace("\n ", "")),
            Self::Path { npc, length_m: None, .. } => format!("{npc} has no path: it or its goal is off the navmesh"),
            Self::Path { npc, unreachable: Some(reason), .. } => format!("{npc} can't reach its goal ({reason:?})"),
            Self::Path { npc, length_m: Some(length), .. } => format!("{npc} plans a path of {:.1} m", length.abs()),
            Self::Link { npc, link } => format!("{npc} comes to the link {link}"),
            Self::Queue { npc, link, ahead } => format!("{npc} waits at {link}, behind {ahead}"),
            Self::LinkCancelled { npc, link, reason } => format!("{npc} is called off {link}, because {reason}"),
            Self::Door { npc, door, locked: true } => format!("{npc} finds {door} locked"),
            Self::Door { npc, door, .. } => format!("{npc} opens {door}"),
            Self::Displaced { npc, distance_m: Some(distance) } => {
                format!("{npc} has lost its ground, and steps {distance:.1} m aside")
            }
            Self::Displaced { npc, .. } => format!("{npc} has lost its ground, and has none near"),
            Self::Stuck { npc, by: None } => format!("{npc} is stuck"),
            Self::Stuck { npc, by: Some(by) } => format!("{npc} is stuck behind {by}"),
            Self::Blocked { npc, by: None, reason } if reason.is_empty() => format!("{npc} finds no way to its goal"),
            Self::Blocked { npc, by: None, reason } => format!("{npc} finds no way to its goal: {reason}"),
            Self::Blocked { npc, by: Some(by), .. } => format!("{npc} gives up, because {by} is in its way"),
            Self::LlmRequest(request) => request.to_string(),
            Self::LlmStatus(status) => status.to_string(),
            Self::Bark { npc, text, generated, .. } | Self::Reply { npc, text, generated } => {
                format!("{npc}: \"{text}\"{}", if *generated { " (generated)" } else { "" })
            }
            Self::TalkStarted { npc, with, conversation } if conversation.is_empty() => {
                format!("{npc} stops to talk with {with}")
            }
            Self::TalkStarted { npc, with, conversation } => {
                format!("{npc} stops to talk with {with} ({conversation})")
            }
            Self::Line { speaker, text, .. } => format!("{speaker}: \"{text}\""),
            Self::Menu { with, choices, .. } => {
                let numbered = choices.iter().zip(1..).map(|(choice, number)| format!(" [{number}] {choice}"));
                format!("{with} can say:{}", numbered.collect::<String>())
            }
            Self::TalkAction { npc, action } => format!("{npc}'s conversation does {action}"),
            Self::TalkEnded { npc, with, ending, error } => {
                format!("{npc} and {with} stop talking: {}", error.clone().unwrap_or_else(|| ending.to_string()))
            }
            Self::PurposeStarted { actor, address, owner, candidates, .. } => {
                format!("{actor} starts {address}{} from: {}", for_owner(owner), list(candidates))
            }
            Self::PurposeEnded { actor, address, owner, outcome, .. } => {
                format!("{actor} ends {address}{} ({outcome:?})", for_owner(owner))
            }
            Self::Reoccurrence { actor, address, .. } => format!("{actor} finds that {address} is already running"),
            Self::Unanswered { actor, occurrence, parent, candidates } => {
                let reason = if candidates.is_empty() { "no candidates".to_owned() } else { list(candidates) };
                format!("{actor} starts nothing for {}: {reason}", parent.as_ref().unwrap_or(occurrence))
            }
            Self::DirectorPhase { phase, intensity } => {
                format!("the director begins {phase} at intensity {intensity:.2}")
            }
            Self::Intensity { intensity, target, enemies } => {
                format!("the intensity is {intensity:.2} and heads for {target:.2}, with {enemies} enemies")
            }
            Self::SpawnWanted { archetype, position, player } => {
                format!("the director wants a {archetype} at {position:.1}, for {player}")
            }
            Self::Overrun { thought, allowed } => {
                format!("the budget is overrun: {thought} NPCs think, and {allowed} may")
            }
            Self::Fault { actor, message } => format!("{actor} panicked: {message}"),
            Self::Hang { actor, action: Some(action) } => format!("{actor} hangs in {action}"),
            Self::Hang { actor, .. } => format!("{actor} hangs"),
            Self::TraceFailed { error } => format!("a trace ends here: {error}"),
            Self::Lost { records } => format!("{records} records were lost"),
            Self::Summary(summary) => format!("{} reflexes and {} messages", summary.reflex.count, summary.messages),
            Self::Unknown => "a record of an unknown kind".to_owned(),
        }
    }
}

/// Lists candidates in their order. Of a long list it gives only the best.
fn list(candidates: &[Candidate]) -> String {
    const MAX_LISTED: usize = 8;
    let mut listed: Vec<&Candidate> = candidates.iter().collect();
    if listed.len() > MAX_LISTED {
        listed.sort_by(|a, b| b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)));
    }
    let mut parts: Vec<String> = listed.iter().take(MAX_LISTED).map(ToString::to_string).collect();
    if listed.len() > MAX_LISTED {
        parts.push(format!("and {} more", listed.len() - MAX_LISTED));
    }
    parts.join("; ")
}

fn because(reasons: &[String]) -> String {
    if reasons.is_empty() { String::new() } else { format!(", because {}", reasons.join("; ")) }
}

fn for_owner(owner: &Option<Name>) -> String {
    owner.as_ref().map_or(String::new(), |owner| format!(" for {owner}"))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:7.2}s  {}", self.time, self.detail)
    }
}
