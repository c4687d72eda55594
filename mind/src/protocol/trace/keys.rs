//! What records of every kind are sorted and filtered by.

use super::record::Detail;
use greenroom_world::Name;

impl Detail {
    /// Whether a tree goes on to a wait, which is no action and so has no other record.
    pub fn begins_wait(&self) -> bool {
        matches!(self, Self::TreeTransition { node, .. } if node.starts_with("wait ") && !node.contains('='))
    }

    /// Who did it: an NPC, a message's sender, a selector, the director, `llm` or `game`.
    pub fn actor(&self) -> &str {
        match self {
            Self::Suspicion { npc, .. }
            | Self::Percept { npc, .. }
            | Self::Plan { npc, .. }
            | Self::StateEntered { npc, .. }
            | Self::TreeTransition { npc, .. }
            | Self::ControlTaken { npc, .. }
            | Self::StepStarted { npc, .. }
            | Self::Woken { npc }
            | Self::Dormancy { npc, .. }
            | Self::HandOver { npc, .. }
            | Self::Arrival { npc, .. }
            | Self::BorderWait { npc, .. }
            | Self::Learned { npc, .. }
            | Self::ThreatEvent { npc, .. }
            | Self::Reflex { npc, .. }
            | Self::ReflexLatency { npc, .. }
            | Self::Tactic { npc, .. }
            | Self::Spared { npc }
            | Self::ActionStarted { npc, .. }
            | Self::ActionEnded { npc, .. }
            | Self::Choice { npc, .. }
            | Self::Query { npc, .. }
            | Self::Fired { npc, .. }
            | Self::Attack { npc, .. }
            | Self::Path { npc, .. }
            | Self::Link { npc, .. }
            | Self::Queue { npc, .. }
            | Self::LinkCancelled { npc, .. }
            | Self::Door { npc, .. }
            | Self::Displaced { npc, .. }
            | Self::Stuck { npc, .. }
            | Self::Blocked { npc, .. }
            | Self::Bark { npc, .. }
            | Self::Reply { npc, .. }
            | Self::TalkStarted { npc, .. }
            | Self::Line { npc, .. }
            | Self::Menu { npc, .. }
            | Self::TalkAction { npc, .. }
            | Self::TalkEnded { npc, .. } => npc,
            Self::Fact { by, .. } => by,
            Self::Message { from, .. } | Self::DeadLetter { from, .. } => from,
            Self::PurposeStarted { actor, .. }
            | Self::PurposeEnded { actor, .. }
            | Self::Reoccurrence { actor, .. }
            | Self::Unanswered { actor, .. }
            | Self::Hang { actor, .. }
            | Self::Fault { actor, .. } => actor,
            Self::DirectorPhase { .. } | Self::Intensity { .. } | Self::SpawnWanted { .. } => "director",
            Self::LlmRequest(_) | Self::LlmStatus(_) => "llm",
            _ => "game",
        }
    }

    /// The NPC or other entity that the record is mainly about: the one that acted, a message's addressee, or a fact's or a purpose's
    /// owner.
    pub fn npc(&self) -> Option<&str> {
        let is_system = |name: &str| {
            name.starts_with("selector/") || ["game", "director", "dialogue", "planner", "llm"].contains(&name)
        };
        let name = match self {
            Self::Message { from, to, .. } | Self::DeadLetter { from, to, .. } => {
                if is_system(to) {
                    from
                } else {
                    to
                }
            }
            Self::Fact { of: owner, .. } | Self::PurposeStarted { owner, .. } | Self::PurposeEnded { owner, .. } => {
                owner.as_deref()?
            }
            _ => self.actor(),
        };
        (!is_system(name)).then_some(name)
    }

    /// The NPC that begins something of this name with this record. That may be an action, a named tree, a utility action, a
    /// goal, a plan's step, a state, a tactic or a purpose.
    pub fn begins(&self, name: &str) -> Option<&Name> {
        // The label of a goal has its target after its name.
        let is_named =
            |label: &Name| label.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("));
        match self {
            Self::ActionStarted { npc, action, tree, .. } => {
                (*action == name || tree.as_deref() == Some(name)).then_some(npc)
            }
            Self::TreeTransition { npc, node, trees, .. } => {
                let is_wait = name == "wait" && self.begins_wait();
                (is_wait || *node == name || trees.iter().any(|tree| *tree == name)).then_some(npc)
            }
            Self::Choice { npc, action: Some(action), .. } => (*action == name).then_some(npc),
            Self::Plan { npc, goal, failure: None, .. } => is_named(goal).then_some(npc),
            Self::StepStarted { npc, step, .. } => is_named(step).then_some(npc),
            Self::StateEntered { npc, state, outer, .. } => {
                (*state == name || outer.iter().any(|state| *state == name)).then_some(npc)
            }
            Self::Tactic { npc, own: Some((own, _)), .. } => (*own == name).then_some(npc),
            Self::Tactic { npc, tactic: Some(tactic), .. } => (tactic.key() == name).then_some(npc),
            Self::PurposeStarted { actor, owner, address, .. } => Some(owner.as_ref().unwrap_or(actor))
                .filter(|_| *address == name || address.rsplit('/').next() == Some(name)),
            _ => None,
        }
    }

    /// The kind, as `t` spells it in a file.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::SessionStart { .. } => "session_start",
            Self::SceneLoaded { .. } => "scene_loaded",
            Self::Message { .. } => "message",
            Self::DeadLetter { .. } => "dead_letter",
            Self::Suspicion { .. } => "suspicion",
            Self::Percept { .. } => "percept",
            Self::Woken { .. } => "woken",
            Self::Dormancy { .. } => "dormancy",
            Self::Skip { .. } => "skip",
            Self::Zone { .. } => "zone",
            Self::HandOver { .. } => "hand_over",
            Self::Arrival { .. } => "arrival",
            Self::BorderWait { .. } => "border_wait",
            Self::RemoteCause { .. } => "remote_cause",
            Self::Learned { .. } => "learned",
            Self::ThreatEvent { .. } => "threat_event",
            Self::Reflex { .. } => "reflex",
            Self::ReflexLatency { .. } => "reflex_latency",
            Self::Tactic { .. } => "tactic",
            Self::Spared { .. } => "spared",
            Self::ActionStarted { .. } => "action_started",
            Self::ActionEnded { .. } => "action_ended",
            Self::Choice { .. } => "choice",
            Self::Plan { .. } => "plan",
            Self::StateEntered { .. } => "state_entered",
            Self::TreeTransition { .. } => "tree_transition",
            Self::ControlTaken { .. } => "control_taken",
            Self::StepStarted { .. } => "step_started",
            Self::Fact { .. } => "fact",
            Self::Query { .. } => "query",
            Self::Emission { .. } => "emission",
            Self::Fired { .. } => "fired",
            Self::Attack { .. } => "attack",
            Self::Reload { .. } => "reload",
            Self::Rewind { .. } => "rewind",
            Self::Path { .. } => "path",
            Self::Link { .. } => "link",
            Self::Queue { .. } => "queue",
            Self::LinkCancelled { .. } => "link_cancelled",
            Self::Door { .. } => "door",
            Self::Displaced { .. } => "displaced",
            Self::Stuck { .. } => "stuck",
            Self::Blocked { .. } => "blocked",
            Self::Bark { .. } => "bark",
            Self::Reply { .. } => "reply",
            Self::LlmRequest(_) => "llm_request",
            Self::LlmStatus(_) => "llm_status",
            Self::TalkStarted { .. } => "talk_started",
            Self::Line { .. } => "line",
            Self::Menu { .. } => "menu",
            Self::TalkAction { .. } => "talk_action",
            Self::TalkEnded { .. } => "talk_ended",
            Self::PurposeStarted { .. } => "purpose_started",
            Self::PurposeEnded { .. } => "purpose_ended",
            Self::Reoccurrence { .. } => "reoccurrence",
            Self::Unanswered { .. } => "unanswered",
            Self::DirectorPhase { .. } => "director_phase",
            Self::Intensity { .. } => "intensity",
            Self::SpawnWanted { .. } => "spawn_wanted",
            Self::Overrun { .. } => "overrun",
            Self::Fault { .. } => "fault",
            Self::Hang { .. } => "hang",
            Self::TraceFailed { .. } => "trace_failed",
            Self::Lost { .. } => "lost",
            Self::Summary(_) => "summary",
            Self::Unknown => "unknown",
        }
    }
}
