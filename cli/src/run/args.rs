//! The arguments of `greenroom run` and `greenroom zone`.

use crate::llm::Model;
use crate::serving::Serving;
use crate::stage_options::StageOptions;
use crate::svg;
use greenroom_agents::Budget;
use greenroom_scenarios::BUILT_IN;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("of_a_model").args(Model::DETAILS).args(["nudges", "llm_cache"]).multiple(true).requires("address"))]
#[command(group = clap::ArgGroup::new("of_the_page").args(Serving::ARGS).multiple(true).requires("inspect"))]
pub struct Args {
    /// A built-in scenario: standoff, crowd, doorway, guard, village, ambush, manor, firefight, town, horde or colony. Or a scenario file or folder
    pub scenario: PathBuf,
    /// How many frames to run, at 60 for each simulated second. After --load, how many more [default: the scenario's own, or 900]
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Let this many hours of the game's clock pass before the first frame
    #[arg(long, value_name = "HOURS")]
    pub skip: Option<f64>,
    /// Keep to the wall clock, instead of running as fast as possible
    #[arg(long)]
    pub realtime: bool,
    /// Reload the content whenever its files change. Implies --realtime
    #[arg(long)]
    pub watch: bool,
    /// Show the run in the inspector, and keep to its clock
    #[arg(long)]
    pub inspect: bool,
    #[command(flatten)]
    pub serving: Serving,
    /// Where all chance comes from [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many NPCs [default: the scenario's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub npcs: Option<u32>,
    /// A level file to play on, instead of the scenario's or the save's own level
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Run every NPC at full detail, with no budget
    #[arg(long)]
    pub full_detail: bool,
    /// How many NPCs may think in a frame, such as 500. Or a time for the frame, such as 4ms, with which the result
    /// depends on the machine [default: 2000]
    #[arg(long, value_name = "UNITS|MS", value_parser = parse_budget, conflicts_with = "full_detail")]
    pub budget: Option<Budget>,
    /// In `horde`, the share of its shots that the player hits with, from 0 to 1 [default: 0.6]
    #[arg(long, value_name = "SHARE")]
    pub skill: Option<f32>,
    /// At the end, run this console command and print its answer, such as "why guard-1". It can be repeated
    #[arg(long, value_name = "LINE", conflicts_with = "json")]
    pub console: Vec<String>,
    /// The language of conversations and barks [default: the dialogue's primary one]
    #[arg(long, value_name = "NAME")]
    pub locale: Option<String>,
    #[command(flatten)]
    pub model: Model,
    /// Let the model nudge NPCs' tactics, with which the result depends on the model
    #[arg(long)]
    pub nudges: bool,
    /// Keep the model's good lines in this folder, and use those first
    #[arg(long, value_name = "DIR")]
    pub llm_cache: Option<PathBuf>,
    /// Save the stage at the end
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Go on from a save, with its level, seed and NPCs
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Record the run, for `greenroom replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write each NPC's and player's position, velocity and facing in each frame, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub tracks: Option<PathBuf>,
    #[command(flatten)]
    pub svg: svg::Args,
    #[command(flatten)]
    pub options: StageOptions,
}

/// The arguments of `greenroom zone`.
#[derive(clap::Args)]
pub struct ZoneArgs {
    #[command(flatten)]
    pub zone: ZoneOptions,
    #[command(flatten)]
    pub run: Args,
}

#[derive(clap::Args)]
pub struct ZoneOptions {
    /// The NATS server, such as nats://127.0.0.1:4222. It may hold a user and a password, or a token
    #[arg(long, value_name = "URL")]
    pub nats: String,
    /// Which zone this is, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4096))]
    pub zone: u32,
    /// How many zones there are
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u32).range(1..=4096))]
    pub of: u32,
    /// The name under which the server keeps the zones' saves. A new name begins afresh [default: made of the scenario, the NPCs, the
    /// seed and the number of zones]
    #[arg(long, value_name = "NAME")]
    pub world: Option<String>,
    /// How often the zone is saved on the server
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = humantime::parse_duration)]
    pub save_every: Duration,
    /// A NATS credentials file
    #[arg(long, value_name = "FILE")]
    pub nats_creds: Option<PathBuf>,
    /// Insist on TLS, and trust the certificates in this PEM file
    #[arg(long, value_name = "FILE")]
    pub nats_ca: Option<PathBuf>,
}

impl Args {
    /// The file or folder to run, unless the scenario is built in.
    pub fn path(&self) -> Option<&Path> {
        (!BUILT_IN.iter().any(|name| self.scenario.as_os_str() == *name)).then_some(&self.scenario)
    }

    /// The scenario as the user wrote it.
    pub fn name(&self) -> String {
        self.scenario.display().to_string()
    }
}

fn parse_budget(text: &str) -> Result<Budget, &'static str> {
    let budget = match text.strip_suffix("ms") {
        Some(millis) => millis.trim().parse().ok().filter(|it| (1e-3..=1e6).contains(it)).map(Budget::millis),
        None => text.parse().ok().map(Budget::units),
    };
    budget.ok_or("it must be a whole number of units, such as 500, or a time, such as 4ms")
}
