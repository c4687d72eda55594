//! Tells of purpose events, and of who takes on their objectives. The layers of goals and behaviours would only say the
//! same again.

use super::crowd_filter::CrowdFilter;
use super::wording::{list, title};
use greenroom_agents::{Event, Frame, Stage};
use greenroom_mind::{Outcome, Purpose, PurposeId, Target};
use greenroom_world::{BodyKind, EntityId, Name, Snapshot};
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct PurposeStory {
    /// The event that each running purpose above the objectives belongs to.
    event_of: HashMap<PurposeId, PurposeId>,
    events: HashMap<PurposeId, RunningEvent>,
    /// The activities' objectives that have been told since anything else happened.
    familiar: HashSet<Name>,
}

/// A running event.
struct RunningEvent {
    /// Whether the event belongs to an activity. Those come round again and again, so their start and end aren't news.
    is_routine: bool,
    /// Who has taken on each objective, in the order in which those first came up.
    participants: Vec<(Name, BTreeSet<EntityId>)>,
    /// Each NPC that has taken on an objective, with the entity that was its target.
    tasks: BTreeSet<(EntityId, Option<EntityId>)>,
}

/// The NPCs that take on one objective in one frame.
struct Group<'a> {
    event: PurposeId,
    objective: &'a Purpose,
    members: Vec<EntityId>,
}

impl PurposeStory {
    pub fn tell(&mut self, stage: &Stage, frame: &Frame, crowd_filter: &CrowdFilter) -> Vec<String> {
        let world = stage.snapshot();
        let mut lines = Vec::new();
        let mut groups = Vec::new();
        let objective_layer = stage.content().behaviour().layers().len() - 2;
        for event in frame.events() {
            match event {
                Event::PurposeStarted(purpose) if purpose.layer == 0 => {
                    lines.extend(self.begin(purpose, &world, crowd_filter));
                }
                Event::PurposeStarted(purpose) => match purpose.parent.and_then(|it| self.event_of.get(&it)) {
                    Some(&event) if usize::from(purpose.layer) == objective_layer => {
                        self.add_participant(event, purpose, &mut groups);
                    }
                    Some(&event) => {
                        self.event_of.insert(purpose.id, event);
                    }
                    None => {}
                },
                Event::PurposeEnded { purpose, outcome, .. } => lines.extend(self.end(purpose, *outcome, frame.time())),
                _ => {}
            }
        }
        lines.extend(groups.iter().map(|group| group.sentence(&world)));
        lines
    }

    fn begin(&mut self, event: &Purpose, world: &Snapshot, crowd_filter: &CrowdFilter) -> Option<String> {
        let target = event.target.and_then(Target::entity);
        if !crowd_filter.covers(event.instigator.or(target).or(event.owner), world) {
            return None;
        }
        let owner = event.owner.and_then(|owner| world.body(owner));
        let is_routine =
            event.instigator.is_none() && owner.is_some_and(|it| it.is_object && it.kind == BodyKind::Prop);
        self.event_of.insert(event.id, event.id);
        self.events.insert(event.id, RunningEvent { is_routine, participants: Vec::new(), tasks: BTreeSet::new() });
        let by = event.instigator.map(|by| format!(", set off by {}", world.name_or_id(by)));
        let about = target.filter(|_| target != event.instigator).map(|it| format!(" ({})", world.name_or_id(it)));
        let by = by.unwrap_or_default();
        let about = about.unwrap_or_default();
        (!is_routine).then(|| format!("the {} begins{by}{about}", title(&event.address)))
    }

    /// Notes that an NPC has taken on an objective, and adds it to this frame's `groups` if that is news. Latecomers
    /// are only counted, unless they have a target to tell of.
    fn add_participant<'a>(&mut self, event: PurposeId, objective: &'a Purpose, groups: &mut Vec<Group<'a>>) {
        let Some((running, npc)) = self.events.get_mut(&event).zip(objective.owner) else { return };
        let known = running.participants.iter().position(|(address, _)| *address == objective.address);
        if known.is_none() {
            running.participants.push((objective.address.clone(), BTreeSet::new()));
        }
        let part = known.unwrap_or(running.participants.len() - 1);
        running.participants[part].1.insert(npc);
        let is_new = running.tasks.insert((npc, objective.target.and_then(Target::entity)));
        let is_same = |it: &Purpose| it.address == objective.address && it.target == objective.target;
        if let Some(group) = groups.iter_mut().find(|group| group.event == event && is_same(group.objective)) {
            group.members.push(npc);
            return;
        }
        let is_news = if running.is_routine {
            self.familiar.insert(objective.address.clone())
        } else {
            known.is_none() || (is_new && objective.target.is_some() && running.participants[part].1.len() <= 8)
        };
        if is_news {
            groups.push(Group { event, objective, members: vec![npc] });
        }
    }

    fn end(&mut self, purpose: &Purpose, outcome: Outcome, now: f64) -> Option<String> {
        self.event_of.remove(&purpose.id);
        let running = self.events.remove(&purpose.id).filter(|running| !running.is_routine)?;
        let everyone: BTreeSet<_> = running.participants.iter().flat_map(|(_, npcs)| npcs).collect();
        let mut line = format!(
            "the {} {} after {:.0} s",
            title(&purpose.address),
            if outcome == Outcome::Failed { "comes to nothing" } else { "is over" },
            now - purpose.started_at
        );
        if everyone.len() > MAX_NAMED {
            let participants =
                running.participants.iter().map(|(address, npcs)| format!("{} to {}", npcs.len(), title(address)));
            line += &format!(". It drew in {}", list(participants.collect()));
            // So many were called away that it is news when they go back to their business.
            self.familiar.clear();
        }
        Some(line)
    }
}

/// More NPCs than this are counted, and not named.
const MAX_NAMED: usize = 3;

impl Group<'_> {
    fn sentence(&self, world: &Snapshot) -> String {
        let named = if self.members.len() > MAX_NAMED { MAX_NAMED - 1 } else { self.members.len() };
        let mut who: Vec<String> = self.members[..named].iter().map(|&npc| world.name_or_id(npc).to_string()).collect();
        if named < self.members.len() {
            who.push(format!("{} others", self.members.len() - named));
        }
        let target = self.objective.target.and_then(Target::entity).map(|it| format!(" ({})", world.name_or_id(it)));
        let verb = if self.members.len() == 1 { "sets" } else { "set" };
        format!("{} {verb} out to {}{}", list(who), title(&self.objective.address), target.unwrap_or_default())
    }
}
