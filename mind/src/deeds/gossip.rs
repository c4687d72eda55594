//! Telling others of a deed.

use super::knowledge::{Recalled, recall, recall_of};
use crate::base::{TraceId, periods_passed};
use crate::definitions::SourceCursor;
use crate::protocol::{Address, NpcMessage, Turn};
use crate::speech::Speech;
use greenroom_world::{Attitude, Body, BodyKind, EntityId, KnownDeed, Name, Wakefulness};
use serde::Deserialize;

/// News isn't passed on if its listener would be less sure of it than this.
const LEAST_WORTH_TELLING: f32 = 0.1;
/// How many of those near by are asked whether they have heard, each time that an NPC gossips by itself.
const MAX_ASKED: usize = 8;

/// How an NPC gossips by itself, while it goes about its business.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Gossip {
    /// How near a listener must be. Metres. With 0 the NPC gossips only when an action has it do so.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 100)))]
    range: f32,
    /// The time between two looks for a listener. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.1, max = 1_000_000)))]
    every: f32,
}

impl Default for Gossip {
    fn default() -> Self {
        Self { range: 3.0, every: 10.0 }
    }
}

impl Gossip {
    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("range", self.range, 0.0, 100.0);
        cursor.check_range("every", self.every, 0.1, 1e6);
    }

    /// Whether the NPC's turn to gossip has come since its previous look.
    #[inline]
    pub fn is_due(&self, turn: &Turn, previous_look: f64) -> bool {
        let period = |time: f64| periods_passed(time, self.every.into(), turn.me.id) as u64;
        self.range > 0.0 && period(turn.now()) > period(previous_look)
    }
}

impl Recalled<'_> {
    /// The deed as one knows it who hears of it from `teller`.
    fn retold(&self, teller: EntityId) -> KnownDeed {
        let mut retold = self.known.clone();
        retold.retellings = retold.retellings.saturating_add(1);
        retold.told_by = Some(teller);
        retold.certainty *= self.def.hearsay;
        retold.record = None;
        retold
    }
}

/// The most important deed that the NPC can tell of, of one `kind` or of any. With a `listener`, it is one that would be
/// news to them. Nobody tells of their own wrongs, or tells a doer what they did.
pub(crate) fn news_for<'a>(turn: &'a Turn, listener: Option<EntityId>, kind: Option<&Name>) -> Option<Recalled<'a>> {
    let me = turn.me.id;
    let is_news_to = |recalled: &Recalled, listener: EntityId| {
        let retold = recalled.retold(me);
        let has_heard = |old: Recalled| {
            old.known.deed.is_same(&retold.deed) && (old.known.deed.doer.is_some() || retold.deed.doer.is_none())
        };
        retold.deed.doer != Some(listener) && !recall_of(listener, turn.world, turn.content).any(has_heard)
    };
    let can_be_told = |recalled: &Recalled| {
        let deed = &recalled.known.deed;
        kind.is_none_or(|kind| *kind == deed.kind)
            && recalled.strength() * recalled.def.hearsay >= LEAST_WORTH_TELLING
            && (deed.doer != Some(me) || recalled.def.opinion >= 0.0)
            && listener.is_none_or(|listener| is_news_to(recalled, listener))
    };
    recall(turn).filter(can_be_told).max_by(|a, b| a.importance().total_cmp(&b.importance()))
}

/// Tells the news that [`news_for`] finds, with a line from `tag` or else from the deed's own. Returns how many seconds
/// the line takes, or `None` if there is no news.
pub(crate) fn tell(
    turn: &mut Turn,
    speech: &mut Speech,
    to: Address,
    (kind, tag): (Option<&Name>, Option<&Name>),
    cause: Option<TraceId>,
) -> Option<f32> {
    let listener = if let Address::Npc(listener) = to { Some(listener) } else { None };
    let news = news_for(turn, listener, kind)?;
    let cause = news.cause().or(cause);
    let retold = news.retold(turn.me.id);
    let names = news.placeholders(turn.me.id, turn.world);
    let tag = tag.or(news.bark()).cloned();
    // The game hears a player's side of gossip only as the line.
    if listener.and_then(|id| turn.world.body(id)).is_none_or(|body| body.kind.has_mind()) {
        turn.send(to, NpcMessage::Gossip(Box::new(retold)), cause);
    }
    Some(tag.and_then(|tag| speech.say_about(turn, &tag, Some(names), cause)).unwrap_or(0.0))
}

/// Tells a friend who is within earshot something that they haven't heard.
pub(crate) fn gossip_with_neighbour(turn: &mut Turn, speech: &mut Speech, settings: &Gossip) {
    if news_for(turn, None, None).is_none() {
        return;
    }
    let Turn { world, body, .. } = *turn;
    let is_friend = |other: &&Body| {
        other.kind == BodyKind::Npc
            && other.id != body.id
            && other.wakefulness == Wakefulness::Awake
            && world.factions().attitude(body.faction, other.faction) == Attitude::Friendly
    };
    let can_be_told = |other: &&Body| {
        news_for(turn, Some(other.id), None).is_some() && world.terrain().carries_sound(body.eye(), other.eye())
    };
    if let Some(listener) =
        world.near(body.position, settings.range).filter(is_friend).take(MAX_ASKED).find(can_be_told)
    {
        tell(turn, speech, listener.id.into(), (None, None), None);
    }
}
