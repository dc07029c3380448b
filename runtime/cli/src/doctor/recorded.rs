//! What the trace says of the workload, as every report would be told it.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;

use anyhow::Result;
use roctap_model::gpu::{Activity, Agent, FieldValue, Kind, Work};
use roctap_model::{Entry, Model, Visitor};
use roctap_reader::{Process, Trace};

#[derive(Default)]
pub struct Recorded {
    /// The processor of each GPU, such as `gfx90a`, by its PCI address.
    pub gpus: BTreeMap<String, String>,
    /// How often each function was called.
    pub calls: BTreeMap<String, u64>,
    /// The calls that queue a memset or a copy, in order.
    pub operations: Vec<Operation>,
    pub caveats: Vec<String>,
    /// For a call's ID, its position in `operations`.
    positions: HashMap<u64, usize>,
}

pub struct Operation {
    pub stream: Option<u64>,
    /// Its copies if it is a copy, and otherwise its kernels.
    pub work: Vec<Piece>,
    kind: Kind,
}

pub struct Piece {
    /// A kernel's name, or a copy's direction.
    pub name: String,
    pub pci_address: Option<String>,
    pub stream: Option<u64>,
    /// Of a copy.
    pub bytes: u64,
    /// Its start and end, or else how it ended.
    pub times: Result<[u64; 2], &'static str>,
}

impl Recorded {
    pub fn read(folder: &Path) -> Result<Self> {
        let trace = Trace::open(&[folder])?;
        let mut recorded = Self::default();
        let caveats = Model::default().read(&trace, &mut recorded, &|| Ok(()))?;
        recorded.caveats = caveats.lines();
        Ok(recorded)
    }
}

impl Visitor for Recorded {
    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        *self.calls.entry(entry.name().into()).or_default() += 1;
        let kind = match entry.name() {
            "hipMemsetAsync" => Kind::Kernel,
            "hipMemcpyAsync" => Kind::Copy,
            _ => return Ok(()),
        };
        self.positions.insert(entry.call.id, self.operations.len());
        let (stream, work) = (entry.stream_id(), Vec::new());
        self.operations.push(Operation { stream, work, kind });
        Ok(())
    }

    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        match activity {
            Activity::Agent(agent) if agent.kind() == "GPU" => {
                self.gpus
                    .insert(pci_address(agent), agent.text("name").into());
            }
            Activity::Work(work) => {
                let position = work
                    .cause()
                    .call()
                    .and_then(|it| self.positions.get(&it.id));
                let operation = position.map(|&it| &mut self.operations[it]);
                if let Some(operation) = operation.filter(|it| it.kind == work.kind()) {
                    operation.work.push(Piece::of(work));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Piece {
    fn of(work: &Work) -> Self {
        let bytes = work.fields().find_map(|(field, value)| match value {
            FieldValue::Number(bytes) if field.name == "bytes" => Some(bytes),
            _ => None,
        });
        let times = [work.start(), work.end().unwrap_or(0)];
        Self {
            name: work.label.name.clone(),
            pci_address: work.gpu().as_ref().map(pci_address),
            stream: work.stream_id(),
            bytes: bytes.unwrap_or(0),
            times: work.unusual_ending().map_or(Ok(times), Err),
        }
    }
}

/// As `hipDeviceGetPCIBusId` spells it.
fn pci_address(agent: &Agent) -> String {
    let number = |name| agent.properties[name].as_u64().unwrap_or(0);
    let (domain, place) = (number("domain"), number("location_id"));
    let (bus, device, function) = (place >> 8, place >> 3 & 31, place & 7);
    format!("{domain:04x}:{bus:02x}:{device:02x}.{function}")
}
