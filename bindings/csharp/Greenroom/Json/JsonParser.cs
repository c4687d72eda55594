// Parses JSON. .NET Standard 2.1 has no parser, and Unity takes no NuGet packages.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Greenroom
{
    internal sealed class JsonParser
    {
        private const int MaxDepth = 256;

        private readonly string text;
        private int at;

        private JsonParser(string text) => this.text = text;

        public static JsonData Parse(string text)
        {
            var parser = new JsonParser(text);
            JsonData value = parser.ReadValue(0);
            parser.SkipSpace();
            return parser.at == text.Length ? value : throw parser.Unexpected();
        }

        private JsonData ReadValue(int depth)
        {
            if (depth > MaxDepth) throw Unexpected();
            if (Accept("{")) return new(ReadMembers(depth + 1));
            if (Accept("[")) return new(ReadItems(depth + 1));
            if (Accept("\"")) return new(ReadString());
            if (Accept("true")) return new(true);
            if (Accept("false")) return new(false);
            if (Accept("null")) return JsonData.Null;
            int start = at;
            while (at < text.Length && text[at] is (>= '0' and <= '9') or '-' or '+' or '.' or 'e' or 'E') at++;
            return at > start ? new(new JsonData.Number(text[start..at])) : throw Unexpected();
        }

        private Dictionary<string, JsonData> ReadMembers(int depth)
        {
            var members = new Dictionary<string, JsonData>();
            while (!Accept("}"))
            {
                if (members.Count > 0) Expect(",");
                Expect("\"");
                string key = ReadString();
                Expect(":");
                members[key] = ReadValue(depth);
            }
            return members;
        }

        private List<JsonData> ReadItems(int depth)
        {
            var items = new List<JsonData>();
            while (!Accept("]"))
            {
                if (items.Count > 0) Expect(",");
                items.Add(ReadValue(depth));
            }
            return items;
        }

        /// <summary>Reads what follows a string's first quote.</summary>
        private string ReadString()
        {
            var read = new StringBuilder();
            for (char next = Next(); next != '"'; next = Next())
            {
                read.Append(next == '\\' ? ReadEscape() : next);
            }
            return read.ToString();
        }

        private char ReadEscape() => Next() switch
        {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'b' => '\b',
            'f' => '\f',
            'u' => (char)int.Parse(new[] { Next(), Next(), Next(), Next() }, NumberStyles.HexNumber, CultureInfo.InvariantCulture),
            char other => other,
        };

        private char Next() => at < text.Length ? text[at++] : throw Unexpected();

        private bool Accept(string token)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, token, 0, token.Length) != 0) return false;
            at += token.Length;
            return true;
        }

        private void Expect(string token)
        {
            if (!Accept(token)) throw Unexpected();
        }

        private void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        private FormatException Unexpected() => new($"the text isn't JSON, at character {at + 1}");
    }
}
