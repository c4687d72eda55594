//! A frame as plain structs, and the memory that they point into.

use super::values::{Entity, Vec3};
use crate::failure::{Failure, Result, Status};
use greenroom::stage::FrameStats;
use std::ffi::c_char;

/// An NPC's new pose. A last one with no velocity follows when it stops.
#[repr(C)]
pub struct Motion {
    npc: Entity,
    /// Where the NPC's feet are. When the game moves the NPC, this is where the game last put it.
    position: Vec3,
    /// The way that the NPC faces, as a horizontal unit vector.
    facing: Vec3,
    /// Metres a second. When the game moves the NPC, this is the velocity that it wants.
    velocity: Vec3,
    /// How the velocity is changing, as seen from above, for leaning. Metres a second squared.
    acceleration: Vec3,
    /// The velocity that the NPC would have with nobody in its way and no need to speed up.
    desired_velocity: Vec3,
    /// The next turn of the NPC's path, or its end, if `has_next_corner`.
    next_corner: Vec3,
    /// How fast the NPC is turning, anticlockwise as seen from above. Degrees a second.
    turn_rate: f32,
    /// How far the NPC walks before it stops, if `has_stop_distance`. Metres.
    stop_distance: f32,
    has_next_corner: bool,
    has_stop_distance: bool,
    /// Whether the NPC keeps out of others' way, goes back to its place after that, or waits in a queue.
    is_making_room: bool,
}

impl From<&greenroom::Motion> for Motion {
    fn from(motion: &greenroom::Motion) -> Self {
        Self {
            npc: motion.npc.into(),
            position: motion.position.into(),
            facing: motion.facing.into(),
            velocity: motion.velocity.into(),
            acceleration: motion.acceleration.into(),
            desired_velocity: motion.desired_velocity.into(),
            next_corner: motion.next_corner.unwrap_or_default().into(),
            turn_rate: motion.turn_rate,
            stop_distance: motion.stop_distance.unwrap_or_default(),
            has_next_corner: motion.next_corner.is_some(),
            has_stop_distance: motion.stop_distance.is_some(),
            is_making_room: motion.is_making_room,
        }
    }
}

/// Something that the game may want to show or act on.
#[repr(C)]
pub struct Event {
    /// The event's name, such as `bark` or `game_action`.
    kind: *const c_char,
    /// The event's fields, as a JSON object.
    json: *const c_char,
    /// The NPC that it happened to, if it happened to one.
    npc: Entity,
}

/// What one step did. Its arrays and their text last until the stage gives another frame, or is freed.
#[repr(C)]
#[derive(Default)]
pub struct Frame {
    /// How many frames the stage has run.
    number: u64,
    /// Simulated time. Seconds.
    time: f64,
    /// The NPCs that moved, turned or stopped, each once, in the order of their indices.
    motions: *const Motion,
    motion_count: usize,
    events: *const Event,
    event_count: usize,
    /// How much time was simulated. Seconds.
    dt: f32,
}

/// Holds a stage's latest frame. The memory is used again for the next.
#[derive(Default)]
pub(super) struct FrameStore {
    motions: Vec<Motion>,
    events: Vec<Event>,
    /// Each event's kind and then its fields, with a zero after both.
    text: Vec<u8>,
    /// Where each event's kind and fields begin in the text.
    starts: Vec<[usize; 2]>,
    pub stats: FrameStats,
}

// SAFETY: The pointers in `events` lead only into `text`, which goes with them.
unsafe impl Send for FrameStore {}

impl FrameStore {
    pub fn replace(&mut self, frame: &greenroom::Frame) -> Result<Frame> {
        self.stats = frame.stats();
        self.motions.clear();
        self.motions.extend(frame.motions().iter().map(Motion::from));
        self.events.clear();
        self.text.clear();
        self.starts.clear();
        for event in frame.events() {
            self.write(event)?;
        }
        let pointer_to = |start: usize| self.text[start..].as_ptr().cast();
        for (event, &[kind, json]) in frame.events().iter().zip(&self.starts) {
            self.events.push(Event { kind: pointer_to(kind), json: pointer_to(json), npc: event.npc().into() });
        }
        Ok(Frame {
            number: frame.number(),
            time: frame.time(),
            motions: self.motions.as_ptr(),
            motion_count: self.motions.len(),
            events: self.events.as_ptr(),
            event_count: self.events.len(),
            dt: frame.dt(),
        })
    }

    /// Serde writes an event as `{"kind":{…}}`, or as `"kind"` if it has no fields. Zeros then split that where it lies.
    fn write(&mut self, event: &greenroom::Event) -> Result<()> {
        let start = self.text.len();
        serde_json::to_writer(&mut self.text, event)
            .map_err(|error| Failure::new(Status::BadJson, error.to_string()))?;
        self.text.pop();
        match self.text[start..].iter().position(|&byte| byte == b':') {
            Some(colon) => {
                self.text[start + colon - 1] = 0;
                self.starts.push([start + 2, start + colon + 1]);
            }
            None => {
                self.starts.push([start + 1, self.text.len() + 1]);
                self.text.extend(b"\0{}");
            }
        }
        self.text.push(0);
        Ok(())
    }
}
