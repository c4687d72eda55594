//! The agenda and a task's progress, to and from their records.

use super::agenda::Cooldown;
use super::game::OpenTicket;
use super::{Agenda, Assignment, Progress, Scope};
use crate::records::{
    ActivityRecord, AssignmentRecord, CooldownRecord, EngagementRecord, ProgressRecord, ScopeRecord, TicketRecord,
};
use crate::{Duty, objects::Claims, purpose::Brief, talk::Engagement};

impl Agenda {
    pub fn record(&self) -> ActivityRecord {
        let Self {
            lag,
            serial,
            stirred,
            woken: _,
            mover,
            facer,
            last_move,
            stances,
            tickets,
            claims,
            talk,
            assignment,
            duty,
            reports,
            cooldowns,
        } = self.clone();
        ActivityRecord {
            lag,
            serial,
            must_wake: stirred,
            mover,
            facer,
            last_move,
            declared: stances,
            tickets: tickets
                .into_iter()
                .map(|OpenTicket { request, verdict }| TicketRecord { request, verdict })
                .collect(),
            claims: claims.record(),
            talk: talk.map(|talk| {
                let Engagement { serial, with, act, cause, threat } = *talk;
                EngagementRecord { serial, with, act, cause, threat }
            }),
            assignment: assignment.map(|assignment| {
                let Assignment { from, serial, tree, target, cause } = *assignment;
                AssignmentRecord { from, serial, tree, target, cause }
            }),
            purpose: duty.map(|duty| duty.0.record()),
            reports,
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
            mover,
            facer,
            last_move,
            declared,
            tickets,
            claims,
            talk,
            assignment,
            purpose,
            reports,
            cooldowns,
        } = record;
        Self {
            lag,
            serial,
            stirred: must_wake,
            woken: false,
            mover,
            facer,
            last_move,
            stances: declared,
            tickets: tickets
                .into_iter()
                .map(|TicketRecord { request, verdict }| OpenTicket { request, verdict })
                .collect(),
            claims: Claims::restore(claims),
            talk: talk.map(|EngagementRecord { serial, with, act, cause, threat }| {
                Box::new(Engagement { serial, with, act, cause, threat })
            }),
            assignment: assignment.map(|AssignmentRecord { from, serial, tree, target, cause }| {
                Box::new(Assignment { from, serial, tree, target, cause })
            }),
            duty: purpose.map(|purpose| Duty(Box::new(Brief::restore(purpose)))),
            reports,
            cooldowns: cooldowns
                .into_iter()
                .map(|CooldownRecord { key, target, until }| Cooldown { key, target, until })
                .collect(),
        }
    }

    /// An agenda with nothing running, and the cooldowns from another stage, whose time is behind this one's by `ahead` seconds.
    pub fn inherit(record: &ActivityRecord, ahead: f64) -> Self {
        let ticking = record.cooldowns.iter().filter(|cooldown| cooldown.until.is_finite());
        let cooldowns = ticking.map(|&CooldownRecord { key, target, until }| Cooldown {
            key,
            target,
            until: until + record.lag + ahead,
        });
        // The count goes on, so that a ticket from before the trip is never taken for a new one.
        Self { serial: record.serial, cooldowns: cooldowns.collect(), ..Self::default() }
    }
}

impl Progress {
    pub(super) fn record(&self) -> ProgressRecord {
        let Self { serial, scope, started_at, ticked_at, wake_at, has_ticked, shielded } = *self;
        let Scope { control, target, object, cause, deadline } = scope;
        let scope = ScopeRecord { control, target, object, cause, deadline };
        ProgressRecord { serial, scope, started_at, ticked_at, wake_at, has_ticked, shielded }
    }

    pub(super) fn restore(record: ProgressRecord) -> Self {
        let ProgressRecord { serial, scope, started_at, ticked_at, wake_at, has_ticked, shielded } = record;
        let ScopeRecord { control, target, object, cause, deadline } = scope;
        let scope = Scope { control, target, object, cause, deadline };
        Self { serial, scope, started_at, ticked_at, wake_at, has_ticked, shielded }
    }
}
