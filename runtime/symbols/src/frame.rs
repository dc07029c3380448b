//! One frame of a call stack, with its names.

use std::fmt;
use std::sync::Arc;

use crate::origin::{self, Origin};

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    /// Empty if it is not known.
    pub function: String,
    /// The file and the line. That is 0 where the compiler has made one call of several lines.
    pub source: Option<(String, u32)>,
    /// Of native code: the program or library, and the address as that file counts them.
    pub module: Option<(Arc<str>, u64)>,
    pub(crate) origin: Origin,
}

impl Frame {
    /// `file:line`, or else `library+0x1234`.
    pub fn place(&self) -> String {
        match (&self.source, &self.module) {
            (Some((file, 0)), _) => format!("{file}:?"),
            (Some((file, line)), _) => format!("{file}:{line}"),
            (None, Some((module, address))) => format!("{module}+{address:#x}"),
            (None, None) => "unknown".into(),
        }
    }

    /// The lowest tells most about a stack. That is a line of the user's. A program may have none, if
    /// it was built without lines or is all in an installed package.
    pub fn rank(&self) -> impl Ord + use<> {
        let has_file = self
            .source
            .as_ref()
            .is_some_and(|it| !origin::is_made_by_python(&it.0));
        let is_foreign = self.origin != Origin::Own;
        let native_origin = self
            .module
            .as_ref()
            .filter(|_| is_foreign)
            .map(|_| self.origin);
        (is_foreign, !has_file, self.source.is_none(), native_origin)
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
