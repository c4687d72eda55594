//! `greenroom dialogue play`: a conversation with no game. Conditions hold unless they are denied, and actions are only told.

use crate::setup::note;
use anyhow::{Result, bail};
use greenroom_dialogue::{
    Arg, Bindings, Choices, ConversationRef, Database, Game, Gender, Hook, LocalizationRef, Manifest, NodeRef, Params,
    Wait,
};
use greenroom_world::{UnknownName, text::printable};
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

struct Rehearsal {
    values: Vec<(String, String)>,
    gender: Option<Gender>,
    /// Since the last line.
    actions: Vec<String>,
}

fn parse_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned())).ok_or("it is NAME=VALUE")
}

pub fn play(args: &Args, input: &mut impl BufRead, out: &mut impl Write) -> Result<()> {
    let manifest = Manifest::load(super::folder(&args.path))?;
    let database = manifest.database(args.locale.as_ref().unwrap_or(&manifest.primary().name))?;
    super::warn(&database.warnings())?;
    let program = bind(&database, args)?.bind(&database);
    let mut conversation = program.start(pick(&database, args.conversation.as_deref())?.id(), args.seed)?;
    let game = &mut Rehearsal { values: args.set.clone(), gender: args.gender, actions: Vec::new() };
    let mut answers = args.choose.as_ref().map(|answers| answers.iter());
    loop {
        let wait = conversation.poll(&program, game)?;
        game.actions.drain(..).try_for_each(|action| writeln!(out, "  (do {})", printable(&action)))?;
        match wait {
            Wait::Line(cue) => {
                let name = conversation.node().actor().map_or("", |actor| actor.display_name());
                for line in conversation.line().lines() {
                    writeln!(out, "{}: {}", printable(name), printable(line))?;
                }
                conversation.advance(cue);
            }
            Wait::Menu(cue) => {
                let count = show(conversation.choices(), out)?;
                let answer = match &mut answers {
                    Some(answers) => answers.next().map(|&answer| answer as usize),
                    None => ask(count, input, out)?,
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

fn pick<'a>(database: &'a Database, wanted: Option<&str>) -> Result<ConversationRef<'a>> {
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

/// Binds everything, and checks the names in the arguments.
fn bind(database: &Database, args: &Args) -> Result<Bindings<Rehearsal>> {
    let (mut bindings, mut conditions, mut values) = (Bindings::<Rehearsal>::new(), BTreeSet::new(), BTreeSet::new());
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

fn hooks<'a>(node: NodeRef, is_flagged: bool, names: impl Iterator<Item = &'a str>) -> Vec<(Hook, String)> {
    let mut names = names.map(|name| (name.into(), name.to_owned())).peekable();
    let by_id = names.peek().is_none().then(|| (node.id().into(), format!("node_{}", node.id())));
    names.chain(by_id).filter(|_| is_flagged).collect()
}

/// Returns how many there are.
fn show(choices: Choices, out: &mut impl Write) -> Result<usize> {
    for choice in choices.iter() {
        let label = Some(choice.label).filter(|it| !it.is_empty()).or_else(|| choice.node.speech()?.text());
        writeln!(out, "  {}. {}", choice.index + 1, printable(label.unwrap_or("(no label)")))?;
    }
    Ok(choices.len())
}

/// `None` at the end of the input.
fn ask(count: usize, input: &mut impl BufRead, out: &mut impl Write) -> Result<Option<usize>> {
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

impl Game for Rehearsal {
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
                _ => _ = params.arg(name, Arg::String(value.clone())),
            }
        }
    }

    fn decision_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {
        self.speech_params(node, text, params);
    }
}
