//! Starts a plug-in, and connects it to the simulation's notices.

use super::actors::{PluginActor, Supervisor};
use super::plugin::Plugin;
use crate::api::Result;
use crate::sim::Listener;
use crate::stage::{Handle, Stage};
use greenroom_world::Name;
use kameo::actor::Spawn;
use kameo::error::SendError;
use kameo::mailbox;

/// How many notices may wait for one plug-in.
const MAILBOX: usize = 256;

impl Stage {
    /// Starts a plug-in, such as an LLM worker. The first one starts the thread that all plug-ins share.
    ///
    /// # Errors
    /// When a frame is in flight, or that thread can't be started.
    pub fn plug_in(&mut self, plugin: impl Plugin) -> Result<()> {
        drop(self.idle_sim()?);
        let runtime = self.background_runtime()?;
        let _inside = runtime.enter();
        let listener = spawn(plugin, self.handle());
        self.idle_sim()?.notices.add(listener);
        Ok(())
    }
}

/// Spawns a plug-in's actor and its supervisor on the current runtime.
fn spawn<P: Plugin>(plugin: P, mut stage: Handle) -> Listener {
    let name = Name::from(plugin.name());
    let topics = plugin.topics().to_vec();
    let heartbeat = stage.shared.hangs.watch(name.clone(), false);
    stage.sender = name.clone();
    let supervisor = Supervisor::spawn(Supervisor);
    let supervised = PluginActor::supervise(&supervisor, PluginActor { plugin, stage, heartbeat });
    // This awaits only a lock on the supervisor's links, so it is safe to drive on the game's thread.
    let actor =
        pollster::block_on(tokio::task::unconstrained(supervised.spawn_with_mailbox(mailbox::bounded(MAILBOX))));
    let send = move |notice| {
        // The supervisor stops when its last reference is dropped, so the closure keeps one.
        let _supervisor = &supervisor;
        actor.tell(notice).try_send().map_err(|error| match error {
            SendError::MailboxFull(_) => "the mailbox is full",
            _ => "the plug-in is not running",
        })
    };
    Listener { name, topics, send: Box::new(send) }
}
