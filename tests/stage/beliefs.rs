//! What content reads of others is what the NPC has perceived or been told.

use crate::scene::*;
use greenroom::glam::{Vec3, vec3};
use greenroom::*;

const WATCH: &str = "
    facts = { lit = true, stealing = false, believed = false, known = false }
    factions = { thieves = {}, watch = { hostile = ['thieves'] } }
    occurrences.theft.deed = { opinion = -0.5 }
    objects.lamp = { light = { radius = 3, switch = 'lit' }, offers = ['lamp'], range = 40 }
    action_sets.lamp = [{ name = 'relight', if = 'not target.lit', do.sequence = [
        { action = 'move_to', gait = 'run' },
        { action = 'set_fact', fact = 'target.lit', value = true },
    ] }]
    archetypes.guard = { faction = 'watch', tactics = 'none', reflexes = [] }
";

/// A hall, a shut room beside it at x > 10, and a shut storey above both.
fn house() -> Level {
    let floor = Geometry::new("house").floor([-10.0, 0.0, -10.0], 40.0, 20.0);
    let walls = floor.block([10.0, 0.0, -10.0], [10.3, 3.0, 10.0]).block([-10.0, 3.0, -10.0], [30.0, 3.3, 10.0]);
    Level::bake(walls, &BakeSettings::default()).unwrap()
}

#[test]
fn a_lamp_that_goes_out_is_relit_only_by_one_who_sees_it() {
    let content = format!("{WATCH}archetypes.keeper = {{ extends = 'guard', brain.utility = [] }}");
    for (height, is_chosen) in [(0.0, true), (3.3, false)] {
        let mut scene = Scene::on(house(), &content);
        let lamp = scene.add(Entity::object("lamp").at([0.0, 0.0, 6.0])).unwrap();
        scene.spawn(Npc::new("keeper").at([0.0, height, 0.0])).unwrap();
        scene.run(1.0);
        scene.set_fact(lamp, "lit", false).unwrap();
        assert_eq!(action_log(&scene.run(4.0)).contains(&"+move_to".to_owned()), is_chosen);
        assert_eq!(scene.snapshot().fact(lamp, FactKey::new("lit")) > 0.0, is_chosen);
    }
}

#[test]
fn an_enemys_facts_are_as_last_seen_unless_content_asks_for_the_truth() {
    let brain = "brain.reactive_selector = [
        { if = ['enemy.stealing', 'not believed'], action = 'set_fact', fact = 'believed', value = true },
        { if = ['truth.enemy.stealing', 'not known'], action = 'set_fact', fact = 'known', value = true },
        { wait = 0.1 },
    ]";
    let mut scene = Scene::on(house(), &format!("{WATCH}[archetypes.seer]\nextends = 'guard'\n{brain}"));
    let guard = scene.npc("seer", 0.0, 0.0);
    let thief = scene.add(Entity::player().faction("thieves").at([0.0, 0.0, 5.0])).unwrap();
    let after_a_second_at = |scene: &mut Scene, at: [f32; 3]| {
        scene.set_pose(thief, at, Vec3::Z).unwrap();
        scene.run(1.0);
        ["believed", "known"].map(|fact| scene.snapshot().fact(guard, FactKey::new(fact)) > 0.0)
    };
    scene.run(1.0);
    assert_eq!(after_a_second_at(&mut scene, [20.0, 0.0, 5.0]), [false, false]);
    scene.set_fact(thief, "stealing", true).unwrap();
    scene.tick();
    scene.save_and_load();
    assert_eq!(after_a_second_at(&mut scene, [20.0, 0.0, 5.0]), [false, true]);
    assert_eq!(after_a_second_at(&mut scene, [0.0, 0.0, 5.0]), [true, true]);
}

#[test]
fn a_sighting_goes_by_voice_to_allies_in_earshot_and_by_radio_through_walls_after_its_delay() {
    let told = |sharing: &str| {
        let content =
            format!("{WATCH}archetypes.scout = {{ extends = 'guard', sharing = {{ delay = 1, {sharing} }} }}");
        let mut scene = Scene::on(house(), &content);
        scene.npc("scout", 0.0, 0.0);
        let places = [("guard", -5.0), ("guard", 25.0), ("statue", -4.0)];
        let hearers = places.map(|(kind, x)| scene.spawn(Npc::new(kind).at([x, 0.0, -5.0]).facing(-Vec3::Z)).unwrap());
        let thief = scene.add(Entity::player().faction("thieves").at([0.0, 0.0, 5.0])).unwrap();
        [1.0, 1.0].map(|seconds| {
            scene.run(seconds);
            hearers.map(|npc| scene.view(npc).unwrap().enemy == Some(thief))
        })
    };
    assert_eq!(told("range = 15"), [[false; 3], [true, false, false]]);
    assert_eq!(told("range = 40, radio = true"), [[false; 3], [true, true, false]]);
    assert_eq!(told("range = 0"), [[false; 3]; 2]);
}

/// Two players and a lamp are seen in the hall. They then leave for places that nobody can perceive, and what happens
/// there depends on `hidden`. Returns all that the guards do.
fn conduct(level: &Level, seed: u64, hidden: u64) -> Vec<(Vec<Event>, Vec<Body>)> {
    let content = format!(
        "{WATCH}
        action_sets.duty = [
            {{ name = 'arrest', for_each = 'seen', if = 'target.stealing', priority = 3, do = {{ action = 'move_to', gait = 'run' }} }},
            {{ name = 'mourn', for_each = 'corpses', priority = 2, do = {{ action = 'move_to' }} }},
            {{ name = 'shun', for_each = 'seen', if = 'opinion < 0', priority = 2, do = {{ action = 'flee', from = 'target' }} }},
            {{ name = 'greet', for_each = 'seen', cooldown = 3, considerations = [{{ input = 'distance', range = [0, 40], invert = true }}], do = {{ timeout = 2, action = 'move_to' }} }},
        ]
        [archetypes.believer]
        extends = 'guard'
        # With fewer rays than there are bodies, one that is hidden can put off the look at another.
        sight.rays = 8
        brain.reactive_selector = [
            {{ if = ['enemy', 'enemy.health < 0.5'], action = 'flee', from = 'enemy' }},
            {{ if = 'enemy', action = 'move_to', to = 'enemy', timeout = 1, cooldown = 2 }},
            {{ action = 'investigate', at = 'noise' }},
            {{ utility = 'duty' }},
            {{ action = 'wander', radius = 5 }},
        ]"
    );
    let mut scene = Scene::on(level.clone(), &content);
    let mut shown = Rng::new(seed, "beliefs", "shown");
    let mut secret = Rng::new(hidden, "beliefs", "hidden");
    let guards = [-3.0, 0.0, 3.0].map(|x| scene.npc("believer", x, shown.between(-8.0, -2.0)));
    let mut in_the_hall = || vec3(shown.between(-5.0, 5.0), 0.0, shown.between(3.0, 8.0));
    let others = [Entity::player().faction("thieves"), Entity::player(), Entity::object("lamp")]
        .map(|entity| scene.add(entity.at(in_the_hall())).unwrap());
    let mut log = Vec::new();
    for frame in 0..900 {
        let mut somewhere = || vec3(secret.between(18.0, 29.0), [0.0, 3.3][secret.index(2)], secret.between(-9.0, 9.0));
        match frame {
            ..90 => {}
            90 => others.iter().for_each(|id| scene.set_pose(*id, somewhere(), Vec3::Z).unwrap()),
            _ if frame % 20 != 0 => {}
            _ => {
                let (place, who) = (somewhere(), others[secret.index(others.len())]);
                let done = match secret.index(7) {
                    0 => scene.set_pose(who, place, Vec3::X),
                    1 => scene.set_fact(who, ["stealing", "weapon_drawn", "attacking"][secret.index(3)], true),
                    2 => scene.set_fact(who, "health", 0.1),
                    3 => scene.set_fact(who, "lit", false),
                    4 => scene.raise(Occurrence::new("theft").instigator(who)),
                    5 => scene.stimulate(Address::within(place, 5.0), Stimulus::new("gunshot").from(who)),
                    _ if who == others[2] || scene.body(who).kind == BodyKind::Corpse => Ok(()),
                    _ => scene.kill(who),
                };
                done.unwrap();
            }
        }
        let is_of_a_guard = |event: &Event| matches!(event, Event::ActionStarted { .. } | Event::ActionEnded { .. });
        let events = scene.tick().into_iter().filter(is_of_a_guard).collect();
        log.push((events, guards.map(|id| scene.body(id)).to_vec()));
    }
    log
}

#[test]
fn what_nobody_could_perceive_changes_nothing_that_npcs_do_from_their_beliefs() {
    let level = house();
    for seed in 0..12 {
        let [one, other] = [100, 200].map(|hidden| conduct(&level, seed, hidden + seed));
        assert!(one[90..].iter().map(|(events, _)| events.len()).sum::<usize>() > 10, "seed {seed}: they do nothing");
        for (frame, (one, other)) in one.iter().zip(&other).enumerate() {
            assert_eq!(one, other, "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn a_games_own_names_keep_their_meaning_where_a_standard_name_is_the_same() {
    let content = "facts = { light = 0, opinion = 0, wakefulness = 1 }
        archetypes.reader.brain = { if = ['light > 0.5', 'opinion > 2'], action = 'set_fact', fact = 'wakefulness', value = 7 }";
    let mut scene = Scene::on(house(), content);
    let npc = scene.spawn(Npc::new("reader").fact("light", 1.0).fact("opinion", 3.0)).unwrap();
    scene.run(0.5);
    assert_eq!(scene.snapshot().fact(npc, FactKey::new("wakefulness")), 7.0);
}
