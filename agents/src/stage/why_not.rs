//! Asking why an NPC doesn't do something.

use super::stage::Stage;
use crate::api::{Error, Result};
use crate::content::Content;
use crate::conversation::line_alternatives;
use greenroom_mind::brain::Condition;
use greenroom_mind::internal::{Mind, NpcDebugInfo, activity_names, purpose_alternatives, test_without_mind};
use greenroom_mind::trace::{Alternative, Blocker, BlockerKind, WhyNot};
use greenroom_world::{EntityId, Name};

impl Stage {
    /// Why an NPC doesn't do something now. Asking never changes the game.
    ///
    /// The `question` is the name of an action, a tree, a utility action, a goal, a step, a state, a tactic or a purpose, or a bark's
    /// tag. With an entity's name after it, it is about that target. An entity's name alone asks why the NPC doesn't notice it or take it
    /// for an enemy. Anything else is looked for among the words of the NPC's lines, and an empty question lists all that it could do.
    ///
    /// # Errors
    /// When a frame is in flight, the id is stale or no NPC's, the NPC hasn't had a frame yet, or nothing has such a name.
    pub fn why_not(&self, npc: EntityId, question: &str) -> Result<WhyNot> {
        let mut sim = self.idle_sim()?;
        let world = self.snapshot();
        let name = world.name_or_id(npc);
        let answer = |question: &str, all| WhyNot::answer(name.clone(), world.frame(), question, all);
        let only = |kind, text: String| {
            vec![Alternative::new(vec![question.trim().into()], None, vec![Blocker::new(kind, text)])]
        };
        if !self.shared.commands.lock().entities.is_living_npc(npc)? {
            return Ok(answer(question, only(BlockerKind::Control, "it is dead".to_owned()))?);
        }
        let mind = self
            .shared
            .lanes
            .mind(npc)
            .ok_or_else(|| Error::Invalid("that NPC appears in the next frame".to_owned()))?;
        let content = sim.content.clone();

        let question = question.trim();
        let after_first_word = question.split_once(' ').map(|(_, rest)| rest);
        let mut names = [question].into_iter().chain(after_first_word).chain(question.split(' ').rev());
        let target = names.find_map(|name| self.find(name).ok()).filter(|target| *target != npc);
        let mut all = mind.alternatives(&world, target);
        let control = mind.purpose_control_blocker();
        all.extend(purpose_alternatives(
            &sim.systems.copy_selectors(),
            npc,
            control.as_ref(),
            &world,
            content.behaviour(),
        ));
        let unknown = match answer(question, all.clone()) {
            Ok(answer) => return Ok(answer),
            Err(unknown) => unknown,
        };

        if let Some(target) = target.map(|target| world.name_or_id(target))
            && let Some(activity) = question.strip_suffix(&*target).filter(|activity| activity.ends_with(' '))
            && let Ok(mut found) = answer(activity, all.iter().filter(|it| it.target.is_none()).cloned().collect())
        {
            // A node of a tree finds its target only as it runs, so the answer adds what the NPC makes of that entity.
            found
                .alternatives
                .extend(all.into_iter().filter(|it| it.path.len() == 1 && it.target.as_ref() == Some(&target)));
            found.question = question.to_owned();
            return Ok(found);
        }
        if activity_names(content.behaviour()).contains(&unknown.name) {
            let text = format!(
                "no brain, tactic or purpose of its archetype `{}` has `{}`, and it takes no smart object's offer of that",
                mind.archetype(),
                unknown.name
            );
            return Ok(answer(question, only(BlockerKind::Content, text))?);
        }
        let words = question.trim_matches('"');
        if let Some(tag) = tag_of_bark(&mind, words, &content) {
            let unsaid =
                || answer(question, only(BlockerKind::Content, format!("no node of its own says the tag `{tag}`")));
            return Ok(answer(&tag, all).or_else(|_| unsaid())?);
        }
        let talk = sim.talks.open.views().into_iter().find(|talk| talk.npc == npc);
        let lines = line_alternatives(&content, &world, npc, talk.as_ref(), words);
        if lines.is_empty() {
            return Err(unknown.into());
        }
        let mut answer = answer("", lines)?;
        answer.question = question.to_owned();
        Ok(answer)
    }
}

/// The tag of the first of the NPC's barks that has these words.
fn tag_of_bark(mind: &Mind, words: &str, content: &Content) -> Option<Name> {
    let persona = content.behaviour().persona(mind.persona()?).ok()?;
    let has_words = |line: &Name| line.to_lowercase().contains(&words.to_lowercase());
    persona.barks.iter().find(|(tag, lines)| **tag == words || lines.iter().any(has_words)).map(|(tag, _)| tag.clone())
}

/// Whether a condition holds for an NPC now, and that in words with its values. It may be dead. `None` if it has no body.
pub fn test_condition(stage: &Stage, npc: EntityId, condition: &Condition) -> Option<(bool, String)> {
    let world = stage.snapshot();
    match stage.shared.lanes.mind(npc).filter(|_| world.body(npc).is_some_and(|body| body.has_mind())) {
        Some(mind) => mind.test(condition, &world),
        None => test_without_mind(condition, npc, &world, stage.content().behaviour()),
    }
}

/// An NPC's mind as the inspector shows it.
pub fn debug_info(stage: &Stage, npc: EntityId) -> Option<NpcDebugInfo> {
    stage.shared.lanes.debug_info(npc)
}
