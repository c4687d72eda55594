use super::source::Source;
use super::{Blueprint, ContentError, Site, resolve::resolve};
use crate::registry::look_up;
use crate::{Mail, Payload, PayloadError, Persona, Registry, senses::StimulusKind};
use greenroom_world::{
    Attitude, Body, BodyKind, EntityId, FactKey, Facts, Name, UnknownName, Value, World, glam::Vec3,
};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, path::Path, sync::Arc};

/// Archetypes, reflexes, tactics, personas, factions, stimuli and facts, checked against a
/// [`Registry`]. The standard content is always underneath. Cheap to clone.
#[derive(Clone)]
pub struct Behaviour(Arc<Parts>);

#[derive(Clone)]
pub(super) struct Parts {
    pub registry: Registry,
    pub archetypes: BTreeMap<Name, Arc<Blueprint>>,
    pub factions: BTreeMap<Name, FactionDef>,
    pub personas: BTreeMap<Name, Arc<Persona>>,
    pub stimuli: BTreeMap<Name, StimulusKind>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FactionDef {
    hostile: Vec<Name>,
    friendly: Vec<Name>,
}

impl FactionDef {
    pub fn check(&self, site: &Site) {
        for (key, others) in [("hostile", &self.hostile), ("friendly", &self.friendly)] {
            for (at, other) in others.iter().enumerate() {
                site.key(key).index(at).known(site.known.check_faction(other));
            }
        }
    }
}

impl Behaviour {
    /// Reads a TOML file, or every `.toml` file under a folder.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, ContentError> {
        resolve(&Source::read_all(path.as_ref())?, registry)
    }

    /// Reads TOML text. Errors call it `name`. Empty text gives the standard content.
    ///
    /// # Errors
    /// Lists each mistake with its line.
    pub fn parse(name: &str, text: &str, registry: &Registry) -> Result<Self, ContentError> {
        resolve(&[Source { name: name.to_owned(), text: greenroom_world::text::decode(text.as_bytes()) }], registry)
    }

    /// Gives a world the facts' defaults, and any factions that it doesn't have yet.
    pub fn furnish(&self, world: &mut World) {
        let mut defaults = Facts::default();
        self.0.registry.facts.iter().for_each(|(name, value)| defaults.set(FactKey::new(name), value.clone()));
        world.set_defaults(defaults);

        let new: Vec<_> = self.0.factions.iter().filter(|(name, _)| world.factions().find(name).is_none()).collect();
        let factions = world.factions_mut();
        for (name, def) in new {
            let faction = factions.intern(name);
            for (others, attitude) in [(&def.friendly, Attitude::Friendly), (&def.hostile, Attitude::Hostile)] {
                for other in others {
                    let other = factions.intern(other);
                    factions.set_attitude(faction, other, attitude);
                }
            }
        }
    }

    /// The body of a new NPC of an archetype, in a world that has been [furnished](Self::furnish).
    ///
    /// # Errors
    /// When there is no such archetype.
    pub fn body(&self, archetype: &str, id: EntityId, position: Vec3, world: &World) -> Result<Body, UnknownName> {
        let (kind, mut body) = (self.blueprint(archetype)?, Body::new(id, BodyKind::Npc, position));
        body.size = kind.size;
        body.faction = kind.faction.as_ref().and_then(|name| world.factions().find(name)).unwrap_or(body.faction);
        Ok(body)
    }

    /// A persona.
    ///
    /// # Errors
    /// When there is none of that name.
    pub fn persona(&self, name: &str) -> Result<&Arc<Persona>, UnknownName> {
        look_up(&self.0.personas, "persona", name)
    }

    /// The value that a fact has until it is set.
    ///
    /// # Errors
    /// When neither the content nor the registry declares the fact.
    pub fn fact_default(&self, name: &str) -> Result<&Value, UnknownName> {
        look_up(&self.0.registry.facts, "fact", name)
    }

    /// Checks that an archetype exists.
    ///
    /// # Errors
    /// When it doesn't.
    pub fn check_archetype(&self, name: &str) -> Result<(), UnknownName> {
        self.blueprint(name).map(drop)
    }

    /// Checks that a faction exists.
    ///
    /// # Errors
    /// When it doesn't.
    pub fn check_faction(&self, name: &str) -> Result<(), UnknownName> {
        look_up(&self.0.factions, "faction", name).map(drop)
    }

    /// Checks that some persona has lines with a tag.
    ///
    /// # Errors
    /// When none has.
    pub fn check_tag(&self, tag: &str) -> Result<(), UnknownName> {
        let tags = || self.0.personas.values().flat_map(|persona| persona.barks.keys());
        if tags().any(|known| *known == tag) {
            return Ok(());
        }
        Err(UnknownName::new("bark tag", tag, tags().collect::<BTreeSet<_>>()))
    }

    /// Checks that an NPC would understand some mail.
    ///
    /// # Errors
    /// When it names something unknown, or its data doesn't fit.
    pub fn check_mail(&self, mail: &Mail) -> Result<(), PayloadError> {
        match mail {
            Mail::Stimulus(stimulus) => Ok(self.stimulus(&stimulus.kind).map(drop)?),
            Mail::Order { action, .. } => self.check_action(action),
            Mail::Custom(message) => (self.registry().handler(message.kind())?.check)(message),
            Mail::Warning { .. } | Mail::CancelOrder | Mail::Path(_) | Mail::PathOptions(_) | Mail::LinkFinished => {
                Ok(())
            }
        }
    }

    pub(super) fn from_parts(parts: Parts) -> Self {
        Self(Arc::new(parts))
    }

    pub(super) fn check_action(&self, call: &Payload) -> Result<(), PayloadError> {
        self.registry().make_action(call)?.check(self).map_err(|cause| call.invalid(cause))
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.0.registry
    }

    pub(crate) fn blueprint(&self, name: &str) -> Result<&Arc<Blueprint>, UnknownName> {
        look_up(&self.0.archetypes, "archetype", name)
    }

    pub(crate) fn stimulus(&self, name: &str) -> Result<StimulusKind, UnknownName> {
        look_up(&self.0.stimuli, "stimulus", name).copied()
    }
}

impl fmt::Debug for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Behaviour").field("archetypes", &self.0.archetypes.keys()).finish_non_exhaustive()
    }
}
