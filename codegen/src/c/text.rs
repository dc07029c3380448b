//! Text from the definitions as C comments and literals, from which it cannot break out.

use crate::model::{Class, Primitive};

const WIDTH: usize = 100;

pub fn comment(text: &str, indent: Option<usize>) -> String {
    // Compilers warn of characters that reorder text, and `??/` is a backslash in C99.
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut text = text.replace(|c: char| c.is_control() || reorders(c), " ");
    for (dangerous, harmless) in [("*/", "* /"), ("/*", "/ *"), ("??/", "?? /")] {
        text = text.replace(dangerous, harmless);
    }
    let indent = " ".repeat(indent.unwrap_or(0));
    let mut lines = vec![format!("{indent}/*")];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line)
                if line.len() + word.len() < WIDTH - 3
                    || line.len() == indent.len() + 2
                    || line.ends_with('\\') =>
            {
                line.extend([" ", word]);
            }
            _ => lines.push(format!("{indent} * {word}")),
        }
    }
    lines.join("\n") + " */"
}

pub fn string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// With a suffix and no cast, so that `#if` can use it.
pub fn integer(value: i128, of: &Primitive) -> String {
    let suffix = match (of.class, of.size) {
        (Class::Unsigned, 8) => "UL",
        (Class::Unsigned, 4) => "U",
        (_, 8) => "L",
        _ => "",
    };
    match value {
        0.. => format!("{value}{suffix}"),
        // The lowest value has no positive counterpart to negate.
        _ if !of.holds(-value) => format!("({}{suffix} - 1)", value + 1),
        _ => format!("({value}{suffix})"),
    }
}

pub fn guard(path: &str) -> String {
    let path = path.strip_prefix("roctap/").unwrap_or(path);
    format!(
        "ROCTAP_{}",
        path.replace(['/', '-', '.'], "_").to_uppercase()
    )
}

pub fn alignment(raised: Option<usize>) -> String {
    raised
        .map(|align| format!(" __attribute__((aligned({align})))"))
        .unwrap_or_default()
}
