// The trace, the inspector, hot reloading, and a real model.

using System;
using System.Diagnostics;
using System.IO;
using System.Net.Http;
using System.Threading;
using static Greenroom.Tests.Game;

namespace Greenroom.Tests
{
    internal static class ToolTests
    {
        public static void The_trace_says_why_and_is_written_whole()
        {
            using Stage stage = Inn(out EntityId marta, out _);
            stage.KeepTrace(1000);
            stage.WriteTrace("spår.jsonl", lossless: true);
            stage.Order(marta, OrderNode.Action("wander"));
            stage.Run(10);
            Expect(stage.Why(marta).Contains("order") && stage.WhyNot(marta, "wait").Contains("order"), stage.Why(marta));
            JsonData records = stage.Query("records");
            Expect(stage.Query("why", records[records.Items.Count - 1]["id"].ToString()).Items.Count > 0);
            stage.Close();
            Expect(File.ReadAllText("spår.jsonl").Contains("\"t\":\"summary\""));
        }

        public static void The_inspector_serves_its_page_until_the_stage_is_disposed_of()
        {
            using Stage stage = Inn(out _, out _);
            using var client = new HttpClient();
            string url = stage.Inspect(openBrowser: false);
            Expect(client.GetStringAsync(url).Result.Contains("<canvas") && stage.Inspect(openBrowser: false) == url);
            stage.Dispose();
            Throws<AggregateException>(() => client.GetStringAsync(url).Wait());
        }

        public static void Content_is_reloaded_and_a_mistake_in_a_watched_file_is_a_warning()
        {
            File.WriteAllText("watched.toml", "facts.mana = 1");
            using StageContent first = StageContent.Load("watched.toml");
            using StageContent second = StageContent.FromText(("other.toml", "facts.mana = 2"));
            using var stage = new Stage(Floor, first);
            stage.Reload(second);
            stage.Run(1);
            Expect(stage.Fact(Subject.World, "mana").Number == 2);
            stage.Watch("watched.toml");
            File.WriteAllText("watched.toml", "facts.mana =");
            PlayUntil(stage, () => Library.TakeWarnings().Contains("watched.toml:1"));
        }

        public static void A_real_model_is_asked_for_lines()
        {
            string model = Environment.GetEnvironmentVariable("GREENROOM_MODEL") ?? throw new InvalidOperationException("GREENROOM_MODEL isn't set");
            using Stage stage = Inn(out _, out _);
            Expect(stage.LlmStatus() == null);
            Fails(() => stage.PlugInLlm(new LlmSettings(model) { IsOpenAi = true }), ErrorCode.Invalid, "address");
            stage.PlugInLlm(new LlmSettings(model) { Block = { "dragon*" }, Timeout = 60 });
            PlayUntil(stage, () => stage.LlmStatus() is LlmStatus status && status.Accepted + status.Rejected > 0);
        }

        private static void PlayUntil(Stage stage, Func<bool> isDone)
        {
            var waited = Stopwatch.StartNew();
            while (!isDone())
            {
                Expect(waited.Elapsed.TotalSeconds < 120, stage.LlmStatus()?.Trouble);
                stage.Step(Dt);
                Thread.Sleep(16);
            }
        }
    }
}
