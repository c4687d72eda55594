// The functions of `greenroom.h`, which documents them.

using System;
using System.Runtime.InteropServices;

namespace Greenroom
{
    internal static unsafe class NativeMethods
    {
        private const string Dll = "greenroom_c";
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Dll, CallingConvention = C)]
        public static extern IntPtr gr_version();
        [DllImport(Dll, CallingConvention = C)]
        public static extern IntPtr gr_last_error();
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_buffer_free(NativeBuffer buffer);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_take_warnings(out NativeBuffer text);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_names(out NativeBuffer json);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_level_bake(Vec3* vertices, nuint vertexCount, int* indices, nuint indexCount, byte[]? settings, out IntPtr level);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_level_empty(byte[]? settings, out IntPtr level);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_level_load(byte[]? path, byte[]? settings, out IntPtr level);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_level_from_bytes(byte[]? name, byte* data, nuint size, byte[]? settings, out IntPtr level);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_level_to_bytes(NativeHandle level, out NativeBuffer bytes);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_level_free(IntPtr level);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_content_load(byte[]? path, out IntPtr content);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_content_from_files(NativeFile* files, nuint count, out IntPtr content);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_content_free(IntPtr content);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_new(NativeHandle level, NativeHandle content, byte[]? settings, out IntPtr stage);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_free(IntPtr stage);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_step(NativeHandle stage, float dt, out NativeFrame frame);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_begin(NativeHandle stage, float dt);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_finish(NativeHandle stage, out NativeFrame frame);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_send(NativeHandle stage, byte* command, byte* arguments, out EntityId entity);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_query(NativeHandle stage, byte* query, byte* arguments, out NativeBuffer json);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_set_pose(NativeHandle stage, EntityId entity, Vec3 position, Vec3 facing);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_aim(NativeHandle stage, EntityId by, Vec3 origin, Vec3 direction, out EntityId npc);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_reload(NativeHandle stage, NativeHandle content);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_set_level(NativeHandle stage, NativeHandle level);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_set_chunk(NativeHandle stage, byte[]? name, NativeHandle level, Vec3 position, float yaw);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_set_navmesh(NativeHandle stage, byte[]? name, NativeHandle level);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_save(NativeHandle stage, out NativeBuffer bytes);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_load(NativeHandle level, NativeHandle content, byte[]? settings, byte* data, nuint size, out IntPtr stage);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_hash(NativeHandle stage, out ulong hash);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_checkpoint(NativeHandle stage, out IntPtr checkpoint);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_restore(NativeHandle stage, NativeHandle checkpoint);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_checkpoint_free(IntPtr checkpoint);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_start_recording(NativeHandle stage);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_finish_recording(NativeHandle stage, out NativeBuffer bytes);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_replay(NativeHandle level, NativeHandle content, byte[]? settings, byte* data, nuint size, out IntPtr stage);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_take_out(NativeHandle stage, EntityId npc, out NativeBuffer bytes);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_bring_back(NativeHandle stage, byte* data, nuint size, Vec3* position, out EntityId npc);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_set_aside(NativeHandle stage, EntityId npc);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_bring_back_stranded(NativeHandle stage, EntityId npc, Vec3* position);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_plug_in_llm(NativeHandle stage, byte[]? settings);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_keep_trace(NativeHandle stage, nuint count);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_write_trace(NativeHandle stage, byte[]? path, [MarshalAs(UnmanagedType.U1)] bool lossless);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_inspect(NativeHandle stage, ushort port, [MarshalAs(UnmanagedType.U1)] bool openBrowser, out NativeBuffer url);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_console(NativeHandle stage, byte[]? line, out NativeBuffer text);
        [DllImport(Dll, CallingConvention = C)]
        public static extern ErrorCode gr_stage_watch(NativeHandle stage, byte[]? path);
    }
}
