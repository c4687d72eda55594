//! The functions and the structs of `greenroom.h`, in the order in which it lists them. Their comments are written for C.

mod values;

mod library;

mod level;

mod content;

mod frame;

mod stage;

mod play;

mod persist;

mod tools;

mod json_values;
