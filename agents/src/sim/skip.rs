//! Skipping time: frames of up to a second each, in which every NPC is dormant.

use super::simulation::Simulation;
use crate::api::{Frame, MAX_SKIP};
use crate::clock::Timestamp;
use greenroom_mind::Event;
use greenroom_mind::trace::Detail;
use greenroom_world::BodyKind;
use greenroom_world::internal::{TimeSkip, WorldInternals};

/// The longest frame of a skip. Seconds.
const MAX_STEP: f64 = 1.0;

impl Simulation {
    pub(super) fn begin_skip(&mut self, hours: f64, frames: u32) {
        let world = &mut self.world.current;
        let seconds = hours / self.content.behaviour().hours_in(1.0) + world.skip().map_or(0.0, |skip| skip.seconds);
        world.set_skip(Some(TimeSkip { seconds: seconds.min(MAX_SKIP), frames }));
        self.shared.tracer.note(None, [None; 2], |_| Detail::Skip { hours });
    }

    /// Skips one step's share of the time that is left. After the last share, an ordinary frame of no length makes the NPCs
    /// near the players active again.
    pub(super) fn skip_share(&mut self, skip: TimeSkip, frame: &mut Frame, since: Timestamp) {
        let share = skip.seconds / f64::from(skip.frames);
        let steps = (share / MAX_STEP).ceil().max(1.0);
        for step in 0..steps as u32 {
            let seconds = skip.seconds - share * f64::from(step) / steps;
            self.world.current.set_skip(Some(TimeSkip { seconds, ..skip }));
            for npc in self.world.current.active_bodies().filter(|body| body.kind == BodyKind::Npc && !body.is_mirror) {
                self.npcs.rouse(npc.id);
            }
            let first_event = frame.events.len();
            self.run_frame((share / steps) as f32, None, frame, since);
            // Nobody is listening.
            frame.events.extract_if(first_event.., |event| matches!(event, Event::Bark(_))).for_each(drop);
            if frame.motions.len() > 2 * self.npcs.capacity() {
                frame.merge_motions();
            }
        }

        let rest = TimeSkip { seconds: skip.seconds - share, frames: skip.frames - 1 };
        self.world.current.set_skip(Some(rest).filter(|rest| rest.frames > 0));
        if rest.frames == 0 {
            self.run_frame(0.0, None, frame, since);
            frame.events.push(Event::SkipEnded);
        }
        frame.dt = share as f32;
        frame.merge_motions();
    }
}
