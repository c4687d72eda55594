//! The `start_scene` action.

use crate::base::Reference;
use crate::definitions::{Behaviour, SceneName};
use crate::eval::Situation;
use crate::protocol::trace::Blocker;
use crate::protocol::{DialogueReply, Status};
use crate::task::{Action, Context};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// `start_scene`: asks for a scene in which this NPC is the host, and ends at once.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct StartScene {
    /// The scene's name.
    scene: Name,
    /// The NPC or the player that it is held with. By default that is the target.
    #[serde(default)]
    with: Reference,
}

impl StartScene {
    fn partner(&self, situation: &Situation) -> Option<EntityId> {
        situation.resolve(&self.with)?.entity().filter(|id| *id != situation.npc())
    }
}

impl Action for StartScene {
    const NAME: &str = "start_scene";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.find::<SceneName>(&self.scene).map_err(|unknown| unknown.to_string())?;
        content.check_entity(&self.with)
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.partner(situation).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        situation.missing(&self.with)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let Some(with) = self.partner(&npc.situation()) else { return Status::Failed };
        let wish = DialogueReply::StartScene {
            scene: self.scene.clone(),
            host: npc.id(),
            with,
            cause: npc.progress.scope.cause,
        };
        npc.turn.out.replies.push((0, wish));
        Status::Succeeded
    }
}
