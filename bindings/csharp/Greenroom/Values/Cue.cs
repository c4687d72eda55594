// What a game answers a line or a menu with.

using System;

namespace Greenroom
{
    /// <summary>Names one showing of a line or a menu. An answer to one that is over does nothing.</summary>
    public readonly struct Cue : IEquatable<Cue>, IWritesJson
    {
        private readonly ulong serial;
        private readonly int choices;

        internal Cue(ulong serial, int choices) => (this.serial, this.choices) = (serial, choices);

        /// <inheritdoc/>
        public bool Equals(Cue other) => serial == other.serial;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cue other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => serial.GetHashCode();

        /// <summary>Whether the two are the same.</summary>
        public static bool operator ==(Cue left, Cue right) => left.Equals(right);

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Cue left, Cue right) => !left.Equals(right);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"cue {serial}");

        void IWritesJson.WriteTo(JsonWriter json) => json.Object().Field("choices", choices).Key("serial").Unsigned(serial).End();
    }
}
