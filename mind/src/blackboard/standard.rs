//! The entries that every NPC has.

use crate::mind::State;
use crate::{Awareness, Situation, Tactic, trace::TraceId};
use greenroom_world::{Name, Value, glam::Vec3};
use serde::{Deserialize, Serialize};

/// What an NPC is about, in one word. The first that applies counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgentState {
    /// It has been killed.
    Dead,
    /// It runs from a threat, or for cover.
    Fleeing,
    /// It sees its enemy, or attacks.
    Combat,
    /// It remembers an enemy, is frightened, or has heard something that it hasn't looked into.
    Alert,
    /// It walks a route.
    Patrolling,
    /// None of the others.
    #[default]
    Idle,
}

impl AgentState {
    pub(crate) const NAMES: [&str; 6] = ["dead", "fleeing", "combat", "alert", "patrolling", "idle"];
}

macro_rules! standard_entries {
    ($($(#[$doc:meta])* $variant:ident, $key:ident: $type:ty = $name:literal;)*) => {
        /// The keys of the standard blackboard entries, which can be read and not set.
        pub mod keys {
            use crate::Key;
            use greenroom_world::{EntityId, Name, glam::Vec3};
            $($(#[$doc])* pub const $key: Key<$type> = Key::new($name);)*
        }

        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Standard {
            $($variant,)*
        }

        impl Standard {
            pub const ALL: &[(&str, Self)] = &[$(($name, Self::$variant),)*];

            pub fn find(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn kind(self) -> &'static str {
                use greenroom_world::EntityId;
                match self {
                    $(Self::$variant => <$type as crate::Storable>::KIND,)*
                }
            }
        }
    };
}

standard_entries! {
    /// The NPC itself.
    Own, SELF: EntityId = "self";
    /// Where it was spawned.
    Home, HOME: Vec3 = "home";
    /// Whoever it last knew for a threat, until they die or the memory fades.
    Enemy, ENEMY: EntityId = "enemy";
    /// Whether the enemy was in sight at the last look.
    EnemyVisible, ENEMY_VISIBLE: bool = "enemy_visible";
    /// Seconds since the enemy was last seen or felt.
    TimeSinceSeen, TIME_SINCE_SEEN: f32 = "time_since_seen";
    /// What the running action was chosen for, and otherwise the enemy. It may be a place, which this key doesn't give.
    Target, TARGET: EntityId = "target";
    /// Where the target is. For the enemy, where it was last seen.
    TargetPosition, TARGET_POSITION: Vec3 = "target_position";
    /// Metres to that place.
    TargetDistance, TARGET_DISTANCE: f32 = "target_distance";
    /// Where a frightened NPC believes the danger to be, and otherwise where its enemy was last seen.
    Threat, THREAT: Vec3 = "threat";
    /// Where the last sound or warning came from that the NPC hasn't looked into.
    Noise, NOISE: Vec3 = "noise";
    /// How suspicious it is of the threat that it suspects most, from 0 to 1. It is sure at 0.5.
    Suspicion, SUSPICION: f32 = "suspicion";
    /// Where it last saw that threat.
    Glimpse, GLIMPSE: Vec3 = "glimpse";
    /// 0 when idle, 1 when suspicious, 2 when alert and 3 in combat.
    AlertLevel, ALERT_LEVEL: f32 = "alert_level";
    /// The [`AgentState`](crate::AgentState), in lower case.
    State, STATE: Name = "state";
    /// Whether it is following a path.
    HasPath, HAS_PATH: bool = "has_path";
    /// That path's whole length. Metres.
    PathLength, PATH_LENGTH: f32 = "path_length";
    /// The smart object that offered the running action.
    Object, OBJECT: EntityId = "object";
    /// Where the slot is that it has claimed last.
    Slot, SLOT: Vec3 = "slot";
    /// Who caused the occurrence behind the NPC's purpose.
    Instigator, INSTIGATOR: EntityId = "instigator";
    /// That occurrence's own target.
    FirstTarget, FIRST_TARGET: EntityId = "first_target";
    /// Where it happened.
    Place, PLACE: Vec3 = "place";
    /// The owner of the purpose above.
    Patron, PATRON: EntityId = "patron";
    /// Seconds since the purpose started.
    PurposeAge, PURPOSE_AGE: f32 = "purpose_age";
}

impl Standard {
    #[inline]
    pub fn value(self, situation: &Situation) -> Option<Value> {
        let (turn, state, roles) = (situation.turn, situation.state(), || situation.roles());
        let enemy = state.and_then(|state| state.senses.enemy.as_ref());
        Some(match self {
            Self::Own => turn.me.id.into(),
            Self::Home => state?.home.into(),
            Self::Enemy => enemy?.id.into(),
            Self::EnemyVisible => enemy.is_some_and(|enemy| enemy.visible).into(),
            Self::TimeSinceSeen => (turn.now() - enemy?.seen_at).into(),
            Self::Target => situation.target?.into(),
            Self::TargetPosition => situation.target_position()?.into(),
            Self::TargetDistance => situation.target_position()?.distance(turn.body.position).into(),
            Self::Threat => situation.threat()?.feet.into(),
            Self::Noise => state?.senses.noise()?.position.into(),
            Self::Suspicion => state?.senses.suspect().map_or(0.0, |suspect| suspect.level).into(),
            Self::Glimpse => {
                let suspect = state?.senses.suspect()?;
                (suspect.position - Vec3::Y * turn.world.body(suspect.target)?.size.eye_height).into()
            }
            Self::AlertLevel => i32::from(state?.alert_level()).into(),
            Self::State => Name::literal(AgentState::NAMES[state?.agent_state() as usize]).into(),
            Self::HasPath => (!state?.legs.path().is_empty()).into(),
            Self::PathLength => {
                state?.legs.path().windows(2).fold(0.0, |length, leg| length + leg[0].distance(leg[1])).into()
            }
            Self::Object => situation.object?.into(),
            Self::Slot => state?.agenda.claims.position(turn)?.into(),
            Self::Instigator => roles()?.occurrence.instigator?.into(),
            Self::FirstTarget => roles()?.occurrence.target?.into(),
            Self::Place => roles()?.occurrence.place?.into(),
            Self::Patron => roles()?.patron?.into(),
            Self::PurposeAge => (turn.now() - roles()?.started_at).into(),
        })
    }

    /// Whether only the NPC itself knows it.
    pub fn is_private(self) -> bool {
        use Standard::*;
        !matches!(
            self,
            Own | Target | TargetPosition | TargetDistance | Instigator | FirstTarget | Place | Patron | PurposeAge
        )
    }

    /// The percept that the entry's value comes from.
    pub fn cause(self, state: &State) -> Option<TraceId> {
        match self {
            Self::Enemy | Self::EnemyVisible | Self::TimeSinceSeen => state.senses.enemy?.cause,
            Self::Noise => state.senses.noise()?.cause,
            Self::Suspicion | Self::Glimpse => state.senses.suspect()?.cause,
            _ => None,
        }
    }
}

impl State {
    pub fn alert_level(&self) -> u8 {
        match self.senses.enemy {
            Some(enemy) if enemy.visible => 3,
            Some(_) => 2,
            None if self.tactics.alarm.is_some() => 2,
            None => {
                let eyes_threat = |it: &crate::Suspicion| it.is_threat() || it.awareness == Awareness::Threatened;
                (self.senses.noise().is_some() || self.senses.suspicions.iter().any(eyes_threat)).into()
            }
        }
    }

    pub fn agent_state(&self) -> AgentState {
        let sensed = match (self.tactics.choice, self.alert_level()) {
            (Some((Tactic::Flee | Tactic::SeekCover, _)), _) => AgentState::Fleeing,
            // One who copes with a threat by tactics isn't fighting it.
            (None, 3) => AgentState::Combat,
            (_, 1..) => AgentState::Alert,
            _ => AgentState::Idle,
        };
        let declared = self.agenda.stances.iter().map(|(_, stance)| *stance);
        declared.chain([sensed]).min_by_key(|state| *state as u8).unwrap_or(sensed)
    }
}
