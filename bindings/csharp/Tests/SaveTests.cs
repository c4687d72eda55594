// Saves, checkpoints, recordings and single NPCs.

using System;
using System.Linq;
using static Greenroom.Tests.Game;

namespace Greenroom.Tests
{
    internal static class SaveTests
    {
        public static void A_save_a_checkpoint_and_a_recording_lead_to_the_same_hash()
        {
            using Stage stage = Inn(out _, out _);
            stage.StartRecording();
            stage.Spawn(new Npc("villager"));
            byte[] save = stage.Save();
            using Checkpoint checkpoint = stage.Checkpoint();
            ulong start = stage.StateHash();
            stage.Run(120);
            using Stage replayed = Stage.Replay(Floor, Content, stage.FinishRecording());
            using Stage loaded = Stage.Load(Floor, Content, save, new StageSettings { Threads = 2 });
            loaded.Run(120);
            Expect(loaded.StateHash() == stage.StateHash() && replayed.StateHash() == stage.StateHash() && stage.StateHash() != start);
            stage.Restore(checkpoint);
            Expect(stage.StateHash() == start);
            Fails(() => Stage.Load(Floor, Content, save.AsSpan()[..^1]), ErrorCode.BadFile, "");

            using StageContent patched = StageContent.Standard();
            using Stage misfit = Stage.Load(Floor, patched, save);
            Expect(misfit.Misfits().Any(sentence => sentence.Contains("innkeeper")));
        }

        public static void An_npc_goes_to_another_stage_or_is_set_aside()
        {
            using Stage inn = Inn(out EntityId marta, out _);
            using var town = new Stage(Floor, Content);
            EntityId guest = town.BringBack(inn.TakeOut(marta), new Vec3(7, 0, 7));
            town.Run(1);
            Expect(town.Body(guest).Name == "Märta 🍺" && IsNear(town.Body(guest).Position.X, 7));
            Fails(() => inn.Forget(marta), ErrorCode.BadEntity, "away");

            town.SetAside(guest);
            town.BringBack(town.Stranded().Single().Id);
            town.Run(1);
            Expect(town.Stranded().Count == 0 && IsNear(town.Body(guest).Position.X, 7));
        }
    }
}
