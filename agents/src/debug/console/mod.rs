//! One call that a game's console can forward a line to.

mod arguments;
mod breakpoints;
mod directing;
mod facts;
mod format;
mod llm;
mod navigation;
mod npcs;

use crate::api::{Error, Result};
use crate::stage::Stage;
use greenroom_world::UnknownName;
use greenroom_world::internal::text::printable;

/// One of the console's commands.
struct ConsoleCommand {
    name: &'static str,
    /// What the argument is called in the help, or nothing if the command takes none.
    argument: &'static str,
    help: &'static str,
    run: Run,
}

/// Takes what follows the command's name, and gives the answer's lines.
type Run = fn(&Stage, &str) -> Result<Vec<String>>;

const fn command(name: &'static str, argument: &'static str, help: &'static str, run: Run) -> ConsoleCommand {
    ConsoleCommand { name, argument, help, run }
}

const COMMANDS: [ConsoleCommand; 22] = [
    command("ai_list_agents", "", "every NPC, with its state and action", npcs::list),
    command("ai_agent_info", "NPC", "what one NPC knows and does", npcs::info),
    command("ai_facts", "NAME", "the facts of any entity, or of `world`, that aren't at their defaults", facts::list),
    command("why", "NPC", "what led to the action that it is running", npcs::why),
    command(
        "why_not",
        "NPC [WHAT]",
        "what keeps it from an action, a branch, a goal, a line or a target",
        npcs::why_not,
    ),
    command(
        "break",
        "NPC WHAT",
        "pauses when that NPC, or `*`, begins WHAT or has a record of that kind",
        breakpoints::add,
    ),
    command("break_list", "", "every breakpoint", breakpoints::list),
    command("break_remove", "NUMBER", "removes a breakpoint, or `all`", breakpoints::remove),
    command("resume", "", "goes on after a breakpoint", breakpoints::resume),
    command("ai_set_fact", "NAME FACT VALUE", "sets a fact of any entity, or of `world`", facts::set),
    command(
        "ai_order",
        "NPC NODE",
        "orders an action, or a node as content spells it. `cancel` takes that back",
        npcs::order,
    ),
    command("ai_move", "NAME X Y Z", "puts any entity in another place", npcs::teleport),
    command("trace_keep", "COUNT", "keeps the latest records of the trace, for `why`", npcs::keep),
    command("ai_status", "", "NPCs, detail levels, purposes and the last frame's budget", directing::status),
    command("nav_list", "", "every navmesh", navigation::list),
    command("nav_info", "NAME", "one navmesh's size and bounds", navigation::info),
    command("nav_obstacles", "", "every obstacle", navigation::obstacles),
    command(
        "director_status",
        "",
        "the phase, the intensity, the difficulty and each player's metrics",
        directing::director,
    ),
    command("director_force_phase", "PHASE", "begins build_up, peak, relax or transition", directing::force_phase),
    command(
        "director_set_intensity",
        "VALUE",
        "holds the intensity at 0 to 1, or lets go with `auto`",
        directing::set_intensity,
    ),
    command("llm_status", "", "the model's health, queue, latency, speed and share of lines accepted", llm::status),
    command("help", "", "this list", help),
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
        let Some(command) = COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(word)) else {
            return Err(UnknownName::new("command", word, COMMANDS.map(|command| command.name)).into());
        };
        if command.argument.is_empty() != argument.is_empty() {
            return Err(Error::Invalid(format!("usage: {} {}", command.name, command.argument).trim_end().to_owned()));
        }
        let lines = (command.run)(self, argument.trim())?;
        Ok(lines.iter().map(|line| printable(line.trim_end())).collect::<Vec<_>>().join("\n"))
    }
}

fn help(_: &Stage, _: &str) -> Result<Vec<String>> {
    let line = |ConsoleCommand { name, argument, help, .. }: &ConsoleCommand| {
        format!("{:30}{help}", format!("{name} {argument}"))
    };
    Ok(COMMANDS.iter().map(line).collect())
}
