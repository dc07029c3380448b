//! Reads a C declaration such as `const char *name` or `void (*)(int)`.
//! Only the parsed type reaches generated code, never the text.

use crate::diagnostic::quoted;
use crate::document::parse_integer;
use crate::format::is_identifier;
use crate::limits;
use crate::model::{Primitive, Qualifiers, Signature, Type};

pub struct Declaration {
    pub name: Option<String>,
    pub of: Type,
}

/// What is wrong, and the remedy.
pub type Problem = (String, &'static str);

const EXAMPLES: &str =
    "write a C declaration such as `const char *name` or `int (*callback)(void *data)`";

pub fn parse(text: &str) -> Result<Declaration, Problem> {
    if text.len() > limits::DECLARATION_BYTES {
        return Err((
            format!(
                "a declaration longer than {} bytes",
                limits::DECLARATION_BYTES
            ),
            "use typedefs",
        ));
    }
    let mut parser = Parser {
        rest: text.trim_start(),
        steps: 0,
    };
    let declaration = parser
        .declaration()
        .and_then(|declaration| match parser.peek() {
            "" => Ok(declaration),
            _ => Err(parser.unexpected()),
        });
    declaration.map_err(|(problem, remedy)| (format!("{problem} in {}", quoted(text)), remedy))
}

/// One thing that a declarator does to the type before it.
enum Step {
    Pointer(Qualifiers),
    Array(usize),
    Function(Vec<(Option<String>, Type)>),
}

struct Parser<'a> {
    rest: &'a str,
    /// How deep the type being read is nested.
    steps: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        let word = self
            .rest
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(self.rest.len());
        let first = self.rest.chars().next().map_or(0, char::len_utf8);
        &self.rest[..word.max(first)]
    }

    fn advance(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = self.rest[token.len()..].trim_start();
        token
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && !self.advance().is_empty()
    }

    fn expect(&mut self, token: &str) -> Result<(), Problem> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.unexpected())
        }
    }

    fn unexpected(&self) -> Problem {
        match self.peek() {
            "" => ("an unexpected end".into(), EXAMPLES),
            _ if self.rest.starts_with("...") => (
                "a variadic function".into(),
                "a wrapper cannot pass `...` on; define the form that takes fixed parameters",
            ),
            token if token.starts_with(char::is_alphanumeric) && !is_identifier(token) => (
                format!("{} is no identifier", quoted(token)),
                "use ASCII letters, digits and _, and start with a letter",
            ),
            token => (format!("an unexpected {}", quoted(token)), EXAMPLES),
        }
    }

    fn deeper(&mut self) -> Result<(), Problem> {
        self.steps += 1;
        if self.steps > limits::NESTING {
            return Err((
                format!("nesting deeper than {}", limits::NESTING),
                "simplify the type",
            ));
        }
        Ok(())
    }

    fn name(&mut self) -> Option<String> {
        is_identifier(self.peek()).then(|| self.advance().into())
    }

    fn qualifiers(&mut self, found: &mut Qualifiers) {
        loop {
            match self.peek() {
                "const" => found.constant = true,
                "volatile" => found.volatile = true,
                _ => return,
            }
            self.advance();
        }
    }

    fn declaration(&mut self) -> Result<Declaration, Problem> {
        let outer_steps = self.steps;
        let mut qualifiers = Qualifiers::default();
        self.qualifiers(&mut qualifiers);
        let mut of = self.base()?;
        self.qualifiers(&mut qualifiers);
        let (name, steps) = self.declarator()?;
        self.steps = outer_steps;

        let mut steps = steps.into_iter();
        while let Some(step) = steps.next() {
            (of, qualifiers) = match step {
                Step::Pointer(own) => (Type::Pointer(of.into(), qualifiers), own),
                Step::Array(count) => (Type::Array(of.into(), count), qualifiers),
                Step::Function(params) => match steps.next() {
                    Some(Step::Pointer(own)) => (
                        Type::FunctionPointer(
                            Signature {
                                returns: of,
                                params,
                            }
                            .into(),
                        ),
                        own,
                    ),
                    _ => {
                        return Err((
                            "a function that is no pointer".into(),
                            "write `(*name)(...)`",
                        ));
                    }
                },
            };
        }
        Ok(Declaration { name, of })
    }

    fn base(&mut self) -> Result<Type, Problem> {
        let mut words = Vec::new();
        while [
            "signed", "unsigned", "short", "long", "int", "char", "double",
        ]
        .contains(&self.peek())
        {
            words.push(self.advance());
        }
        if words.is_empty() {
            let keyword = ["struct", "union", "enum"]
                .into_iter()
                .find(|keyword| self.eat(keyword));
            let name = self.name().ok_or_else(|| self.unexpected())?;
            return Ok(match Primitive::named(&name) {
                Some(primitive) => Type::Primitive(primitive),
                None => Type::Named { name, keyword },
            });
        }
        let written = words.join(" ");
        let has_char = words.contains(&"char");
        words.retain(|&word| word != "int" && (word != "signed" || has_char));
        if matches!(words[..], [] | ["unsigned"]) {
            words.push("int");
        }
        let primitive = Primitive::named(&words.join(" "));
        primitive.map(Type::Primitive).ok_or((
            format!("the unsupported type `{written}`"),
            "use a standard type of at most 64 bits",
        ))
    }

    /// The name, and the steps in the order that they apply to the base type.
    fn declarator(&mut self) -> Result<(Option<String>, Vec<Step>), Problem> {
        let mut steps = Vec::new();
        while self.eat("*") {
            self.deeper()?;
            let mut own = Qualifiers::default();
            self.qualifiers(&mut own);
            steps.push(Step::Pointer(own));
        }
        let (name, inner) = if self
            .rest
            .strip_prefix('(')
            .is_some_and(|rest| rest.trim_start().starts_with('*'))
        {
            self.advance();
            let inner = self.declarator()?;
            self.expect(")")?;
            inner
        } else {
            (self.name(), Vec::new())
        };
        let first_suffix = steps.len();
        while matches!(self.peek(), "[" | "(") {
            self.deeper()?;
            let suffix = if self.advance() == "[" {
                self.array()?
            } else {
                self.params()?
            };
            steps.insert(first_suffix, suffix);
        }
        steps.extend(inner);
        Ok((name, steps))
    }

    fn array(&mut self) -> Result<Step, Problem> {
        let count = parse_integer(self.advance())
            .and_then(|count| count.try_into().ok())
            .filter(|&count| count > 0);
        let count = count.ok_or((
            "an array without a length".into(),
            "give a number from 1, or use a pointer",
        ))?;
        self.expect("]")?;
        Ok(Step::Array(count))
    }

    fn params(&mut self) -> Result<Step, Problem> {
        let mut params = Vec::new();
        while !self.eat(")") {
            if !params.is_empty() {
                self.expect(",")?;
            }
            let Declaration { name, of } = self.declaration()?;
            params.push((name, of));
        }
        if matches!(&params[..], [(None, only)] if only.is_void()) {
            params.clear();
        }
        Ok(Step::Function(params))
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    fn respell(text: &str) -> String {
        let declaration = parse(text).unwrap();
        declaration
            .of
            .declare(&declaration.name.unwrap_or_default())
    }

    #[test]
    fn declarations_come_back_as_c_writes_them() {
        for text in [
            "const char *const *names",
            "volatile int64_t **value",
            "const struct hsa_agent_s *",
            "uint8_t grid[2][3]",
            "int (*rows)[4]",
            "char *words[4]",
            "void (*(*lookup)(const char *name))(void)",
            "int (*handlers[2])(int, void *data)",
        ] {
            assert_eq!(respell(text), text);
        }
        assert_eq!(respell("char const*name"), "const char *name");
        assert_eq!(respell("unsigned  long int count"), "unsigned long count");
        assert_eq!(respell("unsigned flags"), "unsigned int flags");
    }
}
