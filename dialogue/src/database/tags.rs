//! The tags that conversations and texts can have, which come in categories.

use super::store::Database;
use crate::wire::{StringArrayRef, Valid, items};
use planus::Vector;

type Strings<'a> = Vector<'a, planus::Result<&'a str>>;

/// A kind of tag, such as "Act", and the tags that there are of it.
#[derive(Clone, Copy, Debug)]
pub struct TagCategory<'a> {
    name: &'a str,
    values: Strings<'a>,
}

impl<'a> TagCategory<'a> {
    /// The category's name.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Lists the category's tags.
    pub fn values(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.values.iter().map(Valid::valid)
    }
}

impl Database {
    /// Lists the kinds of tag that conversations can have.
    pub fn conversation_tags(&self) -> impl Iterator<Item = TagCategory<'_>> {
        categories(self.root().conversation_tag_names(), self.root().conversation_tag_values())
    }

    /// Lists the kinds of tag that texts can have.
    pub fn localization_tags(&self) -> impl Iterator<Item = TagCategory<'_>> {
        categories(self.root().localization_tag_names(), self.root().localization_tag_values())
    }
}

/// Turns a table's tag indices, of which there is one for each category, into pairs of a category's name and a tag.
pub(super) fn resolve<'a>(
    categories: impl Iterator<Item = TagCategory<'a>>,
    indices: planus::Result<Option<Vector<'a, i32>>>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    categories.zip(items(indices)).filter_map(|(category, index)| {
        let tag = category.values.get(usize::try_from(index).ok()?)?.valid();
        Some((category.name, tag))
    })
}

/// Pairs the names of the categories with their lists of tags. A category with no list has no tags.
fn categories<'a>(
    names: planus::Result<Option<Strings<'a>>>,
    lists: planus::Result<Option<Vector<'a, planus::Result<StringArrayRef<'a>>>>>,
) -> impl Iterator<Item = TagCategory<'a>> {
    let mut lists = items(lists);
    items(names).map(move |name| {
        let values = lists.next().and_then(|list| list.valid().values().valid());
        TagCategory { name: name.valid(), values: values.unwrap_or(Vector::new_empty()) }
    })
}
