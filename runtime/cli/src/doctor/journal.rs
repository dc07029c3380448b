//! What the workload found and did, in its own words. The trace is checked against this.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    /// What it began last, in words that follow "while".
    pub stage: String,
    /// Why it gave up.
    pub error: Option<String>,
    pub is_complete: bool,
    pub runtime: Option<Runtime>,
    pub gpus: Vec<Gpu>,
    /// How often it called each of HIP's functions.
    pub calls: BTreeMap<String, u64>,
    /// In the order of their calls.
    pub operations: Vec<Operation>,
    /// Each buffer that it read back, and whether that was right.
    pub buffers: Vec<(Route, bool)>,
    /// For each GPU, what one memset took in the quickest batch.
    pub memset_times: Vec<Duration>,
}

#[derive(Serialize, Deserialize)]
pub struct Runtime {
    /// As `HIP_VERSION` has it.
    pub hip_version: u32,
    pub hip_library: Option<PathBuf>,
    pub rocr_library: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct Gpu {
    pub name: String,
    pub pci_address: String,
}

#[derive(Serialize, Deserialize)]
pub struct Operation {
    pub kind: Kind,
    pub gpu: usize,
    pub bytes: u64,
    /// The times of the events before and after it, in nanoseconds since its GPU's first event.
    pub events: Option<[i64; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Memset,
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
}

impl Kind {
    pub fn words(self) -> &'static str {
        match self {
            Self::Memset => "memset",
            Self::HostToDevice => "copy to the GPU",
            Self::DeviceToHost => "copy from the GPU",
            Self::DeviceToDevice => "copy within the GPU",
        }
    }
}

/// How a buffer that is read back came by its bytes.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    FromHost,
    WithinGpu,
    Memset,
}

/// Each with the name of its check.
pub const ROUTES: [(&str, Route); 3] = [
    ("Host copy data", Route::FromHost),
    ("GPU copy data", Route::WithinGpu),
    ("Memset data", Route::Memset),
];

impl Journal {
    /// The file is replaced whole, since its writer may be killed at any time.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let draft = path.with_extension("draft");
        fs::write(&draft, serde_json::to_vec(self)?)?;
        fs::rename(draft, path)
    }

    pub fn load(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }
}
