// The settings of a stage and of its LLM worker.

using System.Collections.Generic;

namespace Greenroom
{
    /// <summary>The settings of a <see cref="Stage"/>. A property that is null has its default.</summary>
    public sealed class StageSettings : IWritesJson
    {
        /// <summary>The seed that all chance comes from.</summary>
        public ulong Seed { get; set; }

        /// <summary>How many threads run a frame, the caller's included. It never changes a result. Half the cores by default, and at most 8.</summary>
        public int? Threads { get; set; }

        /// <summary>How much deciding a frame may hold.</summary>
        public Budget? Budget { get; set; }

        /// <summary>How far an aim reaches. Metres, 50 by default.</summary>
        public float? AimRange { get; set; }

        /// <summary>How many polygons the search for long paths may enter in each frame. 20,000 by default.</summary>
        public int? PathBudget { get; set; }

        void IWritesJson.WriteTo(JsonWriter json)
        {
            json.Object().Key("seed").Unsigned(Seed).Field("threads", Threads).Field("budget", Budget);
            json.Field("aim_range", AimRange).Field("path_budget", PathBudget).End();
        }
    }

    /// <summary>How much deciding a frame may hold. Reflexes, perception and movement are never put off by it.</summary>
    public sealed class Budget : IWritesJson
    {
        private readonly string unit;
        private readonly double? amount;

        private Budget(string unit, double? amount) => (this.unit, this.amount) = (unit, amount);

        /// <summary>This many NPCs think in a frame, on any machine. A stage's default is 2,000.</summary>
        public static Budget Units(int units) => new("units", units);

        /// <summary>As many NPCs think as keep a frame within this time. Results then depend on the machine's speed.</summary>
        public static Budget Millis(float millis) => new("millis", millis);

        /// <summary>No budget and no detail levels.</summary>
        public static Budget Off() => new("off", null);

        /// <summary>The most frames in a row that an NPC is put off. 5 by default.</summary>
        public int? MaxStaleFrames { get; set; }

        /// <summary>The distance at which an NPC has half the priority of one beside a player. Metres, 100 by default.</summary>
        public float? FarDistance { get; set; }

        /// <summary>What each frame of waiting adds to a priority, where nearness gives 0 to 1. 10 by default.</summary>
        public float? StarvationBonus { get; set; }

        void IWritesJson.WriteTo(JsonWriter json)
        {
            json.Object().Key("limit");
            if (amount == null) json.Value(unit);
            else json.Object().Field(unit, amount).End();
            json.Field("max_stale_frames", MaxStaleFrames).Field("far_distance", FarDistance).Field("starvation_bonus", StarvationBonus).End();
        }
    }

    /// <summary>The language model that writes the NPCs' lines, and how it is used.</summary>
    public sealed class LlmSettings : IWritesJson
    {
        /// <summary>A model on the server, such as <c>llama3.2</c>.</summary>
        public LlmSettings(string model) => Model = model;

        /// <summary>The model's name.</summary>
        public string Model { get; }

        /// <summary>Whether the server has OpenAI's interface, as llama.cpp and LM Studio do, and not Ollama's.</summary>
        public bool IsOpenAi { get; set; }

        /// <summary>The server, as <c>host:port</c> or a URL. For Ollama it is <c>OLLAMA_HOST</c> or this machine by default.</summary>
        public string? Address { get; set; }

        /// <summary>The server's key, which is never logged or traced.</summary>
        public string? ApiKey { get; set; }

        /// <summary>A folder in which good lines are kept for later runs.</summary>
        public string? Cache { get; set; }

        /// <summary>Words that no line may have. One that ends in <c>*</c> stands for all that begin so.</summary>
        public List<string> Block { get; } = new();

        /// <summary>Whether the model may also make frightened NPCs lean towards a tactic.</summary>
        public bool Nudges { get; set; }

        /// <summary>How long one request may take. Seconds.</summary>
        public float? Timeout { get; set; }

        void IWritesJson.WriteTo(JsonWriter json)
        {
            json.Object().Field("model", Model).Field("backend", IsOpenAi ? "openai" : "ollama").Field("address", Address);
            json.Field("api_key", ApiKey).Field("cache", Cache).List("block", Block).Field("nudges", Nudges).Field("timeout", Timeout).End();
        }
    }
}
