//! External correlation IDs: a stack for each context and thread.
//!
//! Any thread may push or pop for any other, and a stack outlives its thread. So the stacks live
//! in one table that only grows, where a traced call finds the top value without a lock.

use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering::*};
use std::sync::Mutex;

use super::context::Context;
use super::sync::lock;

const CHAINS: usize = 4096;

static TABLE: [AtomicPtr<Stack>; CHAINS] = [const { AtomicPtr::new(ptr::null_mut()) }; CHAINS];
static MAIN_THREAD: AtomicU64 = AtomicU64::new(0);

struct Stack {
    context: u64,
    thread: u64,
    older: Option<&'static Stack>,
    values: Mutex<Vec<u64>>,
    /// Copies of the last value and of whether there is one, for readers.
    top: AtomicU64,
    filled: AtomicBool,
}

impl Stack {
    #[inline(always)]
    fn publish(&self, top: Option<u64>) {
        if let Some(top) = top {
            self.top.store(top, Relaxed);
        }
        self.filled.store(top.is_some(), Release);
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
fn find(context: &Context, thread: u64) -> Option<&'static Stack> {
    search(chain(thread).load(Acquire), context.id.handle, thread)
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
            values: Mutex::default(),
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

#[inline]
pub fn push(context: &Context, thread: u64, value: u64) {
    let stack = find(context, thread).unwrap_or_else(|| {
        context.has_external_ids.store(true, Relaxed);
        create(context.id.handle, thread)
    });
    let mut values = lock(&stack.values);
    values.push(value);
    stack.publish(Some(value));
}

/// An empty stack gives 0.
#[inline]
pub fn pop(context: &Context, thread: u64) -> u64 {
    let Some(stack) = find(context, thread) else {
        return 0;
    };
    let mut values = lock(&stack.values);
    let value = values.pop();
    stack.publish(values.last().copied());
    value.unwrap_or(0)
}

/// The thread's top value, or else the main thread's, or else 0.
#[inline(always)]
pub(super) fn current(context: &Context, thread: u64) -> u64 {
    if !context.has_external_ids.load(Relaxed) {
        return 0;
    }
    let top = |thread| {
        let stack = find(context, thread)?;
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
        if let Ok(mut values) = old.values.try_lock() {
            let new = create(old.context, new_id);
            new.publish(values.last().copied());
            *lock(&new.values) = core::mem::take(&mut values);
        }
    }
}
