use super::places::Step;
use super::source::{Attachment, Source};
use super::{Blueprint, ContentError, Literal, Problem, Site, Sources, resolve::resolve};
use crate::purpose::{Catalogue, OccurrenceDef};
use crate::{Persona, Registry, action::Plan, objects::ObjectKind, query::Recipe};
use crate::{clock::ClockDef, detail::DetailDef, director::Direction};
use crate::{senses::StimulusKind, tree::TreeSource, utility::ActionSet};
use greenroom_world::{
    Attitude, Body, BodyKind, EntityId, FactKey, Facts, Name, UnknownName, Value, World, glam::Vec3,
};
use serde::{Deserialize, de::DeserializeOwned};
use std::{cell::RefCell, collections::BTreeMap, fmt, path::Path, sync::Arc};

/// Archetypes, trees, action sets, queries and all else that minds read, checked against a [`Registry`].
/// The standard content is always underneath. Cheap to clone.
#[derive(Clone)]
pub struct Behaviour(pub(super) Arc<Parts>);

#[derive(Clone, Default)]
pub(super) struct Parts {
    /// As the game gave it, and with what the content declares.
    pub given: Registry,
    pub registry: Registry,
    /// The standard content comes first.
    pub files: Arc<[Source]>,
    pub dialogue: Vec<Arc<Attachment>>,
    pub archetypes: BTreeMap<Name, Arc<Blueprint>>,
    pub factions: BTreeMap<Name, FactionDef>,
    pub personas: BTreeMap<Name, Arc<Persona>>,
    /// Those that some persona has lines for.
    pub bark_tags: BTreeMap<Name, ()>,
    pub stimuli: BTreeMap<Name, StimulusKind>,
    pub objects: BTreeMap<Name, ObjectKind>,
    pub queries: Arc<BTreeMap<Name, Recipe>>,
    pub tree_sources: Arc<BTreeMap<Name, TreeSource>>,
    pub trees: BTreeMap<Name, Plan>,
    pub action_sets: Arc<BTreeMap<Name, ActionSet>>,
    pub occurrences: BTreeMap<Name, OccurrenceDef>,
    pub purposes: Arc<Catalogue>,
    pub direction: Option<Direction>,
    pub clock: ClockDef,
    pub detail: DetailDef,
    /// With the number of its file.
    pub scenario: Option<(usize, toml::Value)>,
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
    /// Checks and resolves content.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn new(sources: &Sources, registry: &Registry) -> Result<Self, ContentError> {
        match resolve(sources, registry) {
            (Some(behaviour), problems) if problems.is_empty() => Ok(behaviour),
            (_, problems) => Err(ContentError { problems }),
        }
    }

    /// Reads a TOML or JSON file, or every one under a folder.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, ContentError> {
        Self::new(&Sources::read(path)?, registry)
    }

    /// Reads TOML or JSON text. Errors call it `name`. Empty text gives the standard content.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn parse(name: &str, text: &str, registry: &Registry) -> Result<Self, ContentError> {
        Self::new(&Sources::default().text(name, text), registry)
    }

    /// Content to take this one's place under running NPCs, checked against the same registry.
    ///
    /// # Errors
    /// As [`new`](Self::new), and when it changes what NPCs already hold: the kind of a fact or of a
    /// blackboard entry, whether an archetype has a body, or the layers of purposes.
    pub fn with_sources(&self, sources: &Sources) -> Result<Self, ContentError> {
        let (old, new) = (self.registry(), Self::new(sources, &self.0.given)?);
        let is_recast = |name: &&str| new.registry().kind_of(name).is_some_and(|kind| Some(kind) != old.kind_of(name));
        let is_reshaped =
            |name: &&str| new.0.archetypes.contains_key(*name) && new.is_controller(name) != self.is_controller(name);
        let changed =
            old.value_names().find(is_recast).or(self.0.archetypes.keys().map(Name::as_str).find(is_reshaped));
        let changed =
            changed.or((self.purposes().settings.layers != new.purposes().settings.layers).then_some("layers"));
        let complaint = |name| format!("`{name}` is now of another kind, which takes a restart");
        changed.map_or(Ok(new), |name| Err(Problem::in_file("the new content", complaint(name)).into()))
    }

    /// Whether the two are copies of one.
    #[doc(hidden)]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// What it was made from.
    pub fn sources(&self) -> Sources {
        Sources { texts: self.0.files[1..].to_vec(), dialogue: self.0.dialogue.clone() }
    }

    /// Gives a world the facts' defaults, and any factions that it doesn't have yet.
    pub fn furnish(&self, world: &mut World) {
        let defaults: Vec<_> =
            self.0.registry.facts.iter().map(|(name, value)| (FactKey::new(name), value.clone())).collect();
        world.set_defaults(Facts::from(defaults));
        let new: BTreeMap<_, _> =
            self.0.factions.iter().filter(|(name, _)| world.factions().find(name).is_none()).collect();
        for (name, def) in new {
            def.set_attitudes(name, &FactionDef::default(), world);
        }
    }

    /// Like [`furnish`](Self::furnish), for a world that has run on `old`. Only attitudes that the two disagree on change.
    #[doc(hidden)]
    pub fn refurnish(&self, old: &Self, world: &mut World) {
        self.furnish(world);
        for (name, def) in &self.0.factions {
            def.set_attitudes(name, old.0.factions.get(name).unwrap_or(&FactionDef::default()), world);
        }
    }

    /// The body of a new NPC of an archetype, in a world that has been [furnished](Self::furnish).
    ///
    /// # Errors
    /// When there is no such archetype.
    pub fn body(&self, archetype: &str, id: EntityId, position: Vec3, world: &World) -> Result<Body, UnknownName> {
        let kind = self.blueprint(archetype)?;
        let mut body = Body::new(id, if kind.has_body { BodyKind::Npc } else { BodyKind::Controller }, position);
        body.size = kind.size;
        body.faction = kind.faction.as_ref().and_then(|name| world.factions().find(name)).unwrap_or(body.faction);
        Ok(body)
    }

    /// Whether there is such an archetype, and it is a controller with no body.
    #[doc(hidden)]
    pub fn is_controller(&self, archetype: &str) -> bool {
        self.0.archetypes.get(archetype).is_some_and(|kind| !kind.has_body)
    }

    /// Each archetype that has a body, with its size.
    #[doc(hidden)]
    pub fn sizes(&self) -> impl Iterator<Item = (&Name, greenroom_world::Size)> {
        self.0.archetypes.iter().filter(|(_, kind)| kind.has_body).map(|(name, kind)| (name, kind.size))
    }

    /// Whether there is a `[director]`.
    #[doc(hidden)]
    pub fn has_director(&self) -> bool {
        self.0.direction.is_some()
    }

    /// The names of the layers of purposes, from the top down.
    #[doc(hidden)]
    pub fn layers(&self) -> &[Name] {
        &self.purposes().settings.layers
    }

    /// The units of work that selectors may do in a frame, for each kind of work.
    #[doc(hidden)]
    pub fn selector_budget(&self) -> u32 {
        self.purposes().settings.per_frame
    }

    /// The hour at which the first day begins.
    #[doc(hidden)]
    pub fn starting_hour(&self) -> f64 {
        self.0.clock.start.into()
    }

    /// How many hours of the game clock pass in `seconds`.
    #[doc(hidden)]
    pub fn hours_in(&self, seconds: f32) -> f64 {
        let day = f64::from(self.0.clock.day_seconds);
        if day > 0.0 { f64::from(seconds) * 24.0 / day } else { 0.0 }
    }

    /// The detail level for an NPC at level `current` that is `distance` metres from the nearest player or focus.
    #[doc(hidden)]
    pub fn detail_at(&self, distance: f32, current: u8) -> u8 {
        self.0.detail.level_at(distance, current)
    }

    /// The facts that a new NPC of an archetype is given.
    pub fn starting_facts(&self, archetype: &str) -> &[(FactKey, Value)] {
        self.0.archetypes.get(archetype).map_or(&[], |kind| &kind.facts)
    }

    /// Reads the `[scenario]` table, which minds have no use for, and has `check` look it over. `check` is given the
    /// content as far as it is sound, and a way to report a mistake at a path of keys and list indices. So the
    /// scenario's mistakes come out in the same pass as the rest.
    #[doc(hidden)]
    pub fn with_scenario<T: DeserializeOwned>(
        sources: &Sources,
        registry: &Registry,
        check: impl FnOnce(&T, &Self, &dyn Fn(&[&str], String)),
    ) -> Result<(Self, Option<T>), ContentError> {
        let (known, problems) = resolve(sources, registry);
        let Some(known) = known else { return Err(ContentError { problems }) };
        let problems: RefCell<Vec<Problem>> = problems.into();
        let is_whole = problems.borrow().len() < super::site::MAX_PROBLEMS;
        let scenario = known.0.scenario.as_ref().filter(|_| is_whole).and_then(|(file, table)| {
            let site = Site {
                known: &known,
                problems: &problems,
                source: known.file(*file),
                path: vec![Step::Key("scenario".into())],
            };
            let step = |site: Site<'_>, step: &&str| {
                step.parse().map_or_else(|_| site.key(step).path, |index| site.index(index).path)
            };
            let report = |path: &[&str], message| {
                path.iter()
                    .fold(site.clone(), |outer, next| Site { path: step(outer.clone(), next), ..outer })
                    .report(message);
            };
            site.parse(table).inspect(|scenario| check(scenario, &known, &report))
        });
        let mut problems = problems.into_inner();
        problems.sort();
        if problems.is_empty() { Ok((known, scenario)) } else { Err(ContentError { problems }) }
    }

    /// Reads a fact's value as content spells it.
    #[doc(hidden)]
    pub fn literal<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        Literal::deserialize(deserializer).map(|literal| literal.value())
    }
}

impl FactionDef {
    fn attitude(&self, other: &Name) -> Option<Attitude> {
        let friendly = self.friendly.contains(other).then_some(Attitude::Friendly);
        self.hostile.contains(other).then_some(Attitude::Hostile).or(friendly)
    }

    fn set_attitudes(&self, name: &Name, old: &Self, world: &mut World) {
        let factions = world.factions_mut();
        let faction = factions.intern(name);
        for other in [self, old].into_iter().flat_map(|def| def.friendly.iter().chain(&def.hostile)) {
            if self.attitude(other) != old.attitude(other) {
                let (towards, unlisted) =
                    (factions.intern(other), if other == name { Attitude::Friendly } else { Attitude::Neutral });
                factions.set_attitude(faction, towards, self.attitude(other).unwrap_or(unlisted));
            }
        }
    }
}

impl fmt::Debug for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Behaviour").field("archetypes", &self.0.archetypes.keys()).finish_non_exhaustive()
    }
}
