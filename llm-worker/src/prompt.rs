use greenroom_agents::LinesWanted;
use ollama_rs::generation::chat::ChatMessage;

/// More examples only lengthen the prompt.
const EXAMPLES: usize = 5;

/// Asks for one line, with canned lines as earlier turns: small models do far worse without them,
/// or when asked for several lines. The word "bark" must stay out, or they answer "Woof!".
pub(crate) fn conversation(wanted: &LinesWanted, rotation: usize) -> Vec<ChatMessage> {
    let LinesWanted { persona, tag, profile, .. } = wanted;
    let who = if profile.description.is_empty() { persona.as_str() } else { &profile.description };
    let situation = profile.situations.get(tag).cloned().unwrap_or_else(|| format!("The occasion: {tag}."));
    let ask = || ChatMessage::user(format!("{situation} What do you call out?"));

    let mut messages = vec![ChatMessage::system(format!(
        "You are a character in a video game: {who}. \
         Answer with one new spoken line of at most eight words, and nothing else."
    ))];
    let canned = profile.barks.get(tag).map_or(&[][..], Vec::as_slice);
    for line in canned.iter().cycle().skip(rotation % canned.len().max(1)).take(canned.len().min(EXAMPLES)) {
        messages.extend([ask(), ChatMessage::assistant(line.to_string())]);
    }
    messages.push(ask());
    messages
}
