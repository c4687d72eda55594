//! Asks serde for the names of an enum's variants, so that no list of them has to be kept by hand.

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned};
use std::fmt;

pub(crate) fn variant_names<T: DeserializeOwned>() -> &'static [&'static str] {
    T::deserialize(StrDeserializer::<Expected>::new("")).err().map_or(&[], |expected| expected.0)
}

/// The error for a variant with no name, which keeps the names that were expected.
#[derive(Debug)]
struct Expected(&'static [&'static str]);

impl de::Error for Expected {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected one of {:?}", self.0)
    }
}

impl std::error::Error for Expected {}
