//! Contexts: sets of services that start and stop together.

use core::ffi::CStr;
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::*};
use std::sync::OnceLock;

use super::abi::*;
use super::buffer::{self, Buffer};
use super::callback::Callback;
use super::domain::{self, Domain};
use super::{Status, ToolData, names, stage, unproduced};
use roctap_os::warn;

/// Contexts as bits, by their position.
pub type ContextSet = u64;

const MAX_CONTEXTS: usize = ContextSet::BITS as usize;
/// Far from 0 and from buffers' handles, so that a mixed-up handle is not found.
const FIRST_HANDLE: u64 = 0x1000;

static CONTEXTS: [OnceLock<&Context>; MAX_CONTEXTS] = [const { OnceLock::new() }; MAX_CONTEXTS];
static CREATED: AtomicUsize = AtomicUsize::new(0);
static ACTIVE: AtomicU64 = AtomicU64::new(0);
static STARTS: AtomicU64 = AtomicU64::new(0);

pub struct Context {
    pub id: rocprofiler_context_id_t,
    tool: usize,
    /// Orders the active contexts by when they started.
    start: AtomicU64,
    finalized: AtomicBool,
    has_buffers: AtomicBool,
    pub(super) has_external_ids: AtomicBool,
    callbacks: [OnceLock<Service<Callback>>; names::CALLBACK_KINDS.count as usize],
    buffers: [OnceLock<Service<Option<&'static Buffer>>>; names::BUFFER_KINDS.count as usize],
    request: OnceLock<Request>,
}

struct Service<T> {
    operations: [u64; domain::MOST_OPERATIONS.div_ceil(64)],
    sink: T,
}

pub(super) struct Request {
    kinds: u64,
    pub function: rocprofiler_external_correlation_id_request_cb_t,
    pub data: ToolData,
}

impl<T> Service<T> {
    /// No operations stand for all. One that roctap does not know is accepted and never occurs:
    /// a tool that was built for a newer SDK lists such IDs among the others.
    fn new(listed: &[rocprofiler_tracing_operation_t], sink: T) -> Status<Self> {
        let mut operations = [if listed.is_empty() { u64::MAX } else { 0 }; _];
        for &operation in listed {
            let operation =
                usize::try_from(operation).or(Err(ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND))?;
            if let Some(word) = operations.get_mut(operation / 64) {
                *word |= 1 << (operation % 64);
            }
        }
        Ok(Self { operations, sink })
    }

    #[inline(always)]
    fn find(services: &[OnceLock<Self>], kind: u32, operation: u32) -> Option<&T> {
        let service = services.get(kind as usize)?.get()?;
        let word = service.operations.get(operation as usize / 64)?;
        (word >> (operation % 64) & 1 != 0).then_some(&service.sink)
    }

    /// The free place for a service of `kind`.
    fn vacancy(services: &[OnceLock<Self>], kind: u32) -> Status<&OnceLock<Self>> {
        let place = services.get(kind as usize).filter(|_| kind != 0);
        let place = place.ok_or(ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND)?;
        match place.get() {
            None => Ok(place),
            Some(_) => Err(ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED),
        }
    }
}

fn fill<T>(place: &OnceLock<T>, service: T) -> Status {
    place
        .set(service)
        .map_err(|_| ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED)
}

pub fn create() -> Status<rocprofiler_context_id_t> {
    let tool = stage::configuring()?;
    let position = CREATED.fetch_add(1, Relaxed);
    let Some(place) = CONTEXTS.get(position) else {
        warn!("a process can have {MAX_CONTEXTS} contexts; put more services in each");
        return Err(ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES);
    };
    let context = Context {
        id: rocprofiler_context_id_t {
            handle: FIRST_HANDLE + position as u64,
        },
        tool,
        start: AtomicU64::new(0),
        finalized: AtomicBool::new(false),
        has_buffers: AtomicBool::new(false),
        has_external_ids: AtomicBool::new(false),
        callbacks: [const { OnceLock::new() }; _],
        buffers: [const { OnceLock::new() }; _],
        request: OnceLock::new(),
    };
    Ok(place.get_or_init(|| Box::leak(Box::new(context))).id)
}

#[inline]
pub fn find(id: rocprofiler_context_id_t) -> Status<&'static Context> {
    let place = CONTEXTS.get(id.handle.wrapping_sub(FIRST_HANDLE) as usize);
    place
        .and_then(OnceLock::get)
        .copied()
        .ok_or(ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_FOUND)
}

#[inline(always)]
pub fn active() -> ContextSet {
    ACTIVE.load(Relaxed)
}

#[inline(always)]
pub(super) fn members(mut set: ContextSet) -> impl Iterator<Item = &'static Context> {
    core::iter::from_fn(move || {
        let context = CONTEXTS.get(set.trailing_zeros() as usize)?.get();
        set &= set - 1;
        context.copied()
    })
}

fn all() -> impl Iterator<Item = &'static Context> {
    CONTEXTS.iter().filter_map(OnceLock::get).copied()
}

pub fn created() -> ContextSet {
    all().fold(0, |set, context| set | context.bit())
}

/// The contexts, started or not, that ask for this operation. It is fixed once tools have
/// initialized, so a frequent caller keeps the answer.
pub fn interested(domain: &Domain, operation: u32) -> ContextSet {
    let wants = |context: &&Context| {
        context.callback(domain.callback, operation).is_some()
            || [domain.buffer, domain.extended]
                .into_iter()
                .any(|kind| context.buffer(kind, operation).is_some())
    };
    all()
        .filter(wants)
        .fold(0, |set, context| set | context.bit())
}

/// Stops a tool's contexts for good: even calls in flight no longer reach it. Answers those that
/// were started.
pub(super) fn finalize_those_of(tool: usize) -> ContextSet {
    let mut stopped = 0;
    for context in all().filter(|context| context.tool == tool) {
        context.finalized.store(true, SeqCst);
        stopped |= ACTIVE.fetch_and(!context.bit(), SeqCst) & context.bit();
    }
    stopped
}

impl Context {
    fn bit(&self) -> ContextSet {
        1 << (self.id.handle - FIRST_HANDLE)
    }

    pub fn start(&self) -> Status {
        if self.is_finalized() || stage::are_ending() {
            return Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED);
        }
        if !self.is_active() {
            self.start.store(STARTS.fetch_add(1, Relaxed), Relaxed);
            ACTIVE.fetch_or(self.bit(), SeqCst);
        }
        Ok(())
    }

    pub fn stop(&self) -> Status {
        let was_active = ACTIVE.fetch_and(!self.bit(), SeqCst) & self.bit() != 0;
        if was_active || stage::finalization() > 0 {
            Ok(())
        } else {
            Err(ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_FOUND)
        }
    }

    pub fn is_active(&self) -> bool {
        active() & self.bit() != 0
    }

    pub fn add_callback(
        &self,
        kind: rocprofiler_callback_tracing_kind_t,
        operations: &[rocprofiler_tracing_operation_t],
        function: rocprofiler_callback_tracing_cb_t,
        data: ToolData,
    ) -> Status {
        let place = Service::vacancy(&self.callbacks, kind.0)?;
        let callback =
            Callback::new(function, data).ok_or(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT)?;
        let service = Service::new(operations, callback)?;
        check_is_produced(
            domain::of_callback(kind),
            names::CALLBACK_KINDS.name(kind.0),
        )?;
        fill(place, service)
    }

    pub fn add_buffer(
        &self,
        kind: rocprofiler_buffer_tracing_kind_t,
        operations: &[rocprofiler_tracing_operation_t],
        id: rocprofiler_buffer_id_t,
    ) -> Status {
        if id.handle == 0 {
            return Err(ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND);
        }
        let place = Service::vacancy(&self.buffers, kind.0)?;
        let service = Service::new(operations, buffer::find(id).ok())?;
        check_is_produced(domain::of_buffer(kind), names::BUFFER_KINDS.name(kind.0))?;
        if service.sink.is_none() {
            warn!(
                "a tool asked for records in buffer {}, which does not exist",
                id.handle
            );
        }
        self.has_buffers.store(true, Relaxed);
        fill(place, service)
    }

    /// No kinds stand for all.
    pub fn add_request(
        &self,
        listed: &[rocprofiler_external_correlation_id_request_kind_t],
        function: rocprofiler_external_correlation_id_request_cb_t,
        data: ToolData,
    ) -> Status {
        function.ok_or(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT)?;
        let mut kinds = if listed.is_empty() { u64::MAX << 1 } else { 0 };
        for kind in listed {
            if !(1..names::REQUEST_KINDS.count).contains(&kind.0) {
                return Err(ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND);
            }
            kinds |= 1 << kind.0;
        }
        fill(
            &self.request,
            Request {
                kinds,
                function,
                data,
            },
        )
    }

    #[inline(always)]
    pub(super) fn is_finalized(&self) -> bool {
        self.finalized.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn has_buffers(&self) -> bool {
        self.has_buffers.load(Relaxed)
    }

    pub(super) fn start_order(&self) -> u64 {
        self.start.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn callback(
        &self,
        kind: rocprofiler_callback_tracing_kind_t,
        operation: u32,
    ) -> Option<&Callback> {
        Service::find(&self.callbacks, kind.0, operation)
    }

    #[inline(always)]
    pub(super) fn buffer(
        &self,
        kind: rocprofiler_buffer_tracing_kind_t,
        operation: u32,
    ) -> Option<&'static Buffer> {
        *Service::find(&self.buffers, kind.0, operation)?
    }

    #[inline(always)]
    pub(super) fn request(
        &self,
        kind: rocprofiler_external_correlation_id_request_kind_t,
    ) -> Option<&Request> {
        self.request
            .get()
            .filter(|request| request.kinds >> kind.0 & 1 != 0)
    }
}

fn check_is_produced(domain: Option<&Domain>, kind: Option<&'static CStr>) -> Status {
    match domain.is_some_and(|domain| domain.produced) {
        true => Ok(()),
        false => unproduced::accept(kind.unwrap_or_default()),
    }
}
