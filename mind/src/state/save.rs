//! Converts the tasks' shared state and a task's progress to and from their saved records.

use super::engagement::Engagement;
use super::progress::{Progress, Scope};
use super::task_state::{Assignment, Cooldown, TaskState};
use super::tickets::OpenTicket;
use crate::objects::Claims;
use crate::protocol::ActivePurpose;
use crate::records::{
    ActivityRecord, AssignmentRecord, CooldownRecord, EngagementRecord, ProgressRecord, ScopeRecord, TicketRecord,
};

impl TaskState {
    pub fn record(&self) -> ActivityRecord {
        let Self {
            lag,
            serial,
            must_wake,
            has_raised,
            woken: _,
            mover,
            facer,
            last_move,
            declared_states,
            tickets,
            claims,
            talk,
            assignment,
            purpose,
            reports,
            cooldowns,
        } = self.clone();
        ActivityRecord {
            lag,
            serial,
            must_wake,
            has_raised,
            mover,
            facer,
            last_move,
            declared: declared_states.into(),
            tickets: tickets
                .into_iter()
                .map(|OpenTicket { request, verdict }| TicketRecord { request, verdict })
                .collect(),
            claims: claims.record(),
            claim_sets: claims.sets.into(),
            talk: talk.map(|talk| {
                let Engagement { serial, with, facing, act, cause, threat } = *talk;
                EngagementRecord { serial, with, facing, act, cause, threat }
            }),
            assignment: assignment.map(|assignment| {
                let Assignment { from, serial, tree, target, cause, has_crossed } = *assignment;
                AssignmentRecord { from, serial, tree, target, cause, has_crossed }
            }),
            purpose: purpose.map(|purpose| purpose.record()),
            reports: reports.into(),
            cooldowns: cooldowns
                .into_iter()
                .map(|Cooldown { key, target, until }| CooldownRecord { key, target, until })
                .collect(),
        }
    }

    pub fn restore(record: ActivityRecord) -> Self {
        let ActivityRecord {
            lag,
            serial,
            must_wake,
            has_raised,
            mover,
            facer,
            last_move,
            declared,
            tickets,
            claims,
            claim_sets,
            talk,
            assignment,
            purpose,
            reports,
            cooldowns,
        } = record;
        Self {
            lag,
            serial,
            must_wake,
            has_raised,
            woken: false,
            mover,
            facer,
            last_move,
            declared_states: declared.into(),
            tickets: tickets
                .into_iter()
                .map(|TicketRecord { request, verdict }| OpenTicket { request, verdict })
                .collect(),
            claims: Claims::restore(claims, claim_sets),
            talk: talk.map(|EngagementRecord { serial, with, facing, act, cause, threat }| {
                Box::new(Engagement { serial, with, facing, act, cause, threat })
            }),
            assignment: assignment.map(|AssignmentRecord { from, serial, tree, target, cause, has_crossed }| {
                Box::new(Assignment { from, serial, tree, target, cause, has_crossed })
            }),
            purpose: purpose.map(|purpose| Box::new(ActivePurpose::restore(purpose))),
            reports: reports.into(),
            cooldowns: cooldowns
                .into_iter()
                .map(|CooldownRecord { key, target, until }| Cooldown { key, target, until })
                .collect(),
        }
    }

    /// A state with nothing running, and the cooldowns from another stage, whose time is behind this one's by `ahead`
    /// seconds.
    pub fn inherit(record: &ActivityRecord, ahead: f64) -> Self {
        let finite = record.cooldowns.iter().filter(|cooldown| cooldown.until.is_finite());
        let cooldowns = finite.map(|&CooldownRecord { key, target, until }| Cooldown {
            key,
            target,
            until: until + record.lag + ahead,
        });
        // Serial numbers carry on, so that a ticket from the other stage is never taken for a new one.
        Self { serial: record.serial, cooldowns: cooldowns.collect(), ..Self::default() }
    }
}

impl Progress {
    pub(crate) fn record(&self) -> ProgressRecord {
        let Self { serial, scope, started_at, ticked_at, wake_at, has_ticked, forbids_interruption } = *self;
        let Scope { control, target, is_believed, object, cause, deadline } = scope;
        let scope = ScopeRecord { control, target, is_believed, object, cause, deadline };
        ProgressRecord { serial, scope, started_at, ticked_at, wake_at, has_ticked, shielded: forbids_interruption }
    }

    pub(crate) fn restore(record: ProgressRecord) -> Self {
        let ProgressRecord {
            serial,
            scope,
            started_at,
            ticked_at,
            wake_at,
            has_ticked,
            shielded: forbids_interruption,
        } = record;
        let ScopeRecord { control, target, is_believed, object, cause, deadline } = scope;
        let scope = Scope { control, target, is_believed, object, cause, deadline };
        Self { serial, scope, started_at, ticked_at, wake_at, has_ticked, forbids_interruption }
    }
}
