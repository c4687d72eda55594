//! The blackboard entries that every NPC has, which are worked out from its state when they are read.

use super::entry::{Key, Storable};
use super::entry_kind::EntryKind;
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// What an NPC is doing, in one word. The first variant that applies counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgentState {
    /// The NPC has been killed.
    Dead,
    /// The NPC runs from a threat, or for cover.
    Fleeing,
    /// The NPC sees its enemy, or attacks.
    Combat,
    /// The NPC remembers an enemy, is frightened, or has heard something that it hasn't looked into.
    Alert,
    /// The NPC walks a route.
    Patrolling,
    /// None of the other states applies.
    #[default]
    Idle,
}

impl AgentState {
    /// The states' names in content, in the order of the variants.
    pub(crate) const NAMES: [&str; 6] = ["dead", "fleeing", "combat", "alert", "patrolling", "idle"];
}

/// Defines both the public [`keys`] and [`StandardEntry`] from one list, so that the two can't disagree.
macro_rules! standard_entries {
    ($($(#[$doc:meta])* $variant:ident, $key:ident: $type:ty = $name:literal;)*) => {
        /// The keys of the standard blackboard entries, which can be read and not set.
        pub mod keys {
            use super::Key;
            use greenroom_world::{EntityId, Name, glam::Vec3};
            $($(#[$doc])* pub const $key: Key<$type> = Key::new($name);)*
        }

        /// One of the standard entries. The constant for it in [`keys`] says what it holds.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum StandardEntry {
            $($variant,)*
        }

        impl StandardEntry {
            pub const ALL: &[(&str, Self)] = &[$(($name, Self::$variant),)*];

            pub fn find(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn kind(self) -> EntryKind {
                match self {
                    $(Self::$variant => <$type as Storable>::KIND,)*
                }
            }
        }
    };
}

standard_entries! {
    /// The NPC itself.
    Own, SELF: EntityId = "self";
    /// Where the NPC was spawned.
    Home, HOME: Vec3 = "home";
    /// Whoever the NPC last knew to be a threat, until they die or the memory fades.
    Enemy, ENEMY: EntityId = "enemy";
    /// Whether the enemy was in sight at the last look.
    EnemyVisible, ENEMY_VISIBLE: bool = "enemy_visible";
    /// Seconds since the enemy was last seen or felt.
    TimeSinceSeen, TIME_SINCE_SEEN: f32 = "time_since_seen";
    /// What the running action was chosen for, and otherwise the enemy. It may be a place, which this key doesn't give.
    Target, TARGET: EntityId = "target";
    /// Where the target is. For the enemy, where it was last seen.
    TargetPosition, TARGET_POSITION: Vec3 = "target_position";
    /// The distance to the target's position. Metres.
    TargetDistance, TARGET_DISTANCE: f32 = "target_distance";
    /// Where a frightened NPC believes the danger to be, and otherwise where its enemy was last seen.
    Threat, THREAT: Vec3 = "threat";
    /// Where the last sound or warning came from that the NPC hasn't looked into.
    Noise, NOISE: Vec3 = "noise";
    /// How suspicious the NPC is of the threat that it suspects most, from 0 to 1. It is sure at 0.5.
    Suspicion, SUSPICION: f32 = "suspicion";
    /// Where the NPC last saw the threat that it suspects most.
    Glimpse, GLIMPSE: Vec3 = "glimpse";
    /// How alert the NPC is: 0 when idle, 1 when suspicious, 2 when alert and 3 in combat.
    AlertLevel, ALERT_LEVEL: f32 = "alert_level";
    /// The [`AgentState`](crate::AgentState), in lower case.
    State, STATE: Name = "state";
    /// Whether the NPC is following a path.
    HasPath, HAS_PATH: bool = "has_path";
    /// The whole length of the path that the NPC is following. Metres.
    PathLength, PATH_LENGTH: f32 = "path_length";
    /// The smart object that offered the running action.
    Object, OBJECT: EntityId = "object";
    /// The position of the slot that the NPC has claimed last.
    Slot, SLOT: Vec3 = "slot";
    /// Who caused the occurrence behind the NPC's purpose.
    Instigator, INSTIGATOR: EntityId = "instigator";
    /// The target of the occurrence behind the NPC's purpose.
    FirstTarget, FIRST_TARGET: EntityId = "first_target";
    /// Where the occurrence behind the NPC's purpose happened.
    Place, PLACE: Vec3 = "place";
    /// The owner of the purpose above the NPC's own.
    Patron, PATRON: EntityId = "patron";
    /// Seconds since the purpose started.
    PurposeAge, PURPOSE_AGE: f32 = "purpose_age";
}

impl StandardEntry {
    /// Whether reading the entry needs the NPC's mind, which selectors and conversations can't look into.
    pub fn is_private(self) -> bool {
        use StandardEntry::*;
        !matches!(
            self,
            Own | Target | TargetPosition | TargetDistance | Instigator | FirstTarget | Place | Patron | PurposeAge
        )
    }
}
