use super::{not_negative, until_arrival, until_elapsed};
use crate::{Action, Behaviour, Context, Gait, Status, Travel};
use greenroom_world::{Name, glam::Vec3};
use serde::{Deserialize, Serialize};

/// `move_to`: goes to a place. Fails, after getting as near as it can, when there is no way there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveTo {
    position: Vec3,
    #[serde(default)]
    gait: Gait,
}

impl MoveTo {
    /// Walks to `position`.
    pub fn new(position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), gait: Gait::Walk }
    }

    /// Runs instead.
    #[must_use]
    pub fn running(self) -> Self {
        Self { gait: Gait::Run, ..self }
    }
}

impl Action for MoveTo {
    const NAME: &str = "move_to";

    fn start(&mut self, npc: &mut Context) {
        npc.move_to(self.position, self.gait);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        until_arrival(npc)
    }
}

/// `wait`: stands still for a time.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    seconds: f32,
}

impl Wait {
    /// Waits for `seconds`.
    pub fn new(seconds: f32) -> Self {
        Self { seconds }
    }
}

impl Action for Wait {
    const NAME: &str = "wait";

    fn check(&self, _: &Behaviour) -> Result<(), String> {
        not_negative("seconds", self.seconds)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        until_elapsed(npc, self.seconds)
    }
}

/// `say`: calls out a line, and lasts as long as the line. Fails when the NPC can't say it now.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Say {
    tag: Name,
    #[serde(default)]
    duration: Option<f32>,
}

impl Say {
    /// Says a line with this tag.
    pub fn new(tag: impl Into<Name>) -> Self {
        Self { tag: tag.into(), duration: None }
    }
}

impl Action for Say {
    const NAME: &str = "say";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_tag(&self.tag).map_err(|unknown| unknown.to_string())
    }

    fn start(&mut self, npc: &mut Context) {
        self.duration = npc.say(&self.tag);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.duration.map_or(Status::Failed, |duration| until_elapsed(npc, duration))
    }
}

/// `wander`: strolls about the place where the NPC was spawned, with pauses. It never ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wander {
    radius: f32,
    pause: [f32; 2],
    pausing: bool,
}

impl Wander {
    /// Stays within `radius` metres of home.
    pub fn new(radius: f32) -> Self {
        Self { radius, ..Self::default() }
    }
}

impl Default for Wander {
    fn default() -> Self {
        Self { radius: 6.0, pause: [3.0, 9.0], pausing: false }
    }
}

impl Action for Wander {
    const NAME: &str = "wander";

    fn check(&self, _: &Behaviour) -> Result<(), String> {
        not_negative("radius", self.radius)?;
        self.pause.iter().try_for_each(|&seconds| not_negative("pause", seconds))
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let mesh = npc.navmesh();
        if npc.travel() == Travel::Moving {
            return until_arrival(npc);
        }
        self.pausing = !self.pausing;
        if self.pausing {
            let seconds = npc.rng().between(self.pause[0], self.pause[1]);
            npc.sleep(seconds);
        } else if let Some(home) = mesh.nearest(npc.home(), 2.0) {
            let offset = npc.rng().heading() * (self.radius * npc.rng().unit().sqrt());
            npc.move_to(mesh.walk(home, home.position() + offset).position(), Gait::Walk);
        }
        Status::Running
    }
}
