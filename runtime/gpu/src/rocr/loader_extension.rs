//! AMD's loader extension (hsa_ven_amd_loader.h), which tells of loaded code objects.

use core::ffi::c_void;
use core::ptr;
use std::ffi::CString;

use roctap_generated::hsa::types::*;

use super::calls::{Rocr, answer, collect, collected, succeeds};
use super::kernel_descriptor::KernelDescriptor;
use crate::activity::{CodeObject, KernelSymbol, Storage};

const EXTENSION: u16 = 0x201;

#[derive(Clone, Copy)]
#[repr(u32)]
enum Attribute {
    Agent = 3,
    StorageType,
    MemoryBase,
    MemorySize,
    File,
    LoadDelta,
    LoadBase,
    LoadSize,
    UriLength,
    Uri,
}

type Visit<T> = unsafe extern "C-unwind" fn(T, *mut c_void) -> hsa_status_t;
type VisitLoaded = unsafe extern "C-unwind" fn(
    hsa_executable_t,
    hsa_loaded_code_object_t,
    *mut c_void,
) -> hsa_status_t;

/// `hsa_ven_amd_loader_1_03_pfn_t`.
#[repr(C)]
#[derive(Default)]
pub struct LoaderExtension {
    query_host_address:
        Option<unsafe extern "C-unwind" fn(u64, *mut *const KernelDescriptor) -> hsa_status_t>,
    other_queries: [usize; 2],
    iterate_code_objects: Option<
        unsafe extern "C-unwind" fn(hsa_executable_t, VisitLoaded, *mut c_void) -> hsa_status_t,
    >,
    get_info: Option<
        unsafe extern "C-unwind" fn(
            hsa_loaded_code_object_t,
            Attribute,
            *mut c_void,
        ) -> hsa_status_t,
    >,
    create_reader: usize,
    iterate_executables:
        Option<unsafe extern "C-unwind" fn(Visit<hsa_executable_t>, *mut c_void) -> hsa_status_t>,
}

unsafe extern "C-unwind" fn collect_loaded(
    _: hsa_executable_t,
    loaded: hsa_loaded_code_object_t,
    to: *mut c_void,
) -> hsa_status_t {
    // SAFETY: `to` is from `collected`.
    unsafe { collect(loaded, to) }
}

unsafe extern "C-unwind" fn collect_symbol(
    _: hsa_executable_t,
    _: hsa_agent_t,
    symbol: hsa_executable_symbol_t,
    to: *mut c_void,
) -> hsa_status_t {
    // SAFETY: `to` is from `collected`.
    unsafe { collect(symbol, to) }
}

/// `query` writes `length` bytes, and in some releases a NUL after them.
fn text(length: u32, query: impl FnOnce(*mut c_void) -> bool) -> CString {
    let mut bytes = vec![0u8; length as usize + 1];
    query(bytes.as_mut_ptr().cast());
    core::ffi::CStr::from_bytes_until_nul(&bytes)
        .unwrap_or_default()
        .to_owned()
}

impl LoaderExtension {
    pub fn open(rocr: &Rocr) -> Option<Self> {
        let get_table = rocr.core.hsa_system_get_major_extension_table_fn;
        // SAFETY: ROCr writes no more than the stated size.
        let loader: Self =
            answer(|to| unsafe { succeeds!(get_table, EXTENSION, 1, size_of::<Self>(), to) });
        loader.get_info.is_some().then_some(loader)
    }

    pub fn frozen_executables(&self, rocr: &Rocr) -> Vec<hsa_executable_t> {
        let get_info = rocr.core.hsa_executable_get_info_fn;
        // SAFETY: the callback gets a vector of its items, and the attribute is 32 bits wide.
        unsafe {
            let mut executables = collected(|to| succeeds!(self.iterate_executables, collect, to));
            executables.retain(|&executable| {
                let state: u32 =
                    answer(|to| succeeds!(get_info, executable, HSA_EXECUTABLE_INFO_STATE, to));
                state == HSA_EXECUTABLE_STATE_FROZEN.0
            });
            executables
        }
    }

    /// The code objects that `executable` has for agents, without IDs.
    ///
    /// # Safety
    /// `executable` is frozen.
    pub unsafe fn code_objects(
        &self,
        rocr: &Rocr,
        executable: hsa_executable_t,
    ) -> Vec<CodeObject> {
        // SAFETY: a frozen executable's code objects stay as they are, and the callback gets a
        // vector of its items.
        unsafe {
            let loaded = collected(|to| {
                succeeds!(self.iterate_code_objects, executable, collect_loaded, to)
            });
            loaded
                .into_iter()
                .filter_map(|loaded| self.code_object(rocr, executable, loaded))
                .collect()
        }
    }

    unsafe fn code_object(
        &self,
        rocr: &Rocr,
        executable: hsa_executable_t,
        loaded: hsa_loaded_code_object_t,
    ) -> Option<CodeObject> {
        // SAFETY: each attribute goes to a value of its size, or to zeros of a larger one.
        let query =
            |attribute| move |to| unsafe { succeeds!(self.get_info, loaded, attribute, to) };
        let number = |attribute| answer::<u64>(query(attribute));
        let agent = rocr.agent(answer(query(Attribute::Agent)))?;
        let (load_base, load_size) = (number(Attribute::LoadBase), number(Attribute::LoadSize));
        let iterate = rocr.core.hsa_executable_iterate_agent_symbols_fn;
        // SAFETY: the callback gets a vector of its items.
        let symbols = collected(|to| unsafe {
            succeeds!(iterate, executable, agent.handle, Some(collect_symbol), to)
        });
        let processor = rocr.agent_name(agent);
        // SAFETY: ROCr has just listed the symbols.
        let kernels = symbols
            .into_iter()
            .filter_map(|symbol| unsafe { self.kernel(rocr, symbol, &processor) });
        // An executable lists the symbols of all its code objects together, and in no fixed order.
        let mut kernels: Vec<_> = kernels
            .filter(|kernel| kernel.kernel_object.wrapping_sub(load_base) < load_size)
            .collect();
        kernels.sort_by_key(|kernel| kernel.kernel_object);
        Some(CodeObject {
            id: 0,
            agent,
            uri: text(answer(query(Attribute::UriLength)), query(Attribute::Uri)),
            load_base,
            load_size,
            load_delta: number(Attribute::LoadDelta) as i64,
            storage: match number(Attribute::StorageType) {
                1 => Storage::File(answer(query(Attribute::File))),
                2 => Storage::Memory {
                    base: number(Attribute::MemoryBase),
                    size: number(Attribute::MemorySize),
                },
                _ => Storage::None,
            },
            kernels,
        })
    }

    unsafe fn kernel(
        &self,
        rocr: &Rocr,
        symbol: hsa_executable_symbol_t,
        processor: &str,
    ) -> Option<KernelSymbol> {
        let get_info = rocr.core.hsa_executable_symbol_get_info_fn;
        // SAFETY: each attribute goes to a value of its size.
        let query = |attribute| move |to| unsafe { succeeds!(get_info, symbol, attribute, to) };
        let number = |attribute| answer::<u32>(query(attribute));
        if number(HSA_EXECUTABLE_SYMBOL_INFO_TYPE) != HSA_SYMBOL_KIND_KERNEL.0 {
            return None;
        }
        let kernel_object = answer(query(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT));
        let mut on_host = ptr::null();
        // SAFETY: the host may not be able to read the GPU's copy, but the loader keeps its own.
        let descriptor = unsafe {
            succeeds!(self.query_host_address, kernel_object, &mut on_host)
                .then(|| on_host.read_unaligned())
        };
        Some(KernelSymbol {
            id: 0,
            name: text(
                number(HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH),
                query(HSA_EXECUTABLE_SYMBOL_INFO_NAME),
            ),
            kernel_object,
            kernarg_segment_size: number(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE),
            kernarg_segment_alignment: number(
                HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT,
            ),
            group_segment_size: number(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE),
            private_segment_size: number(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE),
            registers: descriptor
                .map(|descriptor| descriptor.registers(processor))
                .unwrap_or_default(),
            entry_offset: descriptor.map_or(0, |descriptor| descriptor.entry_offset),
        })
    }
}
