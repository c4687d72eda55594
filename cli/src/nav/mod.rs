//! `greenroom nav`, whose commands bake a level, describe it and find paths on it.

mod info;
mod query;
mod source;

use crate::outputs::{Kind, Outputs};
use anyhow::Result;
use greenroom_world::internal::envelope::LEVEL;
use std::{io::Write, path::PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Bake a level into a file that loads without baking
    Bake {
        /// The baked file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        info: info::Args,
    },
    /// Describe a level and its navmesh
    Info(info::Args),
    /// Find one path
    Path(query::PathArgs),
    /// Find a path for each row of a Moving AI scenario file
    Scen(query::ScenArgs),
}

pub fn nav(command: &Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Bake { output, info } => {
            Outputs::default()
                .reading([&info.source.level])
                .writing(Kind::Stored(LEVEL), [output])?
                .writing(Kind::Svg, &info.svg.file)?;
            let level = info.source.load()?;
            level.save(output)?;
            info::describe(&level, info, out)
        }
        Command::Info(info) => {
            Outputs::default().reading([&info.source.level]).writing(Kind::Svg, &info.svg.file)?;
            info::describe(&info.source.load()?, info, out)
        }
        Command::Path(args) => query::path(args, out),
        Command::Scen(args) => query::scen(args, out),
    }
}
