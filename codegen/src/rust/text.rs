//! Tokens as source text.

use std::fmt::Write;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Unformatted, but with a line for each statement: clippy takes four times as long on one line,
/// and a compiler's error would quote all of it.
pub fn to_text(tokens: TokenStream) -> String {
    let mut text = String::new();
    append(tokens, &mut text);
    text
}

fn append(tokens: TokenStream, text: &mut String) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{\n", "}\n"),
                    Delimiter::Bracket => ("[", "] "),
                    Delimiter::Parenthesis => ("(", ") "),
                    Delimiter::None => ("", ""),
                };
                let inner = group.stream();
                // The stream is copied if the group still shares it.
                drop(group);
                text.push_str(open);
                append(inner, text);
                text.push_str(close);
            }
            TokenTree::Punct(mark) => {
                text.push(mark.as_char());
                if mark.as_char() == ';' {
                    text.push('\n');
                } else if mark.spacing() == Spacing::Alone {
                    text.push(' ');
                }
            }
            word => _ = write!(text, "{word} "),
        }
    }
}
