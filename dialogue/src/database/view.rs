//! What every kind of thing with an id has in common: a view type, and the ways to list and find it.

/// Defines views into a database. Each line gives the thing's name for the docs, the view's type, its id's type, the
/// `Database` method that lists all of them, and the one that finds one by id.
///
/// The view has the name of the generated type that it wraps, and the list has the name of the snapshot's vector.
macro_rules! views {
    ($($what:literal: $name:ident, $id:ident, $all:ident, $one:ident;)*) => {$(
        #[doc = concat!("A view of one ", $what, " in a [`Database`].")]
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            database: &'a Database,
            index: usize,
            wire: crate::wire::$name<'a>,
        }

        impl<'a> $name<'a> {
            #[doc = concat!("The stable key of the ", $what, ".")]
            pub fn id(self) -> crate::ids::$id {
                crate::ids::$id(self.wire.id().valid())
            }

            /// Returns the view at an index that the snapshot gave, or `None` for `NO_INDEX`.
            pub(crate) fn at(database: &'a Database, index: i32) -> Option<Self> {
                let index = usize::try_from(index).ok()?;
                Some(Self { database, index, wire: database.root().$all().valid()?.get(index)?.valid() })
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id() == other.id()
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{} {} (at {} in {})", $what, self.id(), self.index, self.database.locale().name)
            }
        }

        impl Database {
            #[doc = concat!("Lists every ", $what, ", in the snapshot's order.")]
            pub fn $all(&self) -> impl ExactSizeIterator<Item = $name<'_>> {
                let all = crate::wire::items(self.root().$all()).enumerate();
                all.map(|(index, wire)| $name { database: self, index, wire: wire.valid() })
            }

            #[doc = concat!("Finds the ", $what, " with an id.")]
            pub fn $one(&self, id: crate::ids::$id) -> Option<$name<'_>> {
                $name::at(self, self.own_data().$all.find(id.0)?)
            }
        }
    )*};
}

pub(super) use views;
