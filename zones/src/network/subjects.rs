//! The names of a world's streams and subjects on the server.

/// The names that one zone uses.
#[derive(Clone)]
pub(super) struct Subjects {
    pub world: String,
    pub zone: u32,
}

impl Subjects {
    /// The names of another zone of the same world.
    pub fn of(&self, zone: u32) -> Self {
        Self { world: self.world.clone(), zone }
    }

    pub fn stream(&self) -> String {
        format!("greenroom-{}-{}", self.world, self.zone)
    }

    pub fn whole_log(&self) -> String {
        self.in_log(">")
    }

    pub fn claims(&self) -> String {
        self.in_log("claim")
    }

    pub fn saves(&self) -> String {
        self.in_log("save")
    }

    pub fn batches(&self, to: u32) -> String {
        self.in_log(&format!("to.{to}"))
    }

    /// `from` may be a wildcard.
    pub fn updates(&self, from: impl std::fmt::Display) -> String {
        format!("greenroom.{}.update.{}.{from}", self.world, self.zone)
    }

    fn in_log(&self, rest: &str) -> String {
        format!("greenroom.{}.log.{}.{rest}", self.world, self.zone)
    }
}
