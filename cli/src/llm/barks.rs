//! `greenroom llm barks`, which has a model write lines for a scenario's personas, as a content file for a person to
//! review.

use super::model::Model;
use crate::messages::{counted, note, printable_path};
use crate::outputs::{Kind, Outputs};
use anyhow::{Context, Result, bail};
use greenroom_agents::{Content, LinesWanted};
use greenroom_mind::{Behaviour, Sources};
use greenroom_scenarios::{BUILT_IN, Colony, Horde, Town, built_in, registry};
use greenroom_world::Name;
use greenroom_world::internal::text::printable;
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
    let content = Content::new(&sources(args)?, &registry())?;
    let file = printable_path(&args.output);
    if args.output.exists() {
        bail!(
            "{file}: it already exists, and may have been reviewed. Name another file: they can all be used together"
        );
    }
    Outputs::default().writing(Kind::Lines, [&args.output])?;
    let worker = args.model.worker()?;
    let requests = requests(args, content.behaviour())?;
    let mut text = format!(
        "# Written by the model {}. Read every line, and delete what you wouldn't ship.\n",
        printable(args.model.name())
    );
    let mut accepted = 0;
    let mut attempts = 0;
    let mut table = None;
    for wanted in &requests {
        let batch = worker.write_lines(wanted, args.count.into());
        let batch_attempts = batch.lines.len() + batch.rejected.len();
        accepted += batch.lines.len();
        attempts += batch_attempts;
        if args.rejected {
            for (line, reason) in &batch.rejected {
                note(format!("rejected, because {reason}: {line}"))?;
            }
        }
        if !batch.lines.is_empty() {
            let name = match &wanted.locale {
                Some(locale) => format!("{}/{locale}", wanted.persona),
                None => wanted.persona.to_string(),
            };
            if table.as_ref() != Some(&name) {
                writeln!(text, "\n[lines.{}]", toml_key(&name))?;
                table = Some(name);
            }
            let lines: String =
                batch.lines.iter().map(|line| format!("    {},\n", Value::from(line.as_str()))).collect();
            writeln!(text, "{} = [\n{lines}]", toml_key(&wanted.tag))?;
            // The file is written after each batch, because a run can take an hour and its lines should outlast Ctrl-C.
            greenroom_world::internal::envelope::write(&args.output, text.as_bytes())
                .with_context(|| format!("{file}: can't be written"))?;
        }
        if let Some(failure) = batch.failure {
            let saved = if accepted > 0 { format!(". {file} has the {accepted} lines so far") } else { String::new() };
            bail!("{failure}{saved}");
        }
        let outcome = describe_outcome(batch.lines.len(), args.count.into(), batch_attempts);
        note(format!("{}/{}: {outcome}", wanted.persona, wanted.tag))?;
    }
    if accepted == 0 {
        bail!("none of {attempts} lines passed the filter, so nothing is written. --rejected shows why");
    }
    let outcome = describe_outcome(accepted, requests.len() * usize::from(args.count), attempts);
    Ok(writeln!(out, "wrote {file}: {outcome}. Review it, and put it in the content's folder")?)
}

/// Says how many lines passed the filter, whether that is fewer than were wanted, and how many attempts they took.
fn describe_outcome(accepted: usize, wanted: usize, attempts: usize) -> String {
    let made = format!("{} in {}", counted(accepted, "line", "lines"), counted(attempts, "attempt", "attempts"));
    if accepted < wanted { format!("{made}, {} short of the {wanted} wanted", wanted - accepted) } else { made }
}

fn sources(args: &Args) -> Result<Sources> {
    Ok(match args.scenario.to_str().filter(|name| BUILT_IN.contains(name)) {
        Some("town") => Town::sources(),
        Some("colony") => Colony::sources(),
        Some("horde") => Horde::sources(Horde::ENEMIES),
        Some(name) => built_in(name).unwrap_or_default(),
        None => Sources::read(&args.scenario)?,
    })
}

/// Returns one request for each tag of each persona that the arguments choose.
fn requests(args: &Args, content: &Behaviour) -> Result<Vec<LinesWanted>> {
    for name in &args.persona {
        content.persona(name)?;
    }
    let chosen =
        content.personas().filter(|(name, _)| args.persona.is_empty() || args.persona.contains(&name.to_string()));
    let locale = || args.locale.as_deref().map(Name::from);
    let each = chosen.flat_map(|(name, profile)| {
        profile.tags().map(move |tag| LinesWanted::new(name.clone(), tag.clone(), locale(), profile.clone()))
    });
    Ok(each.collect())
}

/// Quotes a name if TOML wouldn't take it as a bare key.
fn toml_key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { name.to_owned() } else { serde_json::Value::from(name).to_string() }
}

#[cfg(test)]
mod tests {
    use super::describe_outcome;

    #[test]
    fn the_outcome_tells_attempts_from_lines_and_says_when_it_fell_short() {
        assert_eq!(describe_outcome(11, 12, 48), "11 lines in 48 attempts, 1 short of the 12 wanted");
        assert_eq!(describe_outcome(1, 1, 1), "1 line in 1 attempt");
    }
}
