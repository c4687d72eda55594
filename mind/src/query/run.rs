use super::Recipe;
use crate::{Context, Situation, trace::Detail};
use greenroom_world::Name;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A point that passed a query's tests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranked {
    /// Where it is on the navmesh.
    pub position: Vec3,
    /// The weighted mean of the query's scorers, from 0 to 1.
    pub score: f32,
}

/// One run of one of the content's queries. Keep it in an action, and [advance](Context::advance) it in each tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    name: Name,
    keep: usize,
    /// The pattern's centre and heading, as they were at the start.
    anchor: Option<(Vec3, Vec2)>,
    next: u32,
    generated: u32,
    passed: u32,
    /// The best is apart from the rest, so that a query for one point doesn't allocate.
    best: Option<Ranked>,
    rest: Vec<Ranked>,
    is_done: bool,
    /// For the trace, and so no part of the state.
    #[serde(skip)]
    tried: Vec<(Vec3, Option<f32>)>,
}

/// How many of a query's points its record holds.
const TRACED: usize = 512;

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

    /// Keeps the best `count` instead.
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

    /// How many of those lay on the navmesh and passed every test.
    pub fn passed(&self) -> u32 {
        self.passed
    }

    /// Tries the next slice of points, and returns whether that was the last. A query with nothing to centre on finds nothing.
    pub(crate) fn step(&mut self, situation: &Situation) -> bool {
        let recipe = situation.turn.rules.query(&self.name).ok();
        self.anchor = self.anchor.or_else(|| anchor(recipe?, situation));
        let Some((recipe, (centre, ahead))) = recipe.zip(self.anchor) else { return true };
        let (count, limit) = (recipe.generator.count(situation), self.generated.saturating_add(recipe.per_frame));
        while self.next < count && self.generated < limit {
            let point = recipe.generator.point(self.next, centre, ahead, situation);
            self.next += 1;
            let Some((point, rise)) = point else { continue };
            self.generated += 1;
            let place = situation.turn.navmesh().project(point, recipe.snap, recipe.snap + 2.0 + rise);
            let Some(position) = place.map(|place| place.position()) else { continue };
            let score = recipe.judge(situation, position);
            if situation.turn.out.tracing && self.tried.len() < TRACED {
                self.tried.push(((position * 100.0).round() / 100.0, score));
            }
            score.into_iter().for_each(|score| self.admit(Ranked { position, score }));
        }
        self.next >= count
    }

    fn admit(&mut self, mut point: Ranked) {
        self.passed += 1;
        let Some(best) = &mut self.best else { return self.best = Some(point) };
        let at =
            if point.score > best.score { 0 } else { self.rest.partition_point(|other| other.score >= point.score) };
        if point.score > best.score {
            std::mem::swap(best, &mut point);
        }
        if at + 1 < self.keep {
            self.rest.truncate(self.keep - 2);
            self.rest.insert(at, point);
        }
    }
}

fn anchor(recipe: &Recipe, situation: &Situation) -> Option<(Vec3, Vec2)> {
    let (centre, facing) = (situation.locate(&recipe.around)?, situation.body().facing.xz());
    match recipe.generator.towards() {
        Some(towards) => Some((centre, (situation.locate(towards)? - centre).xz().normalize_or(facing))),
        None => Some((centre, facing)),
    }
}

impl Context<'_> {
    /// Does one frame's share of a query, and returns whether it has finished. An unknown one finds nothing.
    pub fn advance(&mut self, query: &mut Query) -> bool {
        if !query.is_done && query.step(&self.situation()) {
            query.is_done = true;
            self.turn.note(self.progress.scope.cause, None, |names| Detail::Query {
                npc: names.me(),
                query: query.name.clone(),
                generated: query.generated,
                passed: query.passed,
                top: query.top().collect(),
                points: std::mem::take(&mut query.tried),
            });
        }
        query.is_done
    }
}
