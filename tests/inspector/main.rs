//! The inspector's server, asked as its page asks. `inspector/tests` drives the page itself in a browser.

mod client;
mod files;
mod guard;
mod live;
#[path = "../../examples/own_brain/machine.rs"]
mod machine;
mod minds;
mod searches;
