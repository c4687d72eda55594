// Commands about the ground.

namespace Greenroom
{
    public sealed partial class Stage
    {
        /// <summary>Adds an obstacle, or moves or changes the one of that name.</summary>
        public void SetObstacle(string name, Obstacle obstacle) =>
            Send(Fields("set_obstacle").Field("name", name).Field("obstacle", obstacle));

        /// <summary>Removes an obstacle.</summary>
        public void RemoveObstacle(string name) => Send(Named("remove_obstacle").Value(name));

        /// <summary>Adds a link, or changes the one of that name.</summary>
        public void SetLink(string name, Link link) => Send(Fields("set_link").Field("name", name).Field("link", link));

        /// <summary>Opens or closes a link.</summary>
        public void SwitchLink(string name, bool enabled) => Send(Fields("switch_link").Field("name", name).Field("enabled", enabled));

        /// <summary>Removes a link.</summary>
        public void RemoveLink(string name) => Send(Named("remove_link").Value(name));

        /// <summary>Says that the game has taken an NPC across its link.</summary>
        public void FinishLink(EntityId npc) => Send(Named("finish_link").Value(npc));

        /// <summary>Calls an NPC off the link or the door that it has come to.</summary>
        public void RefuseLink(EntityId npc) => Send(Named("refuse_link").Value(npc));

        /// <summary>Adds a door, or changes the one of that name.</summary>
        public void SetDoor(string name, Door door) => Send(Fields("set_door").Field("name", name).Field("door", door));

        /// <summary>Opens, shuts or locks a door.</summary>
        public void SetDoorState(string name, DoorState state) =>
            Send(Fields("set_door_state").Field("name", name).Key("state").Enum(state));

        /// <summary>Removes a door, and leaves its doorway open.</summary>
        public void RemoveDoor(string name) => Send(Named("remove_door").Value(name));

        /// <summary>Says that the game has played the opening of an NPC's animated door.</summary>
        public void FinishDoor(EntityId npc) => Send(Named("finish_door").Value(npc));

        /// <summary>Adds a chunk, or replaces or moves the one of that name. Its level must be baked with <see cref="BakeSettings.Chunk"/>.</summary>
        public void SetChunk(string name, Level level, Vec3 position = default, float yaw = 0) =>
            Interop.Check(NativeMethods.gr_stage_set_chunk(handle, Interop.Utf8(name), level.Handle, position, yaw));

        /// <summary>Removes a chunk.</summary>
        public void RemoveChunk(string name) => Send(Named("remove_chunk").Value(name));

        /// <summary>Drops a chunk's triangles. NPCs there are dormant, and go on travelling.</summary>
        public void UnloadChunk(string name) => Send(Named("unload_chunk").Value(name));

        /// <summary>Changes a cell of a level that was made from a grid.</summary>
        public void SetCell(int x, int y, Cell cell, int floor = 0) =>
            Send(Fields("set_cell").Key("cell").Enum(cell).Key("place").Object().Field("x", x).Field("y", y).Field("floor", floor));

        /// <summary>Replaces the whole level.</summary>
        public void SetLevel(Level level) => Interop.Check(NativeMethods.gr_stage_set_level(handle, level.Handle));

        /// <summary>Adds the navmesh of a level that was baked for another size of NPC, or replaces the one of that name.</summary>
        public void SetNavMesh(string name, Level level) =>
            Interop.Check(NativeMethods.gr_stage_set_navmesh(handle, Interop.Utf8(name), level.Handle));

        /// <summary>Removes a navmesh that was set.</summary>
        public void RemoveNavMesh(string name) => Send(Named("remove_nav_mesh").Value(name));

        /// <summary>Sets which areas an NPC may enter, and what they cost it.</summary>
        public void SetPathOptions(EntityId npc, PathOptions options) =>
            Send(Fields("set_path_options").Field("npc", npc).Field("options", options));
    }
}
