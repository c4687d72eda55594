//! Naming code that doesn't return.

use crate::{Error, Result, shared::Shared};
use greenroom_mind::{Beacon, trace::Detail};
use greenroom_world::{EntityId, Name, text::printable};
use parking_lot::Mutex;
use std::sync::{Arc, Weak};
use std::{fmt, thread, time::Duration};

/// It looks this many times within its limit. Counting looks, and not time, makes a stop in a debugger no hang.
const LOOKS: u32 = 5;

/// The game's code has been running for longer than the [watchdog](crate::StageBuilder::watchdog) allows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hang {
    /// An NPC's name, a plug-in's, or words for another part of the stage.
    pub actor: Name,
    /// If it is an NPC, which.
    pub npc: Option<EntityId>,
    /// The action that it is in. With none, it is in a condition, an input, a fetcher, a curve or a handler.
    pub action: Option<Name>,
    /// Whether the frame waits for it, which it doesn't for a plug-in.
    pub holds_frame: bool,
}

/// What is watched, and what has been found.
#[derive(Default)]
pub(crate) struct Kennel {
    posts: Mutex<Vec<Post>>,
    hangs: Mutex<Vec<Hang>>,
}

struct Post {
    beacon: Arc<Beacon>,
    /// For code that is no NPC's.
    actor: Name,
    holds_frame: bool,
    beat: Option<u64>,
    looks: u32,
}

/// Its thread ends when this is dropped.
pub(crate) struct Watchdog(Option<(flume::Sender<()>, thread::JoinHandle<()>)>);

impl Kennel {
    pub fn watch(&self, actor: Name, holds_frame: bool) -> Arc<Beacon> {
        let beacon = Arc::<Beacon>::default();
        self.posts.lock().push(Post { beacon: beacon.clone(), actor, holds_frame, beat: None, looks: 0 });
        beacon
    }

    /// One that holds up the frame comes first.
    pub fn hang(&self) -> Option<Hang> {
        self.hangs.lock().iter().min_by_key(|hang| !hang.holds_frame).cloned()
    }

    fn look(&self, shared: &Shared) {
        let (mut hangs, mut news) = (Vec::new(), Vec::new());
        for post in self.posts.lock().iter_mut() {
            let beat = post.beacon.beat();
            let is_stuck = std::mem::replace(&mut post.beat, beat) == beat && beat.is_some();
            post.looks = if is_stuck { post.looks.saturating_add(1) } else { 0 };
            if post.looks >= LOOKS {
                let (npc, content) = (post.beacon.npc(), shared.intake.try_lock().map(|intake| intake.content.clone()));
                let actor = npc.map_or(post.actor.clone(), |npc| shared.snapshot.load().name_or_id(npc));
                let action = content.and_then(|content| content.behaviour().action_on(&post.beacon));
                let hang = hangs.push_mut(Hang { actor, npc, action, holds_frame: post.holds_frame });
                news.extend((post.looks == LOOKS).then(|| hang.clone()));
            }
        }
        for Hang { actor, npc, action, .. } in
            news.iter().inspect(|hang| tracing::error!(target: "greenroom", "{hang}"))
        {
            shared.journal.note(None, [*npc, None], |_| Detail::Hang { actor: actor.clone(), action: action.clone() });
            shared.journal.publish(&mut Vec::new());
        }
        *self.hangs.lock() = hangs;
    }
}

impl Watchdog {
    pub fn start(shared: Weak<Shared>, limit: Option<Duration>) -> Result<Self> {
        let Some(limit) = limit else { return Ok(Self(None)) };
        let ((alive, ended), period) =
            (flume::bounded(0), (limit / LOOKS).clamp(Duration::from_millis(1), Duration::from_secs(86_400)));
        let watch = move || {
            while ended.recv_timeout(period) == Err(flume::RecvTimeoutError::Timeout) {
                shared.upgrade().inspect(|shared| shared.kennel.look(shared));
            }
        };
        let thread =
            thread::Builder::new().name("greenroom-watchdog".to_owned()).spawn(watch).map_err(Error::Thread)?;
        Ok(Self(Some((alive, thread))))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}

impl Shared {
    /// Waits for a message, unless a hang holds up the frame.
    pub fn unless_hung<T>(&self, messages: &flume::Receiver<T>) -> Result<T> {
        const LOOK_EVERY: Duration = Duration::from_millis(20);
        loop {
            match messages.recv_timeout(LOOK_EVERY) {
                Ok(message) => return Ok(message),
                Err(flume::RecvTimeoutError::Disconnected) => return Err(Error::Closed),
                Err(flume::RecvTimeoutError::Timeout) => self.check_for_hang()?,
            }
        }
    }

    pub fn check_for_hang(&self) -> Result<()> {
        self.kennel.hang().filter(|hang| hang.holds_frame).map_or(Ok(()), |hang| Err(Error::Hung(hang)))
    }
}

impl fmt::Display for Hang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let action = self.action.as_ref().map_or(String::new(), |action| format!(" in the action `{action}`"));
        f.write_str(&printable(&format!("{} hangs{action}", self.actor)))
    }
}

impl std::error::Error for Hang {}
