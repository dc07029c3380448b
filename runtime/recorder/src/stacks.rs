//! Writes the stack of a call that is about to be recorded, under `--stacks`.

use core::sync::atomic::{AtomicBool, Ordering};

use roctap_format::LossKind;
use roctap_format::process::Segment;
use roctap_format::record::{Code, Definition, Kind};
use roctap_os::errno;
use roctap_stacks::Stacks;

use super::memory::PerProcess;
use super::run::{self, Run};
use super::thread::{self, Thread};

/// For when a library starts.
pub fn note_new_library(run: &Run) {
    if run.has_stacks {
        roctap_stacks::note_loaded_files();
        roctap_stacks::find_python();
    }
}

/// Does nothing unless the run wants the stacks of the operation at this position.
#[inline]
pub fn record(operation: usize) {
    let Ok(run) = run::opened() else { return };
    if run.wants_stack(operation) {
        errno::preserving(|| take(run, operation));
    }
}

fn take(run: &Run, operation: usize) -> Option<()> {
    // A forked child has a file of its own, and must define everything again.
    static STACKS: PerProcess<Stacks> = PerProcess::new();
    static HAS_NOTED_PYTHON: AtomicBool = AtomicBool::new(false);
    // SAFETY: all zeros is valid for it.
    let stacks = unsafe { STACKS.zeroed() }.ok()?;
    let id = stacks.current(!run.always_wants_stack(operation), &define)?;
    // If this fails, so does the call's own record, and that is counted.
    _ = Thread::with(|thread| {
        thread.with_writer(|writer, process| {
            writer.append_untimed(process, Code::new(Kind::Stack, operation), id, &[])
        })
    });
    let version = roctap_stacks::unknown_python()?;
    if !HAS_NOTED_PYTHON.swap(true, Ordering::Relaxed) {
        run.note(format_args!(
            "stacks have only native frames, since roctap reads those of CPython 3.10 to 3.14 with the usual lock, and this is {version}"
        ));
    }
    Some(())
}

fn define(what: Definition, payload: &[u8]) {
    let code = Code::new(Kind::Definition, what as usize);
    let written = Thread::describing(|thread| {
        thread.with_writer(|writer, process| {
            writer.flag(process, Segment::HAS_DEFINITIONS, payload.len())?;
            writer.append_untimed(process, code, payload.len() as u32, payload)
        })
    });
    if let Err(cause) = written {
        thread::count_loss(LossKind::Description, cause);
    }
}
