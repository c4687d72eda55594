//! An actor's copy-on-write mind, which it shares with checkpoints until its next turn.
//!
//! A mind is copied just before it changes, and not when the checkpoint is taken. Its memory is then on its way to the
//! cache anyway, and an NPC that has no turn is never copied.

use crate::api::{Error, Result};
use greenroom_mind::internal::records::MindRecord;
use greenroom_mind::internal::{Mind, address_range, panic_message};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{mem, ops::Deref, ops::Range, sync::Arc};

/// A mind as it was at one moment.
#[derive(Clone)]
pub(crate) struct SharedMind(Arc<Contained>);

/// Catches a panic in dropping the mind. The last owner may be a checkpoint, which drops the game's own actions outside
/// any actor, where kameo can't catch it. The field is `None` only while it is dropped.
struct Contained(Option<Mind>);

impl Drop for Contained {
    fn drop(&mut self) {
        let _ = catch_unwind(AssertUnwindSafe(|| self.0 = None));
    }
}

impl SharedMind {
    pub fn new(mind: Mind) -> Self {
        Self(Arc::new(Contained(Some(mind))))
    }

    /// The mind's saved form. A panic in the game's code is an error and not a fault, because saving must change nothing.
    pub fn save(&self) -> Result<MindRecord> {
        let cause = match catch_unwind(AssertUnwindSafe(|| self.record())) {
            Ok(Ok(record)) => return Ok(record),
            Ok(Err(error)) => error.to_string(),
            Err(panic) => format!("its action panicked: {}", panic_message(&*panic)),
        };
        Err(Error::Save(format!("`{}` can't be saved: {cause}", self.name())))
    }

    #[inline]
    fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    #[inline]
    fn get_mut(&mut self) -> Option<&mut Mind> {
        Arc::get_mut(&mut self.0)?.0.as_mut()
    }
}

impl Deref for SharedMind {
    type Target = Mind;

    #[inline]
    fn deref(&self) -> &Mind {
        self.0.0.as_ref().expect("it holds its mind until it is dropped")
    }
}

/// A mind that is copied on the first write after it has been shared.
pub(super) struct CowMind {
    current: SharedMind,
    /// An old version, whose memory the next copy takes over so that it allocates nothing.
    spare: Option<SharedMind>,
}

impl CowMind {
    pub fn new(current: SharedMind) -> Self {
        Self { current, spare: None }
    }

    /// The mind for a checkpoint to keep. `spare` is a mind from a checkpoint that has been dropped.
    pub fn share(&mut self, spare: Option<SharedMind>) -> SharedMind {
        if self.spare.is_none() {
            self.spare = spare.filter(|spare| !spare.is_shared());
        }
        self.current.clone()
    }

    /// The addresses at which the mind is kept. Finding them reads none of them.
    #[inline]
    pub fn memory(&self) -> Range<usize> {
        address_range(&*self.current.0)
    }

    /// Goes on from a checkpoint's mind.
    pub fn replace(&mut self, mind: SharedMind) {
        let old = mem::replace(&mut self.current, mind);
        if !old.is_shared() {
            self.spare = Some(old);
        }
    }

    /// The mind, to change it. If a checkpoint shares it, it is copied first.
    #[inline]
    pub fn to_mut(&mut self) -> &mut Mind {
        if self.current.is_shared() {
            self.unshare();
        }
        self.current.get_mut().expect("only its actor gives out a mind, so nobody else has it now")
    }

    #[cold]
    fn unshare(&mut self) {
        let source = &*self.current;
        let spare = self.spare.take();
        let copy = catch_unwind(AssertUnwindSafe(|| {
            let reused = spare.and_then(|mut spare| {
                spare.get_mut()?.clone_from(source);
                Some(spare)
            });
            reused.unwrap_or_else(|| SharedMind::new(source.clone()))
        }));
        self.current = copy.unwrap_or_else(|panic| SharedMind::new(source.copy_after_panic(panic_message(&*panic))));
    }
}

impl Deref for CowMind {
    type Target = Mind;

    #[inline]
    fn deref(&self) -> &Mind {
        &self.current
    }
}
