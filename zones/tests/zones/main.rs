//! Zones against a real `nats-server`, which `cargo test -- --ignored` needs on the `PATH`.

mod borders;
mod cluster;
mod crashes;
mod crossing;
mod faults;
mod fixtures;
mod server;
mod teams;
mod wire;
