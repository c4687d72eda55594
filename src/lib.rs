#![doc = include_str!("../README.md")]

pub use greenroom_agents::{
    Command, Content, Entity, Error, Event, Frame, Handle, LinesWanted, Notice, Npc, Plugin, Reactions, Recording,
    Replay, Result, Save, Stage, StageBuilder, Topic, trace,
};
#[cfg(feature = "llm")]
pub use greenroom_llm::LlmWorker;
pub use greenroom_mind::{
    Action, Address, Awareness, Bark, Behaviour, ContentError, Context, Control, Gait, Mail, Memory, MemoryKind,
    Message, Motion, Outcome, Params, Payload, PayloadError, Persona, Problem, Reaction, Registry, Situation, Status,
    Stimulus, Suspicion, Tactic, Threat, ThreatSource, Travel, View, Weights, actions,
};
pub use greenroom_world::{
    Area, AreaVolume, Attitude, BakeProgress, BakeSettings, Body, BodyKind, Crossing, EntityId, FactKey, Geometry,
    Layout, Level, LevelError, Link, LoadOptions, Name, NavMesh, NavPoint, NavPolygon, Obstacle, Path, PathFinder,
    PathOptions, PathStatus, Ray, Rng, Shape, Size, Snapshot, Subject, Terrain, UnknownName, Unreachable, Value,
    WallHit, World, facts, glam, steering,
};
