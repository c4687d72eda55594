//! Reads a `claim` that is a list, and finds the claims that a node implies.

use crate::actions::{CountClaim, HoldClaims};
use crate::definitions::SourceCursor;
use toml::{Table, Value};

/// Reads one or more claims, each of which is a smart object's name or a table for a count.
pub(super) fn parse_claims(claims: &Value, cursor: &SourceCursor) -> HoldClaims {
    let mut hold = HoldClaims::default();
    cursor.each(claims, |claim, cursor| {
        match claim.as_str() {
            Some(object) => hold.objects.push(cursor.entity(object)?),
            None => {
                let count = cursor.parse::<CountClaim>(claim)?;
                count.check(cursor.content).map_err(|message| cursor.report(message)).ok()?;
                hold.counts.push(count);
            }
        }
        Some(())
    });
    if claims.as_array().is_some_and(Vec::is_empty) {
        cursor.report("`claim` can't be an empty list");
    }
    hold
}

/// The claims of a node whose `if` tests that a shared count is at least some number, and which then takes from it.
/// Without them, all who pass the test in one frame would take the same last item.
pub(super) fn implied_claims(node: &Table, cursor: &SourceCursor) -> Option<Value> {
    let tests = node.get("if").filter(|_| !node.contains_key("claim"))?;
    let tests = tests.as_array().map_or(std::slice::from_ref(tests), Vec::as_slice);
    let claim = |test: &str| {
        let (count, least) = test.split_once(">=")?;
        let count = count.trim();
        let is_shared = count.split_once('.').is_some_and(|(owner, _)| !["self", "pair"].contains(&owner));
        let amount = amount_taken(node, count).min(least.trim().parse().ok()?);
        let claim = [("count".to_owned(), Value::from(count)), ("amount".to_owned(), amount.into())];
        (is_shared && amount > 0.0 && cursor.content.has_reading(count)).then(|| Value::from(Table::from_iter(claim)))
    };
    let claims: Vec<Value> =
        tests.iter().filter_map(Value::as_str).flat_map(|test| test.split(" and ")).filter_map(claim).collect();
    (!claims.is_empty()).then(|| claims.into())
}

/// How much a node, or the sequence in it, subtracts from a fact.
fn amount_taken(node: &Table, fact: &str) -> f64 {
    let text = |key: &str| node.get(key).and_then(Value::as_str);
    if text("action") == Some("set_fact") && text("fact") == Some(fact) {
        return -node
            .get("add")
            .and_then(|add| add.as_float().or(add.as_integer().map(|add| add as f64)))
            .unwrap_or(0.0);
    }
    let children = node.get("sequence").and_then(Value::as_array).into_iter().flatten().chain(node.get("do"));
    children.filter_map(Value::as_table).map(|child| amount_taken(child, fact)).sum()
}
