//! The choices by which reports name kernels and agents, and leave things out.

use regex_lite::Regex;
use roctap_demangle::KernelName;

use crate::scope::Scope;

#[derive(Clone, Default)]
pub struct Presentation {
    pub spelling: Spelling,
    /// Whether a kernel goes by the innermost range that its thread had open at the launch.
    pub renames_kernels: bool,
    pub included_kernels: Option<Regex>,
    pub excluded_kernels: Option<Regex>,
    pub agent_index: AgentIndex,
    /// Reports get the entries that begin in it, and the work that is launched in it.
    pub scope: Scope,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Spelling {
    #[default]
    Demangled,
    Truncated,
    Mangled,
}

#[derive(Clone, Copy, Default)]
pub enum AgentIndex {
    /// Among all of the machine's, including those that a container hides.
    Absolute,
    #[default]
    Relative,
    /// Among those of its type.
    TypeRelative,
}

impl Spelling {
    pub fn of(self, name: &KernelName) -> &str {
        match self {
            Self::Demangled => name.demangled(),
            Self::Truncated => name.truncated(),
            Self::Mangled => name.symbol(),
        }
    }
}

impl Presentation {
    pub(crate) fn shows_kernel(&self, name: &str) -> bool {
        self.included_kernels
            .as_ref()
            .is_none_or(|it| it.is_match(name))
            && !self
                .excluded_kernels
                .as_ref()
                .is_some_and(|it| it.is_match(name))
    }
}
