//! Conversations with several speakers, with a player and without.

use crate::scene::*;
use greenroom::glam::Vec3;
use greenroom::*;

const SCRIPT: &str = "actor first: First
actor second: Second
actor bard: Bard

=== chat
first: Cold night.
second: Colder in the vault.
if is_present(bard) and (cheer > 5 or cheer + 1 == 1)
    bard: I know a song about that.
    first: Spare us.
second: You'd believe anything.
do cheer += 1 + 2 * 2
";

const CONTENT: &str = r#"
    facts = { job = "guard", cheer = 0, route = [] }
    archetypes.guard = { faction = "townsfolk", brain.reactive_selector = [{ utility = "hail" }, "patrol", { wait = 1 }] }
    archetypes.bard = { faction = "townsfolk", facts.job = "bard" }
    action_sets.hail = [{ name = "hail", for_each = "friends", range = 3, if = "target.job == guard and cheer + target.cheer == 0", cooldown = 60, do = { action = "start_scene", scene = "chat" } }]
    [scenes.chat]
    speaker = "second"
    roles.bard = { if = "job == bard", optional = true }
"#;

fn content(text: &str) -> Result<Content> {
    Content::new(&Sources::default().text("test.toml", text).dialogue("test.talk", SCRIPT), &Registry::standard())
}

/// Two guards whose rounds cross, and perhaps a bard who stands apart.
fn watch(text: &str, has_bard: bool) -> Scene {
    let scene = Scene::of(content(text).unwrap_or_else(|error| panic!("{error}")));
    for (name, x) in [("a", -8.0), ("b", 8.0)] {
        let route = vec![Value::from(Vec3::X * x), Value::from(Vec3::X * -x)];
        scene.spawn(Npc::new("guard").named(name).at([x, 0.0, 0.0]).fact("route", route)).unwrap();
    }
    if has_bard {
        scene.spawn(Npc::new("bard").named("bard").at([0.0, 0.0, -9.0])).unwrap();
    }
    scene
}

/// Each line after its speaker's name, and each ending. The stage is saved and loaded twice a second.
fn transcript(scene: &mut Scene, seconds: u32) -> Vec<String> {
    let mut told: Vec<(Option<Cue>, String)> = Vec::new();
    for _ in 0..2 * seconds {
        for event in scene.run(0.5) {
            match event {
                // A load shows the open line again.
                Event::Line(line) if told.last().is_none_or(|(cue, _)| *cue != Some(line.cue)) => {
                    told.push((
                        Some(line.cue),
                        format!("{}: {}", scene.snapshot().name_or_id(line.speaker), line.text),
                    ));
                }
                Event::TalkEnded { ending, .. } => told.push((None, format!("{ending:?}"))),
                _ => {}
            }
        }
        scene.save_and_load();
    }
    told.into_iter().map(|(_, text)| text).collect()
}

fn await_line(scene: &mut Scene, start: &str) -> Line {
    let line = |event| if let Event::Line(line) = event { Some(line) } else { None };
    (0..3000).find_map(|_| scene.tick().into_iter().filter_map(line).find(|line| line.text.starts_with(start))).unwrap()
}

#[test]
fn two_guards_who_meet_stop_take_turns_and_go_on() {
    let mut scene = watch(CONTENT, false);
    let first = await_line(&mut scene, "Cold night");
    let [host, other] = ["a", "b"].map(|name| scene.find(name).unwrap()).map(|id| scene.snapshot().name_or_id(id));
    let [host, other] = if scene.snapshot().name_or_id(first.speaker) == host { [host, other] } else { [other, host] };
    let expected =
        [format!("{other}: Colder in the vault."), format!("{other}: You'd believe anything."), "Finished".to_owned()];
    assert_eq!(transcript(&mut scene, 12)[1..], expected);
    assert_eq!(scene.snapshot().fact(scene.find(&host).unwrap(), FactKey::new("cheer")), 5.0);
    assert!(
        ["a", "b"].iter().all(|name| scene.view(scene.find(name).unwrap()).unwrap().control == Some(Control::Brain))
    );
}

#[test]
fn a_third_is_cast_comes_over_and_all_face_whoever_speaks() {
    let mut scene = watch(CONTENT, true);
    let line = await_line(&mut scene, "I know a song");
    scene.run(1.5);
    let bard = scene.body(line.speaker);
    assert_eq!(scene.snapshot().name_or_id(bard.id), "bard");
    for guard in ["a", "b"].map(|name| scene.body(scene.find(name).unwrap())) {
        let to_bard = bard.position - guard.position;
        assert!(to_bard.length() < 4.5 && guard.facing.dot(to_bard.normalize()) > 0.99, "{to_bard}");
    }
}

#[test]
fn when_one_is_called_away_the_scene_ends_goes_on_or_waits_as_its_author_says() {
    let after = |rule: &str, seconds: f32| {
        let mut scene = watch(&CONTENT.replace("optional = true", &format!("when_interrupted = '{rule}'")), true);
        let bard = await_line(&mut scene, "I know a song").speaker;
        scene.order(bard, actions::Wait::new(seconds)).unwrap();
        let words = transcript(&mut scene, 35).into_iter().map(|line| line.rsplit(": ").next().unwrap().to_owned());
        let words: Vec<String> = words.collect();
        // After the first ending, the other guard may start the scene anew.
        words.split_inclusive(|line| !line.ends_with('.')).next().unwrap().to_vec()
    };
    assert_eq!(after("end", 3.0), ["Busy"]);
    assert_eq!(after("go_on", 3.0), ["Spare us.", "You'd believe anything.", "Finished"]);
    assert_eq!(after("wait", 3.0), ["I know a song about that.", "Spare us.", "You'd believe anything.", "Finished"]);
    assert_eq!(after("wait", 30.0), ["Busy"]);
}

#[test]
fn a_scene_waits_for_its_host_and_ends_when_a_lead_dies() {
    let mut scene = watch(&CONTENT.replace("speaker =", "when_interrupted = 'wait'\nspeaker ="), false);
    let host = await_line(&mut scene, "Cold night").speaker;
    scene.order(host, actions::MoveTo::new(Vec3::Z * 6.0)).unwrap();
    scene.run(1.0);
    await_line(&mut scene, "Cold night");
    let other = await_line(&mut scene, "Colder").speaker;
    assert!(scene.body(host).position.distance(scene.body(other).position) < 2.5);
    scene.kill(other).unwrap();
    assert_eq!(transcript(&mut scene, 1), ["Gone"]);
    assert_eq!(scene.view(host).unwrap().control, Some(Control::Brain));
}

#[test]
fn in_a_plain_talk_between_two_npcs_neither_walks_off() {
    let text = CONTENT.replace("{ utility = \"hail\" }, ", "");
    let mut scene = watch(&text.replace("speaker = \"second\"", ""), false);
    scene.run(4.0);
    let [a, b] = ["a", "b"].map(|name| scene.find(name).unwrap());
    scene.talk(Talk::new(a, b).conversation("chat")).unwrap();
    scene.run(6.0);
    assert!([a, b].iter().all(|npc| scene.body(*npc).velocity == Vec3::ZERO));

    let plain =
        Sources::default().text("t.toml", "").dialogue("t.talk", "actor x: X\n=== hello\nx: Hello.\nplayer: Hello.\n");
    let mut scene = Scene::of(Content::new(&plain, &Registry::standard()).unwrap());
    let [a, b] = [0.0, 2.0].map(|x| scene.npc("civilian", x, 0.0));
    scene.talk(Talk::new(a, b).conversation("hello")).unwrap();
    scene.run(20.0);
    assert_eq!([a, b].map(|npc| scene.view(npc).unwrap().control), [Some(Control::Conversation); 2]);
}

#[test]
fn a_players_talk_breaks_into_a_scene_among_npcs() {
    let mut scene = watch(CONTENT, false);
    let host = await_line(&mut scene, "Cold night").speaker;
    let player = scene.player([0.0, 0.0, 2.0]);
    scene.say(player, host, "Hello.").unwrap();
    assert_eq!(transcript(&mut scene, 1), ["Stopped"]);
    assert_eq!(scene.talks()[0].with, player);
}

#[test]
fn a_role_that_nobody_can_fill_is_reported_at_load_or_when_the_talk_begins() {
    for (old, new, message) in [
        ("\"job == bard\", optional = true", "\"job == minstrel\"", "nobody can fill the role `bard`"),
        ("roles.bard =", "roles.brad =", "did you mean `bard`?"),
        ("\"job == bard\"", "\"enemy_visible\"", "mind"),
    ] {
        let error = content(&CONTENT.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains("test.toml:8") && error.contains(message), "{error}");
    }
    let mut scene = watch(&CONTENT.replace(", optional = true", ""), false);
    let is_refusal =
        |it: &Event| matches!(it, Event::TalkEnded { error: Some(error), .. } if error.contains("free to play `bard`"));
    assert!(scene.time_until(20.0, is_refusal).is_some());
}
