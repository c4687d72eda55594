// The ways to say whom or what something is about.

namespace Greenroom
{
    /// <summary>What an action is aimed at: an entity, or else a position.</summary>
    public readonly struct Target
    {
        internal Target(EntityId? entity, Vec3? position) => (Entity, Position) = (entity, position);

        /// <summary>The entity, if it is one.</summary>
        public EntityId? Entity { get; }

        /// <summary>The position, if it is one.</summary>
        public Vec3? Position { get; }
    }

    /// <summary>Whom a fact belongs to: the world, an entity, or a pair. An <see cref="EntityId"/> converts to one.</summary>
    public readonly struct Subject : IWritesJson
    {
        private readonly EntityId? of;
        private readonly EntityId? towards;

        private Subject(EntityId of, EntityId? towards) => (this.of, this.towards) = (of, towards);

        /// <summary>The world as a whole.</summary>
        public static Subject World => default;

        /// <summary>One entity towards another.</summary>
        public static Subject Pair(EntityId of, EntityId towards) => new(of, towards);

        /// <summary>One entity.</summary>
        public static implicit operator Subject(EntityId entity) => new(entity, null);

        void IWritesJson.WriteTo(JsonWriter json)
        {
            if (of == null) json.Value("world");
            else if (towards == null) json.Object().Field("entity", of).End();
            else json.Object().Key("pair").Array().Value(of.Value).Value(towards.Value).End().End();
        }
    }

    /// <summary>Whom a stimulus is for: one NPC, or all in a sphere. An <see cref="EntityId"/> converts to one.</summary>
    public readonly struct Address : IWritesJson
    {
        private readonly EntityId? npc;
        private readonly Vec3 centre;
        private readonly float radius;

        private Address(EntityId? npc, Vec3 centre, float radius) => (this.npc, this.centre, this.radius) = (npc, centre, radius);

        /// <summary>Every NPC within a radius. Metres.</summary>
        public static Address Within(Vec3 centre, float radius) => new(null, centre, radius);

        /// <summary>One NPC.</summary>
        public static implicit operator Address(EntityId npc) => new(npc, default, 0);

        void IWritesJson.WriteTo(JsonWriter json)
        {
            if (npc != null) json.Object().Field("npc", npc).End();
            else json.Object().Key("within").Object().Field("centre", centre).Field("radius", radius).End().End();
        }
    }
}
