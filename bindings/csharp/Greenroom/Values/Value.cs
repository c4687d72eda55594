// What a fact can hold.

using System;
using System.Collections.Generic;
using System.Linq;

namespace Greenroom
{
    /// <summary>The value of a fact or of a blackboard entry. A number, a flag, a name, an entity and a position each convert to one.</summary>
    public readonly struct Value : IEquatable<Value>, IWritesJson
    {
        private readonly Value[]? items;

        private Value(float? number = null, bool? flag = null, string? name = null, EntityId? entity = null, Vec3? position = null, Value[]? items = null) =>
            (Number, Flag, Name, Entity, Position, this.items) = (number, flag, name, entity, position, items);

        /// <summary>The value of a fact that holds an entity, when it has none.</summary>
        public static Value Nobody => default;

        /// <summary>The number, if it is one.</summary>
        public float? Number { get; }

        /// <summary>The flag, if it is one.</summary>
        public bool? Flag { get; }

        /// <summary>The word, if it is one.</summary>
        public string? Name { get; }

        /// <summary>The entity, if it is one.</summary>
        public EntityId? Entity { get; }

        /// <summary>The position, if it is one.</summary>
        public Vec3? Position { get; }

        /// <summary>The items, if it is a list.</summary>
        public IReadOnlyList<Value>? Items => items;

        /// <summary>A list, such as the points of a route.</summary>
        public static Value List(params Value[] items) => new(items: (Value[])items.Clone());

        /// <summary>A number.</summary>
        public static implicit operator Value(double number) => new(number: (float)number);

        /// <summary>A flag.</summary>
        public static implicit operator Value(bool flag) => new(flag: flag);

        /// <summary>A word, such as a job or a mood.</summary>
        public static implicit operator Value(string name) => new(name: name);

        /// <summary>An entity.</summary>
        public static implicit operator Value(EntityId entity) => new(entity: entity);

        /// <summary>A position.</summary>
        public static implicit operator Value(Vec3 position) => new(position: position);

        /// <summary>Whether the two are the same.</summary>
        public static bool operator ==(Value left, Value right) => left.Equals(right);

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Value left, Value right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Value other) =>
            Number == other.Number && Flag == other.Flag && Name == other.Name && Entity == other.Entity && Position == other.Position
            && (items == null || other.items == null ? items == other.items : items.SequenceEqual(other.items));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Value other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Number, Flag, Name, Entity, Position, items?.Length);

        /// <inheritdoc/>
        public override string ToString() => items != null
            ? "[" + string.Join(", ", items) + "]"
            : FormattableString.Invariant($"{(object?)Number ?? (object?)Flag ?? Name ?? (object?)Entity ?? (object?)Position ?? "nobody"}");

        void IWritesJson.WriteTo(JsonWriter json)
        {
            json.Object();
            if (items != null) json.List("list", items);
            else if (Number != null) json.Field("number", Number);
            else if (Flag != null) json.Field("flag", Flag);
            else if (Name != null) json.Field("name", Name);
            else if (Position != null) json.Field("position", Position);
            else if (Entity != null) json.Field("entity", Entity);
            else json.Key("entity").Null();
            json.End();
        }
    }
}
