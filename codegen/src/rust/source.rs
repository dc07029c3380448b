//! Rust source text. Each item becomes text as soon as it is made: holding a whole API as tokens
//! takes twice as long, and does not scale.

use std::fmt::Write;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Unformatted, but with a line for each statement: clippy takes four times as long on one line,
/// and a compiler's error would quote all of it.
#[derive(Default)]
pub struct Source(pub String);

impl Source {
    pub fn then(mut self, tokens: TokenStream) -> Self {
        append(tokens, &mut self.0);
        self
    }

    /// Adds `head { body }`.
    pub fn then_block(self, head: TokenStream, body: Source) -> Self {
        Self(self.then(head).0 + "{\n" + &body.0 + "}\n")
    }

    /// Adds `head = [elements];`, where each element ends in a comma.
    pub fn then_array(self, head: TokenStream, elements: Source) -> Self {
        Self(self.then(head).0 + "= [\n" + &elements.0 + "];\n")
    }
}

impl FromIterator<TokenStream> for Source {
    fn from_iter<I: IntoIterator<Item = TokenStream>>(items: I) -> Self {
        items.into_iter().fold(Self::default(), Self::then)
    }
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
