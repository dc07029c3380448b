//! For each operation of a table, the contexts that ask for it.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use roctap_generated::OPERATION_COUNT;

use super::context::{self, ContextSet};
use super::domain;

static INTERESTED: [AtomicU64; OPERATION_COUNT] = [const { AtomicU64::new(0) }; OPERATION_COUNT];

pub fn configured() {
    for domain in domain::ALL {
        for (id, index) in domain.table_operations() {
            INTERESTED[index].store(context::interested(domain, id), Relaxed);
        }
    }
}

#[inline(always)]
pub fn interested(index: usize) -> ContextSet {
    INTERESTED
        .get(index)
        .map_or(0, |contexts| contexts.load(Relaxed))
}
