//! Errors that name a place and a remedy. They are collected, so that one run reports them all.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// Lines and columns count from 1. Line 0 stands for the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn file(path: &Path) -> Self {
        Place {
            file: path.to_string_lossy().into(),
            line: 0,
            column: 0,
        }
    }

    pub fn at(&self, line: usize, column: usize) -> Self {
        Place {
            file: self.file.clone(),
            line,
            column,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(out, "{}", self.file),
            line => write!(out, "{}:{line}:{}", self.file, self.column),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Error {
    pub place: Place,
    pub message: String,
    pub remedy: String,
}

#[derive(Debug, Default)]
pub struct Errors(pub Vec<Error>);

pub type Result<T> = std::result::Result<T, Errors>;

impl Errors {
    pub fn one(place: &Place, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        let mut errors = Errors::default();
        errors.add(place, message, remedy);
        errors
    }

    pub fn io(path: &Path, action: &str, error: impl fmt::Display) -> Self {
        Errors::one(
            &Place::file(path),
            format!("cannot {action}: {error}"),
            "check the path and its permissions",
        )
    }

    pub fn add(&mut self, place: &Place, message: impl Into<String>, remedy: impl Into<String>) {
        self.0.push(Error {
            place: place.clone(),
            message: message.into(),
            remedy: remedy.into(),
        });
    }

    /// The value of `result`, or nothing once its errors have joined these.
    pub fn absorb<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|errors| self.0.extend(errors.0)).ok()
    }

    pub fn or<T>(mut self, value: T) -> Result<T> {
        self.0.sort();
        self.0.dedup();
        if self.0.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for Error {
            place,
            message,
            remedy,
        } in &self.0
        {
            writeln!(out, "{place}: error: {message}\n  help: {remedy}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Errors {}

/// Text from a file, made safe and short enough for one line of a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 80;
    let shown: String = text
        .chars()
        .take(SHOWN)
        .flat_map(char::escape_debug)
        .collect();
    let rest = if text.chars().nth(SHOWN).is_some() {
        "..."
    } else {
        ""
    };
    format!("`{shown}{rest}`")
}
