//! The state and the results of one run of a spatial query. The `query` layer advances it.

use greenroom_world::Name;
use greenroom_world::glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A point that passed a query's tests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranked {
    /// Where the point is on the navmesh.
    pub position: Vec3,
    /// The weighted mean of the query's scorers, from 0 to 1.
    pub score: f32,
}

/// One run of one of the content's queries. Keep it in an action, and [advance](crate::Context::advance) it in each
/// tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub(crate) name: Name,
    /// How many of the best points to keep.
    pub(crate) keep: usize,
    /// The pattern's centre and heading, as they were at the start.
    pub(crate) anchor: Option<(Vec3, Vec2)>,
    /// The number of the next point of the pattern to try.
    pub(crate) next: u32,
    pub(crate) generated: u32,
    pub(crate) passed: u32,
    /// The best point. It is kept apart from the `rest`, so that a query for one point doesn't allocate.
    pub(crate) best: Option<Ranked>,
    pub(crate) rest: Vec<Ranked>,
    pub(crate) is_done: bool,
    /// Each point that was tried, with its score if it passed. This is only for the trace, so it isn't saved.
    #[serde(skip)]
    pub(crate) tried: Vec<(Vec3, Option<f32>)>,
}

impl Query {
    /// A run that keeps only the best point.
    pub fn new(name: impl Into<Name>) -> Self {
        Self {
            name: name.into(),
            keep: 1,
            anchor: None,
            next: 0,
            generated: 0,
            passed: 0,
            best: None,
            rest: Vec::new(),
            is_done: false,
            tried: Vec::new(),
        }
    }

    /// Keeps the best `count` points, and not only one.
    #[must_use]
    pub fn keeping(self, count: usize) -> Self {
        Self { keep: count.max(1), ..self }
    }

    /// The best point so far. Of equals, the first that was generated.
    pub fn best(&self) -> Option<Ranked> {
        self.best
    }

    /// The points that are kept, best first.
    pub fn top(&self) -> impl Iterator<Item = Ranked> {
        self.best.into_iter().chain(self.rest.iter().copied())
    }

    /// How many points have been generated.
    pub fn generated(&self) -> u32 {
        self.generated
    }

    /// How many of the generated points lay on the navmesh and passed every test.
    pub fn passed(&self) -> u32 {
        self.passed
    }
}
