//! Detail levels: how often an NPC thinks and moves, by how far it is from anyone who could see it.

use crate::content::Site;
use crate::turn::{NEVER, SLACK, Turn};
use greenroom_world::EntityId;
use serde::{Deserialize, Serialize};

/// An NPC drops to a coarser level only this far past the border, so that one on the border doesn't flicker.
const HYSTERESIS: f32 = 1.1;

/// `[detail]`. `docs/budget.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DetailDef {
    levels: Vec<DetailLevel>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DetailLevel {
    /// The last has none.
    within: Option<f32>,
    pub think_every: f32,
    move_every: f32,
}

impl Default for DetailDef {
    fn default() -> Self {
        let level = |within, think_every, move_every| DetailLevel { within, think_every, move_every };
        let near = [level(Some(50.0), 0.0, 0.0), level(Some(100.0), 0.2, 0.0)];
        Self { levels: [near, [level(Some(300.0), 0.5, 0.2), level(None, 1.0, 1.0)]].concat() }
    }
}

impl DetailDef {
    pub fn checked(self, site: &Site) -> Self {
        let (site, mut reach) = (site.key("levels"), 0.0);
        if !(1..=16).contains(&self.levels.len()) {
            site.report("there must be from 1 to 16 levels");
            return Self::default();
        }
        for (at, level) in self.levels.iter().enumerate() {
            site.index(at).check_range("think_every", level.think_every, 0.0, 60.0);
            site.index(at).check_range("move_every", level.move_every, 0.0, 1.0);
            match (level.within, at + 1 == self.levels.len()) {
                (None, true) => {}
                (Some(within), false) if within > reach && within.is_finite() => reach = within,
                (_, true) => {
                    site.index(at).key("within").report("the last level reaches any distance, so it has no `within`")
                }
                (_, false) => site.index(at).report(format!("this level needs a `within` above {reach}")),
            }
        }
        self
    }

    #[inline]
    pub fn level(&self, number: u8) -> DetailLevel {
        self.levels[usize::from(number).min(self.levels.len() - 1)]
    }

    pub fn level_at(&self, distance: f32, current: u8) -> u8 {
        let reach = |at: u8, within: f32| within * if at == current { HYSTERESIS } else { 1.0 };
        (0..)
            .zip(&self.levels)
            .take_while(|(at, level)| level.within.is_some_and(|it| distance > reach(*at, it)))
            .count() as u8
    }
}

/// When an NPC next thinks and moves. At full detail and within the budget, it holds nothing back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pace {
    pub next_thought: f64,
    /// When it last moved and when it next will, while it moves in strides.
    pub stride: Option<(f64, f64)>,
    /// For how many frames in a row the budget has put its thinking off.
    pub deferred: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { next_thought: NEVER, stride: None, deferred: 0 }
    }
}

impl Pace {
    #[inline]
    pub fn has_thought(&mut self, turn: &mut Turn) {
        turn.out.thoughts += 1;
        (self.next_thought, self.deferred) = (turn.next_beat(turn.detail().think_every), 0);
    }

    /// The time that a move now has to cover, if one is due. Seconds.
    #[inline]
    pub fn time_to_cover(&self, turn: &Turn) -> Option<f32> {
        match self.stride {
            None => Some(turn.dt),
            Some((last, next)) => turn.is_past(next).then(|| (turn.now() - last) as f32),
        }
    }

    #[inline]
    pub fn has_moved(&mut self, turn: &Turn, goes_on: bool) {
        let every = turn.detail().move_every;
        self.stride = (goes_on && every > 0.0).then(|| (turn.now(), turn.next_beat(every)));
    }
}

impl Turn<'_> {
    #[inline]
    pub fn next_beat(&self, every: f32) -> f64 {
        if every == 0.0 {
            return self.now();
        }
        // A beat that was taken a hair early must not come again.
        let (every, time) = (f64::from(every), self.now() + 2.0 * SLACK);
        time + every * (1.0 - beats(time, every, self.me.id).fract())
    }
}

/// How many periods have passed for an entity. Each is out of step with the next by the golden ratio, which spreads
/// any run of ids evenly over the period, so that no one frame gets all the work.
#[inline]
pub(crate) fn beats(time: f64, every: f64, id: EntityId) -> f64 {
    time / every + id.index() as f64 * 0.618_033_988_749_895
}
