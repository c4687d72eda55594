//! Where each value of a content file begins. That is worked out once, when the file's first mistake is found.

use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use toml::de::{DeTable, DeValue};

/// JSON is read again for each level of nesting, so this bounds the work. A value that is deeper is reported at its
/// ancestor's place.
const MAX_DEPTH: usize = 128;

/// One step into a document.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PathStep {
    Key(String),
    Index(usize),
}

/// The places of one file's values and lines, worked out on first use. This is only a cache, so any two are equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places(Arc<OnceLock<Index>>);

#[derive(Debug)]
struct Index {
    root: Node,
    /// The byte offset of each line.
    line_starts: Vec<usize>,
}

/// A value's byte offset, and those of the values inside it.
#[derive(Debug, Default)]
struct Node {
    offset: Option<usize>,
    children: BTreeMap<PathStep, Node>,
}

impl PartialEq for Places {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Places {
    /// The byte offset of the value at `path`, or that of its table if the value was left to its default.
    pub fn offset_of(&self, text: &str, is_json: bool, path: &[PathStep]) -> Option<usize> {
        let mut node = &self.index(text, is_json).root;
        for step in path {
            let Some(child) = node.children.get(step) else { break };
            node = child;
        }
        node.offset
    }

    /// The line and the column of a byte offset. Both count from 1.
    pub fn line_and_column(&self, text: &str, is_json: bool, offset: usize) -> Option<(usize, usize)> {
        let starts = &self.index(text, is_json).line_starts;
        let line = starts.partition_point(|start| *start <= offset);
        Some((line, text.get(starts[line - 1]..offset)?.chars().count() + 1))
    }

    /// The text of a line, which is counted from 1.
    pub fn line<'a>(&self, text: &'a str, is_json: bool, line: usize) -> &'a str {
        let starts = &self.index(text, is_json).line_starts;
        let start = starts.get(line - 1).copied().unwrap_or(text.len());
        let end = starts.get(line).map_or(text.len(), |next| next - 1);
        &text[start..end]
    }

    fn index(&self, text: &str, is_json: bool) -> &Index {
        self.0.get_or_init(|| {
            let root = if is_json {
                serde_json::from_str(text).ok().map(|root| json_node(root, text, 0))
            } else {
                DeTable::parse(text).ok().map(|root| toml_node(&DeValue::Table(root.into_inner()), None))
            };
            let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
            Index { root: root.unwrap_or_default(), line_starts }
        })
    }
}

fn toml_node(value: &DeValue, offset: Option<usize>) -> Node {
    let child = |inner: &toml::Spanned<DeValue>| toml_node(inner.get_ref(), Some(inner.span().start));
    let children = match value {
        DeValue::Table(table) => {
            table.iter().map(|(key, inner)| (PathStep::Key(key.get_ref().to_string()), child(inner))).collect()
        }
        DeValue::Array(items) => (0..).map(PathStep::Index).zip(items.iter().map(child)).collect(),
        _ => BTreeMap::new(),
    };
    Node { offset, children }
}

/// Indexes a JSON value. A raw value is a slice of `text`, so its address gives its offset.
fn json_node(value: &RawValue, text: &str, depth: usize) -> Node {
    let child = |inner| json_node(inner, text, depth + 1);
    let children = match value.get().as_bytes().first().filter(|_| depth < MAX_DEPTH) {
        Some(b'{') => {
            let fields: BTreeMap<String, &RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
            fields.into_iter().map(|(key, inner)| (PathStep::Key(key), child(inner))).collect()
        }
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
            (0..).map(PathStep::Index).zip(items.into_iter().map(child)).collect()
        }
        _ => BTreeMap::new(),
    };
    Node { offset: Some(value.get().as_ptr().addr() - text.as_ptr().addr()), children }
}
