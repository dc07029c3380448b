//! Notices that a process has become another user.
//!
//! That user cannot write to the trace, and perhaps cannot even load the recorder. So the programs
//! which it starts cannot say that they are missing, and this is the last moment to do so.

use core::ffi::{CStr, c_int};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use libc::uid_t;
use roctap_os::{errno, loader};
use rustix::process::geteuid;

use super::run;

/// A function of libc's that changes the user.
pub struct Original {
    name: &'static CStr,
    address: AtomicUsize,
}

pub static SETUID: Original = Original::named(c"setuid");
pub static SETEUID: Original = Original::named(c"seteuid");
pub static SETREUID: Original = Original::named(c"setreuid");
pub static SETRESUID: Original = Original::named(c"setresuid");

/// They are usually called between `fork` and `exec`, where the loader must not be asked.
pub fn find_originals() {
    [&SETUID, &SETEUID, &SETREUID, &SETRESUID]
        .iter()
        .for_each(|it| _ = it.address());
}

impl Original {
    const fn named(name: &'static CStr) -> Self {
        Self {
            name,
            address: AtomicUsize::new(0),
        }
    }

    fn address(&self) -> usize {
        if self.address.load(Relaxed) == 0 {
            let found = errno::preserving(|| loader::next_symbol(self.name));
            self.address
                .store(found.map_or(0, |it| it.addr().get()), Relaxed);
        }
        self.address.load(Relaxed)
    }

    pub fn call(&self, [first, second, third]: [uid_t; 3]) -> c_int {
        type Function = extern "C" fn(uid_t, uid_t, uid_t) -> c_int;
        // SAFETY: each takes up to three IDs in registers, and ignores the registers of the rest.
        let function = unsafe { core::mem::transmute::<usize, Option<Function>>(self.address()) };
        let status = function.map_or(-1, |function| function(first, second, third));
        if status == 0 {
            errno::preserving(note_change);
        }
        status
    }
}

fn note_change() {
    let user = geteuid();
    if let Ok(run) = run::opened()
        && !user.is_root()
        && user.as_raw() != run.owner
    {
        run.note(format_args!(
            "a process became user {}, who cannot write to the trace, so any programs that it started as that user are missing; run roctap trace as that user",
            user.as_raw()
        ));
    }
}
