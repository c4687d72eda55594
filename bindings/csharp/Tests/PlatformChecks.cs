// Runs one check through the package, on the files in the current folder, as `check-platform` does in Rust.

using System;
using System.Diagnostics;
using System.IO;

namespace Greenroom.Tests
{
    internal static class PlatformChecks
    {
        private const int WarmFrames = 300;
        private const int TimedFrames = 900;

        public static void Run(string check, string[] names)
        {
            using Level level = Level.Load(check == "time" ? "crowd.level" : "level.glb");
            if (check == "time")
            {
                TimeFrames(level);
            }
            else if (check == "replay")
            {
                using Stage stage = Stage.Replay(level, Game.Content, File.ReadAllBytes("game.rec"));
                File.WriteAllBytes(names[0] + ".sav", stage.Save());
                Console.WriteLine($"hash {names[0]} {stage.StateHash():x16}");
            }
            else
            {
                Game.Expect(check == "load", check);
                foreach (string save in names)
                {
                    using Stage stage = Stage.Load(level, Game.Content, File.ReadAllBytes(save));
                    Game.Expect(stage.Misfits().Count == 0, save);
                    stage.Run(120);
                    Console.WriteLine($"{stage.StateHash():x16}");
                }
            }
        }

        private static void TimeFrames(Level level)
        {
            using Stage stage = Stage.Load(level, Game.Content, File.ReadAllBytes("crowd.sav"), new StageSettings { Threads = 1 });
            var watch = new Stopwatch();
            double sum = 0;
            int events = 0;
            for (int number = 0; number < WarmFrames + TimedFrames; number++)
            {
                if (number == WarmFrames) watch.Start();
                Frame frame = stage.Step(Game.Dt);
                foreach (NpcMotion motion in frame.Motions) sum += motion.Position.X + motion.Facing.Z + motion.Velocity.X;
                events += frame.Events.Count;
            }
            Console.WriteLine(FormattableString.Invariant($"{1000 * watch.Elapsed.TotalMilliseconds / TimedFrames:F1} {sum:F0} {events}"));
        }
    }
}
