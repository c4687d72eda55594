// Passes text to the C library, and turns its statuses into exceptions.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Greenroom
{
    internal static class Interop
    {
        public static void Check(ErrorCode status)
        {
            if (status != ErrorCode.None) throw new GreenroomException(status, Text(NativeMethods.gr_last_error()));
        }

        /// <summary>Refuses a C library of another version, whose structs may have another layout.</summary>
        public static void CheckVersion()
        {
            string native = Text(NativeMethods.gr_version());
            string own = typeof(Interop).Assembly.GetName().Version.ToString(3);
            if (native != own) throw new GreenroomException(ErrorCode.System, $"this is Greenroom {own}, but its C library is {native}");
        }

        /// <summary>A span's first item, to pin it. Debian's Mono lacks the members of <c>ReadOnlySpan</c> that give a reference.</summary>
        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        public static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);

        public static byte[]? Utf8(string? text)
        {
            if (text == null) return null;
            if (text.Contains('\0')) throw new GreenroomException(ErrorCode.Invalid, $"{JsonWriter.Quote(text)} holds a zero character");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static byte[]? Settings(IWritesJson? settings)
        {
            if (settings == null) return null;
            JsonWriter.Begin("settings").Value(settings).Finish(out _, out Span<byte> json);
            return json.ToArray();
        }
    }
}
