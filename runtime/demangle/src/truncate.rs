//! A function's own name within its whole signature.

/// Reads from the end, because a return type may hold a `<` that nothing closes.
pub fn function_name(signature: &str) -> Option<&str> {
    let unconstrained = signature.find(") requires ").map(|end| &signature[..=end]);
    let head = without_trailing_groups(unconstrained.unwrap_or(signature));
    let name = head.rsplit([' ', ':']).next()?;
    (!name.is_empty()).then_some(name)
}

/// Drops template arguments, parameters, ABI tags and suffixes such as `[clone .intern]`.
fn without_trailing_groups(text: &str) -> &str {
    let (mut brackets, mut angles) = (0_usize, 0_usize);
    for (position, character) in text.char_indices().rev() {
        match character {
            ')' | ']' => brackets += 1,
            '(' | '[' => brackets = brackets.saturating_sub(1),
            // In here, `<` and `>` may be operators.
            _ if brackets > 0 => {}
            '>' => angles += 1,
            '<' => angles = angles.saturating_sub(1),
            _ if angles > 0 || character == ' ' => {}
            _ => return &text[..position + character.len_utf8()],
        }
    }
    ""
}
