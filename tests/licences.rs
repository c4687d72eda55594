//! Cargo packs only what is in a crate's own folder, so each crate has a copy of the licence texts. Links wouldn't survive a checkout on Windows.

use std::fs;
use std::path::Path;

#[test]
fn each_published_crate_has_both_licence_texts() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let members = manifest.split("\nmembers = [").nth(1).unwrap().split(']').next().unwrap();
    let folders: Vec<_> = members.split('"').skip(1).step_by(2).map(|member| root.join(member)).collect();
    assert!(folders.len() > 10);
    for folder in folders {
        if fs::read_to_string(folder.join("Cargo.toml")).unwrap().contains("publish = false") {
            continue;
        }
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            assert!(
                fs::read(folder.join(licence)).ok() == fs::read(root.join(licence)).ok(),
                "{licence} in {folder:?}"
            );
        }
    }
}
