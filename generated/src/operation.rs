//! The contract between generated wrappers and a tracer.

use core::ffi::{c_char, c_void};
use core::ptr::NonNull;

/// How an operation appears in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A function: it is entered, and returns a result.
    Call,
    /// A notice of one moment.
    Event,
    /// A notice that arrives at the beginning of something and again at its end.
    Scope,
}

/// Which notice of a [`Style::Scope`] this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Begin,
    End,
    /// One notice stands for both. Calls and events always answer this.
    Both,
}

/// What a function does with a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamUse {
    None,
    Creates,
    Destroys,
    WorksOn,
    /// As `WorksOn`, but the null handle stands for the calling thread's own default stream.
    WorksOnPerThread,
}

/// A parameter whose role is `text`.
#[derive(Clone, Copy, Debug)]
pub struct TextArgument {
    pub start: *const c_char,
    /// The length in bytes where another parameter gives it; otherwise the text ends at a NUL.
    pub length: Option<usize>,
}

/// The arguments of one function or callback: a `#[repr(C)]` struct of its parameters.
///
/// # Safety
/// `write_inputs` and `write_outputs` write no more than the sizes stated here.
pub unsafe trait Operation: Copy + 'static {
    /// Position among all operations of this build, and in its schema. Not stable between builds.
    const INDEX: usize;
    /// Position of its table among all tables of this build.
    const TABLE: usize;
    /// The stable ID within that table.
    const ID: u32;
    const STYLE: Style;
    const STREAM_USE: StreamUse = StreamUse::None;
    /// The packed size of all parameters except texts.
    const INPUT_BYTES: usize;
    /// The packed size of the result, then of a presence byte and a value for each out-parameter.
    const OUTPUT_BYTES: usize;

    /// `()` for `void`. All zero bytes are a valid value.
    type Result: Copy;
    /// An array with one element for each text parameter.
    type Texts: AsRef<[TextArgument]>;

    /// Calls `function` with these arguments, as `extern "C-unwind"`.
    ///
    /// # Safety
    /// `function` has this operation's signature, and the arguments are fit for it.
    unsafe fn forward(self, function: NonNull<c_void>) -> Self::Result;

    /// # Safety
    /// `to` has room for `INPUT_BYTES`. It need not be aligned.
    unsafe fn write_inputs(&self, to: *mut u8);

    /// An out-parameter is present if `result` means success and its pointer is not null.
    /// An absent one is written as zeros.
    ///
    /// # Safety
    /// `to` has room for `OUTPUT_BYTES`, and the call has just returned `result`.
    unsafe fn write_outputs(&self, result: &Self::Result, to: *mut u8);

    /// Whether `result` means success. A function that cannot fail always succeeds.
    fn succeeded(result: &Self::Result) -> bool;

    fn texts(&self) -> Self::Texts;

    /// The handle of the stream that [`Self::STREAM_USE`] speaks of. There is none if the pointer
    /// that leads to it is null. A function that works on a stream and names none gives the null handle.
    ///
    /// # Safety
    /// The arguments are fit for the function, which has not returned to its caller yet.
    /// For [`StreamUse::Creates`], the original has been called and has succeeded.
    unsafe fn stream(&self) -> Option<usize> {
        None
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::Both
    }
}

/// A consumer of operations. Each generated wrapper packs its arguments and calls [`Tracer::trace`].
pub trait Tracer: 'static {
    /// Whether wrappers ask [`Tracer::bypass`] first.
    const HAS_BYPASS: bool = false;

    /// The original, if this call is to go straight to it.
    fn bypass<O: Operation>() -> Option<NonNull<c_void>> {
        None
    }

    /// Whether installation should patch the slot of the operation at `index`.
    fn wants(index: usize) -> bool;

    /// Receives the function that a wrapper is about to replace, never one of this tracer's own.
    fn keep_original(index: usize, function: NonNull<c_void>);

    /// Is told of each table that installation comes to, known or not.
    fn notice(_table: *mut c_void, _found: crate::raw_table::Found) {}

    /// Observes the operation and forwards it to the original, if there is one.
    ///
    /// # Safety
    /// `arguments` are those that the program or its runtime passed to the wrapper.
    unsafe fn trace<O: Operation>(arguments: O) -> O::Result;
}
