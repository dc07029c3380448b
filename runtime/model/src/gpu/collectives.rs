//! Finds the collectives that a kernel carries out.
//!
//! A collective launches its kernels inside its own call, unless it is in a group. The kernels of
//! a whole group are launched inside the call that ends it, and are told apart by their streams.

use bytemuck::{Pod, Zeroable};
use roctap_reader::schema::Collective as Part;
use roctap_reader::{Call, Phase};

/// One call of a collective, or the sum of several that share a kernel.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Collective {
    /// The correlation ID of the first call, and the position of its function in the schema.
    pub id: u64,
    pub operation_index: u64,
    pub bytes: u64,
    stream_handle: u64,
}

/// The collectives of one thread that have not been launched yet.
#[derive(Clone, Default)]
pub struct Group {
    depth: usize,
    /// One for each stream.
    waiting: Vec<Collective>,
}

impl Group {
    /// Answers whose kernels the thread launches from now on, if that changes.
    #[cold]
    pub fn follow(&mut self, call: &Call, phase: Phase) -> Option<Vec<Collective>> {
        match (call.operation.collective.as_ref()?, phase) {
            (Part::BeginsGroup, Phase::Begin) => self.depth += 1,
            (Part::EndsGroup, Phase::Begin) => self.depth = self.depth.saturating_sub(1),
            (Part::Operation { stream, .. }, Phase::Begin) => self.add(call, *stream),
            _ => {}
        }
        (self.depth == 0).then(|| std::mem::take(&mut self.waiting))
    }

    fn add(&mut self, call: &Call, stream: Option<usize>) {
        let stream_handle = stream.and_then(|it| call.number(it)).unwrap_or(0);
        let bytes = call.bytes().and_then(|it| it.value.as_u64()).unwrap_or(0);
        match self
            .waiting
            .iter_mut()
            .find(|it| it.stream_handle == stream_handle)
        {
            Some(earlier) => earlier.bytes = earlier.bytes.saturating_add(bytes),
            None => self.waiting.push(Collective {
                id: call.id,
                operation_index: call.operation_index as u64,
                bytes,
                stream_handle,
            }),
        }
    }
}

/// The one among `launching` that a kernel on the stream with this handle carries out.
pub fn on_stream(launching: &[Collective], handle: u64) -> Option<Collective> {
    match launching {
        // The library may launch it on a stream of its own.
        &[only] => Some(only),
        _ => launching
            .iter()
            .copied()
            .find(|it| it.stream_handle == handle),
    }
}
