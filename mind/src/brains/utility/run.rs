//! Utility as a [`Brain`].

use super::scoring::{Contender, Scoring};
use super::set::{ActionSet, Yield};
use super::settings::UtilityBrain;
use crate::base::{PayloadError, TIME_EPSILON, Target, TraceId};
use crate::definitions::Behaviour;
use crate::eval::{Evidence, Knowledge, Situation};
use crate::protocol::trace::Detail;
use crate::protocol::{NodeStatus, Outcome, Status};
use crate::records::{ChoiceRecord, SlotRecord, UtilityRecord, WorkRecord};
use crate::state::Scope;
use crate::task::{Brain, BrainContext, BrainState, BrainView, Inquiry, Plan};
use greenroom_world::{EntityId, FactKey, Name};

/// How long an action that failed is left out for that target, so that the next best gets a go. Seconds.
const RETRY_AFTER: f32 = 2.0;
/// The slot that the chosen action runs in.
const SLOT: usize = 0;
/// How many of the best scores the inspector shows.
const SCORES_SHOWN: usize = 12;

/// What one NPC has chosen.
#[derive(Clone)]
pub(crate) struct UtilityState {
    choice: Option<Chosen>,
    /// When the actions are next scored.
    next_round: f64,
}

/// An action and its target. It is held by name, so that a reload changes its scores while it runs.
#[derive(Clone, Debug)]
struct Chosen {
    set: Name,
    key: FactKey,
    target: Option<Target>,
    object: Option<EntityId>,
    /// While the NPC waits to learn whether it was first, the trace record of its choice.
    pending: Option<TraceId>,
    /// Whether the NPC has lost its target to another, and waits to learn which of the rest it has won.
    is_contested: bool,
}

impl Default for UtilityState {
    fn default() -> Self {
        Self { choice: None, next_round: f64::NEG_INFINITY }
    }
}

impl UtilityState {
    /// The chosen action, as the content has it now.
    fn chosen<'a>(&self, content: &'a Behaviour) -> Option<Contender<'a>> {
        let choice = self.choice.as_ref()?;
        let (set, actions) = content.all::<ActionSet>().get_key_value(&choice.set)?;
        let template = actions.templates.iter().find(|template| template.key == choice.key)?;
        Some(Contender { set, template, target: choice.target, object: choice.object })
    }

    /// Starts the chosen action on the object whose slot the NPC has won. Returns whether there is one.
    fn take_what_was_won(&mut self, npc: &mut BrainContext) -> bool {
        let npc_context = &mut **npc;
        let won = npc_context.state.task_state.claims.keep_won(&npc_context.turn, npc_context.progress.serial);
        let Some((choice, won)) = self.choice.as_mut().zip(won) else { return false };
        if choice.object.map(Target::from) == choice.target {
            choice.object = Some(won);
        }
        choice.target = Some(won.into());
        choice.is_contested = false;
        let action = self.chosen(npc.content()).map(|chosen| chosen.template.name.clone());
        let outer = npc.scope();
        let cause = npc.turn.trace(outer.cause, Some(won), |names| Detail::Choice {
            npc: names.me(),
            action,
            target: Some(names.of(won)),
            candidates: Vec::new(),
            reasons: vec!["others took the slots of its first target".to_owned()],
        });
        self.start_chosen(npc, cause);
        true
    }

    fn start_chosen(&mut self, npc: &mut BrainContext, cause: TraceId) {
        let Some((chosen, choice)) = self.chosen(npc.content()).zip(self.choice.as_mut()) else { return };
        choice.pending = None;
        let outer = npc.scope();
        let is_believed = chosen.knowledge(&npc.situation()) == Knowledge::Believed;
        let target = chosen.target.or(outer.target);
        if is_believed && let Some(entity) = target.and_then(Target::entity) {
            npc.state.perception.memories.keep(entity);
        }
        let scope = Scope { target, is_believed, object: chosen.object.or(outer.object), cause: Some(cause), ..outer };
        npc.start_plan(SLOT, 0, &chosen.template.plan, scope);
    }
}

impl Brain for UtilityBrain {
    type State = UtilityState;

    fn tick(&self, state: &mut UtilityState, npc: &mut BrainContext) -> Status {
        if state.choice.as_ref().is_some_and(|choice| choice.is_contested) && !state.take_what_was_won(npc) {
            return Status::Failed;
        }
        // A round that falls due while the action forbids interruption is held at the first chance.
        let has_lapsed = || state.chosen(npc.content()).is_some_and(|chosen| !chosen.is_allowed(&npc.situation()));
        if npc.was_interruptible() && (npc.time() + TIME_EPSILON >= state.next_round || has_lapsed()) {
            // The jitter keeps NPCs that were spawned together from all thinking in one frame.
            state.next_round = npc.time() + f64::from(self.every * npc.rng().between(0.75, 1.25));
            self.choose(state, npc);
        }
        if let Some(choice) = state.choice.as_ref().and_then(|choice| choice.pending) {
            // The release of an earlier holder can undo the claims that were made in the same frame.
            let unclaimed = state.chosen(npc.content()).filter(|chosen| !chosen.is_claimed_by_me(&npc.turn));
            if let Some(chosen) = unclaimed.filter(|chosen| chosen.is_open(&npc.turn)) {
                chosen.claim(&mut npc.turn);
            }
            if unclaimed.is_some() || choice.frame() == u64::from(npc.world().frame() as u32) {
                npc.sleep_until(npc.time());
                return Status::Running;
            }
            state.start_chosen(npc, choice);
        }
        let status = npc.poll_child(SLOT);
        if status == Status::Failed && self.ask_for_another(state, npc) {
            return Status::Running;
        }
        npc.sleep_until(if npc.is_child_interruptible(SLOT) { state.next_round } else { f64::INFINITY });
        status
    }

    fn plan<'a>(&'a self, _: usize, state: &UtilityState, content: &'a Behaviour) -> Option<&'a Plan> {
        state.chosen(content).map(|contender| &contender.template.plan)
    }

    fn stop(&self, state: &mut UtilityState, npc: &mut BrainContext, outcome: Outcome) {
        let chosen = state.chosen(npc.content());
        if let Some(chosen) = chosen {
            // An occurrence often starts a purpose, which then breaks off the very action that raised it.
            let is_done = outcome == Outcome::Succeeded || npc.state.task_state.has_raised;
            chosen.release(&mut npc.turn, is_done);
        }
        npc.release_claims();
        match chosen {
            Some(Contender { template, target, .. }) if outcome == Outcome::Failed => {
                npc.start_cooldown(template.key, target, RETRY_AFTER)
            }
            Some(Contender { template, .. }) => npc.start_cooldown(template.key, None, template.cooldown),
            None => {}
        }
        state.choice = None;
    }

    fn has_work(&self, situation: &Situation) -> bool {
        Scoring::choose_best(self, *situation, situation.turn.content, None, false).winner.is_some()
    }

    fn caption(&self) -> Option<Name> {
        let sets: Vec<&str> = self.sets.iter().map(Name::as_str).collect();
        Some(format!("utility: {}", sets.join(", ")).into())
    }

    /// Shows what it has chosen, and how the best few actions would fare in a round held now.
    fn describe(&self, state: &UtilityState, view: &mut BrainView) {
        let situation = view.situation();
        let incumbent = state.chosen(situation.turn.content);
        let mut scores = Scoring::score_all(self, situation, situation.turn.content, incumbent);
        scores.sort_by(|a, b| {
            b.running.cmp(&a.running).then(b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)))
        });
        view.outline.scores.extend(scores.into_iter().take(SCORES_SHOWN));
        if let Some(contender) = incumbent
            && view.running_child(SLOT).is_some()
        {
            let target =
                contender.target.map_or(String::new(), |target| format!(" ({})", target.label(situation.world())));
            view.row(0, format!("{}{target}", contender.template.name), NodeStatus::Running);
            view.child(1, SLOT);
        }
    }

    fn explain(&self, state: Option<&UtilityState>, inquiry: &mut Inquiry) {
        let chosen = state.and_then(|state| state.chosen(inquiry.situation().turn.content));
        self.explain_sets(chosen.map(|chosen| (chosen, SLOT)), inquiry);
    }
}

impl UtilityBrain {
    /// If the action has failed because others took its target's slots, asks for the best other target that is free.
    fn ask_for_another(&self, state: &mut UtilityState, npc: &mut BrainContext) -> bool {
        let lost = state.chosen(npc.content()).filter(|it| !it.template.first_only && it.has_lost_its_slot(&npc.turn));
        let slots = lost.map(|lost| lost.alternatives(self, npc.situation())).unwrap_or_default();
        let Some(choice) = state.choice.as_mut().filter(|_| !slots.is_empty()) else { return false };
        choice.is_contested = true;
        npc.stop_child(SLOT, Outcome::Failed);
        npc.release_claims();
        let npc = &mut **npc;
        npc.state.task_state.claims.ask_for_first_of(&mut npc.turn, npc.progress.serial, slots);
        true
    }

    /// Traces a change of action. The round is held again with its scores kept, because most rounds change nothing.
    #[cold]
    fn trace_choice(&self, incumbent: Option<Contender>, npc: &mut BrainContext) -> TraceId {
        let outer = npc.situation();
        let Scoring { winner, candidates, .. } = Scoring::choose_best(self, outer, npc.content(), incumbent, true);
        let mut evidence = Evidence::default();
        let mut reasons = Vec::new();
        if let Some(winner) = winner {
            let situation = winner.situation(&outer);
            for condition in &winner.template.conditions {
                evidence.add(&condition.expression, &situation);
                reasons.push(condition.describe(&situation));
            }
            for consideration in &winner.template.considerations {
                evidence.add(consideration.expression(), &situation);
            }
        }
        let scope = npc.scope();
        let cause = evidence.or_enclosing(scope.cause, &scope, &outer);
        let target = winner.and_then(|winner| winner.target);
        let label = target.map(|target| target.label(npc.world()));
        npc.turn.trace(cause, target.and_then(Target::entity), |names| Detail::Choice {
            npc: names.me(),
            action: winner.map(|winner| winner.template.name.clone()),
            target: label,
            candidates: candidates.unwrap_or_default(),
            reasons,
        })
    }

    /// Scores the actions, and changes over to the best if that isn't the one that runs.
    fn choose(&self, state: &mut UtilityState, npc: &mut BrainContext) {
        let content = npc.content();
        let situation = npc.situation();
        let incumbent = state.chosen(content).filter(|contender| contender.is_still_valid(&situation));
        if incumbent.is_some_and(|contender| contender.template.yields_to == Yield::None) {
            return;
        }
        let winner = Scoring::choose_best(self, situation, content, incumbent, false).winner;
        let running = state.choice.as_ref().map(|choice| (choice.key, choice.target, choice.object));
        if winner.map(|winner| (winner.template.key, winner.target, winner.object)) == running {
            return;
        }

        let target = winner.and_then(|winner| winner.target);
        let cause = if npc.turn.out.tracing { self.trace_choice(incumbent, npc) } else { npc.turn.me.next_id() };
        self.stop(state, npc, Outcome::Cancelled);
        npc.stop_child(SLOT, Outcome::Cancelled);
        let Some(winner) = winner else { return };
        let Contender { set, template, object, .. } = winner;
        state.choice = Some(Chosen {
            set: set.clone(),
            key: template.key,
            target,
            object,
            pending: Some(cause),
            is_contested: false,
        });
        if template.first_only {
            npc.state.task_state.has_raised = false;
            winner.claim(&mut npc.turn);
        } else {
            state.start_chosen(npc, cause);
        }
    }
}

/// Utility has a record of its own in saves, because JSON can't hold the time "never".
impl BrainState for UtilityState {
    fn record(&self, slots: Vec<SlotRecord>) -> Result<WorkRecord, PayloadError> {
        let choice = self.choice.clone().map(|Chosen { set, key, target, object, pending, is_contested }| {
            ChoiceRecord { set, key, target, object, pending, is_contested }
        });
        let task = slots.into_iter().find_map(|(_, task)| task);
        Ok(WorkRecord::Utility(Box::new(UtilityRecord { choice, task, next_round: self.next_round })))
    }

    fn restore(record: &WorkRecord) -> Option<Self> {
        let WorkRecord::Utility(record) = record else { return None };
        let choice = record.choice.clone().map(|ChoiceRecord { set, key, target, object, pending, is_contested }| {
            Chosen { set, key, target, object, pending, is_contested }
        });
        Some(Self { choice, next_round: record.next_round })
    }
}
