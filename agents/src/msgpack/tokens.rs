//! Splitting MessagePack into its tokens. Nothing here is generic over the type being read, so it is compiled once.

use super::error::CodecError;
use rmp::Marker;
use serde::de::{Error as _, Expected, Unexpected};

/// One value, or the header of an array or a map, whose items are the tokens that follow.
#[derive(Clone, Copy)]
pub(crate) enum Token<'de> {
    Nil,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    F32(f32),
    F64(f64),
    Str(&'de str),
    Bytes(&'de [u8]),
    Array(u32),
    Map(u32),
}

/// The bytes that are still to be read. A clone can look ahead.
#[derive(Clone)]
pub(crate) struct Tokens<'de>(pub &'de [u8]);

impl<'de> Tokens<'de> {
    pub fn read(&mut self) -> Result<Token<'de>, CodecError> {
        let [marker] = self.array()?;
        Ok(match Marker::from_u8(marker) {
            Marker::Null => Token::Nil,
            Marker::True => Token::Bool(true),
            Marker::False => Token::Bool(false),
            Marker::FixPos(number) => Token::Unsigned(number.into()),
            Marker::U8 => Token::Unsigned(u8::from_be_bytes(self.array()?).into()),
            Marker::U16 => Token::Unsigned(u16::from_be_bytes(self.array()?).into()),
            Marker::U32 => Token::Unsigned(u32::from_be_bytes(self.array()?).into()),
            Marker::U64 => Token::Unsigned(u64::from_be_bytes(self.array()?)),
            Marker::FixNeg(number) => Token::Signed(number.into()),
            Marker::I8 => Token::Signed(i8::from_be_bytes(self.array()?).into()),
            Marker::I16 => Token::Signed(i16::from_be_bytes(self.array()?).into()),
            Marker::I32 => Token::Signed(i32::from_be_bytes(self.array()?).into()),
            Marker::I64 => Token::Signed(i64::from_be_bytes(self.array()?)),
            Marker::F32 => Token::F32(f32::from_be_bytes(self.array()?)),
            Marker::F64 => Token::F64(f64::from_be_bytes(self.array()?)),
            Marker::FixStr(length) => text(self.take(length.into())?)?,
            Marker::Str8 => text(self.sized(1)?)?,
            Marker::Str16 => text(self.sized(2)?)?,
            Marker::Str32 => text(self.sized(4)?)?,
            Marker::Bin8 => Token::Bytes(self.sized(1)?),
            Marker::Bin16 => Token::Bytes(self.sized(2)?),
            Marker::Bin32 => Token::Bytes(self.sized(4)?),
            Marker::FixArray(length) => Token::Array(length.into()),
            Marker::Array16 => Token::Array(self.length(2)?),
            Marker::Array32 => Token::Array(self.length(4)?),
            Marker::FixMap(length) => Token::Map(length.into()),
            Marker::Map16 => Token::Map(self.length(2)?),
            Marker::Map32 => Token::Map(self.length(4)?),
            other => return Err(CodecError::new(&format_args!("wrong msgpack marker {other:?}"))),
        })
    }

    /// Reads the next token only if it is nil, and returns whether it was.
    pub fn skip_nil(&mut self) -> bool {
        let Some(rest) = self.0.strip_prefix(&[Marker::Null.to_u8()]) else { return false };
        self.0 = rest;
        true
    }

    fn take(&mut self, count: usize) -> Result<&'de [u8], CodecError> {
        self.0.split_off(..count).ok_or_else(cut_short)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], CodecError> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(cut_short)?;
        self.0 = rest;
        Ok(*bytes)
    }

    /// Reads a length that is `width` bytes wide.
    fn length(&mut self, width: usize) -> Result<u32, CodecError> {
        Ok(self.take(width)?.iter().fold(0, |length, &byte| length << 8 | u32::from(byte)))
    }

    /// Reads a length that is `width` bytes wide, and then that many bytes.
    fn sized(&mut self, width: usize) -> Result<&'de [u8], CodecError> {
        let length = self.length(width)?;
        self.take(length as usize)
    }
}

impl Token<'_> {
    /// The error for finding this token where something else was expected.
    #[cold]
    pub fn mismatch(self, expected: &dyn Expected) -> CodecError {
        let found = match self {
            Self::Nil => Unexpected::Unit,
            Self::Bool(value) => Unexpected::Bool(value),
            Self::Unsigned(number) => Unexpected::Unsigned(number),
            Self::Signed(number) => Unexpected::Signed(number),
            Self::F32(number) => Unexpected::Float(number.into()),
            Self::F64(number) => Unexpected::Float(number),
            Self::Str(text) => Unexpected::Str(text),
            Self::Bytes(bytes) => Unexpected::Bytes(bytes),
            Self::Array(_) => Unexpected::Seq,
            Self::Map(_) => Unexpected::Map,
        };
        CodecError::invalid_type(found, expected)
    }
}

fn text(bytes: &[u8]) -> Result<Token<'_>, CodecError> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(Token::Str(text)),
        Err(error) => Err(CodecError::new(&format_args!("string found to be invalid utf8: {error}"))),
    }
}

fn cut_short() -> CodecError {
    CodecError::new(&"it ends in the middle of a value")
}
