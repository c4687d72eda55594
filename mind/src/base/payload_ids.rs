//! Finding the entity ids in a value of the game's own, so that they can be changed when an NPC goes to another stage.
//!
//! In JSON an id is a pair of numbers like any other. Only serde sees the name of its type, so [`Finder`] is a
//! serializer that writes nothing, and notes where it is in the JSON whenever it meets that name.

use serde::ser::Serializer;
use serde::{Serialize, ser};
use serde_json::{Error, Value};
use std::borrow::Cow;

/// A JSON pointer to each id in `value`, in order.
pub(super) fn in_value(value: &impl Serialize) -> Vec<String> {
    let mut finder = Finder::default();
    // The value has just been turned into JSON, so this fails no more than that did.
    let _ = value.serialize(&mut finder);
    finder.found.sort();
    finder.found
}

/// A JSON pointer to each id in a tree's node. A node's arguments have lost their types, so an id is recognised by the
/// form of a reference to it: `{ "entity": id }`.
pub(super) fn in_node(node: &Value) -> Vec<String> {
    fn search(value: &Value, finder: &mut Finder) {
        let mut enter = |step: Step, inner: &Value| {
            let is_id = matches!(&step, Step::Key(key) if key == "entity") && inner.is_array();
            finder.path.push(step);
            if is_id {
                finder.note_id_here();
            }
            search(inner, finder);
            finder.path.pop();
        };
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    enter(Step::Index(index), item);
                }
            }
            Value::Object(items) => {
                for (key, item) in items {
                    enter(Step::Key(key.clone().into()), item);
                }
            }
            _ => {}
        }
    }
    let mut finder = Finder::default();
    search(node, &mut finder);
    finder.found
}

/// One step of a JSON pointer.
enum Step {
    Key(Cow<'static, str>),
    Index(usize),
}

/// A serializer that collects the places of entity ids.
#[derive(Default)]
struct Finder {
    /// The way from the root to the value that is being visited.
    path: smallvec::SmallVec<[Step; 8]>,
    found: Vec<String>,
}

impl Finder {
    fn note_id_here(&mut self) {
        let steps = self.path.iter().map(|step| match step {
            Step::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
            Step::Index(index) => format!("/{index}"),
        });
        self.found.push(steps.collect());
    }

    /// Starts a list or an object, which an enum's variant wraps in an object of its own.
    fn open(&mut self, variant: Option<&'static str>) -> Result<Compound<'_>, Error> {
        let outer_depth = self.path.len();
        self.path.extend(variant.map(|variant| Step::Key(variant.into())));
        Ok(Compound { finder: self, outer_depth, count: 0, key: String::new() })
    }
}

/// A list or an object that the [`Finder`] is inside.
struct Compound<'a> {
    finder: &'a mut Finder,
    /// The length that the finder's path goes back to when this ends.
    outer_depth: usize,
    /// How many items have been visited, which in a list is the next one's index.
    count: usize,
    /// In a map, the key of the value that comes next.
    key: String,
}

impl Compound<'_> {
    fn visit(&mut self, step: Step, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.finder.path.push(step);
        value.serialize(&mut *self.finder)?;
        self.finder.path.pop();
        self.count += 1;
        Ok(())
    }

    fn close(self) -> Result<(), Error> {
        self.finder.path.truncate(self.outer_depth);
        Ok(())
    }
}

/// Implements the `Serializer` methods for values that can't hold an id.
macro_rules! ignore {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<(), Error> {
            Ok(())
        }
    )*};
}

impl<'a> Serializer for &'a mut Finder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    ignore! {
        serialize_bool(bool); serialize_char(char); serialize_str(&str); serialize_bytes(&[u8]);
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64); serialize_i128(i128);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u64(u64); serialize_u128(u128);
        serialize_f32(f32); serialize_f64(f64); serialize_none(); serialize_unit();
        serialize_unit_struct(&'static str); serialize_unit_variant(&'static str, u32, &'static str);
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        self.open(None)?.visit(Step::Key(variant.into()), value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a>, Error> {
        self.open(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'a>, Error> {
        self.open(None)
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Compound<'a>, Error> {
        if name == "EntityId" {
            self.note_id_here();
        }
        self.open(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a>, Error> {
        self.open(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>, Error> {
        self.open(None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Compound<'a>, Error> {
        self.open(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a>, Error> {
        self.open(Some(variant))
    }
}

macro_rules! lists {
    ($($list:ident::$method:ident;)*) => {$(
        impl ser::$list for Compound<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
                self.visit(Step::Index(self.count), value)
            }

            fn end(self) -> Result<(), Error> {
                self.close()
            }
        }
    )*};
}

lists! {
    SerializeSeq::serialize_element;
    SerializeTuple::serialize_element;
    SerializeTupleStruct::serialize_field;
    SerializeTupleVariant::serialize_field;
}

macro_rules! structs {
    ($($struct:ident;)*) => {$(
        impl ser::$struct for Compound<'_> {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<(), Error> {
                self.visit(Step::Key(key.into()), value)
            }

            fn end(self) -> Result<(), Error> {
                self.close()
            }
        }
    )*};
}

structs! {
    SerializeStruct;
    SerializeStructVariant;
}

impl ser::SerializeMap for Compound<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = match serde_json::to_value(key)? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let key = std::mem::take(&mut self.key);
        self.visit(Step::Key(key.into()), value)
    }

    fn end(self) -> Result<(), Error> {
        self.close()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Reference;
    use greenroom_world::EntityId;
    use std::collections::BTreeMap;

    #[test]
    fn ids_are_found_in_every_shape_of_value_and_other_pairs_are_not() {
        #[derive(Serialize)]
        enum Debt {
            To(EntityId),
            Between(u8, EntityId),
            Shared { with: Vec<Option<EntityId>> },
        }
        #[derive(Serialize)]
        struct Book {
            cell: (u32, u32),
            debts: [Debt; 3],
            #[serde(flatten)]
            others: BTreeMap<&'static str, BTreeMap<u8, Reference>>,
        }
        let id = EntityId::new(3, 0);
        let debts = [Debt::To(id), Debt::Between(1, id), Debt::Shared { with: vec![None, Some(id)] }];
        let book = Book { cell: (3, 0), debts, others: [("a/b", [(7, id.into())].into())].into() };
        let found = in_value(&book);
        assert_eq!(found, ["/a~1b/7/entity", "/debts/0/To", "/debts/1/Between/1", "/debts/2/Shared/with/1"]);
        let json = serde_json::to_value(&book).unwrap();
        assert!(found.iter().all(|pointer| json.pointer(pointer) == Some(&serde_json::json!([3, 0]))));
    }
}
