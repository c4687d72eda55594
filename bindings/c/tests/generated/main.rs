//! Keeps the generated files in step with the Rust source. `GREENROOM_WRITE_BINDINGS=1 cargo test -p greenroom-c` writes them again.

mod csharp;
mod rust_types;

use std::fs;
use std::path::Path;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn check(file: &str, generated: &str) {
    let path = Path::new(FOLDER).join(file);
    if std::env::var_os("GREENROOM_WRITE_BINDINGS").is_some() {
        fs::write(&path, generated).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == generated, "{file} is out of date: set GREENROOM_WRITE_BINDINGS=1");
}

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file(Path::new(FOLDER).join("cbindgen.toml")).unwrap();
    let bindings =
        cbindgen::Builder::new().with_config(config).with_src(Path::new(FOLDER).join("src/lib.rs")).generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    let header =
        String::from_utf8(header).unwrap().replace("GR_STATUS_", "GR_").replace("{version}", env!("CARGO_PKG_VERSION"));
    check("include/greenroom.h", &header);
}

#[test]
fn the_csharp_types_are_up_to_date() {
    let types = rust_types::read(&["src/json", "../../mind/src", "../../world/src", "../../agents/src/api"]);
    check("../csharp/Greenroom/Generated.cs", &csharp::generate(&types));
}

#[test]
fn the_manual_lists_every_command_event_and_query() {
    let page = include_str!("../../../../docs/c-reference.md");
    let enums = [
        ("Command", "../../agents/src/api"),
        ("Event", "../../mind/src/protocol"),
        ("Method", "src/json"),
        ("Query", "src/json"),
    ];
    for (name, folder) in enums {
        let types = rust_types::read(&[folder]);
        let syn::Item::Enum(item) = rust_types::find(&types, name) else { panic!("{name} is no enum") };
        for variant in &item.variants {
            let name = rust_types::snake_case(&variant.ident.to_string());
            assert!(page.contains(&format!("`{name}`")), "{name}");
        }
    }
}
