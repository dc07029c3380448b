//! The kind `CODE_OBJECT`: a code object, then its kernels, both when it loads and when it unloads.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use super::texts::keep;
use super::{address, agent_id, hip, listeners, notify};
use crate::abi::*;
use crate::context::ContextSet;
use crate::domain::CODE_OBJECT;
use crate::event::Event;
use crate::sync::{PerProcess, lock};
use roctap_gpu::{CodeObject, KernelSymbol, Kind, Storage};

pub type Loaded = Arc<Announced>;

pub struct Announced {
    code_object: CodeObject,
    /// The contexts that have heard of it.
    told: AtomicU64,
    /// The listeners to the code object, and then to each kernel by its position. They keep their
    /// user data until the unload.
    events: Mutex<Vec<(Option<usize>, Event)>>,
}

/// A context that starts later hears of these with the next load, as in AMD's SDK.
static LOADED: PerProcess<Known> = PerProcess::new();

#[derive(Default)]
struct Known {
    objects: Vec<Weak<Announced>>,
    /// The contexts that have heard of all of them.
    told: ContextSet,
}

pub fn load(code_object: CodeObject) -> Loaded {
    announce_to_new_listeners();
    let loaded = Arc::new(Announced {
        code_object,
        told: AtomicU64::new(0),
        events: Mutex::default(),
    });
    let (mut known, contexts) = (LOADED.lock(), listeners(Kind::CodeObjects, 0).unwrap_or(0));
    if known.objects.len().is_power_of_two() {
        known.objects.retain(|earlier| earlier.strong_count() > 0);
    }
    known.objects.push(Arc::downgrade(&loaded));
    known.told &= contexts;
    drop(known);
    loaded.announce(contexts);
    loaded
}

pub fn announce_to_new_listeners() {
    let (mut known, contexts) = (LOADED.lock(), listeners(Kind::CodeObjects, 0).unwrap_or(0));
    if contexts & !known.told != 0 {
        known.told |= contexts;
        let objects = Vec::from_iter(known.objects.iter().filter_map(Weak::upgrade));
        drop(known);
        objects.iter().for_each(|each| each.announce(contexts));
    }
}

pub fn unload(loaded: &Announced) {
    let events = core::mem::take(&mut *lock(&loaded.events));
    for (kernel, mut event) in events {
        loaded.tell(&mut event, kernel, ROCPROFILER_CALLBACK_PHASE_UNLOAD);
    }
}

impl Announced {
    fn announce(&self, contexts: ContextSet) {
        let contexts = contexts & !self.told.fetch_or(contexts, Relaxed);
        if contexts == 0 {
            return;
        }
        let kernels = (0..self.code_object.kernels.len()).map(Some);
        let events = [None].into_iter().chain(kernels).filter_map(|kernel| {
            let operation = kernel.map_or(ROCPROFILER_CODE_OBJECT_LOAD, |_| {
                ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER
            });
            let event = Event::gather(&CODE_OBJECT, operation.0, contexts).map(|mut event| {
                self.tell(&mut event, kernel, ROCPROFILER_CALLBACK_PHASE_LOAD);
                (kernel, event)
            });
            kernel.and_then(|position| {
                self.announce_host_function(&self.code_object.kernels[position], contexts)
            });
            event
        });
        let events = Vec::from_iter(events);
        lock(&self.events).extend(events);
    }

    fn announce_host_function(&self, kernel: &KernelSymbol, contexts: ContextSet) -> Option<()> {
        let (kernel_id, code_object_id) = (kernel.id, self.code_object.id);
        let data = hip::HostData {
            kernel_id,
            code_object_id,
            ..hip::host_function(&kernel.name)?
        };
        let mut event = Event::gather(
            &CODE_OBJECT,
            ROCPROFILER_CODE_OBJECT_HOST_KERNEL_SYMBOL_REGISTER.0,
            contexts,
        )?;
        // SAFETY: it is the operation's callback data.
        unsafe { notify(&mut event, ROCPROFILER_CALLBACK_PHASE_LOAD, data) };
        Some(())
    }

    fn tell(&self, event: &mut Event, kernel: Option<usize>, phase: rocprofiler_callback_phase_t) {
        event.thread_id = super::thread::current().id();
        // SAFETY: `announce` chose the operation by `kernel` too.
        unsafe {
            match kernel {
                None => notify(event, phase, self.load_data()),
                Some(position) => notify(
                    event,
                    phase,
                    self.kernel_data(&self.code_object.kernels[position]),
                ),
            }
        }
    }

    fn load_data(&self) -> rocprofiler_callback_tracing_code_object_load_data_t {
        let code_object = &self.code_object;
        let mut data = rocprofiler_callback_tracing_code_object_load_data_t {
            code_object_id: code_object.id,
            hsa_agent: code_object.agent.handle,
            uri: keep(&code_object.uri).as_ptr(),
            load_base: code_object.load_base,
            load_size: code_object.load_size,
            load_delta: code_object.load_delta,
            ..Default::default()
        };
        data.size = size_of_val(&data) as u64;
        data.anon0.agent_id = agent_id(Some(code_object.agent));
        match code_object.storage {
            Storage::None => {}
            Storage::File(descriptor) => {
                data.storage_type = ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_FILE;
                data.anon1.anon0.storage_file = descriptor;
            }
            Storage::Memory { base, size } => {
                data.storage_type = ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_MEMORY;
                data.anon1.anon1.memory_base = base;
                data.anon1.anon1.memory_size = size;
            }
        }
        data
    }

    fn kernel_data(&self, kernel: &KernelSymbol) -> KernelData {
        KernelData {
            size: size_of::<KernelData>() as u64,
            kernel_id: kernel.id,
            code_object_id: self.code_object.id,
            kernel_name: keep(&kernel.name).as_ptr(),
            kernel_object: kernel.kernel_object,
            kernarg_segment_size: kernel.kernarg_segment_size,
            kernarg_segment_alignment: kernel.kernarg_segment_alignment,
            group_segment_size: kernel.group_segment_size,
            private_segment_size: kernel.private_segment_size,
            sgpr_count: kernel.registers.scalar,
            arch_vgpr_count: kernel.registers.vector,
            accum_vgpr_count: kernel.registers.accumulation,
            kernel_code_entry_byte_offset: kernel.entry_offset,
            kernel_address: address(
                kernel
                    .kernel_object
                    .wrapping_add_signed(kernel.entry_offset),
            ),
        }
    }
}

type KernelData = rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t;
