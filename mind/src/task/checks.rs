//! What an action can ask of the content when it checks its arguments.

use super::erased_action::DynAction;
use crate::base::{Payload, PayloadError, look_up};
use crate::definitions::Behaviour;
use crate::objects::ObjectKind;
use crate::protocol::{Occurrence, OccurrenceDef};
use crate::query::CompiledQuery;
use greenroom_world::{UnknownName, Value, Wakefulness};

/// The values that the `gender` fact may have, besides the empty name.
const GENDERS: [&str; 4] = ["masculine", "feminine", "neuter", "other"];

/// Each `check_` method fails when the content has no such thing, and says what may have been meant.
#[expect(clippy::missing_errors_doc, reason = "said once, above")]
impl Behaviour {
    /// Checks that an action exists.
    pub fn check_action(&self, name: &str) -> Result<(), UnknownName> {
        look_up(&self.actions().factories, "action", name).map(drop)
    }

    /// Checks that a query exists.
    pub fn check_query(&self, name: &str) -> Result<(), String> {
        self.find::<CompiledQuery>(name).map(drop).map_err(|unknown| unknown.to_string())
    }

    /// Checks that a door's key is a declared fact that is a flag or a number.
    pub fn check_door_key(&self, key: &str) -> Result<(), PayloadError> {
        self.check_fact(key, &1.0.into()).or_else(|_| self.check_fact(key, &true.into()))
    }

    /// Checks that a fact exists, and that a value fits it.
    pub fn check_fact(&self, name: &str, value: &Value) -> Result<(), PayloadError> {
        let invalid = |cause| Err(PayloadError::Invalid { kind: name.into(), cause });
        match (self.fact_default(name)?.kind(), value) {
            (kind, _) if kind != value.kind() => invalid(format!("the fact `{name}` is {kind}, not {}", value.kind())),
            _ if !value.is_small() => invalid(format!("the fact `{name}` is too large: {}", Value::LIMITS)),
            _ if !value.is_finite() => invalid(format!("the fact `{name}` can't be NaN or infinite")),
            (_, Value::Name(gender))
                if name == "gender" && !gender.is_empty() && !GENDERS.contains(&gender.as_str()) =>
            {
                Err(UnknownName::new("gender", gender, GENDERS).into())
            }
            (_, Value::Name(state))
                if name == "wakefulness"
                    && *self.fact_default(name)? == Wakefulness::Awake.into()
                    && !Wakefulness::NAMES.contains(&state.as_str()) =>
            {
                Err(UnknownName::new("wakefulness", state, Wakefulness::NAMES).into())
            }
            (_, Value::Name(kind)) if name == "smart_object" && !kind.is_empty() => {
                Ok(self.find::<ObjectKind>(kind).map(drop)?)
            }
            _ => Ok(()),
        }
    }

    /// Checks that an occurrence's kind and facts are declared, and that its values fit.
    pub fn check_occurrence(&self, occurrence: &Occurrence) -> Result<(), PayloadError> {
        self.find::<OccurrenceDef>(&occurrence.kind)?;
        if occurrence.place.is_some_and(|place| !place.is_finite()) {
            return Err(PayloadError::Invalid {
                kind: occurrence.kind.clone(),
                cause: "its place must be finite".to_owned(),
            });
        }
        occurrence.data.iter().try_for_each(|(fact, value)| self.check_fact(fact, value))
    }

    /// Checks that a message has a handler, and that its data fits the handler's type.
    pub(crate) fn check_message(&self, message: &Payload) -> Result<(), PayloadError> {
        (self.actions().handler(message.kind())?.check)(message)
    }

    /// Makes the action that `call` names, and has it check its arguments.
    pub(crate) fn make_checked(&self, call: &Payload) -> Result<Box<dyn DynAction>, PayloadError> {
        let action = self.actions().make(call)?;
        call.guard(|| action.check(self).map_err(|cause| call.invalid(cause))).map(|()| action)
    }
}
