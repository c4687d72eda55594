//! Checks `[detail]`.

use crate::base::DetailDef;
use crate::definitions::SourceCursor;

impl DetailDef {
    /// Reports mistakes in the detail levels. Too few or too many levels give the defaults.
    pub fn checked(self, cursor: &SourceCursor) -> Self {
        let cursor = cursor.key("levels");
        let mut reach = 0.0;
        if !(1..=16).contains(&self.levels.len()) {
            cursor.report("there must be from 1 to 16 levels");
            return Self::default();
        }
        for (at, level) in self.levels.iter().enumerate() {
            cursor.index(at).check_range("think_every", level.think_every, 0.0, 60.0);
            cursor.index(at).check_range("move_every", level.move_every, 0.0, 1.0);
            if level.dormant && (at == 0 || at + 1 < self.levels.len()) {
                cursor.index(at).key("dormant").report("only the last of several levels can be dormant");
            }
            match (level.within, at + 1 == self.levels.len()) {
                (None, true) => {}
                (Some(within), false) if within > reach && within.is_finite() => reach = within,
                (_, true) => {
                    cursor.index(at).key("within").report("the last level reaches any distance, so it has no `within`")
                }
                (_, false) => cursor.index(at).report(format!("this level needs a `within` above {reach}")),
            }
        }
        self
    }
}
