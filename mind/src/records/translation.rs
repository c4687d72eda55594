//! Rewrites a mind or a letter for another zone, which has its own ids, its own trace and its own clock.

use super::mail::{LetterRecord, MailRecord};
use super::mind::{MindRecord, TacticsRecord};
use super::perception::PerceptionRecord;
use super::purposes::PurposeRecord;
use super::tasks::{ControlRecord, TaskRecord, WorkRecord};
use crate::base::{NEVER, Target, TraceId};
use crate::protocol::{Address, PurposeId};
use greenroom_world::{Deed, EntityId, FactKey, KnownDeed};
use std::sync::Arc;

/// Stands for the fingerprint of whatever plan a task is restored with. An order's fingerprint covers the ids in it, so it changes with them.
pub(crate) const ANY_FINGERPRINT: FactKey = FactKey::new("any");

/// How the ids, the causes and the times of one zone become those of another.
pub struct Translation<'a> {
    /// Gives an entity's id in the new zone, or `None` for nobody.
    pub entity: &'a mut dyn FnMut(EntityId) -> Option<EntityId>,
    /// Gives the record that stands for a cause in the new zone's trace.
    pub cause: &'a mut dyn FnMut(TraceId) -> TraceId,
    /// How far the new zone's simulated time is ahead. Seconds.
    pub ahead: f64,
}

impl Translation<'_> {
    /// Translates all that a mind goes on with. The times of its actions stay, since those have a clock of their own.
    pub fn mind(&mut self, mind: &mut MindRecord) {
        mind.map_entities(self.entity);
        self.perception(&mut mind.perception);
        self.tactics(&mut mind.tactics);
        self.control(&mut mind.control);
        mind.activity.lag += self.ahead;
        if let Some(purpose) = &mut mind.activity.purpose {
            self.purpose(purpose);
        }
        if let Some(assignment) = &mut mind.activity.assignment {
            self.required(&mut assignment.from);
            self.target(&mut assignment.target);
            self.cause(&mut assignment.cause);
            assignment.has_crossed = true;
        }
        self.times([&mut mind.next_drift, &mut mind.reported_at, &mut mind.reflexes.reacted_at]);
        self.times([&mut mind.speech.speaking_until]);
        self.times(mind.locomotion.barred.iter_mut().map(|barred| &mut barred.at));
        for danger in &mut mind.locomotion.dangers {
            self.times([&mut danger.from, &mut danger.until]);
            self.cause(&mut danger.cause);
        }
        mind.faults.first_strike = 0;
    }

    /// Translates a letter, with its address.
    pub fn letter(&mut self, letter: &mut LetterRecord) {
        letter.map_entities(self.entity);
        self.cause(&mut letter.cause);
        if let Address::Npc(npc) = &mut letter.to {
            self.required(npc);
        }
        match &mut letter.mail {
            MailRecord::Assign { target, .. } => self.target(target),
            MailRecord::Deed(deed) => self.deed(deed),
            MailRecord::Gossip(known) => {
                known.map_entities(self.entity);
                self.known_deed(known);
            }
            MailRecord::Sighting(sighting) => {
                self.required(&mut sighting.subject);
                sighting.time += self.ahead;
                let facts = sighting.facts.iter().map(|(key, value)| (key, value.map_entities(self.entity)));
                sighting.facts = facts.collect::<Vec<_>>().into();
            }
            _ => {}
        }
    }

    /// Translates the time and the cause of a deed that is known. Its ids are changed with its NPC's body.
    pub fn known_deed(&mut self, known: &mut KnownDeed) {
        known.deed.time += self.ahead;
        known.record = known.record.map(|parts| (self.cause)(TraceId::from_parts(parts)).to_parts());
    }

    /// Translates an id that can't be left out. Nobody gets one that no entity has.
    pub fn required(&mut self, id: &mut EntityId) {
        *id = (self.entity)(*id).unwrap_or(EntityId::NOBODY);
    }

    fn deed(&mut self, deed: &mut Deed) {
        self.optional(&mut deed.doer);
        self.optional(&mut deed.victim);
        deed.time += self.ahead;
    }

    fn perception(&mut self, perception: &mut PerceptionRecord) {
        for suspicion in &mut perception.suspicions {
            self.required(&mut suspicion.target);
            self.cause(&mut suspicion.cause);
        }
        perception.suspicions.retain(|suspicion| suspicion.target != EntityId::NOBODY);
        for memory in perception.memories.iter_mut().chain(&mut perception.kept) {
            memory.time += self.ahead;
            self.cause(&mut memory.cause);
        }
        if let Some(enemy) = &mut perception.enemy {
            self.required(&mut enemy.id);
            enemy.seen_at += self.ahead;
            self.cause(&mut enemy.cause);
        }
        if let Some(startle) = &mut perception.startle {
            self.times([&mut startle.at, &mut startle.hides_from]);
            if let Some(threat) = &mut startle.threat {
                self.optional(&mut threat.by);
                self.cause(&mut threat.cause);
            }
        }
        self.times(perception.call_at.iter_mut().chain(&mut perception.called_at));
        self.times([&mut perception.noises_settled_at, &mut perception.looked_at, &mut perception.next_look]);
    }

    fn tactics(&mut self, tactics: &mut TacticsRecord) {
        if let Some(alarm) = &mut tactics.alarm {
            self.optional(&mut alarm.of);
            alarm.renewed_at += self.ahead;
            self.cause(&mut alarm.cause);
        }
        if let Some((_, cause)) = &mut tactics.choice {
            *cause = (self.cause)(*cause);
        }
        self.times([&mut tactics.aim.felt_at, &mut tactics.aim.signalled_at, &mut tactics.next_refresh]);
        self.times([&mut tactics.hurt_at, &mut tactics.warned_at, &mut tactics.mercy.1]);
        self.times(tactics.left_out_at.iter_mut().chain(&mut tactics.own_left_out_at));
        self.times(tactics.nudges.iter_mut().map(|(_, time)| time));
    }

    fn control(&mut self, control: &mut ControlRecord) {
        let old_order = control.order.clone();
        if let Some(order) = &mut control.order {
            order.map_entities(self.entity);
        }
        if let Some(task) = &mut control.task {
            self.task(task, control.order != old_order);
        }
        self.times(control.resting.iter_mut().map(|(_, until)| until));
        control.attention.event = Some((PurposeId::DETACHED, NEVER));
    }

    fn task(&mut self, task: &mut TaskRecord, has_plan_changed: bool) {
        if has_plan_changed {
            task.fingerprint = ANY_FINGERPRINT;
        }
        let scope = &mut task.progress.scope;
        self.target(&mut scope.target);
        self.optional(&mut scope.object);
        self.cause(&mut scope.cause);
        let children: Vec<&mut TaskRecord> = match &mut task.work {
            WorkRecord::Action(state) => return state.map_entities(self.entity),
            WorkRecord::Tree(tree) => tree.slots.iter_mut().flat_map(|(_, task)| task).collect(),
            WorkRecord::Remnant(tasks) => tasks.iter_mut().collect(),
            WorkRecord::Brain(brain) => {
                brain.state.map_entities(self.entity);
                brain.slots.iter_mut().flat_map(|(_, task)| task).collect()
            }
            WorkRecord::Utility(utility) => {
                if let Some(choice) = &mut utility.choice {
                    self.target(&mut choice.target);
                    self.optional(&mut choice.object);
                    self.cause(&mut choice.pending);
                }
                utility.task.iter_mut().collect()
            }
        };
        for child in children {
            self.task(child, has_plan_changed);
        }
    }

    fn purpose(&mut self, purpose: &mut PurposeRecord) {
        purpose.id = PurposeId::DETACHED;
        purpose.event = PurposeId::DETACHED;
        purpose.cause = (self.cause)(purpose.cause);
        let roles = &mut purpose.roles;
        let occurrence = Arc::make_mut(&mut roles.occurrence);
        for id in [&mut occurrence.instigator, &mut occurrence.target, &mut occurrence.owner] {
            self.optional(id);
        }
        for (_, value) in &mut occurrence.data {
            *value = value.map_entities(self.entity);
        }
        self.optional(&mut roles.owner);
        self.optional(&mut roles.patron);
        self.target(&mut roles.target);
        roles.started_at += self.ahead;
    }

    fn target(&mut self, target: &mut Option<Target>) {
        if let Some(Target::Entity(id)) = target {
            self.required(id);
        }
    }

    fn optional(&mut self, id: &mut Option<EntityId>) {
        *id = id.and_then(&mut *self.entity);
    }

    fn cause(&mut self, cause: &mut Option<TraceId>) {
        *cause = cause.map(&mut *self.cause);
    }

    fn times<'t>(&self, times: impl IntoIterator<Item = &'t mut f64>) {
        for time in times {
            *time += self.ahead;
        }
    }
}
