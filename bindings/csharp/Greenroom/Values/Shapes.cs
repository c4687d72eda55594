// Sizes, shapes and areas.

using System.Collections.Generic;
using System.Numerics;

namespace Greenroom
{
    /// <summary>The upright cylinder that a body fills, and the height of its eyes. Metres.</summary>
    public readonly struct BodySize : IWritesJson
    {
        /// <summary>A size with these measures.</summary>
        public BodySize(float radius, float height, float eyeHeight) => (Radius, Height, EyeHeight) = (radius, height, eyeHeight);

        /// <summary>The cylinder's radius.</summary>
        public float Radius { get; }

        /// <summary>The cylinder's height.</summary>
        public float Height { get; }

        /// <summary>How far the eyes are above the feet.</summary>
        public float EyeHeight { get; }

        void IWritesJson.WriteTo(JsonWriter json) =>
            json.Object().Field("radius", Radius).Field("height", Height).Field("eye_height", EyeHeight).End();
    }

    /// <summary>The form of an <see cref="Obstacle"/>. Metres.</summary>
    public readonly struct Shape : IWritesJson
    {
        private readonly Vec3 size;
        private readonly bool isRound;

        private Shape(Vec3 size, bool isRound) => (this.size, this.isRound) = (size, isRound);

        /// <summary>A box, with its whole size along X, Y and Z.</summary>
        public static Shape Cuboid(float x, float y, float z) => new(new Vec3(x, y, z), false);

        /// <summary>An upright cylinder.</summary>
        public static Shape Cylinder(float radius, float height) => new(new Vec3(radius, height, radius), true);

        void IWritesJson.WriteTo(JsonWriter json)
        {
            if (isRound) json.Object().Key("cylinder").Object().Field("radius", size.X).Field("height", size.Y).End().End();
            else json.Object().Field("cuboid", size).End();
        }
    }

    /// <summary>The area that a chunk fills, between two corners whose Y doesn't count.</summary>
    public readonly struct ChunkBounds : IWritesJson
    {
        private readonly Vec3 min;
        private readonly Vec3 max;

        /// <summary>The area between two opposite corners.</summary>
        public ChunkBounds(Vec3 corner, Vec3 opposite) => (min, max) = (Vector3.Min(corner, opposite), Vector3.Max(corner, opposite));

        void IWritesJson.WriteTo(JsonWriter json) =>
            json.Array().Array().Value(min.X).Value(min.Z).End().Array().Value(max.X).Value(max.Z).End().End();
    }

    /// <summary>An upright prism that gives the floors inside it an area: 1 for water, 2 for a hazard, or the game's own up to 15.</summary>
    public sealed class AreaVolume : IWritesJson
    {
        private readonly int area;
        private readonly List<Vec3> outline;
        private readonly float bottom;
        private readonly float top;

        /// <summary>The space between two heights inside an outline, whose Y doesn't count.</summary>
        public AreaVolume(int area, IEnumerable<Vec3> outline, float bottom, float top) =>
            (this.area, this.outline, this.bottom, this.top) = (area, new List<Vec3>(outline), bottom, top);

        void IWritesJson.WriteTo(JsonWriter json)
        {
            json.Object().Field("area", area).Field("bottom", bottom).Field("top", top).Key("outline").Array();
            foreach (Vec3 corner in outline) json.Array().Value(corner.X).Value(corner.Z).End();
            json.End().End();
        }
    }
}
