//! Records the calls of marker libraries as what they stand for: marks, ranges and regions.

mod annotations;
mod meaning;
mod ranges;

use core::ffi::{CStr, c_char, c_int, c_void};
use core::ptr::NonNull;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use roctap_format::process::Segment;
use roctap_format::record::Kind;
use roctap_generated::gpu::args::gpu_pause;
use roctap_generated::marker::{args as roctx, tables as roctx_tables};
use roctap_generated::rocprofsys::{args as rocprofsys, tables as rocprofsys_tables};
use roctap_generated::{Operation, Tracer};

pub(super) use self::meaning::Meaning;
use super::records::{record_call, record_event, record_inputs, record_notice};
use super::thread::Thread;
use super::{pause, run};
use roctap_intercept::originals::Originals;
use roctap_os::marker::Marker;
use roctap_os::{cast, errno};

/// Our own libraries keep their functions apart, since a program may load AMD's as well.
struct OwnLibrary;

static OWN_ORIGINALS: Originals = Originals::new();

impl Tracer for OwnLibrary {
    fn wants(index: usize) -> bool {
        needs_wrapper(index)
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        // The installed and the private ROCTx then number their ranges together. Neither is unloaded.
        OWN_ORIGINALS.set(index, OWN_ORIGINALS.get(index).or(Some(function)));
    }

    #[inline(always)]
    unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
        // SAFETY: a wrapper passes on the program's own arguments.
        unsafe { trace(arguments, 0, || OWN_ORIGINALS.forward(arguments)) }
    }
}

/// Whether the run selects the operation at `index`, or what that operation stands for.
pub fn needs_wrapper(index: usize) -> bool {
    let run = run::opened().as_ref();
    run.is_ok_and(|run| {
        Meaning::is_wanted(index, run.windows().starts_paused != 0, |index| {
            run.selects(index)
        })
    })
}

/// `roctap_set_marker_table`, which roctap's marker libraries call as they load.
///
/// # Safety
/// `table` is the table that has this name in the definitions.
pub unsafe fn set_table(name: &CStr, table: *mut c_void) {
    let install = match name.to_bytes() {
        b"RoctxCore" => roctx_tables::roctxCoreApiTable_t::install::<OwnLibrary>,
        b"RoctxControl" => roctx_tables::roctxControlApiTable_t::install::<OwnLibrary>,
        b"RoctxName" => roctx_tables::roctxNameApiTable_t::install::<OwnLibrary>,
        b"RocprofsysCalls" => rocprofsys_tables::rocprofsys_call_table_t::install::<OwnLibrary>,
        b"RocprofsysControl" => {
            rocprofsys_tables::rocprofsys_control_table_t::install::<OwnLibrary>
        }
        _ => return,
    };
    errno::preserving(|| {
        let Some(run) = run::needed() else { return };
        // SAFETY: `name` chose the installer for this table's type.
        unsafe { install(table, &mut |unknown| run.note(format_args!("{unknown}"))) };
    });
}

/// `roctap_record_marker`.
///
/// # Safety
/// `message` is null or a C string.
pub unsafe fn record_for_tool(marker: Marker, message: *const c_char, id: u64) {
    /// No table has this number, so the tool's ranges are apart from those of the libraries.
    const LIBRARY: u8 = u8::MAX;
    let operation = match marker {
        Marker::Mark => roctx::roctxMarkA::INDEX,
        Marker::Push | Marker::Pop => roctx::roctxRangePushA::INDEX,
        Marker::Start | Marker::Stop => roctx::roctxRangeStartA::INDEX,
    };
    if !needs_wrapper(operation) {
        return;
    }
    // SAFETY: the message is null or a C string.
    unsafe {
        match marker {
            Marker::Mark => record_notice(roctx::RoctxCoreRange_roctxMarkA { message }),
            Marker::Push => ranges::push(message),
            Marker::Pop => ranges::pop(),
            Marker::Start => ranges::start(message, LIBRARY, id),
            Marker::Stop => ranges::stop(LIBRARY, id),
        }
    }
}

/// Observes a call of a marker library. `library` tells apart those that number their own ranges.
///
/// # Safety
/// As for [`Tracer::trace`].
#[inline(always)]
pub(super) unsafe fn trace<O: Operation>(
    arguments: O,
    library: u8,
    forward: impl FnOnce() -> O::Result,
) -> O::Result {
    let Some(meaning) = (const { Meaning::of(O::INDEX) }) else {
        return forward();
    };
    // SAFETY: operations of one meaning have the same parameters and result, which is what each
    // `cast` reads. Their texts and annotations are as the program passed them.
    unsafe {
        let message = || cast::<O, *const c_char>(arguments);
        let region = || cast::<O, rocprofsys::rocprofsys_push_category_region>(arguments);
        // The library's own time stays outside a range.
        match meaning {
            Meaning::Mark => record_notice(roctx::RoctxCoreRange_roctxMarkA { message: message() }),
            Meaning::Push => return after(forward(), |_| ranges::push(message())),
            Meaning::Pop => ranges::pop(),
            Meaning::Start => {
                return after(forward(), |id| ranges::start(message(), library, cast(*id)));
            }
            Meaning::Stop => ranges::stop(library, cast(arguments)),
            Meaning::PushRegion => return after(forward(), |_| annotations::push(region())),
            Meaning::PopRegion => annotations::pop(region()),
            Meaning::Progress => annotations::progress(cast(arguments)),
            Meaning::GetThreadId if pause::is_recording() => {
                let call = roctx::RoctxCoreRange_roctxGetThreadId {
                    tid: cast(arguments),
                };
                let forward = || cast::<O::Result, c_int>(forward());
                return cast(Thread::with(|thread| record_call(thread, call, forward)));
            }
            Meaning::GetThreadId => {}
            // A name holds for the whole trace, so it is recorded even during a pause.
            Meaning::Name => {
                return after(forward(), |result| {
                    Thread::with(|thread| {
                        record_flagged(thread, arguments, *result, Segment::HAS_NAMES)
                    })
                });
            }
            Meaning::Control { is_pause, target } => {
                set_paused(target.thread(|| cast(arguments)), is_pause);
                if run::opened()
                    .as_ref()
                    .is_ok_and(|run| run.selects(O::INDEX))
                    && pause::is_in_window()
                {
                    return Thread::with(|thread| record_call(thread, arguments, forward));
                }
            }
            Meaning::RegionBoundary { is_pause } => {
                let (Ok(run), was_recording) = (run::opened(), pause::is_recording()) else {
                    return forward();
                };
                if run.windows().starts_paused != 0 {
                    set_paused(0, is_pause);
                }
                if run.selects(O::INDEX) && (was_recording || pause::is_recording()) {
                    return Thread::with(|thread| record_call(thread, arguments, forward));
                }
            }
        }
    }
    forward()
}

/// From then on, the reports need to know of pauses: the GPU is not idle in them.
pub static HAS_GPU_ACTIVITY: AtomicBool = AtomicBool::new(false);

fn set_paused(thread: u64, is_paused: bool) {
    let (thread, is_paused) = pause::set_paused(thread, is_paused);
    if let (Ok(thread_id), true) = (thread.try_into(), HAS_GPU_ACTIVITY.load(Relaxed)) {
        Thread::with(|thread| thread.flag_segment(Segment::HAS_NAMES));
        // SAFETY: it has no texts.
        unsafe {
            record_event(gpu_pause {
                thread_id,
                is_paused,
            })
        };
    }
}

#[inline(always)]
fn after<T>(result: T, then: impl FnOnce(&T)) -> T {
    then(&result);
    result
}

/// Records a call that has returned, in a segment that readers can find by `flag`.
///
/// # Safety
/// The texts among `arguments` are readable, and it has no out-parameter.
unsafe fn record_flagged<O: Operation>(
    thread: &Thread,
    arguments: O,
    result: O::Result,
    flag: u32,
) {
    thread.flag_segment(flag);
    // SAFETY: the texts are readable, and no out-parameter is read.
    unsafe {
        record_call(thread, arguments, || {
            after(result, |_| thread.flag_segment(flag))
        })
    };
}

/// # Safety
/// The texts among `arguments` are readable.
#[inline(always)]
unsafe fn record_begin<O: Operation>(arguments: O) {
    // SAFETY: the arguments' texts are readable.
    Thread::with(|thread| unsafe { record_inputs(thread, Kind::Begin, 0, arguments) });
}
