// Converts to and from the coordinates of a left-handed engine.

using System;

namespace Greenroom
{
    /// <summary>
    /// Converts between Greenroom's coordinates and left-handed ones with Y up, such as Unity's. Godot and MonoGame need none of this.
    /// </summary>
    /// <remarks>X is mirrored, so forward stays +Z. Each conversion undoes itself, and so serves both ways.</remarks>
    public static class LeftHanded
    {
        /// <summary>Converts a position, a direction or a velocity.</summary>
        public static Vec3 Convert(float x, float y, float z) => new(0 - x, y, z);

        /// <inheritdoc cref="Convert(float, float, float)"/>
        public static Vec3 Convert(Vec3 vector) => Convert(vector.X, vector.Y, vector.Z);

        /// <summary>Converts a turn about Y, such as a door's yaw or a motion's turn rate.</summary>
        public static float ConvertYaw(float degrees) => 0 - degrees;

        /// <summary>The left-handed turn about Y that faces a model, whose front is +Z, the way that a motion says. Degrees.</summary>
        public static float YawOf(Vec3 facing) => MathF.Atan2(0 - facing.X, facing.Z) * (180 / MathF.PI);

        /// <summary>Bakes left-handed triangles, whose corners run clockwise when seen from the front, as Unity's meshes do.</summary>
        /// <remarks>The settings are in Greenroom's coordinates.</remarks>
        public static Level Bake(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, BakeSettings? settings = null)
        {
            Vec3[] mirrored = Array.ConvertAll(vertices.ToArray(), Convert);
            int[] reversed = indices.ToArray();
            for (int first = 0; first + 2 < reversed.Length; first += 3) Array.Reverse(reversed, first, 3);
            return Level.Bake(mirrored, reversed, settings);
        }
    }
}
