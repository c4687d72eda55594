//! Saves, checkpoints, recordings and single NPCs. Their bytes are those of the files that Rust and the program write.

use super::content::Content;
use super::level::Level;
use super::stage::{Stage, builder, hand_over, with_handle, with_stage};
use super::values::{Buffer, Entity, Vec3};
use crate::boundary::{Handles, Text, call, produce, slice};
use crate::failure::{Failure, Result, Status};
use greenroom::{EntityId, Handle, Recording, Save, SavedNpc};
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// A copy of a stage's whole state in memory.
pub struct Checkpoint(greenroom::save::Checkpoint);

static CHECKPOINTS: Handles<Checkpoint> = Handles::new("checkpoint");

/// Saves a stage between two frames.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_save(stage: *const Stage, bytes: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(bytes, || {
        let save = with_stage(stage, |open| Ok(open.stage.save()?))?;
        Ok(Buffer::new(save.to_bytes()?))
    })
}

/// Makes a stage that goes on from a save. Of the `settings` only `threads` counts, since the save has the rest.
/// The query `misfits` lists what no longer fitted the level or the content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_stage_load(
    level: *const Level,
    content: *const Content,
    settings: Text,
    data: *const c_void,
    size: usize,
    stage: Option<&mut MaybeUninit<*mut Stage>>,
) -> Status {
    produce(stage, || {
        // SAFETY: The caller vouches for the bytes.
        let save = Save::from_bytes(unsafe { slice("data", data.cast(), size)? })?;
        Ok(hand_over(builder(level, content, settings)?.load(&save)?))
    })
}

/// A hash of the stage's state. The same seed and commands give the same hash on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_hash(stage: *const Stage, hash: Option<&mut MaybeUninit<u64>>) -> Status {
    produce(hash, || with_stage(stage, |open| Ok(open.stage.state_hash()?)))
}

/// Takes a checkpoint, which is quick enough to do in every frame.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_checkpoint(
    stage: *const Stage,
    checkpoint: Option<&mut MaybeUninit<*mut Checkpoint>>,
) -> Status {
    produce(checkpoint, || with_stage(stage, |open| Ok(CHECKPOINTS.insert(Checkpoint(open.stage.checkpoint()?)))))
}

/// Goes back to one of this stage's checkpoints, which can be used again.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_restore(stage: *mut Stage, checkpoint: *const Checkpoint) -> Status {
    call(|| with_stage(stage, |open| Ok(open.stage.restore(&CHECKPOINTS.get(checkpoint)?.0)?)))
}

/// Frees a checkpoint.
#[unsafe(no_mangle)]
pub extern "C" fn gr_checkpoint_free(checkpoint: *mut Checkpoint) -> Status {
    call(|| CHECKPOINTS.remove(checkpoint).map(drop))
}

/// Starts recording every command and step, in memory.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_start_recording(stage: *mut Stage) -> Status {
    call(|| with_stage(stage, |open| Ok(open.stage.start_recording()?)))
}

/// Ends the recording.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_finish_recording(stage: *mut Stage, bytes: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(bytes, || with_stage(stage, |open| Ok(Buffer::new(open.stage.finish_recording()?.to_bytes()?))))
}

/// Plays a whole recording, checks that it goes as it did, and gives the stage as it is at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_stage_replay(
    level: *const Level,
    content: *const Content,
    settings: Text,
    data: *const c_void,
    size: usize,
    stage: Option<&mut MaybeUninit<*mut Stage>>,
) -> Status {
    produce(stage, || {
        // SAFETY: The caller vouches for the bytes.
        let recording = Recording::from_bytes(unsafe { slice("data", data.cast(), size)? })?;
        Ok(hand_over(builder(level, content, settings)?.replay(recording)?.finish()?))
    })
}

/// Takes one NPC off the stage, with all that it knows, for `gr_stage_bring_back` here or on another stage.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_take_out(stage: *mut Stage, npc: Entity, bytes: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(bytes, || with_stage(stage, |open| Ok(Buffer::new(open.stage.take_out(npc.into())?.to_bytes()?))))
}

/// Puts an NPC that was taken out on this stage. With a null `position` it comes back where it left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_stage_bring_back(
    stage: *mut Stage,
    data: *const c_void,
    size: usize,
    position: Option<&Vec3>,
    npc: Option<&mut MaybeUninit<Entity>>,
) -> Status {
    produce(npc, || {
        // SAFETY: The caller vouches for the bytes.
        let saved = SavedNpc::from_bytes(unsafe { slice("data", data.cast(), size)? })?;
        with_handle(stage, |handle| bring_back(handle, saved, position))
    })
}

/// Takes one NPC off the stage, but keeps it there and in its saves, among those that are stranded.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_set_aside(stage: *mut Stage, npc: Entity) -> Status {
    call(|| with_stage(stage, |open| Ok(open.stage.set_aside(npc.into())?)))
}

/// Brings back one of the NPCs that the query `stranded` lists. With a null `position` it comes back where it left.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_bring_back_stranded(stage: *mut Stage, npc: Entity, position: Option<&Vec3>) -> Status {
    call(|| {
        with_stage(stage, |open| {
            let id = EntityId::from(npc);
            let saved = open.stage.stranded().into_iter().find(|saved| saved.id() == id);
            let saved = saved.ok_or_else(|| Failure::new(Status::BadEntity, format!("entity {id} isn't stranded")))?;
            bring_back(&open.stage, saved, position).map(drop)
        })
    })
}

fn bring_back(stage: &Handle, mut npc: SavedNpc, position: Option<&Vec3>) -> Result<Entity> {
    if let Some(&position) = position {
        npc = npc.at(position);
    }
    Ok(stage.bring_back(&npc)?.into())
}
