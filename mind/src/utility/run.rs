//! A utility node: it runs the best action, looks for a better one now and then, and ends when its action does.

use super::contest::{Contest, Entrant};
use super::set::{Template, Yield};
use crate::action::{Scope, Task};
use crate::records::{ChoiceRecord, UtilityRecord};
use crate::{Behaviour, Context, Outcome, PayloadError, Situation, Status, Target};
use crate::{content::Site, mind::State, portrait::Sketch, trace::Detail, turn::Turn};
use greenroom_world::{EntityId, FactKey, Name};
use std::sync::Arc;
use toml::{Table, Value};

/// How long an action that failed is left out for that target, so that the next best gets a go. Seconds.
const RETRY_AFTER: f32 = 2.0;

pub(crate) struct Chooser {
    pub sets: Vec<Name>,
    pub(super) commitment: f32,
    every: f32,
    objects: bool,
}

impl Chooser {
    /// Takes from `rest` the keys that it understands.
    pub fn resolve(sets: &Value, rest: &mut Table, node: &Site) -> Option<Self> {
        let mut number = |key: &str, default: f32, [low, high]: [f32; 2]| {
            let value = rest.remove(key).and_then(|value| node.key(key).parse(&value)).unwrap_or(default);
            node.check_range(key, value, low, high);
            value
        };
        let (commitment, every) = (number("commitment", 1.25, [1.0, 1000.0]), number("every", 0.25, [0.0, 3600.0]));
        let objects = rest.remove("objects").map_or(Some(true), |value| node.key("objects").parse(&value))?;
        let known = |set: &Value, site: &Site| {
            site.parse::<Name>(set).filter(|set| site.known(site.known.action_set(set)).is_some())
        };
        Some(Self { sets: node.key("utility").each(sets, known), commitment, every, objects })
    }

    pub fn caption(&self) -> Name {
        format!("utility: {}", self.sets.iter().map(Name::as_str).collect::<Vec<_>>().join(", ")).into()
    }

    /// Inside an offered action it hears none, or that action could choose itself without end.
    pub(super) fn hears_offers(&self, situation: &Situation) -> bool {
        self.objects && situation.object.is_none()
    }
}

pub(crate) struct UtilityRun {
    chooser: Arc<Chooser>,
    choice: Option<Choice>,
    task: Option<Task>,
    next_round: f64,
}

greenroom_world::clone_in_place!(UtilityRun { chooser, choice, task, next_round });

#[derive(Clone, Debug)]
struct Choice {
    set: Name,
    key: FactKey,
    target: Option<Target>,
    object: Option<EntityId>,
}

impl Choice {
    fn entrant<'a>(&self, rules: &'a Behaviour) -> Option<Entrant<'a>> {
        let (set, templates) = rules.action_sets().get_key_value(&self.set)?;
        let template = templates.templates.iter().find(|template| template.key == self.key)?;
        Some(Entrant { set, template, target: self.target, object: self.object })
    }

    fn template<'a>(choice: &Option<Self>, rules: &'a Behaviour) -> Option<&'a Template> {
        choice.as_ref()?.entrant(rules).map(|entrant| entrant.template)
    }
}

impl UtilityRun {
    pub fn new(chooser: &Arc<Chooser>, spare: Option<Box<Self>>) -> Box<Self> {
        let fresh = Self { chooser: chooser.clone(), choice: None, task: None, next_round: f64::NEG_INFINITY };
        match spare {
            Some(mut spare) => {
                *spare = fresh;
                spare
            }
            None => Box::new(fresh),
        }
    }

    pub fn tick(&mut self, npc: &mut Context) -> Status {
        // A round that falls due while the action forbids interruption is held at the first chance.
        if !npc.progress.shielded && npc.state.agenda.is_past(&npc.turn, self.next_round) {
            // The jitter keeps NPCs that were spawned together from all thinking in one frame.
            self.next_round = npc.now() + f64::from(self.chooser.every * npc.rng().between(0.75, 1.25));
            self.choose(npc);
        }
        let Some(task) = &mut self.task else { return Status::Failed };
        let status = task.tick(&mut npc.turn, npc.state);
        npc.progress.shielded = task.progress.shielded;
        npc.progress.wake_at =
            task.progress.wake_at.min(if task.progress.shielded { f64::INFINITY } else { self.next_round });
        status
    }

    pub fn stop(&mut self, turn: &mut Turn, state: &mut State, outcome: Outcome) {
        if let Some(Entrant { template, target, .. }) = self.choice.take().and_then(|choice| choice.entrant(turn.rules))
        {
            if outcome != Outcome::Failed {
                state.agenda.cool(turn, template.key, None, template.cooldown);
            } else {
                state.agenda.cool(turn, template.key, target, RETRY_AFTER);
            }
        }
        self.task.take().into_iter().for_each(|task| task.stop(turn, state, outcome));
    }

    pub fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }

    pub fn task_mut(&mut self) -> Option<&mut Task> {
        self.task.as_mut()
    }

    /// What it has chosen, and how the best few would fare in a round held now.
    pub fn outline(&self, scope: &Scope, depth: u16, sketch: &mut Sketch) {
        const SHOWN: usize = 12;
        let rules = sketch.turn.rules;
        let incumbent = self.choice.as_ref().and_then(|choice| choice.entrant(rules));
        let mut sheet = Contest::survey(&self.chooser, sketch.situation(scope), rules, incumbent);
        sheet.sort_by(|a, b| {
            b.running.cmp(&a.running).then(b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)))
        });
        sketch.scores.extend(sheet.into_iter().take(SHOWN));
        if let Some((entrant, task)) = incumbent.zip(self.task.as_ref()) {
            let target = entrant.target.map_or(String::new(), |it| format!(" ({})", it.label(sketch.turn.world)));
            sketch.running(depth, format!("{}{target}", entrant.template.name).into());
            task.outline(depth + 1, sketch);
        }
    }

    pub fn caption(&self) -> Name {
        self.chooser.caption()
    }

    pub fn fits(&self, rules: &Behaviour) -> bool {
        let template = Choice::template(&self.choice, rules);
        self.task.as_ref().is_none_or(|task| template.is_some_and(|template| task.fits(&template.plan, rules)))
    }

    pub fn record(&self) -> Result<UtilityRecord, PayloadError> {
        let choice =
            self.choice.clone().map(|Choice { set, key, target, object }| ChoiceRecord { set, key, target, object });
        Ok(UtilityRecord {
            choice,
            task: self.task.as_ref().map(Task::record).transpose()?,
            next_round: self.next_round,
        })
    }

    pub fn restore(
        record: UtilityRecord,
        chooser: &Arc<Chooser>,
        rules: &Behaviour,
        misfits: &mut Vec<String>,
    ) -> Box<Self> {
        let UtilityRecord { choice, task, next_round } = record;
        let choice = choice.map(|ChoiceRecord { set, key, target, object }| Choice { set, key, target, object });
        let plan = Choice::template(&choice, rules).map(|template| &template.plan);
        let task = task.map(|task| Task::restore(task, plan, rules, misfits));
        Box::new(Self { chooser: chooser.clone(), choice, task, next_round })
    }

    fn choose(&mut self, npc: &mut Context) {
        let (rules, situation, chooser) = (npc.turn.rules, npc.situation(), &*self.chooser);
        let incumbent =
            self.choice.as_ref().and_then(|choice| choice.entrant(rules)).filter(|it| it.still_stands(&situation));
        if incumbent.is_some_and(|it| it.template.yields_to == Yield::None) {
            return;
        }
        let Contest { winner, sheet, .. } = Contest::hold(chooser, situation, rules, incumbent, npc.turn.out.tracing);
        let identity = |it: &Entrant| (it.template.key, it.target, it.object);
        if winner.as_ref().map(identity) == self.choice.as_ref().map(|it| (it.key, it.target, it.object)) {
            return;
        }
        let (outer, target) = (npc.progress.scope, winner.and_then(|it| it.target));
        let label = target.filter(|_| sheet.is_some()).map(|target| target.label(npc.world()));
        let cause = npc.turn.note(outer.cause, target.and_then(Target::entity), |names| Detail::Choice {
            npc: names.me(),
            action: winner.map(|it| it.template.name.clone()),
            target: label,
            candidates: sheet.unwrap_or_default(),
        });
        let winner = winner.map(|it| Choice { set: it.set.clone(), key: it.template.key, target, object: it.object });
        self.stop(&mut npc.turn, npc.state, Outcome::Cancelled);
        self.choice = winner;
        if let Some(Entrant { template, object, .. }) = self.choice.as_ref().and_then(|choice| choice.entrant(rules)) {
            let scope =
                Scope { target: target.or(outer.target), object: object.or(outer.object), cause: Some(cause), ..outer };
            Task::start(&mut self.task, &template.plan, scope, &mut npc.turn, npc.state);
        }
    }
}
