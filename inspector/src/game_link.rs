//! The channel between the page's controls and the program's demo.

use parking_lot::Mutex;
use serde_json::Value;
use std::sync::Arc;

/// Joins the page's controls to the demo's game.
#[derive(Clone, Debug)]
pub struct GameLink {
    /// Carries what the player does to the game. An input is dropped if the channel is full.
    pub inputs: flume::Sender<Value>,
    /// What the game wants shown.
    pub screen: Arc<Mutex<Value>>,
}
