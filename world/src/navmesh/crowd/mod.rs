//! Following paths among other agents.
//!
//! A [`Walker`] is one agent. Each step it finds the point to make for (`course`, `corner`), leaves it to `avoidance`
//! to pick the most open heading near that one (`heading`) or to step aside (`giving_way`), and slows so as not to bump anyone (`contact`). Its `momentum`
//! then changes as far as its `agility` and the `walls` allow, and it slides along the mesh (`slide`). A [`Crowd`] is a
//! plain loop over walkers.

mod agent;
mod agility;
mod avoidance;
mod contact;
mod corner;
mod course;
mod giving_way;
mod group;
mod heading;
mod headway;
mod jitter;
mod member;
mod momentum;
mod nearby;
mod slide;
mod standing;
mod traffic;
mod walker;
mod walls;

pub use agent::{GoalState, MAKING_ROOM, Mover, Neighbour};
pub use agility::Agility;
pub use group::{Crowd, MemberId};
pub use jitter::Reversals;
pub use traffic::{
    GOAL_CROWD, JAM_CHECK_EVERY, JAM_RANGE, goal_state, is_in_passage, is_worth_switching, jams_among,
    should_ask_for_room,
};
pub use walker::{Progress, Walker};
