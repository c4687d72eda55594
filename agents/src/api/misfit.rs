//! Reports of what no longer fits when a save meets changed content or a changed level.

use greenroom_mind::Behaviour;
use greenroom_world::internal::text::printable;
use greenroom_world::{EntityId, Terrain};
use std::fmt;

/// Something in a save that the content or the level no longer allowed for, and what became of it. Or an archetype
/// that fits no navmesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Misfit {
    /// The NPC that it concerns, if it concerns only one.
    pub npc: Option<EntityId>,
    /// A sentence for people. Its wording may change.
    pub what: String,
}

impl Misfit {
    /// A misfit that concerns no single NPC.
    pub(crate) fn general(what: String) -> Self {
        Self { npc: None, what }
    }

    /// A misfit of one NPC. `what` continues a sentence that begins with the NPC's name.
    pub(crate) fn of(npc: EntityId, name: &str, what: impl fmt::Display) -> Self {
        Self { npc: Some(npc), what: format!("`{name}` {what}") }
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.what))
    }
}

/// One misfit for each archetype that is wider or taller than the navmesh that it would walk on was made for.
pub fn archetype_misfits(behaviour: &Behaviour, terrain: &Terrain) -> Vec<Misfit> {
    let mut misfits = Vec::new();
    for (name, size) in behaviour.sizes() {
        let mesh = terrain.navmesh_for(size.radius);
        // A mesh with no radius, such as a grid map's, was made for no particular size.
        let (measure, own, room) = match (mesh.agent_radius(), mesh.agent_height()) {
            (radius, _) if radius > 0.0 && radius < size.radius => ("radius", size.radius, radius),
            (_, Some(height)) if height < size.height => ("height", size.height, height),
            _ => continue,
        };
        misfits.push(Misfit::general(format!(
            "the archetype `{name}` fits no navmesh: its {measure} is {own} m and the mesh is for {room} m, so it will \
             go where it has no room. Bake with `agent_{measure}` at {own}, or add such a mesh with `set_navmesh`"
        )));
    }
    misfits
}
