//! Who may think in a frame. Detail levels say which NPCs are due, and the budget says how many of those get their
//! turn.

mod detail_levels;
mod governor;
mod think_budget;
mod think_queue;

pub(crate) use detail_levels::DetailLevels;
pub(crate) use think_budget::{BudgetReadings, ThinkBudget};
