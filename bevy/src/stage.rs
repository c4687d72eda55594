//! The stage as a resource, and its frames.

use crate::errors::ErrorReporter;
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_math::Ray3d;
use bevy_time::Time;
use greenroom::{EntityId, Error, Event, Frame, Ray, Stage, save::Checkpoint};
use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// The [`Stage`], to which it derefs, and which of its entities is which of Bevy's.
///
/// It is missing until the level is baked. Inserting another, as after a load, moves every [`Npc`](crate::Npc) and
/// [`Perceivable`](crate::Perceivable) to that stage, where each takes the place of the entity with its name.
#[derive(Resource, Debug)]
pub struct Greenroom {
    stage: Stage,
    entities: HashMap<EntityId, Entity>,
    ids: EntityHashMap<EntityId>,
    /// The entities that have just been added or moved. The stage may have put them elsewhere than was asked, with no
    /// motion to say so.
    pub(crate) repositioned: Vec<EntityId>,
    /// Whether the stage has just gone back to a checkpoint, so that Bevy's entities have to find their counterparts
    /// again.
    pub(crate) is_restored: bool,
    /// A token that each restore replaces. A game action holds it weakly, and so knows to give no answer after a
    /// restore.
    pub(crate) timeline: Arc<()>,
}

impl Greenroom {
    /// Wraps a stage that the game has built itself, as from a level file or a save.
    pub fn new(stage: Stage) -> Self {
        Self {
            stage,
            entities: HashMap::new(),
            ids: EntityHashMap::default(),
            repositioned: Vec::new(),
            is_restored: false,
            timeline: Arc::default(),
        }
    }

    /// Calls [`Stage::restore`], after which each [`Npc`](crate::Npc) and [`Perceivable`](crate::Perceivable) takes the
    /// place of the entity with its name, as after a load.
    ///
    /// # Errors
    /// When [`Stage::restore`] fails.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> greenroom::Result<()> {
        self.stage.restore(checkpoint)?;
        self.entities.clear();
        self.ids.clear();
        self.repositioned.clear();
        self.is_restored = true;
        self.timeline = Arc::default();
        Ok(())
    }

    /// Bevy's entity for one of the stage's.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// The stage's id for one of Bevy's entities.
    ///
    /// # Errors
    /// When the entity isn't on the stage. A new one gets there in
    /// [`GreenroomSystems::Send`](crate::GreenroomSystems::Send).
    pub fn id(&self, entity: Entity) -> greenroom::Result<EntityId> {
        self.ids.get(&entity).copied().ok_or_else(|| {
            Error::Invalid(format!(
                "entity {entity} isn't on the stage: it has no `Npc` or `Perceivable`, or only just"
            ))
        })
    }

    /// Calls [`aim`](greenroom::Handle::aim) with Bevy's types. Returns the NPC that is threatened.
    ///
    /// # Errors
    /// When `by` isn't on the stage, or the ray isn't finite.
    pub fn aim_from(&self, by: Entity, ray: Ray3d) -> greenroom::Result<Option<Entity>> {
        let hit = self.aim(self.id(by)?, Ray::new(ray.origin.to_array(), ray.direction.to_array()))?;
        Ok(hit.and_then(|npc| self.entity(npc)))
    }

    pub(crate) fn bind(&mut self, entity: Entity, id: EntityId) {
        self.entities.insert(id, entity);
        self.ids.insert(entity, id);
        self.repositioned.push(id);
    }

    pub(crate) fn unbind(&mut self, entity: Entity) -> Option<EntityId> {
        let id = self.ids.remove(&entity)?;
        self.entities.remove(&id);
        Some(id)
    }
}

impl Deref for Greenroom {
    type Target = Stage;
    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl DerefMut for Greenroom {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

/// One of the stage's events, conversations' lines and menus included.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct StageEvent {
    /// The NPC that it happened to, unless it is nobody's or that NPC has left.
    pub entity: Option<Entity>,
    /// What happened. [`Greenroom::entity`] looks up the other ids in it.
    pub event: Event,
}

pub(crate) fn begin_frame(mut greenroom: ResMut<Greenroom>, time: Res<Time>, mut reporter: ErrorReporter) {
    match greenroom.begin(time.delta_secs()) {
        // The last frame hangs, and `finish_frame` has already reported that.
        Err(Error::FrameInFlight) => {}
        other => {
            reporter.check(None, other);
        }
    }
}

/// Waits for the frame in flight, if there is one, and writes its events as messages.
pub(crate) fn finish_frame(
    mut greenroom: ResMut<Greenroom>,
    mut events: MessageWriter<StageEvent>,
    mut reporter: ErrorReporter,
) -> Option<Frame> {
    let frame = match greenroom.finish() {
        Err(Error::NoFrame) => return None,
        other => reporter.check(None, other)?,
    };
    events.write_batch(
        frame.events().iter().map(|event| StageEvent {
            entity: event.npc().and_then(|npc| greenroom.entity(npc)),
            event: event.clone(),
        }),
    );
    Some(frame)
}
