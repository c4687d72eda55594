//! The `town` scenario: walled wards, each with a market, a tavern, a stream and about 40 people.
//!
//! What the people do is in `content/town/town.toml`. This module makes the level, spawns the people and writes the
//! player's script.

mod buildings;
mod grid;
mod incident;
mod level;
mod plan;
mod population;

use greenroom_mind::Sources;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use grid::Grid;

/// By default NPCs become dormant at 330 m, and some of them work in the next ward. Metres.
const LOADED_RANGE: f32 = 480.0;

/// The built-in town, at some size. Its parts are separate, so a game or a benchmark can leave out the incident.
///
/// ```
/// use greenroom_agents::{Content, Stage};
/// use greenroom_scenarios::{DT, Town, registry};
///
/// let town = Town::new(80);
/// let mut stage = Stage::builder(town.level()?, Content::new(&Town::sources(), &registry())?).build()?;
/// town.cast(&stage, 7)?;
/// stage.step(DT)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Town {
    npcs: usize,
    grid: Grid,
    /// How far from the entrance the wards of a large town are loaded. Metres.
    loaded_range: f32,
    has_travellers: bool,
}

impl Town {
    /// How many NPCs a ward is made for, and how many the town has by default.
    pub const WARD: usize = 40;
    /// The most NPCs that a town is made for.
    pub const MAX_NPCS: usize = 1_000_000;
    /// A town with more NPCs than this is *large*. Its level is empty, and each ward is a chunk.
    pub const MAX_IN_ONE_LEVEL: usize = 10_000;
    /// How many frames the [incident](Self::incident) and the return to normal take.
    pub const FRAMES: u64 = 7800;
    /// What the incident shows.
    pub const DESCRIPTION: &str = "A stranger walks into a walled town on market day, and draws a sword on a merchant.";
    /// A place on the road outside the first ward's north gate, for a player to start at.
    pub const ENTRANCE: Vec3 = Vec3::new(0.0, 0.0, 1.5 - plan::PLOT / 2.0);

    /// Plans a town for `npcs` people. It has as many wards as brings each nearest to [`WARD`](Self::WARD), and at
    /// least one.
    pub fn new(npcs: usize) -> Self {
        Self {
            npcs,
            grid: Grid::new((npcs.saturating_add(Self::WARD / 2) / Self::WARD).max(1)),
            loaded_range: LOADED_RANGE,
            has_travellers: false,
        }
    }

    /// Has every ward of a large town loaded, and not only those near the entrance, so that all its people can be active.
    #[must_use]
    pub fn all_loaded(self) -> Self {
        Self { loaded_range: f32::INFINITY, ..self }
    }

    /// Has five villagers of each ward do their business in the next one, and start on their way there.
    #[must_use]
    pub fn with_travellers(self) -> Self {
        Self { has_travellers: true, ..self }
    }

    /// The lowest and the highest corner of each ward's ground, as x and z.
    pub fn wards(&self) -> impl ExactSizeIterator<Item = [Vec2; 2]> + use<> {
        self.markets().map(|centre| [centre.xz() - plan::PLOT / 2.0, centre.xz() + plan::PLOT / 2.0])
    }

    fn is_large(&self) -> bool {
        self.npcs > Self::MAX_IN_ONE_LEVEL
    }

    /// The content that the town's people need.
    pub fn sources() -> Sources {
        Sources::default()
            .text("the built-in town.toml", include_str!("../../content/town/town.toml"))
            .dialogue("the built-in town.talk", include_bytes!("../../content/town/dialogue/town.talk"))
            .dialogue("the built-in ru.csv", include_bytes!("../../content/town/dialogue/ru.csv"))
    }

    /// The middle of each ward's market. The first is the origin.
    pub fn markets(&self) -> impl ExactSizeIterator<Item = Vec3> + use<> {
        let grid = self.grid;
        (0..grid.wards).map(move |ward| grid.centre(ward))
    }
}

impl Default for Town {
    fn default() -> Self {
        Self::new(Self::WARD)
    }
}
