//! What was to be recorded but not stored.

use std::fmt;

use roctap_format::{Loss, LossCause, LossKind};

const NAMES: [(LossKind, &str, &str); 6] = [
    (LossKind::Call, "call", "calls"),
    (LossKind::Kernel, "kernel", "kernels"),
    (LossKind::Copy, "copy", "copies"),
    (
        LossKind::Allocation,
        "allocation or free",
        "allocations and frees",
    ),
    (
        LossKind::WorkEnd,
        "end of a kernel or copy",
        "ends of kernels and copies",
    ),
    (LossKind::Description, "other GPU event", "other GPU events"),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Lost {
    counts: [u64; 8],
    pub cause: Option<LossCause>,
}

impl Lost {
    pub fn count(&self, kind: LossKind) -> u64 {
        self.counts[kind as usize]
    }

    pub fn is_empty(&self) -> bool {
        NAMES.iter().all(|&(kind, ..)| self.count(kind) == 0)
    }

    pub(crate) fn sum(losses: impl IntoIterator<Item = Self>) -> Self {
        losses.into_iter().fold(Self::default(), |sum, lost| Self {
            counts: std::array::from_fn(|kind| sum.counts[kind].saturating_add(lost.counts[kind])),
            cause: sum.cause.or(lost.cause),
        })
    }
}

impl From<Loss> for Lost {
    fn from(loss: Loss) -> Self {
        Self {
            counts: loss.counts,
            cause: LossCause::decode(loss.cause),
        }
    }
}

impl fmt::Display for Lost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts = NAMES
            .iter()
            .filter_map(|&(kind, one, many)| match self.count(kind) {
                0 => None,
                1 => Some(format!("1 {one}")),
                count => Some(format!("{count} {many}")),
            });
        write!(out, "lost {}", Vec::from_iter(parts).join(", "))?;
        match self.cause {
            None => Ok(()),
            Some(LossCause::MaxSize) => write!(out, ": the trace reached --max-size"),
            Some(LossCause::FileSizeLimit) => write!(
                out,
                ": the trace reached the file size limit (raise it with ulimit -f)"
            ),
            Some(LossCause::SignalDepth) => write!(out, ": signal handlers were nested too deeply"),
            Some(LossCause::SharedMemoryFull) => write!(
                out,
                ": /dev/shm was full, and each thread needs up to 200 KiB there"
            ),
            Some(LossCause::RingFull) => write!(
                out,
                ": the ring is too small for the kernels' names, the stacks and the threads that it must keep; give --ring more"
            ),
            Some(LossCause::System(errno)) => {
                let error = std::io::Error::from_raw_os_error(errno.into());
                write!(out, ": the trace could not be written: {error}")
            }
        }
    }
}
