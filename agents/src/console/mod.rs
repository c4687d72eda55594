//! One call that a game's console can forward a line to.

mod directing;
mod llm;
mod navigation;
mod npcs;

use crate::{Error, Result, Stage};
use greenroom_world::{UnknownName, text::printable};

/// Takes what follows the command's name, and gives the answer's lines.
type Run = fn(&Stage, &str) -> Result<Vec<String>>;

/// Each has a name, an argument or none, and a line of help.
const COMMANDS: [(&str, &str, &str, Run); 13] = [
    ("ai_list_agents", "", "every NPC, with its state and action", npcs::list),
    ("ai_agent_info", "NPC", "what one NPC knows and does", npcs::info),
    ("why", "NPC", "what led to the action that it is running", npcs::why),
    ("trace_keep", "COUNT", "keeps the latest records of the trace, for `why`", npcs::keep),
    ("ai_status", "", "NPCs, detail levels, purposes and the last frame's budget", directing::status),
    ("nav_list", "", "every navmesh", navigation::list),
    ("nav_info", "NAME", "one navmesh's size and bounds", navigation::info),
    ("nav_obstacles", "", "every obstacle", navigation::obstacles),
    ("director_status", "", "the phase, the intensity, the difficulty and each player's metrics", directing::director),
    ("director_force_phase", "PHASE", "begins build_up, peak, relax or transition", directing::force_phase),
    (
        "director_set_intensity",
        "VALUE",
        "holds the intensity at 0 to 1, or lets go with `auto`",
        directing::set_intensity,
    ),
    ("llm_status", "", "the model's health, queue, latency, speed and share of lines accepted", llm::status),
    ("help", "", "this list", help),
];

impl Stage {
    /// Runs one line from a debugging console, and returns the text to show. `help` lists the commands.
    ///
    /// The text is for people: its wording may change. It has no control character but the line feed.
    ///
    /// # Errors
    /// When the command or its argument is wrong. The error's text is meant for the console too.
    pub fn console(&self, line: &str) -> Result<String> {
        let (word, argument) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        if word.is_empty() {
            return Ok(String::new());
        }
        let found = COMMANDS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(word));
        let (name, wants, _, run) = found.ok_or_else(|| UnknownName::new("command", word, COMMANDS.map(|it| it.0)))?;
        if wants.is_empty() != argument.is_empty() {
            return Err(Error::Invalid(format!("usage: {name} {wants}").trim_end().to_owned()));
        }
        Ok(run(self, argument.trim())?.iter().map(|line| printable(line.trim_end())).collect::<Vec<_>>().join("\n"))
    }
}

fn help(_: &Stage, _: &str) -> Result<Vec<String>> {
    Ok(COMMANDS.iter().map(|(name, wants, help, _)| format!("{:30}{help}", format!("{name} {wants}"))).collect())
}

fn row(label: &str, value: impl std::fmt::Display) -> String {
    format!("  {label:14}{value}")
}

/// To the centimetre, and with no `-0.00`.
fn point(at: greenroom_world::glam::Vec3) -> String {
    format!("{:.2}", (at * 100.0).round() / 100.0 + 0.0)
}

fn or_else(lines: Vec<String>, nothing: &str) -> Vec<String> {
    if lines.is_empty() { vec![nothing.to_owned()] } else { lines }
}

fn not_a(what: &str, text: &str) -> Error {
    Error::Invalid(format!("`{}` is not {what}", printable(text)))
}
