//! A scene: how a conversation casts its actors from NPCs, and what it does when one is interrupted.

use crate::definitions::{Behaviour, NamedDefinition, SourceCursor};
use crate::eval::{Condition, Expression, Operator};
use crate::npc::Archetype;
use greenroom_diagnostics::Problem;
use greenroom_world::{FactKey, Name, UnknownName, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_ROLES: usize = 16;

/// A scene as content spells it. It has the name of its conversation.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SceneDef {
    /// The actor that is played by whoever the talk is held with, `player` by default.
    speaker: Option<Name>,
    /// The further actors, each of which is cast from the NPCs near the host.
    roles: BTreeMap<Name, RoleDef>,
    /// What happens when one of the cast is called away.
    when_interrupted: Interruption,
    /// How long the scene waits for someone to come, or to come back. Seconds, 20 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 3600)))]
    patience: Option<f32>,
}

/// An actor that is cast from the NPCs near the host.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct RoleDef {
    /// The conditions that an NPC must meet. Its target is whoever the talk is held with.
    #[serde(rename = "if")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    conditions: Option<toml::Value>,
    /// How far from the host the NPC may be. Metres, 15 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1000)))]
    range: Option<f32>,
    /// Whether the scene plays without the role when nobody fits.
    optional: bool,
    /// What happens when this actor is called away, in place of the scene's own rule.
    when_interrupted: Option<Interruption>,
}

/// What a scene does when one of its cast is called away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    /// It ends.
    #[default]
    End,
    /// It pauses until they are back.
    Wait,
    /// It goes on without them, and leaves their lines out.
    GoOn,
}

/// A scene that has been checked against the content.
pub struct Scene {
    /// The actor that is played by whoever the talk is held with.
    pub speaker: Option<Name>,
    /// The further actors.
    pub roles: Vec<Role>,
    /// What happens when the host or the speaker is called away.
    pub when_interrupted: Interruption,
    /// How long it waits for someone. Seconds.
    pub patience: f32,
    /// The number of the file that it is in.
    file: usize,
}

/// An actor that is cast from the NPCs near the host.
pub struct Role {
    /// The actor's name in the script.
    pub actor: Name,
    /// How far from the host the NPC may be. Metres.
    pub range: f32,
    /// Whether the scene plays without it.
    pub is_optional: bool,
    /// What happens when it is called away.
    pub when_interrupted: Interruption,
    pub(super) conditions: Vec<Condition>,
}

impl SceneDef {
    pub fn resolve(self, file: usize, cursor: &SourceCursor) -> Scene {
        let patience = self.patience.unwrap_or(20.0);
        cursor.check_range("patience", patience, 0.0, 3600.0);
        if self.roles.len() > MAX_ROLES {
            cursor.key("roles").report(format!("a scene has at most {MAX_ROLES} roles"));
        }
        let role = |(actor, def): (Name, RoleDef)| {
            let cursor = cursor.key("roles").key(&actor);
            let range = def.range.unwrap_or(15.0);
            cursor.check_range("range", range, 0.0, 1000.0);
            if actor == *self.speaker.as_ref().unwrap_or(&Name::literal("player")) {
                cursor.report(format!("`{actor}` is played by whoever the talk is held with, and so needs no role"));
            }
            let conditions = cursor.key("if").public_conditions(def.conditions.as_ref());
            let fits = |archetype: &Arc<Archetype>| {
                archetype.has_body && conditions.iter().all(|it| could_hold(&it.expression, archetype, cursor.content))
            };
            if !def.optional && !cursor.content.all::<Arc<Archetype>>().values().any(fits) {
                let help = "Give an archetype those `facts`, or make the role `optional`";
                cursor
                    .key("if")
                    .report(format!("nobody can fill the role `{actor}`: no archetype meets its conditions. {help}"));
            }
            let usual = if def.optional && self.when_interrupted == Interruption::End {
                Interruption::GoOn
            } else {
                self.when_interrupted
            };
            Role {
                actor,
                range,
                is_optional: def.optional,
                when_interrupted: def.when_interrupted.unwrap_or(usual),
                conditions,
            }
        };
        let roles = self.roles.into_iter().map(role).collect();
        Scene { speaker: self.speaker, roles, when_interrupted: self.when_interrupted, patience, file }
    }
}

/// Whether a condition could hold for an archetype. Only tests of its own facts for a name, such as a job, rule one out.
fn could_hold(expression: &Expression, archetype: &Archetype, content: &Behaviour) -> bool {
    match expression {
        Expression::Binary(Operator::And, sides) => sides.iter().all(|side| could_hold(side, archetype, content)),
        Expression::Binary(Operator::Or, sides) => sides.iter().any(|side| could_hold(side, archetype, content)),
        Expression::Same(sides) => {
            let [Expression::Read(reading), Expression::Constant(wanted @ Value::Name(_))] = &**sides else {
                return true;
            };
            let Ok(default) = content.fact_default(&reading.text) else { return true };
            let own = archetype.facts.iter().find(|(key, _)| *key == FactKey::new(&reading.text));
            own.map_or(default, |(_, value)| value) == wanted
        }
        _ => true,
    }
}

impl Scene {
    /// The scene of a conversation, if it has one.
    pub fn of<'a>(conversation: &str, content: &'a Behaviour) -> Option<&'a Self> {
        content.all().get(conversation)
    }

    /// Checks that each scene's conversation exists and has its actors. `actors_in` lists those of a conversation.
    pub fn check_all(
        content: &Behaviour,
        actors_in: impl Fn(&str) -> Result<Vec<String>, UnknownName>,
    ) -> Vec<Problem> {
        let check = |root: &SourceCursor| {
            for (name, scene) in content.all::<Self>() {
                let cursor = root.elsewhere(scene.file, "scenes", name);
                let Some(actors) = cursor.or_report(actors_in(name)) else { continue };
                let roles = scene.roles.iter().map(|role| (&role.actor, cursor.key("roles").key(&role.actor)));
                for (actor, cursor) in roles.chain(scene.speaker.iter().map(|actor| (actor, cursor.key("speaker")))) {
                    if !actors.iter().any(|known| *actor == known.as_str()) {
                        cursor.or_report::<()>(Err(UnknownName::new("actor of this conversation", actor, &actors)));
                    }
                }
            }
        };
        content.read_without_file(check).1
    }
}

impl NamedDefinition for Scene {
    const NOUN: &str = "scene";
}
