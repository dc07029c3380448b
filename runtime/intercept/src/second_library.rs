//! The complaint about two libraries of one API in one process.

use core::fmt;

use roctap_generated::Registration;

/// A wrapper has one original. Put in the tables of two libraries, it would send the calls of
/// one to the other.
pub struct SecondLibrary(pub(crate) &'static Registration);

impl fmt::Display for SecondLibrary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0.name.to_bytes().escape_ascii();
        write!(
            out,
            "two libraries offer the `{name}` functions, and only the first is traced"
        )
    }
}
