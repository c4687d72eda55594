//! One world on many machines. Each process runs one *zone*: a stage that owns a part of the ground. NPCs walk from one zone into the
//! next and go on with what they were doing, and a crash loses none of them. NATS JetStream carries and stores all that zones exchange.
//!
//! ```no_run
//! use greenroom::{Content, Level, Npc, Registry, Stage};
//! use greenroom_zones::{Zone, ZoneMap};
//!
//! let map = ZoneMap::new().area(1, [-100.0, -100.0], [0.0, 100.0]).area(2, [0.0, -100.0], [100.0, 100.0]);
//! let builder = Stage::builder(Level::load("world.glb")?, Content::standard(&Registry::standard())?);
//! let (mut zone, mut stage) = Zone::builder(map, 1).join("nats://127.0.0.1:4222", builder)?;
//! if zone.is_new() {
//!     stage.spawn(Npc::new("civilian").at([-5.0, 0.0, 0.0]))?;
//! }
//! for _ in 0..3600 {
//!     let frame = stage.step(1.0 / 60.0)?;
//!     for event in zone.sync(&stage, &frame)? {
//!         println!("{event}");
//!     }
//! }
//! zone.leave(&stage)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/zones.md` is the manual, and `docs/architecture.md` says why no NPC is lost or doubled.

// The modules are layers: each group imports only from the groups above it.

// Plain types.
mod error;
mod event;
mod map;

// What is sent and stored.
mod messages;
mod state;

// The thread that talks to the server.
mod network;

// What happens on the game's thread.
mod mirrors;
mod neighbour;
mod zone;

pub use async_nats::ConnectOptions;
pub use error::{Result, ZoneError};
pub use event::ZoneEvent;
pub use map::ZoneMap;
pub use neighbour::NeighbourStatus;
pub use zone::{Zone, ZoneBuilder};

#[cfg(doctest)]
#[doc = include_str!("../../docs/zones.md")]
struct Manual;
