//! One round of scoring.

use super::Chooser;
use super::set::{Template, Yield};
use crate::action::{Plan, PlanBody};
use crate::score::adjust;
use crate::trace::{Candidate, Factor, Verdict};
use crate::{Situation, Target, objects::ObjectKind};
use greenroom_world::{EntityId, FactKey, Name, facts};

/// An action with what it would be done to.
#[derive(Clone, Copy)]
pub(super) struct Entrant<'a> {
    pub set: &'a Name,
    pub template: &'a Template,
    pub target: Option<Target>,
    pub object: Option<EntityId>,
}

impl Entrant<'_> {
    /// Whether a running action may go on, whatever it scores.
    pub fn still_stands(&self, outer: &Situation) -> bool {
        /// A target that steps just out of range doesn't end it.
        const LEEWAY: f32 = 1.25;
        let Self { template, target, object, .. } = *self;
        let mut is_found = template.fetch.is_none() || template.yields_to != Yield::Better;
        if let Some(fetch) = template.fetch.as_ref().filter(|_| !is_found) {
            fetch.for_each(&Situation { object, ..*outer }, template.range * LEEWAY, |it| {
                is_found |= Some(it) == target
            });
        }
        is_found
            && target.into_iter().chain(object.map(Target::from)).all(|it| outer.exists(it))
            && template.conditions.iter().all(|condition| condition.holds(&self.situation(outer)))
    }

    fn situation<'b>(&self, outer: &Situation<'b>) -> Situation<'b> {
        Situation { object: self.object.or(outer.object), ..*outer }.with_target(self.target.or(outer.target))
    }
    fn identity(&self) -> (FactKey, Option<Target>, Option<EntityId>) {
        (self.template.key, self.target, self.object)
    }
}

pub(super) struct Contest<'a, 'b> {
    situation: Situation<'b>,
    incumbent: Option<Entrant<'a>>,
    pub winner: Option<Entrant<'a>>,
    /// The score to beat.
    bar: f32,
    /// How each entrant fared, if anyone listens.
    pub sheet: Option<Vec<Candidate>>,
}

/// Whether a plan is a utility node with nothing to choose.
pub(crate) fn has_no_choice(plan: &Plan, situation: &Situation) -> bool {
    matches!(&plan.body, PlanBody::Utility(chooser) if Contest::hold(chooser, *situation, situation.turn.rules, None, false).winner.is_none())
}

impl<'a, 'b> Contest<'a, 'b> {
    /// The running action goes first, so it wins ties and sets the bar for pruning.
    pub fn hold(
        chooser: &'a Chooser,
        situation: Situation<'b>,
        rules: &'a crate::Behaviour,
        incumbent: Option<Entrant<'a>>,
        tracing: bool,
    ) -> Self {
        Self { situation, incumbent, winner: None, bar: 0.0, sheet: tracing.then(Vec::new) }.run(chooser, rules)
    }

    /// Every entrant's whole score, with none pruned.
    pub fn survey(
        chooser: &'a Chooser,
        situation: Situation<'b>,
        rules: &'a crate::Behaviour,
        incumbent: Option<Entrant<'a>>,
    ) -> Vec<Candidate> {
        // No score is ever at or below a bar of NaN, and none is above it.
        let contest = Self { situation, incumbent, winner: None, bar: f32::NAN, sheet: Some(Vec::new()) };
        contest.run(chooser, rules).sheet.unwrap_or_default()
    }

    #[inline]
    fn run(self, chooser: &'a Chooser, rules: &'a crate::Behaviour) -> Self {
        let (situation, incumbent, mut contest) = (self.situation, self.incumbent, self);
        if let Some(incumbent) = incumbent {
            contest.score(incumbent, None);
            contest.bar *= chooser.commitment;
            if incumbent.template.yields_to == Yield::HigherPriority {
                contest.winner = Some(incumbent);
            }
        }
        for name in &chooser.sets {
            contest.enter_set(rules, name, None);
        }
        if chooser.hears_offers(&situation) {
            contest.hear_offers(rules);
        }
        contest
    }

    /// From the NPC itself, from what it carries, and from objects near by.
    fn hear_offers(&mut self, rules: &'a crate::Behaviour) {
        let (turn, me) = (self.situation.turn, self.situation.body());
        let carried = turn.world.value(me.id, facts::CARRYING).map_or(&[][..], |list| list.items());
        let own = carried.iter().filter_map(|item| Target::from_value(item)?.entity()).chain([me.id]);
        let near = (rules.longest_offer() > 0.0).then(|| turn.world.objects_near(me.position, rules.longest_offer()));
        let near = near.into_iter().flatten().filter(|body| !own.clone().any(|id| id == body.id));
        for (id, is_at_hand) in own.clone().map(|id| (id, true)).chain(near.map(|body| (body.id, false))) {
            let Some((body, kind)) = rules.object_in(turn.world, id) else { continue };
            if is_at_hand || (kind.range > 0.0 && body.position.distance(me.position) <= kind.range) {
                kind.offers.iter().for_each(|set| self.enter_set(rules, set, Some((id, kind))));
            }
        }
    }

    fn enter_set(&mut self, rules: &'a crate::Behaviour, set: &'a Name, offer: Option<(EntityId, &ObjectKind)>) {
        let (situation, object) = (self.situation, offer.map(|(id, _)| id));
        let is_full =
            offer.is_some_and(|(id, kind)| kind.has_slots() && kind.open_slots(situation.turn, id).next().is_none());
        for template in rules.action_set(set).iter().flat_map(|set| &set.templates) {
            let entrant = Entrant { set, template, target: object.map(Target::from), object };
            let bar = self.barred(template).or(is_full.then_some(Verdict::Full));
            match &template.fetch {
                Some(fetch) if bar.is_none() => {
                    let asking = Situation { object, ..situation };
                    fetch.for_each(&asking, template.range, |it| {
                        self.enter(Entrant { target: Some(it), ..entrant }, None)
                    });
                }
                _ => self.enter(entrant, bar),
            }
        }
    }

    /// Why an action needn't even look for targets.
    fn barred(&self, template: &Template) -> Option<Verdict> {
        let outranks =
            |it: &Entrant| it.template.yields_to == Yield::HigherPriority && it.template.priority >= template.priority;
        if !(template.detail[0]..=template.detail[1]).contains(&self.situation.fact(facts::DETAIL_LEVEL)) {
            Some(Verdict::Unfit)
        } else if self.incumbent.as_ref().is_some_and(outranks) {
            Some(Verdict::Outranked)
        } else if self.situation.is_cooling(template.key, None) {
            Some(Verdict::Cooling)
        } else {
            (template.priority <= self.bar).then_some(Verdict::Pruned)
        }
    }

    fn enter(&mut self, entrant: Entrant<'a>, bar: Option<Verdict>) {
        if self.incumbent.is_none_or(|incumbent| incumbent.identity() != entrant.identity()) {
            let has_just_failed =
                || entrant.target.is_some() && self.situation.is_cooling(entrant.template.key, entrant.target);
            self.score(entrant, bar.or_else(|| has_just_failed().then_some(Verdict::Cooling)));
        }
    }

    fn score(&mut self, entrant: Entrant<'a>, mut verdict: Option<Verdict>) {
        let (Entrant { template, target, .. }, situation) = (entrant, entrant.situation(&self.situation));
        let is_running = self.incumbent.is_some_and(|incumbent| incumbent.identity() == entrant.identity());
        let fits = || {
            is_running
                || (template.conditions.iter().all(|it| it.holds(&situation)) && template.plan.can_start(&situation))
        };
        verdict = verdict.or_else(|| (!fits()).then_some(Verdict::Unfit));

        let (mut product, mut score, mut factors) = (1.0, template.priority, Vec::new());
        for consideration in &template.considerations {
            // The adjustment rises with the product, which can only fall, so this bound never prunes the winner.
            verdict = verdict.or((score <= self.bar).then_some(if product == 0.0 {
                Verdict::Scored
            } else {
                Verdict::Pruned
            }));
            if verdict.is_some() {
                break;
            }
            let input = consideration.input(&situation);
            let value = consideration.respond(input);
            product *= value;
            score = template.priority * adjust(product, template.considerations.len());
            if self.sheet.is_some() {
                factors.push(Factor::new(consideration.name(), input, value));
            }
        }
        let verdict = verdict.unwrap_or(Verdict::Scored);
        if verdict == Verdict::Scored && score > self.bar {
            (self.winner, self.bar) = (Some(entrant), score);
        }
        if let Some(sheet) = &mut self.sheet {
            sheet.push(Candidate {
                set: entrant.set.clone(),
                action: template.name.clone(),
                target: target.map(|target| target.label(situation.world())),
                priority: template.priority,
                verdict,
                score: matches!(verdict, Verdict::Scored | Verdict::Pruned).then_some(score),
                running: is_running,
                factors,
            });
        }
    }
}
