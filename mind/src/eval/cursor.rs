//! Reads conditions and values at a place in a content file.

use super::condition::Condition;
use super::expression::Expression;
use crate::definitions::SourceCursor;
use toml::Value;

impl SourceCursor<'_> {
    /// Reads one condition or a list of them, and leaves out those that it reports as wrong.
    pub fn conditions(&self, value: &Value) -> Vec<Condition> {
        self.each(value, |test, cursor| Condition::parse(&cursor.parse::<String>(test)?, cursor))
    }

    /// Reads conditions for a purpose selector or the director, and reports any that reads what only an NPC knows.
    pub fn public_conditions(&self, value: Option<&Value>) -> Vec<Condition> {
        let read = |test: &Value, cursor: &SourceCursor| {
            let text = cursor.parse::<String>(test)?;
            let condition = Condition::parse(&text, cursor)?;
            cursor.check_public(&text, condition.is_private(cursor));
            Some(condition)
        };
        value.map_or(Vec::new(), |value| self.each(value, read))
    }

    /// Reads an expression for a conversation or the director, and reports it if it reads what only an NPC knows.
    pub fn public_expression(&self, text: &str) -> Option<Expression> {
        let expression = Expression::parse(text, self)?;
        self.check_public(text, expression.any_reading(|reading| reading.is_private(self)));
        Some(expression)
    }
}
