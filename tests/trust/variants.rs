//! Files as people save them: in other encodings, with other line ends and under odd names.

use crate::hamlet::*;
use greenroom::*;
use std::{fs, path::Path};

/// Each way of saving the sample gives what the sample does, in a folder with a space and accents and under an
/// upper-case extension.
fn assert_read_alike<T: PartialEq + std::fmt::Debug>(sample: &str, edits: &[(&str, &str)], read: impl Fn(&Path) -> T) {
    let (text, home) = (fs::read_to_string(path(sample)).unwrap(), tempfile::tempdir().unwrap());
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let (windows, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let mut variants = vec![utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
    variants.extend([&*windows, &marked, text.trim_end(), &format!("{text}\n\n")].map(Vec::from));
    variants.extend(edits.iter().map(|(old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new).into_bytes()
    }));
    let (folder, expected) = (home.path().join("Mes données (été)"), read(&path(sample)));
    let file = folder.join(format!("Où ça.{}", sample.rsplit('.').next().unwrap().to_uppercase()));
    fs::create_dir(&folder).unwrap();
    for (number, bytes) in variants.into_iter().enumerate() {
        fs::write(&file, bytes).unwrap();
        assert_eq!(read(&file), expected, "{sample}, variant {number}");
    }
}

#[test]
fn levels() {
    let fingerprint = |file: &Path| Level::load(file).unwrap().fingerprint();
    assert_read_alike(
        "samples/room.obj",
        &[("20.0", "20"), (" ", "\t"), ("\n", "\r"), ("f -4/1/1 -3/1/1 -2/1/1 -1/1/1", "f 1 2 3 4")],
        fingerprint,
    );
    assert_read_alike("samples/room.gltf", &[("1.0", "1")], fingerprint);
    assert_read_alike("samples/room.grid", &[("cell_size 1.5", "cell_size\t1.50 ")], fingerprint);
    assert_read_alike("samples/room.map", &[("height 4", "height  4 ")], fingerprint);
    assert_read_alike("samples/room.mesh", &[("\n8 0 ", "\n8.0 0.0 "), (" ", "\t")], fingerprint);
    assert_read_alike("samples/room.map.scen", &[("\t", " "), ("version 1", "version 1.0")], |file| {
        greenroom_world::ScenRow::read(file).unwrap()
    });
}

#[test]
fn content() {
    let hash = |file: &Path| {
        let mut stage = Stage::builder(ROOM.clone(), Content::load(file, &registry()).unwrap()).build().unwrap();
        let npc = stage.spawn(Npc::new("cook")).or_else(|_| stage.spawn(Npc::new("guard"))).unwrap();
        run(&mut stage, 200);
        stage.snapshot().body(npc).unwrap().position
    };
    assert_read_alike("samples/content.json", &[(".0", "")], hash);
    assert_read_alike("../scenarios/content/starter.toml", &[], |file| {
        Content::load(file, &registry()).unwrap().behaviour().personas().count()
    });
}

#[test]
fn dialogue_and_its_translations() {
    let texts = |manifest: dialogue::Manifest, locale| {
        manifest.database(locale).unwrap().localizations().map(|it| it.text().map(str::to_owned)).collect::<Vec<_>>()
    };
    let talk = "../scenarios/content/town/dialogue/town.talk";
    assert_read_alike(talk, &[("    ", "\t")], |file| texts(dialogue::Manifest::load(file).unwrap(), "en"));
    assert_read_alike("samples/ru.csv", &[(",", ";"), (",", "\t")], |file| {
        let files =
            [("a.talk".to_owned(), crate::readers::TALK.into()), (file.display().to_string(), fs::read(file).unwrap())];
        let translated = texts(dialogue::Manifest::from_files(files).unwrap(), "ru");
        assert!(translated.contains(&Some("{n} вещи".to_owned())), "{translated:?}");
        translated
    });
}
