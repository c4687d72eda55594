//! Picks from what deciding NPCs do the lines that are worth reading.

mod director;
mod focus;
mod purposes;

use director::Bulletin;
use focus::Focus;
use greenroom_agents::trace::{Detail, Record};
use greenroom_agents::{Event, Frame, Stage};
use greenroom_mind::{AgentState, Control};
use greenroom_world::{EntityId, Name};
use purposes::Purposes;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Actions that are book-keeping, or that have a better line of their own.
const UNTOLD: [&str; 12] = [
    "wait",
    "face",
    "hold_slot",
    "set_fact",
    "remember",
    "forget",
    "find",
    "tell",
    "emit",
    "say",
    "attack",
    "use_object",
];
/// A line isn't told again within this long. Seconds.
const STALE: f64 = 3.0;
const LINES_A_SECOND: usize = 12;

#[derive(Default)]
pub struct Story {
    shows_scores: bool,
    focus: Focus,
    purposes: Purposes,
    bulletin: Bulletin,
    /// The actions that each NPC has been told to start since its situation last changed.
    routine: HashMap<Name, HashSet<Name>>,
    /// Those who have an enemy, and whether they were in combat at the last frame.
    fighters: BTreeMap<EntityId, Option<bool>>,
    /// Those who have chosen a tactic, and so can be seen to calm down.
    coping: HashSet<Name>,
    told_at: HashMap<String, f64>,
    second: u64,
    /// How many lines this second has brought, told or not.
    lines: usize,
}

impl Story {
    pub const KINDS: [&str; 9] =
        ["percept", "action_started", "choice", "attack", "talk_started", "line", "menu", "talk_action", "talk_ended"];

    pub fn new(shows_scores: bool) -> Self {
        Self { shows_scores, ..Self::default() }
    }

    /// A frame's lines, which begin with `opening`.
    pub fn tell(&mut self, stage: &Stage, frame: &Frame, records: &[Record], opening: Vec<String>) -> Vec<String> {
        let (world, time, mut told) = (stage.snapshot(), frame.time(), Vec::new());
        self.focus.update(&world);
        if std::mem::replace(&mut self.second, time as u64) != time as u64 {
            told.extend(self.omission());
            self.told_at.retain(|_, at| time - *at < STALE);
        }
        let mut lines: Vec<(String, Option<&Detail>)> = opening.into_iter().map(|line| (line, None)).collect();
        if !self.focus.is_narrow() {
            lines.extend(self.sightings(stage).into_iter().map(|line| (line, None)));
        }
        let is_told = |record: &&Record| {
            self.shows_scores || (!self.bulletin.sums_up(record) && self.focus.admits(record, &world))
        };
        let records: Vec<&Record> = records.iter().filter(is_told).collect();
        let choosers: HashSet<&Name> = records
            .iter()
            .filter_map(|it| if let Detail::Choice { npc, .. } = &it.detail { Some(npc) } else { None })
            .collect();
        lines.extend(records.iter().filter_map(|it| Some((self.sentence(it, &choosers)?, Some(&it.detail)))));
        // These are few, and explain the rest, so nothing crowds them out.
        told.extend(self.purposes.tell(stage, frame, &self.focus));
        told.extend(self.bulletin.tell(stage, frame));
        lines.extend(frame.events().iter().filter_map(|event| match *event {
            Event::Using { npc, object, seconds, .. } if !self.focus.is_narrow() => {
                Some((format!("{} uses {} for {seconds} s", world.name_or_id(npc), world.name_or_id(object)), None))
            }
            _ => None,
        }));

        for (line, detail) in lines {
            // Whoever asks for scores wants every choice, and a fault or a part of a conversation is never left out.
            let is_owed = match detail {
                Some(Detail::Choice { .. }) => self.shows_scores,
                Some(Detail::Line { .. } | Detail::Menu { .. } | Detail::TalkAction { .. }) => true,
                other => {
                    matches!(other, Some(Detail::Fault { .. } | Detail::TalkStarted { .. } | Detail::TalkEnded { .. }))
                }
            };
            if is_owed
                || ((matches!(detail, Some(Detail::Attack { .. })) || self.is_fresh(&line, time)) && self.has_room())
            {
                told.push(line);
            }
            if let Some(Detail::Choice { candidates, .. }) = detail.filter(|_| self.shows_scores) {
                told.extend(candidates.iter().map(|candidate| format!("    {candidate}")));
            }
        }
        told
    }

    /// Whether a line has not come up lately. One that keeps coming up is told only once.
    pub fn is_fresh(&mut self, line: &str, time: f64) -> bool {
        self.told_at.insert(line.to_owned(), time).is_none_or(|last| time - last >= STALE)
    }

    /// Ends a second, and says how many of its lines there was no room for.
    pub fn omission(&mut self) -> Option<String> {
        let omitted = std::mem::take(&mut self.lines).saturating_sub(LINES_A_SECOND);
        (omitted > 0).then(|| format!("... and {omitted} more, which --trace would have"))
    }

    fn has_room(&mut self) -> bool {
        self.lines += 1;
        self.lines <= LINES_A_SECOND
    }

    fn sentence(&mut self, record: &Record, choosers: &HashSet<&Name>) -> Option<String> {
        match &record.detail {
            Detail::ActionStarted { npc, action, control, tree, .. } => {
                let action_in_tree = tree.as_ref().map_or(action.to_string(), |tree| format!("{action} ({tree})"));
                let is_routine = !self.routine.entry(npc.clone()).or_default().insert(action_in_tree.as_str().into());
                let is_implied = choosers.contains(npc)
                    || matches!(control, Control::Conversation | Control::Tactics | Control::Reflex | Control::Purpose);
                let why = if *control == Control::Assignment { ", as commanded" } else { "" };
                (!is_routine && !is_implied && !UNTOLD.contains(&&**action))
                    .then(|| format!("{npc} starts {action_in_tree}{why}"))
            }
            Detail::Choice { npc, action, target, .. } => {
                self.routine.remove(npc);
                let target = target.as_ref().map(|target| format!(" ({target})")).unwrap_or_default();
                Some(format!("{npc} chooses {}{target}", action.as_deref().unwrap_or("nothing")))
            }
            // The blow has its own line.
            Detail::Percept { kind, .. } if *kind == "damage" => None,
            Detail::Percept { npc, kind, .. } => {
                self.routine.remove(npc);
                let verb = if matches!(&**kind, "sound" | "gunshot") { "hears a" } else { "senses" };
                Some(format!("{npc} {verb} {kind}"))
            }
            Detail::ThreatEvent { npc, .. } => {
                self.routine.remove(npc);
                record.about[0].map(|id| self.fighters.insert(id, None));
                Some(record.detail.to_string())
            }
            Detail::Tactic { npc, tactic: None, .. } => self.coping.remove(npc).then(|| record.detail.to_string()),
            Detail::Tactic { npc, .. } => {
                self.coping.insert(npc.clone());
                Some(record.detail.to_string())
            }
            other => Some(other.to_string()),
        }
    }

    /// The trace has no record of an enemy going in and out of sight, so this asks those who have one.
    fn sightings(&mut self, stage: &Stage) -> Vec<String> {
        let (world, mut lines) = (stage.snapshot(), Vec::new());
        self.fighters.retain(|&npc, was_fighting| {
            let Some((enemy, state)) = stage.view(npc).ok().and_then(|view| Some((view.enemy?, view.state))) else {
                return false;
            };
            let change = match (was_fighting.replace(state == AgentState::Combat), state) {
                (Some(true), AgentState::Alert) => "loses sight of",
                (Some(false), AgentState::Combat) => "catches sight of",
                _ => return true,
            };
            self.routine.remove(&world.name_or_id(npc));
            lines.push(format!("{} {change} {}", world.name_or_id(npc), world.name_or_id(enemy)));
            true
        });
        lines
    }
}

/// A name from content, as part of a sentence.
fn words(name: &str) -> String {
    name.replace('_', " ")
}
