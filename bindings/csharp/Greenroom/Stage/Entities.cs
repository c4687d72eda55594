// Commands that add, change and remove entities.

namespace Greenroom
{
    public sealed partial class Stage
    {
        /// <summary>Spawns an NPC on the nearest place on the navmesh. The id can be used at once.</summary>
        public EntityId Spawn(Npc npc) => Send(Named("spawn").Value(npc))!.Value;

        /// <summary>Adds a player, a prop or a corpse. The id can be used at once.</summary>
        public EntityId Add(Entity entity) => Send(Named("add").Value(entity))!.Value;

        /// <summary>Removes an entity. Its id is stale from this call on.</summary>
        public void Despawn(EntityId entity) => Send(Named("despawn").Value(entity));

        /// <summary>Turns an entity into a corpse that others can see.</summary>
        public void Kill(EntityId entity) => Send(Named("kill").Value(entity));

        /// <summary>Moves an entity. Only the horizontal part of <paramref name="facing"/> counts, and without one the facing stays.</summary>
        public void SetPose(EntityId entity, Vec3 position, Vec3 facing = default) =>
            Interop.Check(NativeMethods.gr_stage_set_pose(handle, entity, position, facing));

        /// <summary>Changes an entity's size and eye height, as when it crouches.</summary>
        public void SetSize(EntityId entity, BodySize size) => Send(Fields("set_size").Field("entity", entity).Field("size", size));

        /// <summary>Moves an entity to another faction.</summary>
        public void SetFaction(EntityId entity, string faction) =>
            Send(Fields("set_faction").Field("entity", entity).Field("faction", faction));

        /// <summary>Changes how one faction regards another, in that direction only.</summary>
        public void SetAttitude(string of, string towards, Attitude attitude) =>
            Send(Fields("set_attitude").Field("of", of).Field("towards", towards).Key("attitude").Enum(attitude));

        /// <summary>Sets a declared fact on an entity, on a pair or on the world.</summary>
        public void SetFact(Subject subject, string name, Value value) =>
            Send(Fields("set_fact").Field("subject", subject).Field("name", name).Field("value", value));
    }
}
