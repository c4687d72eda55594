//! Holds the codec to `rmp_serde`, which wrote the released files.

use super::{Structs, encode, from_named, from_positional, hash};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Unit,
    Newtype(Option<i64>),
    Tuple(f32, f64),
    Struct { letter: char, marker: Marker, nothing: () },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Marker;

/// `flatten` makes this a map whose length isn't known when it begins.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened {
    first: bool,
    #[serde(flatten)]
    rest: BTreeMap<String, u8>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Everything {
    unsigned: Vec<u64>,
    shapes: Vec<Shape>,
    texts: Vec<(String, ByteBuf, Vec<u8>)>,
    maps: Vec<Flattened>,
    json: Value,
}

fn everything() -> Everything {
    let unsigned: Vec<u64> = (0..64).flat_map(|bit| [1 << bit, (1 << bit) - 1]).collect();
    let mut shapes = vec![Shape::Unit, Shape::Newtype(None), Shape::Tuple(0.1, f64::INFINITY)];
    shapes.push(Shape::Struct { letter: 'é', marker: Marker, nothing: () });
    for &number in &unsigned {
        shapes.extend([number as i64, (number as i64).wrapping_neg()].map(Some).map(Shape::Newtype));
    }
    let lengths = [0, 15, 16, 31, 32, 255, 256, 65_536];
    let map = |length| Flattened { first: true, rest: (0..length).map(|key: usize| (key.to_string(), 200)).collect() };
    Everything {
        unsigned,
        shapes,
        texts: lengths.map(|length| ("a".repeat(length), vec![200; length].into(), vec![200; length])).into(),
        maps: lengths.map(map).into(),
        json: json!({ "a": [1, -1, 0.5, null, "b", { "c": true }] }),
    }
}

#[test]
fn both_forms_are_written_and_read_as_rmp_serde_has_them() {
    let value = everything();
    let named = rmp_serde::to_vec_named(&value).unwrap();
    let positional = rmp_serde::to_vec(&value).unwrap();
    assert!(encode(&value, Structs::Named).unwrap() == named);
    assert!(encode(&value, Structs::Positional).unwrap() == positional);
    assert!(from_named::<Everything>(&named).unwrap() == value);
    assert!(from_positional::<Everything>(&positional).unwrap() == value);
}

#[test]
fn a_hash_that_is_taken_bit_by_bit_is_that_of_all_the_bytes() {
    let value = everything();
    let bytes = rmp_serde::to_vec(&value).unwrap();
    assert_eq!(hash(&value, 7).unwrap(), xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, 7));
}

#[test]
fn bytes_that_are_cut_short_or_of_the_wrong_kind_are_errors() {
    let bytes = rmp_serde::to_vec_named(&Shape::Struct { letter: 'é', marker: Marker, nothing: () }).unwrap();
    for length in 0..bytes.len() {
        assert!(from_named::<Shape>(&bytes[..length]).is_err());
    }
    assert_eq!(from_named::<Vec<u8>>(&bytes).unwrap_err().to_string(), "invalid type: map, expected a sequence");
    assert!(from_named::<(u8, u8)>(&[0x93, 1, 2, 3]).is_err());
}

#[test]
fn endless_nesting_is_an_error_and_no_stack_overflow() {
    let error = from_named::<serde::de::IgnoredAny>(&[0x91; 100_000]).unwrap_err();
    assert_eq!(error.to_string(), "depth limit exceeded");
}
