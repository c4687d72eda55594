// Commands for conversations.

namespace Greenroom
{
    public sealed partial class Stage
    {
        /// <summary>Begins a conversation, by default the one that the NPC's <c>conversation</c> fact names. If it is <paramref name="timed"/>, lines end by themselves. It ends when the two are not <paramref name="within"/> that many metres.</summary>
        public void Talk(EntityId speaker, EntityId npc, string? conversation = null, bool timed = false, float? within = null) =>
            Send(Fields("talk").Field("with", speaker).Field("npc", npc).Field("conversation", conversation)
                .Field("is_timed", timed).Field("range", within));

        /// <summary>Ends a line, so that its conversation goes on.</summary>
        public void Advance(Cue cue) => Send(Named("advance").Value(cue));

        /// <summary>Answers a menu with the index of a choice, from 0.</summary>
        public void Choose(Cue cue, int index) => Send(Fields("choose").Field("cue", cue).Field("index", index));

        /// <summary>Ends each conversation that an NPC or a speaker is in.</summary>
        public void EndTalk(EntityId entity) => Send(Named("end_talk").Value(entity));

        /// <summary>Says something that a player has typed to an NPC: up to 500 characters. <see cref="ReplyEvent"/>s follow.</summary>
        public void Say(EntityId speaker, EntityId npc, string words) =>
            Send(Fields("say").Field("speaker", speaker).Field("npc", npc).Field("words", words));

        /// <summary>Changes the language of conversations, barks and replies.</summary>
        public void SetLocale(string locale) => Send(Named("set_locale").Value(locale));
    }
}
