//! The record of a call, a scope or an event.

use roctap_model::Entry;
use serde::{Serialize, Serializer};

use crate::export::plain::Plain;

/// The size of the SDK's record of an API call.
const RECORD_BYTES: usize = 64;

pub fn record(entry: &Entry) -> impl Serialize {
    let call = entry.call;
    Record {
        size: RECORD_BYTES,
        kind: entry.label.domain.sdk_kind,
        operation: call.operation.id,
        correlation_id: CorrelationId {
            internal: call.id,
            external: 0,
            ancestor: call.parent,
        },
        start_timestamp: call.start,
        end_timestamp: call.end,
        thread_id: call.thread_id(),
        stream_id: entry.stream_id().map(|handle| Handle { handle }),
        args: Arguments(entry),
        result: call.result().map(Plain),
        ending: entry.unusual_ending(),
    }
}

#[derive(Serialize)]
struct Record<'a, 't> {
    size: usize,
    kind: usize,
    operation: u32,
    correlation_id: CorrelationId,
    start_timestamp: u64,
    end_timestamp: u64,
    thread_id: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    stream_id: Option<Handle>,
    args: Arguments<'a, 't>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Plain<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<&'a str>,
}

#[derive(Serialize)]
struct Handle {
    handle: u64,
}

#[derive(Serialize)]
struct CorrelationId {
    internal: u64,
    external: u64,
    ancestor: u64,
}

#[derive(Serialize)]
struct Argument<'a> {
    r#type: &'a str,
    name: Name<'a>,
    value: Plain<'a>,
}

/// A prefix, and the name that follows it.
struct Name<'a>(&'a str, &'a str);

impl Serialize for Name<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self("", name) => out.serialize_str(name),
            Self(prefix, name) => out.collect_str(&format_args!("{prefix}{name}")),
        }
    }
}

struct Arguments<'a, 't>(&'a Entry<'a, 't>);

impl Serialize for Arguments<'_, '_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let all = self.0.inputs().chain(self.0.outputs());
        out.collect_seq(all.map(|it| Argument {
            r#type: it.type_name,
            name: Name(it.prefix, it.name),
            value: Plain(it.value),
        }))
    }
}
