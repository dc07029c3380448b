//! What a name says about the thing that has it, by the habits of C programmers.

/// The words of a name in lower case, whether it joins them with underscores or with capitals.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (previous, letter) in "_".chars().chain(name.chars()).zip(name.chars()) {
        spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some('_'));
        spaced.push(letter.to_ascii_lowercase());
    }
    spaced.split('_').map(String::from).collect()
}

/// Whether an enum value may be one that counts the others.
pub fn is_counter(name: &str) -> bool {
    let words = words(name);
    let is_end = |last: &String| ["last", "max", "count", "end"].contains(&&**last);
    words.last().is_some_and(is_end) || words.iter().any(|word| word == "num")
}

/// Whether a field only keeps room, as `reserved2` does and `reservedSharedMemPerBlock` does not.
pub fn is_reserved(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.trim_matches(|letter: char| letter == '_' || letter.is_ascii_digit());
    stem.ends_with("reserved")
        || stem.ends_with("padding")
        || ["pad", "rsvd", "unused"].contains(&stem)
}
