// How a call fails.

using System;

namespace Greenroom
{
    /// <summary>The kind of a <see cref="GreenroomException"/>. The numbers are those of the C library's <c>GrStatus</c>.</summary>
    public enum ErrorCode
    {
        /// <summary>Nothing has failed.</summary>
        None,
        /// <summary>An argument is null.</summary>
        Null,
        /// <summary>The object has been closed.</summary>
        StaleHandle,
        /// <summary>A file isn't UTF-8.</summary>
        BadUtf8,
        /// <summary>An argument is missing or has the wrong form.</summary>
        BadJson,
        /// <summary>An argument is out of range, or doesn't fit the stage.</summary>
        Invalid,
        /// <summary>Nothing has a name that was given.</summary>
        UnknownName,
        /// <summary>An entity has been despawned, is away, or isn't the living NPC that the call needs.</summary>
        BadEntity,
        /// <summary>An NPC can't stand at that position.</summary>
        OffMesh,
        /// <summary>A level can't be read or baked.</summary>
        BadLevel,
        /// <summary>Content can't be read, or has mistakes.</summary>
        BadContent,
        /// <summary>A save, a recording or a trace can't be read or written.</summary>
        BadFile,
        /// <summary>A frame is in flight and mustn't be, or the other way round.</summary>
        WrongTime,
        /// <summary>A replay has parted from its recording.</summary>
        Diverged,
        /// <summary>The operating system has refused something, or the stage hangs.</summary>
        System,
        /// <summary>Greenroom has a bug. Dispose of the stage.</summary>
        Panic,
    }

    /// <summary>Greenroom has refused a call. The stage is as it was before, and goes on.</summary>
    public sealed class GreenroomException : Exception
    {
        internal GreenroomException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>What kind of failure it is.</summary>
        public ErrorCode Code { get; }
    }
}
