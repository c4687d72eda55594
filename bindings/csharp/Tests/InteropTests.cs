// The layout of structs, garbage, disposal, errors and handedness.

using System;
using System.Linq;
using System.Numerics;
using System.Text;
using static Greenroom.Tests.Game;

namespace Greenroom.Tests
{
    internal static class InteropTests
    {
        public static void A_motion_has_each_field_in_its_place()
        {
            using Stage stage = Inn(out EntityId marta, out _);
            EntityId other = stage.Spawn(new Npc("innkeeper") { Position = new Vec3(0, 0, -5) });
            stage.Order(marta, OrderNode.Action("move_to").With("to", new Vec3(-15, 0, 0)));
            stage.Order(other, OrderNode.Action("move_to").With("to", new Vec3(15, 0, -5)).With("speed", 1));
            stage.Run(179);
            stage.Begin(Dt);
            Frame frame = stage.Finish();
            NpcMotion motion = frame.Motions[1];
            Expect(frame.Number == 182 && frame.Dt == Dt && IsNear((float)frame.Time, 182 * Dt) && motion.Npc == other && !motion.IsMakingRoom);
            Expect(IsNear(motion.Position.Z, -5) && IsNear(motion.Facing.X, 1) && IsNear(motion.Velocity.X, 1) && IsNear(motion.DesiredVelocity.X, 1));
            Expect(IsNear(motion.NextCorner?.X ?? 0, 15) && IsNear(motion.StopDistance ?? 0, 15 - motion.Position.X, 0.3f));
        }

        public static void A_quiet_frame_makes_no_garbage()
        {
            using Stage stage = Inn(out _, out EntityId player);
            for (int number = 0; number < 100; number++)
            {
                stage.Spawn(new Npc("bird") { Position = new Vec3(number % 10, 0, -5 - number / 10) });
            }
            int quietFrames = 0;
            for (int number = 0; number < 600; number++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                stage.SetPose(player, new Vec3(-15, 0, 15));
                stage.Aim(player, new Vec3(-15, 1.6f, 15), new Vec3(0, 0, 1));
                stage.SetFact(player, "health", 1 - number / 1000f);
                stage.SetFocus("camera", new Vec3(number / 7f, 2, 0));
                Frame frame = stage.Step(Dt);
                float speed = 0;
                foreach (NpcMotion motion in frame.Motions) speed += ((Vector3)motion.Velocity).Length();
                bool isQuiet = frame.Events.Count == 0 && Library.TakeWarnings().Length == 0;
                long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
                if (number < 60 || !isQuiet) continue;
                Expect(garbage == 0 && speed > 0, garbage);
                quietFrames++;
            }
            Expect(quietFrames > 300, quietFrames);
        }

        public static void What_is_disposed_of_can_not_be_used_but_a_stage_outlives_its_level()
        {
            Level level = Level.Bake(Quad(-5, 5), QuadIndices);
            var stage = new Stage(level, Content);
            level.Dispose();
            stage.Spawn(new Npc("bird"));
            stage.Run(60);
            Frame frame = stage.Step(Dt);
            Throws<ObjectDisposedException>(() => stage.SetLevel(level));
            stage.Dispose();
            stage.Dispose();
            stage.Close();
            Throws<ObjectDisposedException>(() => stage.Step(Dt));
            Expect(frame.Motions.Count == 1 && frame.Motions[0].Velocity != default);
        }

        public static void A_mistake_is_an_exception_that_names_it()
        {
            using Stage stage = Inn(out EntityId marta, out _);
            Fails(() => stage.Spawn(new Npc("gaurd")), ErrorCode.UnknownName, "`guard`");
            Fails(() => stage.Spawn(new Npc("guard") { Position = new Vec3(99, 0, 0) }), ErrorCode.OffMesh, "99");
            Fails(() => stage.ForceIntensity(float.NaN), ErrorCode.Invalid, "NaN");
            Fails(() => stage.SetFaction(marta, null!), ErrorCode.BadJson, "`faction`");
            Fails(() => stage.Find("a\ud83c"), ErrorCode.UnknownName, "a\ufffd");
            Throws<OverflowException>(() => stage.KeepTrace(-1));
            Fails(() => stage.Console("help\0me"), ErrorCode.Invalid, "zero");
            Fails(() => stage.Finish(), ErrorCode.WrongTime, "no frame");
            Fails(() => Level.Load("nowhere.glb"), ErrorCode.BadLevel, "nowhere.glb");
            Fails(() => StageContent.FromText(("a.toml", "\nfacts = 3")), ErrorCode.BadContent, "a.toml:2");
            Expect(stage.Send("spawn", "{\"archetype\": \"guard\"}")?.Index == 2);
        }

        public static void Content_from_notepad_reads_as_a_clean_file_does()
        {
            foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode })
            {
                byte[] bytes = encoding.GetPreamble().Concat(encoding.GetBytes("[facts]\r\nname = 'Märta'\r\n")).ToArray();
                using var content = StageContent.FromFiles(("GAME.TOML", bytes));
                using var stage = new Stage(Floor, content);
                Expect(stage.Fact(Subject.World, "name").Name == "Märta");
            }
        }

        public static void Json_is_read_and_written_again_unchanged()
        {
            const string text = "{\"a\":[1,-2.5e-3,true,null,18446744073709551615],\"b\":\"\\u00e4\\u000a\\u0022\",\"c\":{}}";
            JsonData json = JsonData.Parse(text);
            Expect(json.ToString() == text && json["b"].AsString() == "ä\n\"" && json["a"][1].AsFloat() == -0.0025f && json["d"][3].IsNull, json);
            foreach (string broken in new[] { "", "[1,", "{\"a\" 1}", "\"a", "1 2", new string('[', 100_000) })
            {
                Throws<FormatException>(() => JsonData.Parse(broken));
            }
        }

        public static void A_left_handed_game_sees_an_npc_turn_right_on_its_own_floor()
        {
            // A floor from x = 0 to 10, whose corners run clockwise from above in a left-handed world.
            using Level level = LeftHanded.Bake(Quad(0, 10), QuadIndices);
            using var stage = new Stage(level, Content);
            EntityId npc = stage.Spawn(new Npc("innkeeper") { Position = LeftHanded.Convert(2, 0, 5) });
            stage.Order(npc, OrderNode.Action("move_to").With("to", LeftHanded.Convert(9, 0, 5)));
            stage.Run(4);
            Expect(LeftHanded.ConvertYaw(stage.Step(Dt).Motions[0].TurnRate) > 0);
            stage.Run(120);
            NpcMotion motion = stage.Step(Dt).Motions[0];
            Expect(LeftHanded.Convert(motion.Position).X > 3 && IsNear(LeftHanded.YawOf(motion.Facing), 90, 1));
        }
    }
}
