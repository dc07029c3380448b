//! Ends the one OpenMP scope that has no end of its own: the `single` of a GCC-built program.
//!
//! A barrier or another worksharing region cannot be nested in a `single`, so either shows that
//! it is over. Left open, it would pose as the parent of all that follows.

use crate::call::Call;
use crate::roles::OpenMpRole;
use crate::value::Value;

/// Whether the beginning of `next` shows that `open` has ended.
#[inline]
pub fn ends_single(open: &Call, next: &Call) -> bool {
    open.layout().openmp == OpenMpRole::Work
        && match next.layout().openmp {
            OpenMpRole::Work => !kind_mentions(next, "taskloop"),
            OpenMpRole::Synchronisation => kind_mentions(next, "barrier"),
            OpenMpRole::Other => false,
        }
        && kind_mentions(open, "single_executor")
}

/// Both callbacks give their kind first.
fn kind_mentions(call: &Call, word: &str) -> bool {
    let kind = call.arguments().next().map(|argument| argument.value);
    matches!(kind, Some(Value::Enum { name: Some(name), .. }) if name.contains(word))
}
