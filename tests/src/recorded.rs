//! A raw trace, read whole into plain values that are easy to assert on.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::Path;

use roctap_reader::schema::Role;
use roctap_reader::{Argument, Ending, LossKind, Trace, Value};

use crate::counts;

/// The function behind `mark` in `fixtures/marks.h`.
pub const MARK: &str = "hsa_signal_silent_store_relaxed";

pub struct Recorded {
    /// One thread after another, each call as it ended.
    pub calls: Vec<Call>,
    pub lost: u64,
    pub warnings: Vec<String>,
}

/// A call, a scope or an event. Values are their bytes as one hexadecimal number, or quoted text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: String,
    pub pid: u32,
    pub thread: u32,
    /// Tells apart threads that were given the same ID, and a thread from its signal handlers.
    pub stream: usize,
    pub id: u64,
    pub parent: u64,
    pub start: u64,
    pub end: u64,
    pub ending: Ending,
    pub arguments: Vec<String>,
    /// Those of the notice that ended a scope.
    pub closing_arguments: Vec<String>,
    pub result: Option<String>,
    /// For each out-parameter that received a value: its position, its size and the value.
    pub outs: Vec<(usize, usize, String)>,
}

impl Recorded {
    /// Whatever can be read. [`crate::Scratch::recorded`] also insists that nothing is amiss.
    #[track_caller]
    pub fn read(path: &Path) -> Self {
        match Trace::open(&[path]) {
            Ok(trace) => Self::from(&trace),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Call> {
        self.calls.iter().filter(move |call| call.name == name)
    }

    /// The one call of this name.
    #[track_caller]
    pub fn only<'a>(&'a self, name: &'a str) -> &'a Call {
        let found: Vec<_> = self.named(name).collect();
        assert_eq!(found.len(), 1, "{name}: {found:?}");
        found[0]
    }

    pub fn counts(&self) -> BTreeMap<String, usize> {
        counts(self.calls.iter().map(|call| (call.name.as_str(), 1)))
    }

    /// The values that `mark` was given, for each stream that has any. Shortest first.
    pub fn marks(&self) -> Vec<Vec<i64>> {
        let mut streams = BTreeMap::<_, Vec<_>>::new();
        for call in self.named(MARK) {
            streams.entry(call.stream).or_default().push(call.number(1));
        }
        let mut marks: Vec<_> = streams.into_values().collect();
        marks.sort_by_key(Vec::len);
        marks
    }

    /// For each list of [`Self::marks`], which must run from 1 without a gap, its length.
    #[track_caller]
    pub fn marked_up_to(&self) -> Vec<usize> {
        let marks = self.marks();
        for (&found, expected) in marks.iter().flat_map(|values| values.iter().zip(1..)) {
            assert_eq!(found, expected, "a mark is missing, doubled or wrong");
        }
        marks.iter().map(Vec::len).collect()
    }
}

impl From<&Trace> for Recorded {
    fn from(trace: &Trace) -> Self {
        let (mut calls, mut stream, mut latest) = (Vec::new(), 0, std::ptr::null());
        let Ok(()) = trace.for_each_call(|call| {
            // GPU activity is checked in the reports.
            if call.table().api == "gpu" {
                return Ok(());
            }
            stream += usize::from(std::mem::replace(&mut latest, call.stream) != call.stream);
            calls.push(Call::new(call, stream));
            Ok::<(), Infallible>(())
        });
        Self {
            calls,
            lost: trace.lost().count(LossKind::Call),
            warnings: trace.warnings(),
        }
    }
}

impl Call {
    fn new(call: &roctap_reader::Call, stream: usize) -> Self {
        let size = |index: usize| call.process.schema().types[index].size;
        let parameters = &call.operation.parameters;
        let values = |arguments: &mut dyn Iterator<Item = Argument>| {
            let pairs = arguments.zip(parameters);
            pairs
                .map(|(argument, parameter)| render(argument.value, size(parameter.type_index)))
                .collect()
        };
        let out = |(position, argument): (usize, Argument)| match parameters.get(position)?.role {
            Role::Out(to) => Some((position, size(to), render(argument.out?, size(to)))),
            _ => None,
        };
        let result = call.result().zip(call.operation.result);
        Self {
            name: call.operation.name.clone(),
            pid: call.process.pid,
            thread: call.thread_id(),
            stream,
            id: call.id,
            parent: call.parent,
            start: call.start,
            end: call.end,
            ending: call.ending,
            arguments: values(&mut call.arguments()),
            closing_arguments: values(&mut call.closing_arguments()),
            result: result.map(|(value, index)| render(value, size(index))),
            outs: call.arguments().enumerate().filter_map(out).collect(),
        }
    }

    /// The argument at `position`, as an integer.
    pub fn number(&self, position: usize) -> i64 {
        u64::from_str_radix(&self.arguments[position], 16).unwrap() as i64
    }

    /// `name argument... = result`, which is also how `fixtures/values.h` prints.
    pub fn line(&self) -> String {
        let result = self.result.iter().flat_map(|result| ["=", result]);
        let arguments = self.arguments.iter().map(String::as_str);
        let words = [self.name.as_str()].into_iter().chain(arguments);
        words.chain(result).collect::<Vec<_>>().join(" ")
    }
}

fn render(value: Value, size: usize) -> String {
    let bits = match value {
        Value::Text(text) if text.is_null => 0,
        Value::Text(text) => return format!("\"{}\"", text.to_string_lossy()),
        Value::Composite(composite) => return hexadecimal(composite.bytes),
        Value::Float(number) if size == 4 => (number as f32).to_bits().into(),
        Value::Float(number) => number.to_bits(),
        _ => value.as_u64().unwrap(),
    };
    format!("{:x}", bits & u64::MAX >> (64 - 8 * size))
}

/// Little-endian bytes as one number.
pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    let digits: String = bytes.iter().rev().map(|it| format!("{it:02x}")).collect();
    format!("{:0>1}", digits.trim_start_matches('0'))
}
