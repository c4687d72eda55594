//! The answers to the page's questions. `web/types.d.ts` spells out each one's shape.

mod browser;
mod entry;
mod map;
mod messages;
mod npc;
mod scenery;
mod still;
mod summaries;

use crate::{TraceFile, archive::Archive};
use greenroom_agents::film::{Clock, Focus, Reel, Remote};
use greenroom_world::Terrain;
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

/// All that the page can ask about.
pub(crate) struct Desk {
    archive: Archive,
    live: Option<Live>,
    title: String,
    /// The last to be carved for the past.
    terrain: Option<Terrain>,
}

struct Live {
    remote: Remote,
    reels: flume::Receiver<Arc<Reel>>,
    game: Option<GameLink>,
}

/// Joins the page's controls to the demo's game.
#[derive(Clone, Debug)]
pub struct GameLink {
    /// What the player does. With no room, it is dropped.
    pub inputs: flume::Sender<Value>,
    /// What the game wants shown.
    pub screen: Arc<Mutex<Value>>,
}

#[derive(Deserialize)]
struct ClockChange {
    paused: Option<bool>,
    speed: Option<f32>,
    #[serde(default)]
    step: bool,
}

impl Desk {
    pub fn live(remote: Remote, game: Option<GameLink>) -> Self {
        let (title, reels) = (remote.stage.snapshot().level().name().to_owned(), remote.reels());
        Self { archive: Archive::default(), live: Some(Live { remote, reels, game }), title, terrain: None }
    }

    pub fn of(TraceFile { archive, path }: TraceFile) -> Self {
        let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { archive, live: None, title, terrain: None }
    }

    pub fn remote(&self) -> Option<&Remote> {
        self.live.as_ref().map(|live| &live.remote)
    }

    /// Takes in what a live stage has sent. Returns whether there may be more.
    pub fn catch_up(&mut self) -> bool {
        let Some(Live { reels, .. }) = &self.live else { return true };
        reels.drain().for_each(|reel| self.archive.push(reel));
        !reels.is_disconnected()
    }

    pub fn answer(&mut self, page: &str, question: &[u8]) -> Result<Value, String> {
        fn read<'a, T: Deserialize<'a>>(question: &'a [u8]) -> Result<T, String> {
            serde_json::from_slice(question).map_err(|error| error.to_string())
        }
        self.catch_up();
        Ok(match page {
            "hello" => self.hello(),
            "map" => self.map(read(question)?),
            "scenery" => self.scenery(read(question)?),
            "find" => self.find(read(question)?),
            "npc" => self.npc(read(question)?),
            "why" => self.why(read(question)?),
            "messages" => self.messages(read(question)?),
            "overview" => self.overview(),
            "llm" => self.llm(read(question)?),
            "content" => self.browse(read(question)?),
            "clock" => self.set_clock(read(question)?)?,
            "play" => self.play(read(question)?)?,
            _ => return Err("there is no such page".to_owned()),
        })
    }

    /// The time that a question means. Without one, it is the latest.
    fn time(&self, at: Option<f64>) -> f64 {
        let end = self.remote().map_or(self.archive.end.1, |remote| remote.stage.snapshot().time());
        at.map_or(end, |at| at.max(self.archive.start()).min(end))
    }

    fn game(&self) -> Option<&GameLink> {
        self.live.as_ref()?.game.as_ref()
    }

    fn set_clock(&self, ClockChange { paused, speed, step }: ClockChange) -> Result<Value, String> {
        let remote = self.remote().ok_or("only a live stage has a clock")?;
        remote.change_clock(|clock| {
            clock.paused = step || paused.unwrap_or(clock.paused);
            clock.speed = speed.map_or(clock.speed, |speed| speed.clamp(0.05, 16.0));
            clock.steps = if clock.paused { clock.steps.saturating_add(step.into()) } else { 0 };
        });
        Ok(json!(remote.clock()))
    }

    fn play(&self, input: Value) -> Result<Value, String> {
        Ok(self.game().ok_or("there is no game to play")?.inputs.try_send(input).is_ok().into())
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.remote.change_clock(|clock| *clock = Clock::default());
        self.remote.look_at(Focus::default());
    }
}

/// To the centimetre. JSON would spell an `f32` out as the nearest `f64`.
fn round(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0
}

fn place(position: greenroom_world::glam::Vec3) -> [f64; 3] {
    position.to_array().map(round)
}

/// Whether `text` holds each of the words, in any case.
fn matches(text: &str, words: &str) -> bool {
    words.trim().is_empty() || {
        let text = text.to_lowercase();
        words.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}
