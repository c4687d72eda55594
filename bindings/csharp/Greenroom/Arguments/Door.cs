// What a generated property can't say about a door.

namespace Greenroom
{
    public sealed partial class Door
    {
        /// <summary>Whether an NPC waits for the game's animation and <see cref="Stage.FinishDoor"/>, and not for <see cref="OpeningTime"/>.</summary>
        public bool IsAnimated { get; set; }

        partial void WriteMore(JsonWriter json)
        {
            if (IsAnimated) json.Key("opening_time").Null();
        }
    }
}
