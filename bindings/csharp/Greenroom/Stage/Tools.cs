// What runs beside a stage: the LLM worker, the trace, the inspector, the console and hot reloading.

namespace Greenroom
{
    public sealed partial class Stage
    {
        /// <summary>Has a language model write the NPCs' lines. No frame waits for it.</summary>
        public void PlugInLlm(LlmSettings settings) =>
            Interop.Check(NativeMethods.gr_stage_plug_in_llm(handle, Interop.Settings(settings)));

        /// <summary>What the LLM worker last reported, if there is one.</summary>
        public LlmStatus? LlmStatus() => Query(Named("llm_status")) is { IsNull: false } status ? new(status) : null;

        /// <summary>Keeps the latest records of the trace, for <see cref="Why"/>.</summary>
        public void KeepTrace(int count) => Interop.Check(NativeMethods.gr_stage_keep_trace(handle, checked((nuint)count)));

        /// <summary>Writes the trace to a file from now on. If the disk can't keep up, a lossless trace has the frames wait, and any other drops records.</summary>
        public void WriteTrace(string path, bool lossless = false) =>
            Interop.Check(NativeMethods.gr_stage_write_trace(handle, Interop.Utf8(path), lossless));

        /// <summary>Serves the inspector's page on this machine until the stage is disposed of, and returns its address. Port 0 is any that is free.</summary>
        public string Inspect(bool openBrowser = true, ushort port = 0)
        {
            Interop.Check(NativeMethods.gr_stage_inspect(handle, port, openBrowser, out NativeBuffer url));
            return url.TakeText();
        }

        /// <summary>Runs a line of the debugging console, such as <c>help</c>, and returns the text to show.</summary>
        public string Console(string line)
        {
            Interop.Check(NativeMethods.gr_stage_console(handle, Interop.Utf8(line), out NativeBuffer text));
            return text.TakeText();
        }

        /// <summary>What has led to the action that an NPC is running, as text. It needs <see cref="KeepTrace"/>.</summary>
        public string Why(EntityId npc) => Console($"why {npc}");

        /// <summary>What keeps an NPC from an action, a branch, a goal, a line or a target, as text.</summary>
        public string WhyNot(EntityId npc, string question) => Console($"why_not {npc} {question}");

        /// <summary>Replaces the content under the running NPCs.</summary>
        public void Reload(StageContent content) => Interop.Check(NativeMethods.gr_stage_reload(handle, content.Handle));

        /// <summary>Reloads the content whenever a file under a path changes. A mistake comes from <see cref="Library.TakeWarnings"/>.</summary>
        public void Watch(string path) => Interop.Check(NativeMethods.gr_stage_watch(handle, Interop.Utf8(path)));
    }
}
