//! A scripted player's side of a conversation.

use super::play::frames;
use greenroom_agents::{Event, Result, Stage, Talk};
use greenroom_mind::Cue;
use greenroom_world::EntityId;
use serde::{Deserialize, Serialize};

/// How long the player reads a menu. Seconds.
const PONDERING: f32 = 1.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chat {
    npc: EntityId,
    /// How many menus it has answered.
    answered: usize,
    /// The last menu, and for how many frames it has been open.
    menu: Option<(Cue, u64)>,
    is_over: bool,
}

impl Chat {
    pub fn begin(player: EntityId, npc: EntityId, stage: &Stage) -> Result<Self> {
        stage.talk(Talk::new(player, npc).timed())?;
        Ok(Self { npc, answered: 0, menu: None, is_over: false })
    }

    pub fn hear(&mut self, player: EntityId, event: &Event) {
        match *event {
            // After a load the open menu comes again, and keeps its time.
            Event::Menu(ref menu)
                if (menu.npc, menu.with) == (self.npc, player) && self.menu.is_none_or(|(cue, _)| cue != menu.cue) =>
            {
                self.menu = Some((menu.cue, 0));
            }
            Event::TalkEnded { npc, with, .. } if (npc, with) == (self.npc, player) => self.is_over = true,
            _ => {}
        }
    }

    /// `choices` count from 1. With none left, or one that isn't offered, the player walks out. `true` when it is over.
    pub fn go_on(&mut self, player: EntityId, choices: &[usize], stage: &Stage) -> Result<bool> {
        let Some((cue, open_for)) = self.menu.as_mut().filter(|_| !self.is_over) else { return Ok(self.is_over) };
        *open_for += 1;
        if *open_for == frames(PONDERING) {
            match choices.get(self.answered).filter(|&choice| (1..=cue.choices()).contains(choice)) {
                Some(choice) => stage.choose(*cue, choice - 1)?,
                None => stage.end_talk(player)?,
            }
            self.answered += 1;
        }
        Ok(false)
    }
}
