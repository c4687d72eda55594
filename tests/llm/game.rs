//! A small game: one host, one stranger, and a log of what was done so that it can be done again with no model.

use greenroom::trace::{Detail, Filter, LlmRequest, LlmStatus, Subscription};
use greenroom::*;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const PATIENCE: Duration = Duration::from_secs(240);
pub const CANNED: [&str; 6] = ["Whoa, easy!", "Don't shoot!", "Look out, a gun!", "Hm.", "Not now!", "Эй!"];
pub const CONTENT: &str = r#"
    facts = { grudge = 0, is_open = false }
    occurrences.insult = {}
    archetypes.host = { faction = "townsfolk", persona = "host", tactics = "calm", reflexes = ["RaiseHands_High"] }
    lines."host/ru".startled = ["Эй!"]

    [tactics.calm]
    comply = { weight = 0.5, do = { wait = 9 } }
    flee = { weight = 0.4, do = { wait = 9 } }

    [personas.host]
    description = "a nervous innkeeper"
    barks = { startled = ["Whoa, easy!", "Don't shoot!", "Look out, a gun!"], reply = ["Hm."], interrupted = ["Not now!"] }
    situations.startled = "A stranger points a gun at you."
    talk.knows = ["A room costs five coins."]
    talk.outcomes.insulted = { when = "The stranger insults you.", do = ["pair.grudge += 1", "raise insult"] }
    talk.outcomes.let_in = { when = "The stranger asks to come in.", if = ["is_open"], do = ["grudge = 0"] }
"#;

static ROOM: LazyLock<Level> = LazyLock::new(|| {
    Level::bake(Geometry::new("room").floor([-30.0, 0.0, -5.0], 60.0, 10.0), &BakeSettings::default()).unwrap()
});

pub struct Game {
    pub stage: Stage,
    pub npc: EntityId,
    pub player: EntityId,
    pub events: Vec<Event>,
    pub details: Vec<Detail>,
    records: Subscription,
    content: Content,
    /// Each thing that the game did: a command as `Ok`, or a step's `dt` as `Err`.
    log: Vec<std::result::Result<Command, f32>>,
}

impl Game {
    pub fn new(worker: impl Into<Option<LlmWorker>>) -> Self {
        Self::with(worker, CONTENT)
    }

    pub fn with(worker: impl Into<Option<LlmWorker>>, content: &str) -> Self {
        Self::of(
            worker.into(),
            Content::parse("test.toml", content, &Registry::standard()).unwrap_or_else(|error| panic!("{error}")),
        )
    }

    fn of(worker: Option<LlmWorker>, content: Content) -> Self {
        let mut stage =
            Stage::builder(ROOM.clone(), content.clone()).threads(1).budget(Budget::units(2000)).build().unwrap();
        let records = stage.trace().subscribe(Filter::all());
        let (npc, player) =
            (stage.spawn(Npc::new("host")).unwrap(), stage.add(Entity::player().at([0.0, 0.0, 2.0])).unwrap());
        worker.into_iter().for_each(|worker| stage.plug_in(worker).unwrap());
        stage.start_recording().unwrap();
        Self { stage, npc, player, events: Vec::new(), details: Vec::new(), records, content, log: Vec::new() }
    }

    /// Goes on from a save, with a new worker.
    pub fn save_and_load(&mut self, worker: LlmWorker) {
        let save = Save::from_bytes(&self.stage.save().unwrap().to_bytes().unwrap()).unwrap();
        self.stage = Stage::builder(ROOM.clone(), self.content.clone()).load(&save).unwrap();
        self.records = self.stage.trace().subscribe(Filter::all());
        self.stage.plug_in(worker).unwrap();
    }

    pub fn send(&mut self, command: Command) {
        self.stage.send(command.clone()).unwrap();
        self.log.push(Ok(command));
    }

    pub fn say(&mut self, words: &str) {
        self.send(Command::Say { speaker: self.player, npc: self.npc, words: words.to_owned() });
    }

    pub fn step(&mut self, dt: f32) {
        self.events.extend_from_slice(self.stage.step(dt).unwrap().events());
        self.details.extend(self.records.try_iter().map(|record| record.detail));
        self.log.push(Err(dt));
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds * 20.0) as u32).for_each(|_| self.step(0.05));
    }

    /// Aims at the host for an instant, and gives it the time to speak. Returns what it calls out.
    pub fn frighten(&mut self) -> Bark {
        self.step(0.0);
        let from = self.events.len();
        self.send(Command::Threaten { npc: self.npc, threat: Threat::new(self.player, [0.0, 1.6, 2.0]) });
        self.run(3.0);
        self.events[from..]
            .iter()
            .find_map(|event| if let Event::Bark(bark) = event { Some(bark.clone()) } else { None })
            .unwrap()
    }

    /// Runs frames of no length, so that no deadline passes while the worker works.
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(Instant::now() < deadline, "never {what}: {:#?}", self.requests());
            self.details.extend(self.records.recv_timeout(Duration::from_millis(10)).map(|record| record.detail));
            self.step(0.0);
        }
    }

    pub fn status(&self) -> LlmStatus {
        self.stage.llm_status().unwrap_or_default()
    }

    pub fn requests(&self) -> Vec<&LlmRequest> {
        self.details
            .iter()
            .filter_map(|detail| if let Detail::LlmRequest(request) = detail { Some(&**request) } else { None })
            .collect()
    }

    /// The data of each message of a kind that the worker has sent.
    pub fn sent(&self, wanted: &str) -> Vec<&serde_json::Value> {
        let data = self.details.iter().map(|detail| match detail {
            Detail::Message { from, kind, data, .. } if *from == "llm" && *kind == wanted => Some(data),
            _ => None,
        });
        data.flatten().collect()
    }

    pub fn lines(&self) -> Vec<&str> {
        self.sent("lines")
            .into_iter()
            .flat_map(|data| data["lines"].as_array().unwrap())
            .map(|line| line.as_str().unwrap())
            .collect()
    }

    /// The replies so far: each sentence, with a `+` if it is generated, and a `.` for each reply's end.
    pub fn replies(&self) -> Vec<String> {
        let told = self.events.iter().map(|event| match event {
            Event::Reply { text, generated, .. } => Some(format!("{}{text}", if *generated { "+" } else { "" })),
            Event::ReplyEnded { .. } => Some(".".to_owned()),
            Event::TalkEnded { ending, .. } => Some(format!("{ending:?}")),
            _ => None,
        });
        told.flatten().collect()
    }

    pub fn await_replies(&mut self, count: usize) -> Vec<String> {
        self.until("a reply", |game| game.replies().iter().filter(|it| *it == ".").count() >= count);
        self.replies()
    }

    pub fn grudge(&self) -> f32 {
        self.stage.snapshot().fact((self.npc, self.player), FactKey::new("grudge"))
    }

    pub fn hash_with_no_model(&self) -> u64 {
        let mut plain = Self::of(None, self.content.clone());
        self.log
            .iter()
            .cloned()
            .for_each(|entry| entry.map(|command| plain.send(command)).unwrap_or_else(|dt| plain.step(dt)));
        plain.stage.state_hash().unwrap()
    }

    pub fn assert_same_as_with_no_model(&self) {
        assert_eq!(self.stage.state_hash().unwrap(), self.hash_with_no_model());
    }

    pub fn assert_replays_with_no_model(&mut self) {
        let recording = self.stage.finish_recording().unwrap();
        let mut replay = Stage::builder(ROOM.clone(), self.content.clone()).replay(recording).unwrap();
        while replay.step().unwrap().is_some() {}
        replay.finish().unwrap();
    }
}
