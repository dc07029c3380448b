//! Counts the faults in the text and the annotations of markers.

use std::collections::BTreeMap;

use roctap_reader::{Call, Text, Value, ValueType};

#[derive(Default)]
pub struct MarkerWarnings(BTreeMap<&'static str, u64>);

impl MarkerWarnings {
    pub fn notice(&mut self, call: &Call) {
        let message = call.arguments().next().and_then(|it| text_of(it.value));
        match message {
            Some(Text { is_null: true, .. }) => {
                self.count("markers with a null message, which go by their function's name")
            }
            Some(text) if text.bytes.is_empty() => {
                self.count("markers with an empty message, which go by their function's name")
            }
            _ => {}
        }
        let closing = call
            .closing_arguments()
            .next()
            .and_then(|it| text_of(it.value));
        if closing
            .zip(message)
            .is_some_and(|(pop, push)| !pop.is_null && pop.bytes != push.bytes)
        {
            self.count(
                "pops that named another region than the innermost, which is the one they closed",
            );
        }
        message.into_iter().for_each(|text| self.notice_text(text));

        let (at_push, at_pop) = call.annotations();
        for annotation in at_push.iter().chain(at_pop) {
            if annotation.value_type == ValueType::Unknown {
                self.count("annotations of an unknown type, whose values were not read");
            }
            self.notice_text(&annotation.name);
            text_of(annotation.as_argument().value)
                .into_iter()
                .for_each(|text| self.notice_text(text));
        }
    }

    fn notice_text(&mut self, text: &Text) {
        if text.is_cut {
            self.count("marker texts that were cut at 1 MiB");
        }
        // A cut may fall inside a character.
        if std::str::from_utf8(&text.bytes)
            .is_err_and(|error| !text.is_cut || error.error_len().is_some())
        {
            self.count("marker texts that are not UTF-8, whose bytes `roctap print` shows");
        }
    }

    fn count(&mut self, what: &'static str) {
        *self.0.entry(what).or_default() += 1;
    }

    pub fn merge(&mut self, other: Self) {
        for (what, count) in other.0 {
            *self.0.entry(what).or_default() += count;
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .map(|(what, count)| format!("{what}: {count}"))
    }
}

fn text_of(value: Value<'_>) -> Option<&Text> {
    match value {
        Value::Text(text) => Some(text),
        _ => None,
    }
}
