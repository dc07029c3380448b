//! The SDK's end of the generated wrappers.

use core::ffi::c_void;
use core::ptr::NonNull;

use roctap_generated::{Operation, Style, Tracer};
use roctap_intercept::originals::Originals;

use super::call::call;
use super::interest::interested;
use super::{context, domain, markers, ompt};

pub static ORIGINALS: Originals = Originals::new();

pub struct Sdk;

impl Tracer for Sdk {
    fn wants(index: usize) -> bool {
        interested(index) | markers::range_operation(index).map_or(0, interested) != 0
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
