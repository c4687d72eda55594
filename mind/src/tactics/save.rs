//! Tactics to and from their record.

use super::{Alarm, Cover, Leanings, Tactic, Tactics, Weights};
use crate::records::{AlarmRecord, TacticsRecord};
use crate::reflex::Aim;

impl Tactics {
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
            hurt_at: self.hurt_at,
            warned_at: self.warned_at,
            mercy: self.mercy,
            awaiting_mercy: self.awaiting_mercy,
            nudges: self.leanings.as_ref().map(|leanings| (leanings.0, leanings.1)),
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
            weights: Weights::from_fn(|tactic| record.weights[tactic as usize]),
            choice: record.choice,
            cover: Cover { hidden: record.is_hidden, spot: record.cover, search: None },
            next_refresh: record.next_refresh,
            left_out_at: record.left_out_at,
            hurt_at: record.hurt_at,
            warned_at: record.warned_at,
            mercy: record.mercy,
            awaiting_mercy: record.awaiting_mercy,
            leanings: record.nudges.map(|(amounts, time)| Box::new(Leanings(amounts, time))),
            rng: record.rng,
        }
    }

    /// Calm tactics that remember harm, mercy and nudges from another stage, whose time is behind this one's by `ahead` seconds.
    pub fn inherit(record: &TacticsRecord, ahead: f64) -> Self {
        Self {
            hurt_at: record.hurt_at + ahead,
            mercy: (record.mercy.0, record.mercy.1 + ahead),
            leanings: record.nudges.map(|(amounts, time)| Box::new(Leanings(amounts, time + ahead))),
            ..Self::new(record.rng.clone())
        }
    }
}
