//! A serde deserializer that offers each type only the kind of value that it asks for.

use super::error::CodecError;
use super::tokens::{Token, Tokens};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, IntoDeserializer, Visitor};

type Result<T> = std::result::Result<T, CodecError>;

/// Arrays and maps may be nested this deep. The limit keeps a hostile file from overflowing the stack.
const MAX_DEPTH: u32 = 1023;

/// Reads a value whose structs were written with their field names.
pub(crate) fn from_named<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    T::deserialize(&mut Decoder::<true> { tokens: Tokens(bytes), depth: 0 })
}

/// Reads a value whose structs were written as their fields in order.
pub(crate) fn from_positional<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    T::deserialize(&mut Decoder::<false> { tokens: Tokens(bytes), depth: 0 })
}

/// `NAMED` is a constant so that a struct's code for the other form is never generated.
struct Decoder<'de, const NAMED: bool> {
    tokens: Tokens<'de>,
    depth: u32,
}

/// The elements of an array, or the entries of a map.
struct Items<'a, 'de, const NAMED: bool> {
    decoder: &'a mut Decoder<'de, NAMED>,
    length: u32,
    left: u32,
}

/// An enum's variant, whose name has been read. A variant with data is a map of one entry, and any other is its name.
struct Variant<'a, 'de, const NAMED: bool> {
    decoder: &'a mut Decoder<'de, NAMED>,
    name: &'de str,
    has_data: bool,
}

impl<'de, const NAMED: bool> Decoder<'de, NAMED> {
    fn text(&mut self, expected: &dyn Expected) -> Result<&'de str> {
        match self.tokens.read()? {
            Token::Str(text) => Ok(text),
            other => Err(other.mismatch(expected)),
        }
    }

    fn array(&mut self, expected: &dyn Expected) -> Result<Items<'_, 'de, NAMED>> {
        match self.tokens.read()? {
            Token::Array(length) => self.items(length),
            other => Err(other.mismatch(expected)),
        }
    }

    fn map(&mut self, expected: &dyn Expected) -> Result<Items<'_, 'de, NAMED>> {
        match self.tokens.read()? {
            Token::Map(length) => self.items(length),
            other => Err(other.mismatch(expected)),
        }
    }

    fn variant(&mut self, expected: &dyn Expected) -> Result<Variant<'_, 'de, NAMED>> {
        match self.tokens.read()? {
            Token::Str(name) => Ok(Variant { decoder: self, name, has_data: false }),
            Token::Map(1) => Ok(Variant { name: self.text(&"a variant's name")?, decoder: self, has_data: true }),
            other => Err(other.mismatch(expected)),
        }
    }

    fn items(&mut self, length: u32) -> Result<Items<'_, 'de, NAMED>> {
        if self.depth >= MAX_DEPTH {
            return Err(CodecError::new(&"depth limit exceeded"));
        }
        self.depth += 1;
        Ok(Items { decoder: self, length, left: length })
    }
}

impl<'de, const NAMED: bool> Items<'_, 'de, NAMED> {
    fn visit_seq<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let value = visitor.visit_seq(&mut self)?;
        self.finish()?;
        Ok(value)
    }

    fn visit_map<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let value = visitor.visit_map(&mut self)?;
        self.finish()?;
        Ok(value)
    }

    /// Checks that every item has been read.
    fn finish(self) -> Result<()> {
        self.decoder.depth -= 1;
        match self.left {
            0 => Ok(()),
            left => Err(CodecError::new(&format_args!("array had incorrect length, expected {}", self.length - left))),
        }
    }
}

impl<'de, const NAMED: bool> de::Deserializer<'de> for &mut Decoder<'de, NAMED> {
    type Error = CodecError;

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.tokens.read()? {
            Token::Nil => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::Unsigned(number) => visitor.visit_u64(number),
            Token::Signed(number) => visitor.visit_i64(number),
            Token::F32(number) => visitor.visit_f32(number),
            Token::F64(number) => visitor.visit_f64(number),
            Token::Str(text) => visitor.visit_borrowed_str(text),
            Token::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Token::Array(length) => self.items(length)?.visit_seq(visitor),
            Token::Map(length) => self.items(length)?.visit_map(visitor),
        }
    }

    // Only a few types ask for these, so the general code costs little.
    serde::forward_to_deserialize_any! {
        bool u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str string bytes byte_buf unit ignored_any
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let name = self.text(&visitor)?;
        visitor.visit_str(name)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.tokens.skip_nil() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        match self.tokens.read()? {
            Token::Nil | Token::Array(0) => visitor.visit_unit(),
            other => Err(other.mismatch(&visitor)),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.array(&visitor)?.visit_seq(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.map(&visitor)?.visit_map(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        if NAMED { self.deserialize_map(visitor) } else { self.deserialize_seq(visitor) }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let variant = self.variant(&visitor)?;
        visitor.visit_enum(variant)
    }
}

impl<'de, const NAMED: bool> de::SeqAccess<'de> for Items<'_, 'de, NAMED> {
    type Error = CodecError;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        seed.deserialize(&mut *self.decoder).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left as usize)
    }
}

impl<'de, const NAMED: bool> de::MapAccess<'de> for Items<'_, 'de, NAMED> {
    type Error = CodecError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        seed.deserialize(&mut *self.decoder)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left as usize)
    }
}

impl<'a, 'de, const NAMED: bool> Variant<'a, 'de, NAMED> {
    fn data(self, expected: &'static str) -> Result<&'a mut Decoder<'de, NAMED>> {
        if self.has_data {
            Ok(self.decoder)
        } else {
            Err(de::Error::invalid_type(de::Unexpected::UnitVariant, &expected))
        }
    }
}

impl<'de, const NAMED: bool> de::EnumAccess<'de> for Variant<'_, 'de, NAMED> {
    type Error = CodecError;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self)> {
        Ok((seed.deserialize(IntoDeserializer::<CodecError>::into_deserializer(self.name))?, self))
    }
}

impl<'de, const NAMED: bool> de::VariantAccess<'de> for Variant<'_, 'de, NAMED> {
    type Error = CodecError;

    fn unit_variant(self) -> Result<()> {
        if self.has_data { de::Deserialize::deserialize(self.decoder) } else { Ok(()) }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self.data("newtype variant")?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_seq(self.data("tuple variant")?, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_struct(self.data("struct variant")?, "", fields, visitor)
    }
}
