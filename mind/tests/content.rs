//! Loading content, and what a designer is told about mistakes.

use greenroom_mind::{Behaviour, Registry};
use std::fs;

fn complaint(text: &str) -> String {
    Behaviour::parse("guard.toml", text, &Registry::standard()).unwrap_err().to_string()
}

#[test]
fn an_unknown_name_gets_its_file_line_column_and_a_suggestion() {
    assert_eq!(
        complaint("[archetypes.guard]\n\nbrain = { action = \"wandr\" }\n"),
        "unknown action `wandr`\n  --> guard.toml:3:20\n  |\n3 | brain = { action = \"wandr\" }\n  |                    ^^^^^^^ did you mean `wander`?"
    );
}

#[test]
fn each_kind_of_mistake_is_refused_at_its_line() {
    for (table, line, expected) in [
        ("archetypes.a", "persona = 'civilan'", "did you mean `civilian`?"),
        ("archetypes.a", "faction = 'townfolk'", "did you mean `townsfolk`?"),
        ("archetypes.a", "reflexes = ['Duck', 'Dukc']", "did you mean `Duck`?"),
        ("archetypes.a", "tactics = 'standrd'", "did you mean `standard`?"),
        ("archetypes.a", "sihgt = {}", "did you mean `sight`?"),
        ("archetypes.a", "brain = { action = 'wander', raduis = 3 }", "did you mean `radius`?"),
        ("archetypes.a", "brain = { action = 'wait' }", "missing field `seconds`"),
        ("archetypes.a", "brain = { action = 'say', tag = 'fleee' }", "did you mean `flee`?"),
        ("archetypes.a", "size = { radius = 0 }", "above 0"),
        ("archetypes.a.sight", "core_fov = 400", "`core_fov` is 400, and must be from 0 to 360"),
        ("archetypes.a.sight", "range = nan", "`range` is NaN"),
        ("archetypes.a.sight", "range = 'far'", "invalid type"),
        ("archetypes.a.sight", "threats = ['weapon_drwan']", "did you mean `weapon_drawn`?"),
        ("archetypes.a.sight", "scale = [{ input = 'distnce' }]", "did you mean `distance`?"),
        ("archetypes.a.sight", "scale = [{ input = 'distance', range = [2, 2] }]", "two different"),
        ("archetypes.a.sight", "scale = [{ curve = 'square' }]", "missing field `input`"),
        ("reflexes.r", "params.x = { base = 1, min = 2, max = 1 }", "`max` is 1"),
        ("reflexes.r", "bark = 'startld'", "did you mean `startled`?"),
        ("tactics.t", "refresh = [0.4, 0.1]", "`refresh` is 0.1"),
        ("factions.f", "hostile = ['townfolk']", "did you mean `townsfolk`?"),
        ("personas.p", "barks.hello = []", "at least one line"),
        ("facts", "health = 'good'", "the game declares `health` as a number"),
        ("facts", "oops = ", ""),
    ] {
        let complaint = complaint(&format!("[{table}]\n{line}\n"));
        assert!(complaint.contains(expected) && complaint.contains("--> guard.toml:2:"), "{line}: {complaint}");
    }
}

#[test]
fn all_mistakes_are_listed_in_one_pass() {
    let text = "[archetypes.b]\npersona = 'x'\n[archetypes.a]\nfaction = 'y'\nhearing.range = -1\n";
    let error = Behaviour::parse("guard.toml", text, &Registry::standard()).unwrap_err();
    assert_eq!(error.problems.iter().map(|problem| problem.place.unwrap().0).collect::<Vec<_>>(), [2, 4, 5]);
}

#[test]
fn a_folder_is_read_whole_however_its_files_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let utf16 =
        "\u{feff}[personas.gendarme.barks]\r\nhalt = ['Arrêtez !']\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    fs::create_dir(at("voix é")).unwrap();
    fs::write(at("voix é").join("LINES.TOML"), utf16.collect::<Vec<u8>>()).unwrap();
    fs::write(at("guard.toml"), "\u{feff}[archetypes.guard]\npersona = 'gendarme'\nsight.range = 12\n").unwrap();
    fs::write(at("._guard.toml"), [0, 5, 22, 7]).unwrap();
    fs::write(at("notes.txt"), "not content").unwrap();
    let behaviour = Behaviour::load(folder.path(), &Registry::standard()).unwrap();
    assert_eq!(behaviour.persona("gendarme").unwrap().barks["halt"], ["Arrêtez !"]);
    behaviour.check_archetype("guard").unwrap();

    fs::write(at("more.toml"), "[archetypes.guard]").unwrap();
    let twice = Behaviour::load(folder.path(), &Registry::standard()).unwrap_err().to_string();
    assert!(twice.contains("`archetypes.guard` is already defined in") && twice.contains("more.toml:1:"), "{twice}");
    assert!(Behaviour::load(at("absent"), &Registry::standard()).unwrap_err().to_string().contains("can't be read"));
}

#[test]
fn bytes_that_are_not_utf_8_are_refused_at_their_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.toml");
    for bytes in [b"[personas.a]\r\ndescription = '\xcf\xee\xe2\xe0\xf0'".as_slice(), b"# \xd0\x90\n# caf\xe9\n"] {
        fs::write(&file, bytes).unwrap();
        let error = Behaviour::load(&file, &Registry::standard()).unwrap_err().to_string();
        assert!(error.contains("Save the file as UTF-8") && error.ends_with("a.toml:2:1"), "{error}");
    }
}

#[test]
fn a_character_that_only_looks_plain_is_named() {
    for (text, expected) in [
        ("[facts]\ncoins\u{a0}= 0", "there is a no-break space (U+00A0) here\n  --> guard.toml:2:6"),
        ("[facts]\ncoins =\u{a0}0", "there is a no-break space (U+00A0) here\n  --> guard.toml:2:8"),
        ("[facts]\n\u{a0}\u{a0}coins = 0", "there is a no-break space (U+00A0) here\n  --> guard.toml:2:1"),
        ("[facts]\nmood = “calm”", "there is a curly quotation mark (U+201C) here\n  --> guard.toml:2:8"),
        ("{ \"facts\":\u{a0}{} }", "there is a no-break space (U+00A0) here\n  --> guard.toml:1:11"),
    ] {
        assert!(complaint(text).starts_with(expected), "{}", complaint(text));
    }
    assert!(!complaint("[facts]\nmood = 'a\u{a0}b' x").contains("no-break"));
}

#[test]
fn ten_thousand_archetypes_inherit_down_one_chain_and_as_many_mistakes_are_cut_short() {
    let chain = |first: &str| {
        let links = (1..10_000).map(|at| format!("archetypes.a{at}.extends = 'a{}'\n", at - 1));
        format!("archetypes.a0 = {{ {first} }}\n{}", links.collect::<String>())
    };
    let content = Behaviour::parse("a.toml", &chain("size.radius = 0.2"), &Registry::standard()).unwrap();
    assert_eq!(content.sizes().filter(|(_, size)| size.radius == 0.2).count(), 10_000);
    assert_eq!(complaint(&chain("faction = 'nobody'")).matches("unknown faction").count(), 1);
    assert_eq!(complaint(&chain("extends = 'a9999'")).matches("can't extend itself").count(), 500);
    assert_eq!(complaint(&chain("").replace("= 'a", "= 'b")).matches("unknown archetype").count(), 500);
}
