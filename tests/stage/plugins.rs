//! Plug-ins: their notices, their restarts and their mailboxes.

use crate::scene::*;
use greenroom::trace::{Detail, Filter};
use greenroom::*;

/// Tells each NPC that starts an action how many such notices it has had. Panics at the second.
#[derive(Clone)]
struct Greeter {
    count: u32,
    done: flume::Sender<&'static str>,
}

impl Plugin for Greeter {
    fn name(&self) -> &str {
        "greeter"
    }

    async fn start(&mut self, _: &Handle) {
        self.done.send("started").unwrap();
    }

    async fn notice(&mut self, notice: Notice, stage: &Handle) {
        let Notice::Events(events) = notice else { return };
        self.count += 1;
        assert!(self.count != 2, "planned");
        if let Event::ActionStarted { npc, .. } = events[0] {
            stage.tell(npc, &Note(self.count)).unwrap();
        }
        self.done.send("greeted").unwrap();
    }
}

#[test]
fn a_plugin_hears_events_sends_commands_and_starts_afresh_after_a_panic() {
    let ((mut scene, read), (done, progress)) = (post_office(|_, _| {}), flume::unbounded());
    let trace = scene.trace().subscribe(Filter::all().kinds(["message", "fault"]));
    scene.plug_in(Greeter { count: 0, done }).unwrap();
    assert_eq!(progress.recv_timeout(PATIENCE), Ok("started"));
    let npcs = ["greeted", "started", "greeted"].map(|expected| {
        let npc = scene.npc("civilian", 0.0, 0.0);
        scene.tick();
        assert_eq!(progress.recv_timeout(PATIENCE), Ok(expected));
        npc
    });
    scene.tick();
    assert_eq!(read.drain().collect::<Vec<_>>(), [(npcs[0], 1), (npcs[2], 1)]);
    let story: Vec<String> = trace.try_iter().map(|record| record.detail.to_string()).collect();
    for line in ["game -> greeter: events", "greeter -> civilian-1: note", "greeter panicked: planned"] {
        assert!(story.iter().any(|told| told == line), "{story:?}");
    }
}

#[derive(Clone)]
struct Stuck;

impl Plugin for Stuck {
    fn name(&self) -> &str {
        "stuck"
    }

    async fn notice(&mut self, _: Notice, _: &Handle) {
        std::future::pending().await
    }
}

#[test]
fn a_stuck_plugin_holds_up_neither_frames_nor_shutdown() {
    let mut scene = Scene::new();
    let dead = scene.trace().subscribe(Filter::all().kinds(["dead_letter"]));
    scene.plug_in(Stuck).unwrap();
    for _ in 0..600 {
        // They stand still, and so send each other nothing.
        scene.spawn(Npc::new("civilian").fact("speed_scale", 0.0)).unwrap();
        scene.tick();
    }
    let summary = scene.stage.close().unwrap();
    // While the actor starts, kameo may move one mailbox's worth into a buffer of its own.
    assert!(summary.messages + summary.dead_letters == 600 && summary.messages <= 2 * 256 + 1, "{summary:?}");
    assert!(matches!(dead.try_iter().next().unwrap().detail, Detail::DeadLetter { to, .. } if to == "stuck"));
}

#[test]
fn an_offered_line_is_spoken_once_and_changes_neither_duration_nor_hash() {
    let [(plain, plain_hash), (reworded, hash)] =
        [vec![], vec!["Mercy, I beg of you, mercy!".to_owned()]].map(|lines| {
            let mut scene = Scene::new();
            let npc = scene.npc("person", 0.0, 0.0);
            scene
                .send(Command::OfferLines { persona: "civilian".into(), tag: "flee".into(), locale: None, lines })
                .unwrap();
            let barks = [(); 2].map(|()| {
                scene.order(npc, actions::Say::new("flee")).unwrap();
                scene
                    .run(3.0)
                    .into_iter()
                    .find_map(|event| if let Event::Bark(bark) = event { Some(bark) } else { None })
                    .unwrap()
            });
            (barks, scene.state_hash().unwrap())
        });
    assert!(reworded[0].generated && reworded[0].text == "Mercy, I beg of you, mercy!");
    assert_eq!((reworded[0].duration, &reworded[1], hash), (plain[0].duration, &plain[1], plain_hash));
}
