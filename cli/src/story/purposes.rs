//! Tells of events, and of who takes on their objectives. Goals and behaviours would only say the same again.

use super::{focus::Focus, words};
use greenroom_agents::{Event, Frame, Stage};
use greenroom_mind::{Outcome, Purpose, PurposeId, Target};
use greenroom_world::{BodyKind, EntityId, Name, Snapshot};
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct Purposes {
    /// The event that each running purpose above the objectives belongs to.
    event_of: HashMap<PurposeId, PurposeId>,
    events: HashMap<PurposeId, Tale>,
    /// The activities' objectives that have been told since anything else happened.
    familiar: HashSet<Name>,
}

/// A running event.
struct Tale {
    /// An activity's comes round again and again, so its start and end aren't news.
    is_routine: bool,
    /// Who has taken on each objective, in the order in which those first came up.
    parts: Vec<(Name, BTreeSet<EntityId>)>,
}

/// Those who take on one objective in one frame.
struct Party<'a> {
    event: PurposeId,
    objective: &'a Purpose,
    members: Vec<EntityId>,
}

impl Purposes {
    pub fn tell(&mut self, stage: &Stage, frame: &Frame, focus: &Focus) -> Vec<String> {
        let (world, mut lines, mut parties) = (stage.snapshot(), Vec::new(), Vec::new());
        let objectives = stage.content().behaviour().layers().len() - 2;
        for event in frame.events() {
            match event {
                Event::PurposeStarted(purpose) if purpose.layer == 0 => {
                    lines.extend(self.begin(purpose, &world, focus));
                }
                Event::PurposeStarted(purpose) => match purpose.parent.and_then(|it| self.event_of.get(&it)) {
                    Some(&event) if usize::from(purpose.layer) == objectives => {
                        self.enlist(event, purpose, &mut parties);
                    }
                    Some(&event) => _ = self.event_of.insert(purpose.id, event),
                    None => {}
                },
                Event::PurposeEnded { purpose, outcome, .. } => lines.extend(self.end(purpose, *outcome, frame.time())),
                _ => {}
            }
        }
        lines.extend(parties.iter().map(|party| party.sentence(&world)));
        lines
    }

    fn begin(&mut self, event: &Purpose, world: &Snapshot, focus: &Focus) -> Option<String> {
        let target = event.target.and_then(Target::entity);
        focus.covers(event.instigator.or(target).or(event.owner), world).then_some(())?;
        let owner = event.owner.and_then(|owner| world.body(owner));
        let is_routine =
            event.instigator.is_none() && owner.is_some_and(|it| it.is_object && it.kind == BodyKind::Prop);
        self.event_of.insert(event.id, event.id);
        self.events.insert(event.id, Tale { is_routine, parts: Vec::new() });
        let by = event.instigator.map(|by| format!(", set off by {}", world.name_or_id(by)));
        let about = target.filter(|_| target != event.instigator).map(|it| format!(" ({})", world.name_or_id(it)));
        let (by, about) = (by.unwrap_or_default(), about.unwrap_or_default());
        (!is_routine).then(|| format!("the {} begins{by}{about}", title(&event.address)))
    }

    /// Latecomers are only counted, unless they have a target to tell of.
    fn enlist<'a>(&mut self, event: PurposeId, objective: &'a Purpose, parties: &mut Vec<Party<'a>>) {
        let Some((tale, npc)) = self.events.get_mut(&event).zip(objective.owner) else { return };
        let known = tale.parts.iter().position(|(address, _)| *address == objective.address);
        if known.is_none() {
            tale.parts.push((objective.address.clone(), BTreeSet::new()));
        }
        let part = known.unwrap_or(tale.parts.len() - 1);
        let is_new = tale.parts[part].1.insert(npc);
        let is_same = |it: &Purpose| it.address == objective.address && it.target == objective.target;
        if let Some(party) = parties.iter_mut().find(|party| party.event == event && is_same(party.objective)) {
            return party.members.push(npc);
        }
        let is_news = match tale.is_routine {
            true => self.familiar.insert(objective.address.clone()),
            false => known.is_none() || (is_new && objective.target.is_some() && tale.parts[part].1.len() <= 8),
        };
        parties.extend(is_news.then(|| Party { event, objective, members: vec![npc] }));
    }

    fn end(&mut self, purpose: &Purpose, outcome: Outcome, now: f64) -> Option<String> {
        self.event_of.remove(&purpose.id);
        let tale = self.events.remove(&purpose.id).filter(|tale| !tale.is_routine)?;
        let everyone: BTreeSet<_> = tale.parts.iter().flat_map(|(_, npcs)| npcs).collect();
        let mut line = format!(
            "the {} {} after {:.0} s",
            title(&purpose.address),
            if outcome == Outcome::Failed { "comes to nothing" } else { "is over" },
            now - purpose.started_at
        );
        if everyone.len() > NAMED {
            let parts = tale.parts.iter().map(|(address, npcs)| format!("{} to {}", npcs.len(), title(address)));
            line += &format!(". It drew in {}", list(parts.collect()));
            // So many were called away that it is news when they go back to their business.
            self.familiar.clear();
        }
        Some(line)
    }
}

/// More NPCs than this are counted, and not named.
const NAMED: usize = 3;

impl Party<'_> {
    fn sentence(&self, world: &Snapshot) -> String {
        let named = if self.members.len() > NAMED { NAMED - 1 } else { self.members.len() };
        let mut who: Vec<String> = self.members[..named].iter().map(|&npc| world.name_or_id(npc).to_string()).collect();
        who.extend((named < self.members.len()).then(|| format!("{} others", self.members.len() - named)));
        let target = self.objective.target.and_then(Target::entity).map(|it| format!(" ({})", world.name_or_id(it)));
        let verb = if self.members.len() == 1 { "sets" } else { "set" };
        format!("{} {verb} out to {}{}", list(who), title(&self.objective.address), target.unwrap_or_default())
    }
}

fn title(address: &str) -> String {
    words(address.rsplit('/').next().unwrap_or(address))
}

fn list(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
