//! A kind of NPC, and what the content can be asked about one.

use crate::definitions::{Behaviour, NamedDefinition};
use crate::eval::Consideration;
use crate::protocol::Tactic;
use crate::state::NpcSettings;
use crate::tactics::TacticSet;
use crate::task::Plan;
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, BodyKind, EntityId, FactKey, Name, Size, UnknownName, Value, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// An archetype with every name resolved.
pub(crate) struct Archetype {
    pub name: Name,
    pub has_body: bool,
    pub facts: Vec<(FactKey, Value)>,
    /// How much each of these facts changes in a second.
    pub drift: Vec<(FactKey, f32)>,
    pub faction: Option<Name>,
    pub size: Size,
    pub settings: Arc<NpcSettings>,
    /// The considerations whose product scales how fast a target is noticed.
    pub sight_scale: Vec<Consideration>,
    pub tactics: TacticSet,
    /// The occurrence that it raises while its enemy is in sight.
    pub on_threat: Option<Name>,
    pub brain: Option<Plan>,
    /// Whether the brain does something about an enemy.
    pub brain_names_enemy: bool,
    pub avoids_danger: bool,
}

impl NamedDefinition for Arc<Archetype> {
    const NOUN: &str = "archetype";
}

impl Behaviour {
    /// Checks that an archetype exists.
    ///
    /// # Errors
    /// When it doesn't.
    pub fn check_archetype(&self, name: &str) -> Result<(), UnknownName> {
        self.archetype(name).map(drop)
    }

    /// The name of an archetype's persona.
    pub fn persona_of(&self, archetype: &str) -> Option<&Name> {
        let persona = self.archetypes().get(archetype)?.settings.persona.as_ref()?;
        Some(&persona.name)
    }

    /// The tactics that an archetype has.
    pub fn tactics_of(&self, archetype: &str) -> Vec<Tactic> {
        let Some(archetype) = self.archetypes().get(archetype) else { return Vec::new() };
        Tactic::ALL.into_iter().filter(|&tactic| archetype.tactics.plan(tactic).is_some()).collect()
    }

    /// Whether there is such an archetype, and it is a controller with no body.
    pub fn is_controller(&self, archetype: &str) -> bool {
        self.archetypes().get(archetype).is_some_and(|archetype| !archetype.has_body)
    }

    /// Each archetype that has a body, with its size.
    pub fn sizes(&self) -> impl Iterator<Item = (&Name, Size)> {
        let with_body = self.archetypes().iter().filter(|(_, archetype)| archetype.has_body);
        with_body.map(|(name, archetype)| (name, archetype.size))
    }

    /// The facts that a new NPC of an archetype is given.
    pub fn starting_facts(&self, archetype: &str) -> &[(FactKey, Value)] {
        self.archetypes().get(archetype).map_or(&[], |archetype| &archetype.facts)
    }

    /// The body of a new NPC of an archetype, in a world that has been [prepared](Self::prepare_world).
    ///
    /// # Errors
    /// When there is no such archetype.
    pub fn body(&self, archetype: &str, id: EntityId, position: Vec3, world: &World) -> Result<Body, UnknownName> {
        let archetype = self.archetype(archetype)?;
        let mut body = Body::new(id, if archetype.has_body { BodyKind::Npc } else { BodyKind::Controller }, position);
        body.size = archetype.size;
        body.faction = archetype.faction.as_ref().and_then(|name| world.factions().find(name)).unwrap_or(body.faction);
        Ok(body)
    }

    pub(crate) fn archetype(&self, name: &str) -> Result<&Arc<Archetype>, UnknownName> {
        self.find(name)
    }

    pub(crate) fn archetypes(&self) -> &BTreeMap<Name, Arc<Archetype>> {
        self.all()
    }
}
