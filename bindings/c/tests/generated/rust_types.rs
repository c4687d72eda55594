//! Reads the definitions of the types that serde writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use syn::{Attribute, Expr, Field, Fields, Item, Lit, Meta, Visibility};

/// All definitions of each name.
pub type Types = BTreeMap<String, Vec<Item>>;

pub fn read(folders: &[&str]) -> Types {
    let mut types = Types::new();
    for folder in folders {
        read_folder(&Path::new(crate::FOLDER).join(folder), &mut types);
    }
    types
}

fn read_folder(folder: &Path, types: &mut Types) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            read_folder(&path, types);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            for item in syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap().items {
                let (name, attributes) = match &item {
                    Item::Struct(item) => (item.ident.to_string(), &item.attrs),
                    Item::Enum(item) => (item.ident.to_string(), &item.attrs),
                    _ => continue,
                };
                if has_word(attributes, "derive", "Serialize") {
                    types.entry(name).or_default().push(item);
                }
            }
        }
    }
}

/// The only type of this name, or else the only public one.
pub fn find<'a>(types: &'a Types, name: &str) -> &'a Item {
    let mut found: Vec<&Item> = types.get(name).into_iter().flatten().collect();
    if found.len() > 1 {
        found.retain(|item| match item {
            Item::Struct(syn::ItemStruct { vis, .. }) | Item::Enum(syn::ItemEnum { vis, .. }) => {
                matches!(vis, Visibility::Public(_))
            }
            _ => false,
        });
    }
    assert!(found.len() == 1, "{} types that derive Serialize are called {name}", found.len());
    found[0]
}

/// The fields that a Rust game sees and that serde writes. Those of a variant have no visibility of their own.
pub fn visible_fields(fields: &Fields, is_variant: bool) -> Vec<&Field> {
    let is_visible = |field: &&Field| {
        (is_variant || matches!(field.vis, Visibility::Public(_)))
            && !has_word(&field.attrs, "serde", "skip")
            && !has_word(&field.attrs, "doc", "hidden")
    };
    let fields: Vec<&Field> = fields.iter().filter(is_visible).collect();
    for word in ["rename", "flatten", "with"] {
        assert!(!fields.iter().any(|field| has_word(&field.attrs, "serde", word)), "`{word}` isn't handled");
    }
    fields
}

fn has_word(attributes: &[Attribute], name: &str, word: &str) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident(name) => {
            list.tokens.clone().into_iter().any(|token| token.to_string() == word)
        }
        _ => false,
    })
}

/// The lines of a doc comment.
pub fn docs(attributes: &[Attribute]) -> Vec<String> {
    let values = attributes.iter().filter_map(|attribute| attribute.meta.require_name_value().ok());
    let lines = values.filter(|value| value.path.is_ident("doc")).filter_map(|value| match &value.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    });
    lines.filter(|line| !line.is_empty()).collect()
}

pub fn snake_case(name: &str) -> String {
    let words = name.chars().flat_map(|c| [c.is_uppercase().then_some('_'), Some(c.to_ascii_lowercase())]).flatten();
    words.skip(1).collect()
}
