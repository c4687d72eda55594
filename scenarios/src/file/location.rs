//! Reporting a mistake at the place in the `[scenario]` table where it is written.

use greenroom_world::{MAX_COORDINATE, glam::Vec3};
use std::fmt::Display;

/// A place in the `[scenario]` table. Mistakes reported here get its file, line and column.
#[derive(Clone)]
pub(super) struct Location<'a> {
    report: &'a dyn Fn(&[&str], String),
    path: Vec<String>,
}

impl<'a> Location<'a> {
    pub fn root(report: &'a dyn Fn(&[&str], String)) -> Self {
        Self { report, path: Vec::new() }
    }

    /// Returns the location of a key's value or a list's item within this one.
    pub fn at(&self, step: impl ToString) -> Self {
        let mut inner = self.clone();
        inner.path.push(step.to_string());
        inner
    }

    pub fn report(&self, message: impl ToString) {
        (self.report)(&self.path.iter().map(String::as_str).collect::<Vec<_>>(), message.to_string());
    }

    /// Unwraps a result, or reports its error.
    pub fn ok_or_report<T>(&self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    /// Reports a key's number if it is given and lies outside `low..=high`.
    pub fn check_range<T: PartialOrd + Display>(&self, key: &str, value: Option<T>, low: T, high: T) {
        if let Some(value) = value.filter(|value| !(&low..=&high).contains(&value)) {
            self.at(key).report(format!("`{key}` is {value}, and must be from {low} to {high}"));
        }
    }

    /// Returns the point if a level could hold it, and otherwise reports it.
    pub fn check_point(&self, point: Vec3) -> Option<Vec3> {
        let fits = point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
        if !fits {
            self.report(format!("{point} must be finite and within {MAX_COORDINATE} m of the origin"));
        }
        fits.then_some(point)
    }
}
