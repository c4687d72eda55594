//! Hot reload.

use crate::stagehand::*;
use greenroom_dialogue::*;
use std::fs;

fn load(path: &std::path::Path) -> Database {
    Manifest::load(path).unwrap().database("en").unwrap()
}

#[test]
fn an_export_reloads_when_its_hash_changes_and_never_while_it_is_half_written() {
    let folder = tempfile::tempdir().unwrap();
    let export = |text| compile(text).manifest().export(folder.path(), "").unwrap();
    export("a: Old #id:5").write().unwrap();
    let database = load(folder.path());
    export("a: Old #id:5").write().unwrap();
    assert!(database.reloaded().unwrap().is_none());

    let new = export("a: Before\na: New #id:5\na: After");
    let (manifest, text) = new.iter().last().unwrap();
    fs::write(manifest, &text[..text.len() / 2]).unwrap();
    assert!(database.reloaded().unwrap_err().to_string().contains("no GameScript manifest"));
    fs::write(manifest, text).unwrap();
    assert!(database.reloaded().unwrap_err().to_string().contains("hash isn't the one in the manifest"));
    assert_eq!(load(folder.path()).warnings().len(), 1);

    let (program, log) = (bindings().bind(&database), &mut Log::default());
    let mut talk = program.start(first(&database), 0).unwrap();
    talk.poll(&program, log).unwrap();
    new.write().unwrap();
    let program = program.with_database(&database.reloaded().unwrap().unwrap());
    assert_eq!(log.play(&program, &mut talk, &[]).unwrap(), "New After");
}

#[test]
fn sources_reload_when_what_they_say_changes() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text: &str| fs::write(folder.path().join("ä b.talk"), source(text)).unwrap();
    write("a: Old");
    fs::write(folder.path().join("~$ru.csv"), "a spreadsheet's lock").unwrap();
    let database = load(folder.path());
    write("// a comment\na: Old");
    assert!(database.reloaded().unwrap().is_none());
    write("b: Wrong");
    assert!(database.reloaded().is_err());
    write("a: New");
    assert_eq!(play(&database.reloaded().unwrap().unwrap(), &[]), "New");
}
