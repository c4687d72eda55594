//! The events through which the game learns what its NPCs and systems have done.

use super::action::{Control, Outcome};
use super::bark::Bark;
use super::dialogue::{Line, Menu, TalkEnding};
use super::difficulty::Difficulty;
use super::game_action::{GameAction, Ticket};
use super::phase::Phase;
use super::purpose::Purpose;
use super::reaction::Reaction;
use super::tactic::Tactic;
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name, Stance};
use serde::{Deserialize, Serialize};

/// Something that the game may want to show or act on. `npc` is always whom it happened to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// Suspicion of `target` reached 0.5. It comes again only after suspicion has fallen to 0.3.
    #[non_exhaustive]
    Noticed { npc: EntityId, target: EntityId },
    /// A sound or another stimulus was perceived, with `strength` lessened by distance.
    #[non_exhaustive]
    Sensed { npc: EntityId, kind: Name, source: Option<EntityId>, strength: f32 },
    /// A stimulus, a touch or an order has woken the NPC.
    #[non_exhaustive]
    Woken { npc: EntityId },
    /// The NPC has become dormant, so the game can stop drawing it. One that is spawned far away is dormant with no event.
    #[non_exhaustive]
    Deactivated { npc: EntityId },
    /// The NPC is no longer dormant, and stands at `position`. If the game moves this NPC, it has to put it there.
    #[non_exhaustive]
    Activated { npc: EntityId, position: Vec3 },
    /// All of the time that was to be skipped has passed.
    SkipEnded,
    /// The NPC has learnt of a deed of this `kind`, or who did it. It was there itself, unless it was `told_by` someone.
    #[non_exhaustive]
    Learned { npc: EntityId, kind: Name, doer: Option<EntityId>, victim: Option<EntityId>, told_by: Option<EntityId> },
    /// A pose to play at once.
    Reflex(Reaction),
    /// A calm NPC became frightened `of` someone, at first hand or through a warning.
    #[non_exhaustive]
    Alarmed { npc: EntityId, of: Option<EntityId> },
    /// A frightened NPC chose another way to cope.
    #[non_exhaustive]
    Tactic { npc: EntityId, tactic: Tactic },
    /// An aim ended with no harm done, which makes the NPC readier to comply.
    #[non_exhaustive]
    Spared { npc: EntityId },
    /// The fright is over.
    #[non_exhaustive]
    Calmed { npc: EntityId },
    /// The NPC has come to a link. Unless that has a `duration`, it waits there until the game has
    /// taken it across and says so, and after a load this comes again.
    #[non_exhaustive]
    LinkEntered { npc: EntityId, link: Name, from: Vec3, to: Vec3, duration: Option<f32> },
    /// The NPC has been called off the link or the door that it had come to. Stop its animation.
    #[non_exhaustive]
    LinkCancelled { npc: EntityId, link: Name },
    /// The NPC opens a door. Unless that has a `duration`, it waits until the game has played its animation and says
    /// so, and after a load this comes again.
    #[non_exhaustive]
    DoorOpening { npc: EntityId, door: Name, duration: Option<f32> },
    /// A door that an NPC had opened is shut again, since the last in its queue has passed.
    #[non_exhaustive]
    DoorShut { door: Name },
    /// The NPC has tried a door and found it locked. It looks for another way.
    #[non_exhaustive]
    DoorLocked { npc: EntityId, door: Name },
    /// A change to the level has taken the NPC's ground, and it has stepped to the nearest on its own side.
    #[non_exhaustive]
    Displaced { npc: EntityId, from: Vec3, to: Vec3 },
    /// A change to the level has left the NPC with no ground near. It stays where it is, and its moves fail until it
    /// has ground again or the game moves it.
    #[non_exhaustive]
    GroundLost { npc: EntityId, position: Vec3 },
    /// A walker is getting nowhere, and plans again. If that goes on, its move fails. `by` is who is in its way.
    #[non_exhaustive]
    Stuck { npc: EntityId, by: Option<EntityId> },
    /// A move has failed. `by` is who was in the way, or `None` if it was the level.
    #[non_exhaustive]
    Blocked { npc: EntityId, by: Option<EntityId> },
    /// A line to show or play.
    Bark(Bark),
    /// The NPC has stopped to talk `with` someone. Free talk has no `conversation`: it is empty.
    #[non_exhaustive]
    TalkStarted { npc: EntityId, with: EntityId, conversation: Name },
    /// A line of a conversation. After a load, a reload or a change of locale, it comes again with the same cue.
    Line(Line),
    /// A conversation's choices. They come again as a line does.
    Menu(Menu),
    /// One sentence of the NPC's answer to what a player typed. A model wrote it if it is `generated`.
    #[non_exhaustive]
    Reply { npc: EntityId, with: EntityId, text: Name, generated: bool },
    /// The NPC's answer to what a player typed is over.
    #[non_exhaustive]
    ReplyEnded { npc: EntityId, with: EntityId },
    /// A conversation is over, or won't begin. Take its line or its menu off the screen. One that failed has an `error`.
    #[non_exhaustive]
    TalkEnded { npc: EntityId, with: EntityId, ending: TalkEnding, error: Option<String> },
    /// An action started, on behalf of `control`. Exactly one `ActionEnded` follows.
    #[non_exhaustive]
    ActionStarted { npc: EntityId, action: Name, control: Control },
    /// An action was stopped.
    #[non_exhaustive]
    ActionEnded { npc: EntityId, action: Name, control: Control, outcome: Outcome },
    /// The game's order has ended, after all of its actions.
    #[non_exhaustive]
    OrderEnded { npc: EntityId, outcome: Outcome },
    /// Something for the game to perform. After a load, each that is still open comes again.
    GameAction(GameAction),
    /// A game action was called off before the game finished it.
    #[non_exhaustive]
    GameActionCancelled { npc: EntityId, ticket: Ticket, action: Name },
    /// The NPC fires at a place, and not at anyone.
    #[non_exhaustive]
    Fired { npc: EntityId, at: Vec3 },
    /// The NPC stands up, crouches or leans.
    #[non_exhaustive]
    Stance { npc: EntityId, stance: Stance },
    /// The NPC strikes. Whether it is a `hit` was drawn from the attack's accuracy, and the game deals the damage.
    #[non_exhaustive]
    Attack { npc: EntityId, target: EntityId, hit: bool },
    /// The NPC has come to an object and uses it for `seconds`, unless its `use_object` action ends sooner.
    #[non_exhaustive]
    Using { npc: EntityId, object: EntityId, seconds: f32 },
    /// A selector has started a purpose. Exactly one `PurposeEnded` follows, unless the stage closes first.
    PurposeStarted(Purpose),
    /// A purpose has ended.
    #[non_exhaustive]
    PurposeEnded { purpose: Purpose, outcome: Outcome },
    /// The director has begun a phase.
    #[non_exhaustive]
    DirectorPhase { phase: Phase, intensity: f32 },
    /// How hard the director wants the game to be. It comes once a second.
    #[non_exhaustive]
    Difficulty { intensity: f32, difficulty: Difficulty },
    /// The director wants an enemy for `player`, at a place that no player can see. The game spawns it, or doesn't.
    #[non_exhaustive]
    SpawnWanted { archetype: Name, position: Vec3, player: EntityId, special: bool, difficulty: Difficulty },
    /// The game's code panicked in a selector or the director, which keeps its state and skips that step.
    #[non_exhaustive]
    ActorFault { actor: Name, message: String },
    /// Code in the NPC panicked with `message`, and its mind starts afresh. After three faults
    /// in 300 frames it is `parked`: it stands still, and its mail becomes dead letters.
    #[non_exhaustive]
    Fault { npc: EntityId, message: String, parked: bool },
}

impl Event {
    /// The NPC that the event happened to. The events of purposes and of the director have none, nor has a door's shutting
    /// or a skip's end.
    pub fn npc(&self) -> Option<EntityId> {
        match *self {
            Self::Noticed { npc, .. }
            | Self::Sensed { npc, .. }
            | Self::Woken { npc }
            | Self::Deactivated { npc }
            | Self::Activated { npc, .. }
            | Self::Learned { npc, .. }
            | Self::Reflex(Reaction { npc, .. })
            | Self::Alarmed { npc, .. }
            | Self::Tactic { npc, .. }
            | Self::Spared { npc }
            | Self::Calmed { npc }
            | Self::LinkEntered { npc, .. }
            | Self::LinkCancelled { npc, .. }
            | Self::DoorOpening { npc, .. }
            | Self::DoorLocked { npc, .. }
            | Self::Displaced { npc, .. }
            | Self::GroundLost { npc, .. }
            | Self::Stuck { npc, .. }
            | Self::Blocked { npc, .. }
            | Self::Bark(Bark { npc, .. })
            | Self::TalkStarted { npc, .. }
            | Self::Line(Line { npc, .. })
            | Self::Menu(Menu { npc, .. })
            | Self::Reply { npc, .. }
            | Self::ReplyEnded { npc, .. }
            | Self::TalkEnded { npc, .. }
            | Self::ActionStarted { npc, .. }
            | Self::ActionEnded { npc, .. }
            | Self::OrderEnded { npc, .. }
            | Self::GameAction(GameAction { npc, .. })
            | Self::GameActionCancelled { npc, .. }
            | Self::Fired { npc, .. }
            | Self::Stance { npc, .. }
            | Self::Attack { npc, .. }
            | Self::Using { npc, .. }
            | Self::Fault { npc, .. } => Some(npc),
            Self::DoorShut { .. }
            | Self::SkipEnded
            | Self::PurposeStarted(_)
            | Self::PurposeEnded { .. }
            | Self::DirectorPhase { .. }
            | Self::Difficulty { .. }
            | Self::SpawnWanted { .. }
            | Self::ActorFault { .. } => None,
        }
    }
}
