//! All that a game can see of a stage, as lines of text. The release that wrote a fixture also wrote its census.

use greenroom::director::DirectorView;
use greenroom::*;
use std::collections::BTreeSet;

/// Lists what a game can see. It first runs a frame of no length, so that the snapshot shows the last frame's motions
/// and the talks have their words.
pub fn census(stage: &mut Stage) -> Vec<String> {
    let mut lines = minds(stage);
    lines.extend(stage.purposes().iter().map(|it| {
        let Purpose { id, parent, address, owner, instigator, target, started_at, .. } = it;
        format!("purpose {id} {address} under {parent:?}: {owner:?} {instigator:?} {target:?} since {started_at}")
    }));
    lines.extend(stage.director().map(|it| {
        let DirectorView { phase, time_in_phase, intensity, enemies, players, .. } = it;
        let stress: Vec<_> = players.iter().map(|it| (it.player, it.stress, it.kills, it.hits)).collect();
        format!("director {phase:?} for {time_in_phase} at {intensity} with {enemies} enemies: {stress:?}")
    }));
    stage.step(0.0).unwrap();
    lines.extend(entities(stage));
    lines.extend(stage.talks().iter().map(|it| {
        let line = it.line.as_ref().map(|line| &line.text);
        let menu = it.menu.as_ref().map(|menu| menu.choices.iter().map(|it| &it.label).collect::<Vec<_>>());
        format!("talk {} of {} with {}: {line:?} {menu:?}", it.conversation, it.npc, it.with)
    }));
    lines
}

fn minds(stage: &Stage) -> Vec<String> {
    let (world, mut lines) = (stage.snapshot(), Vec::new());
    for (name, view) in world.bodies().filter_map(|it| Some((world.name(it.id)?, stage.view(it.id).ok()?))) {
        let View { control, purpose, enemy, reflex, alarmed, threat, tactic, link, .. } = &view;
        lines.push(format!(
            "{name} is {control:?} {purpose:?} {enemy:?} {reflex:?} {alarmed} {threat:?} {tactic:?} {link:?}"
        ));
        lines.extend(view.actions.iter().map(|it| {
            format!("{name} runs {} for {:?} from {} to {:?}", it.action, it.target, it.started_at, it.times_out_at)
        }));
        lines.extend(
            view.memories.iter().map(|it| {
                format!("{name} remembers {:?} {:?} at {} from {}", it.kind, it.subject, it.position, it.time)
            }),
        );
        lines.extend(view.suspicions.iter().map(|it| format!("{name} suspects {} by {}", it.target, it.level)));
        lines.extend(view.blackboard.iter().map(|(key, entry)| match entry {
            Entry::Custom(payload) => format!("{name} notes {key}: {}", payload.data()),
            other => format!("{name} notes {key}: {}", serde_json::to_string(other).unwrap()),
        }));
    }
    lines
}

fn entities(stage: &Stage) -> Vec<String> {
    let (world, sources) = (stage.snapshot(), stage.content().behaviour().sources());
    // A world knows facts only by their hashes, so each word of the content is tried as a name.
    let texts = sources.iter().map(|(_, text)| text).chain(["health weapon_drawn carrying"]);
    let words: BTreeSet<&str> = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let keys: Vec<_> = words.iter().map(|word| (word, FactKey::new(word))).collect();
    let keys: Vec<_> = keys.into_iter().filter(|(_, key)| world.default_of(*key).is_some()).collect();
    let facts = |subject: Subject| -> String {
        let set = keys.iter().filter(|(_, key)| world.value(subject, *key) != world.default_of(*key));
        set.map(|(word, key)| format!(" {word}={}", serde_json::to_string(&world.value(subject, *key)).unwrap()))
            .collect()
    };

    let layout = world.terrain().layout();
    let mut lines = vec![
        format!("frame {} at {} s and {} h:{}", world.frame(), world.time(), world.hours(), facts(Subject::World)),
        format!(
            "obstacles {:?} and links {:?}",
            layout.obstacles.keys().collect::<Vec<_>>(),
            layout.links.keys().collect::<Vec<_>>()
        ),
    ];
    for body in world.bodies() {
        let (name, faction) = (world.name_or_id(body.id), world.factions().name(body.faction));
        let Body { id, kind, position, facing, size, .. } = body;
        lines.push(format!(
            "{name} {id} {kind:?} {faction:?} {position} {facing} {}:{}",
            size.height,
            facts(body.id.into())
        ));
        let pairs = world.bodies().map(|other| (other.id, facts((body.id, other.id).into())));
        lines.extend(pairs.filter(|(_, it)| !it.is_empty()).map(|(other, it)| format!("{name} towards {other}:{it}")));
        let held = (0..8).filter_map(|slot| Some((slot, world.holder(body.id, slot)?)));
        lines.extend(held.map(|(slot, holder)| format!("{name} has slot {slot} held by {holder}")));
    }
    lines
}
