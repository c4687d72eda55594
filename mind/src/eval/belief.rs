//! Decides whether a situation reads its target as the NPC believes it to be, or as it is.

use super::situation::{Knowledge, Situation, Spot};
use crate::base::{Reference, Target};
use crate::definitions::Prefixed;
use crate::perception::{Memory, Perception};
use crate::protocol::MemoryKind;
use greenroom_world::{Body, BodyKind, FactKey, FactionId, Value};

impl<'a> Situation<'a> {
    /// One of the target's facts, as the NPC knows it. For its enemy, and for a target that `seen` or its kin found, that
    /// is what it last saw or was told.
    pub fn target_fact(&self, key: FactKey) -> Option<&'a Value> {
        let body = self.world().body(self.target()?);
        match body.and_then(|body| self.belief_about(body)) {
            Some(belief) => belief.and_then(|it| it.facts.as_ref()?.get(key)).or_else(|| self.world().default_of(key)),
            None => self.turn.value(self.target()?.into(), key),
        }
    }

    /// The situation whose target is what an argument stands for.
    pub(crate) fn about(&self, reference: &Reference) -> Option<Self> {
        let target = Some(self.resolve(reference)?);
        let knowledge = if let Reference::Named(name) = reference { self.knowledge_of(name) } else { Knowledge::Given };
        Some(Self { target, knowledge, spot: None, reference: None, ..*self })
    }

    /// How the NPC knows the entity that a name stands for.
    pub(crate) fn knowledge_of(&self, name: &str) -> Knowledge {
        match name {
            "target" => self.knowledge,
            "object" => {
                let object = self.object.and_then(|id| self.turn.object(id));
                Knowledge::believed_if(object.is_some_and(|(_, kind)| kind.is_believed()))
            }
            _ if matches!(self.turn.content.values().prefixed(name), Some(Prefixed::Truth(_))) => Knowledge::True,
            _ => Knowledge::believed_if(
                self.state().is_some_and(|state| state.blackboard.believed.iter().any(|it| *it == name)),
            ),
        }
    }

    /// The NPC's perception, if that is all that it knows the target by.
    #[inline]
    pub(crate) fn perception_of_target(&self) -> Option<&'a Perception> {
        let perception = &self.state()?.perception;
        let is_believed = match self.knowledge {
            Knowledge::Given => perception.enemy.is_some_and(|enemy| self.target == Some(enemy.id.into())),
            Knowledge::Believed => true,
            Knowledge::True => false,
        };
        is_believed.then_some(perception)
    }

    /// What the NPC believes of the target, which may be nothing. The outer `None` says that it knows the truth.
    pub(super) fn belief_about(&self, target: &Body) -> Option<Option<&'a Memory>> {
        let perception = self.perception_of_target().filter(|perception| !perception.has_in_sight(target))?;
        Some(perception.memories.belief(target.id))
    }

    /// Where the NPC believes the target to be.
    pub(crate) fn target_spot(&self) -> Option<Spot> {
        self.spot.or_else(|| match self.target? {
            Target::Position(feet) => Some(Spot::at(feet, self.body())),
            Target::Entity(id) => {
                let body = self.world().body(id)?;
                let feet = self.perception_of_target().map_or(Some(body.position), |it| it.believed_position(body))?;
                Some(Spot::at(feet, self.seeming_body(body)))
            }
        })
    }

    /// The body whose size the NPC takes the target to have. One who is out of sight may have crouched or fallen since,
    /// so the NPC goes by its own.
    pub(crate) fn seeming_body(&self, target: &'a Body) -> &'a Body {
        let is_unknown = |belief: Option<&Memory>| belief.is_none_or(|belief| belief.kind != MemoryKind::SeenDead);
        if target.kind != BodyKind::Prop && self.belief_about(target).is_some_and(is_unknown) {
            self.body()
        } else {
            target
        }
    }

    /// What the NPC believes the target to be.
    pub(crate) fn target_kind(&self) -> Option<BodyKind> {
        let body = self.world().body(self.target()?)?;
        let is_unknown = |belief: Option<&Memory>| belief.is_none_or(|belief| belief.kind != MemoryKind::SeenDead);
        let seems_alive = body.kind == BodyKind::Corpse && self.belief_about(body).is_some_and(is_unknown);
        Some(if seems_alive { BodyKind::Npc } else { body.kind })
    }

    /// The faction that the NPC believes the target to belong to.
    pub(crate) fn target_faction(&self) -> Option<FactionId> {
        let body = self.world().body(self.target()?)?;
        let believed = self.perception_of_target().and_then(|perception| perception.memories.belief(body.id)?.faction);
        Some(believed.unwrap_or(body.faction))
    }
}
