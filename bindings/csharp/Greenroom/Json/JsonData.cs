// JSON that has been parsed.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Greenroom
{
    /// <summary>A JSON value, such as a game action's arguments. A key or an item that is missing is a null value.</summary>
    public sealed class JsonData
    {
        internal static readonly JsonData Null = new(null);

        /// <summary>Null, a bool, a string, a <see cref="Number"/>, a list or a dictionary.</summary>
        private readonly object? value;

        internal JsonData(object? value) => this.value = value;

        /// <summary>Parses JSON text.</summary>
        /// <exception cref="FormatException">The text isn't JSON.</exception>
        public static JsonData Parse(string text) => JsonParser.Parse(text);

        /// <summary>Whether the value is <c>null</c>, or is missing.</summary>
        public bool IsNull => value == null;

        /// <summary>The value of an object's key.</summary>
        public JsonData this[string key] => Members.TryGetValue(key, out JsonData? found) ? found : Null;

        /// <summary>An item of a list, from 0.</summary>
        public JsonData this[int index] => index >= 0 && index < Items.Count ? Items[index] : Null;

        /// <summary>A list's items. Any other value has none.</summary>
        public IReadOnlyList<JsonData> Items => value as IReadOnlyList<JsonData> ?? Array.Empty<JsonData>();

        /// <summary>An object's keys and values. Any other value has none.</summary>
        public IReadOnlyDictionary<string, JsonData> Members => value as Dictionary<string, JsonData> ?? NoMembers;

        private static readonly Dictionary<string, JsonData> NoMembers = new();

        /// <summary>The value, which must be true or false.</summary>
        public bool AsBool() => As<bool>("true or false");

        /// <summary>The value, which must be a string.</summary>
        public string AsString() => As<string>("a string");

        /// <summary>The value, which must be a whole number.</summary>
        public int AsInt() => int.Parse(Digits, NumberStyles.Float, CultureInfo.InvariantCulture);

        /// <summary>The value, which must be a number. JSON has no NaN, so null stands for that.</summary>
        public float AsFloat() => IsNull ? float.NaN : float.Parse(Digits, CultureInfo.InvariantCulture);

        /// <inheritdoc cref="AsFloat"/>
        public double AsDouble() => IsNull ? double.NaN : double.Parse(Digits, CultureInfo.InvariantCulture);

        /// <summary>The value, which must be a list of three numbers.</summary>
        public Vec3 AsVec3() => Items.Count == 3 ? new(this[0].AsFloat(), this[1].AsFloat(), this[2].AsFloat()) : throw Not("a vector");

        /// <summary>The value, which must be an entity's index and generation.</summary>
        public EntityId AsEntity() => Items.Count == 2 ? new((uint)this[0].AsULong(), (uint)this[1].AsULong()) : throw Not("an entity");

        /// <summary>The value as JSON text.</summary>
        public override string ToString() => value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            string text => JsonWriter.Quote(text),
            Number number => number.Digits,
            List<JsonData> items => "[" + string.Join(",", items) + "]",
            _ => "{" + string.Join(",", Members.Select(member => JsonWriter.Quote(member.Key) + ":" + member.Value)) + "}",
        };

        internal ulong AsULong() => ulong.Parse(Digits, CultureInfo.InvariantCulture);

        internal IReadOnlyList<T> AsList<T>(Func<JsonData, T> read) => Items.Select(read).ToArray();

        internal IReadOnlyDictionary<string, float> AsNumbers() => Members.ToDictionary(it => it.Key, it => it.Value.AsFloat());

        /// <summary>The name of an enum's variant, which is a string, or the only key of an object.</summary>
        internal string Variant => value as string ?? Members.Keys.Single();

        internal JsonData VariantData => Members.Values.SingleOrDefault() ?? Null;

        internal T AsEnum<T>() where T : struct, Enum => EnumNames<T>.Values[Variant];

        internal Target AsTarget() => Variant == "entity" ? new(VariantData.AsEntity(), null) : new(null, VariantData.AsVec3());

        internal Ticket AsTicket() => new(this["npc"].AsEntity(), (uint)this["serial"].AsULong());

        internal Cue AsCue() => new(this["serial"].AsULong(), this["choices"].AsInt());

        internal BodySize AsSize() => new(this["radius"].AsFloat(), this["height"].AsFloat(), this["eye_height"].AsFloat());

        /// <summary>A blackboard's entry. One of a type that only Rust knows is null.</summary>
        internal Value? AsEntry() => Variant == "value" ? VariantData.AsValue() : (Value?)null;

        internal Value AsValue() => Variant switch
        {
            "number" => (Value)VariantData.AsFloat(),
            "flag" => (Value)VariantData.AsBool(),
            "name" => (Value)VariantData.AsString(),
            "entity" => VariantData.IsNull ? Value.Nobody : (Value)VariantData.AsEntity(),
            "position" => (Value)VariantData.AsVec3(),
            _ => Value.List(VariantData.Items.Select(item => item.AsValue()).ToArray()),
        };

        private string Digits => As<Number>("a number").Digits;

        private T As<T>(string kind) => value is T found ? found : throw Not(kind);

        private InvalidCastException Not(string kind) => new($"the JSON value {this} is not {kind}");

        /// <summary>A number is kept as it was written, since a double can't hold every id.</summary>
        internal sealed class Number
        {
            public Number(string digits) => Digits = digits;

            public string Digits { get; }
        }
    }
}
