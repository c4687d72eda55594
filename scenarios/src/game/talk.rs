//! A scripted player's side of a conversation.

use crate::time::frames;
use greenroom_agents::{Event, Result, Stage, Talk};
use greenroom_mind::Cue;
use greenroom_world::EntityId;
use serde::{Deserialize, Serialize};

/// How long the player reads a menu. Seconds.
const READING_TIME: f32 = 1.0;

/// A conversation in which the player answers each menu from a list of choices.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ScriptedTalk {
    npc: EntityId,
    /// How many menus the player has answered.
    answered: usize,
    /// The last menu, and for how many frames it has been open.
    menu: Option<(Cue, u64)>,
    is_over: bool,
}

impl ScriptedTalk {
    pub fn begin(player: EntityId, npc: EntityId, stage: &Stage) -> Result<Self> {
        stage.talk(Talk::new(player, npc).timed())?;
        Ok(Self { npc, answered: 0, menu: None, is_over: false })
    }

    pub fn handle_event(&mut self, player: EntityId, event: &Event) {
        match *event {
            // After a load the open menu is announced again, and must keep the time for which it has been open.
            Event::Menu(ref menu)
                if (menu.npc, menu.with) == (self.npc, player) && self.menu.is_none_or(|(cue, _)| cue != menu.cue) =>
            {
                self.menu = Some((menu.cue, 0));
            }
            Event::TalkEnded { npc, with, .. } if (npc, with) == (self.npc, player) => self.is_over = true,
            _ => {}
        }
    }

    /// Runs one frame, and returns whether the conversation is over. `choices` count from 1. When none is left, or the
    /// next one isn't offered, the player walks out.
    pub fn update(&mut self, player: EntityId, choices: &[usize], stage: &Stage) -> Result<bool> {
        if self.is_over {
            return Ok(true);
        }
        let Some((cue, open_for)) = &mut self.menu else { return Ok(false) };
        *open_for += 1;
        if *open_for == frames(READING_TIME) {
            match choices.get(self.answered).filter(|&choice| (1..=cue.choices()).contains(choice)) {
                Some(choice) => stage.choose(*cue, choice - 1)?,
                None => stage.end_talk(player)?,
            }
            self.answered += 1;
        }
        Ok(false)
    }
}
