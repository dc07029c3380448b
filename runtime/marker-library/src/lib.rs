//! What roctap's own marker libraries share. Each calls through a table of functions that do next
//! to nothing, and offers that table to a profiler if the process has one.

pub mod rocprofsys;

use core::cell::UnsafeCell;
use core::ffi::{CStr, c_char, c_void};
use core::ptr::NonNull;

use roctap_os::{errno, loader};

/// The recorder's `roctap_set_marker_table`.
type SetTable = unsafe extern "C" fn(name: *const c_char, table: *mut c_void);

/// A function table whose slots a profiler may replace at any time.
pub struct Table<T>(UnsafeCell<T>);

// SAFETY: once it is shared, each slot is only read and written whole.
unsafe impl<T> Sync for Table<T> {}

impl<T> Table<T> {
    pub const fn new(table: T) -> Self {
        Self(UnsafeCell::new(table))
    }

    pub const fn as_pointer(&self) -> *mut T {
        self.0.get()
    }

    /// Lets the recorder, if it is loaded, put its wrappers in.
    ///
    /// # Safety
    /// `T` is the struct of the table `name` in the definitions.
    pub unsafe fn offer_to_recorder(&'static self, name: &CStr) {
        errno::preserving(|| {
            if let Some(entry) = loader::first_symbol(c"roctap_set_marker_table") {
                // SAFETY: every recorder gives the symbol this signature.
                unsafe {
                    let entry = core::mem::transmute::<NonNull<c_void>, SetTable>(entry);
                    entry(name.as_ptr(), self.as_pointer().cast());
                }
            }
        });
    }
}

/// What a slot of a [`Table`] holds now.
#[macro_export]
macro_rules! slot {
    ($table:path, $slot:ident) => {
        // SAFETY: the table is a static, and an aligned pointer is read in one piece.
        unsafe { (&raw const (*$table.as_pointer()).$slot).read_volatile() }
    };
}

/// Has the loader call `$function` before any library that depends on this one starts.
#[macro_export]
macro_rules! at_load {
    ($function:path) => {
        #[used]
        #[unsafe(link_section = ".init_array")]
        static CONSTRUCTOR: extern "C" fn() = $function;
    };
}

/// Exports each `name(parameters) -> result = expression;` to C. The signature must be that of
/// the definitions' prototype in `$prototypes`.
#[macro_export]
macro_rules! marker_exports {
    ($prototypes:ident: $($name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)? = $body:expr;)+) => {$(
        /// # Safety
        /// The arguments are as the C header describes them.
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe)]
        pub unsafe extern "C-unwind" fn $name($($parameter: $type),*) $(-> $result)? {
            // SAFETY: the program passes what the function's C declaration asks for.
            unsafe { $body }
        }
        const _: $prototypes::$name = $name;
    )+};
}
