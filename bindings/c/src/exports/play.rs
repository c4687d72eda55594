//! What a game does in every frame: it sends commands, steps the stage, and asks questions.

use super::content::{CONTENTS, Content};
use super::frame::Frame;
use super::level::{LEVELS, Level};
use super::stage::{Stage, with_handle, with_stage};
use super::values::{Buffer, Entity, Vec3};
use crate::boundary::{Text, call, produce};
use crate::failure::{Result, Status};
use crate::json::{answer, send, to_value};
use greenroom::nav::Chunk;
use greenroom::{EntityId, Handle, Ray};
use std::mem::MaybeUninit;

/// Runs a frame of `dt` seconds.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_step(stage: *mut Stage, dt: f32, frame: Option<&mut MaybeUninit<Frame>>) -> Status {
    produce(frame, || with_stage(stage, |open| open.frame.replace(&open.stage.step(dt)?)))
}

/// Starts a frame on another thread and returns at once, so that it overlaps the game's rendering.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_begin(stage: *mut Stage, dt: f32) -> Status {
    call(|| with_stage(stage, |open| Ok(open.stage.begin(dt)?)))
}

/// Waits for the frame that `gr_stage_begin` has started.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_finish(stage: *mut Stage, frame: Option<&mut MaybeUninit<Frame>>) -> Status {
    produce(frame, || with_stage(stage, |open| open.frame.replace(&open.stage.finish()?)))
}

/// Sends any command, such as `spawn`, with its arguments as JSON. `entity` may be null, and gets the entity that the command creates.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_send(
    stage: *mut Stage,
    command: Text,
    arguments: Text,
    entity: Option<&mut MaybeUninit<Entity>>,
) -> Status {
    send_for_entity(stage, entity, |handle| {
        let name = command.read("command")?;
        send(handle, name, to_value(name, arguments.read_optional("arguments")?)?)
    })
}

/// Asks any question, such as `view`. `arguments` is JSON, or null for a query that has none, and the answer is JSON too.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_query(
    stage: *const Stage,
    query: Text,
    arguments: Text,
    json: Option<&mut MaybeUninit<Buffer>>,
) -> Status {
    produce(json, || {
        let name = query.read("query")?;
        let arguments = to_value(name, arguments.read_optional("arguments")?)?;
        with_stage(stage, |open| answer(&open.stage, open.frame.stats, name, arguments)).map(Buffer::new)
    })
}

/// Moves an entity. It is the command `set_pose` without the JSON.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_set_pose(stage: *mut Stage, entity: Entity, position: Vec3, facing: Vec3) -> Status {
    call(|| with_handle(stage, |handle| Ok(handle.set_pose(entity.into(), position, facing)?)))
}

/// Aims along a ray, in each frame that the player aims. It is the command `aim` without the JSON.
/// `npc` may be null, and gets the NPC that is threatened.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_aim(
    stage: *mut Stage,
    by: Entity,
    origin: Vec3,
    direction: Vec3,
    npc: Option<&mut MaybeUninit<Entity>>,
) -> Status {
    send_for_entity(stage, npc, |handle| Ok(handle.aim(by.into(), Ray::new(origin, direction))?))
}

/// Replaces the content under the running NPCs.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_reload(stage: *mut Stage, content: *const Content) -> Status {
    call(|| with_handle(stage, |handle| Ok(handle.reload(CONTENTS.get(content)?.0.behaviour().sources())?)))
}

/// Replaces the whole level.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_set_level(stage: *mut Stage, level: *const Level) -> Status {
    call(|| with_handle(stage, |handle| Ok(handle.set_level(LEVELS.get(level)?.0.clone())?)))
}

/// Adds a chunk, or replaces or moves the one of that name. Its level must be baked with the setting `chunk`. `yaw` is in degrees.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_set_chunk(
    stage: *mut Stage,
    name: Text,
    level: *const Level,
    position: Vec3,
    yaw: f32,
) -> Status {
    call(|| {
        let chunk = Chunk::new(LEVELS.get(level)?.0.clone()).at(position).yaw(yaw);
        with_handle(stage, |handle| Ok(handle.set_chunk(name.read("name")?, chunk)?))
    })
}

/// Adds the navmesh of a level that was baked for another size of NPC, or replaces the one of that name.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_set_navmesh(stage: *mut Stage, name: Text, level: *const Level) -> Status {
    call(|| {
        let navmesh = LEVELS.get(level)?.0.navmesh().clone();
        with_handle(stage, |handle| Ok(handle.set_navmesh(name.read("name")?, navmesh)?))
    })
}

/// Sends a command whose entity the caller needn't want.
fn send_for_entity(
    stage: *mut Stage,
    entity: Option<&mut MaybeUninit<Entity>>,
    send: impl FnOnce(&Handle) -> Result<Option<EntityId>>,
) -> Status {
    produce(entity.or(Some(&mut MaybeUninit::uninit())), || with_handle(stage, send).map(Entity::from))
}
