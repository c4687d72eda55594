// Questions about a stage, which are answered as of its latest frame. None changes the game.

using System;
using System.Collections.Generic;

namespace Greenroom
{
    public sealed partial class Stage
    {
        /// <summary>The longest range that the library takes, which stands in for an infinite one. Metres.</summary>
        private const float FarthestCast = 1e6f;

        /// <summary>The entity with a name, as after a load.</summary>
        public EntityId Find(string name) => Query(Named("find").Value(name)).AsEntity();

        /// <summary>Where an entity is, and what it is. It must have had a frame.</summary>
        public BodyInfo Body(EntityId entity) => new(Query(Named("body").Value(entity)));

        /// <summary>Where an entity's feet are. For a dormant NPC, that is worked out from its route.</summary>
        public Vec3 Position(EntityId entity) => Query(Named("position").Value(entity)).AsVec3();

        /// <summary>Every entity.</summary>
        public IReadOnlyList<BodyInfo> Bodies() => Query(Named("bodies")).AsList(body => new BodyInfo(body));

        /// <summary>The entities within a radius. Metres.</summary>
        public IReadOnlyList<BodyInfo> Near(Vec3 centre, float radius) =>
            Query(Fields("near").Field("centre", centre).Field("radius", radius)).AsList(body => new BodyInfo(body));

        /// <summary>The value of a fact.</summary>
        public Value Fact(Subject subject, string name) =>
            Query(Fields("fact").Field("subject", subject).Field("name", name)).AsValue();

        /// <summary>What an NPC is thinking.</summary>
        public NpcView View(EntityId npc) => new(Query(Named("view").Value(npc)));

        /// <summary>The deeds that an NPC has witnessed or heard of.</summary>
        public IReadOnlyList<KnownDeed> KnownDeeds(EntityId npc) =>
            Query(Named("known_deeds").Value(npc)).AsList(deed => new KnownDeed(deed));

        /// <summary>The conversations that are under way.</summary>
        public IReadOnlyList<TalkView> Talks() => Query(Named("talks")).AsList(talk => new TalkView(talk));

        /// <summary>The properties that a writer has given to the node of a line or a choice, by their names.</summary>
        public JsonData Properties(int node) => Query(Named("properties").Value(node));

        /// <summary>A text that belongs to no conversation, by default in the primary locale. The query <c>text</c> also fills in placeholders.</summary>
        public string? Text(string name, string? locale = null) =>
            Query(Fields("text").Field("name", name).Field("locale", locale)) is { IsNull: false } text ? text.AsString() : null;

        /// <summary>Whether a door is open, shut or locked, if there is one of that name.</summary>
        public DoorState? StateOfDoor(string name) =>
            Query(Named("door").Value(name)) is { IsNull: false } door ? door["state"].AsEnum<DoorState>() : null;

        /// <summary>The purposes that are running.</summary>
        public IReadOnlyList<Purpose> Purposes() => Query(Named("purposes")).AsList(purpose => new Purpose(purpose));

        /// <summary>What the director is thinking, if the content has one.</summary>
        public DirectorView? Director() => Query(Named("director")) is { IsNull: false } director ? new(director) : null;

        /// <summary>The frame's number, the simulated time and the game clock.</summary>
        public ClockInfo Clock() => new(Query(Named("clock")));

        /// <summary>Whether no wall, shut door or obstacle is in the way of sight between two points.</summary>
        public bool IsClear(Vec3 from, Vec3 to) => Query(Fields("is_clear").Field("from", from).Field("to", to)).AsBool();

        /// <summary>How far a ray goes before it meets what stops sight, if it does within its range. Metres.</summary>
        public float? Cast(Vec3 origin, Vec3 direction, float range)
        {
            JsonData hit = Query(Fields("cast").Field("range", Math.Min(range, FarthestCast)).Key("ray").Object().Field("origin", origin).Field("direction", direction));
            return hit.IsNull ? null : hit.AsFloat();
        }

        /// <summary>The nearest place on the navmesh, if there is one within that many metres.</summary>
        public Vec3? Ground(Vec3 position, float within, float? agentRadius = null)
        {
            JsonData place = Query(Fields("ground").Field("position", position).Field("within", within).Field("agent_radius", agentRadius));
            return place.IsNull ? (Vec3?)null : place.AsVec3();
        }

        /// <summary>The shortest way between two places.</summary>
        public PathInfo Path(Vec3 from, Vec3 to, float? agentRadius = null, PathOptions? options = null) =>
            new(Query(Fields("path").Field("from", from).Field("to", to).Field("agent_radius", agentRadius).Field("options", options)));

        /// <summary>The corners of each of the navmesh's polygons, to draw it.</summary>
        public IReadOnlyList<IReadOnlyList<Vec3>> Polygons(float? agentRadius = null)
        {
            JsonData polygons = Query(agentRadius == null ? Named("polygons") : Named("polygons").Value(agentRadius.Value));
            return polygons.AsList(polygon => polygon.AsList(corner => corner.AsVec3()));
        }

        /// <summary>How the last frame used its budget.</summary>
        public FrameStats Stats() => new(Query(Named("stats")));

        /// <summary>Totals up to the end of the last frame.</summary>
        public StageSummary Summary() => new(Query(Named("summary")));
    }
}
