//! Converts reflexes and the aim to and from their saved records.

use super::aim::Aim;
use super::state::{Pose, Reflexes};
use crate::records::{AimRecord, PoseRecord, ReflexesRecord};

impl Reflexes {
    pub fn record(&self) -> ReflexesRecord {
        let Self { pose, unannounced, last_variant, reacted_at, rng } = self.clone();
        let pose = pose.map(|Pose { variant, gaze, until, step_left, step_speed, step_acceleration }| PoseRecord {
            variant,
            gaze,
            until,
            step_left,
            step_speed,
            step_acceleration,
        });
        ReflexesRecord { pose, unannounced, last_variant, reacted_at, rng }
    }

    pub fn restore(record: ReflexesRecord) -> Self {
        let ReflexesRecord { pose, unannounced, last_variant, reacted_at, rng } = record;
        let pose = pose.map(|PoseRecord { variant, gaze, until, step_left, step_speed, step_acceleration }| Pose {
            variant,
            gaze,
            until,
            step_left,
            step_speed,
            step_acceleration,
        });
        Self { pose, unannounced, last_variant, reacted_at, rng }
    }
}

impl Aim {
    pub fn record(&self) -> AimRecord {
        let Self { felt_at, signalled_at, renewed } = *self;
        AimRecord { felt_at, signalled_at, renewed }
    }

    pub fn restore(record: AimRecord) -> Self {
        let AimRecord { felt_at, signalled_at, renewed } = record;
        Self { felt_at, signalled_at, renewed }
    }
}
