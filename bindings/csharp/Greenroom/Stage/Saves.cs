// Saves, checkpoints, recordings and single NPCs. Their bytes are those of the files that Rust and the program write.

using System;
using System.Collections.Generic;

namespace Greenroom
{
    public sealed unsafe partial class Stage
    {
        /// <summary>Saves the stage between two frames.</summary>
        public byte[] Save()
        {
            Interop.Check(NativeMethods.gr_stage_save(handle, out NativeBuffer bytes));
            return bytes.TakeBytes();
        }

        /// <summary>A stage that goes on from a save. Of the settings only the threads count, since the save has the rest.</summary>
        public static Stage Load(Level level, StageContent content, ReadOnlySpan<byte> save, StageSettings? settings = null)
        {
            fixed (byte* data = &Interop.First(save))
            {
                byte[]? json = Interop.Settings(settings);
                Interop.Check(NativeMethods.gr_stage_load(level.Handle, content.Handle, json, data, (nuint)save.Length, out IntPtr stage));
                return new Stage(stage);
            }
        }

        /// <summary>What no longer fitted the level or the content when the stage was made or loaded, as sentences.</summary>
        public IReadOnlyList<string> Misfits() => Query(Named("misfits")).AsList(misfit => misfit.AsString());

        /// <summary>A hash of the stage's state. The same seed and commands give the same hash on every platform.</summary>
        public ulong StateHash()
        {
            Interop.Check(NativeMethods.gr_stage_hash(handle, out ulong hash));
            return hash;
        }

        /// <summary>Takes a checkpoint, which is quick enough to do in every frame. Dispose of it, since the collector can't see its size.</summary>
        public Checkpoint Checkpoint()
        {
            Interop.Check(NativeMethods.gr_stage_checkpoint(handle, out IntPtr checkpoint));
            return new Checkpoint(checkpoint);
        }

        /// <summary>Goes back to one of this stage's checkpoints, which can be used again.</summary>
        public void Restore(Checkpoint checkpoint) => Interop.Check(NativeMethods.gr_stage_restore(handle, checkpoint.Handle));

        /// <summary>Starts recording every command and step, in memory.</summary>
        public void StartRecording() => Interop.Check(NativeMethods.gr_stage_start_recording(handle));

        /// <summary>Ends the recording.</summary>
        public byte[] FinishRecording()
        {
            Interop.Check(NativeMethods.gr_stage_finish_recording(handle, out NativeBuffer bytes));
            return bytes.TakeBytes();
        }

        /// <summary>Plays a whole recording, checks that it goes as it did, and returns the stage as it is at the end.</summary>
        public static Stage Replay(Level level, StageContent content, ReadOnlySpan<byte> recording, StageSettings? settings = null)
        {
            fixed (byte* data = &Interop.First(recording))
            {
                byte[]? json = Interop.Settings(settings);
                Interop.Check(NativeMethods.gr_stage_replay(level.Handle, content.Handle, json, data, (nuint)recording.Length, out IntPtr stage));
                return new Stage(stage);
            }
        }

        /// <summary>Takes one NPC off the stage, with all that it knows, to bring it back here or on another stage.</summary>
        public byte[] TakeOut(EntityId npc)
        {
            Interop.Check(NativeMethods.gr_stage_take_out(handle, npc, out NativeBuffer bytes));
            return bytes.TakeBytes();
        }

        /// <summary>Puts an NPC that was taken out on this stage, by default where it left.</summary>
        public EntityId BringBack(ReadOnlySpan<byte> saved, Vec3? position = null)
        {
            Vec3 place = position.GetValueOrDefault();
            fixed (byte* data = &Interop.First(saved))
            {
                Interop.Check(NativeMethods.gr_stage_bring_back(handle, data, (nuint)saved.Length, position == null ? null : &place, out EntityId npc));
                return npc;
            }
        }

        /// <summary>Takes one NPC off the stage, but keeps it there and in its saves, among those that are <see cref="Stranded"/>.</summary>
        public void SetAside(EntityId npc) => Interop.Check(NativeMethods.gr_stage_set_aside(handle, npc));

        /// <summary>The NPCs that a load has found no place for, and those that were set aside.</summary>
        public IReadOnlyList<StrandedNpc> Stranded() => Query(Named("stranded")).AsList(npc => new StrandedNpc(npc));

        /// <summary>Brings back an NPC that is <see cref="Stranded"/>, by default where it left.</summary>
        public void BringBack(EntityId stranded, Vec3? position = null)
        {
            Vec3 place = position.GetValueOrDefault();
            Interop.Check(NativeMethods.gr_stage_bring_back_stranded(handle, stranded, position == null ? null : &place));
        }
    }
}
