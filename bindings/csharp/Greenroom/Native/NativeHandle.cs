// Owns an object of the C library, and frees it if the game forgets to.

using System;
using System.Runtime.InteropServices;

namespace Greenroom
{
    internal sealed class NativeHandle : SafeHandle
    {
        private readonly Func<IntPtr, ErrorCode> free;

        public NativeHandle(IntPtr pointer, Func<IntPtr, ErrorCode> free) : base(IntPtr.Zero, ownsHandle: true)
        {
            SetHandle(pointer);
            this.free = free;
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Frees the object now, and throws if that has failed.</summary>
        public void FreeChecked()
        {
            if (IsClosed) return;
            SetHandleAsInvalid();
            Interop.Check(free(handle));
        }

        protected override bool ReleaseHandle() => free(handle) == ErrorCode.None;
    }
}
