//! Looking into an NPC's mind in the past: by replaying where there is a recording, and otherwise in the samples.

use super::Archive;
use greenroom_agents::internal::{NpcDebugInfo, debug_info};
use greenroom_agents::trace::WhyNot;
use greenroom_agents::{Error, Replay, Result, Stage};
use greenroom_world::internal::text::printable;
use std::cell::RefCell;
use std::sync::Arc;

impl Archive {
    /// Takes the replay of the recording that this is the trace of.
    pub fn set_replay(&mut self, replay: Replay) {
        // Minds note why things failed only while the stage is traced.
        replay.stage().trace().keep(1);
        self.replay = Some(RefCell::new(replay));
    }

    /// Returns an NPC's mind at the end of a frame, which has this time.
    pub fn mind(&self, npc: &str, frame: u64, time: f64) -> Option<Arc<NpcDebugInfo>> {
        let replayed = || self.with_stage_at(frame, |stage| Ok(debug_info(stage, stage.find(npc)?)))?.ok()?;
        self.debug_info(npc, time).or_else(|| replayed().map(Arc::new))
    }

    /// Returns why an NPC didn't do something at the end of a frame, which has this time.
    pub fn why_not(&self, npc: &str, frame: u64, time: f64, question: &str) -> Result<WhyNot> {
        if let Some(answer) = self.with_stage_at(frame, |stage| stage.why_not(stage.find(npc)?, question)) {
            return answer;
        }
        let Some(sample) = self.debug_info(npc, time).filter(|sample| !sample.alternatives.is_empty()) else {
            let name = printable(npc);
            return Err(Error::Invalid(match self.absence_reason(npc, time) {
                Some(reason) => format!("`{name}` is {reason} at frame {frame}"),
                None => format!(
                    "no sample tells what `{name}` could do at frame {frame}. Ask a recording, or rewind to that frame"
                ),
            }));
        };
        WhyNot::answer(npc.into(), frame, question, sample.alternatives.clone()).map_err(|unknown| {
            Error::Invalid(format!(
                "a sample has no targets, lines or purposes, which a recording has, and this is an {unknown}"
            ))
        })
    }

    /// `None` without a replay.
    fn with_stage_at<T>(&self, frame: u64, look: impl FnOnce(&Stage) -> Result<T>) -> Option<Result<T>> {
        let replay = &mut *self.replay.as_ref()?.borrow_mut();
        Some(replay.seek(frame).and_then(|()| look(replay.stage())))
    }
}
