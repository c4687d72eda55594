// A vector that belongs to no engine.

using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Greenroom
{
    /// <summary>A position or a direction. Metres, right-handed, with Y up. For Unity, see <see cref="LeftHanded"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec3 : IEquatable<Vec3>, IWritesJson
    {
        /// <summary>A vector with these parts.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <summary>One of the two horizontal parts.</summary>
        public float X { get; init; }

        /// <summary>The part that points up.</summary>
        public float Y { get; init; }

        /// <summary>The other horizontal part. An entity faces along it by default.</summary>
        public float Z { get; init; }

        /// <summary>The same vector, which has arithmetic.</summary>
        public static implicit operator Vector3(Vec3 vector) => new(vector.X, vector.Y, vector.Z);

        /// <summary>The same vector.</summary>
        public static implicit operator Vec3(Vector3 vector) => new(vector.X, vector.Y, vector.Z);

        /// <summary>Gives the parts to three variables.</summary>
        public void Deconstruct(out float x, out float y, out float z) => (x, y, z) = (X, Y, Z);

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <summary>Whether the two are the same.</summary>
        public static bool operator ==(Vec3 left, Vec3 right) => left.Equals(right);

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Vec3 left, Vec3 right) => !left.Equals(right);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"[{X}, {Y}, {Z}]");

        void IWritesJson.WriteTo(JsonWriter json) => json.Array().Value(X).Value(Y).Value(Z).End();
    }
}
