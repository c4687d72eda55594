//! Names, and the error for a name that nothing defines.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::{borrow::Borrow, fmt, ops::Deref};

/// An immutable string that is cloned without allocating.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(SmolStr);

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Name {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Name".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        String::json_schema(generator)
    }
}

impl Name {
    /// Wraps a literal.
    pub const fn literal(text: &'static str) -> Self {
        Self(SmolStr::new_static(text))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<&String> for Name {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Self {
        name.clone()
    }
}

impl Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// A name that nothing defines, with what the author may have meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{}`: {help}", name.escape_debug())]
#[non_exhaustive]
pub struct UnknownName {
    /// What kind of thing was looked for, such as `archetype`.
    pub what: &'static str,
    /// The name as it was given.
    pub name: Name,
    /// The nearest known name as a question, or else the first few known names.
    pub help: String,
}

impl UnknownName {
    /// Reports that `name` is none of the `known` ones.
    pub fn new(what: &'static str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { what, name: name.into(), help: greenroom_diagnostics::suggest(name, known) }
    }

    /// Like [`new`](Self::new), in a time that doesn't grow with the map: of many names, only those that sort near
    /// `name` are compared with it.
    pub fn among<T>(what: &'static str, name: &str, known: &std::collections::BTreeMap<Name, T>) -> Self {
        use std::ops::Bound::{Excluded, Included, Unbounded};
        const ON_EACH_SIDE: usize = 128;
        if known.len() <= 4 * ON_EACH_SIDE {
            return Self::new(what, name, known.keys());
        }
        let before = known.range::<str, _>((Unbounded, Excluded(name))).rev().take(ON_EACH_SIDE);
        let after = known.range::<str, _>((Included(name), Unbounded)).take(ON_EACH_SIDE);
        Self::new(what, name, before.chain(after).map(|(name, _)| name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_gets_a_suggestion_and_an_unlike_name_gets_the_list() {
        let message = |name| UnknownName::new("archetype", name, ["civilian", "guard"]).to_string();
        assert_eq!(message("Gaurd"), "unknown archetype `Gaurd`: did you mean `guard`?");
        assert_eq!(message("dragon"), "unknown archetype `dragon`: the known ones are `civilian`, `guard`");
    }
}
