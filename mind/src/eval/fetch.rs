//! Fetchers, which find the targets that an action could be done to.

use super::functions::{FetcherFn, Functions};
use super::reading::Reading;
use super::situation::{Knowledge, Situation};
use crate::base::{EntryKind, Target};
use crate::definitions::{Behaviour, SourceCursor};
use crate::perception::Memory;
use crate::protocol::MemoryKind;
use greenroom_world::{Attitude, Body, BodyKind, Name, UnknownName};

/// Where a fetcher puts what it finds. The order must not depend on a clock, a thread or a hash map.
pub struct Targets<'a> {
    range: f32,
    visit: &'a mut dyn FnMut(Target),
}

impl Targets<'_> {
    /// How far content asks the fetcher to look. Metres.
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

/// Where an action's candidate targets come from.
#[derive(Clone)]
pub(crate) enum Fetch {
    Registered(FetcherFn, Knowledge),
    /// A blackboard entry or a fact, which may be a list.
    Named(Name),
    /// Another entity's fact, such as `patron.tools`.
    Read(Reading),
}

fn holds_targets(kind: EntryKind) -> bool {
    matches!(kind, EntryKind::LIST | EntryKind::ENTITY | EntryKind::POSITION)
}

impl Fetch {
    /// Resolves a name as [`find`](Self::find) does, but also takes another entity's fact, and reports any mistake.
    pub fn parse(name: &Name, cursor: &SourceCursor) -> Option<Self> {
        let found = Self::find(name, cursor.content);
        if found.is_ok() || !name.contains('.') {
            return cursor.or_report(found);
        }
        match Reading::parse(name, cursor)? {
            reading if holds_targets(reading.kind) => Some(Self::Read(reading)),
            reading => cursor.refuse(format!("`{name}` is {}, and so holds no targets", reading.kind)),
        }
    }

    pub fn is_private(&self, name: &str, cursor: &SourceCursor) -> bool {
        if let Self::Read(reading) = self { reading.is_private(cursor) } else { cursor.content.is_private(name) }
    }

    /// Looks up a registered fetcher, or else a blackboard entry or a fact that holds targets.
    pub fn find(name: &Name, content: &Behaviour) -> Result<Self, UnknownName> {
        let holds_targets = |name: &str| content.values().kind_of(name).is_some_and(holds_targets);
        if let Some(fetcher) = content.functions().fetchers.get(name) {
            let knowledge = Knowledge::believed_if(content.functions().belief_fetchers.contains(name));
            return Ok(Self::Registered(fetcher.clone(), knowledge));
        }
        if holds_targets(name) {
            return Ok(Self::Named(name.clone()));
        }
        let fetchers = content.functions().fetchers.keys().map(Name::as_str);
        let values = content.values().names().filter(|name| holds_targets(name));
        Err(UnknownName::new("fetcher", name, fetchers.chain(values)))
    }

    /// How the NPC knows the targets that are found.
    pub fn knowledge(&self, situation: &Situation) -> Knowledge {
        match self {
            Self::Registered(_, knowledge) => *knowledge,
            Self::Named(name) => situation.knowledge_of(name),
            Self::Read(_) => Knowledge::Given,
        }
    }

    /// Visits each target that is found and still exists.
    pub fn for_each(&self, situation: &Situation, range: f32, mut visit: impl FnMut(Target)) {
        let visit = &mut |target| {
            if situation.exists(target) {
                visit(target);
            }
        };
        let value = match self {
            Self::Registered(fetcher, _) => return fetcher(situation, &mut Targets { range, visit }),
            Self::Named(name) => situation.named(name),
            Self::Read(reading) => reading.value(situation),
        };
        value.iter().flat_map(|value| value.items()).filter_map(Target::from_value).for_each(visit);
    }
}

/// The standard fetchers that read the NPC's memories.
pub(crate) const PRIVATE_FETCHERS: [&str; 3] = ["seen", "corpses", "enemies"];

pub(crate) fn register_fetchers(functions: &mut Functions) {
    let is_living = |body: &Body| matches!(body.kind, BodyKind::Npc | BodyKind::Player);
    let attitude = |situation: &Situation, body: &Body| {
        situation.world().factions().attitude(situation.body().faction, body.faction)
    };
    functions
        .fetcher("neighbours", near(move |_, body| is_living(body)))
        .fetcher(
            "friends",
            near(move |situation, body| is_living(body) && attitude(situation, body) == Attitude::Friendly),
        )
        .fetcher("players", near(|_, body| body.kind == BodyKind::Player))
        .fetcher("objects", |situation, found| {
            for body in situation.world().objects_near(situation.body().position, found.range) {
                if body.id != situation.npc() {
                    found.push(body.id);
                }
            }
        })
        .fetcher("seen", seen(|_, _, _| true))
        .fetcher("corpses", seen(|_, memory, _| memory.kind == MemoryKind::SeenDead))
        .fetcher(
            "enemies",
            seen(|situation, memory, body| {
                let is_enemy =
                    situation.state().and_then(|state| state.perception.enemy).is_some_and(|enemy| enemy.id == body.id);
                let faction = memory.faction.unwrap_or(body.faction);
                let is_hostile =
                    situation.world().factions().attitude(situation.body().faction, faction) == Attitude::Hostile;
                memory.kind == MemoryKind::Seen && !memory.is_of_prop && (is_enemy || is_hostile)
            }),
        )
        .fetcher("faction", move |situation, found| {
            for body in situation.world().bodies() {
                if body.kind == BodyKind::Npc && body.id != situation.npc() && body.faction == situation.body().faction
                {
                    found.push(body.id);
                }
            }
        });
    functions.belief_fetchers.extend(PRIVATE_FETCHERS.map(Name::literal));
}

/// Makes a fetcher of the other bodies within range, whether or not the NPC has seen them.
fn near(accepts: impl Fn(&Situation, &Body) -> bool) -> impl Fn(&Situation, &mut Targets) {
    move |situation, found| {
        for body in situation.world().near(situation.body().position, found.range) {
            if body.id != situation.npc() && accepts(situation, body) {
                found.push(body.id);
            }
        }
    }
}

/// Makes a fetcher of the bodies that the NPC remembers seeing within range.
fn seen(accepts: impl Fn(&Situation, &Memory, &Body) -> bool) -> impl Fn(&Situation, &mut Targets) {
    move |situation, found| {
        for memory in situation.memories() {
            if memory.kind.is_sight()
                && memory.position.distance(situation.body().position) <= found.range
                && let Some(subject) = memory.subject
                && let Some(body) = situation.world().body(subject)
                && accepts(situation, memory, body)
            {
                found.push(body.id);
            }
        }
    }
}
