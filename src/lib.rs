#![doc = include_str!("../README.md")]

pub use greenroom_agents::{
    Budget, Checkpoint, Command, Content, Entity, Error, Event, Frame, FrameStats, Handle, Hang, LinesWanted, Misfit,
    Notice, Npc, NudgeWanted, Plugin, Reactions, Recording, Replay, ReplyId, ReplyWanted, Result, Save, SavedNpc,
    Stage, StageBuilder, Talk, TalkView, Topic, Watcher, trace,
};
#[cfg(feature = "dialogue")]
pub use greenroom_dialogue as dialogue;
#[cfg(feature = "inspector")]
pub use greenroom_inspector::{self as inspector, Inspector};
#[cfg(feature = "llm")]
pub use greenroom_llm::{self as llm, LlmWorker};
pub use greenroom_mind::{
    Action, ActionState, Address, AgentState, Awareness, Bark, Behaviour, Choice, Claim, ContentError, Context,
    Control, Cue, Datum, Difficulty, DirectorView, Entry, FreeTalk, Gait, GameAction, Key, Line, Mail, Memory,
    MemoryKind, Menu, Message, Metric, Motion, Node, Occurrence, Order, Outcome, Params, Payload, PayloadError,
    Persona, Phase, PlayerMetrics, Problem, Purpose, PurposeId, Query, Ranked, Reaction, Reference, Registry,
    Situation, Sources, Status, Stimulus, Storable, Suspicion, Tactic, TalkEnding, TalkOutcome, Target, Targets,
    Threat, ThreatSource, Ticket, Tracker, Travel, View, Weights, actions, keys,
};
pub use greenroom_world::{
    Area, AreaVolume, Attitude, BakeProgress, BakeSettings, Body, BodyKind, Crossing, EntityId, FactKey, FactionId,
    Factions, Geometry, Layout, Level, LevelError, Link, LoadOptions, MAX_COORDINATE, Name, NavMesh, NavPoint,
    NavPolygon, Obstacle, Path, PathFinder, PathOptions, PathStatus, Ray, Rng, Shape, Size, Snapshot, Subject, Terrain,
    UnknownName, Unreachable, Value, WallHit, World, facts, glam, steering,
};

/// Walking and avoidance with no stage and no minds.
pub mod crowd {
    pub use greenroom_world::{Crowd, MemberId, Mover, Neighbour, Progress, Walker};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/stealth.md")]
struct Manual;
