//! One serde serializer for both forms of MessagePack, so that each record's code is generated once.

use super::error::CodecError;
use rmp::encode::{self as wire, ByteBuf};
use serde::{Serialize, ser};
use std::mem;
use xxhash_rust::xxh3::Xxh3;

/// How many bytes gather before they are hashed.
const HASHED_AT_ONCE: usize = 4096;

type Result<T = ()> = std::result::Result<T, CodecError>;

/// How structs are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Structs {
    /// As maps with the fields' names, which a later version can add to. Files use this form.
    Named,
    /// As arrays of the fields' values. Hashes and a save's exact part use this form.
    Positional,
}

pub(crate) fn encode(value: &impl Serialize, structs: Structs) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    encode_into(&mut bytes, value, structs)?;
    Ok(bytes)
}

/// Appends a value to `bytes`.
pub(crate) fn encode_into(bytes: &mut Vec<u8>, value: &impl Serialize, structs: Structs) -> Result {
    let mut encoder = Encoder { out: ByteBuf::from_vec(mem::take(bytes)), structs, hasher: None, missing_headers: 0 };
    let outcome = value.serialize(&mut encoder);
    *bytes = encoder.out.into_vec();
    outcome
}

/// The hash of a value's positional form, which covers the values of each struct and not the names of its fields. Only a
/// small part of the bytes is held at a time.
pub(crate) fn hash(value: &impl Serialize, seed: u64) -> Result<u64> {
    let hasher = Some(Xxh3::with_seed(seed));
    let mut encoder = Encoder { out: ByteBuf::new(), structs: Structs::Positional, hasher, missing_headers: 0 };
    value.serialize(&mut encoder)?;
    let hasher = encoder.hasher.as_mut().expect("it was given one");
    hasher.update(encoder.out.as_slice());
    Ok(hasher.digest())
}

/// A list whose items are made one by one as it is written.
pub(crate) struct LazyList<F>(pub F);

impl<F: Fn() -> I, I: ExactSizeIterator<Item: Serialize>> Serialize for LazyList<F> {
    fn serialize<S: ser::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Writing to a `ByteBuf` can't fail, so the results of the `wire` functions are ignored.
struct Encoder {
    out: ByteBuf,
    structs: Structs,
    /// Where the bytes go from `out`, if only their hash is wanted.
    hasher: Option<Xxh3>,
    /// How many unfinished arrays and maps have yet to put their headers into `out`.
    missing_headers: usize,
}

#[derive(Clone, Copy)]
enum Container {
    Array,
    Map,
}

/// An array or a map that is being written.
struct Items<'a> {
    encoder: &'a mut Encoder,
    /// If the length wasn't known at the start: where the header belongs, and which kind it is.
    missing_header: Option<(usize, Container)>,
    count: usize,
}

impl Encoder {
    fn header(&mut self, container: Container, length: usize) {
        let _ = match container {
            Container::Array => wire::write_array_len(&mut self.out, length as u32),
            Container::Map => wire::write_map_len(&mut self.out, length as u32),
        };
    }

    fn begin(&mut self, container: Container, length: Option<usize>) -> Items<'_> {
        let mut missing_header = None;
        match length {
            Some(length) => self.header(container, length),
            None => missing_header = Some((self.out.as_slice().len(), container)),
        }
        self.missing_headers += usize::from(missing_header.is_some());
        Items { encoder: self, missing_header, count: 0 }
    }

    fn text(&mut self, text: &str) {
        let _ = wire::write_str(&mut self.out, text);
    }

    /// Begins a variant with data, which is a map from its name to that data.
    fn variant(&mut self, name: &str) {
        self.header(Container::Map, 1);
        self.text(name);
    }
}

impl Items<'_> {
    fn field_name(&mut self, name: &str) {
        if self.encoder.structs == Structs::Named {
            self.encoder.text(name);
        }
    }

    fn finish(self) -> Result {
        if let Some((start, container)) = self.missing_header {
            let end = self.encoder.out.as_slice().len();
            self.encoder.header(container, self.count);
            let bytes = self.encoder.out.as_mut_vec();
            let header_length = bytes.len() - end;
            bytes[start..].rotate_right(header_length);
            self.encoder.missing_headers -= 1;
        }
        if let Encoder { out, hasher: Some(hasher), missing_headers: 0, .. } = self.encoder
            && out.as_slice().len() >= HASHED_AT_ONCE
        {
            hasher.update(out.as_slice());
            out.as_mut_vec().clear();
        }
        Ok(())
    }
}

/// Defines the methods that write one scalar each.
macro_rules! scalars {
    ($($method:ident($kind:ty) => $write:ident;)*) => {$(
        fn $method(self, value: $kind) -> Result {
            let _ = wire::$write(&mut self.out, value.into());
            Ok(())
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Encoder {
    type Ok = ();
    type Error = CodecError;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeTupleStruct = Items<'a>;
    type SerializeTupleVariant = Items<'a>;
    type SerializeMap = Items<'a>;
    type SerializeStruct = Items<'a>;
    type SerializeStructVariant = Items<'a>;

    fn is_human_readable(&self) -> bool {
        false
    }

    scalars! {
        serialize_bool(bool) => write_bool;
        serialize_i8(i8) => write_sint;
        serialize_i16(i16) => write_sint;
        serialize_i32(i32) => write_sint;
        serialize_i64(i64) => write_sint;
        serialize_u8(u8) => write_uint;
        serialize_u16(u16) => write_uint;
        serialize_u32(u32) => write_uint;
        serialize_u64(u64) => write_uint;
        serialize_f32(f32) => write_f32;
        serialize_f64(f64) => write_f64;
        serialize_str(&str) => write_str;
        serialize_bytes(&[u8]) => write_bin;
    }

    fn serialize_char(self, value: char) -> Result {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_none(self) -> Result {
        self.serialize_unit()
    }

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result {
        let _ = wire::write_nil(&mut self.out);
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Result {
        self.begin(Container::Array, Some(0)).finish()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, _: &str, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(self, _: &str, _: u32, variant: &str, value: &T) -> Result {
        self.variant(variant);
        value.serialize(self)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Items<'a>> {
        Ok(self.begin(Container::Array, length))
    }

    fn serialize_tuple(self, length: usize) -> Result<Items<'a>> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Items<'a>> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, length: usize) -> Result<Items<'a>> {
        self.variant(variant);
        self.serialize_seq(Some(length))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Items<'a>> {
        Ok(self.begin(Container::Map, length))
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Items<'a>> {
        match self.structs {
            Structs::Named => self.serialize_map(Some(length)),
            Structs::Positional => self.serialize_seq(Some(length)),
        }
    }

    fn serialize_struct_variant(self, name: &'static str, _: u32, variant: &str, length: usize) -> Result<Items<'a>> {
        self.variant(variant);
        self.serialize_struct(name, length)
    }
}

/// Implements one of serde's traits for writing the items of an array or the fields of a struct.
macro_rules! items {
    ($($name:ident::$method:ident($($field:ident)?);)*) => {$(
        impl ser::$name for Items<'_> {
            type Ok = ();
            type Error = CodecError;

            fn $method<T: ?Sized + Serialize>(&mut self, $($field: &'static str,)? value: &T) -> Result {
                $(self.field_name($field);)?
                self.count += 1;
                value.serialize(&mut *self.encoder)
            }

            fn end(self) -> Result {
                self.finish()
            }
        }
    )*};
}

items! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(name);
    SerializeStructVariant::serialize_field(name);
}

impl ser::SerializeMap for Items<'_> {
    type Ok = ();
    type Error = CodecError;

    fn serialize_key<T: ?Sized + Serialize>(&mut self, key: &T) -> Result {
        self.count += 1;
        key.serialize(&mut *self.encoder)
    }

    fn serialize_value<T: ?Sized + Serialize>(&mut self, value: &T) -> Result {
        value.serialize(&mut *self.encoder)
    }

    fn end(self) -> Result {
        self.finish()
    }
}
