//! The `sleep` action.

use super::arguments::check_not_negative;
use super::waiting::{poll_interval, sleep_for};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::protocol::{Outcome, Status};
use crate::task::{Action, Context};
use greenroom_world::{Wakefulness, facts};
use serde::{Deserialize, Serialize};

/// `sleep`: sleeps where the NPC is. Fails when the NPC is woken, and can't start while it is alert or has heard a noise.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sleep {
    /// How long the NPC sleeps. Seconds. By default it sleeps until something ends the action.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    seconds: Option<f32>,
}

impl Action for Sleep {
    const NAME: &str = "sleep";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_fact("wakefulness", &Wakefulness::Asleep.into()).map_err(|error| error.to_string())?;
        check_not_negative("seconds", self.seconds.unwrap_or(0.0))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.state().is_none_or(|state| state.alert_level() == 0 && !state.perception.is_startled())
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        (!self.can_start(situation)).then(|| Blocker::new(BlockerKind::Condition, "it is too alert to sleep"))
    }

    fn start(&mut self, npc: &mut Context) {
        npc.set_fact(facts::WAKEFULNESS, Wakefulness::Asleep);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let left = self.seconds.map_or(f32::INFINITY, |seconds| seconds - npc.elapsed());
        if npc.turn.wakefulness_fact() != Wakefulness::Asleep {
            Status::Failed
        } else if left > 0.0 {
            sleep_for(npc, left.min(poll_interval(npc)))
        } else {
            Status::Succeeded
        }
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        if npc.turn.wakefulness_fact() == Wakefulness::Asleep {
            npc.set_fact(facts::WAKEFULNESS, Wakefulness::Awake);
        }
    }
}
