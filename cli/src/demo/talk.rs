//! The player's side of conversations and of free talk.

use greenroom_agents::{Event, Frame, Result, Stage, Talk};
use greenroom_mind::{Cue, Menu, TalkEnding};
use greenroom_world::{Body, BodyKind, EntityId, Name, Snapshot, Value, facts};
use serde::Serialize;
use serde_json::json;

/// How near an NPC must be to be spoken to. Metres.
const START_DISTANCE: f32 = 4.0;
/// How far the player may walk off before the talk ends. Metres.
const MAX_DISTANCE: f32 = 7.0;
const SHOWN_LINES: usize = 4;
/// How long a notice stays on the page. Seconds.
const NOTICE_TIME: f64 = 3.0;

/// What the page's conversation box shows.
#[derive(Clone)]
pub struct TalkState {
    player: EntityId,
    /// Each locale's code and label. The first is the one in use.
    locales: Vec<(String, String)>,
    chat: Option<OpenTalk>,
    /// A message for the player, and the time at which it disappears.
    notice: Option<(String, f64)>,
}

#[derive(Clone)]
struct OpenTalk {
    npc: EntityId,
    /// What the NPC is called: as its last line had it, or else by its entity's name.
    name: Name,
    said: Vec<ShownLine>,
    /// The line that is showing and waits to be ended.
    line: Option<Cue>,
    menu: Option<Menu>,
    awaits_reply: bool,
}

#[derive(Clone, Serialize)]
struct ShownLine {
    who: Name,
    text: Name,
    mine: bool,
    generated: bool,
    /// Whether it is a line of the conversation, and not free talk.
    #[serde(skip)]
    is_scripted: bool,
}

impl TalkState {
    pub fn new(player: EntityId, stage: &Stage) -> Self {
        let content = stage.content();
        let locales = content.dialogue().into_iter().flat_map(|dialogue| dialogue.manifest().locales());
        Self {
            player,
            locales: locales.map(|it| (it.name.clone(), it.localized_name.clone())).collect(),
            chat: None,
            notice: None,
        }
    }

    pub fn show_notice(&mut self, notice: String, stage: &Stage) {
        self.notice = Some((notice, stage.snapshot().time() + NOTICE_TIME));
    }

    /// Ends the line that is showing, or else begins a talk with the nearest NPC. An NPC that has no conversation is
    /// greeted, which begins free talk.
    pub fn start_or_advance(&mut self, stage: &Stage) -> Result<()> {
        if let Some(chat) = &self.chat {
            return chat.line.map_or(Ok(()), |cue| stage.advance(cue));
        }
        let world = stage.snapshot();
        let Some(npc) = self.partner(&world) else {
            self.show_notice("Nobody is near enough to talk to.".to_owned(), stage);
            return Ok(());
        };
        self.chat = Some(OpenTalk {
            npc,
            name: world.name_or_id(npc),
            said: Vec::new(),
            line: None,
            menu: None,
            awaits_reply: false,
        });
        if has_conversation(npc, &world) {
            stage.talk(Talk::new(self.player, npc).timed())
        } else {
            let is_russian = self.locales.first().is_some_and(|(code, _)| code == "ru");
            self.say(if is_russian { "Добрый день." } else { "Good day." }, stage)
        }
    }

    pub fn choose(&mut self, index: usize, stage: &Stage) -> Result<()> {
        let menu = self.chat.as_mut().and_then(|chat| chat.menu.take_if(|menu| index < menu.choices.len()));
        menu.map_or(Ok(()), |menu| stage.choose(menu.cue, index))
    }

    pub fn say(&mut self, words: &str, stage: &Stage) -> Result<()> {
        let Some(chat) = &mut self.chat else { return Ok(()) };
        stage.say(self.player, chat.npc, words)?;
        chat.said.push(ShownLine {
            who: "You".into(),
            text: words.into(),
            mine: true,
            generated: false,
            is_scripted: false,
        });
        chat.awaits_reply = true;
        chat.line = None;
        Ok(())
    }

    pub fn leave(&self, stage: &Stage) -> Result<()> {
        stage.end_talk(self.player)
    }

    pub fn switch_language(&mut self, stage: &Stage) -> Result<()> {
        let by = self.locales.len().min(1);
        self.locales.rotate_left(by);
        self.locales.first().map_or(Ok(()), |(code, _)| stage.set_locale(code.as_str()))
    }

    pub fn after_frame(&mut self, frame: &Frame, stage: &Stage) -> Result<()> {
        let world = stage.snapshot();
        self.notice.take_if(|(_, until)| *until < frame.time());
        for event in frame.events() {
            let Some(chat) = &mut self.chat else { break };
            match event {
                Event::Line(line) => {
                    // A line that comes again has been translated into another language, and replaces itself.
                    if chat.line.replace(line.cue) == Some(line.cue) {
                        chat.said.pop();
                    }
                    if line.speaker == chat.npc {
                        chat.name = line.name.clone();
                    }
                    let mine = line.speaker == self.player;
                    chat.said.push(ShownLine {
                        who: line.name.clone(),
                        text: line.text.clone(),
                        mine,
                        generated: false,
                        is_scripted: true,
                    });
                }
                Event::Menu(menu) => {
                    // So has a menu that comes again, and the question above it is in that language too.
                    let is_again = chat.menu.replace(menu.clone()).is_some_and(|before| before.cue == menu.cue);
                    if let Some(last) = chat
                        .said
                        .iter_mut()
                        .rfind(|line| line.is_scripted)
                        .filter(|_| is_again && !menu.question.is_empty())
                    {
                        last.text = menu.question.clone();
                    }
                    chat.line = None;
                }
                &Event::Reply { ref text, generated, .. } => {
                    chat.said.push(ShownLine {
                        who: chat.name.clone(),
                        text: text.clone(),
                        mine: false,
                        generated,
                        is_scripted: false,
                    });
                }
                Event::ReplyEnded { .. } => chat.awaits_reply = false,
                &Event::TalkEnded { ending, .. } => {
                    self.chat = None;
                    if !matches!(ending, TalkEnding::Finished | TalkEnding::Stopped) {
                        self.show_notice(format!("The talk is off: {ending}."), stage);
                    }
                }
                _ => {}
            }
        }
        let Some(chat) = &mut self.chat else { return Ok(()) };
        chat.said.drain(..chat.said.len().saturating_sub(SHOWN_LINES));
        let pair = world.body(chat.npc).zip(world.body(self.player));
        if pair.is_some_and(|(npc, me)| npc.position.distance(me.position) > MAX_DISTANCE) {
            self.leave(stage)
        } else {
            Ok(())
        }
    }

    pub fn screen(&self, stage: &Stage) -> serde_json::Value {
        let world = stage.snapshot();
        let chat = self.chat.as_ref().map(|chat| {
            let choices: Vec<&Name> = chat.menu.iter().flat_map(|menu| &menu.choices).map(|it| &it.label).collect();
            json!({ "npc": world.name_or_id(chat.npc), "said": chat.said, "choices": choices, "waiting": chat.awaits_reply })
        });
        json!({
            "chat": chat,
            "near": self.partner(&world).map(|npc| world.name_or_id(npc)),
            "language": self.locales.first().map(|(_, label)| label),
            "notice": self.notice.as_ref().map(|(notice, _)| notice),
        })
    }

    /// Returns whom the player would talk to: the nearest NPC in sight, and by preference one with a conversation.
    fn partner(&self, world: &Snapshot) -> Option<EntityId> {
        let me = world.body(self.player)?;
        let near = world.near(me.position, START_DISTANCE);
        let rank = |npc: &&Body| (!has_conversation(npc.id, world), npc.position.distance(me.position).to_bits());
        near.filter(|it| it.kind == BodyKind::Npc && world.level().is_clear(me.eye(), it.eye()))
            .min_by_key(rank)
            .map(|it| it.id)
    }
}

fn has_conversation(npc: EntityId, world: &Snapshot) -> bool {
    matches!(world.value(npc, facts::CONVERSATION), Some(Value::Name(name)) if !name.is_empty())
}
