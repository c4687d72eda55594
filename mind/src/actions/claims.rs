//! `hold_claims`, which a node with a list for its `claim` runs alongside the node.

use super::objects::slot_blocker;
use super::waiting::until_next_poll;
use crate::base::{EntryKind, Reference};
use crate::definitions::Behaviour;
use crate::eval::{Amount, Expression, Formula, Situation};
use crate::objects::{ClaimSet, SetStatus};
use crate::protocol::Status;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::task::{Action, Context};
use greenroom_world::internal::{Reservable, WorldInternals};
use serde::{Deserialize, Serialize};

/// `hold_claims`: keeps some slots and counts until it is stopped. It gets them all, or else fails with none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HoldClaims {
    /// The smart objects of which a slot is held.
    pub objects: Vec<Reference>,
    /// The counts of which an amount is held.
    pub counts: Vec<CountClaim>,
}

/// An amount of a fact that is a number.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct CountClaim {
    /// The fact, such as `target.wood` or `world.stock`.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    count: Formula,
    /// How much of it is held.
    #[serde(default = "one")]
    amount: Amount,
}

fn one() -> Amount {
    1.0.into()
}

impl CountClaim {
    pub fn check(&self, content: &Behaviour) -> Result<(), String> {
        self.count.check(content, &[EntryKind::NUMBER])?;
        if !matches!(self.count.expression(content), Some(Expression::Read(reading)) if reading.is_fact()) {
            return Err(format!("`{}` is no fact, so it can't be claimed", self.count.text()));
        }
        self.amount.check(content, "amount", [0.0, f32::MAX])
    }

    fn wanted(&self, situation: &Situation) -> Option<Reservable> {
        let Expression::Read(reading) = self.count.expression(situation.turn.content)? else { return None };
        let (subject, key) = reading.fact(situation)?;
        Some(Reservable::Count(subject, key, self.amount.get(situation).max(0.0)))
    }
}

impl HoldClaims {
    /// What to ask for, if all of it is to be had.
    fn wanted(&self, situation: &Situation) -> Option<ClaimSet> {
        let mut set = ClaimSet::default();
        for object in &self.objects {
            set.add_slot(situation.turn, situation.resolve(object)?.entity()?)?;
        }
        for count in &self.counts {
            set.add(situation.turn, count.wanted(situation)?)?;
        }
        Some(set)
    }
}

impl Action for HoldClaims {
    const NAME: &str = "hold_claims";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        self.objects.iter().try_for_each(|object| content.check_entity(object))?;
        self.counts.iter().try_for_each(|count| count.check(content))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.wanted(situation).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        let count_blocker = |claim: &CountClaim| {
            let text = match claim.wanted(situation) {
                Some(wanted) if situation.world().can_reserve(situation.npc(), &wanted) => return None,
                Some(Reservable::Count(subject, key, amount)) => {
                    let count = situation.world().fact(subject, key);
                    format!(
                        "it needs {amount} of `{}`, which is {count} with all that others have claimed",
                        claim.count.text()
                    )
                }
                _ => format!("`{}` has no value", claim.count.text()),
            };
            Some(Blocker::new(BlockerKind::Slot, text))
        };
        let of_slots = self.objects.iter().find_map(|object| slot_blocker(situation, object));
        of_slots.or_else(|| self.counts.iter().find_map(count_blocker))
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        match npc.claim_all(|situation| self.wanted(situation)) {
            SetStatus::Pending => Status::Running,
            SetStatus::Held => until_next_poll(npc),
            SetStatus::Refused => Status::Failed,
        }
    }
}
