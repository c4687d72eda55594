// A copy of a stage in memory.

using System;

namespace Greenroom
{
    /// <summary>A copy of a stage's whole state in memory, for <see cref="Stage.Restore"/>.</summary>
    public sealed class Checkpoint : IDisposable
    {
        internal Checkpoint(IntPtr checkpoint) => Handle = new NativeHandle(checkpoint, NativeMethods.gr_checkpoint_free);

        internal NativeHandle Handle { get; }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();
    }
}
