//! A live game plays back exactly, or says where it doesn't.

use crate::hamlet::*;
use greenroom::llm::{Backend, Failure, Request, Sink, Usage};
use greenroom::*;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// A model that picks the last choice, and otherwise says something new.
struct Model;

impl Backend for Model {
    fn model(&self) -> &str {
        "model"
    }

    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> std::result::Result<Usage, Failure> {
        let line = format!("Well, that makes {}!", request.seed);
        sink.push(request.choices.last().unwrap_or(&line)).map(|()| Usage::default())
    }
}

#[test]
fn a_game_with_a_model_a_budget_in_time_racing_threats_and_reloads_replays_with_no_model() {
    let mut stage = populate(plain().threads(2).budget(Budget::millis(0.02)).build().unwrap());
    (0..150).for_each(|at| {
        _ = stage.spawn(Npc::new("peasant").at([at as f32 % 30.0 - 15.0, 0.0, at as f32 / 10.0])).unwrap()
    });
    stage.plug_in(LlmWorker::new(Model).nudges()).unwrap();
    let nudges = stage.trace().subscribe(trace::Filter::all().kinds(["message"]));
    let (handle, is_done, player) = (stage.handle(), AtomicBool::new(false), stage.find("player").unwrap());
    stage.start_recording().unwrap();

    let (mut deferred, mut nudged, started) = (0, 0, Instant::now());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut rng = Rng::new(0, "aims", "");
            while !is_done.load(SeqCst) {
                handle.aim(player, Ray::new(rng.heading().with_y(0.1) * 9.0, rng.heading())).unwrap();
                std::thread::sleep(Duration::from_micros(300));
            }
        });
        for frame in 0.. {
            if frame % 50 == 20 {
                stage.reload(sources(&[("timeout = 1,", &format!("timeout = {frame},"))])).unwrap();
            }
            stage.begin(0.04).unwrap();
            deferred += stage.finish().unwrap().stats().deferred;
            nudged +=
                nudges.try_iter().filter(|it| it.detail.actor() == "llm" && it.to_string().contains("nudge")).count();
            if (frame > 150 && deferred > 0 && nudged > 0 && stage.summary().generated_barks > 0)
                || started.elapsed().as_secs() > 120
            {
                break;
            }
        }
        is_done.store(true, SeqCst);
    });
    assert!(deferred > 0 && nudged > 0 && stage.summary().generated_barks > 0);
    let recording = stage.finish_recording().unwrap();
    let hash = recording.final_hash();
    assert_eq!(plain().threads(4).replay(recording).unwrap().finish().unwrap().state_hash().unwrap(), hash);
}

/// A game in which the NPCs whose number is in `odd` act otherwise from frame 77 on, in the given `way`.
fn game(odd: &'static [usize], way: u8) -> StageBuilder {
    let mut registry = registry();
    registry.verb("fidget", move |npc| {
        let is_odd = odd.contains(&npc.id().index()) && npc.world().frame() >= 77;
        match way {
            0 => npc.set_fact(FactKey::new("coins"), f32::from(is_odd)),
            1 if is_odd => npc.face(Some(glam::Vec3::X * -99.0)),
            2 if is_odd => return Status::Failed,
            3 if is_odd => _ = npc.rng().unit(),
            _ => {}
        }
        Status::Running
    });
    builder(&Sources::default().text("a.toml", "facts.coins = 0\narchetypes.post.brain = \"fidget\""), &registry)
}

fn divergence(odd: &'static [usize], way: u8) -> (u64, Option<Name>) {
    let mut stage = game(&[], way).build().unwrap();
    stage.start_recording().unwrap();
    (0..200).for_each(|_| _ = stage.spawn(Npc::new("post")).unwrap());
    run(&mut stage, 100);
    match game(odd, way).replay(stage.finish_recording().unwrap()).unwrap().finish() {
        Err(Error::Diverged { frame, actor, .. }) => (frame, actor),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_replay_that_diverges_names_the_first_frame_and_an_npc_that_differs_in_it() {
    for way in 0..3 {
        assert_eq!(divergence(&[130], way), (77, Some("post-131".into())));
        let (frame, actor) = divergence(&[5, 70, 199], way);
        assert!(frame == 77 && ["post-6", "post-71", "post-200"].contains(&&*actor.unwrap()));
    }
    assert_eq!(divergence(&[130], 3), (100, None));
}
