//! A panic in each kind of code that a game can hand over. `tests/stage` looks closer at some.

use crate::hamlet::{self, DT};
use greenroom::llm::{Backend, ChatMessage, Failure, Prompts, Request, Sink, Usage};
use greenroom::trace::{Detail, Filter};
use greenroom::*;
use serde::{Deserialize, Deserializer, Serialize};
use std::time::{Duration, Instant};

fn boom<T>() -> T {
    panic!("planned")
}

/// An action that panics in the method that it names.
#[derive(Serialize)]
struct Mine {
    at: String,
}

impl Mine {
    fn pass(&self, method: &str) {
        assert!(self.at != method, "planned");
    }
}

impl<'de> Deserialize<'de> for Mine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let mine = Self { at: serde_json::Value::deserialize(deserializer)?["at"].as_str().unwrap().to_owned() };
        mine.pass("deserialize");
        Ok(mine)
    }
}

impl Clone for Mine {
    fn clone(&self) -> Self {
        self.pass("clone");
        Self { at: self.at.clone() }
    }
}

impl Message for Mine {
    const NAME: &str = "mine";
}

impl Action for Mine {
    const NAME: &str = "mine";

    fn check(&self, _: &Behaviour) -> std::result::Result<(), String> {
        self.pass("check");
        Ok(())
    }
    fn can_start(&self, _: &Situation) -> bool {
        self.pass("can_start");
        true
    }
    fn start(&mut self, _: &mut Context) {
        self.pass("start");
    }
    fn tick(&mut self, _: &mut Context) -> Status {
        self.pass("tick");
        Status::Succeeded
    }
    fn stop(&mut self, _: &mut Context, _: Outcome) {
        self.pass("stop");
    }
    fn is_interruptible(&self) -> bool {
        self.pass("is_interruptible");
        true
    }
}

fn registry() -> Registry {
    let mut registry = Registry::standard();
    registry.action::<Mine>().verb("bad_verb", |_| boom()).condition("bad", |_| boom()).curve("bad", |_| boom());
    registry.fetcher("bad_fetcher", |_, _| boom()).on_message(|_, _, _: Mine| boom());
    registry
}

#[test]
fn each_kind_of_callback_fails_alone_and_a_bystander_never_notices() {
    let utility =
        |keys: &str| format!("archetypes.it.brain.utility = \"s\"\naction_sets.s = [{{ do = \"wander\", {keys} }}]");
    let purpose = |keys: &str| {
        format!(
            "archetypes.it = {{}}\npurposes.p = {{ on = \"o\", {keys} }}\npurposes.\"p/g\" = {{}}\npurposes.\"p/g/o\" = {{}}\npurposes.\"p/g/o/b\".do = \"wander\""
        )
    };
    let methods = ["clone", "can_start", "start", "tick", "stop", "is_interruptible"];
    let mut cases =
        methods.map(|at| format!("archetypes.it.brain.sequence = [{{ action = \"mine\", at = \"{at}\" }}]")).to_vec();
    cases.extend([
        "archetypes.it.brain = \"bad_verb\"".to_owned(),
        "archetypes.it.brain = { if = \"bad\", wait = 1 }".to_owned(),
        "archetypes.it.sight.scale = [{ input = \"bad\" }]".to_owned(),
        "archetypes.it = {}\n# a message".to_owned(),
        "archetypes.it.facts.conversation = \"c\"".to_owned(),
        "archetypes.it.brain.action = \"take_cover\"\narchetypes.it.brain.query = \"q\"\nqueries.q = { generate.grid = { radius = 1, spacing = 1 }, tests = [\"bad\"] }".to_owned(),
        utility("considerations = [{ input = \"bad\" }]"),
        utility("considerations = [{ input = \"health\", curve = \"bad\" }]"),
        utility("for_each = \"bad_fetcher\""),
        purpose("if = \"bad\""),
        purpose("criteria = [{ input = \"health\", curve = \"bad\" }]"),
    ]);
    let play = |case: &str| {
        let talk = "actor a\n=== c\nif bad\n    a: Yes.\na: No.";
        let sources =
            Sources::default().text("a.toml", &format!("occurrences.o = {{}}\n{case}")).dialogue("a.talk", talk);
        let mut stage = hamlet::builder(&sources, &registry()).build().unwrap();
        let bystander = stage.spawn(Npc::new("civilian").at([-15.0, 0.0, -15.0])).unwrap();
        let (it, player) = (
            stage.spawn(Npc::new("it").at([15.0, 0.0, 12.0])).unwrap(),
            stage.add(Entity::player().at([15.0, 0.0, 15.0])).unwrap(),
        );
        stage.raise(Occurrence::new("o").instigator(it)).unwrap();
        if case.contains("a message") {
            stage.tell(it, &Mine { at: String::new() }).unwrap();
        }
        if case.contains("conversation") {
            stage.talk(Talk::new(player, it)).unwrap();
        }
        let events: String = (0..90).map(|_| format!("{:?}", stage.step(DT).unwrap().events())).collect();
        assert_eq!(events.matches("ActionStarted").count(), events.matches("ActionEnded").count() + 1, "{case}");
        stage.save().unwrap();
        (events.contains("planned"), stage.snapshot().body(bystander).unwrap().position)
    };
    let (is_reported, undisturbed) = play("archetypes.it = {}");
    assert!(!is_reported);
    cases.iter().for_each(|case| assert_eq!(play(case), (true, undisturbed), "{case}"));
}

#[test]
fn a_panic_in_reading_or_checking_is_an_error_for_whoever_asked() {
    let stage = hamlet::builder(&Sources::default(), &registry()).build().unwrap();
    let npc = stage.spawn(Npc::new("civilian")).unwrap();
    for at in ["deserialize", "check"] {
        let content =
            Sources::default().text("a.toml", &format!("archetypes.it.brain = {{ action = \"mine\", at = \"{at}\" }}"));
        for outcome in [stage.reload(content), stage.order(npc, Mine { at: at.to_owned() })] {
            assert!(outcome.unwrap_err().to_string().contains("its code panicked: planned"));
        }
    }
    assert!(stage.tell(npc, &Mine { at: "deserialize".to_owned() }).is_err());
}

#[derive(Clone)]
struct Faulty(&'static str);

impl Plugin for Faulty {
    fn name(&self) -> &str {
        self.0
    }
    async fn start(&mut self, _: &Handle) {
        assert!(self.0 != "start", "planned");
    }
    async fn notice(&mut self, _: Notice, _: &Handle) {
        boom()
    }
}

impl Backend for Faulty {
    fn model(&self) -> &str {
        self.0
    }
    async fn complete(&self, _: &Request, sink: &mut Sink<'_>) -> std::result::Result<Usage, Failure> {
        assert!(self.0 != "backend", "planned");
        sink.push("Good day to you.").map(|()| Usage::default())
    }
}

impl Prompts for Faulty {
    fn line(&self, _: &LinesWanted) -> Vec<ChatMessage> {
        boom()
    }
}

#[test]
fn a_plug_in_that_panics_anywhere_is_traced_and_changes_nothing() {
    let plugs: [fn(&mut Stage) -> Result<()>; 5] = [
        |stage| stage.plug_in(Faulty("start")),
        |stage| stage.plug_in(Faulty("notice")),
        |stage| stage.plug_in(LlmWorker::new(Faulty("backend"))),
        |stage| stage.plug_in(LlmWorker::new(Faulty("")).prompts(Faulty(""))),
        |stage| stage.plug_in(LlmWorker::new(Faulty("")).filter(|_| boom())),
    ];
    for (number, plug) in plugs.into_iter().enumerate() {
        let [mut stage, mut plain] = [(); 2].map(|()| hamlet::populate(hamlet::plain().build().unwrap()));
        let (records, deadline) = (
            stage.trace().subscribe(Filter::all().kinds(["fault", "llm_request", "llm_status"])),
            Instant::now() + Duration::from_secs(30),
        );
        plug(&mut stage).unwrap();
        let tells = |detail: Detail| format!("{detail:?}").contains("planned");
        while !records.recv_timeout(Duration::from_millis(5)).is_some_and(|record| tells(record.detail)) {
            assert!(Instant::now() < deadline, "{number} was never reported");
            [&mut stage, &mut plain].into_iter().for_each(|stage| drop(hamlet::run(stage, 1)));
        }
        assert_eq!(stage.state_hash().unwrap(), plain.state_hash().unwrap());
    }
}
