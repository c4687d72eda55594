#![doc = include_str!("../README.md")]

#[cfg(feature = "dialogue")]
pub use greenroom_dialogue as dialogue;
#[cfg(all(feature = "inspector", not(target_family = "wasm")))]
pub use greenroom_inspector::{self as inspector, Inspector};
#[cfg(all(feature = "llm", not(target_family = "wasm")))]
pub use greenroom_llm::{self as llm, LlmWorker};

pub use greenroom_agents::{Error, Result, trace};
pub use greenroom_mind::{actions, brain, keys};
pub use greenroom_world::{facts, glam, steering};

// Each item's home is the module for its subject. Those that the manual uses are at the root as well.
#[doc(no_inline)]
pub use crate::{
    action::{
        Action, Claim, Context, Control, Gait, GameAction, Node, Outcome, Query, Situation, Status, Targets, Ticket,
        Tracker, Travel,
    },
    blackboard::{AgentState, Datum, Entry, Key, Reference, Target},
    content::{Behaviour, Content, ContentError, Registry, Sources, Watcher},
    director::{Difficulty, Metric, Phase},
    mail::{Address, Mail, Message},
    nav::{
        Area, AreaVolume, BakeSettings, Geometry, Level, LevelError, Link, LoadOptions, NavMesh, NavPoint, NavPolygon,
        Obstacle, Path, PathFinder, PathOptions, PathStatus, Shape, Unreachable,
    },
    perception::{
        Awareness, Memory, MemoryKind, Reaction, Reactions, Stimulus, Suspicion, Tactic, Threat, ThreatSource,
    },
    plugin::{LinesWanted, Notice, NudgeWanted, Plugin, ReplyWanted, Topic},
    purpose::{Occurrence, Purpose},
    save::{Recording, Replay, Save, SavedNpc},
    stage::{Budget, Command, Entity, Event, Frame, Handle, Motion, Npc, Stage, StageBuilder, View},
    talk::{Bark, Choice, Cue, Line, Menu, Talk, TalkEnding},
    world::{
        Attitude, Body, BodyKind, EntityId, FactKey, Name, Ray, Rng, Size, Snapshot, Stance, Subject, Value,
        Wakefulness, World,
    },
};

/// What most games need, for `use greenroom::prelude::*`.
///
/// No name here is also in Bevy's prelude. That is why `Entity`, `Event`, `Name` and `Result` are left out: write those as
/// `greenroom::Event` and so on.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        Action, Address, BakeSettings, Budget, Content, Context, EntityId, FactKey, Frame, Gait, Geometry, Level, Link,
        Npc, Obstacle, Occurrence, Outcome, Ray, Registry, Save, Situation, Sources, Stage, Status, Stimulus, Talk,
        Travel,
    };
}

/// The stage, the commands that a game sends to it, and the frames that it gives back.
pub mod stage {
    pub use greenroom_agents::{
        Budget, Command, Entity, Event, Frame, FrameStats, Handle, Hang, Npc, Stage, StageBuilder,
    };
    pub use greenroom_mind::{Motion, View};
}

/// Loading and reloading content, and registering the game's own code for it.
pub mod content {
    pub use greenroom_agents::{Content, Watcher};
    pub use greenroom_mind::{Behaviour, ContentError, Problem, Registry, Sources};
    pub use greenroom_world::UnknownName;
}

/// Bodies, facts and factions, and the snapshot in which everyone reads them.
pub mod world {
    pub use greenroom_world::{
        Attitude, Body, BodyKind, EntityId, FactKey, FactionId, Factions, MAX_COORDINATE, Name, Ray, Rng, Size,
        Snapshot, Stance, Subject, Value, ValueKind, Wakefulness, World,
    };
}

/// Levels, chunks, grids of cells, navmeshes, paths, obstacles, links and doors.
pub mod nav {
    pub use greenroom_world::{
        Approach, Area, AreaVolume, BakeProgress, BakeSettings, Cell, CellGrid, CellPos, Chunk, Crossing, Destination,
        Door, DoorState, Geometry, HeardSound, Jam, Layout, Level, LevelError, Link, LinkCosts, LoadOptions, NavMesh,
        NavPoint, NavPolygon, Obstacle, Path, PathFinder, PathGoal, PathOptions, PathStatus, ScenRow, Shape, SharedMap,
        Terrain, Unreachable, WallHit,
    };
}

/// Walking and avoidance with no stage and no minds.
pub mod crowd {
    pub use greenroom_world::{Agility, Crowd, GoalState, MemberId, Mover, Neighbour, Progress, Walker};
}

/// Writing actions, conditions and orders of the game's own. The standard actions are in [`actions`].
pub mod action {
    pub use greenroom_mind::{
        Action, ActionState, Amount, Claim, Context, Control, Gait, GameAction, Node, Order, Outcome, Query, Ranked,
        Situation, Status, Targets, Ticket, Tracker, Travel,
    };
}

/// An NPC's private working memory. The standard entries are in [`keys`].
pub mod blackboard {
    pub use greenroom_mind::{AgentState, Datum, Entry, Key, Reference, Storable, Target};
}

/// What NPCs perceive and remember, and how they react to threats.
pub mod perception {
    pub use greenroom_agents::Reactions;
    pub use greenroom_mind::{
        Awareness, Memory, MemoryKind, Params, Reaction, Stimulus, Suspicion, Tactic, Threat, ThreatSource, Weights,
    };
    pub use greenroom_world::{Deed, KnownDeed};
}

/// Messages for NPCs.
pub mod mail {
    pub use greenroom_mind::{Address, Mail, Message, Payload, PayloadError};
}

/// Barks, personas and conversations on the stage.
pub mod talk {
    pub use greenroom_agents::{Talk, TalkView};
    pub use greenroom_mind::{Bark, Choice, Cue, FreeTalk, Line, Menu, Persona, Placeholders, TalkEnding, TalkOutcome};
}

/// Occurrences, and the purposes with which many NPCs answer one.
pub mod purpose {
    pub use greenroom_mind::{Occurrence, Purpose, PurposeId};
}

/// The director, which paces the game.
pub mod director {
    pub use greenroom_mind::{Difficulty, DirectorView, Metric, Phase, PlayerMetrics};
}

/// Saves, checkpoints and replays.
pub mod save {
    pub use greenroom_agents::{Checkpoint, Misfit, Recording, Replay, Rewinder, Save, SavedNpc};
}

/// Plug-ins, which run beside the stage, and the notices that they get.
pub mod plugin {
    pub use greenroom_agents::{LinesWanted, Notice, NudgeWanted, Plugin, ReplyId, ReplyWanted, Topic};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/stealth.md")]
#[doc = include_str!("../docs/brains.md")]
#[doc = include_str!("../docs/changing-levels.md")]
#[doc = include_str!("../docs/dormancy.md")]
struct Manual;
