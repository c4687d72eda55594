//! Reflexes: how an NPC answers a threat at once.

use crate::scene::*;
use greenroom::glam::Vec3;
use greenroom::*;
use std::collections::BTreeSet;

fn duel(archetype: &str, content: &str) -> (Scene, EntityId, EntityId) {
    let mut scene = Scene::with(&Registry::standard(), content);
    let (npc, player) = (scene.npc(archetype, 0.0, 0.0), scene.player([0.0, 0.0, 4.0]));
    scene.tick();
    (scene, npc, player)
}

#[test]
fn direct_aim_gives_hands_up_at_once_and_again_after_release_and_cooldown() {
    let (mut scene, npc, player) = duel("meek", "[archetypes.meek]\nreflexes = ['RaiseHands_High']");
    let reactions = scene.reactions();
    assert_eq!(scene.aim_at(player, npc), Some(npc));
    let [first] = &reactions.try_iter().collect::<Vec<_>>()[..] else { panic!("one reaction, before any step") };
    assert_eq!((first.npc, first.variant.as_str(), first.threat), (npc, "RaiseHands_High", Some(player)));
    assert_eq!((first.gaze, first.blend_time), (scene.body(player).eye(), 0.1));
    assert!((0.77..=0.93).contains(&first.params.get("hand_height").unwrap()));

    assert_eq!(
        reflexes(&scene.hold_aim(player, npc, 3.0)),
        std::slice::from_ref(first),
        "a held aim doesn't restart the pose"
    );
    assert_eq!(scene.view(npc).unwrap().tactic, Some(Tactic::Comply));
    scene.run(0.5);
    assert_eq!(reflexes(&scene.hold_aim(player, npc, 0.1)).len(), 1);
}

#[test]
fn two_npcs_show_different_variants_and_parameters_and_never_repeat_one() {
    let mut scene = Scene::new();
    let (player, npcs) = (scene.player([0.0, 0.0, 4.0]), [-2.0, 2.0].map(|x| scene.npc("statue", x, 0.0)));
    let mut all = Vec::new();
    for _ in 0..15 {
        all.extend(reflexes(&scene.run(0.6)));
        npcs.iter().for_each(|&npc| assert_eq!(scene.aim_at(player, npc), Some(npc)));
    }
    all.extend(reflexes(&scene.tick()));
    let [left, right] = npcs.map(|npc| all.iter().filter(|r| r.npc == npc).map(|r| &r.variant).collect::<Vec<_>>());
    assert!(left.len() == 15 && right.len() == 15 && left != right);
    assert!(left.windows(2).chain(right.windows(2)).all(|pair| pair[0] != pair[1]));
    assert!(left.contains(&&"RaiseHands_High".into()) && left.contains(&&"Flinch_StepBack".into()));
    assert_eq!(all.iter().map(|reaction| format!("{:?}", reaction.params)).collect::<BTreeSet<_>>().len(), 30);
}

#[test]
fn a_held_aim_signals_twice_a_second() {
    let (mut scene, npc, player) = duel("statue", "");
    let signals = scene.trace().subscribe(trace::Filter::about(npc).kinds(["threat_event"]));
    scene.hold_aim(player, npc, 1.9);
    let frames: Vec<u64> = signals.try_iter().map(|record| record.frame).collect();
    assert_eq!(frames, [1, 31, 61, 91]);
}

#[test]
fn aiming_anew_within_the_cooldown_does_nothing() {
    let (mut scene, npc, player) = duel("statue", "");
    // The last aim comes 0.3 s after a held one's signal, which is no reflex and starts no cooldown.
    for (pause, hold, expected) in [(0.0, DT, 1), (0.3, DT, 0), (0.3, 0.55, 1), (0.25, DT, 1)] {
        scene.run(pause);
        assert_eq!(reflexes(&scene.hold_aim(player, npc, hold)).len(), expected);
    }
}

#[test]
fn an_aim_passes_through_one_who_has_just_been_killed() {
    let (mut scene, npc, player) = duel("person", "");
    let behind = scene.npc("statue", 0.0, -2.0);
    scene.tick();
    scene.kill(npc).unwrap();
    assert_eq!(scene.aim_at(player, npc), Some(behind));
}

#[test]
fn the_aim_reaches_fifty_metres_stops_at_walls_and_takes_only_the_nearest() {
    let mut scene = Scene::new();
    let player = scene.player([0.0, 0.0, -60.0]);
    let [near, _far, _walled] = [(0.0, 10.0), (0.0, 12.0), (25.0, 3.0)].map(|(x, z)| scene.npc("statue", x, z));
    scene.tick();
    let aim = |x, z| scene.aim(player, Ray::new([x, 1.5, z], Vec3::Z)).unwrap();
    assert_eq!([aim(0.0, -41.0), aim(25.0, -3.0), aim(0.0, -40.0)], [None, None, Some(near)]);
    assert_eq!(reflexes(&scene.tick()).iter().map(|reaction| reaction.npc).collect::<Vec<_>>(), [near]);
}

#[test]
fn the_step_back_leads_away_and_stays_on_the_navmesh() {
    let leap =
        "[reflexes.Leap.params]\nstepback_m = { base = 2 }\n[archetypes.leaper]\nreflexes = ['Leap']\ntactics = 'none'";
    let mut scene = Scene::with(&Registry::standard(), leap);
    let [free, cornered] = [0.0, 25.0].map(|x| (scene.npc("leaper", x, 2.0), scene.player([x, 0.0, 6.0])));
    scene.tick();
    [free, cornered].iter().for_each(|&(npc, player)| _ = scene.aim_at(player, npc));
    scene.run(1.0);
    assert!(scene.body(free.0).position.length() < 0.01, "{:?}", scene.body(free.0));
    let position = scene.body(cornered.0).position;
    assert!((0.8..1.0).contains(&position.z) && FIELD.navmesh().nearest(position, 0.01).is_some(), "{position}");
}

#[test]
fn tactical_weights_shift_the_choice_of_variant() {
    let content = |weight| {
        format!(
            "[reflexes]\nMeek = {{ bias = {{ comply = 8 }} }}\nBold = {{}}\n\
             [tactics.fixed.comply]\ndo = {{ action = 'comply' }}\nweight = {weight}\n\
             [archetypes.subject]\nfaction = 'townsfolk'\nreflexes = ['Meek', 'Bold']\ntactics = 'fixed'"
        )
    };
    // The weights are 1 to 1, and then 9 to 1.
    for (weight, expected) in [(0, 170..230), (1, 340..380)] {
        let mut scene = Scene::with(&Registry::standard(), &content(weight));
        let (player, npcs) = (scene.player([0.0, 0.0, 5.0]), [(); 400].map(|()| scene.npc("subject", 0.0, 0.0)));
        scene.tick();
        npcs.iter().for_each(|&npc| scene.threaten(npc, Threat::new(player, Vec3::Z)).unwrap());
        let meek = reflexes(&scene.tick()).iter().filter(|reaction| reaction.variant == "Meek").count();
        assert!(expected.contains(&meek), "{meek}");
    }
}

#[test]
fn an_archetype_can_switch_off_its_reflexes_and_tactics() {
    let (mut scene, npc, player) = duel("zombie", "[archetypes.zombie]\nreflexes = []\ntactics = 'none'");
    let events = scene.hold_aim(player, npc, 1.0);
    assert!(matches!(events[..], [Event::Alarmed { of, .. }] if of == Some(player)), "{events:?}");
}

#[test]
fn a_reaction_is_in_a_frame_even_if_its_npc_leaves_first() {
    let (mut scene, npc, player) = duel("statue", "");
    scene.aim_at(player, npc);
    scene.despawn(npc).unwrap();
    assert_eq!(reflexes(&scene.tick()).len(), 1);
}

#[test]
fn latency_runs_until_the_game_has_the_reaction() {
    let (mut scene, npc, player) = duel("statue", "");
    let (reactions, before) = (scene.reactions(), std::time::Instant::now());
    scene.aim_at(player, npc);
    let sent = std::time::Instant::now();
    (0..20).for_each(|_| _ = scene.state_hash().unwrap());
    let (least, unclaimed) = (sent.elapsed(), scene.summary().reflex.count);
    assert_eq!((unclaimed, reactions.try_iter().count()), (0, 1));
    let most = before.elapsed();
    scene.tick();
    let latency = scene.summary().reflex;
    assert_eq!(latency.count, 1, "the frame doesn't count it again");
    assert!((least.as_secs_f64() * 1e3 - 0.001..=most.as_secs_f64() * 1e3 + 0.001).contains(&latency.p50_ms));
}
