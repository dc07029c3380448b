//! Counts what could not be stored.

use core::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use roctap_format::{Loss, LossCause, LossKind};
use roctap_generated::gpu::args::*;
use roctap_generated::{Operation, TABLES, TableInfo};

/// What a record of the operation at this position in the schema stands for.
pub fn kind_of(operation: usize) -> LossKind {
    let is_its_gpu_table =
        |table: &TableInfo| table.api == "gpu" && table.operations.contains(&operation);
    match operation {
        gpu_kernel_launch::INDEX | gpu_short_kernel_launch::INDEX => LossKind::Kernel,
        gpu_copy_start::INDEX | gpu_kernel_copy::INDEX => LossKind::Copy,
        gpu_allocation::INDEX => LossKind::Allocation,
        gpu_kernel_end::INDEX | gpu_short_kernel_end::INDEX | gpu_copy_end::INDEX => {
            LossKind::WorkEnd
        }
        _ if TABLES.iter().any(is_its_gpu_table) => LossKind::Description,
        _ => LossKind::Call,
    }
}

/// Adds one record to a [`Loss`] in shared memory.
///
/// # Safety
/// `loss` is mapped, and only ever accessed atomically.
pub unsafe fn count(loss: *mut Loss, kind: LossKind, cause: LossCause) {
    // SAFETY: both fields are mapped and aligned, and every process accesses them atomically.
    unsafe {
        AtomicU32::from_ptr(&raw mut (*loss).cause).store(cause.encode(), Ordering::Relaxed);
        AtomicU64::from_ptr(&raw mut (*loss).counts[kind as usize]).fetch_add(1, Ordering::Relaxed);
    }
}
