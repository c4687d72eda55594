//! Tactics: how a threatened NPC weighs complying, fleeing, hiding and peeking.

use crate::scene::*;
use greenroom::perception::Weights;
use greenroom::*;

/// The weights of an NPC at (`x`, `z`) just after an aim from `distance` metres along +Z.
fn weights(x: f32, z: f32, distance: f32, prepare: impl FnOnce(&Scene, EntityId)) -> Weights {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("person", x, z), scene.player([x, 0.0, z + distance]));
    prepare(&scene, npc);
    scene.tick();
    scene.hold_aim(player, npc, 0.45);
    scene.view(npc).unwrap().weights
}

#[test]
fn weights_follow_distance_health_cover_and_memory() {
    let plain = weights(0.0, 0.0, 2.0, |_, _| {});
    // Five considerations are at 1 and "never spared" is at 0.65, which gives 0.65 + 0.65 × 0.35 × 5/6.
    assert!((plain.get(Tactic::Comply) - 0.8396).abs() < 1e-3, "{plain}");
    assert_eq!((plain.get(Tactic::SeekCover), plain.get(Tactic::Peek)), (0.0, 0.0));

    let far = weights(0.0, 0.0, 14.0, |_, _| {});
    assert!(far.get(Tactic::Flee) > far.get(Tactic::Comply));
    let wounded = weights(0.0, 0.0, 2.0, |scene, npc| scene.set_fact(npc, "health", 0.2).unwrap());
    assert!(
        wounded.get(Tactic::Flee) > plain.get(Tactic::Flee) && wounded.get(Tactic::Comply) < plain.get(Tactic::Comply)
    );
    let struck = weights(0.0, 0.0, 2.0, |scene, npc| scene.stimulate(npc, Stimulus::new("damage")).unwrap());
    assert!(struck.get(Tactic::Flee) > struck.get(Tactic::Comply));
    assert!(weights(25.0, 2.0, 8.0, |_, _| {}).get(Tactic::SeekCover) > 0.0);
}

#[test]
fn weights_are_refreshed_every_100_to_400_ms() {
    let mut scene = Scene::new();
    let npc = scene.npc("person", 0.0, 0.0);
    scene.stimulate(npc, Stimulus::new("damage")).unwrap();
    // The hurt fades all the time, so each refresh gives new weights.
    let history: Vec<Weights> = (0..330).map(|_| (scene.tick(), scene.view(npc).unwrap().weights).1).collect();
    let spells: Vec<usize> = history.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert!(
        spells.len() > 14 && spells[..spells.len() - 1].iter().all(|frames| (6..=24).contains(frames)),
        "{spells:?}"
    );
}

#[test]
fn a_frightened_npc_flees_and_then_calms_down_and_resumes_its_routine() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("civilian", 0.0, 0.0), scene.player([0.0, 0.0, 12.0]));
    scene.tick();
    let mut events = scene.hold_aim(player, npc, 0.1);
    events.extend(scene.run(4.0));
    assert!(scene.body(npc).position.distance(scene.body(player).position) > 20.0);
    events.extend(scene.run(3.0));
    let log = action_log(&events);
    assert!(log[..2] == ["-wander Cancelled", "+flee"] && log.last().unwrap() == "+wander", "{log:?}");
    assert!(events.iter().any(|event| matches!(event, Event::Calmed { .. })));
}

#[test]
fn near_a_wall_it_hides_and_later_peeks_out() {
    let peeks = [19.0, 19.5, 20.5, 21.0, 29.5, 31.0].map(|x| {
        let mut scene = Scene::new();
        let (npc, player) = (scene.npc("person", x, 1.0), scene.player([x, 0.0, 13.0]));
        scene.tick();
        scene.hold_aim(player, npc, 0.1);
        let (mut story, mut events) = (Vec::new(), Vec::new());
        for _ in 0..400 {
            events.extend(scene.tick());
            let is_exposed = FIELD.is_clear(scene.body(player).eye(), scene.body(npc).eye());
            story.push((scene.view(npc).unwrap().tactic, is_exposed));
        }
        let hid = story.iter().position(|&moment| moment == (Some(Tactic::SeekCover), false)).expect("it hides");
        (story[hid..].contains(&(Some(Tactic::Peek), true)), action_log(&events))
    });
    // From some hiding places the way out is so long that the fright ends first.
    assert!(peeks.iter().all(|(_, log)| log.contains(&"+peek".to_owned())), "{peeks:?}");
    assert!(peeks.iter().any(|(came_out, log)| *came_out && log.contains(&"-peek Succeeded".to_owned())), "{peeks:?}");
}

#[test]
fn two_witnesses_do_not_keep_each_other_frightened() {
    let mut scene = Scene::with(&Registry::standard(), "[tactics.rooted]\n[archetypes.witness]\ntactics = 'rooted'");
    let npcs = [0.0, 2.0].map(|x| scene.npc("witness", x, 0.0));
    scene.stimulate(Address::within([1.0, 0.0, 0.0], 9.0), Stimulus::new("gunshot")).unwrap();
    for (seconds, alarmed) in [(5.0, true), (15.0, false)] {
        scene.run(seconds);
        assert_eq!(npcs.map(|npc| scene.view(npc).unwrap().alarmed), [alarmed; 2]);
    }
}

#[test]
fn being_spared_raises_comply_and_being_hurt_undoes_it() {
    let content = "[tactics.rooted]\ncomply = { do = { action = 'comply' }, considerations = [{ input = 'spared', output = [0.5, 1] }] }\n\
                   [archetypes.hostage]\ntactics = 'rooted'\nreflexes = []";
    let mut scene = Scene::with(&Registry::standard(), content);
    let (npc, player) = (scene.npc("hostage", 0.0, 0.0), scene.player([0.0, 0.0, 3.0]));
    scene.tick();
    let comply = |scene: &mut Scene| {
        scene.hold_aim(player, npc, 0.5);
        scene.view(npc).unwrap().weights.get(Tactic::Comply)
    };
    let is_spared = |event: &Event| matches!(event, Event::Spared { .. });
    assert_eq!(comply(&mut scene), 0.5);
    assert!((1.45..1.95).contains(&scene.time_until(3.0, is_spared).unwrap()));
    assert!((comply(&mut scene) - 0.675).abs() < 0.001, "half of the step of 0.35");

    scene.stimulate(npc, Stimulus::new("damage").from(player)).unwrap();
    scene.hold_aim(player, npc, 0.5);
    assert_eq!(scene.time_until(3.0, is_spared), None);
    assert_eq!(comply(&mut scene), 0.5);
}

#[test]
fn an_npc_is_not_spared_by_a_gunman_who_dies_while_he_aims() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("person", 0.0, 0.0), scene.player([0.0, 0.0, 3.0]));
    scene.tick();
    scene.hold_aim(player, npc, 0.5);
    scene.kill(player).unwrap();
    assert_eq!(scene.time_until(5.0, |event| matches!(event, Event::Spared { .. })), None);
}

#[test]
fn with_the_standard_tactics_a_spared_npc_is_readier_to_comply() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("person", 0.0, 0.0), scene.player([0.0; 3]));
    scene.tick();
    let [first, second] = [(); 2].map(|()| {
        scene.set_pose(player, scene.body(npc).position + bearing(0.0, 2.0), [0.0; 3]).unwrap();
        scene.tick();
        scene.aim_at(player, npc);
        let weights = scene.view(npc).unwrap().weights;
        scene.run(8.0);
        weights.get(Tactic::Comply)
    });
    assert!(second > first + 0.05, "{first} then {second}");
}

#[test]
fn a_warning_alarms_neighbours_but_not_theirs_nor_enemies() {
    let mut scene = Scene::with(&Registry::standard(), "[factions.bandits]\nhostile = ['townsfolk']");
    let [victim, neighbour, beyond] = [0.0, 7.0, 14.0].map(|x| scene.npc("person", x, 0.0));
    let enemy = scene.spawn(Npc::new("person").at([0.0, 0.0, 5.0]).faction("bandits")).unwrap();
    let player = scene.player([0.0, 0.0, -3.0]);
    scene.tick();
    let events = scene.hold_aim(player, victim, 0.9);
    assert_eq!([neighbour, beyond, enemy].map(|npc| scene.view(npc).unwrap().threat), [Some(player), None, None]);
    assert!(scene.view(neighbour).unwrap().memories.iter().any(|memory| memory.kind == MemoryKind::Told));
    assert_eq!(reflexes(&events).len(), 1, "hearsay makes nobody flinch");
}

#[test]
fn barks_come_from_the_personas_lines_for_the_tag_and_do_not_repeat_at_once() {
    let content = "[personas.crier.barks]\nnews = ['Hear ye!', 'Oyez!']\n\
                   [archetypes.crier]\npersona = 'crier'\nbrain = { action = 'say', tag = 'news' }";
    let mut scene = Scene::with(&Registry::standard(), content);
    scene.npc("crier", 0.0, 0.0);
    let bark = |event| if let Event::Bark(bark) = event { Some(bark) } else { None };
    let barks: Vec<Bark> = scene.run(10.0).into_iter().filter_map(bark).collect();
    assert!(barks.len() >= 8 && barks.windows(2).all(|pair| pair[0].text != pair[1].text));
    assert!(
        barks.iter().all(|bark| ["Hear ye!", "Oyez!"].contains(&&*bark.text) && bark.tag == "news" && !bark.generated)
    );
}
