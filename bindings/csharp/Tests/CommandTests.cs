// Each typed command has its effect, and each event and answer reads as it should.

using System;
using System.Linq;
using System.Text;
using static Greenroom.Tests.Game;

namespace Greenroom.Tests
{
    internal static class CommandTests
    {
        public static void An_aim_raises_hands_and_frightens()
        {
            using Stage stage = Inn(out EntityId marta, out EntityId player);
            Expect(stage.Aim(player, new Vec3(0, 1.6f, 3), new Vec3(0, 0, 1)) == null);
            Expect(stage.Aim(player, new Vec3(0, 1.6f, 3), new Vec3(0, 0, -1)) == marta);
            ReflexEvent reflex = stage.Until<ReflexEvent>();
            Expect(reflex.Npc == marta && reflex.EventNpc == marta && reflex.Threat == player && reflex.Source == ThreatSource.Raycast, reflex);
            Expect(reflex.Duration > 0 && reflex.Params.Count > 0, reflex);
            stage.Nudge(marta, Tactic.SeekCover);
            Tactic tactic = stage.Until<TacticEvent>().Tactic;
            NpcView view = stage.View(marta);
            Expect(view.Alarmed && view.Threat == player && view.Tactic == tactic && view.Memories.Any(memory => memory.Subject == player));
            stage.Threaten(marta, player, new Vec3(0, 1.6f, 3));
            stage.Run(1);
            Expect(stage.Summary().Reflex.Count > 0 && stage.Stats().Allowed == 2000);
        }

        public static void A_conversation_is_played_to_its_end()
        {
            using Stage stage = Inn(out EntityId marta, out EntityId player);
            stage.SetLocale("en");
            stage.Talk(player, marta, within: 10);
            LineEvent line = stage.Until<LineEvent>();
            Expect(line.Name == "Märta" && line.Text == "What will it be?" && stage.Talks().Single().Line?.Cue == line.Cue, line);
            Expect(stage.Properties(line.Node)["pose"].AsString() == "lean" && stage.Text("closed", "en") == "We are closed.");
            Fails(() => stage.Text("closd"), ErrorCode.UnknownName, "closed");
            stage.Advance(line.Cue);
            MenuEvent menu = stage.Until<MenuEvent>();
            Fails(() => stage.Choose(menu.Cue, 2), ErrorCode.Invalid, "from 0 to 1");
            stage.Choose(menu.Cue, menu.Choices.ToList().FindIndex(choice => choice.Label == "A room, please."));
            stage.Advance(stage.Until<LineEvent>().Cue);
            Expect(stage.Until<LineEvent>().Text == "That leaves you one coin.");
            stage.EndTalk(player);
            Expect(stage.Until<TalkEndedEvent>().Ending == TalkEnding.Stopped && stage.Fact(player, "coins").Number == 1);
            stage.Say(player, marta, "\"}, \\ \n\0 привет");
            Expect(!stage.Until<ReplyEvent>().Generated);
        }

        public static void A_game_action_waits_for_its_ticket()
        {
            using Stage stage = Inn(out EntityId marta, out EntityId player);
            OrderNode node = OrderNode.Action("sweep").With("strokes", 16_777_217).With("target", player);
            node.With("strokes", 1);
            stage.OrderUninterrupted(marta, OrderNode.Sequence(OrderNode.Wait(0.1f), node));
            GameActionEvent sweep = stage.Until<GameActionEvent>();
            Expect(sweep.Action == "sweep" && sweep.Arguments["strokes"].AsInt() == 16_777_217 && sweep.Target?.Entity == player, sweep);
            Expect(!stage.Run(60).OfType<OrderEndedEvent>().Any());
            stage.FinishAction(sweep.Ticket, succeeded: false);
            Expect(stage.Until<OrderEndedEvent>().Outcome == Outcome.Failed);

            stage.Order(marta, OrderNode.Action("patrol").With("route", Value.List(new Vec3(1, 0, 1), new Vec3(-5, 0, 1))));
            stage.Run(5);
            stage.CancelOrder(marta);
            Expect(stage.Until<OrderEndedEvent>().Outcome == Outcome.Cancelled);
            Fails(() => stage.Order(marta, OrderNode.Tree("nothing")), ErrorCode.Invalid, "nothing");
        }

        public static void Every_kind_of_fact_comes_back_exactly()
        {
            using var content = StageContent.FromText(("facts.toml", "facts = { n = 0, f = false, w = 'a', p = [0, 0, 0], l = [] }\nblackboard.friend = 'entity'"));
            using var stage = new Stage(Floor, content);
            EntityId a = stage.Spawn(new Npc("civilian"));
            EntityId b = stage.Add(new Entity(BodyKind.Prop));
            stage.SetFact(a, "n", -1.17549435e-38f);
            stage.SetFact(Subject.Pair(a, b), "n", 0.1f);
            stage.SetFact(Subject.World, "f", true);
            stage.SetFact(b, "w", "\"ü\"");
            stage.SetFact(b, "p", new Vec3(-1.5f, 1e-7f, 99999.99f));
            stage.SetFact(b, "l", Value.List(a, Value.Nobody));
            stage.SetBlackboard(a, "friend", b);
            stage.Run(2);
            Expect(stage.Fact(a, "n").Number == -1.17549435e-38f && stage.Fact(Subject.Pair(a, b), "n").Number == 0.1f);
            Expect(stage.Fact(Subject.World, "f").Flag == true && stage.Fact(a, "f").Flag == false && stage.Fact(b, "w").Name == "\"ü\"");
            Expect(stage.Fact(b, "p").Position == new Vec3(-1.5f, 1e-7f, 99999.99f) && stage.Fact(b, "l").ToString() == "[0v0, nobody]");
            Expect(stage.Fact(b, "l") == Value.List(a, Value.Nobody) && stage.Fact(b, "l") != Value.List(a));
            Expect(stage.View(a).Blackboard.Single(entry => entry.Name == "friend").Value?.Entity == b);
            Expect(stage.Body(b).Size.Height < 1, "a prop lies on the ground");
            Fails(() => stage.Fact(a, "helth"), ErrorCode.UnknownName, "`health`");
        }

        public static void Entities_change_and_go()
        {
            using Stage stage = Inn(out EntityId marta, out EntityId player);
            stage.SetPose(player, new Vec3(5, 0, 5), new Vec3(1, 0, 0));
            stage.SetSize(player, new BodySize(0.3f, 1.1f, 1));
            stage.SetFaction(player, "outlaws");
            stage.SetAttitude("watch", "outlaws", Attitude.Friendly);
            stage.Spawn(new Npc("guard") { Position = new Vec3(5, 0, 2), MovedByGame = true });
            stage.Add(new Entity("table") { Position = new Vec3(-9, 0, 0) });
            stage.Stimulate(Address.Within(default, 10), new Stimulus("sound") { Source = player });
            stage.Raise(new Occurrence("theft") { Instigator = player, Target = marta });
            var events = stage.Run(120);
            Expect(events.OfType<SensedEvent>().Any(sensed => sensed.Source == player) && !events.OfType<AttackEvent>().Any());
            Expect(stage.View(marta).Memories.Any(memory => memory.Kind == MemoryKind.Sensed && memory.KindData.AsString() == "sound"));
            Expect(stage.KnownDeeds(marta).Single().Deed.Kind == "theft");
            BodyInfo body = stage.Near(new Vec3(5, 0, 5), 1).Single();
            Expect(body.Id == player && body.Faction == "outlaws" && body.Size.EyeHeight == 1 && body.Facing.X == 1);

            stage.Despawn(player);
            stage.Forget(marta);
            stage.Run(1);
            Expect(stage.View(marta).Memories.All(memory => memory.Kind != MemoryKind.Sensed));
            stage.Kill(marta);
            stage.Run(1);
            Expect(stage.Bodies().Count == 3 && stage.Body(stage.Find("Märta 🍺")).Kind == BodyKind.Corpse);
            Fails(() => stage.Body(player), ErrorCode.BadEntity, "1v0");
        }

        public static void Obstacles_doors_and_links_change_the_way()
        {
            using Stage stage = Inn(out EntityId marta, out _);
            var goal = new Vec3(0, 0, -10);
            stage.SetObstacle("west", new Obstacle(Shape.Cuboid(20, 3, 0.2f), new Vec3(-10.6f, 0, -5)));
            stage.SetObstacle("east", new Obstacle(Shape.Cuboid(0.2f, 3, 20), new Vec3(10.6f, 0, -5)) { Yaw = 90 });
            stage.SetObstacle("post", new Obstacle(Shape.Cylinder(1, 3), new Vec3(10, 0, 0)));
            stage.SetDoor("gate", new Door(new Vec3(0, 0, -5)) { Width = 1.2f, IsAnimated = true, State = DoorState.Locked, Allowed = { "Märta 🍺" } });
            stage.Order(marta, OrderNode.Action("move_to").With("to", goal));
            Expect(stage.Until<DoorOpeningEvent>().Duration == null);
            Expect(IsNear(stage.Cast(new Vec3(0, 1, 0), new Vec3(1, 0, 0), float.PositiveInfinity) ?? 0, 9) && !stage.IsClear(new Vec3(5, 1, 0), new Vec3(5, 1, -9)));
            Expect(stage.StateOfDoor("gate") == DoorState.Locked && stage.StateOfDoor("west") == null && stage.Position(marta).Z < -3);
            stage.FinishDoor(marta);
            Expect(stage.Until<OrderEndedEvent>().Outcome == Outcome.Succeeded);

            stage.SetLink("ladder", new Link(new Vec3(0, 0, -8), new Vec3(0, 0, -2)));
            stage.SetDoorState("gate", DoorState.Shut);
            stage.Order(marta, OrderNode.Action("move_to").With("to", new Vec3(0, 0, -1)));
            stage.RemoveDoor("gate");
            stage.SetObstacle("middle", new Obstacle(Shape.Cuboid(2, 3, 0.2f), new Vec3(0, 0, -5)));
            Expect(stage.Until<LinkEnteredEvent>().Link == "ladder" && stage.Path(goal, default).Crossings.Single().Link == "ladder");
            stage.FinishLink(marta);
            Expect(stage.Until<OrderEndedEvent>().Outcome == Outcome.Succeeded);
            stage.SwitchLink("ladder", enabled: false);
            stage.RefuseLink(marta);
            stage.Run(1);
            Expect(stage.Path(goal, default).Unreachable != null);
            stage.RemoveLink("ladder");
            stage.RemoveObstacle("middle");
            stage.Run(1);
            Expect(IsNear(stage.Path(goal, default).Length, 10));
        }

        public static void Levels_have_areas_chunks_and_cells()
        {
            var pond = new AreaVolume(1, Quad(-3, 3), -1, 1);
            using Level baked = Level.Bake(Quad(-10, 10), QuadIndices, new BakeSettings { Volumes = { pond }, Materials = { ["lava"] = 2 } });
            using Level level = Level.FromBytes("pond.level", baked.ToBytes());
            using var stage = new Stage(level, Content);
            float Length(PathOptions? options) => stage.Path(new Vec3(-8, 0, 0), new Vec3(8, 0, 0), options: options).Length;
            Expect(IsNear(Length(new PathOptions { Costs = { [1] = 1 } }), 16) && Length(null) > 17 && Length(new PathOptions()) == Length(null));
            stage.SetPathOptions(stage.Spawn(new Npc("civilian")), new PathOptions { Allowed = 1 });

            using Level wide = Level.Bake(Quad(-10, 10), QuadIndices, new BakeSettings { AgentRadius = 2 });
            stage.SetNavMesh("wide", wide);
            using Level chunk = Level.Bake(Quad(0, 8), QuadIndices, new BakeSettings { Chunk = new ChunkBounds(new Vec3(8, 0, 0), new Vec3(0, 0, 8)) });
            stage.SetChunk("far", chunk, new Vec3(40, 0, 0));
            stage.Run(1);
            Expect(stage.Ground(new Vec3(44, 0, 4), 1) != null && stage.Ground(new Vec3(9.5f, 0, 0), 1, agentRadius: 2) == null);
            stage.UnloadChunk("far");
            stage.RemoveChunk("far");
            stage.RemoveNavMesh("wide");

            using Level nothing = Level.Empty();
            stage.SetLevel(nothing);
            stage.Run(1);
            Expect(stage.Polygons().Count == 0);

            using Level grid = Level.FromBytes("room.grid", Encoding.UTF8.GetBytes("...\n...\n...\n"));
            stage.SetLevel(grid);
            stage.SetCell(1, 1, Cell.Wall);
            stage.Send("set_cell", "{\"place\": {\"x\": 0, \"y\": 0}, \"cell\": \"water\"}");
            stage.Run(1);
            Expect(!stage.IsClear(new Vec3(0.5f, 1, 1.5f), new Vec3(2.5f, 1, 1.5f)) && stage.Polygons().All(corners => corners.Count >= 3));
        }

        public static void The_director_the_clock_and_the_budget_take_commands()
        {
            using var content = StageContent.FromText(("game.toml", "[director]"));
            using var stage = new Stage(Floor, content, new StageSettings { Seed = ulong.MaxValue, Budget = Budget.Millis(4), AimRange = 9 });
            EntityId player = stage.Add(new Entity(BodyKind.Player));
            EntityId npc = stage.Spawn(new Npc("civilian") { Position = new Vec3(9, 0, 9) });
            stage.Run(2);
            foreach (Metric metric in new[] { Metric.Hit, Metric.Miss, Metric.Death, Metric.Kill(3), Metric.DamageDealt(1), Metric.DamageTaken(0.5f), Metric.Ammo(0.25f) })
            {
                stage.Report(player, metric);
            }
            stage.ForceIntensity(0.75f);
            stage.ForcePhase(Phase.Peak);
            stage.SetBudget(Budget.Units(7));
            stage.SetFocus("camera", default);
            stage.SetDetail(npc, 1);
            Expect(stage.Run(70).OfType<DifficultyEvent>().Last().Intensity == 0.75f && stage.Fact(npc, "detail_override").Number == 1);
            Expect(stage.Director() is { Phase: Phase.Peak } director && director.Players.Single().Ammo == 0.25f && stage.Stats().Allowed == 7);

            stage.ForceIntensity(null);
            stage.RemoveFocus("camera");
            stage.SetBudget(Budget.Off());
            stage.SetClock(30);
            stage.SkipTime(2, 3);
            Expect(stage.Until<SkipEndedEvent>().EventNpc == null && IsNear((float)stage.Clock().Hours, 32) && stage.Purposes().Count == 0);
        }

        public static void Every_command_and_event_of_the_library_has_a_type()
        {
            // These are for the LLM worker or for zones, or have a plainer command that does the same.
            string[] untyped = { "answer", "post", "conclude", "offer_lines", "offer_sentence", "zone" };
            static string Plain(JsonData name) => name.AsString().Replace("_", "");
            static bool IsSame(string a, string b) => string.Equals(a, b, StringComparison.OrdinalIgnoreCase);
            foreach (JsonData command in Library.Names()["commands"].Items.Where(name => !untyped.Contains(name.AsString())))
            {
                Expect(typeof(Stage).GetMethods().Any(method => IsSame(method.Name, Plain(command))), command);
            }
            Expect(Library.Names()["events"].Items.Count == typeof(Stage).Assembly.GetTypes().Count(type => type.BaseType == typeof(StageEvent)));
        }
    }
}
