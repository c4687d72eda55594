//! Says why the selectors haven't given an NPC each behaviour.

use super::child_group::ChildGroup;
use super::definition::PurposeDefinition;
use super::definitions::{Tier, parent_of};
use super::instance::Proposal;
use super::selector::{Selector, SelectorState};
use crate::definitions::Behaviour;
use crate::eval::{MindAccess, Situation};
use crate::protocol::trace::{Alternative, Blocker, BlockerKind};
use crate::protocol::{Identity, Outbox, Roles};
use crate::systems::{SystemContext, SystemInput};
use greenroom_world::{EntityId, Name, Snapshot};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// An alternative for each action of each behaviour that the NPC doesn't have, with what stops it in the first layer that does.
/// `control` is what would keep it from running even then.
pub fn purpose_alternatives(
    selectors: &[Selector],
    npc: EntityId,
    control: Option<&Blocker>,
    world: &Snapshot,
    content: &Behaviour,
) -> Vec<Alternative> {
    let me = &mut Identity::new(npc, Name::default());
    let input = SystemInput { world, content, out: &mut Outbox::default(), budget: &mut 0 };
    let context = &mut SystemContext::new(input, me);
    let mut alternatives = Vec::new();
    for (def, plan) in content.purposes().all().filter_map(|def| Some((def, def.plan.as_ref()?))) {
        let mut lineage: Vec<&str> = std::iter::successors(Some(&*def.address), |address| parent_of(address)).collect();
        lineage.reverse();
        let mut layers = selectors
            .iter()
            .zip(lineage)
            .filter_map(|(selector, address)| Some((selector, content.purposes().get(address)?)));
        // Conditions may be the game's own code.
        let first = catch_unwind(AssertUnwindSafe(|| {
            layers.find_map(|(selector, def)| selector.state.blocker(def, npc, context))
        }));
        let panicked = Blocker::new(BlockerKind::Failure, "a condition or an input panics");
        let Some(blocker) = first.unwrap_or(Some(panicked)) else { continue };

        let blockers: Vec<Blocker> = std::iter::once(blocker).chain(control.cloned()).collect();
        let path: Vec<Name> = def.address.split('/').map(Name::from).collect();
        alternatives.push(Alternative::new(path.clone(), None, blockers.clone()));
        plan.for_each_plan(&mut |inner| {
            let names = inner.text.iter().flat_map(|text| inner.tree.iter().chain([text]));
            let path: Vec<Name> = path.iter().chain(names).cloned().collect();
            if inner.text.is_some() {
                alternatives.push(Alternative::new(path, None, blockers.clone()));
            }
        });
    }
    alternatives
}

impl SelectorState {
    /// Why a purpose of this layer isn't running for an NPC. `None` if it is.
    fn blocker(&self, def: &PurposeDefinition, npc: EntityId, context: &mut SystemContext) -> Option<Blocker> {
        let tier = self.tier(context);
        let is_personal = matches!(tier, Tier::Objective | Tier::Behaviour);
        let mut running = self.instances.values().map(|instance| &instance.purpose);
        if running.any(|it| it.address == def.address && (!is_personal || it.roles.owner == Some(npc))) {
            return None;
        }
        let name = def.address.rsplit('/').next().unwrap_or_default();
        let Some(parent) = parent_of(&def.address) else {
            let kinds: Vec<&str> = def.on.iter().map(Name::as_str).collect();
            let tests: String = def.conditions.iter().map(|condition| format!(" and `{}`", condition.text)).collect();
            let text = format!(
                "no `{name}` event is running: one begins with the occurrence `{}`{tests}",
                kinds.join("` or `")
            );
            return Some(Blocker::new(BlockerKind::Condition, text));
        };

        let world = context.world;
        let here = world.body(npc)?.position;
        let distance =
            |group: &&ChildGroup| group.parent.roles.occurrence.place.map_or(0, |place| place.distance(here).to_bits());
        let groups = self.groups.values().map(|group| &**group).filter(|group| group.parent.address == parent);
        let group = groups
            .filter(|group| tier != Tier::Behaviour || group.parent.roles.owner == Some(npc))
            .min_by_key(distance);
        let found = group.and_then(|group| self.blocker_in(group, def, npc, context));
        let Blocker { kind, text } =
            found.unwrap_or_else(|| Blocker::new(BlockerKind::Order, "its selector has yet to offer it"));
        Some(Blocker::new(kind, format!("`{name}` isn't chosen: {text}")))
    }

    /// Goes through what a round checks, in the same order.
    fn blocker_in(
        &self,
        group: &ChildGroup,
        def: &PurposeDefinition,
        npc: EntityId,
        context: &mut SystemContext,
    ) -> Option<Blocker> {
        let parent = &group.parent;
        let purposes = context.content.purposes();
        let above = purposes.get(&parent.address)?;
        let owner = parent.roles.owner;
        let candidate = if above.candidates.is_some() { Some(npc) } else { owner };
        if let Some((fetch, range)) =
            above.candidates.as_ref().filter(|_| !(above.includes_owner && owner == Some(npc)))
        {
            let missed = context.consider(owner, Some(&parent.roles), |situation| {
                let mut is_found = false;
                fetch.for_each(&situation, *range, |found| is_found |= found == npc.into());
                (!is_found).then(|| situation.fetch_blocker("candidates", fetch, *range, Some(npc.into())))
            });
            if let Some(missed) = missed.flatten() {
                return Some(missed);
            }
        } else if self.tier(context) == Tier::Objective && owner != Some(npc) {
            return Some(Blocker::new(BlockerKind::Target, "its goal has no `candidates`, and belongs to another"));
        }
        if !self.has_room(parent, def) {
            return Some(Blocker::new(BlockerKind::Slot, format!("its `max` is {}, and that many have it", def.max)));
        }
        if !self.is_eligible(parent, candidate, def, context) {
            let text = "`after`, `allied` or `opposed` rules it out, with what is running";
            return Some(Blocker::new(BlockerKind::Order, text));
        }

        let roles = Roles { owner: candidate, patron: owner, ..parent.roles.clone() };
        let scored = context.consider(candidate, Some(&roles), |situation| {
            let score = |target| {
                let roles = &Roles { target, ..roles.clone() };
                let situation =
                    Situation { access: MindAccess::PublicOnly(Some(roles)), ..situation.with_target(target) };
                let is_cooling =
                    group.is_on_cooldown(&Proposal { candidate, address: def.address.clone(), target, score: 0.0 });
                let cooling =
                    is_cooling.then(|| Blocker::new(BlockerKind::Cooldown, "it has just ended, and is cooling down"));
                (def.score(&situation, roles, None), cooling.or_else(|| def.unfit_blocker(&situation, roles)))
            };
            let best = def.targets(&situation).into_iter().map(score).max_by(|a, b| a.0.total_cmp(&b.0));
            best.or_else(|| {
                def.for_each
                    .as_ref()
                    .map(|(fetch, range)| (0.0, Some(situation.fetch_blocker("for_each", fetch, *range, None))))
            })
        });
        let (score, blocker) = scored.flatten()?;
        let is_rival = |owner: Option<EntityId>| {
            owner == candidate && matches!(self.tier(context), Tier::Objective | Tier::Behaviour)
        };
        let rival = self.instances.values().find(|instance| is_rival(instance.purpose.roles.owner));
        blocker.or_else(|| {
            let text = match rival.filter(|rival| rival.score * purposes.settings.commitment >= score) {
                Some(rival) => {
                    format!("it scores {score:.2}, and `{}` runs with {:.2}", rival.purpose.address, rival.score)
                }
                None if def.max_each < u32::MAX => {
                    format!("its `max_each` is {}, and others have its targets", def.max_each)
                }
                None => return None,
            };
            Some(Blocker::new(BlockerKind::Score, text))
        })
    }
}

impl PurposeDefinition {
    /// Why the purpose scores 0 for one candidate and target, if it does.
    fn unfit_blocker(&self, situation: &Situation, roles: &Roles) -> Option<Blocker> {
        if self.score(situation, roles, None) > 0.0 {
            return None;
        }
        if let Some(failed) =
            self.conditions.iter().chain(&self.ending.lasts_while).find(|condition| !condition.holds(situation))
        {
            return Some(Blocker::new(BlockerKind::Condition, failed.describe(situation)));
        }
        if self.ending.is_reached(situation) {
            let until: Vec<String> = self.ending.until.iter().map(|condition| condition.describe(situation)).collect();
            return Some(Blocker::new(
                BlockerKind::Condition,
                format!("it would be over at once, as {}", until.join("; ")),
            ));
        }
        let zeros =
            self.criteria.iter().map(|criterion| &criterion.consideration).filter(|it| it.value(situation) == 0.0);
        let zeros: Vec<String> = zeros.map(|it| it.describe(situation)).collect();
        Some(Blocker::new(BlockerKind::Score, format!("it scores 0 ({})", zeros.join("; "))))
    }
}
