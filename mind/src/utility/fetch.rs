//! Fetchers, which find the targets that an action could be done to.

use crate::{MemoryKind, Registry, Situation, Target};
use crate::{content::Site, registry::Fetcher, score::Reading};
use greenroom_world::{Attitude, Body, BodyKind, Name, UnknownName};

/// Where a fetcher puts what it finds. The order must not depend on a clock, a thread or a hash map.
pub struct Targets<'a> {
    range: f32,
    visit: &'a mut dyn FnMut(Target),
}

impl Targets<'_> {
    /// How far content asks it to look. Metres.
    pub fn range(&self) -> f32 {
        self.range
    }

    /// Adds an entity or a position.
    pub fn push(&mut self, target: impl Into<Target>) {
        (self.visit)(target.into());
    }
}

impl std::fmt::Debug for Targets<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Targets").field("range", &self.range).finish_non_exhaustive()
    }
}

#[derive(Clone)]
pub(crate) enum Fetch {
    Registered(Fetcher),
    /// A blackboard entry or a fact, which may be a list.
    Named(Name),
    /// Another's fact, such as `patron.tools`.
    Read(Reading),
}

fn holds_targets(kind: &str) -> bool {
    matches!(kind, "a list" | "an entity" | "a position")
}

impl Fetch {
    /// Like [`find`](Self::find), and also takes another's fact.
    pub fn parse(name: &Name, site: &Site) -> Option<Self> {
        let found = Self::find(name, site.registry());
        if found.is_ok() || !name.contains('.') {
            return site.known(found);
        }
        match Reading::parse(name, site)? {
            reading if holds_targets(reading.kind) => Some(Self::Read(reading)),
            reading => site.refuse(format!("`{name}` is {}, and so holds no targets", reading.kind)),
        }
    }

    pub fn is_private(&self, name: &str, site: &Site) -> bool {
        if let Self::Read(reading) = self { reading.is_private(site) } else { site.registry().is_private(name) }
    }
    pub fn find(name: &Name, registry: &Registry) -> Result<Self, UnknownName> {
        let holds_targets = |name: &str| registry.kind_of(name).is_some_and(holds_targets);
        let named = holds_targets(name).then(|| Self::Named(name.clone()));
        registry.fetchers.get(name).cloned().map(Self::Registered).or(named).ok_or_else(|| {
            let names = registry.fetchers.keys().map(Name::as_str);
            UnknownName::new("fetcher", name, names.chain(registry.value_names().filter(|name| holds_targets(name))))
        })
    }

    pub fn for_each(&self, situation: &Situation, range: f32, mut visit: impl FnMut(Target)) {
        let visit = &mut |target| {
            if situation.exists(target) {
                visit(target);
            }
        };
        let value = match self {
            Self::Registered(fetcher) => return fetcher(situation, &mut Targets { range, visit }),
            Self::Named(name) => situation.named(name),
            Self::Read(reading) => reading.value(situation),
        };
        value.iter().flat_map(|value| value.items()).filter_map(Target::from_value).for_each(visit);
    }
}

/// Those that go by the NPC's memories.
pub(crate) const PRIVATE_FETCHERS: [&str; 3] = ["seen", "corpses", "enemies"];

pub(crate) fn register_fetchers(registry: &mut Registry) {
    let is_living = |body: &Body| matches!(body.kind, BodyKind::Npc | BodyKind::Player);
    let attitude = |it: &Situation, body: &Body| it.world().factions().attitude(it.body().faction, body.faction);
    registry
        .fetcher("neighbours", near(move |_, body| is_living(body)))
        .fetcher("friends", near(move |it, body| is_living(body) && attitude(it, body) == Attitude::Friendly))
        .fetcher("players", near(|_, body| body.kind == BodyKind::Player))
        .fetcher("objects", |it, found| {
            let others = it.world().objects_near(it.body().position, found.range).filter(|body| body.id != it.npc());
            others.for_each(|body| found.push(body.id));
        })
        .fetcher("seen", seen(|_, _, _| true))
        .fetcher("corpses", seen(|_, kind, _| *kind == MemoryKind::SeenDead))
        .fetcher(
            "enemies",
            seen(move |it, _, body| {
                let is_enemy = it.state().and_then(|state| state.senses.enemy).is_some_and(|enemy| enemy.id == body.id);
                is_living(body) && (is_enemy || attitude(it, body) == Attitude::Hostile)
            }),
        )
        .fetcher("faction", move |it, found| {
            let members = it.world().bodies().filter(|body| body.kind == BodyKind::Npc && body.id != it.npc());
            members.filter(|body| body.faction == it.body().faction).for_each(|body| found.push(body.id));
        });
}

/// Others within range, whether or not the NPC has seen them.
fn near(counts: impl Fn(&Situation, &Body) -> bool) -> impl Fn(&Situation, &mut Targets) {
    move |it, found| {
        let others = it.world().near(it.body().position, found.range).filter(|body| body.id != it.npc());
        others.filter(|body| counts(it, body)).for_each(|body| found.push(body.id));
    }
}

/// Those whom the NPC remembers seeing within range.
fn seen(counts: impl Fn(&Situation, &MemoryKind, &Body) -> bool) -> impl Fn(&Situation, &mut Targets) {
    move |it, found| {
        let range = found.range;
        let sightings = it.memories().iter().filter(|memory| memory.kind.is_sight());
        let near = sightings.filter(|memory| memory.position.distance(it.body().position) <= range);
        let bodies =
            near.filter_map(|memory| it.world().body(memory.subject?).filter(|body| counts(it, &memory.kind, body)));
        bodies.for_each(|body| found.push(body.id));
    }
}
