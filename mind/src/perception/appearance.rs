//! What an observer takes a target for: whose side it seems to be on, and how much attention it deserves.

use super::glimpse::Observer;
use super::suspicion::Interest;
use crate::definitions::{NamedDefinition, SourceCursor};
use greenroom_world::{Attitude, Body, BodyKind, FactKey, FactionId, Name, Wakefulness};
use serde::Deserialize;

/// A disguise as content spells it. Whoever has the fact of the same name wears it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["faction"])))]
pub(crate) struct DisguiseDef {
    /// The faction that the wearer seems to belong to.
    faction: Option<Name>,
    /// The disguise fools nobody who is nearer than this. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    seen_through_within: f32,
}

impl Default for DisguiseDef {
    fn default() -> Self {
        Self { faction: None, seen_through_within: 1.5 }
    }
}

impl NamedDefinition for DisguiseDef {
    const NOUN: &str = "disguise";
}

impl DisguiseDef {
    pub fn check(&self, cursor: &SourceCursor) {
        match &self.faction {
            Some(faction) => _ = cursor.key("faction").or_report(cursor.content.check_faction(faction)),
            None => cursor.report("a disguise needs the `faction` that its wearer seems to belong to"),
        }
        cursor.check_range("seen_through_within", self.seen_through_within, 0.0, 10_000.0);
    }

    pub(super) fn resolve(&self, name: &Name) -> Option<Disguise> {
        Some(Disguise {
            worn: FactKey::new(name),
            faction: self.faction.clone()?,
            seen_through_within: self.seen_through_within,
        })
    }
}

/// A disguise that fools an archetype.
#[derive(Clone)]
pub(super) struct Disguise {
    worn: FactKey,
    faction: Name,
    seen_through_within: f32,
}

impl Observer<'_> {
    /// The faction that a disguise makes `target` seem to belong to, if the observer is fooled. Nobody is fooled by one
    /// who attacks, or whom it already knows for its enemy.
    #[inline]
    pub fn disguise_of(&self, target: &Body) -> Option<FactionId> {
        let world = self.turn.world;
        let disguise = self.settings.sight.disguises.iter().find(|it| world.fact(target.id, it.worn) > 0.0)?;
        let is_fooled = !target.is_attacking
            && self.enemy != Some(target.id)
            && target.position.distance(self.turn.body.position) > disguise.seen_through_within;
        world.factions().find(&disguise.faction).filter(|_| is_fooled)
    }

    #[inline]
    pub(super) fn interest(&self, target: &Body) -> Interest {
        let world = self.turn.world;
        let sight = &self.settings.sight;
        if target.kind == BodyKind::Corpse || target.wakefulness == Wakefulness::Unconscious {
            return Interest::Notable;
        }
        let faction = self.disguise_of(target).unwrap_or(target.faction);
        let attitude = world.factions().attitude(self.turn.body.faction, faction);
        let is_enemy = self.enemy == Some(target.id);
        match (target.kind, attitude) {
            // A friend who fights an enemy that the observer knows of is no news.
            (BodyKind::Npc | BodyKind::Player, Attitude::Friendly) if !is_enemy => {
                if target.is_attacking && self.enemy.is_none() { Interest::Notable } else { Interest::Friend }
            }
            (_, Attitude::Hostile) if sight.def.fears_hostiles => Interest::Threat,
            _ if sight.threats.iter().any(|&flag| world.fact(target.id, flag) > 0.0) => Interest::Threat,
            (BodyKind::Player, _) | (_, Attitude::Hostile) => Interest::Notable,
            (BodyKind::Prop, _) => Interest::Prop,
            _ if is_enemy => Interest::Notable,
            _ => Interest::Bystander,
        }
    }
}
