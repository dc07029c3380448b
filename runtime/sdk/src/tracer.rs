//! The SDK's end of the generated wrappers.

use core::cell::RefCell;
use core::ffi::c_void;
use core::ptr::NonNull;

use roctap_generated::{Operation, Style, Tracer};
use roctap_intercept::originals::Originals;

use super::call::call;
use super::interest::interested;
use super::{context, domain, markers, ompt};

pub static ORIGINALS: Originals = Originals::new();

thread_local! {
    /// For each operation, whether to leave its slot alone. It is empty if none is.
    static WRAPPED: RefCell<Vec<bool>> = const { RefCell::new(Vec::new()) };
}

/// Runs `install`, which leaves out the operations that are `wrapped`. Others may have wrapped those
/// wrappers since, and wrapping theirs would close a loop.
pub fn without(wrapped: &[bool], install: impl FnOnce()) {
    WRAPPED.set(wrapped.to_vec());
    install();
    WRAPPED.take();
}

pub struct Sdk;

impl Tracer for Sdk {
    fn wants(index: usize) -> bool {
        let is_wrapped = WRAPPED.try_with(|it| it.borrow().get(index) == Some(&true));
        interested(index) | markers::range_operation(index).map_or(0, interested) != 0
            && is_wrapped != Ok(true)
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        ORIGINALS.set(index, Some(function));
    }

    #[inline(always)]
    unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
        // SAFETY: a wrapper passes on the program's own arguments.
        unsafe {
            if const { markers::range_operation(O::INDEX).is_some() } {
                return markers::trace(arguments, || trace_in_own_domain(arguments));
            }
            trace_in_own_domain(arguments)
        }
    }
}

#[inline(always)]
unsafe fn trace_in_own_domain<O: Operation>(arguments: O) -> O::Result {
    let contexts = context::active() & interested(O::INDEX);
    // SAFETY: the arguments are the program's own, and the original is this operation's.
    unsafe {
        let forward = |arguments| ORIGINALS.forward(arguments);
        match const { domain::of_table(O::TABLE) } {
            Some(_) if O::STYLE != Style::Call => ompt::trace(&arguments, contexts),
            Some(_) if contexts != 0 => return call(arguments, contexts, forward),
            _ => {}
        }
        forward(arguments)
    }
}
