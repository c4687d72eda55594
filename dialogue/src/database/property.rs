//! Custom data on nodes and conversations.

use super::store::Database;
use super::view::views;
use crate::wire::{self, Valid, items};
use planus::Vector;

views! {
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

    /// The property's declared type.
    pub fn kind(self) -> PropertyType {
        match self.wire.type_().valid() {
            wire::PropertyType::String => PropertyType::String,
            wire::PropertyType::Integer => PropertyType::Integer,
            wire::PropertyType::Decimal => PropertyType::Decimal,
            wire::PropertyType::Boolean => PropertyType::Boolean,
        }
    }
}

impl<'a> PropertyRef<'a> {
    /// The property's declaration, unless that was deleted.
    pub fn template(self) -> Option<PropertyTemplateRef<'a>> {
        PropertyTemplateRef::at(self.database, self.wire.template_idx().valid())
    }

    /// The property's name, which is empty without a declaration.
    pub fn name(self) -> &'a str {
        self.template().map_or("", PropertyTemplateRef::name)
    }

    /// The property's value, if it was given one.
    pub fn value(self) -> Option<PropertyValue<'a>> {
        Some(match self.wire.value().valid()? {
            wire::PropertyValueRef::StringVal(text) => PropertyValue::String(text),
            wire::PropertyValueRef::IntVal(integer) => PropertyValue::Integer(integer.value().valid()),
            wire::PropertyValueRef::DecimalVal(decimal) => PropertyValue::Decimal(decimal.value().valid()),
            wire::PropertyValueRef::BoolVal(flag) => PropertyValue::Boolean(flag.value().valid()),
        })
    }
}

/// Makes a view of each of the properties of a node or a conversation.
pub(super) fn list<'a>(
    database: &'a Database,
    properties: planus::Result<Option<Vector<'a, planus::Result<wire::PropertyRef<'a>>>>>,
) -> impl Iterator<Item = PropertyRef<'a>> {
    items(properties).map(move |wire| PropertyRef { database, wire: wire.valid() })
}
