//! Minds and content as the inspector shows them: with names for ids, so that they can be read with no stage.
//!
//! These are written to trace files, so a field that is added needs a default. They are no part of the public API.

mod exhibit;
mod likeness;

pub use exhibit::{Curve, Exhibit};
pub use likeness::{Portrait, Recollection, Row, Standing};

use crate::{Situation, action::Scope, mind::State, trace::Candidate, turn::Turn};
use greenroom_world::Name;

/// What running tasks draw themselves on.
pub(crate) struct Sketch<'a> {
    pub turn: &'a Turn<'a>,
    pub state: &'a State,
    pub rows: Vec<Row>,
    pub scores: Vec<Candidate>,
}

impl<'a> Sketch<'a> {
    pub fn situation(&self, scope: &Scope) -> Situation<'a> {
        Situation::new(self.turn, self.state, Some(scope))
    }

    pub fn running(&mut self, depth: u16, text: Name) {
        self.rows.push(Row(depth, Name::default(), text, Standing::Running));
    }
}
