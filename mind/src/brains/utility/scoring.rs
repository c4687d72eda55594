//! One round of scoring, in which every action is scored for each of its targets and the best is found.

use super::set::{ActionSet, ActionTemplate, Yield};
use super::settings::UtilityBrain;
use crate::base::Target;
use crate::definitions::Behaviour;
use crate::eval::{Knowledge, Situation, adjust};
use crate::objects::ObjectKind;
use crate::protocol::trace::{Candidate, Factor, Verdict};
use greenroom_world::{EntityId, FactKey, Name, facts};

/// An action together with the target that it would be done to, and the smart object that offers it.
#[derive(Clone, Copy)]
pub(super) struct Contender<'a> {
    pub set: &'a Name,
    pub template: &'a ActionTemplate,
    pub target: Option<Target>,
    pub object: Option<EntityId>,
}

impl Contender<'_> {
    /// Whether a running action may go on, whatever it scores.
    pub fn is_still_valid(&self, outer: &Situation) -> bool {
        /// The factor by which the range is widened, so that a target that steps just out of range doesn't end the action.
        const RANGE_MARGIN: f32 = 1.25;
        let Self { template, target, object, .. } = *self;
        let mut is_found = template.fetch.is_none() || template.yields_to != Yield::Better;
        if let Some(fetch) = template.fetch.as_ref().filter(|_| !is_found) {
            fetch.for_each(&Situation { object, ..*outer }, template.range * RANGE_MARGIN, |found| {
                is_found |= Some(found) == target
            });
        }
        is_found
            && target.into_iter().chain(object.map(Target::from)).all(|subject| outer.exists(subject))
            && self.is_allowed(outer)
    }

    /// Whether the action's conditions hold, and nobody else was first to it.
    pub fn is_allowed(&self, outer: &Situation) -> bool {
        self.is_open(outer.turn)
            && self.template.conditions.iter().all(|condition| condition.holds(&self.situation(outer)))
    }

    /// How the NPC knows the action's target.
    pub fn knowledge(&self, outer: &Situation) -> Knowledge {
        let fetching = Situation { object: self.object, ..*outer };
        match &self.template.fetch {
            Some(fetch) => fetch.knowledge(&fetching),
            None if self.object.is_some() => fetching.knowledge_of("object"),
            None => outer.knowledge,
        }
    }

    /// The situation in which the action's conditions and considerations are evaluated.
    pub fn situation<'b>(&self, outer: &Situation<'b>) -> Situation<'b> {
        let situation = outer.with_target(self.target.or(outer.target));
        Situation { object: self.object.or(outer.object), knowledge: self.knowledge(outer), ..situation }
    }

    /// What tells one contender from another.
    pub fn identity(&self) -> (FactKey, Option<Target>, Option<EntityId>) {
        (self.template.key, self.target, self.object)
    }
}

/// The state of one round of scoring.
pub(super) struct Scoring<'a, 'b> {
    situation: Situation<'b>,
    /// The action that is running, if it may go on.
    incumbent: Option<Contender<'a>>,
    pub winner: Option<Contender<'a>>,
    /// The best score so far. The running action's is multiplied by the brain's commitment.
    score_to_beat: f32,
    /// How each contender fared. It is `None` unless a trace or the inspector wants it.
    pub candidates: Option<Vec<Candidate>>,
    /// Each contender that scores above 0, with its score, if that list is wanted.
    scored: Option<Vec<(Contender<'a>, f32)>>,
}

impl<'a, 'b> Scoring<'a, 'b> {
    /// Finds the best action. The running one is scored first, so it wins ties and sets the score below which others are pruned.
    pub fn choose_best(
        brain: &'a UtilityBrain,
        situation: Situation<'b>,
        content: &'a Behaviour,
        incumbent: Option<Contender<'a>>,
        tracing: bool,
    ) -> Self {
        Self {
            situation,
            incumbent,
            winner: None,
            score_to_beat: 0.0,
            candidates: tracing.then(Vec::new),
            scored: None,
        }
        .run(brain, content)
    }

    /// Gives every contender's whole score, with none pruned, for the inspector.
    pub fn score_all(
        brain: &'a UtilityBrain,
        situation: Situation<'b>,
        content: &'a Behaviour,
        incumbent: Option<Contender<'a>>,
    ) -> Vec<Candidate> {
        // No score compares as above, at or below NaN, so nothing is pruned and nothing wins.
        let scoring = Self {
            situation,
            incumbent,
            winner: None,
            score_to_beat: f32::NAN,
            candidates: Some(Vec::new()),
            scored: None,
        };
        scoring.run(brain, content).candidates.unwrap_or_default()
    }

    /// Lists every contender that scores above 0, with its score.
    pub fn list(
        brain: &'a UtilityBrain,
        situation: Situation<'b>,
        content: &'a Behaviour,
    ) -> Vec<(Contender<'a>, f32)> {
        let scoring = Self {
            situation,
            incumbent: None,
            winner: None,
            score_to_beat: f32::NAN,
            candidates: None,
            scored: Some(Vec::new()),
        };
        scoring.run(brain, content).scored.unwrap_or_default()
    }

    #[inline]
    fn run(mut self, brain: &'a UtilityBrain, content: &'a Behaviour) -> Self {
        if let Some(incumbent) = self.incumbent {
            self.score(incumbent, None);
            self.score_to_beat *= brain.commitment;
            if incumbent.template.yields_to == Yield::HigherPriority {
                self.winner = Some(incumbent);
            }
        }
        for name in &brain.sets {
            self.score_set(content, name, None);
        }
        if brain.accepts_offers(&self.situation) {
            self.score_offers(content);
        }
        self
    }

    /// Scores the actions that are offered by the NPC itself, by what it carries, and by objects near by.
    fn score_offers(&mut self, content: &'a Behaviour) {
        let situation = self.situation;
        situation.for_each_offerer(content, content.longest_offer_range(), |id, kind| {
            for set in &kind.offers {
                self.score_set(content, set, Some((id, kind)));
            }
        });
    }

    /// Scores each action of a set for each of its targets. `offer` is the smart object that offers the set, if one does.
    fn score_set(&mut self, content: &'a Behaviour, set: &'a Name, offer: Option<(EntityId, &ObjectKind)>) {
        let situation = self.situation;
        let object = offer.map(|(id, _)| id);
        let is_full =
            offer.is_some_and(|(id, kind)| kind.has_slots() && kind.open_slots(situation.turn, id).next().is_none());
        for template in content.find::<ActionSet>(set).iter().flat_map(|set| &set.templates) {
            let contender = Contender { set, template, target: object.map(Target::from), object };
            let skipped = self.reason_to_skip(template).or(is_full.then_some(Verdict::Full));
            match &template.fetch {
                Some(fetch) if skipped.is_none() => {
                    let fetching = Situation { object, ..situation };
                    fetch.for_each(&fetching, template.range, |found| {
                        self.consider(Contender { target: Some(found), ..contender }, None)
                    });
                }
                _ => self.consider(contender, skipped),
            }
        }
    }

    /// The reason, if there is one, why an action needn't even look for targets.
    fn reason_to_skip(&self, template: &ActionTemplate) -> Option<Verdict> {
        let outranks = |running: &Contender| {
            running.template.yields_to == Yield::HigherPriority && running.template.priority >= template.priority
        };
        if !(template.detail[0]..=template.detail[1]).contains(&self.situation.fact(facts::DETAIL_LEVEL)) {
            Some(Verdict::Unfit)
        } else if self.incumbent.as_ref().is_some_and(outranks) {
            Some(Verdict::Outranked)
        } else if self.situation.is_on_cooldown(template.key, None) {
            Some(Verdict::Cooling)
        } else {
            (template.priority <= self.score_to_beat).then_some(Verdict::Pruned)
        }
    }

    /// Scores a contender, unless it is the running action, which has been scored already.
    fn consider(&mut self, contender: Contender<'a>, skipped: Option<Verdict>) {
        if self.incumbent.is_none_or(|incumbent| incumbent.identity() != contender.identity()) {
            let has_just_failed = || {
                contender.target.is_some() && self.situation.is_on_cooldown(contender.template.key, contender.target)
            };
            self.score(contender, skipped.or_else(|| has_just_failed().then_some(Verdict::Cooling)));
        }
    }

    /// Scores a contender, and makes it the winner if it is the best so far. One that comes with a `verdict` is only recorded.
    fn score(&mut self, contender: Contender<'a>, mut verdict: Option<Verdict>) {
        let Contender { template, target, .. } = contender;
        let situation = contender.situation(&self.situation);
        let is_running = self.incumbent.is_some_and(|incumbent| incumbent.identity() == contender.identity());
        let fits = || {
            is_running
                || (contender.is_open(situation.turn)
                    && template.conditions.iter().all(|condition| condition.holds(&situation))
                    && template.plan.can_start(&situation))
        };
        if verdict.is_none() && !fits() {
            verdict = Some(Verdict::Unfit);
        }

        let mut product = 1.0;
        let mut score = template.priority;
        let mut factors = Vec::new();
        for consideration in &template.considerations {
            // The adjustment rises with the product, which can only fall, so this bound never prunes the winner.
            if verdict.is_none() && score <= self.score_to_beat {
                verdict = Some(if product == 0.0 { Verdict::Scored } else { Verdict::Pruned });
            }
            if verdict.is_some() {
                break;
            }
            let input = consideration.input(&situation);
            let value = consideration.respond(input);
            product *= value;
            score = template.priority * adjust(product, template.considerations.len());
            if self.candidates.is_some() {
                factors.push(Factor::new(consideration.name(), input, value));
            }
        }
        let verdict = verdict.unwrap_or(Verdict::Scored);
        if verdict == Verdict::Scored && score > self.score_to_beat {
            self.winner = Some(contender);
            self.score_to_beat = score;
        }
        if let Some(scored) = self.scored.as_mut().filter(|_| verdict == Verdict::Scored && score > 0.0) {
            scored.push((contender, score));
        }
        if let Some(candidates) = &mut self.candidates {
            candidates.push(Candidate {
                set: contender.set.clone(),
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
