//! An archetype as content spells it, and how that becomes one that NPCs can have.

use super::archetype::Archetype;
use crate::base::{Literal, look_up};
use crate::brains::tree::TreeCompiler;
use crate::deeds::Gossip;
use crate::definitions::{Behaviour, ConsiderationDef, SourceCursor};
use crate::eval::Consideration;
use crate::locomotion::Movement;
use crate::perception::{Hearing, MemorySettings, PerceptionSettings, Sharing, Sight, SightDef};
use crate::protocol::OccurrenceDef;
use crate::query::CompiledQuery;
use crate::reflex::{ReflexSettings, Variant};
use crate::speech::NamedPersona;
use crate::state::NpcSettings;
use crate::tactics::TacticSet;
use crate::threat_response::ResponseSettings;
use greenroom_world::{FactKey, Name, Size};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use toml::Value;

/// A kind of NPC as content spells it. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ArchetypeDef {
    /// The parent archetype, from which the loader fills in the keys that this one leaves out.
    extends: Option<Name>,
    /// Whether the NPC has a body. A controller, such as a squad, has none.
    body: bool,
    /// The facts that the NPC starts with.
    facts: BTreeMap<Name, Literal>,
    /// How much each fact changes in a second.
    #[cfg_attr(feature = "schema", schemars(extend("additionalProperties" = { "type": "number", "minimum": -1, "maximum": 1 })))]
    drift: BTreeMap<Name, f32>,
    /// The faction that the NPC belongs to.
    faction: Option<Name>,
    /// The persona that the NPC speaks with.
    persona: Option<Name>,
    /// The size of the NPC's body.
    size: Size,
    /// How the NPC sees.
    sight: SightDef,
    /// How the NPC hears.
    hearing: Hearing,
    /// How the NPC forgets.
    memory: MemorySettings,
    /// How the NPC tells its allies where it sees an enemy.
    sharing: Sharing,
    /// How the NPC tells its friends of deeds, by itself.
    gossip: Gossip,
    /// The least and the most time that the NPC takes to react to a noise, a warning or a purpose. Seconds.
    reaction_time: [f32; 2],
    /// Whether the NPC leaves dangers, and plans its paths round them.
    avoids_danger: bool,
    /// How the NPC moves.
    movement: Movement,
    /// The reflexes that the NPC chooses from. An empty list switches them off.
    reflexes: Vec<Name>,
    /// The least time between two reflexes. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 3600)))]
    reflex_cooldown: f32,
    /// The set of tactics with which the NPC copes with a threat. "none" switches that off.
    tactics: Name,
    /// An occurrence that the NPC raises while its enemy is in sight.
    on_threat: Option<Name>,
    /// What the NPC does when nothing else controls it.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Node>"))]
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
            memory: MemorySettings::default(),
            sharing: Sharing::default(),
            gossip: Gossip::default(),
            reaction_time: [0.15, 0.6],
            avoids_danger: true,
            movement: Movement::default(),
            reflexes: ["RaiseHands_High", "RaiseHands_Low", "Flinch_StepBack", "Duck"].map(Name::literal).into(),
            reflex_cooldown: 0.5,
            tactics: Name::literal("standard"),
            on_threat: None,
            brain: None,
        }
    }
}

impl ArchetypeDef {
    pub fn resolve(
        &self,
        name: &Name,
        cursor: &SourceCursor,
        variants: &BTreeMap<Name, Variant>,
        tactic_sets: &BTreeMap<Name, TacticSet>,
    ) -> Option<Archetype> {
        if !self.size.is_valid() {
            cursor.key("size").report("a size's measures must be above 0 and at most 100 m");
        }
        self.hearing.check(&cursor.key("hearing"));
        self.sharing.check(&cursor.key("sharing"));
        self.gossip.check(&cursor.key("gossip"));
        let [quickest, slowest] = self.reaction_time;
        cursor.check_range("reaction_time", quickest, 0.0, 60.0);
        cursor.check_range("reaction_time", slowest, quickest, 60.0);
        cursor.check_range("reflex_cooldown", self.reflex_cooldown, 0.0, 3600.0);
        self.memory.check(&cursor.key("memory"));
        self.movement.check(&cursor.key("movement"));
        if let Some(faction) = &self.faction {
            cursor.key("faction").or_report(cursor.content.check_faction(faction));
        }
        let persona = |name: &Name| {
            let persona = cursor.key("persona").or_report(cursor.content.persona(name))?.clone();
            Some(NamedPersona { name: name.clone(), persona })
        };
        let variant =
            |(at, name): (usize, &Name)| cursor.key("reflexes").index(at).or_report(look_up(variants, "reflex", name));
        let fact = |(name, literal): (&Name, &Literal)| {
            if let Err(error) = cursor.content.check_fact(name, &literal.value()) {
                cursor.key("facts").key(name).report(error.to_string());
            }
            (FactKey::new(name), literal.value())
        };
        let drift = |(name, &rate): (&Name, &f32)| {
            cursor.key("drift").check_range(name, rate, -1.0, 1.0);
            if let Err(error) = cursor.content.check_fact(name, &rate.into()) {
                cursor.key("drift").key(name).report(error.to_string());
            }
            (FactKey::new(name), rate)
        };
        let tactics = cursor
            .key("tactics")
            .or_report(look_up(tactic_sets, "set of tactics", &self.tactics))
            .filter(|_| self.body);
        let tactics = tactics.or(tactic_sets.get("none"))?.clone();
        let sight = self.sight.resolve(&cursor.key("sight"));
        let variants = self.reflexes.iter().enumerate().filter_map(variant).filter(|_| self.body).cloned().collect();
        let settings =
            self.settings(cursor.content, sight, variants, &tactics, self.persona.as_ref().and_then(persona));
        Some(Archetype {
            name: name.clone(),
            has_body: self.body,
            facts: self.facts.iter().map(fact).collect(),
            drift: self.drift.iter().map(drift).collect(),
            faction: self.faction.clone(),
            size: self.size,
            settings,
            sight_scale: self.sight_scale(&cursor.key("sight").key("scale")),
            on_threat: self
                .on_threat
                .clone()
                .filter(|kind| cursor.key("on_threat").or_report(cursor.content.find::<OccurrenceDef>(kind)).is_some()),
            brain: self.brain.as_ref().map(|node| TreeCompiler::plan(node, &cursor.key("brain"))),
            brain_names_enemy: false,
            avoids_danger: self.avoids_danger,
            tactics,
        })
    }

    fn sight_scale(&self, cursor: &SourceCursor) -> Vec<Consideration> {
        let scale = ConsiderationDef::resolve_all(&self.sight.scale, cursor, 100.0);
        for consideration in scale.iter().filter(|consideration| consideration.reads_blackboard(cursor)) {
            cursor.report(format!("`{}` reads the blackboard, which sight can't depend on", consideration.name()));
        }
        scale
    }

    fn settings(
        &self,
        content: &Behaviour,
        sight: Sight,
        variants: Vec<Variant>,
        tactics: &TacticSet,
        persona: Option<NamedPersona>,
    ) -> Arc<NpcSettings> {
        let cover_reach = content.find::<CompiledQuery>(&tactics.def.cover_query).map_or(0.0, CompiledQuery::reach);
        Arc::new(NpcSettings {
            perception: PerceptionSettings {
                sight,
                hearing: self.hearing,
                retention: self.memory,
                sharing: self.sharing.clone(),
                reaction_time: self.reaction_time,
            },
            reflexes: ReflexSettings { variants, cooldown: self.reflex_cooldown },
            response: ResponseSettings { tactics: tactics.def.clone(), cover_reach },
            movement: self.movement.into(),
            gossip: self.gossip,
            persona: persona.map(Arc::new),
        })
    }
}

impl Behaviour {
    /// An archetype for a saved NPC whose own is gone. It keeps the name, and does nothing by itself.
    pub(crate) fn stand_in(&self, name: &Name, has_body: bool) -> Arc<Archetype> {
        let def = ArchetypeDef::default();
        // The default sight names only standard facts, so there is no mistake to report.
        let (sight, _) = self.read_without_file(|cursor| def.sight.resolve(cursor));
        let tactics = TacticSet::default();
        let settings = def.settings(self, sight, Vec::new(), &tactics, None);
        Arc::new(Archetype {
            name: name.clone(),
            has_body,
            facts: Vec::new(),
            drift: Vec::new(),
            faction: None,
            size: def.size,
            settings,
            sight_scale: Vec::new(),
            tactics,
            on_threat: None,
            brain: None,
            brain_names_enemy: false,
            avoids_danger: false,
        })
    }
}
