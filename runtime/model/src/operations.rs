//! What each operation of a schema means to the model. Names are matched here, once for a schema.

use std::io;
use std::sync::Arc;

use roctap_reader::schema::Schema;
use roctap_reader::{Call, Process};

use crate::domains;
use crate::entry::Entry;
use crate::gpu::events::GpuEvent;
use crate::labels::{Labels, message_of};
use crate::openmp::OpenMpDecoder;
use crate::parameters::{Missing, Parameters};
use crate::stream_ids::StreamIds;

pub struct Operations<'t> {
    pub schema: &'t Schema,
    /// By position in the schema, as are the next two.
    pub gpu_events: Arc<[Option<GpuEvent>]>,
    openmp: Vec<Option<OpenMpDecoder>>,
    /// An operation gets its label when it is first met.
    labels: Vec<Option<usize>>,
}

impl<'t> Operations<'t> {
    pub fn of(process: &'t Process) -> io::Result<Self> {
        Self::resolve(process.schema()).map_err(|Missing(what)| {
            io::Error::other(format!(
                "the schema of {} lacks {what}; read it with the roctap that recorded it",
                process.path.display()
            ))
        })
    }

    fn resolve(schema: &'t Schema) -> Result<Self, Missing> {
        let (mut gpu_events, mut openmp) = (Vec::new(), Vec::new());
        for operation in &schema.operations {
            let parameters = Parameters { schema, operation };
            let is_gpu = domains::is_gpu(&schema.tables[operation.table]);
            gpu_events.push(is_gpu.then(|| GpuEvent::of(parameters)).transpose()?);
            openmp.push(OpenMpDecoder::of(parameters)?);
        }
        Ok(Self {
            schema,
            gpu_events: gpu_events.into(),
            openmp,
            labels: vec![None; schema.operations.len()],
        })
    }

    #[inline(always)]
    pub fn entry<'a>(
        &mut self,
        call: &'a Call<'t>,
        labels: &'a mut Labels,
        streams: &'a StreamIds,
    ) -> Entry<'a, 't> {
        let position = call.operation_index;
        let mut index = *self.labels[position]
            .get_or_insert_with(|| labels.add_operation(call, self.openmp[position]));
        let mut message = None;
        if call.is_marker()
            && let Some(text) = message_of(call)
        {
            match labels.for_message(index, &text) {
                Some(own) => index = own,
                None => message = Some(text),
            }
        }
        Entry {
            label: labels.get(index),
            message,
            call,
            streams,
            stacks: &labels.stacks,
        }
    }
}
