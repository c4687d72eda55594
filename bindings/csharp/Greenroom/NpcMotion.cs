// The `GrMotion` of `greenroom.h`.

using System.Runtime.InteropServices;

namespace Greenroom
{
    /// <summary>An NPC's new pose. A last one with no velocity follows when it stops.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NpcMotion
    {
        private readonly EntityId npc;
        private readonly Vec3 position;
        private readonly Vec3 facing;
        private readonly Vec3 velocity;
        private readonly Vec3 acceleration;
        private readonly Vec3 desiredVelocity;
        private readonly Vec3 nextCorner;
        private readonly float turnRate;
        private readonly float stopDistance;
        private readonly byte hasNextCorner;
        private readonly byte hasStopDistance;
        private readonly byte isMakingRoom;

        /// <summary>Who moved or turned.</summary>
        public EntityId Npc => npc;

        /// <summary>Where the NPC's feet are. When the game moves the NPC, this is where the game last put it.</summary>
        public Vec3 Position => position;

        /// <summary>The way that the NPC faces, as a horizontal unit vector.</summary>
        public Vec3 Facing => facing;

        /// <summary>Metres a second. When the game moves the NPC, this is the velocity that it wants.</summary>
        public Vec3 Velocity => velocity;

        /// <summary>How the velocity is changing, as seen from above, for leaning. Metres a second squared.</summary>
        public Vec3 Acceleration => acceleration;

        /// <summary>The velocity that the NPC would have with nobody in its way and no need to speed up.</summary>
        public Vec3 DesiredVelocity => desiredVelocity;

        /// <summary>The next turn of the NPC's path, or its end.</summary>
        public Vec3? NextCorner => hasNextCorner != 0 ? nextCorner : (Vec3?)null;

        /// <summary>How fast the NPC is turning, anticlockwise as seen from above. Degrees a second.</summary>
        public float TurnRate => turnRate;

        /// <summary>How far the NPC walks before it stops, if a stop is in view. Metres.</summary>
        public float? StopDistance => hasStopDistance != 0 ? stopDistance : null;

        /// <summary>Whether the NPC keeps out of others' way, goes back to its place after that, or waits in a queue.</summary>
        public bool IsMakingRoom => isMakingRoom != 0;
    }
}
