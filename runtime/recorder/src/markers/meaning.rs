//! What each function of the marker libraries stands for, and the two of HIP's that act as markers.

use roctap_generated::Operation;
use roctap_generated::hip::args::{hipProfilerStart, hipProfilerStop};
use roctap_generated::marker::args::*;
use roctap_generated::rocprofsys::args::*;
use roctap_generated::roctx64::args as old;

#[derive(Clone, Copy)]
pub enum Meaning {
    Mark,
    Push,
    Pop,
    Start,
    Stop,
    PushRegion,
    PopRegion,
    Progress,
    GetThreadId,
    Name,
    Control {
        is_pause: bool,
        target: Target,
    },
    /// An ordinary call, which also pauses or resumes the process under `--selected-regions`.
    RegionBoundary {
        is_pause: bool,
    },
}

/// What a pause or resume is for.
#[derive(Clone, Copy)]
pub enum Target {
    Process,
    Caller,
    Argument,
}

impl Meaning {
    /// Nothing for an operation of any other library.
    pub const fn of(operation: usize) -> Option<Self> {
        const fn control(is_pause: bool, target: Target) -> Meaning {
            Meaning::Control { is_pause, target }
        }
        Some(match operation {
            roctxMarkA::INDEX | old::roctxMarkA::INDEX => Self::Mark,
            roctxRangePushA::INDEX | old::roctxRangePushA::INDEX => Self::Push,
            roctxRangePop::INDEX | old::roctxRangePop::INDEX => Self::Pop,
            roctxRangeStartA::INDEX | old::roctxRangeStartA::INDEX => Self::Start,
            roctxRangeStop::INDEX | old::roctxRangeStop::INDEX => Self::Stop,
            rocprofsys_push_category_region::INDEX => Self::PushRegion,
            rocprofsys_pop_category_region::INDEX => Self::PopRegion,
            rocprofsys_annotated_progress::INDEX => Self::Progress,
            roctxGetThreadId::INDEX => Self::GetThreadId,
            roctxNameOsThread::INDEX | roctxNameHsaAgent::INDEX => Self::Name,
            roctxNameHipDevice::INDEX | roctxNameHipStream::INDEX => Self::Name,
            roctxProfilerPause::INDEX => control(true, Target::Argument),
            roctxProfilerResume::INDEX => control(false, Target::Argument),
            rocprofsys_user_stop_trace::INDEX => control(true, Target::Process),
            rocprofsys_user_start_trace::INDEX => control(false, Target::Process),
            rocprofsys_user_stop_thread_trace::INDEX => control(true, Target::Caller),
            rocprofsys_user_start_thread_trace::INDEX => control(false, Target::Caller),
            hipProfilerStart::INDEX => Self::RegionBoundary { is_pause: false },
            hipProfilerStop::INDEX => Self::RegionBoundary { is_pause: true },
            _ => return None,
        })
    }

    /// Whether the function at `operation` needs a wrapper in a run that `selects` these.
    pub fn is_wanted(
        operation: usize,
        starts_paused: bool,
        selects: impl Fn(usize) -> bool,
    ) -> bool {
        selects(match Self::of(operation) {
            Some(Self::Mark) => RoctxCoreRange_roctxMarkA::INDEX,
            Some(Self::Push | Self::Pop) => roctxThreadRangeA::INDEX,
            Some(Self::Start | Self::Stop) => roctxProcessRangeA::INDEX,
            Some(Self::PushRegion | Self::PopRegion) => rocprofsys_region::INDEX,
            Some(Self::Progress) => rocprofsys_mark::INDEX,
            Some(Self::GetThreadId) => RoctxCoreRange_roctxGetThreadId::INDEX,
            // A pause holds for all APIs, whether markers are recorded or not.
            Some(Self::Control { .. }) => return true,
            Some(Self::RegionBoundary { .. }) if starts_paused => return true,
            Some(Self::Name | Self::RegionBoundary { .. }) | None => operation,
        })
    }
}

impl Target {
    /// A thread's ID, or 0 for all.
    #[inline(always)]
    pub fn thread(self, argument: impl FnOnce() -> u64) -> u64 {
        match self {
            Self::Process => 0,
            Self::Caller => rustix::thread::gettid().as_raw_pid() as u64,
            Self::Argument => argument(),
        }
    }
}
