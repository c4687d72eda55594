//! Puts conditions and scores into words with the values that they read, and finds the records behind those values.

use super::condition::Condition;
use super::consideration::Consideration;
use super::expression::{Expression, Operator, is_true};
use super::fetch::Fetch;
use super::reading::Reading;
use super::situation::Situation;
use crate::base::{EntryKind, Reference, Target, TraceId};
use crate::objects::ObjectKind;
use crate::protocol::Control;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::state::Scope;
use greenroom_world::{Body, Destination, FactKey, Value};

/// The records behind the values that some expressions read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Evidence {
    /// The first record of something that the NPC perceived or was told.
    percept: Option<TraceId>,
    /// The latest change to one of the facts.
    fact_change: Option<TraceId>,
}

impl Evidence {
    pub fn add(&mut self, expression: &Expression, situation: &Situation) {
        expression.for_each_read(situation, &mut |reading| {
            self.percept = self.percept.or_else(|| reading.percept(situation));
            let change = reading.origin(situation).map(|origin| TraceId::from_parts(origin.record));
            self.fact_change = self.fact_change.max(change);
        });
    }

    /// The cause of a decision that was made because these values have just changed.
    pub fn of_change(self) -> Option<TraceId> {
        self.percept.or(self.fact_change)
    }

    /// The cause of a decision that only had to allow for these values. That is the `enclosing` decision, unless the NPC is on its
    /// own business and the values are newer.
    pub fn or_enclosing(self, enclosing: Option<TraceId>, scope: &Scope, situation: &Situation) -> Option<TraceId> {
        let is_at_root = enclosing == situation.turn.me.notes.as_ref().and_then(|notes| notes.brain_start);
        let is_news =
            |change: &TraceId| is_at_root || enclosing.is_none_or(|enclosing| change.frame() >= enclosing.frame());
        self.of_change().filter(|change| scope.control == Control::Brain && is_news(change)).or(enclosing)
    }

    pub fn percept(self) -> Option<TraceId> {
        self.percept
    }
}

impl Expression {
    /// Visits the names that an evaluation reads, which leaves out the side of an `and` or an `or` that doesn't matter.
    pub fn for_each_read<'a>(&'a self, situation: &Situation, visit: &mut dyn FnMut(&'a Reading)) {
        match self {
            Self::Constant(_) => {}
            Self::Read(reading) => visit(reading),
            Self::Unary(_, operand) => operand.for_each_read(situation, visit),
            Self::Binary(operator @ (Operator::And | Operator::Or), sides) => {
                sides[0].for_each_read(situation, visit);
                if is_true(sides[0].number(situation)) == (*operator == Operator::And) {
                    sides[1].for_each_read(situation, visit);
                }
            }
            Self::Binary(_, sides) | Self::Same(sides) => {
                for side in sides.iter() {
                    side.for_each_read(situation, visit);
                }
            }
        }
    }
}

impl Reading {
    /// The name with its value and where that comes from, such as `health is 0.2, set by game at 3.1 s`. `None` if that says no more
    /// than a test of this name alone does.
    fn describe(&self, situation: &Situation, is_alone: bool) -> Option<String> {
        let world = situation.world();
        let value = self.value(situation).filter(|value| value.is_finite());
        let source = match (self.belief(situation), self.origin(situation)) {
            (Some(None), _) => ", as it has seen nothing of that".to_owned(),
            (Some(Some(belief)), _) => match belief.told_by {
                Some(teller) => format!(", as {} told it at {:.1} s", world.name_or_id(teller), belief.time),
                None => format!(", as it last saw at {:.1} s", belief.time),
            },
            (None, Some(origin)) => format!(", set by {} at {:.1} s", origin.by, origin.time),
            (None, None) => String::new(),
        };
        let is_plain = |value: &Value| self.kind == EntryKind::FLAG || *value == Value::Number(0.0);
        if is_alone && source.is_empty() && value.as_deref().is_none_or(is_plain) {
            return None;
        }
        Some(match value {
            Some(value) => format!("{} is {}{source}", self.text, value.label(world)),
            None => format!("{} has no value{source}", self.text),
        })
    }
}

impl Condition {
    /// The condition in words, with whether it holds and the values that it reads.
    pub fn describe(&self, situation: &Situation) -> String {
        self.describe_as(if self.holds(situation) { "holds" } else { "doesn't hold" }, situation)
    }

    pub(crate) fn describe_as(&self, verdict: &str, situation: &Situation) -> String {
        let is_alone = matches!(self.expression, Expression::Read(_));
        let mut values: Vec<String> = Vec::new();
        self.expression.for_each_read(situation, &mut |reading| {
            let value = reading.describe(situation, is_alone).filter(|value| !values.contains(value));
            values.extend(value);
        });
        let values = if values.is_empty() { String::new() } else { format!(" ({})", values.join("; ")) };
        format!("`{}` {verdict}{values}", self.text)
    }
}

impl Consideration {
    /// The input, its value and what that scores, such as `hunger 0.30 gives 0.09`.
    pub fn describe(&self, situation: &Situation) -> String {
        let input = self.input(situation);
        if input.is_nan() {
            return format!("`{}` has no value", self.name());
        }
        let [low, high] = self.range();
        format!("`{}` is {input:.2} in the range {low} to {high}, which gives {:.2}", self.name(), self.respond(input))
    }
}

/// The considerations behind a score, in brackets. If one rules the score out, only that is given.
pub(crate) fn describe_factors(considerations: &[Consideration], situation: &Situation) -> String {
    let factors: Vec<String> = match considerations.iter().find(|it| it.value(situation) == 0.0) {
        Some(veto) => vec![veto.describe(situation)],
        None => considerations.iter().map(|it| it.describe(situation)).collect(),
    };
    if factors.is_empty() { String::new() } else { format!(" ({})", factors.join("; ")) }
}

impl Situation<'_> {
    /// A blocker if an action's argument stands for nothing now. It is for [`Action::why_not`](crate::Action::why_not).
    pub fn missing(&self, reference: &Reference) -> Option<Blocker> {
        let text = match reference {
            _ if self.locate(reference).is_some() => return None,
            Reference::Named(name) if self.resolve(reference).is_some() => format!("it doesn't know where `{name}` is"),
            Reference::Named(name) => format!("`{name}` stands for nothing"),
            _ => "its target is gone".to_owned(),
        };
        Some(Blocker::new(BlockerKind::Target, text))
    }

    /// A blocker if the NPC has no threat to act on.
    pub(crate) fn missing_threat(&self) -> Option<Blocker> {
        self.threat().is_none().then(|| Blocker::new(BlockerKind::Target, "it has no threat and no `enemy`"))
    }

    /// A blocker that says `what`, and for how long, if a cooldown is running.
    pub(crate) fn cooldown_blocker(&self, key: FactKey, target: Option<Target>, what: &str) -> Option<Blocker> {
        let tasks = &self.state()?.task_state;
        let left = tasks.cooldown_end(key, target) - tasks.now(self.turn);
        let is_running = self.is_on_cooldown(key, target) && left.is_finite();
        is_running.then(|| Blocker::new(BlockerKind::Cooldown, format!("{what}, for another {left:.1} s")))
    }

    /// Why the fetcher that content calls `name` finds nothing, or doesn't find the target that was `asked` about.
    pub(crate) fn fetch_blocker(&self, name: &str, fetch: &Fetch, range: f32, asked: Option<Target>) -> Blocker {
        const FAR: f32 = 500.0;
        let distance = |target: &Target| self.with_target(Some(*target)).distance();
        let mut beyond = Vec::new();
        fetch.for_each(self, FAR, |found| {
            beyond.extend(Some(found).filter(|found| asked.is_none_or(|asked| asked == *found)))
        });
        let whom = asked.map_or("nothing".into(), |asked| format!("no {}", asked.label(self.world())));
        let text = match beyond.into_iter().min_by_key(|target| distance(target).to_bits()) {
            Some(nearest) => {
                let label = nearest.label(self.world());
                format!(
                    "`{name}` finds {whom} within its `range` of {range} m, and {label} is {:.1} m away",
                    distance(&nearest)
                )
            }
            None => format!("`{name}` finds {whom}"),
        };
        Blocker::new(BlockerKind::Target, text)
    }

    /// Why no smart object of the kind called `name` offers the NPC anything.
    pub(crate) fn offer_blocker(&self, name: &str, kind: &ObjectKind) -> Blocker {
        const FAR: f32 = 500.0;
        let here = self.body().position;
        let is_of_kind = |body: &&Body| self.turn.object(body.id).is_some_and(|(_, own)| std::ptr::eq(own, kind));
        let nearest = self
            .world()
            .objects_near(here, FAR)
            .filter(is_of_kind)
            .min_by_key(|body| body.position.distance(here).to_bits());
        let text = match nearest.map(|body| (self.world().name_or_id(body.id), body.position.distance(here))) {
            Some((object, distance)) if distance > kind.range => {
                format!("a `{name}` offers it within {} m, and {object} is {distance:.1} m away", kind.range)
            }
            Some((object, _)) => format!("a `{name}` offers it only once it is seen, and {object} hasn't been"),
            None => format!("a `{name}` offers it, and there is none within {FAR} m"),
        };
        Blocker::new(BlockerKind::Target, text)
    }

    /// A blocker if the level keeps the NPC from walking to a destination.
    pub(crate) fn path_blocker(&self, goal: &Destination) -> Option<Blocker> {
        let obstruction = self.state()?.locomotion.obstruction(self.turn, self.body().position, goal)?;
        Some(Blocker::new(BlockerKind::Path, obstruction))
    }
}
