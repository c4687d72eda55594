//! The kinds of occurrence that NPCs remember as deeds, and the letter that tells those near by of one.

use super::bark::Placeholders;
use super::letter::Letter;
use super::mail::Address;
use super::npc_message::NpcMessage;
use super::occurrence::{Occurrence, OccurrenceDef};
use crate::base::TraceId;
use crate::definitions::{Behaviour, SourceCursor};
use greenroom_world::{Deed, EntityId, Name, World};
use serde::Deserialize;

/// How a kind of occurrence is remembered. `docs/knowledge.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DeedDef {
    /// How much the deed matters beside others. The heaviest is told first, and the lightest is forgotten first.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.001, max = 1000)))]
    pub weight: f32,
    /// How long the deed takes to be forgotten. Days of the game clock.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.0001, max = 1_000_000)))]
    pub days: f32,
    /// What knowing of the deed adds to the opinion of its doer, from -1 to 1.
    #[cfg_attr(feature = "schema", schemars(range(min = -1, max = 1)))]
    pub opinion: f32,
    /// The share of its teller's certainty that a listener gets. With 0 the deed is never told.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub hearsay: f32,
    /// How far away the deed can be made out by sight. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    pub seen_within: f32,
    /// How far the sound of the deed carries. Those who only hear it don't know who did it. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    pub heard_within: f32,
    /// Whether the one that it is done to knows of it without seeing or hearing it.
    pub victim_knows: bool,
    /// The deed as a clause for a language model, such as "{doer} stole from {victim}".
    pub words: Option<String>,
    /// Further words that show that a player's question is about the deed.
    pub keywords: Vec<String>,
    /// The tag of the line with which a witness tells of the deed.
    pub bark: Option<Name>,
    /// The tag of the line with which one who has only heard of it does. By default it is `bark`.
    pub hearsay_bark: Option<Name>,
}

impl Default for DeedDef {
    fn default() -> Self {
        Self {
            weight: 1.0,
            days: 3.0,
            opinion: 0.0,
            hearsay: 0.7,
            seen_within: 30.0,
            heard_within: 0.0,
            victim_knows: true,
            words: None,
            keywords: Vec::new(),
            bark: None,
            hearsay_bark: None,
        }
    }
}

impl DeedDef {
    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("weight", self.weight, 0.001, 1000.0);
        cursor.check_range("days", self.days, 0.0001, 1e6);
        cursor.check_range("opinion", self.opinion, -1.0, 1.0);
        cursor.check_range("hearsay", self.hearsay, 0.0, 1.0);
        cursor.check_range("seen_within", self.seen_within, 0.0, 10_000.0);
        cursor.check_range("heard_within", self.heard_within, 0.0, 10_000.0);
        if let Some(words) = &self.words {
            cursor.key("words").or_report(Placeholders::check(words));
        }
        cursor.key("bark").check_tag_about_deed(self.bark.as_ref());
        cursor.key("hearsay_bark").check_tag_about_deed(self.hearsay_bark.as_ref());
    }
}

impl Behaviour {
    /// How a kind of occurrence is remembered, if it is a deed.
    pub(crate) fn deed(&self, kind: &str) -> Option<&DeedDef> {
        self.all::<OccurrenceDef>().get(kind)?.deed.as_ref()
    }
}

impl Occurrence {
    /// The occurrence as a deed that is done now, if content makes it one and it has a place.
    pub(crate) fn as_deed(&self, world: &World, content: &Behaviour) -> Option<Deed> {
        content.deed(&self.kind)?;
        let subjects = [self.instigator, self.target, self.owner];
        let place = self.place.or_else(|| subjects.into_iter().find_map(|id| Some(world.body(id?)?.position)))?;
        let mut deed = Deed::new(self.kind.clone(), place, world.hours(), world.time());
        deed.doer = self.instigator;
        deed.victim = self.target;
        Some(deed)
    }
}

impl Letter {
    /// The letters that let everyone who might witness an occurrence do so, if it is a deed. Each reader finds out for
    /// itself whether it sees or hears anything.
    pub fn for_witnesses(
        occurrence: &Occurrence,
        world: &World,
        content: &Behaviour,
        (from, from_name): (Option<EntityId>, &Name),
        cause: Option<TraceId>,
    ) -> Vec<Self> {
        let Some((deed, def)) = occurrence.as_deed(world, content).zip(content.deed(&occurrence.kind)) else {
            return Vec::new();
        };
        let radius = def.seen_within.max(def.heard_within);
        let is_far = |id: &EntityId| {
            world.body(*id).is_some_and(|body| body.kind.has_mind() && body.position.distance(deed.place) >= radius)
        };
        let involved = [deed.doer, deed.victim].into_iter().flatten().filter(is_far).map(Address::Npc);
        let letter = |to| Self {
            from,
            from_name: from_name.clone(),
            to,
            cause,
            message: NpcMessage::Deed(Box::new(deed.clone())),
        };
        involved.chain([Address::within(deed.place, radius)]).map(letter).collect()
    }
}
