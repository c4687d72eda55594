// What a game tells the director.

namespace Greenroom
{
    /// <summary>Something that the game tells the director of a player. Health is read from the <c>health</c> fact.</summary>
    public readonly struct Metric : IWritesJson
    {
        private readonly string name;
        private readonly float? amount;

        private Metric(string name, float? amount = null) => (this.name, this.amount) = (name, amount);

        /// <summary>The player attacked, and hit.</summary>
        public static Metric Hit => new("hit");

        /// <summary>The player attacked, and missed.</summary>
        public static Metric Miss => new("miss");

        /// <summary>The player died.</summary>
        public static Metric Death => new("death");

        /// <summary>The player killed an enemy this many metres away.</summary>
        public static Metric Kill(float distance) => new("kill", distance);

        /// <summary>The player dealt this much damage, where 1 is a whole health.</summary>
        public static Metric DamageDealt(float damage) => new("damage_dealt", damage);

        /// <summary>The player took this much damage, where 1 is a whole health.</summary>
        public static Metric DamageTaken(float damage) => new("damage_taken", damage);

        /// <summary>The player has this share of a full load of ammunition left. 0 to 1.</summary>
        public static Metric Ammo(float share) => new("ammo", share);

        void IWritesJson.WriteTo(JsonWriter json)
        {
            if (amount == null) json.Value(name);
            else json.Object().Field(name, amount).End();
        }
    }
}
