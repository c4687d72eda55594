// Making a stage and running its frames. Each other file in this folder adds the methods for one subject.

using System;

namespace Greenroom
{
    /// <summary>A level with NPCs on it. Any thread may send it commands, which take effect when the next frame begins.</summary>
    /// <remarks>A call that is refused throws a <see cref="GreenroomException"/>, and changes nothing.</remarks>
    public sealed unsafe partial class Stage : IDisposable
    {
        private readonly NativeHandle handle;
        /// <summary>It is also the lock that keeps the library's frame in place while it is copied.</summary>
        private readonly Frame frame = new();

        /// <summary>Makes an empty stage.</summary>
        public Stage(Level level, StageContent content, StageSettings? settings = null) : this(Create(level, content, settings))
        {
        }

        private Stage(IntPtr stage)
        {
            handle = new NativeHandle(stage, NativeMethods.gr_stage_free);
            Interop.CheckVersion();
        }

        /// <summary>Runs a frame of <paramref name="dt"/> seconds. One that has no events makes no garbage.</summary>
        public Frame Step(float dt)
        {
            lock (frame)
            {
                Interop.Check(NativeMethods.gr_stage_step(handle, dt, out NativeFrame native));
                return Deliver(native);
            }
        }

        /// <summary>Starts a frame on another thread and returns at once, so that it overlaps the game's rendering.</summary>
        public void Begin(float dt) => Interop.Check(NativeMethods.gr_stage_begin(handle, dt));

        /// <summary>Waits for the frame that <see cref="Begin"/> has started.</summary>
        public Frame Finish()
        {
            lock (frame)
            {
                Interop.Check(NativeMethods.gr_stage_finish(handle, out NativeFrame native));
                return Deliver(native);
            }
        }

        /// <summary>Sends any command by its name, with its arguments as JSON. Returns the entity that it creates, or the NPC that it threatens.</summary>
        public EntityId? Send(string command, string json) => Send(Interop.Utf8(command), Interop.Utf8(json));

        /// <summary>Asks any query by its name, with its arguments as JSON.</summary>
        public JsonData Query(string query, string? json = null) => Query(Interop.Utf8(query), Interop.Utf8(json));

        /// <summary>Like <see cref="Dispose"/>, but it throws if a trace file couldn't be written in full.</summary>
        public void Close()
        {
            lock (frame) handle.FreeChecked();
        }

        /// <summary>Stops every NPC, and ends the stage's threads.</summary>
        public void Dispose()
        {
            lock (frame) handle.Dispose();
        }

        private static IntPtr Create(Level level, StageContent content, StageSettings? settings)
        {
            Interop.Check(NativeMethods.gr_stage_new(level.Handle, content.Handle, Interop.Settings(settings), out IntPtr stage));
            return stage;
        }

        private Frame Deliver(in NativeFrame native)
        {
            frame.Fill(native);
            GC.KeepAlive(handle);
            return frame;
        }

        /// <summary>Begins a command or a query whose arguments are one value.</summary>
        private static JsonWriter Named(string name) => JsonWriter.Begin(name);

        /// <summary>Begins a command or a query whose arguments are an object.</summary>
        private static JsonWriter Fields(string name) => JsonWriter.Begin(name).Object();

        private EntityId? Send(JsonWriter command)
        {
            command.Finish(out Span<byte> name, out Span<byte> json);
            return Send(name, json);
        }

        private EntityId? Send(Span<byte> name, Span<byte> json)
        {
            fixed (byte* command = name, arguments = json)
            {
                Interop.Check(NativeMethods.gr_stage_send(handle, command, arguments, out EntityId entity));
                return entity.OrNull;
            }
        }

        private JsonData Query(JsonWriter query)
        {
            query.Finish(out Span<byte> name, out Span<byte> json);
            return Query(name, json);
        }

        private JsonData Query(Span<byte> name, Span<byte> json)
        {
            fixed (byte* query = name, arguments = json)
            {
                Interop.Check(NativeMethods.gr_stage_query(handle, query, arguments, out NativeBuffer answer));
                return JsonData.Parse(answer.TakeText());
            }
        }
    }
}
