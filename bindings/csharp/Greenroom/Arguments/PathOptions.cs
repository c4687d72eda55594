// Where a path may go, and what it prefers.

using System.Collections.Generic;

namespace Greenroom
{
    /// <summary>Which areas an NPC may enter, and what they cost it. Area 0 is ground, 1 is water and 2 is a hazard.</summary>
    public sealed class PathOptions : IWritesJson
    {
        /// <summary>The areas that it may enter, with a bit for each. All by default.</summary>
        public ushort Allowed { get; set; } = ushort.MaxValue;

        /// <summary>What a metre of each of the 16 areas costs.</summary>
        public IList<float> Costs { get; } = new float[] { 1, 2, 10_000, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 };

        /// <summary>Whether a path may be up to 2% longer than the shortest, which is quicker to find.</summary>
        public bool NearShortest { get; set; }

        void IWritesJson.WriteTo(JsonWriter json)
        {
            json.Object().Field("allowed", (long)Allowed).Field("near_shortest", NearShortest).Key("costs").Array();
            foreach (float cost in Costs) json.Value(cost);
            json.End().End();
        }
    }
}
