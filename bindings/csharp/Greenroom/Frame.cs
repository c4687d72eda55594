// What one step did.

using System;

namespace Greenroom
{
    /// <summary>What one step did. A stage has one, which each step fills again, so copy the motions that you want to keep. Events can be kept.</summary>
    public sealed class Frame
    {
        private NpcMotion[] motions = Array.Empty<NpcMotion>();
        private StageEvent[] events = Array.Empty<StageEvent>();
        private int motionCount;
        private int eventCount;

        internal Frame()
        {
        }

        /// <summary>How many frames the stage has run.</summary>
        public ulong Number { get; private set; }

        /// <summary>Simulated time. Seconds.</summary>
        public double Time { get; private set; }

        /// <summary>How much time was simulated. Seconds.</summary>
        public float Dt { get; private set; }

        /// <summary>The NPCs that moved, turned or stopped, each once.</summary>
        public ArraySegment<NpcMotion> Motions => new(motions, 0, motionCount);

        /// <summary>What happened, in an order that is the same in every run.</summary>
        public ArraySegment<StageEvent> Events => new(events, 0, eventCount);

        /// <summary>Copies a frame out of the library's memory, so that nothing that the game holds can dangle.</summary>
        internal unsafe void Fill(in NativeFrame native)
        {
            Number = native.Number;
            Time = native.Time;
            Dt = native.Dt;
            motionCount = (int)native.MotionCount;
            eventCount = (int)native.EventCount;
            if (motions.Length < motionCount) motions = new NpcMotion[2 * motionCount];
            if (events.Length < eventCount) events = new StageEvent[2 * eventCount];
            new ReadOnlySpan<NpcMotion>(native.Motions, motionCount).CopyTo(motions);
            for (int index = 0; index < eventCount; index++) events[index] = StageEvent.Read(native.Events[index]);
        }
    }
}
