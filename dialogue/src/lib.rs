//! Branching conversations in any language. It reads GameScript V3 exports, and `.talk` files that need no editor.
//!
//! A [`Manifest`] lists the locales, and gives a [`Database`] for one. [`Bindings`] join the game's code to that, as a
//! [`Program`]. A game loop polls a [`Conversation`], and async code has a [`Runner`] call its [`Listener`].
//!
//! ```
//! use greenroom_dialogue::{Bindings, Game, Manifest, Wait};
//!
//! struct Purse(u32);
//! impl Game for Purse {}
//!
//! let script = "
//! actor host: Marta
//!
//! === inn
//! host: What will it be?
//! * A room.
//!     | if is_rich
//!     do pay
//!     host: Up the stairs.
//! * Nothing.
//!     -> end
//! ";
//! let database = Manifest::from_files([("inn.talk", script)])?.database("en")?;
//! let mut bindings = Bindings::<Purse>::new();
//! bindings.condition("is_rich", |purse, _| purse.0 >= 5).action("pay", |purse, _| purse.0 -= 5);
//! let program = bindings.bind(&database);
//!
//! let (mut purse, mut talk) = (Purse(8), program.start(database.find_conversation("inn")?.id(), 7)?);
//! loop {
//!     match talk.poll(&program, &mut purse)? {
//!         Wait::Line(cue) => {
//!             println!("{}", talk.line());
//!             talk.advance(cue);
//!         }
//!         Wait::Menu(cue) => _ = talk.choose(cue, 0)?,
//!         Wait::Action => {}
//!         _ => break,
//!     }
//! }
//! assert_eq!(purse.0, 3);
//! # Ok::<(), greenroom_dialogue::Error>(())
//! ```

// Each line of this map imports only from the lines above it:
//
//   ids, error, files, lines, locale   the basics
//   text, wire                         formatting words, and the binary format of a snapshot
//   source, sheet, script              `.talk` files, their translations, and compiling both into snapshots
//   manifest, database                 loading snapshots, and reading them in place
//   run, runner                        running a conversation, by polling it or from async code
mod database;
mod error;
mod files;
mod ids;
mod lines;
mod locale;
mod manifest;
mod run;
mod runner;
mod script;
mod sheet;
mod source;
mod text;
mod wire;

pub use database::{
    ActorRef, ConversationRef, Database, EdgeRef, Filter, LocalizationRef, NodeKind, NodeRef, PropertyRef,
    PropertyTemplateRef, PropertyType, PropertyValue, TagCategory, Variant,
};
pub use error::{Error, Failure, Problem, Result};
pub use files::Files;
pub use ids::{ActorId, ConversationId, EdgeId, LocaleId, LocalizationId, NodeId, PropertyTemplateId};
pub use locale::Locale;
pub use manifest::Manifest;
pub use run::{Bindings, Cancel, ChoiceRef, Choices, Conversation, Cue, Game, Hook, Program, Saved, Settings, Wait};
pub use runner::{ActiveConversation, Ending, Listener, Runner};
pub use script::Script;
pub use text::{Arg, Format, Gender, Language, Params, Placeholder, Plural, PluralCategory};
pub use wire::dump;
