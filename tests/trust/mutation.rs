//! Every reader, on seeded mutations of sound files. `GREENROOM_MUTATIONS` says how many of each.

use crate::hamlet::{path, plain_body};
use crate::readers;
use greenroom::Rng;
use rmpv::Value as Packed;
use std::panic::catch_unwind;
use std::{env, fs};

#[rustfmt::skip]
const TOKENS: [&str; 24] = [
    "0", "-1", "1e38", "-1e38", "1e-38", "nan", "inf", "4294967296", "18446744073709551615", "99999", "\"\"", "[]", "{}", "null",
    "\n", "\"", "{", "[", "/", "é", "\u{feff}", "\0", "    ", "#id:",
];

/// Changes a byte or a number, or cuts, copies or inserts a piece, up to three times.
fn mutate(sound: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sound.to_owned();
    for _ in 0..=rng.index(3) {
        let at = rng.index(bytes.len().max(1));
        let (end, token) = ((at + 1 + rng.index(24)).min(bytes.len()), TOKENS[rng.index(TOKENS.len())].as_bytes());
        let digit = bytes.iter().skip(at).position(u8::is_ascii_digit).map_or(at, |ahead| at + ahead);
        let number =
            digit..digit + bytes.iter().skip(digit).take_while(|it| it.is_ascii_digit() || **it == b'.').count();
        let (range, new) = match rng.index(10) {
            0..=2 => (at..(at + 1).min(end), vec![[0, 1, 0x7f, 0xff, rng.index(256) as u8][rng.index(5)]]),
            3..=5 => (number, TOKENS[rng.index(10)].into()),
            6 => (at..end, Vec::new()),
            7 => (at..at, bytes[at..end].to_owned()),
            8 => (at..at, token.to_owned()),
            _ => (at..bytes.len(), Vec::new()),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// Changes up to three values in a stored file and leaves it well formed, so that the damage gets past the decoder.
fn mutate_values(sound: &[u8], rng: &mut Rng) -> Vec<u8> {
    let body = mutate_packed(&plain_body(sound), rng);
    [&sound[..28], &if sound[16] == 1 { body } else { lz4_flex::compress_prepend_size(&body) }].concat()
}

fn mutate_packed(mut packed: &[u8], rng: &mut Rng) -> Vec<u8> {
    let Ok(mut root) = rmpv::decode::read_value(&mut packed) else { return Vec::new() };
    for _ in 0..=rng.index(3) {
        change_within(&mut root, rng);
    }
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &root).unwrap();
    bytes
}

/// Changes one value. Going down at random reaches a save's few counts as often as its many memories.
fn change_within(value: &mut Packed, rng: &mut Rng) {
    let mut parts: Vec<&mut Packed> = match value {
        Packed::Array(items) => items.iter_mut().collect(),
        Packed::Map(fields) => fields.iter_mut().map(|(_, value)| value).collect(),
        _ => Vec::new(),
    };
    if parts.is_empty() || rng.index(12) == 0 {
        return change(value, rng);
    }
    change_within(parts.swap_remove(rng.index(parts.len())), rng);
}

fn change(value: &mut Packed, rng: &mut Rng) {
    const FLOATS: [f64; 10] = [0.0, -1.0, 0.5, 1e-30, 9e4, 1e11, 3e38, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    const INTEGERS: [u64; 9] = [0, 1, 2, 9, 255, 65_535, 4_000_000_000, u32::MAX as u64, u64::MAX];
    match value {
        Packed::F32(number) => *number = FLOATS[rng.index(FLOATS.len())] as f32,
        Packed::F64(number) => *number = FLOATS[rng.index(FLOATS.len())],
        Packed::Integer(_) => *value = INTEGERS[rng.index(INTEGERS.len())].into(),
        Packed::Boolean(flag) => *flag = !*flag,
        Packed::String(_) => {
            *value = ["", "npc", "player", "controller", "moving", "brain", "peasant"][rng.index(7)].into()
        }
        Packed::Binary(bytes) => *bytes = mutate_packed(bytes, rng),
        Packed::Array(items) if !items.is_empty() => {
            let (at, other) = (rng.index(items.len()), rng.index(items.len()));
            match rng.index(4) {
                0 => drop(items.remove(at)),
                1 => items.push(items[at].clone()),
                2 => items.swap(at, other),
                _ => items.clear(),
            }
        }
        _ => *value = Packed::Nil,
    }
}

fn survives(read: fn(&[u8]) -> bool, copies: usize, samples: &[&str]) {
    survives_with(mutate, read, copies, samples);
}

fn survives_with(mutate: fn(&[u8], &mut Rng) -> Vec<u8>, read: fn(&[u8]) -> bool, copies: usize, samples: &[&str]) {
    let copies = env::var("GREENROOM_MUTATIONS").map_or(copies, |copies| copies.parse().unwrap());
    for sample in samples {
        let (sound, mut rng) = (fs::read(path(sample)).unwrap(), Rng::new(0, sample, ""));
        assert!(read(&sound), "{sample} is refused as it is");
        let taken = (0..copies).map(|_| mutate(&sound, &mut rng)).filter(|bytes| {
            catch_unwind(|| read(bytes)).unwrap_or_else(|_| {
                let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(sample.replace(['/', '.'], "-"));
                fs::write(&kept, bytes).unwrap();
                panic!("a mutation of {sample} panics. It is in {}", kept.display())
            })
        });
        assert!(taken.count() > 0, "no mutation of {sample} got past the reader's first checks");
    }
}

#[test]
fn levels() {
    let samples = [
        "room.obj",
        "room.gltf",
        "room.glb",
        "hills.png",
        "room.grid",
        "room.map",
        "room.mesh",
        "room.map.scen",
        "../stored/v1/room.nav",
    ];
    samples.iter().for_each(|sample| survives(readers::level, 400, &[&format!("samples/{sample}")]));
}

#[test]
fn content() {
    let scenarios = ["guard", "village", "ambush", "manor", "firefight", "horde"]
        .map(|name| format!("../scenarios/content/{name}.toml"));
    survives(readers::content, 150, &scenarios.each_ref().map(String::as_str));
    survives(readers::content, 150, &["samples/content.json"]);
}

#[test]
fn dialogue() {
    survives(readers::dialogue, 300, &["../scenarios/content/town/dialogue/town.talk", "samples/ru.csv"]);
}

#[test]
fn saves_recordings_and_npcs() {
    survives(readers::stored, 100, &["stored/v1/hamlet.sav", "stored/v1/hamlet.rec", "stored/v1/peasant.npc"]);
    survives(readers::stored, 100, &["stored/v2/hamlet.sav", "stored/v2/commands.rec", "stored/v2/away.npc"]);
}

#[test]
fn values_in_saves_recordings_and_npcs_of_format_1() {
    let samples = ["hamlet.sav", "hamlet.rec", "talk.sav", "peasant.npc"].map(|name| format!("stored/v1/{name}"));
    survives_with(mutate_values, readers::stored, 100, &samples.each_ref().map(String::as_str));
}

#[test]
fn values_in_saves_recordings_and_npcs_of_format_2() {
    let names = ["hamlet.sav", "talk.sav", "links.sav", "away.sav", "commands.rec", "peasant.npc", "away.npc"];
    let samples = names.map(|name| format!("stored/v2/{name}"));
    survives_with(mutate_values, readers::stored, 150, &samples.each_ref().map(String::as_str));
}

#[test]
fn traces() {
    survives(readers::trace, 200, &["stored/v1/hamlet.jsonl"]);
}

#[test]
fn what_people_type_and_what_models_answer() {
    survives(readers::typed, 300, &["samples/typed.txt"]);
    survives(readers::answer, 150, &["samples/ollama.txt", "samples/openai.txt"]);
}
