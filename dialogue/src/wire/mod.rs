//! The FlatBuffers form of a snapshot. `gamescript.fbs` is its schema.

mod dump;
// planus writes tables and indexes vectors through unsafe functions. No code of our own is unsafe.
#[allow(unsafe_code, dead_code, clippy::all)]
mod generated;
mod validate;

pub use dump::dump;
pub(crate) use generated::*;
pub(crate) use validate::validate;

use planus::{Builder, Vector, VectorRead};

const IDENTIFIER: [u8; 4] = *b"GSP3";

/// Reading from a snapshot that has been [validated](validate), where nothing can fail.
pub(crate) trait Valid<T> {
    fn valid(self) -> T;
}

impl<T> Valid<T> for planus::Result<T> {
    #[inline]
    fn valid(self) -> T {
        self.expect("every field was read once when the snapshot was loaded")
    }
}

/// The items of a vector that may be absent.
pub(crate) fn items<'a, T: VectorRead<'a>>(
    vector: planus::Result<Option<Vector<'a, T>>>,
) -> planus::vectors::Iter<'a, T> {
    vector.valid().unwrap_or(Vector::new_empty()).iter()
}

pub(crate) fn write(snapshot: &Snapshot) -> Vec<u8> {
    let mut bytes = Builder::new().finish(snapshot, Some(IDENTIFIER)).to_vec();
    // planus 1.3 puts the identifier first and the root's offset second, which no reader accepts.
    if let [a, b, c, d, w, x, y, z, ..] = bytes[..]
        && [a, b, c, d] == IDENTIFIER
    {
        bytes[..4].copy_from_slice(&(u32::from_le_bytes([w, x, y, z]) + 4).to_le_bytes());
        bytes[4..8].copy_from_slice(&IDENTIFIER);
    }
    bytes
}
