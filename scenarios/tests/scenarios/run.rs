//! A scenario on a stage, stepped as the program steps it.

use greenroom_agents::{Content, Frame, Save, Stage};
use greenroom_mind::Sources;
use greenroom_scenarios::{DT, Loaded, Overrides, Scenario, Script, built_in};
use greenroom_world::{EntityId, FactKey, Value, glam::Vec3};

pub struct Run {
    pub stage: Stage,
    pub scenario: Scenario,
    content: Content,
    script: Script,
}

pub fn sources(text: &str) -> Sources {
    Sources::default().text("test.toml", text)
}

impl Run {
    pub fn new(sources: &Sources, overrides: &Overrides, seed: u64, threads: usize) -> Self {
        let Loaded { content, scenario, .. } =
            Loaded::new(sources, overrides).unwrap_or_else(|error| panic!("{error}"));
        let scenario = scenario.unwrap();
        let stage =
            Stage::builder(scenario.level().clone(), content.clone()).seed(seed).threads(threads).build().unwrap();
        Self { script: scenario.cast(&stage, seed).unwrap(), stage, scenario, content }
    }

    pub fn built_in(name: &str, seed: u64) -> Self {
        Self::new(&built_in(name).unwrap(), &Overrides::default(), seed, 1)
    }

    pub fn of(text: &str) -> Self {
        Self::new(&sources(text), &Overrides::default(), 0, 1)
    }

    pub fn step(&mut self) -> Frame {
        self.script.before_frame(&self.stage).unwrap();
        let frame = self.stage.step(DT).unwrap();
        self.script.after_frame(&self.stage, &frame).unwrap();
        frame
    }

    pub fn skip(&mut self, frames: u64) {
        (0..frames).for_each(|_| drop(self.step()));
    }

    /// Goes on with nothing of the old stage and script but their bytes.
    pub fn save_and_load(&mut self) {
        let mut save = self.stage.save().unwrap();
        save.attach(&self.script).unwrap();
        let save = Save::from_bytes(&save.to_bytes().unwrap()).unwrap();
        self.stage = Stage::builder(self.scenario.level().clone(), self.content.clone()).load(&save).unwrap();
        self.script = save.attachment().unwrap();
    }

    pub fn id(&self, name: &str) -> EntityId {
        self.stage.find(name).unwrap()
    }

    pub fn position(&self, id: EntityId) -> Vec3 {
        self.stage.snapshot().body(id).unwrap().position
    }

    pub fn fact(&self, name: &str, fact: &str) -> Value {
        self.stage.snapshot().value(self.id(name), FactKey::new(fact)).unwrap().clone()
    }
}
