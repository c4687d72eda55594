// The id of an entity.

using System;
using System.Runtime.InteropServices;

namespace Greenroom
{
    /// <summary>Identifies an NPC, a player or a prop for its lifetime. It stays good through a save.</summary>
    /// <remarks><c>default</c> is the id of a stage's first entity, so use <c>EntityId?</c> where there may be none.</remarks>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct EntityId : IEquatable<EntityId>, IWritesJson
    {
        /// <summary>The id with these parts, as when a game has stored them.</summary>
        public EntityId(uint index, uint generation) => (Index, Generation) = (index, generation);

        /// <summary>The entity's slot. Slots are dense, so this can index the game's own arrays.</summary>
        public uint Index { get; init; }

        /// <summary>How many entities had this slot before.</summary>
        public uint Generation { get; init; }

        /// <summary>Null for what the C library writes as <c>GR_NOBODY</c>.</summary>
        internal EntityId? OrNull => Index == uint.MaxValue ? null : this;

        /// <inheritdoc/>
        public bool Equals(EntityId other) => Index == other.Index && Generation == other.Generation;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is EntityId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Index, Generation);

        /// <summary>Whether the two are the same.</summary>
        public static bool operator ==(EntityId left, EntityId right) => left.Equals(right);

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(EntityId left, EntityId right) => !left.Equals(right);

        /// <summary>The id as errors and the console spell it.</summary>
        public override string ToString() => FormattableString.Invariant($"{Index}v{Generation}");

        void IWritesJson.WriteTo(JsonWriter json) => json.Array().Unsigned(Index).Unsigned(Generation).End();
    }
}
