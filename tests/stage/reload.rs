//! Replacing the content under running NPCs.

use crate::scene::*;
use greenroom::*;
use std::fs;

fn text(seconds: u32) -> String {
    format!(
        "archetypes.changing.brain.tree = 'outer'
        archetypes.steady.brain.sequence = [{{ action = 'wait', seconds = 50 }}]
        trees.outer.sequence = [{{ utility = 'set' }}]
        action_sets.set = [{{ do = {{ action = 'wait', seconds = {seconds} }} }}]"
    )
}

fn sources(text: &str) -> Sources {
    Sources::default().text("npcs.toml", text)
}

fn running() -> Scene {
    let mut scene = Scene::of(Content::new(&sources(&text(50)), &Registry::standard()).unwrap());
    scene.npc("changing", 0.0, 0.0);
    scene.npc("steady", 5.0, 0.0);
    scene.run(1.0);
    scene
}

#[test]
fn only_the_npc_whose_tree_changed_starts_again() {
    let mut scene = running();
    scene.reload(sources(&format!("# Nothing new.\n{}", text(50)))).unwrap();
    assert!(action_log(&scene.run(1.0)).is_empty());
    scene.reload(sources(&format!("{}\narchetypes.newcomer = {{}}", text(1)))).unwrap();
    scene.npc("newcomer", 9.0, 0.0);
    assert_eq!(action_log(&scene.run(1.1)), ["-wait Reloaded", "+wait", "-wait Succeeded"]);
}

#[test]
fn tuning_and_attitudes_reach_running_npcs() {
    let content = |speed, side| {
        format!(
            "archetypes.it = {{ movement.walk_speed = {speed}, brain = {{ action = 'move_to', to = [-60, 0, -30] }} }}\nfactions.gang.{side} = ['townsfolk']"
        )
    };
    let mut scene = Scene::of(Content::new(&sources(&content(1, "hostile")), &Registry::standard()).unwrap());
    let npc = scene.npc("it", 0.0, -30.0);
    scene.run(1.0);
    assert!((scene.body(npc).velocity.x + 1.0).abs() < 0.01);
    scene.reload(sources(&content(5, "friendly"))).unwrap();
    assert!(action_log(&scene.run(1.0)).is_empty() && (scene.body(npc).velocity.x + 5.0).abs() < 0.01);
    let (world, find) = (scene.snapshot(), |name| scene.snapshot().factions().find(name).unwrap());
    assert_eq!(world.factions().attitude(find("gang"), find("townsfolk")), Attitude::Friendly);
}

#[test]
fn content_cut_off_at_any_byte_is_refused_or_harmless() {
    let (mut scene, whole) = (running(), text(50));
    for cut in 0..whole.len() {
        assert!(scene.reload(sources(&whole[..cut])).is_err(), "{}", &whole[..cut]);
    }
    assert!(
        scene
            .reload(sources(""))
            .unwrap_err()
            .to_string()
            .contains("no archetype `changing`, which `changing-1` still is")
    );
    assert!(action_log(&scene.run(1.0)).is_empty());
}

#[test]
fn a_reload_is_recorded_and_can_wait_in_a_save() {
    let mut scene = running();
    scene.start_recording().unwrap();
    scene.run(0.5);
    scene.reload(sources(&text(1))).unwrap();
    let mut loaded =
        scene.builder().load(&Save::from_bytes(&scene.save().unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    scene.run(2.0);
    (0..120).for_each(|_| drop(loaded.step(DT).unwrap()));
    let recording = scene.finish_recording().unwrap();
    let replayed = scene.builder().replay(recording).unwrap().finish().unwrap();
    assert_eq!([loaded.state_hash().unwrap(), replayed.state_hash().unwrap()], [scene.state_hash().unwrap(); 2]);
}

#[test]
fn a_save_loads_into_a_changed_tree_and_its_old_action_gets_its_stop() {
    let save = running().save().unwrap();
    let mut scene = Scene::of(
        Content::new(&sources(&text(50).replace("outer.sequence", "outer.selector")), &Registry::standard()).unwrap(),
    );
    scene.stage = scene.builder().load(&save).unwrap();
    assert_eq!(action_log(&scene.tick()), ["-wait Reloaded", "+wait"]);
}

#[test]
fn a_watcher_reloads_a_changed_file_and_says_why_it_keeps_the_old_content() {
    let (mut scene, folder) = (running(), tempfile::tempdir().unwrap());
    let write = |text: &str| {
        fs::write(folder.path().join(".saving"), text).unwrap();
        fs::rename(folder.path().join(".saving"), folder.path().join("npcs.toml")).unwrap();
    };
    write(&text(50));
    let watcher = scene.watch(folder.path()).unwrap();
    for (broken, why) in
        [(text(1).replace("seconds = 1", "secnds = 1"), "npcs.toml:4:"), (String::new(), "it is empty now")]
    {
        write(&broken);
        let refusal = watcher.wait(PATIENCE).unwrap().unwrap_err().to_string();
        assert!(refusal.contains(why) && action_log(&scene.tick()).is_empty(), "{refusal}");
    }
    write(&text(1));
    watcher.wait(PATIENCE).unwrap().unwrap();
    assert_eq!(action_log(&scene.tick()), ["-wait Reloaded", "+wait"]);
}
