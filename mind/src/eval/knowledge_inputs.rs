//! The standard inputs and the fetcher that read light, beliefs and opinions. `docs/trees.md` lists them.

use super::fetch::Targets;
use super::functions::Functions;
use super::situation::Situation;
use crate::deeds::{opinion, recall_of};
use crate::perception::{Memory, light_on};
use greenroom_world::Deed;

/// The fetcher that finds those who know of the occurrence behind a purpose.
pub(crate) const INFORMED: &str = "informed";

pub(crate) fn register_knowledge_inputs(functions: &mut Functions) {
    functions
        .input("time", |situation| situation.world().time() as f32)
        .input("opinion", |situation| situation.subject().target().map_or(f32::NAN, |of| opinion(situation.turn, of)))
        .input("light", |situation| {
            situation.subject().target_position().map_or(f32::NAN, |feet| light_on(situation.turn, feet))
        })
        .input("walking_distance", |situation| walking_distance(&situation.subject()).unwrap_or(f32::NAN))
        .input("belief_age", |situation| {
            belief(situation).map_or(f32::NAN, |belief| (situation.world().time() - belief.time) as f32)
        })
        .condition("is_hearsay", |situation| belief(situation).is_some_and(|belief| belief.told_by.is_some()))
        .fetcher(INFORMED, informed);
    functions.private_inputs.extend(["belief_age".into(), "is_hearsay".into()]);
}

fn belief<'a>(situation: &Situation<'a>) -> Option<&'a Memory> {
    situation.state()?.perception.memories.belief(situation.subject().target()?)
}

fn walking_distance(situation: &Situation) -> Option<f32> {
    let turn = situation.turn;
    let place = situation.target_position()?;
    let mut finder = turn.out.paths.borrow_mut();
    turn.world.terrain().walking_distance(turn.body.position, place, turn.body.size.radius, &mut finder)
}

/// Finds the NPCs in range, the one that asks among them, who know of the deed behind the purpose.
fn informed(situation: &Situation, found: &mut Targets) {
    let Some(roles) = situation.roles() else { return };
    let occurrence = &roles.occurrence;
    let is_about_it = |deed: &Deed| {
        deed.kind == occurrence.kind
            && deed.victim == occurrence.target
            && (deed.doer.is_none() || deed.doer == occurrence.instigator)
            && deed.time >= roles.started_at - Deed::ONE_DEED_WITHIN
    };
    let world = situation.world();
    for body in world.near(situation.body().position, found.range()) {
        if recall_of(body.id, world, situation.turn.content).any(|recalled| is_about_it(&recalled.known.deed)) {
            found.push(body.id);
        }
    }
}
