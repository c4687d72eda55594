//! What a save holds, what it leaves out, and what a load asks for again.

use crate::hamlet::{self, DT, path, run};
use crate::inn;
use greenroom::*;
use std::{fs, time::Duration};

fn reloaded(stage: &Stage) -> Stage {
    let save = Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap();
    Stage::builder(stage.level().clone(), stage.content()).load(&save).unwrap()
}

#[test]
fn a_far_npc_meets_a_new_obstacle_alike_whichever_frame_is_saved() {
    let level = Level::bake(Geometry::new("field").floor([-10.0, 0.0, -10.0], 280.0, 20.0), &BakeSettings::default());
    let mut stage = Stage::builder(level.unwrap(), Content::standard(&Registry::standard()).unwrap()).build().unwrap();
    stage.add(Entity::player()).unwrap();
    let npc = stage.spawn(Npc::new("civilian").at([200.0, 0.0, 0.0])).unwrap();
    stage.order(npc, actions::MoveTo::new([260.0, 0.0, 0.0])).unwrap();
    run(&mut stage, 60);
    for frame in 0..12 {
        stage.set_obstacle("cart", Obstacle::cuboid([210.0 + frame as f32, 0.0, 0.0], [2.0; 3])).unwrap();
        run(&mut stage, 1);
        let mut loaded = reloaded(&stage);
        assert_eq!(run(&mut loaded, 12), run(&mut stage, 12));
        assert_eq!(loaded.state_hash().unwrap(), stage.state_hash().unwrap(), "frame {frame}");
    }
}

#[test]
fn a_wait_is_announced_again_unless_the_game_has_answered_it() {
    let asked = |stage: &Stage| -> Vec<Event> {
        let events = run(&mut reloaded(stage), 3).into_iter();
        events.filter(|it| matches!(it, Event::LinkEntered { .. } | Event::GameAction(_))).collect()
    };
    let links = inn::on_links();
    let [Event::LinkEntered { npc, to, duration: None, .. }] = asked(&links)[..] else { panic!() };
    assert_eq!((npc, to.x, to.z), (links.find("bob").unwrap(), 3.0, -6.0));
    links.finish_link(npc).unwrap();
    assert_eq!(asked(&links), []);

    let pouring = inn::with_own_types();
    let [Event::GameAction(action)] = &asked(&pouring)[..] else { panic!() };
    pouring.finish_action(action.ticket, true).unwrap();
    assert_eq!(asked(&pouring), []);
}

pub const PATIENCE: Duration = Duration::from_secs(30);

/// Passes on each request for a reply, and answers none.
#[derive(Clone)]
pub struct Asked(pub flume::Sender<ReplyWanted>);

impl Plugin for Asked {
    fn name(&self) -> &str {
        "llm"
    }

    fn topics(&self) -> &[Topic] {
        &[Topic::ReplyWanted]
    }

    async fn notice(&mut self, notice: Notice, _: &Handle) {
        if let Notice::ReplyWanted(wanted) = notice {
            self.0.send(wanted).unwrap();
        }
    }
}

/// Each sentence of a reply among the events, and "end" for its end.
pub fn replies(events: Vec<Event>) -> Vec<String> {
    let texts = events.into_iter().filter_map(|event| match event {
        Event::Reply { text, .. } => Some(text.to_string()),
        Event::ReplyEnded { .. } => Some("end".to_owned()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn a_reply_that_is_awaited_is_asked_for_again_with_what_was_said_before_and_ends_once() {
    let ((mut stage, [player, keeper, ..]), (sender, asked)) = (inn::open(), flume::unbounded());
    stage.plug_in(Asked(sender.clone())).unwrap();
    stage.say(player, keeper, "I am Tam.").unwrap();
    run(&mut stage, 3);
    let first = asked.recv_timeout(PATIENCE).unwrap();
    stage.offer_sentence(first.id, "Welcome, Tam.").unwrap();
    run(&mut stage, 1);
    // A reply that has begun only has to end.
    assert_eq!(replies(run(&mut reloaded(&stage), 60)), ["end"]);
    stage.end_reply(first.id).unwrap();
    run(&mut stage, 1);
    stage.say(player, keeper, "Who am I?").unwrap();
    run(&mut stage, 1);
    asked.recv_timeout(PATIENCE).unwrap();

    assert_eq!(replies(run(&mut reloaded(&reloaded(&stage)), 60)).len(), 2, "with no model, a canned line and its end");
    let mut loaded = reloaded(&stage);
    loaded.plug_in(Asked(sender)).unwrap();
    run(&mut loaded, 1);
    let again = asked.recv_timeout(PATIENCE).unwrap();
    assert_eq!(
        (&*again.words, again.history),
        ("Who am I?", vec![("I am Tam.".to_owned(), "Welcome, Tam.".to_owned())])
    );
    loaded.offer_sentence(again.id, "Tam.").and(loaded.end_reply(again.id)).unwrap();
    assert_eq!(replies(run(&mut loaded, 60)), ["Tam.", "end"]);
}

#[test]
fn the_locale_is_never_in_the_hash_but_a_recording_that_begins_with_it_plays_in_it() {
    let (town, registry) = (greenroom_scenarios::Town::new(40), greenroom_scenarios::registry());
    let builder =
        Stage::builder(town.level().unwrap(), Content::new(&greenroom_scenarios::Town::sources(), &registry).unwrap());
    let mut stage = builder.clone().build().unwrap();
    town.cast(&stage, 0).unwrap();
    let (player, before) = (stage.add(Entity::player()).unwrap(), stage.state_hash().unwrap());
    stage.set_locale("ru").unwrap();
    assert_eq!(stage.state_hash().unwrap(), before);

    stage.start_recording().unwrap();
    stage.talk(Talk::new(player, stage.find("innkeeper").unwrap())).unwrap();
    run(&mut stage, 5);
    let replayed = builder.replay(stage.finish_recording().unwrap()).unwrap().finish().unwrap();
    assert!(!replayed.talks()[0].line.as_ref().unwrap().text.is_ascii());
}

#[test]
fn no_stored_file_holds_the_folders_above_the_content_or_the_level() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("Users").join("secret-name").join("content");
    fs::create_dir_all(folder.join("dialogue")).unwrap();
    for file in ["hamlet.toml", "dialogue/chat.talk"] {
        fs::copy(path("stored/v1/content").join(file), folder.join(file)).unwrap();
    }
    fs::copy(path("samples/room.obj"), folder.join("room.obj")).unwrap();
    let content = Content::load(&folder, &hamlet::registry()).unwrap();
    let builder = Stage::builder(Level::load(folder.join("room.obj")).unwrap(), content);
    let mut stage = hamlet::populate(builder.clone().build().unwrap());
    let [trace, save, recording] = ["t.jsonl", "a.sav", "a.rec"].map(|name| outer.path().join(name));
    stage.trace().write_to(&trace, trace::Pace::Lossless).and(stage.start_recording()).unwrap();
    let by_hand = folder.join("extra.toml").display().to_string();
    stage.reload(Sources::read(&folder).unwrap().text(&by_hand, "facts.extra = 1")).unwrap();
    stage.save().unwrap().write(&save).unwrap();
    stage.step(DT).unwrap();

    let watcher = stage.watch(&folder).unwrap();
    fs::write(folder.join("broken.toml"), "archetypes.x.brain = 3").unwrap();
    let error = watcher.wait(PATIENCE).unwrap().unwrap_err();
    assert!(error.to_string().contains("secret-name"), "an error still gives the whole path");
    stage.finish_recording().unwrap().write(&recording).and(stage.close()).unwrap();

    for (file, kept) in [(&trace, "--> broken.toml:1"), (&save, "dialogue/chat.talk"), (&recording, "extra.toml")] {
        let bytes = fs::read(file).unwrap();
        let text =
            String::from_utf8_lossy(&if *file == trace { bytes } else { hamlet::plain_body(&bytes) }).into_owned();
        assert!(text.contains(kept) && !text.contains("secret-name"), "{}", file.display());
    }
    builder.replay(Recording::read(recording).unwrap()).unwrap().finish().unwrap();
}

#[test]
fn the_order_of_a_nodes_keys_changes_neither_the_game_nor_a_save() {
    let hashes = ["timeout = 3, optional = true", "optional = true, timeout = 3"].map(|keys| {
        let sources = hamlet::sources(&[("timeout = 3, optional = true", keys)]);
        let mut stage = hamlet::builder(&sources, &hamlet::registry()).load(&hamlet::busy().save().unwrap()).unwrap();
        let (wait, to) = (Node::action("count"), [("to", 90), ("timeout", 5)]);
        let to: Vec<_> = if keys.starts_with("timeout") { to.to_vec() } else { to.into_iter().rev().collect() };
        stage
            .order(stage.find("peasant-2").unwrap(), to.into_iter().fold(wait, |node, (key, it)| node.with(key, it)))
            .unwrap();
        run(&mut stage, 30);
        assert_eq!(stage.misfits(), []);
        stage.state_hash().unwrap()
    });
    assert_eq!(hashes[0], hashes[1]);
}
