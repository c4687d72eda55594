// The structs of `greenroom.h` that a game never sees.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Greenroom
{
    [StructLayout(LayoutKind.Sequential)]
    internal readonly unsafe struct NativeBuffer
    {
        private readonly byte* data;
        private readonly nuint size;
        private readonly IntPtr handle;

        /// <summary>Copies the text, and frees the buffer.</summary>
        public string TakeText() => Encoding.UTF8.GetString(TakeBytes());

        /// <summary>Copies the bytes, and frees the buffer.</summary>
        public byte[] TakeBytes()
        {
            try
            {
                return new ReadOnlySpan<byte>(data, checked((int)size)).ToArray();
            }
            finally
            {
                Interop.Check(NativeMethods.gr_buffer_free(this));
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFile
    {
        public IntPtr Name;
        public IntPtr Data;
        public nuint Size;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal readonly struct NativeEvent
    {
        public readonly IntPtr Kind;
        public readonly IntPtr Json;
        public readonly EntityId Npc;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal readonly unsafe struct NativeFrame
    {
        public readonly ulong Number;
        public readonly double Time;
        public readonly NpcMotion* Motions;
        public readonly nuint MotionCount;
        public readonly NativeEvent* Events;
        public readonly nuint EventCount;
        public readonly float Dt;
    }
}
