//! The standard actions, such as walking, following and waiting.

use crate::scene::*;
use greenroom::glam::{Vec3, vec3};
use greenroom::*;

fn doing(brain: &str) -> (Scene, EntityId) {
    let names = "[facts]\nhunger = 0.5\nleader = {}\nroute = [[4, 0, 0], [4, 0, 4], [500, 0, 0], [0, 0, 4]]\n[blackboard]\nspot = 'position'";
    let scene = Scene::with(
        &Registry::standard(),
        &format!("{names}\n[archetypes.it]\nextends = 'statue'\nreflexes = []\n{brain}"),
    );
    let npc = scene.npc("it", 0.0, 0.0);
    (scene, npc)
}

#[test]
fn a_patrol_visits_its_points_in_order_and_passes_over_one_that_it_cannot_reach() {
    for (order, expected) in [("loop", "0 1 3 0 1 3"), ("back_and_forth", "0 1 3 1 0 1"), ("once", "0 1 3")] {
        let (mut scene, npc) = doing(&format!(
            "brain.sequence = [{{ action = 'patrol', order = '{order}', pause = [0.2, 0.4] }}, {{ wait = 99 }}]"
        ));
        let mut visits = Vec::new();
        for _ in 0..1800 {
            scene.tick();
            let at = [vec3(4.0, 0.0, 0.0), vec3(4.0, 0.0, 4.0), Vec3::NAN, vec3(0.0, 0.0, 4.0)]
                .iter()
                .position(|it| it.distance(scene.body(npc).position) < 0.01);
            visits.extend(at.map(|at| at.to_string()));
        }
        visits.dedup();
        assert_eq!(visits[..visits.len().min(6)].join(" "), expected);
    }
}

#[test]
fn a_follower_keeps_its_distance_runs_to_catch_up_and_fails_when_its_leader_is_gone() {
    let (mut scene, npc) = doing("brain = { action = 'follow', target = 'leader', distance = 3 }");
    let leader = scene.player([0.0, 0.0, 20.0]);
    scene.set_fact(npc, "leader", leader).unwrap();
    scene.run(6.0);
    for frame in 0..600 {
        scene.set_pose(leader, [-frame as f32 * DT, 0.0, 20.0], [0.0; 3]).unwrap();
        scene.tick();
        let gap = scene.body(npc).position.distance(scene.body(leader).position);
        assert!((2.9..4.5).contains(&gap), "{gap} in frame {frame}");
    }
    scene.despawn(leader).unwrap();
    assert_eq!(action_log(&scene.run(0.3))[0], "-follow Failed");
}

#[test]
fn an_investigator_goes_to_the_latest_noise_looks_about_and_is_then_done_with_it() {
    let (mut scene, npc) = doing("brain.reactive_selector = ['investigate', { wait = 99 }]");
    for x in [-18.0, 15.0] {
        scene.stimulate(Address::within([x, 0.0, -5.0], 30.0), Stimulus::new("sound")).unwrap();
        scene.run(1.0);
    }
    let mut facings = Vec3::ZERO;
    while action_log(&scene.tick()).is_empty() {
        facings = facings.min(scene.body(npc).facing);
    }
    assert!(
        scene.body(npc).position.distance(vec3(15.0, 0.0, -5.0)) < 1.01 && facings.x < -0.9 && facings.z < -0.9,
        "{facings}"
    );
    assert!(action_log(&scene.run(3.0)).is_empty() && scene.view(npc).unwrap().state == AgentState::Idle);
}

#[test]
fn an_attack_needs_range_and_a_clear_line_and_hits_as_often_as_its_accuracy() {
    let blows = |at: [f32; 3], screened: bool| {
        let (mut scene, npc) =
            doing("brain = { action = 'attack', target = 'leader', accuracy = 0.25, seconds = 0, repeat = 'forever' }");
        scene.set_fact(npc, "leader", scene.player(at)).unwrap();
        scene.set_obstacle("wall", Obstacle::cuboid([0.0, 0.0, -2.0], [2.0, 3.0, 0.2]).blocks_sight(screened)).unwrap();
        let hits: Vec<bool> = scene
            .run(10.0)
            .iter()
            .filter_map(|it| if let Event::Attack { hit, .. } = it { Some(*hit) } else { None })
            .collect();
        (hits.len(), hits.iter().filter(|hit| **hit).count())
    };
    let (count, hits) = blows([0.0, 0.0, -4.0], false);
    assert!((560..570).contains(&count) && (115..170).contains(&hits), "it turns round first: {hits} of {count}");
    assert_eq!([blows([0.0, 0.0, 5.1], false), blows([0.0, 0.0, -4.0], true)], [(0, 0); 2]);
}

#[test]
fn npcs_tell_each_other_places_and_hear_each_others_noises() {
    let shout = "{ action = 'tell', radius = 10, key = 'spot', from = 'self' }, { action = 'emit', radius = 15 }, { wait = 99 }";
    let (mut scene, _) = doing(&format!("brain.sequence = [{shout}]"));
    let hearers = [8.0, 12.0, 18.0].map(|x| scene.npc("statue", x, 0.0));
    scene.run(0.8);
    let heard =
        hearers.map(|npc| scene.view(npc).map(|view| (view.get(Key::<Vec3>::new("spot")), view.state)).unwrap());
    assert_eq!(heard, [(Some(Vec3::ZERO), AgentState::Alert), (None, AgentState::Alert), (None, AgentState::Idle)]);
}

#[test]
fn facts_drift_and_can_be_set_or_added_to() {
    let hunger = FactKey::new("hunger");
    let (mut scene, npc) = doing("drift.hunger = 0.1\nfacts.hunger = 0.2");
    scene.run(3.5);
    assert!((scene.snapshot().fact(npc, hunger) - 0.5).abs() < 1e-5);
    scene.run(9.0);
    assert_eq!(scene.snapshot().fact(npc, hunger), 1.0);
    let set = |fact| Node::action("set_fact").with("fact", fact);
    scene
        .order(
            npc,
            Node::sequence([
                set("world.hunger").with("from", "hunger"),
                set("hunger").with("add", -3).with("range", [0.25, 1.0]),
            ]),
        )
        .unwrap();
    scene.run(0.1);
    assert_eq!([Subject::World, npc.into()].map(|subject| scene.snapshot().fact(subject, hunger)), [1.0, 0.25]);
}

#[test]
fn a_tree_can_take_cover_from_an_enemy_and_peek_at_it() {
    let (mut scene, npc) =
        doing("brain = { if = 'enemy', sequence = [{ action = 'take_cover', seconds = 1 }, 'peek', { wait = 99 }] }");
    scene.set_obstacle("wall", Obstacle::cuboid([4.0, 0.0, 1.5], [3.0, 3.0, 0.5])).unwrap();
    let gunman = scene.gunman([0.0, 0.0, 20.0]);
    for (action, has_line) in [("take_cover", false), ("peek", true)] {
        scene
            .time_until(8.0, |event| action_log(std::slice::from_ref(event)) == [format!("-{action} Succeeded")])
            .unwrap();
        assert_eq!(scene.snapshot().terrain().is_clear(scene.body(gunman).eye(), scene.body(npc).eye()), has_line);
    }
}
