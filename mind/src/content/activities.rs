//! Lists the names of all that an NPC can begin.

use crate::brains::planner::Planner;
use crate::brains::states::StateMachine;
use crate::brains::utility::ActionSet;
use crate::definitions::Behaviour;
use crate::npc::Archetype;
use crate::task::{NamedTree, Plan};
use greenroom_world::Name;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Every name that [`Detail::begins`](crate::trace::Detail::begins) can match with this content: those of its actions, trees, utility
/// actions, goals, steps, states, tactics and purposes.
pub fn activity_names(content: &Behaviour) -> BTreeSet<Name> {
    let mut names: BTreeSet<Name> = content.actions().factories.keys().cloned().collect();
    let mut plans: Vec<&Plan> = Vec::new();
    for (name, tree) in content.all::<NamedTree>() {
        names.insert(name.clone());
        plans.push(&tree.0);
    }
    for set in content.all::<ActionSet>().values() {
        names.extend(set.names().cloned());
        plans.extend(set.plans());
    }
    for planner in content.all::<Planner>().values() {
        names.extend(planner.names().cloned());
        plans.extend(planner.plans());
    }
    for archetype in content.all::<Arc<Archetype>>().values() {
        names.extend(archetype.tactics.all().map(|tactic| archetype.tactics.name(tactic).into()));
        plans.extend(&archetype.brain);
    }
    for purpose in content.purposes().all() {
        names.insert(purpose.address.clone());
        names.extend(purpose.address.rsplit('/').next().map(Name::from));
        plans.extend(&purpose.plan);
    }
    for plan in plans {
        plan.for_each_brain(&mut |machine: &StateMachine| names.extend(machine.state_names().cloned()));
        // A tree that needs arguments is known only by its uses.
        plan.for_each_plan(&mut |inner| names.extend(inner.tree.clone()));
    }
    names
}
