//! The name that `typeid(T).name()` gives a type under the Itanium C++ ABI, which the SDK reports for each argument.

use crate::model::{Qualifiers, Resolved, Type, Types};

pub fn mangle(types: &Types, of: &Type) -> String {
    Mangler {
        types,
        seen: Vec::new(),
    }
    .mangle(of)
    .short
}

struct Mangler<'a> {
    types: &'a Types,
    /// The full names of the parts so far. A part that comes again is written as its position here.
    seen: Vec<String>,
}

#[derive(Default)]
struct Name {
    full: String,
    short: String,
}

impl Name {
    fn of(text: String) -> Name {
        Name {
            full: text.clone(),
            short: text,
        }
    }
}

impl Mangler<'_> {
    fn mangle(&mut self, of: &Type) -> Name {
        match self.types.resolve(of) {
            Resolved::Primitive(primitive) => Name::of(primitive.code.into()),
            Resolved::Enum(name, _) | Resolved::Record(name, _) | Resolved::Opaque(name) => {
                self.part(&format!("{}{name}", name.len()), Name::default(), "")
            }
            Resolved::Array(element, count) => {
                let element = self.mangle(element);
                self.part(&format!("A{count}_"), element, "")
            }
            Resolved::Pointer(to, qualifiers) => {
                let to = self.mangle(to);
                let to = match qualifiers {
                    Qualifiers {
                        constant: false,
                        volatile: false,
                    } => to,
                    Qualifiers {
                        constant: true,
                        volatile: false,
                    } => self.part("K", to, ""),
                    Qualifiers {
                        constant: false,
                        volatile: true,
                    } => self.part("V", to, ""),
                    Qualifiers {
                        constant: true,
                        volatile: true,
                    } => self.part("VK", to, ""),
                };
                self.part("P", to, "")
            }
            Resolved::FunctionPointer(signature) => {
                let mut inner = self.mangle(&signature.returns);
                for (_, param) in &signature.params {
                    let param = self.mangle(param);
                    inner.full += &param.full;
                    inner.short += &param.short;
                }
                let function = self.part(
                    "F",
                    inner,
                    if signature.params.is_empty() {
                        "vE"
                    } else {
                        "E"
                    },
                );
                self.part("P", function, "")
            }
        }
    }

    fn part(&mut self, before: &str, inner: Name, after: &str) -> Name {
        let full = format!("{before}{}{after}", inner.full);
        let short = match self.seen.iter().position(|seen| *seen == full) {
            Some(0) => "S_".into(),
            Some(position) => format!("S{}_", base_36(position - 1)),
            None => {
                self.seen.push(full.clone());
                format!("{before}{}{after}", inner.short)
            }
        };
        Name { full, short }
    }
}

fn base_36(number: usize) -> String {
    let digit = char::from(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[number % 36]);
    if number < 36 {
        digit.into()
    } else {
        format!("{}{digit}", base_36(number / 36))
    }
}
