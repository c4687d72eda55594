use greenroom_mind::Behaviour;
use greenroom_world::{EntityId, Terrain, text::printable};
use std::fmt;

/// Something in a save that the content or the level no longer allowed for, and what became of it. Or an archetype
/// that fits no navmesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Misfit {
    /// Whose it was, if it was one NPC's.
    pub npc: Option<EntityId>,
    /// A sentence for people. Its wording may change.
    pub what: String,
}

impl Misfit {
    pub(crate) fn general(what: String) -> Self {
        Self { npc: None, what }
    }

    /// One for each archetype that is wider or taller than the navmesh that it would walk on was made for.
    #[doc(hidden)]
    pub fn of_archetypes(rules: &Behaviour, terrain: &Terrain) -> Vec<Self> {
        let misfits = rules.sizes().filter_map(|(name, size)| {
            let mesh = terrain.navmesh_for(size.radius);
            // A mesh with no radius, such as a grid map's, was made for no particular size.
            let (measure, own, room) = match (mesh.agent_radius(), mesh.agent_height()) {
                (radius, _) if radius > 0.0 && radius < size.radius => ("radius", size.radius, radius),
                (_, Some(height)) if height < size.height => ("height", size.height, height),
                _ => return None,
            };
            Some(Self::general(format!(
                "the archetype `{name}` fits no navmesh: its {measure} is {own} m and the mesh is for {room} m, so it will \
                 go where it has no room. Bake with `agent_{measure}` at {own}, or add such a mesh with `set_navmesh`"
            )))
        });
        misfits.collect()
    }

    /// `what` follows the NPC's name.
    pub(crate) fn of(npc: EntityId, name: &str, what: impl fmt::Display) -> Self {
        Self { npc: Some(npc), what: format!("`{name}` {what}") }
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.what))
    }
}
