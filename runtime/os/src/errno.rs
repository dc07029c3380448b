//! Keeps roctap's own failures out of the program's `errno`.

/// Runs `work`, then puts `errno` back as it was.
#[inline(always)]
pub fn preserving<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: libc returns this thread's `errno`, which lives as long as the thread.
    let (place, saved) = unsafe {
        let place = libc::__errno_location();
        (place, place.read())
    };
    let result = work();
    // SAFETY: it is still this thread's `errno`.
    unsafe { place.write(saved) };
    result
}
