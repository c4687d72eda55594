//! Picks the lines that are worth reading from all that deciding NPCs do.

use super::crowd_filter::CrowdFilter;
use super::director::DirectorSummary;
use super::news::tell_news;
use super::purposes::PurposeStory;
use greenroom_agents::trace::{Detail, Record};
use greenroom_agents::{Event, Frame, Stage};
use greenroom_mind::{AgentState, Control};
use greenroom_world::{BodyKind, EntityId, Name};
use std::collections::{BTreeMap, HashMap, HashSet};

/// Actions that are book-keeping, or that have a better line of their own.
const UNTOLD_ACTIONS: [&str; 12] = [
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
const REPEAT_AFTER: f64 = 3.0;
const MAX_LINES_PER_SECOND: usize = 12;

/// What has been told so far, which decides what is still news.
#[derive(Default)]
pub struct Story {
    shows_scores: bool,
    crowd_filter: CrowdFilter,
    purposes: PurposeStory,
    director: DirectorSummary,
    /// The actions whose start has been told for each NPC since its situation last changed.
    routine: HashMap<Name, HashSet<Name>>,
    /// The NPCs that have an enemy, and whether each was in combat at the last frame.
    fighters: BTreeMap<EntityId, Option<bool>>,
    /// The NPCs that have chosen a tactic, and so can be seen to calm down.
    coping: HashSet<Name>,
    /// Each NPC and player or corpse whose first sighting has been told.
    noticed: HashSet<(Name, Name)>,
    /// Why the last search for each NPC and goal failed, if it did.
    failures: HashMap<(Name, Name), Option<String>>,
    /// When each line last came up.
    told_at: HashMap<String, f64>,
    /// The second of simulated time whose lines are being counted.
    second: u64,
    /// How many lines this second has brought, told or not.
    lines: usize,
}

impl Story {
    /// The kinds of trace record that a story needs beyond those that are always told.
    pub const KINDS: [&str; 15] = [
        "fired",
        "plan",
        "state_entered",
        "percept",
        "suspicion",
        "woken",
        "learned",
        "action_started",
        "choice",
        "attack",
        "talk_started",
        "line",
        "menu",
        "talk_action",
        "talk_ended",
    ];

    pub fn new(shows_scores: bool) -> Self {
        Self { shows_scores, ..Self::default() }
    }

    /// Returns a frame's lines, which begin with `first_lines`.
    pub fn tell(&mut self, stage: &Stage, frame: &Frame, records: &[Record], first_lines: Vec<String>) -> Vec<String> {
        let world = stage.snapshot();
        let time = frame.time();
        let mut told = Vec::new();
        self.crowd_filter.update(&world);
        if self.second != time as u64 {
            self.second = time as u64;
            told.extend(self.omission());
            self.told_at.retain(|_, at| time - *at < REPEAT_AFTER);
        }
        let mut lines: Vec<(String, Option<&Detail>)> = first_lines.into_iter().map(|line| (line, None)).collect();
        if !self.crowd_filter.is_narrow() {
            lines.extend(self.sightings(stage).into_iter().map(|line| (line, None)));
        }
        let is_told = |record: &&Record| {
            self.shows_scores || (!self.director.sums_up(record) && self.crowd_filter.admits(record, &world))
        };
        // NPCs notice each other all the time, and a threat has a line of its own.
        let is_routine_sighting = |record: &&Record| {
            let target = record.about[1].and_then(|id| world.body(id));
            let is_threat = || records.iter().any(|it| it.about == record.about && it.detail.kind() == "threat_event");
            matches!(record.detail, Detail::Suspicion { .. })
                && (target.is_none_or(|body| !matches!(body.kind, BodyKind::Player | BodyKind::Corpse)) || is_threat())
        };
        let records: Vec<&Record> = records.iter().filter(|it| !is_routine_sighting(it)).filter(is_told).collect();
        let choosers: HashSet<&Name> = records
            .iter()
            .filter_map(|it| if let Detail::Choice { npc, .. } = &it.detail { Some(npc) } else { None })
            .collect();
        lines.extend(records.iter().filter_map(|it| Some((self.sentence(it, &choosers)?, Some(&it.detail)))));
        lines.extend(tell_news(&records).into_iter().map(|line| (line, None)));
        // The lines of purposes and of the director are few and explain the rest, so nothing crowds them out.
        told.extend(self.purposes.tell(stage, frame, &self.crowd_filter));
        told.extend(self.director.tell(stage, frame));
        for event in frame.events() {
            if let Event::Using { npc, object, seconds, .. } = *event
                && !self.crowd_filter.is_narrow()
            {
                lines.push((
                    format!("{} uses {} for {seconds} s", world.name_or_id(npc), world.name_or_id(object)),
                    None,
                ));
            }
        }

        for (line, detail) in lines {
            let is_attack = matches!(detail, Some(Detail::Attack { .. }));
            if detail.is_some_and(|detail| self.is_always_told(detail))
                || ((is_attack || self.is_fresh(&line, time)) && self.has_room())
            {
                told.push(line);
            }
            if let Some(Detail::Choice { candidates, .. }) = detail.filter(|_| self.shows_scores) {
                told.extend(candidates.iter().map(|candidate| format!("    {candidate}")));
            }
        }
        told
    }

    /// Notes that a line has come up, and returns whether it had not done so lately. A line that keeps coming up is
    /// told only once.
    pub fn is_fresh(&mut self, line: &str, time: f64) -> bool {
        self.told_at.insert(line.to_owned(), time).is_none_or(|last| time - last >= REPEAT_AFTER)
    }

    /// Ends a second, and says how many of its lines there was no room for.
    pub fn omission(&mut self) -> Option<String> {
        let omitted = std::mem::take(&mut self.lines).saturating_sub(MAX_LINES_PER_SECOND);
        (omitted > 0).then(|| format!("... and {omitted} more, which --trace would have"))
    }

    /// A fault or a part of a conversation is never left out, and whoever asks for scores wants every choice.
    fn is_always_told(&self, detail: &Detail) -> bool {
        match detail {
            Detail::Choice { .. } => self.shows_scores,
            Detail::Fault { .. }
            | Detail::TalkStarted { .. }
            | Detail::Line { .. }
            | Detail::Menu { .. }
            | Detail::TalkAction { .. }
            | Detail::TalkEnded { .. } => true,
            _ => false,
        }
    }

    /// Counts a line, and returns whether this second has room for it.
    fn has_room(&mut self) -> bool {
        self.lines += 1;
        self.lines <= MAX_LINES_PER_SECOND
    }

    /// Words a record, or returns `None` if it would say nothing new. `choosers` are the NPCs whose choice is told in
    /// this frame, which implies the action that they start.
    fn sentence(&mut self, record: &Record, choosers: &HashSet<&Name>) -> Option<String> {
        match &record.detail {
            Detail::Suspicion { npc, target, .. } => {
                let is_new = self.noticed.insert((npc.clone(), target.clone()));
                is_new.then(|| format!("{npc} notices {target}"))
            }
            Detail::ActionStarted { npc, action, .. } if *action == "leave_danger" => {
                Some(format!("{npc} runs out of the danger"))
            }
            Detail::ActionStarted { npc, action, control, tree, .. } => {
                let action_in_tree = tree.as_ref().map_or(action.to_string(), |tree| format!("{action} ({tree})"));
                let is_routine = !self.routine.entry(npc.clone()).or_default().insert(action_in_tree.as_str().into());
                let is_implied = choosers.contains(npc)
                    || matches!(control, Control::Conversation | Control::Tactics | Control::Reflex | Control::Purpose);
                let why = if *control == Control::Assignment { ", as commanded" } else { "" };
                (!is_routine && !is_implied && !UNTOLD_ACTIONS.contains(&&**action))
                    .then(|| format!("{npc} starts {action_in_tree}{why}"))
            }
            Detail::Choice { npc, action, target, .. } => {
                self.routine.remove(npc);
                let target = target.as_ref().map(|target| format!(" ({target})")).unwrap_or_default();
                Some(format!("{npc} chooses {}{target}", action.as_deref().unwrap_or("nothing")))
            }
            Detail::Plan { npc, goal, failure, .. } => {
                let last = self.failures.insert((npc.clone(), goal.clone()), failure.clone());
                (failure.is_none() || last.as_ref() != Some(failure)).then(|| record.detail.to_string())
            }
            Detail::Learned { .. } => None,
            // The attack has its own line.
            Detail::Percept { kind, .. } if *kind == "damage" => None,
            Detail::Percept { npc, kind, .. } => {
                self.routine.remove(npc);
                let verb = if matches!(&**kind, "sound" | "gunshot") { "hears a" } else { "senses" };
                Some(format!("{npc} {verb} {kind}"))
            }
            Detail::ThreatEvent { npc, .. } => {
                self.routine.remove(npc);
                if let Some(id) = record.about[0] {
                    self.fighters.insert(id, None);
                }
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

    /// Tells of enemies that go in and out of sight. The trace has no record of that, so this asks each NPC that has an
    /// enemy.
    fn sightings(&mut self, stage: &Stage) -> Vec<String> {
        let world = stage.snapshot();
        let mut lines = Vec::new();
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
