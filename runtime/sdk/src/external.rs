//! External correlation IDs: a stack for each context and thread.
//!
//! Any thread may push or pop for any other, and a stack outlives its thread. So the stacks live
//! in one table that only grows, where a traced call finds the top value without a lock.

use core::cell::UnsafeCell;
use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering::*};

use super::Status;
use super::abi::*;
use super::context::{self, Context};

const CHAINS: usize = 4096;

static TABLE: [AtomicPtr<Stack>; CHAINS] = [const { AtomicPtr::new(ptr::null_mut()) }; CHAINS];
static MAIN_THREAD: AtomicU64 = AtomicU64::new(0);

struct Stack {
    context: u64,
    thread: u64,
    older: Option<&'static Stack>,
    /// Guards `values`. A `Mutex` would double the cost of a push.
    locked: AtomicBool,
    values: UnsafeCell<Vec<u64>>,
    /// Copies of the last value and of whether there is one, for readers.
    top: AtomicU64,
    filled: AtomicBool,
}

impl Stack {
    /// Gives up if another thread is changing it.
    #[inline(always)]
    fn try_change<T>(&self, change: impl FnOnce(&mut Vec<u64>) -> Option<T>) -> Option<T> {
        if self.locked.swap(true, Acquire) {
            return None;
        }
        // SAFETY: this thread holds the lock.
        let values = unsafe { &mut *self.values.get() };
        let result = change(values);
        if let Some(&top) = values.last() {
            self.top.store(top, Relaxed);
        }
        self.filled.store(!values.is_empty(), Release);
        self.locked.store(false, Release);
        result
    }

    fn change<T>(&self, mut change: impl FnMut(&mut Vec<u64>) -> T) -> T {
        loop {
            match self.try_change(|values| Some(change(values))) {
                Some(result) => return result,
                None => std::thread::sleep(core::time::Duration::from_micros(1)),
            }
        }
    }
}

#[inline(always)]
fn chain(thread: u64) -> &'static AtomicPtr<Stack> {
    &TABLE[thread as usize % CHAINS]
}

#[inline(always)]
fn stacks(newest: *const Stack) -> impl Iterator<Item = &'static Stack> {
    // SAFETY: a chain's head is null, or a box that is never freed.
    core::iter::successors(unsafe { newest.as_ref() }, |stack| stack.older)
}

#[inline(always)]
fn search(newest: *const Stack, context: u64, thread: u64) -> Option<&'static Stack> {
    stacks(newest).find(|stack| stack.thread == thread && stack.context == context)
}

#[inline(always)]
fn find(id: rocprofiler_context_id_t, thread: u64) -> Option<&'static Stack> {
    search(chain(thread).load(Acquire), id.handle, thread)
}

#[cold]
fn create(context: u64, thread: u64) -> &'static Stack {
    loop {
        let newest = chain(thread).load(Acquire);
        if let Some(stack) = search(newest, context, thread) {
            return stack;
        }
        let fresh = Box::into_raw(Box::new(Stack {
            context,
            thread,
            older: stacks(newest).next(),
            locked: AtomicBool::new(false),
            values: UnsafeCell::default(),
            top: AtomicU64::new(0),
            filled: AtomicBool::new(false),
        }));
        if chain(thread)
            .compare_exchange(newest, fresh, Release, Relaxed)
            .is_err()
        {
            // SAFETY: no other thread has seen it.
            drop(unsafe { Box::from_raw(fresh) });
        }
    }
}

/// A stack that exists proves its context and thread valid, so only the slow paths check them.
#[inline]
pub fn push(id: rocprofiler_context_id_t, thread: u64, value: u64) -> Status {
    let push_within_capacity =
        |values: &mut Vec<u64>| (values.len() < values.capacity()).then(|| values.push(value));
    match find(id, thread).and_then(|stack| stack.try_change(push_within_capacity)) {
        Some(()) => Ok(()),
        None => push_slowly(id, thread, value),
    }
}

#[cold]
fn push_slowly(id: rocprofiler_context_id_t, thread: u64, value: u64) -> Status {
    check(id, thread)?.has_external_ids.store(true, Relaxed);
    create(id.handle, thread).change(|values| values.push(value));
    Ok(())
}

/// An empty stack gives 0.
#[inline]
pub fn pop(id: rocprofiler_context_id_t, thread: u64) -> Status<u64> {
    match find(id, thread).and_then(|stack| stack.try_change(Vec::pop)) {
        Some(value) => Ok(value),
        None => pop_slowly(id, thread),
    }
}

#[cold]
fn pop_slowly(id: rocprofiler_context_id_t, thread: u64) -> Status<u64> {
    check(id, thread)?;
    let value = find(id, thread).and_then(|stack| stack.change(Vec::pop));
    Ok(value.unwrap_or(0))
}

fn check(id: rocprofiler_context_id_t, thread: u64) -> Status<&'static Context> {
    if thread == 0 {
        return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
    }
    context::find(id)
}

/// The thread's top value, or else the main thread's, or else 0.
#[inline(always)]
pub(super) fn current(context: &Context, thread: u64) -> u64 {
    if !context.has_external_ids.load(Relaxed) {
        return 0;
    }
    let top = |thread| {
        let stack = find(context.id, thread)?;
        stack.filled.load(Acquire).then(|| stack.top.load(Relaxed))
    };
    top(thread)
        .or_else(|| top(MAIN_THREAD.load(Relaxed)))
        .unwrap_or(0)
}

pub(super) fn note_main_thread() {
    MAIN_THREAD.store(std::process::id().into(), Relaxed);
}

/// The forking thread keeps its stacks under its new ID. The others' may be locked for ever.
pub(super) fn after_fork(old_id: u64, new_id: u64) {
    note_main_thread();
    let inherited = stacks(chain(old_id).load(Relaxed)).filter(|stack| stack.thread == old_id);
    for chain in TABLE.iter().filter(|chain| !chain.load(Relaxed).is_null()) {
        chain.store(ptr::null_mut(), Relaxed);
    }
    for old in inherited {
        if let Some(values) = old.try_change(|values| Some(core::mem::take(values))) {
            create(old.context, new_id).change(|new| new.clone_from(&values));
        }
    }
}
