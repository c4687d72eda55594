//! Custom data on nodes and conversations.

use super::{Database, kinds};
use crate::wire::{self, Valid, items};
use planus::Vector;

/// A snapshot has no place for the names of code, so they travel as string properties of a node.
pub(crate) mod reserved {
    pub const CONDITION: &str = "condition";
    pub const ACTION: &str = "action";
    pub const VALUE: &str = "value";
    pub const LABEL_VALUE: &str = "label_value";
    pub const ALL: [&str; 4] = [CONDITION, ACTION, VALUE, LABEL_VALUE];
}

kinds! {
    "property template": PropertyTemplateRef, PropertyTemplateId, property_templates, property_template;
}

/// What a property is declared to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum PropertyType {
    String,
    Integer,
    Decimal,
    Boolean,
}

/// What a property holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum PropertyValue<'a> {
    String(&'a str),
    Integer(i32),
    Decimal(f32),
    Boolean(bool),
}

/// One property of a node or a conversation.
#[derive(Clone, Copy, Debug)]
pub struct PropertyRef<'a> {
    database: &'a Database,
    wire: wire::PropertyRef<'a>,
}

impl<'a> PropertyTemplateRef<'a> {
    /// The property's name.
    pub fn name(self) -> &'a str {
        self.wire.name().valid().unwrap_or_default()
    }

    /// Its declared type.
    pub fn kind(self) -> PropertyType {
        use PropertyType::{Boolean, Decimal, Integer, String};
        [String, Integer, Decimal, Boolean][self.wire.type_().valid() as usize]
    }
}

impl<'a> PropertyRef<'a> {
    /// Its declaration, unless that was deleted.
    pub fn template(self) -> Option<PropertyTemplateRef<'a>> {
        PropertyTemplateRef::at(self.database, self.wire.template_idx().valid())
    }

    /// Its name, which is empty without a declaration.
    pub fn name(self) -> &'a str {
        self.template().map_or("", PropertyTemplateRef::name)
    }

    /// Its value, if it was given one.
    pub fn value(self) -> Option<PropertyValue<'a>> {
        Some(match self.wire.value().valid()? {
            wire::PropertyValueRef::StringVal(text) => PropertyValue::String(text),
            wire::PropertyValueRef::IntVal(it) => PropertyValue::Integer(it.value().valid()),
            wire::PropertyValueRef::DecimalVal(it) => PropertyValue::Decimal(it.value().valid()),
            wire::PropertyValueRef::BoolVal(it) => PropertyValue::Boolean(it.value().valid()),
        })
    }
}

pub(super) fn all<'a>(
    database: &'a Database,
    properties: planus::Result<Option<Vector<'a, planus::Result<wire::PropertyRef<'a>>>>>,
) -> impl Iterator<Item = PropertyRef<'a>> {
    items(properties).map(move |wire| PropertyRef { database, wire: wire.valid() })
}
