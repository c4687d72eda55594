//! The `gossip` action, which tells others of a deed.

use super::arguments::check_not_negative;
use super::waiting::until_elapsed;
use crate::base::Reference;
use crate::deeds::{news_for, tell};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::protocol::{Address, Status};
use crate::task::{Action, Context};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// How far away one listener can be. Metres.
const EARSHOT: f32 = 6.0;

/// `gossip`: tells of the most important deed that the NPC knows of. Fails when there is no news, or nobody in earshot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct TellOfDeed {
    /// The one who is told. By default that is the target.
    to: Option<Reference>,
    /// With this, the NPC shouts to everyone who can hear, and the shout carries this far. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    radius: Option<f32>,
    /// The kind of deed to tell of. By default any will do.
    about: Option<Name>,
    /// The tag of the line to say, in place of the deed's own.
    tag: Option<Name>,
    /// How many seconds the line takes, or `None` if nothing was told.
    duration: Option<f32>,
}

impl TellOfDeed {
    fn listener(&self, situation: &Situation) -> Option<EntityId> {
        situation.resolve(self.to.as_ref().unwrap_or(&Reference::default()))?.entity()
    }

    fn address(&self, npc: &Context) -> Option<Address> {
        let me = npc.body();
        if let Some(radius) = self.radius {
            return Some(Address::within(me.eye(), radius));
        }
        let listener = npc.world().body(self.listener(&npc.situation())?)?;
        let is_in_earshot = listener.position.distance(me.position) <= EARSHOT
            && npc.world().terrain().carries_sound(me.eye(), listener.eye());
        is_in_earshot.then(|| listener.id.into())
    }
}

impl Action for TellOfDeed {
    const NAME: &str = "gossip";
    const STATE: &[&str] = &["duration"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        match (&self.to, self.radius) {
            (Some(_), Some(_)) => return Err("it takes `to` or `radius`, and not both".to_owned()),
            (Some(to), None) => content.check_entity(to)?,
            (None, radius) => check_not_negative("radius", radius.unwrap_or(0.0))?,
        }
        if let Some(kind) = &self.about {
            content.values().check_deed(kind).map_err(|unknown| unknown.to_string())?;
        }
        self.tag.iter().try_for_each(|tag| content.check_tag_about_deed(tag)).map_err(|unknown| unknown.to_string())
    }

    fn can_start(&self, situation: &Situation) -> bool {
        let listener = self.listener(situation).filter(|_| self.radius.is_none());
        (listener.is_some() || self.radius.is_some())
            && news_for(situation.turn, listener, self.about.as_ref()).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        (!self.can_start(situation))
            .then(|| Blocker::new(BlockerKind::Target, "it has no listener, or no news for that one"))
    }

    fn start(&mut self, npc: &mut Context) {
        let Some(to) = self.address(npc) else { return };
        let subject = (self.about.as_ref(), self.tag.as_ref());
        self.duration = tell(&mut npc.turn, &mut npc.state.speech, to, subject, npc.progress.scope.cause);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.duration.map_or(Status::Failed, |duration| until_elapsed(npc, duration))
    }
}
