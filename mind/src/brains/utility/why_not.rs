//! Says what keeps each action of a utility node from being chosen.

use super::scoring::{Contender, Scoring};
use super::set::{ActionSet, ActionTemplate, Yield};
use super::settings::UtilityBrain;
use crate::base::Target;
use crate::eval::{Knowledge, Situation, describe_factors, score};
use crate::objects::ObjectKind;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::task::Inquiry;
use greenroom_world::{EntityId, Name, facts};

/// How a round of scoring would go now.
struct Round<'a> {
    brain: &'a UtilityBrain,
    /// The action that is running, and the slot that it runs in.
    incumbent: Option<(Contender<'a>, usize)>,
    /// Every contender that scores above 0, with the best first.
    scored: Vec<(Contender<'a>, f32)>,
}

impl UtilityBrain {
    /// Goes through the node's own sets, and then those that smart objects offer.
    pub(super) fn explain_sets(&self, incumbent: Option<(Contender, usize)>, inquiry: &mut Inquiry) {
        let situation = inquiry.situation();
        let content = situation.turn.content;
        let mut scored = Scoring::list(self, situation, content);
        scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let round = Round { brain: self, incumbent, scored };
        let templates = |set: &Name| content.find::<ActionSet>(set).into_iter().flat_map(|set| &set.templates);
        for set in &self.sets {
            for template in templates(set) {
                inquiry.branch(|inquiry| round.explain_template(set, template, &[None], inquiry));
            }
        }
        if !self.accepts_offers(&situation) {
            return;
        }
        for (name, kind) in content.all::<ObjectKind>().iter().filter(|(_, kind)| !kind.offers.is_empty()) {
            let mut offerers = Vec::new();
            situation.for_each_offerer(content, kind.range, |id, own| {
                if std::ptr::eq(own, kind) {
                    offerers.push(Some(id));
                }
            });
            for set in &kind.offers {
                for template in templates(set) {
                    inquiry.branch(|inquiry| {
                        if offerers.is_empty() {
                            inquiry.name(&template.name);
                            inquiry.add(Some(situation.offer_blocker(name, kind)));
                            inquiry.leaf(template.name.clone(), false);
                        } else {
                            round.explain_template(set, template, &offerers, inquiry);
                        }
                    });
                }
            }
        }
    }
}

impl<'a> Round<'a> {
    /// Explains an action for the one of its targets that matters most: the one that was asked about, or else the best.
    fn explain_template(
        &self,
        set: &'a Name,
        template: &'a ActionTemplate,
        offerers: &[Option<EntityId>],
        inquiry: &mut Inquiry,
    ) {
        let outer = inquiry.situation();
        inquiry.name(&template.name);
        let mut contenders = Vec::new();
        for &object in offerers {
            let contender = Contender { set, template, target: object.map(Target::from), object };
            match &template.fetch {
                Some(fetch) => fetch.for_each(&Situation { object, ..outer }, template.range, |found| {
                    contenders.push(Contender { target: Some(found), ..contender });
                }),
                None => contenders.push(contender),
            }
        }
        let asked = inquiry.findings.asked_target.map(Target::from);
        let is_own = |other: &Contender| other.template.key == template.key;
        let running = self.incumbent.map(|(running, _)| running).filter(is_own);
        let best = || self.scored.iter().map(|(contender, _)| *contender).find(is_own);
        let nearest = || contenders.iter().min_by_key(|it| it.situation(&outer).distance().to_bits()).copied();
        let of_asked = contenders.iter().find(|it| asked.is_some() && it.target == asked).copied();

        if let Some((fetch, asked)) = template.fetch.as_ref().zip(asked).filter(|_| of_asked.is_none()) {
            inquiry.branch(|inquiry| {
                inquiry.scope = inquiry.scope.with_target(asked);
                inquiry.add(Some(outer.fetch_blocker(&template.for_each, fetch, template.range, Some(asked))));
                inquiry.leaf(template.name.clone(), false);
            });
        }
        match (of_asked.or(running).or_else(best).or_else(nearest), &template.fetch) {
            (Some(contender), _) => self.explain_contender(contender, inquiry),
            (None, Some(fetch)) => {
                inquiry.add(Some(outer.fetch_blocker(&template.for_each, fetch, template.range, None)));
                inquiry.leaf(template.name.clone(), false);
            }
            (None, None) => {}
        }
    }

    fn explain_contender(&self, contender: Contender, inquiry: &mut Inquiry) {
        let outer = inquiry.situation();
        let Contender { template, target, object, .. } = contender;
        inquiry.scope.target = target.or(inquiry.scope.target);
        inquiry.scope.object = object.or(inquiry.scope.object);
        inquiry.scope.is_believed = contender.knowledge(&outer) == Knowledge::Believed;
        if let Some((_, slot)) = self.incumbent.filter(|(running, _)| running.identity() == contender.identity()) {
            return inquiry.plan(&template.plan, Some(slot));
        }

        let situation = inquiry.situation();
        let level = situation.fact(facts::DETAIL_LEVEL);
        let [lowest, highest] = template.detail;
        if !(lowest..=highest).contains(&level) {
            let text = format!("its detail level is {level}, and `detail` is from {lowest} to {highest}");
            inquiry.block(BlockerKind::Condition, text);
        }
        inquiry.add(situation.cooldown_blocker(template.key, None, "it is cooling down"));
        if let Some((body, kind)) = object.and_then(|id| situation.turn.object(id)) {
            inquiry.add(kind.slot_blocker(situation.turn, body));
        }
        if !contender.is_open(situation.turn) {
            inquiry.block(BlockerKind::Slot, "it is `first_only`, and another NPC was first");
        }
        for condition in &template.conditions {
            inquiry.require(condition);
        }
        inquiry.add(inquiry.action_blocker(&template.plan));
        if target.is_some() {
            inquiry.add(situation.cooldown_blocker(
                template.key,
                target,
                "it has failed with this target, and is left out",
            ));
        }
        inquiry.add(self.score_blocker(template, &situation));
        inquiry.plan(&template.plan, None);
    }

    fn score_blocker(&self, template: &ActionTemplate, situation: &Situation) -> Option<Blocker> {
        let own = template.priority * score(&template.considerations, situation);
        let factors = describe_factors(&template.considerations, situation);
        let label = |rival: &Contender| {
            let target = rival.target.map_or(String::new(), |it| format!(" ({})", it.label(situation.world())));
            format!("`{}`{target}", rival.template.name)
        };
        let running = self.incumbent.map(|(running, _)| running);
        let is_running = |rival: &Contender| running.is_some_and(|running| running.identity() == rival.identity());
        let appeal =
            |(rival, score): &(Contender, f32)| score * if is_running(rival) { self.brain.commitment } else { 1.0 };
        let rival =
            self.scored.iter().filter(|rival| appeal(rival) > own).max_by(|a, b| appeal(a).total_cmp(&appeal(b)));
        let text = match (running, rival) {
            _ if own <= 0.0 => format!("it scores 0{factors}"),
            (Some(running), _) if running.template.yields_to == Yield::None => {
                return Some(Blocker::new(
                    BlockerKind::Order,
                    format!("{} is running, and yields to none", label(&running)),
                ));
            }
            (Some(running), _)
                if running.template.yields_to == Yield::HigherPriority
                    && running.template.priority >= template.priority =>
            {
                format!(
                    "{} is running, and yields only to a `priority` above {}",
                    label(&running),
                    running.template.priority
                )
            }
            (_, Some((rival, score))) if is_running(rival) => {
                let commitment = self.brain.commitment;
                format!(
                    "it scores {own:.2}{factors}, and {} runs with {score:.2} times a commitment of {commitment}",
                    label(rival)
                )
            }
            (_, Some((rival, score))) => format!("it scores {own:.2}{factors}, and {} scores {score:.2}", label(rival)),
            (_, None) => return None,
        };
        Some(Blocker::new(BlockerKind::Score, text))
    }
}
