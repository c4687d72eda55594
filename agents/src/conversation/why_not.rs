//! Says what keeps a conversation from coming to a line.

use crate::api::TalkView;
use crate::content::Content;
use greenroom_dialogue::{EdgeRef, LocalizationRef, NodeId, NodeRef};
use greenroom_mind::internal::{DialogueCondition, DialogueContext, Outbox};
use greenroom_mind::trace::{Alternative, Blocker, BlockerKind};
use greenroom_world::{EntityId, Snapshot, Value, facts};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

const MAX_LINES: usize = 6;

/// An alternative for each line or choice that has these words, with what stops it in a talk that begins now. `talk` is the one that the
/// NPC is in. Without one, its partner is taken to be the nearest player.
pub(crate) fn line_alternatives(
    content: &Content,
    world: &Arc<Snapshot>,
    npc: EntityId,
    talk: Option<&TalkView>,
    words: &str,
) -> Vec<Alternative> {
    let Some((library, body)) = content.library().zip(world.body(npc)) else { return Vec::new() };
    let nearest = world.players().min_by_key(|player| player.position.distance(body.position).to_bits());
    let partner = talk.map(|talk| talk.with).or(nearest.map(|player| player.id)).unwrap_or(npc);
    let mut dialogue = DialogueContext::new(world.clone(), content.behaviour().clone(), Outbox::default());
    dialogue.turn_to(npc, partner, None);
    dialogue.set_actors(talk.map(|talk| talk.cast.clone()).unwrap_or_default());
    let own = match (talk, world.value(npc, facts::CONVERSATION)) {
        (Some(talk), _) if !talk.conversation.is_empty() => talk.conversation.as_str(),
        (_, Some(Value::Name(name))) => name,
        _ => "",
    };

    let words = words.to_lowercase();
    let found = library.primary().nodes().filter_map(|node| {
        let mut texts = [node.speech(), node.label()].into_iter().flatten().filter_map(text_of);
        Some((node, texts.find(|text| text.to_lowercase().contains(&words))?))
    });
    let mut found: Vec<(NodeRef, &str)> = found.collect();
    found.sort_by_key(|(node, _)| node.conversation().name() != own);
    let alternative = |(node, text): (NodeRef, &str)| {
        let conversation = node.conversation().name();
        let mut blockers = Vec::new();
        if conversation != own {
            let has = if own.is_empty() { "none".to_owned() } else { format!("`{own}`") };
            blockers.push(Blocker::new(
                BlockerKind::Content,
                format!("the line is in `{conversation}`, and its `conversation` is {has}"),
            ));
        }
        blockers.extend(blockers_on_the_way(node, &dialogue));
        if blockers.is_empty() && talk.is_none() {
            blockers.push(Blocker::new(BlockerKind::Order, "nobody is talking to it"));
        }
        Alternative::new(vec![conversation.into(), format!("\"{text}\"").into()], None, blockers)
    };
    found.into_iter().take(MAX_LINES).map(alternative).collect()
}

fn text_of(text: LocalizationRef<'_>) -> Option<&str> {
    text.text().or_else(|| Some(text.variants().last()?.text))
}

/// The blockers along the way from a conversation's start to a node that has the fewest.
fn blockers_on_the_way(goal: NodeRef, dialogue: &DialogueContext) -> Vec<Blocker> {
    // Open steps go to the front and blocked ones to the back, so ways come off in order of how blocked they are.
    let mut ways: VecDeque<(NodeRef, Vec<Blocker>)> =
        goal.conversation().root().map(|root| (root, Vec::new())).into_iter().collect();
    let mut visited: BTreeSet<NodeId> = BTreeSet::new();
    while let Some((node, blockers)) = ways.pop_front() {
        if node.id() == goal.id() {
            return blockers;
        }
        if !visited.insert(node.id()) {
            continue;
        }
        for edge in node.outgoing() {
            match false_condition(edge.target(), dialogue).or_else(|| outranking(edge, dialogue)) {
                Some(blocker) => ways.push_back((edge.target(), blockers.iter().cloned().chain([blocker]).collect())),
                None => ways.push_front((edge.target(), blockers.clone())),
            }
        }
    }
    vec![Blocker::new(BlockerKind::Content, "nothing leads to the line from the start of its conversation")]
}

/// Each of a node's conditions, with whether it holds and that in words.
fn conditions(node: NodeRef, dialogue: &DialogueContext) -> Vec<(bool, String)> {
    let texts = node.conditions().filter(|_| node.has_condition());
    let parsed = texts.filter_map(|text| DialogueCondition::parse(text, dialogue.content()).ok());
    parsed.map(|condition| (dialogue.holds(&condition), dialogue.describe(&condition).unwrap_or_default())).collect()
}

fn false_condition(node: NodeRef, dialogue: &DialogueContext) -> Option<Blocker> {
    let (_, text) = conditions(node, dialogue).into_iter().find(|(holds, _)| !holds)?;
    Some(Blocker::new(BlockerKind::Condition, text))
}

/// Another way on from the same node that is taken in place of this one, where no menu offers both.
fn outranking(edge: EdgeRef, dialogue: &DialogueContext) -> Option<Blocker> {
    let from = edge.source();
    let open: Vec<EdgeRef> =
        from.outgoing().filter(|other| false_condition(other.target(), dialogue).is_none()).collect();
    let actor = |edge: &EdgeRef| edge.target().actor().map(|actor| actor.name().to_owned());
    if !from.is_prevent_response() && open.iter().all(|other| actor(other) == actor(&edge)) {
        return None;
    }
    let winner =
        open.into_iter().max_by_key(|other| other.priority()).filter(|other| other.priority() > edge.priority())?;
    let reasons: String =
        conditions(winner.target(), dialogue).into_iter().map(|(_, text)| format!(": {text}")).collect();
    Some(Blocker::new(BlockerKind::Order, format!("another branch comes first{reasons}")))
}
