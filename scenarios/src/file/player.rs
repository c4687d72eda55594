//! A player who follows a script.

use super::chat::Chat;
use super::check::{ANY_DISTANCE, SNAP};
use super::play::{Blows, frames};
use super::step::{Deed, Step, WALK};
use crate::DT;
use greenroom_agents::{Error, Event, Result, Stage};
use greenroom_mind::{Address, Stimulus};
use greenroom_world::{
    BodyKind, EntityId, Mover, NavPoint, PathFinder, Progress, Ray, Size, Snapshot, Subject, Walker, glam::Vec3,
};
use serde::{Deserialize, Serialize};

/// How near a player comes before it speaks. Metres.
const EARSHOT: f32 = 2.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    id: EntityId,
    walker: Walker,
    steps: Vec<Step>,
    repeat: bool,
    /// The step that is under way, or is to come.
    next: usize,
    /// Frames since the script last began.
    clock: u64,
    /// When that step began, by the clock.
    began: Option<u64>,
    chat: Option<Chat>,
}

impl Player {
    pub fn new(id: EntityId, at: NavPoint, steps: Vec<Step>, repeat: bool) -> Self {
        Self { id, walker: Walker::new(at), steps, repeat, next: 0, clock: 0, began: None, chat: None }
    }

    /// A walk that is under way begins again from its new place.
    pub fn refit(&mut self, stage: &Stage) -> Result<()> {
        self.walker = Walker::new(crate::refit::move_player(stage, self.id, self.walker.at())?);
        if let Some(Step { deed: Deed::Go { .. } | Deed::Talk { .. }, .. }) = self.steps.get(self.next) {
            self.began = self.began.and(Some(self.clock));
        }
        Ok(())
    }

    pub fn hear(&mut self, event: &Event) {
        self.chat.iter_mut().for_each(|chat| chat.hear(self.id, event));
    }

    /// Sends one frame's commands. Steps that take no time follow each other within it.
    pub fn act(&mut self, stage: &Stage, news: &mut Vec<String>, blows: &mut Blows) -> Result<()> {
        let world = stage.snapshot();
        // Before the first frame nobody is in the snapshot, so there is nobody to aim at or to name.
        if world.body(self.id).is_none_or(|body| body.kind == BodyKind::Corpse) {
            return Ok(());
        }
        if self.repeat && self.next == self.steps.len() {
            (self.next, self.clock) = (0, 0);
        }
        while let Some(step) = self.steps.get(self.next).filter(|step| self.clock >= frames(step.time)) {
            if self.began.is_none() {
                let words = step.words.clone().or_else(|| step.deed.words(self.id, &world));
                news.extend(words.map(|words| format!("{} {words}", world.name_or_id(self.id))));
            }
            let elapsed = self.clock - *self.began.get_or_insert(self.clock);
            match step.deed.perform(self.id, &mut self.walker, &mut self.chat, elapsed, stage, blows) {
                Ok(false) => break,
                Ok(true) => {}
                // A reload can take away a fact or a stimulus that the script uses, and a new level an NPC.
                Err(
                    error @ (Error::Away(_)
                    | Error::Unknown(_)
                    | Error::Invalid(_)
                    | Error::NotAnNpc(_)
                    | Error::NoDialogue),
                ) => {
                    news.push(format!("{} skips that step: {error}", world.name_or_id(self.id)));
                }
                Err(error) => return Err(error),
            }
            (self.next, self.began, self.chat) = (self.next + 1, None, None);
        }
        self.clock += 1;
        Ok(())
    }
}

impl Deed {
    /// Does one frame's worth, `elapsed` frames after the first. `true` when it is over.
    fn perform(
        &self,
        player: EntityId,
        walker: &mut Walker,
        chat: &mut Option<Chat>,
        elapsed: u64,
        stage: &Stage,
        blows: &mut Blows,
    ) -> Result<bool> {
        let (mesh, here) = (stage.level().navmesh(), walker.at().position());
        match *self {
            Self::Go { to, speed, .. } => {
                if elapsed == 0 {
                    let goal = mesh.nearest(to, SNAP).or_else(|| mesh.nearest(to, ANY_DISTANCE)).unwrap_or(walker.at());
                    walker.follow(PathFinder::default().find(mesh, walker.at(), goal));
                } else if walker.path().is_none() {
                    return Ok(true);
                }
                if walker.step(mesh, Mover::new(0, Size::STANDING.radius, speed), DT, []) != Progress::Moving {
                    walker.stop();
                }
                stage.set_pose(player, walker.at().position(), walker.at().position() - here).map(|()| false)
            }
            Self::Wait(seconds) => Ok(elapsed >= frames(seconds)),
            Self::WaitFor { other, radius } => {
                Ok(stage.snapshot().body(other).is_none_or(|body| body.position.distance(here) <= radius))
            }
            Self::Emit { ref stimulus, radius, at } => {
                let to = Address::within(at.unwrap_or(here + Vec3::Y), radius);
                stage.stimulate(to, Stimulus::new(stimulus).from(player)).map(|()| true)
            }
            Self::Aim { seconds, .. } if elapsed >= frames(seconds) => Ok(true),
            Self::Aim { target, .. } => {
                let (world, eye) = (stage.snapshot(), here + Vec3::Y * Size::STANDING.eye_height);
                if let Some(body) = world.body(target).filter(|body| body.eye().distance(eye) > 0.01) {
                    stage.set_pose(player, here, body.position - here)?;
                    stage.aim(player, Ray::through(eye, body.eye()))?;
                }
                Ok(false)
            }
            Self::Talk { npc, ref choices } => {
                let Some(there) = stage.snapshot().body(npc).map(|body| body.position) else { return Ok(true) };
                if let Some(chat) = chat {
                    return chat.go_on(player, choices, stage);
                }
                // The way is planned afresh twice a second, because the NPC walks too.
                let approach = Self::Go { to: there, speed: WALK, runs: false };
                if here.distance(there) <= EARSHOT
                    || approach.perform(player, walker, chat, elapsed % frames(0.5), stage, blows)?
                {
                    stage.set_pose(player, here, there - here)?;
                    *chat = Some(Chat::begin(player, npc, stage)?);
                }
                Ok(false)
            }
            Self::Strike { target } => {
                blows.entry(target).or_default().push(player);
                Ok(true)
            }
            Self::Set { subject, ref facts } => {
                facts.iter().try_for_each(|(name, value)| stage.set_fact(subject, name, value.clone())).map(|()| true)
            }
        }
    }

    fn words(&self, player: EntityId, world: &Snapshot) -> Option<String> {
        Some(match self {
            Self::Go { to, runs, .. } => format!("{} to {to}", if *runs { "runs" } else { "walks" }),
            Self::Wait(_) | Self::WaitFor { .. } => return None,
            Self::Emit { stimulus, at, .. } => {
                format!("makes a {stimulus}{}", at.map(|at| format!(" at {at}")).unwrap_or_default())
            }
            Self::Aim { target, .. } => format!("aims at {}", world.name_or_id(*target)),
            Self::Talk { npc, .. } => format!("goes to talk to {}", world.name_or_id(*npc)),
            Self::Strike { target } => format!("wounds {}", world.name_or_id(*target)),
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
