//! The one cast for generic code that knows more about a type than the compiler does.

/// Reads the bytes of `value` as a `To`.
///
/// A wrapper that is generic over all operations uses this in the branch for one of them, where
/// it knows what the arguments are. `transmute` would refuse to compile for the other operations.
///
/// # Panics
/// If the two types differ in size. The compiler decides that, so a right cast costs nothing.
///
/// # Safety
/// The bytes of `value` are a valid `To`.
#[inline(always)]
pub unsafe fn cast<From: Copy, To>(value: From) -> To {
    assert!(
        size_of::<From>() == size_of::<To>(),
        "a cast between types of different sizes"
    );
    // SAFETY: the sizes agree, and the caller knows that the bytes are a valid `To`.
    unsafe { core::mem::transmute_copy(&value) }
}

#[cfg(test)]
mod tests {
    use super::cast;

    #[test]
    fn the_bytes_are_kept() {
        // SAFETY: any four bytes are a `u32`.
        let word: u32 = unsafe { cast([1u8, 2, 3, 4]) };
        assert_eq!(word.to_ne_bytes(), [1, 2, 3, 4]);
    }

    #[test]
    #[should_panic = "different sizes"]
    fn a_part_of_a_value_is_refused() {
        // SAFETY: any four bytes are a `u32`.
        let _: u32 = unsafe { cast(1u64) };
    }
}
