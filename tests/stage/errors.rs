//! Calls that a stage refuses, and the errors that they give.

use crate::scene::*;
use greenroom::actions::{MoveTo, Say, Wait};
use greenroom::glam::Vec3;
use greenroom::*;

#[test]
fn a_bad_command_gives_a_clear_error_and_changes_nothing() {
    let mut scene = Scene::new();
    let [npc, gone] = [0.0, 5.0].map(|x| scene.npc("civilian", x, 0.0));
    let player = scene.player([0.0, 0.0, 3.0]);
    scene.despawn(gone).unwrap();
    let heir = scene.npc("civilian", 9.0, 0.0);
    assert_eq!(heir.index(), gone.index());
    scene.tick();

    let (before, nan) = (scene.state_hash().unwrap(), [f32::NAN, 0.0, 0.0]);
    let spawn = |npc| scene.spawn(npc).map(drop);
    let refusals = [
        (spawn(Npc::new("civillian")), "unknown archetype `civillian`: did you mean `civilian`?"),
        (spawn(Npc::new("civilian").faction("townfolk")), "did you mean `townsfolk`?"),
        (spawn(Npc::new("civilian").at([0.0, 50.0, 0.0])), "more than 2 m from the navmesh"),
        (spawn(Npc::new("civilian").at(nan)), "the position [NaN, 0, 0] must be finite"),
        (spawn(Npc::new("civilian").named("civilian-1")), "the name `civilian-1` is taken"),
        (spawn(Npc::new("civilian").named("\u{1b}[2J")), "control characters"),
        (scene.set_pose(player, nan, Vec3::Z), "the position [NaN, 0, 0] must be finite"),
        (scene.set_pose(player, Vec3::ZERO, nan), "the facing [NaN, 0, 0] must be finite"),
        (scene.set_pose(gone, Vec3::ZERO, Vec3::Z), "entity 1v0 doesn't exist"),
        (scene.despawn(gone), "entity 1v0 doesn't exist"),
        (scene.view(gone).map(drop), "entity 1v0 doesn't exist"),
        (scene.aim(gone, Ray::new(Vec3::ZERO, Vec3::Z)).map(drop), "entity 1v0 doesn't exist"),
        (scene.aim(player, Ray::new(Vec3::ZERO, Vec3::ZERO)).map(drop), "points nowhere"),
        (scene.set_size(player, Size::new(0.0, 1.0, 1.0)), "must be above 0"),
        (scene.set_fact(npc, "helth", 0.5), "did you mean `health`?"),
        (scene.set_fact(npc, "health", true), "the fact `health` is a number, not a flag"),
        (scene.set_fact(npc, "health", f32::NAN), "can't be NaN"),
        (scene.stimulate(npc, Stimulus::new("damgae")), "did you mean `damage`?"),
        (scene.stimulate(Address::within(Vec3::ZERO, -1.0), Stimulus::new("sound")), "the radius -1"),
        (scene.tell(npc, &Note(1)), "unknown message `note`"),
        (scene.order(player, Wait::new(1.0)), "`player-1` is not a living NPC"),
        (scene.order(npc, Wait::new(-1.0)), "`seconds` is -1"),
        (scene.order(npc, MoveTo::new(nan)), "NaN or infinity"),
        (scene.order(npc, Say::new("startle")), "did you mean `startled`?"),
        (scene.find("civilian-2").map(drop), "unknown entity `civilian-2`"),
        (scene.builder().threads(0).build().map(drop), "`threads` is 0"),
    ];
    for (refusal, expected) in refusals {
        let message = refusal.expect_err(expected).to_string();
        assert!(message.contains(expected), "{message}");
    }
    for dt in [f32::NAN, -1.0, f32::INFINITY] {
        assert!(scene.step(dt).unwrap_err().to_string().starts_with("dt is"));
    }
    assert_eq!(scene.state_hash().unwrap(), before);
    assert_eq!(reflexes(&scene.hold_aim(player, npc, 0.1)).len(), 1);
}

#[test]
fn a_damaged_save_is_refused_with_its_file_and_the_cause() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), Scene::new().save().unwrap().to_bytes().unwrap());
    let file = folder.path().join("slot.sav");
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 8], &bytes[at + 1..]].concat();
    for (content, cause) in [
        (bytes[..bytes.len() - 1].to_vec(), "damaged or cut short"),
        (bytes[..18].to_vec(), "damaged or cut short"),
        (changed(60), "damaged or cut short"),
        (changed(16), "has format 10, and this Greenroom reads up to 2"),
        (bytes[..5].to_vec(), "damaged or cut short"),
        (Vec::new(), "damaged or cut short"),
        (b"slot = 1".to_vec(), "not a Greenroom save"),
    ] {
        std::fs::write(&file, content).unwrap();
        let message = Save::read(&file).unwrap_err().to_string();
        assert!(message.contains("slot.sav: ") && message.contains(cause), "{message}");
    }
    std::fs::write(&file, bytes).unwrap();
    assert!(Recording::read(&file).unwrap_err().to_string().ends_with("it is a save, not a recording"));
}
