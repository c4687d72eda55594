use super::Site;
use crate::legs::Movement;
use crate::reflex::Variant;
use crate::registry::look_up;
use crate::senses::{Hearing, Retention, Sight, SightDef};
use crate::{Payload, PayloadError, Persona, tactics::Playbook};
use greenroom_world::{Name, Size};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};

/// A kind of NPC as content spells it. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ArchetypeDef {
    faction: Option<Name>,
    persona: Option<Name>,
    size: Size,
    sight: SightDef,
    hearing: Hearing,
    memory: Retention,
    movement: Movement,
    reflexes: Vec<Name>,
    reflex_cooldown: f32,
    tactics: Name,
    brain: Option<Call>,
}

impl Default for ArchetypeDef {
    fn default() -> Self {
        Self {
            faction: None,
            persona: None,
            size: Size::STANDING,
            sight: SightDef::default(),
            hearing: Hearing::default(),
            memory: Retention::default(),
            movement: Movement::default(),
            reflexes: ["RaiseHands_High", "RaiseHands_Low", "Flinch_StepBack", "Duck"].map(Name::literal).into(),
            reflex_cooldown: 0.5,
            tactics: Name::literal("standard"),
            brain: None,
        }
    }
}

/// An action and its arguments: `{ action = "wander", radius = 4 }`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Call {
    action: Name,
    #[serde(flatten)]
    arguments: serde_json::Map<String, serde_json::Value>,
}

impl Call {
    pub fn resolve(&self, site: &Site) -> Payload {
        let payload = Payload::from_json(self.action.clone(), self.arguments.clone().into());
        match site.known.check_action(&payload) {
            Err(PayloadError::Unknown(unknown)) => drop(site.key("action").known::<()>(Err(unknown))),
            Err(invalid) => site.report(invalid.to_string()),
            Ok(()) => {}
        }
        payload
    }
}

/// An archetype with every name resolved.
pub(crate) struct Blueprint {
    pub name: Name,
    pub faction: Option<Name>,
    pub persona: Option<(Name, Arc<Persona>)>,
    pub size: Size,
    pub sight: Sight,
    pub hearing: Hearing,
    pub retention: Retention,
    pub movement: Movement,
    pub reflexes: Vec<Variant>,
    pub reflex_cooldown: f32,
    pub tactics: Playbook,
    pub brain: Option<Payload>,
}

impl ArchetypeDef {
    pub fn resolve(
        &self,
        name: &Name,
        site: &Site,
        variants: &BTreeMap<Name, Variant>,
        playbooks: &BTreeMap<Name, Playbook>,
    ) -> Option<Blueprint> {
        if !self.size.is_valid() {
            site.key("size").report("a size's measures must be above 0 and at most 100 m");
        }
        site.key("hearing").check_range("range", self.hearing.range, 0.0, 10_000.0);
        site.check_range("reflex_cooldown", self.reflex_cooldown, 0.0, 3600.0);
        self.memory.check(&site.key("memory"));
        self.movement.check(&site.key("movement"));
        self.faction.as_ref().and_then(|faction| site.key("faction").known(site.known.check_faction(faction)));
        let persona = |name: &Name| Some((name.clone(), site.key("persona").known(site.known.persona(name))?.clone()));
        let variant =
            |(at, name): (usize, &Name)| site.key("reflexes").index(at).known(look_up(variants, "reflex", name));
        Some(Blueprint {
            name: name.clone(),
            faction: self.faction.clone(),
            persona: self.persona.as_ref().and_then(persona),
            size: self.size,
            sight: self.sight.resolve(&site.key("sight")),
            hearing: self.hearing,
            retention: self.memory,
            movement: self.movement,
            reflexes: self.reflexes.iter().enumerate().filter_map(variant).cloned().collect(),
            reflex_cooldown: self.reflex_cooldown,
            brain: self.brain.as_ref().map(|call| call.resolve(&site.key("brain"))),
            tactics: site.key("tactics").known(look_up(playbooks, "set of tactics", &self.tactics))?.clone(),
        })
    }
}
