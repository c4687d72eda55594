// Writes the JSON of commands, queries and settings into memory that is used again, so that it makes no garbage.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace Greenroom
{
    internal interface IWritesJson
    {
        void WriteTo(JsonWriter json);
    }

    /// <summary>A field whose value is null is left out, so that the library gives it its default.</summary>
    internal sealed class JsonWriter
    {
        [ThreadStatic]
        private static JsonWriter? ofThisThread;

        /// <summary>A name and then its JSON, each with a zero after it. Both are ASCII.</summary>
        private byte[] bytes = new byte[1024];
        private int length;
        private int jsonStart;
        /// <summary>The brackets that will close the objects and the lists that are open.</summary>
        private readonly Stack<char> closers = new();
        private bool needsComma;

        /// <summary>Begins the arguments of a command or a query, in place of all that this thread has written.</summary>
        public static JsonWriter Begin(string name)
        {
            JsonWriter json = ofThisThread ??= new JsonWriter();
            json.length = 0;
            json.closers.Clear();
            json.needsComma = false;
            json.Append(name);
            json.Append('\0');
            json.jsonStart = json.length;
            return json;
        }

        public static string Quote(string text)
        {
            JsonWriter json = new JsonWriter().Value(text);
            return Encoding.ASCII.GetString(json.bytes, 0, json.length);
        }

        /// <summary>Closes whatever is open, and returns the name and the JSON for the C library.</summary>
        public void Finish(out Span<byte> name, out Span<byte> json)
        {
            while (closers.Count > 0) End();
            if (length == jsonStart) Null();
            Append('\0');
            name = bytes.AsSpan(0, jsonStart);
            json = bytes.AsSpan(jsonStart, length - jsonStart);
        }

        public JsonWriter Object() => Open('{', '}');

        public JsonWriter Array() => Open('[', ']');

        public JsonWriter End()
        {
            Append(closers.Pop());
            needsComma = true;
            return this;
        }

        public JsonWriter Key(string key)
        {
            Value(key).Append(':');
            needsComma = false;
            return this;
        }

        public JsonWriter Null() => Token("null");

        public JsonWriter Value(bool flag) => Token(flag ? "true" : "false");

        public JsonWriter Value(long number)
        {
            Span<char> digits = stackalloc char[32];
            number.TryFormat(digits, out int count, default, CultureInfo.InvariantCulture);
            return Token(digits[..count]);
        }

        public JsonWriter Unsigned(ulong number)
        {
            Span<char> digits = stackalloc char[32];
            number.TryFormat(digits, out int count, default, CultureInfo.InvariantCulture);
            return Token(digits[..count]);
        }

        /// <summary>Seventeen digits give back exactly the same float or double, on every runtime.</summary>
        public JsonWriter Value(double number)
        {
            if (!double.IsFinite(number))
            {
                string name = Encoding.ASCII.GetString(bytes, 0, jsonStart - 1);
                throw new GreenroomException(ErrorCode.Invalid, $"`{name}`: a number is NaN or infinite");
            }
            Span<char> digits = stackalloc char[32];
            number.TryFormat(digits, out int count, "G17", CultureInfo.InvariantCulture);
            return Token(digits[..count]);
        }

        public JsonWriter Value(string? text)
        {
            if (text == null) return Null();
            Token("\"");
            for (int index = 0; index < text.Length; index++)
            {
                char character = IsHalfACharacter(text, index) ? '\ufffd' : text[index];
                if (character is >= ' ' and <= '~' and not '"' and not '\\')
                {
                    Append(character);
                    continue;
                }
                Append("\\u");
                for (int shift = 12; shift >= 0; shift -= 4) Append("0123456789abcdef"[(character >> shift) & 15]);
            }
            Append('"');
            return this;
        }

        public JsonWriter Value<T>(T value) where T : IWritesJson?
        {
            if (value == null) return Null();
            value.WriteTo(this);
            return this;
        }

        public JsonWriter Enum<T>(T value) where T : struct, Enum =>
            Value(EnumNames<T>.Names.TryGetValue(value, out string? name) ? name : value.ToString());

        public JsonWriter Field(string key, bool? flag) => flag == null ? this : Key(key).Value(flag.Value);

        public JsonWriter Field(string key, long? number) => number == null ? this : Key(key).Value(number.Value);

        public JsonWriter Field(string key, double? number) => number == null ? this : Key(key).Value(number.Value);

        public JsonWriter Field(string key, string? text) => text == null ? this : Key(key).Value(text);

        public JsonWriter Field<T>(string key, T value) where T : IWritesJson? => value == null ? this : Key(key).Value(value);

        public JsonWriter Field<T>(string key, T? value) where T : struct, IWritesJson => value == null ? this : Key(key).Value(value.Value);

        public JsonWriter Enum<T>(string key, T? value) where T : struct, Enum => value == null ? this : Key(key).Enum(value.Value);

        /// <summary>Facts are a list of pairs. They are sorted, since a dictionary's order mustn't reach a recording.</summary>
        public JsonWriter Field(string key, Dictionary<string, Value> facts)
        {
            var names = new List<string>(facts.Keys);
            names.Sort(StringComparer.Ordinal);
            Key(key).Array();
            foreach (string name in names) Array().Value(name).Value(facts[name]).End();
            return End();
        }

        public JsonWriter Field(string key, Dictionary<string, int> numbers)
        {
            Key(key).Object();
            foreach (KeyValuePair<string, int> pair in numbers) Key(pair.Key).Value(pair.Value);
            return End();
        }

        public JsonWriter List(string key, List<string> items)
        {
            Key(key).Array();
            foreach (string item in items) Value(item);
            return End();
        }

        public JsonWriter List<T>(string key, IEnumerable<T> items) where T : IWritesJson
        {
            Key(key).Array();
            foreach (T item in items) Value(item);
            return End();
        }

        /// <summary>A text field that cuts an emoji in two leaves a lone surrogate, which UTF-8 can't hold.</summary>
        private static bool IsHalfACharacter(string text, int index) =>
            char.IsSurrogate(text[index]) && !char.IsSurrogatePair(text, index) && !(index > 0 && char.IsSurrogatePair(text, index - 1));

        private JsonWriter Open(char opener, char closer)
        {
            Token(stackalloc char[] { opener });
            closers.Push(closer);
            needsComma = false;
            return this;
        }

        private JsonWriter Token(ReadOnlySpan<char> token)
        {
            if (needsComma) Append(',');
            Append(token);
            needsComma = true;
            return this;
        }

        private void Append(ReadOnlySpan<char> characters)
        {
            foreach (char character in MemoryMarshal.CreateSpan(ref Interop.First(characters), characters.Length)) Append(character);
        }

        private void Append(char character)
        {
            if (length == bytes.Length) System.Array.Resize(ref bytes, 2 * length);
            bytes[length++] = (byte)character;
        }
    }
}
