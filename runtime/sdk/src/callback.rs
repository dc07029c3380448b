//! A tool's function for callback tracing, with the data that it wants back.

use roctap_os::arch::RecordCallback;
use roctap_os::cast;

use super::ToolData;
use super::abi::*;

pub struct Callback {
    function: RecordCallback,
    data: ToolData,
}

impl Callback {
    pub fn new(function: rocprofiler_callback_tracing_cb_t, data: ToolData) -> Option<Self> {
        const { assert!(size_of::<rocprofiler_callback_tracing_record_t>() == 64) };
        // SAFETY: it takes a record of eight words and two pointers, as a `RecordCallback` does.
        let function = unsafe { cast(function?) };
        Some(Self { function, data })
    }

    /// # Safety
    /// The record is of the kind that the tool gave this callback for.
    #[inline(always)]
    pub unsafe fn invoke(
        &self,
        record: rocprofiler_callback_tracing_record_t,
        user_data: &mut u64,
    ) {
        let ids = record.correlation_id;
        let words = [
            record.context_id.handle,
            record.thread_id,
            ids.internal,
            // SAFETY: any bits are a valid `value`.
            unsafe { ids.external.value },
            ids.ancestor,
            u64::from(record.kind.0) | (record.operation as u64) << 32,
            record.phase.0.into(),
            record.payload as u64,
        ];
        // SAFETY: these are the record's fields in order, and the tool expects this kind.
        unsafe { self.function.call(words, user_data, self.data.0) }
    }
}
