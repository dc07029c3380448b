//! The named values of an entry, as every format shows them.

use roctap_reader::schema::{Role, Style};
use roctap_reader::{Argument, Value};

use crate::entry::Entry;

#[derive(Clone, Copy)]
pub struct NamedValue<'a> {
    /// Comes before the name: `*` for what an out-parameter received, `end_` for a value at a scope's end,
    /// `arg_` for an annotation with the name of a parameter.
    pub prefix: &'static str,
    pub name: &'a str,
    /// As C spells it.
    pub type_name: &'a str,
    /// Of the parameter that it belongs to.
    pub position: usize,
    pub value: Value<'a>,
}

impl<'a> NamedValue<'a> {
    #[inline]
    fn of(prefix: &'static str, position: usize, argument: Argument<'a>) -> Self {
        let Argument {
            name,
            type_name,
            value,
            ..
        } = argument;
        Self {
            prefix,
            name,
            type_name,
            position,
            value,
        }
    }
}

impl<'a> Entry<'a, '_> {
    /// What is known when it begins.
    #[inline]
    pub fn inputs(&self) -> impl Iterator<Item = NamedValue<'a>> {
        let parameters = &self.call.operation.parameters;
        self.call
            .arguments()
            .chain(self.call.bytes())
            .enumerate()
            .map(|(position, argument)| {
                let is_taken = position >= parameters.len()
                    && parameters.iter().any(|it| it.name == argument.name);
                NamedValue::of(if is_taken { "arg_" } else { "" }, position, argument)
            })
    }

    /// False only if [`Self::outputs`] is empty, which this is much quicker to tell.
    #[inline]
    pub fn may_have_outputs(&self) -> bool {
        let operation = self.call.operation;
        operation.style != Style::Call
            || operation
                .parameters
                .iter()
                .any(|it| matches!(it.role, Role::Out(_)))
            || !self.call.annotations().1.is_empty()
    }

    /// What its end adds, apart from the result.
    #[inline]
    pub fn outputs(&self) -> impl Iterator<Item = NamedValue<'a>> {
        let arguments = self.call.arguments().enumerate();
        let received = arguments.filter_map(|(position, argument)| {
            Some(NamedValue {
                value: argument.out?,
                ..NamedValue::of("*", position, argument)
            })
        });
        received.chain(self.changes())
    }

    /// The values in a scope's closing notice that may differ from those in its opening one,
    /// and all its annotations.
    #[inline]
    pub fn changes(&self) -> impl Iterator<Item = NamedValue<'a>> {
        let pairs = self.call.closing_arguments().zip(self.call.arguments());
        let count = self.call.operation.parameters.len();
        let changed = pairs
            .take(count)
            .enumerate()
            .filter_map(|(position, (after, before))| {
                let is_same = match (before.value, after.value) {
                    (Value::Text(before), Value::Text(after)) => {
                        after.is_null || before.bytes == after.bytes
                    }
                    (before, after) => {
                        before.as_u64().is_some() && before.as_u64() == after.as_u64()
                    }
                };
                (!is_same && after.name != "endpoint")
                    .then(|| NamedValue::of("end_", position, after))
            });
        let annotations = (count..).zip(self.call.annotations().1);
        changed.chain(
            annotations.map(|(position, it)| NamedValue::of("end_", position, it.as_argument())),
        )
    }
}
