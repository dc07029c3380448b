//! Makes a program's text fit for a terminal.

use std::borrow::Cow;

/// Escapes what would move a terminal's cursor or start an escape sequence.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let escape = |letter: char| match letter.is_control() {
        true => letter.escape_debug().to_string(),
        false => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn shorten(mut text: String, characters: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(characters) {
        text.replace_range(end.., "...");
        text.shrink_to_fit();
    }
    text
}

/// With `#` for each number, so that `step 0` and `step 1` are alike. A long hexadecimal word,
/// as in an address or a UUID, counts as a number.
pub fn folded(name: &str) -> String {
    const HEXADECIMAL_LENGTH: usize = 4;
    let mut folded = String::with_capacity(name.len());
    for piece in name.split_inclusive(|it: char| !it.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
        let digits = word.strip_prefix("0x").unwrap_or(word);
        let is_number = digits.len() >= HEXADECIMAL_LENGTH
            && digits.bytes().all(|it| it.is_ascii_hexdigit())
            && digits.bytes().any(|it| it.is_ascii_digit());
        let letters = word.trim_end_matches(|it: char| it.is_ascii_digit());
        // Such digits are part of a name, as in `fp16` and `conv2d`.
        let is_name = ["fp", "bf", "tf", "int", "uint", "float"]
            .iter()
            .any(|it| letters.eq_ignore_ascii_case(it))
            || word.ends_with(['d', 'D']) && word.bytes().filter(u8::is_ascii_digit).count() == 1;
        if is_name && (!is_number || letters.eq_ignore_ascii_case("bf")) {
            folded.push_str(piece);
            continue;
        }
        let rest = if is_number {
            ["0", &piece[word.len()..]]
        } else {
            ["", piece]
        };
        for character in rest.into_iter().flat_map(str::chars) {
            match character {
                '0'..='9' if folded.ends_with('#') => {}
                '0'..='9' => folded.push('#'),
                _ => folded.push(character),
            }
        }
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_control_characters_are_escaped() {
        assert_eq!(printable("é\"\n\x1b[2J"), "é\"\\n\\u{1b}[2J");
    }
}
