// What a game finishes a game action with.

using System;

namespace Greenroom
{
    /// <summary>Names one run of a game action. It stays good through a save, and is harmless once that run has ended.</summary>
    public readonly struct Ticket : IEquatable<Ticket>, IWritesJson
    {
        private readonly uint serial;

        internal Ticket(EntityId npc, uint serial) => (Npc, this.serial) = (npc, serial);

        /// <summary>The NPC whose action it is.</summary>
        public EntityId Npc { get; }

        /// <inheritdoc/>
        public bool Equals(Ticket other) => Npc == other.Npc && serial == other.serial;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Ticket other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Npc, serial);

        /// <summary>Whether the two are the same.</summary>
        public static bool operator ==(Ticket left, Ticket right) => left.Equals(right);

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Ticket left, Ticket right) => !left.Equals(right);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"ticket {serial} of {Npc}");

        void IWritesJson.WriteTo(JsonWriter json) => json.Object().Field("npc", Npc).Key("serial").Unsigned(serial).End();
    }
}
