use super::TraceId;
use crate::{Control, Outcome, Params, Tactic, ThreatSource, Weights};
use greenroom_world::{EntityId, Name, Unreachable, text::printable};
use serde::{Deserialize, Serialize};
use std::fmt;

/// One line of the trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// What happened.
    #[serde(flatten)]
    pub detail: Detail,
    /// This record's id.
    pub id: TraceId,
    /// The record that led to this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<TraceId>,
    /// The frame that it happened in, or after.
    pub frame: u64,
    /// Simulated time. Seconds.
    pub time: f64,
    /// Wall-clock time since the stage was built. Seconds.
    pub ts: f64,
    /// Who did it, and to whom. Not written to files, which use names.
    #[serde(skip)]
    pub about: [Option<EntityId>; 2],
}

impl Record {
    /// A record that is about nobody. Whoever has a clock fills in `ts`.
    pub fn new(id: TraceId, cause: Option<TraceId>, frame: u64, time: f64, detail: Detail) -> Self {
        Self { detail, id, cause, frame, time, ts: 0.0, about: [None; 2] }
    }
}

/// What a [`Record`] says. In a file, `t` is the kind and `npcId` is the NPC's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/trace.md lists the fields, which each variant's line sums up")]
pub enum Detail {
    /// Opens a file. `unity` is always `none`: it is there for readers of quick-draw logs.
    SessionStart { format: u32, greenroom: Name, unity: Name, seed: u64 },
    /// The level in use.
    SceneLoaded { name: String, polygons: usize },
    /// A message reached an actor.
    Message { from: Name, to: Name, kind: Name, data: serde_json::Value },
    /// A message couldn't be delivered.
    DeadLetter { from: Name, to: Name, kind: Name, reason: Name },
    /// Suspicion of `target` reached the point where it is noticed.
    Suspicion {
        #[serde(rename = "npcId")]
        npc: Name,
        target: Name,
        #[serde(rename = "angleDeg")]
        angle: f32,
        time_in_suspicious_ms: u32,
    },
    /// A sound or another stimulus was perceived, at this strength.
    Percept {
        #[serde(rename = "npcId")]
        npc: Name,
        kind: Name,
        strength: f32,
    },
    /// The NPC knows that it is threatened.
    ThreatEvent {
        #[serde(rename = "npcId")]
        npc: Name,
        source: ThreatSource,
        by: Option<Name>,
        distance_m: f32,
    },
    /// A reflex was chosen.
    Reflex {
        #[serde(rename = "npcId")]
        npc: Name,
        variant: Name,
    },
    /// A reflex reached the game, this long after its threat.
    ReflexLatency {
        #[serde(rename = "npcId")]
        npc: Name,
        lat_ms: u64,
        lat_us: u64,
        variant: Name,
        params: Params,
        source: ThreatSource,
    },
    /// The tactic changed, at these weights. `None` is calm. Those `left_out` have just failed.
    Tactic {
        #[serde(rename = "npcId")]
        npc: Name,
        tactic: Option<Tactic>,
        weights: Weights,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        left_out: Vec<Tactic>,
    },
    /// An aim ended with no harm done.
    Spared {
        #[serde(rename = "npcId")]
        npc: Name,
    },
    /// An action started.
    ActionStarted {
        #[serde(rename = "npcId")]
        npc: Name,
        action: Name,
        control: Control,
    },
    /// An action was stopped.
    ActionEnded {
        #[serde(rename = "npcId")]
        npc: Name,
        action: Name,
        outcome: Outcome,
    },
    /// A path was planned. With no length, the NPC or its goal is off the navmesh.
    Path {
        #[serde(rename = "npcId")]
        npc: Name,
        length_m: Option<f32>,
        unreachable: Option<Unreachable>,
    },
    /// The NPC came to a link.
    Link {
        #[serde(rename = "npcId")]
        npc: Name,
        link: Name,
    },
    /// The NPC is getting nowhere.
    Stuck {
        #[serde(rename = "npcId")]
        npc: Name,
    },
    /// The NPC spoke.
    Bark {
        #[serde(rename = "npcId")]
        npc: Name,
        tag: Name,
        text: Name,
        generated: bool,
    },
    /// Code in an NPC or a plug-in panicked.
    Fault { actor: Name, message: String },
    /// The reader was too slow, and missed this many records.
    Lost { records: u64 },
    /// Closes a file.
    Summary(Summary),
    /// A kind from a later version.
    #[serde(other)]
    Unknown,
}

/// Totals since a stage was built.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Summary {
    /// From threat to reaction.
    pub reflex: Latency,
    /// Messages delivered.
    pub messages: u64,
    /// Messages that couldn't be delivered.
    pub dead_letters: u64,
    /// Barks in the content's words.
    pub canned_barks: u64,
    /// Barks in a model's words.
    pub generated_barks: u64,
}

/// How long reactions took to reach the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Latency {
    /// How many there were.
    pub count: u64,
    /// The median. Milliseconds.
    pub p50_ms: f64,
    /// The 95th percentile. Milliseconds.
    pub p95_ms: f64,
}

impl Detail {
    /// The kind, as `t` spells it in a file.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::SessionStart { .. } => "session_start",
            Self::SceneLoaded { .. } => "scene_loaded",
            Self::Message { .. } => "message",
            Self::DeadLetter { .. } => "dead_letter",
            Self::Suspicion { .. } => "suspicion",
            Self::Percept { .. } => "percept",
            Self::ThreatEvent { .. } => "threat_event",
            Self::Reflex { .. } => "reflex",
            Self::ReflexLatency { .. } => "reflex_latency",
            Self::Tactic { .. } => "tactic",
            Self::Spared { .. } => "spared",
            Self::ActionStarted { .. } => "action_started",
            Self::ActionEnded { .. } => "action_ended",
            Self::Path { .. } => "path",
            Self::Link { .. } => "link",
            Self::Stuck { .. } => "stuck",
            Self::Bark { .. } => "bark",
            Self::Fault { .. } => "fault",
            Self::Lost { .. } => "lost",
            Self::Summary(_) => "summary",
            Self::Unknown => "unknown",
        }
    }
}

/// A plain sentence, safe to print in a terminal.
impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&match self {
            Self::SessionStart { greenroom, seed, .. } => format!("Greenroom {greenroom} starts with seed {seed}"),
            Self::SceneLoaded { name, polygons } => format!("{name} is loaded, with {polygons} polygons"),
            Self::Message { from, to, kind, .. } => format!("{from} -> {to}: {kind}"),
            Self::DeadLetter { from, to, kind, reason } => format!("{from} -> {to}: {kind} is not delivered: {reason}"),
            Self::Suspicion { npc, target, angle, time_in_suspicious_ms: ms } => {
                format!("{npc} notices {target} at {angle:.0} degrees, after {ms} ms")
            }
            Self::Percept { npc, kind, strength } => format!("{npc} senses {kind} at strength {strength:.2}"),
            Self::ThreatEvent { npc, source, by, distance_m } => {
                format!("{npc} {} {}, {distance_m:.1} m away", source.phrase(), by.as_deref().unwrap_or("something"))
            }
            Self::Reflex { npc, variant } => format!("{npc} reacts with {variant}"),
            Self::ReflexLatency { npc, lat_us, .. } => format!("{npc}'s reaction reaches the game in {lat_us} us"),
            Self::Tactic { npc, tactic: Some(tactic), weights, left_out } => {
                let excuses: String = left_out.iter().map(|tactic| format!("; can't {tactic} now")).collect();
                format!("{npc} chooses to {tactic} ({weights}{excuses})")
            }
            Self::Tactic { npc, tactic: None, .. } => format!("{npc} calms down"),
            Self::Spared { npc } => format!("{npc} has been spared"),
            Self::ActionStarted { npc, action, control } => format!("{npc} starts {action} ({control:?})"),
            Self::ActionEnded { npc, action, outcome } => format!("{npc} ends {action} ({outcome:?})"),
            Self::Path { npc, length_m: None, .. } => format!("{npc} has no path: it or its goal is off the navmesh"),
            Self::Path { npc, unreachable: Some(reason), .. } => format!("{npc} can't reach its goal ({reason:?})"),
            Self::Path { npc, length_m: Some(length), .. } => format!("{npc} plans a path of {length:.1} m"),
            Self::Link { npc, link } => format!("{npc} comes to the link {link}"),
            Self::Stuck { npc } => format!("{npc} is stuck"),
            Self::Bark { npc, text, generated, .. } => {
                format!("{npc}: \"{text}\"{}", if *generated { " (generated)" } else { "" })
            }
            Self::Fault { actor, message } => format!("{actor} panicked: {message}"),
            Self::Lost { records } => format!("{records} records were lost"),
            Self::Summary(summary) => format!("{} reflexes and {} messages", summary.reflex.count, summary.messages),
            Self::Unknown => "a record of an unknown kind".to_owned(),
        }))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:7.2}s  {}", self.time, self.detail)
    }
}
