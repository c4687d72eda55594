//! `greenroom llm barks`

use super::Model;
use crate::check::counted;
use crate::outputs::{Kind, Outputs};
use crate::setup::note;
use anyhow::{Context, Result, bail};
use greenroom_agents::{Content, LinesWanted};
use greenroom_mind::{Behaviour, Sources};
use greenroom_scenarios::{BUILT_IN, Horde, Town, built_in, registry};
use greenroom_world::{Name, text::printable};
use std::fmt::Write as _;
use std::{io::Write, path::PathBuf};
use toml::Value;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario, or a content file or folder
    scenario: PathBuf,
    /// The TOML file to write. It is never overwritten
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many lines for each tag
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    /// Only for this persona. It can be repeated [default: all]
    #[arg(long, value_name = "NAME")]
    persona: Vec<String>,
    /// The language to write in, such as `ru` [default: the content's own]
    #[arg(long, value_name = "NAME")]
    locale: Option<String>,
    /// Tell of each line that is rejected, and why
    #[arg(long)]
    rejected: bool,
    #[command(flatten)]
    model: Model,
}

pub fn barks(args: &Args, out: &mut impl Write) -> Result<()> {
    let (content, file) = (Content::new(&sources(args)?, &registry())?, printable(&args.output.display().to_string()));
    if args.output.exists() {
        bail!(
            "{file}: it already exists, and may have been reviewed. Name another file: they can all be used together"
        );
    }
    Outputs::default().writing(Kind::Lines, [&args.output])?;
    let (worker, requests) = (args.model.worker()?, requests(args, content.behaviour())?);
    let mut text = format!(
        "# Written by the model {}. Read every line, and delete what you wouldn't ship.\n",
        printable(args.model.name())
    );
    let (mut accepted, mut asked, mut table) = (0, 0, None);
    for wanted in &requests {
        let batch = worker.write_lines(wanted, args.count.into());
        (accepted, asked) = (accepted + batch.lines.len(), asked + batch.lines.len() + batch.rejected.len());
        for (line, reason) in batch.rejected.iter().filter(|_| args.rejected) {
            note(format!("rejected, because {reason}: {line}"))?;
        }
        if !batch.lines.is_empty() {
            let name =
                wanted.locale.iter().fold(wanted.persona.to_string(), |persona, locale| format!("{persona}/{locale}"));
            if table.replace(name.clone()).as_ref() != Some(&name) {
                writeln!(text, "\n[lines.{}]", key(&name))?;
            }
            let lines: String =
                batch.lines.iter().map(|line| format!("    {},\n", Value::from(line.as_str()))).collect();
            writeln!(text, "{} = [\n{lines}]", key(&wanted.tag))?;
            // A run can take an hour, and what it has written by then should outlast Ctrl-C.
            greenroom_world::envelope::write(&args.output, text.as_bytes())
                .with_context(|| format!("{file}: can't be written"))?;
        }
        if let Some(failure) = batch.failure {
            bail!(
                "{failure}{}",
                if accepted > 0 { format!(". {file} has the {accepted} lines so far") } else { String::new() }
            );
        }
        note(format!(
            "{}/{}: {} of {} accepted",
            wanted.persona,
            wanted.tag,
            batch.lines.len(),
            batch.lines.len() + batch.rejected.len()
        ))?;
    }
    if accepted == 0 {
        bail!("none of {asked} lines passed the filter, so nothing is written. --rejected shows why");
    }
    Ok(writeln!(
        out,
        "wrote {file}: {} of {asked}. Review it, and put it in the content's folder",
        counted(accepted, "line", "lines")
    )?)
}

fn sources(args: &Args) -> Result<Sources> {
    Ok(match args.scenario.to_str().filter(|name| BUILT_IN.contains(name)) {
        Some("town") => Town::sources(),
        Some("horde") => Horde::sources(Horde::ENEMIES),
        Some(name) => built_in(name).unwrap_or_default(),
        None => Sources::read(&args.scenario)?,
    })
}

fn requests(args: &Args, rules: &Behaviour) -> Result<Vec<LinesWanted>> {
    args.persona.iter().try_for_each(|name| rules.persona(name).map(drop))?;
    let chosen =
        rules.personas().filter(|(name, _)| args.persona.is_empty() || args.persona.contains(&name.to_string()));
    let locale = || args.locale.as_deref().map(Name::from);
    let each = chosen.flat_map(|(name, profile)| {
        profile.tags().map(move |tag| LinesWanted::new(name.clone(), tag.clone(), locale(), profile.clone()))
    });
    Ok(each.collect())
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { name.to_owned() } else { serde_json::Value::from(name).to_string() }
}
