//! Goes through all that a plan could do, and gathers what keeps each thing from running.

use super::children::Children;
use super::plan::{Plan, PlanBody};
use super::running::Task;
use crate::eval::{Condition, Reading, Situation};
use crate::perception::{Observer, SightScale};
use crate::protocol::Turn;
use crate::protocol::trace::{Alternative, Blocker, BlockerKind};
use crate::state::{NpcState, Scope};
use greenroom_world::{Attitude, Body, BodyKind, Destination, EntityId, Name};
use std::fmt;

/// The most alternatives that are gathered.
const MAX_ALTERNATIVES: usize = 4096;
/// A failure that is older than this no longer explains anything. Seconds.
const FAILURE_TIME: f64 = 10.0;
/// Whoever might have been the NPC's enemy is looked for this far away. Metres.
const SUSPECT_RANGE: f32 = 100.0;

/// All that an [`Inquiry`] has found, and where it has got to.
pub(crate) struct Findings<'a> {
    pub turn: &'a Turn<'a>,
    pub state: &'a NpcState,
    pub sight_scale: &'a SightScale<'a>,
    /// Whether paths are searched for and rays are cast. A sample for the inspector does without.
    pub is_thorough: bool,
    /// The entity that the question names, which is then preferred as a target.
    pub asked_target: Option<EntityId>,
    pub alternatives: Vec<Alternative>,
    path: Vec<Name>,
    blockers: Vec<Blocker>,
    /// What stops an alternative that nothing else does.
    last_resorts: Vec<Blocker>,
}

/// Where a [`Brain`](super::Brain) says what keeps each of its plans from running.
///
/// Names and blockers pile up, and apply to every plan that is gone into afterwards, until their [`branch`](Self::branch) ends.
pub struct Inquiry<'a, 'b> {
    pub(crate) findings: &'b mut Findings<'a>,
    /// The brain's children, if it is running.
    pub(super) children: Option<&'b Children>,
    pub(crate) scope: Scope,
}

impl<'a> Findings<'a> {
    pub fn new(turn: &'a Turn<'a>, state: &'a NpcState, sight_scale: &'a SightScale<'a>) -> Self {
        Self {
            turn,
            state,
            sight_scale,
            is_thorough: false,
            asked_target: None,
            alternatives: Vec::new(),
            path: Vec::new(),
            blockers: Vec::new(),
            last_resorts: Vec::new(),
        }
    }

    /// Begins with the plan of one who can have control.
    pub fn inquire(&mut self, scope: Scope) -> Inquiry<'a, '_> {
        Inquiry { findings: self, children: None, scope }
    }

    pub fn observer(&self) -> Observer<'a> {
        let enemy = self.state.perception.enemy.map(|enemy| enemy.id);
        Observer { turn: self.turn, settings: &self.state.settings.perception, scale: self.sight_scale, enemy }
    }

    /// Why the NPC has no enemy in sight, going by whoever is most likely to have been meant.
    fn enemy_blocker(&self) -> Option<Blocker> {
        let Turn { world, body: me, .. } = *self.turn;
        let perception = &self.state.perception;
        if perception.enemy.is_some_and(|enemy| enemy.visible) {
            return None;
        }
        let observer = self.observer();
        let rank = |body: &&Body| {
            let is_friend = world.factions().attitude(me.faction, body.faction) == Attitude::Friendly;
            let is_harmless = observer.hostility_blocker(body).is_some();
            (is_harmless, body.kind != BodyKind::Player, is_friend, body.position.distance(me.position).to_bits())
        };
        let nearest = || {
            let near = world.near(me.position, SUSPECT_RANGE).chain(world.players());
            near.filter(|body| body.id != me.id && matches!(body.kind, BodyKind::Npc | BodyKind::Player))
                .min_by_key(rank)
        };
        let asked = self.asked_target.or(perception.enemy.map(|enemy| enemy.id)).and_then(|id| world.body(id));
        let suspect = asked.filter(|body| body.kind != BodyKind::Prop).or_else(nearest)?;
        observer.hostility_blocker(suspect).or_else(|| perception.noticing_blocker(&observer, suspect))
    }

    /// What lies behind a reading that is false or has no value.
    fn blocker_behind(&self, reading: &Reading, situation: &Situation) -> Option<Blocker> {
        let terrain = situation.world().terrain();
        match reading.text.split(['(', '.']).next()? {
            "enemy" | "enemy_visible" | "time_since_seen" | "suspicion" | "glimpse" | "alert_level" => {
                self.enemy_blocker()
            }
            "target" | "target_distance" | "distance" if situation.target.is_none() => self.enemy_blocker(),
            "reachable" | "walking_distance" => {
                situation.path_blocker(&Destination::new(reading.subject(situation)?.target_position()?, 0.0))
            }
            "in_line" => {
                let from = if reading.text.contains('(') {
                    reading.subject(situation)?.target_spot()?
                } else {
                    situation.reference_spot()
                };
                let obstruction = terrain.sight_obstruction(from.eye, situation.target_spot()?.eye)?;
                Some(Blocker::new(BlockerKind::Sight, format!("the ray hits {obstruction}")))
            }
            "hostile" => {
                self.observer().hostility_blocker(situation.world().body(reading.subject(situation)?.target()?)?)
            }
            _ => None,
        }
    }
}

impl<'a> Inquiry<'a, '_> {
    /// The NPC as the brain's conditions see it now.
    pub fn situation(&self) -> Situation<'a> {
        Situation::new(self.findings.turn, self.findings.state, Some(&self.scope))
    }

    /// The number of the plan that is running in a slot.
    pub fn running_child(&self, slot: usize) -> Option<usize> {
        let children = self.children?;
        children.task(slot).map(|_| children.0[slot].number.into())
    }

    /// Calls `visit`, and then drops the names and the blockers that it has added.
    pub fn branch(&mut self, visit: impl FnOnce(&mut Self)) {
        let Findings { path, blockers, last_resorts, .. } = &*self.findings;
        let lengths = [path.len(), blockers.len(), last_resorts.len()];
        let scope = self.scope;
        if self.findings.alternatives.len() < MAX_ALTERNATIVES {
            visit(self);
        }
        self.scope = scope;
        self.findings.path.truncate(lengths[0]);
        self.findings.blockers.truncate(lengths[1]);
        self.findings.last_resorts.truncate(lengths[2]);
    }

    /// Adds a name by which what follows can be asked about, such as that of a state.
    pub fn name(&mut self, name: impl Into<Name>) {
        self.findings.path.push(name.into());
    }

    /// Adds something that stops what follows.
    pub fn block(&mut self, kind: BlockerKind, text: impl Into<String>) {
        self.add(Some(Blocker::new(kind, text)));
    }

    /// Adds a blocker with the condition's values, unless the condition holds. Returns whether it does.
    pub fn require(&mut self, condition: &Condition) -> bool {
        let holds = condition.holds(&self.situation());
        if !holds {
            self.add(Some(self.condition_blocker(condition)));
        }
        holds
    }

    /// Goes into one of the brain's plans. `slot` is where that is running, if it is.
    pub fn plan(&mut self, plan: &Plan, slot: Option<usize>) {
        self.plan_with_task(plan, slot.and_then(|slot| self.children?.task(slot)));
    }

    pub(crate) fn add(&mut self, blocker: Option<Blocker>) {
        let blockers = &mut self.findings.blockers;
        let blocker = blocker.filter(|blocker| !blockers.contains(blocker));
        blockers.extend(blocker);
    }

    /// Like [`block`](Self::block), for something that counts only where nothing further down stops an alternative.
    pub(crate) fn block_as_last_resort(&mut self, kind: BlockerKind, text: impl Into<String>) {
        self.findings.last_resorts.push(Blocker::new(kind, text));
    }

    pub(crate) fn condition_blocker(&self, condition: &Condition) -> Blocker {
        let situation = self.situation();
        let mut behind = None;
        if self.findings.is_thorough {
            condition.expression.for_each_read(&situation, &mut |reading| {
                if behind.is_none() && !crate::eval::is_true(reading.number(&situation)) {
                    behind = self.findings.blocker_behind(reading, &situation);
                }
            });
        }
        let text = condition.describe(&situation);
        match behind {
            Some(behind) => Blocker::new(behind.kind, format!("{text}: {}", behind.text)),
            None => Blocker::new(BlockerKind::Condition, text),
        }
    }

    /// What would make a plan that is one action fail if it were started now, or has just done so.
    pub(crate) fn action_blocker(&self, plan: &Plan) -> Option<Blocker> {
        let PlanBody::Action(action) = &plan.body else { return None };
        let situation = self.situation();
        let name = action.name();
        let can_start = action.can_start(&situation);
        let mut blocker = if self.findings.is_thorough || !can_start { action.why_not(&situation) } else { None };
        if let Some(blocker) = blocker.as_mut().filter(|it| self.findings.is_thorough && it.kind == BlockerKind::Target)
            && (blocker.text.contains("`enemy`") || blocker.text.contains("`target`"))
            && let Some(behind) = self.findings.enemy_blocker()
        {
            *blocker = Blocker::new(behind.kind, format!("{}: {}", blocker.text, behind.text));
        }
        let refusal =
            || (!can_start).then(|| Blocker::new(BlockerKind::Condition, format!("`{name}` says that it can't start")));
        blocker.or_else(refusal)
    }

    /// How the last run of a plan that is one action failed, if that was lately. Actions are told apart only by their names.
    pub(crate) fn recent_failure(&self, plan: &Plan) -> Option<Blocker> {
        let PlanBody::Action(action) = &plan.body else { return None };
        let turn = self.findings.turn;
        let failure = turn.me.notes.as_ref()?.failure_of(&action.name())?;
        let age = turn.now() - failure.time;
        let text = format!("its last `{}` failed {age:.1} s ago: {}", failure.action, failure.reason);
        (age <= FAILURE_TIME).then(|| Blocker::new(BlockerKind::Failure, text))
    }

    pub(crate) fn plan_with_task(&mut self, plan: &Plan, task: Option<&Task>) {
        self.branch(|inquiry| {
            if let Some(tree) = plan.tree.as_ref().filter(|tree| !inquiry.findings.path.contains(tree)) {
                inquiry.name(tree);
            }
            inquiry.scope = task.map_or(inquiry.scope, |task| task.progress.scope);
            match (&plan.body, task.and_then(Task::brain_run)) {
                (PlanBody::Action(action), _) => {
                    if task.is_none() {
                        inquiry.add(inquiry.action_blocker(plan));
                        inquiry.findings.last_resorts.splice(..0, inquiry.recent_failure(plan));
                    }
                    inquiry.leaf(plan.text.clone().unwrap_or_else(|| action.name()), task.is_some());
                    let last_resorts = &mut inquiry.findings.last_resorts;
                    last_resorts.retain(|blocker| blocker.kind != BlockerKind::Failure);
                }
                (PlanBody::Brain(_), Some(run)) => run.explain(inquiry.findings, inquiry.scope),
                (PlanBody::Brain(brain), None) => brain.explain(&mut inquiry.findings.inquire(inquiry.scope)),
            }
        });
    }

    /// Adds an alternative, with all that has piled up.
    pub(crate) fn leaf(&mut self, node: Name, is_running: bool) {
        let target = self.scope.target.map(|target| target.label(self.findings.turn.world));
        let Findings { path, blockers, last_resorts, alternatives, .. } = &mut *self.findings;
        let mut path = path.clone();
        if path.last() != Some(&node) {
            path.push(node);
        }
        let blockers = match &blockers[..] {
            _ if is_running => Vec::new(),
            [] => last_resorts.clone(),
            blockers => blockers.to_vec(),
        };
        alternatives.push(Alternative { path, target, is_running, blockers });
    }
}

impl fmt::Debug for Inquiry<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inquiry").field("path", &self.findings.path).finish_non_exhaustive()
    }
}
