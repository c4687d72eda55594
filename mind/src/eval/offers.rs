//! The smart objects whose offers reach an NPC.

use super::situation::Situation;
use crate::base::Target;
use crate::definitions::Behaviour;
use crate::objects::ObjectKind;
use greenroom_world::{EntityId, facts};

impl Situation<'_> {
    /// Visits the NPC itself, what it carries and the objects near by, as far as they are smart objects. None reaches
    /// further than `longest_range` metres.
    #[inline]
    pub(crate) fn for_each_offerer<'a>(
        &self,
        content: &'a Behaviour,
        longest_range: f32,
        mut visit: impl FnMut(EntityId, &'a ObjectKind),
    ) {
        let turn = self.turn;
        let me = self.body();
        let carried = turn.world.value(me.id, facts::CARRYING).map_or(&[][..], |list| list.items());
        let own = carried.iter().filter_map(|item| Target::from_value(item)?.entity()).chain([me.id]);
        let near = (longest_range > 0.0).then(|| turn.world.objects_near(me.position, longest_range));
        let near = near.into_iter().flatten().filter(|body| !own.clone().any(|id| id == body.id));
        for (id, is_own) in own.clone().map(|id| (id, true)).chain(near.map(|body| (body.id, false))) {
            let Some((body, kind)) = content.object_in(turn.world, id) else { continue };
            let is_known =
                || !kind.is_believed() || self.state().is_some_and(|state| state.perception.memories.has_noticed(id));
            if is_own || (kind.range > 0.0 && body.position.distance(me.position) <= kind.range && is_known()) {
                visit(id, kind);
            }
        }
    }
}
