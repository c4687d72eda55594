//! Files that are cut off, damaged or hostile.

use crate::fixture::{Wire::*, *};
use crate::stagehand::*;
use greenroom_dialogue::*;

const RICH: &str = "
        actor a
        value n: count
        === c
        | tag act: one
        | weight = 0.5
        a: {n} things
        | one: a thing
        | loud = true
        if yes
            do act
        * [Ask] Why?
            | cost = 3
        * No.";

fn compiled() -> Vec<u8> {
    compile(RICH).manifest().export("", "").unwrap().iter().next().unwrap().1.to_owned()
}

/// Reads all that can be read of one that loads. Returns whether it did.
pub fn survives(bytes: &[u8]) -> bool {
    let Ok(database) = open(bytes) else { return false };
    let everything = Filter::default().words("x");
    let _ = (database.check(), database.search_conversations(&everything), database.search_localizations(&everything));
    database.actors().for_each(|actor| _ = (actor.display_name(), actor.color(), actor.gender()));
    database
        .nodes()
        .for_each(|it| _ = (it.incoming().count(), it.notes(), it.properties().map(PropertyRef::value).last()));
    let (mut bindings, mut settings) = (bindings(), Settings::default());
    settings.step_limit = 20;
    let program = bindings.settings(settings).bind(&database);
    for conversation in database.conversations() {
        let _ = (conversation.edges().map(EdgeRef::conversation).last(), conversation.property("weight"));
        let _ = program.start(conversation.id(), 0).and_then(|mut it| Log::default().play(&program, &mut it, &[0, 1]));
    }
    true
}

/// Returns how many of the copies still loaded.
pub fn mutate(bytes: &[u8], copies: u64) -> usize {
    let copy = |seed| {
        let (mut bytes, random) = (bytes.to_owned(), |n: u8| xxhash_rust::xxh3::xxh3_64_with_seed(&[n], seed) as usize);
        for n in 0..1 + random(0) as u8 % 3 {
            let at = random(1 + n) % bytes.len();
            bytes[at] = [0, 1, 255, bytes[at].wrapping_add(4), random(20 + n) as u8][random(10 + n) % 5];
        }
        bytes
    };
    (0..copies).filter(|&seed| survives(&copy(seed))).count()
}

#[test]
fn a_snapshot_that_is_cut_off_is_an_error() {
    let bytes = compiled();
    assert!(survives(&bytes));
    // The last few bytes may be only padding.
    for length in 0..bytes.len() - 4 {
        assert!(open(&bytes[..length]).unwrap_err().to_string().contains("--> locales/en.gsb"), "{length}");
    }
}

#[test]
fn damaged_snapshots_never_panic() {
    let loaded = mutate(&compiled(), 5000);
    assert!((100..4000).contains(&loaded), "{loaded} loaded");
}

#[test]
fn every_index_out_of_range_is_named() {
    let property = || List(vec![Table(vec![(0, Int(0))])]);
    for (path, value, place, field) in [
        (&[4, 0, 9][..], Int(2), "conversations[0]", "root_node_idx"),
        (&[4, 0, 7], Ints(vec![-1]), "conversations[0]", "node_indices"),
        (&[4, 0, 8], Ints(vec![1]), "conversations[0]", "edge_indices"),
        (&[4, 0, 5], Ints(vec![0]), "conversations[0]", "tag_indices"),
        (&[4, 0, 6], property(), "conversations[0]", "template_idx"),
        (&[NODES, 1, 1], Int(1), "nodes[1]", "conversation_idx"),
        (&[NODES, 1, ACTOR], Int(2), "nodes[1]", "actor_idx"),
        (&[NODES, 1, 4], Int(-2), "nodes[1]", "voice_text_idx"),
        (&[NODES, 1, LABEL], Int(i32::MAX), "nodes[1]", "ui_response_text_idx"),
        (&[NODES, 1, 12], property(), "nodes[1]", "template_idx"),
        (&[NODES, 1, 13], Ints(vec![1]), "nodes[1]", "outgoing_edge_indices"),
        (&[NODES, 1, 14], Ints(vec![1]), "nodes[1]", "incoming_edge_indices"),
        (&[NODES, 1, KIND], Int(3), "nodes[1]", "type_"),
        (&[EDGES, 0, 1], Int(1), "edges[0]", "conversation_idx"),
        (&[EDGES, 0, 2], Int(2), "edges[0]", "source_idx"),
        (&[EDGES, 0, 3], Int(-1), "edges[0]", "target_idx"),
        (&[7, 1, 4], Int(2), "actors[1]", "localized_name_idx"),
        (&[TEXTS, 1, 2], Int(2), "localizations[1]", "subject_actor_idx"),
        (&[TEXTS, 1, 6], Ints(vec![0]), "localizations[1]", "tag_indices"),
    ] {
        let mut snapshot = graph(2, &[(0, 1, 0)]);
        *snapshot.at(path) = value;
        let error = open(&snapshot.bytes()).unwrap_err().to_string();
        assert!(
            error.contains(place) && error.contains(&format!("`{}", field.trim_end_matches('_'))),
            "{field}: {error}"
        );
    }
}

#[test]
fn twin_ids_stray_edges_and_a_missing_root_are_errors() {
    let broken = |path: &[u16], value| {
        let mut snapshot = graph(2, &[(0, 1, 0)]);
        *snapshot.at(path) = value;
        open(&snapshot.bytes()).and_then(|it| bindings().bind(&it).start(ConversationId(1), 0)).unwrap_err().to_string()
    };
    assert!(broken(&[NODES, 1, 0], Int(0)).contains("two nodes have the id 0"));
    assert!(broken(&[NODES, 1, 13], Ints(vec![0])).contains("starts at another node"));
    assert_eq!(broken(&[4, 0, 9], Int(-1)), "`test` has no root node");
}

#[test]
fn a_small_file_that_unfolds_to_terabytes_is_refused() {
    let variants = Shared(Box::new(Table(vec![(2, words(&"x".repeat(20_000)))])), 20_000);
    let snapshot = Table(vec![(TEXTS, Shared(Box::new(Table(vec![(2, Int(-1)), (5, variants)])), 20_000))]);
    assert!(open(&snapshot.bytes()).unwrap_err().to_string().contains("over 16 times its size"));
}

#[test]
fn a_v2_snapshot_is_refused_with_advice() {
    assert!(open(b"\x10\0\0\0GSPT").unwrap_err().to_string().ends_with("help: export again with GameScript 3"));
}

#[test]
fn a_locale_name_cannot_lead_out_of_its_folder() {
    for name in ["../x", "..", "a/b", "a\\b", "C:x", "", "/etc/x"] {
        let error = Manifest::from_files([("manifest.json", manifest(&["en", name]))]).unwrap_err();
        assert!(error.to_string().contains("can't be a file's name"), "{name}");
    }
    assert!(Manifest::from_files([("a.talk", "locale ../x")]).unwrap_err().to_string().contains("a.talk:1:1"));
}

#[test]
fn a_manifest_is_read_in_any_encoding_and_a_primary_out_of_range_is_the_first() {
    let text = "\u{feff}".to_owned() + &manifest(&["en", "ru"]).replace("Locale\":0", "Locale\":7");
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let manifest = Manifest::from_files([("MANIFEST.JSON", bytes)]).unwrap();
        assert_eq!((&*manifest.primary().name, manifest.find_locale("RU").unwrap().id), ("en", LocaleId(2)));
        assert!(manifest.database("ru").unwrap_err().to_string().contains("there is no en.gsb"));
    }
    assert!(
        Manifest::from_files([("manifest.json", &text[..40])]).unwrap_err().to_string().contains("manifest.json:1:")
    );
}

#[test]
fn damaged_sources_and_sheets_never_panic() {
    let text = format!("locale en\nlocale ru\n{}\n@ x\neither\n  -> x\nor\n  a: é #id:7", source(RICH));
    let sheet = "id;form;ru\nline-7;one feminine;\"{{é\"\n";
    let mut loaded = 0;
    for seed in 0..4000_u64 {
        let random = |n: u8| xxhash_rust::xxh3::xxh3_64_with_seed(&[n], seed) as usize;
        let mut files = [("a.talk", text.clone().into_bytes()), ("ru.csv", sheet.into())];
        let bytes = &mut files[usize::from(seed % 4 == 0)].1;
        for n in 0..2 {
            let (at, signs) = (random(n) % bytes.len(), b"\n \t|*@:{}[]=\"#;\xff");
            bytes.splice(at..(at + random(n + 2) % 9).min(bytes.len()), [signs[random(n + 4) % signs.len()]]);
        }
        if let Ok(manifest) = Manifest::from_files(files.clone()) {
            manifest.database(&manifest.primary().name).unwrap().check().unwrap();
            let script = Script::new(&files.into_iter().collect()).unwrap();
            let _ = (script.tagged(), script.sheet("ru", ""));
            loaded += 1;
        }
    }
    assert!((50..3000).contains(&loaded), "{loaded} loaded");
}
