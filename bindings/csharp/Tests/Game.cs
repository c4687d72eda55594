// A stage on a floor, and the assertions.

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Greenroom.Tests
{
    internal static class Game
    {
        public const float Dt = 1f / 60;

        public static readonly int[] QuadIndices = { 0, 1, 2, 0, 2, 3 };
        public static readonly Level Floor = Level.Bake(Quad(-20, 20), QuadIndices);
        public static readonly StageContent Content = StageContent.Load("content");

        public static Vec3[] Quad(float min, float max) => new Vec3[] { new(min, 0, min), new(min, 0, max), new(max, 0, max), new(max, 0, min) };

        /// <summary>A stage with an innkeeper who stands at the origin, and a player 3 m before her.</summary>
        public static Stage Inn(out EntityId marta, out EntityId player)
        {
            var stage = new Stage(Floor, Content);
            marta = stage.Spawn(new Npc("innkeeper") { Name = "Märta 🍺" });
            player = stage.Add(new Entity(BodyKind.Player) { Position = new Vec3(0, 0, 3), Facts = { ["coins"] = 6 } });
            stage.Run(2);
            return stage;
        }

        public static List<StageEvent> Run(this Stage stage, int frames)
        {
            var events = new List<StageEvent>();
            for (int number = 0; number < frames; number++) events.AddRange(stage.Step(Dt).Events);
            return events;
        }

        /// <summary>Plays until there is such an event, for up to half a minute.</summary>
        public static T Until<T>(this Stage stage) where T : StageEvent
        {
            for (int number = 0; number < 1800; number++)
            {
                foreach (StageEvent happened in stage.Step(Dt).Events)
                {
                    if (happened is T wanted) return wanted;
                }
            }
            throw new InvalidOperationException($"no {typeof(T).Name} has come");
        }

        public static void Expect(bool holds, object? found = null, [CallerLineNumber] int line = 0)
        {
            if (!holds) throw new InvalidOperationException($"line {line} doesn't hold: {found}");
        }

        public static bool IsNear(float found, float expected, float tolerance = 0.05f) => Math.Abs(found - expected) <= tolerance;

        public static T Throws<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T expected)
            {
                return expected;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        public static void Fails(Action call, ErrorCode code, string words, [CallerLineNumber] int line = 0)
        {
            GreenroomException error = Throws<GreenroomException>(call);
            Expect(error.Code == code && error.Message.Contains(words), $"{error.Code} {error.Message}", line);
        }
    }
}
