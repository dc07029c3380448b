//! The layer's own use of ROCr: its calls, and the memory of its queues and signals.

mod calls;
mod imports;
mod kernel_descriptor;
mod loader_extension;
mod memory;
mod queue_info;

pub use calls::Rocr;
pub use imports::Imports;
pub use loader_extension::LoaderExtension;
pub use memory::write_index_at;
pub use queue_info::doorbell_of;
