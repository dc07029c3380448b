//! Reads the start of a compiled function.

const BRANCH_TARGET: [u8; 4] = [0xf3, 0x0f, 0x1e, 0xfa];
const LOAD_RAX_RELATIVE: [u8; 3] = [0x48, 0x8b, 0x05];

/// The address of the variable that a function loads first of all, if it begins that way.
///
/// # Safety
/// `code` is a function's address, with eleven readable bytes.
pub unsafe fn first_loaded_variable(mut code: *const u8) -> Option<*const u8> {
    // SAFETY: the two instructions take eleven bytes together.
    unsafe {
        if code.cast::<[u8; 4]>().read() == BRANCH_TARGET {
            code = code.add(BRANCH_TARGET.len());
        }
        (code.cast::<[u8; 3]>().read() == LOAD_RAX_RELATIVE).then(|| {
            let distance = code.add(3).cast::<i32>().read_unaligned();
            code.add(7).wrapping_offset(distance as isize)
        })
    }
}
