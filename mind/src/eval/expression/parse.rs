//! Reads an expression by recursive descent, and checks the kind of each operand.

use super::operator::{Function, Operator};
use super::tree::Expression;
use crate::base::{AgentState, EntryKind};
use crate::definitions::SourceCursor;
use crate::eval::reading::Reading;
use greenroom_world::{UnknownName, Value};

/// The most operands, `not`s and brackets in one expression, which also bounds how deep it is.
const MAX_PARTS: usize = 100;
/// The longer comparisons come first, so that `<=` isn't taken for `<`.
const COMPARISONS: [(&str, Operator); 6] = [
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Less),
    (">", Operator::Greater),
];
const SIGNS: [char; 4] = ['+', '-', '*', '/'];

struct Parser<'a> {
    /// The text that has yet to be read, with no space at its start.
    rest: &'a str,
    parts: usize,
    cursor: &'a SourceCursor<'a>,
}

/// A part of an expression, with its text for error messages.
struct Operand<'a> {
    expression: Expression,
    text: &'a str,
}

impl Expression {
    /// Reads an expression, or reports why it can't be read.
    pub fn parse(text: &str, cursor: &SourceCursor) -> Option<Self> {
        let mut parser = Parser { rest: text.trim(), parts: 0, cursor };
        let expression = parser.disjunction()?;
        if parser.rest.is_empty() { Some(expression) } else { parser.refuse_rest("an operator") }
    }

    fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }
}

impl<'a> Parser<'a> {
    fn disjunction(&mut self) -> Option<Expression> {
        let mut left = self.conjunction()?;
        while self.take_keyword("or") {
            left = Expression::binary(Operator::Or, left, self.conjunction()?);
        }
        Some(left)
    }

    fn conjunction(&mut self) -> Option<Expression> {
        let mut left = self.negation()?;
        while self.take_keyword("and") {
            left = Expression::binary(Operator::And, left, self.negation()?);
        }
        Some(left)
    }

    fn negation(&mut self) -> Option<Expression> {
        if !self.take_keyword("not") {
            return self.comparison();
        }
        self.count_part()?;
        Some(Expression::Unary(Function::Not, Box::new(self.negation()?)))
    }

    fn comparison(&mut self) -> Option<Expression> {
        let left = self.operand(Self::sum)?;
        let Some(operator) = self.take_operator(&COMPARISONS) else { return Some(left.expression) };
        let kind = left.expression.kind();
        let right = if kind == EntryKind::NAME { self.operand(Self::name)? } else { self.operand(Self::sum)? };
        let other_kind = right.expression.kind();
        // Anything can be compared with `true` or `false`, which asks whether it is set.
        let is_with_flag = matches!(right.expression, Expression::Constant(Value::Flag(_)));
        if is_with_flag || (is_numeric(kind) && is_numeric(other_kind)) {
            return Some(Expression::binary(operator, left.expression, right.expression));
        }
        if kind != other_kind || matches!(kind, EntryKind::Datum(_)) {
            let message = format!(
                "`{}` is {kind}, and can't be compared with `{}`, which is {other_kind}",
                left.text, right.text
            );
            return self.cursor.refuse(message);
        }
        if let (Expression::Read(reading), Expression::Constant(Value::Name(name))) =
            (&left.expression, &right.expression)
            && reading.is_state()
            && !AgentState::NAMES.contains(&name.as_str())
        {
            return self.cursor.or_report(Err(UnknownName::new("state", name, AgentState::NAMES)));
        }
        let same = Expression::Same(Box::new([left.expression, right.expression]));
        match operator {
            Operator::Equal => Some(same),
            Operator::Unequal => Some(Expression::Unary(Function::Not, Box::new(same))),
            _ => self.cursor.refuse(format!("`{}` is {kind}, so only `==` and `!=` fit", left.text)),
        }
    }

    fn sum(&mut self) -> Option<Expression> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Option<Expression> {
        self.chain(&[("*", Operator::Multiply), ("/", Operator::Divide)], Self::factor)
    }

    /// Reads operands that are joined from left to right by any of some operators.
    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        read: fn(&mut Self) -> Option<Expression>,
    ) -> Option<Expression> {
        let mut left = self.operand(read)?;
        while let Some(operator) = self.take_operator(operators) {
            let text = left.text;
            let expression = Expression::binary(operator, self.as_number(left)?, self.number(read)?);
            left = Operand { expression, text };
        }
        Some(left.expression)
    }

    fn factor(&mut self) -> Option<Expression> {
        self.count_part()?;
        if self.take("(") {
            let inner = self.disjunction()?;
            return self.expect(")").map(|()| inner);
        }
        if self.rest.starts_with(['"', '\'']) {
            return self.name();
        }
        let word = self.next_name();
        if word.is_empty() {
            if !self.take("-") {
                return self.refuse_rest("a value");
            }
            let zero = Expression::Constant(0.0.into());
            return Some(Expression::binary(Operator::Subtract, zero, self.number(Self::factor)?));
        }
        let from_word = self.rest;
        self.advance(word.len());
        if self.take("(") {
            return self.call(word, from_word);
        }
        match literal(word).filter(|_| !self.cursor.content.has_reading(word)) {
            Some(value) => Some(Expression::Constant(value)),
            None => Reading::parse(word, self.cursor).map(Expression::Read),
        }
    }

    /// Reads the arguments of a function, or of an input. `from_name` is the text from the call's name on.
    fn call(&mut self, name: &str, from_name: &'a str) -> Option<Expression> {
        let expression = match Some(name).filter(|_| !self.cursor.content.functions().inputs.contains_key(name)) {
            Some("abs") => Expression::Unary(Function::Abs, Box::new(self.number(Self::sum)?)),
            Some("floor") => Expression::Unary(Function::Floor, Box::new(self.number(Self::sum)?)),
            Some("min" | "max") => {
                let first = self.number(Self::sum)?;
                self.expect(",")?;
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                Expression::binary(operator, first, self.number(Self::sum)?)
            }
            _ => {
                self.advance(self.rest.find(')').unwrap_or(self.rest.len()));
                self.expect(")")?;
                return Reading::parse(self.read_since(from_name), self.cursor).map(Expression::Read);
            }
        };
        self.expect(")").map(|()| expression)
    }

    /// Reads what a name is compared with. A bare word is the name itself, and another's fact is read.
    fn name(&mut self) -> Option<Expression> {
        if let Some(quote) = self.rest.chars().next().filter(|first| ['"', '\''].contains(first)) {
            let Some((name, _)) = self.rest[1..].split_once(quote) else {
                return self.cursor.refuse(format!("the quote in `{}` isn't closed", self.rest));
            };
            self.advance(name.len() + 2);
            return Some(Expression::Constant(Value::Name(name.into())));
        }
        let word = self.next_word();
        let is_owner = |owner: &str| {
            ["world", "pair", "occurrence", "truth"].contains(&owner) || self.cursor.content.has_reading(owner)
        };
        if word.is_empty() || word.split_once('.').is_some_and(|(owner, _)| is_owner(owner)) {
            return self.factor();
        }
        self.advance(word.len());
        Some(Expression::Constant(Value::Name(word.into())))
    }

    fn operand(&mut self, read: fn(&mut Self) -> Option<Expression>) -> Option<Operand<'a>> {
        let from = self.rest;
        let expression = read(self)?;
        Some(Operand { expression, text: self.read_since(from) })
    }

    fn number(&mut self, read: fn(&mut Self) -> Option<Expression>) -> Option<Expression> {
        let operand = self.operand(read)?;
        self.as_number(operand)
    }

    fn as_number(&self, Operand { expression, text }: Operand) -> Option<Expression> {
        match expression.kind() {
            kind if is_numeric(kind) => Some(expression),
            kind => self.cursor.refuse(format!("`{text}` is {kind}, and arithmetic needs a number")),
        }
    }

    /// The text up to the next space, bracket, comma or comparison.
    fn next_word(&self) -> &'a str {
        self.rest
            .split(|letter: char| letter.is_whitespace() || "()<>=!&|,".contains(letter))
            .next()
            .unwrap_or_default()
    }

    /// The next name or number. It ends at a sign, unless the content has a name with that sign in it, such as `hit-points`.
    fn next_name(&self) -> &'a str {
        let word = self.next_word();
        let ends = word.match_indices(SIGNS).map(|(at, _)| at).take(MAX_PARTS).chain([word.len()]);
        let is_known = |name: &&str| literal(name).is_some() || self.cursor.content.has_reading(name);
        let longest_known = ends.map(|end| &word[..end]).filter(is_known).last();
        longest_known.or(word.split(SIGNS).next()).unwrap_or_default()
    }

    fn read_since(&self, from: &'a str) -> &'a str {
        from[..from.len() - self.rest.len()].trim_end()
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    fn take(&mut self, sign: &str) -> bool {
        let is_next = self.rest.starts_with(sign);
        if is_next {
            self.advance(sign.len());
        }
        is_next
    }

    fn take_keyword(&mut self, keyword: &str) -> bool {
        self.next_word() == keyword && self.take(keyword)
    }

    fn take_operator(&mut self, operators: &[(&str, Operator)]) -> Option<Operator> {
        operators.iter().find(|(sign, _)| self.take(sign)).map(|(_, operator)| *operator)
    }

    fn expect(&mut self, sign: &str) -> Option<()> {
        if self.take(sign) { Some(()) } else { self.refuse_rest(&format!("`{sign}`")) }
    }

    fn count_part(&mut self) -> Option<()> {
        self.parts += 1;
        if self.parts <= MAX_PARTS {
            Some(())
        } else {
            self.cursor.refuse(format!("an expression has at most {MAX_PARTS} parts"))
        }
    }

    fn refuse_rest<T>(&self, wanted: &str) -> Option<T> {
        let advice = match self.rest.chars().next() {
            None => return self.cursor.refuse(format!("{wanted} is missing at the end")),
            Some('&') => ": write `and`",
            Some('|') => ": write `or`",
            Some('!') => ": write `not`",
            Some('=') => ": compare with `==`",
            Some('<' | '>') => ": join two comparisons with `and`",
            Some(_) => "",
        };
        self.cursor.refuse(format!("{wanted} is needed before `{}`{advice}", self.rest))
    }
}

/// A flag counts as 1 or 0, and a list as its length.
fn is_numeric(kind: EntryKind) -> bool {
    matches!(kind, EntryKind::NUMBER | EntryKind::FLAG | EntryKind::LIST)
}

fn literal(word: &str) -> Option<Value> {
    let number = word.parse::<f32>().ok().filter(|number| number.is_finite());
    word.parse::<bool>().ok().map(Value::from).or(number.map(Value::from))
}
