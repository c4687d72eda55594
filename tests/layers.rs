//! Keeps imports running one way: no top-level modules of a crate import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The top-level modules that each one imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| rust_files(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        vec![path.to_owned()]
    } else {
        Vec::new()
    }
}

/// A file's text without its comments, whose links may point anywhere, and without its unit tests.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path in what follows `crate::`. That is one path, or a list of them in braces.
fn first_names(rest: &str) -> Vec<&str> {
    let mut names = Vec::new();
    if !rest.starts_with('{') {
        names.extend(words(rest).next());
    }
    let mut depth = 0;
    for (at, c) in rest.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        if depth == 0 {
            break;
        }
        if depth == 1 && (c == '{' || c == ',') && !rest[at + 1..].trim_start().starts_with('}') {
            names.extend(words(&rest[at..]).next());
        }
    }
    names
}

fn imports(source: &Path) -> Imports {
    let root = ["lib.rs", "main.rs"].map(|name| source.join(name)).into_iter().find(|file| file.exists()).unwrap();
    let entries = fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path()).filter(|path| *path != root);
    let modules: BTreeMap<String, PathBuf> =
        entries.map(|path| (path.file_stem().unwrap().to_string_lossy().into_owned(), path)).collect();

    // An item that the root re-exports counts as its home module.
    let root_code = code(&root);
    let mut homes: BTreeMap<&str, &str> = BTreeMap::new();
    for statement in root_code.split("use ").skip(1) {
        let mut names = words(statement.split(';').next().unwrap()).skip_while(|word| *word == "crate");
        if let Some(home) = names.next().filter(|home| modules.contains_key(*home)) {
            homes.extend(names.map(|name| (name, home)));
        }
    }
    homes.extend(modules.keys().map(|name| (name.as_str(), name.as_str())));

    let mut imports = Imports::new();
    for (module, path) in &modules {
        let imported = imports.entry(module.clone()).or_default();
        for file in rust_files(path).into_iter().filter(|file| !file.ends_with("tests.rs")) {
            let depth = file.strip_prefix(source).unwrap().iter().count() - usize::from(file.ends_with("mod.rs"));
            let text = code(&file).replace(&"super::".repeat(depth), "crate::");
            let names = text.split("crate::").skip(1).flat_map(first_names);
            imported.extend(names.filter_map(|name| homes.get(name)).map(|home| (*home).to_owned()));
        }
        imported.remove(module);
    }
    imports
}

/// What is left after taking away, again and again, each module that imports none of the others or that none imports.
fn circles(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        let is_imported = |module: &String| before.values().any(|imported| imported.contains(module));
        imports.retain(|module, imported| {
            imported.retain(|other| before.contains_key(other));
            !imported.is_empty() && is_imported(module)
        });
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_crate_has_modules_that_import_each_other_in_a_circle() {
    let folders = fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap().map(|entry| entry.unwrap().path());
    let crates: Vec<PathBuf> = folders.filter(|it| it.join("Cargo.toml").exists() && it.join("src").exists()).collect();
    assert!(crates.len() >= 10, "{crates:?}");
    for folder in crates {
        assert_eq!(circles(imports(&folder.join("src"))), Imports::new(), "in {}", folder.display());
    }
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let source = tempfile::tempdir().unwrap();
    fs::create_dir(source.path().join("c")).unwrap();
    for (file, text) in [
        ("lib.rs", "pub use a::{Apple, Apricot};"),
        ("a.rs", "use crate::{base::{c, d}, b::Bean};"),
        ("b.rs", "fn bean() { super::c::corn() }"),
        ("c/inner.rs", "use crate::Apricot;"),
        ("base.rs", "/// [`crate::a`]"),
    ] {
        fs::write(source.path().join(file), text).unwrap();
    }
    assert_eq!(circles(imports(source.path())).into_keys().collect::<Vec<_>>(), ["a", "b", "c"]);
}
