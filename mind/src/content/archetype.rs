use super::{Literal, Site};
use crate::legs::Movement;
use crate::reflex::Variant;
use crate::registry::look_up;
use crate::senses::{Hearing, Retention, Sight, SightDef};
use crate::{Persona, action::Plan, tactics::Playbook, tree::Compiler};
use greenroom_world::{FactKey, Name, Size};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};
use toml::Value;

/// A kind of NPC as content spells it. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ArchetypeDef {
    /// [`inherit`] has acted on it already.
    extends: Option<Name>,
    body: bool,
    facts: BTreeMap<Name, Literal>,
    drift: BTreeMap<Name, f32>,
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
    on_threat: Option<Name>,
    brain: Option<Value>,
}

impl Default for ArchetypeDef {
    fn default() -> Self {
        Self {
            extends: None,
            body: true,
            facts: BTreeMap::new(),
            drift: BTreeMap::new(),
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
            on_threat: None,
            brain: None,
        }
    }
}

/// An archetype with every name resolved.
pub(crate) struct Blueprint {
    pub name: Name,
    pub has_body: bool,
    pub facts: Vec<(FactKey, greenroom_world::Value)>,
    /// How much each of these facts changes in a second.
    pub drift: Vec<(FactKey, f32)>,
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
    /// The occurrence that it raises while its enemy is in sight.
    pub on_threat: Option<Name>,
    pub brain: Option<Plan>,
}

impl crate::Behaviour {
    /// For a saved NPC whose archetype is gone. It keeps the name, and does nothing of its own.
    pub(crate) fn stand_in(&self, name: &Name, has_body: bool) -> Arc<Blueprint> {
        let like = self.any_blueprint();
        let sight = self.check_loose(|site| Some(SightDef::default().resolve(site)));
        let ArchetypeDef { size, hearing, memory: retention, movement, reflex_cooldown, .. } = ArchetypeDef::default();
        let (facts, drift, faction, persona, reflexes, on_threat, brain) = Default::default();
        Arc::new(Blueprint {
            name: name.clone(),
            sight: sight.unwrap_or_else(|_| like.sight.clone()),
            tactics: Playbook::default(),
            has_body,
            facts,
            drift,
            faction,
            persona,
            size,
            hearing,
            retention,
            movement,
            reflexes,
            reflex_cooldown,
            on_threat,
            brain,
        })
    }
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
        let fact = |(name, literal): (&Name, &Literal)| {
            site.known
                .check_fact(name, &literal.value())
                .unwrap_or_else(|error| site.key("facts").key(name).report(error.to_string()));
            (FactKey::new(name), literal.value())
        };
        let drift = |(name, &rate): (&Name, &f32)| {
            site.key("drift").check_range(name, rate, -1.0, 1.0);
            let number = site.known.check_fact(name, &rate.into());
            number.unwrap_or_else(|error| site.key("drift").key(name).report(error.to_string()));
            (FactKey::new(name), rate)
        };
        let tactics =
            site.key("tactics").known(look_up(playbooks, "set of tactics", &self.tactics)).filter(|_| self.body);
        Some(Blueprint {
            name: name.clone(),
            has_body: self.body,
            facts: self.facts.iter().map(fact).collect(),
            drift: self.drift.iter().map(drift).collect(),
            faction: self.faction.clone(),
            persona: self.persona.as_ref().and_then(persona),
            size: self.size,
            sight: self.sight.resolve(&site.key("sight")),
            hearing: self.hearing,
            retention: self.memory,
            movement: self.movement,
            reflexes: self.reflexes.iter().enumerate().filter_map(variant).filter(|_| self.body).cloned().collect(),
            reflex_cooldown: self.reflex_cooldown,
            on_threat: self
                .on_threat
                .clone()
                .filter(|kind| site.key("on_threat").known(site.known.occurrence(kind)).is_some()),
            brain: self.brain.as_ref().map(|node| Compiler::plan(node, &site.key("brain"))),
            tactics: tactics.or(playbooks.get("none"))?.clone(),
        })
    }
}
