//! Greenroom as a C library. `include/greenroom.h` is generated from `exports`, and opens with the rules for a caller.
//!
//! What is read in every frame crosses as plain structs. Each command, event and query crosses as a name with JSON, so one that is added
//! to the Rust library needs no function of its own.

// The modules are layers: each imports only from those above it.

// How a call fails, and the warnings that a Rust game would get through `tracing`.
mod failure;
mod warnings;

// What crosses the boundary: pointers, handles, and the call itself.
mod boundary;

// Commands, queries and settings as JSON.
mod json;

// The functions and the structs of the header.
mod exports;
