//! What happens when a command is sent: it is checked, and then queued for the next frame or carried out at once.

use super::shared::SharedState;
use crate::api::{Command, Immediate, Requirement, Result};
use crate::clock::Timestamp;
use crate::generated_text::PoolKey;
use crate::scheduler::PendingThreat;
use crate::trace::{Envelope, Tracer};
use greenroom_mind::internal::{Letter, may_become_dormant};
use greenroom_mind::trace::Detail;
use greenroom_mind::{Mail, Threat};
use greenroom_world::{Body, EntityId, Name, Ray};
use serde_json::json;

/// Sends a command from any thread. Returns the entity that it creates, or the NPC that it threatens.
pub(crate) fn send_command(shared: &SharedState, sender: &Name, command: Command) -> Result<Option<EntityId>> {
    let sent_at = Timestamp::now();
    // Resolving content takes milliseconds, so it is done before the lock that other threads wait for is taken.
    let content =
        if let Command::Reload(sources) = &command { Some(shared.content().with_sources(sources)?) } else { None };
    let mut queue = shared.commands.lock();
    command.validate(&queue.content, &queue.names.ground)?;
    let Some(immediate) = command.info().immediate else { return queue.push(sender, command, content) };
    queue.check_ids(&command)?;
    drop(queue);

    match immediate {
        Immediate::Aim { by, ray } => {
            let Some(npc) = aim_target(shared, by, ray) else { return Ok(None) };
            threaten(shared, sender, PendingThreat { npc, threat: Threat::new(by, ray.origin), sent_at })?;
            Ok(Some(npc))
        }
        Immediate::Threaten { npc, threat } => {
            threaten(shared, sender, PendingThreat { npc, threat, sent_at })?;
            Ok(Some(npc))
        }
        Immediate::OfferLines { persona, tag, locale, lines } => {
            let key = PoolKey { locale: locale.cloned(), persona: persona.clone(), tag: tag.clone() };
            shared.text.lock().pools.offer(key, lines);
            let data = json!({ "persona": persona, "tag": tag, "locale": locale, "lines": lines });
            trace_offer(&shared.tracer, sender, Name::literal("lines"), data);
            Ok(None)
        }
        Immediate::OfferSentence { reply, sentence } => {
            let kind = Name::literal("sentence");
            let is_open = shared.text.lock().replies.offer(reply, sentence);
            if is_open {
                trace_offer(&shared.tracer, sender, kind, json!({ "reply": reply, "sentence": sentence }));
            } else {
                let envelope = || Envelope { from: sender.clone(), to: Letter::GAME, kind: kind.clone() };
                shared.tracer.dead_letter(None, [None; 2], &envelope, "its reply is over");
            }
            Ok(None)
        }
    }
}

/// Has an NPC answer a threat at once. One that may be dormant gets it as a letter, because its lane doesn't run in every frame,
/// so a replay couldn't tell when the threat came.
fn threaten(shared: &SharedState, sender: &Name, pending: PendingThreat) -> Result<()> {
    let world = shared.snapshot.load();
    let content = || shared.content().behaviour().clone();
    let is_by_letter = |body: &Body| body.is_dormant || may_become_dormant(body, &world, content);
    let is_in_other_zone = || shared.commands.lock().entities.is_in_other_zone(pending.npc);
    if world.body(pending.npc).is_some_and(is_by_letter) || is_in_other_zone() {
        let letter = Command::Post { to: pending.npc.into(), mail: Mail::Aim(pending.threat) };
        return shared.commands.lock().push(sender, letter, None).map(drop);
    }
    drop(world);
    shared.lanes.threaten(pending);
    Ok(())
}

/// The nearest NPC on a ray, if no wall is nearer.
fn aim_target(shared: &SharedState, by: EntityId, ray: Ray) -> Option<EntityId> {
    // The snapshot still holds those who were killed or despawned since it was taken.
    let is_target = |npc| npc != by && shared.commands.lock().entities.check(npc, Requirement::Addressee).is_ok();
    let (npc, _) = shared.snapshot.load().first_npc_along(ray, shared.settings.aim_range, is_target)?;
    Some(npc)
}

fn trace_offer(tracer: &Tracer, sender: &Name, kind: Name, data: serde_json::Value) {
    tracer.count(|totals| totals.messages += 1);
    tracer.note(None, [None; 2], |_| Detail::Message { from: sender.clone(), to: Letter::GAME, kind, data });
}
