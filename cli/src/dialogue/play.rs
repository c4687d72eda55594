//! `greenroom dialogue play`, which plays a conversation with no game. Conditions hold unless they are denied, and
//! actions are only printed.

use super::folder::dialogue_folder;
use crate::messages::{note, warn_of_dialogue};
use anyhow::{Result, bail};
use greenroom_dialogue::{
    Arg, Bindings, Choices, ConversationRef, Database, Game, Gender, Hook, LocalizationRef, Manifest, NodeRef, Params,
    Wait,
};
use greenroom_world::UnknownName;
use greenroom_world::internal::text::printable;
use std::collections::BTreeSet;
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of .talk files, or a GameScript export
    #[arg(value_name = "DIR")]
    path: PathBuf,
    /// The conversation's name or id [default: the first by name]
    #[arg(long, value_name = "NAME")]
    conversation: Option<String>,
    /// The locale [default: the primary one]
    #[arg(long, value_name = "NAME")]
    locale: Option<String>,
    /// The answers to the menus, from 1. Without it they are read from standard input
    #[arg(long, value_name = "1,2,1", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..))]
    choose: Option<Vec<u32>>,
    /// A placeholder's value. It can be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_value)]
    set: Vec<(String, String)>,
    /// The gender of actors whose gender is dynamic: masculine, feminine, neuter or other
    #[arg(long, value_parser = |name: &str| Gender::from_name(name).ok_or("it is masculine, feminine, neuter or other"))]
    gender: Option<Gender>,
    /// One condition that doesn't hold, as it is written but with no `not` or `and`, or `node_ID`. It can be repeated
    #[arg(long, value_name = "CONDITION")]
    deny: Vec<String>,
    /// Where all chance comes from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// Takes the game's place: it fills placeholders from the arguments, and notes the actions that run.
struct StandInGame {
    values: Vec<(String, String)>,
    gender: Option<Gender>,
    /// The actions that have run since the last line.
    actions: Vec<String>,
}

fn parse_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned())).ok_or("it is NAME=VALUE")
}

pub fn play(args: &Args, input: &mut impl BufRead, out: &mut impl Write) -> Result<()> {
    let manifest = Manifest::load(dialogue_folder(&args.path))?;
    let database = manifest.database(args.locale.as_ref().unwrap_or(&manifest.primary().name))?;
    warn_of_dialogue(&database.warnings())?;
    let program = bind(&database, args)?.bind(&database);
    let mut conversation =
        program.start(pick_conversation(&database, args.conversation.as_deref())?.id(), args.seed)?;
    let game = &mut StandInGame { values: args.set.clone(), gender: args.gender, actions: Vec::new() };
    let mut answers = args.choose.as_ref().map(|answers| answers.iter());
    loop {
        let wait = conversation.poll(&program, game)?;
        for action in game.actions.drain(..) {
            writeln!(out, "  (do {})", printable(&action))?;
        }
        match wait {
            Wait::Line(cue) => {
                let name = conversation.node().actor().map_or("", |actor| actor.display_name());
                for line in conversation.line().lines() {
                    writeln!(out, "{}: {}", printable(name), printable(line))?;
                }
                conversation.advance(cue);
            }
            Wait::Menu(cue) => {
                let count = show_menu(conversation.choices(), out)?;
                let answer = match &mut answers {
                    Some(answers) => answers.next().map(|&answer| answer as usize),
                    None => read_answer(count, input, out)?,
                };
                let Some(answer) = answer else {
                    return note("stopped at this menu, with no answer left for it".to_owned());
                };
                if answer > count {
                    bail!("--choose has {answer}, and this menu has only {count} choices");
                }
                if answers.is_some() || !io::stdin().is_terminal() {
                    writeln!(out, "> {answer}")?;
                }
                conversation.choose(cue, answer - 1)?;
            }
            _ => break,
        }
    }
    writeln!(out, "(the end)")?;
    let unused = answers.map_or(0, Iterator::count);
    if unused > 0 { note(format!("the conversation ended before the last {unused} of --choose")) } else { Ok(()) }
}

fn pick_conversation<'a>(database: &'a Database, wanted: Option<&str>) -> Result<ConversationRef<'a>> {
    if let Some(wanted) = wanted {
        let by_id = |error| database.conversations().find(|it| it.id().to_string() == wanted).ok_or(error);
        return Ok(database.find_conversation(wanted).or_else(by_id)?);
    }
    let Some(first) = database.conversations().min_by_key(|it| it.name()) else {
        bail!("there is no conversation to play")
    };
    if database.conversations().len() > 1 {
        note(format!(
            "this is `{}`, the first of {}. --conversation names another",
            first.name(),
            database.conversations().len()
        ))?;
    }
    Ok(first)
}

/// Binds every condition and action in the dialogue, and checks the names that the arguments use.
fn bind(database: &Database, args: &Args) -> Result<Bindings<StandInGame>> {
    let mut bindings = Bindings::<StandInGame>::new();
    let mut conditions = BTreeSet::new();
    let mut values = BTreeSet::new();
    for node in database.nodes() {
        let positive = node.conditions().map(|name| name.strip_prefix("not ").unwrap_or(name).trim());
        for (hook, name) in hooks(node, node.has_condition(), positive) {
            let holds = !args.deny.contains(&name);
            bindings.condition(hook, move |_, _| holds);
            conditions.insert(name);
        }
        for (hook, name) in hooks(node, node.has_action(), node.actions()) {
            bindings.action(hook, move |game, _| game.actions.push(name.clone()));
        }
        values.extend(
            [node.speech(), node.label()].into_iter().flatten().flat_map(|it| node.placeholders(it)).map(|it| it.name),
        );
    }
    if let Some(name) = args.deny.iter().find(|name| !conditions.contains(*name)) {
        bail!("--deny has an {}", UnknownName::new("condition", name, conditions));
    }
    if let Some((name, _)) = args.set.iter().find(|(name, _)| !values.contains(name)) {
        bail!("--set has an {}", UnknownName::new("placeholder", name, values));
    }
    Ok(bindings)
}

/// Returns the hooks of a node's conditions or actions, each with the name that the user knows it by. A node that is
/// flagged as having one, but doesn't name it, is hooked by its id.
fn hooks<'a>(node: NodeRef, is_flagged: bool, names: impl Iterator<Item = &'a str>) -> Vec<(Hook, String)> {
    let mut names = names.map(|name| (name.into(), name.to_owned())).peekable();
    let by_id = names.peek().is_none().then(|| (node.id().into(), format!("node_{}", node.id())));
    names.chain(by_id).filter(|_| is_flagged).collect()
}

/// Prints a menu's choices, and returns how many there are.
fn show_menu(choices: Choices, out: &mut impl Write) -> Result<usize> {
    for choice in choices.iter() {
        let label = Some(choice.label).filter(|it| !it.is_empty()).or_else(|| choice.node.speech()?.text());
        writeln!(out, "  {}. {}", choice.index + 1, printable(label.unwrap_or("(no label)")))?;
    }
    Ok(choices.len())
}

/// Asks until the user gives a number from 1 to `count`. Returns `None` at the end of the input.
fn read_answer(count: usize, input: &mut impl BufRead, out: &mut impl Write) -> Result<Option<usize>> {
    loop {
        if io::stdin().is_terminal() {
            write!(out, "> ")?;
        }
        out.flush()?;
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.trim().parse() {
            Ok(answer) if (1..=count).contains(&answer) => return Ok(Some(answer)),
            _ => note(format!("type a number from 1 to {count}"))?,
        }
    }
}

impl Game for StandInGame {
    fn speech_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {
        if let Some(gender) = self.gender.filter(|_| text.subject().is_some_and(|it| it.gender().is_none())) {
            params.gender(gender);
        }
        for placeholder in node.placeholders(text) {
            let Some((name, value)) = self.values.iter().rfind(|(name, _)| *name == placeholder.name) else { continue };
            match value.parse::<f64>() {
                Ok(number) if number.is_finite() && placeholder.format != greenroom_dialogue::Format::Text => {
                    placeholder.fill(number, params)
                }
                _ => {
                    params.arg(name, Arg::String(value.clone()));
                }
            }
        }
    }

    fn decision_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {
        self.speech_params(node, text, params);
    }
}
