// The names that JSON has for the members of an enum, such as `seek_cover` for `SeekCover`.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Greenroom
{
    internal static class EnumNames<T> where T : struct, Enum
    {
        public static readonly Dictionary<T, string> Names = Enum.GetValues(typeof(T)).Cast<T>()
            .ToDictionary(value => value, value => Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant());

        public static readonly Dictionary<string, T> Values = Names.ToDictionary(pair => pair.Value, pair => pair.Key);
    }
}
