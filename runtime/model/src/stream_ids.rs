//! The numbers of HIP's streams, for the calls that name a stream by its handle.

use std::collections::BTreeMap;

use roctap_reader::Process;

use crate::gpu::events::GpuEvent;

/// By handle and by the time of creation, since a handle is used again.
#[derive(Default)]
pub struct StreamIds(BTreeMap<(u64, u64), u64>);

impl StreamIds {
    /// Another thread may have created a call's stream, so they are all found beforehand.
    pub fn of(process: &Process, events: &[Option<GpuEvent>]) -> Self {
        let mut ids = BTreeMap::new();
        process.for_each_naming_event(|operation, time, inputs| {
            if let Some(GpuEvent::Stream { id, handle }) = &events[operation] {
                ids.insert((handle.read(inputs), time), id.read(inputs));
            }
        });
        Self(ids)
    }

    pub fn at(&self, handle: u64, time: u64) -> Option<u64> {
        let created = self.0.range((handle, 0)..=(handle, time)).next_back();
        created.map(|(_, &id)| id).or((handle == 0).then_some(0))
    }
}
