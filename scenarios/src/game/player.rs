//! A player who follows a script.

use super::step::{Step, StepKind, WALK_SPEED};
use super::talk::ScriptedTalk;
use super::walk::walk;
use crate::placement::relocate_player;
use crate::time::frames;
use greenroom_agents::{Error, Event, Result, Stage};
use greenroom_mind::{Address, Occurrence, Stimulus};
use greenroom_world::{BodyKind, EntityId, NavPoint, Ray, Size, Snapshot, Subject, Walker, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How near a player comes before it speaks. Metres.
const TALK_DISTANCE: f32 = 2.5;

/// The attackers that have hit each target in one frame.
pub(super) type Hits = BTreeMap<EntityId, Vec<EntityId>>;

/// A player's body, its script, and how far through the script it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ScriptedPlayer {
    id: EntityId,
    walker: Walker,
    steps: Vec<Step>,
    repeat: bool,
    /// The index of the step that is under way, or is to come.
    next: usize,
    /// The number of frames since the script last began.
    clock: u64,
    /// The value of `clock` when the current step began, or `None` if it hasn't yet.
    began: Option<u64>,
    #[serde(rename = "chat")]
    talk: Option<ScriptedTalk>,
}

impl ScriptedPlayer {
    pub fn new(id: EntityId, at: NavPoint, steps: Vec<Step>, repeat: bool) -> Self {
        Self { id, walker: Walker::new(at), steps, repeat, next: 0, clock: 0, began: None, talk: None }
    }

    pub fn id(&self) -> EntityId {
        self.id
    }

    /// Moves the player onto a level that has changed since the save. A walk that is under way begins again from the
    /// new place.
    pub fn refit(&mut self, stage: &Stage) -> Result<()> {
        self.walker = Walker::new(relocate_player(stage, self.id, self.walker.at())?);
        if let Some(Step { kind: StepKind::Go { .. } | StepKind::Talk { .. }, .. }) = self.steps.get(self.next) {
            self.began = self.began.and(Some(self.clock));
        }
        Ok(())
    }

    pub fn handle_event(&mut self, event: &Event) {
        if let Some(talk) = &mut self.talk {
            talk.handle_event(self.id, event);
        }
    }

    /// Sends the player's commands for one frame. Steps that take no time follow each other within that frame.
    pub fn act(&mut self, stage: &Stage, narration: &mut Vec<String>, hits: &mut Hits) -> Result<()> {
        let world = stage.snapshot();
        // Before the first frame nobody is in the snapshot, so there is nobody to aim at or to name.
        if world.body(self.id).is_none_or(|body| body.kind == BodyKind::Corpse) {
            return Ok(());
        }
        if self.repeat && self.next == self.steps.len() {
            self.next = 0;
            self.clock = 0;
        }
        while let Some(step) = self.steps.get(self.next).filter(|step| self.clock >= frames(step.time)) {
            if self.began.is_none()
                && let Some(description) = step.description.clone().or_else(|| step.kind.describe(self.id, &world))
            {
                narration.push(format!("{} {description}", world.name_or_id(self.id)));
            }
            let elapsed = self.clock - *self.began.get_or_insert(self.clock);
            match step.kind.perform(self.id, &mut self.walker, &mut self.talk, elapsed, stage, hits) {
                Ok(false) => break,
                Ok(true) => {}
                // A reload can take away a fact or a stimulus that the script uses, and a new level can take away an
                // NPC.
                Err(
                    error @ (Error::Away(_)
                    | Error::Stale(_)
                    | Error::Unknown(_)
                    | Error::Invalid(_)
                    | Error::NotAnNpc(_)
                    | Error::NoDialogue),
                ) => {
                    narration.push(format!("{} skips that step: {error}", world.name_or_id(self.id)));
                }
                Err(error) => return Err(error),
            }
            self.next += 1;
            self.began = None;
            self.talk = None;
        }
        self.clock += 1;
        Ok(())
    }
}

impl StepKind {
    /// Performs one frame of the step, `elapsed` frames after its first. Returns whether the step is over.
    fn perform(
        &self,
        player: EntityId,
        walker: &mut Walker,
        talk: &mut Option<ScriptedTalk>,
        elapsed: u64,
        stage: &Stage,
        hits: &mut Hits,
    ) -> Result<bool> {
        let here = walker.at().position();
        match *self {
            Self::Go { to, speed, .. } => {
                if walk(walker, stage.snapshot().terrain(), to, speed, elapsed == 0) {
                    return Ok(true);
                }
                stage.set_pose(player, walker.at().position(), walker.at().position() - here)?;
                Ok(false)
            }
            Self::Crouch(crouches) => {
                stage.set_size(player, if crouches { Size::CROUCHING } else { Size::STANDING })?;
                Ok(true)
            }
            Self::Wait(seconds) => Ok(elapsed >= frames(seconds)),
            Self::WaitFor { other, radius } => {
                Ok(stage.snapshot().body(other).is_none_or(|body| body.position.distance(here) <= radius))
            }
            Self::Emit { ref stimulus, radius, at } => {
                let to = Address::within(at.unwrap_or(here + Vec3::Y), radius);
                stage.stimulate(to, Stimulus::new(stimulus).from(player))?;
                Ok(true)
            }
            Self::Aim { seconds, .. } if elapsed >= frames(seconds) => Ok(true),
            Self::Aim { target, .. } => {
                let world = stage.snapshot();
                let eye = here + Vec3::Y * Size::STANDING.eye_height;
                if let Some(body) = world.body(target).filter(|body| body.eye().distance(eye) > 0.01) {
                    stage.set_pose(player, here, body.position - here)?;
                    stage.aim(player, Ray::through(eye, body.eye()))?;
                }
                Ok(false)
            }
            Self::Talk { npc, ref choices } => {
                let Some(there) = stage.snapshot().body(npc).map(|body| body.position) else { return Ok(true) };
                if let Some(talk) = talk {
                    return talk.update(player, choices, stage);
                }
                // The path is planned afresh twice a second, because the NPC walks too.
                let approach = Self::Go { to: there, speed: WALK_SPEED, runs: false };
                if here.distance(there) <= TALK_DISTANCE
                    || approach.perform(player, walker, talk, elapsed % frames(0.5), stage, hits)?
                {
                    stage.set_pose(player, here, there - here)?;
                    *talk = Some(ScriptedTalk::begin(player, npc, stage)?);
                }
                Ok(false)
            }
            Self::Strike { target } => {
                hits.entry(target).or_default().push(player);
                Ok(true)
            }
            Self::Raise { ref kind, target } => {
                let mut occurrence = Occurrence::new(kind).instigator(player);
                occurrence.target = target;
                stage.raise(occurrence)?;
                Ok(true)
            }
            Self::Set { subject, ref facts } => {
                for (name, value) in facts {
                    stage.set_fact(subject, name, value.clone())?;
                }
                Ok(true)
            }
        }
    }

    /// Returns what the narration says after the player's name, or `None` for a step that isn't worth a line.
    fn describe(&self, player: EntityId, world: &Snapshot) -> Option<String> {
        Some(match self {
            Self::Go { to, runs, .. } => format!("{} to {to}", if *runs { "runs" } else { "walks" }),
            Self::Wait(_) | Self::WaitFor { .. } => return None,
            Self::Emit { stimulus, at, .. } => {
                format!("makes a {stimulus}{}", at.map(|at| format!(" at {at}")).unwrap_or_default())
            }
            Self::Crouch(crouches) => if *crouches { "crouches" } else { "stands up" }.to_owned(),
            Self::Aim { target, .. } => format!("aims at {}", world.name_or_id(*target)),
            Self::Talk { npc, .. } => format!("goes to talk to {}", world.name_or_id(*npc)),
            Self::Strike { target } => format!("wounds {}", world.name_or_id(*target)),
            Self::Raise { kind, target } => {
                format!(
                    "commits {kind}{}",
                    target.map(|id| format!(" on {}", world.name_or_id(id))).unwrap_or_default()
                )
            }
            Self::Set { subject, facts } => {
                let owner = match *subject {
                    Subject::World => "world.".to_owned(),
                    Subject::Entity(id) if id != player => format!("{}.", world.name_or_id(id)),
                    _ => String::new(),
                };
                let changes = facts.iter().map(|(name, value)| format!("{owner}{name} to {}", value.label(world)));
                format!("sets {}", changes.collect::<Vec<_>>().join(", "))
            }
        })
    }
}
