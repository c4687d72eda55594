// Content, from a folder and from memory.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Greenroom
{
    /// <summary>Archetypes, trees, conversations and the rest, checked and ready for any number of stages.</summary>
    public sealed class StageContent : IDisposable
    {
        private StageContent(IntPtr content) => Handle = new NativeHandle(content, NativeMethods.gr_content_free);

        internal NativeHandle Handle { get; }

        /// <summary>Only the standard content, whose archetype is <c>civilian</c>.</summary>
        public static StageContent Standard() => FromFiles();

        /// <summary>Reads a TOML or JSON file, or all of them under a folder, with the conversations in its <c>dialogue</c> folder.</summary>
        public static StageContent Load(string path)
        {
            Interop.Check(NativeMethods.gr_content_load(Interop.Utf8(path), out IntPtr content));
            return new StageContent(content);
        }

        /// <summary>Like <see cref="FromFiles"/>, for files that are strings.</summary>
        public static StageContent FromText(params (string Name, string Text)[] files) =>
            FromFiles(files.Select(file => (file.Name, Encoding.UTF8.GetBytes(file.Text))).ToArray());

        /// <summary>
        /// Reads files that are in memory. A name that ends in <c>.talk</c>, <c>.csv</c>, <c>.tsv</c>, <c>.gsb</c> or <c>manifest.json</c> is
        /// dialogue, and any other is TOML or JSON.
        /// </summary>
        public static unsafe StageContent FromFiles(params (string Name, byte[] Bytes)[] files)
        {
            var pins = new List<GCHandle>();
            IntPtr Pin(byte[]? bytes)
            {
                pins.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
                return bytes == null ? IntPtr.Zero : pins[^1].AddrOfPinnedObject();
            }
            try
            {
                NativeFile[] native = Array.ConvertAll(
                    files, file => new NativeFile { Name = Pin(Interop.Utf8(file.Name)), Data = Pin(file.Bytes), Size = (nuint)file.Bytes.Length });
                fixed (NativeFile* first = native)
                {
                    Interop.Check(NativeMethods.gr_content_from_files(first, (nuint)native.Length, out IntPtr content));
                    return new StageContent(content);
                }
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
            }
        }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();
    }
}
