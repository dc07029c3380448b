//! One frame of a call stack, with its names.

use std::fmt;
use std::sync::Arc;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    /// Empty if it is not known.
    pub function: String,
    /// The file and the line.
    pub source: Option<(String, u32)>,
    /// Of native code: the program or library, and the address as that file counts them.
    pub module: Option<(Arc<str>, u64)>,
    /// Whether it is the user's own code, and not that of the system or of an installed package.
    pub is_users: bool,
}

impl Frame {
    /// `file:line`, or else `library+0x1234`.
    pub fn place(&self) -> String {
        match (&self.source, &self.module) {
            (Some((file, line)), _) => format!("{file}:{line}"),
            (None, Some((module, address))) => format!("{module}+{address:#x}"),
            (None, None) => "unknown".into(),
        }
    }
}

/// `function at place`.
impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.function.is_empty() {
            true => out.write_str(&self.place()),
            false => write!(out, "{} at {}", self.function, self.place()),
        }
    }
}
