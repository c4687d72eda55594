// Descriptions of the NPCs and other entities that a game adds to a stage.

using System.Collections.Generic;

namespace Greenroom
{
    /// <summary>Where an entity appears, and with what. A property that is null has its default.</summary>
    public abstract class Placement : IWritesJson
    {
        private protected Placement()
        {
        }

        /// <summary>Its name in traces and saves, which no other entity may have. One is made up by default.</summary>
        public string? Name { get; set; }

        /// <summary>Where its feet are.</summary>
        public Vec3 Position { get; set; }

        /// <summary>The direction that it faces. +Z by default.</summary>
        public Vec3? Facing { get; set; }

        /// <summary>One of the content's factions.</summary>
        public string? Faction { get; set; }

        /// <summary>Its size and eye height.</summary>
        public BodySize? Size { get; set; }

        /// <summary>The facts that it has from the start.</summary>
        public Dictionary<string, Value> Facts { get; } = new();

        private protected abstract void WriteKind(JsonWriter json);

        void IWritesJson.WriteTo(JsonWriter json)
        {
            json.Object().Field("name", Name).Field("position", Position).Field("facing", Facing);
            json.Field("faction", Faction).Field("size", Size).Field("facts", Facts);
            WriteKind(json);
            json.End();
        }
    }

    /// <summary>An NPC to spawn.</summary>
    public sealed class Npc : Placement
    {
        /// <summary>An NPC of one of the content's archetypes, such as <c>civilian</c>.</summary>
        public Npc(string archetype) => Archetype = archetype;

        /// <summary>The kind of NPC.</summary>
        public string Archetype { get; }

        /// <summary>Whether the game's physics owns the position. The game then reads the velocity that the NPC wants, and sets its pose.</summary>
        public bool MovedByGame { get; set; }

        private protected override void WriteKind(JsonWriter json) => json.Field("archetype", Archetype).Field("moved_by_game", MovedByGame);
    }

    /// <summary>Something with no mind that NPCs can perceive.</summary>
    public sealed class Entity : Placement
    {
        /// <summary>A player, a prop or a corpse.</summary>
        public Entity(BodyKind kind) => Kind = kind;

        /// <summary>A prop that is one of the content's smart objects.</summary>
        public Entity(string smartObject) : this(BodyKind.Prop) => Facts["smart_object"] = smartObject;

        /// <summary>What it is.</summary>
        public BodyKind Kind { get; }

        private protected override void WriteKind(JsonWriter json) => json.Key("kind").Enum(Kind);
    }
}
