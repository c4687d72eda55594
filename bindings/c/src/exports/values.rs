//! Vectors, entities and buffers.

use crate::boundary::{Handles, call};
use crate::failure::Status;
use greenroom::EntityId;
use greenroom::glam;
use std::ffi::c_char;

/// A position or a direction. Metres, right-handed, with Y up. In JSON it is `[x, y, z]`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Vec3 {
    x: f32,
    y: f32,
    z: f32,
}

impl From<Vec3> for glam::Vec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self::new(x, y, z)
    }
}

impl From<glam::Vec3> for Vec3 {
    fn from(glam::Vec3 { x, y, z }: glam::Vec3) -> Self {
        Self { x, y, z }
    }
}

/// An NPC, a player or a prop. In JSON it is `[index, generation]`. Both are `GR_NOBODY` where there is no entity.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Entity {
    /// The entity's slot. Slots are dense, so this can index the game's own arrays.
    index: u32,
    /// How many entities had this slot before.
    generation: u32,
}

impl Default for Entity {
    fn default() -> Self {
        EntityId::NOBODY.into()
    }
}

impl From<Entity> for EntityId {
    fn from(entity: Entity) -> Self {
        Self::new(entity.index, entity.generation)
    }
}

impl From<EntityId> for Entity {
    fn from(id: EntityId) -> Self {
        Self { index: id.index() as u32, generation: id.generation() }
    }
}

impl From<Option<EntityId>> for Entity {
    fn from(id: Option<EntityId>) -> Self {
        id.map(Self::from).unwrap_or_default()
    }
}

/// Text or bytes that the caller owns, and gives back with `gr_buffer_free`. A zero follows the last byte.
#[repr(C)]
pub struct Buffer {
    data: *const c_char,
    /// The number of bytes, without that zero.
    size: usize,
    /// Only Greenroom uses this.
    handle: *const BufferData,
}

/// The memory behind a `GrBuffer`.
pub struct BufferData(#[expect(dead_code, reason = "C reads it through a pointer")] Vec<u8>);

static BUFFERS: Handles<BufferData> = Handles::new("buffer");

impl Default for Buffer {
    fn default() -> Self {
        Self { data: c"".as_ptr(), size: 0, handle: std::ptr::null() }
    }
}

impl Buffer {
    pub(super) fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        let size = bytes.len();
        if size == 0 {
            return Self::default();
        }
        bytes.reserve_exact(1);
        bytes.push(0);
        Self { data: bytes.as_ptr().cast(), size, handle: BUFFERS.insert(BufferData(bytes)) }
    }
}

/// Frees a buffer.
#[unsafe(no_mangle)]
pub extern "C" fn gr_buffer_free(buffer: Buffer) -> Status {
    call(|| BUFFERS.remove(buffer.handle).map(drop))
}
