// What concerns the whole library.

namespace Greenroom
{
    /// <summary>What concerns all stages.</summary>
    public static class Library
    {
        /// <summary>The warnings since the last call, such as a mistake in a file that is watched. The latest 256 are kept.</summary>
        /// <returns>Lines of text, or an empty string, which makes no garbage.</returns>
        public static string TakeWarnings()
        {
            Interop.Check(NativeMethods.gr_take_warnings(out NativeBuffer text));
            return text.TakeText();
        }

        /// <summary>The names of all <c>commands</c>, <c>events</c> and <c>queries</c> in JSON.</summary>
        public static JsonData Names()
        {
            Interop.Check(NativeMethods.gr_names(out NativeBuffer json));
            return JsonData.Parse(json.TakeText());
        }
    }
}
