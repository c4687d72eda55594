// Commands that reach an NPC's mind.

namespace Greenroom
{
    public sealed partial class Stage
    {
        /// <summary>Aims along a ray. Call it in each frame that the player aims. Returns the nearest NPC on the ray, who is threatened.</summary>
        public EntityId? Aim(EntityId by, Vec3 origin, Vec3 direction)
        {
            Interop.Check(NativeMethods.gr_stage_aim(handle, by, origin, direction, out EntityId npc));
            return npc.OrNull;
        }

        /// <summary>Like <see cref="Aim"/>, for a game that has cast its own ray from <paramref name="origin"/>.</summary>
        public void Threaten(EntityId npc, EntityId by, Vec3 origin) =>
            Send(Fields("threaten").Field("npc", npc).Key("threat").Object().Field("by", by).Field("position", origin));

        /// <summary>Gives a stimulus to an NPC, such as damage, or to all within a radius, such as a sound.</summary>
        public void Stimulate(Address to, Stimulus stimulus) => Send(Fields("stimulate").Field("to", to).Field("stimulus", stimulus));

        /// <summary>Wipes an NPC's memories, suspicions and enemy.</summary>
        public void Forget(EntityId npc) => Send(Named("forget").Value(npc));

        /// <summary>Takes control of an NPC until the node ends. It replaces an earlier order, and a reflex may pause it.</summary>
        public void Order(EntityId npc, OrderNode node) => Send(Fields("order").Field("npc", npc).Field("node", node));

        /// <summary>Like <see cref="Order"/>, but no new reflex starts until it ends.</summary>
        public void OrderUninterrupted(EntityId npc, OrderNode node) =>
            Send(Fields("order_uninterrupted").Field("npc", npc).Field("node", node));

        /// <summary>Cancels an NPC's order, if it has one.</summary>
        public void CancelOrder(EntityId npc) => Send(Named("cancel_order").Value(npc));

        /// <summary>Says that the game has performed a game action. A ticket whose action has ended is ignored.</summary>
        public void FinishAction(Ticket ticket, bool succeeded = true) =>
            Send(Fields("finish_action").Field("ticket", ticket).Field("succeeded", succeeded));

        /// <summary>Writes on an NPC's blackboard. Null clears the entry.</summary>
        public void SetBlackboard(EntityId npc, string key, Value? value) =>
            Send(Fields("set_blackboard").Field("npc", npc).Field("key", key).Field("value", value));

        /// <summary>Makes an NPC lean towards one of the standard tactics.</summary>
        public void Nudge(EntityId npc, Tactic tactic) => Send(Fields("nudge").Field("npc", npc).Key("tactic").Enum(tactic));
    }
}
