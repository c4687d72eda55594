//! MessagePack for the stored records, byte for byte as `rmp_serde` writes it.
//!
//! The records are several hundred types, and `rmp_serde` generates code for every kind of MessagePack value for each
//! of them, and a second time for each configuration. That was half of this crate's code. Here one serializer type
//! writes both forms, and each type is offered only the kind of value that it asks for. The price is that a type must
//! ask for what it wrote, as every derived one does.

mod decoder;
mod encoder;
mod error;
mod tokens;

pub(crate) use decoder::{from_named, from_positional};
pub(crate) use encoder::{LazyList, Structs, encode, encode_into, hash};
pub(crate) use tokens::{Token, Tokens};

#[cfg(test)]
mod tests;
