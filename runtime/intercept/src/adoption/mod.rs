//! Gives a function table to a library that hands over none.
//!
//! The library's exported functions are copied into tables of our own, and its symbols are
//! redirected to thunks that jump through those. The tables are offered at the first call, as
//! the library itself would offer them through rocprofiler-register.
//!
//! No function of the library's is defined here, so a program without it finds none. Nor can
//! code run after `dlopen`, whose meaning depends on its caller: each library's start-up code calls
//! `__gmon_start__`, if anyone defines it, after relocation and before the constructors.

mod redirect;
mod registration_hook;
mod thunks;

use core::ffi::c_void;
use core::fmt;
use core::ptr::{NonNull, null_mut};
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering::*};
use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant};

use roctap_generated::{REGISTRATION_COUNT, REGISTRATIONS, Registration};

use crate::originals::Originals;
use crate::second_library::SecondLibrary;
use redirect::{Function, Functions};
use roctap_os::elf::{self, Object};
use roctap_os::newcomers::{LoadedFile, Newcomers};
use roctap_os::{errno, loader};

/// Marks one of roctap's own libraries, which hands over its tables directly.
const OFFERS_ITSELF: &[u8] = b"roctap_offer_tables";
/// How long a call waits for another thread's offer, which might in turn be waiting for it.
const PATIENCE: Duration = Duration::from_secs(5);

/// Whoever takes the tables.
pub struct TableReceiver {
    /// Whether to redirect the operation at this index.
    pub wants: fn(&Registration, usize) -> bool,
    pub offer: unsafe fn(&'static Registration, &[*mut c_void]),
    /// Whether to be offered, too, the tables that a library gives to rocprofiler-register.
    pub hooks_registration: bool,
    pub warn: fn(fmt::Arguments),
}

/// One library's tables for one registration. Never freed, since a thread may be in a thunk.
struct Adopted {
    registration: &'static Registration,
    receiver: &'static TableReceiver,
    tables: Vec<*mut c_void>,
    /// Where one redirected symbol's value lies, and what it was. A fresh load restores it.
    redirected_symbol: (usize, usize),
    offering_thread: AtomicU64,
}

static ADOPTED: [AtomicPtr<Adopted>; REGISTRATION_COUNT] =
    [const { AtomicPtr::new(null_mut()) }; _];
static SECOND_REPORTED: [AtomicBool; REGISTRATION_COUNT] = [const { AtomicBool::new(false) }; _];
static EXPORTED: Originals = Originals::new();
/// How many files had ever been loaded at the last search.
static SEARCHED: AtomicU64 = AtomicU64::new(0);

/// For `__gmon_start__`. Tells whether files were loaded since the last search.
pub fn library_is_starting(receiver: &'static TableReceiver) -> bool {
    unsafe extern "C" {
        static environ: *const c_void;
    }
    // SAFETY: libc's variable. A library that needs no libc can start before libc has set it.
    let libc_has_started = SEARCHED.load(Relaxed) != 0 || unsafe { !environ.is_null() };
    let has_news = libc_has_started && unsearched_loads().is_some();
    if has_news {
        errno::preserving(|| {
            if let Some(next) = loader::next_symbol(c"__gmon_start__") {
                // SAFETY: every definition of this symbol has this signature.
                unsafe { core::mem::transmute::<NonNull<c_void>, extern "C" fn()>(next)() };
            }
            search(receiver);
        });
    }
    has_news
}

fn unsearched_loads() -> Option<u64> {
    elf::locked(|loaded| loaded.loads).filter(|&loads| loads != SEARCHED.load(Relaxed))
}

/// Redirects the libraries that were loaded since the last search, and tells whether there was one.
pub fn search(receiver: &'static TableReceiver) -> bool {
    static NEWCOMERS: Newcomers = Newcomers::new();
    // Set from when a library with tables is noticed until it has been examined.
    static IS_DUE: AtomicBool = AtomicBool::new(false);
    let has_tables =
        |file: &LoadedFile| REGISTRATIONS.iter().any(|it| it.is_library(file.soname()));
    let due_loads = |loaded: elf::Loaded| {
        if NEWCOMERS.any(&loaded, has_tables) {
            IS_DUE.store(true, Relaxed);
        }
        if !IS_DUE.load(Relaxed) {
            SEARCHED.store(loaded.loads, Relaxed);
        }
        IS_DUE.load(Relaxed).then_some(loaded.loads)
    };
    while let Some(loads) = elf::locked(due_loads).flatten() {
        // A file that another thread is still relocating must not have its pages protected.
        elf::wait_for_loading();
        let found = elf::locked(|loaded| {
            (loaded.loads == loads).then(|| {
                SEARCHED.store(loads, Relaxed);
                IS_DUE.store(false, Relaxed);
                let objects = loaded.objects();
                REGISTRATIONS
                    .iter()
                    .filter(|each| examine(each, &objects, receiver))
                    .count()
            })
        });
        if let Some(count) = found.flatten() {
            return count > 0;
        }
    }
    false
}

fn adopted(number: usize) -> Option<&'static Adopted> {
    // SAFETY: it is null, or leaked.
    unsafe { ADOPTED[number].load(Acquire).as_ref() }
}

/// Whether `table` was made here, and not by its library.
pub fn has_made(table: *mut c_void) -> bool {
    (0..REGISTRATION_COUNT)
        .filter_map(adopted)
        .any(|it| it.tables.contains(&table))
}

/// Tells whether a library's exports were redirected.
fn examine(
    registration: &'static Registration,
    objects: &[Object],
    receiver: &'static TableReceiver,
) -> bool {
    let is_wanted = || {
        registration
            .operations()
            .any(|index| (receiver.wants)(registration, index))
    };
    let mut silent = Vec::new();
    for library in objects
        .iter()
        .filter(|object| registration.is_library(object.soname()) && is_wanted())
    {
        match registration_hook::call_in(library) {
            Some(call) if receiver.hooks_registration => report(
                library,
                receiver,
                registration_hook::install(objects, library, call, receiver),
            ),
            Some(_) => {}
            None if library.exports().any(|export| export.name == OFFERS_ITSELF) => {}
            None => silent.push(library),
        }
    }
    if silent.len() > 1 && !SECOND_REPORTED[registration.number].swap(true, Relaxed) {
        (receiver.warn)(format_args!("{}", SecondLibrary(registration)));
    }
    let is_adopted =
        |library: &&Object| adopted(registration.number).is_some_and(|known| known.is_in(library));
    !silent.iter().any(is_adopted)
        && silent
            .first()
            .is_some_and(|library| adopt(registration, objects, library, receiver))
}

fn report(library: &Object, receiver: &TableReceiver, outcome: io::Result<()>) {
    if let Err(error) = outcome {
        let name = library.soname().escape_ascii();
        (receiver.warn)(format_args!(
            "calls into {name} are missing, because they cannot be redirected: {error}"
        ));
    }
}

fn adopt(
    registration: &'static Registration,
    objects: &[Object],
    library: &Object,
    receiver: &'static TableReceiver,
) -> bool {
    let wanted = |index| (receiver.wants)(registration, index);
    let operations: BTreeMap<_, _> = registration
        .symbols()
        .map(|(name, index)| (name.as_bytes(), index))
        .collect();
    let functions = library.exports().filter_map(|elf::Export { name, value }| {
        let index = operations
            .get(name)
            .copied()
            .filter(|&index| wanted(index))?;
        Some((
            name,
            Function {
                index,
                address: library.base.wrapping_add(value.load(Relaxed)),
                value,
            },
        ))
    });
    let functions: Functions = functions.collect();
    let Some(Function { value, .. }) = functions.values().next() else {
        return false;
    };
    let redirected_symbol = (value.as_ptr() as usize, value.load(Relaxed));
    let tables = fill_tables(registration, &functions);
    let adopted = Adopted {
        registration,
        receiver,
        tables,
        redirected_symbol,
        offering_thread: AtomicU64::new(0),
    };
    ADOPTED[registration.number].store(Box::into_raw(Box::new(adopted)), Release);
    report(
        library,
        receiver,
        redirect::redirect(objects, library, &functions),
    );
    true
}

/// Tables in the newest layout, with a null slot for each function that the library lacks.
fn fill_tables(registration: &Registration, functions: &Functions) -> Vec<*mut c_void> {
    for index in registration.operations() {
        thunks::disconnect(index);
        EXPORTED.set(index, None);
    }
    for (name, index) in registration.symbols() {
        if let Some(function) = functions
            .get(name.as_bytes())
            .filter(|_| EXPORTED.get(index).is_none())
        {
            EXPORTED.set(index, NonNull::new(function.address as *mut c_void));
        }
    }
    let tables = registration
        .tables
        .iter()
        .map(|layouts| Vec::from_iter(layouts.empty_words()).leak());
    let tables: Vec<_> = tables.map(|words| words.as_mut_ptr().cast()).collect();
    // SAFETY: each is as large as it says, and leaked.
    for (index, slot) in unsafe { registration.slots(&tables) } {
        slot.store(
            EXPORTED.get(index).map_or(null_mut(), NonNull::as_ptr),
            Relaxed,
        );
    }
    tables
}

impl Adopted {
    fn is_in(&self, object: &Object) -> bool {
        let (place, original) = self.redirected_symbol;
        let mut values = object.exports().map(|export| export.value);
        values.any(|value| value.as_ptr() as usize == place && value.load(Relaxed) != original)
    }

    fn offer_once(&self, index: usize) {
        // SAFETY: it only names this thread.
        let thread = unsafe { libc::pthread_self() };
        match self
            .offering_thread
            .compare_exchange(0, thread, AcqRel, Acquire)
        {
            // SAFETY: these are the registration's tables.
            Ok(_) => unsafe { (self.receiver.offer)(self.registration, &self.tables) },
            // A tool calls the library while it is being offered the tables.
            Err(offering) if offering == thread => return,
            Err(_) => {
                let since = Instant::now();
                while !thunks::is_connected(index) && since.elapsed() < PATIENCE {
                    std::thread::sleep(Duration::from_micros(100));
                }
            }
        }
        self.slots()
            .for_each(|(index, slot)| thunks::connect(index, slot));
    }

    fn slots(&self) -> impl Iterator<Item = (usize, &'static thunks::Slot)> {
        // SAFETY: each table is as large as it says, and leaked.
        unsafe { self.registration.slots(&self.tables) }
    }
}

/// Where a thunk that is not yet connected should jump.
fn first_call(index: usize) -> *mut c_void {
    let target = REGISTRATIONS
        .iter()
        .filter_map(|each| adopted(each.number))
        .find_map(|adopted| {
            let (_, slot) = adopted.slots().find(|&(each, _)| each == index)?;
            errno::preserving(|| adopted.offer_once(index));
            Some(slot.load(Acquire))
        });
    target.unwrap_or_default()
}

/// The library's own function, if `function` is the thunk that stands for it.
pub(crate) fn behind_thunk(index: usize, function: *mut c_void) -> Option<NonNull<c_void>> {
    EXPORTED
        .get(index)
        .filter(|_| function as usize == thunks::address(index))
}
