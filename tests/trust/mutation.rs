//! Every reader, on seeded mutations of sound files. `GREENROOM_MUTATIONS` says how many of each.

use crate::hamlet::path;
use crate::readers;
use greenroom::Rng;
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

fn survives(read: fn(&[u8]) -> bool, copies: usize, samples: &[&str]) {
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
        "room.map",
        "room.mesh",
        "room.map.scen",
        "../stored/v1/room.nav",
    ];
    samples.iter().for_each(|sample| survives(readers::level, 400, &[&format!("samples/{sample}")]));
}

#[test]
fn content() {
    let scenarios = ["guard", "village", "ambush", "horde"].map(|name| format!("../scenarios/content/{name}.toml"));
    survives(readers::content, 150, &scenarios.each_ref().map(String::as_str));
    survives(readers::content, 150, &["samples/content.json"]);
}

#[test]
fn dialogue() {
    survives(readers::dialogue, 300, &["../scenarios/content/town/dialogue/town.talk", "samples/ru.csv"]);
}

#[test]
fn saves_recordings_and_npcs() {
    survives(readers::stored, 200, &["stored/v1/hamlet.sav", "stored/v1/hamlet.rec", "stored/v1/peasant.npc"]);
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
