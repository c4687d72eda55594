//! Works out the values of the standard blackboard entries, which are never stored.

use super::situation::Situation;
use crate::base::{AgentState, StandardEntry, TraceId};
use crate::state::NpcState;
use greenroom_world::glam::Vec3;
use greenroom_world::{BodyKind, Name, Value};

impl StandardEntry {
    /// The entry's value now. It has none if the NPC lacks the thing, or if the situation can't read it.
    #[inline]
    pub fn value(self, situation: &Situation) -> Option<Value> {
        let turn = situation.turn;
        let state = situation.state();
        let roles = || situation.roles();
        let enemy = state.and_then(|state| state.perception.enemy.as_ref());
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
            Self::Noise => state?.perception.noise()?.position.into(),
            Self::Suspicion => state?.perception.suspect().map_or(0.0, |suspect| suspect.level).into(),
            Self::Glimpse => {
                let suspect = state?.perception.suspect()?;
                (suspect.position - Vec3::Y * turn.world.body(suspect.target)?.size.eye_height).into()
            }
            Self::AlertLevel => i32::from(state?.alert_level()).into(),
            Self::State if situation.body().kind == BodyKind::Corpse => {
                Name::literal(AgentState::NAMES[AgentState::Dead as usize]).into()
            }
            Self::State => Name::literal(AgentState::NAMES[state?.agent_state() as usize]).into(),
            Self::HasPath => (!state?.locomotion.path().is_empty()).into(),
            Self::PathLength => state?
                .locomotion
                .path()
                .windows(2)
                .fold(0.0, |length, segment| length + segment[0].distance(segment[1]))
                .into(),
            Self::Object => situation.object?.into(),
            Self::Slot => state?.task_state.claims.position(turn)?.into(),
            Self::Instigator => roles()?.occurrence.instigator?.into(),
            Self::FirstTarget => roles()?.occurrence.target?.into(),
            Self::Place => roles()?.occurrence.place?.into(),
            Self::Patron => roles()?.patron?.into(),
            Self::PurposeAge => (turn.now() - roles()?.started_at).into(),
        })
    }

    /// The percept that the entry's value comes from.
    pub fn cause(self, state: &NpcState) -> Option<TraceId> {
        match self {
            Self::Enemy | Self::EnemyVisible | Self::TimeSinceSeen => state.perception.enemy?.cause,
            Self::Noise => state.perception.noise()?.cause,
            Self::Suspicion | Self::Glimpse => state.perception.suspect()?.cause,
            _ => None,
        }
    }
}
