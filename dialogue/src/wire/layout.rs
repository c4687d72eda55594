//! The conventions of a snapshot's bytes that the generated code doesn't know, and writing a snapshot by them.

use super::generated::Snapshot;
use planus::Builder;

/// Bytes 4 to 7 of every GameScript V3 snapshot.
pub(super) const IDENTIFIER: [u8; 4] = *b"GSP3";
/// The value of an index field that refers to nothing.
pub(crate) const NO_INDEX: i32 = -1;

pub(crate) fn write(snapshot: &Snapshot) -> Vec<u8> {
    let mut bytes = Builder::new().finish(snapshot, Some(IDENTIFIER)).to_vec();
    // planus 1.3 puts the identifier first and the root's offset second, which no reader accepts, so they are swapped.
    // The offset counts from its own position, and so grows by the four bytes that it moves.
    if let Some(root_offset) = bytes.strip_prefix(&IDENTIFIER).and_then(<[u8]>::first_chunk) {
        let root_offset = u32::from_le_bytes(*root_offset) + 4;
        bytes[..4].copy_from_slice(&root_offset.to_le_bytes());
        bytes[4..8].copy_from_slice(&IDENTIFIER);
    }
    bytes
}
