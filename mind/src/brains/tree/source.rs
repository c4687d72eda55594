//! A named tree as content spells it, and its parameters.

use crate::definitions::{NamedDefinition, SourceCursor};
use greenroom_world::UnknownName;
use toml::{Table, Value};

/// A named tree before it is compiled. It is kept as text because each use may give it other arguments.
#[derive(Clone)]
pub(crate) struct TreeSource {
    /// The number of the file that it is in.
    pub file: usize,
    root: Value,
    /// The parameters and their defaults. Each has one, so that a tree can be checked, and run, by itself.
    params: Table,
}

impl TreeSource {
    pub fn new(mut root: Value, file: usize, cursor: &SourceCursor) -> Self {
        let params = root.as_table_mut().and_then(|table| table.remove("params"));
        Self { file, root, params: params.and_then(|params| cursor.key("params").parse(&params)).unwrap_or_default() }
    }

    /// The root, with each `"$name"` replaced by its argument. `cursor` is where the arguments are.
    pub fn expand(&self, arguments: &Table, cursor: &SourceCursor, definition: &SourceCursor) -> Value {
        for name in arguments.keys().filter(|name| !self.params.contains_key(*name)) {
            cursor.key(name).or_report::<()>(Err(UnknownName::new("parameter", name, self.params.keys())));
        }
        let mut root = self.root.clone();
        substitute(&mut root, &|name| {
            let argument = arguments.get(name).or(self.params.get(name));
            let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name);
            if argument.is_none() && is_word && !self.params.is_empty() {
                definition.or_report::<()>(Err(UnknownName::new("parameter", name, self.params.keys())));
            }
            argument
        });
        root
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Replaces the parameters in every string under `value`. A string that is only `$name` takes the argument's type.
fn substitute<'a>(value: &mut Value, argument: &dyn Fn(&str) -> Option<&'a Value>) {
    match value {
        Value::Array(items) => {
            for item in items {
                substitute(item, argument);
            }
        }
        Value::Table(table) => {
            for (_, item) in table {
                substitute(item, argument);
            }
        }
        Value::String(text) => match text.strip_prefix('$').and_then(argument) {
            Some(whole) => *value = whole.clone(),
            None => *text = interpolate(text, argument),
        },
        _ => {}
    }
}

/// Puts arguments into a longer text, such as the condition `distance < $near`.
fn interpolate<'a>(text: &str, argument: &dyn Fn(&str) -> Option<&'a Value>) -> String {
    let mut parts = text.split('$');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |result, part| {
        let (name, rest) = part.split_at(part.find(|c| !is_in_name(c)).unwrap_or(part.len()));
        match argument(name) {
            Some(Value::String(word)) => result + word + rest,
            Some(other) => result + &other.to_string() + rest,
            None => result + "$" + part,
        }
    })
}

impl NamedDefinition for TreeSource {
    const NOUN: &str = "tree";
}
