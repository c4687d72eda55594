//! The answers to the page's requests. `web/types.d.ts` spells out the shape of each.
//!
//! [`Session`] holds what there is to ask about, and each kind of request has a file that adds its answer to that type.

mod content;
mod controls;
mod json;
mod map;
mod messages;
mod npc;
mod records;
mod rect;
mod scenery;
mod session;
mod summaries;
mod text_search;
mod world_view;

pub(crate) use npc::WhyNotRequest;
pub(crate) use session::Session;

use serde::Deserialize;
use serde_json::Value;

impl Session {
    /// Answers a request to `/api/{page}`, whose body is JSON. An error is text for the page to show.
    pub fn answer(&mut self, page: &str, request: &[u8]) -> Result<Value, String> {
        fn read<'a, T: Deserialize<'a>>(request: &'a [u8]) -> Result<T, String> {
            serde_json::from_slice(request).map_err(|error| error.to_string())
        }
        self.catch_up();
        Ok(match page {
            "hello" => self.hello(),
            "map" => self.map(read(request)?),
            "scenery" => self.scenery(read(request)?),
            "find" => self.find(read(request)?),
            "npc" => self.npc(read(request)?),
            "why" => self.why(read(request)?),
            "messages" => self.messages(read(request)?),
            "overview" => self.overview(),
            "llm" => self.llm(read(request)?),
            "content" => self.content(read(request)?),
            "clock" => self.set_clock(read(request)?)?,
            "rewind" => self.rewind(read(request)?)?,
            "play" => self.play(read(request)?)?,
            _ => return Err("there is no such page".to_owned()),
        })
    }
}
