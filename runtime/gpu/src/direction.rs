//! Where a copy goes from and to.

use crate::activity::{Agent, MemoryCopy};
use crate::rocr::Rocr;

/// One end of a copy: its address, and the agent that the program named for it, if any.
pub type End = (u64, Option<Agent>);

/// The agents are those that own the two addresses. What the program names only chooses an engine:
/// LLVM's offload runtime names the GPU at both ends, and HIP one GPU twice in a peer copy.
///
/// Nothing for an empty copy, which ROCr accepts without ever lowering its signal.
pub fn describe_copy(
    rocr: &Rocr,
    ends: [End; 2],
    bytes: u64,
    stream_id: u64,
) -> Option<MemoryCopy> {
    (bytes > 0).then_some(())?;
    let [source_agent, destination_agent] = ends.map(|(address, named)| {
        // Which GPU has it is not known, and the one that copies is the best guess.
        if rocr.imports.hold(address) {
            return named;
        }
        let host = || {
            named
                .filter(|agent| !agent.is_gpu)
                .or(rocr.first_processor())
        };
        rocr.owner_of_address(address).or_else(host)
    });
    Some(MemoryCopy {
        stream_id,
        source_agent: source_agent?,
        destination_agent: destination_agent?,
        source: ends[0].0,
        destination: ends[1].0,
        bytes,
    })
}
