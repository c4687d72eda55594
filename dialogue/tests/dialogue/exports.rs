//! GameScript's own sample exports, and flatc.

use crate::damage::{mutate, survives};
use crate::stagehand::*;
use greenroom_dialogue::*;
use serde_json::Value;
use std::{fs, path::Path, process::Command};

fn dumped(file: &Path) -> Value {
    serde_json::from_str(&dump(file).unwrap()).unwrap()
}

fn json(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn the_real_exports_dump_to_their_expected_json_and_have_their_hashes() {
    let manifest = Manifest::load(data("gamescript-v3")).unwrap();
    assert_eq!(manifest.locales().len(), 3);
    for Locale { name, .. } in manifest.locales() {
        assert_eq!(
            dumped(&data(&format!("gamescript-v3/locales/{name}.gsb"))),
            json(&data(&format!("gamescript-v3/expected/{name}.json")))
        );
        let warnings = brief(&manifest.database(name).unwrap().warnings());
        assert!(
            warnings.len() == 1 && warnings[0].contains("no plural rules are known for `x-source`"),
            "{warnings:?}"
        );
    }
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn the_sample_plays_through_every_branch_in_every_locale() {
    let manifest = Manifest::load(data("gamescript-v3")).unwrap();
    let expected = json(&data("gamescript-v3/expected/x-source.json"));
    let words = |node: i64, gender: &str| {
        let node = expected["nodes"].as_array().unwrap().iter().find(|it| it["id"] == node).unwrap();
        let variants =
            expected["localizations"][node["voice_text_idx"].as_u64().unwrap() as usize]["variants"].as_array();
        variants.unwrap().iter().find(|it| it["gender"] == gender).unwrap()["text"].as_str().unwrap().to_owned()
    };
    // Nothing is translated into Russian, so that falls back all the way.
    for locale in ["x-source", "ru"] {
        let database = manifest.database(locale).unwrap();
        for (answers, last, gender) in
            [(&[0, 0][..], 12, "Other"), (&[0, 1], 15, "Other"), (&[1], 13, "Masculine"), (&[2], 5, "Other")]
        {
            let played = play(&database, answers);
            assert!(played.contains(&words(3, "Other")) && played.ends_with(&words(last, gender)), "{played}");
        }
    }
    let english = manifest.database("en").unwrap();
    let node = english.node(NodeId(7)).unwrap();
    assert!(!node.speech().unwrap().resolve(Params::default().gender(Gender::Feminine)).unwrap().is_empty());
    assert_eq!(english.node(NodeId(12)).unwrap().property("Count"), Some(PropertyValue::Integer(100)));
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn the_real_v2_files_are_refused_with_advice() {
    let manifest = Manifest::load(data("gamescript-v2")).unwrap();
    for name in ["en_US", "jp_JP"] {
        for error in [
            manifest.database(name).unwrap_err(),
            dump(data(&format!("gamescript-v2/locales/{name}.gsb"))).unwrap_err(),
        ] {
            assert!(error.to_string().ends_with("export again with GameScript 3"), "{error}");
        }
    }
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn real_exports_that_are_cut_off_or_damaged_never_panic() {
    let bytes = fs::read(data("gamescript-v3/locales/x-source.gsb")).unwrap();
    assert!((0..bytes.len() - 4).all(|length| !survives(&bytes[..length])));
    assert!((100..4000).contains(&mutate(&bytes, 5000)));
}

#[test]
#[ignore = "needs flatc, on the PATH or in GREENROOM_FLATC"]
fn flatc_decodes_our_own_files_as_dump_does() {
    let (folder, root) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let details = "=== z\n| tag a: b\n| x = -0.1\n| note: \"ü\"\nplayer: 🙂\\n\n| y = true\n| z = 0\n| w = word\n| tag c: d\ntext t: T";
    let town = Files::read(root.join("../scenarios/content/town/dialogue")).unwrap();
    let manifest = Manifest::from_files(town.iter().chain([("z.talk", details.as_bytes())])).unwrap();
    manifest.export(folder.path(), "").unwrap().write().unwrap();
    for name in ["en", "ru"] {
        let (file, mut flatc) = (
            folder.path().join(format!("locales/{name}.gsb")),
            Command::new(std::env::var_os("GREENROOM_FLATC").unwrap_or("flatc".into())),
        );
        flatc
            .args(["--json", "--strict-json", "--defaults-json", "-o"])
            .arg(folder.path())
            .arg(root.join("gamescript.fbs"));
        assert!(flatc.arg("--").arg(&file).status().expect("flatc is missing").success());
        let decoded = json(&folder.path().join(format!("{name}.json")));
        assert!(decoded["nodes"].as_array().unwrap().len() > 40);
        assert_eq!(decoded, dumped(&file));
    }
}
