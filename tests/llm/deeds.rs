//! What a model is told of the deeds that an NPC knows of.

use crate::game::*;
use crate::puppet::{Puppet, is_reply, prompt};
use greenroom::glam::Vec3;
use greenroom::*;

const VILLAGE: &str = r#"
    [archetypes.host]
    faction = "townsfolk"
    persona = "villager"
    tactics = "none"
    gossip.every = 1

    [personas.villager]
    description = "a villager"
    barks = { reply = ["I couldn't say."], saw = ["I saw {doer} do it."], heard = ["{teller} says it was {doer}."] }

    [occurrences.theft.deed]
    words = "{doer} stole a purse from {victim}"
    keywords = ["thief", "robbed"]
    bark = "saw"
    hearsay_bark = "heard"
"#;

/// Rook robs Ann. Returns a witness, one whom the witness has told, and one who knows nothing.
pub fn after_a_theft(worker: impl Into<Option<LlmWorker>>) -> (Game, [EntityId; 3]) {
    let mut game = Game::with(worker, VILLAGE);
    game.send(Command::Add(Entity::player().named("Rook").at([26.0, 0.0, 0.0])));
    for (name, x, facing) in [("Ann", 27.0, Vec3::X), ("Wil", 20.0, Vec3::X), ("Sam", 18.0, -Vec3::X)] {
        game.send(Command::Spawn(Npc::new("host").named(name).at([x, 0.0, 0.0]).facing(facing)));
    }
    game.run(1.0);
    let [thief, victim, witness, hearer] = ["Rook", "Ann", "Wil", "Sam"].map(|name| game.stage.find(name).unwrap());
    game.send(Command::Raise(Occurrence::new("theft").instigator(thief).target(victim)));
    game.run(5.0);
    game.send(Command::Despawn(thief));
    game.run(30.0);
    let ignorant = game.npc;
    (game, [witness, hearer, ignorant])
}

/// Has the player walk up to an NPC and ask, and returns the sentences of the reply.
pub fn ask(game: &mut Game, npc: EntityId, words: &str) -> Vec<String> {
    let position = game.stage.snapshot().body(npc).unwrap().position + Vec3::Z;
    game.send(Command::SetPose { entity: game.player, position, facing: -Vec3::Z });
    game.step(0.05);
    let before = game.replies();
    game.npc = npc;
    game.say(words);
    let replies = game.await_replies(before.iter().filter(|it| *it == ".").count() + 1);
    game.send(Command::EndTalk(game.player));
    game.step(0.05);
    replies[before.len()..replies.len() - 1].to_vec()
}

#[test]
fn prompts_hold_first_hand_second_hand_and_no_knowledge_and_the_hash_is_as_with_no_model() {
    let puppet = Puppet::talking("Quite so.", "none");
    let (mut game, npcs) = after_a_theft(LlmWorker::new(puppet.clone()));
    let [first_hand, second_hand, none] = npcs.map(|npc| {
        ask(&mut game, npc, "Who is the thief?");
        prompt(&puppet.asked().into_iter().rfind(is_reply).unwrap())
    });
    assert!(first_hand.contains("You saw with your own eyes that Rook stole a purse from Ann today."), "{first_hand}");
    assert!(
        second_hand.contains("Wil told you that Rook stole a purse from Ann today. You did not see"),
        "{second_hand}"
    );
    assert!(!second_hand.contains("own eyes") && !none.contains("Rook") && !none.contains("purse"), "{none}");
    game.assert_same_as_with_no_model();
}

#[test]
fn with_no_model_canned_lines_say_the_same() {
    let (mut game, npcs) = after_a_theft(None);
    let answers = npcs.map(|npc| ask(&mut game, npc, "Who robbed her?").concat());
    assert_eq!(answers, ["I saw Rook do it.", "Wil says it was Rook.", "I couldn't say."]);
    assert_eq!(ask(&mut game, npcs[0], "Is it far to the inn?"), ["I couldn't say."]);
}

#[test]
fn an_earlier_talk_with_that_player_is_in_the_prompt_after_a_save() {
    let puppet = Puppet::talking("Quite so.", "none");
    let (mut game, [witness, hearer, _]) = after_a_theft(LlmWorker::new(puppet.clone()));
    ask(&mut game, witness, "My name is Ada.");
    game.run(120.0);
    game.save_and_load(LlmWorker::new(puppet.clone()));
    let [again, other] = [witness, hearer].map(|npc| {
        ask(&mut game, npc, "Who am I?");
        prompt(&puppet.asked().into_iter().rfind(is_reply).unwrap())
    });
    assert!(again.ends_with("user: My name is Ada.\nassistant: Quite so.\nuser: Who am I?\n"), "{again}");
    assert!(again.contains("Rook stole") && !other.contains("Ada"), "{again}{other}");
}
