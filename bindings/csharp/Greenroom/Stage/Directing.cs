// Commands for purposes, the director, the clock and the budget.

namespace Greenroom
{
    public sealed partial class Stage
    {
        /// <summary>Says that something has happened, which purposes and the director react to.</summary>
        public void Raise(Occurrence occurrence) => Send(Named("raise").Value(occurrence));

        /// <summary>Tells the director how a player is doing.</summary>
        public void Report(EntityId player, Metric metric) => Send(Fields("report").Field("player", player).Field("metric", metric));

        /// <summary>Has the director begin a phase, and go on from there as usual.</summary>
        public void ForcePhase(Phase phase) => Send(Named("force_phase").Enum(phase));

        /// <summary>Holds the director's intensity at a value from 0 to 1. Null lets go.</summary>
        public void ForceIntensity(float? intensity) =>
            Send(intensity == null ? Named("force_intensity") : Named("force_intensity").Value(intensity.Value));

        /// <summary>Sets the game clock, in hours since the midnight that began day 0.</summary>
        public void SetClock(double hours) => Send(Named("set_clock").Value(hours));

        /// <summary>Lets hours of the game clock pass, spread over the next steps.</summary>
        public void SkipTime(double hours, int frames) => Send(Fields("skip_time").Field("hours", hours).Field("frames", frames));

        /// <summary>Replaces the budget that the stage was made with.</summary>
        public void SetBudget(Budget budget) => Send(Named("set_budget").Value(budget));

        /// <summary>Adds or moves a point, such as a camera, that NPCs are in full detail round, as they are round a player.</summary>
        public void SetFocus(string name, Vec3 position) => Send(Fields("set_focus").Field("name", name).Field("position", position));

        /// <summary>Removes a focus point.</summary>
        public void RemoveFocus(string name) => Send(Named("remove_focus").Value(name));

        /// <summary>Keeps an NPC at one detail level wherever it is, with 0 for full detail. Null goes back to distance.</summary>
        public void SetDetail(EntityId npc, int? level) => Send(Fields("set_detail").Field("npc", npc).Field("level", level));
    }
}
