// Levels, from triangles and from files.

using System;

namespace Greenroom
{
    /// <summary>Triangles with their navmesh. Any number of stages can share one, and it can be disposed of while they do.</summary>
    public sealed unsafe class Level : IDisposable
    {
        private Level(IntPtr level) => Handle = new NativeHandle(level, NativeMethods.gr_level_free);

        internal NativeHandle Handle { get; }

        /// <summary>Bakes triangles, with three indices for each. A floor's corners run counter-clockwise when seen from above.</summary>
        public static Level Bake(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices, BakeSettings? settings = null)
        {
            fixed (Vec3* firstVertex = &Interop.First(vertices))
            fixed (int* firstIndex = &Interop.First(indices))
            {
                byte[]? json = Interop.Settings(settings);
                Interop.Check(NativeMethods.gr_level_bake(firstVertex, (nuint)vertices.Length, firstIndex, (nuint)indices.Length, json, out IntPtr level));
                return new Level(level);
            }
        }

        /// <summary>A level with no ground, for a world that is all chunks. Give it the settings that they are baked with.</summary>
        public static Level Empty(BakeSettings? settings = null)
        {
            Interop.Check(NativeMethods.gr_level_empty(Interop.Settings(settings), out IntPtr level));
            return new Level(level);
        }

        /// <summary>Reads a level of any kind, such as glTF, OBJ, a grid or a baked file, and bakes it if need be.</summary>
        public static Level Load(string path, LoadOptions? options = null)
        {
            Interop.Check(NativeMethods.gr_level_load(Interop.Utf8(path), Interop.Settings(options), out IntPtr level));
            return new Level(level);
        }

        /// <summary>Like <see cref="Load"/>, for a file that is in memory. The ending of its name says what kind it is.</summary>
        public static Level FromBytes(string name, ReadOnlySpan<byte> bytes, LoadOptions? options = null)
        {
            fixed (byte* data = &Interop.First(bytes))
            {
                Interop.Check(NativeMethods.gr_level_from_bytes(Interop.Utf8(name), data, (nuint)bytes.Length, Interop.Settings(options), out IntPtr level));
                return new Level(level);
            }
        }

        /// <summary>The bytes of a baked file, which loads without baking.</summary>
        public byte[] ToBytes()
        {
            Interop.Check(NativeMethods.gr_level_to_bytes(Handle, out NativeBuffer bytes));
            return bytes.TakeBytes();
        }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();
    }
}
