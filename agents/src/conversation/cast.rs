//! The NPCs in a talk beside its host: casting them, gathering them, and going on when one is called away.

use super::ending::TalkEnd;
use crate::api::Talk;
use crate::records::{Attendance, CastRecord, MemberRecord};
use greenroom_mind::TalkEnding;
use greenroom_mind::internal::{DialogueContext, DialogueReply, DialogueRequest, Interruption, Role, Scene};
use greenroom_world::{Body, BodyKind, EntityId, Name};

/// What an NPC runs to join the others.
const GATHER: &str = r#"{ action = "move_to", within = 2.2 }"#;
/// How long one who was called away is left alone before being asked back. Seconds.
const ASK_AGAIN_AFTER: f64 = 1.0;

impl CastRecord {
    /// Casts a talk, and asks its members to come. `serials` has the talk's own number, and gives out more.
    pub(super) fn new(
        talk: &Talk,
        scene: Option<&Scene>,
        (own_serial, serial): (u64, &mut u64),
        is_busy: &dyn Fn(EntityId) -> bool,
        dialogue: &mut DialogueContext,
    ) -> Result<Self, TalkEnd> {
        let mut cast = Self { speaker: scene.and_then(|it| it.speaker.clone()), ..Self::default() };
        let is_with_npc =
            dialogue.world().body(talk.with).is_some_and(|body| body.kind == BodyKind::Npc && !body.is_mirror);
        let mut member = |id, role, when_interrupted, is_optional| {
            *serial += 1;
            MemberRecord { id, serial: *serial, role, when_interrupted, is_optional, attendance: Attendance::Present }
        };
        let Some(scene) = scene else {
            // With no scene, the other NPC only stops and listens for as long as it is free to.
            if is_with_npc && !is_busy(talk.with) {
                let listener = member(talk.with, None, Interruption::GoOn, true);
                dialogue.request_of(listener.id, listener.serial, DialogueRequest::Attend(talk.npc));
                cast.members.push(listener);
            }
            return Ok(cast);
        };
        cast.patience = scene.patience;
        // Neither of the two leads can be done without.
        let for_leads =
            if scene.when_interrupted == Interruption::Wait { Interruption::Wait } else { Interruption::End };
        cast.members.push(MemberRecord { serial: own_serial, ..member(talk.npc, None, for_leads, false) });
        if is_with_npc {
            if is_busy(talk.with) {
                return Err(TalkEnding::Busy.into());
            }
            cast.members.push(member(talk.with, None, for_leads, false));
        }
        for role in &scene.roles {
            match best_for(role, talk, |id| !is_busy(id) && !cast.has(id), dialogue) {
                Some(id) => {
                    cast.members.push(member(id, Some(role.actor.clone()), role.when_interrupted, role.is_optional))
                }
                None if role.is_optional => cast.unfilled.push(role.actor.clone()),
                None => {
                    let error = format!("nobody within {} m is free to play `{}`", role.range, role.actor);
                    return Err(TalkEnd { ending: TalkEnding::Busy, error: Some(error) });
                }
            }
        }
        let until = dialogue.world().time() + f64::from(cast.patience);
        for member in cast.members.iter_mut().filter(|member| member.id != talk.npc) {
            member.call(talk, until, TalkEnding::OutOfRange, dialogue);
        }
        Ok(cast)
    }

    pub(super) fn has(&self, entity: EntityId) -> bool {
        self.members.iter().any(|member| member.id == entity && member.attendance != Attendance::Gone)
    }

    /// Whether the talk has to wait for someone.
    pub(super) fn is_gathering(&self) -> bool {
        self.members.iter().any(|member| matches!(member.attendance, Attendance::Awaited { .. }))
    }

    /// Who plays each actor that isn't the host's. An actor with nobody has its lines left out.
    pub(super) fn actors(&self, talk: &Talk) -> Vec<(Name, Option<EntityId>)> {
        let cast = self
            .members
            .iter()
            .filter_map(|it| Some((it.role.clone()?, (it.attendance != Attendance::Gone).then_some(it.id))));
        let unfilled = self.unfilled.iter().map(|actor| (actor.clone(), None));
        cast.chain(unfilled).chain(self.speaker.clone().map(|actor| (actor, Some(talk.with)))).collect()
    }

    /// Takes in what the members have said in this frame. Returns whether the line that is being spoken is broken off.
    pub(super) fn update(
        &mut self,
        talk: &Talk,
        replies: &[(u64, DialogueReply)],
        dialogue: &mut DialogueContext,
    ) -> Result<bool, TalkEnd> {
        let mut is_broken_off = false;
        for member in self.members.iter_mut().filter(|member| member.attendance != Attendance::Gone) {
            let was_present = member.attendance == Attendance::Present;
            member.update(talk, replies, self.patience, dialogue)?;
            is_broken_off |= match member.attendance {
                Attendance::Present => false,
                Attendance::Awaited { .. } => was_present,
                Attendance::Gone => member.role.is_some() && self.speaking == Some(member.id),
            };
        }
        Ok(is_broken_off)
    }

    /// Has the others turn to a new speaker, who turns to the last one.
    pub(super) fn face(&mut self, speaker: EntityId, dialogue: &mut DialogueContext) {
        // Two face each other all along.
        if self.members.iter().all(|member| member.role.is_none()) {
            return;
        }
        let last = self.speaking.replace(speaker);
        if last == Some(speaker) {
            return;
        }
        for member in self.members.iter().filter(|member| member.attendance == Attendance::Present) {
            if let Some(whom) = if member.id == speaker { last } else { Some(speaker) } {
                dialogue.request_of(member.id, member.serial, DialogueRequest::Face(whom));
            }
        }
    }

    /// Lets go of everyone but the host, whom the talk itself releases.
    pub(super) fn release(&self, talk: &Talk, dialogue: &mut DialogueContext) {
        for member in
            self.members.iter().filter(|member| member.id != talk.npc && member.attendance != Attendance::Gone)
        {
            member.release(dialogue);
        }
    }
}

impl MemberRecord {
    /// Asks the NPC to come. If it hasn't by `until`, the talk gives up on it with this `ending`.
    fn call(&mut self, talk: &Talk, until: f64, ending: TalkEnding, dialogue: &mut DialogueContext) {
        let partner = if self.id == talk.npc { talk.with } else { talk.npc };
        dialogue.request_of(self.id, self.serial, DialogueRequest::Attend(partner));
        dialogue.request_of(self.id, self.serial, DialogueRequest::Perform(Name::literal(GATHER)));
        self.attendance = Attendance::Awaited { until, ask_at: None, ending };
    }

    fn update(
        &mut self,
        talk: &Talk,
        replies: &[(u64, DialogueReply)],
        patience: f32,
        dialogue: &mut DialogueContext,
    ) -> Result<(), TalkEnd> {
        let now = dialogue.world().time();
        if dialogue.world().body(self.id).is_none_or(|body| !body.has_mind()) {
            return self.give_up(TalkEnding::Gone, dialogue);
        }
        for (_, reply) in replies.iter().filter(|(serial, _)| *serial == self.serial) {
            match (reply, self.attendance) {
                (DialogueReply::Performed, Attendance::Awaited { ask_at: None, .. }) => {
                    self.attendance = Attendance::Present
                }
                (&DialogueReply::Left(ending @ (TalkEnding::Threatened | TalkEnding::Busy), _), attendance)
                    if self.when_interrupted == Interruption::Wait =>
                {
                    let until = if let Attendance::Awaited { until, .. } = attendance {
                        until
                    } else {
                        now + f64::from(patience)
                    };
                    self.attendance = Attendance::Awaited { until, ask_at: Some(now + ASK_AGAIN_AFTER), ending };
                }
                (&DialogueReply::Left(ending, _), _) => return self.give_up(ending, dialogue),
                _ => {}
            }
        }
        match self.attendance {
            Attendance::Awaited { until, ending, .. } if now >= until => return self.give_up(ending, dialogue),
            Attendance::Awaited { until, ask_at: Some(time), ending } if now >= time => {
                self.call(talk, until, ending, dialogue)
            }
            _ => {}
        }
        Ok(())
    }

    /// Goes on without the NPC if the scene allows that, and otherwise ends the talk.
    fn give_up(&mut self, ending: TalkEnding, dialogue: &mut DialogueContext) -> Result<(), TalkEnd> {
        let can_go_on = match self.when_interrupted {
            Interruption::GoOn => true,
            Interruption::Wait => self.is_optional,
            Interruption::End => self.is_optional && self.attendance != Attendance::Present,
        };
        if !can_go_on {
            return Err(ending.into());
        }
        self.release(dialogue);
        self.attendance = Attendance::Gone;
        Ok(())
    }

    fn release(&self, dialogue: &mut DialogueContext) {
        if dialogue.world().body(self.id).is_some_and(|body| body.has_mind()) {
            dialogue.request_of(self.id, self.serial, DialogueRequest::Release);
        }
    }
}

/// The NPC nearest to the host that is free and fits a role.
fn best_for(
    role: &Role,
    talk: &Talk,
    is_free: impl Fn(EntityId) -> bool,
    dialogue: &DialogueContext,
) -> Option<EntityId> {
    let place = dialogue.world().body(talk.npc)?.position;
    let fits = |body: &&Body| {
        body.kind == BodyKind::Npc
            && !body.is_mirror
            && body.wakefulness == Default::default()
            && dialogue.fits(body.id, role)
            && is_free(body.id)
    };
    let nearest = dialogue
        .world()
        .near(place, role.range)
        .filter(fits)
        .min_by_key(|body| (body.position.distance(place).to_bits(), body.id));
    nearest.map(|body| body.id)
}
