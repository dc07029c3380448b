//! One-line messages, built without allocating.

use core::fmt;
use std::io::{Cursor, Write};

const LINE_BYTES: usize = 512;

/// Formats `message` with a line end, cut to a fixed length, and hands it to `deliver`.
pub fn with_line(message: fmt::Arguments, deliver: impl FnOnce(&[u8])) {
    let mut line = [b'\n'; LINE_BYTES];
    let mut cursor = Cursor::new(&mut line[..LINE_BYTES - 1]);
    // The only error is a full buffer, and a cut message is better than none.
    let _ = cursor.write_fmt(message);
    let length = cursor.position() as usize;
    deliver(&line[..=length]);
}

/// Writes a line to standard error with one system call, and leaves `errno` alone.
#[macro_export]
macro_rules! warn {
    ($($message:tt)*) => { $crate::warning::write(format_args!($($message)*)) };
}

#[doc(hidden)]
pub fn write(message: fmt::Arguments) {
    with_line(format_args!("roctap: {message}"), |line| {
        // There is nowhere to report a broken standard error.
        let _ = rustix::io::write(rustix::stdio::stderr(), line);
    });
}
