// Builds the node of a behaviour tree that an order runs.

using System;
using System.Collections.Generic;

namespace Greenroom
{
    /// <summary>What an NPC is ordered to do. It spells what a content file would, and is checked in the same way. It never changes: <c>With</c> makes a copy.</summary>
    public sealed class OrderNode : IWritesJson
    {
        private readonly Dictionary<string, Action<JsonWriter>> keys = new();

        /// <summary>A standard action, such as <c>move_to</c>, or a game action.</summary>
        public static OrderNode Action(string name) => new OrderNode().With("action", name);

        /// <summary>One of the content's trees.</summary>
        public static OrderNode Tree(string name) => new OrderNode().With("tree", name);

        /// <summary>Stands still for some seconds.</summary>
        public static OrderNode Wait(float seconds) => new OrderNode().With("wait", seconds);

        /// <summary>Runs the children in order, until one fails.</summary>
        public static OrderNode Sequence(params OrderNode[] children) => new OrderNode().With("sequence", children);

        /// <summary>Tries the children in order, until one succeeds.</summary>
        public static OrderNode Selector(params OrderNode[] children) => new OrderNode().With("selector", children);

        /// <summary>Sets an action's argument, or a key that any node may have, such as <c>timeout</c>.</summary>
        public OrderNode With(string key, Value value) => Set(key, json => WriteArgument(json, value));

        /// <inheritdoc cref="With(string, Value)"/>
        public OrderNode With(string key, long number) => Set(key, json => json.Value(number));

        /// <inheritdoc cref="With(string, Value)"/>
        public OrderNode With(string key, double number) => Set(key, json => json.Value(number));

        /// <summary>Sets a key that holds children, such as <c>parallel</c>.</summary>
        public OrderNode With(string key, OrderNode[] children) => Set(key, json =>
        {
            json.Array();
            foreach (OrderNode child in children) json.Value(child);
            json.End();
        });

        private OrderNode Set(string key, Action<JsonWriter> write)
        {
            var copy = new OrderNode();
            foreach (KeyValuePair<string, Action<JsonWriter>> old in keys) copy.keys[old.Key] = old.Value;
            copy.keys[key] = write;
            return copy;
        }

        /// <summary>Content writes a value bare, where a fact has its kind with it. Only an entity has to be marked.</summary>
        private static void WriteArgument(JsonWriter json, Value value)
        {
            if (value.Number is float number) json.Value(number);
            else if (value.Flag is bool flag) json.Value(flag);
            else if (value.Name is string name) json.Value(name);
            else if (value.Position is Vec3 position) json.Value(position);
            else if (value.Items is IReadOnlyList<Value> items)
            {
                json.Array();
                foreach (Value item in items) WriteArgument(json, item);
                json.End();
            }
            else json.Value(value);
        }

        void IWritesJson.WriteTo(JsonWriter json)
        {
            json.Object();
            foreach (KeyValuePair<string, Action<JsonWriter>> key in keys) key.Value(json.Key(key.Key));
            json.End();
        }
    }
}
