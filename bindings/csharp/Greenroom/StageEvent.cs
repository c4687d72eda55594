// What all events have. `Generated.cs` has a class for each kind.

namespace Greenroom
{
    /// <summary>Something that the game may want to show or act on. Each kind has a class, such as <see cref="BarkEvent"/>.</summary>
    public partial class StageEvent
    {
        private protected StageEvent()
        {
        }

        /// <summary>The event's name in JSON, such as <c>game_action</c>.</summary>
        public string EventName { get; private set; } = "";

        /// <summary>The event's fields as JSON text.</summary>
        public string EventJson { get; private set; } = "";

        /// <summary>The NPC that it happened to. The events of purposes and of the director have none.</summary>
        public EntityId? EventNpc { get; private set; }

        internal static StageEvent Read(in NativeEvent native)
        {
            string name = Interop.Text(native.Kind);
            string json = Interop.Text(native.Json);
            StageEvent read = Read(name, JsonData.Parse(json));
            read.EventName = name;
            read.EventJson = json;
            read.EventNpc = native.Npc.OrNull;
            return read;
        }

        /// <inheritdoc/>
        public override string ToString() => EventName + " " + EventJson;
    }
}
