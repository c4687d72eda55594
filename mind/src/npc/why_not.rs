//! Answers questions about a mind without changing it: what it could do, and whether a condition holds for it.

use super::mind::Mind;
use super::tick::with_sight_scale;
use crate::definitions::Behaviour;
use crate::eval::{Condition, Situation};
use crate::protocol::trace::{Alternative, Blocker, BlockerKind};
use crate::protocol::{Control, Identity, Outbox, Turn};
use crate::task::Findings;
use greenroom_world::{BodyKind, EntityId, Name, Snapshot};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How many alternatives, and how many blockers of each, a sample for the inspector holds.
const SAMPLED_ALTERNATIVES: usize = 48;
const SAMPLED_BLOCKERS: usize = 2;

/// As [`Mind::test`], for a body that has no mind, such as a corpse. What only a mind knows reads as nothing.
pub fn test_without_mind(
    condition: &Condition,
    id: EntityId,
    world: &Snapshot,
    content: &Behaviour,
) -> Option<(bool, String)> {
    let me = &mut Identity::new(id, world.name_or_id(id));
    let out = &mut Outbox::default();
    let turn = &Turn { world, content, body: world.body(id)?, me, out, dt: 0.0, time: world.time() };
    let situation = Situation::public(turn, None);
    catch_unwind(AssertUnwindSafe(|| (condition.holds(&situation), condition.describe(&situation)))).ok()
}

impl Mind {
    /// All that the NPC's brain, its tactics and its running task could do, each with what stops it. With a `target`, they are for
    /// that entity where they can be, and noticing it is among them.
    pub fn alternatives(&self, world: &Snapshot, target: Option<EntityId>) -> Vec<Alternative> {
        self.read_with(world, |turn| self.gather_alternatives(turn, true, target)).unwrap_or_default()
    }

    /// What keeps a purpose from controlling the NPC, even once it has one.
    pub fn purpose_control_blocker(&self) -> Option<Blocker> {
        self.arbiter.control_blocker(Control::Purpose, &self.state)
    }

    /// Whether a condition holds for the NPC, and that in words with its values. `None` if the NPC has no body yet.
    pub fn test(&self, condition: &Condition, world: &Snapshot) -> Option<(bool, String)> {
        self.read_with(world, |turn| {
            let situation = Situation::new(turn, &self.state, None);
            catch_unwind(AssertUnwindSafe(|| (condition.holds(&situation), condition.describe(&situation)))).ok()
        })?
    }

    /// The alternatives for a sample, which searches for no path and casts no ray.
    pub(super) fn sampled_alternatives(&self, turn: &Turn) -> Vec<Alternative> {
        let mut alternatives = self.gather_alternatives(turn, false, None);
        alternatives.truncate(SAMPLED_ALTERNATIVES);
        for alternative in &mut alternatives {
            alternative.blockers.truncate(SAMPLED_BLOCKERS);
        }
        alternatives
    }

    /// Lends `read` a turn whose output is thrown away. `None` when the snapshot doesn't hold the NPC's body.
    pub(super) fn read_with<R>(&self, world: &Snapshot, read: impl FnOnce(&Turn) -> R) -> Option<R> {
        let mut body = *world.body(self.me.id)?;
        body.position = self.dormant_position(world).unwrap_or(body.position);
        let me = &mut self.me.clone();
        let out = &mut Outbox::default();
        Some(read(&Turn { world, content: &self.content, body: &body, me, out, dt: 0.0, time: world.time() }))
    }

    fn gather_alternatives(&self, turn: &Turn, is_thorough: bool, target: Option<EntityId>) -> Vec<Alternative> {
        let state = &self.state;
        let threat_inputs = |turn: &Turn| state.threat_response.threat_inputs(turn, &state.settings.response);
        with_sight_scale(&self.archetype, &threat_inputs, |scale| {
            let mut findings = Findings::new(turn, state, scale);
            findings.is_thorough = is_thorough;
            findings.asked_target = target;
            // Conditions and inputs may be the game's own code, and looking at a mind mustn't restart it.
            let gathered = catch_unwind(AssertUnwindSafe(|| {
                self.explain_noticing(&mut findings);
                self.arbiter.explain(&self.archetype, &mut findings);
            }));
            if gathered.is_err() {
                let blocker = Blocker::new(BlockerKind::Failure, "a condition, an input or a brain panics");
                findings.alternatives.push(Alternative::new(vec![Name::literal("the rest")], None, vec![blocker]));
            }
            findings.alternatives
        })
    }

    /// Adds noticing the entity that was asked about, and taking it for an enemy.
    fn explain_noticing(&self, findings: &mut Findings) {
        let world = findings.turn.world;
        let Some(target) = findings.asked_target.and_then(|id| world.body(id)).filter(|_| self.has_body) else {
            return;
        };
        let observer = findings.observer();
        let unnoticed = self.state.perception.noticing_blocker(&observer, target);
        let mut add = |name: &'static str, is_running: bool, blockers: Vec<Blocker>| {
            let alternative = Alternative::new(vec![Name::literal(name)], Some(world.name_or_id(target.id)), blockers);
            findings.alternatives.push(Alternative { is_running, ..alternative });
        };
        add("notice", unnoticed.is_none(), unnoticed.iter().cloned().collect());
        if matches!(target.kind, BodyKind::Npc | BodyKind::Player) {
            let rival = observer.enemy.filter(|enemy| *enemy != target.id);
            let rival =
                rival.map(|id| Blocker::new(BlockerKind::Target, format!("its enemy is {}", world.name_or_id(id))));
            let is_enemy = observer.enemy == Some(target.id);
            let blockers = observer.hostility_blocker(target).into_iter().chain(unnoticed).chain(rival);
            add("enemy", is_enemy, blockers.filter(|_| !is_enemy).collect());
        }
    }
}
