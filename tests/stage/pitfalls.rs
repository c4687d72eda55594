//! Ordinary content in awkward moments, where an NPC could freeze, thrash or lose something.

use crate::scene::*;
use greenroom::*;

const PATROL: &str = "{ action = 'patrol', route = [[0, 0, -30], [40, 0, -30]] }";

fn content(brain: &str, more: &str) -> String {
    let facts = "[facts]\ngo = true\nn = 0\nleader = {}\npawns = []";
    format!("{facts}\n[archetypes.it]\nextends = 'statue'\nreflexes = []\nbrain = {brain}\n{more}")
        .replace("PATROL", PATROL)
}

fn doing(brain: &str, more: &str) -> (Scene, EntityId) {
    let mut registry = Registry::standard();
    registry.verb("boom", |_| std::panic::resume_unwind(Box::new("planned")));
    let scene = Scene::with(&registry, &content(brain, more));
    let npc = scene.npc("it", 0.0, -30.0);
    (scene, npc)
}

fn count(events: &[Event], entry: &str) -> usize {
    action_log(events).iter().filter(|other| *other == entry).count()
}

#[test]
fn what_cannot_start_or_is_cooling_does_not_keep_breaking_into_a_patrol() {
    let investigate = "{ priority = 2, do = { action = 'investigate', timeout = 20 } }";
    for (brain, starts) in [
        ("{ reactive_selector = [{ action = 'say', tag = 'flee', cooldown = 3 }, PATROL] }", 2),
        ("{ reactive_selector = [{ action = 'investigate', retry = 2 }, PATROL] }", 1),
        ("{ utility = 's' }", 1),
    ] {
        let (mut scene, npc) = doing(brain, &format!("[action_sets]\ns = [{investigate}, {{ do = PATROL }}]"));
        assert_eq!(count(&scene.run(5.0), "+patrol"), starts, "{brain}");
        assert!(scene.body(npc).position.x > 1.0, "{brain}");
    }
}

#[test]
fn a_move_towards_a_ledge_goes_beneath_it_and_then_fails() {
    let (mut scene, npc) =
        doing("{ sequence = [{ action = 'move_to', to = [5, 4, -30], optional = true }, { wait = 99 }] }", "");
    assert_eq!(action_log(&scene.run(5.0)), ["+move_to", "-move_to Failed"]);
    assert!((scene.body(npc).position.x - 5.0).abs() < 0.01);
}

#[test]
fn a_repeated_uninterruptible_action_can_be_stopped_between_its_runs() {
    let swings = "repeat = 'forever', do = { action = 'wait', seconds = 0.5, interruptible = false }";
    for brain in [&format!("{{ while = 'go', {swings} }}"), "{ utility = 's' }"] {
        let (mut scene, npc) =
            doing(brain, &format!("[action_sets]\ns = [{{ name = 'a', if = 'go', do = {{ {swings} }} }}]"));
        scene.run(0.7);
        scene.set_fact(npc, "go", false).unwrap();
        assert_eq!(action_log(&scene.run(5.0)), ["-wait Succeeded"]);
    }
}

#[test]
fn an_uninterruptible_action_does_not_blind_a_parallel_siblings_guard() {
    let (mut scene, npc) = doing(
        "{ parallel = [{ wait = 99, interruptible = false }, { while = 'go', optional = true, do = 'wander' }] }",
        "",
    );
    scene.run(0.5);
    scene.set_fact(npc, "go", false).unwrap();
    assert_eq!(action_log(&scene.run(0.5)), ["-wander Cancelled"]);
}

#[test]
fn slots_that_are_out_of_reach_or_behind_a_wall_are_not_wanted() {
    let objects =
        "[objects]\nbed = { offers = ['sleep'], slots = [[0, 0, 0]] }\nquarry.ring = { slots = 4, radius = 2 }";
    let (mut scene, npc) = doing(
        "{ utility = 's' }",
        &format!(
            "{objects}\n[action_sets]\nsleep = [{{ do = 'use_object', priority = 2 }}]\ns = [{{ do = 'wander' }}]"
        ),
    );
    scene.add(Entity::object("bed").at([0.0, 5.0, -30.0])).unwrap();
    assert_eq!(action_log(&scene.run(5.0)), ["+wander"]);
    let player = scene.add(Entity::player().at([25.0, 0.0, -0.5]).fact("smart_object", "quarry")).unwrap();
    scene.set_pose(npc, [25.0, 0.0, 3.0], [0.0; 3]).unwrap();
    scene.order(npc, Node::action("use_object").with("object", Reference::from(player)).with("gait", "run")).unwrap();
    scene.time_until(20.0, |event| matches!(event, Event::Using { .. })).unwrap();
    assert!(scene.body(npc).position.z < 0.0);
}

#[test]
fn a_cooldown_that_was_running_in_a_save_does_not_outlive_its_tree() {
    let brain = |timeout| format!("{{ cooldown = 1, action = 'wander', timeout = {timeout} }}");
    let (mut scene, _) = doing(&brain(5), "");
    scene.run(1.0);
    let (mut patched, _) = doing(&brain(4), "");
    patched.stage = patched.builder().load(&scene.save().unwrap()).unwrap();
    assert_eq!(action_log(&patched.run(2.0)), ["-wander Reloaded", "+wander"]);
}

#[test]
fn a_patrol_goes_on_after_a_parallel_sibling_has_borrowed_the_legs() {
    for within in [0, 2] {
        let errand =
            format!("{{ sequence = [{{ wait = 1 }}, {{ action = 'move_to', to = [0, 0, -36], within = {within} }}] }}");
        let (mut scene, npc) = doing(&format!("{{ parallel = [PATROL, {errand}] }}"), "");
        assert_eq!(action_log(&scene.run(20.0)), ["+patrol", "+move_to", "-move_to Succeeded"]);
        assert!(scene.body(npc).position.x > 15.0 && scene.view(npc).unwrap().state == AgentState::Patrolling);
    }
}

#[test]
fn a_patrol_turns_back_at_a_run_of_unreachable_points() {
    let route = "[[0, 0, -30], [2, 0, -30], [500, 0, 0], [510, 0, 0], [520, 0, 0]]";
    let (mut scene, _) = doing(&format!("{{ action = 'patrol', order = 'back_and_forth', route = {route} }}"), "");
    assert_eq!(action_log(&scene.run(10.0)), ["+patrol"]);
}

#[test]
fn a_utility_action_ends_when_its_fetcher_loses_the_target_or_its_condition_fails() {
    let (mut scene, _) =
        doing("{ utility = 's' }", "[action_sets]\ns = [{ for_each = 'friends', range = 10, do = 'follow' }]");
    let friend = scene.npc("statue", 5.0, -30.0);
    scene.run(1.0);
    scene.kill(friend).unwrap();
    assert_eq!(action_log(&scene.run(1.0)), ["-follow Cancelled"]);
    for yields_to in ["higher_priority", "none"] {
        let (mut scene, npc) = doing(
            "{ utility = 's' }",
            &format!("[action_sets]\ns = [{{ if = 'go', yields_to = '{yields_to}', do = 'wander' }}]"),
        );
        scene.run(1.0);
        scene.set_fact(npc, "go", false).unwrap();
        assert_eq!(action_log(&scene.run(1.0)), ["-wander Cancelled"]);
    }
}

#[test]
fn every_addition_to_a_fact_counts() {
    let add = "{ action = 'set_fact', fact = 'world.n', add = 1 }";
    let (mut scene, _) = doing(&format!("{{ sequence = [{add}, {add}, {{ wait = 99 }}] }}"), "");
    (1..100).for_each(|at| _ = scene.npc("it", at as f32 / 2.0, -40.0));
    scene.run(0.1);
    assert_eq!(scene.snapshot().fact(Subject::World, FactKey::new("n")), 200.0);
}

#[test]
fn an_input_is_asked_of_what_its_brackets_name() {
    let (mut scene, npc) =
        doing("{ if = ['is_dead(leader)', 'distance_to(leader) > 6', 'distance_to(home) < 1'], do = 'wander' }", "");
    let leader = scene.player([7.0, 0.0, -30.0]);
    scene.set_fact(npc, "leader", leader).unwrap();
    assert_eq!(count(&scene.run(1.0), "+wander"), 0);
    scene.kill(leader).unwrap();
    assert_eq!(count(&scene.run(1.0), "+wander"), 1);
}

#[test]
fn a_friends_gunshot_makes_no_enemy_and_a_strangers_does() {
    let (mut scene, npc) = doing("'wander'", "");
    for (shooter, is_enemy) in [(scene.npc("statue", 3.0, -35.0), false), (scene.player([-3.0, 0.0, -35.0]), true)] {
        scene.stimulate(npc, Stimulus::new("gunshot").from(shooter)).unwrap();
        scene.run(0.2);
        assert_eq!(scene.view(npc).unwrap().enemy, is_enemy.then_some(shooter));
    }
}

fn boss(scene: &Scene, pawn: EntityId) -> EntityId {
    scene.spawn(Npc::new("boss").named("boss").fact("pawns", vec![pawn])).unwrap()
}

#[test]
fn a_parked_pawn_is_not_waited_for_and_a_killed_controller_is_gone() {
    let (mut scene, pawn) = doing(
        "'boom'",
        "[trees]\na = 'wander'\n[archetypes.boss]\nbody = false\nbrain = { action = 'command', pawns = 'pawns', tree = 'a' }",
    );
    scene.run(1.0);
    let first = boss(&scene, pawn);
    assert_eq!(action_log(&scene.run(0.1)), ["+command", "-command Failed"]);
    scene.kill(first).unwrap();
    assert_ne!(boss(&scene, pawn), first);
}

/// Saves now, and checks that a stage loaded into the content in force goes on just as this one does.
fn assert_a_save_goes_on_the_same(scene: &mut Scene) {
    let mut loaded = Scene::of(scene.content());
    loaded.stage = loaded.builder().load(&scene.save().unwrap()).unwrap();
    assert_eq!(loaded.state_hash().unwrap(), scene.state_hash().unwrap());
    assert_eq!((loaded.run(5.0), loaded.state_hash().unwrap()), (scene.run(5.0), scene.state_hash().unwrap()));
}

#[test]
fn a_save_is_exact_while_a_withdrawn_assignment_runs_on() {
    for next in ["{ wait = 99 }", "{ action = 'command', pawns = 'pawns', tree = 'b' }"] {
        let trees = "[trees]\na = { interruptible = false, action = 'wait', seconds = 5 }\nb = 'wander'";
        let brain =
            format!("brain.selector = [{{ action = 'command', pawns = 'pawns', tree = 'a', timeout = 1 }}, {next}]");
        let (mut scene, pawn) = doing("{ wait = 99 }", &format!("{trees}\n[archetypes.boss]\nbody = false\n{brain}"));
        boss(&scene, pawn);
        scene.run(2.0);
        assert_a_save_goes_on_the_same(&mut scene);
    }
}

#[test]
fn a_save_is_exact_after_a_reload_that_reorders_a_set_or_comes_in_a_reflex() {
    let [a, b] = ["a", "b"].map(|name| format!("{{ name = '{name}', do = {{ cooldown = 1, wait = 1 }} }}"));
    let text = |set: &str, seconds| {
        format!(
            "{CAST}\n[action_sets]\ns = [{set}]\n[archetypes.it]\ntactics = 'none'\nbrain.sequence = [{{ utility = 's' }}, {{ wait = {seconds} }}]"
        )
    };
    for (new, is_startled) in [(text(&format!("{b}, {a}"), 0), false), (text(&a, 1), true)] {
        let mut scene = Scene::of(Content::parse("a", &text(&format!("{a}, {b}"), 0), &Registry::standard()).unwrap());
        let (npc, player) = (scene.npc("it", 0.0, 0.0), scene.player([0.0, 0.0, 3.0]));
        scene.run(0.3);
        scene.hold_aim(player, npc, if is_startled { 0.1 } else { 0.0 });
        scene.reload(Sources::default().text("a", &new)).unwrap();
        scene.tick();
        assert_a_save_goes_on_the_same(&mut scene);
    }
}

#[test]
fn a_reload_cannot_change_the_kind_of_a_fact() {
    let (scene, _) = doing("'wander'", "");
    let refusal = scene.reload(
        Sources::default().text("a", &format!("{CAST}\n{}", content("'wander'", "").replace("go = true", "go = 1"))),
    );
    assert!(refusal.unwrap_err().to_string().contains("`go` is now of another kind"));
}
