//! Converts the threat response to and from its saved record.

use super::cover::Cover;
use super::nudges::Nudges;
use super::state::{Alarm, ThreatResponse};
use crate::base::LazilyBuilt;
use crate::protocol::{Tactic, Weights};
use crate::records::{AlarmRecord, TacticsRecord};
use crate::reflex::Aim;

impl ThreatResponse {
    pub fn record(&self) -> TacticsRecord {
        TacticsRecord {
            alarm: self.alarm.map(|Alarm { of, position, renewed_at, cause, first_hand, announced }| AlarmRecord {
                of,
                position,
                renewed_at,
                cause,
                first_hand,
                announced,
            }),
            aim: self.aim.record(),
            weights: Tactic::ALL.map(|tactic| self.weights.get(tactic)),
            choice: self.choice,
            is_hidden: self.cover.hidden,
            cover: self.cover.spot,
            next_refresh: self.next_refresh,
            left_out_at: self.left_out_at,
            own_left_out_at: self.own_left_out_at.clone(),
            hurt_at: self.hurt_at,
            warned_at: self.warned_at,
            mercy: (self.mercy, self.mercy_at),
            awaiting_mercy: self.awaiting_mercy,
            nudges: self.nudges.as_ref().map(|nudges| (nudges.amounts, nudges.nudged_at)),
            rng: self.rng.clone(),
        }
    }

    pub fn restore(record: TacticsRecord) -> Self {
        Self {
            alarm: record.alarm.map(|AlarmRecord { of, position, renewed_at, cause, first_hand, announced }| Alarm {
                of,
                position,
                renewed_at,
                cause,
                first_hand,
                announced,
            }),
            aim: Aim::restore(record.aim),
            weights: Weights::from_fn(|tactic| tactic.index().map_or(0.0, |index| record.weights[index])),
            choice: record.choice,
            cover: Cover { hidden: record.is_hidden, spot: record.cover, search: None },
            next_refresh: record.next_refresh,
            left_out_at: record.left_out_at,
            own_left_out_at: record.own_left_out_at,
            hurt_at: record.hurt_at,
            warned_at: record.warned_at,
            mercy: record.mercy.0,
            mercy_at: record.mercy.1,
            awaiting_mercy: record.awaiting_mercy,
            nudges: record.nudges.map(|(amounts, time)| Box::new(Nudges { amounts, nudged_at: time })),
            rng: record.rng,
        }
    }

    /// A calm response that remembers harm, mercy and nudges from another stage, whose time is behind this one's by
    /// `ahead` seconds.
    pub fn inherit(record: &TacticsRecord, ahead: f64) -> Self {
        Self {
            hurt_at: record.hurt_at + ahead,
            mercy: record.mercy.0,
            mercy_at: record.mercy.1 + ahead,
            nudges: record.nudges.map(|(amounts, time)| Box::new(Nudges { amounts, nudged_at: time + ahead })),
            ..Self::new(record.rng.clone())
        }
    }
}
